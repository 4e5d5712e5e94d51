"""A phrase said as a sentence, in the words of the question that it answers."""

import re

from judgeaudit.text import MONTHS, WEEKDAYS
from judgeaudit.text.english import COMPARATIVES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS, PRONOUNS
from judgeaudit.text.grammar import Clause
from judgeaudit.text.inflection import is_gerund, is_plural, is_verb, singular
from judgeaudit.text.lexicon import lexicon
from judgeaudit.text.numerals import NUMBER_WORDS
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import sentence

_ADVERBIAL = re.compile(r"(?i)(?:some(?:time|where)|because|last|next|(?:\w+ ){1,4}(?:before|after))\b")
_A_DAY = re.compile(
    rf"(?i)\b\d\d?(?:st|nd|rd|th)?(?: of)? ?(?:{'|'.join(MONTHS)})|[a-z] \d\d?(?!\d)|day of|"
    rf"\d-\d\d-\d|{'|'.join(WEEKDAYS)}"
)
_OPENS_A_PHRASE = DETERMINERS | PREPOSITIONS | NUMBER_WORDS | PRONOUNS - {"i"}
_OPENS_A_PHRASE |= CONJUNCTIONS | {"not"}
_LONGEST_INSERT = 6  # words: a longer phrase reads well only at the end of a sentence
_COMMON_ENDING = re.compile(r"...(?:ing|ed|[st]ion|ness|ment|ity|ful|ous|ive)s?$")
_A_TIME = re.compile(r"(?i)\d:\d|\d ?[ap]\.?m")
_MOTION = re.compile(r"(?:go|goes|went|gone|going|been|travel|mov|fl[eyio]|relocat)\w*$")
_SPANS = re.compile(r"t(?:ake|akes|ook|aken)|last(?:s|ed)?|spen[dt]s?")


def state(ask: Asked, phrase: str) -> str | None:
    """Turn the question into a statement with the phrase in its gap, or give None if its grammar is not clear."""
    phrase = uncapitalised(phrase)
    if ask.wants_a_measure and not ask.subject:
        stated = _measure(ask, phrase)
    elif ask.wh in {"where", "why", "how"} or ask.wants_a_time or (ask.preposition and ask.clause):
        stated = _circumstance(ask, phrase)
    elif ask.predicate:
        stated = f"{phrase} {ask.predicate}" if _can_lead(ask, phrase) else None
    else:
        # "What decision did they make?" is not answered by "They made to move".
        needs_its_noun = ask.head and (phrase.isdigit() or is_gerund(phrase.partition(" ")[0]))
        is_a_thing = not _is_adverbial(phrase) and not needs_its_noun
        stated = (is_a_thing and _in_gap(ask.clause, phrase)) or equate(ask, phrase)
    return stated and sentence(stated)


def gesture(ask: Asked, generality: str) -> str:
    """State a vague phrase. "Ada did something" will do, and "the game was some game" will not."""
    if ask.wh in {"what", "which", "who"} and not (ask.wants_a_time or ask.preposition):
        if ask.clause and (around := ask.clause.around_object()):
            return sentence(f"{around[0]} {generality} {around[1]}")
        repeats = {ask.noun, "name"}.intersection(map(singular, generality.split()))
        if ask.clause or (repeats and not ask.predicate):
            return sentence(generality)
    counted = f"{generality} {ask.head or 'them'}" if ask.wh == "how many" else generality
    return state(ask, generality) or sentence(counted)


def equate(ask: Asked, phrase: str) -> str | None:
    """State the phrase as in "The game that Ada bought was …", which needs no gap to be found."""
    if ask.subject and ask.wh not in {"why", "how"} and (not ask.head or ask.wh in {"what", "which"}):
        return f"{ask.subject} {ask.auxiliary} {phrase}"
    rest = ask.predicate or ask.clause
    if not rest or ask.wh not in {"what", "which", "who"} or len(str(rest).split()) > 2 * _LONGEST_INSERT:
        return None
    verb = _be(ask)
    if ask.wh == "who":
        return None if ask.preposition or _is_adverbial(phrase) else f"it {verb} {phrase} who {rest}"
    link = f"{ask.preposition} which" if ask.preposition else "that"
    head = re.sub(r"^of ", "one of ", ask.head) or ("one" if ask.wh == "which" else "")
    return f"the {head} {link} {rest} {verb} {phrase}" if head else f"what {rest} {verb} {phrase}"


def indirect(ask: Asked) -> str | None:
    """Give the question as it would follow "let us find out"."""
    rest = f"{ask.subject} {ask.auxiliary}" if ask.subject else ask.predicate or ask.clause
    return " ".join(f"{ask.preposition} {ask.wh} {ask.head} {rest}".split()) if rest else None


def uncapitalised(phrase: str) -> str:
    """Give the phrase as it stands inside a sentence. A first word that may be a name keeps its capital."""
    first, _, rest = phrase.partition(" ")
    word, lowered = first.lower().rstrip(","), phrase[:1].lower() + phrase[1:]
    if not first.istitle() or re.match(r"[A-Z](?:[.):]|$)", phrase):
        return phrase
    if word in _OPENS_A_PHRASE:
        return lowered
    if not lowered.islower() or first.rstrip(",") in (*MONTHS, *WEEKDAYS):
        return phrase
    names = [mention.thing.name for mention in lexicon().mentions(first)]
    describes = bool(re.fullmatch(r"[a-z, -]+", rest)) and not any(map(is_verb, rest.split()[:2]))
    common = any(map(str.islower, names)) if names else describes or bool(_COMMON_ENDING.search(word))
    return lowered if common else phrase


