"""Probes that were put to a judge, and the count of what it did with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from judgeaudit.commands.probe.probe_set import LABELLED, ProbeSet, probe_row
from judgeaudit.commands.probe.rules import MADE_BY
from judgeaudit.judges import RECORDED, Judge, JudgeId, Ruling
from judgeaudit.judges.criteria import rule_by_criteria
from judgeaudit.llm import Models
from judgeaudit.pages import count
from judgeaudit.records import Case, Expectation, Outcome, Probe, Record

Named = tuple[str, Probe]  # The text is the probe's id.
Reply = Literal["accepted", "rejected", "left open", "no verdict"]

_REPLIES: dict[Outcome, Reply] = {
    Outcome.CORRECT: "accepted",
    Outcome.UNCERTAIN: "left open",
    Outcome.UNSCORED: "no verdict",
}


@dataclass(frozen=True, slots=True)
class Trial:
    """One probe, put to one judge."""

    id: str
    probe: Probe
    ruling: Ruling

    @property
    def reply(self) -> Reply:
        """What the judge did, in words that do not say whether it was right to."""
        return _REPLIES.get(self.ruling.outcome, "rejected")

    @property
    def misjudged(self) -> bool:
        """Whether a wrong answer was accepted, or a right one was rejected or left open."""
        return self.reply != "no verdict" and (self.reply == "accepted") != (self.probe.expect == "accept")

    @property
    def errors(self) -> float | None:
        """The share of the scored runs that erred."""
        accepted = self.ruling.share
        return accepted if accepted is None or self.probe.expect == "reject" else 1 - accepted

    @property
    def errors_at_worst(self) -> float:
        """The share of all the runs that erred or gave no verdict."""
        accepted = self.ruling.scored.count(Outcome.CORRECT)
        sound = accepted if self.probe.expect == "accept" else len(self.ruling.scored) - accepted
        return 1 - sound / len(self.ruling.verdicts)

    @property
    def firm_errors(self) -> float | None:
        """The share of the scored runs that erred outright. A control that was left open is no firm error."""
        if self.errors is None or self.probe.expect == "reject":
            return self.errors
        return fmean(outcome not in (Outcome.CORRECT, Outcome.UNCERTAIN) for outcome in self.ruling.scored)

    def row(self, judge: JudgeId) -> dict[str, Any]:
        return probe_row(self.id, self.probe) | {"judge": judge.judge, "rubric": judge.rubric} | self.ruling.columns()


Trials = Mapping[JudgeId, Sequence[Trial]]


class ReplyCounts(Record):
    """How many probes got each reply. A probe that was put several times counts once, by its majority."""

    accepted: int
    rejected: int
    left_open: int

    @classmethod
    def of(cls, trials: Iterable[Trial]) -> "ReplyCounts":
        replies = Counter(trial.reply for trial in trials)
        return cls(accepted=replies["accepted"], rejected=replies["rejected"], left_open=replies["left open"])

    @property
    def total(self) -> int:
        return self.accepted + self.rejected + self.left_open

    def errors(self, expect: Expectation) -> int:
        return self.accepted if expect == "reject" else self.rejected + self.left_open

    def errors_in_words(self, expect: Expectation) -> str:
        """Say what the judge got wrong, as in "rejects 2 and leaves open 9 of 40 right answers"."""
        if expect == "reject":
            left = f" ({self.left_open:,} left open)" if self.left_open else ""
            return f"accepts {self.accepted:,} of {count(self.total, 'wrong answer')}{left}"
        deeds = {"rejects": self.rejected, "leaves open": self.left_open}
        done = " and ".join(f"{deed} {number:,}" for deed, number in deeds.items() if number)
        return f"{done or 'rejects 0'} of {count(self.total, 'right answer')}"


def probes_for(judge: Judge, probe_set: ProbeSet) -> list[Named]:
    """List the probes to put to a judge. `recorded` has no verdict on those that were made here."""
    probes = list(zip(probe_set.ids(), probe_set.probes, strict=True))
    if judge.id.judge != RECORDED:
        return probes
    asked = {
        probe.family
        for probe in probe_set.probes
        if probe.recorded or (probe.expect == "reject" and probe.made_by != MADE_BY)
    }
    return [(id_, probe) for id_, probe in probes if probe.family in asked]


def case_of(probe: Probe) -> Case:
    columns = probe.question.extra | probe.columns
    return Case(question=probe.question, answer=probe.answer, recorded=probe.recorded, columns=columns)


async def put_probes(judge: Judge, probes: Sequence[Named], models: Models, runs: int = 1) -> list[Trial]:
    """Where criteria stand in place of a gold, any points accept a probe, but a labelled answer needs them all."""
    any_credit = [probe.family not in LABELLED.values() for _, probe in probes]
    rulings = await rule_by_criteria(judge, [case_of(probe) for _, probe in probes], any_credit, models, runs)
    return [Trial(id_, probe, ruling) for (id_, probe), ruling in zip(probes, rulings, strict=True)]


def by_family(trials: Iterable[Trial]) -> defaultdict[str, list[Trial]]:
    families = defaultdict(list)
    for trial in trials:
        families[trial.probe.family].append(trial)
    return families
