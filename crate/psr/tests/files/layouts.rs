//! The rules of each layout, on examples small enough to work out by hand.

use crate::{assert_mentions, brief, fit, reading};
use psr::{Dataset, FittedModel};
use serde_json::{Value, json};

#[track_caller]
fn assert_reads(text: &str, choices: Value, expected: &str) -> Dataset {
    let data = Dataset::parse("log", text, &reading(choices)).unwrap_or_else(|why| panic!("{why}\n{text}"));
    assert_eq!(brief(&data), expected, "{text}");
    data
}

#[test]
fn missing_steps_stay_padding_goes_and_nothing_is_carried_across_a_gap() {
    let text = "episode,action,observation\n1,go,\n,go,a\n,go,\n,go,b\n,go,\n,,\n1,,\n1,go,c\n2,go,\n3,go,d\n3,go,\n";
    let data = assert_reads(text, json!({}), "go:? go:a go:? go:b | go:c | go:d");
    assert_eq!(data.episode_names(), ["1", "1", "3"]);
    assert_mentions(
        &data.notes().join(" "),
        "continues the one above: 4 rows|no action and no observation, and so the end of an episode: 1 row|not scored: 2 steps|padding at the end of an episode: 3 missing steps",
    );
    assert_reads("observation\na\n\"\"\nb\n", json!({}), "a ? b");
}

#[test]
fn one_mark_stands_for_all_five_unless_the_others_are_kept() {
    let text = "observation\nNA\nn/a\n#N/A\nnan\nNULL\nNone\n-999\n";
    assert_reads(text, json!({"missing": ["NA"]}), "? ? ? ? ? None -999");
    assert_reads(text, json!({"missing": [""]}), "NA n/a #N/A nan NULL None -999");
    assert_reads(text, json!({"missing": ["NaN", "None", ""]}), "NA n/a #N/A ? NULL ? -999");
    assert_reads(
        "observation\n1\n-999\n9\n1\n9\n",
        json!({"missing": ["-999"], "bins": 2}),
        "under 5 ? from 5 under 5 from 5",
    );
    assert_reads("episode,observation\n1,a\nNA,b\n2,c\n", json!({"missing": ["NA"]}), "a b | c");
}

#[test]
fn an_empty_line_in_one_column_means_what_the_user_says() {
    for ending in ["\n", "\r\n", "\r", ",\n"] {
        let text = "observation\na\nb\n\n\nc\nd\n\n".replace('\n', ending);
        for (meaning, expected) in [("ignore", "a b c d"), ("missing", "a b ? ? c d"), ("end", "a b | c d")] {
            assert_reads(&text, json!({"empty_lines": meaning}), expected);
        }
    }
    assert_reads("observation\r\r\na\r\r\nb\r\r\nc\r\r\n", json!({}), "a b c");
}

