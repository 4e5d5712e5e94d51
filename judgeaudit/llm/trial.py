"""A job's first replies. Where none of them can be used, paying for the rest is waste."""

import asyncio
from collections import Counter

from judgeaudit.llm.calls import Failure
from judgeaudit.llm.ledger import Ledger
from judgeaudit.llm.provider import CUT_OFF

LENGTH = 20  # replies
UNREADABLE = "the reply could not be read"
MORE_ROOM = "A model's reasoning counts against the cap: raise --max-tokens, or lower --reasoning-effort."


class ModelTrial:
    """Of one model with one kind of prompt. A single usable reply ends it."""

    def __init__(self, name: str, advice: str, ledger: Ledger) -> None:
        self._name = name
        self._advice = {CUT_OFF: MORE_ROOM, UNREADABLE: advice}
        self._ledger = ledger
        self._passed = False
        self._in_flight = 0
        self._unusable: list[str] = []
        self._returned = asyncio.Event()

    async def admit(self) -> Failure | None:
        """Once a reply has failed, no more calls go out than it takes to decide. Call `leave` after each."""
        while self._in_doubt and self._in_flight and len(self._unusable) + self._in_flight >= LENGTH:
            self._returned.clear()
            await self._returned.wait()
        if self._has_failed:
            self._ledger.incomplete = True
            return Failure(f"not sent: the first {LENGTH} replies could not be used")
        self._in_flight += 1
        return None

    def leave(self) -> None:
        self._in_flight -= 1
        self._returned.set()

    def note(self, result: object) -> None:
        if not isinstance(result, Failure):
            self._passed = True
        elif not self._passed and result.reason.startswith(tuple(self._advice)):
            self._unusable.append(result.reason)

    @property
    def warning(self) -> str | None:
        if not self._in_doubt:
            return None
        [(cause, _)] = Counter(reason.partition(":")[0] for reason in sorted(self._unusable)).most_common(1)
        example = min(reason for reason in self._unusable if reason.startswith(cause))
        stopped = f", so it was stopped after {len(self._unusable)}" if self._has_failed else ""
        return f"No reply of {self._name} could be used{stopped}. For example, {example}. {self._advice[cause]}".strip()

    @property
    def _in_doubt(self) -> bool:
        return bool(self._unusable) and not self._passed

    @property
    def _has_failed(self) -> bool:
        return self._in_doubt and len(self._unusable) >= LENGTH
