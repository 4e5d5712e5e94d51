"""Golds that people called wrong while they were labelling answers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judgeaudit.formats.joins import has_other_gold
from judgeaudit.formats.values import as_verdict
from judgeaudit.pages import count
from judgeaudit.records import Answer, Question
from keyfix.commands.screen.signals import grounds
from keyfix.commands.screen.signals.signal import Signal

COLUMN = "gold_is_wrong"


def label_signals(rows: Sequence[tuple[Question, Answer]]) -> Iterator[tuple[Question, Signal]]:
    """A gold that has been corrected since is no longer the one that they meant."""
    called = Counter(
        question
        for question, answer in rows
        if as_verdict(answer.extra.get(COLUMN)) and not has_other_gold(question, answer)
    )
    for question, times in called.items():
        yield question, grounds.CALLED_WRONG(f"The gold was called wrong in the labelling of {count(times, 'answer')}.")
