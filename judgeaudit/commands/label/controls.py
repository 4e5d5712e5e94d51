"""Controls: records whose label is beyond doubt, and that look like the drawn ones.

A right answer is a system's own that states the gold. A wrong one is such an answer with another question's gold put in
the place of its own, so neither kind stands out by its style. A criterion is met if the answer has its very words, and
not met if it comes from another question and shares none. In a pair, a winning answer meets another question's.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from judgeaudit.commands.label.draw import Draw, Unit
from judgeaudit.commands.label.pages import Exhibit, record_id
from judgeaudit.commands.label.strata import PROVEN, PROVEN_AT_LENGTH
from judgeaudit.crowd import digest
from judgeaudit.judges.local import local_verdict
from judgeaudit.records import Answer, Criterion, Outcome, Question
from judgeaudit.text import is_abstention, stems, words, yes_or_no
from judgeaudit.text.sentences import sentences

_FEWEST, _ENOUGH = 12, 24  # With 24, a coin-tosser passes less than once in a thousand draws.
_SHARE, _SHARE_BEYOND = 0.12, 0.06  # Larger draws tend to be split among more people, who each need some.
_RIVALS = 100  # This many other questions are searched for a gold of the same kind.
_TRIES = 4  # This many golds are tried for a question, and this many questions for a control.
_ON_TOPIC = 3  # A winner has over this many times as many of its question's own words as a stray answer does.
_QUOTED = range(5, 31)  # A sentence of this many words can stand as a criterion.


class Control(NamedTuple):
    exhibit: Exhibit
    is_right: bool  # The answer is right, the criterion is met, or the first of the pair is better.

    @property
    def record(self) -> str:
        return digest("control", record_id(*self.exhibit))


def new_controls(draw: Draw, exhibits: Sequence[tuple[Exhibit, Unit]]) -> Iterator[Control]:
    """Make the controls that a draw still lacks, right and wrong in turn, from questions that were not drawn."""
    make = {"answer": _answer_controls, "criterion": _criterion_controls, "pair": _pair_controls}[draw.kind]
    taken = {*draw.records, *draw.controls}
    asked = {unit.id for system in draw.systems for unit in system.drawn}
    usable = [(one, unit) for one, unit in exhibits if not one.question.unanswerable]
    usable.sort(key=lambda pair: digest("control", draw.seed, pair[1].record))
    rivals = [one for one, _ in usable[:_RIVALS]]
    if draw.kind == "answer":
        usable.sort(key=lambda pair: (not _is_proven(pair[1]), pair[1].id in asked, pair[1].lot.stratum != PROVEN))
    else:
        usable.sort(key=lambda pair: (not _is_plain(*pair), pair[1].id in asked))
    # Many answers may have their criteria under one question's wording, so there it is the criterion that is used up.
    field = "criterion" if draw.kind == "criterion" else "question"
    used = {draw.pages[record][field] for record in draw.controls}
    truths = list(draw.controls.values())
    wanted = _controls_for(len(draw.records))
    for exhibit, unit in usable[: _TRIES * wanted * len(draw.systems)]:
        if len(truths) >= wanted:
            return
        question = exhibit.question
        subject = question.criterion.text if question.criterion else question.text_with_choices.strip()
        if any(page.endswith(subject) for page in used):
            continue
        sides = (True, False) if 2 * sum(truths) < len(truths) else (False,)
        made = (Control(one, side) for side in sides for one in make(exhibit, unit, rivals, side))
        if control := next((one for one in made if taken.isdisjoint([one.record, record_id(*one.exhibit)])), None):
            used.add(subject)
            taken.add(control.record)
            truths.append(control.is_right)
            yield control


def _controls_for(records: int) -> int:
    share = min(_SHARE * records, _ENOUGH + _SHARE_BEYOND * (records - _ENOUGH / _SHARE))
    return min(max(_FEWEST, round(share)), records // 2)


def _is_proven(unit: Unit) -> bool:
    """Say whether both the judge and `local` accept the answer, and it has every word of the gold."""
    return unit.lot.stratum in (PROVEN, PROVEN_AT_LENGTH)


def _is_plain(exhibit: Exhibit, unit: Unit) -> bool:
    """Say whether a pair has a clear winner, or a proven criterion stands in the answer word for word."""
    if exhibit.rival is not None:
        return unit.lot.firm is not None
    if not _is_proven(unit) or unit.weight < 0:
        return False
    wanted, said = (f" {' '.join(words(text))} " for text in (exhibit.question.gold, exhibit.answer.text))
    return wanted in said


def _criterion_controls(exhibit: Exhibit, unit: Unit, others: Sequence[Exhibit], is_met: bool) -> Iterator[Exhibit]:
    """Offer real criteria where this is a plain fact. Any other could be met in other words, so quote sentences."""
    question, answer, _ = exhibit
    is_plain, own = _is_plain(exhibit, unit), {*stems(question.text), *stems(answer.text)}
    sources = [exhibit] if is_met else [other for other in others if other.question.id != question.id]
    sources.sort(key=lambda one: digest(unit.record, one.question.gold))
    # A criterion is about its own question alone if it stands in that question's answer.
    facts = [one for one in sources if is_plain and {*stems(one.question.gold)} <= {*stems(one.answer.text)}]
    quotes = (text for one in sources for text in sentences(one.answer.text) if len(text.split()) in _QUOTED)
    for text, wording in chain(((one.question.gold, "{}") for one in facts), ((text, "Says: {}") for text in quotes)):
        if (said := stems(text)) and (is_met or own.isdisjoint(said)):
            criterion = Criterion(text=wording.format(text))
            yield Exhibit(question.model_copy(update={"criterion": criterion, "golds": (criterion.text,)}), answer)


def _pair_controls(exhibit: Exhibit, unit: Unit, others: Sequence[Exhibit], is_first: bool) -> Iterator[Exhibit]:
    """Set a pair's winner against an answer of like length to a question that has little to do with this one."""
    question, answer, rival = exhibit
    winner = answer.text if unit.lot.firm else rival
    if unit.lot.firm is None or not winner or is_abstention(winner):
        return
    if question.gold and not local_verdict(question, winner).correct:
        return  # A winner that may be wrong is not plainly better than a stray answer.
    about, said = {*stems(question.text), *stems(question.gold)}, set(stems(winner))
    strays = [(about.difference(stems(one.question.text)), one.answer.text) for one in others if one.answer.text]
    strays.sort(key=lambda stray: (-len(stray[0]), abs(len(stray[1]) - len(winner))))
    for topic, stray in strays[: 2 * _TRIES]:
        is_off_topic = _ON_TOPIC * len(topic.intersection(stems(stray))) < len(topic & said)
        if is_off_topic and not (question.gold and local_verdict(question, stray).correct):
            first, second = (winner, stray) if is_first else (stray, winner)
            yield Exhibit(question, replace(answer, text=first), second)


