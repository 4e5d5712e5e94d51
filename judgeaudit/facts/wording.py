"""Whether a text says what a fact says, going by their words and names."""

import re
from functools import cached_property
from itertools import pairwise

from judgeaudit.facts.english import GIVEN_NAMES
from judgeaudit.facts.fact import Fact
from judgeaudit.facts.names import find_names
from judgeaudit.facts.questions import Asked
from judgeaudit.facts.terms import LIGHT_TERMS, RIVAL_TERMS, TRIMMING_TERMS, spelled_out, term, terms

_SAME_GIVEN_NAME = {term(short): term(full) for short, full in GIVEN_NAMES.items()}
_PHRASE_END = re.compile(r"[,;:()\"\n]|(?<=\w\w)\.")
_VAGUE = re.compile(r"\b(?:some(?:thing|one|where|body)?|(?:kind|sort|type) of|a certain|various|related to)\b", re.I)
_LONG_WORD = 6


class Wording:
    """The words of an answer, searchable for a term in any of its spellings."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.terms = frozenset(terms(text))

    @cached_property
    def phrases(self) -> list[list[str]]:
        """Runs of words that no punctuation breaks."""
        return [spelled_out(phrase) for phrase in _PHRASE_END.split(self.text)]

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        return list(pairwise(spelled_out(self.text)))

    @cached_property
    def initials(self) -> set[str]:
        return {found for name in find_names(self.text) for found in _initials(name.text)}

    def has(self, wanted: str) -> bool:
        if wanted in self.terms:
            return True
        if len(wanted) < _LONG_WORD - 1 or not wanted.isalpha():
            return False
        opening = wanted[:2]
        if any(_is_variant(wanted, found) for found in self.terms if found.startswith(opening)):
            return True
        # "Ice cream" gives "icecream".
        return any(term(a + b) == wanted for a, b in self._pairs if wanted.startswith(a))


def _is_variant(a: str, b: str) -> bool:
    """Whether one term is the other with a further suffix, or with a slip of the pen inside it."""
    short, long = sorted((a, b), key=len)
    if len(short) >= 4 and long.startswith(short) and long[len(short) :] in _SUFFIXES:
        return True
    if len(long) < _LONG_WORD or len(long) - len(short) > 1 or a[-1] != b[-1]:
        return False
    at = next((i for i, (x, y) in enumerate(zip(short, long, strict=False)) if x != y), len(short))
    swapped = long[:at] + long[at : at + 2][::-1] + long[at + 2 :]
    # A changed letter is no slip: it makes Iceland of Ireland.
    return short in (long[:at] + long[at + 1 :], swapped)


_SUFFIXES = {"er", "r", "or", "per", "ner", "mer", "ist", "ship", "hood", "ful", "ic", "al", "ian", "ism", "ment", "i"}


def _initials(name: str) -> set[str]:
    """ "lotr" and "lr" for "Lord of the Rings"."""
    parts = name.replace("-", " ").split()
    every, capitals = (part[0] for part in parts), (part[0] for part in parts if part[0].isupper())
    return {found.lower() for found in ("".join(every), "".join(capitals)) if len(found) > 1}


def found_terms(fact: Fact, answer: Wording) -> set[str]:
    """The fact's terms that the answer has, whether written apart, together or as initials."""
    found = {wanted for wanted in fact.terms if answer.has(wanted)}
    if len(found) == len(fact.terms):
        return found
    for a, b in pairwise(spelled_out(fact.text)):
        if term(a + b) in answer.terms:
            found |= {term(a), term(b)}
    for name in find_names(fact.text):
        if name.text.isupper():
            found |= set(terms(name.text)) if name.text.lower() in answer.initials else set()
        elif any(short.upper() in answer.text and term(short) in answer.terms for short in _initials(name.text)):
            found |= set(terms(name.text))
    return found & set(fact.terms)


def contrasts(fact: Fact, answer: Wording, asked: Asked) -> bool:
    """Whether the answer has, say, "blue" where the fact has "red"."""
    own = asked.terms | set(terms(fact.text))
    return any(
        wanted not in answer.terms and (RIVAL_TERMS.get(wanted, frozenset()) - own) & answer.terms
        for wanted in fact.terms
    )


