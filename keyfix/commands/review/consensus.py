"""From the votes on one question to a decision. Fixes that differ only in wording are the same fix."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from judgeaudit.records import Question, Record
from judgeaudit.text import same_answer, stems, words
from judgeaudit.text.choices import chosen_option
from judgeaudit.text.facts import relations

GoldVerdict = Literal["ok", "wrong", "ambiguous", "unanswerable", "citation", "drop", "cant_tell"]
GOLD_STANDS = frozenset({"ok", "citation"})  # These verdicts change no score.

_FILLER = frozenset({"a", "an", "the", "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "that"})
_OPERATOR = re.compile(r"[+×÷*/^%=−]|-(?= ?\d)")  # 3 + 4, x^2, -5
_BETWEEN_IDS = re.compile(r"[\s,;\[\]▶]+|\band\b")
_WORD = re.compile(r"[^\W\d_]+")
_PLAIN_WORDS = re.compile(r"a(?: a)+")
_DAY_OR_COUNT = re.compile(r"(?<!\d)\d{1,3}(?!\d)")

Proposal = TypeVar("Proposal", "Rewording", tuple[str, ...])


class ReviewVote(Record):
    """One person's answers to the review form."""

    reviewer: str
    expert: bool = False
    verdict: GoldVerdict
    error_type: str | None = None
    corrected_gold: str | None = None
    corrected_question: str | None = None
    corrected_evidence: str | None = None
    note: str | None = None


class Decision(Record):
    status: Literal["open", "tied", "decided"]
    verdict: GoldVerdict | None = None  # More than half gave this verdict.
    fix: dict[str, Any] = Field(default_factory=dict)  # These are the fields of a correction.
    backers: tuple[ReviewVote, ...] = ()  # These votes gave the fix or, if there is none, the verdict.
    why_tied: str | None = None

    @property
    def gold_is_wrong(self) -> bool:
        return self.verdict is not None and self.verdict not in GOLD_STANDS


class Rewording(Record):
    """A gold is an answer to a question, so a change of either is agreed together with the other. None is no change."""

    golds: tuple[str, ...] | None = None
    question: str | None = None


@dataclass(frozen=True)
class Agreed(Generic[Proposal]):
    fix: Proposal
    backers: tuple[ReviewVote, ...]  # These people gave it, in these words or others.


class Style:
    """How a key writes its golds: their capitals, punctuation and order of parts."""

    def __init__(self, golds: Iterable[str] = ()) -> None:
        self._shapes = Counter(map(_shape, golds))

    def fit(self, text: str, replaced: str) -> tuple[bool, int, float]:
        """Rank a text by its shape. The replaced text's is best, then the key's commonest, then the nearest."""
        new, old = _shape(text), _shape(replaced)
        return new == old, self._shapes[new], SequenceMatcher(None, new, old).ratio()


def decide(
    votes: Sequence[ReviewVote],
    needed: int,
    question: Question,
    citable: Sequence[str] = (),
    style: Style | None = None,
) -> Decision:
    """Once an expert has voted, the crowd's votes no longer count. Experts who differ go by the same rule."""
    experts = [vote for vote in votes if vote.expert]
    if not experts and len(votes) < needed:
        return Decision(status="open")
    voters = sorted(experts or votes, key=lambda vote: vote.reviewer)
    [(verdict, count)] = Counter(verdict_on(question, vote) for vote in voters).most_common(1)
    if 2 * count <= len(voters):
        return Decision(status="tied", why_tied="the experts differ" if experts else "the verdict is split")
    backers = tuple(vote for vote in voters if verdict_on(question, vote) == verdict)
    if verdict == "cant_tell":
        return Decision(status="tied", why_tied="most could not tell")
    evidence = _agreed_evidence(voters, question, citable)
    why = next(filter(None, (_stray_fix(vote, question, citable, bool(evidence)) for vote in backers)), None)
    if why is None and verdict in ("ok", "drop", "unanswerable"):
        return Decision(
            status="decided", verdict=verdict, fix={} if verdict == "ok" else {verdict: True}, backers=backers
        )
    if why is None and (agreed := _fix(verdict, voters, question, evidence, style or Style())):
        # A note that came with another verdict is no reason for a change of the citation alone.
        given = tuple(vote for vote in agreed[1] if verdict != "citation" or vote in backers)
        return Decision(status="decided", verdict=verdict, fix=agreed[0], backers=given)
    lacking = "the experts gave no usable fix, or several" if experts else "the error is agreed, but no fix is"
    return Decision(status="tied", verdict=verdict, backers=backers, why_tied=why or lacking)


def verdict_on(question: Question, vote: ReviewVote) -> GoldVerdict:
    """To call unanswerable what the key calls unanswerable is to agree with it."""
    return "ok" if question.unanswerable and vote.verdict == "unanswerable" else vote.verdict


