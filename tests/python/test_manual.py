"""The notebook and the manual's examples, run as they are printed."""

import doctest
import re

import nbformat
import pytest
from nbclient import NotebookClient
from support import ROOT

import psr_playground as psr


def test_in_the_notebook_only_the_agent_with_the_wrapper_solves_the_t_maze():
    notebook = nbformat.read(ROOT / "docs" / "t-maze.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(*plain, *wrapped)"))
    NotebookClient(notebook, timeout=300).execute()
    plain_right, _, wrapped_right, wrapped_wrong = map(float, notebook.cells[-1].outputs[0].text.split())
    # The shortest way through takes 8 steps, so 12 fit into an episode.
    assert (wrapped_right, wrapped_wrong) == (12, 0)
    assert plain_right < 7


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(example, names)
    assert isinstance(names["model"], psr.Model)


def test_the_packages_docstring_is_right():
    assert doctest.testmod(psr) == (0, 4)
