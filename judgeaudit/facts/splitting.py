"""A gold's atomic facts."""

from judgeaudit.facts.lists import list_items
from judgeaudit.facts.stance import yes_or_no


def split_facts(question: str, gold: str) -> tuple[str, ...]:
    """The facts that a right answer must give. A gold that yields none is one fact."""
    return (gold,) if yes_or_no(gold) is not None else tuple(list_items(gold)) or (gold,)
