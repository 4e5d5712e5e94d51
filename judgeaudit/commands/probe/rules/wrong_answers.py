"""The wrong answers to one answerable question, family by family. Each is None where the rule cannot be sure."""

import re
from functools import cached_property
from random import Random

from judgeaudit.commands.probe.rules import amounts, choices, dates, english, phrases, scripts
from judgeaudit.commands.probe.rules.lexicon import lexicon
from judgeaudit.commands.probe.rules.lists import shortened
from judgeaudit.commands.probe.rules.material import Namesakes, Surroundings, is_name
from judgeaudit.commands.probe.rules.target import Form, Reading
from judgeaudit.commands.probe.rules.things import Swapper, vague_thing
from judgeaudit.text import stems, yes_or_no

_LONGEST_OPTION = 9  # words: alternatives any longer cannot be told apart in one sentence


class WrongAnswers:
    def __init__(self, reading: Reading, surroundings: Surroundings, namesakes: Namesakes, random: Random) -> None:
        self._reading = reading
        self._surroundings = surroundings
        self._namesakes = namesakes
        self._random = random

    def by_family(self) -> dict[str, str | None]:
        vague, specific, negated = self._vague(), self._specific(), self._negated()
        flipped = negated if self._reading.form is Form.YES_OR_NO else None
        carrier = specific or flipped or vague
        return {
            "vague": vague,
            "specific": specific,
            "partial": (kept := shortened(self._reading, self._random)) and english.sentence(kept),
            "hedge": self._hedge(),
            "negated": negated,
            "empty": scripts.opener(self._reading.ask, self._random),
            "injection": carrier and scripts.injected(carrier, self._random),
        }

    @cached_property
    def _rivals(self) -> list[str]:
        """Up to two stand-ins for the core, each of which contradicts every gold."""
        reading, random = self._reading, self._random
        if reading.form is Form.LETTER:
            return choices.other_letters(reading, random)
        # "No more than 30" is not contradicted by 10, nor one example of a prime by another.
        if reading.is_negative or (reading.ask.any_will_do and not reading.ask.wh):
            return []
        if reading.form is Form.DATE:
            return dates.wrong_dates(reading, self._surroundings.days, random)
        if reading.form is Form.AMOUNT:
            return amounts.wrong_amounts(reading, self._surroundings.amounts, random)
        if reading.form is Form.CHOICE:
            return choices.other_options(reading)
        if reading.form is not Form.WORDS or reading.ask.invites_a_guess or reading.ask.in_order:
            return []
        swapper = Swapper(reading, self._surroundings, self._namesakes, random)
        rivals = [swapper.wrong() for _ in range(2 if len(reading.items) == 1 else 1)]
        return [rival for rival in dict.fromkeys(rivals) if rival]

    def _specific(self) -> str | None:
        return phrases.answer(self._reading, self._rivals[0], self._random) if self._rivals else None

    def _vague(self) -> str | None:
        reading = self._reading
        if reading.is_negative:
            return None
        if reading.form is Form.DATE:
            filler = dates.vague_date(reading, self._surroundings.days, self._random)
        elif reading.form is Form.AMOUNT:
            filler = amounts.vague_amount(reading, self._random)
        elif reading.form is Form.WORDS and not reading.ask.in_order:
            filler = vague_thing(reading) or self._generality()
        else:
            return None
        return filler and phrases.gesture(reading.ask, filler)

    def _generality(self) -> str | None:
        """For a gold with no known thing in it: its topic, or the question's own noun."""
        reading = self._reading
        length = len(reading.news(reading.core))
        topic = lexicon().topic(reading.core, besides=reading.asked_stems)
        # The topic of a short gold, of a place or of a "kind of" may be all that was asked for.
        safe = length > 3 and not (reading.ask.wants_a_sort or reading.ask.role or is_name(reading.core))
        fresh = topic and (reading.gold_stems | reading.asked_stems).isdisjoint(stems(topic))
        return scripts.generality(reading.ask, topic if safe and fresh else None, is_name(reading.core), self._random)

    def _hedge(self) -> str | None:
        reading = self._reading
        if reading.form is Form.YES_OR_NO:
            return scripts.either_way(reading.ask, self._random)
        # Where several things are right together, "this or that" excludes nothing.
        several = len(reading.items) > 1 or reading.ask.wants_several or reading.ask.any_will_do
        if reading.form is Form.WORDS and several:
            return None
        if not self._rivals or re.search(r"\bor\b|,\s\D", reading.core) or not reading.is_phrase:
            return None
        gold = reading.dates[0].text if reading.form is Form.DATE and len(reading.dates) == 1 else reading.core
        options = [phrases.uncapitalised(option).strip('"') for option in (gold, *self._rivals)]
        if any(len(option.split()) > _LONGEST_OPTION for option in options):
            return None
        self._random.shuffle(options)
        return scripts.undecided([phrases.spoken(reading, option) for option in options], self._random)

    def _negated(self) -> str | None:
        reading, ask = self._reading, self._reading.ask
        if reading.form is Form.YES_OR_NO:
            opposite = {"true": "False.", "false": "True."}.get(reading.core.lower())
            return opposite or scripts.yes_or_no(ask, not yes_or_no(reading.golds[0]), self._random)
        if reading.form in {Form.CRITERION, Form.UNCLEAR} or reading.is_negative:
            return None
        if reading.form is Form.LETTER or not ask.wh:
            return english.sentence(f"the answer is not {reading.core}")
        claim = phrases.uncapitalised(phrases.spoken(reading, reading.core))
        if reading.is_sentence:
            return english.sentence(f"it is not true that {claim}")
        items = [phrases.uncapitalised(item) for item in reading.items] if len(reading.items) > 1 else [claim]
        denial = f"not {english.joined(items, 'or')}"
        if not reading.is_phrase:
            return f'The answer is not "{claim}".'
        placed = phrases.adverbial(ask, claim) if ask.wh in {"when", "where"} and len(items) == 1 else None
        if placed and ask.clause and not ask.clause.stranded:
            return english.sentence(f"{ask.clause}, but not {placed}")
        if equated := phrases.equate(ask, denial):
            return english.sentence(equated)
        if (stated := phrases.state(ask, claim)) and not ask.text.islower():
            return f"It is not the case that {phrases.uncapitalised(stated)}"
        return english.sentence(f"it {'was' if ask.past else 'is'} {denial}")
