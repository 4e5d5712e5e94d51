"""Running an async function over many items."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BREATH = 64  # items after which a worker yields, so that Ctrl-C is heard in work that never waits
_PACE_WINDOW = 3600  # seconds. Within the default of 30, a slow model gives too few replies to tell the time left.


async def together(coroutines: Iterable[Coroutine[Any, Any, R]]) -> list[R]:
    """Results in order. The first error cancels the rest and comes out bare."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(coroutine) for coroutine in coroutines]
    except BaseExceptionGroup as errors:
        first = errors.exceptions[0]
    else:
        return [task.result() for task in tasks]
    raise first


async def each(function: Callable[[T], Awaitable[R]], items: Sequence[T], workers: int, label: str) -> list[R]:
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
    """A bar on stderr, where that is a terminal or a notebook. It is gone afterwards."""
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