#[test]
fn times_are_ordered_in_every_spelling() {
    for times in [
        ["-2", "9", "10", "1e2"],
        ["0,5", "0,75", "2", "10,25"],
        ["1700000000000000001", "1700000000000000002", "1700000000000000003", "1700000000000001000"],
        ["t1", "t2", "t10", "t11"],
        ["2023-12-31", "2024-01-01 00:00:01", "2024-01-01T00:00:01.5", "2024-01-01 9:00"],
        [
            "2024-01-01T12:00+05:00",
            "2024-01-01T08:00Z",
            "2024-01-01 09:00:00 UTC",
            "2024-01-01 05:00:00 -0500",
        ],
        ["2024/1/9", "2024/1/10", "2024/2/1", "2024/10/1"],
        ["31/12/2023", "2/1/2024", "1/2/2024", "13/2/2024"],
        ["12/31/99", "1/2/00", "2/1/00", "2/13/00"],
        ["31.12.2023 23:59", "01.01.2024 00:00", "02.01.2024 08:00", "01.02.2024 07:00"],
        ["1/13/2024 12:05 AM", "1/13/2024 1:00 AM", "1/13/2024 12:00 PM", "1/13/2024 1:00:00 pm"],
        ["9-Apr-24", "10-Apr-24", "1-Aug-24", "1-Jan-25"],
        ["Mon, 1 April 2024 10:00:00 GMT", "April 2, 2024", "Aug 1 2024 3:00 PM", "01SEP2024:10:00:00"],
        ["2023-12", "2024-01", "2024-02", "2024-10"],
        ["20240101T090000", "20240101T100000", "20240102T080000", "20241001T000000"],
        ["9:59:00", "10:00:00", "10:00:01", "25:00:00"],
        [
            "2024-10-27 02:30:00 CEST",
            "2024-10-27 02:10:00 CET",
            "2024-10-27 01:20:00 +0000 UTC",
            "2024-10-27 10:00 JST",
        ],
        [
            "Tue Feb 20 08:59:00 2024",
            "Fri Mar  1 08:00:00 2024",
            "March 2nd, 2024 at 8:59 AM",
            "Sun Mar 03 2024 01:00:00 GMT+0100 (CET)",
        ],
        ["20.02.2024 08.59.00", "20.02.2024 09.00.00", "21.02.2024 08.00.00", "01.03.2024 07.00.00"],
        ["20240220_085900", "20240220_100000", "20240221_080000", "20241001_000000"],
        ["2012Q3", "2012Q4", "2013Q1", "2013Q2"],
        ["0 days 08:59:00", "0 days 23:00:00", "2 days 01:00:00", "10 days 00:00:00"],
        ["-1 s", "1.25 s", "1.5 s", "10 s"],
        ["0:59.5", "1:02.25", "1:02.5", "10:00.0"],
    ] {
        let text =
            format!("when;observation\n{};c\n{};a\n{};d\n{};b\n", times[2], times[0], times[3], times[1]);
        assert_reads(&text, json!({"time": "when"}), "a b c d");
    }
    assert_reads("t\tobservation\n0,500\ta\n10,000\tc\n2,500\tb\n", json!({"time": "t"}), "a b c");
    let refusal = |text| Dataset::parse("log", text, &reading(json!({"time": "t"}))).unwrap_err();
    assert_mentions(&refusal("t,observation\n1,a\nsoon,b\n"), "Line 3|“soon”|column “t”");
    assert_mentions(&refusal("t,observation\n13/1/2024,a\n1/13/2024,b\n"), "Line 3|“1/13/2024”");
    assert_mentions(&refusal("t,observation\n1,a\n,b\n"), "Line 3|is empty");
    for time in ["25:00", "10:61", "10:00:99"] {
        let text = format!("t,observation\n2024-01-01 10:00,a\n2024-01-01 {time},b\n");
        assert_mentions(&Dataset::parse("log", &text, &reading(json!({"time": "t"}))).unwrap_err(), "Line 3");
    }
    assert_mentions(&refusal("t,observation\n59:59,a\n1:00:00,b\n"), "Line 3|“1:00:00”");
    assert_mentions(&refusal("t,observation\n20. Mär 2024 08:59,a\n"), "Line 2|cannot be ordered");
    assert_mentions(&refusal("t,observation\n2024-02-28,a\n2024-02-30,a\n"), "Line 3|“2024-02-30”");
}

#[test]
fn rows_move_only_as_far_as_the_choices_say() {
    let text = "episode,t,observation\nx,2,a\ny,5,b\nx,1,c\nx,2,d\ny,6,e\n";
    assert_reads(text, json!({"time": "t"}), "c a d | b e");
    assert_reads(text, json!({"time": "", "returning": "gather"}), "a c d | b e");
    assert_reads(text, json!({"returning": "new"}), "a | b | c d | e");
    let days = "date,clock,observation\n2024-01-02,1:00,c\n2024-01-01,23:00,b\n2024-01-01,9:00,a\n";
    assert_reads(days, json!({"time": "date,clock"}), "a b c");
    let flagged = "t,observation,end,cut\n0,a,0,no\n1,b,1,no\n0,c,0,no\n1,d,0,yes\n0,e,0,no\n1,f,0,no\n";
    for choices in
        [json!({"done": "end,cut"}), json!({"done": "end,cut", "time": "t"}), json!({"restart": "t"})]
    {
        assert_reads(flagged, choices, "a b | c d | e f");
    }
    assert_reads(
        "t,observation,end\n3,d,1\n2,c,0\n1,b,1\n0,a,0\n",
        json!({"done": "end", "time": "t"}),
        "a b | c d",
    );
}

