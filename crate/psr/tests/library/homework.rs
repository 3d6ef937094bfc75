//! Questions, their marking, students' files, a class's table, and the two ready assignments.

use proptest::prelude::*;
use psr::domain::Pair;
use psr::formats::link;
use psr::homework::MarkStatus::{Blank, Open, Right, Wrong};
use psr::homework::{
    AnswerForm, Assignment, ClassEntry, ClassTable, HomeworkQuestion, MarkStatus, Marker, StudentAnswer,
    Submission, hand_out,
};
use psr::{Registry, Source};

fn lesson(blocks: &[&str]) -> String {
    blocks.iter().map(|block| format!("Words.\n\n```question\n{block}\n```\n")).collect()
}

fn question(lines: &str) -> HomeworkQuestion {
    HomeworkQuestion::read(&format!("id: q\nask: What?\n{lines}")).unwrap()
}

fn typed(text: &str) -> StudentAnswer {
    StudentAnswer { text: text.into(), ..StudentAnswer::default() }
}

fn chosen(options: &[&str]) -> StudentAnswer {
    StudentAnswer {
        options: options.iter().map(|option| option.to_string()).collect(),
        ..StudentAnswer::default()
    }
}

fn tuned(learner: &str, settings: &[(&str, &str)]) -> StudentAnswer {
    let settings = settings.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    StudentAnswer { learner: learner.into(), settings, ..StudentAnswer::default() }
}

fn status(question: &HomeworkQuestion, answer: &StudentAnswer) -> MarkStatus {
    question.mark(answer, Marker::Teacher).status
}

#[test]
fn a_number_is_read_as_people_type_it_and_held_against_its_tolerance() {
    let near = question("kind: number\nanswer: 0.75\nwithin: 0.01");
    for text in ["0.75", " .75 ", "0,750", "3/4", "3 / 4", "75%", "75 %", "7.5e-1", "0.76", "0.74"] {
        assert_eq!(status(&near, &typed(text)), Right, "{text}");
    }
    for (text, expected) in [("0.7601", Wrong), ("−0.75", Wrong), ("75", Wrong), (" ", Blank)] {
        assert_eq!(status(&near, &typed(text)), expected, "{text}");
    }
    for text in ["NaN", "inf", "1/0", "about 0.75", "0 75", "1,000"] {
        assert_eq!(status(&near, &typed(text)), Open, "{text}");
    }
    for (lines, inside, outside) in [
        ("answer: 20000", "20 000", "20001"),
        ("answer: 0.5", "0.505", "0.506"),
        ("answer: 200\nwithin: 5%", "190", "189"),
    ] {
        let question = question(&format!("kind: number\n{lines}"));
        assert_eq!([inside, outside].map(|text| status(&question, &typed(text))), [Right, Wrong], "{lines}");
    }
}

#[test]
fn a_number_that_is_wrong_only_in_its_per_cent_sign_is_left_for_the_teacher() {
    for (right, expected) in [("85", [Right, Open, Wrong, Wrong]), ("85%", [Open, Right, Right, Wrong])] {
        let question = question(&format!("kind: number\nanswer: {right}"));
        assert_eq!(
            ["85", "85 %", "0.85", "80%"].map(|text| status(&question, &typed(text))),
            expected,
            "{right}"
        );
    }
}

#[test]
fn a_choice_needs_exactly_the_correct_options_in_any_order() {
    let several = question("kind: choice\ncorrect: a\noption: b\ncorrect: c");
    let answers: [&[&str]; 5] = [&["c", "a"], &["a"], &["a", "b", "c"], &["a", "reworded"], &[]];
    assert_eq!(answers.map(|options| status(&several, &chosen(options))), [Right, Wrong, Wrong, Open, Blank]);
}

