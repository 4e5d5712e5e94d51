"""`--max-cost`. Before a call goes out, the most that it could cost is set aside."""

import asyncio
from collections import Counter
from typing import NamedTuple

from judgeaudit.llm.calls import Failure, Request, Tokens
from judgeaudit.llm.ledger import Ledger
from judgeaudit.llm.prices import Tariff
from judgeaudit.text.tokens import byte_length

_FRAMING = 300  # tokens that a provider may add around a prompt and its schema
_SHORTEST_CAP = 256


class Hold(NamedTuple):
    dollars: float
    max_tokens: int


def worst_cost(request: Request, tariff: Tariff, max_tokens: int) -> float:
    """No tokenizer makes more than one token of a byte, and no prompt is dearer than one that is written to a cache."""
    prompt = byte_length(request.text) + _FRAMING
    return tariff(Tokens(prompt, max_tokens, cache_written=prompt))


class Budget:
    def __init__(self, limit: float, ledger: Ledger) -> None:
        self._limit = limit
        self._ledger = ledger
        self._left = limit
        self._in_flight = Counter[str]()
        self._dearest: dict[str, float] = {}  # by model, in case a server bills more than it should
        self._returned = asyncio.Event()

    async def hold(self, request: Request, tariff: Tariff, max_tokens: int) -> Hold | Failure:
        """Wait until the call is affordable.

        A model's first call goes alone. So do the last ones, with as many tokens as are left to pay for.
        """
        hold = self._price(request, tariff, max_tokens)
        while self._must_wait(request.model, hold):
            self._returned.clear()
            await self._returned.wait()
            hold = self._price(request, tariff, max_tokens)
        while hold.dollars > self._left and hold.max_tokens // 2 >= _SHORTEST_CAP:
            hold = self._price(request, tariff, hold.max_tokens // 2)
        if refusal := self.commit(hold.dollars):
            return refusal
        self._in_flight[request.model] += 1
        return hold

    def release(self, model: str, hold: Hold, cost: float | None) -> None:
        """`cost` is None where the call may have been billed unseen, as after a time-out."""
        self._in_flight[model] -= 1
        if cost is not None:
            self._left += hold.dollars - cost
        if cost:
            self._dearest[model] = max(cost, self._dearest.get(model, 0.0))
        self._returned.set()

    def commit(self, dollars: float) -> Failure | None:
        """Set money aside, or stop the run."""
        if self._ledger.stopped or dollars > self._left:
            return self._ledger.stop(
                "the budget ran out",
                f"The budget of ${self._limit:g} ran out: the next call could have passed it. "
                "Run again, with a higher --max-cost if need be, to go on.",
            )
        self.spend(dollars)
        return None

    def spend(self, dollars: float) -> None:
        self._left -= dollars

    def _must_wait(self, model: str, hold: Hold) -> bool:
        if hold.dollars > self._left:
            return self._in_flight.total() > 0
        return hold.dollars > 0 and model not in self._dearest and self._in_flight[model] > 0

    def _price(self, request: Request, tariff: Tariff, max_tokens: int) -> Hold:
        return Hold(max(worst_cost(request, tariff, max_tokens), self._dearest.get(request.model, 0.0)), max_tokens)
