//! The analysis of a log, and the uses of its states.

use crate::generated::{self, Hmm, diagonal};
use crate::support::finished;
use psr::explore::LocatedStates;
use psr::figures::{FigureKind, FigureOptions};
use psr::findings::Conclusion::{No, Unsure, Yes};
use psr::findings::{Conclusion, TaskResult};
use psr::methods::{Auto, Markov, Tpsr};
use psr::numeric::Rng;
use psr::{Analysis, Dataset, FittedModel, Link, Reading, Registry, SampleLog};
use std::sync::LazyLock;

const KINDS: [FigureKind; 9] = {
    use FigureKind::*;
    [Models, Reach, Sizes, Graph, Timeline, Episodes, Course, Subjects, Forecast]
};

fn mice_data() -> Dataset {
    SampleLog::ALL[0].dataset().unwrap()
}

/// Its tasks are done once, and arrive as text and last first, as they may from workers.
fn mice() -> Analysis {
    static RESULTS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let analysis = Analysis::new(&mice_data(), 1).unwrap();
        (0..analysis.task_count())
            .map(|task| analysis.start(task).unwrap().finish().unwrap().to_text())
            .collect()
    });
    let mut analysis = Analysis::new(&mice_data(), 1).unwrap();
    RESULTS
        .iter()
        .enumerate()
        .rev()
        .for_each(|(task, text)| analysis.add(task, TaskResult::from_text(text).unwrap()));
    analysis.show(None).unwrap();
    analysis
}

fn conclusions(data: &Dataset) -> [Conclusion; 3] {
    let answers = psr::analyse(data).unwrap().answers();
    [answers.past_helps, answers.order_matters, answers.beyond_last_k].map(Option::unwrap)
}

/// One episode, where `next` is given the observations so far.
fn sequence(steps: usize, next: impl Fn(&[usize], &mut Rng) -> usize) -> Dataset {
    let (mut seen, mut rng) = (Vec::new(), Rng::from_word(1));
    (0..steps).for_each(|_| seen.push(next(&seen, &mut rng)));
    Dataset::from_sequences([seen]).unwrap()
}

/// It repeats the bit of so many steps ago nine times in ten.
fn lagged(lag: usize) -> Dataset {
    sequence(5000, |seen, rng| {
        if seen.len() < lag { rng.below(2) } else { seen[seen.len() - lag] ^ usize::from(rng.chance(0.1)) }
    })
}

fn states_table(model: &FittedModel, data: &Dataset, before: bool) -> psr::Result<Vec<Vec<String>>> {
    let text: String = model.replay(data)?.states_csv(before, |pieces| pieces.collect())?;
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    Ok(reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect())
}

/// The texts of a well-formed document, and the names of its elements.
fn parsed(svg: &str) -> (String, Vec<String>) {
    use quick_xml::events::Event;
    let (mut reader, mut text, mut names) = (quick_xml::Reader::from_str(svg), String::new(), Vec::new());
    loop {
        let before = reader.buffer_position() as usize;
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                names.push(String::from_utf8_lossy(tag.name().as_ref().as_ref()).into())
            }
            Event::Text(_) | Event::GeneralRef(_) => text += &svg[before..reader.buffer_position() as usize],
            Event::Eof => return (quick_xml::escape::unescape(&text).unwrap().into(), names),
            _ => {}
        }
    }
}

#[test]
fn noise_a_chain_drift_and_hidden_states_each_get_their_own_answers() {
    assert_eq!(conclusions(&sequence(5000, |_, rng| rng.below(2))), [No; 3]);
    assert_eq!(conclusions(&lagged(1)), [Yes, Yes, No]);
    let rng = &mut Rng::from_word(1);
    let drifting = (0..60)
        .map(|day| (0..100).map(|_| rng.chance(0.1 + 0.8 * f64::from(day) / 60.0)).collect::<Vec<_>>());
    assert_eq!(conclusions(&Dataset::from_sequences(drifting).unwrap()), [Yes, No, Yes]);
    assert_eq!(conclusions(&generated::sticky_states(rng, 9000)), [Yes; 3]);
}

