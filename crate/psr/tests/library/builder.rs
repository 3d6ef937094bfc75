//! Built worlds, against the built-in ones, against their own files, and against every short history.

use psr::builder::{Design, DesignArrow, DesignState, GraphDesign, LIMITS, MazeCell, MazeDesign, MazeMoves};
use psr::domain::{Domain, Pair, Tables};
use psr::formats::pomdp;
use psr::numeric::Rng;
use psr::{Contents, Experiment, Overview, Reading, Row, RunSettings, Source};

fn open(text: &str) -> psr::Result<Source> {
    Source::parse("mine.POMDP", text, &Reading::default())
}

/// The text of a design, from lines that have `;` between them.
fn text(lines: &str) -> String {
    format!("# PSR Playground design 1\n# {}\n# end of design\n", lines.replace("; ", "\n# "))
}

fn design(lines: &str) -> Design {
    open(&text(lines)).unwrap().design().unwrap().clone()
}

/// A built-in maze, and what any reader finds in the tables that the builder saves for it.
fn original_and_saved(name: &str) -> (Domain, Domain) {
    let saved = pomdp::read(&Design::named(name).unwrap().to_pomdp().unwrap()).unwrap();
    (Source::builtin(name).unwrap().domain().unwrap().clone(), saved)
}

/// The unnormalised belief after a step, and the step's share of the expected reward.
fn after(tables: &Tables, belief: &[f64], pair: Pair) -> (Vec<f64>, f64) {
    let (mut next, mut reward) = (vec![0.0; belief.len()], 0.0);
    for (state, mass) in belief.iter().enumerate().filter(|(_, mass)| **mass > 0.0) {
        let outcomes = tables.outcomes(pair.action.into(), state).iter();
        for outcome in outcomes.filter(|outcome| outcome.observation == pair.observation) {
            next[outcome.next as usize] += mass * outcome.probability;
            reward += mass * outcome.probability * outcome.reward;
        }
    }
    (next, reward)
}

fn normalised(belief: Vec<f64>) -> Vec<f64> {
    let total: f64 = belief.iter().sum();
    belief.into_iter().map(|mass| mass / total).collect()
}

/// The largest gap between two worlds' predictions of observations and of rewards, along a walk in the first.
fn largest_gap(one: &Domain, other: &Domain, steps: usize) -> f64 {
    let (tables, mut rng) = ([one, other].map(|domain| domain.tables().unwrap()), Rng::from_word(1));
    assert_eq!(tables[0].alphabet(), tables[1].alphabet());
    let (mut beliefs, mut hidden) = (tables.map(|tables| tables.start().to_vec()), one.begin(&mut rng));
    let mut gap: f64 = 0.0;
    for _ in 0..steps {
        for pair in tables[0].alphabet().pairs() {
            let [(one, paid), (other, also_paid)] =
                [0, 1].map(|side| after(tables[side], &beliefs[side], pair));
            gap = gap.max((one.iter().sum::<f64>() - other.iter().sum::<f64>()).abs());
            gap = gap.max((paid - also_paid).abs());
        }
        let action = rng.below(one.labels.actions.len()) as u16;
        let pair = Pair { action, observation: one.act(&mut hidden, action, &mut rng).0 };
        beliefs = [0, 1].map(|side| normalised(after(tables[side], &beliefs[side], pair).0));
    }
    gap
}

#[test]
fn the_built_in_mazes_are_saved_with_the_predictions_and_rewards_of_the_originals() {
    for (name, steps) in [("cheese", 5000), ("t-maze", 5000), ("hallway2", 1000)] {
        let (original, saved) = original_and_saved(name);
        let gap = largest_gap(&original, &saved, steps);
        assert!(gap < 1e-12, "{name}: {gap}");
        let dimension = original.tables().unwrap().dimension();
        assert_eq!(Design::named(name).unwrap().facts().unwrap().dimension, dimension, "{name}");
    }
}

#[test]
fn the_saved_cheese_maze_gives_the_very_steps_of_the_original() {
    let saved = open(&Design::named("cheese").unwrap().to_pomdp().unwrap()).unwrap();
    let run = RunSettings { steps: 20_000, ..RunSettings::default() };
    let steps = |source: &Source| -> Vec<_> {
        source.simulate(&run, 1).unwrap().map(|step| (step.pair, step.reward)).collect()
    };
    assert!(steps(&saved) == steps(&Source::builtin("cheese").unwrap()));
}

