"""Probes that the user brings: ready-made ones, and real answers that people labelled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judgeaudit.commands.probe.families import Family, load_families
from judgeaudit.commands.probe.probe_set import LABELLED, PEOPLE, ProbeSet, count_eligible
from judgeaudit.commands.probe.rules import control_probes
from judgeaudit.errors import InputError
from judgeaudit.formats.joins import has_other_gold
from judgeaudit.formats.values import folded
from judgeaudit.records import Answer, Case, Expectation, Probe, Question

_BY_A_MODEL = "a model's labels"


class BroughtRow(NamedTuple):
    stem: str  # of its file
    question: Question
    answer: Answer

    @property
    def is_outdated(self) -> bool:
        """Whether the row's truth was settled under another gold or wording than the key's."""
        question, answer = self.question, self.answer
        if question.former_text and folded(answer.question) == folded(question.former_text):
            return True
        return has_other_gold(question, answer) or (
            question.unanswerable and any(answer.golds) and not answer.unanswerable
        )


def brought_probes(rows: Sequence[BroughtRow], key_questions: Sequence[Question] | None, seed: int) -> ProbeSet:
    """The rows as probes, with controls made from the golds where they bring none."""
    families = load_families()
    probes = [_brought(families, row) for row in rows]
    questions = list({probe.question.id: probe.question for probe in probes}.values())
    saved = {probe.family: row.answer.in_key for probe, row in zip(probes, rows, strict=True)}
    in_key = {}
    for name in saved:
        members = [probe for probe in probes if probe.family == name]
        if len({probe.expect for probe in members}) > 1:
            raise InputError(f"Some probes of the family {name!r} expect accept and some reject. Name them apart.")
        in_key[name] = saved[name] or count_eligible(name, members, key_questions or questions)
    controls = []
    if all(probe.expect == "reject" for probe in probes):
        controls = [control for control in control_probes(questions, seed) if control.family not in in_key]
    made = Counter(control.family for control in controls)
    return ProbeSet(questions, [*probes, *controls], in_key | made, made_here=frozenset(made))


def labelled_probes(rows: Sequence[BroughtRow], key_questions: Sequence[Question] | None) -> ProbeSet:
    """Two families. Any question could have a labelled answer, so too few labels leave an audit open."""
    expectations: list[Expectation] = ["accept" if row.answer.human else "reject" for row in rows]
    probes = [
        _probe(row, LABELLED[expect], expect, _BY_A_MODEL if row.answer.by_a_model else PEOPLE)
        for row, expect in zip(rows, expectations, strict=True)
    ]
    questions = list({probe.question.id: probe.question for probe in probes}.values())
    return ProbeSet(questions, probes, dict.fromkeys(LABELLED.values(), len(key_questions or questions)))


def _brought(families: Mapping[str, Family], row: BroughtRow) -> Probe:
    answer = row.answer
    known = families.get((answer.family or "").casefold())
    expect = answer.expect or (known.expect if known else "reject")
    return _probe(row, known.name if known else answer.family or row.stem, expect, answer.made_by)


def _probe(row: BroughtRow, family: str, expect: Expectation, made_by: str | None) -> Probe:
    return Probe(
        question=row.question,
        answer=row.answer.text,
        family=family,
        expect=expect,
        made_by=made_by or f"the file {row.stem}",
        recorded=row.answer.recorded,
        weight=row.answer.weight,
        columns=Case.of(row.question, row.answer).columns,
    )
