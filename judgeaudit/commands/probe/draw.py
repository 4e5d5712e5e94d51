"""Which questions an audit uses."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence

from judgeaudit.errors import InputError
from judgeaudit.records import Question


def draw(questions: Sequence[Question], size: int | None, per_category: int | None, seed: int) -> list[Question]:
    """`size` questions in the categories' proportions, or `per_category` of each, or all.

    A question's place in the draw depends on its id alone, so a larger sample reuses a smaller one's cached calls.
    """
    if size is not None and per_category is not None:
        raise InputError("Give --sample or --per-category, not both.")
    wanted = per_category if size is None else size
    if wanted is None:
        return list(questions)
    if wanted < 1:
        raise InputError(f"A sample needs at least 1 question, not {wanted}.")
    categories: defaultdict[str, list[str]] = defaultdict(list)
    for question in sorted(questions, key=lambda question: lot(question.id, seed)):
        categories[question.category].append(question.id)
    sizes = {name: len(ids) for name, ids in categories.items()}
    quotas = dict.fromkeys(sizes, wanted) if size is None else _apportion(sizes, size)
    chosen = {id_ for name, ids in categories.items() for id_ in ids[: quotas[name]]}
    return [question for question in questions if question.id in chosen]


def lot(name: str, seed: int) -> bytes:
    return hashlib.sha256(f"{seed}:{name}".encode()).digest()


def _apportion(sizes: Mapping[str, int], seats: int) -> dict[str, int]:
    """Whole shares of `seats`, with what is left going to the largest remainders."""
    total = sum(sizes.values())
    quotas = {name: size * seats // total for name, size in sizes.items()}
    by_remainder = sorted(sizes, key=lambda name: (-(sizes[name] * seats % total), name))
    for name in by_remainder[: seats - sum(quotas.values())]:
        quotas[name] += 1
    return quotas