#[test]
fn the_last_steps_skip_lags_and_the_losses_are_near_the_entropies() {
    let answers = psr::analyse(&lagged(7)).unwrap().answers();
    assert_eq!((answers.last_k, answers.reach_steps), (Some(7), Some(8)));
    assert_ne!(answers.beyond_last_k, Some(Yes));
    assert!(
        (answers.models[0].bits - 1.0).abs() < 0.01 && (answers.models[1].bits - 0.469).abs() < 0.02,
        "{answers:?}"
    );
}

#[test]
fn a_lag_beyond_the_last_steps_is_found_and_order_is_found_beside_a_bias() {
    assert_eq!(conclusions(&lagged(20)), [Yes; 3]);
    let rng = &mut Rng::from_word(1);
    let episode = |_| {
        let (usual, mut seen) = (rng.below(8), 0);
        let step = |_| {
            seen = if rng.chance(0.12) {
                seen
            } else if rng.chance(0.5) {
                usual
            } else {
                rng.below(8)
            };
            seen
        };
        (0..150).map(step).collect::<Vec<_>>()
    };
    assert_eq!(conclusions(&Dataset::from_sequences((0..40).map(episode)).unwrap())[..2], [Yes; 2]);
}

#[test]
fn a_cycle_has_as_many_states_as_symbols_and_a_fixed_start_is_named_so() {
    let cards = |text: &str| {
        psr::analyse(&Dataset::from_sequences([text; 20].map(str::chars)).unwrap())
            .unwrap()
            .findings()
            .states
            .unwrap()
            .cards
    };
    assert_eq!(cards(&"abc".repeat(10)).len(), 3);
    let cards = cards(&format!("x{}", "ab".repeat(10)));
    let starts: Vec<_> = cards
        .iter()
        .filter(|card| card.share < 0.01)
        .map(|card| (&*card.title, card.recovery.len()))
        .collect();
    assert_eq!(starts, [("Start", 0)]);
}

#[test]
fn a_state_that_does_not_last_shows_its_own_observation_and_an_episodes_end_is_told() {
    let episodes = (0..200).map(|episode| {
        format!("{}b{}", "a".repeat(2 + episode % 5), if episode % 4 == 0 { "caab" } else { "" })
    });
    let data = Dataset::from_sequences(episodes.map(|text| text.chars().collect::<Vec<_>>())).unwrap();
    let cards = psr::analyse(&data).unwrap().findings().states.unwrap().cards;
    let is_b = |card: &&psr::findings::StateCard| {
        card.emissions.as_ref().is_some_and(|row| row.words.starts_with("Its own step: “b”"))
    };
    let card = cards.iter().find(is_b).unwrap();
    assert!(
        card.predictions[0].words.starts_with("Next: “c”")
            && card.leads.starts_with("Mostly its episode ends first."),
        "{card:?}"
    );
}

#[test]
fn subjects_that_are_alike_get_no_story_that_they_differ() {
    let hmm = Hmm { transitions: diagonal(2, 0.98), emissions: diagonal(2, 0.9), episode_length: 30 };
    for seed in 0..4 {
        let data = hmm.sample(&mut Rng::from_word(seed), 2700).0;
        let row = |(index, step): (usize, _)| {
            format!("s{},{},{}\n", index / 90, index / 30, data.log().label_of(step))
        };
        let text = format!(
            "subject,session,observation\n{}",
            data.steps().iter().enumerate().map(row).collect::<String>()
        );
        let reading = Reading { episode: Some("subject,session".into()), ..Reading::default() };
        let states = psr::analyse(&Dataset::parse("log", &text, &reading).unwrap())
            .unwrap()
            .findings()
            .states
            .unwrap();
        assert!(
            states.subject_column.is_some()
                && states.stories.iter().all(|story| story.figure != FigureKind::Subjects),
            "{states:?}"
        );
    }
}

