import traceback
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from support import FIXTURES, assert_same_table, command, command_table

import psr_playground as psr

SCORES = ["offline_mse", "abs_1", "bits"]
TRIAL = {"seed": 4, "steps": 3000, "episode_length": 40}


class LastStep:
    """The rule of `markov` with order 1: Witten-Bell smoothing of the counts, and a floor."""

    def __init__(self, actions, observations):
        self.size, self.steps = observations, 0
        self.counts = defaultdict(lambda: np.zeros(observations))

    def fit(self, episodes):
        for episode in episodes:
            self.reset()
            for action, observation in episode:
                if observation is not None:
                    self.steps += 1
                    self.counts[action][observation] += 1
                    if self.last is not None:
                        self.counts[self.last, action][observation] += 1
                self.observe(action, observation)

    def reset(self):
        self.last = "start"

    def predict(self, action):
        chances = np.full(self.size, 1 / self.size)
        for counts in self.counts[action], self.counts[self.last, action]:
            if kinds := np.count_nonzero(counts):
                chances = (counts + kinds * chances) / (counts.sum() + kinds)
        chances = np.maximum(chances, 1 / (self.size * (self.steps + 1)))
        return chances / chances.sum()

    def observe(self, action, observation):
        self.last = None if observation is None else (action, observation)


def without_time(table):
    return table.drop(columns="learn_seconds")


def twin(**settings):
    return psr.run(learner="markov", markov={"order": 1}, checkpoints="last", **settings)


@pytest.mark.parametrize("workers", [1, 3])
def test_the_results_are_the_commands(workers):
    link = "#v=3&domain=tiger,paint&learner=cg,markov&steps=2000&trials=2&sweep=cg.window:100,300"
    assert_same_table(without_time(psr.run(link, workers=workers)), without_time(command_table("run", link)))


def test_keywords_override_a_link_and_the_results_link_repeats_them():
    results = psr.run(
        "#domain=cheese&steps=9&trials=1",
        domain=["tiger"],
        learner=["cg", "markov"],
        steps=1000,
        markov={"order": 2},
        sweep={"cg.window": [100, 300]},
    )
    assert list(results.sweep_value.dropna()) == [100, 300]
    assert "markov.order=2" in psr.link(results)
    assert_same_table(without_time(results), without_time(command_table("run", psr.link(results))))


def test_logs_models_and_files_can_be_domains(log, log_file, model, tmp_path):
    on_file = command_table("run", "--domain", log_file, "--learner", "markov")
    for domain in log, log_file, {"mine": log}:
        assert list(psr.run(domain=domain, learner="markov").bits) == list(on_file.bits)
    model.save(tmp_path / "model.json")
    assert twin(domain=model, steps=1000).bits.equals(twin(domain=tmp_path / "model.json", steps=1000).bits)
    file = FIXTURES / "version-2" / "experiment.json"
    assert_same_table(without_time(psr.run(file)), without_time(command_table("run", file)))


@pytest.mark.parametrize("flags", [[], ["--test"]])
def test_simulated_steps_are_the_commands(flags):
    printed = command_table(
        "simulate", "--domain", "paint", "--steps", 500, "--seed", 2, "--trial", 3, "--rewards", "observed", *flags
    )
    steps = psr.simulate("paint", 500, seed=2, trial=3, rewards="observed", test=bool(flags))
    assert_same_table(steps, printed)
    assert_same_table(psr.simulate(psr.link(steps), trial=3, test=bool(flags)), printed)


def test_simulated_steps_are_never_asked_about(tmp_path):
    world = tmp_path / "odd.pomdp"
    world.write_text(command("inspect", "tiger", "--pomdp").replace(psr.simulate("tiger", 1).observation[0], "NA"))
    assert "NA" in psr.fit(psr.simulate(world, 200), "markov").observations


def test_a_learner_in_python_gets_the_scores_of_its_built_in_twin():
    link = "#domain=cheese&learner=markov&markov.order=1&trials=2"
    results = psr.run(link, learners={"mine": LastStep}, **TRIAL).set_index(["learner", "trial", "steps"])
    assert len(results.loc["mine"]) == 6
    pd.testing.assert_frame_equal(results.loc["mine", SCORES], results.loc["markov", SCORES], rtol=1e-12, atol=0)


def test_so_it_does_on_a_log_with_missing_observations(log):
    log.loc[3::7, "observation"] = None
    results = twin(domain=log, learners={"mine": LastStep})
    assert results.bits[1] == pytest.approx(results.bits[0], rel=1e-12)
    assert "mine" not in psr.link(results)


