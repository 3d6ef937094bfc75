//! A maze: its cells, and the hidden states that they make.

mod moves;
mod senses;

pub use moves::MazeMoves;

use super::error::{check_count, check_limit, check_noise, check_reward};
use super::rules::{Branch, Rules, State, StateSpot};
use super::{DesignError, LIMITS};
use psr_formats::counted;
use serde::{Deserialize, Serialize};

/// The names of the sides and the headings, clockwise.
pub(super) const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// What is painted on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum MazeCell {
    /// It cannot be entered, and neither can anything outside the grid.
    Wall,
    /// It can.
    Floor,
    /// A round begins at one of these. Without any it begins at a cue, and without a cue anywhere.
    Start,
    /// It is seen, it pays, and it ends the round.
    Goal,
    /// The same, with a reward of its own.
    Trap,
    /// It is seen on arrival. It shows which of several goals pays in this round; the others pay as traps do.
    Cue,
    /// It pays on each arrival, unseen, and the round goes on.
    Bonus,
}

/// What a step pays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MazeRewards {
    /// On reaching a goal that pays.
    pub goal: f64,
    /// On reaching a trap, or a goal that the cue did not show.
    pub trap: f64,
    /// On reaching a bonus.
    pub bonus: f64,
    /// On any other step.
    pub step: f64,
}

/// A world on a grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MazeDesign {
    /// From north to south, each from west to east.
    pub rows: Vec<Vec<MazeCell>>,
    /// Its actions.
    pub moves: MazeMoves,
    /// The sides on which the agent senses walls, clockwise from north, or from ahead if it turns.
    pub sensors: [bool; 4],
    /// It senses which cell it is in, and no walls.
    pub senses_place: bool,
    /// The chance that a move goes wrong, in per cent.
    pub slip: u32,
    /// The chance that a sensor or a cue is wrong, in per cent.
    pub noise: u32,
    /// What it pays.
    pub rewards: MazeRewards,
}

/// A hidden state.
#[derive(Clone, Copy)]
struct Position {
    cell: usize,
    heading: usize,
    paying: usize,
    /// It has just arrived at a cue. This is a state of its own since, in a standard file, what is seen cannot
    /// depend on the state before.
    sees_cue: bool,
}

impl Position {
    fn key(self) -> usize {
        ((self.cell * COMPASS.len() + self.heading) * LIMITS.cued_goals + self.paying) * 2
            + usize::from(self.sees_cue)
    }
}

impl MazeCell {
    fn ends_round(self) -> bool {
        matches!(self, Self::Goal | Self::Trap)
    }
}

/// A checked design.
struct Maze<'design> {
    design: &'design MazeDesign,
    cells: Vec<MazeCell>,
    width: usize,
    goals: Vec<usize>,
    /// How many goals the cue chooses between, or 1.
    choices: usize,
}

impl MazeDesign {
    fn check(&self) -> Result<Maze<'_>, DesignError> {
        check_count(["row", "rows"], self.rows.len(), LIMITS.side)?;
        let width = self.rows[0].len();
        check_count(["column", "columns"], width, LIMITS.side)?;
        if self.rows.iter().any(|row| row.len() != width) {
            return Err(DesignError::UnevenRows);
        }
        check_limit("per cent of slip", self.slip as usize, LIMITS.percent, "")?;
        check_noise(self.noise)?;
        let MazeRewards { goal, trap, bonus, step } = self.rewards;
        [goal, trap, bonus, step].into_iter().try_for_each(check_reward)?;
        let cells = self.rows.concat();
        let goals: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == MazeCell::Goal).collect();
        let choices = if cells.contains(&MazeCell::Cue) { goals.len().max(1) } else { 1 };
        check_limit("goals in a maze with a cue", choices, LIMITS.cued_goals, "")?;
        Ok(Maze { design: self, cells, width, goals, choices })
    }

    pub(super) fn rules(&self) -> Result<Rules, DesignError> {
        let maze = self.check()?;
        Rules::new(self.moves.actions(), maze.states()?, &|code| maze.sight(code))
    }

    pub(super) fn notes(&self, spots: &[StateSpot]) -> Vec<String> {
        let cells = self.rows.concat();
        let count = |kind| cells.iter().filter(|&&cell| cell == kind).count();
        let is_lost = |&cell: &usize| spots.iter().all(|spot| spot.place != Some(cell));
        let lost = (0..cells.len()).filter(|&cell| cells[cell] != MazeCell::Wall).filter(is_lost).count();
        let is_idle = count(MazeCell::Cue) > 0 && count(MazeCell::Goal) < 2;
        let notes = [
            (lost > 0).then(|| format!("The agent can never reach {}.", counted(lost, "cell"))),
            is_idle.then(|| "With two goals or more, the cue will show which one pays.".into()),
        ];
        notes.into_iter().flatten().collect()
    }
}

