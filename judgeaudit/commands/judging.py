"""Choosing the judges of a command."""

from collections.abc import Sequence
from typing import Literal

from judgeaudit.commands.run import Job, Name, several
from judgeaudit.errors import InputError
from judgeaudit.judges import Judge, Panel, make_judges

Rule = Literal["unanimous", "majority"]

DEFAULT_JUDGE = "local"


def choose_judges(
    job: Job,
    judge: str | Sequence[str] | None,
    rubric: Name | Sequence[Name] | None,
    *,
    panel: bool,
    rule: Rule,
) -> list[Judge]:
    """The judges side by side, or as one panel. They are noted in the job's set-up."""
    if rule not in ("unanimous", "majority"):
        raise InputError(f"--rule is unanimous or majority, not {rule!r}.")
    specs, rubrics = several(judge) or [DEFAULT_JUDGE], [str(name) for name in several(rubric)]
    judges = make_judges(specs, rubrics, job.models)
    if rubrics and rubrics != ["facts"] and not any(made.id.rubric for made in judges):
        job.warnings.append("--rubric had no effect: only a model judge reads one.")
    if panel and len(judges) > 1:
        judges = [Panel(judges, rule)]
    job.judged_by(judges)
    return judges
