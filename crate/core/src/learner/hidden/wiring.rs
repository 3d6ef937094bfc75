use crate::domain::Pair;
use crate::steps::Step;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};

/// A way to write Pr(s', o | s, a). The first three are each a special case of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Pr(s' | s, a) Pr(o | s').
    SharedViews,
    /// Pr(s' | s, a) Pr(o | a, s'): the usual POMDP.
    ActionViews,
    /// Any Pr(s', o | s, a).
    Joint,
    /// Each state belongs to one observation, so a step touches few of them (George et al. 2021).
    Clones,
}

/// States come in groups. This one has a single state, which stands for the time before an episode.
pub const ORIGIN: usize = 0;
/// The group in which episodes start. Only clones have others: one for each observation.
pub const MAIN: usize = 1;
/// The part that holds the start distribution.
pub const START: usize = 0;

/// One table of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// The group that a transition leaves. `None` for a view, which gives one observation's chance in each state.
    pub from: Option<usize>,
    pub to: usize,
    /// `None` for a part that serves every action.
    pub action: Option<u16>,
    /// `None` for a part that serves every observation.
    pub observation: Option<u16>,
}

/// The parts whose product is a step's operator.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub pair: Pair,
    pub transition: usize,
    pub view: Option<usize>,
}

/// A step, as the place of its link.
#[derive(Clone, Copy, Debug)]
pub struct Move(u32);

impl Move {
    #[inline]
    pub fn link(self) -> usize {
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
    pub views: BTreeMap<u16, u16>,
}

/// Numbers its keys in the order in which they first come.
#[derive(Clone, Debug, Default)]
struct Numbering(BTreeMap<u64, usize>);

impl Numbering {
    /// Each field is below 2^21.
    fn key(fields: [Option<usize>; 3]) -> u64 {
        fields.iter().fold(0, |key, field| key << 21 | field.map_or(0, |field| field as u64 + 1))
    }

    /// The key's number, and whether it is new.
    fn number(&mut self, fields: [Option<usize>; 3]) -> (usize, bool) {
        let next = self.0.len();
        let number = *self.0.entry(Self::key(fields)).or_insert(next);
        (number, number == next)
    }
}

/// The parts of a family that the steps so far have needed. It only ever grows, so old places stay valid.
#[derive(Clone, Debug)]
pub struct Wiring {
    pub family: Family,
    pub classes: ActionClasses,
    pub parts: Vec<Part>,
    /// For each part, its lot. The parts of a lot together hold one distribution for each state.
    pub lots: Vec<usize>,
    pub links: Vec<Link>,
    /// How often each observation has occurred.
    pub occurrences: BTreeMap<u16, u32>,
    part_numbers: Numbering,
    lot_numbers: Numbering,
    link_numbers: Numbering,
    group_numbers: Numbering,
    last_group: usize,
}

impl Wiring {
    pub fn new(family: Family) -> Self {
        let mut wiring = Self {
            family,
            classes: ActionClasses::default(),
            parts: vec![],
            lots: vec![],
            links: vec![],
            occurrences: BTreeMap::new(),
            part_numbers: Numbering::default(),
            lot_numbers: Numbering::default(),
            link_numbers: Numbering::default(),
            group_numbers: Numbering::default(),
            last_group: MAIN,
        };
        wiring.part(Part { from: Some(ORIGIN), to: MAIN, action: None, observation: None });
        wiring
    }

    /// The same links, in the same places, with other tables shared. Only for a family with one group.
    pub fn with_classes(&self, classes: ActionClasses) -> Self {
        let mut wiring = Self { classes, occurrences: self.occurrences.clone(), ..Self::new(self.family) };
        for link in &self.links {
            wiring.link(MAIN, link.pair);
        }
        wiring
    }

    pub fn group_count(&self) -> usize {
        MAIN + 1 + self.group_numbers.0.len()
    }

