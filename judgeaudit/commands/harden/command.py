"""The `harden` command."""

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from judgeaudit.commands.harden.contest import Candidate, Contest, loss
from judgeaudit.commands.harden.report import harden_report
from judgeaudit.commands.harden.split import split
from judgeaudit.commands.harden.summary import CandidateLoss, Half, HardenSummary, MeanErrors, loss_delta, prompt_diff
from judgeaudit.commands.probe import (
    AuditOptions,
    Invocation,
    Trial,
    audit_of,
    gather_probes,
    limits_in,
    probes_for,
    put_probes,
    read_origins,
)
from judgeaudit.errors import InputError
from judgeaudit.formats import Data
from judgeaudit.judges import Fallback, Judge, members_of
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.rubric.files import as_written, rubric_text
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges, ready_to_judge
from judgeaudit.runs.options import several
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options

_RUBRIC_FILE = "rubric.yaml"
_MODELS = "--judge or --fallback, as in openai:MODEL or ollama:MODEL"


@with_options(
    without=["allow_partial", "batch", "cluster", "facts", "rule", "runs"],
    helps={
        "judge": "The model judge whose rubric is to be mended, such as openai:MODEL or ollama:MODEL.",
        "rubric": "The rubric to start from: a built-in one's name, or the file that holds your prompt.",
        "sample": "Use this many questions: half to choose the rubric, and half to test it.",
        "gate": "Exit with status 1 unless the rubric passes on the held-out questions.",
    },
)
def harden(key: Data | None = None, *, writer: str | None = None, **options: Unpack[AuditOptions]) -> Run:
    """Look for a better rubric for a model judge on half of the questions, and test it on the other half.

    Args:
        key: The benchmark's questions and golds, or `sample`. With --probes or --labelled it may be left out.
        writer (M): A model that also rewrites the prompt, from the cases that were misjudged.

    Returns:
        A `Run`. In its summary, `before` and `after` are audits on the held-out questions, and `rubric` names the
        file in its folder that holds the best rubric. That is your own unless another beat it on the held-out
        questions. Its cases are the held-out probes under each of the two rubrics.

    Example:
        judgeaudit.harden("sample", judge="openai:gpt-5.4-mini", rubric="lenient", dry_run=True).summary["usage"]
    """
    job = Job("harden", options)
    probes, labelled, family = options.get("probes"), options.get("labelled"), options.get("family")
    sample, gate = options.get("sample"), options.get("gate")
    limits, models = limits_in(options), job.models
    given, rubric = _judge_and_rubric(choose_judges(job, panel=False))
    if writer:
        models.check(writer)
    origins = read_origins(job, key, several(probes), several(labelled), job.mapping, [given])
    whole = gather_probes(job, origins, job.categories, several(family), job.seed)
    ready_to_judge(job, [(probe.question, probe) for probe in whole.probes], [given])
    halves = split(whole, sample, job.seed)
    judge_with = partial(_with_rubric, job, given)
    contest = Contest(judge_with, rubric, halves.tuning, models, job.seed)
    held_out = probes_for(given, halves.held_out)

    async def search() -> tuple[Candidate, list[Trial], list[Trial]]:
        before = await put_probes(given, held_out, models)
        if (winner := await contest.run(limits, writer)) is contest.original:
            return winner, before, before
        # What is measured is what --rubric will make of the file, so that the two cannot differ.
        return winner, before, await put_probes(judge_with(as_written(winner.rubric, _RUBRIC_FILE)), held_out, models)

    winner, before, tested = job.wait(search)
    chosen, after = (winner, tested) if loss(tested) < loss(before) else (contest.original, before)
    written = as_written(chosen.rubric, _RUBRIC_FILE)
    hardened = judge_with(written)
    job.judged_by([given, hardened])
    job.setup |= {"sample": sample, "families": list(several(family)), "writer": writer}
    if halves.by == "question":
        job.notes.append("The key has fewer than two groups, so it was split by question. The halves share a source.")
    if models.dry_run:
        job.notes.append("This estimate is the most that the search can take. A clear winner ends it sooner.")
    summary = HardenSummary(
        before=audit_of(given.id, before, halves.held_out, limits),
        after=audit_of(hardened.id, after, halves.held_out, limits),
        rubric=_RUBRIC_FILE,
        chosen=chosen.name,
        turned_down=None if chosen is winner else winner.name,
        change=prompt_diff(rubric, written),
        errors_before=MeanErrors.of(before, job.seed),
        errors_after=MeanErrors.of(after, job.seed),
        delta=loss_delta(before, tested, job.seed),
        cut_short=models.incomplete,
        failed_families=contest.failed,
        candidates=[CandidateLoss.of(candidate, contest) for candidate in contest.candidates],
        split_by=halves.by,
        tuning=Half.of(halves.tuning),
        held_out=Half.of(halves.held_out),
        limits=limits,
    )
    flags = dict(zip(("judge", "fallback"), (member.id.judge for member in members_of(given)), strict=False))
    stages = {"before": (given.id, before), "after": (hardened.id, after)}
    complete = not summary.before.unscored and not summary.after.unscored
    return job.finish(
        summary,
        [trial.row(id_) | {"stage": stage} for stage, (id_, trials) in stages.items() for trial in trials],
        harden_report(origins.subject, summary, before, after, halves.held_out, Invocation(key, flags)),
        files={_RUBRIC_FILE: rubric_text(written)},
        complete=complete,
        held=not gate or summary.after.verdict == "pass" or (summary.after.verdict != "fail" and not complete),
    )


def _judge_and_rubric(judges: Sequence[Judge]) -> tuple[Judge, Rubric]:
    if len(judges) != 1:
        raise InputError(f"`harden` mends one rubric of one judge. Name one model with {_MODELS}.")
    [judge] = judges
    if not (rubrics := [member.rubric for member in members_of(judge) if isinstance(member, ModelJudge)]):
        raise InputError(
            f"{judge.id.label} takes no rubric, so there is nothing to harden. Name a model with {_MODELS}."
        )
    return judge, rubrics[0]


def _with_rubric(job: Job, judge: Judge, rubric: Rubric) -> Judge:
    """Give the rubric to whichever of a judge and its fallback is a model, as --rubric does."""
    if isinstance(judge, Fallback):
        return Fallback(_with_rubric(job, judge.first, rubric), _with_rubric(job, judge.second, rubric))
    return ModelJudge(judge.id.judge, rubric, job.models, job.evidence) if isinstance(judge, ModelJudge) else judge
