"""Every run that a card was given, with why it counts or not."""

from judgeaudit.commands.card.audit import bearings
from judgeaudit.commands.card.earlier_runs import (
    ApplyRun,
    CalibrateRun,
    EarlierRun,
    EstimateRun,
    ProbeRun,
    ReviewRun,
    ScoreRun,
)
from judgeaudit.commands.card.evidence import Evidence
from judgeaudit.commands.card.labels import calibration_in, correction_of
from judgeaudit.commands.card.summary import RunUse

_Use = tuple[bool, str]
_NEXT_STEPS = {
    "harden": "It chose a rubric. Audit that rubric with `probe`, and give that run.",
    "label push": "Give the run of `estimate` on its labels.",
    "label pull": "Give the run of `estimate` on its labels.",
    "review push": "Its votes have not been pulled. Run `keyfix review pull` first.",
}


def uses_of(evidence: Evidence) -> list[RunUse]:
    uses = [(run, _use(run, evidence)) for run in evidence.runs]
    if evidence.baseline:
        uses.append((evidence.baseline, (True, "It is the full-context baseline.")))
    return [RunUse(folder=run.name, command=run.command, counts=counts, why=why) for run, (counts, why) in uses]


def _use(run: EarlierRun, evidence: Evidence) -> _Use:
    match run:
        case ScoreRun():
            return True, "It gives the score."
        case ProbeRun():
            own = [bearing for bearing in bearings(evidence) if bearing.run is run]
            return any(one.standing in ("passed", "failed") for one in own), " ".join(one.sentence for one in own)
        case EstimateRun():
            return _estimate_use(run, evidence)
        case CalibrateRun() if evidence.score:
            return _calibrate_use(run, evidence.score)
        case ReviewRun() if evidence.score:
            return _key_use(run, run is evidence.review, run.reviewed, evidence)
        case ApplyRun() if evidence.score:
            return _key_use(
                run, run is evidence.applied and bool(run.changed or evidence.review), run.changed, evidence
            )
        case CalibrateRun() | ReviewRun() | ApplyRun():
            return False, "It has no score to bear on."
    return False, _NEXT_STEPS.get(run.command, f"A card does not use a run of `{run.command}`.")


def _estimate_use(run: EstimateRun, evidence: Evidence) -> _Use:
    correction = correction_of(evidence)
    if correction and correction.run is run:
        return True, "It corrects the score by labels."
    if evidence.score is None:
        return False, "It has several systems. Give the run of `grade` or `score` of the one that the card is for."
    if correction:
        return False, f"{correction.run.name} corrects this score, with the most labels."
    return False, "None of its systems has the score's answers and verdicts."


def _calibrate_use(run: CalibrateRun, score: ScoreRun) -> _Use:
    if calibration_in(run, score):
        return True, "It holds the score's judge against labels."
    faults = dict.fromkeys(filter(None, (score.judged_otherwise(run.grading_by(judge)) for judge in run.judges)))
    return False, f"It {', or '.join(faults)}."


def _key_use(run: ReviewRun | ApplyRun, is_used: bool, questions: int, evidence: Evidence) -> _Use:
    if is_used:
        return True, f"It {'reviews' if isinstance(run, ReviewRun) else 'corrects'} the key."
    if not questions:
        return False, "It decided or changed no question."
    if evidence.key_sha256 is None:
        return False, "It cannot be tied to the score, whose key is unknown."
    if run.key_sha256 in evidence.key_versions:
        return False, "Another run covers more of the score's key, or is nearer to it."
    return False, "It is of another key than the score's."
