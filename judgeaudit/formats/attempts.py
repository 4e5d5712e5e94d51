"""Which rows are about the same question, where no key says, and which are repeated attempts at it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.values import folded
from judgeaudit.records import UNCATEGORISED, Answer, Criterion, Question

_RUN_COLUMNS = {"epoch", "repeat", "run", "run_id", "trial", "attempt", "seed"}
_SYSTEM_COLUMNS = {"model", "model_name", "model_id", "provider", "system_name", "method", "agent"}


def as_attempts(answers: Sequence[Answer], ids: Sequence[str | None] | None = None) -> list[Answer]:
    """Make one answer of a question's rows, if they number their runs or most questions have several.

    A stray second row is no run, and nor are labelled rows, since a label is of one answer alone. `ids` are those of
    the rows' questions in a key, if there is one.
    """
    rows: defaultdict[object, list[Answer]] = defaultdict(list)
    for position, answer in enumerate(answers):
        identity = ids[position] and (ids[position], answer.group) if ids else _identity(answer)
        rows[identity or position].append(answer)
    repeated = [same for same in rows.values() if len(same) > 1]
    if not repeated or any(answer.human is not None for answer in answers):
        return list(answers)
    varying = {name for same in repeated for one in same for name in one.extra if _varies(name, same)}
    if systems := sorted(name for name in varying if plain_name(name) in _SYSTEM_COLUMNS):
        raise InputError(
            f"{repeated[0][1].where}: it answers a question again, and rows differ in `{systems[0]}`. If that names "
            f"the system, use `judgeaudit compare` with --map system={systems[0]}. If they are runs, rename it `run`."
        )
    numbering = {name for name in varying if plain_name(name) in _RUN_COLUMNS}
    if not numbering and not _are_runs(repeated, len(rows), by_wording=not ids and not repeated[0][0].id):
        return list(answers)
    return [_merged(same, numbering) for same in rows.values()]


def _are_runs(repeated: Sequence[Sequence[Answer]], questions: int, by_wording: bool) -> bool:
    """Tell whether most questions are repeated. With no ids, several must be repeated alike, as a rerun does it.

    Otherwise the rows may be a list of different answers to try on a judge, each of which wants its own verdict.
    """
    if not by_wording:
        return 2 * len(repeated) > questions
    return questions > 1 and 2 * max(Counter(map(len, repeated)).values()) > questions


def _identity(answer: Answer) -> object:
    """Return what rows of one question share. With no id, that takes in other columns, since a passage may differ."""
    if answer.id:
        return answer.id, _meaning(answer)
    others = [value for name, value in answer.extra.items() if plain_name(name) not in _RUN_COLUMNS | _SYSTEM_COLUMNS]
    asked = (_meaning(answer), answer.golds, answer.choices, _criteria(answer), answer.category, repr(others))
    return answer.question and asked


def _varies(column: str, same: Sequence[Answer]) -> bool:
    return any(answer.extra.get(column) != same[0].extra.get(column) for answer in same)


def _merged(same: Sequence[Answer], numbering: set[str]) -> Answer:
    first, *repeats = attempts = sorted(same, key=lambda answer: answer.failure is not None)

    def mean(field: str) -> float | None:
        known = [value for answer in attempts if (value := getattr(answer, field)) is not None]
        return fmean(known) if known else None

    return replace(
        first,
        repeats=tuple(repeats),
        recorded=tuple(verdict for answer in attempts for verdict in answer.recorded),
        outcomes=tuple(outcome for answer in attempts for outcome in answer.outcomes),
        marks=tuple(mark for answer in attempts for mark in answer.marks),
        latency_ms=mean("latency_ms"),
        tokens=mean("tokens"),
        cost=mean("cost"),
        extra={name: value for name, value in first.extra.items() if name not in numbering},
    )


def questions_from(answers: Sequence[Answer], many_rows: bool) -> Iterable[Question]:
    """Make each row's question where there is no key. Ids that start again in each file or group are told apart."""
    meanings = defaultdict(set)
    for answer in answers:
        if answer.id and answer.question:
            meanings[answer.id].add(_meaning(answer))
    spellings: dict[str, str] = {}  # Files may spell one category differently.
    for answer, made_id in zip(answers, _made_ids(answers, many_rows), strict=True):
        category = answer.category or UNCATEGORISED
        shared = len(meanings.get(answer.id or "", ())) > 1
        yield Question(
            id=f"{answer.id}-{_digest(_meaning(answer))}" if shared else answer.id or made_id,
            text=answer.question or "",
            golds=answer.golds or ("",),
            all_required=answer.all_required,
            category=spellings.setdefault(plain_name(category), category),
            group=answer.group,
            unanswerable=answer.unanswerable,
            choices=answer.choices,
            criteria=_criteria(answer),
        )


def ids_name_rows(answers: Sequence[Answer]) -> bool:
    """Tell whether most ids share their question and gold with another id. A real key repeats only a few."""
    own = [answer for answer in answers if answer.question and answer.in_key is None]  # Saved probes have a key's ids.
    asked = {(answer.id, (_meaning(answer), answer.golds, _criteria(answer))) for answer in own}
    ids = Counter(question for _, question in asked)
    return 2 * sum(count for count in ids.values() if count > 1) > len(asked)


def _meaning(answer: Answer) -> tuple[str | None, str]:
    return answer.group, folded(answer.question)


def _criteria(answer: Answer) -> tuple[Criterion, ...]:
    return tuple(marked.criterion for marked in answer.criteria)


def _digest(identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:12]


def _made_ids(answers: Sequence[Answer], many_rows: bool) -> Iterable[str]:
    """Make ids from conversation and wording, which are the same in every file that has the question."""
    seen: Counter[str] = Counter()
    for position, answer in enumerate(answers, 1):
        identity = (answer.group, folded(answer.question) or position, answer.golds if many_rows else ())
        stem = _digest((identity, _criteria(answer)) if answer.criteria and not answer.golds else identity)
        seen[stem] += 1
        yield stem if many_rows or seen[stem] == 1 else f"{stem}-{seen[stem]}"
