"""What people already say against golds: a community's error reports, and labellers who called a gold wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats import read_rows
from judgeaudit.formats.files import Origin
from judgeaudit.formats.joins import has_other_gold
from judgeaudit.formats.values import as_text, as_texts, as_verdict, some
from judgeaudit.pages import count
from judgeaudit.records import Answer, Key, Question
from judgeaudit.text.tokens import wording
from keyfix.commands.screen.signals.grounds import CALLED_WRONG, REPORTED, Signal, quote
from keyfix.corrections import ErrorReport

_LABELLED_WRONG = "gold_is_wrong"
# Each field of a report, with the columns that may hold it, best first.
_COLUMNS = {
    "id": ("id", "question_id"),
    "question": ("question", "question_text"),
    "claim": ("claim", "reason", "reasoning", "comment", "description"),
    "gold": ("proposed_gold", "gold", "correct_answer"),
    "reporter": ("reporter", "reported_by", "author"),
    "link": ("link", "url"),
}


def read_reports(origin: Origin, key: Key, warnings: list[str]) -> dict[str, list[ErrorReport]]:
    """Read error reports by their question's id. One that fits no single question is named in `warnings`."""
    by_id = {question.id: [question] for question in key.questions}
    by_text = defaultdict(list)
    for question in key.questions:
        by_text[wording(question.text)].append(question)
    reports: defaultdict[str, list[ErrorReport]] = defaultdict(list)
    unplaced = []
    for row in read_rows(origin, expected=[name for names in _COLUMNS.values() for name in names]):
        cells = {name: cell for name, cell in row.filled().items() if as_text(cell)}
        fields = {
            field: next((cells[name] for name in names if name in cells), "") for field, names in _COLUMNS.items()
        }
        id_, text = as_text(fields.pop("id")), as_text(fields.pop("question"))
        report = ErrorReport(**{field: " OR ".join(as_texts(cell)) or None for field, cell in fields.items()})
        if not (id_ or text) or not (report.claim or report.gold):
            raise InputError(f"{row.where}: a report needs an `id` or a `question`, and a `claim` or a `gold`.")
        named, worded = by_id.get(id_, []), by_text.get(wording(text), []) if text else []
        # An id of one question beside the text of another may come from a key that was numbered otherwise.
        found = [one for one in named if not worded or one in worded] if named else worded
        if len(found) != 1:
            why = "fits several questions" if found else "names two questions" if named else "fits no question"
            unplaced.append(f"{row.where} {why}")
        elif report not in reports[found[0].id]:
            reports[found[0].id].append(report)
    if not reports:
        raise InputError(
            f"{origin} has no report on a question of {key.name}. Its ids look like {key.questions[0].id!r}."
        )
    if unplaced:
        warnings.append(f"Some reports were left out: {some(unplaced)}. Give each its question's id, and screen again.")
    return reports


def report_signal(report: ErrorReport) -> Signal:
    """Turn a report into a signal. Experts read its reason before they vote, so it does not name the reporter."""
    claim = f"Reported: {quote(report.claim, 1000)}" if report.claim else "Reported as wrong."
    proposal = f" The proposed gold is {quote(report.gold, 1000)}." if report.gold else ""
    return REPORTED(claim + proposal, gold=report.gold)


def label_signals(rows: Sequence[tuple[Question, Answer]]) -> Iterator[tuple[Question, Signal]]:
    """Count the labels that call a gold wrong, unless that gold has been corrected since."""
    called = Counter(
        question
        for question, answer in rows
        if as_verdict(answer.extra.get(_LABELLED_WRONG)) and not has_other_gold(question, answer)
    )
    for question, times in called.items():
        yield question, CALLED_WRONG(f"The gold was called wrong in the labelling of {count(times, 'answer')}.")
