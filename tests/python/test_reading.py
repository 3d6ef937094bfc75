"""A table in memory is read as the same table is in a file."""

import json
import pickle
import shlex
from datetime import date

import numpy as np
import pandas as pd
import pytest
from support import FIXTURES, attempt, command

import psr_playground as psr

LAYOUTS = pd.read_csv(FIXTURES / "layouts" / "expected.tsv", sep="\t", keep_default_na=False)
TABLES = LAYOUTS[LAYOUTS.file.str.contains(r"\.csv$|ethogram") & ~LAYOUTS.file.str.contains("header")]


def keywords_of(flags):
    words = shlex.split(flags)
    return {flag[2:].replace("-", "_"): value for flag, value in zip(words[::2], words[1::2], strict=True)}


def tidy(data, **reading):
    table = psr.read(data, **reading).to_frame()
    return table[["episode", "action", "observation"]].to_csv(index=False, lineterminator="\n")


def outcome(data, **reading):
    try:
        return tidy(data, **reading), psr.read(data, **reading).notes
    except psr.QuestionError as error:
        return error.questions
    except psr.DataError as error:
        return error.line


def observations(data, **reading):
    return [None if pd.isna(label) else label for label in psr.read(data, **reading).to_frame().observation]


@pytest.mark.parametrize(("file", "flags"), TABLES[["file", "flags"]].to_numpy().tolist())
def test_each_layout_reads_and_asks_as_its_file_does(file, flags):
    path = FIXTURES / "layouts" / file
    layout = {"sep": "\t", "skiprows": 4} if file == "ethogram.tsv" else {}
    frame = pd.read_csv(path, **layout, keep_default_na=False, na_values=[""])
    assert outcome(frame) == outcome(path)
    assert outcome(frame, **keywords_of(flags)) == outcome(path, **keywords_of(flags))
    printed = attempt("inspect", path, "--tidy", *shlex.split(flags))
    if printed.returncode == 0:
        assert tidy(frame, **keywords_of(flags)) == printed.stdout
    else:
        assert all(question.text in printed.stderr for question in outcome(frame))


@pytest.mark.parametrize("file", ["workbook.xlsx", "zipped.zip", "steps.jsonl", "dna.fasta"])
def test_a_path_may_be_any_file_that_the_command_reads(file):
    path = FIXTURES / "layouts" / file
    assert tidy(str(path)) == command("inspect", path, "--tidy")


@pytest.mark.parametrize(
    "column",
    [
        pd.Series([1, None, 2, 1], dtype="Int64"),
        pd.Series([1, None, 2, 1], dtype="UInt8"),
        pd.Series([1.0, np.nan, 2.0, 1.0]),
        pd.Series([1.0, np.nan, 2.0, 1.0], dtype="float32"),
        pd.Series([1.0, None, 2.0, 1.0], dtype="Float64"),
        pd.Series([1, None, 2.0, "1"], dtype=object),
        pd.Series(["1", pd.NA, "2", "1"], dtype=object),
        pd.Series(["1", np.nan, " 2 ", "1"], dtype="string"),
        pd.Series(["1", "", "2", "1"]),
        pd.Series(pd.Categorical([1, None, 2, 1], categories=[9, 2, 1])),
        pd.Series(pd.Categorical([1.0, None, 2.0, 1.0])),
        pd.Series(pd.arrays.SparseArray([1, np.nan, 2, 1])),
    ],
    ids=lambda column: str(column.dtype),
)
def test_whole_numbers_with_a_gap_are_the_same_labels_in_every_dtype(column):
    frame = pd.DataFrame({"action": "go", "observation": column})
    assert observations(frame) == observations(column) == ["1", None, "2", "1"]
    assert psr.read(frame).observations == ["1", "2"]


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        (np.array([True, False]), ["True", "False"]),
        (pd.array([True, None, False]), ["True", None, "False"]),
        ([True, 1, 1.0], ["True", "1", "1"]),
        (np.array([0.1, 0.25], np.float32), ["0.1", "0.25"]),
        (np.array([2**64 - 1, 0], np.uint64), [str(2**64 - 1), "0"]),
        ([2**60 + 1, None, 2**70], [str(2**60 + 1), None, str(2**70)]),
        (np.array([b"a", b"b"]), ["a", "b"]),
        (np.array([5, 6, 7, 8], ">i4")[::-2], ["8", "6"]),
        (pd.to_datetime(["2024-02-21", None, "2024-02-22"]), ["2024-02-21", None, "2024-02-22"]),
        ([date(2024, 2, 21)], ["2024-02-21"]),
        (['say "hi", then', "é"], ['say "hi", then', "é"]),
    ],
)
def test_values_are_spelled_as_a_file_has_them(values, labels):
    assert observations({"observation": values}, step_separator="") == labels


