import json
import pickle
from html.parser import HTMLParser

import gymnasium
import numpy as np
import pandas as pd
import pytest
from hmmlearn.hmm import CategoricalHMM
from support import assert_same_table, command, command_table

import psr_playground as psr


@pytest.mark.parametrize(
    ("learner", "settings"),
    [
        ("auto", {}),
        ("em", {"states": 3, "iterations": 5}),
        ("tpsr", {"rank": 2, "textbook": 1}),
        ("cg", {"window": 200}),
        ("markov", {"order": 2}),
        ("stream", {}),
        ("recurrent", {}),
    ],
)
def test_fits_equal_the_commands_to_the_bit(log, log_file, learner, settings):
    flags = [word for key, value in settings.items() for word in ("--set", f"{learner}.{key}={value}")]
    printed = command("fit", log_file, "--learner", learner, "--seed", 7, "--out", "-", *flags)
    assert psr.fit(log, learner, seed=7, **settings).to_json() == printed
    assert psr.fit(log_file, learner, seed=7, **settings).to_json() == printed


def test_each_table_equals_the_commands(model, log, tmp_path):
    log = log.assign(mouse="m" + (log.episode % 3).astype(str), time=np.arange(len(log)) / 4)
    log.loc[5::17, "observation"] = None
    files = tmp_path / "model.json", tmp_path / "log.csv"
    model.save(files[0])
    log.to_csv(files[1], index=False)
    assert_same_table(model.predict(log), command_table("predict", *files))
    assert_same_table(model.score(log), command_table("score", *files))
    assert_same_table(model.states(log), command_table("states", *files))
    assert_same_table(model.forecast(log, 3), command_table("forecast", *files, "--ahead", 3))
    before = command_table("states", *files, "--before")
    assert_same_table(model.states(log, before=True), before)
    np.testing.assert_array_equal(model.transform(log), before.iloc[:, 5 : 5 + model.dimension])
    sampled = command_table("simulate", "--domain", files[0], "--steps", 50, "--seed", 3)
    assert_same_table(model.sample(50, seed=3), sampled)

    hidden, inspected = model.hidden_states(), json.loads(command("inspect", files[0]))["hidden_states"]
    assert len(inspected) == len(hidden.summary) > 1
    for state in inspected:
        name = state["name"]
        assert hidden.summary.share[name] == state["share"]
        assert hidden.emissions.loc[name].to_dict() == state["emissions"]
        assert hidden.predictions.loc[name].to_dict("index") == state["predictions"]
        assert hidden.moves.loc[name, list(state["moves"])].to_dict() == state["moves"]


def test_states_and_scores_are_hmmlearns():
    rng = np.random.default_rng(1)
    start, moves, emissions = rng.dirichlet([1] * 3), rng.dirichlet([1] * 3, 3), rng.dirichlet([1] * 4, 3)
    peer = CategoricalHMM(3)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = start @ moves, moves, emissions
    operators = [{"action": 0, "observation": o, "matrix": (moves * emissions[:, o]).tolist()} for o in range(4)]
    file = {"format": "psr-playground-model", "version": 2, "actions": ["step"], "observations": list("0123")}
    file |= {"start": start.tolist(), "normaliser": [1] * 3, "operators": operators}
    model = psr.Model.from_json(json.dumps(file))
    episodes = [peer.sample(length, random_state=length)[0] for length in (300, 40)]
    joined = np.concatenate(episodes), [300, 40]
    np.testing.assert_allclose(model.states(episodes)[["1", "2", "3"]], peer.predict_proba(*joined), atol=1e-9)
    assert model.score(episodes).attrs["bits_per_step"] == pytest.approx(-peer.score(*joined) / np.log(2) / 340)


def test_results_have_the_index_of_their_rows(model, log):
    log = log.assign(time=range(len(log))).set_axis([f"row {number}" for number in range(len(log))])
    shuffled = log.sample(frac=1, random_state=1)
    joined = shuffled.join(model.predict(shuffled, time="time"))
    pd.testing.assert_frame_equal(joined.loc[log.index, model.observations], model.predict(log))

    assert model.predict(shuffled, time="time").index.equals(shuffled.index)
    np.testing.assert_array_equal(model.transform(shuffled, time="time"), model.transform(log)[shuffled.time])

    log.loc["row 99", "observation"] = None
    assert list(log.index.difference(model.states(log).index)) == ["row 99"]

    indexed = log.set_index(["episode", "time"])
    states = model.states(indexed)
    assert states.groupby("episode").size().sum() == len(log) - 1
    assert indexed.assign(state=states.state).state.isna().sum() == 1


def test_later_data_are_read_as_the_models_own(log):
    log = log.rename(columns={"episode": "day", "action": "did"}).drop(columns="observation")
    log["heat"] = np.random.default_rng(1).normal(size=len(log))
    model = psr.fit(log, "markov", episode="day", action="did", observation="heat", bins=3)
    assert list(model.score(log[log.day > 28]).episode) == [29, 30]
    assert list(model.predict([[("listen", -5.0)]]).columns) == model.observations


