"""The account of a run: what its calls cost, and the budget and the streaks of failures that stop it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from judgeaudit.config import Endpoint, Price
from judgeaudit.errors import SetupError
from judgeaudit.llm.cache import Cache
from judgeaudit.llm.calls import CUT_OFF, UNREADABLE, Failure, Reply, Request, Tokens, Usage
from judgeaudit.text.tokens import byte_length

Tariff = Callable[[Tokens], float]  # into US dollars

_BATCH_SHARE = 0.5  # of the price, at OpenAI, Anthropic and Google
_SAMPLE = Tokens(1000, 100)
_PICO = 10**12  # Sums are whole numbers, so that the order of replies cannot change them.

GO_ON = "Run the same command again to go on."
_FRAMING = 300  # tokens that a provider may add around a prompt and its schema
_SHORTEST_CAP = 256
LONGEST_STREAK = 20  # failures in a row
_MEND = "Mend that, and run the same command again to go on."
_MORE_ROOM = "A model's reasoning counts against the cap: raise --max-tokens, or lower --reasoning-effort."


def find_tariff(model: str, endpoint: Endpoint, named: bool, given: Price | None, batch: bool) -> Tariff | None:
    """Return the user's price, or else the listed one. In a batch, both get the seller's listed discount."""
    if given is None:
        return (lambda tokens: 0.0) if endpoint.provider == "ollama" else _listed(model, endpoint, named, batch)
    share = _BATCH_SHARE if batch and not named else 1.0
    if batch and (direct := _listed(model, endpoint, named, False)) and direct(_SAMPLE):
        share = (_listed(model, endpoint, named, True) or direct)(_SAMPLE) / direct(_SAMPLE)
    return lambda tokens: share * (tokens.input * given.input + tokens.output * given.output) / 1e6


def _listed(model: str, endpoint: Endpoint, named: bool, batch: bool) -> Tariff | None:
    """Look a price up by the endpoint's URL, or else by its provider, unless it is one from judgeaudit.toml."""
    import genai_prices

    @lru_cache(maxsize=8192)
    def cost(field: str, seller: str, tokens: Tokens) -> float:
        cached = min(tokens.cached_input, tokens.input)
        written = min(tokens.cache_written, tokens.input - cached)
        usage = genai_prices.Usage(
            input_tokens=tokens.input, output_tokens=tokens.output, cache_read_tokens=cached, cache_write_tokens=written
        )
        where: dict[str, Any] = {field: seller, "price_context": {"processing": "batch"} if batch else None}
        return float(genai_prices.calc_price(usage, model, **where).total_price)

    provider = "google" if endpoint.provider == "gemini" else endpoint.provider
    for field, seller in [("provider_api_url", endpoint.address), *([] if named else [("provider_id", provider)])]:
        with suppress(LookupError):
            cost(field, seller, _SAMPLE)
            return partial(cost, field, seller)
    return None


class Ledger:
    """Keeps what a run has used, why it stopped, and what the user should be told."""

    def __init__(self) -> None:
        self.cached = 0
        self.incomplete = False
        self.stopped: Failure | None = None  # Once this is set, nothing more is sent to any model.
        self._calls = self._input = self._output = self._picodollars = 0
        self._priced = True
        self._warnings: dict[str, None] = {}
        self._failures: dict[str, list[str]] = {}

    def bill(self, tokens: Tokens, tariff: Tariff | None) -> float:
        cost = tariff(tokens) if tariff else 0.0
        self._calls += 1
        self._input += tokens.input
        self._output += tokens.output
        self._picodollars += round(cost * _PICO)
        self._priced &= tariff is not None
        return cost

    def include(self, other: "Ledger") -> None:
        """Add what another command used on this one's behalf, and whether it left calls undone."""
        self.cached += other.cached
        self.incomplete |= other.incomplete
        self._calls += other._calls
        self._input += other._input
        self._output += other._output
        self._picodollars += other._picodollars
        self._priced &= other._priced

    def warn(self, sentence: str) -> None:
        self._warnings[sentence] = None

    def leave_undone(self, sentence: str) -> None:
        self.incomplete = True
        self.warn(sentence)

    def stop(self, reason: str, sentence: str) -> Failure:
        if self.stopped is None:
            self.stopped = Failure(reason, was_sent=False)
            self.leave_undone(sentence)
        return self.stopped

    def fail(self, model: str, reason: str) -> None:
        self._failures.setdefault(model, []).append(reason)

    @property
    def usage(self) -> Usage:
        cost = self._picodollars / _PICO if self._priced else None
        return Usage(
            calls=self._calls, cached=self.cached, input_tokens=self._input, output_tokens=self._output, cost=cost
        )

    @property
    def warnings(self) -> list[str]:
        failed = (
            f"{model} gave no usable reply to {len(reasons):,} of its calls. Most often: {_commonest(reasons)}."
            for model, reasons in sorted(self._failures.items())
        )
        return [*self._warnings, *failed]