#[test]
fn the_4x3_maze_moves_as_the_original_but_for_the_slip_that_its_note_names() {
    let (original, saved) = original_and_saved("maze-4x3");
    // The original's states and observations, as the builder numbers them.
    let (states, sights) = ([0, 1, 2, 9, 3, 4, 10, 5, 6, 7, 8], [0, 3, 1, 2, 4, 5]);
    let (original, saved) = (original.tables().unwrap(), saved.tables().unwrap());
    let mut differing = Vec::new();
    for (action, state) in (0..4).flat_map(|action| (0..11).map(move |state| (action, state))) {
        let is_kept = |one: &psr::domain::Outcome| {
            saved.outcomes(action, states[state]).iter().any(|other| {
                (other.next as usize, other.observation)
                    == (states[one.next as usize], sights[one.observation as usize])
                    && (other.probability - one.probability).abs() < 1e-12
            })
        };
        if !original.outcomes(action, state).iter().all(is_kept) {
            differing.push((action, saved.state_names()[states[state]].as_str()));
        }
    }
    assert_eq!(differing, [(2, "row3-column3")]);
    assert!(Design::named("maze-4x3").unwrap().build().unwrap().notes[0].contains("row 3, column 3"));
}

fn random_design(rng: &mut Rng) -> Design {
    let noise = [0, 0, 0, 15, 50][rng.below(5)];
    if rng.chance(0.5) {
        let (count, actions) = (1 + rng.below(4), vec!["reset".into(), "go".into()]);
        let state = |index: usize| DesignState {
            name: ["start", "b", "c", ["d", "é"][rng.below(2)]][index].into(),
            shows: ["light", "dark", "T"][rng.below(3)].into(),
            x: rng.below(101) as u32,
            y: rng.below(101) as u32,
            is_start: rng.chance(0.3),
        };
        let (states, mut arrows) = ((0..count).map(state).collect(), Vec::new());
        for index in 0..count * count * 2 {
            let (from, to, action) = (index % count, index / count % count, index / count / count);
            let (chance, reward) = ([30, 50, 100][rng.below(3)], [0.0, 0.0, -2.5][rng.below(3)]);
            arrows.extend(rng.chance(0.4).then_some(DesignArrow { from, action, to, chance, reward }));
        }
        return Design::Graph(GraphDesign { actions, states, arrows, noise });
    }
    use MazeCell::*;
    let kinds = [Floor, Floor, Floor, Floor, Wall, Wall, Start, Goal, Goal, Trap, Cue, Bonus];
    let (width, Some(Design::Maze(blank))) = (1 + rng.below(2), Design::named("maze")) else {
        unreachable!()
    };
    Design::Maze(MazeDesign {
        rows: (0..2).map(|_| (0..width).map(|_| kinds[rng.below(kinds.len())]).collect()).collect(),
        moves: [MazeMoves::Compass, MazeMoves::OneWay, MazeMoves::Turning][rng.below(3)],
        sensors: [(); 4].map(|()| rng.chance(0.5)),
        senses_place: rng.chance(0.2),
        slip: [0, 0, 20, 50][rng.below(4)],
        noise,
        ..blank
    })
}

#[test]
fn any_design_comes_back_from_its_file_and_its_link_and_its_tables_are_the_same_world() {
    let mut rng = Rng::from_word(2);
    for _ in 0..300 {
        let design = random_design(&mut rng);
        let (file, domain) = (design.to_pomdp().unwrap(), design.domain().unwrap());
        assert!(domain.is_sound(), "{file}");
        assert_eq!(open(&file.replace('\n', " \r\n")).unwrap().design(), Some(&design), "{file}");
        assert_eq!(Design::unpack(&design.packed()).unwrap().as_ref(), Some(&design));
        assert!(largest_gap(&domain, &pomdp::read(&file).unwrap(), 20) < 1e-9, "{file}");
        assert!(!file.contains("\nOO:") && !file.contains("actions: reset go\nobs"), "{file}");
        let tables = domain.tables().unwrap();
        assert_eq!(tables.dimension(), tables.core_tests().len(), "{file}");
    }
}

