//! The questions about a long table's episodes, order and columns without a role.

use super::context::{Context, counted};
use super::episodes::EpisodeColumns;
use super::filter::keeping;
use super::order::Order;
use super::question::answer;
use super::roles::{Role, Roles, offer};
use super::table::Table;
use super::time::Moment;
use super::unused::UnusedColumn;
use super::{Answer, Returning, Topic};
use crate::error::{listed, quoted};
use foldhash::HashSet;

/// A counter that runs for so many rows on average, and then goes back, is taken to start again.
const LEAST_RUN: usize = 5;

pub struct Doubts<'rows> {
    pub table: &'rows Table<'rows>,
    pub roles: &'rows Roles,
    pub unused: &'rows [UnusedColumn],
    /// By row.
    pub episodes: &'rows [u32],
    pub names: &'rows EpisodeColumns,
    pub offsets: &'rows [u32],
    pub order: &'rows Order,
}

/// A column that looks like a time, with the successive rows between which it goes backwards.
struct Clock<'rows> {
    column: &'rows UnusedColumn,
    moments: &'rows [Moment],
    backwards: Vec<(usize, usize)>,
}

fn names_of(columns: &[&UnusedColumn]) -> Vec<String> {
    columns.iter().map(|column| column.name.clone()).collect()
}

fn the_columns(names: &[String]) -> String {
    format!("column{} {}", if names.len() > 1 { "s" } else { "" }, listed(names))
}

