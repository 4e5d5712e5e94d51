"""Choosing the best rubric on the tuning questions.

Every candidate runs a heat of a few probes a family, and only the best few go on to a longer final.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from judgeaudit.commands.harden.mean_errors import loss
from judgeaudit.commands.harden.remedies import remedy_for, with_remedies
from judgeaudit.commands.harden.writer import rewrite
from judgeaudit.commands.probe import (
    Limits,
    Named,
    ProbeSet,
    Trial,
    audit_of,
    by_family,
    case_of,
    lot,
    probes_for,
    put_probes,
)
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.rubric.files import built_in_rubrics, read_rubric
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.llm import Failure, Models

_TASTE = 8  # probes, after which a rubric that has had no readable verdict is given up
_HEAT = 20  # probes a family
_FINAL = 200  # probes a family, which tell apart any rubrics that differ by enough to matter
_FINALISTS = 3
_REWRITES = 3


@dataclass(eq=False)
class Candidate:
    name: str
    rubric: Rubric
    trials: dict[str, Trial] = field(default_factory=dict)  # by the probes' ids

    def loss_on(self, probes: Sequence[Named]) -> float:
        return loss([self.trials[id_] for id_, _ in probes])

    def ran(self, probes: Sequence[Named]) -> bool:
        return all(id_ in self.trials for id_, _ in probes)

    @property
    def has_verdicts(self) -> bool:
        return any(trial.ruling.scored for trial in self.trials.values())


class Contest:
    def __init__(
        self, judge_with: Callable[[Rubric], ModelJudge], rubric: Rubric, tuning: ProbeSet, models: Models, seed: int
    ) -> None:
        self._judge_with, self._models, self._tuning = judge_with, models, tuning
        self.original = Candidate(f"{rubric.name}, unchanged", rubric)
        self.candidates = [self.original]
        self._probes = probes_for(judge_with(rubric), tuning)
        self.heat = _first_of_each_family(self._probes, _HEAT, seed)
        self.final = _first_of_each_family(self._probes, _FINAL, seed)
        self.failed: list[str] = []  # the families that get a remedy

    async def run(self, limits: Limits, writer: str | None) -> Candidate:
        """Of equals the earlier wins, which keeps the user's own prompt, or else changes it least."""
        await self._put(self.original, self._probes)
        self.failed = self._failed_families(limits)
        if not self.original.loss_on(self._probes):
            return self.original
        runners = await self._try_clauses()
        has_golds = any(probe.question.gold for _, probe in self._probes)
        for name in built_in_rubrics() if has_golds else ():
            runners += await self._enter(f"the built-in {name}", read_rubric(name, self._models.warn))
        finalists = sorted(runners, key=lambda runner: runner.loss_on(self.heat))[:_FINALISTS]
        best = await self._best_of([self.original, *(runner for runner in runners if runner in finalists)])
        for attempt in range(_REWRITES):
            if writer and best.loss_on(self.final):
                best = await self._best_of([best, *await self._try_rewrite(best, writer, attempt)])
        unknown = self._models.dry_run and finalists and not best.has_verdicts
        return finalists[0] if unknown else best  # an estimate allows for a new rubric on the held-out questions

    def _failed_families(self, limits: Limits) -> list[str]:
        """With those whose errors are over the limit, though there are too few probes to show it."""
        trials = list(self.original.trials.values())
        audit = audit_of(self._judge_with(self.original.rubric).id, trials, self._tuning, limits)
        return [
            name
            for name, own in by_family(trials).items()
            if audit.families[name].standing == "fail"
            or (audit.families[name].errors.value or 0) > limits.of(own[0].probe.expect)
            or (self._models.dry_run and audit.families[name].unscored)
        ]

    async def _try_clauses(self) -> list[Candidate]:
        """Each singly, then those that helped, then all together."""
        rubric, expectations = self.original.rubric, {probe.family: probe.expect for _, probe in self._probes}
        remedies = {name: remedy_for(name, expectations[name]) for name in self.failed}
        runners, helpful = [], []
        for name, remedy in remedies.items():
            for runner in await self._enter(f"the clause for {name}", with_remedies(rubric, [remedy])):
                runners.append(runner)
                if runner.loss_on(self.heat) < self.original.loss_on(self.heat):
                    helpful.append(name)
        if len(helpful) < len(remedies):
            together = with_remedies(rubric, [remedies[name] for name in helpful])
            runners += await self._enter(f"the clauses for {', '.join(helpful)}", together)
        return runners + await self._enter("all the clauses", with_remedies(rubric, list(remedies.values())))

    async def _try_rewrite(self, best: Candidate, writer: str, attempt: int) -> list[Candidate]:
        trials = [best.trials[id_] for id_, _ in self.final]
        misjudged = [trial for trial in trials if trial.misjudged] or (trials if self._models.dry_run else [])
        if not misjudged:
            return []
        rubric = await rewrite(best.rubric, misjudged, writer, attempt, self._models)
        return [] if isinstance(rubric, Failure) else await self._enter(f"rewrite {attempt + 1} by {writer}", rubric)

    async def _enter(self, name: str, rubric: Rubric) -> list[Candidate]:
        """The candidate after its heat, unless it repeats another, gives no verdicts, or the budget has run out."""
        if self._models.incomplete or any(rubric.sha256 == other.rubric.sha256 for other in self.candidates):
            return []
        candidate = Candidate(name, rubric)
        self.candidates.append(candidate)
        await self._put(candidate, self.heat[:_TASTE])
        if not candidate.has_verdicts and not self._models.dry_run:
            return []
        await self._put(candidate, self.heat)
        return [candidate]

    async def _best_of(self, candidates: Sequence[Candidate]) -> Candidate:
        for candidate in candidates:
            await self._put(candidate, self.final)
        return min(candidates, key=lambda candidate: round(candidate.loss_on(self.final), 12))

    async def _put(self, candidate: Candidate, probes: Sequence[Named]) -> None:
        if waiting := [named for named in probes if named[0] not in candidate.trials]:
            judge = self._judge_with(candidate.rubric)
            judge.prepare([case_of(probe) for _, probe in self._probes])  # a few probes may all lack a column
            trials = await put_probes(judge, waiting, self._models)
            candidate.trials |= {trial.id: trial for trial in trials}


def _first_of_each_family(probes: Sequence[Named], most: int, seed: int) -> list[Named]:
    seen: Counter[str] = Counter()
    first = []
    for id_, probe in sorted(probes, key=lambda named: lot(named[0], seed)):
        seen[probe.family] += 1
        if seen[probe.family] <= most:
            first.append((id_, probe))
    return first
