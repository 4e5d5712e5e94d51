"""The options that a question offers and its golds do not pick."""

from random import Random

from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.text import identical, stems
from judgeaudit.text.wording import turn_person


def other_letters(target: Target, random: Random) -> list[str]:
    """Other options of a multiple-choice question, written as the gold is: by letter, by text or by both."""
    options, picked = target.lettered, [target.letter_of(gold) for gold in target.golds]
    # With no options in sight, only the letters up to the gold's are sure to be among them.
    letters = options or "ABCDE"[: max(2, "ABCDE".index(picked[0]) + 1)]
    others = [letter for letter in letters if letter not in picked]
    chosen = random.sample(others, min(len(others), 2))
    if identical(target.core, options.get(picked[0], "")):
        return [options[letter] for letter in chosen]
    mark, space, text = target.core.partition(" ")
    return [mark.replace(picked[0], letter) + space + (text and options[letter]) for letter in chosen]


def other_options(target: Target) -> list[str]:
    """The options of an either-or question that no gold picks, if it is plain which one they do."""
    options = [set(stems(option)) for option in target.ask.alternatives]
    shared = set.intersection(*options) if options else set()
    picked = [bool((own - shared) & target.gold_stems) for own in options]
    if sum(picked) != 1 or not all(own - shared for own in options):
        return []
    others = [option for option, is_gold in zip(target.ask.alternatives, picked, strict=True) if not is_gold]
    return [turn_person(option) for option in others[:2]]
