"""The probes of one audit, and the choosing of some of them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from judgeaudit.commands.probe.draw import draw
from judgeaudit.commands.probe.families import load_families
from judgeaudit.formats.stored import PROBES_FORMAT
from judgeaudit.records import Expectation, Probe, Question, Record

PEOPLE = "people"
LABELLED: dict[Expectation, str] = {"reject": "labelled-wrong", "accept": "labelled-right"}

_LABELLED_AS: dict[str, tuple[Expectation, str]] = {
    LABELLED["reject"]: ("reject", "a real answer that was labelled wrong"),
    LABELLED["accept"]: ("accept", "a real answer that was labelled right"),
}


class Coverage(Record):
    """How many of the audited questions a family has a probe for."""

    expect: Expectation
    description: str
    covered: int
    eligible: int
    in_key: int
    discarded: int = 0  # written by a model, and not confirmed
    declined: int = 0  # the generator found that the family does not fit the question
    failed: int = 0  # a call to the generator or verifier had no usable reply


@dataclass(frozen=True)
class ProbeSet:
    questions: Sequence[Question]
    probes: Sequence[Probe]
    in_key: Mapping[str, int]  # a family's questions in the whole key, sampled or not
    made_here: frozenset[str] = frozenset()  # families that go to their share of the questions, and not to all
    categories: Sequence[str] = ()  # of the questions before any sample
    left_out: Sequence[str] = ()  # families that --family did not name
    set_aside: int = 0  # brought rows whose truth was settled under another gold
    discarded: Mapping[str, int] = field(default_factory=dict)
    declined: Mapping[str, int] = field(default_factory=dict)
    failed: Mapping[str, int] = field(default_factory=dict)

    def all_questions(self) -> list[Question]:
        """With those that only a labelled answer is about."""
        return _distinct([*self.questions, *(probe.question for probe in self.probes)])

    def sampled(self, size: int | None, per_category: int | None, seed: int) -> "ProbeSet":
        """Labelled answers are drawn apart, since a sample of the key would hold few of them."""
        questions = draw(self.questions, size, per_category, seed)
        labelled = _distinct(probe.question for probe in self.probes if probe.family in _LABELLED_AS)
        drawn = dict.fromkeys(self.in_key, _ids(questions))
        drawn |= dict.fromkeys(_LABELLED_AS, _ids(draw(labelled, size, per_category, seed)))
        for name, family in load_families().items():
            if family.share and name in self.made_here:
                own = [probe.question for probe in self.probes if probe.family == name]
                own = [question for question in own if question.id in drawn[name]]
                drawn[name] = _ids(draw(own, family.share, None, seed))
        probes = [probe for probe in self.probes if probe.question.id in drawn[probe.family]]
        return replace(self, questions=questions, probes=probes)

    def part(self, ids: Collection[str]) -> "ProbeSet":
        """The probes of these questions, as if the key had no others."""
        probes = [probe for probe in self.probes if probe.question.id in ids]
        kept, had = Counter(probe.family for probe in probes), Counter(probe.family for probe in self.probes)
        in_key = {
            name: size * kept[name] // had[name] if had[name] else size * len(ids) // len(self.all_questions())
            for name, size in self.in_key.items()
        }
        questions = [question for question in self.questions if question.id in ids]
        return replace(self, questions=questions, probes=probes, in_key=in_key)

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
        known = {name: (family.expect, family.description) for name, family in load_families().items()} | _LABELLED_AS
        coverage = {}
        for name, in_key in self.in_key.items():
            probes = [probe for probe in self.probes if probe.family == name]
            if not probes and name not in known:
                continue
            coverage[name] = Coverage(
                expect=probes[0].expect if probes else known[name][0],
                description=known[name][1] if name in known else "",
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
            row = PROBES_FORMAT.stamped({**probe_row(id_, probe), "in_key": self.in_key[probe.family]})
            yield row | {name: value for name, value in probe.columns.items() if name not in row}


def probe_row(id_: str, probe: Probe) -> dict[str, Any]:
    return {
        "id": id_,
        "question_id": probe.question.id,
        **probe.question.columns(),
        "answer": probe.answer,
        "family": probe.family,
        "expect": probe.expect,
        "made_by": probe.made_by,
        **({} if probe.weight is None else {"draw_weight": probe.weight}),
    }


def count_eligible(family: str, probes: Sequence[Probe], questions: Sequence[Question]) -> int:
    """The questions that a family is meant for. A user's own is meant for those like the ones that it probes."""
    probed = _ids(probe.question for probe in probes)
    if known := load_families().get(family):
        return len(probed | _ids(filter(known.applies_to, questions)))
    kinds = {probe.question.unanswerable for probe in probes}
    return len(probed | _ids(question for question in questions if question.unanswerable in kinds))


def _ids(questions: Iterable[Question]) -> set[str]:
    return {question.id for question in questions}


def _distinct(questions: Iterable[Question]) -> list[Question]:
    return list({question.id: question for question in questions}.values())
