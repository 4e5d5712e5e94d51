"""Proper names and titles, known by their capitals and quotation marks, and the names of countries and states.

The countries and states come from pycountry and countryinfo, through scripts/make_tables.py.
"""

import json
import re
from dataclasses import dataclass
from importlib.resources import files

from judgeaudit.text.english import first_of_each
from judgeaudit.text.periods import MONTHS, WEEKDAYS
from judgeaudit.text.tokens import plain, stem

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
    """The words that start with a capital in any alphabet, without a possessive's ending."""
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


_TABLES = json.loads(files("judgeaudit.text").joinpath("places.json").read_bytes())
# Each name with its ISO code: "FR" for a country, "US-OH" for a state.
_REGIONS: dict[str, str] = _TABLES["regions"] | {"usa": "US", "us": "US", "uk": "GB", "uae": "AE", "holland": "NL"}
_POSTAL_CODES: dict[str, str] = _TABLES["codes"]

# Each adjective with its country or continent.
NATIONALITIES: dict[str, str] = _TABLES["adjectives"] | first_of_each("""
    africa african, america american usa, asia asian, europe european, argentina argentine, britain british uk,
    england english, iceland icelandic, korea korean, netherlands holland
""")
TWO_WORD_REGIONS = sorted(name for name in _REGIONS if re.fullmatch(r"(?:new|north|south|west) \w+", name))
TWO_WORD_REGIONS += [f"{part} america" for part in ("north", "south", "central", "latin")]

_REGION_NAME = re.compile(r"(?:the )?[A-Z][\w.]*(?: [A-Z]\w*)*")  # "the United States"


def is_region(name: str) -> bool:
    """Whether the name is that of a country or state, such as ends an address."""
    return bool(_code(name))


def is_namesake(address: str, text: str) -> bool:
    """Whether the text puts the town of "Portland, Maine" in another state or country."""
    town, _, region = address.rstrip(".").rpartition(", ")
    if not town or not (code := _code(region)) or region.lower() in text.lower():
        return False
    following = (_REGION_NAME.match(rest) for rest in text.split(f"{town}, ")[1:])
    others = [other for name in following if name and (other := _code(name[0]))]
    return bool(others) and not any(code.startswith(other) or other.startswith(code) for other in others)


def _code(name: str) -> str:
    name = plain(name).replace(".", "").strip()
    return _POSTAL_CODES.get(name) or _REGIONS.get(name.lower().removeprefix("the "), "")
