import importlib.util
import os
import uuid

import pytest

import keyfix
from tests.keyfix.review.people import Argilla, unavailable


@pytest.fixture(scope="session")
def screen(tmp_path_factory):
    return keyfix.screen("sample", out=tmp_path_factory.mktemp("screen")).folder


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
