use crate::domain::{BUILTINS, Domain, Labels, Tables, builtin};
use crate::model::Model;
use crate::refusal;
use crate::settings::Refusal;
use crate::stream::Log;
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};

/// Something to learn, under the name that the `domain` setting calls it by.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub origin: Origin,
    /// The text that carries it inside a link, if it is a user's own and small enough.
    pub packed: Option<String>,
}

#[derive(Debug)]
pub enum Origin {
    /// `exact` is the true model of an explicit domain.
    Simulated {
        domain: Arc<Domain>,
        exact: Option<Arc<Model>>,
    },
    Recorded(Log),
}

impl Source {
    pub fn simulated(name: &str, domain: Domain) -> Self {
        let exact = domain.tables().map(|tables| Arc::new(Model::exact(tables)));
        Self {
            name: name.into(),
            origin: Origin::Simulated { domain: Arc::new(domain), exact },
            packed: None,
        }
    }

    pub fn recorded(name: &str, log: Log) -> Self {
        Self { name: name.into(), origin: Origin::Recorded(log), packed: None }
    }

    pub fn labels(&self) -> &Labels {
        match &self.origin {
            Origin::Simulated { domain, .. } => &domain.labels,
            Origin::Recorded(log) => &log.labels,
        }
    }

    pub fn domain(&self) -> Option<&Domain> {
        match &self.origin {
            Origin::Simulated { domain, .. } => Some(domain),
            Origin::Recorded(_) => None,
        }
    }

    pub fn log(&self) -> Option<&Log> {
        match &self.origin {
            Origin::Simulated { .. } => None,
            Origin::Recorded(log) => Some(log),
        }
    }

    pub fn tables(&self) -> Option<&Tables> {
        self.domain()?.tables()
    }
}

/// Makes the source of a name.
type Loader = Box<dyn Fn(&str) -> Result<Source, Refusal>>;

/// The sources that experiments can name: the built-in domains, and whatever the user has added.
#[derive(Default)]
pub struct Library {
    sources: Vec<Arc<Source>>,
    loaders: Vec<(String, Loader)>,
}

impl Library {
    /// Replaces any source of the same name.
    pub fn add(&mut self, source: Source) -> Arc<Source> {
        self.remove(&source.name);
        let source = Arc::new(source);
        self.sources.push(source.clone());
        source
    }

    /// Like [`Library::add`], but the source takes no time or memory until it is first named.
    pub fn add_lazily(&mut self, name: &str, load: Loader) {
        self.remove(name);
        self.loaders.push((name.into(), load));
    }

    pub fn remove(&mut self, name: &str) {
        self.loaders.retain(|(other, _)| other != name);
        self.sources.retain(|source| source.name != name);
    }

    pub fn find(&mut self, name: &str) -> Result<Arc<Source>, Refusal> {
        if let Some(source) = self.sources.iter().find(|source| source.name == name) {
            return Ok(source.clone());
        }
        if let Some((_, load)) = self.loaders.iter().find(|(other, _)| other == name) {
            let source = load(name)?;
            return Ok(self.add(source));
        }
        if name == Log::SAMPLE_NAME {
            return Ok(self.add(Source::recorded(name, Log::sample())));
        }
        let builtin = builtin(name).ok_or_else(|| {
            let names: Vec<&str> = BUILTINS.iter().map(|builtin| builtin.name).collect();
            let advice = if name.contains('.') { "Open the file of that name first. " } else { "" };
            refusal!("There is no domain “{name}”. {advice}The built-in ones are: {}.", names.join(", "))
        })?;
        Ok(self.add(Source::simulated(name, (builtin.build)())))
    }
}
