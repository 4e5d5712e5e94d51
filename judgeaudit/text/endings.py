"""The regular endings of nouns and verbs. `inflection` knows the exceptions."""

import re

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
