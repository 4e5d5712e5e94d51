import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, which the tests of interrupts would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

PUBLIC_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmarks, whose licences keep them out of this repository."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public benchmarks are not in ../shared/data")
    return PUBLIC_DATA


@pytest.fixture(autouse=True)
def scratch_directory(tmp_path, monkeypatch):
    """Default run folders and caches land in the working directory: give each test its own."""
    monkeypatch.chdir(tmp_path)
