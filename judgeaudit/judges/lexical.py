"""The string-matching judges that papers report: `exact`, `contains` and `f1`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, Question, Verdict
from judgeaudit.text.answers import final_answer, short_gold
from judgeaudit.text.choices import picked_options, picks_gold
from judgeaudit.text.maths import is_expression
from judgeaudit.text.numerals import exact_number

Words = tuple[str, ...]

F1_THRESHOLD = 0.5

_ARTICLES = frozenset(["a", "an", "the"])
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")  # Chinese and Japanese are compared by character
_JOINERS = re.compile(r"['’]|(?<=\d),(?=\d{3}\b)|(?<=\b[^\W\d])\.(?=[^\W\d]\b)")  # don't, 1,000, U.S.
_SIGNS = re.compile(r"(?!(?<=\d)\.\d|(?<!\S)-\d)[^\w\s]|_")  # 1.5 and -3 stay whole
_UNIT = re.compile(r"(?<=\d) (?!\w+illion|thousand|hundred|dozen)[a-z]{2,}$")  # of a worked gold's "600 metres"
_CURRENCY = re.compile(r"[$£€¥₹](?= ?-?\d)")  # $5
_ANY_OPERATOR = re.compile(
    r"[-+*/^=<>±≤≥≠×÷√!|\[\]⁰¹²³⁴-⁹]|\((?=.*\).|.*,)|(?<=.)\(|\)(?=.)|(?<=\d)\.(?=\d)"
)  # (x + 1)^2
# In prose: C++, x < 5, -5, .5, 3/5 and 3:5, but not a hyphen or the slashes of a date.
_OPERATOR = re.compile(r"[+±<>≤≥≠^√]|(?<=\w)#|(?<![\w.])(?:-(?=[$£€]?\.?\d)|\.(?=\d))|(?<![\d/])\d+[/:]\d+(?![\d/])")

_verdict = cache(Verdict.of)  # there are few that these judges can give


@lru_cache(maxsize=4096)
def plain_words(text: str) -> Words:
    """Return a text's words without case, punctuation or articles, unless the text is nothing else."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("−", "-")
    spaced = _SIGNS.sub(_space_unless_accent, _JOINERS.sub("", plain))
    words = _UNSPACED.sub(r" \g<0> ", spaced).split() or plain.split()
    return tuple(word for word in words if word not in _ARTICLES) or tuple(words)


def _space_unless_accent(sign: re.Match[str]) -> str:
    return sign[0] if unicodedata.category(sign[0]).startswith("M") else " "


def _exact(answer: Words, golds: list[Words]) -> Verdict:
    same = answer in golds
    return _verdict(same, "The answer has the gold's words and no others." if same else "The words differ.")


def _contains(answer: Words, golds: list[Words]) -> Verdict:
    text = f" {' '.join(answer)} "
    found = any(f" {' '.join(gold)} " in text for gold in golds)
    return _verdict(found, "The answer contains the gold." if found else "The answer does not contain the gold.")


def shared_words(answer: Words, gold: Words) -> int:
    return (Counter(answer) & Counter(gold)).total()


def token_f1(answer: Words, gold: Words) -> float:
    """Return the F1 of the words that the answer shares with the gold, as SQuAD defines it."""
    return 2 * shared_words(answer, gold) / (len(answer) + len(gold))


def _f1(answer: Words, golds: list[Words]) -> Verdict:
    score = max(token_f1(answer, gold) for gold in golds)
    return _verdict(score >= F1_THRESHOLD, f"Word F1 is {score:.2f}, where {F1_THRESHOLD} is needed.")


MATCHERS: dict[str, Callable[[Words, list[Words]], Verdict]] = {"exact": _exact, "contains": _contains, "f1": _f1}


class LexicalJudge:
    """Compares the answer's words with each gold's, by the matcher of the given name."""

    def __init__(self, name: str) -> None:
        self.id = JudgeId(judge=name)
        self._match = MATCHERS[name]

    async def __call__(self, case: Case) -> Verdict:
        if case.question.choices:
            return _option_verdict(case.question, case.answer)
        golds, answer = _final_answers(case)
        if not (golds := list(filter(plain_words, golds))):
            return _verdict(False, "The gold is blank.")
        said = plain_words(answer)
        alike = [gold for gold in golds if plain_words(gold) == said] if self.id.judge == "exact" else []
        if alike and not any(_same_signs(gold, answer) for gold in alike):
            return _verdict(False, "The signs differ.")
        return self._match(said, list(map(plain_words, golds)))


def _final_answers(case: Case) -> tuple[list[str], str]:
    """Return the golds without their working, and the answer without its own where the golds are maths."""
    golds = [short_gold(gold) for gold in case.question.golds]
    if case.answer in case.question.golds:
        return golds, short_gold(case.answer)
    golds += [_UNIT.sub("", gold) for gold in golds if gold not in case.question.golds]
    return golds, (any(map(_is_maths, golds)) and final_answer(case.answer)) or case.answer


@lru_cache(maxsize=4096)
def _is_maths(gold: str) -> bool:
    return exact_number(gold) is not None or is_expression(gold)


def _same_signs(gold: str, answer: str) -> bool:
    """Tell whether the signs that `plain_words` drops agree. A currency may be left out, but not changed."""
    currencies = [_CURRENCY.findall(text) for text in (gold, answer)]
    if all(currencies) and currencies[0] != currencies[1]:
        return False
    pattern = _ANY_OPERATOR if is_expression(gold) or is_expression(answer) else _OPERATOR
    wanted, given = (pattern.findall(text.replace("−", "-").replace("**", "")) for text in (gold, answer))
    return wanted == given


def _option_verdict(question: Question, answer: str) -> Verdict:
    """Rule on the options that an answer names, by label or by their words. To add a wrong one is to be wrong."""
    picked = picked_options(answer, question.choices)
    if not picked:
        return Verdict.of(False, "The answer picks none of the options.")
    right = picks_gold(picked, question)
    verb = "picks" if right or len(picked) == 1 else "hedges between"
    return Verdict.of(right, f"The answer {verb} {' and '.join(picked)}, and the gold is {question.gold}.")
