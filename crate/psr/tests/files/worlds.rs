use crate::support::{assert_as_listed, assert_same_world, cells, read_world, table};
use crate::{assert_breaks, assert_mentions, fixture, fixture_text, seeded};
use proptest::prelude::*;
use psr::domain::BUILTINS;
use psr::formats::pomdp::{self, PomdpError::*};
use psr::numeric::Rng;

const HEADER: &str = "states: a b c\nactions: go\nobservations: x y\n";
const ENTRIES: &str = "T: * identity\nO: * uniform\n";

#[test]
fn every_case_gives_its_listed_result() {
    for expected in table(&fixture("pomdp/expected.tsv")) {
        let outcome = read_world(&fixture("pomdp").join(&expected["file"]));
        if expected["result"] == "ok" {
            assert_as_listed(&outcome.unwrap(), &expected);
            continue;
        }
        let error = outcome.unwrap_err();
        assert_mentions(&error, &expected["must_mention"]);
        let lines: Vec<usize> = expected["line"].split('-').filter_map(|line| line.parse().ok()).collect();
        if let (Some(&first), Some(&last)) = (lines.first(), lines.last()) {
            assert!((first..=last).contains(&error.line.unwrap()), "{error}");
        }
    }
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let whole = |text: &str| text.to_owned();
    let in_header = |line: &str| format!("{HEADER}{line}\n{ENTRIES}");
    let at_end = |line: &str| format!("{HEADER}{ENTRIES}{line}");
    let count = |keyword: &str, needed, found| WrongCount { keyword: keyword.into(), needed, found };
    let sum =
        |row: &str, total| WrongSum { row: format!("The O probabilities of action “go” {row}"), total };
    assert_breaks(&pomdp::read("").unwrap_err(), None, MissingSet("state"));
    for (text, line, rule) in [
        (whole("states:\nactions: 1"), 1, EmptySet("state")),
        (whole("states: 0\nactions: 1"), 1, EmptySet("state")),
        (whole("states: a\r2.5\ractions: 1"), 2, BadName { set: "state", name: "2.5".into() }),
        (whole("states: 1 actions: a *"), 1, BadName { set: "action", name: "*".into() }),
        (
            whole("states: 1 actions: 1\nT: 0 identity\nobservations: 1"),
            3,
            LateKeyword("observations".into()),
        ),
        (whole("states: 200000 actions: 1 observations: 1 T: 0 1"), 1, count("T", 40_000_000_000, 1)),
        (in_header("actions: stop"), 4, RepeatedKeyword("actions".into())),
        (in_header("discount: 1.01"), 4, NotAFraction { role: "discount", text: "1.01".into() }),
        (in_header("values: gold"), 4, NotRewardOrCost("gold".into())),
        (in_header("start exclude: a b c"), 4, NoStartState),
        (in_header("start: 3"), 4, UnknownIndex { set: "state", index: "3".into(), last: 2 }),
        (in_header("start: 0.5 inf 0.5"), 4, NotANumber("inf".into())),
        (at_end("discount: 0.5"), 6, LateKeyword("discount".into())),
        (at_end("O: go identity"), 6, IdentityNotSquare { rows: 3, columns: 2 }),
        (at_end("T: go reset"), 6, MisplacedReset),
        (at_end("O: go : a reset"), 6, MisplacedReset),
        (at_end("R: go 1"), 6, NoStateInEntry("R".into())),
        (at_end("OO: go uniform"), 6, NoStateInEntry("OO".into())),
        (at_end("T: go : a 1/3 1/3 1/3"), 6, NotANumber("1/3".into())),
        (at_end("T: go : a 1 0 0 0"), 6, count("T", 3, 4)),
        (at_end("T: go : a : b"), 6, count("T", 1, 0)),
        (at_end("T: go :"), 6, CutShort { keyword: "T".into(), set: "state" }),
        (at_end("R: go : a : a : z 1"), 6, UnknownName { set: "observation", name: "z".into() }),
        (at_end("R: go : a : a : x 1e999"), 6, NotANumber("1e999".into())),
        (at_end("\nO: go : b : y 0.4998"), 7, sum("into state “b”", 0.9998)),
        (at_end("OO: go : a : c : x 1"), 6, sum("from state “a” into state “c”", 1.5)),
    ] {
        assert_breaks(&pomdp::read(&text).unwrap_err(), line, rule);
    }
    assert_eq!(
        pomdp::read(&at_end("T: go : a : b")).unwrap_err().to_string(),
        "Line 6: This “T:” needs 1 number, and has 0."
    );
}

#[test]
fn a_world_that_is_too_large_is_told_its_size() {
    for (text, size) in [
        ("states: 99999999999999999999999", "99999999999999999999999"),
        ("states: 1 actions: 60000 observations: 60000", "3,600,000,000"),
        ("states: 4000 actions: 1 observations: 9 T: * uniform O: * uniform", "144,000,000"),
    ] {
        assert_mentions(&pomdp::read(text).unwrap_err(), size);
    }
}

#[test]
fn a_long_row_may_lose_what_six_decimals_do() {
    let world = |cell: &str, start_cell: &str| {
        let [row, start] = [cell, start_cell].map(|cell| vec![cell; 324].join(" "));
        pomdp::read(&format!(
            "states: 324 actions: 1 observations: 324 start: {start} T: * : * {row} O: * identity O: * : 0 {row}"
        ))
    };
    assert!(
        (world("0.003086", "0.003086").unwrap().tables().unwrap().start()[0] * 324.0 - 1.0).abs() < 1e-12
    );
    assert_mentions(&world("0.003085", "0.003086").unwrap_err(), "T probabilities|0.99954");
    assert_mentions(&world("0.003086", "0.003087").unwrap_err(), "start probabilities|1.00019");
}

