"""Golds of very many facts, such as a table. Each is held to the few lines that bear on it, so time stays linear."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from judgeaudit.text.facts import list_items
from judgeaudit.text.stance import affirmed
from judgeaudit.text.terms import terms
from judgeaudit.text.values import Value, find_values, identity

MANY = 24  # facts in a gold, or values in a fact
_NEAREST = 3  # lines that a fact is held to
_CANDIDATES = 20  # lines looked at for each of its terms
_LONGEST_LINE = 300  # characters


def rows(facts: Sequence[str], sentences: Sequence[str]) -> Iterator[tuple[str, list[str], frozenset[str]]]:
    """Each fact, the lines that share most with it, and the terms there and beside it that other facts have."""
    lines = [line for sentence in sentences for line in _lines(sentence)]
    holders: dict[object, list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        for key in _keys(line):
            holders[key].append(number)
    uses = Counter(term for fact in facts for term in set(terms(fact)))
    for fact, previous in zip(facts, [facts[-1], *facts], strict=False):
        scores: dict[int, float] = defaultdict(float)
        for key in _keys(fact):
            for number in holders[key][:_CANDIDATES]:
                scores[number] += 1 / len(holders[key])  # a rare term points to its line
        best = sorted(scores, key=lambda number: (-scores[number], number))[:_NEAREST]
        near = [lines[number] for number in sorted(best) if scores[number] >= 0.75 * scores[best[0]]]
        if best and 1 < len(find_values(fact)) <= len(find_values(lines[best[0]])):
            near = [lines[best[0]]]  # a whole row, which may not borrow figures from others
        own = set(terms(fact))
        shared = {term for term in own.union(*map(terms, near)) if uses[term] > (term in own)}
        yield fact, near, frozenset(shared.union(terms(previous)))


def has_all(values: Sequence[Value], sentences: Sequence[str]) -> bool:
    """Whether the sentences have all the values, exactly and in their order."""
    given = (identity(value) for sentence in sentences for value in find_values(sentence))
    return all(identity(value) in given for value in values)


def _lines(sentence: str) -> list[str]:
    return list_items(affirmed(sentence)) if len(sentence) > _LONGEST_LINE else [sentence]


def _keys(text: str) -> list[object]:
    return list(dict.fromkeys([*terms(text), *map(identity, find_values(text))]))
