"""Reasons to suspect a gold that need no model. Each has a strength and a sentence that a reviewer can check."""

from judgeaudit.records import Question
from judgeaudit.text.answers import short_gold
from keyfix.commands.screen.signals import amounts, dates, speaker, structure, support
from keyfix.commands.screen.signals.grounds import ErrorType, Signal
from keyfix.commands.screen.signals.source import SourceText

__all__ = ["ErrorType", "Signal", "SourceText", "source_signals"]

_AGAINST_THE_SOURCE = (
    support.unsupported,
    support.unknown_premise,
    support.short_list,
    amounts.wrong_amount,
    amounts.wrong_duration,
    dates.gold_date,
    dates.question_date,
    speaker.wrong_speaker,
)


def source_signals(question: Question, source: SourceText) -> list[Signal]:
    """Hold a gold to its source. Where it is not taken from the source's words, check its citations alone.

    An unanswerable question is meant to disagree with its evidence, an option rewords it, and a solution works from it.
    """
    is_worked = any(short_gold(gold) != gold for gold in question.golds)
    checks = () if question.unanswerable or question.choices or is_worked else _AGAINST_THE_SOURCE
    return [signal for check in (structure.broken_evidence, *checks) for signal in check(question, source)]
