//! A design as the comments that begin a `.POMDP` file. docs/builder.md gives the format.

use super::maze::COMPASS;
use super::{
    Design, DesignArrow, DesignError, DesignState, GraphDesign, MazeCell, MazeDesign, MazeMoves, MazeRewards,
};
use std::str::SplitWhitespace;

const HEADING: &str = "PSR Playground design";
const VERSION: u32 = 1;
pub(super) const END: &str = "end of design";
/// More than the largest graph needs. Each arrow looks through the states, so a far longer text would take hours.
const MOST_LINES: usize = 1000;

const CELLS: [(MazeCell, char); 7] = [
    (MazeCell::Wall, '#'),
    (MazeCell::Floor, '.'),
    (MazeCell::Start, 'S'),
    (MazeCell::Goal, 'G'),
    (MazeCell::Trap, 'X'),
    (MazeCell::Cue, 'C'),
    (MazeCell::Bonus, '+'),
];
const MOVES: [(MazeMoves, &str); 3] =
    [(MazeMoves::Compass, "compass"), (MazeMoves::OneWay, "one-way"), (MazeMoves::Turning, "turning")];

const KINDS: &str = "It begins with “kind: maze” or “kind: graph”.";
const MAZE_LINES: &str = "A maze has lines such as “moves: compass”, “senses: north west”, “slip: 10%”, “noise: 0%”, \
    “goal: 1”, “trap: -1”, “bonus: 0.1”, “step: 0” and “row: S.#C+XG”.";
const GRAPH_LINES: &str = "A graph has lines such as “noise: 0%”, “actions: go wait”, “state: home shows light at \
    20 50 start” and, after its states, “arrow: home go work 90% pays 0”.";

fn percent(word: &str) -> Option<u32> {
    word.strip_suffix('%')?.parse().ok()
}

/// The words of a line after those that it must begin with, however they are spaced.
fn words_after<'line>(opening: &str, line: &'line str) -> Option<SplitWhitespace<'line>> {
    let mut words = line.split_whitespace();
    opening.split(' ').all(|word| words.next() == Some(word)).then_some(words)
}

impl MazeDesign {
    /// What a text does not say stays as it is here.
    fn unsaid() -> Self {
        Self {
            rows: Vec::new(),
            moves: MazeMoves::Compass,
            sensors: [true; 4],
            senses_place: false,
            slip: 0,
            noise: 0,
            rewards: MazeRewards { goal: 1.0, trap: -1.0, bonus: 0.1, step: 0.0 },
        }
    }

    fn lines(&self) -> Vec<String> {
        let Self { slip, noise, rewards: MazeRewards { goal, trap, bonus, step }, .. } = self;
        let moves = MOVES.iter().find(|known| known.0 == self.moves).map_or("", |known| known.1);
        let sides = (0..4).filter(|&side| self.sensors[side]).map(|side| COMPASS[side]);
        let senses: String =
            sides.chain(self.senses_place.then_some("place")).flat_map(|word| [" ", word]).collect();
        let settings = format!(
            "kind: maze\nmoves: {moves}\nsenses:{senses}\nslip: {slip}%\nnoise: {noise}%\n\
             goal: {goal}\ntrap: {trap}\nbonus: {bonus}\nstep: {step}"
        );
        let letter = |cell: &MazeCell| CELLS.iter().find(|known| known.0 == *cell).map(|known| known.1);
        let rows =
            self.rows.iter().map(|row| format!("row: {}", row.iter().filter_map(letter).collect::<String>()));
        settings.lines().map(String::from).chain(rows).collect()
    }

    fn take(&mut self, key: &str, words: &[&str]) -> Option<()> {
        match (key, words) {
            ("moves", [word]) => self.moves = MOVES.iter().find(|known| known.1 == *word)?.0,
            ("senses", _) if words.iter().all(|word| COMPASS.contains(word) || *word == "place") => {
                self.sensors = COMPASS.map(|side| words.contains(&side));
                self.senses_place = words.contains(&"place");
            }
            ("slip", [word]) => self.slip = percent(word)?,
            ("noise", [word]) => self.noise = percent(word)?,
            ("goal", [word]) => self.rewards.goal = word.parse().ok()?,
            ("trap", [word]) => self.rewards.trap = word.parse().ok()?,
            ("bonus", [word]) => self.rewards.bonus = word.parse().ok()?,
            ("step", [word]) => self.rewards.step = word.parse().ok()?,
            ("row", [letters]) => {
                let cell = |letter| CELLS.iter().find(|known| known.1 == letter).map(|known| known.0);
                self.rows.push(letters.chars().map(cell).collect::<Option<_>>()?);
            }
            _ => return None,
        }
        Some(())
    }
}

