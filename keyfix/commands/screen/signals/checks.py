"""Which signals apply to which questions."""

from collections.abc import Iterator, Sequence

from judgeaudit.records import Question
from judgeaudit.text.answers import short_gold
from keyfix.commands.screen.signals import amounts, dates, durations, lists, speaker, structure, support
from keyfix.commands.screen.signals.signal import Signal
from keyfix.commands.screen.signals.source import SourceText

_AGAINST_THE_SOURCE = (
    structure.garbled,
    support.unsupported,
    support.unknown_premise,
    amounts.wrong_amount,
    lists.short_list,
    dates.gold_date,
    dates.question_date,
    durations.wrong_duration,
    speaker.wrong_speaker,
    speaker.wrong_doer,
)


def key_signals(questions: Sequence[Question]) -> Iterator[tuple[Question, Signal]]:
    """The signals that need no source."""
    for question in questions:
        yield from ((question, signal) for signal in (*structure.blanks(question), *structure.twin_options(question)))
    yield from structure.repeats(questions)
    yield from structure.missing_evidence(questions)


def source_signals(question: Question, reading: SourceText) -> list[Signal]:
    """Only citations are checked where the gold is not taken from the source's words.

    An unanswerable question is meant to disagree with its evidence, an option rewords it, and a solution works from it.
    """
    is_worked = any(short_gold(gold) != gold for gold in question.golds)
    checks = () if question.unanswerable or question.choices or is_worked else _AGAINST_THE_SOURCE
    return [*structure.broken_evidence(question, reading), *(s for check in checks for s in check(question, reading))]
