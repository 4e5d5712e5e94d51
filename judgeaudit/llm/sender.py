"""Sending calls to one model, through rate limits, passing faults and refused parameters."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from judgeaudit.llm.calls import Failure, Reply, Request
from judgeaudit.llm.deployment import Deployment, billed, spent_cap
from judgeaudit.llm.ledger import GO_ON, Budget, Ledger
from judgeaudit.llm.options import Settings
from judgeaudit.llm.provider import Fault, FaultKind

ATTEMPTS = 4
BACKOFF = 0.5  # seconds before the second attempt; it doubles
LOWEST_CAP = 64  # tokens: with less room than this in its context, a model can give no verdict
FIRST_PAUSE = 0.5  # seconds; it doubles while nothing gets through
LONGEST_PAUSE = 30.0
SHORTEST_PAUSE = 0.05
PATIENCE = 90.0  # longer than a per-minute limit can last
LONGEST_RETRY_AFTER = 900.0  # beyond this it is a daily quota, and the user would rather know


class Sender:
    """Sends one model its calls. `slots` limits the calls in flight, and is shared with other models."""

    def __init__(
        self, model: Deployment, settings: Settings, slots: asyncio.Semaphore, ledger: Ledger, budget: Budget | None
    ) -> None:
        self._model = model
        self._slots = slots
        self._ledger = ledger
        self._budget = budget
        self._throttle = Throttle(settings.concurrency)
        self._most_ahead = settings.concurrency - 1
        self._replied_at: list[float] = []
        self._reached = False
        self._given_up: Failure | None = None

    async def send(self, request: Request) -> Reply | Failure:
        """Return the reply, or a failure once every remedy has been tried."""
        dropped: set[str] = set()
        attempts, cap = 0, request.max_tokens
        while True:
            try:
                return await self._take_turn(request, cap, dropped)
            except Fault as fault:
                self._reached |= fault.kind is not FaultKind.UNREACHABLE
                if refused := self._model.refused(fault, dropped):
                    dropped.add(refused)
                    continue
                if fault.wants_lower_cap and cap // 2 >= LOWEST_CAP:  # The cap and the prompt must fit the context.
                    cap //= 2
                    continue
                attempts += fault.kind is not FaultKind.RATE_LIMIT
                if failure := self._failure_from(fault, attempts):
                    return failure
                if fault.kind is not FaultKind.RATE_LIMIT:
                    backoff = BACKOFF * 2 ** (attempts - 1) * random.uniform(0.75, 1.25)
                    await asyncio.sleep(min(fault.wait or backoff, LONGEST_RETRY_AFTER))

    async def _take_turn(self, request: Request, cap: int, dropped: set[str]) -> Reply | Failure:
        while not (stopped := self._ledger.stopped or self._given_up):
            async with self._throttle.turn(), self._slots:
                # While this call waited, a pause may have begun or the run may have been stopped.
                if not (self._throttle.pause or self._ledger.stopped or self._given_up):
                    return await self._within_budget(request, cap, dropped)
        return stopped

    async def _within_budget(self, request: Request, cap: int, dropped: set[str]) -> Reply | Failure:
        tariff = self._model.tariff
        if not self._budget or not tariff:
            return (await self._call(request, cap, dropped))[0]
        hold = await self._budget.hold(request, tariff, cap)
        if isinstance(hold, Failure):
            return hold
        cost: float | None = 0.0
        try:
            await asyncio.sleep(self._throttle.pause)
            reply, cost = await self._call(request, hold.max_tokens, dropped)
            return reply
        except Fault as fault:
            cost = None if fault.kind is FaultKind.TIMEOUT else 0.0
            raise
        finally:
            self._budget.release(request.model, hold, cost)

    async def _call(self, request: Request, cap: int, dropped: set[str]) -> tuple[Reply, float]:
        model = self._model
        dropped |= model.omitted
        lowered = cap < request.max_tokens
        body = model.body(request.model_copy(update={"max_tokens": cap}) if lowered else request, dropped)
        try:
            reply = await model.call(lambda provider: provider.send(body), model.timeout, self._clock)
        except Fault as fault:
            if fault.kind is not FaultKind.SPENT_CAP:
                raise
            reply = spent_cap(request, cap)
        self._replied_at.append(time.monotonic())
        model.omitted |= dropped  # Only now is it sure that these were the trouble.
        if reply.tokens.output > cap and len(names := model.caps_left(model.omitted)) > 1:
            model.omitted |= {names[0]}  # The cap was ignored, and its other name may be heeded.
        self._reached = True
        self._throttle.speed_up()
        stamped = model.stamp(replace(reply, max_tokens=cap) if lowered else reply, dropped)
        return stamped, self._ledger.bill(billed(request, reply), model.tariff)

    @asynccontextmanager
    async def _clock(self, seconds: float) -> AsyncIterator[None]:
        """Time a call out, but not for waiting behind our own calls at a server that answers one at a time.

        The clock starts again at each reply to a call that could have been ahead of this one.
        """
        loop, first = asyncio.get_running_loop(), len(self._replied_at)
        timer: asyncio.TimerHandle

        def check() -> None:
            nonlocal timer
            ahead = self._replied_at[first : first + self._most_ahead]
            if ahead and (left := ahead[-1] + seconds - time.monotonic()) > 0:
                timer = loop.call_later(left, check)
            else:
                timeout.reschedule(loop.time())

        async with asyncio.timeout(None) as timeout:
            timer = loop.call_later(seconds, check)
            try:
                yield
            finally:
                timer.cancel()

    def _failure_from(self, fault: Fault, attempts: int) -> Failure | None:
        """Return the failure that ends this call, or None if it is worth another try."""
        spec = self._model.spec
        self._model.refuse_to_go_on(fault)
        if fault.kind is FaultKind.CREDIT:
            return self._ledger.stop("the credit ran out", f"The credit for {spec} ran out ({fault}). {GO_ON}")
        if fault.kind is FaultKind.RATE_LIMIT:
            return None if self._throttle.slow_down(fault.wait) else self._give_up(f"its rate limit held ({fault})")
        if fault.kind is not FaultKind.REJECTED and attempts < ATTEMPTS:
            return None
        if not self._reached:
            raise self._model.unreachable()
        return Failure(str(fault))

    def _give_up(self, why: str) -> Failure:
        if self._given_up is None:
            self._given_up = Failure(f"not sent: {why}", was_sent=False)
            self._ledger.leave_undone(f"Calls to {self._model.spec} were stopped: {why}. {GO_ON}")
        return self._given_up


class Throttle:
    """A 429 pauses every call to the model and halves how many may be in flight. Each reply allows one more."""

    def __init__(self, most: int) -> None:
        self._most = self._allowed = most
        self._in_flight = 0
        self._landed = asyncio.Event()
        self._resume_at = 0.0
        self._pauses = 0  # since the last reply
        self._limited_since = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        while self._in_flight >= self._allowed or self.pause:
            if self.pause:
                await asyncio.sleep(self.pause)
            else:
                self._landed.clear()
                await self._landed.wait()
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1
            self._landed.set()

    @property
    def pause(self) -> float:
        return max(0.0, self._resume_at - time.monotonic())

    def speed_up(self) -> None:
        self._pauses = 0
        self._allowed = min(self._most, self._allowed + 1)

    def slow_down(self, wait: float | None) -> bool:
        """Pause after a 429, for `wait` seconds if the server named any. Return False if waiting is of no more use."""
        now = time.monotonic()
        if not self._pauses:
            self._limited_since = now
        if (wait or 0) > LONGEST_RETRY_AFTER or (self._pauses > 2 and now - self._limited_since > PATIENCE):
            return False
        if not self.pause:  # The calls that were in flight together count once.
            self._pauses += 1
            self._allowed = max(1, self._allowed // 2)
        if wait is None:
            wait = min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(max(self._pauses - 1, 0), 10))
        self._resume_at = max(self._resume_at, now + max(wait, SHORTEST_PAUSE))
        return True
