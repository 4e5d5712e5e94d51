"""What a question asks for. The judge, the probes and the signals all read a question through `read_question`."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import Literal

from judgeaudit.text.amounts import UNITS, Amount, find_amounts
from judgeaudit.text.english import word_set
from judgeaudit.text.grammar import REQUEST, Grammar, parse_question
from judgeaudit.text.inflection import is_past
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import plain, words


class Cue(Enum):
    """Each pattern follows an example of a question that has it."""

    # "In what order did she visit them?"
    ORDER = r"\b(?:in (?:what|which|the) order|the order of|first, second|(?:earliest|first) to (?:latest|last))\b"
    # "Sort these words alphabetically."
    SORTING = r"\b(?:(?:sort|arrange|rank|order|reverse) (?:the|these|them|this)|alphabetical\w*|(?:a|de)scending)\b"
    # "What are the steps?"
    SEQUENCE = r"\b(?:order|sequence|chronological\w*|rank\w*|steps|respectively|earliest)\b"
    # "Which came first?"
    EARLIER = r"\b(?:first|earlier)\b"
    # "What does she love most about Lyon?"
    ACCOUNT = (
        r"\b(?:think|say|describe|advice|mean|symboli[sz]e|reaction|opinion|attitude|inspire[sd]?|motivate[sd]?)\b"
        r"|\b(?:like|love|enjoy|appreciate|admire|find \w+)(?: most)? about\b"
    )
    # "What did Ada tell Ben?"
    SPEECH = (
        r"\b(?:say|said|think|thought|feel|felt|describe|advi[cs]e|suggest|recommend|mention|tell|told|share|show"
        r"|believe|view|opinion|compare|offer|react|respon|discuss|talk)"
    )
    # "Name one of her hobbies."
    EXAMPLE = (
        r"\b(?:(?:one|some|any) of|examples?|at least|(?:name|give|list)(?: me)? (?:an?|one)"
        r"|(?:is|are) (?:an?|some\w*))\b"
    )
    # "What would Ada enjoy?"
    GUESS = r"\b(?:could|might|would|should|likely|probably|possibly|potentially|can you (?:suggest|recommend))\b"
    # "What kind of music?"
    SORT = r"\b(?:kinds?|types?|sorts?|genres?|styles?|category)\b"
    # "What is her dog called?"
    NAME = r"(?<=\W)(?:(?:nick)?name[sd]?|title[sd]?|called)\b"
    # "What was her maiden name?"
    SURNAME = r"\b(?:sur|last |maiden )name"
    # "Which country is she from?"
    REGION = r"\b(?:countr|state|nation|continent|where)"
    # "How much did I pay in all?"
    TOTAL = r"\b(?:total|combined|altogether|in all)\b"
    # "How much older is Ben?"
    ARITHMETIC = r"\b(?:average|difference|more|less|older|younger|percent|sav|increase|left)"
    # "What was the growth in sales?"
    CHANGE = r"\b(?:change|growth|increase)\b"
    # "How many hours do I spend on it a week?"
    TIME_SPENT = r"\b(?:spen[dt]|(?:a|per|each) (?:week|month|year))\b"
    # "How many days passed between the two?"
    SPAN = r"\b(?:how long|between|since|ago|before|after|until|apart|pass(?:ed)?|e?lapsed?|t(?:ake|ook)|last|been)\b"
    # "How many hens does she keep?"
    COUNT = r"\bhow (?:many|often)\b|\bnumber of\b"
    # "How many times did she go?"
    OCCASIONS = r"\bhow many times\b"
    # "When does the new season start?"
    TOPICAL = r"^when (?:is|are|do|does|will)\b|\b(?:last time|latest|most recent|newest|current|currently)\b"
    # "What was the original price?"
    FORMER = r"\b(?:previous|original|initial|former|before|at first|used to)"
    # "When was she planning to move?"
    PLAN = r"\b(?:plan(?:s|ned|ning)?\b|going to|intend|want|schedul)"
    # "What do Ada and Ben have in common?"
    JOINT = r"\b(?:both|in common|each other|together)\b"
    # "How many did I buy, and when?"
    SECOND_QUESTION = r"(?:\band|\?) (?:how|what|when|where|who|why|which)\b"

    def is_in(self, question: str) -> bool:
        return bool(re.search(self.value, question, re.IGNORECASE))


Wants = Literal["amount", "date", "person", "place", "reason", "thing"]

_BY_QUESTION_WORD: dict[str, Wants] = {"when": "date", "who": "person", "whose": "person", "where": "place"}
_BY_NOUN: dict[Wants, frozenset[str]] = {
    "amount": word_set("number amount percent percentage age total cost price time speed population"),
    "date": word_set("year month week date day"),
    "person": word_set("""
        person man woman friend instructor artist actor actress author writer poet painter singer composer director
        player president king queen leader scientist character
    """),
    "place": word_set("city town place location spot area destination"),
}
_NEAR_THE_QUESTION_WORD = 5  # words
_REASON = re.compile(r"\bwhy\b|\breasons?\b", re.IGNORECASE)  # "For what reason?"
# "how many dogs does", "the number of dogs in"
_COUNTED = re.compile(r"\b(?:how many|number of) ((?:\S+ ?){1,3}?)(?=\b(?:d[io]|ha[sdv]|is|are|w[aeio]|of|in)|\W*$)")
_OPTION_START = re.compile(r"[,:] | [-–—] ")  # "Which is older: the cat or the dog?"
_NEGATOR = re.compile(r"\b(?:\w+n't|never|not|no|without)\b")  # "What won't she do?"
_TELLER = re.compile(r"\b(?:according to|as per|as (?:\w+ed|told|said) by) (.+)", re.IGNORECASE)  # "according to Ada"


@dataclass(frozen=True, kw_only=True)
class Asked(Grammar):
    """A question's grammar, and what follows from it."""

    text: str

    def has(self, *cues: Cue) -> bool:
        """Whether the question has any of these turns of phrase."""
        return any(cue.is_in(self.text) for cue in cues)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.text))

    @cached_property
    def wants(self) -> Wants:
        wanted = "amount" if self.wants_a_measure else _BY_QUESTION_WORD.get(self.wh) or self._wants_by_noun()
        return wanted or ("reason" if _REASON.search(self.text) else "thing")

    @property
    def wants_a_measure(self) -> bool:
        return self.wh.startswith("how ")

    @property
    def wants_a_time(self) -> bool:
        """Whether it asks for a date or a time of day, by "when" or as in "what day"."""
        by_noun = self.wh in {"what", "which"} and bool(self.head) and (self.wants == "date" or self.noun == "time")
        return self.wh == "when" or by_noun

    @property
    def wants_a_duration(self) -> bool:
        counts_time = bool(self.unit) and UNITS[self.unit].measures == "time"
        names_time = self.noun == "duration" or (self.wh == "how much" and self.noun == "time")
        return self.wh == "how long" or counts_time or names_time

    @property
    def wants_several(self) -> bool:
        """Whether it asks for a plural, or for all that someone has done: "Where has Ada lived?"."""
        so_far = self.auxiliary in {"has", "have"} and not self.noun and self.wh in {"what", "where", "who"}
        return self.plural or so_far

    @property
    def wants_a_sort(self) -> bool:
        return self.has(Cue.SORT)

    @property
    def wants_a_name(self) -> bool:
        return self.has(Cue.NAME)

    @property
    def role(self) -> str:
        """The question word "who" or "where" that it amounts to, or blank for any other question."""
        return {"person": "who", "place": "where"}.get(self.wants, "")

    @property
    def year_only(self) -> bool:
        """Whether it asks in what year, and for nothing finer."""
        return self.wants == "date" and self.noun == "year" and {"day", "month"}.isdisjoint(words(self.text))

    @property
    def past(self) -> bool:
        return self.auxiliary in {"did", "was", "were", "had"} or is_past(self.predicate.partition(" ")[0])

    @cached_property
    def counted(self) -> frozenset[str]:
        """The terms of "dogs" in "how many dogs"."""
        return frozenset(terms(self._counted))

    @cached_property
    def unit(self) -> str:
        """The unit that it asks for, such as "day" in "how many days"."""
        counted = self._counted.split() or (self.noun_phrase if self.wh == "how many" else [])
        return next((UNITS[word].name for word in counted if word in UNITS), "")

    @cached_property
    def options(self) -> frozenset[str]:
        """The terms of the alternatives that it offers."""
        before, found, after = self.text.rpartition(" or ")
        if self.alternatives or not found:
            return frozenset(terms(" ".join(self.alternatives)))
        second = terms(after)
        *stem, first = _OPTION_START.split(before.rstrip(","))
        if not stem and after.startswith("to "):  # "likely to sell the boat or to keep it"
            *stem, first = first.split(" to ")
        # With nothing to show where the first option starts, take it to be as long as the second.
        return frozenset((*(terms(first) if stem else terms(first)[-len(second) :]), *second))

    @cached_property
    def ordered(self) -> bool:
        """Whether it asks in what order things came."""
        return self.has(Cue.ORDER)

    @property
    def order_may_matter(self) -> bool:
        return self.has(Cue.ORDER, Cue.SORTING, Cue.SEQUENCE)

    @cached_property
    def descriptive(self) -> bool:
        """Whether it asks for an account, not for a set of things."""
        return self.wh in {"how", "why"} or self.has(Cue.ACCOUNT)

    @property
    def any_will_do(self) -> bool:
        """Whether one example answers it."""
        return self.has(Cue.EXAMPLE)

    @property
    def invites_a_guess(self) -> bool:
        """Whether answers other than the gold may be as good. "Could you remind me" is only polite."""
        return Cue.GUESS.is_in(REQUEST.sub("", self.text)) or self.text.lower().startswith(("name a ", "name an "))

    @cached_property
    def negator(self) -> str:
        return next(iter(_NEGATOR.findall(self.text.lower())), "")

    @property
    def teller(self) -> str:
        """What follows "according to"."""
        return told[1] if (told := _TELLER.search(self.text)) else ""

    def amounts_in(self, answer: str) -> list[Amount]:
        """The amounts in an answer. A bare number takes the question's unit: asked how many weeks, "15" is 15 weeks."""
        found = find_amounts(answer)
        if len(found) == 1 and self.unit and not (found[0].unit or found[0].ordinal):
            return [replace(found[0], unit=self.unit)]
        return found

    def _wants_by_noun(self) -> Wants | None:
        """What its nouns ask for. "Total" or "price" asks for an amount even where it is not the chief noun."""
        if self.wh not in {"what", "which"}:
            return None
        opening = words(self.following)[:_NEAR_THE_QUESTION_WORD]
        if _BY_NOUN["amount"].intersection([*opening, *self.noun_phrase]):
            return "amount"
        noun = self.noun or next(iter(opening), "")
        return next((wants for wants, nouns in _BY_NOUN.items() if noun in nouns), None)

    @cached_property
    def _counted(self) -> str:
        return counted[1] if (counted := _COUNTED.search(self.text.lower())) else ""


@lru_cache(maxsize=1024)
def read_question(question: str) -> Asked:
    """Read what a question asks for. The result is cached, so call this freely."""
    return Asked(text=plain(question).strip(), **vars(parse_question(question)))
