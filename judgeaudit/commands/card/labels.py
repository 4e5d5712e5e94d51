"""What labelled answers say of the score and of its judge."""

import math
from dataclasses import dataclass

from judgeaudit.commands.card.earlier_runs import CalibratedJudge, CalibrateRun, EstimatedSystem, EstimateRun, ScoreRun
from judgeaudit.commands.card.evidence import Evidence
from judgeaudit.commands.card.summary import CardItem
from judgeaudit.pages.figures import count, with_interval
from judgeaudit.runs.provenance import judging_difference
from judgeaudit.stats import Rate

_LABEL = "judgeaudit label push GRADED, then judgeaudit label pull LABELS and judgeaudit estimate LABELS"


@dataclass(frozen=True)
class EstimateEvidence:
    """A run of `estimate`, and its figures for the card's system."""

    run: EstimateRun
    system: EstimatedSystem

    @property
    def labels(self) -> str:
        return count(self.system.labels, "model-made label" if self.run.model_labelled else "label")


def correction_of(evidence: Evidence) -> EstimateEvidence | None:
    """The one with the most labels, so that nobody picks the draw that flatters. With no score, the only system's."""
    score = evidence.score
    found = [
        EstimateEvidence(run, system)
        for run in evidence.of(EstimateRun)
        for system in run.systems
        if score is None or _is_of(system, score)
    ]
    if score is None and len({correction.system.name for correction in found}) > 1:
        return None
    return max(found, key=lambda correction: correction.system.labels, default=None)


def calibration_in(run: CalibrateRun, score: ScoreRun) -> CalibratedJudge | None:
    return next((judge for judge in run.judges if not score.judged_otherwise(run.grading_by(judge))), None)


def label_items(evidence: Evidence) -> list[CardItem]:
    """Only where labels were given: an audit alone still makes a whole card."""
    items = []
    if correction := correction_of(evidence):
        items.append(_corrected_item(correction))
    checks = [
        f"{_errors(judge.fpr, judge.fnr)} That is on the {count(judge.accuracy.n, 'labelled answer')} of {run.name}"
        f"{', whose labels a model made' if run.model_labelled else ''}: on others it may err at other rates."
        for run in evidence.of(CalibrateRun)
        if evidence.score and (judge := calibration_in(run, evidence.score)) and judge.accuracy.n
    ]
    if checks:
        items.append(
            CardItem(id="calibration", name="The judge against labels", status="measured", value=" ".join(checks))
        )
    return items


def _corrected_item(correction: EstimateEvidence) -> CardItem:
    system, id_, name = correction.system, "corrected_score", "The score corrected by labels"
    if system.corrected is None or system.corrected.value is None:
        return CardItem(id=id_, name=name, status="partial", value=f"{correction.labels}: too few.", fill=_LABEL)
    assumed = "" if correction.run.sample == "drawn" else ", taken to be a random sample"
    told = f"{with_interval(system.corrected)}, from {correction.labels}{assumed}. {_errors(system.fpr, system.fnr)}"
    return CardItem(id=id_, name=name, status="measured", value=told.strip())


def _errors(fpr: Rate | None, fnr: Rate | None) -> str:
    sides = ((fpr, "accepts {} of wrong answers"), (fnr, "rejects {} of right answers"))
    told = [words.format(with_interval(rate)) for rate, words in sides if rate and rate.n]
    return f"The judge {' and '.join(told)}." if told else ""


def _is_of(system: EstimatedSystem, score: ScoreRun) -> bool:
    """The same answers with the same verdicts."""
    is_named = system.name in (score.system, score.name) or any(
        one.sha256 == system.sha256 for one in score.setup.inputs
    )
    is_equal = system.judged.n == score.accuracy.n and math.isclose(system.judged.value or 0, score.accuracy.value or 0)
    alike = judging_difference(system.grading, score.grading) is None and system.grading.key_sha256 == score.key_sha256
    return is_named and is_equal and alike
