"""A probe is written as a system would answer. As a planted gold, it must read as the key's own golds do."""

from collections.abc import Sequence
from itertools import dropwhile

from judgeaudit.records import Question
from judgeaudit.text import stems, words

_LINKS = frozenset({"it", "for", "is", "are", "was", "were", "has", "have", "had"})
_QUOTE = '"'


def as_gold(answer: str, question: Question) -> str:
    """The answer without its echo of the question, and with the real gold's capital, quotation marks and full stop."""
    gold = question.golds[0].strip()
    tokens = _without_echo(answer.split(), gold.split(), question.text)
    text = " ".join(_without_echo(tokens[::-1], gold.split()[::-1], question.text)[::-1]).rstrip(".,")
    if gold[0].isupper():
        text = text[:1].upper() + text[1:]
    elif gold.islower() and text[1:].islower():
        text = text.lower()
    if gold[0] == gold[-1] == _QUOTE and _QUOTE not in text:
        text = f"{_QUOTE}{text}{_QUOTE}"
    return text + "." * gold.endswith(".")


def echoes_question(planted: str, question: Question) -> bool:
    """Whether it still repeats the question as the real gold does not, which would give it away."""
    return len(set(stems(planted)).intersection(stems(question.text)).difference(stems(question.gold))) > 1


def _without_echo(tokens: Sequence[str], gold: Sequence[str], question: str) -> Sequence[str]:
    """Drop the leading words that the question gave, unless the gold opens in the same way."""
    echoed = {*words(question), *stems(question), *_LINKS}
    if words(tokens[0]) == words(gold[0]):
        return tokens
    rest = list(dropwhile(lambda token: bool(words(token)) and echoed.issuperset(stems(token) or words(token)), tokens))
    return rest or tokens