    /// The most entries that the operators of a model with so many states in one group can have.
    pub fn operator_entries(&self, states: usize) -> u64 {
        self.links.len() as u64 * (states as u64).pow(2)
    }

    /// Wires in the next step of the stream.
    pub fn add(&mut self, step: &Step) -> Move {
        *self.occurrences.entry(step.pair.observation).or_default() += 1;
        self.follow(step)
    }

    /// The moves of the next steps, which will be added again later.
    pub fn look_ahead(&mut self, steps: &[Step]) -> Vec<Move> {
        let last_group = self.last_group;
        let moves = steps.iter().map(|step| self.follow(step)).collect();
        self.last_group = last_group;
        moves
    }

    fn follow(&mut self, step: &Step) -> Move {
        let from = if step.starts_episode { MAIN } else { self.last_group };
        let link = self.link(from, step.pair);
        self.last_group = self.parts[self.links[link].transition].to;
        Move((link as u32) << 1 | u32::from(step.starts_episode))
    }

    /// In a family with one group: the links that occurred, and those that shared tables imply for pairs that
    /// did not, unless that makes more than `most`.
    pub fn implied_links(&self, most: usize) -> Vec<Link> {
        let showing = |link: &Link| link.view.unwrap_or(link.transition);
        let mut by_lot = BTreeMap::<usize, BTreeSet<usize>>::new();
        let mut by_action = BTreeMap::new();
        for link in &self.links {
            by_lot.entry(self.lots[showing(link)]).or_default().insert(showing(link));
            by_action.insert(link.pair.action, link);
        }
        let implied = by_action.into_values().flat_map(|link| {
            by_lot[&self.lots[showing(link)]].iter().filter_map(move |&part| {
                let pair = Pair { observation: self.parts[part].observation?, ..link.pair };
                let transition = if link.view.is_some() { link.transition } else { part };
                Some(Link { pair, transition, view: link.view.and(Some(part)) })
            })
        });
        let links: Vec<Link> = implied.take(most + 1).collect();
        if links.len() > most { self.links.clone() } else { links }
    }

    /// The link that the pair takes out of the main group.
    pub fn find(&self, pair: Pair) -> Option<Link> {
        let key = Numbering::key([MAIN, pair.action.into(), pair.observation.into()].map(Some));
        self.link_numbers.0.get(&key).map(|&place| self.links[place])
    }

    /// The place of the link that the pair takes out of a group.
    fn link(&mut self, from: usize, pair: Pair) -> usize {
        let (action, observation) = (Some(pair.action), Some(pair.observation));
        let (number, is_new) =
            self.link_numbers.number([Some(from), action.map(usize::from), observation.map(usize::from)]);
        if is_new {
            let class = |classes: &BTreeMap<u16, u16>| classes.get(&pair.action).copied().or(action);
            let joint =
                Part { from: Some(from), to: MAIN, action: class(&self.classes.transitions), observation };
            let blind = Part { observation: None, ..joint };
            let view = Part { from: None, action: class(&self.classes.views), ..joint };
            let (transition, view) = match self.family {
                Family::SharedViews => (blind, Some(Part { action: None, ..view })),
                Family::ActionViews => (blind, Some(view)),
                Family::Joint => (joint, None),
                Family::Clones => {
                    let (group, _) = self.group_numbers.number([None, None, observation.map(usize::from)]);
                    (Part { to: MAIN + 1 + group, ..joint }, None)
                }
            };
            let link =
                Link { pair, transition: self.part(transition), view: view.map(|view| self.part(view)) };
            self.links.push(link);
        }
        number
    }

    fn part(&mut self, part: Part) -> usize {
        let action = part.action.map(usize::from);
        let (number, is_new) =
            self.part_numbers.number([part.from, action, part.observation.map(usize::from)]);
        if is_new {
            self.parts.push(part);
            self.lots.push(self.lot_numbers.number([part.from, action, None]).0);
        }
        number
    }
}
