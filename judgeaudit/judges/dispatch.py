"""Putting many cases to a judge."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout

from judgeaudit.judges.cluster import judge_on_cluster, runs_on_cluster
from judgeaudit.judges.cores import cores_for, judge_on_cores
from judgeaudit.judges.function import UserJudge
from judgeaudit.judges.panel import Panel
from judgeaudit.judges.protocol import Judge, JudgeId
from judgeaudit.llm import Models, together
from judgeaudit.records import Case, Outcome, Verdict

Ask = Callable[[Case], Awaitable[Verdict]]
_Verdicts = dict[JudgeId, list[Verdict]]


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
            streak.note(verdict.reason if verdict.outcome is Outcome.UNSCORED else None)
            return verdict

    return ask


async def _in_other_processes(judges: Sequence[Judge], cases: Sequence[Case], models: Models) -> _Verdicts:
    """Return the verdicts of those judges that a cluster, or else this machine's other cores, can take."""
    if (address := models.settings.cluster) and not models.dry_run:
        return {
            judge.id: await judge_on_cluster(judge, cases, address, models.streak(judge.id.label))
            for judge in judges
            if runs_on_cluster(judge)
        }
    local = next((judge for judge in judges if judge.id.judge == "local"), None)
    if local is None or (cores := cores_for(len(cases))) == 1:
        return {}
    try:
        return {local.id: await judge_on_cores(cases, cores)}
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
