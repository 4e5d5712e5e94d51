"""Where real providers and servers part from the common protocol."""

import asyncio
from pathlib import Path

import pytest
from aiohttp import web

from judgeaudit.llm import Failure, Models, Request, deployment
from tests.llm.helpers import ask, at_first, numbered
from tests.standin import KEY, PROVIDERS, Error, Say

PRICE = ["m=1,10"]


def test_the_cap_and_the_effort_are_sent_recorded_and_cached_apart(server, model):
    ask(model, ["p"])
    for _ in range(2):
        _, models = ask(model, ["p"], max_tokens=9000, reasoning_effort="Low")
        assert (models.setup[model]["max_tokens"], models.setup[model]["reasoning_effort"]) == (9000, "low")
    assert [(call.max_tokens, call.effort) for call in server.calls] == [(4096, None), (9000, "low")]


def test_an_endpoint_has_its_own_cap_and_effort_and_the_flags_beat_them(server):
    Path("judgeaudit.toml").write_text(
        f'[endpoints.lab]\nprovider = "openai"\nurl = "{server.url}/v1"\nmax_tokens = 700\nreasoning_effort = "high"\n'
    )
    ask("lab:m", ["p"])
    ask("lab:m", ["p"], max_tokens=800)
    assert [(call.max_tokens, call.effort) for call in server.calls] == [(700, "high"), (800, "high")]


def test_an_effort_that_is_refused_is_not_recorded_as_sent(server, model):
    server.script = lambda call: Error(400, "This model does not support effort.") if call.effort else call.prompt
    replies, models = ask(model, ["p"], reasoning_effort="low")
    assert (replies, models.setup[model]["reasoning_effort"]) == (["p"], "default")
    assert "refused the reasoning effort" in models.warnings[0]


def test_thinking_that_uses_up_the_cap_stops_the_run_and_names_the_flag(server, model):
    server.script = lambda call: call.prompt if call.max_tokens > 6000 else Say("", "length", output_tokens=4096)
    _, models = ask(model, numbered(300))
    assert len(server.calls) < 40
    assert "--max-tokens" in models.warnings[-1]
    assert ask(model, numbered(3), max_tokens=8000)[0] == numbered(3)


@pytest.mark.parametrize(
    "complaint",
    [
        "'max_tokens' or 'max_completion_tokens' is too large. This model's maximum context length is 4096 tokens.",
        "This model's maximum context length is 4096 tokens. You requested 4200 (104 in the messages, "
        "4096 in the completion).",
    ],
)
def test_under_a_budget_the_cap_is_lowered_to_fit_the_context(server, complaint):
    server.script = lambda call: Error(400, complaint) if call.max_tokens + 104 > 4096 else call.prompt
    for _ in range(2):
        replies, models = ask("openai:m", numbered(3), max_cost=1, price=PRICE)
        assert (replies, models.setup["openai:m"]["max_tokens"]) == (numbered(3), 2048)


@pytest.mark.parametrize("name", ["llama3", "gpt-5.4-mini"])
def test_a_budget_holds_on_a_server_that_reads_only_max_tokens(server, name):
    server.script = lambda call: Say("yes", output_tokens=call.body.get("max_tokens", 5000))
    _, models = ask(f"openai:{name}", numbered(50), max_cost=0.2, price=[f"{name}=1,10"])
    assert 0.1 < models.usage.cost <= 0.2
    assert all("max_tokens" in call.body for call in server.calls[name != "llama3" :])


def test_a_model_that_refuses_max_tokens_still_gets_a_cap(server):
    refusal = Error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    server.script = lambda call: refusal if "max_tokens" in call.body else call.prompt
    assert ask("openai:m", numbered(3), max_cost=1, price=PRICE)[0] == numbered(3)
    assert [call.body.get("max_completion_tokens") for call in server.calls] == [None, 4096, 4096, 4096]


def test_reasoning_that_is_counted_apart_is_paid_for(server):
    server.script = lambda call: Say("yes", reasoning_apart=2990)
    _, models = ask("openai:m", numbered(50), max_cost=0.2, price=PRICE)
    assert models.usage.cost == pytest.approx(len(server.calls) * 0.0301)
    assert models.usage.cost <= 0.2


@pytest.mark.parametrize("spec", ["openai:gpt-5.6", "anthropic:claude-haiku-4-5"])
def test_tokens_written_to_a_cache_cost_a_quarter_more(server, spec):
    server.script = lambda call: Say("yes", input_tokens=2000, output_tokens=0, cache_written=int(call.prompt))
    plain, written = (ask(spec, [count])[1].usage.cost for count in ("0", "2000"))
    assert written == pytest.approx(1.25 * plain)


