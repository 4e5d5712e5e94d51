"""The final answer of a worked solution, and whether two expressions are equal."""

import re
from functools import lru_cache

from judgeaudit.text.algebra import are_equal
from judgeaudit.text.amounts import find_amounts
from judgeaudit.text.numerals import exact_number, plain_notation
from judgeaudit.text.sentences import sentences

_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")  # "\boxed{"
_BETWEEN_BOXES = re.compile(r"[\s$\\()]*(?P<link>,|,? ?\b(?:or|and)\b)[\s$\\()]*")  # "\boxed{2} or \boxed{3}"
# "#### 18" on any line, which a heading such as "#### 2. Add them" is not; "#### x" or "A: 18" on the last.
_MARKED_LINE = re.compile(r"#### ?([-−$]*\d[\d,./]*(?<!\.))[ \t]*$|(?:####|^A:)[ \t]*(\S.*)\Z", re.MULTILINE)
# "The answer is 18"
_SAID = re.compile(r"\b(?:final answer|the answer)(?: is\b:?|:)|^\W{0,4}answer\W{0,2}:", re.IGNORECASE | re.MULTILINE)
_STATEMENT = re.compile(r"[\s*]*(.+?)[ *]*(?:\.(?=\s|$)|$)", re.MULTILINE)  # to the end of its sentence or line
_SUM = re.compile(r"\d[^=\n]{0,30}[-+*/x×÷–][^=\n]{0,20}\d[^=\n]{0,30}= ?[-$<\\]*[\d.]+(?![A-Z^])")  # "4 * 5 = 20"
_AFTERWORD = re.compile(r"\W*(?:(?:to |let's |let me |we can |double-)?(?:check|verif)|note\b)", re.IGNORECASE)

_COMMAND = re.compile(r"\\(?:text|mathrm|mbox|begin|end) ?\{[^{}]*\}|\\[a-zA-Z]+")  # "\text{ cm}", "\frac"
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
_WRAPPING = re.compile(r"\\[()\[\]]|(?<!\\)\$|\\(?:left|right|displaystyle)(?![a-z])|\\[,!; ]")  # "\( x \)", "$x$"
_SIGNS = {"−": "-", "×": r"\times ", "·": r"\cdot ", "÷": "/", "π": r"\pi ", "∞": r"\infty ", "±": r"\pm "}
_SIGNS |= {"≤": r"\le ", "<=": r"\le ", "≥": r"\ge ", ">=": r"\ge ", "≠": r"\ne ", "**": "^", "²": "^2", "³": "^3"}
_ROOT = re.compile(r"(?:√|(?<!\\)sqrt) ?(?:\(([^()]*)\)|(\w+))")  # "√2", "sqrt(x + 1)"
_POWER = re.compile(r"\^(?:\(([^()]*)\)|(-?\d+))")  # "x^(n+1)", "2^10"


def final_answer(text: str) -> str | None:
    """What a solution marks as its answer: `\\boxed{}`, `####`, a last line `A:`, or "The answer is". Else None."""
    if (marked := marked_answer(text)) is not None:
        return marked
    said = [match.end() for match in _SAID.finditer(text)]
    return statement[1] if said and (statement := _STATEMENT.match(text, said[-1])) else None


def marked_answer(text: str) -> str | None:
    """The same, by the three marks alone."""
    lines = _MARKED_LINE.findall(text.strip()) if "####" in text or "A:" in text else []
    return last_box(text) or ("".join(lines[-1]).strip() if lines else None)


def short_gold(gold: str) -> str:
    """The final answer of a worked gold, marked or in its closing statement. Any other gold comes back as it is."""
    if (marked := marked_answer(gold)) is not None:
        return marked
    if (
        not is_worked(gold) or len(steps := sentences(gold)) < 2 or len(steps[0].split()) < 3
    ):  # "18. That is 9 * 2 = 18."
        return gold
    figures = find_amounts(closing_statement(gold), ())
    return final_answer(gold) or (figures[0].text if len(figures) == 1 else gold)


def is_worked(text: str) -> bool:
    """Whether the text works out a sum."""
    return "=" in text and bool(_SUM.search(text))


def closing_statement(solution: str, question: str = "") -> str:
    """The last sentence with a figure that the question does not give, or the result alone where that is a sum."""
    given = {amount.value for amount in find_amounts(question, ())}
    for sentence in reversed(sentences(plain_notation(solution))):
        _, equals, result = sentence.rpartition("=")
        if _AFTERWORD.match(sentence) or not (amounts := find_amounts(result, ())):
            continue
        if equals:
            return amounts[0].text
        if any(amount.value not in given for amount in amounts) or len(amounts) == 1:
            return sentence
    return solution


def last_box(text: str) -> str | None:
    """What the last `\\boxed{}` holds. Boxes side by side are one answer: "2 or 3"."""
    held, end = "", 0
    for box in _BOX.finditer(text):
        if box.start() < end:
            continue
        link = _BETWEEN_BOXES.fullmatch(text, end, box.start()) if held else None
        end = _closing_brace(text, box.end()) + 1
        held = (f"{held} {link['link'].strip()} " if link else "") + text[box.end() : end - 1].strip()
    return held or None


def _closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)


@lru_cache(maxsize=1024)
def is_expression(text: str) -> bool:
    """Whether the text is maths and nothing else, such as "y - 4", "(3, 8)" or "\\sqrt{2}". A plain number is not."""
    if len(text) > _LONGEST or ((bare := _unwrapped(text)).isupper() and not re.search(r"[\d=]", bare)):  # "M*A*S*H"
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


def _unwrapped(text: str) -> str:
    return _LINK.sub(", ", _WRAPPING.sub("", text)).strip().removesuffix(".").strip()


def _as_latex(text: str) -> str:
    text = _ROOT.sub(r"\\sqrt{\1\2}", _unwrapped(text))
    for sign, command in _SIGNS.items():
        text = text.replace(sign, command)
    return _POWER.sub(r"^{\1\2}", _FUNCTION.sub(r"\\\g<0> ", text))
