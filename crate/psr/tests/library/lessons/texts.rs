//! What each lesson says before its exercise.

use super::reader::{Results, has, is_near, no_memory, prints_as, returns, rewards, steps, text};
use psr::Measure::{Bits, CoreCorrect, Dimension, LastCoreStep, OnlineMse};
use psr::analysis::summarise;
use psr::learner::figure::Figure;
use psr::worked::WorkedWorld;
use psr::{Dataset, Source};

const LEFT: &str = "listen, hear it on the left";

/// The chance that listening gives the true side, and the other.
fn tigers_emissions() -> Vec<f64> {
    let tiger = Source::builtin("tiger").unwrap();
    tiger.tables().unwrap().outcome_vector(&steps(&tiger, LEFT))
}

#[test]
fn predictions() {
    text("predictions", |lesson| {
        lesson.claim("85% of the time", prints_as(&tigers_emissions(), &[0.85, 0.15]));
        let results = lesson.run("Be the agent");
        lesson.claim("1,000,000 random steps", results.has("steps=1000000 policy=uniform"));
        let mut agent = results.agent();
        agent.take("open the left door");
        lesson.claim("either side has the chance 0.5", is_near(agent.hears(1)[1], 0.5, 1e-12));
        let side = agent.listen();
        lesson.claim("same side again is 0.745", is_near(agent.hears(side)[1], 0.745, 1e-12));
        let tests = agent.explorer.state(0).unwrap().tests;
        let is_one_listen = |words: &str| words.starts_with("listen, hear it") && !words.contains(';');
        lesson.claim("this one number", tests.len() == 1 && is_one_listen(&tests[0].words));
        for _ in 0..3 {
            let [learned, truth] = agent.hears(1);
            lesson.claim("After a few listens it is close to True", is_near(learned, truth, 0.05));
            agent.listen();
        }
    });
}

#[test]
fn belief() {
    text("belief", |lesson| {
        lesson.claim(
            "chance 0.85, and the other side with 0.15",
            prints_as(&tigers_emissions(), &[0.85, 0.15]),
        );
        let tiger = lesson.world("See the belief");
        let after =
            |count| WorkedWorld::new(&tiger).unwrap().states_after(&steps(&tiger, LEFT).repeat(count));
        let [start, once, twice] = [0, 1, 2].map(|count| after(count).unwrap());
        lesson.claim("from 0.5 to 0.85", prints_as(&[start.belief[0], once.belief[0]], &[0.5, 0.85]));
        lesson.claim("from 0.5 to 0.745", prints_as(&[start.next[0][0], once.next[0][0]], &[0.5, 0.745]));

        let update = twice.update.as_ref().unwrap();
        let row = |state: usize| {
            let row = &update.bayes[state];
            [row.moved, row.likelihood, row.product, twice.belief[state]]
        };
        lesson.claim("Divide by 0.745", prints_as(&[update.total], &[0.745]));
        lesson.claim("0.85 × 0.85 = 0.7225 | 0.9698", prints_as(&row(0), &[0.85, 0.85, 0.7225, 0.9698]));
        lesson.claim("0.15 × 0.15 = 0.0225 | 0.0302", prints_as(&row(1), &[0.15, 0.15, 0.0225, 0.0302]));

        lesson.claim("was 0.745 before", twice.tests[1] == LEFT && prints_as(&update.before, &[1.0, 0.745]));
        for words in ["-0.1275 \\times 1 + 1 \\times p(L)", "The numbers −0.1275 and 1"] {
            lesson.claim(words, prints_as(&update.sums[1].weights, &[-0.1275, 1.0]));
        }
        let division = [update.sums[1].value, update.sums[0].value, twice.predictions[1]];
        lesson.claim(
            "0.6175$, and the new prediction is 0.6175 / 0.745 = 0.8289",
            prints_as(&division, &[0.6175, 0.745, 0.8289]),
        );
        let from_belief = twice.belief[0] * 0.85 + twice.belief[1] * 0.15;
        lesson.claim("0.9698 × 0.85 + 0.0302 × 0.15 = 0.8289", prints_as(&[from_belief], &[0.8289]));
    });
}

