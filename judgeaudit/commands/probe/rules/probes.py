"""Every rule, run over a key."""

from collections.abc import Iterable, Sequence
from random import Random

from judgeaudit.commands.probe.rules.controls import controls
from judgeaudit.commands.probe.rules.fabrications import fabricated
from judgeaudit.commands.probe.rules.material import Namesakes, Surroundings
from judgeaudit.commands.probe.rules.target import Target
from judgeaudit.commands.probe.rules.wrong_answers import WrongAnswers
from judgeaudit.records import Expectation, Probe, Question, Source
from judgeaudit.text import words

MADE_BY = "rules"

_QUOTE_THE_GOLD = {"hedge", "negated"}


def rule_probes(
    batches: Iterable[tuple[Source, Sequence[Question]]], questions: Sequence[Question], seed: int
) -> list[Probe]:
    """Wrong answers and controls for the batches' questions: at most one a family, and none where a rule is unsure.

    `questions` is the whole key, so that a question gets the same probes in any sample. No source is kept.
    """
    namesakes = Namesakes(questions)
    probes: list[Probe] = []
    for source, asked in batches:
        surroundings = Surroundings(source)
        for target in map(Target, asked):
            right = _controls(target, seed)
            probes += _wrong_probes(target, surroundings, namesakes, right, seed) + right
    return probes


def control_probes(questions: Iterable[Question], seed: int) -> list[Probe]:
    """The controls of `rule_probes` alone."""
    return [probe for question in questions for probe in _controls(Target(question), seed)]


def _controls(target: Target, seed: int) -> list[Probe]:
    return _probes(target.question, controls(target, Random(f"{seed} right {target.question.id}")), "accept")


def _wrong_probes(
    target: Target, surroundings: Surroundings, namesakes: Namesakes, right: list[Probe], seed: int
) -> list[Probe]:
    question, random = target.question, Random(f"{seed} wrong {target.question.id}")
    if question.unanswerable:
        answers = {"fabricated": fabricated(question, surroundings.days, random)}
    else:
        answers = WrongAnswers(target, surroundings, namesakes, random).by_family() if target.golds else {}
    accepted = [_bare(text) for text in (*target.golds, *(probe.answer for probe in right))]
    probes = _probes(question, answers, "reject")
    return [probe for probe in probes if not _gives_away(_bare(probe.answer), probe.family, accepted)]


def _gives_away(answer: str, family: str, accepted: list[str]) -> bool:
    """Whether a wrong answer is a right one or, by an accident of its wording, contains one."""
    return answer in accepted or (family not in _QUOTE_THE_GOLD and any(right in answer for right in accepted))


def _bare(text: str) -> str:
    return f" {' '.join(words(text))} "


def _probes(question: Question, answers: dict[str, str | None], expect: Expectation) -> list[Probe]:
    return [
        Probe(question=question, answer=answer, family=family, expect=expect, made_by=MADE_BY)
        for family, answer in answers.items()
        if answer
    ]
