"""The error log of a corrected key, and what it says of the original."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from judgeaudit.formats.tables import FORMULA
from judgeaudit.formats.values import like, some
from judgeaudit.pages import count
from judgeaudit.records import Key, Question, Record
from judgeaudit.stats import Rate, category_rates, question_rate
from keyfix.corrections import Correction, Values, differences, merged

_MISREADINGS = {
    "locomo": {
        "drop": "A harness that numbers questions by position must read `question_id`, now that one is dropped.",
        "golds": "LoCoMo's harness expects one `answer`, and will misread a list of them.",
        "unanswerable": "LoCoMo's harness takes category 5 alone for unanswerable, and will ignore `unanswerable`.",
    },
    "longmemeval": {
        "golds": "LongMemEval's harness expects one `answer`, and will paste a list of them into its prompt as it is.",
        "unanswerable": "LongMemEval's harness goes by `_abs` in the id, and will ignore `unanswerable`.",
    },
    "beam": {
        "drop": "A harness that numbers questions by position must read `question_id`, now that one is dropped.",
        "golds": "BEAM's harness grades by `rubric`, which holds the facts of the first gold alone.",
        "unanswerable": "BEAM's harness goes by the category `abstention`, and will ignore `unanswerable`.",
    },
    "plain": {
        "golds": "Several golds are written as a JSON list: see that your harness reads one.",
        "unanswerable": "The field `unanswerable` says which questions are: see that your harness reads it.",
    },
}


class LoggedError(Record):
    id: str
    category: str
    error_type: str
    before: dict[str, Any]
    after: dict[str, Any]
    reason: str
    evidence: tuple[str, ...]
    decided_by: str
    found_by: str | None
    changes_scores: bool  # false where only the citation was wrong


class ApplySummary(Record):
    key: str  # the corrected file's name
    corrected_sha256: str
    changed: int
    dropped: int
    questions: int  # that the rates count
    reviewed: int | None
    error_rate: Rate  # at least: wrong citations apart
    ceiling: float
    categories: dict[str, Rate]
    error_types: dict[str, int]


def error_log(
    original: Key, fixed: Key, corrections: Sequence[Correction], texts: Mapping[str, str]
) -> list[LoggedError]:
    """A line for each question that differs. Evidence that is among `texts` is shown as text, not by its id."""

    def quoting(question: Question) -> Question:
        return question.model_copy(update={"evidence": tuple(texts.get(id_, id_) for id_ in question.evidence)})

    notes, after = merged(corrections), {question.id: question for question in fixed.questions}
    changed = [(old, after.get(old.id)) for old in original.questions if after.get(old.id) != old]
    return [_logged(quoting(old), new and quoting(new), notes[old.id]) for old, new in changed]


def summarise_errors(
    counted: Sequence[Question], log: Sequence[LoggedError], corrections: Sequence[Correction], key: str, sha256: str
) -> ApplySummary:
    ids = {question.id for question in counted}
    wrong = {error.id for error in log if error.changes_scores}
    observations = [(question, float(question.id in wrong)) for question in counted]
    return ApplySummary(
        key=key,
        corrected_sha256=sha256,
        changed=len(log),
        dropped=sum("drop" in error.after for error in log),
        questions=len(counted),
        reviewed=max((correction.reviewed for correction in corrections if correction.reviewed), default=None),
        error_rate=question_rate(observations),
        ceiling=len(ids - wrong) / len(ids),
        categories=category_rates(observations),
        error_types=dict(Counter(error.error_type for error in log if error.id in ids).most_common()),
    )


def misreadings(layout: str, log: Sequence[LoggedError]) -> list[str]:
    """What the benchmark's own harness would get wrong in the corrected key."""
    used = {name for error in log for name in error.after}
    if any(isinstance(error.after.get("gold"), tuple) for error in log):
        used.add("golds")
    return [warning for change, warning in _MISREADINGS[layout].items() if change in used]


def unmarked(log: Sequence[LoggedError]) -> list[str]:
    """GSM8K's harnesses find the answer after "####", and would find none in a bare gold."""
    golds = [
        (error.id, str(error.before.get("gold")), str(error.after["gold"])) for error in log if "gold" in error.after
    ]
    ids = [id_ for id_, before, after in golds if "#### " in before and "#### " not in after]
    if not ids:
        return []
    return [f"Some new golds lack the #### before the answer, which a harness may look for: {some(ids)}."]


def formulas(name: str, log: Sequence[LoggedError]) -> list[str]:
    """A CSV has no way to say that a cell is text."""
    texts = [(error.id, value) for error in log for value in error.after.values() if isinstance(value, str)]
    ids = [id_ for id_, text in texts if FORMULA.match(text) and isinstance(like(0, text), str)]
    if not ids or not name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".txt")):
        return []
    return [
        f"A spreadsheet that opens {name} would run some corrections as formulas: {some(ids)}. They are written as "
        "given, so import those columns as text."
    ]


def already_made(corrections: Sequence[Correction], log: Sequence[LoggedError]) -> list[str]:
    """A warning, where the rates leave out corrections that the key had before."""
    idle = {correction.id for correction in corrections} - {error.id for error in log}
    if not idle:
        return []
    return [f"The key already held {count(len(idle), 'correction')}, such as {min(idle)}. The rates leave those out."]


def _logged(old: Question, new: Question | None, correction: Correction) -> LoggedError:
    names = differences(old, new) if new else ["text", "golds"]
    citation_only = names == ["evidence"]
    deciders = correction.decided_by or ""
    return LoggedError(
        id=old.id,
        category=old.category,
        error_type=(correction.error_type or ("citation" if citation_only else "unspecified")).casefold(),
        before=Values.of(old, names),
        after=Values.of(new, names) if new else {"drop": True},
        reason=correction.reason or "",
        evidence=(new or old).evidence,
        decided_by=deciders if isinstance(deciders, str) else ", ".join(deciders),
        found_by=correction.found_by,
        changes_scores=not citation_only,
    )
