"""Sending one model its calls, through rate limits, passing faults and refused parameters."""

import asyncio
import random
from dataclasses import replace

from judgeaudit.llm.budget import Budget
from judgeaudit.llm.calls import Failure, Reply, Request
from judgeaudit.llm.deployment import Deployment, billed
from judgeaudit.llm.faults import Fault, FaultKind
from judgeaudit.llm.ledger import GO_ON, Ledger
from judgeaudit.llm.options import Settings
from judgeaudit.llm.throttle import LONGEST_RETRY_AFTER, Throttle

ATTEMPTS = 4
BACKOFF = 0.5  # seconds before the second attempt; it doubles
OUTAGE = 40  # calls in a row that used up their attempts
LOWEST_CAP = 64  # tokens: with less room than this in its context, a model can give no verdict


class Sender:
    def __init__(
        self, model: Deployment, settings: Settings, slots: asyncio.Semaphore, ledger: Ledger, budget: Budget | None
    ) -> None:
        self._model = model
        self._timeout = settings.local_timeout if model.is_ollama else settings.timeout
        self._slots = slots  # shared with other models
        self._ledger = ledger
        self._budget = budget
        self._throttle = Throttle(settings.concurrency)
        self._reached = False
        self._failed_in_a_row = 0
        self._given_up: Failure | None = None

    async def send(self, request: Request) -> Reply | Failure:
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
                if fault.wants_lower_cap and cap // 2 >= LOWEST_CAP:  # the cap and the prompt must fit the context
                    cap //= 2
                    continue
                attempts += fault.kind is not FaultKind.RATE_LIMIT
                if failure := self._verdict_on(fault, attempts):
                    return failure
                if fault.kind is not FaultKind.RATE_LIMIT:
                    backoff = BACKOFF * 2 ** (attempts - 1) * random.uniform(0.75, 1.25)
                    await asyncio.sleep(min(fault.wait or backoff, LONGEST_RETRY_AFTER))

    async def _take_turn(self, request: Request, cap: int, dropped: set[str]) -> Reply | Failure:
        while not (stopped := self._ledger.stopped or self._given_up):
            async with self._throttle.turn(), self._slots:
                if not (self._throttle.pause or self._ledger.stopped or self._given_up):  # either may be new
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
        reply = await model.call(lambda provider: provider.send(body), self._timeout)
        model.omitted |= dropped  # only now is it sure that these were the trouble
        if reply.tokens.output > cap and len(names := model.caps_left(model.omitted)) > 1:
            model.omitted |= {names[0]}  # it was ignored: the other name may be heard
        self._reached, self._failed_in_a_row = True, 0
        self._throttle.speed_up()
        stamped = model.stamp(replace(reply, max_tokens=cap) if lowered else reply, dropped)
        return stamped, self._ledger.bill(billed(request, reply), model.tariff)

    def _verdict_on(self, fault: Fault, attempts: int) -> Failure | None:
        """None means another try."""
        spec = self._model.spec
        self._model.refuse_to_go_on(fault)
        if fault.kind is FaultKind.CREDIT:
            return self._ledger.stop("the credit ran out", f"The credit for {spec} ran out ({fault}). {GO_ON}")
        if fault.kind is FaultKind.RATE_LIMIT:
            return None if self._throttle.slow_down(fault.wait) else self._give_up(f"its rate limit held ({fault})")
        if fault.kind is FaultKind.REJECTED:
            return self._ledger.fail(spec, str(fault))
        if attempts < ATTEMPTS:
            return None
        if not self._reached:
            raise self._model.unreachable()
        self._failed_in_a_row += 1
        if self._failed_in_a_row >= OUTAGE:
            self._give_up(f"{OUTAGE} calls in a row failed ({fault})")
        return self._ledger.fail(spec, str(fault))

    def _give_up(self, why: str) -> Failure:
        if self._given_up is None:
            self._given_up = Failure(f"not sent: {why}")
            self._ledger.leave_undone(f"Calls to {self._model.spec} were stopped: {why}. {GO_ON}")
        return self._given_up
