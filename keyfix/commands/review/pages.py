"""What a reviewer is shown of one question: plain text, the same for Argilla and for a sheet."""

from collections.abc import Sequence
from itertools import groupby

from judgeaudit.crowd.forms import Page
from judgeaudit.records import Passage, Question, Source
from judgeaudit.search import Excerpt, Excerpts, cite, clip
from keyfix.commands.review.further_items import further_items, gathers_items

_BUDGET = 1000  # tokens of passages: about two minutes of reading
_FURTHER = 20  # passages more, for a list or a count
_FURTHER_TOKENS = 100
_CITED = "▶ "


class Pages:
    """Makes the pages of one group's questions."""

    def __init__(self, source: Source) -> None:
        self.passage_ids = tuple(passage.id for passage in source.passages)
        self._source = source
        self._excerpts = Excerpts(source) if source.passages else None

    def of(self, question: Question) -> Page:
        """Every cited passage is whole. The others are cut to their most relevant stretch."""
        excerpts = {excerpt.passage.id: excerpt for excerpt in (*self._further(question), *self._around(question))}
        excerpts |= {passage.id: Excerpt(passage=passage, role="cited") for passage in self._cited(question)}
        in_order = [excerpts[id_] for id_ in dict.fromkeys(self.passage_ids) if id_ in excerpts]
        page = self._page(question, in_order, whole=True)
        if question.choices:
            page |= {"question": question.text_with_choices, "gold": question.gold_with_choices}
        return page

    def abridged(self, question: Question) -> Page:
        """The page with its cited passages cut too. The ids of items sent by version 0.1 are hashes of this."""
        return self._page(question, self._around(question), whole=False)

    def cited_text(self, question: Question) -> str:
        return "\n".join(passage.text for passage in self._cited(question))

    def _page(self, question: Question, excerpts: Sequence[Excerpt], whole: bool) -> Page:
        near = [excerpt for excerpt in excerpts if excerpt.role != "related"]
        related = [excerpt for excerpt in excerpts if excerpt.role == "related"]
        return {
            "question": question.text.strip() or "(The question is empty.)",
            "gold": _gold(question),
            "evidence": "\n\n".join(filter(None, [*self._remarks(question), _passages(near, whole)])),
            "related": _passages(related, whole) or "(None.)",
        }

    def _cited(self, question: Question) -> list[Passage]:
        return [passage for passage in self._source.passages if passage.id in question.evidence]

    def _around(self, question: Question) -> list[Excerpt]:
        return self._excerpts.around(question, _BUDGET) if self._excerpts else []

    def _further(self, question: Question) -> list[Excerpt]:
        if not self._excerpts or not gathers_items(question):
            return []
        passages = further_items(question, self._source, self._excerpts.keywords)[:_FURTHER]
        query = f"{question.text} {question.gold}"
        return [Excerpt(passage=clip(passage, query, _FURTHER_TOKENS), role="related") for passage in passages]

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


def _passages(excerpts: Sequence[Excerpt], whole: bool) -> str:
    """A passage a line, with a gap between sessions."""
    return "\n\n".join(
        "\n".join(
            _CITED + cite(one.passage, line_breaks=whole) if one.role == "cited" else cite(one.passage)
            for one in session
        )
        for _, session in groupby(excerpts, key=lambda excerpt: excerpt.passage.session)
    )
