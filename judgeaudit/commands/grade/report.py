"""The report on one graded system."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from judgeaudit.commands.grade.criteria import answer_card, points_findings, points_sections
from judgeaudit.commands.grade.summary import Agreement, GradeSummary
from judgeaudit.pages import (
    THIS_RUN,
    Block,
    Browser,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
)
from judgeaudit.pages.figures import count, decimal, percent, why_a_range, why_incomplete, with_interval
from judgeaudit.records import Grading, Outcome
from judgeaudit.runs.provenance import judge_behind, known
from judgeaudit.runs.systems import System
from judgeaudit.scoring.accuracy import ABSTENTION_CREDIT, length_band
from judgeaudit.scoring.costs import Spending
from judgeaudit.scoring.grades import Graded

_TO_LABEL = NextStep("To correct this score with people's labels", ["judgeaudit", "label", "push", THIS_RUN])
_MISSES_FIRST = (Outcome.UNSCORED, Outcome.UNCERTAIN, Outcome.WRONG, Outcome.ABSTAINED, Outcome.CORRECT)


def grade_report(summary: GradeSummary, system: System, further: Sequence[Section] = ()) -> Report:
    """Lay out the score. Any `further` sections stand just before the answers."""
    sections = [] if summary.led_by_points else [_accuracy(summary)]
    if summary.points and summary.criteria:
        sections += points_sections(summary.points, summary.criteria)
    if summary.agreement:
        sections.append(_agreement(summary.agreement, "Marks as met" if summary.criteria else "Accepts"))
    if summary.runs.count > 1:
        sections.append(_repeats(summary))
    if measures := [[name, value] for name, value in _other_measures(summary) if value]:
        sections.append(Section("Beside the score", [Table(["Measure", "Value"], measures, labels=2)], terminal=True))
    ordered = sorted(system.graded, key=lambda item: _MISSES_FIRST.index(item.ruling.outcome))
    answers = Section("The answers", [Browser([answer_card(item, {"Length": length_band(item)}) for item in ordered])])
    return Report(
        f"The score of {summary.system}",
        list(_findings(summary, system.graded)),
        [*sections, *further, answers],
        next_step=_TO_LABEL if summary.accuracy.n and system.results.has_text else None,
        judge=judge_in_words(system.grading),
    )


def judge_in_words(grading: Grading) -> str:
    judge = judge_behind(known(grading))
    return judge.label if judge else "unknown (the verdicts came with the results)"


def spending_in_words(spending: Spending) -> dict[str, str | None]:
    tokens, latency, cost = spending.tokens, spending.latency_ms, spending.cost
    words: dict[str, str | None] = dict.fromkeys(["Tokens", "Latency", "Cost"])
    if tokens:
        mean = with_interval(tokens, lambda number: decimal(number, 0))
        words["Tokens"] = f"{mean} a question, over {count(tokens.n, 'answer')}"
    if latency:
        words["Latency"] = f"p50 {latency.p50:,.0f} ms, p95 {latency.p95:,.0f} ms, over {count(latency.n, 'answer')}"
    if cost:
        each = "" if cost.per_correct is None else f", ${decimal(cost.per_correct, 5)} for each that was ruled correct"
        words["Cost"] = f"${cost.total:,.4f} for {count(cost.per_question.n, 'answer')}{each}"
    return words


def _findings(summary: GradeSummary, graded: Sequence[Graded]) -> Iterator[tuple[Tone, str]]:
    accuracy, correct = summary.accuracy, summary.outcomes[Outcome.CORRECT]
    if accuracy.n and not summary.led_by_points:
        tally = f"{correct:,} of {count(accuracy.asked, 'question')}"
        counted = f"The judge accepted its answers to {tally}."
        if summary.runs.count > 1:
            counted = f"That is the mean of {summary.runs.count} runs, whose majority is correct on {tally}."
        yield "neutral", f"{summary.system} scores {with_interval(accuracy)}. {counted}"
        if accuracy.range:
            yield "unsure", why_a_range(accuracy)
    if summary.points and summary.criteria:
        yield from points_findings(summary.system, summary.points, summary.criteria)
    if summary.led_by_points and (others := sum(not item.parts for item in graded)):
        yield "unsure", f"The points leave out {count(others, 'question')} with no criteria."
    if causes := Counter(item.ruling.typical.reason for item in graded if item.ruling.outcome is Outcome.UNSCORED):
        yield "unsure", why_incomplete(count(causes.total(), "answer"), causes, summary.score)


def _accuracy(summary: GradeSummary) -> Section:
    rows = [Interval("all", summary.accuracy, link={})]
    if len(summary.categories) > 1:
        rows += [Interval(name, rate, link={"Category": name}) for name, rate in summary.categories.items()]
    blocks: list[Block] = [IntervalPlot("Category", "Correct", rows)]
    outcomes = {outcome.value: number for outcome, number in summary.outcomes.items() if number}
    counts = [[outcome, f"{number:,}"] for outcome, number in outcomes.items()]
    blocks.append(Table(["Outcome", "Answers"], counts, links=[{"Outcome": outcome} for outcome in outcomes]))
    if len(summary.lengths) > 1:
        bands = [Interval(band, rate, link={"Length": band}) for band, rate in summary.lengths.items()]
        blocks.append(IntervalPlot("Answer length", "Correct", bands))
    return Section("Accuracy", blocks, terminal=True)


def _other_measures(summary: GradeSummary) -> Iterator[tuple[str, str | None]]:
    if summary.led_by_points:
        yield "Answers that are wholly right", with_interval(summary.accuracy)
    if summary.outcomes[Outcome.ABSTAINED]:
        credit = with_interval(summary.credit_interval, decimal)
        yield f"Credit, where an abstention earns {ABSTENTION_CREDIT:.2f}", credit
    if len(ends := [rate.ends for rate in summary.score_by_category.values() if rate.known]) > 1:
        least, most = (percent(fmean(side)) for side in zip(*ends, strict=True))
        yield "Mean of the categories", least if least == most else f"between {least} and {most}"
    if summary.facts_supported:
        yield "Share of the golds' facts supported", with_interval(summary.facts_supported)
    if summary.recorded and summary.recorded != summary.accuracy:
        yield "Accuracy by the file's recorded verdicts", with_interval(summary.recorded)
    for judge, decided in summary.decided_by.items():
        yield f"Decided by {judge}", count(decided, "mark" if summary.criteria else "answer")
    yield from spending_in_words(summary).items()


def _agreement(agreement: Agreement, measure: str) -> Section:
    leniency = [
        Interval(member, rate, note=f"{failed:,} failed" if (failed := agreement.failures[member]) else "")
        for member, rate in agreement.leniency.items()
    ]
    kappas = [[pair.a, pair.b, decimal(pair.kappa), f"{pair.n:,}"] for pair in agreement.pairs]
    splits = [Interval("all", agreement.splits), *(Interval(*row) for row in agreement.splits_by_category.items())]
    blocks: list[Block] = [
        IntervalPlot("Member", measure, leniency),
        Table(["Member", "Member", "Cohen's kappa", "n"], kappas, labels=2),
        Text(f"Fleiss' kappa: {decimal(agreement.fleiss_kappa)}."),
        IntervalPlot("Category", "Split", splits),
    ]
    return Section("The panel", blocks, terminal=True)


def _repeats(summary: GradeSummary) -> Section:
    runs = summary.runs
    rows = [Interval(f"run {number}", rate) for number, rate in enumerate(runs.accuracies, 1)]
    rows += [Interval(f"pass^{k}", rate) for k, rate in runs.pass_k.items() if k > 1]
    deviation = decimal(runs.standard_deviation and runs.standard_deviation * 100, 2)
    spread = Text(
        f"Standard deviation: {deviation} points. The runs split on {count(runs.split, 'question')}; Fleiss' kappa is "
        f"{decimal(runs.fleiss_kappa, 4)}. pass^k is the chance that k runs are all correct."
    )
    blocks: list[Block] = [IntervalPlot("Run", "Wholly right" if summary.led_by_points else "Correct", rows), spread]
    if stability := summary.stability:
        judges = {"the panel" if stability.members else "the judge": stability.self_disagreement, **stability.members}
        blocks.append(IntervalPlot("Judge", "Disagrees with itself", [Interval(*judge) for judge in judges.items()]))
    return Section(f"Over {runs.count} runs", blocks, terminal=True)
