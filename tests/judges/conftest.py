import sys

import pytest

from tests.standin import serving


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    """A python: judge puts the working directory on it."""
    monkeypatch.setattr(sys, "path", list(sys.path))
