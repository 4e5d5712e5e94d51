"""The report of `calibrate`."""

from collections.abc import Iterator, Mapping, Sequence

from judgeaudit.commands.calibrate.criteria import errors_on_criteria
from judgeaudit.commands.calibrate.summary import CalibrateSummary, Calibration, Concordance, Labelled
from judgeaudit.commands.probe import case_browser
from judgeaudit.judges import JudgeId
from judgeaudit.pages import Interval, IntervalPlot, Report, Section, Table, Tone, count, decimal, with_interval

_OF_ANSWERS = ("Wrong, accepted", "Right, not accepted", "Right, rejected")
_OF_CRITERIA = ("Unmet, marked met", "Met, not marked met", "Met, marked unmet")


def calibrate_report(subject: str, summary: CalibrateSummary, labelled: Mapping[JudgeId, Sequence[Labelled]]) -> Report:
    judges = summary.judges
    fpr, fnr, _ = titles = _OF_CRITERIA if summary.by_criterion else _OF_ANSWERS
    rates = {"Agrees": "accuracy", fpr: "fpr", fnr: "fnr"}
    plots = [
        IntervalPlot("Judge", title, [Interval(judge.label, getattr(judge, rate)) for judge in judges])
        for title, rate in rates.items()
    ]
    table = _table("Judge", {judge.label: judge for judge in judges}, titles)
    sections = [Section("Against the labels", [table], terminal=True), Section("Agreement and errors", [*plots])]
    sections += [
        Section(
            f"{judge.label}: by category",
            [_table("Category", judge.categories, titles, Judge=judge.label)],
            terminal=True,
        )
        for judge in judges
        if len(judge.categories) > 1
    ]
    sections.append(Section("The answers", [case_browser({judge.label: own for judge, own in labelled.items()})]))
    findings = [finding for judge in judges for finding in _findings(judge, summary.by_criterion)]
    if summary.weighted:
        findings.append(("neutral", "The rates weigh each answer by its chance of being drawn. The counts do not."))
    if summary.model_labelled:
        findings.append(("unsure", "The labels are a model's, not people's."))
    return Report(f"Judges against the labels of {subject}", findings, sections)


def _findings(judge: Calibration, by_criterion: bool) -> Iterator[tuple[Tone, str]]:
    nouns = ("criterion", "criteria") if by_criterion else ("answer", "answers")
    agreement = f"{with_interval(judge.accuracy)} of {count(judge.accuracy.n, *nouns)} (kappa {decimal(judge.kappa)})"
    errors = f"{judge.wrong.errors_in_words('reject')}, and {judge.right.errors_in_words('accept')}"
    if by_criterion:
        errors = errors_on_criteria(judge)
    yield "neutral", f"{judge.label} agrees with the labels on {agreement}. It {errors}."
    if judge.weighted_kappa is not None:
        yield "neutral", f"On the marks of {judge.label} themselves, weighted kappa is {decimal(judge.weighted_kappa)}."
    if best := judge.best_pass_mark:
        chosen = f"The best pass mark for {judge.label} on half of the answers is {best.mark:g}."
        tested = f"{with_interval(best.accuracy)}, and the given one on {with_interval(best.accuracy_as_given)}"
        yield "neutral", f"{chosen} On the other half it agrees on {tested}."
    if judge.unscored:
        yield "unsure", f"{judge.label} gave no verdict on {count(judge.unscored, *nouns)}, which stayed out of n."


def _table(heading: str, rows: Mapping[str, Concordance], titles: Sequence[str], **within: str) -> Table:
    """Give the right answers that were firmly rejected a column of their own, where any were left open."""
    rates = {"Accuracy": "accuracy", titles[0]: "fpr", titles[1]: "fnr"}
    if any(row.right.left_open for row in rows.values()):
        rates[titles[2]] = "firm_fnr"
    cells = [
        [
            name,
            *(with_interval(getattr(row, rate)) for rate in rates.values()),
            decimal(row.kappa),
            f"{row.accuracy.n:,}",
        ]
        for name, row in rows.items()
    ]
    return Table([heading, *rates, "Kappa", "n"], cells, links=[{**within, heading: name} for name in rows])
