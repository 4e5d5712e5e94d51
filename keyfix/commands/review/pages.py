"""What a reviewer is shown of one question: plain text, the same for Argilla and for a sheet."""

from collections.abc import Sequence
from itertools import groupby

from judgeaudit.crowd.forms import Page
from judgeaudit.records import Question, Source
from judgeaudit.search import Excerpt, Excerpts, cite

_BUDGET = 1000  # tokens of passages: about two minutes of reading
_CITED = "▶ "


class Pages:
    """Makes the pages of one group's questions."""

    def __init__(self, source: Source) -> None:
        self.passage_ids = tuple(passage.id for passage in source.passages)
        self._excerpts = Excerpts(source) if source.passages else None

    def of(self, question: Question) -> Page:
        excerpts = self._around(question)
        near = [excerpt for excerpt in excerpts if excerpt.role != "related"]
        related = [excerpt for excerpt in excerpts if excerpt.role == "related"]
        return {
            "question": question.text.strip() or "(The question is empty.)",
            "gold": _gold(question),
            "evidence": "\n\n".join(filter(None, [*self._remarks(question), _passages(near)])),
            "related": _passages(related) or "(None.)",
        }

    def cited_text(self, question: Question) -> str:
        """As much of the cited passages as the page shows."""
        return "\n".join(excerpt.passage.text for excerpt in self._around(question) if excerpt.role == "cited")

    def _around(self, question: Question) -> list[Excerpt]:
        return self._excerpts.around(question, _BUDGET) if self._excerpts else []

    def _remarks(self, question: Question) -> list[str]:
        remarks = []
        if day := question.asked_on:
            remarks.append(f"(The question is asked on {day:%A} {day.day} {day:%B %Y}.)")
        if not self._excerpts:
            remarks.append("(The key has no source for this question. Judge by what is known.)")
        elif not question.evidence:
            remarks.append("(The key cites no passage.)")
        elif absent := [id_ for id_ in question.evidence if id_ not in self.passage_ids]:
            remarks.append(f"(The key cites {', '.join(absent)}, which the source does not have.)")
        return remarks


def _gold(question: Question) -> str:
    if question.unanswerable:
        return f"(The key calls this question unanswerable.) {question.gold}"
    return question.gold if question.gold.strip() else "(The gold is empty.)"


def _passages(excerpts: Sequence[Excerpt]) -> str:
    """A passage a line, with a gap between sessions."""
    return "\n\n".join(
        "\n".join(_CITED * (excerpt.role == "cited") + cite(excerpt.passage) for excerpt in session)
        for _, session in groupby(excerpts, key=lambda excerpt: excerpt.passage.session)
    )
