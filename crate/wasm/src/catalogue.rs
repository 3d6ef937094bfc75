//! What there is to choose from, in the shapes that the page builds its controls from.

use psr_core::domain::{BUILTINS, Builtin};
use psr_core::experiment::RUN_SETTINGS;
use psr_core::experiment::planning::PLAN_SETTINGS;
use psr_core::learner::{METHODS, Method, Start};
use psr_core::settings::Setting;
use serde::Serialize;

#[derive(Serialize)]
struct Control {
    #[serde(flatten)]
    setting: &'static Setting,
    default: String,
    allowed: String,
}

fn controls(settings: &'static [Setting]) -> Vec<Control> {
    settings
        .iter()
        .map(|setting| Control { setting, default: setting.default_text(), allowed: setting.allowed() })
        .collect()
}

#[derive(Serialize)]
struct Learner {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    featured: bool,
    online: bool,
    settings: Vec<Control>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    version: &'static str,
    domains: &'static [Builtin],
    run_settings: Vec<Control>,
    plan_settings: Vec<Control>,
    learners: Vec<Learner>,
}

pub fn catalogue() -> Catalogue {
    let learner = |&&Method { name, title, about, featured, settings, ref start, .. }: &&Method| Learner {
        name,
        title,
        about,
        featured,
        online: matches!(start, Start::Online(_)),
        settings: controls(settings),
    };
    Catalogue {
        version: env!("CARGO_PKG_VERSION"),
        domains: &BUILTINS,
        run_settings: controls(RUN_SETTINGS),
        plan_settings: controls(PLAN_SETTINGS),
        learners: METHODS.iter().map(learner).collect(),
    }
}
