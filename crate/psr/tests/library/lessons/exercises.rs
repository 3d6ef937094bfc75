//! Each exercise, done as it is written. `PSR_LESSON_SEEDS=20` does them on 20 seeds.

use super::reader::{exercise, has, is_near, no_memory, prints_as, returns, rewards, steps};
use psr::Measure::{Bits, CoreCorrect, Dimension};
use psr::Source;
use psr::explore::VisitedStates;
use psr::worked::WorkedWorld;

#[test]
fn predictions() {
    exercise("predictions", |lesson| {
        let results = lesson.text_above().run("Be the agent");
        let (mut agent, mut lengths) = (results.agent(), std::collections::BTreeSet::new());
        while lengths.len() < 2 {
            agent.take("open the left door");
            let (mut lead, mut length) = (0i32, 0);
            while lead.abs() < 2 {
                (lead, length) = (lead + agent.listen(), length + 1);
            }
            lesson.claim("it is about 0.83 every time", is_near(agent.hears(lead)[1], 0.83, 0.005));
            lengths.insert(length);
        }
    });
}

#[test]
fn belief() {
    exercise("belief", |lesson| {
        let tiger = Source::builtin("tiger").unwrap();
        let [left, right] =
            ["left", "right"].map(|side| steps(&tiger, &format!("listen, hear it on the {side}"))[0]);
        let world = WorkedWorld::new(&tiger).unwrap();
        let [once, after] =
            [&[left][..], &[left, left, right]].map(|history| world.states_after(history).unwrap());
        let update = after.update.unwrap();
        lesson.claim("is 0.1275 after every history", prints_as(&update.sums[1].weights, &[0.1275, 0.0]));
        let row = |state: usize| {
            [update.bayes[state].moved, update.bayes[state].likelihood, update.bayes[state].product]
        };
        lesson.claim("0.9698 × 0.15 = 0.1455", prints_as(&row(0), &[0.9698, 0.15, 0.1455]));
        lesson.claim("0.0302 × 0.85 = 0.0257", prints_as(&row(1), &[0.0302, 0.85, 0.0257]));
        lesson.claim("the left door has 0.85", prints_as(&after.belief, &[0.85, 0.15]));
        let [step, then_left] = [0, 1].map(|test| update.sums[test].value);
        lesson.claim("1 − 0.8289 = 0.1711", prints_as(&[update.before[1], step], &[0.8289, 0.1711]));
        lesson.claim("0.1275 / 0.1711 is about 0.745", prints_as(&[then_left / step], &[0.745]));
        lesson.claim("what they were after one left growl", prints_as(&after.predictions, &once.predictions));
    });
}

#[test]
fn memory() {
    exercise("memory", |lesson| {
        let results = lesson.run("Steer a mouse");
        let mut agent = results.agent();
        agent.enter_corridor();
        lesson
            .claim("into the wall 10 times", (0..10).all(|_| agent.take("go east").ends_with("a corridor")));
        lesson.claim("a chance of over 0.9", agent.expects("go south", "see a dead end")[0] > 0.9);

        let maze = lesson.world("A belief does not forget");
        let entering = steps(&maze, "go north, see the west corner; go south, see a corridor");
        let bumping = [entering.clone(), steps(&maze, "go east, see a corridor").repeat(10)].concat();
        let [before, after] = [entering, bumping]
            .map(|history| WorkedWorld::new(&maze).unwrap().states_after(&history).unwrap());
        lesson.claim("does not forget either", before.belief.contains(&1.0) && after.belief == before.belief);
    });
}

