"""Putting many cases to a judge."""

import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout

from judgeaudit.judges.cluster import judge_on_cluster, runs_on_cluster
from judgeaudit.judges.cores import cores_for, judge_on_cores
from judgeaudit.judges.panel import Panel, members_of
from judgeaudit.judges.protocol import Judge, JudgeId
from judgeaudit.llm import Models, together
from judgeaudit.records import Case, Verdict
from judgeaudit.text.language import seems_english

_TO_TELL_A_LANGUAGE = 500  # questions

_Verdicts = dict[JudgeId, list[Verdict]]


async def judge_all(judge: Judge, cases: Sequence[Case], models: Models) -> list[Verdict]:
    """One verdict a case, in order."""
    if any(member.id.judge == "local" for member in members_of(judge)) and not _in_english(cases):
        models.warn(
            "The questions do not seem to be in English, which `local` reads. It goes by shared words alone, "
            "and misses denials and hedges: use a model judge."
        )
    with redirect_stdout(sys.stderr):  # what a user's function prints must not end up in --json's output
        done = await _in_other_processes(members_of(judge), cases, models)
        if judge.id in done:
            return done[judge.id]
        if done and isinstance(judge, Panel):
            return await _rest_of_panel(judge, cases, done, models)
        if models.settings.cluster and not models.dry_run:
            models.warn(f"{judge.id.label} ran on this machine: --cluster is for local and python: judges.")
        return await models.each(judge, cases, judge.id.label)


def _in_english(cases: Sequence[Case]) -> bool:
    spread = cases[:: len(cases) // _TO_TELL_A_LANGUAGE + 1]
    return seems_english(case.question.text for case in spread)


async def _in_other_processes(judges: Sequence[Judge], cases: Sequence[Case], models: Models) -> _Verdicts:
    """The verdicts of those judges that a cluster, or else this machine's other cores, can take."""
    if (address := models.settings.cluster) and not models.dry_run:
        return {judge.id: await judge_on_cluster(judge, cases, address) for judge in judges if runs_on_cluster(judge)}
    local = next((judge for judge in judges if judge.id.judge == "local"), None)
    if local is None or (cores := cores_for(len(cases))) == 1:
        return {}
    try:
        return {local.id: await judge_on_cores(cases, cores)}
    except (OSError, BrokenExecutor) as error:  # a sandbox that allows no processes, or one killed for its memory
        models.warn(f"local ran on one core, since its other processes failed ({type(error).__name__}).")
        return {}


async def _rest_of_panel(panel: Panel, cases: Sequence[Case], done: _Verdicts, models: Models) -> list[Verdict]:
    async def vote(member: Judge, index: int) -> Verdict:
        return done[member.id][index] if member.id in done else await member(cases[index])

    async def verdict(index: int) -> Verdict:
        return panel.combine(await together(vote(member, index) for member in panel.members))

    return await models.each(verdict, range(len(cases)), panel.id.label)
