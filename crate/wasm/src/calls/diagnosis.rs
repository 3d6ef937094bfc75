//! Why a learner fails, and what the papers claim.

use crate::Thrown;
use psr::diagnosis::Diagnosis;
use psr::study::{CLAIMS, Claim};

calls! {
    engine;

    /// Gives nothing if the latest checkpoint is still that of `known_steps`. An error says why there is no diagnosis.
    diagnose(known_steps: Option<usize>) -> Option<Diagnosis> {
        let trial = engine.trial()?;
        let is_new = known_steps.is_none() || known_steps != trial.checkpoint_steps();
        is_new.then(|| trial.diagnose()).transpose().map_err(|why| Thrown::new(&why.to_string()))?
    }
    claims() -> Vec<Claim> { CLAIMS.to_vec() }
}
