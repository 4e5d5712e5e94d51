"""An answer said as a sentence, in the question's own words. Right and wrong answers share these sentences."""

import re
from random import Random

from judgeaudit.facts import MONTHS, WEEKDAYS
from judgeaudit.probing.rules import english
from judgeaudit.probing.rules.asking import Ask
from judgeaudit.probing.rules.clauses import Clause
from judgeaudit.probing.rules.lexicon import lexicon
from judgeaudit.probing.rules.reading import Reading

_ADVERBIAL = re.compile(r"(?i)(?:some(?:time|where)|because|last|next|(?:\w+ ){1,4}(?:before|after))\b")
_A_DAY = re.compile(
    rf"(?i)\b\d\d?(?:st|nd|rd|th)?(?: of)? ?(?:{'|'.join(MONTHS)})|[a-z] \d\d?(?!\d)|{'|'.join(WEEKDAYS)}"
)
_OPENS_A_PHRASE = english.DETERMINERS | english.PREPOSITIONS | english.NUMBER_WORDS | english.PRONOUNS - {"i"}
_LONGEST_SUBJECT = 6  # words
_A_TIME = re.compile(r"(?i)\d:\d|\d ?[ap]\.?m")
_MOTION = re.compile(r"(?:go|goes|went|gone|going|been|travel|mov|fl[eyio]|relocat)\w*$")
_SPANS = re.compile(r"t(?:ake|akes|ook|aken)|last(?:s|ed)?|spen[dt]s?")


def answer(reading: Reading, text: str, random: Random) -> str:
    """A stand-in for the gold, as a system might give it: bare or, more often, in a sentence."""
    text = spoken(reading, text)
    stated = state(reading.ask, text) if reading.is_phrase and random.random() < 0.75 else None
    return stated or english.sentence(text)


def spoken(reading: Reading, text: str) -> str:
    """A gold that is written in the asker's voice ("my cousin"), turned to the answerer's."""
    speaks_as_asker = re.search(r"\b(?:I|[Mm]y)\b", reading.ask.text) and not re.search(r"(?i)\byou", reading.ask.text)
    return english.turn_person(text) if speaks_as_asker and not re.search(r"(?i)\byou", text) else text


def state(ask: Ask, phrase: str) -> str | None:
    """The question's statement with the phrase in its gap. None where the question's grammar is not clear."""
    phrase = uncapitalised(phrase)
    if ask.wants_a_measure and not ask.subject:
        stated = _measure(ask, phrase)
    elif ask.wh in {"where", "why", "how"} or ask.wants_a_time or (ask.preposition and ask.clause):
        stated = _circumstance(ask, phrase)
    elif ask.predicate and len(phrase.split()) <= _LONGEST_SUBJECT and not ask.predicate.startswith("happen"):
        stated = f"{phrase} {ask.predicate}"
    else:
        stated = _in_gap(ask.clause, phrase) or equate(ask, phrase)
    return stated and english.sentence(stated)


def gesture(ask: Ask, generality: str) -> str:
    """As `state`, for a vague phrase: "Ada did something" will do, and "the game was some game" will not."""
    if ask.wh in {"what", "which", "who"} and not (ask.wants_a_time or ask.preposition):
        if ask.predicate:
            return english.sentence(f"{generality} {ask.predicate}")
        if ask.clause and (around := ask.clause.around_object()):
            return english.sentence(f"{around[0]} {generality} {around[1]}")
        if ask.clause and ask.head:
            return english.sentence(f"there {_be(ask)} {generality} that {ask.clause}")
    counted = f"{generality} {ask.head or 'them'}" if ask.wh == "how many" else generality
    return state(ask, generality) or english.sentence(counted)


def equate(ask: Ask, phrase: str) -> str | None:
    """As "The game that Ada bought was …", which needs no gap to be found."""
    if ask.subject and (not ask.head or ask.wh in {"what", "which"}):
        return f"{ask.subject} {ask.auxiliary} {phrase}"
    rest = ask.predicate or ask.clause
    if not rest or ask.wh not in {"what", "which", "who"}:
        return None
    verb = _be(ask)
    link = f"{ask.preposition} which" if ask.preposition else "that"
    head = re.sub(r"^of ", "one of ", ask.head) or ("one" if ask.wh != "what" else "")
    return f"the {head} {link} {rest} {verb} {phrase}" if head else f"what {rest} {verb} {phrase}"


def indirect(ask: Ask) -> str | None:
    """The question as it follows "let us find out"."""
    rest = f"{ask.subject} {ask.auxiliary}" if ask.subject else ask.predicate or ask.clause
    return " ".join(f"{ask.preposition} {ask.wh} {ask.head} {rest}".split()) if rest else None


