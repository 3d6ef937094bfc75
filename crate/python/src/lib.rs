//! The module `psr_playground._native`. It converts values and errors, and `python/` gives them their public shape.

mod analysis;
mod columns;
mod dataset;
mod errors;
mod experiment;
mod filter;
mod learner;
mod model;
mod run;
mod work;
mod world;

use pyo3::prelude::*;

/// The system's allocator maps each long column afresh in small pages, which took a quarter of the time of `states`.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::Analysis,
        columns::spell_number,
        dataset::{Dataset, reading_keys, sample_logs},
        experiment::Experiment,
        filter::Filter,
        model::Model,
        world::{World, worlds},
    };

    #[pymodule_export]
    const LONGEST_FORECAST: usize = psr::Replay::LONGEST_FORECAST;
    #[pymodule_export]
    const NO_ROW: u32 = psr::formats::log::Recording::NO_ROW;
    #[pymodule_export]
    const ONLY_ACTION: &str = psr::formats::log::ONLY_ACTION;
    #[pymodule_export]
    const START: &str = psr::formats::log::START;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

fn to_json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).expect("the library's values are plain data")
}
