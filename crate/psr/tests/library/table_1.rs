//! Table 1 of McCracken and Bowling 2005, at 10,000 steps over 20 trials.

use crate::support::experiment;
use psr::Row;

/// The tests chosen and how many were correct, as published, and the offline error of a plain implementation.
const PUBLISHED: [(&str, f64, f64, f64); 8] = [
    ("float-reset", 6.1, 4.5, 3.2e-3),
    ("tiger", 4.0, 2.0, 1.5e-3),
    ("paint", 2.6, 2.0, 1.1e-2),
    ("shuttle", 8.7, 7.0, 1.5e-2),
    ("maze-4x3", 10.4, 8.6, 1.6e-2),
    ("cheese", 12.1, 9.6, 1.7e-2),
    ("bridge", 7.2, 5.0, 3.3e-2),
    ("network", 4.7, 4.5, 2.7e-2),
];

#[test]
fn the_constrained_gradient_reproduces_it() {
    let mut online_over_offline = 1.0;
    for (domain, chosen, correct, plain_error) in PUBLISHED {
        let settings = format!("domain={domain} learner=cg steps=10000 checkpoints=last trials=20");
        let rows = experiment(&settings).unwrap().run().unwrap();
        let mean = |value: fn(&Row) -> f64| rows.iter().map(value).sum::<f64>() / 20.0;
        let offline = mean(|row| row.offline_mse.unwrap());
        assert!((mean(|row| row.dimension.unwrap() as f64) - chosen).abs() <= 1.6, "{domain}");
        assert!(mean(|row| row.core_correct.unwrap() as f64) >= correct - 1.0, "{domain}");
        assert!(offline <= 2.0 * plain_error, "{domain}: {offline}");
        online_over_offline *= mean(|row| row.online_mse.unwrap()) / offline;
    }
    assert!((0.5..=2.0).contains(&online_over_offline.powf(1.0 / 8.0)));
}
