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
from judgeaudit.text import same_answer, stems
from judgeaudit.text.choices import picked_options
from judgeaudit.text.facts import relations
from judgeaudit.text.tokens import wording

GoldVerdict = Literal["ok", "wrong", "ambiguous", "unanswerable", "citation", "drop", "cant_tell"]
GOLD_STANDS = frozenset({"ok", "citation"})  # These verdicts change no score.

_FILLER = frozenset({"a", "an", "the", "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "that"})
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
    """New golds and a new question, which are agreed as one fix, since each depends on the other. None keeps a part."""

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
    """Decide a question by majority. Once an expert has voted, only the experts' votes count."""
    experts = [vote for vote in votes if vote.expert]
    if not experts and len(votes) < needed:
        return Decision(status="open")
    voters = sorted(experts or votes, key=lambda vote: vote.reviewer)
    [(verdict, count)] = Counter(verdict_on(question, vote) for vote in voters).most_common(1)
    if 2 * count <= len(voters):
        return Decision(status="tied", why_tied="the experts differ" if experts else "the verdict is split")
    if verdict == "cant_tell":
        return Decision(status="tied", why_tied="most could not tell")
    return _settle(verdict, voters, question, citable, style or Style())


def _settle(
    verdict: GoldVerdict, voters: Sequence[ReviewVote], question: Question, citable: Sequence[str], style: Style
) -> Decision:
    """Find the fix that an agreed verdict needs. Without one that can be applied, the question is tied."""
    backers = tuple(vote for vote in voters if verdict_on(question, vote) == verdict)

    def tied(why: str) -> Decision:
        return Decision(status="tied", verdict=verdict, backers=backers, why_tied=why)

    def decided(fix: dict[str, Any], given_by: Iterable[ReviewVote] = backers) -> Decision:
        return Decision(status="decided", verdict=verdict, fix=fix, backers=tuple(given_by))

    objections = [vote for vote in voters if vote.verdict not in ("ok", "cant_tell")]
    evidence = _agreed_evidence(objections, len(voters), question, citable)
    for vote in backers:
        if why := _stray_fix(vote, question, citable, bool(evidence)):
            return tied(why)
    if verdict in ("ok", "drop", "unanswerable"):
        return decided({} if verdict == "ok" else {verdict: True})
    citation = {"evidence": evidence.fix} if evidence else {}
    if verdict == "citation" and evidence:  # A note that came with another verdict is no reason for this change.
        return decided(citation, (vote for vote in evidence.backers if vote in backers))
    rewording = _agreed_rewording(objections, len(voters), question, style)
    if verdict == "citation" or rewording is None:
        return tied("the verdict needs a fix, and no usable fix was agreed")
    if why := _misfit_with_options(rewording.fix, question):
        return tied(why)
    return decided(citation | _fields(rewording.fix, question), rewording.backers)


def verdict_on(question: Question, vote: ReviewVote) -> GoldVerdict:
    """Read `unanswerable` as `ok` where the key already calls the question unanswerable."""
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


def _misfit_with_options(fix: Rewording, question: Question) -> str | None:
    """Say why a multiple-choice question cannot take a fix. The form has no way to change an option's words."""
    labels = [choice.label for choice in question.choices]
    if labels and not set(fix.golds or ()).issubset(labels):
        return f"the corrected gold is not among the options ({', '.join(labels)})"
    if labels and all(f" {label}. " in (fix.question or "") for label in labels):
        return "the corrected question holds the options too, which only a line in corrections.jsonl can change"
    return None


def _fields(fix: Rewording, question: Question) -> dict[str, Any]:
    """Return a rewording as the fields of a correction."""
    fields: dict[str, Any] = {"question": fix.question} if fix.question else {}
    if fix.golds:
        fields["gold"] = fix.golds[0] if len(fix.golds) == 1 else fix.golds
        if question.unanswerable:
            fields["unanswerable"] = False
    return fields


def _agreed_rewording(
    objections: Sequence[ReviewVote], voters: int, question: Question, style: Style
) -> Agreed[Rewording] | None:
    def same(a: Rewording, b: Rewording) -> bool:
        if _wording(a.question or question.text) != _wording(b.question or question.text):
            return False
        first, second = a.golds or question.golds, b.golds or question.golds
        return {*first} == {*second} if question.choices else _same_golds(first, second, a.question or question.text)

    def fit(proposal: Rewording) -> tuple[object, ...]:
        gold, text = (proposal.golds or question.golds)[0], proposal.question or question.text
        return style.fit(gold, question.golds[0]), Style().fit(text, question.text)

    proposals = {vote: _rewording(vote, question) for vote in objections}
    return _majority({vote: fix for vote, fix in proposals.items() if fix != Rewording()}, voters, same, fit)


def _agreed_evidence(
    objections: Sequence[ReviewVote], voters: int, question: Question, citable: Sequence[str]
) -> Agreed[tuple[str, ...]] | None:
    proposals = {vote: _cited(vote, citable) for vote in objections}
    changes = {vote: ids for vote, ids in proposals.items() if ids and set(ids) != set(question.evidence)}
    return _majority(changes, voters, operator.eq, tuple)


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
    golds = gold.split(" AND " if question.all_required else " OR ") if gold else question.golds
    if gold and question.choices:  # An option is the same fix by its letter as by its words.
        golds = [label for one in golds for label in picked_options(one, question.choices) or [one]]
    return Rewording(golds=None if set(golds) == set(question.golds) else tuple(dict.fromkeys(golds)), question=text)


def _change(given: str | None, current: str) -> str | None:
    tidy = " ".join((given or "").split())
    return None if tidy in ("", "-", " ".join(current.split())) else tidy


def _same_golds(first: Sequence[str], second: Sequence[str], question: str) -> bool:
    def covered(some: Sequence[str], others: Sequence[str]) -> bool:
        return all(any(same_answer(gold, other, question) for other in others) for gold in some)

    return covered(first, second) and covered(second, first)


def _wording(question: str) -> list[list[str]]:
    """Reduce a question to what it asks. "When", "not", "before", signs and the order of names all matter."""
    return [relations(question), *(stems(word) or [word] for word in wording(question) if word not in _FILLER)]


def _shape(text: str) -> str:
    """Reduce a text to its shape, so that "7 May, 2023" becomes "0 A, 9999"."""
    letters = _WORD.sub(lambda word: "A" if word[0][0].isupper() else "a", text.strip())
    return re.sub(r"\d{4,}", "9999", _DAY_OR_COUNT.sub("0", _PLAIN_WORDS.sub("a", letters)))
