"""Choosing the judges of a command, and what they are given."""

from collections.abc import Sequence
from os import fspath
from typing import TypeVar

from judgeaudit.errors import InputError
from judgeaudit.formats.fact_files import EditedFacts
from judgeaudit.judges import KINDS, RECORDED, Judge, judges_from, members_of
from judgeaudit.judges.kinds import DEFAULT_RUBRIC
from judgeaudit.pages import count
from judgeaudit.records import Question, Results
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import several
from judgeaudit.runs.systems import require_verdicts

A = TypeVar("A")

SIDE_BY_SIDE = f"A judge to measure: {KINDS}. Several are measured side by side, each model under each --rubric."


def choose_judges(job: Job, *, panel: bool = True, default_rubric: str = DEFAULT_RUBRIC) -> list[Judge]:
    """Make the job's judges, as one panel or side by side, and note them in its set-up."""
    judges = judges_from(job.options, job.models, job.scale, job.evidence, panel=panel, default_rubric=default_rubric)
    rubrics = [fspath(name) for name in several(job.options.get("rubric"))]
    if rubrics and rubrics != ["facts"] and not any(judge.id.rubric_sha256 for judge in judges):
        job.warnings.append("--rubric had no effect: only a model judge reads one.")
    job.judged_by(judges)
    job.setup["runs"] = job.runs
    return judges


def require_material(files: Sequence[Results], judges: Sequence[Judge], blank_is_fair: bool = False) -> None:
    """`recorded` needs verdicts, and any other judge answers. Probes may all be blank on purpose."""
    names = {member.id.judge for judge in judges for member in members_of(judge)}
    if RECORDED in names and not any(
        answer.recorded or answer.has_marked_criteria for results in files for answer in results.answers
    ):
        require_verdicts(files[0])
    for results in files:
        on_purpose = blank_is_fair and not results.answers[0].recorded  # or else the file has verdicts alone
        if names != {RECORDED} and not results.has_text and not on_purpose:
            raise InputError(f"{results.path} has no answers to judge. Name their column with --map answer=COLUMN.")


def ready_to_judge(job: Job, pairs: Sequence[tuple[Question, A]], judges: Sequence[Judge]) -> list[tuple[Question, A]]:
    """The pairs, with the user's own facts. Judging with no gold would give a number that means nothing."""
    if any(getattr(member, "needs_gold", True) for judge in judges for member in members_of(judge)):
        blank = [question.id for question, _ in pairs if not question.gold and not question.criteria]
        if pairs and len(blank) == len(pairs):
            raise InputError(
                "These answers come with no golds. Give --key KEY, or name their column with --map gold=COLUMN. "
                "A model judge whose --rubric has no {gold} needs none."
            )
        if blank:
            job.warnings.append(
                f"{count(len(blank), 'answer')} had no gold and cannot be scored, the first at {blank[0]}."
            )
    if (facts := job.options.get("facts")) is None:
        return list(pairs)
    path = job.input(facts, "facts")
    edited = EditedFacts(path)
    if not any(edited.covers(question) for question, _ in pairs):
        raise InputError(f"{path} has facts for none of these questions. Use one that was saved with the same ids.")
    return [(edited.given_to(question), answer) for question, answer in pairs]
