use super::tying::{Family, MAIN, ORIGIN, ParameterTying};
use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::Range;

/// One number of a model: the chance of an outcome in a distribution.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// One for each state of each CPD.
    pub distribution: u32,
    /// The distributions of a CPD range over the same outcomes.
    pub outcome: u32,
}

/// Where one block's cells lie, row by row. An emission has one row.
#[derive(Clone, Debug)]
pub struct Extent {
    pub rows: usize,
    pub columns: usize,
    pub cells: Range<usize>,
    pub outcomes: Range<usize>,
}

/// A tying with a number of states in each group.
#[derive(Debug)]
pub struct Shape {
    pub tying: Arc<ParameterTying>,
    pub sizes: Vec<usize>,
    /// One for each block.
    pub extents: Vec<Extent>,
    pub cells: Vec<Cell>,
    /// The distributions of each CPD.
    pub cpds: Vec<Range<usize>>,
    /// The number of each group's first state, where the states are counted from the main group on.
    pub first_states: Vec<usize>,
}

impl Shape {
    /// So many states in the main group, and one in each of the others.
    pub fn with_states(tying: Arc<ParameterTying>, states: usize) -> Arc<Self> {
        let mut sizes = vec![1; tying.group_count()];
        sizes[MAIN] = states;
        Self::new(tying, sizes)
    }

    pub fn new(tying: Arc<ParameterTying>, sizes: Vec<usize>) -> Arc<Self> {
        let (mut extents, mut cells, mut cpds) =
            (Vec::<Extent>::new(), Vec::new(), Vec::<Range<usize>>::new());
        for (block, &cpd) in tying.blocks.iter().zip(&tying.cpds) {
            if cpd == cpds.len() {
                let first = cpds.last().map_or(0, |last| last.end);
                cpds.push(first..first + sizes[block.from.unwrap_or(block.to)]);
            }
            let (first_cell, first_outcome) =
                (cells.len(), extents.last().map_or(0, |last| last.outcomes.end));
            let (rows, columns) = (block.from.map_or(1, |from| sizes[from]), sizes[block.to]);
            let outcomes = first_outcome..first_outcome + if block.from.is_some() { columns } else { 1 };
            for distribution in cpds[cpd].clone() {
                let cell = |outcome| Cell { distribution: distribution as u32, outcome: outcome as u32 };
                cells.extend(outcomes.clone().map(cell));
            }
            extents.push(Extent { rows, columns, cells: first_cell..cells.len(), outcomes });
        }
        let mut first_states = vec![0; ORIGIN + 1];
        first_states
            .extend(sizes[MAIN..].iter().scan(0, |next, size| Some(core::mem::replace(next, *next + size))));
        Arc::new(Self { tying, sizes, extents, cells, cpds, first_states })
    }

    pub fn state_count(&self) -> usize {
        let last = self.sizes.len() - 1;
        self.first_states[last] + self.sizes[last]
    }

    /// About how many entries the model's operators have.
    pub fn operator_entries(&self) -> u64 {
        match self.tying.family {
            Family::Clones => self.cells.len() as u64,
            _ => self.tying.operator_entries(self.state_count()),
        }
    }

    pub fn distribution_count(&self) -> usize {
        self.cpds.last().map_or(0, |last| last.end)
    }

    pub fn outcome_count(&self) -> usize {
        self.extents.last().map_or(0, |last| last.outcomes.end)
    }
}