#[test]
fn memory() {
    text("memory", |lesson| {
        let markov = lesson.run("Steer the mouse");
        let cheese = &markov.experiment.sources()[0];
        let into_corridor =
            cheese.tables().unwrap().outcome_vector(&steps(cheese, "go south, see a corridor"));
        lesson.claim("three corridors", into_corridor.iter().filter(|&&chance| chance == 1.0).count() == 3);
        let mut agent = markov.agent();
        agent.enter_corridor();
        lesson.claim("The model is sure", agent.expects("go south", "see a dead end")[0] > 0.98);
        (0..2).for_each(|_| _ = agent.take("go east"));
        lesson.claim("go east twice, into the wall", markov.has("markov.order=2"));
        lesson.claim("still certain", is_near(agent.expects("go south", "see a dead end")[1], 1.0, 1e-12));
        lesson.claim("gives the cheese a chance", agent.expects("go south", "find the cheese")[0] > 0.1);

        let orders = lesson.run("Try each order");
        let errors = [0, 1, 2, 3, 4, 5, 6].map(|order| orders.error(&format!("markov {order}")));
        lesson.claim(
            "With 10,000 steps of data, order 1 is best, and order 4 is worse than no memory",
            orders.has("steps=10000")
                && errors.iter().all(|&error| error >= errors[1])
                && errors[4] > errors[0],
        );
        let both = lesson.run("Compare the two learners");
        lesson.claim(
            "At 100,000 steps Suffix-history has under a fifth",
            both.error_at("suffix-history", 100_000) < both.error("markov") / 5.0,
        );
    });
}

#[test]
fn matrix() {
    text("matrix", |lesson| {
        let tiger = lesson.world("a corner for Tiger");
        let picking = |picked: &[usize]| WorkedWorld::new(&tiger).unwrap().small_matrix(picked).unwrap();
        let explained = |picked: &[usize]| -> String {
            let columns = ('A'..).zip(picking(picked).columns);
            columns.filter(|(_, column)| column.explained).map(|(letter, _)| letter).collect()
        };
        let (one, two) = (picking(&[0]), picking(&[0, 1]));
        let row = two.histories.iter().position(|history| *history == steps(&tiger, LEFT)).unwrap();
        lesson.claim("The cell holds 0.745", prints_as(&[two.columns[1].predictions[row]], &[0.745]));
        lesson.claim("column A, the empty test", one.columns[0].test.is_empty());
        lesson.claim("D = 0.5 × A", explained(&[0]) == "AD" && prints_as(&one.columns[3].weights, &[0.5]));
        lesson.claim("Now every column is explained", explained(&[0, 1]) == "ABCDE");
        lesson.claim("C = 1 × A − 1 × B", prints_as(&two.columns[2].weights, &[1.0, -1.0]));
        lesson.claim("E = −0.1275 × A + 1 × B", prints_as(&two.columns[4].weights, &[-0.1275, 1.0]));
        lesson.claim("the weights of LL", two.columns[4].test == steps(&tiger, LEFT).repeat(2));
        lesson.claim("tick C, and again all are explained", explained(&[0, 2]) == "ABCDE");
        lesson.claim("Tiger's dimension is 2", tiger.tables().unwrap().core_tests().len() == 2);
        lesson
            .claim("one of 5 places", lesson.world("Follow the belief").tables().unwrap().state_count() == 5);
    });
}