/// Follows every belief that adds to the span of those before, and compares predictions after equal last steps.
fn needs_memory_by_search(tables: &Tables) -> bool {
    let pairs: Vec<Pair> = tables.alphabet().pairs().collect();
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    let (mut waiting, mut basis) = (vec![tables.start().to_vec()], Vec::<Vec<f64>>::new());
    let mut first_seen: Vec<Option<Vec<f64>>> = vec![None; pairs.len()];
    while let Some(belief) = waiting.pop() {
        let mut rest = belief.clone();
        for direction in &basis {
            let along = dot(direction, &rest) / dot(direction, direction);
            rest.iter_mut().zip(direction).for_each(|(rest, part)| *rest -= along * part);
        }
        if dot(&rest, &rest) < 1e-16 {
            continue;
        }
        basis.push(rest);
        for (&pair, seen) in pairs.iter().zip(&mut first_seen) {
            let next = normalised(after(tables, &belief, pair).0);
            if next[0].is_nan() {
                continue;
            }
            let chances: Vec<f64> =
                pairs.iter().map(|&pair| after(tables, &next, pair).0.iter().sum()).collect();
            let first = seen.get_or_insert(chances.clone());
            if first.iter().zip(chances).any(|(first, chance)| (first - chance).abs() > 1e-9) {
                return true;
            }
            waiting.push(next);
        }
    }
    false
}

#[test]
fn the_need_for_memory_is_what_a_search_of_the_histories_finds() {
    let (mut rng, mut answers) = (Rng::from_word(3), [0; 3]);
    for _ in 0..500 {
        let design = random_design(&mut rng);
        let (facts, domain) = (design.facts().unwrap(), design.domain().unwrap());
        let rewarded = domain.with_rewards_observed().map_or(domain.clone(), |(rewarded, _)| rewarded);
        let with_rewards = facts.dimension_with_rewards.unwrap_or(facts.dimension);
        assert_eq!(with_rewards, rewarded.tables().unwrap().core_tests().len(), "{}", design.text());
        let found = [domain, rewarded].map(|domain| needs_memory_by_search(domain.tables().unwrap()));
        assert_eq!([facts.needs_memory, facts.needs_memory_with_rewards], found, "{}", design.text());
        answers[if found[0] { 2 } else { usize::from(found[1]) }] += 1;
    }
    assert!(answers.iter().all(|&count| count > 0), "{answers:?}");
}

#[test]
fn the_verdict_on_memory_is_right_where_it_is_known() {
    let verdict = |lines: &str| design(lines).facts().unwrap().verdict;
    assert_eq!(verdict("kind: maze; row: .....; row: .#.#.; row: .#G#."), "Needs memory");
    assert_eq!(
        verdict("kind: maze; senses: place; slip: 20%; row: .....; row: .#.#.; row: .#G#."),
        "Needs no memory"
    );
    assert_eq!(
        verdict("kind: maze; moves: one-way; row: ##G; row: C..; row: ##G"),
        "Needs memory only for rewards"
    );
    // Only the last two cells look alike, and they lie eleven steps from the start.
    let ring = (0..12).map(|state| format!("state: s{state} shows o{} at 0 0", state.min(10)));
    let arrows = (0..12).map(|state| format!("arrow: s{state} go s{} 100% pays 0", (state + 1) % 12));
    let lines = ring.chain(arrows).collect::<Vec<_>>().join("; ").replacen("at 0 0", "at 0 0 start", 1);
    let facts = design(&format!("kind: graph; actions: go; {lines}")).facts().unwrap();
    assert!(facts.needs_memory && facts.reason.contains("“go, see o10”"), "{facts:?}");
}

#[test]
fn arrows_share_what_passes_100_per_cent_and_the_rest_stays() {
    let world = design(
        "kind: graph; noise: 10%; actions: go; state: a shows x at 0 0 start; state: b shows y at 0 0; \
         state: c shows z at 0 0; state: lost shows x at 0 0; arrow: a go b 100% pays 2; arrow: a go c 50% pays 0; \
         arrow: b go a 30% pays 0",
    );
    let (domain, built) = (world.domain().unwrap(), world.build().unwrap());
    assert_eq!(built.arrow_chances, [2.0 / 3.0, 1.0 / 3.0, 0.3]);
    assert_eq!(built.notes, ["The agent can never reach “lost”."]);
    let expected = 2.0 / 3.0 * 0.9 * (0.3 * 0.9 + 0.7 * 0.05) + 1.0 / 3.0 * 0.05 * 0.05;
    assert!(
        (domain.tables().unwrap().probability(&[Pair::new(0, 1), Pair::new(0, 0)]) - expected).abs() < 1e-15
    );
}

#[test]
fn the_largest_graph_comes_back_from_its_link() {
    let (count, actions) = (LIMITS.states, (0..LIMITS.actions).map(|action| format!("a{action}")).collect());
    let state =
        |index| DesignState { name: format!("s{index}"), shows: "x".into(), x: 0, y: 0, is_start: true };
    let arrow = |index: usize| {
        let (from, to, action) = (index % count, index / count % count, index / count / count);
        DesignArrow { from, action, to, chance: 10, reward: 0.0 }
    };
    let arrows = (0..count * count * LIMITS.actions).map(arrow).collect();
    let design =
        Design::Graph(GraphDesign { actions, states: (0..count).map(state).collect(), arrows, noise: 0 });
    assert_eq!(Design::unpack(&design.packed()).unwrap(), Some(design));
}

