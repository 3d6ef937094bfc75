import json
import pickle
from typing import get_args
from xml.etree import ElementTree

import pandas as pd
import pytest
from support import command

import psr_playground as psr


@pytest.fixture(scope="module")
def mice():
    return psr.analyse("sample-mice")


def test_the_findings_report_and_model_are_the_commands(log, log_file, tmp_path, monkeypatch):
    monkeypatch.chdir(log_file.parent)
    report, model = tmp_path / "report.html", tmp_path / "model.json"
    printed = json.loads(
        command("analyse", "data.csv", "--seed", 3, "--name", "1=a", "--report", report, "--out", model)
    )
    analysis = psr.analyse(log, seed=3, workers=1)
    analysis.name_states(["a"])
    assert list(analysis.statistics.real) == [row["real"] for row in printed.pop("statistics")]
    del printed["command"]
    assert analysis.findings == printed
    assert analysis.model == psr.load(model)
    analysis.save_report(tmp_path / "ours.html")
    assert (tmp_path / "ours.html").read_text("utf-8") == report.read_text("utf-8") == analysis.report()


def test_the_tables_hold_the_findings(mice):
    found = mice.findings
    assert list(mice.answers.answer) == [mice.past_helps, mice.order_matters, mice.beyond_last_k] == ["yes"] * 3
    assert mice.answers.low[0] == found["questions"][0]["effect"]["low"]
    assert mice.models.gain.iloc[-1] == found["models"][-1]["gain"]["bits"]
    assert mice.states.share.sum() == pytest.approx(1)
    assert len(mice.states) == mice.model.dimension in set(mice.sizes.states)
    assert mice.reach.window.is_monotonic_increasing
    assert mice.surprises[["first", "last"]].to_numpy().tolist() == [s["steps"] for s in found["states"]["surprises"]]


@pytest.mark.parametrize("kind", get_args(psr.analysis.FigureKind))
def test_each_figure_is_svg_with_its_numbers(mice, kind, tmp_path):
    figure = mice.figure(kind, width=500, title="Mine")
    figure.save(tmp_path / "figure.svg")
    assert "Mine" in "".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())
    assert not figure.table.empty


def test_a_figures_numbers_are_the_tables(mice):
    assert sorted(mice.figure("sizes").table.iloc[:, 1]) == sorted(mice.sizes.bits)
    with pytest.raises(psr.SettingError, match=r"pie.*timeline"):
        mice.figure("pie")


def test_it_pickles_with_the_size_and_names_that_are_shown(mice):
    changed = pickle.loads(pickle.dumps(mice))
    changed.show(2)
    changed.name_states(["", "alert"])
    copy = pickle.loads(pickle.dumps(changed))
    assert list(copy.states.title) == ["State 1", "alert"]
    assert copy.findings == changed.findings != mice.findings
    pd.testing.assert_frame_equal(copy.figure("subjects").table, changed.figure("subjects").table)


def test_a_short_log_says_so():
    with pytest.warns(psr.Note, match="too short"):
        analysis = psr.analyse([1, 2, 1])
    assert analysis.past_helps == "unsure"
    assert analysis.states.empty
    assert "too short" in analysis._repr_html_()
    with pytest.raises(psr.DataError, match="too short"):
        _ = analysis.model


def test_its_link_opens_the_same_analysis(mice):
    page, keys = psr.link(mice, "https://example.org/psr/#old").split("#")
    assert page == "https://example.org/psr/"
    assert {"domain=sample-mice", "view=data", "seed=1", f"states={len(mice.states)}"} < set(keys.split("&"))
