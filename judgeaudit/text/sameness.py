"""Whether two short answers are the same answer."""

import re

from judgeaudit.text.codes import find_codes
from judgeaudit.text.exact_numbers import plain_notation
from judgeaudit.text.lists import list_items
from judgeaudit.text.maths import is_expression, same_expression, short_gold
from judgeaudit.text.names import find_names
from judgeaudit.text.negation import negations
from judgeaudit.text.stance import yes_or_no
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import identical, plain, words
from judgeaudit.text.values import find_values, identity, is_figure, without_values

# Small words that change an answer.
_TELLING_WORDS = frozenset({"before", "after", "or", "more", "most", "over", "under", "up", "down", "off", "until"})
_RELATION = re.compile(r"[<>]=?|[≤≥≠]|!=")  # x < 5, n ≥ 3
_RELATIONS = {"<=": "≤", ">=": "≥", "!=": "≠"}
_STANCE_TERMS = frozenset(terms("yes no not likely probably"))


def same_answer(a: str, b: str, question: str = "") -> bool:
    """Whether two short answers differ only in wording. Strict: a further detail makes another answer."""
    a, b = short_gold(a), short_gold(b)
    if any(is_expression(text) and not is_figure(text) for text in (a, b)):
        return _same_maths(a, b)
    a, b = plain_notation(a), plain_notation(b)
    if identical(a, b):
        return True
    if relations(a) != relations(b):
        return False
    codes, other_codes = set(find_codes(a, question)), set(find_codes(b, question))
    if codes and other_codes and codes != other_codes:
        return False
    asked = frozenset(terms(question))
    if yes_or_no(a) is not None or yes_or_no(b) is not None:
        # A bare yes agrees with any yes, but "Yes, a cat" is not "Yes, a dog".
        details, other_details = ({*terms(plain(text))} - asked - _STANCE_TERMS for text in (a, b))
        return yes_or_no(a) == yes_or_no(b) and (details <= other_details or other_details <= details)
    (values, said), (other_values, other_said) = _content(plain(a)), _content(plain(b))
    if values != other_values or negations(plain(a)) != negations(plain(b)):
        return False
    if _are_swapped(plain(a), plain(b)):
        return False
    if values or said - asked or other_said - asked:
        return said - asked == other_said - asked
    return bool(said) and said == other_said  # each picks one of the question's own options


def relations(text: str) -> list[str]:
    """The signs that compare, which no word carries."""
    return [_RELATIONS.get(sign, sign) for sign in _RELATION.findall(text)]


def _same_maths(a: str, b: str) -> bool:
    try:
        return all(is_expression(text) or is_figure(text) for text in (a, b)) and same_expression(a, b)
    except TimeoutError:
        return False


def _content(text: str) -> tuple[set[tuple[object, ...]], set[str]]:
    values = find_values(text)
    rest = without_values(text, values)
    return {identity(value) for value in values}, {*terms(rest), *_TELLING_WORDS.intersection(words(rest))}


def _are_swapped(a: str, b: str) -> bool:
    """Whether the same words are put together differently: "Ana paid Ben", or "2 ducks and 3 hens"."""
    items, other_items = list_items(a), list_items(b)
    if len(items) == len(other_items) > 1 and len(find_values(a)) > 1:
        return not all(any(_content(item) == _content(other) for other in other_items) for item in items)
    names, other_names = ([terms(name.text) for name in find_names(text)] for text in (a, b))
    return len(items) == len(other_items) == 1 and names != other_names and sorted(names) == sorted(other_names)