def says(fact: Fact, answer: Wording, asked: Asked) -> bool:
    """Whether the answer has the fact's names and enough of its other words."""
    found = found_terms(fact, answer)
    if len(found) == len(fact.terms):
        return True
    named = [name for name in fact.names if _gives_name(name, found, answer, asked)]
    found |= {part for name in named for part in name if part in fact.terms}
    if len(named) < len(fact.names) and not (named and len(fact.terms) > 3) and len(fact.terms) < 6:
        return False
    given, wanted = len(found) + len(fact.values), len(fact.terms) + len(fact.values)
    if given >= _share_needed(wanted) * wanted:
        return True
    return 3 * given >= wanted and _is_abridgement(fact, found, answer, asked)


def _share_needed(wanted: int) -> float:
    """The longer a fact, the more ways there are to word it."""
    return 0.6 if wanted <= 3 else 0.5 if wanted < 10 else 0.35


def _is_abridgement(fact: Fact, found: set[str], answer: Wording, asked: Asked) -> bool:
    """Whether the answer is the fact cut short, with nothing else in the place of what is gone."""
    if _VAGUE.search(answer.text) or not (found or fact.values):
        return False
    foreign = answer.terms - asked.terms - LIGHT_TERMS - set(terms(fact.text))
    return len(foreign) < len(found) + len(fact.values)


def _gives_name(name: tuple[str, ...], found: set[str], answer: Wording, asked: Asked) -> bool:
    """Whether the answer has the name or a short form: "Lincoln" and "Abe Lincoln", but not "Mary Lincoln"."""
    core = [part for part in name if part not in TRIMMING_TERMS and (len(part) > 1 or part == name[-1])] or list(name)
    missing = [part for part in core if part not in found and part not in asked.terms]
    if not missing:
        return not _is_renamed(name, answer, asked) or all(part in found or part in asked.terms for part in name)
    if found.isdisjoint(core) or any(part.isdigit() for part in missing):
        return False
    ends = (core[0], core[-1]) if asked.wants == "person" else (core[-1],)
    keeps_most = len(core) >= 3 and len(missing) * 3 <= len(core)
    return (keeps_most or not found.isdisjoint(ends)) and not _is_renamed(name, answer, asked)


def _is_renamed(name: tuple[str, ...], answer: Wording, asked: Asked) -> bool:
    """Whether, wherever the answer has part of the name, another word stands in the place of a missing part."""
    lacking = [part for part in name if part not in answer.terms]
    for phrase in answer.phrases:
        for index, word in enumerate(phrase):
            if term(word) in name and not any(
                _displaces(other, lacking, answer, asked) for other in _neighbours(phrase, index, name, lacking)
            ):
                return False
    return True


def _neighbours(phrase: list[str], index: int, name: tuple[str, ...], lacking: list[str]) -> list[str]:
    """The words next to the name's run in the phrase, on each side on which a part of it is lacking."""
    at = name.index(term(phrase[index]))
    sides = (
        (phrase[max(0, index - len(name)) : index][::-1], name[:at]),
        (phrase[index + 1 : index + 1 + len(name)], name[at + 1 :]),
    )
    return [
        next((word for word in side if term(word) not in name), "")
        for side, parts in sides
        if any(part in lacking for part in parts)
    ]


def _displaces(word: str, lacking: list[str], answer: Wording, asked: Asked) -> bool:
    other = term(word)
    if not other or other in asked.terms or (other in TRIMMING_TERMS and asked.wants == "person"):
        return False
    if any(_same_given_name(other, part) for part in lacking):
        return False
    # Where the answer uses capitals, a word without one is no part of a name.
    return answer.text.islower() or word.title() in answer.text or word.upper() in answer.text


def _same_given_name(a: str, b: str) -> bool:
    return a.startswith(b) or b.startswith(a) or _SAME_GIVEN_NAME.get(a, a) == _SAME_GIVEN_NAME.get(b, b)
