from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from judgeaudit.errors import SetupError
from judgeaudit.llm import Failure
from judgeaudit.llm.provider import _APIS
from tests.llm.helpers import ask, at_first, numbered
from tests.standin import EXPIRE, Error, Say

PRICE = ["some-model=1,10"]


def sizes(server):
    return [len(batch.calls) for batch in server.batches.values()]


def test_the_same_command_submits_waits_and_collects(server, model):
    for _ in range(2):
        replies, models = ask(model, numbered(5) * 2, batch=True)
        assert all(isinstance(reply, Failure) for reply in replies)
        assert models.incomplete
        assert "same command again" in models.warnings[0]
    server.finish_batches()
    replies, models = ask(model, numbered(5) * 2, batch=True, price=PRICE)
    assert (replies, models.incomplete, sizes(server)) == (numbered(5) * 2, False, [5])
    assert models.usage.cost == 5 * 200 / 1e6 / 2
    replies, direct = ask(model, numbered(5))
    assert (replies, direct.setup, server.calls) == (numbered(5), models.setup, [])


def test_a_batch_carries_the_schema(server, model):
    ask(model, ["p"], schema={"type": "object"}, batch=True)
    [batch] = server.batches.values()
    assert [call.schema for call in batch.calls.values()] == [{"type": "object"}]


@pytest.mark.parametrize("trouble", [Error(500), EXPIRE])
def test_failed_and_expired_items_go_again(server, model, trouble):
    once = at_first(trouble)
    server.script = lambda call: once(call) if call.prompt in "bd" else call.prompt
    for _ in range(3):
        replies, _ = ask(model, "abcde", batch=True)
        server.finish_batches()
    assert (replies, sizes(server)) == ([*"abcde"], [5, 2])


@pytest.mark.parametrize("said", ["?", Say("half", "length")])
def test_an_unusable_reply_is_reported_and_not_kept(server, model, said):
    server.script = at_first(said)
    results = []
    for _ in range(4):
        results += ask(model, ["p"], batch=True)[0]
        server.finish_batches()
    assert "the reply" in results[1].reason
    assert (results[3], sizes(server)) == ("p", [1, 1])


def test_a_batch_whose_receipt_was_lost_is_found_and_not_sent_twice(server, model):
    ask(model, "xyz", batch=True)
    server.lose_receipts = True
    assert "could not be submitted" in ask(model, "abc", batch=True)[1].warnings[0]
    server.lose_receipts = False
    server.finish_batches()
    assert (ask(model, "abc", batch=True)[0], sizes(server)) == ([*"abc"], [3, 3])


@pytest.mark.parametrize("error", [Error(500), Error(429)])
def test_a_batch_that_never_arrived_is_sent_again(server, model, error):
    server.refuse_batches = error
    assert ask(model, "abc", batch=True)[1].incomplete
    server.refuse_batches = None
    ask(model, "abc", batch=True)
    assert sizes(server) == [3]


def test_a_batch_that_the_provider_has_lost_is_sent_again(server, model):
    ask(model, "abc", batch=True)
    server.batches.clear()
    ask(model, "abc", batch=True)
    assert sizes(server) == [3]


def test_two_runs_at_once_submit_one_batch(server):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: ask("openai:m", numbered(9), batch=True), range(2)))
    assert sizes(server) == [9]


@pytest.mark.parametrize("limits", [(4, 10**6), (100, 46_000)], ids=["requests", "bytes"])
def test_batches_are_split_at_the_limits(server, model, monkeypatch, limits):
    provider = model.split(":")[0]
    monkeypatch.setattr(
        getattr(import_module(f"judgeaudit.llm.{provider}_api"), _APIS[provider]), "batch_limits", limits
    )
    prompts = [str(number) * 10_000 for number in range(10)]
    ask(model, prompts, batch=True)
    server.finish_batches()
    assert (ask(model, prompts, batch=True)[0], sizes(server)) == (prompts, [4, 4, 2])


def test_a_refused_temperature_is_left_out_of_the_next_batch(server):
    server.script = lambda call: call.prompt if call.temperature is None else Error(400, "temperature is not supported")
    for _ in range(3):
        replies, models = ask("openai:m", "ab", batch=True)
        server.finish_batches()
    assert (replies, models.setup["openai:m"]["temperature"]) == ([*"ab"], "default")


def test_the_budget_covers_batches_that_are_still_running(server):
    for _ in range(2):
        ask("openai:some-model", numbered(50), batch=True, max_cost=0.1, price=PRICE)
    assert sizes(server) == [4]


def test_a_server_without_batches_says_so(server, model):
    server.refuse_batches = Error(404)
    with pytest.raises(SetupError, match="leave out --batch"):
        ask(model, ["p"], batch=True)


def test_a_dry_run_submits_nothing_and_a_direct_run_warns_of_an_open_batch(server):
    ask("openai:m", ["p"], batch=True, dry_run=True)
    assert not server.batches
    ask("openai:m", ["p"], batch=True)
    assert "not been collected" in ask("openai:m", ["p"])[1].warnings[0]


def test_a_refused_temperature_is_remembered_for_the_next_job(server):
    server.script = lambda call: call.prompt if call.temperature is None else Error(400, "temperature is not supported")
    for prompts in ["ab"] * 3 + ["xyz"] * 2:
        replies, _ = ask("openai:m", prompts, batch=True)
        server.finish_batches()
    assert (replies, sizes(server)) == ([*"xyz"], [2, 2, 3])


def test_a_job_over_the_tiers_limit_goes_in_parts_that_fit(server):
    server.queue_limit = 4000
    prompts = [f"{number} " + "word " * 200 for number in range(40)]
    for _ in range(12):
        ask("openai:m", prompts, batch=True)  # an impatient run adds nothing to a full queue
        replies, models = ask("openai:m", prompts, batch=True)
        server.finish_batches()
    assert (replies, models.incomplete) == (prompts, False)
    assert sum(batch.failure is not None for batch in server.batches.values()) <= 2


def test_a_call_that_no_batch_can_hold_is_not_sent_for_ever(server):
    server.queue_limit = 10
    ask("openai:m", ["word " * 200], batch=True)
    with pytest.raises(SetupError, match="leave out --batch"):
        ask("openai:m", ["word " * 200], batch=True)


@pytest.mark.parametrize("prompts", ["abc", "b"])
def test_an_item_that_failed_for_good_is_not_sent_again(server, model, prompts):
    too_long = Error(400, "The maximum context length is 8192 tokens. You requested 9000 (4096 in the completion).")
    server.script = lambda call: too_long if call.prompt == "b" else call.prompt
    for _ in range(3):
        replies, models = ask(model, prompts, batch=True)
        server.finish_batches()
    assert (sizes(server), models.incomplete) == ([len(prompts)], False)
    assert "context length" in replies[prompts.index("b")].reason
    server.script = lambda call: "fine"
    assert ask(model, "b")[0] == ["fine"]


def test_a_bare_429_from_geminis_full_queue_makes_the_batches_smaller(server):
    server.queue_limit = 4000
    prompts = [f"{number} " + "word " * 200 for number in range(40)]
    for _ in range(6):
        replies, _ = ask("gemini:m", prompts, batch=True)
        server.finish_batches()
    assert (replies, sum(sizes(server))) == (prompts, 40)
    server.queue_limit = None
    ask("gemini:m", [f"{prompt}?" for prompt in prompts], batch=True)
    assert sizes(server)[-1] == 40