#[test]
fn a_world_is_held_against_each_condition() {
    let paint = Source::builtin("paint").unwrap().to_pomdp().unwrap();
    let lines = "states: 2 to 4\nactions: at most 3\nobservations: 2\ndimension: less than states";
    let mark = question(&format!("kind: world\n{lines}")).mark(&typed(&paint), Marker::Student);
    assert_eq!((mark.status, mark.conditions), (Wrong, vec![(4, true), (4, false), (2, true), (2, true)]));

    let stuck = "discount: 0.9\nvalues: reward\nstates: 3\nactions: 1\nobservations: 1\nstart: 1 0 0\nT: 0\n0 1 0\n0 1 0\n1 0 0\nO: * uniform";
    let reached = question("kind: world\nreachable states: more than 1");
    assert_eq!(reached.mark(&typed(stuck), Marker::Student).conditions, [(2, true)]);
    assert!(reached.mark(&typed("a,b\n1,2"), Marker::Student).note.unwrap().starts_with("This is no .POMDP"));
    let dense =
        "discount: 0.9\nvalues: reward\nstates: 720\nactions: 1\nobservations: 2\nT: * uniform\nO: * uniform";
    assert!(reached.mark(&typed(dense), Marker::Student).note.unwrap().contains("The limit is 1,000,000"));
}

#[test]
fn a_student_cannot_change_a_learners_experiment() {
    let question = question(
        "kind: learner\nexperiment: https://example.org/#v=3&domain=tiger&learner=cg&cg.window=9&steps=700&seed=4&view=data\n\
         at most: 0.1\nlearners: markov, code\nmarking seed: 77\nseconds: 2",
    );
    let pairs = |answer: &StudentAnswer, marker| {
        link::pairs(&question.mark(answer, marker).run.unwrap().link).unwrap()
    };
    let own = pairs(&tuned("markov", &[("order", "1")]), Marker::Student);
    let values = ["domain", "learner", "steps", "seed", "trials", "markov.order", "cg.window", "view"];
    assert_eq!(
        values.map(|key| link::last(&own, key).unwrap_or("")),
        ["tiger", "markov", "700", "4", "1", "1", "", ""]
    );

    let code = StudentAnswer { text: "class A {}".into(), ..tuned("code", &[("seconds", "3600")]) };
    let marked = pairs(&code, Marker::Teacher);
    assert_eq!(["seed", "code.seconds"].map(|key| link::last(&marked, key).unwrap()), ["77", "2"]);
    for answer in
        [tuned("markov", &[("steps", "9")]), tuned("markov", &[("order", "1&steps=9")]), tuned("auto", &[])]
    {
        let mark = question.mark(&answer, Marker::Teacher);
        assert_eq!((mark.status, mark.run), (Wrong, None));
    }
    assert_eq!(question.mark_run(Ok(&[])).status, Open);
}

#[test]
fn a_learners_settings_take_a_decimal_comma_and_never_the_true_tests() {
    let question = question("kind: learner\nexperiment: #domain=tiger\nat most: 0.1\nlearners: cg, cg-plus");
    let mark = |learner, key, value| question.mark(&tuned(learner, &[(key, value)]), Marker::Teacher);
    assert!(mark("cg", "floor", "0,02").run.unwrap().link.contains("cg.floor=0.02"));
    for learner in ["cg", "cg-plus"] {
        assert!(mark(learner, "given", "0").run.is_some());
        assert!(mark(learner, "given", "1").note.unwrap().contains("must be off"));
    }
}

#[test]
fn a_badly_written_question_names_its_line_and_spares_the_others() {
    let good = "id: good\nkind: text\nask: Why?";
    for (lines, line, words) in [
        ("kind: essay", 3, "It takes one of: number, choice, text, world, learner"),
        ("kind: number", 0, "such as “answer: 0.75”"),
        ("kind: number\nanwser: 1", 4, "“anwser” is no key of a number question"),
        ("kind: number\nanswer: 1,000", 4, "could mean 1000 or 1.000"),
        ("kind: number\nanswer: 1\nanswer: 2", 5, "given twice"),
        ("kind: text\nmore words", 4, "indent it"),
        ("kind: text\npoints: -1", 4, "from 0 to 1000"),
        ("kind: choice\noption: a\noption: b", 0, "“correct: …”"),
        ("kind: choice\noption: a\ncorrect: a", 5, "listed twice"),
        ("kind: world", 0, "such as “dimension"),
        ("kind: world\nstates: many", 4, "“at least 3”"),
        ("kind: learner\nexperiment: #domain=tiger&seed=random", 4, "no random seed"),
        ("kind: learner\nexperiment: #domain=tiger&step=5", 4, "“step” is not a setting"),
        ("kind: learner\nexperiment: #domain=tiger\nat most: 1\nlearners: best", 6, "no learner “best”"),
    ] {
        let read = Assignment::read("A", &lesson(&[&format!("id: bad\nask: What?\n{lines}"), good]));
        let [mistake] = &read.mistakes[..] else { panic!("{lines} was accepted") };
        assert!(mistake.message.contains(words), "{}", mistake.message);
        assert_eq!((mistake.number, mistake.line, read.questions[0].number), (1, 3 + line, 2), "{lines}");
    }
    assert!(
        Assignment::read("A", &lesson(&[good, good])).mistakes[0].message.contains("has the id “good” too")
    );
    assert!(
        Assignment::read("A", &format!("```question\n{good}")).mistakes[0].message.contains("not closed")
    );
}

