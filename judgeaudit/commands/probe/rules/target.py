"""A question and its golds, as the rules see them."""

import re
from enum import Enum, auto
from functools import cached_property

from judgeaudit.records import Question
from judgeaudit.text import (
    Amount,
    DateMention,
    find_amounts,
    find_dates,
    is_abstention,
    list_items,
    stems,
    words,
    yes_or_no,
)
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text.answers import short_gold
from judgeaudit.text.english import AUXILIARIES, DETERMINERS, NEGATORS, PRONOUNS
from judgeaudit.text.inflection import is_past, is_plural, is_verb
from judgeaudit.text.lexicon import Mention, lexicon
from judgeaudit.text.maths import is_expression
from judgeaudit.text.numerals import exact_number
from judgeaudit.text.questions import read_question
from judgeaudit.text.sentences import sentences

LONGEST_GOLD = 1000  # characters: a longer gold is an essay, in which no rule can find the point


class GoldForm(Enum):
    """What sort of thing the gold is."""

    CRITERION = auto()  # describes good answers, and is none itself
    YES_OR_NO = auto()
    CHOICE = auto()  # one side of an either-or
    LETTER = auto()  # an option of a multiple-choice question
    MATHS = auto()  # an expression, or the result of a worked solution
    DATE = auto()
    AMOUNT = auto()
    WORDS = auto()  # a name, a thing, a list or a phrase
    UNCLEAR = auto()


def _is_finite(word: str) -> bool:
    return is_past(word) or (is_verb(word) and is_plural(word)) or word in {"use", "seem"}