def test_a_filter_follows_predict_and_transform(model, log):
    log = log.head(30)
    log.loc[4, "observation"] = None
    predictions, vectors, follower = model.predict(log), model.transform(log), model.filter()
    for step in log.itertuples():
        assert follower.predict(step.action) == predictions.loc[step.Index].to_dict()
        np.testing.assert_array_equal(follower.state, vectors[step.Index])
        follower.copy().observe("listen", model.observations[0])
        follower.observe(step.action, step.observation)
    follower.reset()
    test = log.head(3)
    assert np.log2(follower.probability(zip(test.action, test.observation, strict=True))) == pytest.approx(
        model.score(test).log2_probability.item()
    )
    with pytest.raises(psr.DataError, match=r"“jump” is not one .*listen"):
        follower.predict("jump")
    np.testing.assert_array_equal(follower.state, vectors[0])


def test_a_filter_of_data_without_actions_takes_none():
    follower = psr.fit([0, 1] * 200, "markov").filter()
    follower.observe(None, 0)
    assert follower.predict()["1"] > 0.99


def test_a_model_pickles_and_saves_whole(model, log, tmp_path):
    named = model.with_state_names(["left"])
    named.save(tmp_path / "model.json")
    for copy in pickle.loads(pickle.dumps(named)), psr.load(tmp_path / "model.json"):
        assert copy == named != model
        pd.testing.assert_frame_equal(copy.states(log), named.states(log), check_exact=True)
        assert "left" in copy.states(log)


def test_saving_never_replaces_a_log(model, log_file):
    with pytest.raises(psr.Error, match="would be replaced"):
        model.save(log_file)
    assert log_file.read_text().startswith("episode,")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_labels_stay_text_in_a_notebook(log):
    log["observation"] = log.observation.cat.rename_categories(["<b>a</b>", "<i>&lt;"])
    analysis = psr.analyse(log)
    analysis.name_states(["<u>calm</u>"])
    for shown in analysis, analysis.model, psr.fit(log, "cg"):
        page = Page(shown._repr_html_())
        assert "table" in page.tags
        assert not page.tags & {"b", "i", "u"}
        assert "<b>a</b>" in page.text
    assert "svg" in Page(analysis.model._repr_html_()).tags
    assert "<u>calm</u>" in Page(analysis._repr_html_()).text


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda log: psr.fit(log, "hmm"), psr.SettingError, "no learner “hmm”"),
        (lambda log: psr.fit(log, "em", state=3), psr.SettingError, r"em\.state.*states"),
        (lambda log: psr.fit(log, seed=-1), psr.SettingError, "seed"),
        (lambda log: psr.fit(log, "markov").states(log), psr.ModelError, "no hidden states"),
        (lambda log: psr.fit(log, "markov").transform(log), psr.ModelError, "no state vector"),
        (lambda log: psr.fit(log, "markov").forecast(log, -1), psr.SettingError, "ahead"),
        (lambda log: psr.fit(log, "markov").predict([1, 2]), psr.QuestionError, "no action column"),
        (lambda log: psr.fit(psr.read(log), bins=3), psr.SettingError, "read already"),
        (lambda log: psr.fit(psr.simulate("pocman", 5000), "cg"), psr.LearnerError, "cg cannot run"),
        (lambda log: psr.load("no-such-model.json"), FileNotFoundError, "no-such-model.json"),
        (lambda log: psr.Model.from_json("{}"), psr.DataError, "model"),
    ],
)
def test_refusals_have_their_class_and_cause(log, call, error, cause):
    with pytest.raises(error, match=cause):
        call(log)


def test_a_refused_value_names_its_setting(log):
    with pytest.raises(psr.SettingError) as refused:
        psr.fit(log, "em", states=0)
    assert pickle.loads(pickle.dumps(refused.value)).key == "em.states"


def test_a_table_of_transitions_gets_a_row_for_each_of_its_own(tmp_path):
    log = psr.gym.collect(gymnasium.make("FrozenLake-v1"), 300)
    log.to_csv(tmp_path / "log.csv", index=False)
    model = psr.fit(log, "em", states=2)
    by_step = model.states(tmp_path / "log.csv")
    states = model.states(log)
    assert states.index.equals(log.index)
    np.testing.assert_array_equal(states[["state", "1"]], by_step[by_step.action != "start"][["state", "1"]])
    assert set(states.state) == {1, 2}


def test_the_steps_of_a_wide_table_have_the_index_of_their_row():
    table = pd.DataFrame([["a", "b", "a"], ["b", "a", None]], index=["x", "y"])
    assert list(psr.fit(table, "markov", layout="wide").predict(table).index) == list("xxxyy")


def test_a_lost_episode_column_is_told(log):
    model = psr.fit(log.rename(columns={"episode": "day"}), "markov", episode="day")
    with pytest.warns(psr.Note, match="“day”, which named the episodes"):
        model.score(log.drop(columns="episode"))


def test_a_model_that_observed_rewards_draws_them_and_scores_its_own_sample():
    model = psr.fit(psr.simulate("tiger", 2000), "markov", observe_rewards=True)
    sample = model.sample(2000)
    assert set(sample.reward) == {-100, -1, 10}
    assert model.score(sample).attrs["bits_per_step"] < 2


def test_a_path_may_begin_with_the_home_folder(model, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    model.save("~/model.json")
    assert psr.load(tmp_path / "model.json") == psr.load("~/model.json") == model
