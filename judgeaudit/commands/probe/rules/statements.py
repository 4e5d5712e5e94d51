"""Whole sentences that answer a question, and the true ones that a key's other questions offer."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from itertools import islice
from random import Random

from judgeaudit.commands.probe.rules import phrases
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.records import Question
from judgeaudit.text import stems
from judgeaudit.text.sentences import sentence, sentences

_STATABLE = {GoldForm.DATE, GoldForm.AMOUNT, GoldForm.WORDS}
_ASKER = re.compile(r"\b(?:I|[Mm]y|we|our)\b")
_LOOKED_AT = 80  # questions of a group


def statement(target: Target, text: str) -> str:
    """A sentence that gives this as the answer. Right and wrong answers get the same one."""
    return _stated(target, text) or sentence(f"the answer is: {phrases.spoken(target, text)}")


def right_statement(target: Target) -> str:
    return plain_statement(target) or sentence(f"the answer is: {target.golds[0]}")


def plain_statement(target: Target) -> str | None:
    """The gold in the question's own words, where that loses nothing."""
    # Each gold may be one item of several, and "the boroughs are Queens" is false.
    one_of_many = target.ask.plural and len(target.golds) > 1
    return _stated(target, target.core) if target.golds and target.is_all_core and not one_of_many else None


def _stated(target: Target, text: str) -> str | None:
    if target.form not in _STATABLE or not target.is_phrase:
        return None
    return phrases.state(target.ask, phrases.spoken(target, text))


def _stands_apart(question: Question) -> bool:
    """Whether it sets its own scene, or is about an asker whom no group ties to other questions."""
    return len(sentences(question.text)) > 1 or (question.group is None and bool(_ASKER.search(question.text)))


class Context:
    """True statements from a question's own group, on other matters than its own."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions = questions
        self._said: dict[str | None, list[tuple[str, frozenset[str]]]] = {}

    def around(self, target: Target, count: int, random: Random) -> list[str]:
        """None shares a word with the gold or, names apart, the question: so none gives or rivals the answer."""
        if _stands_apart(target.question):
            return []
        names = stems(" ".join(re.findall(r"(?<=\w )[A-Z]\w+", target.ask.text)))
        taken = target.gold_stems | target.asked_stems.difference(names)
        pool = self._statements(target.question.group)
        shuffled = random.sample(pool, len(pool))
        return list(islice((text for text, said in shuffled if taken.isdisjoint(said)), count))

    def _statements(self, group: str | None) -> list[tuple[str, frozenset[str]]]:
        if group not in self._said:
            drawn = sorted(self._groups[group], key=lambda question: sha256(question.id.encode()).digest())
            texts = (plain_statement(Target(question)) for question in drawn[:_LOOKED_AT])
            self._said[group] = [(text, frozenset(stems(text))) for text in dict.fromkeys(texts) if text]
        return self._said[group]

    @cached_property
    def _groups(self) -> dict[str | None, list[Question]]:
        groups = defaultdict(list)
        for question in self._questions:
            if not question.unanswerable and not _stands_apart(question):
                groups[question.group].append(question)
        return groups
