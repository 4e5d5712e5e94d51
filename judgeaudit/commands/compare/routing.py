"""The score of sending each category to its best system: on the questions that chose them, and on others."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum

from judgeaudit.records import Question, Record
from judgeaudit.stats import Observation, Rate, paired, question_means, question_rate

_MOST_FOLDS = 10

_Shares = Mapping[str, Mapping[str, float]]  # by system, then by the question's id


class Routing(Record):
    in_sample: Rate  # the table is chosen on the very questions that it is scored on
    held_out: Rate  # each fold is scored by a table that was chosen on the others
    best_single: Rate  # likewise, with one system for every category
    gain: Rate  # held out, over the best single system
    table: dict[str, str]  # the system for each category, chosen on all the questions
    folds: int
    by_group: bool  # false where the questions have no groups, so that the folds are of questions
    tables_changed: int  # the folds whose table is not that one
    changes: dict[str, int]  # the same, for each category


def measure_routing(systems: Mapping[str, Sequence[Observation]], seed: int) -> Routing | None:
    """On the questions that every system has. None where there is one category, and so nothing to route."""
    means = {name: question_means(observations) for name, observations in systems.items()}
    shares = {name: {id_: share for id_, (_, share) in own.items()} for name, own in means.items()}
    common = sorted(set.intersection(*map(set, shares.values())))
    questions = [means[min(means)][id_][0] for id_ in common]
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
    return Routing(
        in_sample=question_rate((question, shares[table[question.category]][question.id]) for question in questions),
        held_out=question_rate(routed),
        best_single=question_rate(single),
        gain=paired([share for _, share in routed], [share for _, share in single], seed=seed).delta,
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
    """A tie goes to the system that is better on the wider questions, and then to the first by name."""

    def total(name: str, over: Sequence[Question]) -> float:
        return round(fsum(shares[name][question.id] for question in over), 9)

    totals = {name: total(name, questions) for name in shares}
    level = sorted(name for name in shares if totals[name] == max(totals.values()))
    return level[0] if len(level) == 1 else max(level, key=lambda name: total(name, wider))
