//! What the reader asks, and what it must not ask.

use crate::{brief, reading};
use psr::Dataset;
use psr::formats::log::Topic::{self, *};
use psr::numeric::Rng;
use serde_json::{Value, json};

const ROWS: usize = 240;

/// A table whose last column is a random `observation`. `cells` gives the others of each row.
fn table(header: &str, mut cells: impl FnMut(usize, &mut Rng) -> String) -> String {
    let mut rng = Rng::from_word(7);
    let row = |row| format!("{},{}\n", cells(row, &mut rng), ["x", "y", "z"][rng.below(3)]);
    format!("{header},observation\n{}", (0..ROWS).map(row).collect::<String>())
}

/// Every answer that is offered must settle its question.
#[track_caller]
fn assert_asks(text: &str, choices: Value, expected: &[Topic]) {
    let topics = |reading| match Dataset::parse("log", text, &reading) {
        Ok(_) => Vec::new(),
        Err(why) if why.to_string().contains("with no units") => Vec::new(),
        Err(why) if why.questions().is_empty() => panic!("{why}\n{text:.200}"),
        Err(why) => why.questions(),
    };
    let questions = topics(reading(choices.clone()));
    assert_eq!(questions.iter().map(|question| question.topic).collect::<Vec<_>>(), expected, "{text:.200}");
    for question in questions {
        assert!(!question.answers.is_empty());
        for answer in &question.answers {
            let after = topics(answer.reading.clone().or(&reading(choices.clone())));
            assert!(
                after.iter().all(|other| other.text != question.text),
                "{answer:?} does not settle {question}"
            );
        }
    }
}

#[test]
fn a_tidy_file_is_asked_nothing_whatever_else_it_holds() {
    for text in [
        table("episode,subject,step,done", |row, _| {
            format!("{},s{},{},{}", row / 30, row / 60, row % 30, row % 30 == 29)
        }),
        table("episode,response_time,score,count", |row, rng| {
            format!("{},{},{},{}", row / 30, rng.unit(), rng.below(500), rng.below(9))
        }),
        table("episode,phase,colour", |row, rng| {
            format!("{},{},{}", row / 30, ["early", "late"][row % 30 / 15], ["red", "blue"][rng.below(2)])
        }),
        table("episode,day", |row, _| format!("{},{}", row / 30, row % 30)),
        table("id,timestamp", |row, _| format!("e{},2024-01-01 {}:{:02}", row * 7 % 240, row / 60, row % 60)),
        table("year,month,day", |row, _| {
            format!("{},{},{}", 2000 + row / 120, 1 + row / 10 % 12, 1 + row % 10)
        }),
        table("date,time", |row, _| format!("2024-01-{:02},{}:00", 1 + row / 24, row % 24)),
        table("date", |row, _| format!("{}/{}/2024", 1 + row / 2 % 10, 1 + row / 20)),
        table(",step,due", |row, rng| format!("{},{row},2024-01-{:02}", row * 7 % 240, 1 + rng.below(28))),
        table("position,correct", |_, rng| format!("{},{}", rng.below(5), rng.below(2))),
        table("episode,item_id,fuel", |row, rng| {
            format!("{},{},{}", row / 30, rng.below(9), 90 - 3 * (row % 30))
        }),
        table("data,ora", |row, _| format!("2024-01-{:02},{}:00", 1 + row / 24, row % 24)),
        "observation\n\"(5, 5, 1)\"\n\"(5, 1, 1)\"\n\"(1, 5, 1)\"\n".into(),
        "observation,reward,reward\na,1,1\n".into(),
        "observation\nNone\nnil\n-\n?\nna.x\nmissing\n".into(),
        "observation\nleft-turn\nright-turn\ngo-on\nleft-turn\n".into(),
    ] {
        assert_asks(&text, json!({}), &[]);
    }
}

#[test]
fn a_time_or_a_counter_that_goes_backwards_is_asked_about_under_any_name() {
    let shuffled = |row: usize| row * 7 % 30;
    for name in ["timestamp", "Trial no.", "qq"] {
        let header = format!("episode,{name}");
        for text in [
            table(&header, |row, _| format!("{},{}", row / 30, 30 - row % 30)),
            table(&header, |row, _| format!("{},{}", row / 30, 1000.0 - row as f64 * 0.37)),
            table(&header, |row, _| format!("{},{}", row / 30, shuffled(row))),
            table(&header, |row, _| format!("{},{}", row / 30, 1_700_000_000 + 61 * shuffled(row))),
            table(&header, |row, _| format!("{},{}.03.2024", row / 30, 1 + shuffled(row))),
            table(&header, |row, _| format!("{},{}", row / 60, row % 30)),
        ] {
            assert_asks(&text, json!({}), &[Time]);
            assert_asks(&text, json!({"time": ""}), &[]);
        }
    }
}