#[test]
fn a_short_log_says_so_and_is_never_given_a_no() {
    let analysis = psr::analyse(&sequence(99, |seen, _| seen.len() % 2)).unwrap();
    assert!(
        analysis
            .answers()
            .note
            .unwrap()
            .starts_with("This log is too short to judge. It has 99 observed steps")
    );
    assert!(analysis.model().unwrap_err().to_string().contains("too short"));
    assert!(analysis.report("short.csv").unwrap().contains("too short to judge"));
    for steps in [99, 100, 3000] {
        assert_eq!(conclusions(&sequence(steps, |_, rng| rng.below(2))), [Unsure; 3]);
    }
}

#[test]
fn the_first_answer_needs_only_the_quick_tasks() {
    let mut analysis = Analysis::new(&mice_data(), 1).unwrap();
    assert_eq!(analysis.answers().past_helps, None);
    (0..5).for_each(|task| analysis.add(task, analysis.start(task).unwrap().finish().unwrap()));
    let answers = analysis.answers();
    assert_eq!((answers.past_helps, answers.beyond_last_k), (Some(Yes), None));
}

#[test]
fn the_sample_mice_give_up_their_story() {
    let states = mice().findings().states.unwrap();
    assert_eq!((states.count, states.subject_column.as_deref()), (3, Some("mouse")));
    assert!(states.cards.iter().all(|card| card.recovered == 5));
    let [learning, slow] = [0, 1].map(|place| &states.stories[place]);
    assert!(slow.words.contains("ranges from 5%") && slow.words.contains("% in “m4” to"), "{slow:?}");
    assert!(learning.words.contains("grows from 1") && learning.states == slow.states, "{learning:?}");
    let attentive = &states.cards[slow.states[0]].predictions;
    assert_eq!(
        [&attentive[0].words, &attentive[1].words],
        [
            "After tone “high”: “right”\u{a0}93%, “left”\u{a0}7%",
            "After tone “low”: “left”\u{a0}91%, “right”\u{a0}9%"
        ]
    );
}

#[test]
fn what_is_shown_is_what_a_fit_saves() {
    let mut analysis = mice();
    for (most, states) in [(100, None), (2, Some(2)), (1, Some(1))] {
        analysis.show(Some(most)).unwrap();
        let fitted = psr::fit(&mice_data(), Auto { states, ..Auto::default() }).unwrap();
        assert!(analysis.model().unwrap().to_json().unwrap() == fitted.to_json().unwrap(), "{most}");
        let stays = |cards: Vec<psr::findings::StateCard>| {
            cards.iter().map(|card| (card.share, card.mean_stay)).collect::<Vec<_>>()
        };
        assert_eq!(stays(analysis.findings().states.unwrap().cards), stays(fitted.state_cards().unwrap()));
    }
}

#[test]
fn names_are_saved_and_head_the_table_of_states_beside_the_files_own_columns() {
    let mut analysis = mice();
    let fingerprint = analysis.model().unwrap().fingerprint();
    analysis.name_states(&["=left".into(), " state ".into()]).unwrap();
    let model = FittedModel::from_json(&analysis.model().unwrap().to_json().unwrap()).unwrap();
    assert_eq!((model.states().unwrap().name(0), model.fingerprint()), ("=left", fingerprint));
    let table = states_table(&model, &mice_data(), false).unwrap();
    assert_eq!(
        table[0].join(" "),
        "episode step action observation state '=left state (2) 3 mouse session trial"
    );
    let text = SampleLog::ALL[0].file().0;
    assert_eq!(table.len(), text.lines().count());
    for (row, line) in table.iter().zip(text.lines()).skip(1) {
        assert_eq!([8, 9, 10, 2, 3].map(|place| &*row[place]).join(","), line);
        assert_eq!(
            row[4],
            table[0][5 + generated::likeliest(row[5..8].iter().map(|cell| cell.parse().unwrap()))]
        );
    }
    assert!(analysis.command("sample-mice").ends_with("--states 3 --name 1==left --name 2=state"));
    assert!(analysis.name_states(&vec!["a".into(); 4]).unwrap_err().to_string().contains("no state 4"));
}

