use psr_core::domain::{BUILTINS, Domain, Pair, builtin};
use psr_core::numeric::{Purpose, Rng};
use psr_core::steps::{Conditions, Policy, Sampler, Step, episodes};
use std::collections::BTreeSet;

fn domain(name: &str) -> Domain {
    (builtin(name).unwrap().build)()
}

fn run(domain: &Domain, conditions: Conditions, steps: usize) -> Vec<Step> {
    let mut sampler = Sampler::new(domain, conditions, Rng::new(1, 1, Purpose::Training));
    (0..steps).map(|_| sampler.step(domain)).collect()
}

fn share(steps: &[Step], holds: impl Fn(&Step) -> bool) -> f64 {
    steps.iter().filter(|step| holds(step)).count() as f64 / steps.len() as f64
}

#[test]
fn each_domain_has_its_published_dimension_and_as_many_core_tests() {
    for (builtin, dimension) in BUILTINS.iter().zip([5, 2, 2, 7, 10, 11, 5, 7, 89]) {
        let domain = (builtin.build)();
        let (tables, name) = (domain.tables().unwrap(), builtin.name);
        let core_tests = tables.core_tests();
        assert_eq!(
            [tables.dimension(), core_tests.len(), tables.rank_of(&core_tests)],
            [dimension; 3],
            "{name}"
        );
    }
}

#[test]
fn no_two_symbols_of_a_domain_share_a_label() {
    for builtin in &BUILTINS {
        let labels = (builtin.build)().labels;
        for symbols in [labels.actions, labels.observations] {
            let distinct: BTreeSet<String> =
                symbols.iter().map(|symbol| symbol.label.to_lowercase()).collect();
            assert!(distinct.len() == symbols.len() && !distinct.contains(""), "{}", builtin.name);
        }
    }
}

#[test]
fn a_tiger_test_worked_by_hand() {
    let (tiger, hear_left_twice) = (domain("tiger"), [Pair::new(0, 0); 2]);
    assert!(
        (tiger.tables().unwrap().probability(&hear_left_twice) - (0.85 * 0.85 + 0.15 * 0.15) / 2.0).abs()
            < 1e-15
    );
    assert_eq!(
        tiger.labels.words(&hear_left_twice),
        "listen, hear it on the left; listen, hear it on the left"
    );
}

#[test]
fn simulated_episodes_succeed_as_often_as_the_tables_say() {
    for name in ["float-reset", "shuttle", "network"] {
        let domain = domain(name);
        let (tables, steps) = (
            domain.tables().unwrap(),
            run(&domain, Conditions { episode_length: Some(2), ..Conditions::default() }, 200_000),
        );
        let alphabet = tables.alphabet();
        for test in alphabet.pairs().flat_map(|first| alphabet.pairs().map(move |second| [first, second])) {
            let expected = 100_000.0 * tables.probability(&test) / alphabet.actions.pow(2) as f64;
            let seen = episodes(&steps).filter(|episode| [episode[0].pair, episode[1].pair] == test).count();
            assert!(
                (seen as f64 - expected).abs() <= 4.5 * expected.sqrt(),
                "{name} {test:?}: {seen} for {expected}"
            );
        }
    }
}

#[test]
fn the_reactive_policy_follows_the_last_observation_half_of_the_time() {
    let steps =
        run(&domain("cheese"), Conditions { policy: Policy::Reactive, ..Conditions::default() }, 50_000);
    let followed = steps.windows(2).filter(|two| two[1].pair.action == two[0].pair.observation % 4).count();
    assert!((followed as f64 / 50_000.0 - (0.5 + 0.5 / 4.0)).abs() < 0.01);
}

#[test]
fn after_a_change_floating_does_what_resetting_did() {
    let steps =
        run(&domain("float-reset"), Conditions { change_at: Some(1000), ..Conditions::default() }, 2000);
    let revealing = |steps: &[Step]| -> BTreeSet<u16> {
        steps.iter().filter(|step| step.pair.observation == 1).map(|step| step.pair.action).collect()
    };
    assert_eq!([revealing(&steps[..1000]), revealing(&steps[1000..])], [[1].into(), [0].into()]);
}

/// The figures were measured on Silver and Veness's own program, over 4,000,000 random steps.
#[test]
fn pocman_behaves_like_the_original() {
    let steps = run(&domain("pocman"), Conditions::default(), 2_000_000);
    for (bit, expected) in
        [0.048, 0.035, 0.006, 0.041, 0.392, 0.723, 0.444, 0.723, 0.627, 0.115].into_iter().enumerate()
    {
        let found = share(&steps, |step| step.pair.observation >> bit & 1 == 1);
        assert!((found - expected).abs() < 0.001 + 0.01 * expected, "bit {bit}: {found}");
    }
    let mean_reward = steps.iter().map(|step| step.reward).sum::<f64>() / steps.len() as f64;
    assert!((mean_reward + 13.16).abs() < 0.05, "{mean_reward}");

    let mut lives: Vec<usize> =
        steps.split_inclusive(|step| step.pair.observation == 0).map(<[Step]>::len).collect();
    lives.pop();
    // The original's median life is 25 steps. Its shortest was 7; the maze allows 6, about twice in such a run.
    let lasting_at_most =
        |steps| lives.iter().filter(|&&life| life <= steps).count() as f64 / lives.len() as f64;
    assert!((lasting_at_most(25) - 0.5).abs() < 0.01);
    assert!(lasting_at_most(5) == 0.0 && lasting_at_most(6) < 1e-4 && lasting_at_most(7) > 1e-4);
    assert!((steps.len() as f64 / lives.len() as f64 - 32.6).abs() < 0.3);

    let mean_kinds = |kind: fn(&Step) -> Pair| {
        steps.chunks(200_000).map(|part| part.iter().map(kind).collect::<BTreeSet<_>>().len()).sum::<usize>()
            / 10
    };
    assert!((214..=224).contains(&mean_kinds(|step| Pair { action: 0, ..step.pair })));
    assert!((590..=621).contains(&mean_kinds(|step| step.pair)));
}

/// A link promises the same simulated data in every release, so a change here breaks old links.
#[test]
fn seed_1_still_gives_the_same_steps() {
    let conditions = Conditions { policy: Policy::Reactive, episode_length: Some(70), change_at: Some(900) };
    let fingerprints = BUILTINS.each_ref().map(|builtin| {
        let domain = (builtin.build)();
        let steps = [run(&domain, Conditions::default(), 1000), run(&domain, conditions, 1000)].concat();
        steps.iter().fold(0u32, |hash, Step { pair, .. }| {
            (hash * 31 + u32::from(pair.action) * 1024 + u32::from(pair.observation)) % 999_983
        })
    });
    assert_eq!(
        fingerprints,
        [978600, 790174, 944398, 730683, 157862, 164015, 555824, 539135, 884724, 229387, 97848]
    );
}
