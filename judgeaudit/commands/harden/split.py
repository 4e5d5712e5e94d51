"""The questions on which a rubric is chosen, and the others on which it is measured."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from judgeaudit.commands.probe import ProbeSet, lot
from judgeaudit.errors import InputError
from judgeaudit.formats.values import folded
from judgeaudit.records import Question

SplitBy = Literal["group", "question"]


@dataclass(frozen=True)
class Halves:
    by: SplitBy
    tuning: ProbeSet
    held_out: ProbeSet


def split(whole: ProbeSet, sample: int | None, seed: int) -> Halves:
    """Make two halves that share no group. A sample is drawn afterwards, so its size moves no question across."""
    if sample is not None and sample < 2:
        raise InputError(f"--sample needs at least 2 questions, one for each half, not {sample}.")
    probed = {probe.question.id for probe in whole.probes}
    questions = whole.all_questions()
    by: SplitBy = "group" if len({one.group for one in questions if one.id in probed} - {None}) > 1 else "question"
    tuning: set[str] = set()
    held_out: set[str] = set()
    lead = 0  # This many more of the probed questions are held out than are tuned on.
    for unit in _units(questions, by, seed):
        side, sign = (tuning, -1) if lead > 0 else (held_out, 1)
        side.update(unit)
        lead += sign * len(probed.intersection(unit))
    if tuning.isdisjoint(probed):
        raise InputError(
            "`harden` needs probes of at least 2 questions: some to choose a rubric, and others to test it."
        )
    sizes = (None, None) if sample is None else (sample // 2, sample - sample // 2)
    return Halves(
        by, whole.part(tuning).sampled(sizes[0], None, seed), whole.part(held_out).sampled(sizes[1], None, seed)
    )


def _units(questions: Sequence[Question], by: SplitBy, seed: int) -> list[list[str]]:
    """List what stays together: a group, or the questions of one wording. The largest go first, for balance."""
    units = defaultdict(list)
    for question in questions:
        grouped = by == "group" and question.group is not None
        name = f"group {question.group}" if grouped else folded(question.text_with_choices) or question.id
        units[name].append(question.id)
    return [units[name] for name in sorted(units, key=lambda name: (-len(units[name]).bit_length(), lot(name, seed)))]
