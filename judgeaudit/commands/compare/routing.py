"""The score of sending each category to its best system: on the questions that chose them, and on others."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum

from judgeaudit.records import Question, Record
from judgeaudit.scoring.comparison import in_common
from judgeaudit.stats import Bounds, Observation, Rate, paired, question_rate

_MOST_FOLDS = 10

_Shares = Mapping[str, Mapping[str, Bounds]]  # The keys are systems, and then the questions' ids.


class Routing(Record):
    in_sample: Rate  # The table is chosen on the very questions that it is scored on.
    held_out: Rate  # Each fold is scored by a table that was chosen on the others.
    best_single: Rate  # This is held out too, with one system for every category.
    gain: Rate  # This is `held_out` minus `best_single`.
    table: dict[str, str]  # Each category's system is chosen on all the questions.
    folds: int
    by_group: bool  # Where the questions have no groups, the folds are of questions.
    tables_changed: int  # This many folds chose another table.
    changes: dict[str, int]  # This is the same count for each category.


def measure_routing(systems: Mapping[str, Sequence[Observation]], seed: int) -> Routing | None:
    """Route the questions that every system has. With only one category there is nothing to route, and it is None."""
    common = in_common(systems)
    shares = {name: {id_: bounds for id_, (_, bounds) in own.items()} for name, own in common.items()}
    questions = [question for question, _ in common[min(common)].values()]
    if len({question.category for question in questions}) < 2:
        return None
    by_group = len({question.group for question in questions}) > 1
    folds = _folds(questions, by_group, seed)
    table, tables, routed, single = _table(shares, questions), [], [], []
    for fold in folds:
        others = [question for other in folds if other is not fold for question in other]
        best = _best(shares, others, others)
        tables.append(dict.fromkeys(table, best) | _table(shares, others))
        routed += [(question, shares[tables[-1][question.category]][question.id]) for question in fold]
        single += [(question, shares[best][question.id]) for question in fold]
    groups = [question.group for question, _ in routed]
    return Routing(
        in_sample=question_rate((question, shares[table[question.category]][question.id]) for question in questions),
        held_out=question_rate(routed),
        best_single=question_rate(single),
        gain=paired([share for _, share in routed], [share for _, share in single], groups, seed).delta,
        table=table,
        folds=len(folds),
        by_group=by_group,
        tables_changed=sum(own != table for own in tables),
        changes={category: sum(own[category] != system for own in tables) for category, system in table.items()},
    )


def _folds(questions: Sequence[Question], by_group: bool, seed: int) -> list[list[Question]]:
    units = defaultdict(list)
    for question in questions:
        units[question.group if by_group and question.group is not None else f"question {question.id}"].append(question)
    names = sorted(units)
    random.Random(seed).shuffle(names)
    count = min(_MOST_FOLDS, len(names))
    return [[question for name in names[fold::count] for question in units[name]] for fold in range(count)]


def _table(shares: _Shares, questions: Sequence[Question]) -> dict[str, str]:
    members = defaultdict(list)
    for question in questions:
        members[question.category].append(question)
    return {category: _best(shares, members[category], questions) for category in sorted(members)}


def _best(shares: _Shares, questions: Sequence[Question], wider: Sequence[Question]) -> str:
    """Pick the best system. A tie goes to the better on the wider questions, and then to the first by name."""

    def total(name: str, over: Sequence[Question]) -> float:
        return round(fsum(own.least for question in over if (own := shares[name][question.id]).scored), 9)

    totals = {name: total(name, questions) for name in shares}
    level = sorted(name for name in shares if totals[name] == max(totals.values()))
    return level[0] if len(level) == 1 else max(level, key=lambda name: total(name, wider))
