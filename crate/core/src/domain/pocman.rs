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
const HEARING_RANGE: i32 = 2;
const DEATH: u16 = 0;
const OPEN_BITS: usize = 4;
const SMELL_BIT: usize = 8;
const HEARING_BIT: usize = 9;
/// Beyond the bits of an observation: a ghost is within its range.
const NEAR: u16 = 2 << HEARING_BIT;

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

/// How far `to` lies in each direction; negative when it is behind.
fn gains(from: u16, to: u16) -> [i32; 4] {
    let (rows, columns) = offset(from, to);
    MOVES.map(|(down, right)| rows * down + columns * right)
}

/// The directions in a set of them, which has a bit for each.
fn ways_in(set: u8) -> impl Iterator<Item = usize> {
    (0..4).filter(move |way| set >> way & 1 == 1)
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

    fn toggle_if(&mut self, condition: bool, cell: u16) {
        self.0[usize::from(cell / 64)] ^= u64::from(condition) << (cell % 64);
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (own, other)| shared | own & other) != 0
    }

    fn is_empty(&self) -> bool {
        !self.meets(self)
    }
}

impl FromIterator<u16> for CellSet {
    fn from_iter<Cells: IntoIterator<Item = u16>>(cells: Cells) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.toggle_if(true, cell));
        set
    }
}

/// One moment of a game. A cell is `17 * row + column`.
#[derive(Clone, Debug)]
pub struct Game {
    /// The player's cell.
    pub pocman: u16,
    /// Each ghost's cell.
    pub ghosts: [u16; 4],
    /// Steps left in which ghosts can be eaten.
    pub power: u8,
    /// For each ghost that is wandering, the direction that it came from, as a set. It does not turn back.
    retreats: [u8; 4],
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
    /// A wall leads back to the cell itself.
    neighbours: [u16; 4],
    /// The set of directions that have no wall.
    open: u8,
    in_smell: CellSet,
    /// For each cell, the bits of the observation that a ghost there would set, and [`NEAR`].
    ghost_signs: [u16; CELLS],
}

impl Surroundings {
    fn of(cell: u16) -> Self {
        let (row, column) = place(cell);
        // The tunnel joins the ends of its row for moving, but not for seeing or smelling.
        let wrap =
            |column: i32| if row == TUNNEL_ROW as i32 { column.rem_euclid(WIDTH as i32) } else { column };
        let neighbours = MOVES.map(|(down, right)| open_cell(row + down, wrap(column + right)));
        let mut ghost_signs = core::array::from_fn(|ghost| {
            let distance = distance(cell, ghost as u16);
            u16::from(distance <= HEARING_RANGE) << HEARING_BIT
                | if distance < GHOST_RANGE { NEAR } else { 0 }
        });
        for (way, (down, right)) in MOVES.into_iter().enumerate() {
            let ray = (1..).map_while(|far: i32| open_cell(row + far * down, column + far * right));
            ray.for_each(|seen| ghost_signs[usize::from(seen)] |= 1 << way);
        }
        Self {
            neighbours: neighbours.map(|neighbour| neighbour.unwrap_or(cell)),
            open: (0..4).map(|way| u8::from(neighbours[way].is_some()) << way).sum(),
            in_smell: (0..9)
                .filter_map(|near| open_cell(row + near / 3 - 1, column + near % 3 - 1))
                .collect(),
            ghost_signs,
        }
    }
}

/// The rules, as tables: the truth about one test run takes five million steps.
#[derive(Clone, Debug)]
pub(super) struct Maze {
    cells: Vec<Surroundings>,
    pills: CellSet,
    /// The cells that may hold a pellet.
    pellet_cells: Vec<u16>,
    /// For each set of directions, its members.
    ways: [[u8; 4]; 16],
}

impl Maze {
    fn new() -> Self {
        let cells_with = |wanted: u8| (0..CELLS as u16).filter(move |&cell| tile(cell) == wanted);
        let members = |set| core::array::from_fn(|place| ways_in(set as u8).nth(place).unwrap_or(0) as u8);
        Self {
            cells: (0..CELLS as u16).map(Surroundings::of).collect(),
            pills: cells_with(b'o').collect(),
            pellet_cells: cells_with(b'.').collect(),
            ways: core::array::from_fn(members),
        }
    }

    pub fn new_game(&self, rng: &mut Rng) -> Game {
        let mut food = self.pills;
        self.pellet_cells.iter().for_each(|&cell| food.toggle_if(rng.chance(0.5), cell));
        Game { pocman: POCMAN_HOME, ghosts: GHOST_HOMES, power: 0, retreats: [0; 4], food }
    }

    /// Plays one step and gives the observation and the reward. When a game ends, the next begins.
    pub fn play(&self, game: &mut Game, direction: usize, rng: &mut Rng) -> (u16, f64) {
        let cell = self.around(game.pocman).neighbours[direction];
        let mut reward = -1.0 - 25.0 * f64::from(cell == game.pocman);
        game.pocman = cell;
        game.power = game.power.saturating_sub(1);
        if let Some(ghost) = self.move_ghosts(game, rng) {
            if game.power == 0 {
                *game = self.new_game(rng);
                return (DEATH, reward - 100.0);
            }
            reward += 25.0;
            (game.ghosts[ghost], game.retreats[ghost]) = (GHOST_HOMES[0], 0);
        }
        let observation = self.observe(game);
        if game.food.contains(game.pocman) {
            game.food.toggle_if(true, game.pocman);
            if game.food.is_empty() {
                *game = self.new_game(rng);
                return (observation, reward + 1000.0);
            }
            reward += 10.0;
            if self.pills.contains(game.pocman) {
                game.power = POWER_STEPS;
            }
        }
        (observation, reward)
    }

    fn around(&self, cell: u16) -> &Surroundings {
        &self.cells[usize::from(cell)]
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

    #[inline]
    fn move_ghost(&self, game: &mut Game, ghost: usize, rng: &mut Rng) {
        let (cell, retreat) = (game.ghosts[ghost], core::mem::take(&mut game.retreats[ghost]));
        let (around, near) =
            (self.around(cell), self.around(game.pocman).ghost_signs[usize::from(cell)] & NEAR != 0);
        let allowed = around.open & !retreat;
        // `max_by_key` keeps the last of equals, which gives ties to the highest direction.
        let way = if near && game.power > 0 {
            let (slips, gains) = (retreat != 0 && rng.chance(0.25), gains(cell, game.pocman));
            ways_in(allowed).max_by_key(|&way| -gains[way]).filter(|&way| !slips && gains[way] <= 0)
        } else if near && rng.chance(0.75) {
            let gains = gains(cell, game.pocman);
            ways_in(allowed).max_by_key(|&way| gains[way])
        } else {
            let drawn = self.ways[usize::from(allowed)][rng.below(allowed.count_ones() as usize)];
            let way = (allowed != 0).then_some(usize::from(drawn));
            game.retreats[ghost] = way.map_or(0, |way| 1 << ((way + 2) % 4));
            way
        };
        game.ghosts[ghost] = way.map_or(cell, |way| around.neighbours[way]);
    }

    fn observe(&self, game: &Game) -> u16 {
        let around = self.around(game.pocman);
        let signs =
            game.ghosts.iter().fold(0, |signs, &ghost| signs | around.ghost_signs[usize::from(ghost)]);
        let smells_food = around.in_smell.meets(&game.food);
        signs & !NEAR | u16::from(around.open) << OPEN_BITS | u16::from(smells_food) << SMELL_BIT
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
    Domain { labels, discount: Some(0.95), rules: Rules::PocMan(Maze::new()) }
}
