"""The probes of one audit: made from a key, or brought by the user."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from judgeaudit.commands.probe.families import Family, load_families
from judgeaudit.commands.probe.rules import control_probes
from judgeaudit.errors import InputError
from judgeaudit.formats.answers import PROBES_FORMAT
from judgeaudit.records import Answer, Expectation, Probe, Question, Record


class Coverage(Record):
    """How many of the audited questions a family has a probe for."""

    expect: Expectation
    description: str
    covered: int
    eligible: int
    in_key: int
    discarded: int = 0  # written by a model, and not confirmed to be wrong
    declined: int = 0  # the generator found that the family does not fit the question
    failed: int = 0  # a call to the generator or verifier had no usable reply


@dataclass(frozen=True)
class ProbeSet:
    questions: Sequence[Question]
    probes: Sequence[Probe]
    in_key: Mapping[str, int]  # a family's questions in the whole key, sampled or not
    discarded: Mapping[str, int] = field(default_factory=dict)
    declined: Mapping[str, int] = field(default_factory=dict)
    failed: Mapping[str, int] = field(default_factory=dict)

    def of_questions(self, questions: Sequence[Question]) -> "ProbeSet":
        ids = {question.id for question in questions}
        return replace(self, questions=questions, probes=[probe for probe in self.probes if probe.question.id in ids])

    def ids(self) -> list[str]:
        seen: Counter[str] = Counter()
        ids = []
        for probe in self.probes:
            name = f"{probe.question.id}:{probe.family}"
            seen[name] += 1
            ids.append(name if seen[name] == 1 else f"{name}:{seen[name]}")
        return ids

    def coverage(self) -> dict[str, Coverage]:
        """By family: wrong ones first, then controls."""
        known = load_families()
        coverage = {}
        for name, in_key in self.in_key.items():
            probes = [probe for probe in self.probes if probe.family == name]
            if not probes and name not in known:
                continue
            coverage[name] = Coverage(
                expect=probes[0].expect if probes else known[name].expect,
                description=known[name].description if name in known else "",
                covered=len({probe.question.id for probe in probes}),
                eligible=count_eligible(name, probes, self.questions),
                in_key=in_key,
                discarded=self.discarded.get(name, 0),
                declined=self.declined.get(name, 0),
                failed=self.failed.get(name, 0),
            )
        return dict(sorted(coverage.items(), key=lambda family: family[1].expect == "accept"))

    def rows(self) -> Iterable[dict[str, Any]]:
        """The lines of probes.jsonl."""
        for id_, probe in zip(self.ids(), self.probes, strict=True):
            yield {"format": PROBES_FORMAT, **probe_row(id_, probe), "in_key": self.in_key[probe.family]}


def probe_row(id_: str, probe: Probe) -> dict[str, Any]:
    return {
        "id": id_,
        "question_id": probe.question.id,
        **probe.question.columns(),
        "answer": probe.answer,
        "family": probe.family,
        "expect": probe.expect,
        "made_by": probe.made_by,
    }


def count_eligible(family: str, probes: Sequence[Probe], questions: Sequence[Question]) -> int:
    """The questions that a family is meant for. A user's own is meant for those like the ones that it probes."""
    probed = {probe.question.id for probe in probes}
    if known := load_families().get(family):
        return sum(known.applies_to(question) or question.id in probed for question in questions)
    kinds = {probe.question.unanswerable for probe in probes}
    return sum(question.unanswerable in kinds for question in questions)


def brought_probes(
    rows: Sequence[tuple[str, Question, Answer]], key_questions: Sequence[Question] | None, seed: int
) -> ProbeSet:
    """Probes from (file's stem, question, row), with controls made from the golds where they bring none."""
    families = load_families()
    probes = [_brought(families, *row) for row in rows]
    questions = list({probe.question.id: probe.question for probe in probes}.values())
    saved = {answer.family: answer.in_key for _, _, answer in rows}
    in_key = {}
    for name in dict.fromkeys(probe.family for probe in probes):
        members = [probe for probe in probes if probe.family == name]
        if len({probe.expect for probe in members}) > 1:
            raise InputError(f"Some probes of the family {name!r} expect accept and some reject. Name them apart.")
        in_key[name] = saved.get(name) or count_eligible(name, members, key_questions or questions)
    if all(probe.expect == "reject" for probe in probes):
        controls = [control for control in control_probes(questions, seed) if control.family not in in_key]
        probes += controls
        in_key |= Counter(control.family for control in controls)
    return ProbeSet(questions, probes, in_key)


def _brought(families: Mapping[str, Family], stem: str, question: Question, answer: Answer) -> Probe:
    known = families.get((answer.family or "").casefold())
    return Probe(
        question=question,
        answer=answer.text,
        family=known.name if known else answer.family or stem,
        expect=answer.expect or (known.expect if known else "reject"),
        made_by=answer.made_by or f"the file {stem}",
        recorded=answer.recorded,
    )
