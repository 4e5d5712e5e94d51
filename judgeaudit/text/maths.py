"""The expressions in a text, and whether two are equal."""

import re
from functools import lru_cache

from judgeaudit.text.algebra import are_equal
from judgeaudit.text.numerals import exact_number

_COMMAND = re.compile(r"\\(?:text|mathrm|mbox|begin|end) ?\{[^{}]*\}|\\[a-zA-Z]+")  # "\text{ cm}", "\frac"
_ONLY_TEXT = re.compile(r"\\text\{[^{}]*\}")
_FUNCTION = re.compile(r"(?<![\\a-zA-Z])(?:sqrt|sin|cos|tan|log|ln|exp|pi)(?![a-zA-Z])")
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\d_]{2} [^\W\d_]|\d [^\W\d_]{2}")  # "cups", "at x", "5 kg"; not "2xy"
# What only maths has. A hyphen or a slash between digits is not enough: "3-4" is a range, and "3/4/21" a date.
_MATHS = re.compile(
    r"\\[a-zA-Z]|[\^=<>≤≥≠±√π∞×÷²³]|[\w)] ?[+*] ?[\w(]|\d!"  # \pi, x^2, x > 5, y + 4, 5!
    r"|(?:\b|\d)[a-z](?: - |-(?=\d)| ?/ ?\d)|\d ?[-/] ?\d*[a-z]\b|^-?\d*[xyz]$"  # y - 4, x/2, 4 - y, 2x
    r"|^[(\[{].*\d.*,.*[)\]}]$"  # (3, 8), [0, 1)
)
_LONGEST = 500  # characters in an expression
_LINK = re.compile(r",? (?:or|and) ")  # "x = 2 or x = 3"
# Maths between dollar signs or in \( \), or else a run of numbers, letters and signs that no word breaks.
_PIECE = r"(?<!\S)(?![^\W\d_]{2,}\W*(?:\s|$))(?![AaI] [a-z]{2})\S+"
# "$x + 1$", "2 or 3"
_SPAN = re.compile(rf"\$[^$\n]+\$(?!\d)|\\[(\[].+?\\[)\]]|{_PIECE}(?: (?:(?:or|and) )?{_PIECE})*")
_WRAPPING = re.compile(r"(?<!\\)(?:\\[()\[\],!; ]|\$|\\(?:left|right|displaystyle)(?![a-z]))")  # "\( x \)", "$x$"
_SIGNS = {"−": "-", "×": r"\times ", "·": r"\cdot ", "÷": "/", "π": r"\pi ", "∞": r"\infty ", "±": r"\pm "}
_SIGNS |= {"≤": r"\le ", "<=": r"\le ", "≥": r"\ge ", ">=": r"\ge ", "≠": r"\ne ", "**": "^", "²": "^2", "³": "^3"}
_ROUNDED_OR_WORDED = re.compile(r"\.\d\d|\\(?:text|mbox|approx)")  # "3.14", "5\text{ or more}"
# Matrices, sets, bounds, both signs, bases, percentages, degrees, tuples and "+ C" can be written in other ways too.
_NOTATIONS = [r"\\begin", r"\\in\b|\\cup", r"[<>]|\\[lg]e", r"\\pm", "_", "%", r"\\circ|°", "=.*="]
_NOTATIONS += [r"^[(\[].*,", r"\+ ?[Cc]$"]
_ROOT = re.compile(r"(?:√|(?<!\\)sqrt) ?(?:\(([^()]*)\)|(\w+))")  # "√2", "sqrt(x + 1)"
_POWER = re.compile(r"\^(?:\(([^()]*)\)|(-?\d+))")  # "x^(n+1)", "2^10"


@lru_cache(maxsize=1024)
def is_expression(text: str) -> bool:
    """Whether the text is maths and nothing else, such as "y - 4", "(3, 8)" or "\\sqrt{2}". A plain number is not."""
    if len(text) > _LONGEST or ((bare := _unwrapped(text)).isupper() and not re.search(r"[\d=]", bare)):  # "M*A*S*H"
        return False
    if _ONLY_TEXT.fullmatch(bare):
        return False
    if not (_MATHS.search(bare) or (_FUNCTION.search(bare) and re.search(r"[\d(]", bare))):
        return False
    return not _WORD.search(_FUNCTION.sub("1", _COMMAND.sub("1", bare).replace("π", "1")))


def expressions(sentence: str) -> list[str]:
    """The expressions and plain numbers in a sentence."""
    spans = (span.strip("*`").rstrip(".,;:*`") for span in _SPAN.findall(sentence))
    return [
        span for span in spans if is_expression(span) or all(exact_number(n) is not None for n in _LINK.split(span))
    ]


def same_expression(gold: str, answer: str) -> bool:
    """Whether two numbers or expressions are equal, with no rounding.

    Math-Verify is loaded only where they are neither plain numbers nor written alike. Raises `TimeoutError` where it
    cannot tell within a few seconds.
    """
    wanted, given = exact_number(gold), exact_number(answer)
    if wanted is not None and given is not None:
        return wanted == given
    gold, answer = _as_latex(gold), _as_latex(answer)
    if gold.replace(" ", "") == answer.replace(" ", ""):
        return True
    return 0 < len(answer) <= _LONGEST and are_equal(gold, answer)


def written_alike(gold: str, answer: str) -> bool:
    """Whether two expressions use the same kinds of notation, so that a failure to match them shows a difference."""
    gold, answer = _as_latex(gold), _as_latex(answer)
    if _ROUNDED_OR_WORDED.search(f"{gold} {answer}"):
        return False
    return all(bool(re.search(notation, gold)) == bool(re.search(notation, answer)) for notation in _NOTATIONS)


def _unwrapped(text: str) -> str:
    return _LINK.sub(", ", _WRAPPING.sub("", text)).strip().removesuffix(".").strip()


def _as_latex(text: str) -> str:
    text = _ROOT.sub(r"\\sqrt{\1\2}", _unwrapped(text))
    for sign, command in _SIGNS.items():
        text = text.replace(sign, command)
    return _POWER.sub(r"^{\1\2}", _FUNCTION.sub(r"\\\g<0> ", text))
