"""The `grade` command."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from judgeaudit.commands.grade.report import grade_report
from judgeaudit.commands.grade.summary import summarise_grading
from judgeaudit.formats import Data, join, parse_mapping
from judgeaudit.formats.fact_files import FILE, fact_lines
from judgeaudit.formats.gradings import grading_of
from judgeaudit.judges import RECORDED, Judge
from judgeaudit.llm import CallOptions
from judgeaudit.records import Grading, Question
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.judges import Judges, Rule, choose_judges, ready_to_judge, require_material
from judgeaudit.runs.provenance import carried, cautions, passed_on
from judgeaudit.runs.run import Run
from judgeaudit.scoring.grades import Graded, grade_answers
from judgeaudit.scoring.recorded import as_recorded
from judgeaudit.stats import SEED


def grade(
    results: Data,
    *,
    key: Data | None = None,
    judge: Judges | None = None,
    rubric: Name | None = None,
    scale: str | None = None,
    pass_mark: float | None = None,
    rule: Rule = "unanimous",
    runs: int = 1,
    facts: Data | None = None,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    allow_partial: bool = False,
    seed: int = SEED,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Grade one system's answers. Several judges form a panel; with none, `local` grades.

    Args:
        results: The system's answers: a file, a folder, a DataFrame, a list of dictionaries or an earlier `Run`.
        key: The benchmark. It is needed where the results do not carry their golds.
        judge: A name such as `"openai:gpt-5.4-mini"`, a function of `(question, gold, answer)` or a `Judge`,
            or a list of these.
        rubric: What a model judge is asked: a built-in name, a YAML file or your own prompt's file.
        scale: How to read a judge's marks, or a column of them, as in "1-5" or "A=correct,B=wrong".
        pass_mark: The lowest mark that is correct, on a scale of numbers.
        rule: How many of a panel must agree. Short of that, the outcome is `uncertain`.
        runs: How many times each answer is judged.
        facts: An edited copy of a graded run's facts.jsonl, to hold the answers to.
        category: The categories to count. By default, those that the results touch.
        map: The column of each field, as in `{"answer": "prediction"}`.
        allow_partial: Leave out the questions with no answer, which otherwise count as wrong.
        seed: Seeds every random draw.
        out: The folder to write. By default, a new one under `runs/`.
        **calls: How models are called, as in `max_cost=2`, `concurrency=16` or `dry_run=True`.

    Returns:
        A `Run`. Its summary has the `accuracy`, the same by `categories` and by the answers' `lengths`, and a count
        of the `outcomes`. Its cases are the answers, each with its outcome and the judge's reason.

    Example:
        judgeaudit.grade([{"question": "Who tuned it?", "gold": "Ilse", "answer": "Ilse did."}]).summary["accuracy"]
    """
    job = Job("grade", out, seed, scale=scale, pass_mark=pass_mark, **calls)
    answers = job.results(results, parse_mapping(map))
    benchmark = job.key_for(results, key)
    joined = join(answers, benchmark, several(category), allow_partial)
    job.warnings += joined.warnings
    [grader] = choose_judges(job, judge, rubric, panel=True, rule=rule)
    earlier = carried(answers, benchmark, joined, allow_partial)
    job.setup |= {"runs": runs, "allow_partial": allow_partial or earlier.left_out > 0, "track": earlier.track}
    pairs = ready_to_judge(job, joined.pairs, [grader], facts)
    require_material([answers], [grader])
    if grader.id.judge == RECORDED:
        graded = as_recorded(pairs)
    else:
        graded = job.wait(lambda: grade_answers(grader, pairs, job.models, runs))
    _note_grading(job, grader, earlier, answers.name)
    by_facts = any(item.ruling.typical.facts for item in graded)
    summary = summarise_grading(answers.name, joined, graded, seed)
    job.warnings += summary.warnings()
    return job.finish(
        summary,
        [item.row() for item in graded],
        grade_report(summary, grader.id.label, graded),
        files={FILE: fact_lines(_with_facts(item, grader) for item in graded)} if by_facts else {},
        complete=all(item.ruling.complete for item in graded),
    )


def _with_facts(item: Graded, grader: Judge) -> Question:
    """Where there is one gold, `local` has marked its very facts, which saves splitting it again."""
    question, marks = item.question, item.ruling.typical.facts
    if grader.id.judge != "local" or not marks or len(question.golds) > 1 or question.facts:
        return question
    return question.model_copy(update={"facts": (tuple(mark.fact for mark in marks),)})


def _note_grading(job: Job, grader: Judge, earlier: Grading, system: str) -> None:
    """`recorded` gives no verdicts of its own. Any judge's score of partial answers is partial."""
    if grader.id.judge == RECORDED and earlier.judge:
        job.setup |= passed_on(earlier, job.setup)
    else:
        job.setup["grading"] = grading_of({"setup": job.setup}).model_dump() | {"left_out": earlier.left_out}
    job.warnings += cautions({system: earlier})
