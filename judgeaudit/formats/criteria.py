"""Reading a row's criteria, and putting each one as a question of its own, whose `correct` means met."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.beam import fact_in
from judgeaudit.formats.columns import Columns, Row, plain_name
from judgeaudit.formats.values import BLANKS, as_structure, as_text, as_texts, as_verdict, folded, json_safe
from judgeaudit.records import Answer, Criterion, MarkedCriterion, Outcome, Question

CRITERIA_NAMES = ("criteria", "rubrics", "rubric_items", "rubric")

_FIELDS = {
    "text": ("text", "criterion"),
    "points": ("points", "weight"),
    "met": ("met", "criteria_met"),
}
_OUTCOMES = {True: Outcome.CORRECT, False: Outcome.WRONG, None: Outcome.UNSCORED}
_MET = {Outcome.CORRECT: True, Outcome.WRONG: False, Outcome.ABSTAINED: False}


def criteria_columns(rows: Sequence[Row]) -> list[str]:
    """Name the columns that hold criteria. One of such a name that holds prose or a scale is the user's own."""

    def lists_criteria(value: Any) -> bool:
        items = as_structure(value)
        return isinstance(items, list) and any(isinstance(item, str) or _field(item, "text") for item in items)

    names = [
        name for name in dict.fromkeys(name for row in rows for name in row.cells) if plain_name(name) in CRITERIA_NAMES
    ]
    found = {plain_name(name) for name in names if any(lists_criteria(row.cells.get(name)) for row in rows)}
    return [name for name in CRITERIA_NAMES if name in found]


def has_weighted_criteria(rows: Sequence[Row]) -> bool:
    """Tell whether criteria are given as objects. A list of plain texts is often a rubric beside a gold."""
    names = criteria_columns(rows)[:1]
    cells = (as_structure(row.filled().get(name)) for name in names for row in rows)
    return any(isinstance(item, Mapping) for items in cells if isinstance(items, list) for item in items)


def row_criteria(columns: Columns, row: Row) -> tuple[MarkedCriterion, ...]:
    """Read a row's criteria. Each also has the tags that HealthBench gives the whole question."""
    if "criteria" not in columns:
        return ()
    return read_criteria(columns.get(row, "criteria"), row.where, as_texts(row.cells.get("example_tags")))


def read_criteria(value: Any, where: str, tags: Sequence[str] = ()) -> tuple[MarkedCriterion, ...]:
    """Read a list of criteria, each a text or an object. A criterion that states no points is worth one."""
    items = json_safe(as_structure(value))
    if folded(as_text(items)) in BLANKS:
        return ()
    if not isinstance(items, list):
        raise InputError(f'{where}: its criteria are no list. Write them as [{{"text": "…", "points": 1}}].')
    return tuple(_criterion(item, f"{where}, criterion {number}", tags) for number, item in enumerate(items, 1))


def _criterion(item: Any, where: str, tags: Sequence[str]) -> MarkedCriterion:
    fields = {plain_name(name): value for name, value in item.items()} if isinstance(item, dict) else {"text": item}
    if not (text := as_text(_field(fields, "text"))):
        raise InputError(f"{where}: it has no `text`. Say what the answer should do, or remove the criterion.")
    own_tags = tuple(dict.fromkeys([*as_texts(fields.get("tags")), *tags]))
    return MarkedCriterion(
        criterion=Criterion(text=text, points=_points(_field(fields, "points"), where), tags=own_tags),
        outcomes=_outcomes(fields, where),
        human=_mark(fields.get("human"), "human", where),
    )


def _field(item: Any, field: str) -> Any:
    named = {plain_name(name): value for name, value in item.items()} if isinstance(item, Mapping) else {}
    return next((named[name] for name in _FIELDS[field] if named.get(name) is not None), None)


def _points(value: Any, where: str) -> float:
    try:
        points = 1.0 if value is None else float(as_text(value).replace("−", "-"))
    except ValueError:
        points = math.nan
    if not math.isfinite(points):
        raise InputError(
            f"{where}: points is {as_text(value)[:30]!r}. Write a number, which is negative for a penalty."
        )
    return points


