"""A question's atomic facts as a model is shown them, and the verdict that its marks add up to."""

from typing import Any, get_args

from judgeaudit.judges.rubric.replies import object_schema, own_words
from judgeaudit.llm import Unreadable
from judgeaudit.records import FactMark, Question, Verdict
from judgeaudit.text import fact_sets

_MARKS = get_args(FactMark.__annotations__["mark"])
_DECLINES = "The answer says that the information is not available, or that the premise is false, and makes no guess."

# The marks decide. The yes or no is asked for first because a small model then marks a little more strictly.
FACTS_SCHEMA = object_schema(verdict=("yes", "no"), facts=[object_schema(id=int, mark=_MARKS)], hedged=bool, reason=str)


class FactSheet:
    """The facts of all golds are marked in one call. The answer is held to the gold that it does best on."""

    def __init__(self, question: Question) -> None:
        self._golds = ((_DECLINES,),) if question.unanswerable and not question.facts else fact_sets(question)
        if question.all_required:
            self._golds = (tuple(fact for facts in self._golds for fact in facts),)
        self._is_criterion = question.criterion is not None
        self._facts = list(dict.fromkeys(fact for facts in self._golds for fact in facts))

    @property
    def numbered(self) -> str:
        return "\n".join(f"{number}. {' '.join(fact.split())}" for number, fact in enumerate(self._facts, 1))

    def read(self, reply: str, answer: str) -> Verdict:
        """Add up the reply's marks to a verdict, or raise `Unreadable` unless each fact has exactly one."""
        sheets = [found for found in own_words(reply, answer).objects if "facts" in found]
        if not sheets:
            raise Unreadable("it has no marks")
        readings = [(self._marks(sheet["facts"]), sheet.get("hedged")) for sheet in sheets]
        marks, hedged = readings[0]
        if any(reading != readings[0] for reading in readings):
            raise Unreadable("it marks the facts in two ways")
        if not isinstance(hedged, bool):
            raise Unreadable("it does not say whether the answer is hedged")
        hedged &= not self._is_criterion  # To hedge elsewhere neither loses a criterion nor escapes a penalty.
        best = max((tuple(marks[fact] for fact in facts) for facts in self._golds), key=_share)
        reason = f"{'The answer hedges. ' if hedged else ''}{sheets[0].get('reason') or ''}".strip()
        return Verdict.of(_share(best) == 1 and not hedged, reason, best)

    def _marks(self, entries: Any) -> dict[str, FactMark]:
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise Unreadable("its marks are not a list of id and mark")
        given = {(str(entry.get("id")), str(entry.get("mark")).strip().lower()) for entry in entries}
        by_number: dict[str, Any] = dict(given)
        facts = {str(number): fact for number, fact in enumerate(self._facts, 1)}
        if left_out := [number for number in facts if by_number.get(number) not in _MARKS]:
            raise Unreadable(f"it leaves fact {left_out[0]} without a mark")
        if len(given) > len(facts):
            raise Unreadable("it marks a fact twice, or one that it was not given")
        return {fact: FactMark(fact=fact, mark=by_number[number]) for number, fact in facts.items()}


def _share(marks: tuple[FactMark, ...]) -> float:
    return sum(mark.mark == "supported" for mark in marks) / len(marks)
