"""Passages that may name an item which a list or a count has missed."""

from collections import defaultdict

from judgeaudit.records import Passage, Question, Source
from judgeaudit.search import KeywordSearch
from judgeaudit.text import list_items, stems
from judgeaudit.text.questions import read_question

_DEPTH = 80  # matches read for each query
_DAMPING = 5  # of reciprocal rank fusion: the larger, the less it matters to come first


def gathers_items(question: Question) -> bool:
    """Whether the gold is a list or a count, which any passage of the source could add to."""
    asked = read_question(question.text)
    is_gathered = asked.wants_several or bool(asked.counted and not asked.unit) or len(list_items(question.gold)) > 1
    return is_gathered and not question.unanswerable


def further_items(question: Question, source: Source, keywords: KeywordSearch) -> list[Passage]:
    """Best first: what the person asked about says on the question's topic, on each item, or like the evidence."""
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
