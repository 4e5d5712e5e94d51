"""A judged answer, as every report shows it."""

from judgeaudit.pages.document import Card, Selection
from judgeaudit.records import Question, Verdict
from judgeaudit.scoring.grades import Graded


def graded_card(item: Graded, facets: Selection) -> Card:
    own = {"Outcome": item.ruling.outcome.value, **facets}  # where runs tie, no one verdict has the outcome
    return case_card(item.question, item.answer.text if item.answer else "", item.ruling.typical, facets=own)


def case_card(question: Question, answer: str, verdict: Verdict, *tags: str, facets: Selection | None = None) -> Card:
    """It has the facets Category and Outcome, besides those given."""
    fields = {
        "Gold": question.gold_with_choices,
        "Answer": answer if answer.strip() else "(empty)",
        "Judge's reason": verdict.reason,
        "Facts": "\n".join(f"{mark.mark}: {mark.fact}" for mark in verdict.facts),
        "Votes": "\n".join(f"{member}: {vote}" for member, vote in verdict.votes.items()),
    }
    own = {"Category": question.category, "Outcome": verdict.outcome.value}
    return Card(question.text_with_choices or question.id, fields, tags, {**own, **(facets or {})}, question.id)
