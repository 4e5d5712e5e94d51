"""Proper names and titles, known by their capitals and quotation marks."""

import re
from dataclasses import dataclass

from judgeaudit.text.periods import MONTHS, WEEKDAYS
from judgeaudit.text.tokens import stem

# "J.K.", "Dr.", "O'Neill"
_CAPITALISED = (
    r"(?:(?:[A-Z]\.){1,4}|(?:Mr|Mrs|Ms|Dr|St|Mt)\.|[A-Z](?:\+\+|[+#])(?!\w)|[A-ZÀ-ÖØ-Þ]\w*(?:[-'’](?!s\b)\w+)*)"
)
_LINK = r"(?: (?:of|the|de|del|da|di|van|von|der|la|le|al|bin|&)){0,2} "  # "Ludwig van Beethoven"
# "Bank of England", or a title in quotation marks
_NAME = re.compile(rf'["“](?P<quoted>[^"“”\n]{{1,100}}?)[,.]?["”]|\b{_CAPITALISED}(?:{_LINK}{_CAPITALISED})*')
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\s*\"'(-]*$")  # the ". " before a capital that shows nothing
_LETTERS = re.compile(r"[^\W\d_]+")  # "Łucja"
_NO_NAMES = {*MONTHS, *WEEKDAYS, "Yes"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Name:
    """A name, and where `text[start:end]` gives it, without any quotation marks."""

    text: str
    start: int
    end: int
    quoted: bool = False
    certain: bool = True  # False for one word that opens a sentence, whose capital proves nothing


def find_names(text: str) -> list[Name]:
    """Every name in order. Months and weekdays are none."""
    return [name for match in _NAME.finditer(text) if (name := _name(match))]


def capitalised_words(text: str) -> list[str]:
    """In any alphabet, and without a possessive's ending."""
    return [word for word in _LETTERS.findall(text) if word[0].isupper()]


def _name(match: re.Match[str]) -> Name | None:
    if match["quoted"]:
        return Name(text=match["quoted"], start=match.start("quoted"), end=match.end("quoted"), quoted=True)
    parts = match[0].split(" ")
    opens = bool(_SENTENCE_START.search(match.string[max(0, match.start() - 8) : match.start()]))
    kept = next((index for index, part in enumerate(parts) if _may_name(part)), None)
    if kept is None:
        return None
    name = " ".join(parts[kept:])
    certain = not opens or len(parts) > 1 or not name[1:].islower()
    return Name(text=name, start=match.end() - len(name), end=match.end(), certain=certain)


def _may_name(word: str) -> bool:
    return word not in _NO_NAMES and (bool(stem(word.lower().replace("’", "'"))) or (word.isupper() and len(word) > 1))
