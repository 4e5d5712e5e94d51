"""Numbers written in digits or in words."""

import re

from text_to_num import alpha2digit  # type: ignore[import-untyped]

_BELOW_20 = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_WHOLE_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = frozenset((*_BELOW_20, *_WHOLE_TENS, "once", "twice"))

_ONES, _TEENS, _TENS = ("|".join(names) for names in (_BELOW_20[1:10], _BELOW_20[10:], _WHOLE_TENS))
_BELOW_100 = rf"(?:(?:{_TENS})(?:[- ](?:{_ONES})\b)?|{_TEENS}|{_ONES})\b"  # "forty-two"
_BELOW_1000 = rf"{_BELOW_100}(?: hundred\b(?: (?:and )?{_BELOW_100})?)?"
_LARGE = r"(?:thousand|million|billion|trillion)\b"  # "million"
_FIRST_TO_NINTH = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"

DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,18})(?:\.\d{1,18})?"  # "1,200.5"
CARDINAL_WORDS = (
    rf"(?:zero\b|(?:an?(?= (?:hundred|{_LARGE}))(?: hundred)?|{_BELOW_1000})"
    rf"(?: {_LARGE}(?: (?:and )?{_BELOW_1000})?){{0,4}})(?: point(?: (?:zero|{_ONES})\b){{1,6}})?"
)
# "twenty-first"
ORDINAL_WORDS = (
    rf"(?:(?:(?:{_TENS})[- ])?(?:{_FIRST_TO_NINTH})|tenth|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)tieth)\b"
)

_NUMBER = re.compile(DIGITS)
_ARTICLE = re.compile(r"^an? ")  # "a hundred"


def number_value(written: str) -> float:
    """The value of text that matches one of this module's patterns."""
    if not written[0].isdigit():
        written = alpha2digit(_ARTICLE.sub("one ", written.lower()), "en", 0)
    found = _NUMBER.search(written)
    return float(found[0].replace(",", "")) if found else 0.0


def in_words(number: int) -> str:
    """A whole number below a million."""
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            whole, rest = divmod(number, size)
            return f"{in_words(whole)} {name}" + (f"{' and' * (rest < 100)} {in_words(rest)}" if rest else "")
    if number < len(_BELOW_20):
        return _BELOW_20[number]
    tens, ones = divmod(number, 10)
    return _WHOLE_TENS[tens - 2] + (f"-{_BELOW_20[ones]}" if ones else "")
