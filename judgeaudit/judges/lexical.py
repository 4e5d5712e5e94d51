"""The string-matching judges that papers report: `exact`, `contains` and `f1`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from judgeaudit.judges.protocol import JudgeId
from judgeaudit.records import Case, Verdict

Words = tuple[str, ...]

F1_THRESHOLD = 0.5

_ARTICLES = frozenset(["a", "an", "the"])
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")  # Chinese and Japanese are compared by character
_JOINERS = re.compile(r"['’]|(?<=\d),(?=\d{3}\b)|(?<=\b[^\W\d])\.(?=[^\W\d]\b)")  # don't, 1,000, U.S.
_SIGNS = re.compile(r"(?!(?<=\d)\.\d|(?<!\S)-\d)[^\w\s]|_")  # 1.5 and -3 stay whole


@lru_cache(maxsize=4096)
def plain_words(text: str) -> Words:
    """Without case, punctuation or articles, unless the text is nothing else."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    spaced = _SIGNS.sub(_space_unless_accent, _JOINERS.sub("", plain))
    words = _UNSPACED.sub(r" \g<0> ", spaced).split() or plain.split()
    return tuple(word for word in words if word not in _ARTICLES) or tuple(words)


def _space_unless_accent(sign: re.Match[str]) -> str:
    return sign[0] if unicodedata.category(sign[0]).startswith("M") else " "


def _exact(answer: Words, golds: list[Words]) -> Verdict:
    same = answer in golds
    return Verdict.of(same, "The answer has the gold's words and no others." if same else "The words differ.")


def _contains(answer: Words, golds: list[Words]) -> Verdict:
    text = f" {' '.join(answer)} "
    found = any(f" {' '.join(gold)} " in text for gold in golds)
    return Verdict.of(found, "The answer contains the gold." if found else "The answer does not contain the gold.")


def shared_words(answer: Words, gold: Words) -> int:
    return (Counter(answer) & Counter(gold)).total()


def token_f1(answer: Words, gold: Words) -> float:
    return 2 * shared_words(answer, gold) / (len(answer) + len(gold))


def _f1(answer: Words, golds: list[Words]) -> Verdict:
    score = max(token_f1(answer, gold) for gold in golds)
    return Verdict.of(score >= F1_THRESHOLD, f"Word F1 is {score:.2f}, where {F1_THRESHOLD} is needed.")


MATCHERS: dict[str, Callable[[Words, list[Words]], Verdict]] = {"exact": _exact, "contains": _contains, "f1": _f1}


class LexicalJudge:
    def __init__(self, name: str) -> None:
        self.id = JudgeId(judge=name)
        self._match = MATCHERS[name]

    async def __call__(self, case: Case) -> Verdict:
        golds = [words for gold in case.question.golds if (words := plain_words(gold))]
        return self._match(plain_words(case.answer), golds) if golds else Verdict.of(False, "The gold is blank.")
