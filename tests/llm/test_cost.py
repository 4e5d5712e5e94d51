import pytest

from judgeaudit.errors import SetupError
from judgeaudit.llm import Failure
from tests.llm.helpers import ask, numbered
from tests.standin import Say

PRICE = ["some-model=1,10"]


@pytest.mark.parametrize("model", ["openai:gpt-4o-mini", "anthropic:claude-haiku-4-5", "gemini:gemini-2.5-flash"])
def test_known_models_have_a_price(server, model):
    assert 0 < ask(model, ["p"])[1].usage.cost < 0.001


def test_a_given_price_beats_the_listed_one(server):
    _, models = ask("openai:gpt-4o-mini", numbered(3), price=["openai:gpt-4o-mini=2,30"])
    assert models.usage.cost == 3 * (100 * 2 + 10 * 30) / 1e6


def test_a_budget_refuses_a_model_with_no_price(server):
    with pytest.raises(SetupError, match="--price some-model=IN,OUT"):
        ask("openai:some-model", ["p"], max_cost=5)
    assert not server.calls


def test_the_budget_holds_when_replies_in_flight_run_to_their_cap(server, model):
    server.script = lambda call: Say("fine", delay=0.02, output_tokens=call.max_tokens if len(server.calls) > 3 else 1)
    replies, models = ask(model, numbered(100), max_cost=0.3, price=PRICE, concurrency=32)
    assert 0.25 < models.usage.cost <= 0.3
    assert server.most_in_flight > 1
    assert replies.count(Failure("the budget ran out")) == 100 - len(server.calls)
    assert models.incomplete


def test_a_budget_below_one_full_length_reply_is_still_used(server):
    replies, models = ask("openai:some-model", numbered(20), max_cost=0.01, price=PRICE)
    assert (replies, models.incomplete) == (numbered(20), False)


def test_the_budget_holds_where_a_server_bills_more_than_was_sent(server):
    server.script = lambda call: Say("fine", input_tokens=1_000_000, delay=0.01)
    _, models = ask("openai:some-model", numbered(40), max_cost=3.5, price=PRICE)
    assert models.usage.calls == 3


def test_the_budget_holds_where_a_server_reports_no_usage(server):
    server.script = lambda call: Say("word " * 200, input_tokens=0, output_tokens=0)
    assert ask("openai:some-model", numbered(40), max_cost=0.02, price=PRICE)[1].incomplete


def test_a_call_that_timed_out_counts_as_paid(server):
    server.script = lambda call: Say(delay=30)
    _, models = ask("openai:some-model", numbered(40), max_cost=0.05, price=PRICE, timeout=0.2)
    assert models.incomplete
    assert sum(call.max_tokens for call in server.calls) * 10 / 1e6 <= 0.05


def test_the_cache_is_served_with_no_budget_left(server):
    ask("openai:some-model", numbered(3))
    replies, _ = ask("openai:some-model", numbered(4)[::-1], max_cost=0, price=PRICE)
    assert replies == [Failure("the budget ran out"), *numbered(3)[::-1]]