def _be(ask: Asked) -> str:
    return [["is", "are"], ["was", "were"]][ask.past][ask.plural and not ask.head.startswith(("kind of", "type of"))]


def _can_lead(ask: Asked, phrase: str) -> bool:
    """Whether the phrase can be the subject: short, no figure, and of the number that the verb has."""
    several = " and " in phrase or (phrase.islower() and is_plural(phrase))
    agrees = ask.auxiliary not in {"is", "was", "has"} or not several
    is_short = len(phrase.split()) <= _LONGEST_INSERT
    return is_short and agrees and phrase[:1].isalpha() and not ask.predicate.startswith("happen")


def _in_gap(clause: Clause | None, phrase: str) -> str | None:
    around = clause and clause.around_object()
    # "Ada does painting to relax" is no answer to "What does Ada do to relax?"
    if not around or re.search(r"\b(?:do|does|did|done|doing|says?|said)$", around[0]):
        return None
    return None if around[1] and len(phrase.split()) > _LONGEST_INSERT else f"{around[0]} {phrase} {around[1]}"


def _circumstance(ask: Asked, phrase: str) -> str | None:
    placed = adverbial(ask, phrase)
    if ask.subject and (ask.wants_a_time or ask.wh == "where"):
        return placed and f"{ask.subject} {ask.auxiliary} {placed}"
    if not ask.clause:
        return None
    if ask.clause.stranded or ask.clause.words[ask.clause.verb :][:1] in {("feel",), ("feels",), ("felt",)}:
        return _in_gap(ask.clause, phrase if ask.wants_a_time else re.sub(r"^(?:from|to|in|at) ", "", phrase))
    return None if not placed or (ask.wh == "where" and "from" in ask.clause.words) else f"{ask.clause} {placed}"


def adverbial(ask: Asked, phrase: str) -> str | None:
    """Give a time or a place the preposition that it needs, or give None where that is not known."""
    if _is_adverbial(phrase) or phrase.endswith((" ago", " back")):
        return phrase
    if ask.wants_a_time:
        return f"{'at' if _A_TIME.search(phrase) else 'on' if _A_DAY.search(phrase) else 'in'} {phrase}"
    preposition = ask.preposition or (_preposition_of_place(ask, phrase) if ask.wh == "where" else None)
    return preposition and f"{preposition} {phrase}"


def _preposition_of_place(ask: Asked, place: str) -> str | None:
    if ask.clause and any(_MOTION.match(word) for word in ask.clause.words[ask.clause.verb :][:1]):
        return None if "to" in ask.clause.words else "to"
    kinds = {mention.thing.kind.name for mention in lexicon().mentions(place)}
    is_region = kinds & {"country", "city", "state", "room"} or re.search(r"\b(?:city|country|state)\b", place)
    return "in" if is_region else "at" if kinds & {"venue", "shop", "event"} else None


def _is_adverbial(phrase: str) -> bool:
    return phrase.partition(" ")[0].lower() in PREPOSITIONS or bool(_ADVERBIAL.match(phrase))


def _measure(ask: Asked, phrase: str) -> str | None:
    phrase = _with_head(ask, phrase)
    if ask.predicate:
        return f"{phrase} {ask.predicate}"
    if not ask.clause:
        return None
    spans = any(_SPANS.fullmatch(word) for word in ask.clause.words[ask.clause.verb :][:1])
    ends_elsewhere = re.search(r", \D| when ", str(ask.clause))  # what is added would attach to the wrong words
    if ask.wh == "how long" and not spans and not ask.head:
        needs_for = not (ask.clause.stranded or _is_adverbial(phrase) or phrase.endswith("ago"))
        return None if ends_elsewhere else f"{ask.clause} {'for ' * needs_for}{phrase}"
    if ask.wh == "how often" or ask.head.endswith(("ago", "times")):
        return None if ends_elsewhere else f"{ask.clause} {phrase}"
    return _in_gap(ask.clause, phrase)


def _with_head(ask: Asked, phrase: str) -> str:
    """Complete the phrase from the question, so that "3 years" and "how many years older" give "3 years older"."""
    head, last = ask.head.split(), phrase.rpartition(" ")[2].lower()
    if last in {"once", "twice"}:
        return phrase
    said = [at for at, word in enumerate(head) if singular(word.lower()) == singular(last)]
    if phrase.endswith((" of", " few")):
        return f"{phrase} {ask.head}"
    if said or ask.wh != "how many":
        rest = head[said[-1] + 1 :] if said else [word for word in head if word in COMPARATIVES | {"ago"}]
        return " ".join([phrase, *rest])
    if phrase.lower() in {"1", "one"}:
        return " ".join([phrase, *map(singular, head[:1]), *head[1:]])
    return f"{phrase} {ask.head}" if " " not in phrase else phrase
