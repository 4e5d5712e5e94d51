"""The `calibrate` command, which is an audit whose only probes are labelled answers."""

from typing import Unpack

from judgeaudit.commands.calibrate.criteria import labelled_criteria
from judgeaudit.commands.calibrate.report import calibrate_report
from judgeaudit.commands.calibrate.summary import CalibrateSummary, Labelled, calibration_of
from judgeaudit.commands.probe import BroughtRow, labelled_probe, with_labels
from judgeaudit.formats import Data, choose_categories, join_rows
from judgeaudit.formats.joins import doubts_about
from judgeaudit.judges import JudgeId
from judgeaudit.judges.criteria import rule_by_criteria, use_facts_by_default
from judgeaudit.records import Case
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import SIDE_BY_SIDE, choose_judges, ready_to_judge, require_material
from judgeaudit.runs.options import GradingOptions
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options


@with_options(without=["allow_partial", "seed"], helps={"judge": SIDE_BY_SIDE})
def calibrate(labelled: Data, *, panel: bool = False, **options: Unpack[GradingOptions]) -> Run:
    """Hold judges against people's labels, which are in the field `human`.

    Args:
        labelled: Answers that people labelled right or wrong, or whose criteria they marked, or the folder of
            `label pull`.
        panel: Measure the judges as one panel, and not side by side.

    Returns:
        A `Run`. Its summary has the `judges`, each with its `accuracy`, `fpr`, `fnr` and `kappa`; on a scale of
        numbers also its `weighted_kappa` and `best_pass_mark`. Its cases are the answers under each judge.

    Example:
        rows = [{"question": "Who tuned it?", "gold": "Ilse", "answer": "Ilse did.", "human": True}]
        judgeaudit.calibrate(rows, judge=["local", "exact"]).summary["judges"]
    """
    job = Job("calibrate", options)
    results = job.results(labelled, job.mapping)
    benchmark = job.key_for(labelled)
    rows = join_rows(results, benchmark)
    job.warnings += doubts_about(results, rows, benchmark)
    chosen = {one.category for one in choose_categories([question for question, _ in rows], job.categories)}
    rows = [(question, answer) for question, answer in rows if question.category in chosen]
    if criteria := labelled_criteria(rows):
        rows = criteria
    chosen_results = results.model_copy(update={"answers": tuple(answer for _, answer in rows)})
    unlabelled = len(rows) - len(with_labels(job, chosen_results).answers)
    use_facts_by_default(job.options, (question for question, _ in rows))
    judges = choose_judges(job, panel=panel)
    require_material([results], judges)
    usable = ready_to_judge(job, [(question, answer) for question, answer in rows if answer.human is not None], judges)
    probes = [labelled_probe(BroughtRow(results.name, *row)) for row in usable]
    cases = [Case.of(*row) for row in usable]

    async def judge_labelled() -> dict[JudgeId, list[Labelled]]:
        judged = {}
        for judge in judges:
            rulings = await rule_by_criteria(judge, cases, [False] * len(cases), job.models, job.runs)
            judged[judge.id] = [
                Labelled(answer.id or question.id, probe, ruling, answer)
                for (question, answer), probe, ruling in zip(usable, probes, rulings, strict=True)
            ]
        return judged

    judged = job.wait(judge_labelled)
    summary = CalibrateSummary(
        judges=[calibration_of(*entry) for entry in judged.items()],
        by_criterion=bool(criteria),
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