#[test]
fn matrix() {
    exercise("matrix", |lesson| {
        let source = lesson.world("Pick core tests for Float-Reset");
        let world = WorkedWorld::new(&source).unwrap();
        let columns = world.small_matrix(&[]).unwrap().columns;
        let unexplained = |picked: &[usize]| -> Vec<usize> {
            let explained = world.small_matrix(picked).unwrap().columns;
            (0..columns.len()).filter(|&place| !explained[place].explained).collect()
        };
        // Every order in which a student can add unexplained columns to A.
        let mut unfinished = vec![vec![0]];
        while let Some(picked) = unfinished.pop() {
            let choices = unexplained(&picked);
            lesson.claim("You need 5", choices.is_empty() == (picked.len() == 5));
            unfinished.extend(choices.into_iter().map(|next| [&picked[..], &[next]].concat()));
        }
        let example = [0, 1, 3, 4, 7];
        lesson.claim("A, B, D, E and H", unexplained(&example).is_empty());
        let sets = (0u32..1 << columns.len()).filter(|set| set.count_ones() == 4);
        let mut fours =
            sets.map(|set| (0..columns.len()).filter(|place| set >> place & 1 == 1).collect::<Vec<_>>());
        lesson.claim(
            "No 4 columns explain all the others, so the dimension is 5",
            fours.all(|picked| !unexplained(&picked).is_empty()),
        );
        let away_after =
            |floats| steps(&source, &("float, see nothing; ".repeat(floats) + "reset, see nothing"));
        lesson.claim(
            "away from home now, and after 1, 2 and 3 more floats",
            (0..4).all(|floats| columns[example[floats + 1]].test == away_after(floats)),
        );
        lesson.claim("its 5 places", source.tables().unwrap().state_count() == 5);
    });
}

#[test]
fn rank() {
    exercise("rank", |lesson| {
        let bars = lesson.run("count the bars").bars("singular-values");
        lesson.claim("It is 2", bars.iter().filter(|bar| bar.value > 2.0 * bars[8].value).count() == 2);
        let paint = lesson.world("the exact matrix");
        let tests = WorkedWorld::new(&paint).unwrap().states_after(&[]).unwrap().tests;
        lesson.claim(
            "the empty test and one about an inspection",
            tests.len() == 2 && tests[1].starts_with("inspect"),
        );
        let blemish = paint.tables().unwrap().outcome_vector(&steps(&paint, "inspect, see a blemish"));
        lesson.claim("There are 4 hidden states", blemish.len() == 4);
        lesson.claim("The other 3 hidden states", blemish[..3] == [0.25; 3] && blemish[3] > 0.25);
    });
}

#[test]
fn spectral() {
    exercise("spectral", |lesson| {
        lesson.leave_to_browser("change `const margin = 2` to `const margin = 0`");
        lesson.leave_to_browser("more than twice as high");
    });
}

#[test]
fn em() {
    exercise("em", |lesson| lesson.leave_to_browser("Change `const states = 6` to `const states = 1`"));
}

#[test]
fn online() {
    let level = no_memory("float-reset");
    exercise("online", |lesson| {
        let both = lesson.run("run both");
        lesson.claim(
            "starts at 1, the largest",
            both.has("cg.rate=1") && crate::support::experiment("cg.rate=1.1").is_err(),
        );
        lesson.claim("a careful 0.1", both.has("cg~careful.rate=0.1"));
        lesson.claim("No.", both.error("cg") < both.error("cg~careful"));
        lesson.claim("ends on the dotted line", is_near(both.error("cg~careful") / level, 1.0, 0.05));
        lesson.claim("its dimension stays at 1", both.mean(Dimension, "cg~careful", None) == 1.0);
    });
}

#[test]
fn discovery() {
    exercise("discovery", |lesson| {
        let shuttle = lesson.run("Shuttle has a plateau");
        lesson
            .claim("has a plateau", is_near(shuttle.error("cg") / shuttle.error_at("cg", 20_000), 1.0, 0.5));
        lesson.claim("cover all 7 dimensions", shuttle.mean(CoreCorrect, "cg", None) == 7.0);
        let diagnosis = shuttle.focus.diagnose().unwrap();
        lesson.claim(
            "over 99% of the error is in the weights",
            diagnosis.split.weights > 0.99 * diagnosis.error,
        );
        let given = lesson.run("give it the true core tests");
        lesson.claim("Its error is then no lower", given.error("cg~given") >= given.error("cg"));
        lesson.claim("The third line is our improved", given.experiment.learners()[2].name() == "cg-plus");
        lesson.claim("under half of the error", given.error("cg-plus") < given.error("cg") / 2.0);
    });
}