#[test]
fn several_columns_join_and_only_measurements_are_binned() {
    let rows = (0..20).map(|row| format!("{},{}\n", row % 2, row % 2 * 100 + row));
    let text = rows.fold("\"side, chosen\",ms\n".to_owned(), |text, row| text + &row);
    let choices = json!({"observation": "side, chosen,ms", "bins": 2});
    assert_reads(&text, choices.clone(), &["0+under 60 1+from 60"; 10].join(" "));
    let model = FittedModel::from_json(&fit(&text, &reading(choices), "markov").to_json().unwrap()).unwrap();
    let later = model.parse_log("ms,\"side, chosen\"\n61,0\n,1\n59,1\n", &reading(json!({}))).unwrap();
    assert_eq!(brief(&later), "0+from 60 ? 1+under 60");
    assert_reads("x,y,observation\na+b,c,1\na,b+c,2\n", json!({"episode": "x,y"}), "1 | 2");
    let both = Dataset::parse("log", "x,y\na+b,c\na,b+c\n", &reading(json!({"observation": "x,y"})));
    assert_mentions(&both.unwrap_err(), "same observation “a+b+c”");
}

#[test]
fn a_transition_is_its_action_and_its_next_observation() {
    let text = "state,action,state',done\na,go,b,0\nb,stay,c,1\nc,go,a,1\n";
    assert_reads(text, json!({"observation": "state", "done": "done"}), "start:a go:b stay:c | start:c go:a");
    assert_reads(
        "observation,action,next_observation\n1,go,2\n3,go,1\n",
        json!({"time": ""}),
        "start:1 go:2 | start:3 go:1",
    );
    assert_reads("observation,action,next_observation\n1,go,2\n", json!({"next_observation": ""}), "go:1");
}

#[test]
fn rows_are_kept_by_any_value_of_a_column_and_by_all_columns() {
    let text = "episode,x,y,observation\n1,no,1,\u{fffd}\n,a,1,p\n,b,1,q\n,b,2,r\n";
    assert_reads(text, json!({"where": ["x=a", "x=b", "y=1"]}), "p q");
    assert_reads("3 2\n1 2 0 1\n0 1 0\n1 0\n", json!({"where": ["label=1"]}), "0 1 end | end");
}

#[test]
fn episodes_may_lie_in_rows_cells_lines_and_records() {
    let expected = "a ? b | c";
    assert_reads("id,08:00,09:00,10:00,x\n7,a,,b,1\n8,c,,,2\n", json!({"columns": "08:00:10:00"}), expected);
    assert_reads(
        "a,,b\nc\nc,,\n",
        json!({"layout": "wide", "header": false, "columns": "1:"}),
        "a ? b | c | c",
    );
    assert_reads("observation\na--b\nc\n", json!({"step_separator": "-"}), expected);
    assert_reads("observation\n\"['a', '', 'b']\"\n['c']\n", json!({"step_separator": ","}), expected);
    assert_reads("action,observation\nx>y,a>b\nz,c>d\n", json!({"step_separator": ">"}), "x:a y:b | z:c z:d");
    assert_reads("id,observation\n1,ab\n2,c\n", json!({"layout": "long", "split": "characters"}), "a b | c");
    assert_reads("a NA b\n\nc\n", json!({"layout": "lines", "missing": ["NA"]}), expected);
    assert_reads("[[\"a\", null, \"b\"], [], [\"c\"]]", json!({}), expected);
    assert_reads("[\"a\", null, \"b\"]\n[\"c\"]\n", json!({}), expected);
    assert_reads("[1.0, 2.50, true]", json!({}), "1.0 2.50 true");
    assert_reads(
        "[[[\"x\", \"a\"], [\"y\", 2]], [{\"observation\": \"c\", \"action\": \"z\", \"more\": [1]}]]",
        json!({}),
        "x:a y:2 | z:c",
    );
    assert_reads("[[\"action\", \"observation\"], [\"x\", 1], [\"y\", 2]]", json!({}), "x:1 y:2");
    let reads = assert_reads(";old\n>one first\nAC\nG\n>two\nT\n", json!({}), "A C G | T");
    assert_eq!(reads.episode_names(), ["one", "two"]);
}

