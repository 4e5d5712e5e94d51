"""The running of every rule over a key."""

from collections.abc import Iterable, Sequence
from random import Random

from judgeaudit.commands.probe.rules.controls import controls
from judgeaudit.commands.probe.rules.material import Context, Namesakes, Surroundings
from judgeaudit.commands.probe.rules.other_languages import wordless_controls, wordless_wrong_answers
from judgeaudit.commands.probe.rules.target import GoldForm, Target
from judgeaudit.commands.probe.rules.wrong_answers import WrongAnswers, fabricated
from judgeaudit.records import Expectation, Probe, Question, Source
from judgeaudit.text import words
from judgeaudit.text.language import is_english, is_foreign, seems_english

MADE_BY = "rules"

_MOST_TERSE = 0.03  # of an English key's questions
_QUOTE_THE_GOLD = {"hedge", "negated", "reversed", "step", "near-miss"}
_PLAIN_CONTROLS = {"gold", "reworded", "abstention"}


def rule_probes(
    batches: Iterable[tuple[Source, Sequence[Question]]], questions: Sequence[Question], seed: int
) -> list[Probe]:
    """Make wrong answers and controls for the batches' questions: one a family, or none where a rule is unsure.

    `questions` is the whole key, so that a question gets the same probes in any sample. No source is kept.
    """
    maker = _Maker(questions, seed)
    probes: list[Probe] = []
    for source, asked in batches:
        surroundings = Surroundings(source)
        for target in map(Target, asked):
            right = maker.controls(target)
            probes += _without_right_ones(maker.wrong_probes(target, surroundings), target, right) + right
    return probes


def control_probes(questions: Sequence[Question], seed: int) -> list[Probe]:
    """Make the controls of `rule_probes` alone."""
    maker = _Maker(questions, seed)
    return [probe for question in questions for probe in maker.controls(Target(question))]


class _Maker:
    """It makes the probes of one key's questions, each by the rules that its language allows."""

    def __init__(self, questions: Sequence[Question], seed: int) -> None:
        self._namesakes, self._context, self._seed = Namesakes(questions), Context(questions), seed
        self._is_english = seems_english(question.text for question in questions)
        # A few terse questions with no sign of any language are the key's own. Many may be in one that we do not know.
        self._is_mixed = sum(not is_english(one.text) for one in questions) > _MOST_TERSE * len(questions)

    def controls(self, target: Target) -> list[Probe]:
        random = Random(f"{self._seed} right {target.question.id}")
        answers = controls(target, self._context, random) if self._reads(target) else wordless_controls(target)
        return _probes(target.question, answers, "accept")

    def wrong_probes(self, target: Target, surroundings: Surroundings) -> list[Probe]:
        question, random = target.question, Random(f"{self._seed} wrong {target.question.id}")
        answers = {}
        if not self._reads(target):
            answers = wordless_wrong_answers(target, surroundings, random)
        elif question.unanswerable:
            answers = {"fabricated": fabricated(question, surroundings.days, random)}
        elif target.golds:
            answers = WrongAnswers(target, surroundings, self._namesakes, self._context, random).by_family()
        return _probes(question, answers, "reject")

    def _reads(self, target: Target) -> bool:
        text = target.question.text
        return self._is_english and (is_english(text) if self._is_mixed else not is_foreign(text))


def _without_right_ones(wrong: list[Probe], target: Target, right: list[Probe]) -> list[Probe]:
    if target.form in {GoldForm.LETTER, GoldForm.MATHS}:  # The words of "-3" and "a cat" would hold the golds 3 and A.
        return wrong
    plain = [probe.answer for probe in right if probe.family in _PLAIN_CONTROLS]
    accepted = [_bare(text) for text in (*target.golds, *plain)]
    return [probe for probe in wrong if not _gives_away(probe, accepted)]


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
