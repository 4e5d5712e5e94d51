"""What a report says of criteria: the points, which criteria are missed most, and which each answer met."""

from collections.abc import Iterator
from dataclasses import replace

from judgeaudit.pages import Interval, IntervalPlot, Section, Table, Tone
from judgeaudit.pages.cases import graded_card
from judgeaudit.pages.document import Card, Selection
from judgeaudit.pages.figures import count, percent, with_interval
from judgeaudit.records import Outcome
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.points import CriteriaSummary, points_of
from judgeaudit.stats import Rate

_MARKS = {Outcome.CORRECT: "met", Outcome.UNCERTAIN: "left open", Outcome.UNSCORED: "no mark"}
_MOST_TAGS_PLOTTED = 20


def points_findings(system: str, points: Rate, criteria: CriteriaSummary) -> Iterator[tuple[Tone, str]]:
    outcomes = criteria.outcomes
    total = count(sum(outcomes.values()), "criterion", "criteria")
    if points.known:
        earned = f"{with_interval(points)} of the points on {count(points.asked, 'question')}"
        yield "neutral", f"{system} earns {earned}. Marked as met: {outcomes[Outcome.CORRECT]:,} of {total}."
    else:
        yield "unsure", f"{system} has no score, since no question offers positive points."
    if points.range and outcomes[Outcome.UNCERTAIN]:
        left = f"The judge left {outcomes[Outcome.UNCERTAIN]:,} of {total} open"
        yield "unsure", f"{left}. To close the range, use a second judge (--fallback JUDGE) or people's marks."
    if outcomes[Outcome.UNSCORED] and not criteria.headline:
        yield "unsure", f"Incomplete: {outcomes[Outcome.UNSCORED]:,} of {total} had no mark."


def points_sections(points: Rate, criteria: CriteriaSummary) -> Iterator[Section]:
    rows = [Interval("all", points, link={})]
    if len(criteria.categories) > 1:
        rows += [Interval(name, rate, link={"Category": name}) for name, rate in criteria.categories.items()]
    yield Section("Points", [IntervalPlot("Category", "Points", rows)], terminal=True)
    if tags := [Interval(*tag) for tag in criteria.tags.items()]:
        yield Section("Points by tag", [IntervalPlot("Tag", "Points", tags)], folded=len(tags) > _MOST_TAGS_PLOTTED)
    if misses := [[one.text, f"{one.points:+g}", f"{one.missed:,} of {one.asked:,}"] for one in criteria.most_missed]:
        table = Table(["Criterion", "Points", "Not met, or penalty incurred"], misses)
        yield Section("The criteria that are missed most", [table])


def answer_card(item: Graded, facets: Selection) -> Card:
    """Make an answer's card, with the mark on each of its criteria and the points that they add up to."""
    card = graded_card(item, facets)
    if not item.parts:
        return card
    marks = [
        f"{_MARKS.get(part.ruling.outcome, 'not met')} ({criterion.points:+g}): {criterion.text}"
        for criterion, part in zip(item.question.criteria, item.parts, strict=True)
    ]
    share = points_of(item)
    earned = " to ".join(dict.fromkeys([percent(share.least), percent(share.most)])) if share else ""
    return replace(card, fields={**card.fields, "Points": earned, "Criteria": "\n".join(marks)})
