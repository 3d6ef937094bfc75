//! Parameter tying: which tables the operator of each step is made from, and which steps share them.

use super::contexts::ContextAutomaton;
use crate::domain::Pair;
use crate::steps::Step;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{sync::Arc, vec, vec::Vec};

/// A way to write Pr(s', o | s, a). The first three are each a special case of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Pr(s' | s, a) Pr(o | s').
    SharedEmissions,
    /// Pr(s' | s, a) Pr(o | a, s'): the usual POMDP.
    ActionEmissions,
    /// Any Pr(s', o | s, a).
    Joint,
    /// Each state belongs to one context of a deterministic automaton, so a step touches few of them. George et al.
    /// 2021 have the last observation as the context.
    Clones,
}

/// States come in groups. This one has a single state, which stands for the time before an episode.
pub const ORIGIN: usize = 0;
/// The group in which episodes start. Only clones have others: one for each context.
pub const MAIN: usize = 1;
/// The block that holds the start distribution.
pub const START: usize = 0;

/// One table of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParameterBlock {
    /// The group that a transition leaves. `None` for an emission, which gives one observation's chance in each state.
    pub from: Option<usize>,
    pub to: usize,
    /// `None` for a block that serves every action.
    pub action: Option<u16>,
    /// `None` for a block that serves every observation.
    pub observation: Option<u16>,
}

/// The blocks whose product is a step's operator. A missing observation has no emission, which sums over it.
#[derive(Clone, Copy, Debug)]
pub struct Factorisation {
    pub pair: Pair,
    /// [`START`] where the operator is the sum of [`ParameterTying::summed_blocks`].
    pub transition: usize,
    pub emission: Option<usize>,
}

/// A step, as the place of its factorisation.
#[derive(Clone, Copy, Debug)]
pub struct EncodedStep(u32);

impl EncodedStep {
    #[inline]
    pub fn factorisation(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn starts_episode(self) -> bool {
        self.0 & 1 == 1
    }
}

/// For an action that uses another's tables, that other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionClasses {
    pub transitions: BTreeMap<u16, u16>,
    pub emissions: BTreeMap<u16, u16>,
}

/// Numbers its keys in the order in which they first come.
#[derive(Clone, Debug, Default)]
struct Numbering(BTreeMap<u64, usize>);

impl Numbering {
    /// Three fields fit in a key, and each holds any action, observation or group.
    const FIELD_BITS: u32 = 21;

    fn key(fields: [Option<usize>; 3]) -> u64 {
        fields
            .iter()
            .fold(0, |key, field| key << Self::FIELD_BITS | field.map_or(0, |field| field as u64 + 1))
    }

    /// The key's number, and whether it is new.
    fn number(&mut self, fields: [Option<usize>; 3]) -> (usize, bool) {
        let next = self.0.len();
        let number = *self.0.entry(Self::key(fields)).or_insert(next);
        (number, number == next)
    }
}

/// The blocks of a family that the steps so far have needed. It only ever grows, so old places stay valid.
#[derive(Clone, Debug)]
pub struct ParameterTying {
    pub family: Family,
    pub classes: ActionClasses,
    /// Only clones have one. Its contexts are those of the groups from the main one on.
    pub automaton: Option<Arc<ContextAutomaton>>,
    pub contexts: Vec<usize>,
    pub blocks: Vec<ParameterBlock>,
    /// For each block, its conditional probability distribution (CPD). The blocks of a CPD together hold one
    /// distribution for each state.
    pub cpds: Vec<usize>,
    pub factorisations: Vec<Factorisation>,
    /// How often each observation has occurred.
    pub occurrences: BTreeMap<u16, u32>,
    block_numbers: Numbering,
    cpd_numbers: Numbering,
    factorisation_numbers: Numbering,
    group_numbers: Numbering,
    last_group: usize,
}

impl ParameterTying {
    pub fn new(family: Family) -> Self {
        let mut tying = Self {
            family,
            classes: ActionClasses::default(),
            automaton: None,
            contexts: vec![],
            blocks: vec![],
            cpds: vec![],
            factorisations: vec![],
            occurrences: BTreeMap::new(),
            block_numbers: Numbering::default(),
            cpd_numbers: Numbering::default(),
            factorisation_numbers: Numbering::default(),
            group_numbers: Numbering::default(),
            last_group: MAIN,
        };
        tying.block(ParameterBlock { from: Some(ORIGIN), to: MAIN, action: None, observation: None });
        tying
    }

    pub fn clones(automaton: Arc<ContextAutomaton>) -> Self {
        let start = automaton.start();
        let mut tying = Self { automaton: Some(automaton), ..Self::new(Family::Clones) };
        tying.group(start);
        tying
    }

    /// The same factorisations, in the same places, with other tables shared. Only for a family with one group.
    pub fn with_classes(&self, classes: ActionClasses) -> Self {
        let mut tying = Self { classes, occurrences: self.occurrences.clone(), ..Self::new(self.family) };
        for factorisation in &self.factorisations {
            tying.factorisation(MAIN, factorisation.pair);
        }
        tying
    }

    pub fn group_count(&self) -> usize {
        MAIN + self.contexts.len().max(1)
    }

    /// The most entries that the operators of a model with so many states in one group can have.
    pub fn operator_entries(&self, states: usize) -> u64 {
        self.factorisations.len() as u64 * (states as u64).pow(2)
    }

    /// Whether missing observations make the automaton lose its way. Its groups then say little of the steps.
    pub fn gets_lost(&self) -> bool {
        let is_lost = |automaton: &ContextAutomaton, factorisation: &Factorisation| {
            let from = self.blocks[factorisation.transition].from.unwrap_or(MAIN);
            automaton.is_lost(self.contexts[from - MAIN], factorisation.pair)
        };
        self.automaton
            .iter()
            .any(|automaton| self.observed().any(|factorisation| is_lost(automaton, factorisation)))
    }

