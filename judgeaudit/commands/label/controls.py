"""Controls: answers that are right or wrong beyond doubt, and that look like the drawn ones.

A right one is a system's own answer that states the gold. A wrong one is such an answer with another question's gold
put in the place of its own, so neither kind stands out by its style.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judgeaudit.commands.label.draw import Draw, Unit
from judgeaudit.commands.label.pages import record_id
from judgeaudit.commands.label.strata import PROVEN, PROVEN_AT_LENGTH
from judgeaudit.crowd import digest
from judgeaudit.judges.local import local_verdict
from judgeaudit.records import Answer, Outcome, Question
from judgeaudit.scoring.grades import Graded
from judgeaudit.text import stems, yes_or_no

_FEWEST, _ENOUGH = 12, 24  # With 24, a coin-tosser passes less than once in a thousand draws.
_SHARE, _SHARE_BEYOND = 0.12, 0.06  # Larger draws tend to be split among more people, who each need some.
_RIVALS = 100  # This many other questions are searched for a gold of the same kind.
_TRIES = 4  # This many golds are tried for a question, and this many questions for a control.


class Control(NamedTuple):
    question: Question
    answer: Answer
    is_right: bool

    @property
    def record(self) -> str:
        return digest("control", record_id(self.question, self.answer))


def new_controls(draw: Draw, answers: Sequence[tuple[Graded, Unit]]) -> Iterator[Control]:
    """Make the controls that a draw still lacks, right and wrong in turn, from questions that were not drawn."""
    records = set(draw.records)
    asked = {unit.id for system in draw.systems for unit in system.drawn}
    usable = [(item, unit) for item, unit in answers if item.answer and not item.question.unanswerable]
    usable.sort(key=lambda pair: digest("control", draw.seed, pair[1].record))
    rivals = [item for item, _ in usable[:_RIVALS]]
    usable.sort(key=lambda pair: (not _is_proven(pair[1]), pair[1].id in asked, pair[1].lot.stratum != PROVEN))
    used = {draw.pages[record]["question"] for record in draw.controls}
    truths = list(draw.controls.values())
    wanted = _controls_for(len(records))
    for item, unit in usable[: _TRIES * wanted * len(draw.systems)]:
        if len(truths) >= wanted:
            return
        question, answer = item.question, item.answer
        if not answer or any(page.endswith(question.text_with_choices.strip()) for page in used):
            continue
        is_right = bool(question.gold) and 2 * sum(truths) < len(truths)
        text = _right_text(question, answer, unit) if is_right else None
        if text is None or record_id(question, replace(answer, text=text)) in records:
            is_right, text = False, _wrong_text(question, answer, unit, rivals)
        if text and record_id(question, made := replace(answer, text=text)) not in records:
            used.add(question.text_with_choices.strip())
            truths.append(is_right)
            yield Control(question, made, is_right)


def _controls_for(records: int) -> int:
    share = min(_SHARE * records, _ENOUGH + _SHARE_BEYOND * (records - _ENOUGH / _SHARE))
    return min(max(_FEWEST, round(share)), records // 2)


def _is_proven(unit: Unit) -> bool:
    """Say whether both the judge and `local` accept the answer, and it has every word of the gold."""
    return unit.lot.stratum in (PROVEN, PROVEN_AT_LENGTH)


def _right_text(question: Question, answer: Answer, unit: Unit) -> str:
    if _is_proven(unit):
        return answer.text
    return question.gold_with_choices if question.choices or question.all_required else question.golds[0]


def _wrong_text(question: Question, answer: Answer, unit: Unit, others: Sequence[Graded]) -> str | None:
    if question.choices:
        return _wrong_option(question, answer, unit)
    if swapped := question.gold and _with_rival_gold(question, answer, unit, others):
        return swapped
    # Where no gold serves, another question's answer does, if it has no word in common with this one or its gold.
    own = {*stems(question.text), *stems(question.gold or answer.text)}
    borrowed = (other.answer.text for other in others if other.answer and other.question.id != question.id)
    return next((text for text in borrowed if (said := stems(text)) and own.isdisjoint(said)), None)


def _with_rival_gold(question: Question, answer: Answer, unit: Unit, others: Sequence[Graded]) -> str | None:
    before_and_after = _around_gold(question, answer.text) if _is_proven(unit) else None
    golds = [set(stems(gold)) for gold in question.golds]
    rivals = (other.question for other in others if other.question.golds != question.golds)
    for rival in sorted(rivals, key=lambda rival: _unlikeness(question, rival))[:_TRIES]:
        text, brought = rival.golds[0].join(before_and_after or ["", ""]), set(stems(rival.golds[0]))
        overlaps = any(gold <= brought or brought <= gold for gold in golds)
        quotes = any(gold.casefold() in text.casefold() for gold in question.golds)
        if not (rival.choices or overlaps or quotes or local_verdict(question, text).correct):
            return text
    return None


def _wrong_option(question: Question, answer: Answer, unit: Unit) -> str | None:
    """Keep the system's own answer where it plainly chose another option, and else name one."""
    if unit.outcome is Outcome.WRONG and local_verdict(question, answer.text).outcome is Outcome.WRONG:
        return answer.text
    others = [choice for choice in question.choices if choice.label not in question.golds]
    if not others:
        return None
    choice = min(others, key=lambda choice: digest(question.id, choice.label))
    return choice.label if len(answer.text.split()) == 1 else f"{choice.label}. {choice.text}"


def _around_gold(question: Question, answer: str) -> list[str] | None:
    """Split an answer at its gold, if what is left holds no trace of any gold."""
    traces = {stem for gold in question.golds for stem in stems(gold)} - set(stems(question.text))
    for gold in question.golds:
        parts = re.split(rf"(?<!\w){re.escape(gold)}(?!\w)", answer, flags=re.IGNORECASE)
        if len(parts) > 1 and yes_or_no(gold) is None and traces.isdisjoint(stems(" ".join(parts))):
            return parts
    return None


def _unlikeness(question: Question, rival: Question) -> tuple[bool, bool, bool, int]:
    """Rank first the golds that share no word with this one, but are the same kind of answer to a like question."""
    ours, theirs = question.golds[0], rival.golds[0]
    return (
        not set(stems(question.gold)).isdisjoint(stems(theirs)),
        any(map(str.isdigit, ours)) != any(map(str.isdigit, theirs)),
        question.text.casefold().split()[:1] != rival.text.casefold().split()[:1],
        abs(len(ours.split()) - len(theirs.split())),
    )
