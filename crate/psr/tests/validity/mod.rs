//! What it means for a learner to give valid predictions.

use psr::Trial;

/// Runs the trial, and checks its rows and its last model's predictions.
pub fn assert_valid(mut trial: Trial, context: &str) {
    for row in trial.finish().unwrap_or_else(|why| panic!("{context}: {why}")).rows {
        let errors = [row.online_mse, row.offline_mse, row.abs_1, row.abs_4];
        assert!(errors.into_iter().flatten().all(|error| (0.0..=1.0).contains(&error)), "{context}: {row:?}");
        assert!(
            [row.bits.unwrap(), row.online_bits.unwrap_or(0.0)]
                .iter()
                .all(|bits| (0.0..100.0).contains(bits)),
            "{context}: {row:?}"
        );
    }
    trial.snapshot();
    // Every pair in turn, the impossible ones too.
    let model = trial.model().unwrap();
    let (mut state, mut prediction) = (model.start(), vec![0.0; model.alphabet.observations]);
    for pair in model.alphabet.pairs().cycle().step_by(7).take(300) {
        model.predict(&state, pair.action, &mut prediction);
        let total: f64 = prediction.iter().sum();
        assert!(
            (total - 1.0).abs() < 1e-9 && prediction.iter().all(|&chance| chance > 0.0),
            "{context}: {prediction:?}"
        );
        model.update(&mut state, pair);
    }
}
