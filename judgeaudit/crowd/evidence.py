"""The passages that people are shown for a question, as plain text that is the same in Argilla and in a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from judgeaudit.crowd.surveys import Page
from judgeaudit.formats import with_sources
from judgeaudit.records import Key, Passage, Question, Source
from judgeaudit.search import Excerpt, Excerpts, KeywordSearch, cite, clip
from judgeaudit.text import list_items, stems
from judgeaudit.text.questions import read_question

_BUDGET = 1000  # This many tokens of passages take about two minutes to read.
_FURTHER, _FURTHER_TOKENS = 20, 100  # A list or a count gets this many passages more, each cut to this length.
_DEPTH = 80  # This many matches are read for each query.
_DAMPING = 5  # The larger this constant of reciprocal rank fusion is, the less it matters to come first.
_CITED = "▶ "


def evidence_of(key: Key, questions: Iterable[Question]) -> dict[str, Page]:
    """Return the fields `evidence` and `related` by question id. One source is in memory at a time."""
    fields: dict[str, Page] = {}
    for source, asked in with_sources(key, list(questions)):
        evidence = Evidence(source)
        fields |= {question.id: evidence.of(question) for question in asked}
    return fields


class Evidence:
    """Chooses and lays out the passages of one source."""

    def __init__(self, source: Source) -> None:
        self.passage_ids = tuple(passage.id for passage in source.passages)
        self._source = source
        self._excerpts = Excerpts(source) if source.passages else None

    def of(self, question: Question) -> Page:
        """Show the cited passages whole, with their neighbours and related ones cut to their most relevant stretch."""
        excerpts = {excerpt.passage.id: excerpt for excerpt in (*self._further(question), *self._around(question))}
        excerpts |= {passage.id: Excerpt(passage=passage, role="cited") for passage in self._cited(question)}
        in_order = [excerpts[id_] for id_ in dict.fromkeys(self.passage_ids) if id_ in excerpts]
        return self._fields(question, in_order, whole=True)

    def abridged(self, question: Question) -> Page:
        """Cut the cited passages too. The first release did, and the ids of its records are hashes of such pages."""
        return self._fields(question, self._around(question), whole=False)

    def cited_text(self, question: Question) -> str:
        return "\n".join(passage.text for passage in self._cited(question))

    def _fields(self, question: Question, excerpts: Sequence[Excerpt], whole: bool) -> Page:
        near = [excerpt for excerpt in excerpts if excerpt.role != "related"]
        related = [excerpt for excerpt in excerpts if excerpt.role == "related"]
        return {
            "evidence": "\n\n".join(filter(None, [*self._remarks(question), _passages(near, whole)])),
            "related": _passages(related, whole) or "(None.)",
        }

    def _cited(self, question: Question) -> list[Passage]:
        return [passage for passage in self._source.passages if passage.id in question.evidence]

    def _around(self, question: Question) -> list[Excerpt]:
        return self._excerpts.around(question, _BUDGET) if self._excerpts else []

    def _further(self, question: Question) -> list[Excerpt]:
        if not self._excerpts or not _gathers_items(question):
            return []
        passages = _further_items(question, self._source, self._excerpts.keywords)[:_FURTHER]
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


def _passages(excerpts: Sequence[Excerpt], whole: bool) -> str:
    """Lay out a passage a line, with a gap between sessions."""
    return "\n\n".join(
        "\n".join(
            _CITED + cite(one.passage, line_breaks=whole) if one.role == "cited" else cite(one.passage)
            for one in session
        )
        for _, session in groupby(excerpts, key=lambda excerpt: excerpt.passage.session)
    )


def _gathers_items(question: Question) -> bool:
    """Tell whether the gold is a list or a count, which any passage of the source could add to."""
    asked = read_question(question.text)
    is_gathered = asked.wants_several or bool(asked.counted and not asked.unit) or len(list_items(question.gold)) > 1
    return is_gathered and not question.unanswerable


def _further_items(question: Question, source: Source, keywords: KeywordSearch) -> list[Passage]:
    """Rank the passages that may name an item which a list or a count has missed.

    They are what the person in question says on its topic, on each item of the gold, or in words like the evidence.
    """
    asked = stems(question.text)
    speakers = {passage.speaker: set(stems(passage.speaker or "")) for passage in source.passages}
    named = {speaker for speaker, name in speakers.items() if name and name.issubset(asked)}
    topic = " ".join(word for word in question.text.split() if not any(speakers[one] & {*stems(word)} for one in named))
    cited = " ".join(passage.text for passage in source.passages if passage.id in question.evidence)
    scores = defaultdict[Passage, float](float)
    for query, weight in [(topic, 2), (cited, 1), *((item, 1) for item in list_items(question.gold))]:
        matches = (source.passages[position] for position in keywords.best(query, _DEPTH))
        for rank, passage in enumerate(one for one in matches if not named or one.speaker in named):
            scores[passage] += weight / (rank + _DAMPING)
    return sorted(scores, key=scores.__getitem__, reverse=True)
