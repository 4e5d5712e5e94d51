"""`--cluster` runs the judges that need only a processor on Dask."""

import asyncio
import inspect
import pickle
from collections.abc import Sequence
from typing import Any

from judgeaudit.errors import SetupError
from judgeaudit.judges.function import UserJudge
from judgeaudit.judges.protocol import Judge
from judgeaudit.llm import Streak, progress, together
from judgeaudit.records import Case, Outcome, Verdict

CONNECT_TIMEOUT = 10  # seconds
WORKER_TIMEOUT = 120
_CHUNKS = 200  # enough to keep the workers busy, and to lose little with one of them
_QUEUED = 16  # chunks that are sent ahead at the least, since more workers may join
_LARGEST_CHUNK = 1000


def runs_on_cluster(judge: Judge) -> bool:
    return isinstance(judge, UserJudge) or judge.id.judge == "local"


async def judge_on_cluster(judge: Judge, cases: Sequence[Case], address: str, streak: Streak) -> list[Verdict]:
    """Judge the cases in chunks, and send no more after a streak of failures. Dask replaces a lost worker."""
    size = min(_LARGEST_CHUNK, len(cases) // _CHUNKS + 1)
    client = await _connect(address)
    try:
        packed = _pack(judge)
        await client.wait_for_workers(1, timeout=WORKER_TIMEOUT)
        queue = asyncio.Semaphore(max(_QUEUED, 2 * sum((await client.nthreads()).values())))
        with progress(judge.id.label, len(cases)) as advance:

            async def judge_chunk(chunk: Sequence[Case]) -> list[Verdict]:
                async with queue:
                    if stopped := streak.stop_if_due():
                        return [Verdict.unscored(stopped.reason)] * len(chunk)
                    verdicts: list[Verdict] = await client.submit(_work, packed, pickle.dumps(chunk), pure=False)
                for verdict in verdicts:
                    streak.note(verdict.reason if verdict.outcome is Outcome.UNSCORED else None)
                advance(len(chunk))
                return verdicts

            chunks = await together(judge_chunk(cases[start : start + size]) for start in range(0, len(cases), size))
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise SetupError(
            f"The cluster at {address} could not run {judge.id.label} ({cause}). "
            "It needs running workers that have judgeaudit and whatever the judge imports."
        ) from None
    finally:
        await client.close()
    return [verdict for chunk in chunks for verdict in chunk]


async def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SetupError(
            "--cluster needs Dask. Add the extra judgeaudit[cluster]: in a clone, pip install '.[cluster]'"
        ) from None
    try:
        return await Client(address, asynchronous=True, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except (OSError, ValueError):
        raise SetupError(f"No Dask scheduler answers at {address}. Give its address as tcp://HOST:PORT.") from None


def _pack(judge: Judge) -> bytes:
    """Pickle the judge together with the user's module, which the workers may not have."""
    import cloudpickle  # type: ignore[import-untyped]

    if isinstance(judge, UserJudge) and (module := inspect.getmodule(judge.function)):
        cloudpickle.register_pickle_by_value(module)
    packed: bytes = cloudpickle.dumps(judge)
    return packed


def _work(judge: bytes, cases: bytes) -> list[Verdict]:
    async def in_turn(judge: Judge) -> list[Verdict]:
        return [await judge(case) for case in pickle.loads(cases)]

    return asyncio.run(in_turn(pickle.loads(judge)))
