"""Slowing down for a provider's rate limit."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

FIRST_PAUSE = 0.5  # seconds; it doubles while nothing gets through
LONGEST_PAUSE = 30.0
SHORTEST_PAUSE = 0.05
PATIENCE = 90.0  # longer than a per-minute limit can last
LONGEST_RETRY_AFTER = 900.0  # beyond this it is a daily quota, and the user would rather know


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
        """False where waiting is of no more use."""
        now = time.monotonic()
        if not self._pauses:
            self._limited_since = now
        if (wait or 0) > LONGEST_RETRY_AFTER or (self._pauses > 2 and now - self._limited_since > PATIENCE):
            return False
        if not self.pause:  # the calls that were in flight together count once
            self._pauses += 1
            self._allowed = max(1, self._allowed // 2)
        if wait is None:
            wait = min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(max(self._pauses - 1, 0), 10))
        self._resume_at = max(self._resume_at, now + max(wait, SHORTEST_PAUSE))
        return True
