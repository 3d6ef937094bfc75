use crate::support::table;
use crate::{assert_breaks, assert_mentions, distributions, fit, fixture, fixture_text, predictions, seeded};
use proptest::prelude::*;
use psr::domain::{Labels, Pair};
use psr::formats::FormatErrorKind;
use psr::formats::log::{self, Case, ColumnRole, LogError::*, Reading, Split, Topic};
use psr::formats::text::{self, TextError::*};
use psr::steps::{Log, Step};

fn read_as(text: &str, reading: &Reading) -> Log {
    log::read(text, reading, None).unwrap_or_else(|error| panic!("{error}\n{text:.200}")).log
}

fn read(text: &str) -> Log {
    read_as(text, &Reading::default())
}

fn observed(log: &Log) -> Vec<&str> {
    log.steps.iter().map(|step| &*log.labels.observations[usize::from(step.pair.observation)].label).collect()
}

#[test]
fn every_case_gives_its_listed_result() {
    let clean = read(&fixture_text("logs/clean.csv"));
    assert_eq!((clean.steps.len(), psr::steps::episodes(&clean.steps).count()), (240, 3));
    for expected in table(&fixture("logs/expected.tsv")) {
        let text = fixture_text(&format!("logs/{}", expected["file"]));
        match &*expected["result"] {
            "same" => assert_eq!(read(&text), clean),
            "ok" => {
                let rows = distributions(&predictions(&fit(&text, &Reading::default(), "markov"), &text));
                assert_eq!(rows.len(), text.lines().count() - 1);
            }
            _ => assert_mentions(
                &log::read(&text, &Reading::default(), None).err().unwrap(),
                &expected["must_mention"],
            ),
        }
    }
}

#[test]
fn the_ways_that_people_save_a_table_change_nothing() {
    let clean = fixture_text("logs/clean.csv");
    let (header, rows) = clean.split_once('\n').unwrap();
    let each_line =
        |change: &dyn Fn(&str) -> String| clean.lines().map(|line| change(line) + "\n").collect::<String>();
    for text in [
        clean.replace('\n', "\r"),
        clean.replace(',', "   "),
        clean.replace(',', "\u{a0},\u{a0}"),
        format!("```csv\n{clean}```\n"),
        format!("sep=;\n{}", clean.replace(',', ";")),
        format!("# An action and observation log, of rat 3\n\n{clean}"),
        format!("observation,by hand\n,\n{clean},,\n,,\n"),
        format!("{header},notes\n{}", rows.replacen('\n', ",\"said \"\"no\"\",\nand left\"\n", 1)),
        format!("{header}\n{}", rows.replacen("\n2,", &format!("\n\u{feff}{header}\n2,"), 1)),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\", \""))),
        each_line(&|line| format!(",{line},,")),
        each_line(&|line| format!("| {} |", line.replace(',', " | "))).replacen('\n', "\n|---|:--|---|\n", 1),
    ] {
        assert_eq!(read(&text), read(&clean), "{text:.200}");
    }
    let big_endian = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(text::decode(big_endian).unwrap(), clean);
}

