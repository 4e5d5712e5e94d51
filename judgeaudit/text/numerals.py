"""Numbers written in digits, in words or in LaTeX, and their exact values."""

import re
from fractions import Fraction
from unicodedata import normalize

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
    """Spell out a whole number below a million."""
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            whole, rest = divmod(number, size)
            return f"{in_words(whole)} {name}" + (f"{' and' * (rest < 100)} {in_words(rest)}" if rest else "")
    if number < len(_BELOW_20):
        return _BELOW_20[number]
    tens, ones = divmod(number, 10)
    return _WHOLE_TENS[tens - 2] + (f"-{_BELOW_20[ones]}" if ones else "")


_ANY_DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"  # "1,200.5", ".5"
_ONE_NUMBER = re.compile(
    rf"""
    (?P<sign>[-+])?[ ]?
    (?: (?:(?P<whole>\d+)[ ])?(?P<over>\d+)[ ]?/[ ]?(?P<under>\d+)   # 3/5, 3 2/5
      | (?P<digits>{_ANY_DIGITS})
        (?:(?:[eE]|[ ]?[x×*][ ]?10\^)(?P<power>[-+]?\d{{1,3}}))?     # 2e3, 2 x 10^3
    )
    """,
    re.VERBOSE,
)
_LONGEST = 1000  # characters; Python refuses to read much longer integers
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_FRACTION = re.compile(r"(?:(?<=\d) ?)?\\[dt]?frac ?(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))")  # \frac{3}{5}, \frac35
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")  # ½
_RAISED = re.compile(r"(?:(?<=\b\d)|(?<=\b\d\d))[⁰¹²³⁴-⁹⁻]+")  # the power in "10³", not the footnote in "1889¹²"
_MAY_BE_NOTATION = re.compile(r"[\\^{]|<<|\d\$")
# LaTeX, each piece with its plain form.
_NOTATIONS = [
    (re.compile(r"\\[()\[\]]|\\[,!;]|\\left|\\right|\\(?=[$%])"), ""),  # \( 5 \), 1\,000, \$5
    (re.compile(r"(?<![^\s(])\$(?=[-\\\d])([^$\n]{1,80}[^$\s(])\$(?!\d)|(?<!\S)\$(\d)\$"), r"\1\2"),  # $12$ is no price
    (re.compile(r"<<[^<>]{1,80}>>"), ""),  # a calculator's note: <<4*5=20>>
    (re.compile(r"\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}"), r"\1"),  # 5\text{ cm}
    (re.compile(r"\^\{?\\circ\}?"), "°"),  # 90^\circ
    (re.compile(r"\{,\}"), ","),  # 1{,}000
    (re.compile(r"\\times|\\cdot"), "×"),
    (re.compile(r"\^[{(]([-+]?\d+)[})]"), r"^\1"),  # 10^{-3}
]


def exact_number(text: str) -> Fraction | None:
    """The value of a text that is just one number, such as "-1,200.50", "3 2/5", "2e3" or "\\frac{3}{5}"."""
    if len(text) > _LONGEST or not (match := _ONE_NUMBER.fullmatch(_bare(text))):
        return None
    if match["digits"]:
        value = Fraction(match["digits"].replace(",", "")) * Fraction(10) ** int(match["power"] or 0)
    elif int(match["under"]):
        value = int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    else:
        return None
    return -value if match["sign"] == "-" else value


def plain_notation(text: str) -> str:
    """The text with its numbers as a keyboard writes them: "3/5" for "\\frac{3}{5}", "2 1/2" for "2½"."""
    if not text.isascii():
        text = _RAISED.sub(lambda power: "^" + power[0].translate(_SUPERSCRIPTS), text)
        text = _VULGAR_FRACTION.sub(lambda sign: _fraction(sign, *normalize("NFKC", sign[0]).split("⁄")), text)
    if _MAY_BE_NOTATION.search(text):
        for notation, written in _NOTATIONS:
            text = notation.sub(written, text)
        text = _FRACTION.sub(lambda found: _fraction(found, found[1] or found[2], found[3] or found[4]), text)
    return text


def _fraction(found: re.Match[str], over: str, under: str) -> str:
    follows_a_whole = found.string[found.start() - 1 : found.start()].isdigit()
    return f"{' ' * follows_a_whole}{over}/{under}"


def _bare(text: str) -> str:
    return re.sub("[−–]", "-", plain_notation(text)).replace("$", "").strip().removesuffix(".")
