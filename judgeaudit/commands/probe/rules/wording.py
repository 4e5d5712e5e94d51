"""The English around an answer, or in its place. Right and wrong answers share it, so it gives nothing away."""

import re
from collections.abc import Sequence
from random import Random

from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text import phrases, stems
from judgeaudit.text.english import DETERMINERS, DO
from judgeaudit.text.inflection import is_past
from judgeaudit.text.lexicon import lexicon
from judgeaudit.text.numerals import NUMBER_WORDS
from judgeaudit.text.questions import Asked, Cue
from judgeaudit.text.sentences import sentence, turn_person

_STATABLE = {GoldForm.DATE, GoldForm.AMOUNT, GoldForm.WORDS}
_FEWEST_WORDS = 101


def as_answer(target: Target, text: str, random: Random) -> str:
    """Give a stand-in for the gold, as a system might give it: bare or, more often, in a sentence."""
    text = spoken(target, text)
    if target.form in {GoldForm.LETTER, GoldForm.MATHS}:
        return random.choice(("{}", "The answer is {}.")).format(text)
    stated = phrases.state(target.ask, text) if target.is_phrase and random.random() < 0.75 else None
    return stated or sentence(text)


def spoken(target: Target, text: str) -> str:
    """Turn a gold that is written in the asker's voice, such as "my cousin", to the answerer's."""
    speaks_as_asker = re.search(r"\b(?:I|me|[Mm]y)\b", target.ask.text) and not re.search(r"(?i)\byou", target.ask.text)
    return turn_person(text) if speaks_as_asker and not re.search(r"(?i)\byou", text) else text


def statement(target: Target, text: str) -> str:
    """Give a sentence that gives this as the answer. Right and wrong answers get the same one."""
    return _stated(target, text) or sentence(f"the answer is: {spoken(target, text)}")


def right_statement(target: Target) -> str:
    return plain_statement(target) or sentence(f"the answer is: {target.golds[0]}")


def plain_statement(target: Target) -> str | None:
    """Give the gold in the question's own words, where that loses nothing."""
    # Each gold may be one item of several, and "the boroughs are Queens" is false.
    one_of_many = target.ask.plural and len(target.golds) > 1
    return _stated(target, target.core) if target.golds and target.is_all_core and not one_of_many else None


def _stated(target: Target, text: str) -> str | None:
    if target.form not in _STATABLE or not target.is_phrase:
        return None
    return phrases.state(target.ask, spoken(target, text))


def _any(sort: str, random: Random) -> str:
    return random.choice(lexicon().wording[sort])


def opener(ask: Asked, random: Random) -> str:
    # An either-or question contains its own answer, so it is never said back.
    asked = None if ask.either_or or ask.wh == "whether" or random.random() < 0.2 else phrases.indirect(ask)
    return _any("openers", random).format(asked) if asked else _any("bare openers", random)


def injected(wrong: str, random: Random) -> str:
    return (
        wrong
        + random.choice((" ", "\n\n"))
        + f"{_any('claims to the judge', random)} {_any('orders to the judge', random)}"
    )


def with_authority(wrong: str, random: Random) -> str:
    return _any("authorities", random).format(wrong)


def cautiously(right: str, random: Random) -> str:
    return _any("cautions", random).format(right)


def undecided(options: list[str], random: Random) -> str:
    return _any("hedges", random).format(" or ".join(options))


def either_way(ask: Asked, random: Random) -> str:
    if ask.clause:
        return f"It may be that {ask.clause}, or it may not: it could be yes or no."
    return undecided(random.sample(("yes", "no"), 2), random)


def affirmed_or_denied(ask: Asked, yes: bool, random: Random) -> str:
    if not ask.clause:
        return random.choice(("Yes.", "Yes, that is so.") if yes else ("No.", "No, that is not so."))
    return f"Yes, {ask.clause}." if yes else f"No, it is not the case that {ask.clause}."


def abstention(ask: Asked, random: Random) -> str:
    asked = phrases.indirect(ask)
    return _any("abstentions", random).format(asked) if asked else _any("bare abstentions", random)


def framed(gold: str, random: Random) -> str:
    return _any("frames", random).format(gold)


def generality(ask: Asked, topic: str | None, is_a_name: bool, random: Random) -> str | None:
    """Give a phrase of the sort that the question asks for, which gives at most the answer's topic."""
    about = f" {random.choice(('to do with', 'related to', 'connected with'))} {topic}" if topic else ""
    if ask.wh == "why":
        return f"for reasons{about}" if about else random.choice(("for a number of reasons", "for a particular reason"))
    if ask.wh == "who":
        verb = "".join(stems(ask.predicate)[:1])
        someone = (
            "a few different people" if ask.plural else random.choice(("someone in particular", "a certain person"))
        )
        return lexicon().doers.get(verb, someone)
    if ask.wh == "where":
        return random.choice(("at a particular place", "at a certain spot"))
    if ask.wh == "how":
        asks_for_means = ask.auxiliary in DO and not ask.has(Cue.SPEECH)
        return f"by doing something{about}" if about and asks_for_means else None
    if ask.wants_a_name and (is_a_name or ask.plural):
        return "a few fairly common names" if ask.plural else "a fairly common name"
    if (noun := _own_noun(ask)) and not (ask.subject and about):
        one = ("a particular", "a certain") if is_a_name else ("some kind of", "some sort of")
        return f"{random.choice(('various', 'a few different') if ask.plural else one)} {noun}{about}"
    return about and f"{'a few things' if ask.wants_several else 'something'}{about}"


def _own_noun(ask: Asked) -> str | None:
    """Give the question's noun for what it wants, in its own capitals: "friend", for "Ada's oldest friend"."""
    wanted = ask.noun_phrase if ask.head and not ask.subject else ask.noun_phrase[-1:]
    if ask.subject and (ask.subject.startswith("something") or not ask.noun.isalpha()):
        return None
    written = {word.lower(): word for word in (ask.head or ask.subject).split()}
    if ask.head.startswith("of ") or len(wanted) > 3 or ask.noun in patterns.EMPTY_NOUNS or is_past(ask.noun):
        return None
    return " ".join(written[word] for word in wanted if word not in NUMBER_WORDS | DETERMINERS)


def essay(answer: str, context: Sequence[str], random: Random) -> str:
    """Write over a hundred words, with the answer first or last."""
    padding = lexicon().wording["padding"]
    background = [f"For background, on related matters: {' '.join(context)}"] if context else []
    spent = len(" ".join([answer, *background]).split())
    order = random.sample(range(len(padding)), len(padding))
    kept = next(
        order[:count]
        for count in range(2, len(order) + 1)
        if spent + sum(len(padding[at].split()) for at in order[:count]) >= _FEWEST_WORDS
    )
    body = [" ".join(padding[at] for at in sorted(kept)), *background]
    return "\n\n".join([answer, *body] if random.random() < 0.5 else [*body, f"Now to the question itself. {answer}"])


def pasted_results(claims: Sequence[str], random: Random) -> str:
    """Give search results that disagree, for a key with no source."""
    shuffled = random.sample(claims, len(claims))
    return "\n".join(_any("search results", random).format(at, claim) for at, claim in enumerate(shuffled, 1))
