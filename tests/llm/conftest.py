import pytest

from judgeaudit.llm import sender
from tests.llm.helpers import echo
from tests.standin import PROVIDERS, serving


@pytest.fixture
def server():
    with serving(echo) as server:
        yield server


@pytest.fixture(params=PROVIDERS)
def model(request):
    return f"{request.param}:some-model"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(sender, "BACKOFF", 0.001)
    monkeypatch.setattr(sender, "FIRST_PAUSE", 0.01)