def _commonest(reasons: Sequence[str]) -> str:
    """Pick one reason with the commonest cause, whatever the order in which they came."""
    [(cause, _)] = Counter(reason.partition(":")[0] for reason in sorted(reasons)).most_common(1)
    return min(reason for reason in reasons if reason.startswith(cause))


class Hold(NamedTuple):
    dollars: float
    max_tokens: int


def worst_cost(request: Request, tariff: Tariff, max_tokens: int) -> float:
    """Return the most that a call can cost: a token for each byte of its prompt, all written to a cache."""
    prompt = byte_length(request.text) + _FRAMING
    return tariff(Tokens(prompt, max_tokens, cache_written=prompt))


class Budget:
    """Holds `--max-cost`. Before a call goes out, the most that it could cost is set aside."""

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
        """Give back what a call did not cost. `cost` is None if it may have been billed unseen, as on a time-out."""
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

    def continue_from(self, other: "Budget") -> None:
        """Take over what is left of another command's budget, so that one limit holds for both."""
        self._left = min(self._left, other._left)

    def _must_wait(self, model: str, hold: Hold) -> bool:
        if hold.dollars > self._left:
            return self._in_flight.total() > 0
        return hold.dollars > 0 and model not in self._dearest and self._in_flight[model] > 0

    def _price(self, request: Request, tariff: Tariff, max_tokens: int) -> Hold:
        return Hold(max(worst_cost(request, tariff, max_tokens), self._dearest.get(request.model, 0.0)), max_tokens)


class Streak:
    """Counts the failures in a row of one judge, or of one model with one prompt, and stops it after 20.

    The cache remembers the calls that stopped a run. A rerun tries them again but does not count them, so that it gets
    past cases that always fail.
    """

    def __init__(self, name: str, advice: str, ledger: Ledger, cache: Cache | None) -> None:
        self._name = name
        self._advice = {CUT_OFF: _MORE_ROOM, UNREADABLE: advice}
        self._ledger = ledger
        self._cache = cache
        self._reasons: list[str] = []
        self._calls: list[str] = []  # These are the keys of the calls that failed for those reasons.
        self._has_succeeded = False
        self._in_flight = 0
        self._returned = asyncio.Event()
        self._stopped: Failure | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Failure | None]:
        """Wait until a call may go out, and yield None, or else why it may not. Note its result before any await.

        Failures often come back sooner than replies, so the calls in flight are heard before anything is stopped.
        """
        while self._reasons and self._in_flight and len(self._reasons) + self._in_flight >= LONGEST_STREAK:
            self._returned.clear()
            await self._returned.wait()
        self._in_flight += 1
        try:
            yield self.stop_if_due()
        finally:
            self._in_flight -= 1
            self._returned.set()

    def stop_if_due(self) -> Failure | None:
        """Return why no more calls may be made, if 20 in a row have failed."""
        if len(self._reasons) >= LONGEST_STREAK and not self._stopped:
            self._stopped = Failure(f"not sent: {LONGEST_STREAK} calls in a row had failed", was_sent=False)
            self._ledger.incomplete = True
            if self._cache:
                with suppress(SetupError):  # A cache that cannot be written must not cost the run its verdicts.
                    self._cache.put_many(dict.fromkeys(self._calls, Reply("")))
        return self._stopped

    def note_failure(self, call: str, reason: str) -> None:
        """Count a failure, unless it stopped an earlier run. `call` names the same call in every run."""
        key = f"stopped {self._name} {call}"
        if not (self._cache and self._cache.get(key)):
            self._reasons.append(reason)
            self._calls.append(key)

    def note_success(self) -> None:
        if not self._stopped:
            self._has_succeeded = True
            self._reasons.clear()
            self._calls.clear()

    @property
    def warning(self) -> str | None:
        """Say why the calls were stopped, or what to change if no reply at all could be used."""
        if not self._reasons:
            return None
        example = _commonest(self._reasons)
        advice = self._advice.get(example.partition(":")[0])
        if self._stopped:
            outcome = f"{self._name} was stopped after {len(self._reasons)} failures in a row."
            rerun = " If only those cases are at fault, a rerun goes past them." if self._cache else ""
            return f"{outcome} Most often: {example}. {advice or _MEND}{rerun}"
        return f"No reply of {self._name} could be used. {advice}" if advice and not self._has_succeeded else None
