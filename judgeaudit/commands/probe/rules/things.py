"""Things and lists of them made wrong or vague, and whether a wrong answer could pass for the gold."""

import re
from functools import cached_property
from random import Random

from judgeaudit.commands.probe.rules.material import Namesakes, Surroundings, is_name
from judgeaudit.commands.probe.rules.names import is_unrelated, wrong_name
from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.records import Question
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text import stems
from judgeaudit.text.english import AUXILIARIES, DETERMINERS, PARTICLES
from judgeaudit.text.inflection import is_gerund, is_possessive, is_verb, plural, singular
from judgeaudit.text.lexicon import Kind, Mention, Thing, lexicon
from judgeaudit.text.questions import read_question
from judgeaudit.text.sentences import joined, with_article
from judgeaudit.text.values import comparable, find_values, is_one_value, without_values

_MOST_ITEMS = 4
_LONGEST_ITEM = 12  # words
_LEAST_SHARE = 1 / 2  # of what a phrase adds to the question, for a change to it to be a change of answer


class Swapper:
    """It puts other things of the same kind in the place of a gold's, and never the same one twice."""

    def __init__(self, target: Target, surroundings: Surroundings, namesakes: Namesakes, random: Random) -> None:
        self._target = target
        self._namesakes = namesakes
        self._random = random
        self._surroundings = surroundings
        self._used: set[Thing] = set()

    @cached_property
    def _mentioned(self) -> tuple[set[Thing], set[Thing]]:
        return self._surroundings.things(self._target.question)

    def wrong(self) -> str | None:
        """Give the core with none of its items left: each is replaced, or else dropped."""
        items = self._target.items[:_MOST_ITEMS]
        swapped = list(dict.fromkeys(new for item in items if (new := self.swap(item))))
        return joined(swapped) if 3 * len(swapped) >= len(items) else None

    def pick(self, kind: Kind, like: Thing | None = None) -> Thing | None:
        """Give a thing that no gold could mean: from elsewhere in the source if possible, and else from outside it."""
        target, (told, near) = self._target, self._mentioned
        free = [
            thing
            for thing in kind.things
            if thing not in self._used
            and thing not in near
            and all(thing.excludes(mention.thing) for mention in target.things)
            and target.gold_stems.isdisjoint(thing.stems)
            and (kind.name != "person" or is_unrelated(target, thing.name))
        ]
        close = [thing for thing in free if like and thing.group == like.group] or free
        if not (choices := [thing for thing in close if thing in told] or close):
            return None
        self._used.add(chosen := self._random.choice(choices))
        return chosen

    def swap(self, item: str) -> str | None:
        """Give another thing in the place of one item."""
        target = self._target
        if not target.news(item) or item.startswith("or ") or len(item.split()) > _LONGEST_ITEM:
            return None
        mention = central_mention(target, item)
        if mention and (swapped := self._replace(item, mention)):
            return swapped
        if (kind := asked_kind(target)) and _any_of_the_kind_fits(target, kind) and (thing := self.pick(kind)):
            return with_article(thing.name) if kind.counted else thing.name
        return wrong_name(target, item, self._namesakes, self.pick, self._random)

    def _replace(self, item: str, mention: Mention) -> str | None:
        kind = mention.thing.kind
        before, after = _without_modifiers(item[: mention.start]), item[mention.end :]
        is_head = _is_head(after)
        if is_head and all(word.lower() in patterns.PHRASE_BOUNDARY for word in before.split()):
            after = ""  # what described the old thing would not fit the new
        elif not self._changes_the_answer(item, before + after) or (kind.is_proper and self._names(before)):
            return None
        if not (thing := self.pick(kind, mention.thing)):
            return None
        name = plural(thing.name) if mention.plural else thing.name
        if before or after:
            name = re.sub(r"^an? ", "", name)
        if article := re.search(r"(?i)\ban? $", before):
            needs_one = kind.counted or not is_head
            return before[: article.start()] + (with_article(name) if needs_one else name) + after
        needs_one = kind.counted and is_head and not before and not mention.plural
        return before + (with_article(name) if needs_one else name) + after

    def _names(self, text: str) -> bool:
        """As "Wembley in" does, which answers the question whatever city follows."""
        return any(word[0].isupper() and self._target.news(word) for word in text.split())

    def _changes_the_answer(self, item: str, kept: str) -> bool:
        """Not where most of it is kept, nor the other half of "tea or juice" or of "cake with cherries"."""
        news = self._target.news
        return not re.search(r"\b(?:and|or|with)\b", kept) and len(news(kept)) <= (1 - _LEAST_SHARE) * len(news(item))


def asked_kind(target: Target) -> Kind | None:
    """Give the kind that the question names, unless it wants a kind of book (no title) or a pet's name (no animal)."""
    ask = target.ask
    kind = lexicon().asked.get(ask.noun)
    return None if not kind or (ask.wants_a_sort if kind.is_proper else ask.wants_a_name) else kind


def _any_of_the_kind_fits(target: Target, kind: Kind) -> bool:
    """Whether the question leaves the kind wide: "which hobby" does, and "which professional activity" does not."""
    if kind.is_proper:
        return not target.is_sentence
    modifiers = [word for word in target.ask.noun_phrase[:-1] if not is_possessive(word)]
    return not target.is_sentence and patterns.IDLE_MODIFIERS.issuperset(modifiers)


