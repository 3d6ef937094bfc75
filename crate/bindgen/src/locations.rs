//! Each place that can panic leaves its file, line and column in the module's data, although no message is ever made.
//! Only nightly Rust can be told to leave them out, with `-Z location-detail=none`.

use std::ops::Range;

use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

/// A `core::panic::Location` is four words: the address of the file's name, its length, the line and the column.
const LOCATION_BYTES: usize = 16;
const WORD_BYTES: usize = 4;
const MOST_NAME_BYTES: usize = 500;

/// Overwrites the locations and their files' names with zeros, which compress to almost nothing.
pub fn erase(module: &mut Module) {
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            for range in locations_and_names(&segment.value, address as usize) {
                segment.value[range].fill(0);
            }
        }
    }
}

/// A location is known by what it points to: the name of a Rust file, and the zero byte that follows it.
fn locations_and_names(data: &[u8], address: usize) -> Vec<Range<usize>> {
    let found = data.windows(LOCATION_BYTES).enumerate().step_by(WORD_BYTES).filter_map(|(place, bytes)| {
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]) as usize;
        let (start, length) = (word(0).checked_sub(address)?, word(1));
        let is_file = length <= MOST_NAME_BYTES && data.get(start..=start + length)?.ends_with(b".rs\0");
        is_file.then_some([place..place + LOCATION_BYTES, start..start + length])
    });
    found.flatten().collect()
}
