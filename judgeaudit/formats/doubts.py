"""Signs that a file was read otherwise than it was meant, which would give a wrong figure in silence."""

from collections.abc import Iterable, Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats.gold_forms import FORMS, spelled
from judgeaudit.formats.values import as_texts, folded, some
from judgeaudit.records import Answer, Key, Question, Results
from judgeaudit.text import words
from judgeaudit.text.questions import read_question

Pairs = Sequence[tuple[Question, Answer]]

_NEARLY_ALL = 0.9  # the file's golds may be those of the key before it was corrected
_SERIAL_DAYS = range(10_000, 73_051)  # 1927 to 2099, as a spreadsheet counts days


def doubts_about(results: Results, pairs: Pairs, key: Key | None) -> list[str]:
    """Warnings about answers that have met their questions."""
    _refuse_golds_as_answers(results, pairs)
    if key is None:
        return serial_dates(results.name, (question for question, _ in pairs))
    differing = list(dict.fromkeys(question.id for question, answer in pairs if has_other_gold(question, answer)))
    if not differing:
        return []
    rulings = any(answer.recorded or answer.human is not None for _, answer in pairs)
    return [
        f"{results.name} has golds that differ from those of {key.name}, which were used: {some(differing)}. "
        "The two may number their questions differently, or be different versions of the key."
        + " Its own verdicts and labels were given under another key."
        * rulings
    ]


def has_other_gold(question: Question, answer: Answer) -> bool:
    """Whether a row states a gold, and it is not its question's."""
    if not any(answer.golds) or question.unanswerable:
        return False
    stated = _as_set(answer.golds)
    return stated != _as_set(question.golds) and stated not in map(_as_set, _spellings(question))


def serial_dates(name: str, questions: Iterable[Question]) -> list[str]:
    ids = [
        question.id
        for question in questions
        if any(len(gold) == 5 and gold.isdecimal() and int(gold) in _SERIAL_DAYS for gold in question.golds)
        if read_question(question.text).wants_a_time
    ]
    if not ids:
        return []
    return [
        f"{name} has golds that look like dates saved as a spreadsheet's serial numbers: {some(ids)}. "
        "Format those cells as dates or as text, and save it again."
    ]


def _refuse_golds_as_answers(results: Results, pairs: Pairs) -> None:
    """Benchmarks call their gold `answer`, and a harness may add the system's reply beside it."""
    rivals = [name for name in results.other_answers if not pairs or name not in pairs[0][0].extra]
    answered = [(question, answer) for question, answer in pairs if answer.text and not question.unanswerable]
    if not rivals or not answered:
        return
    copies = sum(_is_the_gold(question, answer) for question, answer in answered)
    if copies >= _NEARLY_ALL * len(answered):
        raise InputError(
            f"In {results.path}, the column `answer` repeats the gold in {copies:,} of {len(answered):,} rows, so the "
            f"system's answers may be in {' or '.join(f'`{name}`' for name in rivals)}. Say which: "
            f"--map answer={rivals[0]}, or --map answer=answer."
        )


def _is_the_gold(question: Question, answer: Answer) -> bool:
    said = set(map(folded, as_texts(answer.text)))
    return any(said <= set(map(folded, golds)) for golds in (question.golds, *_spellings(question)))


def _spellings(question: Question) -> list[list[str]]:
    """The other ways to name the right options."""
    if not question.choices:
        return []
    return [
        [question.gold_with_choices],
        *([spelled(gold, question.choices, form) for gold in question.golds] for form in FORMS),
    ]


def _as_set(golds: Sequence[str]) -> set[tuple[str, ...]]:
    return {tuple(words(part)) for gold in golds for part in gold.split(" OR ")}