def central_mention(target: Target, item: str) -> Mention | None:
    """Give the thing that the item is about, if it is of a kind that answers the question."""
    mentions = [mention for mention in target.mentions(item) if _stands_alone(item, mention)]
    if target.ask.wants_a_name and is_name(item):  # a dog may be called Ginger
        mentions = [mention for mention in mentions if mention.thing.kind.is_proper]
    elif target.ask.wants_a_sort:  # a kind of ham may be called Parma
        mentions = [
            mention for mention in mentions if not (mention.thing.kind.is_proper and mention.thing.kind.answers)
        ]
    if kind := asked_kind(target):
        of_the_kind = [mention for mention in mentions if mention.thing.kind is kind]
        if kind.is_proper:  # "which language" may be answered by a programming language
            of_the_kind = of_the_kind or [mention for mention in mentions if mention.thing.name == item]
        mentions = of_the_kind if of_the_kind or _any_of_the_kind_fits(target, kind) else mentions
    elif role := target.ask.role:
        mentions = [
            mention
            for mention in mentions
            if mention.thing.kind.answers == role or (mention.thing.name == item and not mention.thing.kind.answers)
        ]
    return next((mention for mention in mentions if _is_head(item[mention.end :])), mentions[0] if mentions else None)


def vague_thing(target: Target) -> str | None:
    """Give what the gold's things have in common with others, where that is less than the question asks."""
    mentions = [(item, central_mention(target, item)) for item in target.items]
    groups = [
        mention.thing.group
        for item, mention in mentions
        if mention and _is_head(item[mention.end :]) and not stems(_without_modifiers(item[: mention.start]))
    ]
    ask = target.ask
    if 2 * len(groups) <= len(mentions) or ask.wants_a_sort or ask.plural or ask.invites_a_guess or target.is_sentence:
        return None
    # Two classes side by side come close to describing the list.
    return None if len(set(groups)) > 1 or target.news(groups[0]) & target.gold_stems else groups[0]


def _is_head(after: str) -> bool:
    following = re.match(r" ([\w-]+)|'s", after)
    return not following or following[1] in patterns.PHRASE_BOUNDARY - DETERMINERS


def _without_modifiers(before: str) -> str:
    words = before.split()
    while words and not _starts_a_phrase(words[-1], first=len(words) == 1):
        words.pop()
    return "".join(f"{word} " for word in words)


def _starts_a_phrase(word: str, first: bool) -> bool:
    word = word.lower()
    is_a_verb = is_gerund(word) or is_verb(word)
    return word in patterns.PHRASE_BOUNDARY or word in AUXILIARIES or is_possessive(word) or (is_a_verb and first)


def _stands_alone(item: str, mention: Mention) -> bool:
    """Whether the words are used as the thing's name: not as a verb, nor as part of a title or a longer name."""
    before, text, after = item[: mention.start], item[mention.start : mention.end], item[mention.end :]
    if re.search(r"[\"“]|(?<!\w)'", before) or re.match(r" ?[A-Z:]|-", after):
        return False
    if (
        text[0].isupper()
        and before
        and (mention.thing.name.islower() or re.search(r"(?:[A-Z]\w+|\w of) $", before[1:]))
    ):
        return False
    if not mention.thing.name.islower():
        return True
    following = (after.split() or [""])[0]
    if following in DETERMINERS | PARTICLES or (following == "of" and mention.thing.kind.counted):
        return False
    if mention.thing.kind.name == "activity":
        as_a_name = _is_head(after) or singular(following) in patterns.NAMED_BY_AN_ACTIVITY
        return as_a_name and not (_is_head(after) and re.search(r"(?i)\b(?:to|an?|the) (?:\w+ )?$", before))
    return (mention.thing.kind.describes or _is_head(after)) and not re.search(r"(?i)\bto $", before)


def is_like_the_gold(answer: str, question: Question) -> bool:
    """Whether a wrong answer could pass for the gold with somebody who has not read the source.

    It could if it is another option, another value in the same words, or just another thing of the gold's kind.
    """
    gold = question.golds[0]
    return (
        bool(question.choices) or _are_like_values(answer, gold, question) or _are_like_things(answer, gold, question)
    )


def _are_like_values(answer: str, gold: str, question: Question) -> bool:
    given, wanted = find_values(answer), find_values(gold)
    if not wanted or len(given) != len(wanted) or not all(map(comparable, wanted, given)):
        return False
    is_asked_for = is_one_value(gold) or read_question(question.text).wants in ("amount", "date")  # not "Area 51"
    return is_asked_for and stems(without_values(answer, given)) == stems(without_values(gold, wanted))


def _are_like_things(answer: str, gold: str, question: Question) -> bool:
    # "Which city in Ireland?" leaves few answers that make sense.
    names_a_place = any(
        mention.thing.kind.answers == "where" and mention.thing.kind.is_proper
        for mention in lexicon().mentions(question.text)
    )
    asked = lexicon().asked.get(read_question(question.text).noun)
    return any(
        new.kind is old.kind
        and (new.group == old.group or old.kind is asked or old.kind.is_proper)
        and not (old.kind.answers == "where" and names_a_place)
        for new in _things_that_are_all_of(answer)
        for old in _things_that_are_all_of(gold)
    )


def _things_that_are_all_of(text: str) -> list[Thing]:
    return [one.thing for one in lexicon().mentions(text) if not stems(f"{text[: one.start]} {text[one.end :]}")]
