//! The questions about the order of a long table's rows.

use super::{Doubts, names_of, the_columns};
use crate::error::{listed, quoted};
use crate::log::context::{Context, counted};
use crate::log::order::Order;
use crate::log::question::answer;
use crate::log::roles::Role;
use crate::log::time::{Moment, TimeColumn, value};
use crate::log::unused::UnusedColumn;
use crate::log::{Answer, Returning, Topic};
use foldhash::HashSet;

/// A time that runs for so many rows on average, and then goes back, may be starting again.
const LEAST_RUN: usize = 5;
const HALF_A_DAY: f64 = 43_200.0;

/// A column that looks like a time, with the successive rows between which it goes backwards.
struct Clock<'rows> {
    column: &'rows UnusedColumn,
    moments: &'rows [Moment],
    backwards: Vec<(usize, usize)>,
}

fn ordered_by(names: &[String]) -> Answer {
    answer!(format!("Order the rows by {}", listed(names)), time: names.join(","))
}

fn is_seldom(backwards: &[(usize, usize)], moments: &[Moment]) -> bool {
    !backwards.is_empty() && backwards.len() * LEAST_RUN <= moments.len()
}

/// Rows of one episode with one time, where most rows have such company.
struct Ties<'order>(Vec<&'order [u32]>);

impl<'order> Ties<'order> {
    fn new(order: &'order Order, moments: &[Moment]) -> Option<Self> {
        let is_tied = |&left: &u32, &right: &u32| moments[left as usize] == moments[right as usize];
        let ties = Self(
            order.episodes().flat_map(|rows| rows.chunk_by(is_tied)).filter(|rows| rows.len() > 1).collect(),
        );
        (ties.0.len() > 1 && ties.rows() * 2 >= moments.len()).then_some(ties)
    }

    fn rows(&self) -> usize {
        self.0.iter().map(|rows| rows.len()).sum()
    }

    /// Whether a column nearly always differs between such rows.
    fn differ_in(&self, column: &UnusedColumn) -> bool {
        let different =
            |rows: &&[u32]| rows.iter().map(|&row| column.hashes[row as usize]).collect::<HashSet<_>>().len();
        (self.rows() - self.0.iter().map(different).sum::<usize>()) * 20 <= self.rows() - self.0.len()
    }

    /// Whether it also has about as many values as there are rows at a time, as subjects do.
    fn are_subjects_by(&self, column: &UnusedColumn) -> bool {
        column.kinds() <= 3 * self.0.iter().map(|rows| rows.len()).max().unwrap_or(0)
            && self.differ_in(column)
    }
}

