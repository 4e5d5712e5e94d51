import importlib.util
import os
import shutil
import signal
import uuid
from pathlib import Path

import pytest
from hypothesis import settings

from tests.people import Argilla, unavailable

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


@pytest.fixture
def argilla():
    """The real server, and a dataset name that no earlier run has used."""
    if not (os.environ.get("ARGILLA_API_URL") and os.environ.get("ARGILLA_API_KEY")):
        unavailable("no Argilla server: run annotations/serve-argilla.sh, and set ARGILLA_API_URL and ARGILLA_API_KEY")
    if not importlib.util.find_spec("argilla"):
        unavailable("the `review` extra is not installed")
    server = Argilla(f"test-{uuid.uuid4().hex[:10]}")
    yield server
    server.clean_up()


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop in this thread while it is open, so it is closed after each file."""
    if not (shutil.which("chromium") and importlib.util.find_spec("playwright")):
        unavailable("no browser: install playwright, and put chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 860}) as context:
        yield context.new_page()
