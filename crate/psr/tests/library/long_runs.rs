//! Online learners must keep what they have learned, far beyond the million steps of the 2005 paper.

/// The offline error after ten million steps, over that after one million.
fn drift(domain: &str, learner: &str) -> f64 {
    let rows = crate::support::run(&format!("domain={domain} learner={learner} steps=10000000"));
    let error = |steps| rows.iter().find(|row| row.steps == steps).unwrap().offline_mse.unwrap();
    error(10_000_000) / error(1_000_000)
}

#[test]
fn cg_does_not_drift_on_shuttle_where_endless_halving_doubles_its_error() {
    let drift = drift("shuttle", "cg");
    assert!(drift < 1.1, "{drift}");
}

#[test]
fn cg_plus_goes_on_learning_where_an_undamped_ridge_raises_its_error() {
    for domain in ["shuttle", "network"] {
        let drift = drift(domain, "cg-plus");
        assert!(drift < 0.7, "{domain}: {drift}");
    }
}

#[test]
fn stream_does_not_drift() {
    let drift = drift("tiger", "stream");
    assert!(drift < 1.1, "{drift}");
}
