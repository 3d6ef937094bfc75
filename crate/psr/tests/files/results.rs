use crate::{assert_breaks, assert_mentions, seeded};
use proptest::prelude::*;
use psr::formats::FileKind;
use psr::formats::results::{self, ResultsError::*};
use psr::formats::text::{self, TextError};
use psr::{Reading, Row};

const HEADER: &str = "domain,learner,sweep_value,trial,steps,offline_mse\n";
pub const TABLE: &str = "domain,learner,sweep_value,trial,steps,dimension,offline_mse,bits
tiger,cg,0.5,1,1000,2,2.5e-7,0.875
tiger,cg,0.5,2,1000,3,0.0125,1.25
tiger,markov,,1,1000,,0.031,0.9
tiger,markov,,2,1000,,0.027,
";

#[test]
fn parts_joined_with_their_headers_a_byte_order_mark_and_crlf_read_as_one_table() {
    let joined = format!("\u{feff}{HEADER}tiger,cg,,1,10,0.5\n\n\u{feff}{HEADER}tiger,cg,,2,10,\n");
    let rows = results::read(&text::decode(joined.replace('\n', "\r\n").into()).unwrap()).unwrap();
    let row = |trial, offline_mse| Row {
        domain: "tiger".into(),
        learner: "cg".into(),
        trial,
        steps: 10,
        offline_mse,
        ..Row::default()
    };
    assert_eq!(rows, [row(1, Some(0.5)), row(2, None)]);
}

#[test]
fn the_ways_that_people_save_a_table_change_nothing() {
    let each_line = |change: &dyn Fn(&str) -> String| TABLE.lines().map(|line| change(line) + "\n").collect();
    let mut sorted: Vec<&str> = TABLE.lines().collect();
    sorted.swap(0, 1);
    for text in [
        TABLE.replace(',', ";").replace('.', ","),
        TABLE.replace(',', "\t"),
        TABLE.replace('\n', "\r"),
        TABLE.replace('\n', "\n,,,,,,,\n\n"),
        TABLE.replace(",2,2.5e-7", ",2.0,2.5E-07"),
        TABLE.replace("offline_mse", " Offline_MSE"),
        format!("Run of Monday,,,,,,,\n\n{TABLE}"),
        sorted.join("\n"),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(&|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(&|line| format!("note,{line},,")),
    ] {
        assert_eq!(results::read(&text).unwrap(), results::read(TABLE).unwrap(), "{text}");
        assert_eq!(FileKind::as_read("saved.csv", &text, &Reading::default()), FileKind::Results, "{text}");
    }
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let refusal = |rows: &str| results::read(&format!("{HEADER}{rows}")).unwrap_err();
    let no_count = |column, cell: &str| NotACount { column, cell: cell.into() };
    for (rows, line, rule) in [
        ("", None, NoRows),
        ("tiger,cg,,1,10,NaN", Some(2), NotANumber { column: "offline_mse", cell: "NaN".into() }),
        ("tiger,cg,,1.5,10,1", Some(2), no_count("trial", "1.5")),
        ("tiger,cg,,-1,10,1", Some(2), no_count("trial", "-1")),
        ("tiger,cg,,1,4294967296,1", Some(2), no_count("steps", "4294967296")),
        ("\r\rtiger,cg,,1,20.000,1", Some(4), no_count("steps", "20.000")),
        ("\r\n\r\ntiger,,,1,10,1", Some(4), EmptyCell("learner")),
        ("tiger,cg,,1", Some(2), WrongWidth { cells: 4, columns: 6 }),
        ("tiger,cg,,1,10,0,5", Some(2), WrongWidth { cells: 7, columns: 6 }),
        ("tiger,cg,,1,10,1\ntiger,cg,,1,10,2", None, RepeatedTrial { first: 2, second: 3 }),
    ] {
        assert_breaks(&refusal(rows), line, rule);
    }
    assert_breaks(&refusal("tiger,cg,,1,10,1\n\"tiger,cg,,2,10,1\n"), 3, TextError::OpenQuote);
    let grouped = results::read("domain;learner;trial;steps\ntiger;cg;1;20,000").unwrap_err();
    assert_breaks(&grouped, 2, no_count("steps", "20,000"));
    for text in ["a,b\n1,2", ""] {
        let missing = MissingColumns(vec!["domain", "learner", "trial", "steps"]);
        assert_breaks(&results::read(text).unwrap_err(), None, missing);
    }
}

#[test]
fn combinations_and_bytes_are_limited() {
    let table = |count| {
        (0..count).fold(HEADER.to_owned(), |text, value| text + &format!("tiger,cg,{value},1,10,1\n"))
    };
    assert_eq!(results::read(&table(2000)).unwrap().len(), 2000);
    assert_mentions(&results::read(&table(2001)).unwrap_err(), "2,000 combinations");
    assert_mentions(&results::read(&" ".repeat(100_000_001)).unwrap_err(), "100,000,000 bytes");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_rows_come_back_to_the_bit(
        cells in prop::collection::vec((
            "[-=+@,;|\"a-cé1][-=+@,;|\" a-cé1\t]{0,4}[-,\"a1]",
            prop::option::of("auto|-?[0-9]\\.[0-9]{1,3}"),
            any::<(u32, Option<u32>)>(),
            any::<[Option<f64>; 2]>(),
        ), 1..8),
    ) {
        let rows: Vec<Row> = cells.into_iter().zip(1..).map(|((domain, sweep_value, (steps, dimension), [bits, learn_seconds]), trial)| {
            let (steps, dimension) = (steps as usize, dimension.map(|count| count as usize));
            Row { domain, learner: "cg~b".into(), sweep_value, trial, steps, dimension, bits, learn_seconds, ..Row::default() }
        }).collect();
        let text = results::write(&rows);
        prop_assert_eq!(&text, &rows.iter().fold(results::HEADER.to_owned(), |text, row| text + &results::line(row)));
        prop_assert_eq!(results::read(&text).unwrap(), rows);
    }
}