#[test]
fn a_single_column_keeps_its_commas_and_spaces() {
    assert_eq!(
        observed(&read("Observation\nrain, light\na wall\nrain, light\n")),
        ["rain, light", "a wall", "rain, light"]
    );
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let refusal = |bytes: &[u8]| {
        text::decode(bytes.into()).and_then(|text| log::read(&text, &Reading::default(), None)).unwrap_err()
    };
    for (bytes, line, rule) in [
        (&b"PK\x03\x04"[..], None, DamagedArchive),
        (b"\x89PNG\0\0\0\0", None, Binary),
        (b"\x89PNG\0", Some(1), NulByte),
        (b"\x1f\x8b\x08", None, DamagedCompression),
        (b"observation,note\na,\"open\nb,\nc,\n", Some(2), OpenQuote),
        (
            b"observation,Observation\na,b\n",
            None,
            RepeatedColumn { name: "observation".into(), first: 1, second: 2 },
        ),
        (b"observation\ntr\xe8s\n", Some(2), NotUtf8 { role: "observation", label: "tr\u{fffd}s".into() }),
        (b"observation\na\nb\0\n", Some(3), NulByte),
    ] {
        assert_breaks(&refusal(bytes), line, rule);
    }
    assert_breaks(&refusal(b""), None, NoSteps);
    assert_breaks(&refusal(b"```json\n[[1, 2]]\n```"), None, TextAboveJson);
    for (text, line, rule) in [
        ("action,observation\r\n\r\n\r\n,a\r\n", 4, NoAction("action".into())),
        ("action,observation\rgo,a\rgo\r", 3, TooFewCells("observation".into())),
        ("# made by NumPy\r\n# action,observation\r\ngo,a\r\ngo\r\n", 4, TooFewCells("observation".into())),
        ("{\"action\":1,\"observation\":1}\n\n{\"observation\":1}\n", 3, NoAction("action".into())),
        ("[[[1,2],\n[1,2,3]]]", 2, NoJsonStep),
        ("episode,observation\n,a\n1,b\n", 2, NoEpisode("episode".into())),
        ("action,observation\ngo,a\ngo,a\ngo,a,b\n", 4, TooManyCells { cells: 3, columns: 2 }),
        ("2 3\n1 0\n2 1\n", 3, WrongStringLength { given: 2, found: 1 }),
        ("1 3\n1 3\n", 2, UnknownSymbol { word: "3".into(), symbols: 3 }),
        ("3 3\n1 0\n", 1, WrongStringCount { given: 3, found: 1 }),
    ] {
        assert_breaks(&refusal(text.as_bytes()), line, rule);
    }
    assert!(matches!(*refusal(b"1 99999999999\n0\n").kind, FormatErrorKind::OverLimit { .. }));
    let predicting = Reading { observe_rewards: Some(true), ..Reading::default() };
    let bad_reward = log::read("observation,reward\na,1\nb,much\n", &predicting, None).unwrap_err();
    assert_breaks(&bad_reward, 3, BadReward("much".into()));
    for (text, wanted) in [
        (
            "episode,observation\nOslo,a\noslo,b\n",
            "episode “oslo” on line 3|letter case from “Oslo” on line 2",
        ),
        ("observation\n1\n2\n1.0\n", "observation “1.0” on line 4|“1” on line 2"),
        (
            "observation\nleft\nleft.\n",
            "“left.” on line 3 differs only in how it is typed from “left” on line 2",
        ),
        ("episode,observation\n1,a\n１,a\n", "episode “１” on line 3|“1” on line 2"),
        ("observation\nガ\nｶﾞ\n", "“ｶﾞ” on line 3|“ガ” on line 2"),
    ] {
        assert_mentions(&refusal(text.as_bytes()), &format!("{wanted}|--case merge|--case keep"));
    }
}

#[test]
fn too_many_labels_are_refused() {
    let text = (0..70_000).fold(String::from("observation\n"), |text, row| text + &format!("id{row}\n"));
    assert_mentions(&log::read(&text, &Reading::default(), None).err().unwrap(), "60,000 observations");
}

#[test]
fn letter_case_is_merged_or_kept_as_the_user_says() {
    let with = |case| {
        read_as("observation\nLeft\nleft\nleft\n", &Reading { case: Some(case), ..Reading::default() })
    };
    assert_eq!(observed(&with(Case::Merge)), ["left"; 3]);
    assert_eq!(observed(&with(Case::Keep)), ["Left", "left", "left"]);
}

#[test]
fn an_accent_is_the_same_in_either_encoding() {
    for (composed, decomposed) in [
        ("\u{c9}t\u{e9}", "E\u{301}te\u{301}"),
        ("Vi\u{1ec7}t", "Vie\u{323}\u{302}t"),
        ("Vi\u{1ec7}t", "Vie\u{302}\u{323}t"),
        ("\u{1f04}λφα", "α\u{313}\u{301}λφα"),
        ("\u{d55c}\u{ae00}", "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}"),
    ] {
        let log = read(&format!(
            "episode,observation\n{composed},{composed}\n{decomposed},{decomposed}\n{composed},{composed}\n"
        ));
        assert_eq!((observed(&log), psr::steps::episodes(&log.steps).count()), (vec![composed; 3], 1));

        let column = |label: &str| format!("observation\n{label}\nother\n{label}\nother\n");
        let model = fit(&column(composed), &Reading::default(), "markov");
        assert_eq!(predictions(&model, &column(decomposed)), predictions(&model, &column(composed)));

        let keep = Reading { case: Some(Case::Keep), ..Reading::default() };
        let both = log::read(&format!("observation\n{composed}\n{decomposed}\n"), &keep, None).unwrap();
        assert_eq!(log::Alignment::new(&both, &both.log.labels).unwrap().observations, [0, 1]);
    }
}

