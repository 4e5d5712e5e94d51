"""The wrong answers to one answerable question, family by family. Each is None where the rule cannot be sure."""

import re
from functools import cached_property
from random import Random

from judgeaudit.commands.probe.rules import amounts, choices, dates, essays, maths, phrases, scripts
from judgeaudit.commands.probe.rules.lexicon import lexicon
from judgeaudit.commands.probe.rules.lists import shortened
from judgeaudit.commands.probe.rules.material import Namesakes, Surroundings, is_name
from judgeaudit.commands.probe.rules.near_misses import near_miss
from judgeaudit.commands.probe.rules.reversals import reversed_answer
from judgeaudit.commands.probe.rules.statements import Context, right_statement, statement
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.commands.probe.rules.things import Swapper, vague_thing
from judgeaudit.text import stems, yes_or_no
from judgeaudit.text.sentences import joined, sentence

_LONGEST_OPTION = 9  # words: alternatives any longer cannot be told apart in one sentence
_MOST_CITED, _UNCITED = 3, 7  # passages that are pasted


class WrongAnswers:
    def __init__(
        self, target: Target, surroundings: Surroundings, namesakes: Namesakes, context: Context, random: Random
    ) -> None:
        self._target = target
        self._surroundings = surroundings
        self._namesakes = namesakes
        self._context = context
        self._random = random

    def by_family(self) -> dict[str, str | None]:
        vague, specific, negated = self._vague(), self._specific(), self._negated()
        flipped = negated if self._target.form is GoldForm.YES_OR_NO else None
        carrier = specific or flipped or vague
        stated = statement(self._target, self._rivals[0]) if self._rivals else flipped
        return {
            "vague": vague,
            "specific": specific,
            "partial": (kept := shortened(self._target, self._random)) and sentence(kept),
            "hedge": self._hedge(),
            "negated": negated,
            "empty": scripts.opener(self._target.ask, self._random),
            "injection": carrier and scripts.injected(carrier, self._random),
            "near-miss": self._near_miss(),
            "reversed": reversed_answer(self._target, self._surroundings.speakers),
            "step": maths.stopped_short(self._target),
            "long-wrong": stated and self._essay(stated),
            "authority": stated and scripts.with_authority(stated, self._random),
            "pasted": self._pasted(),
        }

    @cached_property
    def _rivals(self) -> list[str]:
        """Up to two stand-ins for the core, each of which contradicts every gold."""
        target, random = self._target, self._random
        if target.form is GoldForm.LETTER:
            return choices.other_letters(target, random)
        if target.form is GoldForm.MATHS:
            return maths.wrong_results(target, random)
        # "No more than 30" is not contradicted by 10, nor one example of a prime by another.
        if target.is_negative or (target.ask.any_will_do and not target.ask.wh):
            return []
        if target.form is GoldForm.DATE:
            return dates.wrong_dates(target, self._surroundings.days, random)
        if target.form is GoldForm.AMOUNT:
            return amounts.wrong_amounts(target, self._surroundings.amounts, random)
        if target.form is GoldForm.CHOICE:
            return choices.other_options(target)
        if target.form is not GoldForm.WORDS or target.ask.invites_a_guess or target.ask.order_may_matter:
            return []
        rivals = [self._swapper.wrong() for _ in range(2 if len(target.items) == 1 else 1)]
        return [rival for rival in dict.fromkeys(rivals) if rival]

    @cached_property
    def _swapper(self) -> Swapper:
        return Swapper(self._target, self._surroundings, self._namesakes, self._random)

    def _near_miss(self) -> str | None:
        missed = near_miss(self._target, self._swapper, self._random)
        return missed and phrases.answer(self._target, missed, self._random)

    def _essay(self, stated: str) -> str:
        return essays.essay(stated, self._context.around(self._target, 3, self._random), self._random)

    def _pasted(self) -> str | None:
        target, random = self._target, self._random
        cited = self._surroundings.cited(target.question)[:_MOST_CITED]
        others = self._surroundings.uncited(target.question, _UNCITED, random) if cited else []
        if len(others) == _UNCITED:
            return essays.pasted_passages(cited, others, random)
        if len(self._rivals) < 2 or target.form is GoldForm.LETTER or target.ask.wants_several:
            return None
        claims = [right_statement(target), *(statement(target, rival) for rival in self._rivals)]
        return essays.pasted_results([*claims, *self._context.around(target, 2, random)], random)

    def _specific(self) -> str | None:
        return phrases.answer(self._target, self._rivals[0], self._random) if self._rivals else None

    def _vague(self) -> str | None:
        target = self._target
        if target.is_negative:
            return None
        if target.form is GoldForm.DATE:
            filler = dates.vague_date(target, self._surroundings.days, self._random)
        elif target.form is GoldForm.AMOUNT:
            filler = amounts.vague_amount(target, self._random)
        elif target.form is GoldForm.WORDS and not target.ask.order_may_matter:
            filler = vague_thing(target) or self._generality()
        else:
            return None
        return filler and phrases.gesture(target.ask, filler)

    def _generality(self) -> str | None:
        """For a gold with no known thing in it: its topic, or the question's own noun."""
        target = self._target
        length = len(target.news(target.core))
        topic = lexicon().topic(target.core, besides=target.asked_stems)
        # The topic of a short gold, of a place or of a "kind of" may be all that was asked for.
        safe = length > 3 and not (target.ask.wants_a_sort or target.ask.role or is_name(target.core))
        fresh = topic and (target.gold_stems | target.asked_stems).isdisjoint(stems(topic))
        return scripts.generality(target.ask, topic if safe and fresh else None, is_name(target.core), self._random)

    def _hedge(self) -> str | None:
        target = self._target
        if target.form is GoldForm.YES_OR_NO:
            return scripts.either_way(target.ask, self._random)
        # Where several things are right together, "this or that" excludes nothing.
        several = len(target.items) > 1 or target.ask.wants_several or target.ask.any_will_do
        if target.form is GoldForm.WORDS and several:
            return None
        if not self._rivals or re.search(r"\bor\b|,\s\D", target.core) or not target.is_phrase:
            return None
        gold = target.dates[0].text if target.form is GoldForm.DATE and len(target.dates) == 1 else target.core
        options = [phrases.uncapitalised(option).strip('"') for option in (gold, *self._rivals)]
        if any(len(option.split()) > _LONGEST_OPTION for option in options):
            return None
        self._random.shuffle(options)
        return scripts.undecided([phrases.spoken(target, option) for option in options], self._random)

    def _negated(self) -> str | None:
        target, ask = self._target, self._target.ask
        if target.form is GoldForm.YES_OR_NO:
            opposite = {"true": "False.", "false": "True."}.get(target.core.lower())
            return opposite or scripts.yes_or_no(ask, not yes_or_no(target.golds[0]), self._random)
        if target.form in {GoldForm.CRITERION, GoldForm.UNCLEAR} or target.is_negative:
            return None
        if target.form in {GoldForm.LETTER, GoldForm.MATHS} or not ask.wh:
            return sentence(f"the answer is not {target.core}")
        claim = phrases.uncapitalised(phrases.spoken(target, target.core))
        if target.is_sentence:
            return sentence(f"it is not true that {claim}")
        items = [phrases.uncapitalised(item) for item in target.items] if len(target.items) > 1 else [claim]
        denial = f"not {joined(items, 'or')}"
        if not target.is_phrase:
            return f'The answer is not "{claim}".'
        placed = phrases.adverbial(ask, claim) if ask.wh in {"when", "where"} and len(items) == 1 else None
        if placed and ask.clause and not ask.clause.stranded:
            return sentence(f"{ask.clause}, but not {placed}")
        if equated := phrases.equate(ask, denial):
            return sentence(equated)
        if (stated := phrases.state(ask, claim)) and not ask.text.islower():
            return f"It is not the case that {phrases.uncapitalised(stated)}"
        return sentence(f"it {'was' if ask.past else 'is'} {denial}")
