"""The `calibrate` command."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from judgeaudit.commands.calibrate.report import calibrate_report
from judgeaudit.commands.calibrate.summary import CalibrateSummary, Labelled, calibration_of
from judgeaudit.errors import InputError
from judgeaudit.formats import choose_categories, join_rows, parse_mapping
from judgeaudit.judges import JudgeId, rule_on
from judgeaudit.llm import CallOptions
from judgeaudit.pages import count
from judgeaudit.records import Case
from judgeaudit.runs.job import Job, Name, Run, several
from judgeaudit.runs.judges import Rule, choose_judges, ready_to_judge, require_material


def calibrate(
    labelled: Name,
    *,
    key: Name | None = None,
    judge: str | Sequence[str] | None = None,
    rubric: Name | Sequence[Name] | None = None,
    panel: bool = False,
    rule: Rule = "unanimous",
    runs: int = 1,
    facts: Name | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Hold judges against people's labels, which are in the field `human`."""
    job = Job("calibrate", out, **calls)
    results = job.results(labelled, parse_mapping(map))
    rows = join_rows(results, job.key_for(labelled, key))
    chosen = {one.category for one in choose_categories([question for question, _ in rows], several(category))}
    rows = [(question, answer) for question, answer in rows if question.category in chosen]
    usable = [(question, answer) for question, answer in rows if answer.human is not None]
    if not usable:
        raise InputError(f"{labelled} has no labels in a field `human`. Name their column with --map human=COLUMN.")
    if unlabelled := len(rows) - len(usable):
        job.warnings.append(f"{count(unlabelled, 'answer')} had no readable label and stayed out.")
    judges = choose_judges(job, judge, rubric, panel=panel, rule=rule)
    require_material([results], judges)
    usable = ready_to_judge(job, usable, judges, facts)
    job.setup["runs"] = runs
    cases = [Case(question=question, answer=answer.text, recorded=answer.recorded) for question, answer in usable]

    async def judge_labelled() -> dict[JudgeId, list[Labelled]]:
        return {
            judge.id: [
                Labelled(answer.id or question.id, question, answer.text, bool(answer.human), ruling)
                for (question, answer), ruling in zip(
                    usable, await rule_on(judge, cases, job.models, runs), strict=True
                )
            ]
            for judge in judges
        }

    judged = job.wait(judge_labelled)
    summary = CalibrateSummary(judges=[calibration_of(*entry) for entry in judged.items()], unlabelled=unlabelled)
    return job.finish(
        summary,
        [item.row(judge) for judge, items in judged.items() for item in items],
        calibrate_report(results.name, summary, judged),
        complete=all(item.ruling.complete for items in judged.values() for item in items),
    )