#[test]
fn labels_that_are_merely_similar_stay_apart() {
    let labels = [".", "..", "-.", "-", "a", "a.", "01", "1", "10", "1.5", "1.50", "cote", "côte"];
    let labels = [
        &labels[..],
        &["x²", "x2", "①", "½", "1⁄2", "ℝ", "R", "ma", "má", "mạ", "ή", "η", "가", "가.", "각"],
    ]
    .concat();
    assert_eq!(
        observed(&read(&format!(
            "observation\n{}",
            labels.iter().map(|label| format!("{label}\n").repeat(3)).collect::<String>()
        )))
        .into_iter()
        .step_by(3)
        .collect::<Vec<_>>(),
        labels
    );
}

#[test]
fn measurements_are_binned_evenly_by_the_part_that_is_not_held_out() {
    let values = (0..80).chain(1000..1020).map(|tenths| format!("{},{};\n", tenths / 10, tenths % 10));
    let text = format!("observation;\n{}NA;\n", values.collect::<String>());
    let questions = log::read(&text, &Reading::default(), None).unwrap_err().questions();
    assert_eq!(
        questions.iter().map(|question| question.topic).collect::<Vec<_>>(),
        [Topic::Missing, Topic::Bins]
    );
    let with = |bins| Reading { bins: Some(bins), missing: Some(vec![String::new()]), ..Reading::default() };
    let log = read_as(&text, &with(4));
    let counts = ["under 2", "from 2 to 4", "from 4 to 6", "from 6", "NA"]
        .map(|label| observed(&log).iter().filter(|&&seen| seen == label).count());
    assert_eq!(counts, [20, 20, 20, 40, 1]);
    assert_eq!(read_as(&text, &with(0)).labels.observations.len(), 101);
    let grouped = log::read("observation\n5\n\"1,234\"\n", &with(2), None).unwrap_err();
    assert_breaks(&grouped, 3, CannotBin { role: ColumnRole::Observation, label: "1,234".into() });
}

#[test]
fn each_string_is_an_episode_that_ends() {
    let log = read("3 4\r\n2 3 0\r\n0\r\n\r\n1 3\r\n");
    assert_eq!(observed(&log), ["3", "0", "end", "end", "3", "end"]);
    assert_eq!(psr::steps::episodes(&log.steps).map(<[Step]>::len).collect::<Vec<_>>(), [3, 1, 2]);
    assert_eq!(log.labels.observations.len(), 5);
}

#[test]
fn text_splits_into_characters_or_words() {
    let with = |split| read_as(" é a\r\né,\n", &Reading { split: Some(split), ..Reading::default() });
    assert_eq!(observed(&with(Split::Characters)), ["é", "␣", "a", "↵", "é", ","]);
    assert_eq!(observed(&with(Split::Words)), ["é", "a", "é,"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_labels_come_back_from_a_written_log_and_none_is_a_formula(
        labels in prop::collection::btree_set("[-=+@,;|\"a-cé<1][-=+@,;|\" a-cé<1\t]{0,4}[-,\"a1]", 1..6),
        picks in prop::collection::vec((0..6usize, any::<bool>(), -1e9..1e9), 1..11),
    ) {
        let labels: Vec<String> = labels.into_iter().collect();
        let step = |(row, &(pick, starts, reward)): (usize, &(usize, bool, f64))| {
            Step { pair: Pair::new(0, pick % labels.len()), reward, starts_episode: starts || row == 0 }
        };
        let steps = picks.iter().enumerate().map(step).collect();
        let log = Log::new(Labels::plain(["go"], labels.clone()), steps);
        let text = log::write_simulated(&log.labels, log.steps.iter().copied()).collect::<String>();
        let again = read(&text);
        prop_assert_eq!(observed(&again), observed(&log));
        let rest = |log: &Log| log.steps.iter().map(|step| (step.reward, step.starts_episode)).collect::<Vec<_>>();
        prop_assert_eq!(rest(&again), rest(&log));
        for row in csv::Reader::from_reader(text.as_bytes()).records() {
            let cell = &row.unwrap()[2];
            prop_assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok());
        }
    }
}
