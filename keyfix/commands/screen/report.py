"""The report of `screen`."""

from collections.abc import Iterator, Sequence

from judgeaudit.formats.keys import PLAIN
from judgeaudit.pages import (
    Block,
    Card,
    Cards,
    Interval,
    IntervalPlot,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    decimal,
    with_interval,
)
from judgeaudit.records import Key
from keyfix.commands.screen.council import Opinion
from keyfix.commands.screen.ranking import Screened
from keyfix.commands.screen.summary import CouncilFigures, ScreenSummary, likeliest_type

_IN_TERMINAL = 10


def screen_report(key: Key, summary: ScreenSummary, cases: Sequence[Screened]) -> Report:
    disputed = [case for case in cases if case.status == "disputed"]
    sections = [_most_suspect(disputed), _counts(summary), _error_types(summary)] if disputed else [_counts(summary)]
    if summary.council:
        sections.append(_council(summary.council))
    sections += [_health(summary, key), _listed("Disputed, most suspect first", disputed, folded=False)]
    for title, listed in {
        "Under the threshold": [
            case for case in cases if case.status == "unchecked" and (case.reasons or case.council)
        ],
        "Cleared by the council": [case for case in cases if case.status == "cleared"],
    }.items():
        if listed:
            sections.append(_listed(title, listed, folded=True))
    return Report(f"Screen of {key.name}", list(_findings(summary)), sections)


def _findings(summary: ScreenSummary) -> Iterator[tuple[Tone, str]]:
    yield (
        "unsure" if summary.disputed else "neutral",
        f"Of {count(summary.questions, 'question')}: {summary.disputed:,} disputed, {summary.cleared:,} cleared and "
        f"{summary.unchecked:,} unchecked. A dispute is a reason to review a gold, not proof that it is wrong.",
    )
    if summary.found_by_systems:
        yield (
            "neutral",
            f"{summary.found_by_systems:,} would not be disputed without the results of {', '.join(summary.systems)}. "
            "Corrections found that way favour those systems.",
        )
    if failed := summary.council and sum(member.failed for member in summary.council.members):
        yield "unsure", f"Incomplete: {count(failed, 'vote')} failed or still pending. Such a vote clears no question."


def _most_suspect(disputed: Sequence[Screened]) -> Section:
    rows = [[case.id, case.reasons[0], decimal(case.score, 2)] for case in disputed[:_IN_TERMINAL]]
    return Section("Most suspect", [Table(["Question", "First reason", "Score"], rows, labels=2)], terminal=True)


def _counts(summary: ScreenSummary) -> Section:
    rows = [
        [
            name,
            *(f"{number:,}" for number in (tally.questions, tally.disputed, tally.cleared, tally.unchecked)),
            with_interval(tally.disputed_rate),
        ]
        for name, tally in [("all", summary), *summary.categories.items()]
    ]
    columns = ["Category", "Questions", "Disputed", "Cleared", "Unchecked", "Disputed [95% interval]"]
    return Section("By category", [Table(columns, rows)], terminal=True)


def _error_types(summary: ScreenSummary) -> Section:
    rows = [[kind, f"{number:,}"] for kind, number in summary.error_types.items()]
    return Section("By suspected error", [Table(["Error type", "Disputed"], rows)], terminal=True)


def _council(council: CouncilFigures) -> Section:
    members = [
        Interval(member.name, member.objects, note=f"{member.void:,} void, {member.failed:,} failed")
        for member in council.members
    ]
    blocks: list[Block] = [IntervalPlot("Member", "Objects", members)]
    if council.pairs:
        kappas = [[pair.a, pair.b, decimal(pair.kappa), f"{pair.n:,}"] for pair in council.pairs]
        blocks += [
            Table(["Member", "Member", "Cohen's kappa", "n"], kappas, labels=2),
            Text(
                f"Where every vote counts, the members agree on whether to object in "
                f"{with_interval(council.unanimous)}. Fleiss' kappa: {decimal(council.fleiss_kappa)}."
            ),
        ]
    return Section(f"The council, on {count(council.questions, 'question')}", blocks, terminal=True)


def _health(summary: ScreenSummary, key: Key) -> Section:
    rows = [
        [name, f"{tally.questions:,}", f"±{tally.margin * 100:.1f}"]
        for name, tally in [("all", summary), *summary.categories.items()]
    ]
    size = "The key has no source."
    if sizes := summary.sources:
        size = f"{count(sizes.count, 'source')} of about {sizes.median:,} tokens"
        size += f" (the median; from {sizes.smallest:,} to {sizes.largest:,})." if sizes.count > 1 else "."
        if key.layout == PLAIN:
            size += " That is the table's evidence alone: what the systems read may be far more."
        else:
            size += " A model whose context holds a whole source needs no memory to answer."
    blocks: list[Block] = [
        Table(["Category", "Questions", "Margin, points"], rows),
        Text("The margin is half the 95% interval of a score of 50% on that many independent questions."),
        Text(size),
    ]
    return Section("The key's health", blocks)


def _listed(title: str, cases: Sequence[Screened], *, folded: bool) -> Section:
    cards = [_card(case) for case in cases[: Cards.LIMIT]]
    return Section(f"{title} ({len(cases):,})", [Cards(cards, len(cases))], folded=folded)


def _card(case: Screened) -> Card:
    golds = (signal.proposed_gold for signal in case.signals if signal.proposed_gold)
    citations = (signal.proposed_evidence for signal in case.signals if signal.proposed_evidence)
    fields = {
        "Gold": case.gold,
        "Evidence": "\n".join(case.passages),
        "Reasons": "\n".join(signal.reason for signal in case.signals),
        "Proposed gold": next(golds, ""),
        "Proposed evidence": ", ".join(next(citations, ())),
        **{vote.member: _vote(vote) for vote in case.council},
    }
    kind = [f"suspected: {likeliest_type(case)}"] if case.status == "disputed" else []
    return Card(case.question or case.id, fields, [f"score {case.score:.2f}", *kind, case.category, case.id])


def _vote(vote: Opinion) -> str:
    if vote.failed:
        return f"Failed: {vote.reason}"
    lines = {
        "Void, since its quotation is not in the source" if vote.void else "Verdict": vote.verdict,
        "Error type": vote.error_type,
        "Reason": vote.reason,
        "Proposed gold": vote.proposed_gold,
        "Quotation": vote.quotation,
        "Its answer without the gold": vote.blind_answer,
    }
    return "\n".join(f"{label}: {text}" for label, text in lines.items() if text)
