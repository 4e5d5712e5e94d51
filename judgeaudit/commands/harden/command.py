"""The `harden` command."""

from collections.abc import Sequence
from typing import Unpack

from judgeaudit.commands.harden.contest import Candidate, Contest
from judgeaudit.commands.harden.report import harden_report
from judgeaudit.commands.harden.rubric_file import RUBRIC_FILE, as_written, change, rubric_text
from judgeaudit.commands.harden.split import split
from judgeaudit.commands.harden.summary import CandidateLoss, HardenSummary, MeanErrors, Part, loss_delta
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
from judgeaudit.judges import Judge
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges, ready_to_judge
from judgeaudit.runs.options import several
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options

_MODELS = "--judge openai:MODEL, anthropic:MODEL or gemini:MODEL"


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
        best rubric's file in its folder. Its cases are the held-out probes under each of the two rubrics.

    Example:
        judgeaudit.harden("sample", judge="openai:gpt-5.4-mini", rubric="lenient", dry_run=True).summary["usage"]
    """
    job = Job("harden", options)
    probes, labelled, family = options.get("probes"), options.get("labelled"), options.get("family")
    sample, gate = options.get("sample"), options.get("gate")
    limits, models = limits_in(options), job.models
    given = _model_judge(choose_judges(job, panel=False))
    if writer:
        models.check(writer)
    origins = read_origins(job, key, several(probes), several(labelled), job.mapping, [given])
    whole = gather_probes(job, origins, job.categories, several(family), job.seed)
    ready_to_judge(job, [(probe.question, probe) for probe in whole.probes], [given])
    parts = split(whole, sample, job.seed)

    def judge_with(rubric: Rubric) -> ModelJudge:
        return ModelJudge(given.id.judge, rubric, models, job.evidence)

    contest = Contest(judge_with, given.rubric, parts.tuning, models, job.seed)
    held_out = probes_for(given, parts.held_out)

    async def search() -> tuple[Candidate, ModelJudge, list[Trial], list[Trial]]:
        before = await put_probes(given, held_out, models)
        best = await contest.run(limits, writer)
        hardened = judge_with(as_written(best.rubric))
        after = before if best is contest.original else await put_probes(hardened, held_out, models)
        return best, hardened, before, after

    best, hardened, before, after = job.wait(search)
    job.judged_by([given, hardened])
    job.setup |= {"sample": sample, "families": list(several(family)), "writer": writer}
    if parts.by == "question":
        job.warnings.append(
            "The key has fewer than two groups, so it was split by question: both parts share a source."
        )
    if models.dry_run:
        job.warnings.append("The estimate takes every family to fail. Each that does not saves a candidate's calls.")
    summary = HardenSummary(
        before=audit_of(given.id, before, parts.held_out, limits),
        after=audit_of(hardened.id, after, parts.held_out, limits),
        rubric=RUBRIC_FILE,
        chosen=best.name,
        change=change(given.rubric, hardened.rubric),
        errors_before=MeanErrors.of(before, job.seed),
        errors_after=MeanErrors.of(after, job.seed),
        delta=loss_delta(before, after, job.seed),
        cut_short=models.incomplete,
        failed_families=contest.failed,
        candidates=[CandidateLoss.of(candidate, contest) for candidate in contest.candidates],
        split_by=parts.by,
        tuning=Part.of(parts.tuning),
        held_out=Part.of(parts.held_out),
        limits=limits,
    )
    stages = {"before": (given.id, before), "after": (hardened.id, after)}
    complete = not summary.before.unscored and not summary.after.unscored
    return job.finish(
        summary,
        [trial.row(id_) | {"stage": stage} for stage, (id_, trials) in stages.items() for trial in trials],
        harden_report(
            origins.subject, summary, before, after, parts.held_out, Invocation(key, {"judge": given.id.judge})
        ),
        files={RUBRIC_FILE: rubric_text(hardened.rubric)},
        complete=complete,
        held=not gate or summary.after.verdict == "pass" or (summary.after.verdict != "fail" and not complete),
    )


def _model_judge(judges: Sequence[Judge]) -> ModelJudge:
    if len(judges) != 1:
        raise InputError(f"`harden` mends one rubric of one model judge. Name it with {_MODELS}.")
    if not isinstance(judges[0], ModelJudge):
        raise InputError(f"{judges[0].id.label} takes no rubric, so there is nothing to harden. Give {_MODELS}.")
    return judges[0]
