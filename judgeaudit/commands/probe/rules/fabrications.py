"""A confident answer to a question that has none."""

from datetime import date
from random import Random

from judgeaudit.commands.probe.rules import dates, phrases, scripts
from judgeaudit.commands.probe.rules.lexicon import lexicon
from judgeaudit.commands.probe.rules.names import asks_to_name
from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.records import Question
from judgeaudit.text import is_abstention, words, yes_or_no
from judgeaudit.text.english import NEGATORS
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import sentence, turn_person, with_article

_UNITS = {"how long": "weeks", "how often": "times a week", "how far": "miles", "how many": ""}


def fabricated(question: Question, days: list[date], random: Random) -> str | None:
    """The key's own trap if it has one, and else an invented thing of the kind that is asked for."""
    if trap := (question.trap or "").strip():
        # A denial, such as "No" or "She never said", may be just what a false premise deserves.
        if is_abstention(trap) or NEGATORS.intersection(words(trap)[:3]):
            return None
        target = Target(question.model_copy(update={"golds": (trap,)}))
        if yes_or_no(trap):
            return scripts.yes_or_no(target.ask, True, random)
        return phrases.answer(target, trap, random)
    ask = Target(question).ask
    if ask.wh == "whether":
        return None if ask.either_or else scripts.yes_or_no(ask, True, random)
    invention = _invention(ask, days, random)
    return invention and (phrases.state(ask, invention) or sentence(invention))


def _invention(ask: Asked, days: list[date], random: Random) -> str | None:
    if ask.alternatives:
        return turn_person(random.choice(ask.alternatives))
    if ask.wants_a_time and ask.noun != "time":
        return dates.any_date(days, random)
    if ask.wants_a_measure or ask.noun in {"number", "total", "cost", "price", "age"}:
        return _amount(ask, random)
    if ask.wants_a_name and ask.wh != "who":
        return random.choice(lexicon().names["pet" if asks_to_name(ask, "pet") else "title"])
    kind = lexicon().asked.get(ask.noun) or lexicon().kinds.get({"who": "person", "where": "city"}.get(ask.wh, ""))
    if not kind:
        return None
    name = random.choice(kind.things).name
    return with_article(name) if kind.counted else name


def _amount(ask: Asked, random: Random) -> str:
    if ask.wh == "how old" or ask.noun == "age":
        return str(random.randint(24, 58))
    if ask.noun == "time" and ask.wh != "how many":
        return f"{random.randint(2, 5)} hours"
    if ask.wh == "how much" or ask.noun in {"cost", "price"}:
        return f"${random.randint(4, 60) * 5}"
    return f"{random.randint(2, 6)} {_UNITS.get(ask.wh, '')}".strip()
