"""The `calibrate` command."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from judgeaudit.commands.calibrate.labelled import Labelled
from judgeaudit.commands.calibrate.report import calibrate_report
from judgeaudit.commands.calibrate.summary import CalibrateSummary, calibration_of
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, join_rows, parse_mapping
from judgeaudit.formats.doubts import doubts_about
from judgeaudit.judges import JudgeId, rule_on
from judgeaudit.llm import CallOptions
from judgeaudit.pages import count
from judgeaudit.records import Case
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.judges import Judges, Rule, choose_judges, ready_to_judge, require_material
from judgeaudit.runs.run import Run


def calibrate(
    labelled: Data,
    *,
    key: Data | None = None,
    judge: Judges | None = None,
    rubric: Name | Sequence[Name] | None = None,
    panel: bool = False,
    scale: str | None = None,
    pass_mark: float | None = None,
    rule: Rule = "unanimous",
    runs: int = 1,
    facts: Data | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Hold judges against people's labels, which are in the field `human`.

    Args:
        labelled: Answers with people's labels, or the folder or `Run` of `label_pull`, whose weights are used.
        key: The benchmark. It is needed where the rows do not carry their golds.
        judge: A judge's name, a function or a `Judge`. Several are measured side by side.
        rubric: For a model judge, a built-in rubric's name or the file that holds a prompt. Each is measured.
        panel: Measure the judges as one panel.
        scale: How to read marks, the judge's or the people's, as in "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        rule: What it takes for a panel to agree, "unanimous" or "majority".
        runs: How many times each answer is judged.
        facts: An edited copy of a graded run's facts.jsonl.
        category: Use only these categories.
        map: The column of each field, as in `{"human": "label"}`.
        out: The folder to write. By default, a new one under `runs/`.
        **calls: How models are called, as in `grade`.

    Returns:
        A `Run`. Its summary has the `judges`, each with its `accuracy`, `fpr`, `fnr` and `kappa`; on a scale of
        numbers also its `weighted_kappa` and `best_pass_mark`. Its cases are the answers under each judge.

    Example:
        rows = [{"question": "Who tuned it?", "gold": "Ilse", "answer": "Ilse did.", "human": True}]
        judgeaudit.calibrate(rows, judge=["local", "exact"]).summary["judges"]
    """
    job = Job("calibrate", out, scale=scale, pass_mark=pass_mark, **calls)
    results = job.results(labelled, parse_mapping(map))
    benchmark = job.key_for(labelled, key)
    rows = join_rows(results, benchmark)
    job.warnings += doubts_about(results, rows, benchmark)
    chosen = {one.category for one in choose_categories([question for question, _ in rows], several(category))}
    rows = [(question, answer) for question, answer in rows if question.category in chosen]
    usable = [(question, answer) for question, answer in rows if answer.human is not None]
    if not usable:
        raise InputError(f"{results.path} has no labels in a field `human`. Name their column with --map human=COLUMN.")
    if unlabelled := len(rows) - len(usable):
        job.warnings.append(f"{count(unlabelled, 'answer')} had no readable label and stayed out.")
    judges = choose_judges(job, judge, rubric, panel=panel, rule=rule)
    require_material([results], judges)
    usable = ready_to_judge(job, usable, judges, facts)
    job.setup["runs"] = runs
    cases = [Case.of(question, answer) for question, answer in usable]

    async def judge_labelled() -> dict[JudgeId, list[Labelled]]:
        return {
            judge.id: [
                Labelled(question, answer, ruling)
                for (question, answer), ruling in zip(
                    usable, await rule_on(judge, cases, job.models, runs), strict=True
                )
            ]
            for judge in judges
        }

    judged = job.wait(judge_labelled)
    summary = CalibrateSummary(
        judges=[calibration_of(*entry) for entry in judged.items()],
        unlabelled=unlabelled,
        weighted=any(answer.weight for _, answer in usable),
        model_labelled=any(answer.by_a_model for _, answer in usable),
    )
    return job.finish(
        summary,
        [item.row(judge) for judge, items in judged.items() for item in items],
        calibrate_report(results.name, summary, judged),
        complete=all(item.ruling.complete for items in judged.values() for item in items),
    )