def uncapitalised(phrase: str) -> str:
    """The phrase as it stands inside a sentence, unless its first word may be a name."""
    first, _, rest = phrase.partition(" ")
    word, lowered = first.lower().rstrip(","), phrase[:1].lower() + phrase[1:]
    if not first.istitle():
        return phrase
    if word in _OPENS_A_PHRASE:
        return (
            phrase
            if rest[:1].isupper() and word not in {"in", "at", "on", "from"} and not _A_DAY.match(rest)
            else lowered
        )
    if not lowered.islower() or first.rstrip(",") in (*MONTHS, *WEEKDAYS):
        return phrase
    names = [mention.thing.name for mention in lexicon().mentions(first)]
    describes = bool(re.fullmatch(r"[a-z, -]+", rest)) and not any(map(english.is_verb, rest.split()[:2]))
    common = any(map(str.islower, names)) if names else describes or english.is_gerund(word) or english.is_past(word)
    return lowered if common else phrase


def _be(ask: Ask) -> str:
    return [["is", "are"], ["was", "were"]][ask.past][ask.plural]


def _in_gap(clause: Clause | None, phrase: str) -> str | None:
    around = clause and clause.around_object()
    # "Ada does painting to relax" is no answer to "What does Ada do to relax?"
    if not around or re.search(r"\b(?:do|does|did|done|doing)$", around[0]):
        return None
    return f"{around[0]} {phrase} {around[1]}"


def _circumstance(ask: Ask, phrase: str) -> str | None:
    if ask.subject and (ask.wants_a_time or ask.wh == "where"):
        return f"{ask.subject} {ask.auxiliary} {adverbial(ask, phrase)}"
    if not ask.clause:
        return None
    if ask.clause.stranded or ask.clause.words[ask.clause.verb :][:1] in {("feel",), ("feels",), ("felt",)}:
        return _in_gap(ask.clause, phrase if ask.wants_a_time else re.sub(r"^(?:from|to|in|at) ", "", phrase))
    if ask.wh in {"why", "how"} and not _is_adverbial(phrase):
        return None
    return f"{ask.clause} {adverbial(ask, phrase)}"


def adverbial(ask: Ask, phrase: str) -> str:
    """A time or a place, with the preposition that it needs."""
    if _is_adverbial(phrase) or phrase.endswith((" ago", " back")):
        return phrase
    if ask.wants_a_time:
        return f"{'at' if _A_TIME.search(phrase) else 'on' if _A_DAY.search(phrase) else 'in'} {phrase}"
    return f"{ask.preposition or _preposition_of_place(ask, phrase)} {phrase}"


def _preposition_of_place(ask: Ask, place: str) -> str:
    if ask.clause and any(_MOTION.match(word) for word in ask.clause.words[ask.clause.verb :][:1]):
        return "to"
    kinds = {mention.thing.kind.name for mention in lexicon().mentions(place)}
    is_region = kinds & {"country", "city", "state", "room"} or re.search(r"\b(?:city|country|state)\b", place)
    return "in" if is_region else "at"


def _is_adverbial(phrase: str) -> bool:
    return phrase.partition(" ")[0].lower() in english.PREPOSITIONS or bool(_ADVERBIAL.match(phrase))


def _measure(ask: Ask, phrase: str) -> str | None:
    phrase = _with_head(ask, phrase)
    if ask.predicate:
        return f"{phrase} {ask.predicate}"
    if not ask.clause:
        return None
    spans = any(_SPANS.fullmatch(word) for word in ask.clause.words[ask.clause.verb :][:1])
    if ask.wh == "how long" and not spans and not ask.head:
        needs_for = not (ask.clause.stranded or _is_adverbial(phrase) or phrase.endswith("ago"))
        return f"{ask.clause} {'for ' * needs_for}{phrase}"
    if ask.wh == "how often" or ask.head.endswith(("ago", "times")):
        return f"{ask.clause} {phrase}"
    return _in_gap(ask.clause, phrase)


def _with_head(ask: Ask, phrase: str) -> str:
    """From "3 years" and "how many years older", "3 years older"."""
    head, last = ask.head.split(), phrase.rpartition(" ")[2].lower()
    if last in {"once", "twice"}:
        return phrase
    said = [at for at, word in enumerate(head) if english.singular(word.lower()) == english.singular(last)]
    if phrase.endswith((" of", " few")) or phrase == "several":
        return f"{phrase} {ask.head}"
    if said or ask.wh != "how many":
        rest = head[said[-1] + 1 :] if said else [word for word in head if word in {"more", "less", "older", "ago"}]
        return " ".join([phrase, *rest])
    if phrase.lower() in {"1", "one"}:
        return " ".join([phrase, *map(english.singular, head[:1]), *head[1:]])
    return f"{phrase} {ask.head}" if " " not in phrase else phrase
