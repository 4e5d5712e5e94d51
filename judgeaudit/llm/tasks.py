"""Running async work: over many items with a progress bar, and from plain code or a notebook."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BREATH = 64  # items after which a worker yields, so that Ctrl-C is heard in work that never waits
_PACE_WINDOW = 3600  # seconds. Within the default of 30, a slow model gives too few replies to tell the time left.
_POLL = 0.1  # seconds: on Windows, a wait with no time-out does not hear an interrupt
_GRACE = 1.5  # seconds for interrupted work to close its cache and connections


async def together(coroutines: Iterable[Coroutine[Any, Any, R]]) -> list[R]:
    """Run coroutines at once and return their results in order. The first error cancels the rest, and is raised."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(coroutine) for coroutine in coroutines]
    except BaseExceptionGroup as errors:
        first = errors.exceptions[0]
    else:
        return [task.result() for task in tasks]
    raise first


async def each(function: Callable[[T], Awaitable[R]], items: Sequence[T], workers: int, label: str) -> list[R]:
    """Do as `together` does for a function of each item, with so many at once and a progress bar."""
    results: list[Any] = [None] * len(items)
    waiting = enumerate(items)

    async def work(advance: Callable[[int], None]) -> None:
        for done, (index, item) in enumerate(waiting, 1):
            results[index] = await function(item)
            advance(1)
            if done % _BREATH == 0:
                await asyncio.sleep(0)

    with progress(label, len(items)) as advance:
        await together(work(advance) for _ in range(min(workers, len(items))))
    return results


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a bar with the time left, if stderr is a terminal or a notebook. Yield the function that advances it."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(file=sys.stderr)
    if not (console.is_terminal or console.is_jupyter):
        yield lambda count: None
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(
        *columns,
        TextColumn("left"),
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        speed_estimate_period=_PACE_WINDOW,
    )
    with bar:
        task = bar.add_task(label, total=total)
        yield lambda count: bar.advance(task, count)


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine from plain code, even inside a notebook's running event loop."""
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
    """Run the work in a loop of its own. Only the waiting thread hears an interrupt, so it passes that on."""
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
        with suppress(RuntimeError):  # The work has just ended, and its loop is closed.
            task.get_loop().call_soon_threadsafe(task.cancel)
        futures.wait([outcome], _GRACE)
        raise
    return outcome.result()
