"""Names and their short forms: "Lincoln" and "Abe Lincoln" give "Abraham Lincoln"; "Mary Lincoln" does not."""

import re
from collections.abc import Iterator
from itertools import takewhile

from judgeaudit.text.english import GIVEN_NAMES
from judgeaudit.text.questions import Asked
from judgeaudit.text.terms import TRIMMING_TERMS, Vocabulary, term

_GENERATIONS = ("jr", "sr")
_INITIALS = re.compile(r"[^aeiouy\d]{2,3}")
_FULL_GIVEN_NAME = {term(short): term(full) for short, full in GIVEN_NAMES.items()}


def gives_name(name: tuple[str, ...], found: set[str], answer: Vocabulary, asked: Asked) -> bool:
    """Whether the answer has the name, given as its terms. `found` are those that it has in any spelling."""
    core = _core(name, asked)
    missing = [part for part in core if part not in found and part not in asked.terms]
    if not missing and (len(name) == 1 or not answer.terms.issuperset(found.intersection(name))):
        return True
    if missing and not _is_short_form(core, missing, found, asked):
        return False
    return any(_stands_clear(name, before, after, answer, asked) for before, after in _sightings(name, core, answer))


def _core(name: tuple[str, ...], asked: Asked) -> list[str]:
    """The name without its initials and trimmings. At the end of a person's name, "King" is no rank."""
    parts = [part for part in name if part not in _GENERATIONS] or list(name)
    core = [part for part in parts[:-1] if len(part) > 1 and part not in TRIMMING_TERMS]
    is_trimming = parts[-1] in TRIMMING_TERMS and asked.wants != "person"
    return core if core and is_trimming else [*core, parts[-1]]


def _is_short_form(core: list[str], missing: list[str], found: set[str], asked: Asked) -> bool:
    """The last word stands for a name, as does most of a title, or a person's first name alone."""
    if found.isdisjoint(core) or any(part.isdigit() for part in missing):
        return False
    if core[-1] in found:
        return True
    return missing == core[1:] if asked.wants == "person" else 3 * len(missing) <= len(core)


def _sightings(name: tuple[str, ...], core: list[str], answer: Vocabulary) -> Iterator[tuple[list[str], list[str]]]:
    """For each part of the name in the answer, the words that lead up to it and those that follow. Both hold it."""
    reach = len(name) + 2
    for phrase in answer.phrases:
        for index, word in enumerate(phrase):
            if term(word) in core:
                yield phrase[max(0, index - reach) : index + 1], phrase[index : index + reach + 1]


def _stands_clear(name: tuple[str, ...], before: list[str], after: list[str], answer: Vocabulary, asked: Asked) -> bool:
    """Whether no other name stands where a part of this one is left out."""
    at = name.index(term(after[0]))
    sides = [list(takewhile(_may_be_in_name, side)) for side in (before[::-1], after)]
    present = {term(word) for side in sides for word in side}
    for side, parts in zip(sides, (name[:at], name[at + 1 :]), strict=True):
        if asked.wants != "person":
            lacking = set(name) - present - (set() if parts else TRIMMING_TERMS)
        else:  # a middle name may go, and another may come
            lacking = set() if present.intersection(parts) - TRIMMING_TERMS else set(parts) - present
        neighbour = next((word for word in side if term(word) not in name and term(word) not in asked.terms), "")
        if neighbour.isdigit() and not parts:  # a number that only follows, as a verse follows its book
            continue
        if lacking and _displaces(neighbour, lacking, answer, asked):
            return False
    return True


def _may_be_in_name(word: str) -> bool:
    return bool(term(word)) or word in ("of", "the") or len(word) == 1


def _displaces(word: str, lacking: set[str], answer: Vocabulary, asked: Asked) -> bool:
    other = term(word)
    if not other or any(_same_given_name(other, part) for part in lacking):
        return False
    if asked.wants == "person" and (other in TRIMMING_TERMS or lacking <= TRIMMING_TERMS):
        return False
    return word in answer.capitalised or word.isdigit() or not answer.capitalised


def _same_given_name(a: str, b: str) -> bool:
    if _INITIALS.fullmatch(b):
        return a[0] in b
    return a.startswith(b) or b.startswith(a) or _FULL_GIVEN_NAME.get(a, a) == _FULL_GIVEN_NAME.get(b, b)
