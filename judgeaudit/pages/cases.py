"""A judged answer, as every report shows it."""

from judgeaudit.pages.document import Card
from judgeaudit.records import Question, Verdict

_LONGEST_ANSWER = 2_000


def case_card(question: Question, answer: str, verdict: Verdict, *tags: str) -> Card:
    fields = {
        "Gold": question.gold,
        "Answer": answer if len(answer) <= _LONGEST_ANSWER else f"{answer[:_LONGEST_ANSWER]}…",
        "Judge's reason": verdict.reason,
        "Facts": "\n".join(f"{mark.mark}: {mark.fact}" for mark in verdict.facts),
        "Votes": "\n".join(f"{member}: {vote}" for member, vote in verdict.votes.items()),
    }
    return Card(question.text or question.id, fields, [*tags, question.category, question.id])