impl Doubts<'_> {
    pub(super) fn ask_about_order(&self, context: &mut Context) {
        let clock = |column| {
            let moments = UnusedColumn::clock(column, self.order)?;
            Some(Clock { column, moments, backwards: self.order.backward_pairs(moments) })
        };
        let clocks: Vec<Clock> = self.unused.iter().filter_map(clock).collect();
        if let Some(row) = self.returns {
            self.ask_about_return(row, &clocks, context);
        }
        match self.moments {
            Some(moments) if context.reading.sort_anyway != Some(true) => {
                self.ask_about_restarts(moments, context);
                self.ask_about_ties(moments, &clocks, context);
            }
            None if context.reading.time.is_none() => {
                self.ask_about_turns(&clocks, context);
                self.ask_about_clocks(&clocks, context);
                self.ask_about_breaks(context);
            }
            _ => {}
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
        answers.push(answer!("The same, in the file's order", returning: Returning::Gather));
        answers.push(answer!("Another episode starts", returning: Returning::New));
        let text = format!(
            "Episode {} returns on line {}, after other episodes. Is it the same episode?",
            quoted(&self.names.name(row as u32).unwrap_or_default()),
            self.line(row, context)
        );
        context.ask(Topic::Returning, text, answers);
    }

    /// The columns that change wherever a time goes back, and seldom elsewhere.
    fn changing_at(&self, backwards: &[(usize, usize)], order: &Order) -> Vec<Answer> {
        let changes_there = |column: &&UnusedColumn| {
            backwards.iter().all(|&pair| column.changes(pair))
                && column.kinds() * 2 <= self.episodes.len()
                && order.pairs().filter(|&pair| column.changes(pair)).count() <= 2 * backwards.len()
        };
        self.unused.iter().filter(changes_there).take(2).map(|column| self.episodes_by(&[column])).collect()
    }

    fn ask_about_clocks(&self, clocks: &[Clock], context: &mut Context) {
        let advances =
            |clock: &Clock, &(before, row): &(usize, usize)| clock.moments[row] > clock.moments[before];
        let is_in_order = |clock: &&Clock| {
            clock.backwards.is_empty()
                && self.order.pairs().filter(|pair| advances(clock, pair)).count() * 2 > self.episodes.len()
        };
        let has_order = clocks.iter().filter(is_in_order).any(|clock| clock.column.vouches_for_order());
        let is_excused = |clock: &Clock| {
            has_order
                && !clock.column.is_named_clock()
                && !(clock.column.is_dates() && clock.backwards.len() * 4 > self.episodes.len() * 3)
                || clock.column.is_cyclic()
                    && clock.backwards.iter().all(|pair| {
                        clocks.iter().any(|other| {
                            (other.column.vouches_for_order() || other.column.is_dates())
                                && advances(other, pair)
                        })
                    })
        };
        let backward: Vec<&Clock> =
            clocks.iter().filter(|clock| !clock.backwards.is_empty() && !is_excused(clock)).collect();
        let Some(first) = backward.iter().find(|clock| clock.column.is_named_clock()).or(backward.first())
        else {
            return;
        };
        let mut answers = Vec::new();
        if is_seldom(&first.backwards, first.moments) {
            answers.extend(self.changing_at(&first.backwards, self.order));
            answers.push(answer!("An episode starts where it goes back", restart: &first.column.name));
        }
        let (cyclic, others): (Vec<_>, Vec<_>) =
            clocks.iter().map(|clock| clock.column).partition(|column| column.is_cyclic());
        if let Some(&longest) = others.first().filter(|_| !cyclic.is_empty()) {
            answers.push(ordered_by(&names_of(&[&[longest], &cyclic[..]].concat())));
        }
        let can_order = |clock: &&&Clock| clock.column.times.as_ref().is_some_and(TimeColumn::is_sure);
        answers.extend(
            backward.iter().filter(can_order).take(3).map(|clock| ordered_by(&names_of(&[clock.column]))),
        );
        answers.push(answer!("The file's order is right", time: ""));
        let text = format!(
            "The column {} looks like a time or a counter, and goes backwards inside an episode on line {}. What is the order of the steps?",
            quoted(&first.column.name),
            self.line(first.backwards[0].1, context)
        );
        context.ask(Topic::Time, text, answers);
    }

    fn ask_about_breaks(&self, context: &mut Context) {
        let Some(&first) = self.breaks.first() else { return };
        let text = format!(
            "On line {} the observation is not the next observation of the row before, as in {} in all. Does an episode start there?",
            self.line(first, context),
            counted(self.breaks.len(), "row")
        );
        let answers = vec![
            answer!("It does: the file's order is right", time: ""),
            answer!("These rows are no transitions", next_observation: ""),
        ];
        context.ask(Topic::Time, text, answers);
    }

    fn repeating(&self, ties: &Ties, time: &[String], context: &Context) -> String {
        let [first, second] = [0, 1].map(|place| self.line(ties.0[0][place] as usize, context));
        format!(
            "The times in the {} repeat throughout, as on lines {first} and {second}. What tells such rows apart?",
            the_columns(time)
        )
    }

    /// Subjects that take turns share their times, whether or not the time has been given its role.
    fn ask_about_turns(&self, clocks: &[Clock], context: &mut Context) {
        let is_open = context.reading.episode.is_none() && !context.has_asked(Topic::Episode);
        let others = || {
            self.unused
                .iter()
                .filter(|column| !clocks.iter().any(|clock| std::ptr::eq(clock.column, *column)))
        };
        for clock in
            clocks.iter().filter(|clock| is_open && clock.backwards.is_empty() && others().next().is_some())
        {
            let Some(ties) = Ties::new(self.order, clock.moments) else { continue };
            let subjects =
                others().filter(|column| ties.are_subjects_by(column) && column.start_value().is_none());
            let mut answers: Vec<Answer> = subjects.map(|column| self.episodes_by(&[column])).collect();
            if !answers.is_empty() {
                answers.iter_mut().for_each(|answer| answer.reading.time = Some(clock.column.name.clone()));
                answers.push(answer!("They are steps, in the file's order", episode: self.role_names(Role::Episode).join(",")));
                return context.ask(
                    Topic::Episode,
                    self.repeating(&ties, &names_of(&[clock.column]), context),
                    answers,
                );
            }
        }
    }

    /// Ties are harmless where they are few, or where nothing suggests that the tied rows belong apart.
    fn ask_about_ties(&self, moments: &[Moment], clocks: &[Clock], context: &mut Context) {
        let Some(ties) = (!self.unused.is_empty()).then(|| Ties::new(self.order, moments)).flatten() else {
            return;
        };
        let (time, mut answers) = (self.role_names(Role::Time), Vec::new());
        for column in self.unused {
            let is_finer = |clock: &&Clock| {
                std::ptr::eq(clock.column, column)
                    && (column.is_named_clock() || column.is_cyclic())
                    && !column.looks_like_subject(false)
            };
            match clocks.iter().find(is_finer) {
                Some(clock)
                    if clock.backwards.iter().any(|&(before, row)| moments[before] == moments[row])
                        && ties.differ_in(column) =>
                {
                    answers.push(ordered_by(&[time.clone(), names_of(&[column])].concat()));
                }
                None if context.reading.episode.as_deref() != Some("") && ties.are_subjects_by(column) => {
                    answers.push(self.episodes_by(&[column]));
                }
                _ => {}
            }
        }
        if !answers.is_empty() {
            answers.push(answer!("They are steps, in the file's order", sort_anyway: true));
            context.ask(Topic::SortAnyway, self.repeating(&ties, &time, context), answers);
        }
    }

    /// Sorting would mix sessions whose times each start again, and would put the hours after midnight first.
    fn ask_about_restarts(&self, moments: &[Moment], context: &mut Context) {
        let goes_back =
            |row: &usize| self.episodes[*row] == self.episodes[row - 1] && moments[*row] < moments[row - 1];
        let is_shuffled = (1..moments.len()).filter(goes_back).count() * 3 > moments.len()
            || self.episodes.chunk_by(PartialEq::eq).count() * 2 > moments.len()
                && self.unused.is_empty()
                && !self.is_time_of_day;
        if is_shuffled || !self.order.is_sorted {
            return;
        }
        let in_file = Order::new(self.episodes, None, self.names);
        let (backwards, least) =
            (in_file.backward_pairs(moments), moments.iter().copied().min().unwrap_or(0));
        let Some(&(_, first)) = backwards.first() else { return };
        let mut answers = Vec::new();
        if self.is_time_of_day
            && backwards
                .iter()
                .all(|&(before, row)| value(moments[before]) - value(moments[row]) > HALF_A_DAY)
        {
            answers.push(answer!("It passes midnight: the file's order is right", time: ""));
        } else if is_seldom(&backwards, moments) && context.reading.episode.as_deref() != Some("") {
            answers.extend(self.changing_at(&backwards, &in_file));
        }
        let time = self.role_names(Role::Time);
        // A counter that was sorted as text also goes back to near its start, but never to the start itself.
        let is_counter = moments.iter().all(|&moment| value(moment).fract() == 0.0);
        let is_restart = |&&(before, row): &&(usize, usize)| {
            let [before, time, least] = [moments[before], moments[row], least].map(value);
            time - least <= if is_counter { 0.0 } else { (before - least) / 10.0 }
        };
        let from_the_start = backwards.iter().filter(is_restart).count();
        // A few shuffled rows can look so by chance, but then no count comes twice.
        let is_telling = || {
            if is_counter { Ties::new(self.order, moments).is_some() } else { moments.len() >= 4 * LEAST_RUN }
        };
        if is_seldom(&backwards, moments)
            && is_telling()
            && from_the_start * 2 >= backwards.len()
            && answers.is_empty()
        {
            answers.push(answer!("An episode starts there", time: "", restart: &time[0]));
        }
        if !answers.is_empty() {
            answers.push(answer!("Order all those rows by the time", sort_anyway: true));
            let text = format!(
                "The time in the {} starts again on line {}, so ordering by it would mix the rows before and after. What happens there?",
                the_columns(&time),
                self.line(first, context)
            );
            context.ask(Topic::SortAnyway, text, answers);
        }
    }
}