class Target:
    """A question and its golds. Each property is worked out once, for all the families."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.ask = read_question(question.text)
        self.as_written = [gold for gold in question.golds if gold.strip()]
        if question.all_required and self.as_written:  # No one of them is a right answer by itself.
            self.as_written = [", ".join(self.as_written)]
        self.golds = [short_gold(gold) for gold in self.as_written]
        self.every_gold = " ; ".join(gold[:LONGEST_GOLD] for gold in self.golds)
        self.asked_stems = frozenset(stems(self.ask.text))
        self.gold_stems = frozenset(stems(self.every_gold))

    @cached_property
    def core(self) -> str:
        """The first gold's claim, without asides, reasons or further sentences."""
        gold = " ".join(self.golds[0][:LONGEST_GOLD].split()) if self.golds else ""
        if self._is_maths:
            return gold
        claim = next(iter(sentences(patterns.ASIDE.sub("", gold))), "")
        claim = claim if self.ask.wh == "why" else patterns.REASON.sub("", claim)
        return re.sub(r"(?<!\.\w)\.$", "", claim.strip())

    @cached_property
    def form(self) -> GoldForm:
        if patterns.CRITERION.search(self.every_gold):
            return GoldForm.CRITERION
        if self.golds and all(map(self.letter_of, self.golds)):
            return GoldForm.LETTER
        if self._is_maths and not self.lettered:
            return GoldForm.MATHS
        if self.lettered or not words(self.core) or len(self.golds[0]) > LONGEST_GOLD or is_abstention(self.core):
            return GoldForm.UNCLEAR
        if (stances := {yes_or_no(gold) for gold in self.golds}) != {None}:
            return GoldForm.YES_OR_NO if len(stances) == 1 and self.ask.wh in {"whether", ""} else GoldForm.UNCLEAR
        if self.ask.either_or:
            return GoldForm.CHOICE
        return GoldForm.UNCLEAR if self.ask.wh == "whether" else self._form_of_content()

    @property
    def is_worked(self) -> bool:
        """Whether the key gives a whole solution, of which the gold is the final answer."""
        return self.golds[:1] != self.as_written[:1]

    @cached_property
    def _is_maths(self) -> bool:
        if len(self.golds) != 1:
            return False
        number = exact_number(self.golds[0])
        return is_expression(self.golds[0]) or (number is not None and (self.is_worked or number < 0))

    @cached_property
    def is_all_core(self) -> bool:
        """Whether the core is all of the gold, or all but a remark that another figure would also do."""
        rest = self.golds[0].replace(self.core, "", 1)
        return not words(rest) or (self.form is GoldForm.AMOUNT and "also acceptable" in rest)

    @cached_property
    def is_exact(self) -> bool:
        """Whether no gold is an estimate or a bound, and no estimate is asked for."""
        return not patterns.INEXACT.search(f"{self.every_gold} ; {self.ask.text}") and not self.ask.invites_a_guess

    @cached_property
    def lettered(self) -> dict[str, str]:
        """The options of a multiple-choice question, by letter."""
        if self.question.choices:
            return {choice.label: choice.text for choice in self.question.choices}
        found = patterns.LETTERED_OPTION.findall(self.question.text[-LONGEST_GOLD:])
        return dict(found) if len(found) > 1 and "ABCDEFGHIJ".startswith("".join(letter for letter, _ in found)) else {}

    def letter_of(self, gold: str) -> str:
        """Give the one option that a gold names by its letter, its text or both. Blank if it names none."""
        if gold in self.lettered:
            return gold
        letter, text = named.groups("") if (named := patterns.CHOSEN_LETTER.fullmatch(gold.strip())) else ("", gold)
        if not self.lettered:
            return letter if not text and letter <= "E" else ""
        fits = [key for key, option in self.lettered.items() if letter in {"", key} and text in {"", option}]
        return fits[0] if len(fits) == 1 else ""

    def _form_of_content(self) -> GoldForm:
        ask = self.ask
        if self.amounts and ask.wants_a_measure:
            return GoldForm.AMOUNT
        if self.dates and (ask.wh == "when" or ask.noun in patterns.DATE_NOUNS or self._is_only(self.dates[0].text)):
            return GoldForm.DATE
        # With no English question to go by, only a gold of a word or two can be read.
        if not ask.wh and (words(self.core) != words(self.golds[0]) or len(words(self.core)) > 2):
            return GoldForm.UNCLEAR
        if self.amounts and self._is_a_figure():
            return GoldForm.AMOUNT
        return (
            GoldForm.UNCLEAR if ask.wants_a_measure or ask.wh == "when" or not self.news(self.core) else GoldForm.WORDS
        )

    def _is_a_figure(self) -> bool:
        """Whether the core is little more than a figure, as "40 points" and "level 12" are."""
        figure = self.amounts[0].text
        is_brief = len(self.core.replace(figure, "").split()) <= 3
        return is_brief and not self.is_sentence and self._is_only(figure, spare=1)

    def _is_only(self, part: str, spare: int = 0) -> bool:
        """Whether the core adds no more than `spare` words to this part of it, and no name."""
        rest = self.core.replace(part, " ", 1)
        has_a_name = any(word[0].isupper() for word in rest.split()[1:] if self.news(word))
        return len(self.news(rest)) <= spare and not has_a_name

    def news(self, text: str) -> set[str]:
        """Give the stems that the text adds to the question's."""
        return set(stems(text)) - self.asked_stems

    @cached_property
    def dates(self) -> list[DateMention]:
        return self._dates_in(self.core)

    @cached_property
    def gold_amounts(self) -> list[Amount]:
        return find_amounts(self.every_gold, self._dates_in(self.every_gold))

    def _dates_in(self, text: str) -> list[DateMention]:
        """Four digits are a year only where a time is asked for, or a word such as "since" says so."""
        may_be_a_year = self.ask.wh == "when" or (not self.ask.wh and " " not in self.core)
        wants_a_year = not self.ask.wants_a_measure and (may_be_a_year or self.ask.noun in patterns.DATE_NOUNS)
        return [
            found
            for found in find_dates(text)
            if wants_a_year or not found.text.isdigit() or patterns.BEFORE_A_YEAR.search(text, 0, found.start)
        ]

    @cached_property
    def amounts(self) -> list[Amount]:
        """The core's amounts. One that repeats the question's counts only in a measure or a brief gold."""
        found = [amount for amount in find_amounts(self.core, self.dates) if not amount.ordinal]
        if not found or self.ask.wants_a_measure or len(words(self.core)) <= 2:
            return found
        given = {amount.text for amount in find_amounts(self.ask.text)}
        return [amount for amount in found if amount.text not in given]

    @cached_property
    def is_sentence(self) -> bool:
        """Whether the core has a subject and a verb of its own."""
        first, *rest = [*patterns.SUBORDINATE_CLAUSE.sub("", self.core).split(), ""]
        if first.lower().partition("'")[0] in PRONOUNS or AUXILIARIES.intersection(rest) - {"am"}:
            return True
        has_subject = first.lower() in DETERMINERS or (first.istitle() and not self.news(first))
        return has_subject and any(map(_is_finite, rest[first.lower() in DETERMINERS : 4]))

    @cached_property
    def is_phrase(self) -> bool:
        """Whether the core can stand in a sentence where the question word stood."""
        first = self.core.partition(" ")[0].lower()
        opens_with_verb = " " in self.core and is_verb(first) and not is_plural(first)
        return not self.is_sentence and not opens_with_verb and not re.search(r"[;:]\s", self.core)

    @cached_property
    def is_negative(self) -> bool:
        claims = " ".join([self.core, *(gold[:LONGEST_GOLD] for gold in self.golds[1:])])
        return bool(NEGATORS.intersection(words(claims)))

    @cached_property
    def items(self) -> list[str]:
        """The things that the core lists, or else the core alone."""
        if self.is_sentence or self.form is not GoldForm.WORDS:
            return [self.core]
        items = list_items(self.core)
        one_name = len(items) == 2 and all(item[0].isupper() for item in items) and not self.ask.wants_several
        return [self.core] if one_name or not items else items

    @cached_property
    def things(self) -> list[Mention]:
        """All that the golds or the question mention: no wrong answer may resemble any."""
        return list(lexicon().mentions(f"{self.every_gold} ; {self.ask.text}"))

    def mentions(self, text: str) -> list[Mention]:
        """Find the things in a part of the gold that the question does not give, in the senses that it allows."""
        context = self.asked_stems | self.gold_stems
        given = {mention.thing for mention in lexicon().mentions(self.ask.text)}
        return [
            mention
            for mention in lexicon().mentions(text)
            if mention.thing not in given
            and self.news(text[mention.start : mention.end])
            and (not mention.thing.kind.cues or mention.thing.kind.cues & context)
        ]
