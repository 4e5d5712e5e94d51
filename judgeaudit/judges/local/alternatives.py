"""The other forms of a fact that would do as well: its aliases, its options, and its core without incidental detail."""

import re
from functools import lru_cache

from judgeaudit.text.facts import list_items
from judgeaudit.text.names import find_names, is_region
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.questions import Asked
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.tokens import plain
from judgeaudit.text.values import find_values, is_one_value

_ASIDE = re.compile(r" ?\(([^()]{1,200})\)")
_ALSO_RIGHT = re.compile(r"\. ([^.]{1,200}?) (?:is|are) also (?:acceptable|accepted|correct)\.?", re.IGNORECASE)
_OR = re.compile(r",? or (?!(?:more|less|so|not)\b)| OR | / ")
_WITHIN = re.compile(r", | (?:in|near|at) ")
_INSTRUCTION = re.compile(r"^.{0,30}\bshould (?:state|contain|mention|include|say)(?: that|:) ")
_SHORT = 4  # terms in an alternative that stands alone
_NAME = r"(?P<core>[A-Z][\w.'-]*(?: [A-Z][\w.'-]*)*)"
_FULL_NAME = r"(?P<core>[A-Z][\w.'-]*(?: [A-Z][\w.'-]*)+)"
# "the poet Ana Holt", "Ana Holt of Leeds"
_DESCRIBED_PERSON = (
    re.compile(rf"(?:[\w-]+ ){{0,4}}[a-z-]{{2,}}(?:er|or|ist|ian|ess|man|ent|ant|et) {_FULL_NAME}"),
    re.compile(rf"{_FULL_NAME} (?:of|from|as) (?:(?! and ).)+"),
)
# "the city of Leeds", "the Leeds metropolitan area", "Sea Tales: The Last Boat"
_DESCRIBED_THING = (
    re.compile(rf"(?:[Tt]he )?(?:city|town|village|island|state|province|county) of {_NAME}"),
    re.compile(rf"(?:[Tt]he )?{_NAME} (?:metropolitan )?(?:area|region|district)"),
    re.compile(rf"[A-Z][^:]+: {_FULL_NAME}"),
)
_CENTURY = re.compile(r"(?:[Ii]n )?(?:[Tt]he )?(?:(?P<nth>1[1-9]|20)th[ -][Cc]entury|(?P<hundreds>1\d)00s)")
_SHORT_YEAR = re.compile(r"(?<!\S)'(?=\d0s\b|\d\d\b(?!.*'))")
# A clause that adds a purpose, a result or a remark to what comes before it.
_AFTERTHOUGHT = re.compile(r",? (?:who|which|that|named|so that|in order to|while) (?=[^,;]*$)")
_RESULT = re.compile(r"(?P<main>[^,]+), [a-z]+ing [^,]+")  # "fixed the roof, making it dry"


@lru_cache(maxsize=1024)
def wordings(fact: str, asked: Asked) -> tuple[str, ...]:
    """The fact, and each shorter or other form of it that would do as well."""
    text = _INSTRUCTION.sub("", plain(plain_notation(fact)).strip())
    others = [_ASIDE.sub("", other) for other in _ALSO_RIGHT.findall(text)]
    text = _ALSO_RIGHT.sub("", text)
    others += [aside.removeprefix("or ").partition(",")[0] for aside in _ASIDE.findall(text) if _is_alias(aside)]
    text = _ASIDE.sub("", text) or text
    others += [option for option in _options(text) if asked.options or not asked.terms.issuperset(terms(option))]
    bare = text.rstrip(".")
    others += [*_parts_of_address(bare, asked), *_bare_name(bare, asked), *_years(bare), *_main_clause(bare, asked)]
    return tuple(dict.fromkeys([text, *others]))


def _options(text: str) -> list[str]:
    """Each of "tea, coffee or milk", where each can stand alone. In "three or four goats" the first cannot."""
    *first, last = _OR.split(text)
    if not first or text.startswith(('"', "'")):
        return []
    options = [item for part in first for item in list_items(part)] + [last]
    if find_values(text) and not all(map(is_one_value, options)):
        return []
    return options if all(len(terms(option)) <= _SHORT for option in options) else []


def _is_alias(aside: str) -> bool:
    """Whether what stands in brackets is the same thing again, as in "carbon dioxide (CO2)"."""
    return aside.startswith("or ") or (len(aside) > 1 and aside.isalnum() and aside.isupper())


def _parts_of_address(text: str, asked: Asked) -> list[str]:
    """For "the Louvre in Paris, France", the Louvre and Paris."""
    parts = _WITHIN.split(text)
    if len(parts) == 1 or asked.wants == "person" or not (asked.wants == "place" or is_region(parts[-1])):
        return []
    if asked.terms.issuperset(terms(parts[0])):  # "Ana was born in Peru" is no address
        return []
    if not all(part.removeprefix("the ")[:1].isupper() and find_names(part) for part in parts):
        return []
    return [parts[0], *(part for part in parts[1:] if not is_region(part) and asked.wants == "place")]


def _bare_name(text: str, asked: Asked) -> list[str]:
    """A name without the words that describe it."""
    patterns = _DESCRIBED_PERSON if asked.wants == "person" else _DESCRIBED_THING
    return [match["core"] for pattern in patterns if (match := pattern.fullmatch(text))]


def _years(text: str) -> list[str]:
    """A century as the years that fall in it, and '99 as a whole year."""
    if _SHORT_YEAR.search(text):
        return [_SHORT_YEAR.sub(century, text) for century in ("19", "20")]
    if not (match := _CENTURY.fullmatch(text)):
        return []
    hundreds = int(match["hundreds"] or int(match["nth"]) - 1)
    return [f"between {hundreds}00 and {hundreds}99"]


def _main_clause(text: str, asked: Asked) -> list[str]:
    """The fact without its afterthought, where enough is left to answer with."""
    main = _AFTERTHOUGHT.split(text)[0]
    if (result := _RESULT.fullmatch(main)) and "ing " not in result["main"]:
        main = result["main"]
    if asked.descriptive and len(parts := list_items(main)) == 2:
        main = parts[0]
    return [main] if len(set(terms(main)) - asked.terms - LIGHT_TERMS) >= 2 else []
