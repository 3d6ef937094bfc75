//! Each claim of each lesson, against the numbers of its experiment.

mod reader;

use psr::Measure::{Bits, CoreCorrect, Dimension, LastCoreStep, OnlineMse};
use psr::analysis::summarise;
use psr::explore::VisitedStates;
use psr::learner::figure::Figure;
use psr::planning::Planning;
use reader::{Agent, Lesson, no_memory};

fn is_near(value: f64, expected: f64, margin: f64) -> bool {
    (value - expected).abs() < margin
}

#[test]
fn predictions_as_state() {
    let mut lesson = Lesson::read("01-predictions");
    let results = lesson.run("Be the agent");
    let mut agent = results.agent();
    let listen = |agent: &mut Agent| if agent.take("listen").ends_with("left") { 1 } else { -1 };
    let hears = |agent: &mut Agent, lead: i32| {
        agent.expects("listen", if lead > 0 { "hear it on the left" } else { "hear it on the right" })
    };

    lesson.says("either side is 0.50");
    agent.take("open the left door");
    assert!(is_near(hears(&mut agent, 1)[1], 0.5, 1e-12));
    lesson.says("same side again is about 0.74");
    let side = listen(&mut agent);
    let [learned, truth] = hears(&mut agent, side);
    assert!(is_near(truth, 0.745, 1e-12) && is_near(learned, truth, 0.05));
    lesson.says("this one number");
    let tests = agent.explorer.state(0).unwrap().tests;
    assert!(
        tests.len() == 1 && tests[0].words.starts_with("listen, hear it") && !tests[0].words.contains(';')
    );

    lesson.says("it is 0.83 every time");
    let mut lengths = std::collections::BTreeSet::new();
    while lengths.len() < 2 {
        agent.take("open the left door");
        let (mut lead, mut length) = (0i32, 0);
        while lead.abs() < 2 {
            (lead, length) = (lead + listen(&mut agent), length + 1);
        }
        let [learned, truth] = hears(&mut agent, lead);
        assert!(is_near(truth, 0.83, 0.005) && is_near(learned, truth, 0.05));
        lengths.insert(length);
    }

    // As on a fresh page.
    let mut agent = results.agent();
    agent.take("open the left door");
    for _ in 0..16 {
        listen(&mut agent);
        let [learned, truth] = hears(&mut agent, 1);
        assert!(is_near(learned, truth, 0.2));
    }
    lesson.finish();
}

#[test]
fn why_the_last_k_steps_are_not_enough() {
    let mut lesson = Lesson::read("02-memory");
    let enter_corridor = |agent: &mut Agent| {
        while !["go north", "go west"].map(|action| agent.take(action))[1].ends_with("west corner") {}
        agent.take("go south");
    };
    let dead_end = |agent: &mut Agent| agent.expects("go south", "see a dead end");

    let markov = lesson.run("Steer the mouse");
    let mut agent = markov.agent();
    enter_corridor(&mut agent);
    lesson.says("The model is sure");
    assert!(dead_end(&mut agent)[0] > 0.98);
    (0..2).for_each(|_| _ = agent.take("go east"));
    lesson.says("the cheese may be next");
    assert!(
        is_near(dead_end(&mut agent)[1], 1.0, 1e-12) && agent.expects("go south", "find the cheese")[0] > 0.1
    );

    let orders = lesson.run("Try every order");
    let by_order = [0, 1, 2, 3, 4, 5, 6].map(|order| orders.error(&format!("markov {order}")));
    lesson.says("one step of memory is best, and four are worse than none");
    assert!(by_order.iter().all(|&error| error >= by_order[1]) && by_order[4] > by_order[0]);

    let both = lesson.run("Here is one beside");
    lesson.says("under a fifth of the error");
    assert!(both.error("tpsr") < both.error("markov") / 5.0);

    let psr = lesson.run("has learned a PSR");
    let mut agent = psr.agent();
    enter_corridor(&mut agent);
    (0..10).for_each(|_| _ = agent.take("go east"));
    lesson.says("Even ten leave it sure");
    assert!(dead_end(&mut agent)[0] > 0.95);
    lesson.finish();
}