@pytest.mark.parametrize(
    ("spec", "temperature"),
    [
        ("gemini:gemini-2.5-flash", 0),
        ("gemini:gemini-3.1-pro-preview", None),
        ("gemini:gemini-flash-latest", None),
        ("openai:google/gemini-3.6-flash", None),
        ("anthropic:claude-3-5-haiku-latest", 0),
        ("anthropic:claude-sonnet-4-20250514", 0),
        ("anthropic:claude-haiku-4-5-20251001", 0),
        ("anthropic:claude-opus-4-6", 0),
        ("anthropic:claude-opus-4-7", None),
        ("anthropic:claude-sonnet-5", None),
    ],
)
def test_a_temperature_goes_to_the_models_that_honour_it(server, spec, temperature):
    _, models = ask(spec, ["p"])
    assert server.calls[0].temperature == temperature
    assert models.setup[spec]["temperature"] == ("default" if temperature is None else 0)


@pytest.mark.parametrize(
    ("spec", "sent", "held"),
    [
        ("anthropic:claude-opus-4-6", "default", "default"),
        ("gemini:gemini-3.1-pro", 0, 0),
        ("gemini:gemini-3.6-flash", 0, "default"),
    ],
)
def test_replies_cached_under_another_temperature_are_used_and_named(server, monkeypatch, spec, sent, held):
    with monkeypatch.context() as released:
        released.setattr(deployment, "wants_temperature", lambda provider, model: provider != "anthropic")
        ask(spec, "ab")
    replies, models = ask(spec, "ab")
    assert (replies, len(server.calls), models.setup[spec]["temperature"]) == ([*"ab"], 2, held)
    assert models.setup[spec]["cached_under_other_settings"] == {"replies": 2, "temperature": sent}
    assert "2 cached replies" in models.warnings[0]


def test_a_gateways_budget_for_calls_in_flight_is_waited_out(server):
    server.script = at_first(Error(402, "Too much is reserved.", "in_flight_budget_exhausted"))
    assert ask("openai:m", "ab")[0] == [*"ab"]


@pytest.mark.parametrize(
    ("spec", "error"),
    [
        ("openai:m", Error(403, "Budget limit exceeded")),
        ("anthropic:m", Error(400, "You have reached your specified workspace API usage limits.")),
        ("anthropic:m", Error(429, "No more this month.", "enforced_spend_limit_reached")),
    ],
)
def test_a_spending_limit_ends_the_run_as_credit_does(server, spec, error):
    server.script = lambda call: error
    replies, models = ask(spec, numbered(50), concurrency=1)
    assert (set(replies), len(server.calls), models.incomplete) == ({Failure("the credit ran out")}, 1, True)