def test_its_predictions_get_the_same_scores_through_grade(tmp_path):
    def episodes(test):
        steps = psr.simulate("cheese", trial=2, test=test, **TRIAL)
        pairs = pd.Series(zip(steps.action.cat.codes, steps.observation.cat.codes, strict=True))
        return [list(episode) for _, episode in pairs.groupby(steps.episode)], steps.observation.cat.categories

    training, labels = episodes(False)
    learner, rows = LastStep(4, len(labels)), []
    learner.fit(training)
    for episode in episodes(True)[0]:
        learner.reset()
        for action, observation in episode:
            rows.append(learner.predict(action))
            learner.observe(action, observation)
    frame = pd.DataFrame(rows, columns=labels).iloc[:, ::-1]
    frame.to_csv(tmp_path / "predictions.csv")
    expected = twin(domain="cheese", trials=2, **TRIAL).loc[1, SCORES]
    for predictions in rows, frame, tmp_path / "predictions.csv":
        graded = psr.grade("cheese", predictions, trial=2, name="mine", **TRIAL)
        assert graded.loc[0, ["learner", "trial", "steps"]].tolist() == ["mine", 2, 3000]
        assert graded.loc[0, SCORES].tolist() == pytest.approx(expected.tolist(), rel=1e-12)


@pytest.mark.parametrize(
    ("predictions", "cause"),
    [
        (np.full((10_000, 2), 0.5), "10,000 predictions"),
        (np.full((10_100, 2), 0.7), "adds up to 1.4"),
        (np.full((10_100, 3), 1 / 3), "has 3 numbers"),
        (np.full(10_100, 0.5), "shape"),
        ([["a", "b"]], "table of numbers"),
        (pd.DataFrame(np.full((10_100, 2), 0.5)), "observation's label"),
    ],
)
def test_bad_predictions_are_refused_with_the_cause(predictions, cause):
    with pytest.raises(psr.DataError, match=cause):
        psr.grade("tiger", predictions)


@pytest.mark.parametrize("method", ["__init__", "fit", "reset", "predict", "observe"])
def test_a_users_exception_reaches_them_with_its_traceback(method):
    mistake = KeyError("mine")

    def broken(*_):
        raise mistake

    with pytest.raises(KeyError) as raised:
        twin(domain="tiger", steps=100, learners={"mine": type("Broken", (LastStep,), {method: broken})})
    assert raised.value is mistake
    assert traceback.extract_tb(raised.tb)[-1].line == "raise mistake"


@pytest.mark.parametrize(("returned", "cause"), [([1, 1], "adds up to 2"), (None, "returned None"), ([1], "1 number")])
def test_a_bad_prediction_is_explained_and_the_other_rows_are_kept(returned, cause):
    broken = type("Broken", (LastStep,), {"predict": lambda *_: returned})
    with pytest.raises(psr.LearnerError, match=f"mine failed on tiger.*{cause}") as failed:
        twin(domain="tiger", steps=100, trials=2, learners={"mine": broken})
    assert list(failed.value.results.learner) == ["markov"] * 2


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: psr.run("#domain=tigger"), psr.SettingError, "no domain “tigger”"),
        (lambda: psr.run(step=5), psr.SettingError, "“step” is not a setting"),
        (lambda: psr.run(workers=0), psr.SettingError, "workers"),
        (lambda: psr.run(learners={"mine": LastStep(1, 1)}), TypeError, "takes a class"),
        (lambda: psr.run(learners={"my own": LastStep}), psr.SettingError, "my own"),
        (lambda: psr.run(learners={"cg": LastStep}), psr.SettingError, "built-in learner"),
        (lambda: psr.simulate("tiger", 0), psr.SettingError, "steps"),
        (lambda: psr.simulate("tiger", trial=0), psr.SettingError, "trial"),
        (lambda: psr.simulate("tiger,paint"), psr.SettingError, "one world"),
        (lambda: psr.simulate("sample-log"), psr.SettingError, "cannot be simulated"),
        (lambda: psr.simulate("none.pomdp"), FileNotFoundError, "none.pomdp"),
        (lambda: psr.simulate("tiger", 100, observe_rewards=True), psr.SettingError, 'rewards="observed"'),
        (lambda: psr.run(domain=["tiger", psr.read([1, 2])]), TypeError, "in a dictionary"),
        (lambda: psr.run(domain=[]), psr.DataError, "no steps"),
        (lambda: psr.run("tiger"), psr.SettingError, "domain='tiger'"),
        (lambda: psr.run(domain="tiger", learners=["em"]), TypeError, "learner takes"),
        (lambda: psr.link(pd.DataFrame()), TypeError, "has a link"),
    ],
)
def test_refusals_have_their_class_and_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_predictions_may_lie_beside_the_steps():
    test = psr.simulate("tiger", test=True)
    predictions = psr.fit(psr.simulate("tiger", 500), "markov").predict(test)
    assert psr.grade("tiger", test.join(predictions)).equals(psr.grade("tiger", predictions))


def test_a_link_names_a_file_for_a_table_and_says_what_it_leaves_out(log):
    results = psr.run(domain=log, learner="markov", where={"action": "listen"}, trials=1)
    with pytest.warns(psr.Note, match="for: where"):
        assert "domain=data.csv" in psr.link(results)
