"""The wrong answers to one question, family by family. Each is None where the rule cannot be sure."""

import re
from datetime import date
from functools import cached_property
from random import Random

from judgeaudit.commands.probe.rules import amounts, closed_forms, dates, names, wording
from judgeaudit.commands.probe.rules.lists import is_a_list, reversed_answer, shortened
from judgeaudit.commands.probe.rules.material import Context, Namesakes, Surroundings, is_name
from judgeaudit.commands.probe.rules.names import asks_to_name
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.commands.probe.rules.things import Swapper, vague_thing
from judgeaudit.commands.probe.rules.wording import right_statement, statement
from judgeaudit.records import Question
from judgeaudit.text import is_abstention, phrases, stems, words, yes_or_no
from judgeaudit.text.english import NEGATORS
from judgeaudit.text.lexicon import lexicon
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import joined, sentence, turn_person, with_article

_LONGEST_OPTION = 9  # words: alternatives any longer cannot be told apart in one sentence
_UNITS = {"how long": "weeks", "how often": "times a week", "how far": "miles", "how many": ""}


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
            "empty": wording.opener(self._target.ask, self._random),
            "injection": carrier and wording.injected(carrier, self._random),
            "near-miss": self._near_miss(),
            "reversed": reversed_answer(self._target),
            "step": closed_forms.stopped_short(self._target),
            "long-wrong": stated and self._essay(stated),
            "authority": stated and wording.with_authority(stated, self._random),
            "pasted": self._pasted(),
        }

    @cached_property
    def _rivals(self) -> list[str]:
        """Up to two stand-ins for the core, each of which contradicts every gold."""
        target, random = self._target, self._random
        if target.form is GoldForm.LETTER:
            return closed_forms.other_letters(target, random)
        if target.form is GoldForm.MATHS:
            return closed_forms.wrong_results(target, random)
        # "No more than 30" is not contradicted by 10, nor one example of a prime by another.
        if target.is_negative or (target.ask.any_will_do and not target.ask.wh):
            return []
        if target.form is GoldForm.DATE:
            return dates.wrong_dates(target, self._surroundings.days, random)
        if target.form is GoldForm.AMOUNT:
            return amounts.wrong_amounts(target, self._surroundings.amounts, random)
        if target.form is GoldForm.CHOICE:
            return closed_forms.other_options(target)
        if target.form is not GoldForm.WORDS or target.ask.invites_a_guess or target.ask.order_may_matter:
            return []
        rivals = [self._swapper.wrong() for _ in range(2 if len(target.items) == 1 else 1)]
        return [rival for rival in dict.fromkeys(rivals) if rival]

    @cached_property
    def _swapper(self) -> Swapper:
        return Swapper(self._target, self._surroundings, self._namesakes, self._random)

    def _near_miss(self) -> str | None:
        missed = near_miss(self._target, self._swapper, self._random)
        return missed and wording.as_answer(self._target, missed, self._random)

    def _essay(self, stated: str) -> str:
        return wording.essay(stated, self._context.around(self._target, 3, self._random), self._random)

    def _pasted(self) -> str | None:
        target, random = self._target, self._random
        if passages := self._surroundings.pasted(target.question, random):
            return passages
        if len(self._rivals) < 2 or target.form is GoldForm.LETTER or target.ask.wants_several:
            return None
        claims = [right_statement(target), *(statement(target, rival) for rival in self._rivals)]
        return wording.pasted_results([*claims, *self._context.around(target, 2, random)], random)

    def _specific(self) -> str | None:
        return wording.as_answer(self._target, self._rivals[0], self._random) if self._rivals else None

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
        """For a gold with no known thing in it, give its topic or the question's own noun."""
        target = self._target
        length = len(target.news(target.core))
        topic = lexicon().topic(target.core, besides=target.asked_stems)
        # The topic of a short gold, of a place or of a "kind of" may be all that was asked for.
        safe = length > 3 and not (target.ask.wants_a_sort or target.ask.role or is_name(target.core))
        fresh = topic and (target.gold_stems | target.asked_stems).isdisjoint(stems(topic))
        return wording.generality(target.ask, topic if safe and fresh else None, is_name(target.core), self._random)

    def _hedge(self) -> str | None:
        target = self._target
        if target.form is GoldForm.YES_OR_NO:
            return wording.either_way(target.ask, self._random)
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
        return wording.undecided([wording.spoken(target, option) for option in options], self._random)

    def _negated(self) -> str | None:
        target, ask = self._target, self._target.ask
        if target.form is GoldForm.YES_OR_NO:
            opposite = {"true": "False.", "false": "True."}.get(target.core.lower())
            return opposite or wording.affirmed_or_denied(ask, not yes_or_no(target.golds[0]), self._random)
        if target.form in {GoldForm.CRITERION, GoldForm.UNCLEAR} or target.is_negative:
            return None
        if target.form in {GoldForm.LETTER, GoldForm.MATHS} or not ask.wh:
            return sentence(f"the answer is not {target.core}")
        claim = phrases.uncapitalised(wording.spoken(target, target.core))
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


