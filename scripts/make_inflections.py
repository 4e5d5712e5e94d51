"""Writes judgeaudit/text/inflections.txt: every form of a word that the regular endings get wrong.

    pip install lemminflect inflect && python scripts/make_inflections.py

The verbs' forms are LemmInflect's, and the plurals are inflect's (both MIT). Either takes longer to load than a
command takes to start, so their answers are kept in a table.
"""

from collections.abc import Iterator
from pathlib import Path

import inflect
import lemminflect

from judgeaudit import text
from judgeaudit.text import inflection

HEADER = "# Written by scripts/make_inflections.py from LemmInflect and inflect (MIT). A line: table, word, entry."
MODALS = {"can", "may", "must", "ought", "shall", "will"}  # "could" is listed as a past, and is seldom one


def entries() -> Iterator[tuple[str, str, str]]:
    known = lemminflect.Inflections()._getInflDict()
    lemmas = {word for word in known if word.isalpha() and word.islower()}
    nouns = {word for word in lemmas if "NNS" in known[word]}
    for verb in sorted(word for word in lemmas if "VBD" in known[word] and word not in MODALS):
        yield from verb_entries(verb, lemmas)
    plural = inflect.engine().plural_noun
    for noun in sorted(nouns):
        # A plural counts where both libraries know it.
        if (form := plural(noun)) in known[noun]["NNS"] or (form not in lemmas and form == inflection.with_s(noun)):
            yield from noun_entries(noun, form, nouns)
    yield from noun_entries("person", plural("person"), set())


def verb_entries(verb: str, lemmas: set[str]) -> Iterator[tuple[str, str, str]]:
    forms = lemminflect.getAllInflections(verb, upos="VERB")
    rules = {
        "past": ("VBD", inflection.with_ed),
        "third": ("VBZ", inflection.with_s),
        "gerund": ("VBG", inflection.with_ing),
    }
    for table, (tag, rule) in rules.items():
        if tag in forms and forms[tag][0] != rule(verb):
            yield table, verb, forms[tag][0]
    for form in dict.fromkeys([*forms.get("VBD", ()), *forms.get("VBN", ())]):
        if form.isalpha() and (not form.endswith("ed") or len(form) < len(verb)):
            # "Wound" and "ground" are words in their own right.
            yield "homograph" if form in lemmas else "verb", form, verb


def noun_entries(noun: str, form: str, nouns: set[str]) -> Iterator[tuple[str, str, str]]:
    if form != inflection.with_s(noun):
        yield "plural", noun, form
    guess = inflection.without_s(form)
    if form != noun and guess != noun and (guess not in nouns or (guess == form and form[-1] not in "ais")):
        yield "singular", form, noun


if __name__ == "__main__":
    lines = [HEADER, *sorted({" ".join(entry) for entry in entries() if "".join(entry).isalpha()})]
    Path(text.__file__).with_name("inflections.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
