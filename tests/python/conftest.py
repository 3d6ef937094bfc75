import pytest
from support import command

import psr_playground as psr


@pytest.fixture(scope="session")
def log_file(tmp_path_factory):
    # A DataFrame is called data.csv, and a model keeps its log's name.
    path = tmp_path_factory.mktemp("log") / "data.csv"
    path.write_text(command("simulate", "--domain", "tiger", "--steps", 3000, "--episode-length", 100))
    return path


@pytest.fixture
def log():
    return psr.simulate("tiger", 3000, episode_length=100)


@pytest.fixture(scope="session")
def model(log_file):
    return psr.fit(log_file)