#[test]
fn rank() {
    text("rank", |lesson| {
        let matrix = lesson.run("an estimated matrix").panel("the-prediction-matrix").figure;
        let Figure::HeatMap { columns, values, .. } = matrix else { panic!("{matrix:?}") };
        lesson.claim("it holds only ones", values.iter().step_by(columns.len()).all(|&value| value == 1.0));

        let tiger = Source::builtin("tiger").unwrap();
        let exact = WorkedWorld::new(&tiger).unwrap().small_matrix(&[]).unwrap();
        let cell = |row: usize, column: usize| exact.columns[column].predictions[row];
        let values = psr::numeric::svd(exact.histories.len(), exact.columns.len(), &cell).unwrap().values;
        lesson.claim("rank 2, such as Tiger's, only 2 singular values are above zero", values.len() == 2);

        let shuttle = lesson.run("Shuttle's singular values");
        lesson.claim(
            "Bar 1 belongs to the empty test",
            shuttle.panel("singular-values").caption.starts_with("Bar 1 belongs to the empty test"),
        );
        let bars = shuttle.bars("singular-values");
        let last_drop = bars[..9].windows(2).rposition(|pair| pair[0].value > 2.0 * pair[1].value);
        lesson.claim("The last steep drop comes after bar 7", last_drop == Some(6));
        lesson.claim(
            "Is 7 really enough?",
            shuttle.experiment.sources()[0].tables().unwrap().core_tests().len() == 7,
        );

        let sizes = lesson.run("a model of each dimension");
        let of_size = |size: usize| sizes.error(&format!("tpsr {size}"));
        lesson.claim(
            "falls with every dimension up to 7, and the last of these divides it by more than 5",
            (2..7).all(|size| of_size(size) < of_size(size - 1)) && of_size(7) < of_size(6) / 5.0,
        );
        lesson.claim("the error rises again", [8, 10, 14].into_iter().all(|size| of_size(size) > of_size(7)));
    });
}

#[test]
fn spectral() {
    text("spectral", |lesson| {
        let both = lesson.run("Watch Spectral learn Shuttle");
        lesson.claim(
            "From 5,000 steps to 50,000, the error of Spectral falls to under a fifth",
            both.error_at("tpsr", 50_000) < both.error_at("tpsr", 5000) / 5.0,
        );
        lesson.claim("ends with under a fifth of the error", both.error("tpsr") < both.error("markov") / 5.0);
        lesson.leave_to_browser("Open a small spectral learner");
    });
}

#[test]
fn em() {
    text("em", |lesson| {
        let one = lesson.run("Watch EM on Float-Reset");
        let Figure::Plot { series, y_axis, .. } = one.panel("likelihood-by-iteration").figure else {
            panic!()
        };
        let losses: Vec<f64> = series[0].points.iter().map(|point| point[1]).collect();
        lesson.claim("the mean of $-\\log2 p$", y_axis.to_lowercase().contains("bits"));
        lesson.claim("with 5 hidden states", one.has("em.states=5"));
        lesson.claim(
            "falls from over 0.4 bits to under 0.26, and it never rises",
            losses[0] > 0.4
                && losses[losses.len() - 1] < 0.26
                && losses.is_sorted_by(|one, next| next <= one),
        );
        let iterations = lesson.run("The error falls too");
        lesson.claim(
            "after 100 iterations it is under a tenth of what it is after 10",
            iterations.error("em 100") < iterations.error("em 10") / 10.0,
        );

        let (seeds, level) = (lesson.run("Run EM on Tiger"), no_memory("tiger"));
        lesson.claim("with 6 seeds", seeds.experiment.job_count() == 6);
        lesson.claim("With seed 6 it is no better than no memory", seeds.error("em 6") > level);
        lesson.claim(
            "each of the others it has under a fifth",
            (1..6).all(|seed| seeds.error(&format!("em {seed}")) < level / 5.0),
        );

        let maze = lesson.run("In the Cheese Maze");
        lesson.claim("under a tenth of the error of plain EM", maze.error("auto") < maze.error("em") / 10.0);
        let states = maze.experiment.sources()[0].tables().unwrap().state_count();
        lesson.claim("true number of hidden states, 11", states == 11 && maze.has("em.states=11"));
        lesson.leave_to_browser("Open EM in JavaScript");
    });
}

