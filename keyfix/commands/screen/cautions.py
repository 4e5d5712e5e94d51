"""Warnings of where a screen cannot be taken at its word."""

from collections.abc import Iterator

from judgeaudit.formats.keys import PLAIN
from judgeaudit.pages import count
from judgeaudit.records import Key
from judgeaudit.text.language import seems_english
from keyfix.commands.screen.ranking import Examination
from keyfix.commands.screen.signals import grounds

_IMPLAUSIBLE_SHARE = 0.25  # audits of published keys find errors in about one question in ten, or fewer
_FEWEST_TO_TELL = 20  # questions
_LIKELY_CAUSE = {
    grounds.STRUCTURE: "If questions share a wording but each has a passage of its own, name its column with "
    "--map evidence=COLUMN.",
    grounds.SYSTEMS: "The systems may be too weak for this key, or their answers matched to the wrong questions.",
}
_OTHER_CAUSE = "The golds may be meant to go beyond their evidence, or a column may have been misread."


def cautions(key: Key, examined: Examination) -> Iterator[str]:
    questions = [suspect.question for suspect in examined.suspects.values()]
    if examined.sourceless:
        hint = " In a table, that is the passages' own text in the column `evidence`." if key.layout == PLAIN else ""
        yield f"There is no source for {count(examined.sourceless, 'question')}, so only some signals apply.{hint}"
    if examined.source_tokens and not seems_english(question.text for question in questions):
        yield "The key does not seem to be in English, which the signals read: expect misses and false alarms."
    for name, disputed in examined.disputed_by_signal().items():
        if len(questions) >= _FEWEST_TO_TELL and disputed > _IMPLAUSIBLE_SHARE * len(questions):
            yield (
                f"The signal `{name}` alone disputes {disputed:,} of {count(len(questions), 'question')}, which is "
                f"implausibly many. Read a few before you order a review. {_LIKELY_CAUSE.get(name, _OTHER_CAUSE)}"
            )