#[test]
fn what_r_and_numpy_add_and_unused_columns_change_nothing() {
    for text in [
        "\"observation\"\n\"1\" \"a\"\n\"2\" \"b\"\n\"3\" \"a\"\n",
        "episode,observation\nfirst,1,a\nsecond,1,b\nthird,1,a\n",
        "\"\",\"observation\"\n\"1\",\"a\"\n\"2\",\"b\"\n\"3\",\"a\"\n",
        "# A run\n# episode observation\n1 a\n1 b\n1 a\n",
        "# observation\na\nb\na\n",
        "episode,observation,size,\nepisode,observation,x,y\n1,a,1,1\n1,b,1,1\n1,a,1,1\n",
        "# episode, observation\n1 a\n1 b\n1 a\n",
        "Pilot,\n\"# episode\",observation\n1,a\n1,b\n1,a\n",
        "step,observation\n1,a,\n2,b,\n3,a,\n",
        "observation,reward,comment\na,much\nb,,late, and wet\na,1,\u{fffd}\n",
    ] {
        assert_reads(text, json!({}), "a b a");
    }
    assert_reads(
        "Pilot,\na,1\nb,2\na,1\na,1\n",
        json!({"header": false, "observation": "1", "action": ""}),
        "a b a a",
    );
    let sorted = Dataset::parse("log", "a,x\na,y\naction,observation\nb,x\na,y\n", &reading(json!({})));
    assert_mentions(&sorted.unwrap_err(), "2 rows above it");
}

#[test]
fn a_later_log_may_be_laid_out_as_the_first_or_be_tidy() {
    for (text, choices) in [
        ("id,t1,t2,t3\n1,a,b,a\n2,b,a,\n", json!({"layout": "wide", "columns": "t1:t3"})),
        ("aba\nba\n", json!({"layout": "lines", "split": "characters"})),
        ("1,a\n1,b\n1,a\n2,b\n2,a\n", json!({"header": false, "episode": "1", "observation": "2"})),
        (
            "k,who,t,saw\n1,1,3,a\n1,2,2,a\n0,1,1,z\n1,1,2,b\n1,1,1,a\n1,2,1,b\n",
            json!({"episode": "who", "time": "t", "observation": "saw", "where": ["k=1"]}),
        ),
    ] {
        let model =
            FittedModel::from_json(&fit(text, &reading(choices), "markov").to_json().unwrap()).unwrap();
        for later in [text, "episode,observation\n1,a\n1,b\n1,a\n2,b\n2,a\n"] {
            assert_eq!(brief(&model.parse_log(later, &reading(json!({}))).unwrap()), "a b a | b a", "{text}");
        }
    }
    let model = fit("t,observation\n13/1/2024,a\n1/2/2024,b\n", &reading(json!({"time": "t"})), "markov");
    assert_eq!(
        brief(&model.parse_log("t,observation\n1/2/2024,b\n2/1/2024,a\n", &reading(json!({}))).unwrap()),
        "a b"
    );
    let model = fit("observation,action,next_observation\na,go,b\nb,go,a\n", &reading(json!({})), "markov");
    let lacking = model.parse_log("observation,action\na,go\nb,go\n", &reading(json!({})));
    assert_mentions(&lacking.unwrap_err(), "no column “next_observation”");
}

#[test]
fn a_column_may_be_given_by_its_number_though_cells_hold_that_number() {
    let (text, choices) =
        ("choice,outcome\n1,0\n0,1\n1,2\n2,1\n", json!({"action": "1", "observation": "2"}));
    assert_reads(text, choices.clone(), "1:0 0:1 1:2 2:1");
    let later =
        fit(text, &reading(choices), "markov").parse_log("outcome,choice\n0,1\n", &reading(json!({})));
    assert_eq!(brief(&later.unwrap()), "1:0");
    assert_reads("id,1,2,3\n7,2,3,1\n8,1,1,2\n", json!({"columns": "1:3"}), "2 3 1 | 1 1 2");
}

