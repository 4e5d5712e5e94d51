"""Choosing the best rubric on the tuning questions, by a race in rounds that each double in length.

A rubric's loss is the mean error of the wrong families plus that of the controls. A missing verdict counts as an
error, or a rubric that the judge cannot follow would win.

The search does not use the `gepa` library. That runs its own blocking loop on a score for each example, while these
calls share the cache and the budget, and the aim is a mean over families.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from judgeaudit.commands.harden.candidates import in_turns, rewrite, teaching_probes, with_clauses, with_examples
from judgeaudit.commands.probe import Limits, Named, ProbeSet, Trial, by_family, case_of, lot, probes_for, put_probes
from judgeaudit.judges import Judge, require_columns
from judgeaudit.judges.rubric.files import read_rubric
from judgeaudit.judges.rubric.prompts import Rubric, category_key
from judgeaudit.llm import Failure, Models
from judgeaudit.records import Expectation, Probe

SIDES: tuple[Expectation, ...] = ("reject", "accept")

_MOST_PROBES = 192
_FIRST_ROUND = 12  # probes
_SINGLE_CLAUSES = 3  # The clauses of this many of the worst families are also tried alone.
_BUILT_IN = ("quick", "strict", "by-category", "facts")  # The others are lenient on purpose.
_REWRITES = 3


def weights(probes: Sequence[Probe]) -> list[float]:
    """Give each probe its part in the loss. Families count alike, and so do questions unless a draw weighted them."""
    alike = Counter((probe.family, probe.question.id) for probe in probes)
    own = [probe.weight or 1 / alike[probe.family, probe.question.id] for probe in probes]
    totals: defaultdict[str, float] = defaultdict(float)
    for probe, weight in zip(probes, own, strict=True):
        totals[probe.family] += weight
    families = Counter({probe.family: probe.expect for probe in probes}.values())
    return [weight / totals[probe.family] / families[probe.expect] for probe, weight in zip(probes, own, strict=True)]


def loss(trials: Sequence[Trial]) -> float:
    parts = zip(weights([trial.probe for trial in trials]), trials, strict=True)
    return round(math.fsum(weight * trial.errors_at_worst for weight, trial in parts), 12)


@dataclass(eq=False)
class Candidate:
    name: str
    rubric: Rubric
    trials: dict[str, Trial] = field(default_factory=dict)  # by the probes' ids

    @property
    def errors(self) -> list[Trial]:
        return [trial for trial in self.trials.values() if trial.errors_at_worst]


class Contest:
    """Races changed rubrics against the user's own. Of equals the earlier wins, so the user's own wins a tie."""

    def __init__(
        self, judge_with: Callable[[Rubric], Judge], rubric: Rubric, tuning: ProbeSet, models: Models, seed: int
    ) -> None:
        self._judge_with, self._models = judge_with, models
        self.original = Candidate(f"{rubric.name}, unchanged", rubric)
        self.candidates = [self.original]
        self.failed: list[str] = []  # These families get a clause, and the worst is first.
        self._probes = sorted(probes_for(judge_with(rubric), tuning), key=lambda named: lot(named[0], seed))
        self._strata: list[list[Named]] = []
        self._weights: dict[str, float] = {}

    async def run(self, limits: Limits, writer: str | None) -> Candidate:
        """Return the candidate with the least loss."""
        await self._put(self.original, self._evenly(self._probes)[:_MOST_PROBES])
        families = by_family(self.original.trials.values())
        excess = {name: loss(own) - limits.of(own[0].probe.expect) for name, own in families.items()}
        self.failed = sorted((name for name in excess if excess[name] > 0), key=lambda name: -excess[name])
        teaching = teaching_probes(self.original.errors, [probe for _, probe in self._probes])
        self._stratify({probe.question.id for probe in teaching})
        if not self.original.errors:
            return self.original
        changes = self._changes([(name, families[name][0].probe.expect) for name in self.failed], teaching)
        best = await self._race([self.original, *(one for change in changes for one in self._enter(*change))])
        for attempt in range(_REWRITES):
            if writer and best.errors and not self._models.incomplete:
                rubric = await rewrite(best.rubric, best.errors, writer, attempt, self._models)
                if not isinstance(rubric, Failure):
                    best = await self._race([best, *self._enter(f"rewrite {attempt + 1} by {writer}", rubric)])
        # An estimate allows for a new rubric on the held-out questions.
        return self.candidates[-1] if self._models.dry_run and best is self.original else best

    def estimate(self, candidate: Candidate) -> float | None:
        """Estimate the loss on all of the race's probes from those that the candidate has had in each stratum."""
        total = 0.0
        for stratum in self._strata:
            if not (had := [id_ for id_, _ in stratum if id_ in candidate.trials]):
                return None
            errors = fmean([candidate.trials[id_].errors_at_worst for id_ in had], [self._weights[id_] for id_ in had])
            total += errors * math.fsum(self._weights[id_] for id_, _ in stratum)
        return round(total, 12)

    def _stratify(self, taught: set[str]) -> None:
        """Part each side's probes by whether the user's rubric erred on them.

        Drawn from in turns, a few probes then show both what a candidate mends and what it breaks. The questions
        that serve as worked examples are left out, since they would flatter the candidates that show them.
        """
        trials = [trial for trial in self.original.trials.values() if trial.probe.question.id not in taught]
        self._weights = dict(zip((one.id for one in trials), weights([one.probe for one in trials]), strict=True))
        strata = defaultdict(list)
        for trial in trials:
            strata[trial.probe.expect, bool(trial.errors_at_worst)].append((trial.id, trial.probe))
        self._strata = [self._evenly(stratum) for stratum in strata.values()]

    def _changes(self, failed: list[tuple[str, Expectation]], teaching: list[Probe]) -> Iterator[tuple[str, Rubric]]:
        rubric = self.original.rubric
        for family in failed[:_SINGLE_CLAUSES]:
            yield f"the clause for {family[0]}", with_clauses(rubric, [family])
        yield "all the clauses", with_clauses(rubric, failed)
        yield "worked examples", with_examples(rubric, teaching)
        yield "clauses and worked examples", with_examples(with_clauses(rubric, failed), teaching)
        questions = [probe.question for _, probe in self._probes if probe.question.gold]
        for name in _BUILT_IN if questions else ():
            built_in = read_rubric(name, self._models.warn)
            if not built_in.categories or any(category_key(one.category) in built_in.categories for one in questions):
                yield f"the built-in {name}", built_in

    def _enter(self, name: str, rubric: Rubric) -> list[Candidate]:
        """Make a candidate, unless it repeats another or the budget has run out."""
        if self._models.incomplete or any(rubric.sha256 == other.rubric.sha256 for other in self.candidates):
            return []
        self.candidates.append(Candidate(name, replace(rubric, name=name)))
        return self.candidates[-1:]

    async def _race(self, runners: list[Candidate]) -> Candidate:
        """After each round, drop the worse half, and any runner that trails the leader by more than 1/√probes."""
        course, length = in_turns(self._strata), _FIRST_ROUND
        while len(runners) > 1:
            for runner in runners:
                await self._put(runner, course[:length])
            losses = {runner: self.estimate(runner) or 0.0 for runner in runners}
            ranked = sorted(runners, key=losses.__getitem__)
            if length >= len(course) or self._models.incomplete:
                return ranked[0]
            better_half = ranked[: max(2, math.ceil(len(ranked) / 2))]
            runners = [one for one in runners if one in better_half and losses[one] <= losses[ranked[0]] + length**-0.5]
            length *= 2
        return runners[0]

    async def _put(self, candidate: Candidate, probes: Sequence[Named]) -> None:
        if waiting := [named for named in probes if named[0] not in candidate.trials]:
            judge = self._judge_with(candidate.rubric)
            require_columns(judge, [case_of(probe) for _, probe in self._probes])  # A few probes may all lack one.
            candidate.trials |= {trial.id: trial for trial in await put_probes(judge, waiting, self._models)}

    @staticmethod
    def _evenly(probes: Sequence[Named]) -> list[Named]:
        """Order probes so that any first few are spread over both sides, and over each side's families."""
        sides: dict[Expectation, defaultdict[str, list[Named]]] = {side: defaultdict(list) for side in SIDES}
        for id_, probe in probes:
            sides[probe.expect][probe.family].append((id_, probe))
        return in_turns(in_turns(families.values()) for families in sides.values())
