"""Whether a wrong answer could pass for the gold with somebody who has not read the source."""

from judgeaudit.commands.probe.rules.lexicon import Thing, lexicon
from judgeaudit.records import Question
from judgeaudit.text import stems
from judgeaudit.text.questions import read_question
from judgeaudit.text.values import comparable, find_values, is_one_value, without_values


def is_like_the_gold(answer: str, question: Question) -> bool:
    """Another option, another value in the same words, or another thing of the gold's own kind and nothing else."""
    gold = question.golds[0]
    return (
        bool(question.choices) or _are_like_values(answer, gold, question) or _are_like_things(answer, gold, question)
    )


def _are_like_values(answer: str, gold: str, question: Question) -> bool:
    given, wanted = find_values(answer), find_values(gold)
    if not wanted or len(given) != len(wanted) or not all(map(comparable, wanted, given)):
        return False
    is_asked_for = is_one_value(gold) or read_question(question.text).wants in ("amount", "date")  # not "Area 51"
    return is_asked_for and stems(without_values(answer, given)) == stems(without_values(gold, wanted))


def _are_like_things(answer: str, gold: str, question: Question) -> bool:
    # "Which city in Ireland?" leaves few answers that make sense.
    names_a_place = any(
        mention.thing.kind.answers == "where" and mention.thing.kind.is_proper
        for mention in lexicon().mentions(question.text)
    )
    asked = lexicon().asked.get(read_question(question.text).noun)
    return any(
        new.kind is old.kind
        and (new.group == old.group or old.kind is asked or old.kind.is_proper)
        and not (old.kind.answers == "where" and names_a_place)
        for new in _things_that_are_all_of(answer)
        for old in _things_that_are_all_of(gold)
    )


def _things_that_are_all_of(text: str) -> list[Thing]:
    return [one.thing for one in lexicon().mentions(text) if not stems(f"{text[: one.start]} {text[one.end :]}")]