#[test]
fn a_row_whose_cells_may_have_moved_is_refused() {
    let refusal = |text| Dataset::parse("log", text, &reading(json!({}))).unwrap_err();
    assert_mentions(&refusal("action observation rt\na x 3\nb  4\na y 5\n"), "Line 3|too few cells");
    assert_mentions(&refusal("rt,action,observation,memo\n1,a,x,\nb,y,ho\n2,b,y,\n"), "Line 3|too few cells");
    assert_mentions(&refusal("observation,memo\nx,\nrain, light,ho\nx,\n"), "Line 3|3 cells");
    assert_mentions(&refusal("action,observation\na,x\nobservation,action\nx,a\n"), "Line 3|second header");
    assert_reads("observation,memo\nx,\nx,late, wet\nObservation,Memo\ny\n", json!({}), "x x y");
    assert_reads("action observation rt\na \"\" 3\nb y 4\n", json!({}), "a:? b:y");
}

#[test]
fn a_flag_counts_in_any_spelling_and_on_a_row_that_is_left_out() {
    let text =
        "observation,done,is_first,ok\na,nein,1,y\nb,NA,0,y\nx,ja,0,n\nx,nein,1,n\nc,,0,y\nd,END,0,y\n";
    assert_reads(text, json!({"done": "done", "where": ["ok=y"]}), "a b | c d");
    assert_reads(text, json!({"restart": "is_first", "where": ["ok=y"]}), "a b | c d");
}

#[test]
fn records_of_nulls_and_lists_as_programs_print_them_are_read() {
    assert_reads(
        r#"[{"observation": 1, "x": 1}, {"observation": null, "x": null}, {"observation": 2}]"#,
        json!({}),
        "1 ? 2",
    );
    assert_reads(
        r#"[[["a", 1]], [["a", 1], [null, null], ["a", 2], ["a", 2]]]"#,
        json!({}),
        "a:1 | a:1 | a:2 a:2",
    );
    assert_reads("observation\n[1 2 1]\n[2 2]\n", json!({"step_separator": " "}), "1 2 1 | 2 2");
    assert_reads(
        "\"a\",\"b c\",,\n('d', 'e')\n",
        json!({"layout": "lines", "step_separator": ","}),
        "a b c | d e",
    );
    assert_reads("observation,\na,1\n\nb,2\n", json!({"empty_lines": "missing"}), "a ? b");
    let idle = assert_reads("a b\nb a\n", json!({"layout": "lines", "time": "t"}), "a b | b a");
    assert_mentions(&idle.notes().join(" "), "no effect on lines: “time”");
}

#[test]
fn a_later_log_is_asked_about_where_it_differs() {
    let later = |text: &str, choices: Value, later: &str| {
        let model =
            FittedModel::from_json(&fit(text, &reading(choices), "markov").to_json().unwrap()).unwrap();
        model.parse_log(text, &reading(json!({}))).unwrap();
        model.parse_log(later, &reading(json!({}))).map_or_else(|why| why.to_string(), |data| brief(&data))
    };
    let (falling, subjects) = ("t,observation\n2,a\n1,b\n", "rat,Lauf,observation\n1,1,a\n1,1,b\n");
    assert_eq!(
        later("id,t1,t2\n1,a,b\n", json!({"columns": "t1:t2"}), "id,t1,t2,t3,sex\n1,a,b,a,f\n"),
        "a b a"
    );
    assert_eq!(later(subjects, json!({"episode": ""}), "episode,observation\n1,a\n2,b\n"), "a | b");
    assert_eq!(later("a b a", json!({"split": "words"}), "episode,observation\n1,a\n1,b\n"), "a b");
    assert_mentions(&later(falling, json!({"time": ""}), "stamp,observation\n2,a\n1,b\n"), "--time stamp");
    assert_mentions(
        &later(subjects, json!({"episode": "rat,Lauf"}), "rat,qq,observation\n1,1,a\n"),
        "no column “rat,Lauf”",
    );
    assert_mentions(&later(falling, json!({"where": ["t=1"]}), "u,observation\n1,a\n"), "“t=1”");
    let headed = format!("outcome\n{}", "a\nb\n".repeat(3));
    assert_mentions(&later("a\nb\n", json!({"header": false}), &headed), "--header");
}
