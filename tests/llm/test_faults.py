import time
from email.utils import formatdate
from pathlib import Path

import pytest
from aiohttp import web

from judgeaudit.errors import SetupError
from judgeaudit.llm import Failure, sender
from tests.llm.helpers import ask, at_first, echo, numbered
from tests.standin import DROP, KEY, Error, Say, StandIn


@pytest.mark.parametrize("trouble", [Error(500), Error(529), Error(408), DROP, Say("late", delay=30)])
def test_passing_trouble_is_tried_again(server, model, trouble):
    server.script = at_first(trouble)
    assert ask(model, ["p"], timeout=0.5)[0] == ["p"]


def test_lasting_trouble_fails_that_call_alone(server, model):
    server.script = lambda call: {"a": Error(503), "b": Error(400, "the prompt is too long")}.get(call.prompt, "fine")
    (down, refused, fine), models = ask(model, "abc")
    assert ("503" in down.reason, "too long" in refused.reason, fine) == (True, True, "fine")
    assert sorted(call.prompt for call in server.calls) == [*"a" * sender.ATTEMPTS, "b", "c"]
    assert not models.incomplete


def test_an_outage_ends_the_calls_to_that_model(server):
    server.script = lambda call: Error(503)
    replies, models = ask("openai:m", numbered(500), concurrency=2)
    assert all(isinstance(reply, Failure) for reply in replies)
    assert models.incomplete
    assert len(server.calls) == 20 * sender.ATTEMPTS


def test_retry_after_holds_back_every_call(server, model):
    server.script = lambda call: (
        Error(429, headers={"Retry-After": "0.4"}) if len(server.calls) == 1 else Say(call.prompt, delay=0.2)
    )
    assert ask(model, numbered(6), concurrency=2)[0] == numbered(6)
    assert min(call.at for call in server.calls[2:]) - server.calls[0].at >= 0.4


def test_a_wait_given_as_a_date_or_in_geminis_body_is_honoured(server):
    until = time.time() + 1.5
    server.script = at_first(Error(429, headers={"Retry-After": formatdate(until, usegmt=True)}))
    assert ask("openai:m", ["p"])[0] == ["p"]
    assert time.time() >= int(until)
    server.script = at_first(web.json_response({"error": {"details": [{"retryDelay": "0.3s"}]}}, status=429))
    assert ask("gemini:m", ["p"])[0] == ["p"]
    assert server.calls[-1].at - server.calls[-2].at >= 0.3


def test_rate_limits_drop_nothing_however_often_they_come(server, model):
    server.script = at_first(Error(429, headers={"Retry-After": "0"}), times=2 * sender.ATTEMPTS)
    assert ask(model, numbered(2))[0] == numbered(2)


def test_the_run_slows_to_what_the_server_allows(server):
    taken = []

    def three_at_once(call):
        if sum(call.at - at < 0.03 for at in taken) >= 3:
            return Error(429)
        taken.append(call.at)
        return Say(call.prompt, delay=0.03)

    server.script = three_at_once
    assert ask("openai:m", numbered(60), concurrency=32)[0] == numbered(60)
    assert len(server.calls) < 250  # at full speed, 29 of every 32 would be turned away


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "86400"}])
def test_a_limit_that_never_lifts_leaves_the_run_incomplete(server, monkeypatch, headers):
    monkeypatch.setattr(sender, "PATIENCE", 0.1)
    server.script = lambda call: Error(429, headers=headers)
    replies, models = ask("openai:m", numbered(40))
    assert all(isinstance(reply, Failure) for reply in replies)
    assert models.incomplete