def test_azures_version_stays_a_query(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1?api-version=2026-04-01")
    assert ask("openai:m", ["p"])[0] == ["p"]
    assert (server.calls[0].query, server.calls[0].headers["api-key"]) == ({"api-version": "2026-04-01"}, KEY)


def whole_replies(spec, **fields):
    async def run():
        async with Models() as models:
            return await models.ask_for_reply(Request(model=spec, prompt="p", **fields), lambda reply: reply)

    return asyncio.run(run())


@pytest.mark.parametrize("provider", [*PROVIDERS, "ollama"])
def test_log_probabilities_are_asked_for_and_cached_apart(server, provider):
    likely = {"yes": -0.1, "no": -2.4}
    server.script = lambda call: Say("yes", logprobs=likely)
    given = [whole_replies(f"{provider}:m", logprobs=wanted).logprobs for wanted in (False, True, True)]
    assert (given, len(server.calls)) == ([None, *[None if provider == "anthropic" else likely] * 2], 2)


@pytest.mark.parametrize(
    ("spec", "error"),
    [
        ("openai:m", Error(403, "You are not allowed to request logprobs from this model")),
        ("gemini:m", Error(400, "Logprobs is not enabled for this model")),
    ],
)
def test_a_model_that_refuses_log_probabilities_is_asked_without(server, spec, error):
    server.script = lambda call: error if call.wants_logprobs else "yes"
    reply = whole_replies(spec, logprobs=True)
    assert (reply.text, reply.logprobs) == ("yes", None)


@pytest.mark.parametrize("spec", ["openai:m", "ollama:m"])
def test_a_prompt_that_the_server_cut_gets_no_verdict(server, spec):
    server.script = lambda call: Say("yes", input_tokens=2050)
    cut, *whole = ask(spec, ["memory " * 9000, "memory " * 2000, "достопримечательность " * 1000, " " * 60_000 + "p"])[
        0
    ]
    assert ("cut the prompt" in cut.reason, whole) == (True, ["yes"] * 3)


SPENT = Error(400, "Could not finish the message because max_tokens or model output limit was reached.")


def test_a_cap_that_is_spent_with_an_error_is_paid_for_and_never_dropped(server):
    server.script = lambda call: SPENT if call.max_tokens else Say("yes", output_tokens=30_000)
    replies, models = ask("openai:gpt-5.4-mini", "abc")
    assert (set(replies), models.usage.output_tokens) == ({Failure("the reply was cut off")}, 3 * 4096)
    assert [call.max_tokens for call in server.calls] == [4096] * 3
    assert "--max-tokens" in models.warnings[-1]


def test_a_cap_that_is_spent_in_a_batch_is_never_dropped(server):
    server.script = lambda call: SPENT
    replies = []
    for _ in range(3):
        replies += ask("openai:m", "a", batch=True)[0]
        server.finish_batches()
    assert replies[1] == Failure("the reply was cut off")
    assert [call.max_tokens for batch in server.batches.values() for call in batch.calls.values()] == [4096] * 2


@pytest.mark.filterwarnings("ignore:.*not a valid FinishReason")
@pytest.mark.parametrize("provider", [*PROVIDERS, "ollama"])
def test_a_finish_reason_that_we_do_not_know_is_no_verdict(server, provider):
    server.script = lambda call: Say("yes", "insufficient_system_resource")
    [reply], _ = ask(f"{provider}:m", ["p"])
    assert "insufficient_system_resource" in reply.reason


@pytest.mark.parametrize("spec", ["gemini:gemma-3-27b-it", "openai:gemma-3-27b-it"])
def test_a_refused_system_prompt_moves_into_the_prompt(server, spec):
    refusal = Error(400, "Developer instruction is not enabled for models/gemma-3-27b-it")
    server.script = lambda call: refusal if call.system else call.prompt
    reply = whole_replies(spec, system="Be strict.")
    assert (reply.text, reply.omitted) == ("Be strict.\n\np", ("system",))


def test_json_that_comes_as_reasoning_is_read_and_other_reasoning_is_not(server):
    def script(call):
        message = {"content": None, "reasoning_content": call.prompt}
        return web.json_response({"choices": [{"message": message, "finish_reason": "stop"}]})

    server.script = script
    whole, thought = ask("openai:m", ['{"verdict": "WRONG"}', 'Perhaps {"verdict": "CORRECT"}, but wait.'])[0]
    assert (whole, "reasoning_content" in thought.reason) == ('{"verdict": "WRONG"}', True)


@pytest.mark.parametrize(
    ("spec", "price", "share"),
    [
        ("xai:grok-4.3", [], 0.8),
        ("xai:grok-4.3", ["grok-4.3=1,10"], 0.8),
        ("xai:unlisted", ["unlisted=1,10"], 1),
        ("openai:gpt-5.4-mini", [], 0.5),
    ],
)
def test_a_batch_gets_its_sellers_discount(server, spec, price, share):
    Path("judgeaudit.toml").write_text('[endpoints.xai]\nprovider = "openai"\nurl = "https://api.x.ai/v1"\n')
    direct, batch = (ask(spec, ["p"], dry_run=True, batch=batch, price=price)[1].usage.cost for batch in (False, True))
    assert batch == pytest.approx(share * direct)


@pytest.mark.parametrize("provider", [*PROVIDERS, "ollama"])
def test_examples_go_as_earlier_turns_and_are_cached_apart(server, provider):
    examples = [("Is 2 even?", "yes"), ("Is 3 even?", "no")]
    server.script = lambda call: Error(400, "System role not supported") if call.system == "Refuse me." else "yes"
    for system, given in [("Be brief.", []), ("Be brief.", examples), ("Refuse me.", examples)]:
        whole_replies(f"{provider}:m", system=system, examples=given)
    plain, shown, _, folded = server.calls
    assert (plain.examples, shown.examples, shown.prompt, shown.system) == ([], examples, "p", "Be brief.")
    assert folded.examples == [("Refuse me.\n\nIs 2 even?", "yes"), examples[1]]
