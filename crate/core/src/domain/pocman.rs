//! PocMan, the partially observable Pac-Man of Silver and Veness 2010, at its full size.

use super::{Domain, Labels, Rules, Symbol};
use crate::numeric::Rng;
use alloc::{format, string::String, vec::Vec};

const WIDTH: usize = 17;
const CELLS: usize = WIDTH * Game::LAYOUT.len();
const TUNNEL_ROW: usize = 8;
const POCMAN_HOME: u16 = cell_at(12, 8);
const GHOST_HOMES: [u16; 4] = [cell_at(8, 8), cell_at(8, 9), cell_at(7, 8), cell_at(7, 9)];
/// Rows and columns moved by going north, east, south and west.
const MOVES: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const DIRECTIONS: [&str; 4] = ["north", "east", "south", "west"];
const POWER_STEPS: u8 = 15;
/// Ghosts nearer than this chase or flee.
const GHOST_RANGE: i32 = 6;
const DEATH: u16 = 0;
const OPEN_BITS: usize = 4;
const SMELL_BIT: usize = 8;
const HEARING_BIT: usize = 9;

const fn cell_at(row: usize, column: usize) -> u16 {
    (row * WIDTH + column) as u16
}

fn place(cell: u16) -> (i32, i32) {
    (i32::from(cell) / WIDTH as i32, i32::from(cell) % WIDTH as i32)
}

/// The rows and columns from one cell to another.
fn offset(from: u16, to: u16) -> (i32, i32) {
    (place(to).0 - place(from).0, place(to).1 - place(from).1)
}

fn distance(from: u16, to: u16) -> i32 {
    let (rows, columns) = offset(from, to);
    rows.abs() + columns.abs()
}

/// How far `to` lies in a direction; negative when it is behind.
fn gain(from: u16, to: u16, direction: usize) -> i32 {
    let (rows, columns) = offset(from, to);
    rows * MOVES[direction].0 + columns * MOVES[direction].1
}

fn open_cell(row: i32, column: i32) -> Option<u16> {
    let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
    (*Game::LAYOUT.get(row)?.as_bytes().get(column)? != b'#').then(|| cell_at(row, column))
}

#[derive(Clone, Copy, Debug, Default)]
struct CellSet([u64; CELLS.div_ceil(64)]);

impl CellSet {
    fn contains(&self, cell: u16) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    fn toggle(&mut self, cell: u16) {
        self.0[usize::from(cell / 64)] ^= 1 << (cell % 64);
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }

    fn is_empty(&self) -> bool {
        !self.meets(self)
    }
}

impl FromIterator<u16> for CellSet {
    fn from_iter<Cells: IntoIterator<Item = u16>>(cells: Cells) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.toggle(cell));
        set
    }
}

/// One moment of a game. A cell is `17 * row + column`.
#[derive(Clone, Debug)]
pub struct Game {
    pub pocman: u16,
    pub ghosts: [u16; 4],
    /// Steps left in which ghosts can be eaten.
    pub power: u8,
    headings: [Option<u8>; 4],
    food: CellSet,
}

impl Game {
    /// `#` is a wall, `.` holds a pellet half of the time, `o` a power pill and `-` nothing.
    pub const LAYOUT: [&str; 19] = [
        ".................",
        ".##.###.#.###.##.",
        "o...............o",
        ".##.#.#####.#.##.",
        "....#...#...#....",
        "###.###.#.###.###",
        "###.#-------#.###",
        "###.#-#---#-#.###",
        "---.#-#---#-#.---",
        "###.#-#####-#.###",
        "###.#-------#.###",
        "###.#.#####.#.###",
        ".................",
        ".##.###.#.###.##.",
        "o.#...........#.o",
        "#.#.#.#####.#.#.#",
        "....#...#...#....",
        ".######.#.######.",
        ".................",
    ];

    /// The cells that still hold a pellet or a pill.
    pub fn food(&self) -> impl Iterator<Item = u16> {
        (0..CELLS as u16).filter(|&cell| self.food.contains(cell))
    }
}

fn tile(cell: u16) -> u8 {
    Game::LAYOUT[usize::from(cell) / WIDTH].as_bytes()[usize::from(cell) % WIDTH]
}

/// What can be worked out about a cell once and for all.
#[derive(Clone, Debug)]
struct Surroundings {
    neighbours: [Option<u16>; 4],
    in_sight: [CellSet; 4],
    in_smell: CellSet,
}

