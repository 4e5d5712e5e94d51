"""Whether two short answers are the same answer."""

from judgeaudit.facts.amounts import Amount
from judgeaudit.facts.fact import without_values
from judgeaudit.facts.negation import negations
from judgeaudit.facts.stance import yes_or_no
from judgeaudit.facts.terms import terms
from judgeaudit.facts.tokens import identical, plain, words
from judgeaudit.facts.values import Value, find_values

# Small words that change an answer.
_TELLING_WORDS = frozenset({"before", "after", "or", "more", "most", "over", "under", "up", "down", "off", "until"})


def same_answer(a: str, b: str, question: str = "") -> bool:
    """Whether two short answers differ only in wording. Strict: a further detail makes another answer."""
    if identical(a, b):
        return True
    if yes_or_no(a) is not None or yes_or_no(b) is not None:
        return yes_or_no(a) == yes_or_no(b)
    asked = frozenset(terms(question))
    (values, said), (other_values, other_said) = _content(plain(a)), _content(plain(b))
    if values != other_values or negations(plain(a)) != negations(plain(b)):
        return False
    if values or said - asked or other_said - asked:
        return said - asked == other_said - asked
    return bool(said) and said == other_said  # each picks one of the question's own options


def _content(text: str) -> tuple[set[tuple[object, ...]], set[str]]:
    values = find_values(text)
    rest = without_values(text, values)
    return {_identity(value) for value in values}, {*terms(rest), *_TELLING_WORDS.intersection(words(rest))}


def _identity(value: Value) -> tuple[object, ...]:
    if isinstance(value, Amount):
        return round(value.size, 6), value.measures, value.upper
    return value.first, value.last, value.has_year
