use crate::sheet::{self, Decimal, text_cell};
use psr_core::domain::{Labels, Symbol};
use psr_core::steps::Step;

/// Rewards recur, so the first few different ones are spelled only once.
const REWARDS_REMEMBERED: usize = 16;

/// Steps as the rows of a table, in pieces.
pub fn write(labels: &Labels, steps: impl Iterator<Item = Step>) -> impl Iterator<Item = String> {
    let cells =
        |symbols: &[Symbol]| symbols.iter().map(|symbol| text_cell(&symbol.label)).collect::<Vec<_>>();
    let (actions, observations, mut episode) = (cells(&labels.actions), cells(&labels.observations), 0);
    let mut rewards: Vec<(u64, String)> = Vec::new();
    sheet::in_pieces(["episode", "action", "observation", "reward"], steps, move |step, table| {
        episode += u64::from(step.starts_episode);
        let action = &actions[usize::from(step.pair.action)];
        let observation =
            if step.pair.is_missing() { "" } else { &observations[usize::from(step.pair.observation)] };
        match rewards.iter().find(|(bits, _)| *bits == step.reward.to_bits()) {
            Some((_, reward)) => table.push((episode, action, observation, reward)),
            None => {
                table.push((episode, action, observation, Decimal(step.reward)));
                if rewards.len() < REWARDS_REMEMBERED {
                    rewards.push((step.reward.to_bits(), step.reward.to_string()));
                }
            }
        }
    })
}