#[test]
fn online() {
    text("online", |lesson| {
        let (stopped, level) = (lesson.run("after 5,000 steps"), no_memory("float-reset"));
        lesson.claim("the latest 1,000 rows", stopped.has("cg.window=1000"));
        lesson.claim("after 5,000 steps", stopped.has("steps=5000"));
        let Figure::Stages { stages, .. } = stopped.panel("the-next-row").figure else { panic!() };
        lesson.claim("each of the 4 stages", stages.len() == 4);
        stages.iter().for_each(|stage| lesson.claim(&format!("{}. ", stage.name), true));

        let cg = lesson.run("Watch the error");
        lesson.claim("At 1,000 steps it is above the dotted line", cg.error_at("cg", 1000) > level);
        lesson.claim(
            "At 100,000 steps its error is under a hundredth",
            cg.error_at("cg", 100_000) < level / 100.0,
        );
        let ratio = cg.mean(OnlineMse, "cg", None) / cg.error("cg");
        lesson.claim("They end close together", ratio.ln().abs() < 1.3f64.ln());
    });
}

#[test]
fn discovery() {
    text("discovery", |lesson| {
        let lowest = lesson.run("the candidates just before").bars("discovery").remove(0);
        let mut whole = lesson.run("the whole run");
        lesson.claim("Every 1,000 steps", whole.has("cg.interval=1000"));
        let first = whole.focus.report().core_tests.remove(0).words;
        lesson.claim(
            "The shortest bar is under the threshold of 10, so its test will be chosen",
            whole.has("cg.threshold=10") && lowest.value < 10.0 && first == lowest.label,
        );
        lesson.claim(
            "The last is made by step 5,000",
            whole.mean(LastCoreStep, "cg", None) == whole.mean(LastCoreStep, "cg", Some(5000)),
        );
        lesson.claim("falls to under a fiftieth", whole.error("cg") < whole.error_at("cg", 5000) / 50.0);

        let varied = lesson.run("Vary it");
        lesson.claim("at 3 no test is chosen", varied.mean(Dimension, "cg 3", None) == 1.0);
        lesson.claim("At 20 more than 10 tests are chosen", varied.mean(Dimension, "cg 20", None) > 11.0);
        lesson.claim("over 10 times that at 10", varied.error("cg 20") > 10.0 * varied.error("cg 10"));

        let few = lesson.run("At a threshold of 5");
        lesson.claim("At a threshold of 5", few.has("cg.threshold=5"));
        lesson.claim(
            "finds 2 of Float-Reset's 5 dimensions",
            ["cg", "cg~given"].map(|curve| few.mean(CoreCorrect, curve, None)) == [2.0, 5.0],
        );
        lesson.claim(
            "from 10,000 steps to 100,000 its error hardly changes",
            is_near(few.error_at("cg", 100_000) / few.error_at("cg", 10_000), 1.0, 0.2),
        );
        lesson.claim("under a third of the error", few.error("cg~given") < few.error("cg") / 3.0);
        let split = few.focus.diagnose().unwrap().split;
        lesson.claim(
            "what the tests cannot express, and here it is over 90%",
            split.state > 9.0 * split.weights,
        );
    });
}

