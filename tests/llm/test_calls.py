import asyncio
import subprocess
import sys
from pathlib import Path

import pytest
from aiohttp import web

from judgeaudit.errors import InputError, SetupError
from judgeaudit.llm import Failure, Models, Request, Unreadable, json_objects
from tests.llm.helpers import ask, numbered, read
from tests.standin import Say

SCHEMA = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": False}


def test_each_provider_gets_the_whole_request(server, model):
    async def run():
        async with Models() as models:
            request = Request(model=model, prompt="héllo", system="be brief", reply_schema=SCHEMA, max_tokens=777)
            return await models.ask(request, read), models

    reply, models = asyncio.run(run())
    [call] = server.calls
    assert (reply, call.model, call.system, call.schema, call.max_tokens) == (
        "héllo",
        "some-model",
        "be brief",
        SCHEMA,
        777,
    )
    assert models.usage.model_dump() == {
        "calls": 1,
        "cached": 0,
        "input_tokens": 100,
        "output_tokens": 10,
        "cost": None,
    }
    sent, noted = (None, "default") if call.provider == "anthropic" else (0, 0)
    assert (call.temperature, models.setup[model]["temperature"]) == (sent, noted)


def test_results_keep_their_order_and_concurrency_is_bounded(server):
    server.script = lambda call: Say(call.prompt, delay=0.01 + 0.04 * (len(server.calls) % 2))
    replies, _ = ask("openai:m", numbered(20), concurrency=5)
    assert replies == numbered(20)
    assert 1 < server.most_in_flight <= 5


@pytest.mark.parametrize("said", [Say("fine", "refusal"), Say("fine", "length"), Say("fine", "filter"), "", "?"])
def test_a_failure_is_billed_but_never_read_or_cached(server, model, said):
    server.script = lambda call: said
    [first], models = ask(model, ["p"])
    assert isinstance(first, Failure)
    assert models.usage.calls == 1
    assert first.reason in models.warnings[0]
    server.script = lambda call: "fine"
    assert ask(model, ["p"])[0] == ["fine"]
    assert len(server.calls) == 2


@pytest.mark.parametrize("body", ["<html>Welcome</html>", "{}", "[]", "null", '{"choices": [null], "content": 3}'])
def test_a_strange_response_is_a_failure(server, model, body):
    server.script = lambda call: web.Response(text=body, content_type="application/json")
    assert isinstance(ask(model, ["p"])[0][0], Failure)


def test_text_that_is_not_unicode_fails_alone(server, model):
    replies, _ = ask(model, ["half a pair \ud83d", "whole"])
    assert replies[1] == "whole"


@pytest.mark.parametrize(("said", "kind"), [("fine", str), ("?", Failure)])
def test_identical_requests_in_flight_are_paid_once(server, said, kind):
    server.script = lambda call: Say(said, delay=0.05)
    replies, _ = ask("openai:m", ["p"] * 6, no_cache=True)
    assert all(isinstance(reply, kind) for reply in replies)
    assert len(server.calls) == 1


def test_hidden_and_cached_tokens_are_counted(server):
    gemini = {
        "candidates": [
            {"content": {"parts": [{"text": "hm", "thought": True}, {"text": "ok"}]}, "finishReason": "STOP"}
        ],
        "usageMetadata": {"promptTokenCount": 50, "candidatesTokenCount": 5, "thoughtsTokenCount": 200},
    }
    anthropic = {
        "content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "ok"}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 20, "cache_read_input_tokens": 30, "output_tokens": 205},
    }
    server.script = lambda call: web.json_response(gemini if call.provider == "gemini" else anthropic)
    for model in ("gemini:m", "anthropic:m"):
        replies, models = ask(model, ["p"])
        assert (replies, models.usage.input_tokens, models.usage.output_tokens) == (["ok"], 50, 205)


def test_a_dry_run_estimates_what_is_not_cached_and_needs_no_key(server, monkeypatch):
    ask("openai:gpt-4o-mini", numbered(2))
    monkeypatch.delenv("OPENAI_API_KEY")
    replies, models = ask("openai:gpt-4o-mini", numbered(5) * 2, dry_run=True)
    assert replies[:2] == numbered(2)
    assert (models.usage.calls, models.usage.cached, len(server.calls)) == (3, 4, 2)
    assert models.usage.cost > 0


def test_nothing_is_written_until_a_call_is_sent(server):
    ask("openai:m", ["p"], dry_run=True)
    ask("openai:m", ["p"], no_cache=True)
    assert not list(Path().iterdir())


def test_a_run_from_the_cache_loads_no_sdk(server):
    ask("openai:m", ["p"])
    program = (
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r}); from tests.llm.helpers import ask;"
        "print(ask('openai:m', ['p'])[0], {'openai', 'anthropic', 'google.genai'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "['p'] set()"


def test_an_error_in_one_item_stops_the_rest_and_comes_out_bare():
    started = []

    async def work(item):
        started.append(item)
        await asyncio.sleep(0 if item == 2 else 60)
        raise SetupError("no")

    with pytest.raises(SetupError):
        asyncio.run(Models(concurrency=4).each(work, range(1000), "working"))
    assert started == [0, 1, 2, 3]


def test_progress_goes_to_a_terminals_stderr(server, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    ask("openai:m", numbered(3))
    printed = capsys.readouterr()
    assert "3/3" in printed.err
    assert not printed.out


@pytest.mark.parametrize(
    "options",
    [
        {"concurrency": 0},
        {"max_cost": -1},
        {"max_cost": float("nan")},
        {"timeout": 0},
        {"price": ["m=1"]},
        {"price": ["m=-1,2"]},
        {"price": ["1,2"]},
        {"batch": True, "no_cache": True},
        {"cache": __file__},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        Models(**options)


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ('So {braces} aside:\n```json\n{"a": {"b": "}"}}\n``` and {"c": 1}', [{"a": {"b": "}"}}, {"c": 1}]),
        ('{"items": [{"a": 1}, {"a": 2}, {"a"', []),
        ('<think>{"a": 1}</think>{"a": 2}', [{"a": 2}]),
        ('{"a":' * 5000, []),
    ],
    ids=["among prose", "cut off", "after reasoning", "too deep"],
)
def test_only_whole_outermost_objects_are_found(text, objects):
    assert json_objects(text) == objects


def test_a_field_with_two_values_is_unreadable():
    with pytest.raises(Unreadable):
        json_objects('{"a": 1, "a": 2}')