#[test]
fn columns_that_would_cut_the_log_are_asked_about() {
    for name in ["subject", "Animal ID", "day", "Sitzung", "qq"] {
        assert_asks(&table(name, |row, _| format!("{}", row / 30)), json!({}), &[Episode]);
    }
    assert_asks(&table("userId", |row, _| format!("u{}", row % 3)), json!({}), &[Episode]);
    assert_asks(
        &table("episode,session", |row, _| format!("{},{}", row / 60, row / 30 % 2)),
        json!({}),
        &[Episode],
    );
    assert_asks(
        &table("rat", |row, _| if row % 30 == 0 { format!("r{row}") } else { String::new() }),
        json!({}),
        &[Episode],
    );
    for name in ["done", "is_terminal", "qq"] {
        assert_asks(&table(name, |row, _| format!("{}", u8::from(row % 30 == 29))), json!({}), &[Done]);
    }
    assert_asks(&table("episode", |row, _| format!("{}", row % 3)), json!({}), &[Returning]);
    assert_asks(&table("episode", |row, _| format!("{row}")), json!({}), &[SingleSteps]);
    assert_asks(&table("Status", |row, _| ["START", "STOP"][row % 2].into()), json!({}), &[Where]);
}

#[test]
fn times_that_repeat_are_asked_about_where_something_tells_the_rows_apart() {
    let timed = json!({"time": "t"});
    assert_asks(
        &table("t,qq", |row, _| format!("{},{}", row / 3, (row + row / 3) % 3)),
        timed.clone(),
        &[SortAnyway],
    );
    assert_asks(
        &table("t,trial", |row, _| format!("{},{}", row / 3, 3 - row % 3)),
        timed.clone(),
        &[SortAnyway],
    );
    assert_asks(&table("t", |row, _| format!("{}", row % 30)), timed.clone(), &[SortAnyway]);
    assert_asks(
        &table("t,qq", |row, _| format!("{},{}", row / 3, row % 3)),
        json!({"time": "t", "episode": ""}),
        &[],
    );
    assert_asks(&table("t,trial", |row, _| format!("{},{row}", row / 3)), timed.clone(), &[]);
    assert_asks(&table("t,colour", |row, rng| format!("{},{}", row / 3, rng.below(2))), timed.clone(), &[]);
    assert_asks("t,observation\n1/2/2024,a\n2/1/2024,b\n", timed.clone(), &[Dates]);
    assert_asks("t,observation\n1/2/2024,a\n1/1/2024,b\n", timed, &[]);
}

#[test]
fn a_likely_action_is_asked_about_by_its_name_or_its_effect() {
    assert_asks(&table("Stimulus", |_, rng| rng.below(2).to_string()), json!({}), &[Action]);
    let mut rng = Rng::from_word(1);
    let rows: String = (0..ROWS)
        .map(|_| rng.below(2))
        .collect::<Vec<_>>()
        .into_iter()
        .map(|done| format!("{done},{}\n", done + rng.below(2)))
        .collect();
    assert_asks(&format!("qq,observation\n{rows}"), json!({}), &[Action]);
    assert_asks(&format!("hidden_state,observation\n{rows}"), json!({}), &[]);
}

