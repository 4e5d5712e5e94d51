"""Running `local` on every core of this machine.

The processes are loky's, which do not import the user's script again, so it needs no `__main__` guard.
"""

import asyncio
import gc
import multiprocessing
import signal
from collections.abc import Sequence

from judgeaudit.llm import progress, together
from judgeaudit.records import Case, Question, Verdict

CASES_A_CORE = 2500  # fewer are judged in about the time that a process takes to start
_CHUNK = 500
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def cores_for(cases: int) -> int:
    """Return how many processes the job is worth. A worker of `multiprocessing.Pool` may start none."""
    if cases < 2 * CASES_A_CORE or multiprocessing.current_process().daemon:
        return 1
    import loky

    return min(int(loky.cpu_count()), cases // CASES_A_CORE)


async def judge_on_cores(cases: Sequence[Case], cores: int) -> list[Verdict]:
    """Return the verdicts of `local`, in order."""
    import loky

    pool = loky.ProcessPoolExecutor(cores, initializer=_prepare)
    queue = asyncio.Semaphore(2 * cores)  # An interrupt then leaves little to cancel.

    async def judge_chunk(start: int) -> list[Verdict]:
        async with queue:
            pairs = [(case.question, case.answer) for case in cases[start : start + _CHUNK]]
            # Shielded, since loky fails on a cancelled future as it shuts down.
            verdicts: list[Verdict] = await asyncio.shield(asyncio.wrap_future(pool.submit(_work, pairs)))
        advance(len(pairs))
        return verdicts

    try:
        with progress("local", len(cases)) as advance:
            chunks = await together(map(judge_chunk, range(0, len(cases), _CHUNK)))
    finally:
        pool.shutdown(kill_workers=True)
    return [verdict for chunk in chunks for verdict in chunk]


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _work(pairs: Sequence[tuple[Question, str]]) -> list[Verdict]:
    from judgeaudit.judges.local import local_verdict

    return [local_verdict(question, answer) for question, answer in pairs]