fn ordered_by(names: &[String]) -> Answer {
    answer!(format!("Order the rows by {}", listed(names)), time: names.join(","))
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

    /// `returns` is the first row whose episode returns, if that is open. `breaks` are the transitions that do not
    /// follow on.
    pub fn ask(
        &self,
        moments: Option<&[Moment]>,
        returns: Option<usize>,
        breaks: &[usize],
        observations: Option<&[u32]>,
        context: &mut Context,
    ) {
        let clock = |column| {
            let moments = UnusedColumn::clock(column, self.order)?;
            Some(Clock { column, moments, backwards: self.order.backward_pairs(moments) })
        };
        let clocks: Vec<Clock> = self.unused.iter().filter_map(clock).collect();
        if context.reading.episode.is_none() {
            self.ask_about_subjects(context);
        }
        if context.reading.done.is_none() {
            self.ask_about_end_flags(context);
        }
        if let Some(row) = returns {
            self.ask_about_return(row, &clocks, context);
        }
        match moments {
            Some(moments) if context.reading.keep_ties != Some(true) => {
                self.ask_about_ties(moments, &clocks, context)
            }
            None if context.reading.time.is_none() => {
                self.ask_about_clocks(&clocks, context);
                self.ask_about_breaks(breaks, context);
            }
            _ => {}
        }
        if context.reading.action.is_none() && self.roles[Role::Action].is_empty() {
            self.ask_about_actions(observations, context);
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

    fn ask_about_return(&self, row: usize, clocks: &[Clock], context: &mut Context) {
        // A column that never changes within a run of rows may tell the runs apart, as a subject does its sessions.
        let tells_apart = |column: &&UnusedColumn| {
            let mut runs = HashSet::default();
            (0..self.episodes.len()).all(|row| {
                match row.checked_sub(1).filter(|&before| self.episodes[before] == self.episodes[row]) {
                    Some(before) => !column.changes((before, row)),
                    None => runs.insert((self.episodes[row], column.hashes[row])),
                }
            }) && runs.len() * 2 <= self.episodes.len()
        };
        let mut answers: Vec<Answer> = self
            .unused
            .iter()
            .filter(tells_apart)
            .take(2)
            .map(|column| self.episodes_by(&[column]))
            .collect();
        answers.extend(clocks.iter().take(2).map(|clock| ordered_by(&names_of(&[clock.column]))));
        answers.push(answer!("It goes on, in the file's order", returning: Returning::Gather));
        answers.push(answer!("Another episode starts", returning: Returning::New));
        let text = format!(
            "Episode {} returns on line {}, after other episodes. Does it go on there?",
            quoted(&self.names.name(row as u32).unwrap_or_default()),
            self.line(row, context)
        );
        context.ask(Topic::Returning, text, answers);
    }

    /// The columns that change wherever a counter goes back, and seldom elsewhere.
    fn changing_at(&self, backwards: &[(usize, usize)]) -> Vec<Answer> {
        let changes_there = |column: &&UnusedColumn| {
            backwards.iter().all(|&pair| column.changes(pair))
                && column.runs() * 2 <= self.episodes.len()
                && self.order.pairs().filter(|&pair| column.changes(pair)).count() <= 2 * backwards.len()
        };
        self.unused.iter().filter(changes_there).take(2).map(|column| self.episodes_by(&[column])).collect()
    }

    /// Whether the moments, in the file's order, run for a while and then go back to about where they began.
    fn restarts(&self, moments: &[Moment], backwards: &[(usize, usize)]) -> bool {
        let least = moments.iter().min();
        let from_the_start = backwards.iter().filter(|&&(_, row)| Some(&moments[row]) == least).count();
        !backwards.is_empty()
            && backwards.len() * LEAST_RUN <= moments.len()
            && from_the_start * 2 >= backwards.len()
    }

    fn ask_about_clocks(&self, clocks: &[Clock], context: &mut Context) {
        let advances =
            |clock: &Clock, &(before, row): &(usize, usize)| clock.moments[row] > clock.moments[before];
        let is_in_order = |clock: &&Clock| {
            clock.backwards.is_empty()
                && self.order.pairs().filter(|pair| advances(clock, pair)).count() * 2 > self.episodes.len()
        };
        let has_order = clocks.iter().filter(is_in_order).any(|clock| clock.column.is_named_clock());
        let is_excused = |clock: &Clock| {
            has_order && !clock.column.is_named_clock()
                || clock.column.is_cyclic()
                    && clock.backwards.iter().all(|pair| {
                        clocks.iter().any(|other| other.column.is_named_clock() && advances(other, pair))
                    })
        };
        let backward: Vec<&Clock> =
            clocks.iter().filter(|clock| !clock.backwards.is_empty() && !is_excused(clock)).collect();
        let Some(first) = backward.iter().find(|clock| clock.column.is_named_clock()).or(backward.first())
        else {
            return;
        };
        let mut answers = Vec::new();
        if self.restarts(first.moments, &first.backwards) {
            answers.extend(self.changing_at(&first.backwards));
            answers.push(answer!("An episode starts where it goes back", restart: &first.column.name));
        }
        let (cyclic, others): (Vec<_>, Vec<_>) =
            clocks.iter().map(|clock| clock.column).partition(|column| column.is_cyclic());
        if let Some(&longest) = others.first().filter(|_| !cyclic.is_empty()) {
            answers.push(ordered_by(&names_of(&[&[longest], &cyclic[..]].concat())));
        }
        answers.extend(backward.iter().take(3).map(|clock| ordered_by(&names_of(&[clock.column]))));
        answers.push(answer!("The file's order is right", time: ""));
        let text = format!(
            "The column {} looks like a time or a counter, and goes backwards inside an episode on line {}. What is the order of the steps?",
            quoted(&first.column.name),
            self.line(first.backwards[0].1, context)
        );
        context.ask(Topic::Time, text, answers);
    }

    fn ask_about_breaks(&self, breaks: &[usize], context: &mut Context) {
        let Some(&first) = breaks.first() else { return };
        let text = format!(
            "On line {} the observation is not the next observation of the row before, as in {} in all. Does an episode start there?",
            self.line(first, context),
            counted(breaks.len(), "row")
        );
        let answers = vec![
            answer!("It does: the file's order is right", time: ""),
            answer!("These rows are no transitions", next_observation: ""),
        ];
        context.ask(Topic::Time, text, answers);
    }

    /// Ties are harmless where they are few, or where nothing suggests that the tied rows belong apart.
    fn ask_about_ties(&self, moments: &[Moment], clocks: &[Clock], context: &mut Context) {
        if self.order.ties.is_some_and(|ties| ties * 4 < moments.len()) {
            return;
        }
        let is_tied = |&left: &u32, &right: &u32| moments[left as usize] == moments[right as usize];
        let ties: Vec<&[u32]> = self
            .order
            .episodes()
            .flat_map(|rows| rows.chunk_by(is_tied))
            .filter(|rows| rows.len() > 1)
            .collect();
        let tied: usize = ties.iter().map(|rows| rows.len()).sum();
        if tied * 2 < moments.len() || ties.len() < 2 {
            return;
        }
        let largest = ties.iter().map(|rows| rows.len()).max().unwrap_or(0);
        let tells_apart = |column: &&UnusedColumn| {
            let different = |rows: &&[u32]| {
                rows.iter().map(|&row| column.hashes[row as usize]).collect::<HashSet<_>>().len()
            };
            (tied - ties.iter().map(different).sum::<usize>()) * 20 <= tied - ties.len()
        };
        let time = self.role_names(Role::Time);
        let mut answers = Vec::new();
        for column in self.unused.iter().filter(tells_apart) {
            let clock = clocks
                .iter()
                .find(|clock| std::ptr::eq(clock.column, column) && !column.looks_like_subject(false));
            match clock.filter(|clock| clock.column.is_named_clock() || clock.column.is_cyclic()) {
                Some(clock)
                    if clock.backwards.iter().any(|&(before, row)| moments[before] == moments[row]) =>
                {
                    answers.push(ordered_by(&[time.clone(), names_of(&[column])].concat()));
                }
                None if column.kinds() <= 3 * largest && context.reading.episode.as_deref() != Some("") => {
                    answers.push(self.episodes_by(&[column]));
                }
                _ => {}
            }
        }
        let backwards_in_file = || Order::new(self.episodes, None, self.names).backward_pairs(moments);
        if answers.is_empty() && self.restarts(moments, &backwards_in_file()) {
            answers.push(answer!("An episode starts where the time goes back", time: "", restart: &time[0]));
        }
        if !answers.is_empty() {
            answers.push(answer!("They are steps, in the file's order", keep_ties: true));
            let [first, second] = [0, 1].map(|place| self.line(ties[0][place] as usize, context));
            let text = format!(
                "The times in the {} repeat throughout, as on lines {first} and {second}. What tells such rows apart?",
                the_columns(&time)
            );
            context.ask(Topic::KeepTies, text, answers);
        }
    }

    /// Where the user had to name the observation, the other columns may as well be other outcomes, so only a name
    /// makes one a likely action.
    fn ask_about_actions(&self, observations: Option<&[u32]>, context: &mut Context) {
        let observations =
            observations.filter(|_| context.reading.observation.is_none() || !self.table.has_header);
        let is_likely = |column: &&UnusedColumn| {
            column.is_named_action() || observations.is_some_and(|seen| column.may_be_action(seen))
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
            context.ask(
                Topic::Where,
                text,
                vec![keeping(name, value, &[]), answer!("Keep every row", r#where: [String::new()])],
            );
        }
    }
}
