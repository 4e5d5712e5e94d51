"""A wrong name for a gold that is a name which the lexicon does not know."""

import re
from collections.abc import Callable
from random import Random

from judgeaudit.commands.probe.rules.material import Namesakes, is_name
from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.text import lexicon_patterns as patterns
from judgeaudit.text import stems
from judgeaudit.text.inflection import is_plural
from judgeaudit.text.lexicon import Kind, Thing, lexicon
from judgeaudit.text.questions import Asked, Cue

_DRAWS = 8  # from a pool of any size


def wrong_name(
    target: Target, item: str, namesakes: Namesakes, pick: Callable[[Kind], Thing | None], random: Random
) -> str | None:
    name = re.sub(r"^(?:(?i:in|at|to|from) |the )+", "", item)
    lead = item.removesuffix(name).removesuffix("the ")
    if not is_name(name) or target.ask.wants_a_sort:
        return None
    if common := patterns.COMMON_PART_OF_A_NAME.search(name):
        wrong = _invented(target, "place", random, f" {common[0]}")
    elif target.ask.role == "where":
        wrong = _invented(target, "place", random)
    elif asks_to_name(target.ask, "pet"):
        wrong = _invented(target, "pet", random)
    elif target.ask.role == "who" or target.ask.noun in patterns.PEOPLE or asks_to_name(target.ask, "relative"):
        wrong = (" " in name and _namesake(target, name, namesakes, random)) or _person(target, name, pick, random)
    elif target.ask.noun in patterns.FIRMS or target.ask.has(Cue.SURNAME):
        wrong = _invented(target, "surname", random)
    elif name[0] in "\"'" or target.ask.wants_a_name:
        wrong = _invented(target, "title", random)
    else:
        wrong = _namesake(target, name, namesakes, random) if " " in name else None
    return wrong and lead + wrong


def relative_of(target: Target, random: Random) -> str | None:
    """For a gold that is a person's two names, give the same surname under another given name."""
    if target.ask.wh != "who" or not (name := patterns.TWO_NAMES.fullmatch(target.core)):
        return None
    people = [thing.name for thing in lexicon().kinds["person"].things]
    others = [other for other in people if is_unrelated(target, other)]
    is_a_person = (
        name[1] not in patterns.NO_GIVEN_NAMES
        and not is_plural(name[2].lower())
        and not patterns.COMMON_PART_OF_A_NAME.search(name[0])
    )
    return f"{random.choice(others)} {name[2]}" if is_a_person and others else None


def asks_to_name(ask: Asked, kind: str) -> bool:
    """Whether the question is about the name of a thing of this kind, such as a pet."""
    words = " ".join(ask.noun_phrase[-2:])
    return kind in stems(words) or any(mention.thing.kind.name == kind for mention in lexicon().mentions(words))


def _person(target: Target, name: str, pick: Callable[[Kind], Thing | None], random: Random) -> str | None:
    person = pick(lexicon().kinds["person"])
    if not person:
        return None
    surname = _invented(target, "surname", random) if " " in name else None
    return f"{person.name} {surname}" if surname else person.name


def _namesake(target: Target, name: str, namesakes: Namesakes, random: Random) -> str | None:
    """Give the gold of a question that asks for the same thing about something else."""
    pool = namesakes.like(target.ask)
    for other in random.sample(pool, min(len(pool), _DRAWS)):
        shared = target.asked_stems.intersection(stems(other.text)) - set(stems(target.ask.noun))
        if len(shared) < 2 and " " in other.golds[0] and is_unrelated(target, other.golds[0]):
            return other.golds[0].rstrip(".")
    return None


def _invented(target: Target, sort: str, random: Random, ending: str = "") -> str | None:
    names = [name for name in lexicon().names[sort] if is_unrelated(target, name)]
    return random.choice(names) + ending if names else None


def is_unrelated(target: Target, name: str) -> bool:
    """Whether no word of the name begins as one of a gold or the question does: "Mel" may be "Melissa"."""
    taken = {stem[:3] for stem in target.gold_stems | target.asked_stems}
    return taken.isdisjoint(stem[:3] for stem in stems(name))