#[test]
fn search() {
    let level = no_memory("cheese");
    exercise("search", |lesson| {
        let search = lesson.run("Pick a test by hand").focus;
        let tests = search.test_candidates(0).unwrap();
        let place = tests.candidates.iter().position(|test| test == "go south, see a dead end");
        lesson.claim("Pick go south, see a dead end", place.is_some());
        let [yours, own, none] =
            [place.as_slice(), &tests.chosen, &[]].map(|set| search.score_tests(set).unwrap());
        lesson.claim("Yours has the lower error", yours.error.mse < own.error.mse);
        lesson.claim("its entropy is over 0.5", yours.objective > 0.5);
        lesson.claim("the search's is lower", own.objective < yours.objective);
        lesson.claim("the entropy is zero", none.objective == 0.0);
        lesson.claim("the model has no memory", is_near(none.error.mse.unwrap() / level, 1.0, 0.05));
    });
}

#[test]
fn comparing() {
    exercise("comparing", |lesson| {
        let first = lesson.text_above().link("Run two learners").experiment;
        lesson.claim("limited to order 2", has(&first, "markov.order=2"));
        let fair = lesson.run("Let it choose its own order");
        lesson.claim("ahead even at 100,000 steps", fair.error_at("markov", 100_000) < fair.error("cg"));
    });
}

#[test]
fn change() {
    exercise("change", |lesson| {
        let memories = lesson.run("vary the memory");
        let [short, middle, long] =
            [100, 2000, 20_000].map(|steps| memories.error(&format!("stream {steps}")));
        lesson.claim("a memory of 2,000 steps recovers well, will 100 recover better?", middle < long / 5.0);
        lesson.claim("the middle one is best. A memory of 100", middle < short);
        lesson.claim("One of 20,000", middle < long);
    });
}

#[test]
fn data() {
    exercise("data", |lesson| {
        let model = lesson.run("its model");
        lesson.claim("The dimension is 3", model.mean(Dimension, "auto", None) == 3.0);
        let states = VisitedStates::new(&model.focus).unwrap().learned;
        let spreads_along = |axis: usize| states.iter().any(|point| point[axis].abs() > 0.1);
        lesson.claim("the dots lie in a triangle", spreads_along(0) && spreads_along(1));
    });
}

#[test]
fn networks() {
    exercise("networks", |lesson| {
        let few = lesson.run("run them");
        lesson.claim("only 1,000 steps", few.has("steps=1000"));
        lesson.claim("the 3 learners", few.experiment.learners().len() == 3);
        let [spectral, automatic, network] =
            ["tpsr", "auto", "recurrent"].map(|one| few.mean(Bits, one, None));
        lesson.claim("Automatic has the lowest log loss", automatic < spectral.min(network));
        lesson.claim("has 3 hidden states", few.mean(Dimension, "auto", None) == 3.0);
    });
}

#[test]
fn planning() {
    exercise("planning", |lesson| {
        let link = lesson.link("Watch it");
        let tiger = &link.experiment.sources()[0];
        lesson.claim("the prize gives 10 and the tiger costs 100", rewards(tiger, 1) == [-100.0, 10.0]);
        lesson.claim("Listening costs 1", rewards(tiger, 0) == [-1.0]);
        let hears_left = tiger.tables().unwrap().outcome_vector(&steps(tiger, "listen, hear it on the left"));
        lesson.claim("wrong 15% of the time", prints_as(&hears_left, &[0.85, 0.15]));
        let ([listening, counting], _) = returns(&link);
        lesson.claim("It listens for ever, for a return of about −20", is_near(listening, -20.0, 0.5));
        lesson.claim("its return is above zero", counting > 0.0);
    });
}
