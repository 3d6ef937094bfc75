use anyhow::Result;
use psr_core::experiment::{Library, Source};
use std::sync::Arc;

/// The source that the user has named, which is in the library from then on.
pub fn open(name: &str, library: &mut Library) -> Result<Arc<Source>> {
    Ok(library.find(name)?)
}