#[test]
fn any_line_ending_and_any_bytes_in_a_comment_change_nothing() {
    let text = fixture_text("pomdp/ok-reward-forms.POMDP");
    let parts: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let commented = psr::formats::text::decode(parts.join(&b"# caf\xe9 \0 T: *\r"[..])).unwrap();
    assert_same_world(&pomdp::read(&commented).unwrap(), &pomdp::read(&text).unwrap(), 0.0);
}

#[test]
fn a_built_in_domain_survives_being_written_with_its_dimension() {
    for builtin in BUILTINS.iter().filter(|builtin| builtin.name != "pocman") {
        let domain = (builtin.build)();
        let again = pomdp::read(&pomdp::write(&domain).unwrap()).unwrap();
        assert_same_world(&again, &domain, 1e-12);
        // One is found in exact arithmetic, and the other in floating point.
        assert_eq!(
            again.tables().unwrap().dimension(),
            domain.tables().unwrap().dimension(),
            "{}",
            builtin.name
        );
    }
}

#[test]
fn a_large_sparse_world_needs_no_dense_table() {
    let text =
        "states: 100000 actions: 3 observations: 20000 T: * identity O: * : * : 7 1 R: * : * : * : * 2";
    let domain = pomdp::read(text).unwrap();
    let last = domain.tables().unwrap().outcomes(2, 99_999);
    assert_eq!((last.len(), last[0].next, last[0].observation, last[0].reward), (1, 99_999, 7, 2.0));
    assert_eq!(domain.tables().unwrap().quick_dimension(), None);
}

const SIZE: usize = 3;

/// Writes a random entry to the text, and to a dense table that is indexed by action, state, next state and observation.
fn write_entry(keyword: &str, rng: &mut Rng, text: &mut String, dense: &mut [f64]) {
    let positions: &[usize] = match keyword {
        "T" => &[0, 1, 2],
        "O" => &[0, 2, 3],
        _ => &[0, 1, 2, 3],
    };
    // Probabilities come in whole rows, so that they keep adding up to 1.
    let free = if keyword == "R" { rng.below(3) } else { 1 + rng.below(2) };
    let (fixed, free) = positions.split_at(positions.len() - free);
    let chosen: Vec<Option<usize>> = fixed.iter().map(|_| rng.chance(0.6).then(|| rng.below(SIZE))).collect();
    let mut values = vec![0.0; SIZE.pow(free.len() as u32)];
    for row in values.chunks_mut(SIZE) {
        (0..1 + 3 * usize::from(row.len() > 1)).for_each(|_| row[rng.below(row.len())] += 0.25);
    }
    let words = chosen.iter().map(|index| index.map_or(": *".into(), |index| format!(": {index}")));
    *text += &format!(
        "\n{keyword}{}",
        words.chain(values.iter().map(|value| format!(" {value}"))).collect::<String>()
    );
    for (place, cell) in dense.iter_mut().enumerate() {
        let at = |&position: &usize| place / SIZE.pow(3 - position as u32) % SIZE;
        if fixed.iter().zip(&chosen).all(|(position, index)| index.is_none_or(|index| index == at(position)))
        {
            *cell = values[free.iter().fold(0, |offset, position| offset * SIZE + at(position))];
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn entries_replace_each_other_as_in_dense_tables(seed: u64, count in 0..30) {
        let mut rng = Rng::from_word(seed);
        let mut text = format!("states: {SIZE} actions: {SIZE} observations: {SIZE} T: * : * 1 0 0 O: * : * : 0 1");
        let places = 0usize..SIZE.pow(4);
        let mut moves: Vec<f64> = places.clone().map(|place| f64::from((place / SIZE).is_multiple_of(SIZE))).collect();
        let mut sights: Vec<f64> = places.clone().map(|place| f64::from(place.is_multiple_of(SIZE))).collect();
        let mut rewards = vec![0.0; places.len()];
        for _ in 0..count {
            match rng.below(4) {
                0 => write_entry("T", &mut rng, &mut text, &mut moves),
                1 => write_entry("O", &mut rng, &mut text, &mut sights),
                2 => write_entry("OO", &mut rng, &mut text, &mut sights),
                _ => write_entry("R", &mut rng, &mut text, &mut rewards),
            }
        }
        let domain = pomdp::read(&text).unwrap();
        let (chances, paid) = cells(&domain);
        let mut expected_pay = vec![0.0; SIZE * SIZE];
        for place in places {
            let cell = [3, 2, 1, 0].map(|power| place / SIZE.pow(power) % SIZE);
            prop_assert_eq!(chances.get(&cell).copied().unwrap_or(0.0), moves[place] * sights[place]);
            expected_pay[place / SIZE / SIZE] += moves[place] * sights[place] * rewards[place];
        }
        prop_assert_eq!(paid, expected_pay);
        let tables = domain.tables().unwrap();
        prop_assert_eq!(tables.dimension(), tables.core_tests().len());
        assert_same_world(&pomdp::read(&pomdp::write(&domain).unwrap()).unwrap(), &domain, 1e-12);
    }
}