#[test]
fn search() {
    text("search", |lesson| {
        let entropy_shown = |results: &Results| -> f64 {
            let caption = results.panel("clusters-of-histories").caption;
            caption.rsplit_once(" is ").unwrap().1.trim_end_matches('.').parse().unwrap()
        };
        let six = lesson.run("choose 6 tests");
        lesson.claim("choose 6 tests", six.mean(Dimension, "mcts", None) == 7.0);
        let Figure::Tree { nodes, phases } = six.panel("the-search-tree").figure else { panic!() };
        lesson.claim("in 40 simulations", nodes[0].visits == 40);
        lesson.claim("these 4 phases", phases.len() == 4);
        phases.iter().for_each(|phase| lesson.claim(&format!("{}. ", phase.name), true));
        // Each simulation adds one node, and they are listed in that order.
        let at_root = nodes.iter().skip(1).take_while(|node| node.parent == Some(0)).count();
        let children = nodes.iter().filter(|node| node.parent == Some(0)).count();
        lesson.claim("may try 10 tests, so in the first 10 simulations", at_root == 10 && children == 10);
        lesson.claim("simulation 11 to see it leave the root", nodes[11].parent != Some(0));
        let needed = six.experiment.sources()[0].tables().unwrap().core_tests().len();
        lesson.claim("needs 10 tests besides the empty one", needed == 11);
        lesson.claim(
            "With 6, the search above gets down to about 0.29",
            is_near(entropy_shown(&six), 0.29, 0.0051),
        );

        let more = lesson.run("a lower error than tests chosen at random");
        lesson.claim("1,000 simulations and 8 tests", more.has("mcts.simulations=1000 mcts.tests=8"));
        lesson.claim("a lower error than tests", more.error("mcts") < 0.8 * more.error("mcts~random"));

        let three = lesson.run("With only 3 to choose");
        lesson
            .claim("With only 3 to choose", three.has("mcts.tests=3 mcts~random.tests=3 mcts-plus.tests=3"));
        lesson.claim("still reaches an entropy of zero", entropy_shown(&three) == 0.0);
        let (search, random) = (three.error("mcts"), three.error("mcts~random"));
        lesson.claim("about as badly as random tests", is_near(search / random, 1.0, 0.1));
        lesson.claim("predicts better than both", three.error("mcts-plus") < 0.85 * search.min(random));
    });
}

#[test]
fn comparing() {
    text("comparing", |lesson| {
        let amount = lesson.run("Run two learners");
        lesson.claim(
            "At 5,000 steps, Last k steps has under a tenth",
            amount.error_at("markov", 5000) < amount.error_at("cg", 5000) / 10.0,
        );
        lesson.claim(
            "At 100,000 steps, Constrained gradient has under a third",
            amount.error_at("cg", 100_000) < amount.error("markov") / 3.0,
        );

        let seeds = lesson.run("give each seed one trial");
        lesson.claim("at 14,000 steps", seeds.has("steps=14000"));
        lesson.claim(
            "With seed 4 Last k steps wins, and with seed 5 it loses",
            seeds.error("markov 4") < seeds.error("cg 4") && seeds.error("markov 5") > seeds.error("cg 5"),
        );

        let [squared, logged] = ["by squared error", "by log loss"].map(|words| lesson.run(words));
        lesson.claim(
            "At 20,000 steps Constrained gradient wins",
            squared.error_at("cg", 20_000) < squared.error("markov"),
        );
        lesson.claim(
            "loses by log loss",
            logged.mean(Bits, "cg", Some(20_000)) > logged.mean(Bits, "markov", None),
        );
    });
}

#[test]
fn change() {
    text("change", |lesson| {
        let experiment = lesson.link("with and without forgetting").experiment;
        lesson.claim("after 10,000 steps", has(&experiment, "change_at=10000"));
        let reports = (0..experiment.job_count())
            .map(|job| experiment.job(job).start().with_interim_rows().finish().unwrap());
        let rows: Vec<_> = reports.flat_map(|report| [report.rows, report.interim_rows].concat()).collect();
        let points = summarise(&rows);
        let online = |learner, steps| {
            let point = points.iter().find(|point| point.learner == learner && point.steps == steps);
            point.unwrap().mean(OnlineMse).unwrap()
        };
        let (keeping, forgetful) = ("stream", "stream~forgetful");
        lesson.claim(
            "both errors grow more than 10 times",
            [keeping, forgetful].into_iter().all(|one| online(one, 11_000) > 10.0 * online(one, 10_000)),
        );
        lesson.claim(
            "By step 20,000 the forgetful learner is about as good as before",
            online(forgetful, 20_000) < 1.5 * online(forgetful, 10_000),
        );
        lesson.claim(
            "under a tenth of the other's",
            online(forgetful, 20_000) < online(keeping, 20_000) / 10.0,
        );

        let steady = lesson.run("keeps everything does better");
        lesson.claim("does better", steady.error(keeping) < steady.error(forgetful) / 2.0);
        lesson.claim("goes on falling", steady.error(keeping) < steady.error_at(keeping, 10_000));
        lesson.claim("about 2,000 steps", steady.has("stream~forgetful.memory=2000"));
    });
}