#[test]
fn core_tests_and_rank() {
    let mut lesson = Lesson::read("03-rank");
    let matrix = lesson.run("a corner of it").panel("the-prediction-matrix").figure;
    lesson.says("a column of ones");
    let Figure::HeatMap { columns, values, .. } = matrix else { panic!("{matrix:?}") };
    assert!(
        columns[0] == "the empty test" && values.iter().step_by(columns.len()).all(|&value| value == 1.0)
    );

    let bars = lesson.run("the Shuttle world").bars("singular-values");
    lesson.says("the last steep drop comes after bar 7");
    assert_eq!(bars[..9].windows(2).rposition(|pair| pair[0].value > 2.0 * pair[1].value), Some(6));

    let sizes = lesson.run("Fit a model of each size");
    let of_size = |size: usize| sizes.error(&format!("tpsr {size}"));
    lesson.says("falls with every dimension up to 7, and more than fivefold with that last one");
    assert!((2..7).all(|size| of_size(size) < of_size(size - 1)) && of_size(7) < of_size(6) / 5.0);
    lesson.says("Further dimensions only fit noise");
    assert!([8, 10, 14].into_iter().all(|size| of_size(size) > of_size(7)));

    let bars = lesson.run("count the bars").bars("singular-values");
    lesson.says("It is 2");
    assert_eq!(bars.iter().filter(|bar| bar.value > 2.0 * bars[8].value).count(), 2);
    lesson.finish();
}

#[test]
fn learning_online() {
    let (mut lesson, level) = (Lesson::read("04-online"), no_memory("float-reset"));
    let Figure::Stages { stages, .. } = lesson.run("after 5,000 steps").panel("the-next-row").figure else {
        panic!()
    };
    lesson.says("made in four stages");
    assert_eq!(
        stages.iter().map(|stage| stage.name).collect::<Vec<_>>(),
        ["Conditioning", "Regression", "Normalising", "Gradient"]
    );

    let cg = lesson.run("Watch the error");
    lesson.says("At 1,000 steps the model is worse than having no memory");
    assert!(cg.error_at("cg", 1000) > level);
    lesson.says("At 100,000 it is over a hundred times better");
    assert!(cg.error("cg") < level / 100.0);
    lesson.says("They end close together");
    assert!((cg.mean(OnlineMse, "cg", None) / cg.error("cg")).ln().abs() < 1.3f64.ln());

    let both = lesson.run("run both");
    lesson.says("levels off at the dotted line, and its dimension stays at 1");
    assert!(
        is_near(both.error("cg~careful") / level, 1.0, 0.05)
            && both.mean(Dimension, "cg~careful", None) == 1.0
    );
    lesson.finish();
}

#[test]
fn discovery_and_its_plateaus() {
    let mut lesson = Lesson::read("05-discovery");
    let lowest = lesson.run("the candidates just before").bars("discovery").remove(0);
    lesson.says("The lowest bar is under the threshold of 10, so its test will be chosen");
    let mut whole = lesson.run("the whole run");
    assert!(lowest.value < 10.0 && whole.focus.report().core_tests[0].words == lowest.label);
    lesson.says("all over by step 5,000. After that the error still falls more than fiftyfold");
    assert_eq!(whole.mean(LastCoreStep, "cg", None), whole.mean(LastCoreStep, "cg", Some(5000)));
    assert!(whole.error_at("cg", 5000) > 50.0 * whole.error("cg"));

    let varied = lesson.run("Vary it");
    lesson.says("at 3 no test gets in. At 20 more than ten do");
    assert!(varied.mean(Dimension, "cg 3", None) == 1.0 && varied.mean(Dimension, "cg 20", None) > 11.0);
    lesson.says("over ten times that at 10");
    assert!(varied.error("cg 20") > 10.0 * varied.error("cg 10"));

    let few = lesson.run("At a threshold of 5");
    lesson.says(
        "finds 2 of Float-Reset's 5 dimensions, and from 10,000 steps to 100,000 its error hardly moves",
    );
    assert!(few.mean(CoreCorrect, "cg", None) == 2.0 && few.error("cg") / few.error_at("cg", 10_000) > 0.8);
    lesson.says("It ends with under a third of the error, so here the missing tests are the cause");
    assert!(few.error("cg~given") < few.error("cg") / 3.0);

    let shuttle = lesson.run("Shuttle levels off too");
    assert!(is_near(shuttle.error("cg") / shuttle.error_at("cg", 20_000), 1.0, 0.5));
    lesson.says("it finds all 7 dimensions");
    assert_eq!(shuttle.mean(CoreCorrect, "cg", None), 7.0);

    let given = lesson.run("hand it the true core tests");
    lesson.says("It levels off just the same");
    assert!(is_near(given.error("cg~given") / given.error("cg"), 1.0, 0.5));
    lesson.says("has under a third of the error");
    assert!(given.error("cg-plus") < given.error("cg") / 3.0);
    lesson.finish();
}

