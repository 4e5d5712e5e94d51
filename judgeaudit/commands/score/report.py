"""The report of `score`."""

from collections.abc import Sequence

from judgeaudit.commands.score.claims import Claim
from judgeaudit.commands.score.summary import ScoreSummary
from judgeaudit.pages.accuracy import TO_LABEL, accuracy_findings, accuracy_section, answers_section
from judgeaudit.pages.document import Report, Section, Table, Text, Tone
from judgeaudit.pages.figures import count, decimal, percent, with_interval
from judgeaudit.pages.rate_charts import Interval, IntervalPlot
from judgeaudit.scoring.costs import Spending
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.overlap import Abstention
from judgeaudit.scoring.repeats import Repeats

_MOST_READINGS_NAMED = 3


def score_report(summary: ScoreSummary, graded: Sequence[Graded]) -> Report:
    findings = accuracy_findings(summary.system, summary)
    sections = [accuracy_section(summary)]
    if summary.runs.count > 1:
        sections.append(_repeats(summary.runs))
    if measures := _other_measures(summary):
        sections.append(Section("Other measures", [Table(["Measure", "Value"], measures)], terminal=True))
    if summary.abstention:
        sections.append(_abstention(summary.abstention))
    if spent := [[name, value] for name, value in spending_in_words(summary).items() if value]:
        sections.append(Section("What the answers took", [Table(["Measure", "Value"], spent, labels=2)], terminal=True))
    if claim := summary.claim:
        findings.append(_claim_finding(claim, summary.accuracy.value))
        if len(claim.given_by) > _MOST_READINGS_NAMED:
            readings = [[reading.method, percent(reading.value, claim.decimals + 1)] for reading in claim.given_by]
            sections.append(Section("What would give the claim", [Table(["Reading", "Score"], readings)], folded=True))
    sections.append(answers_section(graded))
    step = TO_LABEL if summary.token_f1 else None  # people need the answers' text
    return Report(f"{summary.system}, from its recorded verdicts", findings, sections, next_step=step)


def spending_in_words(spending: Spending) -> dict[str, str | None]:
    tokens, latency, cost = spending.tokens, spending.latency_ms, spending.cost
    words: dict[str, str | None] = dict.fromkeys(["Tokens", "Latency", "Cost"])
    if tokens:
        mean = with_interval(tokens, lambda number: decimal(number, 0))
        words["Tokens"] = f"{mean} a question, over {count(tokens.n, 'answer')}"
    if latency:
        words["Latency"] = f"p50 {latency.p50:,.0f} ms, p95 {latency.p95:,.0f} ms, over {count(latency.n, 'answer')}"
    if cost:
        each = "" if cost.per_correct is None else f", ${decimal(cost.per_correct, 5)} a correct answer"
        words["Cost"] = f"${cost.total:,.4f} for {count(cost.per_question.n, 'answer')}{each}"
    return words


def _claim_finding(claim: Claim, score: float | None) -> tuple[Tone, str]:
    if score is None:
        return "bad", f"The claim of {claim.claimed}% cannot be checked: no verdict could be read."
    exact = percent(score, claim.decimals + 1)
    if claim.holds:
        return "good", f"The claim of {claim.claimed}% holds: the verdicts give {exact}."
    miss = f"The claim of {claim.claimed}% does not hold: the verdicts give {exact}."
    if not claim.given_by:
        return "bad", f"{miss} Neither another choice of categories nor the mean of the categories gives it."
    named = "; or from ".join(reading.method for reading in claim.given_by[:_MOST_READINGS_NAMED])
    further = len(claim.given_by) - _MOST_READINGS_NAMED
    more = f"; or from {further:,} more" if further > 0 else ""
    chance = f" Of {claim.tried:,} readings tried, one may match by chance." if claim.tried > 1 else ""
    return "bad", f"{miss} It would come from {named}{more}.{chance}"


def _repeats(runs: Repeats) -> Section:
    rows = [Interval(f"run {number}", rate) for number, rate in enumerate(runs.accuracies, 1)]
    rows += [Interval(f"pass^{k}", rate) for k, rate in runs.pass_k.items() if k > 1]
    deviation = decimal(runs.standard_deviation and runs.standard_deviation * 100, 2)
    spread = Text(
        f"Standard deviation: {deviation} points. The runs split on {count(runs.split, 'answer')}; Fleiss' kappa is "
        f"{decimal(runs.fleiss_kappa, 4)}. pass^k is the chance that k runs all accept an answer."
    )
    return Section(f"Over {runs.count} runs", [IntervalPlot("Run", "Correct", rows), spread], terminal=True)


def _other_measures(summary: ScoreSummary) -> list[list[str]]:
    rows = [["Mean of the categories", percent(summary.category_mean)]] if len(summary.categories) > 1 else []
    for name, overlap in {"Token F1": summary.token_f1, "BLEU-1": summary.bleu_1}.items():
        if overlap:
            rows.append([f"{name}, on {count(overlap.n, 'answerable question')}", with_interval(overlap, decimal)])
    return rows


def _abstention(abstention: Abstention) -> Section:
    counts = f"The system declines to answer {count(abstention.declined, 'question')}."
    if not abstention.recall.n:
        text = Text(f"{counts} None is marked unanswerable, so there is no precision or recall.")
        return Section("Abstention", [text], terminal=True)
    rows = [
        Interval("precision", abstention.precision, note="declined questions that are unanswerable"),
        Interval("recall", abstention.recall, note="unanswerable questions that are declined"),
        Interval("F1", abstention.f1),
    ]
    return Section("Abstention", [Text(counts), IntervalPlot("Measure", "Value", rows)], terminal=True)