#[test]
fn questions_are_found_in_lists_and_quotes_and_not_in_comments_or_examples() {
    let block = |id: &str| format!("```question\nID: {id}\nKind: Text\nask: One,\n\n  two.\n```\n");
    let text = [
        format!("> {}\n\n", block("quoted").trim().replace('\n', "\n> ")),
        format!("1. {}\n\n", block("listed").trim().replace('\n', "\n   ")),
        format!("<!--\n{}-->\n````\n{}````\n", block("comment"), block("example")),
        block("windows").replace('\n', " \r\n"),
    ];
    let read = Assignment::read("A", &text.concat());
    let found: Vec<_> = read.questions.iter().map(|question| (&*question.id, &*question.ask)).collect();
    assert_eq!(found, ["quoted", "listed", "windows"].map(|id| (id, "One,\n\ntwo.")));
}

#[test]
fn a_students_copy_shows_no_answer_and_holds_only_those_that_are_checked_at_once() {
    let own = lesson(&[
        "id: now\nkind: number\nask: A?\nanswer: 4711\nexplain: SECRET",
        "id: pick\nkind: choice\nask: B?\noption: x\ncorrect: y\ncorrect: z",
        "id: later\nkind: number\nask: C?\nanswer: 4711\ncheck: later",
        "id: words\nkind: text\nask: D?\nanswer: SECRET",
        "id: run\nkind: learner\nask: E?\nexperiment: #domain=tiger\nat most: 1\nmarking seed: 4711\nstarter:\n  a\n\n    b",
        "id: broken\nkind: number\nask: F?\nanswer: 4711 SECRET",
    ]) + "<!-- SECRET\n4711 -->";
    let copy = hand_out(&own);
    assert!(["4711", "SECRET", "correct"].iter().all(|secret| !copy.contains(secret)), "{copy}");
    let sealed: Vec<&str> = copy.lines().filter_map(|line| line.strip_prefix("sealed: ")).collect();
    assert_eq!(sealed[2..], ["nothing"; 3]);
    assert_eq!(hand_out(&copy), copy);
    assert_eq!(hand_out(&copy.replace("check: later", "check: later\nanswer: 4711")), copy);

    let Assignment { questions, mistakes, .. } = Assignment::read("A", &copy);
    let mark = questions[0].mark(&typed("4711"), Marker::Student);
    assert_eq!((mark.status, mark.explanation.as_deref()), (Right, Some("SECRET")));
    assert_eq!(questions[0].mark(&typed("1"), Marker::Student).explanation, None);
    assert!(
        matches!(&questions[1].form, AnswerForm::Choice { options, several: true } if options == &["x", "y", "z"])
    );
    assert_eq!(
        [chosen(&["y", "z"]), chosen(&["y"])].map(|answer| status(&questions[1], &answer)),
        [Right, Wrong]
    );
    assert_eq!(status(&questions[2], &typed("4711")), Open);
    assert!(
        matches!(&questions[4].form, AnswerForm::Learner { task } if task.starter.as_deref() == Some("a\n\n  b"))
    );
    assert_eq!(mistakes.len(), 1);

    let later = &Assignment::read("A", &own).questions[2];
    assert_eq!(
        [Marker::Student, Marker::Teacher].map(|by| later.mark(&typed("4711"), by).status),
        [Open, Right]
    );
}