    /// The factorisations of the pairs that were seen whole.
    pub fn observed(&self) -> impl Iterator<Item = &Factorisation> {
        self.factorisations.iter().filter(|factorisation| !factorisation.pair.is_missing())
    }

    /// In the joint family: an action's block for each observation.
    pub fn summed_blocks(&self, action: u16) -> impl Iterator<Item = usize> {
        let class = *self.classes.transitions.get(&action).unwrap_or(&action);
        (0..self.blocks.len()).filter(move |&block| self.blocks[block].action == Some(class))
    }

    /// Encodes the next step of the stream, and adds any blocks that it needs.
    pub fn add(&mut self, step: &Step) -> EncodedStep {
        if !step.pair.is_missing() {
            *self.occurrences.entry(step.pair.observation).or_default() += 1;
        }
        self.encode(step)
    }

    /// Encodes the next steps, which will be added again later.
    pub fn look_ahead(&mut self, steps: &[Step]) -> Vec<EncodedStep> {
        let last_group = self.last_group;
        let sequence = steps.iter().map(|step| self.encode(step)).collect();
        self.last_group = last_group;
        sequence
    }

    fn encode(&mut self, step: &Step) -> EncodedStep {
        let from = if step.starts_episode { MAIN } else { self.last_group };
        let factorisation = self.factorisation(from, step.pair);
        self.last_group = self.blocks[self.factorisations[factorisation].transition].to;
        EncodedStep((factorisation as u32) << 1 | u32::from(step.starts_episode))
    }

    /// In a family with one group: the factorisations that occurred, and those that shared tables imply for pairs that
    /// did not, unless that makes more than `most`.
    pub fn implied_factorisations(&self, most: usize) -> Vec<Factorisation> {
        let emitting =
            |factorisation: &Factorisation| factorisation.emission.unwrap_or(factorisation.transition);
        let mut by_cpd = BTreeMap::<usize, BTreeSet<usize>>::new();
        let mut by_action = BTreeMap::new();
        for factorisation in self.observed() {
            by_cpd.entry(self.cpds[emitting(factorisation)]).or_default().insert(emitting(factorisation));
            by_action.insert(factorisation.pair.action, factorisation);
        }
        let implied = by_action.into_values().flat_map(|factorisation| {
            by_cpd[&self.cpds[emitting(factorisation)]].iter().filter_map(move |&block| {
                let pair = Pair { observation: self.blocks[block].observation?, ..factorisation.pair };
                let transition =
                    if factorisation.emission.is_some() { factorisation.transition } else { block };
                Some(Factorisation { pair, transition, emission: factorisation.emission.and(Some(block)) })
            })
        });
        let factorisations: Vec<Factorisation> = implied.take(most + 1).collect();
        if factorisations.len() > most { self.observed().copied().collect() } else { factorisations }
    }

    /// The factorisation that the pair takes out of the main group.
    pub fn find(&self, pair: Pair) -> Option<Factorisation> {
        let key = Numbering::key([MAIN, pair.action.into(), pair.observation.into()].map(Some));
        self.factorisation_numbers.0.get(&key).map(|&place| self.factorisations[place])
    }

    /// The place of the factorisation that the pair takes out of a group.
    fn factorisation(&mut self, from: usize, pair: Pair) -> usize {
        let (action, observation) = (Some(pair.action), Some(pair.observation));
        let (number, is_new) = self.factorisation_numbers.number([
            Some(from),
            action.map(usize::from),
            observation.map(usize::from),
        ]);
        if is_new {
            let class = |classes: &BTreeMap<u16, u16>| classes.get(&pair.action).copied().or(action);
            let joint = ParameterBlock {
                from: Some(from),
                to: MAIN,
                action: class(&self.classes.transitions),
                observation,
            };
            let blind = ParameterBlock { observation: None, ..joint };
            let emission = ParameterBlock { from: None, action: class(&self.classes.emissions), ..joint };
            let (transition, emission) = match self.family {
                Family::Joint if pair.is_missing() => (self.blocks[START], None),
                // A missing observation leads to a context that knows less, and so stands for all that it could be.
                Family::Clones => {
                    let next = self
                        .automaton
                        .as_ref()
                        .map(|automaton| automaton.next(self.contexts[from - MAIN], pair));
                    let to = next.map_or(MAIN, |context| self.group(context));
                    (ParameterBlock { to, ..if pair.is_missing() { blind } else { joint } }, None)
                }
                _ if pair.is_missing() => (blind, None),
                Family::SharedEmissions => (blind, Some(ParameterBlock { action: None, ..emission })),
                Family::ActionEmissions => (blind, Some(emission)),
                Family::Joint => (joint, None),
            };
            let factorisation = Factorisation {
                pair,
                transition: self.block(transition),
                emission: emission.map(|emission| self.block(emission)),
            };
            self.factorisations.push(factorisation);
        }
        number
    }

    fn group(&mut self, context: usize) -> usize {
        let (number, is_new) = self.group_numbers.number([None, None, Some(context)]);
        self.contexts.extend(is_new.then_some(context));
        MAIN + number
    }

    fn block(&mut self, block: ParameterBlock) -> usize {
        let action = block.action.map(usize::from);
        let (number, is_new) =
            self.block_numbers.number([block.from, action, block.observation.map(usize::from)]);
        if is_new {
            self.blocks.push(block);
            // A block that serves every observation is a CPD by itself.
            self.cpds.push(self.cpd_numbers.number([block.from, action, block.observation.and(Some(0))]).0);
        }
        number
    }
}
