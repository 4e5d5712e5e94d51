"""How a text stands to one fact."""

from typing import Literal

from judgeaudit.facts.amounts import find_amounts
from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.stance import yes_or_no
from judgeaudit.facts.tokens import stems

Mark = Literal["supported", "contradicted", "missing"]


def mark_fact(fact: str, text: str, question: str = "") -> Mark:
    """Whether the text supports the fact, contradicts it or leaves it out."""
    if fact.strip() == text.strip():
        return "supported"
    if (said := yes_or_no(fact)) is not None:
        return "missing" if yes_or_no(text) is None else "supported" if yes_or_no(text) == said else "contradicted"
    if dates := find_dates(fact):
        found = find_dates(text)
        return "supported" if any(map(dates[0].contains, found)) else "contradicted" if found else "missing"
    if amounts := find_amounts(fact):
        sizes = [amount.size for amount in find_amounts(text)]
        return "supported" if amounts[0].size in sizes else "contradicted" if sizes else "missing"
    wanted = set(stems(fact)) - set(stems(question)) or set(stems(fact))
    return "supported" if wanted and len(wanted & set(stems(text))) >= 0.6 * len(wanted) else "missing"


def same_answer(a: str, b: str, question: str = "") -> bool:
    """Whether two short answers differ only in wording."""
    return mark_fact(a, b, question) == mark_fact(b, a, question) == "supported"