def _stray_fix(vote: ReviewVote, question: Question, citable: Sequence[str], evidence_is_agreed: bool) -> str | None:
    """Say why a vote's fix cannot be applied under its own verdict, so that it is never dropped in silence."""
    verdict, named = verdict_on(question, vote), _cited(vote, citable)
    if verdict in (*GOLD_STANDS, "unanswerable") and _rewording(vote, question) != Rewording():
        return f"{vote.reviewer} corrected the gold or the question but voted {vote.verdict}, not wrong or ambiguous"
    if verdict in ("ok", "unanswerable") and named and set(named) != set(question.evidence):
        return f"{vote.reviewer} corrected the evidence but voted {vote.verdict}, not citation"
    if verdict != "drop" and named is None and (verdict in ("ok", "unanswerable") or not evidence_is_agreed):
        return f"{vote.reviewer}'s corrected evidence, {vote.corrected_evidence!r}, is not a list of the source's ids"
    return None


def _fix(
    verdict: GoldVerdict,
    votes: Sequence[ReviewVote],
    question: Question,
    evidence: Agreed[tuple[str, ...]] | None,
    style: Style,
) -> tuple[dict[str, Any], tuple[ReviewVote, ...]] | None:
    """Return the fields of the correction, and the votes that gave them."""
    fix: dict[str, Any] = {"evidence": evidence.fix} if evidence else {}
    if verdict == "citation":
        return (fix, evidence.backers) if evidence else None
    rewording = _agreed_rewording(votes, question, style)
    if rewording is None:
        return None
    if rewording.fix.question:
        fix["question"] = rewording.fix.question
    if golds := rewording.fix.golds:
        fix["gold"] = golds[0] if len(golds) == 1 else golds
        if question.unanswerable:
            fix["unanswerable"] = False
    return fix, rewording.backers


def _agreed_rewording(votes: Sequence[ReviewVote], question: Question, style: Style) -> Agreed[Rewording] | None:
    def same(a: Rewording, b: Rewording) -> bool:
        if _wording(a.question or question.text) != _wording(b.question or question.text):
            return False
        first, second = a.golds or question.golds, b.golds or question.golds
        return {*first} == {*second} if question.choices else _same_golds(first, second, a.question or question.text)

    def fit(proposal: Rewording) -> tuple[object, ...]:
        gold, text = (proposal.golds or question.golds)[0], proposal.question or question.text
        return style.fit(gold, question.golds[0]), Style().fit(text, question.text)

    proposals = {vote: _rewording(vote, question) for vote in votes if vote.verdict not in ("ok", "cant_tell")}
    return _majority({vote: fix for vote, fix in proposals.items() if fix != Rewording()}, len(votes), same, fit)


def _agreed_evidence(
    votes: Sequence[ReviewVote], question: Question, citable: Sequence[str]
) -> Agreed[tuple[str, ...]] | None:
    proposals = {vote: _cited(vote, citable) for vote in votes if vote.verdict not in ("ok", "cant_tell")}
    changes = {vote: ids for vote, ids in proposals.items() if ids and set(ids) != set(question.evidence)}
    return _majority(changes, len(votes), operator.eq, tuple)


def _cited(vote: ReviewVote, citable: Sequence[str]) -> tuple[str, ...] | None:
    """Return the passages that a vote names, in the source's order, or None if the source lacks one of them."""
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
    proposals: Mapping[ReviewVote, Proposal],
    voters: int,
    same: Callable[[Proposal, Proposal], bool],
    fit: Callable[[Proposal], tuple[object, ...]],
) -> Agreed[Proposal] | None:
    """Find the fix that more than half give. Its wording is the best fit, whatever the order of the votes."""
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


def _rewording(vote: ReviewVote, question: Question) -> Rewording:
    gold, text = _change(vote.corrected_gold, question.gold), _change(vote.corrected_question, question.text)
    golds = tuple(dict.fromkeys(_as_label(one, question) for one in gold.split(" OR "))) if gold else None
    return Rewording(golds=None if golds == question.golds else golds, question=text)


def _as_label(gold: str, question: Question) -> str:
    """An option is the same fix by its letter as by its words."""
    return (chosen_option(gold, question.choices) if question.choices else None) or gold


def _change(given: str | None, current: str) -> str | None:
    tidy = " ".join((given or "").split())
    return None if tidy in ("", "-", " ".join(current.split())) else tidy


def _same_golds(first: Sequence[str], second: Sequence[str], question: str) -> bool:
    def covered(some: Sequence[str], others: Sequence[str]) -> bool:
        return all(any(same_answer(gold, other, question) for other in others) for gold in some)

    return covered(first, second) and covered(second, first)


def _wording(question: str) -> list[list[str]]:
    """Reduce a question to what it asks. "When", "not", "before", signs and the order of names all matter."""
    return [
        relations(question),
        _OPERATOR.findall(question),
        *(stems(word) or [word] for word in words(question) if word not in _FILLER),
    ]


def _shape(text: str) -> str:
    """Reduce a text to its shape, so that "7 May, 2023" becomes "0 A, 9999"."""
    letters = _WORD.sub(lambda word: "A" if word[0][0].isupper() else "a", text.strip())
    return re.sub(r"\d{4,}", "9999", _DAY_OR_COUNT.sub("0", _PLAIN_WORDS.sub("a", letters)))
