"""The fix that more than half of the votes give, where fixes that differ only in wording are the same fix."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from judgeaudit.records import Question, Record
from judgeaudit.text import same_answer, stems, words
from keyfix.commands.review.form import Vote

_FILLER = frozenset({"a", "an", "the", "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "that"})
_BETWEEN_IDS = re.compile(r"[\s,;\[\]▶]+|\band\b")

Proposal = TypeVar("Proposal", "Rewording", tuple[str, ...])


class Rewording(Record):
    """A gold is an answer to a question, so a change of either is agreed together with the other. None is no change."""

    golds: tuple[str, ...] | None = None
    question: str | None = None


def agreed_rewording(votes: Sequence[Vote], question: Question) -> Rewording | None:
    def same(a: Rewording, b: Rewording) -> bool:
        if _wording(a.question or question.text) != _wording(b.question or question.text):
            return False
        return _same_golds(a.golds or question.golds, b.golds or question.golds, a.question or question.text)

    proposals = [_rewording(vote, question) for vote in votes if vote.verdict != "ok"]
    return _majority([proposal for proposal in proposals if proposal != Rewording()], len(votes), same)


def agreed_evidence(votes: Sequence[Vote], question: Question, citable: Sequence[str]) -> tuple[str, ...] | None:
    proposals = [cited(vote, citable) for vote in votes if vote.verdict != "ok"]
    changes = [ids for ids in proposals if ids and set(ids) != set(question.evidence)]
    return _majority(changes, len(votes), lambda a, b: a == b)


def cited(vote: Vote, citable: Sequence[str]) -> tuple[str, ...] | None:
    """The passages that a vote names, in the source's order. None if it names any that the source does not have."""
    if not vote.corrected_evidence:
        return ()
    positions = {id_.casefold(): position for position, id_ in enumerate(citable)}
    named = {position for part in re.split(r"[,;\n]", vote.corrected_evidence) for position in _find(part, positions)}
    return None if None in named else tuple(id_ for position, id_ in enumerate(citable) if position in named)


def _find(text: str, positions: Mapping[str, int]) -> list[int | None]:
    text = text.strip().casefold()
    names = [text] if text in positions else filter(None, (name.strip(".") for name in _BETWEEN_IDS.split(text)))
    return [positions.get(name) for name in names]


def _majority(
    proposals: Sequence[Proposal], voters: int, same: Callable[[Proposal, Proposal], bool]
) -> Proposal | None:
    """Of those with enough support, the wording that most gave, then the shortest: never the order of the votes."""
    support = {
        proposal: sum(proposal == other or same(proposal, other) for other in proposals) for proposal in proposals
    }
    return min(
        (proposal for proposal, backers in support.items() if 2 * backers > voters),
        key=lambda proposal: (-support[proposal], -proposals.count(proposal), len(repr(proposal)), repr(proposal)),
        default=None,
    )


def _rewording(vote: Vote, question: Question) -> Rewording:
    gold, text = _change(vote.corrected_gold, question.gold), _change(vote.corrected_question, question.text)
    return Rewording(golds=tuple(dict.fromkeys(gold.split(" OR "))) if gold else None, question=text)


def _change(given: str | None, current: str) -> str | None:
    tidy = " ".join((given or "").split())
    return None if tidy in ("", " ".join(current.split())) else tidy


def _same_golds(first: Sequence[str], second: Sequence[str], question: str) -> bool:
    def covered(some: Sequence[str], others: Sequence[str]) -> bool:
        return all(any(same_answer(gold, other, question) for other in others) for gold in some)

    return covered(first, second) and covered(second, first)


def _wording(question: str) -> list[list[str]]:
    """Stricter than for answers: in a question, "when", "not", "before" and the order of names all matter."""
    return [stems(word) or [word] for word in words(question) if word not in _FILLER]
