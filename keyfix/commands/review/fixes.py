"""The fix that more than half of the votes give, where fixes that differ only in wording are the same fix."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from judgeaudit.records import Question, Record
from judgeaudit.text import same_answer, stems, words
from judgeaudit.text.choices import chosen_option
from judgeaudit.text.facts import relations
from keyfix.commands.review.form import Vote
from keyfix.commands.review.style import Style

_FILLER = frozenset({"a", "an", "the", "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "that"})
_OPERATOR = re.compile(r"[+×÷*/^%=−]|-(?= ?\d)")  # 3 + 4, x^2, -5
_BETWEEN_IDS = re.compile(r"[\s,;\[\]▶]+|\band\b")

Proposal = TypeVar("Proposal", "Rewording", tuple[str, ...])


class Rewording(Record):
    """A gold is an answer to a question, so a change of either is agreed together with the other. None is no change."""

    golds: tuple[str, ...] | None = None
    question: str | None = None


@dataclass(frozen=True)
class Agreed(Generic[Proposal]):
    fix: Proposal
    backers: tuple[Vote, ...]  # those who gave it, in these words or others


def agreed_rewording(votes: Sequence[Vote], question: Question, style: Style) -> Agreed[Rewording] | None:
    def same(a: Rewording, b: Rewording) -> bool:
        if _wording(a.question or question.text) != _wording(b.question or question.text):
            return False
        first, second = a.golds or question.golds, b.golds or question.golds
        return {*first} == {*second} if question.choices else _same_golds(first, second, a.question or question.text)

    def fit(proposal: Rewording) -> tuple[object, ...]:
        gold, text = (proposal.golds or question.golds)[0], proposal.question or question.text
        return style.fit(gold, question.golds[0]), Style().fit(text, question.text)

    proposals = {vote: _rewording(vote, question) for vote in votes if vote.verdict != "ok"}
    return _majority({vote: fix for vote, fix in proposals.items() if fix != Rewording()}, len(votes), same, fit)


def agreed_evidence(
    votes: Sequence[Vote], question: Question, citable: Sequence[str]
) -> Agreed[tuple[str, ...]] | None:
    proposals = {vote: cited(vote, citable) for vote in votes if vote.verdict != "ok"}
    changes = {vote: ids for vote, ids in proposals.items() if ids and set(ids) != set(question.evidence)}
    return _majority(changes, len(votes), operator.eq, tuple)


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
    proposals: Mapping[Vote, Proposal],
    voters: int,
    same: Callable[[Proposal, Proposal], bool],
    fit: Callable[[Proposal], tuple[object, ...]],
) -> Agreed[Proposal] | None:
    """Of those with most support, the wording that fits best, then that most gave: never the order of the votes."""
    given = Counter(proposals.values())
    candidates = [
        Agreed(fix, tuple(vote for vote, other in proposals.items() if fix == other or same(fix, other)))
        for fix in sorted(given, key=repr)
    ]
    return max(
        (agreed for agreed in candidates if 2 * len(agreed.backers) > voters),
        key=lambda agreed: (len(agreed.backers), fit(agreed.fix), given[agreed.fix]),
        default=None,
    )


def _rewording(vote: Vote, question: Question) -> Rewording:
    gold, text = _change(vote.corrected_gold, question.gold), _change(vote.corrected_question, question.text)
    golds = tuple(dict.fromkeys(_as_label(one, question) for one in gold.split(" OR "))) if gold else None
    return Rewording(golds=None if golds == question.golds else golds, question=text)


def _as_label(gold: str, question: Question) -> str:
    """An option is the same fix by its letter as by its words."""
    return (chosen_option(gold, question.choices) if question.choices else None) or gold


def _change(given: str | None, current: str) -> str | None:
    tidy = " ".join((given or "").split())
    return None if tidy in ("", " ".join(current.split())) else tidy


def _same_golds(first: Sequence[str], second: Sequence[str], question: str) -> bool:
    def covered(some: Sequence[str], others: Sequence[str]) -> bool:
        return all(any(same_answer(gold, other, question) for other in others) for gold in some)

    return covered(first, second) and covered(second, first)


def _wording(question: str) -> list[list[str]]:
    """Stricter than for answers: in a question, "when", "not", "before", signs and the order of names all matter."""
    return [
        relations(question),
        _OPERATOR.findall(question),
        *(stems(word) or [word] for word in words(question) if word not in _FILLER),
    ]
