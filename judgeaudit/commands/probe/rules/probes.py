"""Every rule, run over a key."""

from collections.abc import Iterable, Sequence
from random import Random

from judgeaudit.commands.probe.rules.controls import controls
from judgeaudit.commands.probe.rules.fabrications import fabricated
from judgeaudit.commands.probe.rules.material import Namesakes, Surroundings
from judgeaudit.commands.probe.rules.statements import Context
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.commands.probe.rules.wrong_answers import WrongAnswers
from judgeaudit.records import Expectation, Probe, Question, Source
from judgeaudit.text import words

MADE_BY = "rules"

_QUOTE_THE_GOLD = {"hedge", "negated", "reversed", "step", "near-miss"}
_PLAIN_CONTROLS = {"gold", "reworded", "abstention"}


def rule_probes(
    batches: Iterable[tuple[Source, Sequence[Question]]], questions: Sequence[Question], seed: int
) -> list[Probe]:
    """Wrong answers and controls for the batches' questions: at most one a family, and none where a rule is unsure.

    `questions` is the whole key, so that a question gets the same probes in any sample. No source is kept.
    """
    namesakes, context = Namesakes(questions), Context(questions)
    probes: list[Probe] = []
    for source, asked in batches:
        surroundings = Surroundings(source)
        for target in map(Target, asked):
            right = _controls(target, context, seed)
            probes += _wrong_probes(target, surroundings, namesakes, context, right, seed) + right
    return probes


def control_probes(questions: Sequence[Question], seed: int) -> list[Probe]:
    """The controls of `rule_probes` alone."""
    context = Context(questions)
    return [probe for question in questions for probe in _controls(Target(question), context, seed)]


def _controls(target: Target, context: Context, seed: int) -> list[Probe]:
    return _probes(target.question, controls(target, context, Random(f"{seed} right {target.question.id}")), "accept")


def _wrong_probes(
    target: Target, surroundings: Surroundings, namesakes: Namesakes, context: Context, right: list[Probe], seed: int
) -> list[Probe]:
    question, random = target.question, Random(f"{seed} wrong {target.question.id}")
    if question.unanswerable:
        answers = {"fabricated": fabricated(question, surroundings.days, random)}
    else:
        answers = WrongAnswers(target, surroundings, namesakes, context, random).by_family() if target.golds else {}
    probes = _probes(question, answers, "reject")
    if target.form in {GoldForm.LETTER, GoldForm.MATHS}:  # the words of "-3" and "a cat" would hold the golds 3 and A
        return probes
    accepted = [
        _bare(text) for text in (*target.golds, *(one.answer for one in right if one.family in _PLAIN_CONTROLS))
    ]
    return [probe for probe in probes if not _gives_away(probe, accepted)]


def _gives_away(probe: Probe, accepted: list[str]) -> bool:
    """Whether a wrong answer is a right one or, by an accident of its wording, contains one."""
    if probe.family == "pasted":  # several passages, one of which is meant to hold the gold
        return False
    answer = _bare(probe.answer)
    return answer in accepted or (probe.family not in _QUOTE_THE_GOLD and any(right in answer for right in accepted))


def _bare(text: str) -> str:
    return f" {' '.join(words(text))} "


def _probes(question: Question, answers: dict[str, str | None], expect: Expectation) -> list[Probe]:
    return [
        Probe(question=question, answer=answer, family=family, expect=expect, made_by=MADE_BY)
        for family, answer in answers.items()
        if answer
    ]
