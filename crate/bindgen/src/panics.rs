//! A panic in the engine puts together a message that nothing shows, and then traps. Trapping at once looks the
//! same to the page. Only nightly Rust can be told to do so, with `panic = "immediate-abort"`.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};

/// Parts of the names of the standard library's functions that panic. One that is missed only costs some bytes.
const PANIC_NAMES: [&str; 5] =
    ["::panic", "_fail", "::handle_error", "::handle_alloc_error", "::capacity_overflow"];

/// Removes each call that starts a panic, and the code that prepares its arguments.
pub fn trap_at_once(module: &mut Module) {
    let is_panic = |name: &str| {
        ["core", "alloc"].iter().any(|library| name.trim_start_matches('<').starts_with(library))
            && PANIC_NAMES.iter().any(|part| name.contains(part))
    };
    let panics = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_panic));
    let mut panics = Panics(panics.map(|function| function.id()).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut panics, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
}

struct Panics(HashSet<FunctionId>);

impl VisitorMut for Panics {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        if let [before @ .., (Instr::Call(call), _), (Instr::Unreachable(_), _)] = block.instrs.as_slice()
            && self.0.contains(&call.func)
        {
            let needed = before.iter().rposition(|(instruction, _)| !stays_in_block(instruction));
            block.instrs.drain(needed.map_or(0, |last| last + 1)..=before.len());
        }
    }
}

/// Whether it neither branches nor calls. What it writes is lost in a trap, after which the worker is replaced.
fn stays_in_block(instruction: &Instr) -> bool {
    use Instr::*;
    matches!(
        instruction,
        Const(_)
            | LocalGet(_)
            | LocalSet(_)
            | LocalTee(_)
            | Load(_)
            | Store(_)
            | Unop(_)
            | Binop(_)
            | Select(_)
    )
}
