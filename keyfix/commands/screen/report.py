"""The report of `screen`."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from judgeaudit.formats.keys import PLAIN
from judgeaudit.pages import (
    THIS_RUN,
    Block,
    Browser,
    Card,
    Interval,
    IntervalPlot,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    decimal,
    percent,
    with_interval,
)
from judgeaudit.records import Key
from keyfix.commands.screen.council import Opinion
from keyfix.commands.screen.ranking import Screened
from keyfix.commands.screen.summary import CouncilFigures, ScreenSummary, likeliest_type

_IN_TERMINAL = 5


def screen_report(key: Key, summary: ScreenSummary, cases: Sequence[Screened]) -> Report:
    disputed = [case for case in cases if case.status == "disputed"]
    sections = [_most_suspect(disputed), _counts(summary), _error_types(summary)] if disputed else [_counts(summary)]
    if summary.council:
        sections.append(_council(summary.council))
    sections += [
        Section("The ranking", [Browser(list(map(_card, cases)), {"Status": "disputed"})]),
        _health(summary, key),
    ]
    step = NextStep("To have people check them", ["keyfix", "review", "push", THIS_RUN]) if disputed else None
    members = [member.name for member in summary.council.members] if summary.council else []
    judge = f"rules, and a council of {', '.join(members)}" if members else "rules, with no model"
    return Report(f"Screen of {key.name}", list(_findings(summary)), sections, next_step=step, judge=judge)


def _findings(summary: ScreenSummary) -> Iterator[tuple[Tone, str]]:
    yield (
        "unsure" if summary.disputed else "neutral",
        f"Of {count(summary.questions, 'question')}: {summary.disputed:,} disputed, {summary.cleared:,} cleared and "
        f"{summary.unchecked:,} unchecked. A dispute is a reason to review a gold, not proof that it is wrong.",
    )
    if summary.reported:
        yield "neutral", f"The disputes include {count(summary.reported, 'reported question')}, for people to decide."
    if summary.found_by_systems:
        yield (
            "neutral",
            f"{summary.found_by_systems:,} of them would not be disputed without {_whose(summary.systems)}. "
            "Corrections found that way favour those systems.",
        )
    if failed := summary.council and sum(member.failed for member in summary.council.members):
        yield "unsure", f"Incomplete: {count(failed, 'vote')} failed or still pending. Such a vote clears no question."


def _whose(systems: Sequence[str]) -> str:
    if not systems:
        return "the labels of systems' answers"
    return f"the results of {', '.join(systems) if len(systems) <= _IN_TERMINAL else count(len(systems), 'system')}"


def _most_suspect(disputed: Sequence[Screened]) -> Section:
    rows = [
        [
            f"{case.id}: {shorten(case.question, 90)}",
            shorten(case.gold, 60),
            shorten(case.reasons[0], 140),
            decimal(case.score, 2),
        ]
        for case in disputed[:_IN_TERMINAL]
    ]
    table = Table(["Question", "Gold", "First reason", "Score"], rows, labels=3)
    return Section("Most suspect", [table], terminal=True)


def _counts(summary: ScreenSummary) -> Section:
    rows = [
        [
            name,
            *(f"{number:,}" for number in (tally.questions, tally.disputed, tally.cleared, tally.unchecked)),
            percent(tally.disputed_rate.value),
        ]
        for name, tally in [("all", summary), *summary.categories.items()]
    ]
    links = [{"Status": "disputed"}, *({"Status": "disputed", "Category": name} for name in summary.categories)]
    columns = ["Category", "Questions", "Disputed", "Cleared", "Unchecked", "Share disputed"]
    return Section("By category", [Table(columns, rows, links=links)], terminal=True)


def _error_types(summary: ScreenSummary) -> Section:
    rows = [[kind, f"{number:,}"] for kind, number in summary.error_types.items()]
    links = [{"Suspected error": kind} for kind in summary.error_types]
    return Section("By suspected error", [Table(["Error type", "Disputed"], rows, links=links)], terminal=True)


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


def _card(case: Screened) -> Card:
    golds = (signal.proposed_gold for signal in case.signals if signal.proposed_gold)
    citations = (signal.proposed_evidence for signal in case.signals if signal.proposed_evidence)
    more = f"({count(case.more_passages, 'further cited passage')} not shown. Cited: {', '.join(case.evidence)}.)"
    fields = {
        "Options": "\n".join(f"{label}. {text}" for label, text in case.choices.items()),
        "Gold": case.gold,
        "Reasons": "\n".join(signal.reason for signal in case.signals),
        "Reported by": "\n".join(" ".join(filter(None, [one.reporter, one.link])) for one in case.reports).strip(),
        "Evidence": "\n".join([*case.passages, *([more] if case.more_passages else [])]),
        "Not cited, but named in a reason": "\n".join(case.other_passages),
        "Proposed gold": next(golds, ""),
        "Proposed evidence": ", ".join(next(citations, ())),
        **{vote.member: describe_opinion(vote) for vote in case.council},
    }
    facets = {"Status": case.status, "Category": case.category}
    if case.status == "disputed":
        facets |= {"Suspected error": likeliest_type(case), "Found by": case.found_by}
    return Card(case.question or case.id, fields | {"Score": f"{case.score:.2f}"}, facets=facets, id=case.id)


def describe_opinion(vote: Opinion) -> str:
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
