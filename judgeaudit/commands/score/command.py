"""The `score` command."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack, get_args

from judgeaudit.commands.grade import GradeSummary, finish_grading, grade_report, summarise_grading
from judgeaudit.commands.score.claims import Claim, Figure, check_claim, claim_finding, claim_sections
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, join
from judgeaudit.judges.lexical import token_f1
from judgeaudit.pages import Interval, IntervalPlot, Section, Table, Text, count, decimal, with_interval
from judgeaudit.records import Outcome, Track
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import ResultsOptions
from judgeaudit.runs.provenance import passed_on
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import read_systems, require_verdicts
from judgeaudit.scoring.grades import as_recorded
from judgeaudit.scoring.overlap import Abstention, bleu_1, mean_overlap, measure_abstention
from judgeaudit.signatures import with_options
from judgeaudit.stats import Rate


class ScoreSummary(GradeSummary):
    token_f1: Rate | None  # This and the next two need the answers' text.
    bleu_1: Rate | None
    abstention: Abstention | None
    claim: Claim | None


@with_options()
def score(
    results: Data,
    *,
    name: str | None = None,
    claim: str | float | None = None,
    track: Track | None = None,
    **options: Unpack[ResultsOptions],
) -> Run:
    """Recompute a result from its recorded verdicts, with no model.

    Args:
        results: A system's answers with their verdicts, or with marks on their criteria: a file, a folder of files,
            a harness's log or a run of `grade`.
        name (NAME): What to call the system. By default, it has the name of its file.
        claim (PERCENT): Check a published figure to its own precision. The exit status is 1 where it does not hold.
        track (standard|open): Note the system's track, for `compare` and `card`.

    Returns:
        A `Run`. Its summary has the `accuracy`, the same by `categories`, and what the answers cost. Its cases are
        the answers.

    Example:
        judgeaudit.score("sample:retrieval").summary["accuracy"]
    """
    job = Job("score", options)
    figure = None if claim is None else Figure.parse(claim)
    if track not in (None, *get_args(Track)):
        raise InputError(f"--track is standard or open, not {track!r}.")
    benchmark = job.key_for(results)
    system, *others = read_systems(job, {name: results} if name else [results], benchmark).values()
    if others:
        raise InputError(f"These results hold {len(others) + 1} systems. Give one, or use `judgeaudit compare`.")
    require_verdicts(system.results)
    job.setup |= passed_on(system.grading.model_copy(update={"track": track or system.grading.track}), job.setup)
    job.setup["allow_partial"] = job.allow_partial or system.grading.left_out > 0
    graded, has_text, checked = system.graded, system.results.has_text, None
    if figure:
        every = as_recorded(join(system.results, benchmark, [], job.allow_partial).pairs) if job.categories else graded
        checked = check_claim(figure, graded, every)
    summary = ScoreSummary(
        **dict(summarise_grading(system, job.seed)),
        token_f1=mean_overlap(graded, token_f1, job.seed) if has_text else None,
        bleu_1=mean_overlap(graded, bleu_1, job.seed) if has_text else None,
        abstention=measure_abstention(graded) if has_text else None,
        claim=checked,
    )
    report = grade_report(summary, system, [*_word_sections(summary), *claim_sections(checked)])
    if checked:
        report = replace(report, findings=[*report.findings, claim_finding(checked, summary.score)])
    return finish_grading(job, system, benchmark, summary, report, held=checked is None or checked.holds)


def _word_sections(summary: ScoreSummary) -> Iterator[Section]:
    """Show what the answers' words say with no judge."""
    overlaps = {"Token F1": summary.token_f1, "BLEU-1": summary.bleu_1}
    if rows := [[name, with_interval(mean, decimal), f"{mean.n:,}"] for name, mean in overlaps.items() if mean]:
        table = Table(["Measure", "Mean [95% interval]", "Answerable questions"], rows)
        yield Section("Word overlap with the gold", [table], terminal=True)
    if (abstention := summary.abstention) and abstention.recall.n:
        told = f"The system declines {count(abstention.declined, 'question')}."
        if abstention.declined > summary.outcomes[Outcome.ABSTAINED]:
            told += " A refusal counts as abstained only where the judge ruled it wrong."
        rates = [
            Interval("precision", abstention.precision, note="declined questions that are unanswerable"),
            Interval("recall", abstention.recall, note="unanswerable questions that are declined"),
            Interval("F1", abstention.f1),
        ]
        yield Section("Unanswerable questions", [Text(told), IntervalPlot("Measure", "Value", rates)], terminal=True)