#[test]
fn identifying_cells_follow_their_rows_through_sorting_filters_and_other_layouts() {
    let model =
        psr::fit(&Dataset::from_sequences(["abba"; 9].map(str::chars)).unwrap(), Auto::default()).unwrap();
    let rows = |text: &str, reading: Reading| {
        let table = states_table(&model, &Dataset::parse("log", text, &reading).unwrap(), false).unwrap();
        let last = 5 + model.states().unwrap().count();
        table
            .iter()
            .map(|row| [&row[..2], &row[3..4], &row[last..]].concat().join(" "))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let column = |name: &str| Some(name.to_string());
    let long = "rat,step,ok,observation\nx,20,1,b\n,10,1,a\ny,5,0,a\n,7,1,b\nx,30,1,a\n";
    let reading = Reading {
        episode: column("rat"),
        time: column("step"),
        r#where: Some(vec!["ok=1".into()]),
        action: column(""),
        ..Reading::default()
    };
    assert_eq!(rows(long, reading), "episode step observation rat, y 7 b y, x 10 a x, x 20 b x, x 30 a x");
    let wide = Reading { columns: column("t1:t2"), ..Reading::default() };
    assert_eq!(
        rows("subject,t1,t2\np,a,b\nq,b,\n", wide),
        "episode step observation subject, p 1 a p, p 2 b p, q 1 b q"
    );
}

#[test]
fn the_state_before_a_step_gives_its_prediction_and_not_every_model_has_states() {
    let data = mice_data();
    let (model, psr) = (mice().model().unwrap().clone(), psr::fit(&data, Tpsr::default()).unwrap());
    let summaries = model.states().unwrap().summaries();
    let rows = states_table(&model, &data, true)
        .unwrap()
        .into_iter()
        .skip(1)
        .zip(model.predict(&data).unwrap())
        .zip(data.steps());
    for ((row, prediction), step) in rows.take(400) {
        let terms = summaries.iter().zip(&row[5..]).map(|(state, cell)| {
            cell.parse::<f64>().unwrap() * state.predictions[usize::from(step.pair.action)][0]
        });
        assert!((terms.sum::<f64>() - prediction[0]).abs() < 1e-6);
    }
    assert!(states_table(&psr, &data, false).unwrap_err().to_string().contains("no hidden states"));
    assert_eq!(states_table(&psr, &data, true).unwrap()[1][4], "");
    assert!(
        states_table(&psr::fit(&data, Markov::default()).unwrap(), &data, true)
            .unwrap_err()
            .to_string()
            .contains("no state vector")
    );
}

#[test]
fn a_stay_is_that_under_the_actions_that_were_taken_in_the_state() {
    // A light that a press switches, and an owner who presses once in 20 steps while it is on and once in 4 while it is off.
    let (mut is_on, mut rng) = (false, Rng::from_word(1));
    let step = |_| {
        let presses = rng.chance(if is_on { 0.05 } else { 0.25 });
        is_on ^= presses;
        (presses, is_on)
    };
    let steps: Vec<(bool, bool)> = (0..20_000).map(step).collect();
    let model = psr::fit(&Dataset::from_episodes([&steps]).unwrap(), Auto::default()).unwrap();
    let mut states = model.states().unwrap().summaries();
    states.sort_by(|left, right| left.share.total_cmp(&right.share));
    assert_eq!(states.len(), 2);
    for (state, is_on) in states.iter().zip([false, true]) {
        let runs: Vec<_> =
            steps.chunk_by(|step, next| step.1 == next.1).filter(|run| run[0].1 == is_on).collect();
        let count = runs.concat().len() as f64;
        assert!((state.share - count / 20_000.0).abs() < 0.001, "{state:?}");
        assert!((state.mean_stay.unwrap() * runs.len() as f64 / count - 1.0).abs() < 0.01, "{state:?}");
    }
}

#[test]
fn a_forecast_and_the_surprises_are_those_of_a_cycle() {
    let clean = Dataset::from_sequences(["abc".repeat(300).chars()]).unwrap();
    let model = psr::fit(&clean, Auto::default()).unwrap();
    let broken = Dataset::from_sequences(
        ["abc".repeat(20), format!("{}aaa{}ab", "abc".repeat(20), "abc".repeat(20))]
            .iter()
            .map(|text| text.chars()),
    )
    .unwrap();
    let replay = model.replay(&broken).unwrap();
    let expected = |episode| {
        replay
            .forecast(episode, 0, 4)
            .unwrap()
            .into_iter()
            .map(|row| generated::likeliest(row.into_iter()))
            .collect::<Vec<_>>()
    };
    assert_eq!([expected(0), expected(1)], [[0, 1, 2, 0], [2, 0, 1, 2]]);
    let [first, ..] = &replay.surprises(3)[..] else { panic!("nothing is surprising") };
    assert!(
        first.episode == "2" && first.steps[0] <= 62 && first.steps[1] >= 64 && first.bits > 15.0,
        "{first:?}"
    );
    assert!(replay.forecast(2, 0, 1).is_err() && replay.forecast(0, 0, 0).is_err());
}

#[test]
fn simulated_statistics_agree_for_the_right_model_and_not_for_one_state() {
    let hmm = Hmm { transitions: diagonal(2, 0.95), emissions: diagonal(2, 0.9), episode_length: 100 };
    let data = hmm.sample(&mut Rng::from_word(1), 4000).0;
    let mut analysis = psr::analyse(&data).unwrap();
    let outside = |analysis: &Analysis| {
        analysis.simulation().unwrap().statistics.iter().filter(|statistic| !statistic.is_within).count()
    };
    let repeats =
        data.steps().windows(2).filter(|two| !two[1].starts_episode && two[0].pair == two[1].pair).count();
    assert_eq!(analysis.simulation().unwrap().statistics[1].real, repeats as f64 / 3960.0);
    assert!(outside(&analysis) <= 1);
    analysis.show(Some(1)).unwrap();
    assert!(outside(&analysis) >= 5);
    let drawn =
        Dataset::parse("drawn", &analysis.simulated_csv().unwrap().collect::<String>(), &Reading::default())
            .unwrap();
    assert_eq!(drawn.episode_lengths(), [100; 40]);
}

#[test]
fn labels_stay_text_in_the_figures_and_the_report() {
    const SHAPES: [&str; 7] = ["svg", "g", "text", "rect", "path", "polyline", "circle"];
    const MARKUP: &str = "<b>\"&'</svg>";
    let text = SampleLog::ALL[0]
        .file()
        .0
        .replace("left", "<i>&")
        .replace("low", "<u>")
        .replace("m1", "<s>")
        .replace("mouse", "<q> id");
    let reading = Reading { episode: Some("<q> id,session".into()), ..SampleLog::ALL[0].file().1 };
    let mut analysis = psr::analyse(&Dataset::parse("log", &text, &reading).unwrap()).unwrap();
    analysis.name_states(&[MARKUP.into()]).unwrap();
    let mut all = String::new();
    for kind in KINDS {
        let title = Some(format!("{MARKUP}\u{1}"));
        let options = FigureOptions {
            title,
            on_paper: true,
            height: Some(333.0),
            steps: Some([0, 12]),
            ..FigureOptions::new(kind, 777.0)
        };
        let drawing = analysis.figure(&options).unwrap();
        let (text, names) = parsed(&drawing.svg);
        assert!(text.starts_with(MARKUP) && drawing.svg.contains(r#"width="777" height="333""#), "{kind:?}");
        assert!(names.iter().all(|name| SHAPES.contains(&&**name)), "{names:?}");
        assert!(drawing.table.len() > 1 && drawing.csv.lines().count() == drawing.table.len(), "{kind:?}");
        all += &text;
        let hovered = parsed(&analysis.figure(&FigureOptions::new(kind, 777.0)).unwrap().svg).1;
        assert!(hovered.iter().all(|name| name == "title" || SHAPES.contains(&&**name)), "{hovered:?}");
    }
    assert!(["<i>&", "<u>", "<s>", "<q>"].iter().all(|label| all.contains(label)));
    let report = analysis.report("<script>.csv").unwrap();
    assert!(["<b>", "<i>", "<u>", "<s>", "<q>", "<script"].iter().all(|tag| !report.contains(tag)));
    assert_eq!(report.matches("<svg").count(), 8);
}

#[test]
fn odd_logs_get_whole_findings_and_figures_of_any_size() {
    let rng = &mut Rng::from_word(1);
    let mut episodes =
        |count: usize, length: usize, label: &dyn Fn(usize, &mut Rng) -> String| {
            Dataset::from_sequences((0..count).map(|episode| {
                (0..length).map(|step| label(episode * length + step, rng)).collect::<Vec<_>>()
            }))
            .unwrap()
        };
    let logs = [
        episodes(1, 200, &|_, _| "same".into()),
        episodes(200, 1, &|_, rng| rng.below(2).to_string()),
        episodes(1, 150, &|step, _| format!("word {step}")),
        episodes(2, 1000, &|step, _| if step % 1000 > 900 { (step % 2).to_string() } else { String::new() }),
        episodes(30, 100, &|step, _| (step % 40).to_string()),
        episodes(3, 40, &|step, _| (step / 40).to_string()),
    ];
    for (place, data) in logs.iter().enumerate() {
        let analysis = psr::analyse(data).unwrap();
        let report = analysis.report("log").unwrap();
        assert!(!report.contains("NaN") && !report.contains("inf "), "log {place}");
        assert!(analysis.findings().states.unwrap().cards.len() <= 12, "log {place}");
        for (kind, width) in
            KINDS.into_iter().flat_map(|kind| [0.0, 360.0, f64::NAN, 1e9].map(|width| (kind, width)))
        {
            let options = FigureOptions {
                height: Some(width),
                steps: Some([50, 50]),
                ..FigureOptions::new(kind, width)
            };
            assert!(
                analysis.figure(&options).is_none_or(|drawing| !drawing.svg.contains("NaN")),
                "{kind:?} of log {place}"
            );
        }
    }
}

#[test]
fn a_link_to_a_log_under_your_data_is_an_analysis_unless_it_has_an_experiments_keys() {
    let link = |keys: &str| Link::read(&format!("#domain=sample-mice&{keys}"), &mut Registry::default());
    assert_eq!(
        link("view=data&states=2&tab=use").unwrap().text(),
        "#v=3&domain=sample-mice&seed=1&view=data&states=2&tab=use"
    );
    for keys in ["seed=2", "view=data&learner=auto", "view=data&steps=1000", "view=data&v=2"] {
        assert!(
            !link(keys).unwrap().is_analysis && link(keys).unwrap().text().contains("learner="),
            "{keys}"
        );
    }
    assert!(link("view=data&states=0").unwrap_err().to_string().starts_with("states cannot be “0”"));
}

#[test]
fn each_cell_of_the_cheese_maze_gets_a_learned_state_of_its_own() {
    let located =
        LocatedStates::new(&finished("domain=cheese learner=auto steps=10000 checkpoints=last")).unwrap();
    let mut own: Vec<usize> = located
        .shares
        .iter()
        .flatten()
        .filter_map(|shares| shares.iter().position(|&share| share > 0.95))
        .collect();
    own.sort_unstable();
    assert_eq!(own, Vec::from_iter(0..11));
    assert!(LocatedStates::new(&finished("domain=cheese learner=tpsr steps=1000")).is_none());
}