@pytest.mark.parametrize("model", ["openai:m", "gemini:m"])
def test_a_refused_temperature_is_left_out_and_recorded(server, model):
    refusal = Error(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    server.script = lambda call: call.prompt if call.temperature is None else refusal
    replies, models = ask(model, numbered(5), concurrency=1)
    assert (replies, len(server.calls)) == (numbered(5), 6)
    assert models.setup[model]["temperature"] == "default"
    assert ask(model, numbered(5))[1].setup == models.setup
    assert len(server.calls) == 6


def test_a_refused_schema_moves_into_the_prompt(server, model):
    server.script = lambda call: Error(400, "json_schema is not supported") if call.schema else call.prompt
    [reply], models = ask(model, ["p"], schema={"type": "object"})
    assert '{"type": "object"}' in reply
    assert "reply_schema" in models.setup[model]["not_taken"]


def test_an_older_server_gets_the_older_name_for_the_cap(server):
    unknown = Error(400, "Unrecognized request argument: max_completion_tokens")
    server.script = lambda call: unknown if "max_completion_tokens" in call.body else "fine"
    assert ask("openai:m", ["p"])[0] == ["fine"]
    assert server.calls[-1].body["max_tokens"]


def test_an_error_that_only_quotes_a_parameter_changes_no_other_call(server):
    server.script = lambda call: Error(400, f"cannot take {call.prompt}") if "temp" in call.prompt else "fine"
    ask("openai:m", ["What temperature?", "other"], concurrency=1)
    assert server.calls[-1].temperature == 0


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (Error(401, f"Incorrect API key: {KEY[:9]}***"), "_API_KEY"),
        (Error(400, "API key not valid. Please pass a valid API key."), "_API_KEY"),
        (Error(404, f"No such thing for {KEY}"), "some-model"),
        (Error(400, "The model `some-model` does not exist"), "some-model"),
    ],
)
def test_a_wrong_key_or_model_stops_at_once(server, model, error, advice):
    server.script = lambda call: error
    with pytest.raises(SetupError, match=advice) as raised:
        ask(model, numbered(200), concurrency=4)
    assert len(server.calls) <= 4
    assert KEY[:9] not in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    "error", [Error(402), Error(429, "insufficient_quota"), Error(400, "Your credit balance is too low to go on.")]
)
def test_credit_that_runs_out_stops_the_run_and_keeps_what_was_paid(server, model, error):
    server.script = lambda call: call.prompt if len(server.calls) <= 3 else error
    replies, models = ask(model, numbered(50), concurrency=1)
    assert replies == numbered(3) + [Failure("the credit ran out")] * 47
    assert (models.incomplete, len(server.calls)) == (True, 4)


def test_a_server_that_never_answers_is_a_setup_error(server, model):
    server.script = lambda call: DROP
    with pytest.raises(SetupError, match="cannot be reached"):
        ask(model, numbered(3))


def test_a_key_does_not_follow_a_redirect(server, model):
    with StandIn(echo) as other, pytest.raises(SetupError):
        server.script = lambda call: Error(307, headers={"Location": f"{other.url}/v1/messages"})
        ask(model, ["p"])
    assert not other.calls


def test_a_key_is_in_no_message_or_file(server, model):
    server.script = lambda call: Error(400, f"bad request from {KEY}") if call.prompt == "a" else "fine"
    replies, models = ask(model, "ab")
    assert KEY not in f"{replies}{models.warnings}{models.setup}"
    assert not any(KEY.encode() in file.read_bytes() for file in Path(".judgeaudit").iterdir())


@pytest.mark.parametrize("trouble", [Error(400, "no"), Say("", "refusal"), "?"])
def test_twenty_failures_in_a_row_stop_the_calls_even_after_a_good_start(server, trouble):
    ask("openai:m", ["kept"])
    server.script = lambda call: call.prompt if len(server.calls) <= 6 else trouble
    replies, models = ask("openai:m", [*numbered(100), "kept"], concurrency=1)
    assert (len(server.calls), replies[-1], models.incomplete) == (26, "kept", True)
    assert "stopped after 20 failures in a row" in models.warnings[-1]


def test_failures_that_only_come_back_sooner_than_the_replies_stop_nothing(server):
    server.script = lambda call: Error(400, "no") if call.prompt[-1] in "02468" else Say("fine", delay=0.2)
    replies, models = ask("openai:m", numbered(70), concurrency=64)
    assert (replies.count("fine"), models.incomplete) == (35, False)