#[test]
fn the_search_and_how_to_fool_it() {
    let mut lesson = Lesson::read("06-search");
    let entropy_shown = |results: &reader::Results| -> f64 {
        let caption = results.panel("clusters-of-histories").caption;
        caption.rsplit_once(" is ").unwrap().1.trim_end_matches('.').parse().unwrap()
    };
    let six = lesson.run("choose six tests");
    assert_eq!(six.mean(Dimension, "mcts", None), 7.0);
    lesson.says("gets down to about 0.29");
    assert!(is_near(entropy_shown(&six), 0.29, 0.0051));

    let more = lesson.run("it beats tests chosen at random");
    assert!(more.error("mcts") < 0.8 * more.error("mcts~random"));

    let three = lesson.run("With only three to choose");
    lesson.says("still reaches an entropy of zero, and yet it predicts about as badly as three random tests");
    assert!(
        entropy_shown(&three) == 0.0 && is_near(three.error("mcts") / three.error("mcts~random"), 1.0, 0.1)
    );
    lesson.says("predicts better than both");
    assert!(three.error("mcts-plus") < 0.85 * three.error("mcts").min(three.error("mcts~random")));

    let search = lesson.run("Beat the search by hand").focus;
    let tests = search.test_candidates(0).unwrap();
    let pick = |words: &str| {
        lesson.says(words);
        search.score_tests(&[tests.candidates.iter().position(|test| test == words).unwrap()]).unwrap()
    };
    let own = search.score_tests(&tests.chosen).unwrap();
    let [useful, idle] = ["go south, see a dead end", "go east, see the west corner"].map(pick);
    lesson.says("it reached an entropy of zero");
    assert_eq!(own.objective, 0.0);
    lesson.says("lower than the search's, but its entropy is over 1");
    assert!(useful.error.mse < own.error.mse && useful.objective > 1.0);
    lesson.says("It tells nothing, and its entropy is zero");
    assert!(idle.objective == 0.0 && is_near(idle.error.mse.unwrap() / no_memory("cheese"), 1.0, 0.05));
    lesson.finish();
}

#[test]
fn comparing_methods_fairly() {
    let mut lesson = Lesson::read("07-comparing");
    let amount = lesson.run("Run two learners");
    lesson.says("At 5,000 steps, remembering the last two is over ten times better");
    assert!(amount.error_at("markov", 5000) < amount.error_at("cg", 5000) / 10.0);
    lesson.says("the constrained gradient is over three times better");
    assert!(amount.error("cg") < amount.error("markov") / 3.0);

    let seeds = lesson.run("give each seed one trial");
    lesson.says("With seed 4 the Markov model wins, and with seed 5 it loses");
    assert!(seeds.error("markov 4") < seeds.error("cg 4") && seeds.error("markov 5") > seeds.error("cg 5"));

    let [squared, logged] = ["by squared error", "by log loss"].map(|words| lesson.run(words));
    assert!(squared.error("cg") < squared.error("markov"));
    assert!(logged.mean(Bits, "cg", None) > logged.mean(Bits, "markov", None));

    let fair = lesson.run("Let it choose its own order");
    lesson.says("it is ahead even at 100,000 steps");
    assert!(fair.error("markov") < fair.error("cg"));
    lesson.finish();
}

