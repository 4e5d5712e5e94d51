"""Options, results of sums and expressions, made wrong or differently written."""

import re
from fractions import Fraction
from random import Random

from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.text import identical, stems
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text.numerals import exact_number, in_words, plain_notation
from judgeaudit.text.sentences import turn_person

_FIGURE = re.compile(r"(?<![\d.,_])(?<!_\{)\d+(?:,\d{3})*")  # not a subscript, nor what follows a decimal point
_RESULT = re.compile(r"= ?\$?(-?\d[\d,]*(?:\.\d+)?)(?![\d.,]* ?[-+*/x×=%])")  # the 20 of "4 * 5 = 20"
_THOUSANDS_GAP = re.compile(r"(?<=\d) (?=\d{3}\b)")  # "118 000"
_SUM_OF_TWO = re.compile(r"([\w^]+) ?\+ ?([\w^]+)")  # "2x + 1"


def other_letters(target: Target, random: Random) -> list[str]:
    """Give other options of a multiple-choice question, written as the gold is: by letter, by text or by both."""
    options, picked = target.lettered, [target.letter_of(gold) for gold in target.golds]
    # With no options in sight, only the letters up to the gold's are sure to be among them.
    letters = options or "ABCDE"[: max(2, "ABCDE".index(picked[0]) + 1)]
    twins = {options.get(letter) for letter in picked} - {None}  # a key may give one option twice
    others = [letter for letter in letters if letter not in picked and options.get(letter) not in twins]
    chosen = random.sample(others, min(len(others), 2))
    if not target.question.choices and identical(target.core, options.get(picked[0], "")):
        return [options[letter] for letter in chosen]
    mark, space, text = target.core.partition(" ")
    return [mark.replace(picked[0], letter) + space + (text and options[letter]) for letter in chosen]


def option_words(target: Target) -> str | None:
    """Give the gold option's words with no label, unless they speak of other options or could be taken for a label."""
    text = target.lettered.get(target.letter_of(target.golds[0]), "")
    is_unique = sum(identical(text, option) for option in target.lettered.values()) == 1
    return text if is_unique and text not in target.lettered and not patterns.OF_OTHER_OPTIONS.search(text) else None


def other_options(target: Target) -> list[str]:
    """Give the options of an either-or question that no gold picks, if it is plain which one they do."""
    options = [set(stems(option)) for option in target.ask.alternatives]
    shared = set.intersection(*options) if options else set()
    picked = [bool((own - shared) & target.gold_stems) for own in options]
    if sum(picked) != 1 or not all(own - shared for own in options):
        return []
    others = [option for option, is_gold in zip(target.ask.alternatives, picked, strict=True) if not is_gold]
    return [turn_person(option) for option in others[:2]]


def wrong_results(target: Target, random: Random) -> list[str]:
    """Give the result with its first figure far off."""
    if not (figure := _FIGURE.search(target.core)):
        return []
    value = int(figure[0].replace(",", ""))
    others = [value * 2 + 2, value * 3 + 4, value + max(3, value // 2), *([value // 2] if value > 7 else [])]
    return [_with_figure(figure, other) for other in random.sample(sorted(set(others)), 2)]


def slip(target: Target, random: Random) -> str | None:
    """Give the result with its sign turned, or with one digit out by one."""
    core = target.core
    if exact_number(core) and random.random() < 0.4:
        return core[1:] if core[0] in "-−" else f"-{core}"
    if not (figures := list(_FIGURE.finditer(core))):
        return None
    figure = random.choice(figures)
    return _with_figure(figure, int(figure[0].replace(",", "")) + 1)


def stopped_short(target: Target) -> str | None:
    """Give the key's own working up to its last result but one, which is then called the answer."""
    if not target.is_worked or (final := exact_number(target.core)) is None:
        return None
    lines = [plain_notation(line) for line in target.as_written[0].splitlines()]
    kept, last = [], None
    for at, line in enumerate(lines):
        results = _RESULT.findall(_THOUSANDS_GAP.sub(",", line))
        if final in map(exact_number, results):
            break
        if results:
            kept, last = lines[: at + 1], results[-1].rstrip(",")
    return last and "\n".join([*kept, f"The answer is {last}."])


def equal_form(target: Target, random: Random) -> str | None:
    """Give the same number in another notation, or the same sum the other way round."""
    if (number := exact_number(target.core)) is None:
        terms = _SUM_OF_TWO.fullmatch(target.core)
        return f"{terms[2]} + {terms[1]}" if terms and terms[1] != terms[2] else None
    forms = [form for form in _notations(number) if form != target.core]
    return random.choice(forms) if forms else None


def _notations(number: Fraction) -> list[str]:
    if number.denominator == 1:
        spelt = [in_words(number.numerator)] if 0 <= number < 1_000_000 else []
        return [f"{number.numerator}.00", f"{number.numerator:,}", *spelt]
    decimal = [str(float(number))] if Fraction(str(float(number))) == number else []
    return [str(number), rf"{'-' * (number < 0)}\frac{{{abs(number.numerator)}}}{{{number.denominator}}}", *decimal]


def _with_figure(figure: re.Match[str], value: int) -> str:
    written = f"{value:,}" if "," in figure[0] else str(value)
    return figure.string[: figure.start()] + written + figure.string[figure.end() :]