const VERSION_1: &str = r#"{ "format": "psr-playground-homework", "version": 1, "assignment": "A", "name": "Student 1",
  "saved": "2027-01-05T10:00:00.000Z", "score": 10, "answers": [{ "id": "q", "text": "1", "points": 10 }] }"#;

#[test]
fn a_students_file_is_read_or_refused_with_its_cause() {
    let read = Submission::read(VERSION_1).unwrap().submission;
    assert_eq!(
        (&*read.name, read.answers),
        ("Student 1", vec![StudentAnswer { id: "q".into(), ..typed("1") }])
    );
    for (text, words) in [
        (VERSION_1[..150].into(), "cut short"),
        (VERSION_1.replace("\"version\": 1", "\"version\": 2"), "needs a newer"),
        (VERSION_1.replace("Student 1", " \\u0000"), "name is missing"),
        (VERSION_1.replace("[{", "[{ \"id\": \"q\" }, {"), "answers “q” twice"),
        (VERSION_1.replace("\"1\"", "[]"), "damaged"),
        (VERSION_1.replace("homework", "model"), "not a student's answers"),
        (String::new(), "empty"),
        (" ".repeat(5_000_001), "The limit is 5,000,000"),
    ] {
        let why = Submission::read(&text).unwrap_err().0;
        assert!(why.contains(words), "{why}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_answer_comes_back_from_its_file(text in any::<String>(), option in any::<String>()) {
        let answers = vec![StudentAnswer { id: "q".into(), options: vec![option], ..typed(&text) }];
        let submission = Submission { assignment: "A".into(), name: "\"S\\".into(), saved: String::new(), answers };
        prop_assert_eq!(Submission::read(&submission.clone().write().unwrap()).unwrap().submission, submission);
    }

    #[test]
    fn an_edited_lesson_keeps_its_questions_when_handed_out(place in 0..3000usize, edit in "[ \n`>:é0-9a-z<!-]{0,4}", cut in 0..20usize) {
        let mut letters: Vec<char> = ready("1-homework-beliefs").chars().collect();
        letters.splice(place..place + cut, edit.chars());
        let text: String = letters.into_iter().collect();
        let asked = |text: &str| -> Vec<_> {
            Assignment::read("A", text).questions.into_iter().map(|one| (one.id, one.number, one.points)).collect()
        };
        prop_assert_eq!(asked(&hand_out(&text)), asked(&text));
    }
}

#[test]
fn a_class_has_a_row_for_each_file_and_its_text_is_never_a_formula() {
    let blocks =
        ["id: a\nkind: number\nask: A?\nanswer: 1\npoints: 0.1", "id: b\nkind: text\nask: B?\npoints: 2"];
    let entry = |file: &str, name: &str, answer: &str, given: &str| ClassEntry {
        file: file.into(),
        name: name.into(),
        assignment: "A".into(),
        answers: vec![(answer[..1].into(), answer.into())],
        earned: vec![Some(0.1), None],
        given: vec![String::new(), given.into()],
        ..ClassEntry::default()
    };
    let entries = [
        entry("1", "=SUM(A1), \"x\"", "a1", "0,2"),
        entry("2", "S", "a1", "3"),
        entry("3", "s", "a1", ""),
        entry("4", "S", "z1", "2"),
        ClassEntry { assignment: "B".into(), ..entry("5", "T", "a1", "") },
        ClassEntry { file: "@6".into(), problem: Some("Damaged.".into()), ..ClassEntry::default() },
    ];
    let table = ClassTable::new(&Assignment::read("A", &lesson(&blocks)), &entries);
    assert_eq!(
        table.csv,
        r#"name,total,out_of,unmarked,q_a,q_b,file,saved,note
"'=SUM(A1), ""x""",0.3,2.1,0,0.1,0.2,1,,
S,0.1,2.1,1,0.1,,2,,"The same name is on “4”, with other answers."
s,,,,,,3,,"It is a duplicate of “2”, which is marked."
S,2.1,2.1,0,0.1,2,4,,"The same name is on “2”, “3”, with other answers. It answers 1 question that your copy does not have: “z”."
T,,,,,,5,,It answers another assignment: “B”.
,,,,,,'@6,,Damaged.
"#
    );
    assert_eq!(table.rows[1].cells[1].problem.as_deref(), Some("Give a number from 0 to 2."));
}

fn ready(name: &str) -> String {
    std::fs::read_to_string(format!("../../www/src/views/lessons/assignments/{name}.md")).unwrap()
}

fn ready_question(text: &str, id: &str) -> HomeworkQuestion {
    let assignment = Assignment::read("A", text);
    assert_eq!(assignment.mistakes, []);
    assignment.questions.into_iter().find(|question| question.id == id).unwrap()
}

fn kept(name: &str) -> String {
    std::fs::read_to_string(format!("../../tests/fixtures/version-1/{name}")).unwrap()
}

/// The file names a ready assignment's title, ids and options, so those must stay too.
#[test]
fn a_students_file_of_version_1_keeps_its_marks() {
    let Submission { assignment: name, answers, .. } =
        Submission::read(&kept("student.homework.json")).unwrap().submission;
    let text = ready("2-homework-dimension");
    assert!(text.starts_with(&format!("# {name}\n")));
    let points = answers.iter().map(|answer| {
        let question = ready_question(&text, &answer.id);
        let mark = question.mark(answer, Marker::Teacher);
        mark.run.map_or(mark.points, |run| {
            question.mark_run(Ok(&run.rows(&mut Registry::default()).unwrap())).points
        })
    });
    assert_eq!(points.collect::<Vec<_>>(), [Some(1.0), Some(1.0), Some(3.0), Some(3.0), None]);
}

#[test]
fn a_students_copy_of_version_1_still_checks_answers() {
    let text = kept("students-copy.md");
    let answers =
        [("heads", typed("1/2")), ("heads", typed("1")), ("sides", chosen(&["Two"])), ("why", typed("So."))];
    let statuses =
        answers.map(|(id, answer)| ready_question(&text, id).mark(&answer, Marker::Student).status);
    assert_eq!(statuses, [Right, Wrong, Right, Open]);
}

/// The browser tests run its filter, since that is JavaScript.
#[test]
fn the_first_assignments_answers_follow_from_the_worlds() {
    let text = ready("1-homework-beliefs");
    let [tiger, float_reset] = ["tiger", "float-reset"].map(|name| Source::builtin(name).unwrap());
    let (tiger, float_reset) = (tiger.tables().unwrap(), float_reset.tables().unwrap());
    let [left, right, open] = [Pair::new(0, 0), Pair::new(0, 1), Pair::new(1, 0)];
    let left_after =
        |history: &[Pair]| tiger.probability(&[history, &[left]].concat()) / tiger.probability(history);
    let from_sides = tiger.outcome_vector(&[left, left]);
    let (float, was_home) = (Pair::new(0, 0), Pair::new(1, 1));
    let home_after = |floats: usize| float_reset.probability(&[vec![float; floats], vec![was_home]].concat());
    assert_eq!([1, 2, 3].map(home_after), [0.5, 0.5, 0.375]);
    for (id, truth) in [
        ("belief", from_sides[0] / (from_sides[0] + from_sides[1])),
        ("prediction", left_after(&[left, left])),
        ("three-floats", home_after(3)),
    ] {
        let question = ready_question(&text, id);
        let statuses =
            [0.0, 0.0019, -0.0019, 0.003].map(|off| status(&question, &typed(&(truth + off).to_string())));
        assert_eq!(statuses, [Right, Right, Right, Wrong], "{id}");
        let explanation = question.mark(&typed(&truth.to_string()), Marker::Student).explanation.unwrap();
        assert!(id == "three-floats" || explanation.contains(&format!("= {truth:.3}")), "{explanation}");
    }
    let histories: [(&str, &[Pair]); 4] = [
        ("Hear left, left.", &[left, left]),
        ("Hear left, right, left.", &[left, right, left]),
        ("Hear left, right.", &[left, right]),
        ("Hear left, then open a door.", &[left, open]),
    ];
    for (option, history) in histories {
        let is_same = (left_after(history) - left_after(&[left])).abs() < 1e-12;
        assert_eq!(
            status(&ready_question(&text, "same-state"), &chosen(&[option])),
            if is_same { Right } else { Wrong }
        );
    }
}

#[test]
fn the_second_assignments_answers_follow_from_its_table_and_its_world_exists() {
    let text = ready("2-homework-dimension");
    let numbers =
        |line: &str| line.split('|').filter_map(|cell| cell.trim().parse().ok()).collect::<Vec<f64>>();
    let table: Vec<Vec<f64>> = text.lines().map(numbers).filter(|row| row.len() == 5).collect();
    assert_eq!(table.len(), 4);
    // By Gram-Schmidt. Column 0 numbers the states.
    let rank = |columns: &[usize]| {
        let mut basis = Vec::<Vec<f64>>::new();
        let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        for &column in columns {
            let mut rest: Vec<f64> = table.iter().map(|row| row[column]).collect();
            for earlier in &basis {
                let share = dot(&rest, earlier) / dot(earlier, earlier);
                rest.iter_mut().zip(earlier).for_each(|(entry, part)| *entry -= share * part);
            }
            basis.extend((dot(&rest, &rest) > 1e-12).then_some(rest));
        }
        basis.len()
    };
    let full = rank(&[1, 2, 3, 4]);
    assert_eq!(status(&ready_question(&text, "rank"), &typed(&full.to_string())), Right);
    let sets: [(&str, &[usize]); 4] = [
        ("The empty test, A and B", &[1, 2, 3]),
        ("The empty test, A and C", &[1, 2, 4]),
        ("A, B and C", &[2, 3, 4]),
        ("A and C", &[2, 4]),
    ];
    let spanning: Vec<&str> =
        sets.iter().filter(|(_, columns)| rank(columns) == full).map(|set| set.0).collect();
    assert_eq!(status(&ready_question(&text, "core-tests"), &chosen(&spanning)), Right);

    let world = ready_question(&text, "small-dimension");
    let split_circle = "discount: 0.9\nvalues: reward\nstates: 4\nactions: 1\nobservations: 2\n\
                        T: 0\n0 0.5 0.5 0\n0 0 0 1\n0 0 0 1\n1 0 0 0\nO: 0\n0 1\n1 0\n1 0\n1 0";
    assert_eq!(status(&world, &typed(split_circle)), Right);
    for name in ["tiger", "paint", "float-reset", "network"] {
        assert_eq!(
            status(&world, &typed(&Source::builtin(name).unwrap().to_pomdp().unwrap())),
            Wrong,
            "{name}"
        );
    }
    assert_eq!(Source::builtin("cheese").unwrap().tables().unwrap().state_count(), 11);
}

#[test]
fn on_twenty_seeds_tuned_em_reaches_the_second_assignments_goal_and_naive_learners_miss_it() {
    let (text, mut registry) = (ready("2-homework-dimension"), Registry::default());
    let answers = [
        (tuned("em", &[("states", "30"), ("iterations", "60")]), Right),
        (tuned("em", &[("states", "11")]), Wrong),
        (tuned("markov", &[]), Wrong),
        (tuned("markov", &[("order", "2")]), Wrong),
    ];
    for seed in 1..=20 {
        let question = ready_question(&text.replace("&trials=2", &format!("&trials=2&seed={seed}")), "tune");
        for (answer, expected) in &answers {
            let run = question.mark(answer, Marker::Teacher).run.unwrap();
            assert!(run.link.contains(&format!("&seed={seed}&")));
            let mark = question.mark_run(Ok(&run.rows(&mut registry).unwrap()));
            assert_eq!(mark.status, *expected, "{answer:?} scores {:?} on seed {seed}", mark.score);
        }
    }
}

#[test]
fn a_students_file_is_known_by_its_name_or_its_opening() {
    use psr::homework::is_submission;
    let opening = r#"{ "format": "psr-playground-homework", "vers"#;
    let utf_16: Vec<u8> = opening.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(is_submission("Student 1.Homework (2).json", b""));
    assert!(is_submission("upload-17.txt", opening.as_bytes()) && is_submission("upload-17.txt", &utf_16));
    assert!(is_submission("class.zip", b"PK\x03\x04\x14\0a.homework.json"));
    assert!(!is_submission("homework.json", b"{}") && !is_submission("a.homework.model.json", b"{}"));
    assert!(!is_submission("log.csv", b"observation\na.homework.json\n"));
}
