"""Putting many cases to a judge."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from judgeaudit.judges.cluster import judge_on_cluster, runs_on_cluster
from judgeaudit.judges.panel import Panel, members_of
from judgeaudit.judges.protocol import Judge
from judgeaudit.llm import Models, together
from judgeaudit.records import Case, Verdict
from judgeaudit.text.language import seems_english

_TO_TELL_A_LANGUAGE = 500  # questions


async def judge_all(judge: Judge, cases: Sequence[Case], models: Models) -> list[Verdict]:
    """One verdict a case, in order."""
    if any(member.id.judge == "local" for member in members_of(judge)) and not _in_english(cases):
        models.warn(
            "The questions do not seem to be in English, which `local` reads. It goes by shared words alone, "
            "and misses denials and hedges: use a model judge."
        )
    with redirect_stdout(sys.stderr):  # what a user's function prints must not end up in --json's output
        if models.settings.cluster and not models.dry_run:
            return await _with_cluster(judge, cases, models, models.settings.cluster)
        return await models.each(judge, cases, judge.id.label)


def _in_english(cases: Sequence[Case]) -> bool:
    spread = cases[:: len(cases) // _TO_TELL_A_LANGUAGE + 1]
    return seems_english(case.question.text for case in spread)


async def _with_cluster(judge: Judge, cases: Sequence[Case], models: Models, address: str) -> list[Verdict]:
    if runs_on_cluster(judge):
        return await judge_on_cluster(judge, cases, address)
    if not isinstance(judge, Panel) or not any(map(runs_on_cluster, judge.members)):
        models.warn(f"{judge.id.label} ran on this machine: --cluster is for local and python: judges.")
        return await models.each(judge, cases, judge.id.label)
    remote = {
        member.id: await judge_on_cluster(member, cases, address) for member in judge.members if runs_on_cluster(member)
    }

    async def vote(member: Judge, index: int) -> Verdict:
        return remote[member.id][index] if member.id in remote else await member(cases[index])

    async def verdict(index: int) -> Verdict:
        return judge.combine(await together(vote(member, index) for member in judge.members))

    return await models.each(verdict, range(len(cases)), judge.id.label)