def _answer_controls(exhibit: Exhibit, unit: Unit, others: Sequence[Exhibit], is_right: bool) -> Iterator[Exhibit]:
    question, answer, _ = exhibit
    if is_right and not question.gold:
        return
    text = _right_text(question, answer, unit) if is_right else _wrong_text(question, answer, unit, others)
    if text:
        yield Exhibit(question, replace(answer, text=text))


def _right_text(question: Question, answer: Answer, unit: Unit) -> str:
    if _is_proven(unit):
        return answer.text
    return question.gold_with_choices if question.choices or question.all_required else question.golds[0]


def _wrong_text(question: Question, answer: Answer, unit: Unit, others: Sequence[Exhibit]) -> str | None:
    if question.choices:
        return _wrong_option(question, answer, unit)
    if swapped := question.gold and _with_rival_gold(question, answer, unit, others):
        return swapped
    # Where no gold serves, another question's answer does, if it has no word in common with this one or its gold.
    own = {*stems(question.text), *stems(question.gold or answer.text)}
    borrowed = (other.answer.text for other in others if other.question.id != question.id)
    return next((text for text in borrowed if (said := stems(text)) and own.isdisjoint(said)), None)


def _with_rival_gold(question: Question, answer: Answer, unit: Unit, others: Sequence[Exhibit]) -> str | None:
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
