"""Each answer under both keys, judged so that only the key can differ."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from judgeaudit.judges import Judge
from judgeaudit.judges.criteria import marks_criteria_alone
from judgeaudit.llm import Models
from judgeaudit.scoring.grades import Graded, Pair, grade_answers
from keyfix.commands.diff.changes import Change


@dataclass(frozen=True, slots=True)
class Regraded:
    change: Change | None
    published: Graded  # This has the recorded verdicts, or our judge's where the system has none.
    original: Graded
    corrected: Graded
    judged: bool  # If our judge was not asked, the answer keeps its recorded verdicts.

    @property
    def removed(self) -> bool:
        return self.change is not None and self.change.removes

    @property
    def complete(self) -> bool:
        return self.removed or (self.original.ruling.complete and self.corrected.ruling.complete)

    @property
    def counts(self) -> bool:
        """Whether the answer is in both scores, which takes a verdict under each key."""
        return not self.removed and bool(self.original.ruling.scored and self.corrected.ruling.scored)

    @property
    def effect(self) -> Literal["gained", "lost", "same", "removed", "unscored"]:
        """How the verdict turns, where `correct` alone counts as right."""
        if not self.counts:
            return "removed" if self.removed else "unscored"
        before, after = self.original.bounds.least > 0.5, self.corrected.bounds.least > 0.5
        return "same" if before == after else "gained" if after else "lost"

    @property
    def possible_effects(self) -> set[str]:
        """Every way in which the answer may have turned, given that an uncertain verdict could go either way."""
        if not self.counts or not self.change:
            return {self.effect}
        before, after = ({one.least > 0.5, one.most > 0.5} for one in (self.original.bounds, self.corrected.bounds))
        return {"same" if old == new else "gained" if new else "lost" for old in before for new in after}

    def row(self, system: str) -> dict[str, Any]:
        question, answer, change = self.original.question, self.original.answer, self.change
        return {
            "id": question.id,
            "system": system,
            **question.columns(),
            "answer": answer and answer.text,
            "change": change and change.kind,
            "corrected_question": change.corrected.text_with_choices if change and change.kind == "reworded" else None,
            "corrected_gold": change.corrected.gold if change and change.kind != "dropped" else None,
            "error_type": change and change.error_type,
            "found_by": change and change.found_by,
            "correction_reason": change and change.reason,
            "judged": self.judged,
            "published": self.published.ruling.outcome.value,
            "original": None if self.removed else self.original.ruling.outcome.value,
            "corrected": None if self.removed else self.corrected.ruling.outcome.value,
            "effect": self.effect,
            "possible_effects": sorted(self.possible_effects),
            "original_reason": self.original.ruling.typical.reason,
            "reason": self.corrected.ruling.typical.reason,
        }


async def regrade(
    judge: Judge,
    recorded: Mapping[str, Sequence[Graded]],
    changes: Mapping[str, Change],
    models: Models,
    *,
    runs: int,
    everything: bool,
    outdated: Mapping[str, Collection[str]],
) -> dict[str, list[Regraded]]:
    """Judge a fixed question under both keys, and any other once where its recorded verdicts will not do.

    `outdated` has each system's questions whose recorded verdicts were given under a gold that neither key has.
    """
    has_verdicts = {name: any(item.answer and item.ruling.scored for item in own) for name, own in recorded.items()}
    asked: dict[tuple[str, str, str], Pair] = {}
    for name, own in recorded.items():
        for item in own:
            id_, change = item.question.id, changes.get(item.question.id)
            if change and not change.removes:
                asked[name, id_, "original"] = item.question, item.answer
                asked[name, id_, "corrected"] = change.corrected, item.answer
            elif not has_verdicts[name] or (
                not change and (everything or not item.ruling.scored or id_ in outdated[name])
            ):
                asked[name, id_, "original"] = item.question, item.answer
    judged = dict(zip(asked, await _verdicts(judge, list(asked.values()), models, runs), strict=True))

    def under_both(name: str, item: Graded) -> Regraded:
        id_ = item.question.id
        original = judged.get((name, id_, "original"), item)
        corrected = judged.get((name, id_, "corrected"), original)
        published = item if has_verdicts[name] else original
        return Regraded(changes.get(id_), published, original, corrected, judged=original is not item)

    return {name: [under_both(name, item) for item in own] for name, own in recorded.items()}


async def _verdicts(judge: Judge, pairs: Sequence[Pair], models: Models, runs: int) -> list[Graded]:
    """Judge answers without paying for their criteria, unless the verdict rests on those."""
    plain = [
        (one.model_copy(update={"criteria": ()}) if one.gold and not marks_criteria_alone(judge) else one, answer)
        for one, answer in pairs
    ]
    graded = await grade_answers(judge, plain, models, runs)
    return [replace(item, question=question) for item, (question, _) in zip(graded, pairs, strict=True)]