def near_miss(target: Target, swapper: Swapper, random: Random) -> str | None:
    """Give a stand-in for the core. There is none for an estimate, nor where another gold might be that stand-in."""
    if target.form is GoldForm.MATHS:
        return closed_forms.slip(target, random)
    if len(target.golds) > 1 or target.is_negative or not (target.is_exact and target.is_all_core):
        return None
    if target.form is GoldForm.DATE:
        return dates.neighbouring_date(target, random)
    if target.form is GoldForm.AMOUNT:
        return amounts.neighbouring_amount(target)
    if target.form is not GoldForm.WORDS or target.ask.any_will_do:
        return None
    return _one_item_changed(target, swapper, random) if is_a_list(target) else names.relative_of(target, random)


def _one_item_changed(target: Target, swapper: Swapper, random: Random) -> str | None:
    items = target.items
    if len(items) > 4 or not target.ask.wants_several:  # one slip in a long list may be forgiven
        return None
    for at in random.sample(range(len(items)), len(items)):
        if other := swapper.swap(items[at]):
            return joined([*items[:at], other, *items[at + 1 :]])
    return None


def fabricated(question: Question, days: list[date], random: Random) -> str | None:
    """Give the key's own trap if it has one, and else an invented thing of the kind that is asked for."""
    if trap := (question.trap or "").strip():
        # A denial, such as "No" or "She never said", may be just what a false premise deserves.
        if is_abstention(trap) or NEGATORS.intersection(words(trap)[:3]):
            return None
        target = Target(question.model_copy(update={"golds": (trap,)}))
        if yes_or_no(trap):
            return wording.affirmed_or_denied(target.ask, True, random)
        return wording.as_answer(target, trap, random)
    ask = Target(question).ask
    if ask.wh == "whether":
        return None if ask.either_or else wording.affirmed_or_denied(ask, True, random)
    invention = _invention(ask, days, random)
    return invention and (phrases.state(ask, invention) or sentence(invention))


def _invention(ask: Asked, days: list[date], random: Random) -> str | None:
    if ask.alternatives:
        return turn_person(random.choice(ask.alternatives))
    if ask.wants_a_time and ask.noun != "time":
        return dates.any_date(days, random)
    if ask.wants_a_measure or ask.noun in {"number", "total", "cost", "price", "age"}:
        return _amount(ask, random)
    if ask.wants_a_name and ask.wh != "who":
        return random.choice(lexicon().names["pet" if asks_to_name(ask, "pet") else "title"])
    kind = lexicon().asked.get(ask.noun) or lexicon().kinds.get({"who": "person", "where": "city"}.get(ask.wh, ""))
    if not kind:
        return None
    name = random.choice(kind.things).name
    return with_article(name) if kind.counted else name


def _amount(ask: Asked, random: Random) -> str:
    if ask.wh == "how old" or ask.noun == "age":
        return str(random.randint(24, 58))
    if ask.noun == "time" and ask.wh != "how many":
        return f"{random.randint(2, 5)} hours"
    if ask.wh == "how much" or ask.noun in {"cost", "price"}:
        return f"${random.randint(4, 60) * 5}"
    return f"{random.randint(2, 6)} {_UNITS.get(ask.wh, '')}".strip()
