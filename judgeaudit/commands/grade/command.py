"""The `grade` command."""

from collections.abc import Mapping
from typing import Unpack

from judgeaudit.commands.grade.report import grade_report
from judgeaudit.commands.grade.summary import GradeSummary, summarise_grading
from judgeaudit.formats import Data, join
from judgeaudit.formats.fact_files import FILE, fact_lines
from judgeaudit.formats.keys import cited_columns
from judgeaudit.formats.results import grading_of
from judgeaudit.formats.run_folders import Content
from judgeaudit.formats.values import some
from judgeaudit.judges import RECORDED, Judge
from judgeaudit.judges.criteria import use_facts_by_default
from judgeaudit.pages import Report
from judgeaudit.records import Grading, Key, Question, Results
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges, ready_to_judge, require_material
from judgeaudit.runs.options import GradingOptions
from judgeaudit.runs.provenance import carried, cautions, passed_on
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System
from judgeaudit.scoring.grades import Graded, as_recorded, grade_answers
from judgeaudit.scoring.points import points_of
from judgeaudit.signatures import with_options


@with_options(first=["key", "judge", "fallback", "rubric", "out"])
def grade(results: Data | Results, *, name: str | None = None, **options: Unpack[GradingOptions]) -> Run:
    """Grade one system's answers. Several judges form a panel; with none, `local` grades.

    Args:
        results: One system's answers: a file, a folder of files, a harness's log, or `sample`.
        name (NAME): What to call the system. By default, it has the name of its file.

    Returns:
        A `Run`. Its summary has the `accuracy`, the same by `categories` and by the answers' `lengths`, and a count
        of the `outcomes`; with criteria, also the `points`. Its cases are the answers, each with its outcome and the
        judge's reason.

    Example:
        judgeaudit.grade([{"question": "Who tuned it?", "gold": "Ilse", "answer": "Ilse did."}]).summary["accuracy"]
    """
    job = Job("grade", options)
    answers = job.results(results, job.mapping, name=name)
    benchmark = job.key_for(results)
    joined = join(answers, benchmark, job.categories, job.allow_partial)
    job.warnings += joined.warnings
    job.notes += joined.notes
    use_facts_by_default(job.options, (question for question, _ in joined.pairs))
    [grader] = choose_judges(job)
    earlier = carried(answers, benchmark, joined, job.allow_partial)
    job.setup |= {"allow_partial": job.allow_partial or earlier.left_out > 0, "track": earlier.track}
    pairs = ready_to_judge(job, joined.pairs, [grader])
    require_material([answers], [grader])
    if grader.id.judge == RECORDED:
        graded = as_recorded(pairs)
    else:
        graded = job.wait(lambda: grade_answers(grader, pairs, job.models, job.runs))
    _note_grading(job, grader, earlier, answers.name)
    if grader.id.judge != RECORDED and any(item.question.criteria and not item.parts for item in graded):
        job.notes.append(
            "The criteria were not marked. To score them, give --rubric facts or a prompt with {criterion}."
        )
    system = System(answers, grading_of({"setup": job.setup}), joined, graded)
    summary = summarise_grading(system, job.seed)
    by_facts = any(item.ruling.typical.facts for item in graded)
    files = {FILE: fact_lines(_with_facts(item, grader) for item in graded)} if by_facts else {}
    return finish_grading(job, system, benchmark, summary, grade_report(summary, system), files=files)


def finish_grading(
    job: Job,
    system: System,
    key: Key | None,
    summary: GradeSummary,
    report: Report,
    *,
    files: Mapping[str, Content] | None = None,
    held: bool = True,
) -> Run:
    """Write a graded system's run. Its cases carry the key's evidence, so that `label push` needs no key."""
    if summary.pasted:
        job.warnings.append(
            f"Answers that look like pasted passages of the source: {summary.pasted:,}, of which "
            f"{summary.pasted_accepted:,} counted as correct. Such an answer can hold the gold without choosing it."
        )
    if pointless := [item.question.id for item in system.graded if item.parts and not points_of(item)]:
        job.warnings.append(f"Questions with no positive points on offer stay out of the score: {some(pointless)}.")
    job.setup["layout"] = key and key.layout
    questions = [item.question for item in system.graded]
    evidence = cited_columns(key, questions) if key and not job.models.dry_run else {}
    rows = [item.row(evidence.get(item.question.id)) for item in system.graded]
    complete = all(item.complete for item in system.graded)
    return job.finish(summary, rows, report, files=files, complete=complete, held=held)


def _with_facts(item: Graded, grader: Judge) -> Question:
    """Reuse the facts that `local` marked for a question with one gold, to save splitting it again."""
    question, marks = item.question, item.ruling.typical.facts
    if grader.id.judge != "local" or not marks or len(question.golds) > 1 or question.facts:
        return question
    return question.model_copy(update={"facts": (tuple(mark.fact for mark in marks),)})


def _note_grading(job: Job, grader: Judge, earlier: Grading, system: str) -> None:
    """Note what stands behind the verdicts. `recorded` gives none of its own, so it passes on the file's."""
    if grader.id.judge == RECORDED and earlier.judge:
        job.setup |= passed_on(earlier, job.setup)
    else:
        job.setup["grading"] = grading_of({"setup": job.setup}).model_dump() | {"left_out": earlier.left_out}
    job.warnings += cautions({system: earlier})