def _outcomes(fields: Mapping[str, Any], where: str) -> tuple[Outcome, ...]:
    """One of our runs lists every verdict, since `met` cannot tell a mark that was left open from none."""
    verdicts = fields.get("verdicts")
    if isinstance(verdicts, list) and verdicts and all(verdict in list(Outcome) for verdict in verdicts):
        return tuple(map(Outcome, verdicts))
    met = _field(fields, "met")
    runs = met if isinstance(met, list) else [met] if as_text(met) else []
    return tuple(_OUTCOMES[_mark(run, "met", where)] for run in runs)


def _mark(value: Any, field: str, where: str) -> bool | None:
    said = plain_name(as_text(value))
    mark = {"met": True, "not_met": False, "unmet": False}.get(said, as_verdict(value))
    if mark is None and folded(as_text(value)) not in BLANKS:
        raise InputError(f"{where}: {field} is {as_text(value)[:30]!r}. Write true or false, or leave it out.")
    return mark


def is_met(outcome: Outcome) -> bool | None:
    """Read the outcome of a criterion as met or not. One that is uncertain or unscored is neither."""
    return _MET.get(outcome)


def criterion_id(question: Question, number: int) -> str:
    """Name a question's criterion by its place in the list, which counts from 1."""
    return f"{question.id}#{number}"


def criterion_questions(question: Question) -> list[Question]:
    """Put each criterion as the question's one gold and one fact. The id stays, since judges may look it up."""
    blank = {"criteria": (), "choices": (), "all_required": False, "unanswerable": False, "trap": None}
    return [
        question.model_copy(
            update=blank
            | {
                "text": question.text_with_choices,
                "criterion": one,
                "golds": (one.text,),
                "facts": ((fact_in(one.text),),),
                "extra": question.extra | _columns(one) | ({"gold": question.gold} if question.gold else {}),
            }
        )
        for one in question.criteria
    ]


def criterion_rows(question: Question, answer: Answer) -> list[tuple[Question, Answer]]:
    """Give a row for each criterion, whose recorded verdicts and label are that criterion's marks."""
    marks = zip(*(marks_on(question.criteria, attempt) for attempt in answer.attempts), strict=True)
    rows = []
    for part, own in zip(criterion_questions(question), marks, strict=True):
        attempts = [_marked(attempt, mark) for attempt, mark in zip(answer.attempts, own, strict=True)]
        recorded = tuple(met for attempt in attempts for met in attempt.recorded)
        outcomes = tuple(outcome for attempt in attempts for outcome in attempt.outcomes)
        rows.append((part, replace(attempts[0], repeats=tuple(attempts[1:]), recorded=recorded, outcomes=outcomes)))
    return rows


def marks_on(criteria: Sequence[Criterion], answer: Answer) -> list[MarkedCriterion]:
    """Find a row's marks for these criteria by their wording, since a key may list them in another order."""
    worded = defaultdict(list)
    for marked in answer.criteria:
        worded[folded(marked.criterion.text)].append(marked)
    return [own.pop(0) if (own := worded[folded(one.text)]) else MarkedCriterion(criterion=one) for one in criteria]


def _marked(attempt: Answer, marked: MarkedCriterion) -> Answer:
    outcomes = marked.outcomes or (Outcome.UNSCORED,)
    return replace(
        attempt,
        criteria=(),
        repeats=(),
        recorded=tuple(map(is_met, outcomes)),
        outcomes=outcomes,
        marks=(),
        human=marked.human,
        human_mark=None,
        human_unsure=False,
        extra={name: value for name, value in attempt.extra.items() if name not in _columns(marked.criterion)},
    )


def _columns(criterion: Criterion) -> dict[str, object]:
    """A prompt or a function can name these."""
    points = int(criterion.points) if criterion.points.is_integer() else criterion.points
    return {"criterion": criterion.text, "points": points, "tags": list(criterion.tags)}