#[test]
fn when_the_world_changes() {
    let mut lesson = Lesson::read("08-change");
    let experiment = lesson.link("Run one learner both ways").experiment;
    let reports = (0..experiment.job_count())
        .map(|job| experiment.job(job).start().with_interim_rows().finish().unwrap());
    let points = summarise(
        &reports.flat_map(|report| [report.rows, report.interim_rows].concat()).collect::<Vec<_>>(),
    );
    let online = |learner, steps| {
        points
            .iter()
            .find(|point| point.learner == learner && point.steps == steps)
            .unwrap()
            .mean(OnlineMse)
            .unwrap()
    };
    lesson.says("both errors jump more than tenfold");
    assert!(
        ["stream", "stream~forgetful"]
            .into_iter()
            .all(|learner| online(learner, 11_000) > 10.0 * online(learner, 10_000))
    );
    lesson.says("as good as it ever was, and has under a tenth of the other's error");
    assert!(online("stream~forgetful", 20_000) < 1.5 * online("stream~forgetful", 10_000));
    assert!(online("stream~forgetful", 20_000) < online("stream", 20_000) / 10.0);

    let steady = lesson.run("keeps everything does better");
    lesson.says("its error goes on falling");
    assert!(
        steady.error("stream")
            < (steady.error("stream~forgetful") / 2.0).min(steady.error_at("stream", 10_000))
    );

    let memories = lesson.run("vary the memory");
    lesson.says("The middle one is best");
    assert!(memories.error("stream 2000") < memories.error("stream 200").min(memories.error("stream 20000")));
    lesson.finish();
}

#[test]
fn using_your_own_data() {
    let mut lesson = Lesson::read("09-data");
    let log = lesson.run("Learn the sample log");
    lesson.says("needs over 0.8 bits, and the PSR under 0.75");
    assert!(log.mean(Bits, "markov", None) > 0.8 && log.mean(Bits, "auto", None) < 0.75);
    let answers = psr::analyse(&psr::Dataset::sample()).unwrap().answers();
    assert_eq!(answers.beyond_last_k, Some(psr::findings::Conclusion::Yes));

    let model = lesson.run("its model");
    lesson.says("is 3, and the states trace a triangle");
    let states = VisitedStates::new(&model.focus).unwrap().learned;
    let spreads_along = |axis: usize| states.iter().any(|point| point[axis].abs() > 0.1);
    assert!(model.mean(Dimension, "auto", None) == 3.0 && spreads_along(0) && spreads_along(1));
    lesson.finish();
}

#[test]
fn what_is_it_good_for() {
    let mut lesson = Lesson::read("10-planning");
    let mut plans = |words| {
        let link = lesson.link(words);
        [0, 1].map(|job| {
            let mut planning = Planning::new(&link.experiment.job(job), link.plan.unwrap()).unwrap();
            let last = std::iter::from_fn(|| planning.next_return().unwrap()).last().unwrap();
            (last.returned.mean, planning)
        })
    };
    let [(learned, planning), (remembering, _)] = plans("Plan in the Cheese Maze");
    let [(listening, _), (counting, _)] = plans("Watch it");
    let references = planning.references().unwrap();
    let best = references.true_model.unwrap().mean;
    lesson.says("Random play earns less than 0.3, and the true model's plan about 3.5");
    assert!(references.random.mean < 0.3 && is_near(best, 3.5, 0.05));
    lesson.says("earns over 90% of that");
    assert!(learned > 0.9 * best);
    lesson.says("earns under half");
    assert!(remembering < best / 2.0);
    lesson.says("It listens for ever, for a return of about −20");
    assert!(is_near(listening, -20.0, 0.5));
    lesson.says("makes a profit");
    assert!(counting > 0.0);
    lesson.finish();
}
