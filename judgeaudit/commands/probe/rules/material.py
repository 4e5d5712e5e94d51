"""Where wrong details come from: the question's source, and the golds of questions like it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from random import Random

from judgeaudit.commands.probe.rules.lexicon import Thing, lexicon
from judgeaudit.records import Passage, Question, Source
from judgeaudit.text import find_amounts, stems, words
from judgeaudit.text.questions import Asked, read_question

_READ = 100_000  # characters of a source, spread evenly over it
_READ_OF_A_PASSAGE = 2_000
_NAME_ALONE = re.compile(
    r"[A-Z][\w.'’:&-]*(?: (?:[A-Z\d][\w.'’:&-]*|of|the|da|de|del|di|van|von)){0,5}|([\"'])[A-Z][^\"]*\1"
)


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
        """The things that are mentioned only away from the question's subject, and those that may bear on it.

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

    @cached_property
    def speakers(self) -> list[str]:
        """Those that have names: not "user" and "assistant"."""
        return sorted({name for passage in self._read if (name := passage.speaker) and is_name(name)})

    def cited(self, question: Question) -> list[Passage]:
        return [self._by_id[id_] for id_ in question.evidence if id_ in self._by_id]

    def uncited(self, question: Question, count: int, random: Random) -> list[Passage]:
        drawn = random.sample(self._passages, min(len(self._passages), count + len(question.evidence)))
        return [passage for passage in drawn if passage.id not in question.evidence][:count]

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
    return len(text) < 80 and bool(_NAME_ALONE.fullmatch(text))


def _wanted(ask: Asked) -> str:
    if ask.wh == "who":  # singers with singers
        return " ".join(["who", *stems(ask.predicate or ask.subject or str(ask.clause))[:1]])
    return "" if ask.wants_a_sort else ask.noun