impl Surroundings {
    fn of(cell: u16) -> Self {
        let (row, column) = place(cell);
        // The tunnel joins the ends of its row for moving, but not for seeing or smelling.
        let wrap =
            |column: i32| if row == TUNNEL_ROW as i32 { column.rem_euclid(WIDTH as i32) } else { column };
        let ray = |(down, right)| {
            (1..).map_while(move |far: i32| open_cell(row + far * down, column + far * right))
        };
        Self {
            neighbours: MOVES.map(|(down, right)| open_cell(row + down, wrap(column + right))),
            in_sight: MOVES.map(|step| ray(step).collect()),
            in_smell: (0..9)
                .filter_map(|near| open_cell(row + near / 3 - 1, column + near % 3 - 1))
                .collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Maze(Vec<Surroundings>);

impl Maze {
    pub fn new_game(&self, rng: &mut Rng) -> Game {
        let stocked = |&cell: &u16| tile(cell) == b'o' || tile(cell) == b'.' && rng.chance(0.5);
        let food = (0..CELLS as u16).filter(stocked).collect();
        Game { pocman: POCMAN_HOME, ghosts: GHOST_HOMES, power: 0, headings: [None; 4], food }
    }

    /// Plays one step and gives the observation and the reward. When a game ends, the next begins.
    pub fn play(&self, game: &mut Game, direction: usize, rng: &mut Rng) -> (u16, f64) {
        let mut reward = -1.0;
        match self.around(game.pocman).neighbours[direction] {
            Some(cell) => game.pocman = cell,
            None => reward -= 25.0,
        }
        game.power = game.power.saturating_sub(1);
        if let Some(ghost) = self.move_ghosts(game, rng) {
            if game.power == 0 {
                *game = self.new_game(rng);
                return (DEATH, reward - 100.0);
            }
            reward += 25.0;
            (game.ghosts[ghost], game.headings[ghost]) = (GHOST_HOMES[0], None);
        }
        let observation = self.observe(game);
        if game.food.contains(game.pocman) {
            game.food.toggle(game.pocman);
            if game.food.is_empty() {
                *game = self.new_game(rng);
                return (observation, reward + 1000.0);
            }
            reward += 10.0;
            if tile(game.pocman) == b'o' {
                game.power = POWER_STEPS;
            }
        }
        (observation, reward)
    }

    fn around(&self, cell: u16) -> &Surroundings {
        &self.0[usize::from(cell)]
    }

    /// Gives the last ghost that was on PocMan's cell just before or after its move.
    fn move_ghosts(&self, game: &mut Game, rng: &mut Rng) -> Option<usize> {
        let mut hit = None;
        for ghost in 0..game.ghosts.len() {
            let before = game.ghosts[ghost];
            self.move_ghost(game, ghost, rng);
            if before == game.pocman || game.ghosts[ghost] == game.pocman {
                hit = Some(ghost);
            }
        }
        hit
    }

    fn move_ghost(&self, game: &mut Game, ghost: usize, rng: &mut Rng) {
        let (cell, heading) = (game.ghosts[ghost], game.headings[ghost].take());
        let neighbours = self.around(cell).neighbours;
        let allowed = (0..4).filter(|&way| neighbours[way].is_some() && heading != Some((way as u8 + 2) % 4));
        let towards_pocman = |&way: &usize| gain(cell, game.pocman, way);
        let near = distance(cell, game.pocman) < GHOST_RANGE;
        // `max_by_key` keeps the last of equals, which gives ties to the highest direction.
        let way = if near && game.power > 0 {
            let slips = heading.is_some() && rng.chance(0.25);
            allowed.max_by_key(|way| -towards_pocman(way)).filter(|way| !slips && towards_pocman(way) <= 0)
        } else if near && rng.chance(0.75) {
            allowed.max_by_key(towards_pocman)
        } else {
            let way = allowed.clone().nth(rng.below(allowed.count()));
            game.headings[ghost] = way.map(|way| way as u8);
            way
        };
        game.ghosts[ghost] = way.and_then(|way| neighbours[way]).unwrap_or(cell);
    }

    fn observe(&self, game: &Game) -> u16 {
        let around = self.around(game.pocman);
        let hears_ghost = game.ghosts.iter().any(|&ghost| distance(ghost, game.pocman) <= 2);
        let mut bits =
            u16::from(around.in_smell.meets(&game.food)) << SMELL_BIT | u16::from(hears_ghost) << HEARING_BIT;
        for way in 0..4 {
            bits |= u16::from(game.ghosts.iter().any(|&ghost| around.in_sight[way].contains(ghost))) << way;
            bits |= u16::from(around.neighbours[way].is_some()) << (OPEN_BITS + way);
        }
        bits
    }
}

/// The label is like "open-EW+ghost-N+food+noise".
fn observation_symbol(bits: usize) -> Symbol {
    if bits == DEATH.into() {
        return Symbol { label: "death".into(), phrase: "die".into() };
    }
    let ways = |first: usize| -> String {
        "NESW"
            .chars()
            .enumerate()
            .filter(|(way, _)| bits >> (first + way) & 1 == 1)
            .map(|(_, letter)| letter)
            .collect()
    };
    let (open, ghosts) = (ways(OPEN_BITS), ways(0));
    let senses = [
        (!open.is_empty(), format!("open-{open}"), format!("see ways {open}")),
        (!ghosts.is_empty(), format!("ghost-{ghosts}"), format!("see a ghost {ghosts}")),
        (bits >> SMELL_BIT & 1 == 1, "food".into(), "smell food".into()),
        (bits >> HEARING_BIT & 1 == 1, "noise".into(), "hear a ghost".into()),
    ];
    let (labels, phrases): (Vec<String>, Vec<String>) =
        senses.into_iter().filter(|sense| sense.0).map(|(_, label, phrase)| (label, phrase)).unzip();
    Symbol { label: labels.join("+"), phrase: phrases.join(" and ") }
}

pub(super) fn domain() -> Domain {
    let labels = Labels {
        actions: DIRECTIONS.map(|way| Symbol { label: way.into(), phrase: format!("go {way}") }).into(),
        observations: (0..2 << HEARING_BIT).map(observation_symbol).collect(),
    };
    let maze = Maze((0..CELLS as u16).map(Surroundings::of).collect());
    Domain { labels, discount: Some(0.95), rules: Rules::PocMan(maze) }
}
