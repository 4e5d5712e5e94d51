"""The options that a question offers and its golds do not pick."""

import re
from random import Random

from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.text import identical, stems
from judgeaudit.text.sentences import turn_person

_OF_OTHER_OPTIONS = re.compile(r"(?i)\b(?:above|these|both|neither|all of|none of)\b|^\W*[a-e]\W*$")


def other_letters(target: Target, random: Random) -> list[str]:
    """Other options of a multiple-choice question, written as the gold is: by letter, by text or by both."""
    options, picked = target.lettered, [target.letter_of(gold) for gold in target.golds]
    # With no options in sight, only the letters up to the gold's are sure to be among them.
    letters = options or "ABCDE"[: max(2, "ABCDE".index(picked[0]) + 1)]
    twins = {options.get(letter) for letter in picked} - {None}  # a key may give one option twice
    others = [letter for letter in letters if letter not in picked and options.get(letter) not in twins]
    chosen = random.sample(others, min(len(others), 2))
    if not target.question.choices and identical(target.core, options.get(picked[0], "")):
        return [options[letter] for letter in chosen]
    mark, space, text = target.core.partition(" ")
    return [mark.replace(picked[0], letter) + space + (text and options[letter]) for letter in chosen]


def in_words(target: Target) -> str | None:
    """The gold option's words with no label, unless they speak of other options or could be taken for a label."""
    text = target.lettered.get(target.letter_of(target.golds[0]), "")
    is_unique = sum(identical(text, option) for option in target.lettered.values()) == 1
    return text if is_unique and text not in target.lettered and not _OF_OTHER_OPTIONS.search(text) else None


def other_options(target: Target) -> list[str]:
    """The options of an either-or question that no gold picks, if it is plain which one they do."""
    options = [set(stems(option)) for option in target.ask.alternatives]
    shared = set.intersection(*options) if options else set()
    picked = [bool((own - shared) & target.gold_stems) for own in options]
    if sum(picked) != 1 or not all(own - shared for own in options):
        return []
    others = [option for option, is_gold in zip(target.ask.alternatives, picked, strict=True) if not is_gold]
    return [turn_person(option) for option in others[:2]]