#[test]
fn edited_tables_count_and_the_design_is_dropped() {
    let file = Design::named("cheese").unwrap().to_pomdp().unwrap();
    let edits = [
        file.clone() + "T: north : 0\n0 1 0 0 0 0 0 0 0 0 0\n",
        file.clone() + "R: north : 0 : * : * 5\n",
        file.replace("discount: 0.95", "discount: 0.9"),
        file.replace("wall-north-west", "corner"),
        file.replace("# row: .#G#.", "# row: .#G.."),
        file.replace("# slip: 0%", "# slip: much"),
        file.replace("design 1", "design 2"),
    ];
    for edited in edits {
        let source = open(&edited).unwrap();
        assert!(source.design().is_none(), "{edited}");
        assert_eq!(source.to_pomdp().ok(), pomdp::write(&pomdp::read(&edited).unwrap()));
        let overview = Overview::new("mine.POMDP", &edited, &Reading::default());
        assert!(matches!(
            overview.contents,
            Some(Contents::Pomdp { note: Some(_), packed_design: None, .. })
        ));
    }
    assert!(open(&file.replace(' ', "\u{a0}")).unwrap().design().is_some());
    assert!(open(&format!("# My homework\n\n{file}# The end\n")).unwrap().design().is_some());
}

#[test]
fn a_link_to_the_largest_maze_is_short_and_runs_as_its_file_does() {
    let (mut rng, kinds) = (Rng::from_word(4), ['.', '.', '#']);
    let row = |_| format!("row: {}", (0..15).map(|_| kinds[rng.below(3)]).collect::<String>());
    let rows = (0..15).map(row).collect::<Vec<_>>().join("; ").replacen('.', "G", 1);
    let maze = design(&format!("kind: maze; slip: 10%; noise: 5%; {rows}"));
    assert!(maze.packed().len() < 300, "{}", maze.packed());
    let link =
        format!("#domain=mine.POMDP&learner=markov&steps=2000&trials=1&file.mine.POMDP={}", maze.packed());
    let from_file = Experiment::builder([open(&maze.to_pomdp().unwrap()).unwrap()])
        .learner(psr::methods::Markov::default())
        .steps(2000)
        .trials(1);
    let errors = |rows: Vec<Row>| rows.into_iter().map(|row| (row.offline_mse, row.bits)).collect::<Vec<_>>();
    let linked = errors(Experiment::from_link(&link).unwrap().run().unwrap());
    assert_eq!(linked, errors(from_file.build().unwrap().run().unwrap()));
}

#[test]
fn a_bad_design_is_refused_with_its_cause() {
    let open_floor = format!("row: CGG............{}", "; row: ...............".repeat(14));
    let cases = [
        ("kind: maze", "at least one row"),
        ("kind: maze; row: ..; row: .", "same length"),
        ("kind: maze; row: ................", "The limit is 15 columns, and this has 16."),
        ("kind: maze; row: .?.", "Line 3: “row: .?.” is not part of a design."),
        ("kind: maze; slip: 51%; row: .", "The limit is 50 per cent of slip"),
        ("kind: maze; goal: NaN; row: .", "A reward is a number from -1000 to 1000."),
        ("kind: maze; row: CGGGGG", "The limit is 4 goals in a maze with a cue, and this has 5."),
        (&format!("kind: maze; moves: turning; {open_floor}"), "The limit is 1,000 hidden states"),
        (&format!("kind: maze{}", "; row: .".repeat(1000)), "A design has at most 1,000 lines."),
        ("kind: graph; actions: go go; state: a shows x at 0 0", "Two actions cannot both be called “go”."),
        ("kind: graph; actions: go; state: <b> shows x at 0 0", "“<b>” cannot be a name."),
        ("kind: graph; actions: go; state: a shows x at 0 0; arrow: a go b 10% pays 0", "Line 5"),
        ("kind: graph; actions: go; state: a shows x at 0 0; arrow: a go a 0% pays 0", "from 1% to 100%"),
    ];
    for (lines, cause) in cases {
        let message = open(&text(lines)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let refusal = |text: String| open(&text).unwrap_err().to_string();
    assert!(refusal(text("kind: maze; row: .").replace("design 1", "design 2")).contains("newer version"));
    assert!(refusal(text("kind: maze; row: .").replace("# end of design", "")).contains("cut short"));
}