#[test]
fn the_shape_of_a_file_and_its_labels_are_asked_about() {
    let fractions =
        table("episode", |_, _| "1".into()).replace(",x", ",0.5").replace(",y", ",1.5").replace(",z", ",2");
    assert_asks(&fractions, json!({}), &[]);
    let repeated: String = (0..5000).map(|row| format!("{}\n", f64::from(row % 250) / 1000.0)).collect();
    for (text, choices, expected) in [
        (&*format!("observation\n{repeated}"), json!({}), &[Bins][..]),
        ("a\nb\na\nb\nb\n", json!({}), &[Header]),
        ("a,x\nb,x\na,y\nb,y\n", json!({"header": false, "observation": "2"}), &[Action]),
        ("a\tb c\ta\n", json!({}), &[Observation]),
        ("a\nb\na\nb\nb\n", json!({"observation": "a"}), &[Header]),
        (
            "press,reward\nwait,none\npress,reward\npress,none\n",
            json!({"observation": "2", "action": "1"}),
            &[Header],
        ),
        ("0 1\n1 0\n0 0\n0 1\n0 1\n", json!({}), &[Header, Observation, Action]),
        ("observation\na\n\nb\nc\n", json!({}), &[EmptyLines]),
        ("observation\nA-B-B-C\nA-C-B\nB-B-A-C-A\nC-A-B\n", json!({}), &[StepSeparator]),
        ("observation\na>b>a\na>b>a\na>b>a\nb>a>b>a\na>a>a\na>b>a\na>b>a\n", json!({}), &[StepSeparator]),
        ("observation\nACGTTGCAAC\nACCTTGCAAG\nTTGTTGCA\n", json!({}), &[StepSeparator]),
        ("a,b,a\nb,a\na,a,b,b\nb,b\n", json!({}), &[Observation]),
        ("It was a dark night, and wet.\nNobody came.\n", json!({}), &[Observation]),
        ("id,t1,t2,t3\n1,a,b,a\n2,b,a,\n", json!({"layout": "wide"}), &[Columns]),
        ("id,observation,comment\n1,a,,\n2,b,,\n3,a,,\n", json!({}), &[RowNames]),
        ("observation,action,next_observation\n1,go,2\n3,go,1\n", json!({}), &[Time]),
        ("2 2\n1 2 0 1\n0 1 0\n", json!({}), &[Where]),
        ("x,observation\nSTART,a\nstart,b\n", json!({"where": ["x=START"]}), &[Case]),
        ("x,observation\nSTART,a\n", json!({"where": ["x=BEGIN"]}), &[Where]),
        ("x,observation\n1,a\n", json!({"time": "t", "episode": "e"}), &[Episode, Time]),
    ] {
        assert_asks(text, choices, expected);
    }
}

#[test]
fn a_literal_reading_asks_nothing_about_the_layout() {
    let text = "episode,t,rat,observation,next_observation\n1,3,a,NA,x\n2,2,b,b,x\n1,1,c,c,x\n1,0,d,d,x\n";
    assert_eq!(
        brief(&Dataset::parse("log", text, &reading(json!({"literal": true}))).unwrap()),
        "NA | b | c d"
    );
}

#[test]
fn what_a_name_or_an_index_would_hide_is_still_asked_about() {
    let falling = |row: usize| ROWS - row;
    for (text, choices, expected) in [
        (
            table("timestamp", |row, _| {
                format!("{}. Mär 2024 {}:00", 1 + falling(row) / 24, falling(row) % 24)
            }),
            json!({}),
            Time,
        ),
        (table("index,qq", |row, _| format!("{row},{}-01-01", 1800 + falling(row))), json!({}), Time),
        (table("sim_time", |_, rng| rng.unit().to_string()), json!({}), Time),
        (
            table("qq,date", |row, _| format!("{},{}-01-01", (row + row / 3) % 3, 1900 + row / 3)),
            json!({}),
            Episode,
        ),
        (table("qq", |row, _| ["A", "B", "C"][row % 3].into()), json!({}), Episode),
        (
            table("qq", |row, _| if row % 8 == 0 { format!("r{row}") } else { String::new() }),
            json!({}),
            Episode,
        ),
        (table("new_episode", |row, _| (row % 30 == 0).to_string()), json!({}), Restart),
        (
            table("rat,qq,t", |row, rng| format!("1,{},{}", row / 60, (row % 60) as f64 + rng.unit())),
            json!({"episode": "rat", "time": "t"}),
            SortAnyway,
        ),
        (
            table("t", |row, rng| ((row % 60) as f64 + rng.unit()).to_string()),
            json!({"time": "t"}),
            SortAnyway,
        ),
        (
            (0..3000)
                .fold("observation\n".into(), |text: String, row| text + &format!("{}.5 C\n", row % 150)),
            json!({"missing": [""]}),
            Bins,
        ),
        ("t,observation\n23:58,a\n23:59,b\n00:00,c\n00:01,d\n".into(), json!({"time": "t"}), SortAnyway),
        ("t,observation\n23/12/30,a\n24/01/15,b\n24/01/16,c\n".into(), json!({"time": "t"}), Dates),
        ("t,observation\n13/01/2024,a\n".into(), json!({"time": "t", "dates": "month-first"}), Dates),
        ("a,b,c,d\nb,c,a,c\nc,a,d,b\nd,d,a,a\n".into(), json!({"columns": ":"}), Header),
        ("observation\na\n\nb\n".into(), json!({}), EmptyLines),
    ] {
        assert_asks(&text, choices, &[expected]);
    }
    let rows: String =
        (0..ROWS).map(|row| format!("{},go,{}\n", row * row % 7, (row + 1) * (row + 1) % 7)).collect();
    assert_asks(&format!("observation,action,qq\n{rows}"), json!({}), &[NextObservation]);
}
