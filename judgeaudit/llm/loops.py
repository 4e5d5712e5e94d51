"""Waiting for a coroutine from plain code, even inside a notebook's running event loop."""

import asyncio
from collections.abc import Coroutine
from concurrent import futures
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_POLL = 0.1  # seconds: on Windows, a wait with no time-out does not hear an interrupt
_GRACE = 1.5  # seconds for interrupted work to close its cache and connections


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    if _loop_is_running():
        return _on_another_thread(work)
    results: list[T] = []

    async def keep_result() -> None:  # `asyncio.run` takes the repr of its task's result, which can take seconds
        results.append(await work)

    asyncio.run(keep_result())
    return results[0]


def _loop_is_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _on_another_thread(work: Coroutine[Any, Any, T]) -> T:
    """Only the waiting thread hears an interrupt, so it passes one on."""
    started: futures.Future[asyncio.Task[T]] = futures.Future()

    async def cancellable() -> T:
        task = asyncio.create_task(work)
        started.set_result(task)
        return await task

    thread = futures.ThreadPoolExecutor(1)
    outcome = thread.submit(asyncio.run, cancellable())
    thread.shutdown(wait=False)
    try:
        while not outcome.done():
            futures.wait([outcome], _POLL)
    except KeyboardInterrupt:
        task = started.result()
        with suppress(RuntimeError):  # the work has just ended, and its loop is closed
            task.get_loop().call_soon_threadsafe(task.cancel)
        futures.wait([outcome], _GRACE)
        raise
    return outcome.result()
