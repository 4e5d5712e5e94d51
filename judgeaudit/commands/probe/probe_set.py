"""The probes of one audit, and the seeded draw that chooses some of them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from judgeaudit.commands.probe.families import load_families
from judgeaudit.errors import InputError
from judgeaudit.formats.stored import PROBES_FORMAT
from judgeaudit.judges import JudgeId, member_names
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
    discarded: int = 0  # A model wrote these, and the verifier did not confirm them.
    declined: int = 0  # The generator found that the family does not fit these questions.
    failed: int = 0  # For these, the generator or the verifier gave no usable reply.


@dataclass(frozen=True)
class ProbeSet:
    """The probes of one audit, with what is known of those that were not made or not chosen."""

    questions: Sequence[Question]
    probes: Sequence[Probe]
    in_key: Mapping[str, int]  # This counts each family's questions in the whole key, sampled or not.
    made_here: frozenset[str] = frozenset()  # These families go to their share of the questions, and not to all.
    categories: Sequence[str] = ()  # These are the categories before any sample is drawn.
    left_out: Sequence[str] = ()  # --family did not name these families.
    set_aside: int = 0  # This many of the user's rows were settled under another gold.
    verifier: str | None = None  # This model checked the written probes.
    discarded: Mapping[str, Sequence[Question]] = field(default_factory=dict)
    declined: Mapping[str, int] = field(default_factory=dict)
    failed: Mapping[str, int] = field(default_factory=dict)

    def all_questions(self) -> list[Question]:
        """List the questions, with those that only a labelled answer is about."""
        return list({one.id: one for one in (*self.questions, *questions_of(self.probes))}.values())

    def sampled(self, size: int | None, per_category: int | None, seed: int) -> "ProbeSet":
        """Draw a sample of the probes. Labelled answers are drawn apart, as a sample of the key holds few."""
        questions = draw(self.questions, size, per_category, seed)
        labelled = questions_of(probe for probe in self.probes if probe.family in _LABELLED_AS)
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
        """Keep the probes of these questions, as if the key had no others."""
        probes = [probe for probe in self.probes if probe.question.id in ids]
        kept, had = Counter(probe.family for probe in probes), Counter(probe.family for probe in self.probes)
        in_key = {
            name: size * kept[name] // had[name] if had[name] else size * len(ids) // len(self.all_questions())
            for name, size in self.in_key.items()
        }
        questions = [question for question in self.questions if question.id in ids]
        return replace(self, questions=questions, probes=probes, in_key=in_key)

    def was_verified_by(self, judge: JudgeId) -> bool:
        return self.verifier is not None and self.verifier.casefold() in map(str.casefold, member_names(judge.judge))

    def ids(self) -> list[str]:
        seen: Counter[str] = Counter()
        ids = []
        for probe in self.probes:
            name = f"{probe.question.id}:{probe.family}"
            seen[name] += 1
            ids.append(name if seen[name] == 1 else f"{name}:{seen[name]}")
        return ids

    def coverage(self) -> dict[str, Coverage]:
        """Count each family's questions. The wrong families come first, and then the controls."""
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
                discarded=len(self.discarded.get(name, ())),
                declined=self.declined.get(name, 0),
                failed=self.failed.get(name, 0),
            )
        return dict(sorted(coverage.items(), key=lambda family: family[1].expect == "accept"))

    def rows(self) -> Iterable[dict[str, Any]]:
        """Give the lines of probes.jsonl."""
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
    """Count the questions that a family is meant for. A user's own is meant for the kind that it probes."""
    probed = _ids(probe.question for probe in probes)
    if known := load_families().get(family):
        return len(probed | _ids(filter(known.applies_to, questions)))
    kinds = {probe.question.unanswerable for probe in probes}
    return len(probed | _ids(question for question in questions if question.unanswerable in kinds))


def _ids(questions: Iterable[Question]) -> set[str]:
    return {question.id for question in questions}


def questions_of(probes: Iterable[Probe]) -> list[Question]:
    return list({probe.question.id: probe.question for probe in probes}.values())


def draw(questions: Sequence[Question], size: int | None, per_category: int | None, seed: int) -> list[Question]:
    """Draw `size` questions in the categories' proportions, or `per_category` of each, or else all.

    A question's place in the draw depends on its id alone, so a larger sample reuses a smaller one's cached calls.
    """
    if size is not None and per_category is not None:
        raise InputError("Give --sample or --per-category, not both.")
    wanted = per_category if size is None else size
    if wanted is None:
        return list(questions)
    if wanted < 1:
        raise InputError(f"A sample needs at least 1 question, not {wanted}.")
    categories: defaultdict[str, list[str]] = defaultdict(list)
    for question in sorted(questions, key=lambda question: lot(question.id, seed)):
        categories[question.category].append(question.id)
    sizes = {name: len(ids) for name, ids in categories.items()}
    quotas = dict.fromkeys(sizes, wanted) if size is None else _apportion(sizes, size)
    chosen = {id_ for name, ids in categories.items() for id_ in ids[: quotas[name]]}
    return [question for question in questions if question.id in chosen]


def lot(name: str, seed: int) -> bytes:
    """Give a name its place in a seeded order."""
    return hashlib.sha256(f"{seed}:{name}".encode()).digest()


def _apportion(sizes: Mapping[str, int], seats: int) -> dict[str, int]:
    """Share out the seats in whole numbers. What is left goes to the largest remainders."""
    total = sum(sizes.values())
    quotas = {name: size * seats // total for name, size in sizes.items()}
    by_remainder = sorted(sizes, key=lambda name: (-(sizes[name] * seats % total), name))
    for name in by_remainder[: seats - sum(quotas.values())]:
        quotas[name] += 1
    return quotas
