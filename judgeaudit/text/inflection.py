"""The forms of nouns and verbs. The irregular ones are in `inflections.txt`, which is generated from libraries."""

import re
from collections import defaultdict
from functools import cache
from importlib.resources import files

from judgeaudit.text.english import ADVERBS, AUXILIARIES, VERBS

_CONSONANT_Y = re.compile(r"(?<=[^aeiou])y$")  # "carry", but not "play"
_HISSES = re.compile(r"(?:[sxz]|[cs]h)$")  # "box", "wish"
_ADDED_E = re.compile(r"(ss|x|[cs]h)es$")  # "boxes"
_SINGULAR_IN_S = re.compile(r"(?:ss|us|is|'s|ics|series|news|species|lens|^gas)$")  # "glass", "physics"


def with_ed(verb: str) -> str:
    return _CONSONANT_Y.sub("i", verb).removesuffix("e") + "ed"


def with_ing(verb: str) -> str:
    return verb.removesuffix("e") + "ing"


def with_s(word: str) -> str:
    return f"{word}es" if _HISSES.search(word) else _CONSONANT_Y.sub("ie", word) + "s"


def without_s(word: str) -> str:
    if not word.endswith("s") or _SINGULAR_IN_S.search(word):
        return word
    if _ADDED_E.search(word):
        return word.removesuffix("es")
    return word.removesuffix("ies") + "y" if word.endswith("ies") else word.removesuffix("s")


_GERUND = re.compile(r"[aeiouy].*(?<!th)ing$|(?:ba|brea|soo)thing$")  # "rowing", but not "king" or "something"
_REGULAR_PAST = re.compile(r".[^e]ed$")  # "rowed", but not "red" or "speed"
_WORDS_OF_THEIR_OWN = {"left", "rose", "dice"}  # more often than they are forms of "leave", "rise" and "die"


@cache
def _tables() -> dict[str, dict[str, str]]:
    tables: dict[str, dict[str, str]] = defaultdict(dict)
    for line in files(__package__).joinpath("inflections.txt").read_text(encoding="utf-8").splitlines()[1:]:
        table, word, entry = line.split()
        tables[table][word] = entry
    # A form that is also a word of its own is read as a verb where the verb is a common one: "saw", but not "wound".
    tables["verb"] |= {form: verb for form, verb in tables["homograph"].items() if verb in VERBS}
    return tables


def past(verb: str) -> str:
    return _tables()["past"].get(verb) or with_ed(verb)


def third_person(verb: str) -> str:
    return _tables()["third"].get(verb) or with_s(verb)


def gerund(verb: str) -> str:
    return _tables()["gerund"].get(verb) or with_ing(verb)


def plural(noun: str) -> str:
    return _tables()["plural"].get(noun) or with_s(noun)


def singular(noun: str) -> str:
    return _tables()["singular"].get(noun) or without_s(noun)


def base_form(word: str) -> str:
    """The word of which this is an irregular form, which no stemmer can reach; else the word itself."""
    if word in _WORDS_OF_THEIR_OWN:
        return word
    return _tables()["verb"].get(word) or _tables()["singular"].get(word, word)


def is_plural(noun: str) -> bool:
    return singular(noun) != noun


def is_past(word: str) -> bool:
    """Whether the word is a past tense or a past participle."""
    return word in _tables()["verb"] or word == "born" or (word.islower() and bool(_REGULAR_PAST.search(word)))


def is_gerund(word: str) -> bool:
    return word.islower() and bool(_GERUND.search(word))


def is_verb(word: str) -> bool:
    """Whether the word is a common verb in the present, or any verb in the past."""
    return word in VERBS or without_s(word) in VERBS or word in AUXILIARIES or is_past(word)


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.islower() and word.endswith("ly") and word not in VERBS and word != "family")


def is_possessive(word: str) -> bool:
    return word.endswith(("'s", "s'"))
