"""The words of an answer, searchable for a term in any of its spellings."""

import re
from functools import cached_property, lru_cache
from itertools import pairwise

from judgeaudit.text.terms import spelled_out, term, terms

_PHRASE_END = re.compile(r"[,;:()\"\n]|(?<=\w\w)\.")  # "cold soup, hot tea"
_CAPITALISED = re.compile(r"\b[A-Z]\w*")  # "Holt"
_LONG_NAME = re.compile(r"\b[A-Z]\w*(?:(?: (?:of|the|and|for)){0,2}[ -][A-Z]\w*)+")  # "Museum of Modern Art"
_SUFFIXES = frozenset(
    {"er", "r", "or", "per", "ner", "mer", "ist", "ship", "hood", "ful", "ic", "al", "ism", "ment", "i", "ation"}
)
_SHORTEST_ROOT = 4
_SHORTEST_MISSPELLING = 6


class Vocabulary:
    def __init__(self, text: str) -> None:
        self.text = text
        self.terms = frozenset(terms(text))

    @cached_property
    def phrases(self) -> list[list[str]]:
        """Runs of words that no punctuation breaks."""
        return [spelled_out(phrase) for phrase in _PHRASE_END.split(self.text)]

    @cached_property
    def capitalised(self) -> set[str]:
        """In lower case, the words that are written with a capital."""
        return {word.lower() for word in _CAPITALISED.findall(self.text)}

    @cached_property
    def acronyms(self) -> set[str]:
        """What the names in the text would be abbreviated to."""
        return {found for name in _LONG_NAME.findall(self.text) for found in acronyms(name.removeprefix("The "))}

    def has(self, wanted: str) -> bool:
        if wanted in self.terms:
            return True
        if len(wanted) < _SHORTEST_ROOT or not wanted.isalpha():
            return False
        if any(_is_variant(wanted, found) for found in self.terms if found.startswith(wanted[:2])):
            return True
        # "Ice cream" gives "icecream".
        return any(found in wanted for found in self.terms if len(found) > 1) and any(
            term(a + b) == wanted for a, b in pairwise(spelled_out(self.text)) if wanted.startswith(a)
        )


@lru_cache(maxsize=16)
def vocabulary(text: str) -> Vocabulary:
    """One vocabulary serves all the facts that an answer is held to."""
    return Vocabulary(text)


def acronyms(name: str) -> set[str]:
    """Both "fbi" and "fboi" for "Federal Bureau of Investigation"."""
    initials = [part[0] for part in name.replace("-", " ").split()]
    return {"".join(found).lower() for found in (initials, list(filter(str.isupper, initials))) if len(found) > 1}


def _is_variant(a: str, b: str) -> bool:
    """Whether one term is the other with a further suffix, or with a slip of the pen inside it."""
    short, long = sorted((a, b), key=len)
    if len(short) >= _SHORTEST_ROOT and long.startswith(short) and long[len(short) :] in _SUFFIXES:
        return True
    if len(long) < _SHORTEST_MISSPELLING or len(long) - len(short) > 1 or a[-1] != b[-1]:
        return False
    at = next((i for i, (x, y) in enumerate(zip(short, long, strict=False)) if x != y), len(short))
    swapped = long[:at] + long[at : at + 2][::-1] + long[at + 2 :]
    # A changed letter is no slip: it makes Iceland of Ireland.
    return short in (long[:at] + long[at + 1 :], swapped)
