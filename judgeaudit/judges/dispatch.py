"""Putting many cases to a judge: in this process, on this machine's other cores, or on a Dask cluster."""

import asyncio
import gc
import hashlib
import inspect
import multiprocessing
import pickle
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from typing import Any

from judgeaudit.errors import SetupError
from judgeaudit.judges.function import UserJudge
from judgeaudit.judges.panel import Panel
from judgeaudit.judges.protocol import Judge, JudgeId
from judgeaudit.llm import Models, Streak, progress, together
from judgeaudit.records import Case, Outcome, Question, Verdict

Ask = Callable[[Case], Awaitable[Verdict]]
_Verdicts = dict[JudgeId, list[Verdict]]

CASES_A_CORE = 2500  # Fewer are judged in about the time that a process takes to start.
_CORE_CHUNK = 500
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

CONNECT_TIMEOUT = 10  # seconds
WORKER_TIMEOUT = 120
_CLUSTER_CHUNKS = 200  # So many keep the workers busy, and little is lost with any one worker.
_QUEUED = 16  # At least so many chunks are sent ahead, since more workers may join.
_LARGEST_CLUSTER_CHUNK = 1000


async def judge_all(judge: Judge, cases: Sequence[Case], models: Models) -> list[Verdict]:
    """Return one verdict for each case, in order. A judge that fails 20 times in a row is asked no more."""
    members = judge.members if isinstance(judge, Panel) else [judge]
    with redirect_stdout(sys.stderr):  # What a user's function prints must not end up in the output of --json.
        done = await _in_other_processes(members, cases, models)
        if judge.id in done:
            return done[judge.id]
        if models.settings.cluster and not models.dry_run and not done:
            models.warn(f"{judge.id.label} ran on this machine: --cluster is for local and python: judges.")
        if isinstance(judge, Panel):
            return await _rest_of_panel(judge, cases, done, models)
        return await models.each(with_streak(judge, models), cases, judge.id.label)


def with_streak(judge: Judge, models: Models) -> Ask:
    """Stop a user's own judge, or Inspect's, after 20 failures in a row. `Models` does that for a model itself."""
    if not isinstance(judge, UserJudge) or models.dry_run:
        return judge
    streak = models.streak(judge.id.label)

    async def ask(case: Case) -> Verdict:
        async with streak.turn() as stopped:
            if stopped:
                return Verdict.unscored(stopped.reason)
            verdict = await judge(case)
            _note(streak, case, verdict)
            return verdict

    return ask


def _note(streak: Streak, case: Case, verdict: Verdict) -> None:
    if verdict.outcome is Outcome.UNSCORED:
        asked = [case.question.id, case.question.text, case.question.golds, case.answer, case.rival, case.run]
        streak.note_failure(hashlib.sha256(ascii(asked).encode()).hexdigest(), verdict.reason)
    else:
        streak.note_success()


async def _in_other_processes(judges: Sequence[Judge], cases: Sequence[Case], models: Models) -> _Verdicts:
    """Return the verdicts of those judges that a cluster, or else this machine's other cores, can take."""
    if (address := models.settings.cluster) and not models.dry_run:
        return {
            judge.id: await _judge_on_cluster(judge, cases, address, models.streak(judge.id.label))
            for judge in judges
            if isinstance(judge, UserJudge) or judge.id.judge == "local"
        }
    local = next((judge for judge in judges if judge.id.judge == "local"), None)
    if local is None or (cores := _cores_for(len(cases))) == 1:
        return {}
    try:
        return {local.id: await _judge_on_cores(cases, cores)}
    except (OSError, BrokenExecutor) as error:  # A sandbox may allow no processes, or kill one for its memory.
        models.warn(f"local ran on one core, since its other processes failed ({type(error).__name__}).")
        return {}


async def _rest_of_panel(panel: Panel, cases: Sequence[Case], done: _Verdicts, models: Models) -> list[Verdict]:
    guarded = {member.id: with_streak(member, models) for member in panel.members}

    async def vote(member: JudgeId, index: int) -> Verdict:
        return done[member][index] if member in done else await guarded[member](cases[index])

    async def verdict(index: int) -> Verdict:
        return panel.combine(await together(vote(member, index) for member in guarded))

    return await models.each(verdict, range(len(cases)), panel.id.label)


def _cores_for(cases: int) -> int:
    """Return how many processes the job is worth. A worker of `multiprocessing.Pool` may start none."""
    if cases < 2 * CASES_A_CORE or multiprocessing.current_process().daemon:
        return 1
    import loky

    return min(int(loky.cpu_count()), cases // CASES_A_CORE)


async def _judge_on_cores(cases: Sequence[Case], cores: int) -> list[Verdict]:
    """Return the verdicts of `local`. Loky does not import the user's script again, so it needs no `__main__` guard."""
    import loky

    pool = loky.ProcessPoolExecutor(cores, initializer=_prepare_core)
    queue = asyncio.Semaphore(2 * cores)  # An interrupt then leaves little to cancel.

    async def judge_chunk(start: int) -> list[Verdict]:
        async with queue:
            pairs = [(case.question, case.answer) for case in cases[start : start + _CORE_CHUNK]]
            # Shielded, since loky fails on a cancelled future as it shuts down.
            verdicts: list[Verdict] = await asyncio.shield(asyncio.wrap_future(pool.submit(_work_on_core, pairs)))
        advance(len(pairs))
        return verdicts

    try:
        with progress("local", len(cases)) as advance:
            chunks = await together(map(judge_chunk, range(0, len(cases), _CORE_CHUNK)))
    finally:
        pool.shutdown(kill_workers=True)
    return [verdict for chunk in chunks for verdict in chunk]


def _prepare_core() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _work_on_core(pairs: Sequence[tuple[Question, str]]) -> list[Verdict]:
    from judgeaudit.judges.local import local_verdict

    return [local_verdict(question, answer) for question, answer in pairs]


async def _judge_on_cluster(judge: Judge, cases: Sequence[Case], address: str, streak: Streak) -> list[Verdict]:
    """Judge the cases in chunks, and send no more after a streak of failures. Dask replaces a lost worker."""
    size = min(_LARGEST_CLUSTER_CHUNK, len(cases) // _CLUSTER_CHUNKS + 1)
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
                    verdicts: list[Verdict] = await client.submit(
                        _work_on_cluster, packed, pickle.dumps(chunk), pure=False
                    )
                for case, verdict in zip(chunk, verdicts, strict=True):
                    _note(streak, case, verdict)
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


def _work_on_cluster(judge: bytes, cases: bytes) -> list[Verdict]:
    async def in_turn(judge: Judge) -> list[Verdict]:
        return [await judge(case) for case in pickle.loads(cases)]

    return asyncio.run(in_turn(pickle.loads(judge)))
