"""Where a probe's details come from: the question's source, and the key's other questions."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from hashlib import sha256
from itertools import islice
from random import Random

from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.commands.probe.rules.wording import plain_statement
from judgeaudit.records import Passage, Question, Source
from judgeaudit.text import find_amounts, stems, words
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text.language import is_english
from judgeaudit.text.lexicon import Thing, lexicon
from judgeaudit.text.questions import Asked, read_question
from judgeaudit.text.sentences import sentences

_LOOKED_AT = 80  # questions of a group
_MOST_CITED, _UNCITED = 3, 7  # passages that are pasted
_PASTED_OF_A_PASSAGE = 600  # characters
_READ = 100_000  # characters of a source, spread evenly over it
_READ_OF_A_PASSAGE = 2_000


class Surroundings:
    """What one source mentions. Each sort of detail is looked for once, and only if a question needs it."""

    def __init__(self, source: Source) -> None:
        self._passages = source.passages

    @cached_property
    def days(self) -> list[date]:
        return sorted({passage.day for passage in self._passages if passage.day})

    def amounts(self, unit: str) -> list[float]:
        return self._amounts.get(unit, [])

    def things(self, question: Question) -> tuple[set[Thing], set[Thing]]:
        """Give the things that are mentioned only away from the question's subject, and those that may bear on it.

        What the evidence's sessions mention, or whoever the question names, may be true as well as the gold.
        """
        cited = self.cited(question)
        named = set(words(question.text))
        places = [passage.session or passage.id for passage in cited]
        near = {thing for place in places for thing in self._things[0].get(place, ())}
        near |= {
            mention.thing for passage in cited for mention in lexicon().mentions(passage.text[:_READ_OF_A_PASSAGE])
        }
        everywhere: set[Thing] = set()
        for speaker, things in self._things[1].items():
            (near if named.intersection(words(speaker)) else everywhere).update(things)
        return everywhere - near, near

    def cited(self, question: Question) -> list[Passage]:
        return [self._by_id[id_] for id_ in question.evidence if id_ in self._by_id]

    def pasted(self, question: Question, random: Random) -> str | None:
        """Paste the evidence among other passages, as a retriever returns them, if the source has enough."""
        if not (cited := self.cited(question)[:_MOST_CITED]):
            return None
        drawn = random.sample(self._passages, min(len(self._passages), _UNCITED + len(question.evidence)))
        others = [passage for passage in drawn if passage.id not in question.evidence][:_UNCITED]
        if len(others) < _UNCITED:
            return None
        passages = [*cited, *others]
        random.shuffle(passages)
        return "\n".join(
            f"{passage.speaker or f'[{at}]'}: {' '.join(passage.text[:_PASTED_OF_A_PASSAGE].split())}"
            for at, passage in enumerate(passages, 1)
        )

    @cached_property
    def _by_id(self) -> dict[str, Passage]:
        return {passage.id: passage for passage in self._passages}

    @cached_property
    def _read(self) -> Sequence[Passage]:
        size = sum(min(len(passage.text), _READ_OF_A_PASSAGE) for passage in self._passages)
        return self._passages[:: size // _READ + 1]

    @cached_property
    def _things(self) -> tuple[dict[str, set[Thing]], dict[str, set[Thing]]]:
        by_session: dict[str, set[Thing]] = defaultdict(set)
        by_speaker: dict[str, set[Thing]] = defaultdict(set)
        for passage in self._read:
            things = [mention.thing for mention in lexicon().mentions(passage.text[:_READ_OF_A_PASSAGE])]
            by_session[passage.session or passage.id].update(things)
            by_speaker[passage.speaker or ""].update(things)
        return by_session, by_speaker

    @cached_property
    def _amounts(self) -> dict[str, list[float]]:
        values = defaultdict(set)
        for passage in self._read:
            for amount in find_amounts(passage.text[:_READ_OF_A_PASSAGE], dates=()):
                values[amount.unit].add(amount.value)
        return {unit: sorted(found) for unit, found in values.items() if unit}


def _stands_apart(question: Question) -> bool:
    """Whether it sets its own scene, or is about an asker whom no group ties to other questions."""
    return len(sentences(question.text)) > 1 or (question.group is None and bool(patterns.ASKER.search(question.text)))


class Context:
    """True statements from a question's own group, on other matters than its own."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions = questions
        self._said: dict[str | None, list[tuple[str, frozenset[str]]]] = {}

    def around(self, target: Target, count: int, random: Random) -> list[str]:
        """Draw statements that share no word with the gold or, names apart, the question, so none gives it away."""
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
            if not question.unanswerable and not _stands_apart(question) and is_english(question.text):
                groups[question.group].append(question)
        return groups


class Namesakes:
    """The key's golds that are names, by what their questions ask for: rivers with rivers, people with people."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions = questions

    def like(self, ask: Asked) -> Sequence[Question]:
        return self._pools.get(_wanted(ask), ())

    @cached_property
    def _pools(self) -> dict[str, list[Question]]:
        pools = defaultdict(list)
        for question in self._questions:
            if question.unanswerable or not is_name(question.golds[0]):
                continue
            ask = read_question(question.text)
            if (wanted := _wanted(ask)) and not ask.either_or:
                pools[wanted].append(question)
        return {
            wanted: sorted(pool, key=lambda question: (question.id, question.text)) for wanted, pool in pools.items()
        }


def is_name(text: str) -> bool:
    """Whether the text is capitalised as a name is, and is nothing more."""
    return len(text) < 80 and bool(patterns.NAME_ALONE.fullmatch(text))


def _wanted(ask: Asked) -> str:
    if ask.wh == "who":  # singers with singers
        return " ".join(["who", *stems(ask.predicate or ask.subject or str(ask.clause))[:1]])
    return "" if ask.wants_a_sort else ask.noun
