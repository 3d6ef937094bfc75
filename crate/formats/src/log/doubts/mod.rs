//! The questions about a long table's columns that have no role.

mod ordering;

use super::context::Context;
use super::episodes::EpisodeColumns;
use super::filter::{keeping, keeping_all};
use super::order::Order;
use super::question::answer;
use super::roles::{Role, Roles, offer};
use super::table::Table;
use super::time::Moment;
use super::unused::UnusedColumn;
use super::{Answer, Topic};
use crate::error::{listed, quoted};

pub struct Doubts<'rows> {
    pub table: &'rows Table<'rows>,
    pub roles: &'rows Roles,
    pub unused: &'rows [UnusedColumn],
    /// By row.
    pub episodes: &'rows [u32],
    pub names: &'rows EpisodeColumns,
    pub offsets: &'rows [u32],
    pub order: &'rows Order,
    /// By row, the hashes of the first column of observations, unless the rows are transitions.
    pub observations: Option<&'rows [u32]>,
    /// By row, if the time has a column.
    pub moments: Option<&'rows [Moment]>,
    pub is_time_of_day: bool,
    /// The first row whose episode returns, if nothing has been said about that.
    pub returns: Option<usize>,
    /// The transitions that do not begin where the one before ended.
    pub breaks: &'rows [usize],
}

fn names_of(columns: &[&UnusedColumn]) -> Vec<String> {
    columns.iter().map(|column| column.name.clone()).collect()
}

fn the_columns(names: &[String]) -> String {
    format!("column{} {}", if names.len() > 1 { "s" } else { "" }, listed(names))
}

impl Doubts<'_> {
    fn line(&self, row: usize, context: &Context) -> usize {
        context.line(self.offsets[row] as usize)
    }

    fn role_names(&self, role: Role) -> Vec<String> {
        self.roles[role].iter().map(|&place| self.table.name(place)).collect()
    }

    fn is_uncut(&self) -> bool {
        [Role::Episode, Role::Done, Role::Restart].iter().all(|&role| self.roles[role].is_empty())
    }

    /// The answer that adds these columns to those of the episodes.
    fn episodes_by(&self, added: &[&UnusedColumn]) -> Answer {
        let names = [self.role_names(Role::Episode), names_of(added)].concat();
        answer!(format!("An episode for each {}", listed(&names).replace(", ", " and ")), episode: names.join(","))
    }

    pub fn ask(&self, context: &mut Context) {
        if context.reading.episode.is_none() {
            self.ask_about_subjects(context);
        }
        if context.reading.done.is_none() {
            self.ask_about_end_flags(context);
        }
        if context.reading.restart.is_none()
            && self.roles[Role::Done].is_empty()
            && !context.has_asked(Topic::Done)
        {
            self.ask_about_start_flags(context);
        }
        self.ask_about_order(context);
        if !self.roles[Role::Action].is_empty() && context.reading.next_observation.is_none() {
            self.ask_about_transitions(context);
        }
        if context.reading.action.is_none() && self.roles[Role::Action].is_empty() {
            self.ask_about_actions(context);
        }
        if context.reading.r#where.is_none() {
            self.ask_about_starts(context);
        }
    }

    fn ask_about_subjects(&self, context: &mut Context) {
        let cuts = |column: &&UnusedColumn| {
            column.looks_like_subject(self.is_uncut()) && self.order.pairs().any(|pair| column.changes(pair))
        };
        let found: Vec<&UnusedColumn> = self.unused.iter().filter(cuts).take(3).collect();
        if found.is_empty() {
            return;
        }
        let mut answers = Vec::from_iter((found.len() > 1).then(|| self.episodes_by(&found)));
        answers.extend(found.iter().map(|&column| self.episodes_by(&[column])));
        let own = self.role_names(Role::Episode);
        answers.push(match (&own[..], self.is_uncut()) {
            ([], true) => answer!("It is all one episode", episode: ""),
            ([], false) => answer!("No column names them", episode: ""),
            _ => answer!(format!("Only {} names them", listed(&own)), episode: own.join(",")),
        });
        let text = format!(
            "The {} may name subjects or sessions, and would cut the log into other episodes. What is an episode?",
            the_columns(&names_of(&found))
        );
        context.ask(Topic::Episode, text, answers);
    }

    fn ask_about_end_flags(&self, context: &mut Context) {
        let is_uncut = self.is_uncut() && !context.has_asked(Topic::Episode);
        let flags: Vec<_> =
            self.unused.iter().filter(|column| column.looks_like_end_flag(self.order, is_uncut)).collect();
        let names = names_of(&flags);
        if !names.is_empty() {
            let text =
                format!("The {} may flag the last step of each episode. Is that so?", the_columns(&names));
            let answers = vec![
                answer!("An episode ends there", done: names.join(",")),
                answer!("It is something else", done: ""),
            ];
            context.ask(Topic::Done, text, answers);
        }
    }

    fn ask_about_start_flags(&self, context: &mut Context) {
        if let Some(UnusedColumn { name, .. }) =
            self.unused.iter().find(|column| column.looks_like_start_flag(self.order))
        {
            let text =
                format!("The column {} may flag the first step of each episode. Is that so?", quoted(name));
            let answers = vec![
                answer!("An episode starts there", restart: name),
                answer!("It is something else", restart: ""),
            ];
            context.ask(Topic::Restart, text, answers);
        }
    }

    fn ask_about_transitions(&self, context: &mut Context) {
        let observations = self.observations.filter(|_| self.roles[Role::Observation].len() == 1);
        let next = observations
            .and_then(|seen| self.unused.iter().find(|column| column.is_next_of(seen, self.order)));
        if let Some(UnusedColumn { name, .. }) = next {
            let text = format!(
                "The column {} holds the observation of the row after. Which was seen after the action?",
                quoted(name)
            );
            let answers = vec![
                answer!(format!("{}: each row is a transition", quoted(name)), next_observation: name),
                answer!(listed(&self.role_names(Role::Observation)), next_observation: ""),
            ];
            context.ask(Topic::NextObservation, text, answers);
        }
    }

    /// Where the user had to name the observation, the other columns may as well be other outcomes, so only a name
    /// makes one a likely action.
    fn ask_about_actions(&self, context: &mut Context) {
        let observations =
            self.observations.filter(|_| context.reading.observation.is_none() || !self.table.has_header);
        let is_likely = |column: &&UnusedColumn| {
            column.is_named_action()
                || !self.table.has_header && column.changes_among_few()
                || observations.is_some_and(|seen| column.may_be_action(seen))
        };
        let names = names_of(&self.unused.iter().filter(is_likely).take(3).collect::<Vec<_>>());
        if !names.is_empty() {
            let text = format!(
                "The log has no column “action”, and the {} may hold what was done. Which is the action?",
                the_columns(&names)
            );
            context.ask(Topic::Action, text, offer(Role::Action, names.into_iter().chain([String::new()])));
        }
    }

    fn ask_about_starts(&self, context: &mut Context) {
        if let Some((name, value)) =
            self.unused.iter().find_map(|column| Some((&column.name, column.start_value()?)))
        {
            let text = format!(
                "By the column {}, each event has a row for its start and one for its end. Which rows are steps?",
                quoted(name)
            );
            context.ask(Topic::Where, text, vec![keeping(name, value, &[]), keeping_all()]);
        }
    }
}