impl GraphDesign {
    fn lines(&self) -> Vec<String> {
        let mut lines = vec![
            "kind: graph".into(),
            format!("noise: {}%", self.noise),
            format!("actions: {}", self.actions.join(" ")),
        ];
        for DesignState { name, shows, x, y, is_start } in &self.states {
            lines.push(format!(
                "state: {name} shows {shows} at {x} {y}{}",
                if *is_start { " start" } else { "" }
            ));
        }
        let state = |index: usize| self.states.get(index).map_or("?", |state| &state.name);
        for &DesignArrow { from, action, to, chance, reward } in &self.arrows {
            let action = self.actions.get(action).map_or("?", |name| name);
            lines.push(format!("arrow: {} {action} {} {chance}% pays {reward}", state(from), state(to)));
        }
        lines
    }

    fn take(&mut self, key: &str, words: &[&str]) -> Option<()> {
        match (key, words) {
            ("noise", [word]) => self.noise = percent(word)?,
            ("actions", _) => self.actions.extend(words.iter().map(|&name| name.into())),
            ("state", &[name, "shows", shows, "at", x, y] | &[name, "shows", shows, "at", x, y, "start"]) => {
                let (x, y, is_start) = (x.parse().ok()?, y.parse().ok()?, words.ends_with(&["start"]));
                self.states.push(DesignState { name: name.into(), shows: shows.into(), x, y, is_start });
            }
            ("arrow", &[from, action, to, chance, "pays", reward]) => {
                let state = |name| self.states.iter().position(|state| state.name == name);
                self.arrows.push(DesignArrow {
                    from: state(from)?,
                    action: self.actions.iter().position(|name| name == action)?,
                    to: state(to)?,
                    chance: percent(chance)?,
                    reward: reward.parse().ok()?,
                });
            }
            _ => return None,
        }
        Some(())
    }
}

/// The lines that are not blank, each with its number and without its margins.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |part| (number, part.trim())));
    lines.filter(|(_, line)| !line.is_empty())
}

impl Design {
    /// The comments that hold it.
    pub fn text(&self) -> String {
        let lines = match self {
            Self::Maze(maze) => maze.lines(),
            Self::Graph(graph) => graph.lines(),
        };
        format!("# {HEADING} {VERSION}\n# {}\n# {END}\n", lines.join("\n# "))
    }

    /// The design in the comments that begin a text, if they hold one. It has yet to be checked.
    pub(super) fn read(text: &str) -> Option<Result<Self, DesignError>> {
        let comments =
            filled_lines(text).map_while(|(number, line)| Some((number, line.strip_prefix('#')?.trim())));
        let mut comments = comments.filter(|(_, comment)| !comment.is_empty());
        let version: u32 =
            comments.find_map(|(_, comment)| words_after(HEADING, comment)?.next()?.parse().ok())?;
        Some(if version == VERSION {
            Self::of_lines(&mut comments)
        } else {
            Err(DesignError::NewerVersion(version))
        })
    }

    pub(super) fn of_lines(lines: &mut dyn Iterator<Item = (usize, &str)>) -> Result<Self, DesignError> {
        let mut design = None;
        for (earlier, (line, text)) in lines.enumerate() {
            if earlier == MOST_LINES {
                return Err(DesignError::TooManyLines(MOST_LINES));
            }
            let (key, words) = text.split_once(':').unwrap_or((text, ""));
            let (key, words): (_, Vec<&str>) = (key.trim(), words.split_whitespace().collect());
            let (taken, expected) = match &mut design {
                Some(_) if words_after(END, text).is_some() => return design.ok_or(DesignError::CutShort),
                Some(Self::Maze(maze)) => (maze.take(key, &words), MAZE_LINES),
                Some(Self::Graph(graph)) => (graph.take(key, &words), GRAPH_LINES),
                None => {
                    let graph =
                        GraphDesign { actions: Vec::new(), states: Vec::new(), arrows: Vec::new(), noise: 0 };
                    design = match (key, &words[..]) {
                        ("kind", ["maze"]) => Some(Self::Maze(MazeDesign::unsaid())),
                        ("kind", ["graph"]) => Some(Self::Graph(graph)),
                        _ => None,
                    };
                    (design.as_ref().map(|_| ()), KINDS)
                }
            };
            taken.ok_or_else(|| DesignError::BadLine { line, text: text.into(), expected })?;
        }
        Err(DesignError::CutShort)
    }
}