impl Maze<'_> {
    /// The next cell to one side, unless there is a wall.
    fn beside(&self, cell: usize, side: usize) -> Option<usize> {
        let column = cell % self.width;
        let next = match side % COMPASS.len() {
            0 => cell.checked_sub(self.width),
            1 => (column + 1 < self.width).then_some(cell + 1),
            2 => Some(cell + self.width),
            _ => (column > 0).then(|| cell - 1),
        };
        next.filter(|&next| self.cells.get(next).is_some_and(|&kind| kind != MazeCell::Wall))
    }

    fn cell_name(&self, cell: usize) -> String {
        format!("row{}-column{}", cell / self.width + 1, cell % self.width + 1)
    }

    fn has_heading(&self, cell: usize) -> bool {
        self.design.moves == MazeMoves::Turning && !self.cells[cell].ends_round()
    }

    /// Those at a cue come first and those that end a round last, which is then the order of the observations too.
    fn positions(&self) -> Vec<Position> {
        let mut positions = Vec::new();
        let mut add = |is_wanted: &dyn Fn(MazeCell) -> bool, sees_cue| {
            for paying in 0..self.choices {
                for cell in (0..self.cells.len()).filter(|&cell| is_wanted(self.cells[cell])) {
                    let headings = 0..if self.has_heading(cell) { COMPASS.len() } else { 1 };
                    positions.extend(headings.map(|heading| Position { cell, heading, paying, sees_cue }));
                }
            }
        };
        add(&|kind| kind == MazeCell::Cue, true);
        add(&|kind| kind != MazeCell::Wall && !kind.ends_round(), false);
        add(&|kind| kind == MazeCell::Goal, false);
        add(&|kind| kind == MazeCell::Trap, false);
        positions
    }

    fn starts(&self, positions: &[Position]) -> Vec<Position> {
        let painted = [MazeCell::Start, MazeCell::Cue].into_iter().find(|kind| self.cells.contains(kind));
        let is_start = |at: &Position| {
            let kind = self.cells[at.cell];
            painted.map_or(!kind.ends_round(), |start| kind == start)
                && at.sees_cue == (kind == MazeCell::Cue)
        };
        positions.iter().copied().filter(is_start).collect()
    }

    /// Where a move into a cell ends, and what it pays.
    fn arrival(&self, from: Position, cell: usize, heading: usize) -> (Position, f64) {
        let (kind, rewards) = ((cell != from.cell).then(|| self.cells[cell]), &self.design.rewards);
        let reward = match kind {
            Some(MazeCell::Goal) if self.choices == 1 || self.goals[from.paying] == cell => rewards.goal,
            Some(MazeCell::Goal | MazeCell::Trap) => rewards.trap,
            Some(MazeCell::Bonus) => rewards.bonus,
            _ => rewards.step,
        };
        let heading = if self.has_heading(cell) { heading % COMPASS.len() } else { 0 };
        (Position { cell, heading, paying: from.paying, sees_cue: kind == Some(MazeCell::Cue) }, reward)
    }

    fn spot(&self, at: Position) -> StateSpot {
        StateSpot {
            place: Some(at.cell),
            heading: self.has_heading(at.cell).then_some(at.heading),
            paying: (self.choices > 1).then_some(at.paying),
        }
    }

    fn state_name(&self, at: Position) -> String {
        let StateSpot { heading, paying, .. } = self.spot(at);
        let parts = [
            Some(self.cell_name(at.cell)),
            heading.map(|heading| COMPASS[heading].into()),
            paying.map(|goal| format!("{}-pays", senses::goal_letter(goal))),
            at.sees_cue.then(|| "sees-cue".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }

    fn states(&self) -> Result<Vec<State>, DesignError> {
        let positions = self.positions();
        let advice = " Headings multiply the cells by 4, and a cue by the number of goals.";
        check_limit("hidden states", positions.len(), LIMITS.hidden_states, advice)?;
        let (starts, design) = (self.starts(&positions), self.design);
        let ways = design.moves.ways(design.slip);
        // Nothing is seen before the first step, so an agent that starts at a cue first has to step onto it. In a
        // maze with no floor it stays outside.
        let begins_outside = starts.first().is_none_or(|start| start.sees_cue);
        let mut numbers = vec![0; self.cells.len() * COMPASS.len() * LIMITS.cued_goals * 2];
        for (number, at) in positions.iter().enumerate() {
            numbers[at.key()] = number + usize::from(begins_outside);
        }
        let to_start =
            |at: &Position| Branch { index: numbers[at.key()], weight: 1, reward: design.rewards.step };
        let mut restart: Vec<Branch> = starts.iter().map(to_start).collect();
        restart.extend(starts.is_empty().then_some(Branch::unpaid(0, 1)));

        let mut states = Vec::new();
        states.extend(begins_outside.then(|| State {
            name: "outside".into(),
            spot: StateSpot::default(),
            is_start: true,
            shows: Vec::new(),
            moves: vec![restart.clone(); ways.len()],
        }));
        for &at in &positions {
            let branch = |way: &moves::Way| {
                let next = way.side.and_then(|side| self.beside(at.cell, at.heading + side));
                let turns = if next.is_some() || way.side.is_none() { way.turns } else { 0 };
                let (to, reward) = self.arrival(at, next.unwrap_or(at.cell), at.heading + turns);
                Branch { index: numbers[to.key()], weight: way.weight, reward }
            };
            let ends_round = self.cells[at.cell].ends_round();
            let moves =
                |ways: &Vec<_>| if ends_round { restart.clone() } else { ways.iter().map(branch).collect() };
            states.push(State {
                name: self.state_name(at),
                spot: self.spot(at),
                is_start: !begins_outside && starts.iter().any(|start| start.key() == at.key()),
                shows: self.shows(at),
                moves: ways.iter().map(moves).collect(),
            });
        }
        if starts.is_empty() {
            states[0].shows.push(Branch::unpaid(senses::NOTHING, 1));
        }
        Ok(states)
    }
}
