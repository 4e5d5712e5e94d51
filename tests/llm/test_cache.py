import asyncio
import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from judgeaudit.errors import SetupError
from judgeaudit.llm import Models, Request
from tests.llm.helpers import ask, echo, numbered, read
from tests.standin import serving

FILE = Path(".judgeaudit/replies.sqlite")


def test_a_second_run_is_free_and_needs_no_key(server, monkeypatch):
    _, first = ask("openai:gpt-4o-mini", numbered(4))
    monkeypatch.setenv("OPENAI_API_KEY", "")
    replies, second = ask("openai:gpt-4o-mini", numbered(4))
    assert (replies, len(server.calls)) == (numbered(4), 4)
    assert second.usage.model_dump() == {"calls": 0, "cached": 4, "input_tokens": 0, "output_tokens": 0, "cost": 0}
    assert second.setup == first.setup


def test_any_change_to_the_request_misses(server):
    base = {"model": "openai:m", "prompt": "p"}
    changes = [{}, {"model": "openai:n"}, {"system": "s"}, {"reply_schema": {"a": 1}}, {"max_tokens": 9}, {"run": 1}]

    async def run():
        async with Models() as models:
            for change in changes:
                await models.ask(Request(**base | change), read)

    asyncio.run(run())
    assert len(server.calls) == len(changes)
    with serving(echo) as elsewhere:
        ask("openai:m", ["p"])
    assert len(elsewhere.calls) == 1


def test_runs_can_share_a_new_cache(server):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda name: ask(f"openai:{name}", numbered(30))[0], "abc"))
    assert runs == [numbered(30)] * 3
    assert [ask(f"openai:{name}", numbered(30))[1].usage.cached for name in "abc"] == [30] * 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["replaced", "truncated", "overwritten"],
)
def test_a_damaged_cache_is_set_aside(server, damage):
    ask("openai:m", numbered(20))
    FILE.write_bytes(damage(FILE.read_bytes()))
    replies, models = ask("openai:m", numbered(20))
    assert replies == numbered(20)
    assert "damaged" in models.warnings[0]
    assert list(FILE.parent.glob("*.damaged-*"))
    assert ask("openai:m", numbered(20))[1].usage.cached == 20


def test_a_reply_altered_on_disk_is_not_believed(server):
    ask("openai:m", ["verdict A"])
    FILE.write_bytes(FILE.read_bytes().replace(b"verdict A", b"verdict B"))
    assert ask("openai:m", ["verdict A"])[0] == ["verdict A"]


def test_a_full_disk_stops_the_spending_and_keeps_what_was_written(server):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    ask("openai:m", ["first"])
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
    try:
        with pytest.raises(SetupError, match="Free some space"):
            ask("openai:m", numbered(100), concurrency=2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(server.calls) < 60
    assert ask("openai:m", numbered(100))[0] == numbered(100)
    assert len(server.calls) <= 1 + 100 + 2


def test_a_later_versions_cache_is_refused_and_left_alone(server):
    ask("openai:m", ["p"])
    with closing(sqlite3.connect(FILE)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = FILE.read_bytes()
    with pytest.raises(SetupError, match="later"):
        ask("openai:m", ["p"])
    assert FILE.read_bytes() == before
