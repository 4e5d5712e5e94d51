"""One number in any of its notations, read with no rounding."""

import re
from fractions import Fraction

_DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"  # "1,200.5", ".5"
_NUMBER = re.compile(
    rf"""
    (?P<sign>[-+])?[ ]?
    (?: (?:(?P<whole>\d+)[ ])?(?P<over>\d+)[ ]?/[ ]?(?P<under>\d+)   # 3/5, 3 2/5
      | (?P<digits>{_DIGITS})
        (?:(?:[eE]|[ ]?[x×*][ ]?10\^)(?P<power>[-+]?\d{{1,3}}))?     # 2e3, 2 x 10^3
    )
    """,
    re.VERBOSE,
)
_LONGEST = 1000  # characters; Python refuses to read much longer integers
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
# LaTeX and typography, each with its plain form.
_NOTATIONS = [
    (re.compile(r"\\[()\[\]]|\\?\$|\\[,!;]|\\left|\\right"), ""),  # \( 5 \), $5$, 1\,000
    (re.compile(r"[−–]"), "-"),
    (re.compile(r"\{,\}"), ","),  # 1{,}000
    (re.compile(r" ?\\[dt]?frac ?(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))"), r" \1\2/\3\4"),  # \frac{3}{5}, \frac35
    (re.compile(r"\\times|\\cdot"), "×"),
    (re.compile(r"\^[{(]([-+]?\d+)[})]"), r"^\1"),  # 10^{-3}
]


def exact_number(text: str) -> Fraction | None:
    """The value of a text that is just one number, such as "-1,200.50", "3 2/5", "2e3" or "\\frac{3}{5}"."""
    if len(text) > _LONGEST or not (match := _NUMBER.fullmatch(_plain_notation(text))):
        return None
    if match["digits"]:
        value = Fraction(match["digits"].replace(",", "")) * Fraction(10) ** int(match["power"] or 0)
    elif int(match["under"]):
        value = int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    else:
        return None
    return -value if match["sign"] == "-" else value


def _plain_notation(text: str) -> str:
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS), text)
    for notation, written in _NOTATIONS:
        text = notation.sub(written, text)
    return text.strip().removesuffix(".")