@pytest.mark.parametrize(
    "times",
    [
        pd.date_range("2024-02-28 23:59:59", periods=30, freq="250ms"),
        pd.date_range("2024-10-27 00:00", periods=30, freq="20min", tz="Europe/Paris"),
        pd.timedelta_range(0, periods=30, freq="7h"),
        pd.period_range("2020Q1", periods=30, freq="Q"),
        np.linspace(-1e-7, 1e-6, 30),
    ],
    ids=lambda times: str(times.dtype),
)
def test_times_put_shuffled_rows_back_in_order(times):
    frame = pd.DataFrame({"when": times, "observation": list("aabcb") * 6})
    shuffled = frame.sample(frac=1, random_state=1)
    assert observations(shuffled, time="when") == list(frame.observation)


def test_a_named_index_is_a_column_and_an_unnamed_one_is_not(log):
    expected = tidy(log)
    assert tidy(log.set_index("episode")) == expected
    assert tidy(log.set_index("episode", drop=False)) == expected
    assert tidy(log.set_axis(np.random.default_rng(1).permutation(len(log)))) == expected
    renamed = log.assign(mouse=log.episode % 2, day=log.episode // 2).drop(columns="episode")
    assert tidy(renamed.set_index(["mouse", "day"]), episode=["mouse", "day"]) == expected


def test_an_array_goes_by_position_beside_a_series():
    columns = {"action": pd.Series(["a", "b", "a"], index=[9, 0, 5]), "observation": [1, 2, 3]}
    assert dict(zip(psr.read(columns).index, observations(columns), strict=True)) == {9: "1", 0: "2", 5: "3"}


def test_unused_columns_may_hold_anything(log):
    assert tidy(log.assign(extra=[[1, {"a": "\n"}]] * len(log), other=1j)) == tidy(log)


PAIRS = [[(0, 1), (1, 0), (0, 0)], [(1, 1), (1, 0), (0, 1)]]
PAIRS_TIDY = "episode,action,observation\n1,0,1\n1,1,0\n1,0,0\n2,1,1\n2,1,0\n2,0,1\n"


@pytest.mark.parametrize(
    "data",
    [
        PAIRS,
        json.loads(json.dumps(PAIRS)),
        [*PAIRS, []],
        iter(PAIRS),
        [zip(*zip(*episode, strict=True), strict=True) for episode in PAIRS],
        pd.Series(PAIRS),
        np.array(PAIRS),
        list(np.array(PAIRS)),
        [pd.DataFrame(episode, columns=["action", "observation"]) for episode in PAIRS],
        [[{"action": action, "observation": seen} for action, seen in episode] for episode in PAIRS],
        {"episode": np.repeat([7, 8], 3), "action": [0, 1, 0, 1, 1, 0], "observation": np.array(PAIRS)[..., 1].ravel()},
    ],
)
def test_episodes_come_in_many_shapes(data):
    assert tidy(data) == PAIRS_TIDY


def test_one_episode_needs_no_outer_list():
    assert tidy(PAIRS[0]) == tidy(PAIRS[:1])
    assert tidy([3, 4, 3]) == tidy(np.array([3, 4, 3])) == tidy(np.array([[3], [4], [3]])) == tidy([[3, 4, 3]])


def test_a_matrix_is_asked_about_since_its_rows_may_be_steps_or_episodes():
    matrix = np.random.default_rng(1).integers(3, size=(40, 5))
    with pytest.raises(psr.QuestionError) as asked:
        psr.read(matrix)
    assert tidy(matrix, **asked.value.questions[0].answers[0].keywords) == tidy(matrix.tolist())
    assert tidy(matrix, action=0, observation=1) == tidy({"action": matrix[:, 0], "observation": matrix[:, 1]})


def test_a_list_of_rows_is_not_taken_for_short_episodes(log):
    columns = log[["action", "observation", "reward"]]
    for rows in (columns.iloc[:, :2].to_numpy().tolist(), list(columns.itertuples(index=False, name=None))):
        with pytest.raises(psr.QuestionError):
            psr.read(rows)
        assert tidy(rows, action=0, observation=1, layout="long") == tidy(columns)
    assert tidy(list(log.itertuples(index=False))) == tidy(log)


def test_episodes_may_be_any_kind_of_list(log):
    expected = tidy(log[["episode", "observation"]])
    assert tidy([episode.observation.array for _, episode in log.groupby("episode")]) == expected
    assert tidy(log.groupby("episode").observation.apply(list)) == expected
    assert observations([np.ma.masked_equal([1, 9, 2], 9), np.array([2, 1])]) == ["1", None, "2", "2", "1"]


def test_a_long_array_in_a_cell_is_read_whole():
    frame = pd.DataFrame({"observation": [np.arange(2000) % 3, np.arange(3000) % 2]})
    assert len(psr.read(frame, step_separator=",")) == 5000


def test_a_header_among_the_rows_is_passed_over_as_in_the_file(log, tmp_path):
    (tmp_path / "twice.csv").write_text(log[["action", "observation"]].to_csv(index=False) * 2)
    assert tidy(pd.read_csv(tmp_path / "twice.csv")) == tidy(tmp_path / "twice.csv")


@pytest.mark.parametrize("seed", range(40))
def test_a_random_table_reads_as_its_file_does(seed, tmp_path):
    """Most rows repeat an earlier one, and those are not read cell by cell."""
    rng, length = np.random.default_rng(seed), 400

    def column(values, gaps=0.0):
        return pd.Series(rng.choice(values, length), dtype=object).mask(rng.random(length) < gaps)

    runs = pd.Series(np.cumsum(rng.random(length) < 0.05)).astype(float)
    columns = {
        "episode": runs.mask(runs.duplicated() & (seed % 3 == 0)),
        "action": column(["a", "b"]),
        "reward": column([0.0, -1.0, 2.5]).astype(float),
        "mouse": runs // 3,
        "phase": runs % 4 > 0,
    }
    frame = pd.DataFrame({name: cells for name, cells in columns.items() if rng.random() < 0.6})
    frame["observation"] = column([1, 2, 3, 40], gaps=0.05 * (seed % 2)).astype(float)
    choices = {"observe_rewards": "reward" in frame, "bins": 2 * (seed % 5 == 0)}
    choices["episode"] = [name for name in ("mouse", "episode") if name in frame and (name == "episode" or seed % 4)]
    choices["where"] = {"phase": True} if "phase" in frame and seed % 4 == 1 else None
    frame.to_csv(tmp_path / "log.csv", index=False, float_format="%g")
    assert outcome(frame, **choices) == outcome(tmp_path / "log.csv", **choices)


def test_every_answer_that_is_offered_settles_its_question():
    frame = pd.DataFrame({"choice": ["left", "NA", "right", "Left"] * 10})
    with pytest.raises(psr.QuestionError, match="observation='choice'"):
        psr.fit(frame)
    with pytest.raises(psr.QuestionError, match="first row is line 2") as asked:
        psr.fit(frame, observation="choice")
    missing, case = pickle.loads(pickle.dumps(asked.value)).questions
    found = {
        tuple(psr.read(frame, observation="choice", **one.keywords, **other.keywords).observations)
        for one in missing.answers
        for other in case.answers
    }
    assert sorted(map(len, found)) == [2, 3, 3, 4]


def test_filters_and_missing_codes_take_python_values():
    frame = pd.DataFrame({"observation": [1, -999, 2, 5, 1], "phase": [1.0, 1.0, 2.0, 3.0, 2.0]})
    assert observations(frame, where={"phase": [1, 2]}, missing=-999) == ["1", None, "2", "1"]
    assert observations(frame, where={"phase": pd.Index([1, 2])}, missing=pd.Series([-999])) == ["1", None, "2", "1"]


def test_a_faulty_row_is_named_by_its_index():
    frame = pd.DataFrame({"action": ["a", None, "a"], "observation": [1, 2, 1]}, index=["x", "y", "z"])
    with pytest.raises(psr.DataError, match=r"action .* is empty.* index y\.") as refused:
        psr.fit(frame)
    assert refused.value.line == 3


@pytest.mark.parametrize(
    ("data", "keywords", "error", "cause"),
    [
        ([], {}, psr.DataError, "no steps"),
        (pd.DataFrame(), {}, psr.DataError, "no steps"),
        ({"action": [1], "observation": [1, 2]}, {}, psr.DataError, "equally long"),
        ([[(1, 2), (1, 2, 3)]], {}, psr.DataError, r"\(1, 2, 3\)"),
        ([[1, 2], 3], {}, psr.DataError, "list of steps"),
        ({1, 2}, {}, TypeError, "not set"),
        (None, {}, TypeError, "not NoneType"),
        ("no-such-file.csv", {}, FileNotFoundError, "no-such-file.csv"),
        ([1, 2], {"episodes": "day"}, psr.SettingError, "Did you mean episode"),
        ([1, 2], {"layout": "tall"}, psr.SettingError, "layout .*tall.*long"),
        ([1, 2], {"where": {"observation": []}}, psr.SettingError, "no row"),
        (np.eye(2), {"action": 1, "observation": 2}, psr.SettingError, "column 2"),
        ([1, 2], {"bins": -1}, psr.SettingError, "bins"),
        ([1, 2], {"sheet": "first"}, psr.DataError, "only to a file"),
    ],
)
def test_bad_data_are_refused_with_the_cause(data, keywords, error, cause):
    with pytest.raises(error, match=cause):
        psr.read(data, **keywords)


def test_notes_are_warnings_at_the_callers_line():
    with pytest.warns(psr.Note, match="missing, and not scored: 1 step") as notes:
        psr.fit([1, None, 2], "markov")
    assert notes[0].filename == __file__


def test_the_typed_keywords_are_the_librarys():
    assert set(psr.Reading.__annotations__) == set(psr._native.reading_keys())


def test_a_dataset_pickles_as_it_was_read():
    values = np.array([1, 2, 1])
    data = psr.read(pd.DataFrame({"observation": values}, copy=False))
    values[:] = 0
    assert observations(pickle.loads(pickle.dumps(data))) == ["1", "2", "1"]
