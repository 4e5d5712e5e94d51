"""Reading what could be labelled: systems' answers, the criteria of those answers, or pairs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from judgeaudit.commands.label.draw import Lot, SystemDraw, Unit, units_of
from judgeaudit.commands.label.kinds import Kind
from judgeaudit.commands.label.pages import Exhibit, record_id
from judgeaudit.commands.label.strata import sort_pair
from judgeaudit.commands.pairwise import gather_pairs
from judgeaudit.crowd import digest
from judgeaudit.errors import InputError
from judgeaudit.formats.criteria import criterion_id
from judgeaudit.formats.pairs import SHARES, Pair, holds_pairs
from judgeaudit.records import Answer, Outcome
from judgeaudit.runs.job import Job
from judgeaudit.runs.systems import System, Systems, each_system
from judgeaudit.scoring.grades import Graded, with_users_columns

_HEAVY = 1.5  # A criterion is heavy if it weighs this many times the mean.
_OUTCOMES = {"a": Outcome.CORRECT, "b": Outcome.WRONG, "tie": Outcome.UNCERTAIN, None: Outcome.UNSCORED}


@dataclass(frozen=True)
class Batch:
    """One system's answers or criteria, or all the pairs, before any is drawn."""

    kind: Kind
    system: SystemDraw
    exhibits: Mapping[str, Exhibit]  # These go by the units' ids. A missing answer has none.
    labels: Mapping[str, float | None]  # These came with the input, and None is undecided.
    by_a_model: bool


def are_pairs(job: Job, given: Systems) -> bool:
    return "answer" not in job.mapping and any(holds_pairs(one, job.mapping) for one in each_system(given))


def system_batch(name: str, system: System, graded: Sequence[Graded], kind: Kind) -> Batch:
    """Take a system's answers, or else their criteria, as the units."""
    units, graded = (units_of(graded), graded) if kind == "answer" else _criteria(graded)
    if not units and kind == "criterion":
        raise InputError(f"{name} has no marked criteria with points on offer. Mark them with `judgeaudit grade`.")
    exhibits = {
        unit.id: Exhibit(one.question, one.answer) for unit, one in zip(units, graded, strict=True) if one.answer
    }
    return Batch(
        kind=kind,
        system=SystemDraw(name=name, sha256=system.results.sha256, grading=system.grading, units=units),
        exhibits=exhibits,
        labels={id_: own.human for id_, (_, own, _) in exhibits.items() if own.human is not None or own.human_unsure},
        by_a_model=any(answer.by_a_model for answer in system.results.answers),
    )


def pair_batch(job: Job, given: Systems) -> Batch:
    """Read judged pairs. Those of a system with itself are no part of a win rate, and are left out."""
    pairs, files = gather_pairs(job, given, baseline=None)
    pairs = [pair for pair in pairs if pair.system_a != pair.system_b]
    if len(files) > 1:
        raise InputError("Give one file or run of pairs. `judgeaudit pairwise` joins several into one run.")
    [file] = files
    if all(pair.value is None for pair in pairs):
        raise InputError(
            f"{file.origin} has no verdict on a pair of two systems. Name their column with --map verdict=COLUMN, or "
            "run `judgeaudit pairwise --judge JUDGE` on it and give that run's folder."
        )
    shown = list(map(_pair_unit, pairs))
    return Batch(
        kind="pair",
        system=SystemDraw(name="pairs", sha256=file.sha256, grading=file.grading, units=tuple(u for u, _ in shown)),
        exhibits={unit.id: exhibit for unit, exhibit in shown},
        labels={pair.id: SHARES[pair.human] for pair in pairs if pair.human},
        by_a_model=file.labelled_by_model,
    )


def row_of(unit: Unit, exhibit: Exhibit) -> dict[str, Any]:
    """Write a unit as reports and `calibrate` will read it, without any label that it came with."""
    question, answer, rival = exhibit
    row = {"id": unit.id, **question.columns()}
    if rival is not None:
        return row | dict(
            zip(
                ("answer_b", "answer_a") if unit.swapped else ("answer_a", "answer_b"),
                (answer.text, rival),
                strict=True,
            )
        )
    answer = replace(answer, human=None, human_mark=None, human_unsure=False)
    row |= {"answer": answer.text} | dict.fromkeys(("system", "labelled_by", "gold_is_wrong"))
    if not question.criterion:
        return with_users_columns(row | {"verdict": answer.recorded}, question, answer)
    marked = question.criterion.model_dump(mode="json") | {"verdicts": answer.outcomes}
    row = {name: value for name, value in row.items() if name not in ("gold", "golds")}
    return answer.extra | row | {"criterion": question.criterion.text, "criteria": [marked]}


def _criteria(graded: Sequence[Graded]) -> tuple[tuple[Unit, ...], list[Graded]]:
    """Make a unit of each criterion that bears on `points`, and return those with the criteria's own marks."""
    found = [(item.question.id, *one) for item in graded for one in _weighed(item)]
    parts = [part for *_, part in found]
    usual = fmean(abs(weight) for _, _, weight, _ in found) if found else 0
    units = []
    for unit, (question, id_, weight, _) in zip(units_of(parts), found, strict=True):
        # An answer's text is not kept for each of its criteria. Only that it is empty is.
        own = {"id": id_, "question": question, "weight": weight, "answer": None if unit.answer else unit.answer}
        band = "penalty" if weight < 0 else "heavy" if weight > _HEAVY * usual else ""
        units.append(unit.model_copy(update=own).with_lot(band=band))
    return tuple(units), parts


def _weighed(item: Graded) -> Iterator[tuple[str, float, Graded]]:
    """Give each criterion's id, and its share of the points that its question offers."""
    on_offer = math.fsum(one.points for one in item.question.criteria if one.points > 0)
    for number, (criterion, part) in enumerate(zip(item.question.criteria, item.parts, strict=False), 1):
        if criterion.points and on_offer:
            yield criterion_id(item.question, number), criterion.points / on_offer, part


def _pair_unit(pair: Pair) -> tuple[Unit, Exhibit]:
    """Order a pair's answers by a hash of their words, so that its page is the same whichever way its row has them."""
    question = pair.question
    a, b = (
        (digest(question.text, text.split()), digest(pair.id, system))
        for text, system in ((pair.answer_a, pair.system_a), (pair.answer_b, pair.system_b))
    )
    first, second = (pair.answer_b, pair.answer_a) if b < a else (pair.answer_a, pair.answer_b)
    exhibit = Exhibit(question, Answer(text=first, where=pair.id, extra=dict(pair.columns)), second)
    sorting = sort_pair(1 - pair.value if b < a and pair.value is not None else pair.value)
    unit = Unit(
        id=pair.id,
        category=question.category,
        group=question.group,
        outcome=_OUTCOMES[pair.preference],
        share=pair.value,
        record=record_id(*exhibit),
        lot=Lot(stratum=sorting.stratum, firm=sorting.firm),
        question=question.id,
        systems=(pair.system_a, pair.system_b),
        swapped=b < a,
    )
    return unit, exhibit