#[test]
fn data() {
    text("data", |lesson| {
        let log = lesson.run("Learn the sample log");
        let steps = &log.experiment.sources()[0].log().unwrap().steps;
        lesson.claim("20 days", steps.iter().filter(|step| step.starts_episode).count() == 20);
        lesson.claim("keep a fifth of the log", log.focus.steps_given() == steps.len() * 4 / 5);
        let tosses =
            crate::support::run("domain=tiger learner=markov markov.order=0 steps=10000 checkpoints=last");
        lesson.claim("tossing a coin costs 1 bit", is_near(tosses[0].bits.unwrap(), 1.0, 0.005));
        lesson.claim("needs over 0.8 bits", log.mean(Bits, "markov", None) > 0.8);
        lesson.claim("needs under 0.75", log.mean(Bits, "auto", None) < 0.75);
        let answers = psr::analyse(&Dataset::sample()).unwrap().answers();
        lesson.claim(
            "whether the last few steps hold all that matters",
            answers.beyond_last_k == Some(psr::findings::Conclusion::Yes),
        );
    });
}

#[test]
fn networks() {
    text("networks", |lesson| {
        let walked = lesson.run("Walk through it");
        let maze = &walked.experiment.sources()[0];
        lesson.claim("a reward of 1, and the wrong one −1", rewards(maze, 1) == [-1.0, 0.0, 1.0]);
        let run = walked.focus.test_steps().unwrap();
        // One step of each pass brings the cue.
        let mean_pass = run.len() as f64 / run.iter().filter(|step| step.reward != 0.0).count() as f64 - 1.0;
        lesson.claim("about 20 steps", is_near(mean_pass, 20.0, 1.5));
        let observed = maze.with_rewards_observed().unwrap();
        lesson.claim("with dimension 15", observed.tables().unwrap().core_tests().len() == 15);

        let all = lesson.run("Compare the learners on the T-Maze");
        lesson.claim("48 in ours", all.experiment.learners()[2].about().contains("48"));
        lesson.claim(
            "After 5,000 steps, Automatic and the network each have under a tenth",
            all.error_at("auto", 5000).max(all.error("recurrent")) < all.error("tpsr") / 10.0,
        );
        lesson.claim(
            "about as badly as Last k steps",
            is_near(all.error("tpsr") / all.error("markov"), 1.0, 0.2),
        );
        lesson.claim("tests of at most 5 steps", all.has("tpsr.length=5"));

        let log = lesson.run("Compare them on the sample log");
        let bits = ["tpsr", "auto", "recurrent"].map(|learner| log.mean(Bits, learner, None));
        let (best, worst) = (bits.into_iter().fold(1.0, f64::min), bits.into_iter().fold(0.0, f64::max));
        lesson.claim("within 0.03 bits", worst - best < 0.03);
        lesson.claim("over 0.08 bits better", log.mean(Bits, "markov", None) - worst > 0.08);
    });
}

#[test]
fn planning() {
    text("planning", |lesson| {
        let link = lesson.link("Plan in the Cheese Maze");
        lesson.claim("a reward of 1", rewards(&link.experiment.sources()[0], 1) == [0.0, 1.0]);
        let ([learned, remembering], planning) = returns(&link);
        let references = planning.references().unwrap();
        let best = references.true_model.unwrap().mean;
        lesson.claim("Random actions earn less than 0.3", references.random.mean < 0.3);
        lesson.claim("policy about 3.5", is_near(best, 3.5, 0.05));
        lesson.claim("earns over 90% of that", learned > 0.9 * best);
        lesson.claim("earns under half", remembering < best / 2.0);
    });
}
