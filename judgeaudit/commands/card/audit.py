"""The first item of a card: whether the very judge behind the score passed an audit."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from judgeaudit.commands.card.earlier_runs import AuditResult, ProbeRun, ScoreRun
from judgeaudit.commands.card.evidence import Evidence
from judgeaudit.commands.card.summary import GRADE, CardItem
from judgeaudit.commands.probe import Limits
from judgeaudit.judges import JudgeId
from judgeaudit.pages.figures import percent, with_interval
from judgeaudit.runs.provenance import short_hash

_ID, _NAME = "judge_audit", "Audit of the judge"
_CORE = ("vague", "specific")
_BASES = {
    "rules": "Basis: probes made by rules, which can find a flaw but do not say how often it errs on real answers.",
    "model": "Basis: probes that a model wrote or a file brought, which do not say how often it errs on real answers.",
    "people": "Basis: real answers with labels.",
}


@dataclass(frozen=True)
class Bearing:
    """What one audit means for the score."""

    run: ProbeRun
    audit: AuditResult
    standing: Literal["passed", "failed", "short", "apart"]  # short of a pass, or of something other than the score
    fault: str = ""  # the end of a sentence

    @property
    def sentence(self) -> str:
        verdict = {"pass": "passed", "fail": "failed"}.get(self.audit.verdict, "was inconclusive in")
        return f"{self.audit.label} {verdict} the audit in {self.run.name}{self.fault and f', which {self.fault}'}."


def bearings(evidence: Evidence) -> list[Bearing]:
    return [_bearing(evidence, run, audit) for run in evidence.of(ProbeRun) for audit in run.audits]


def audit_item(evidence: Evidence) -> CardItem:
    score = evidence.score
    if score is None or score.judge is None:
        return CardItem.missing(_ID, _NAME, "The judge behind the score is unknown.", GRADE)
    own = [bearing for bearing in bearings(evidence) if bearing.audit.judge == score.judge.judge]
    if failed := [bearing for bearing in own if bearing.standing == "failed"]:  # a pass does not undo a failure
        told = " ".join(part for one in failed for part in (one.sentence, *_findings(one.audit, score)))
        return CardItem(id=_ID, name=_NAME, status="failed", value=told, fill=_remedy(score.judge))
    if passed := [bearing.audit for bearing in own if bearing.standing == "passed"]:
        best = max(passed, key=lambda audit: list(_BASES).index(_basis(audit)))
        told = " ".join([f"{_full_name(score.judge)} passed.", *_findings(best, score)])
        return CardItem(id=_ID, name=_NAME, status="measured", value=told)
    if score.key_sha256 is None:
        why = "The score was graded with no key, so no audit is known to be on the same one."
        return CardItem.missing(_ID, _NAME, why, GRADE)
    why = " ".join(dict.fromkeys(bearing.sentence for bearing in own)) or f"No audit of {score.judge.label} was given."
    return CardItem.missing(_ID, _NAME, why, _command("probe", score.judge))


def _bearing(evidence: Evidence, run: ProbeRun, audit: AuditResult) -> Bearing:
    score = evidence.score
    if score is None:
        return Bearing(run, audit, "apart", "has no score to bear on")
    if fault := score.judged_otherwise(run.grading_by(audit)):
        return Bearing(run, audit, "apart", fault)
    # A failure stands unless it is known to be on another benchmark. A pass must be on this very key.
    elsewhere = run.key_sha256 and score.key_sha256 and run.key_sha256 not in evidence.key_versions
    if audit.verdict == "fail" and not elsewhere:
        return (
            Bearing(run, audit, "apart", "had stricter limits") if _is_stricter(run) else Bearing(run, audit, "failed")
        )
    if run.key_sha256 is None or score.key_sha256 is None:
        return Bearing(run, audit, "apart", "is not known to be on the score's key")
    if run.key_sha256 != score.key_sha256:
        return Bearing(run, audit, "apart", "was on another key")
    fault = _shortfall(score, run, audit)
    return Bearing(run, audit, "passed" if audit.verdict == "pass" and not fault else "short", fault)


def _shortfall(score: ScoreRun, run: ProbeRun, audit: AuditResult) -> str:
    if left_out := [name for name in score.categories if name not in run.categories]:
        return f"left out {', '.join(left_out)}, which the score counts"
    if run.families_left_out:
        return f"left out the families {', '.join(run.families_left_out)}"
    # A pass at stricter limits is one at the default too, unless they put a family out of its reach.
    if run.limits != Limits().model_dump() and (not _is_stricter(run) or audit.not_shown or audit.verdict != "pass"):
        return "was not at the default limits"
    # No vague answer can be made for some keys, such as one of multiple choice.
    possible = [name for name in _CORE if name not in run.coverage or run.coverage[name].in_key] or _CORE
    absent = [name for name in possible if name not in audit.families or name in audit.not_shown]
    return f"had too few {' and '.join(absent)} probes" if absent and _basis(audit) != "people" else ""


def _is_stricter(run: ProbeRun) -> bool:
    default = Limits().model_dump()
    return run.limits != default and all(run.limits[name] <= limit for name, limit in default.items())


def _findings(audit: AuditResult, score: ScoreRun) -> Iterator[str]:
    for expect, what, worst in (("reject", "wrong family", max), ("accept", "control", min)):
        rates = {name: own.accepted for name, own in audit.families.items() if own.expect == expect and own.accepted.n}
        if rates:
            _, name = worst((rate.value or 0.0, name) for name, rate in rates.items())
            figure = percent(rates[name].value) if audit.stopped_early else with_interval(rates[name])
            yield f"Worst {what}: {name}, with {figure} of {rates[name].n:,} accepted."
    if audit.stopped_early:
        yield "The audit stopped early, so these rates are no estimates."
        return
    yield _BASES[_basis(audit)]
    if not_reached := [name for name in score.categories if not _reached(audit, name)]:
        yield f"Categories not reached: {', '.join(not_reached)}."
    if audit.not_shown:
        yield f"Families with too few questions to show anything: {', '.join(audit.not_shown)}."


def _basis(audit: AuditResult) -> str:
    makers = {maker for family in audit.families.values() for maker in family.made_by}
    return audit.basis or ("rules" if makers <= {"rules"} else "model")


def _reached(audit: AuditResult, category: str) -> bool:
    """By a wrong answer that alters the gold's content."""
    names = _CORE if audit.not_reached is None else audit.families
    rates = [audit.families[name].categories.get(category) for name in names if name in audit.families]
    return any(rate and rate.n for rate in rates) and category not in (audit.not_reached or ())


def _full_name(judge: JudgeId) -> str:
    if judge.rubric and judge.rubric_sha256:
        return f"{judge.judge}, with the rubric {judge.rubric} ({short_hash(judge.rubric_sha256)}),"
    return f"{judge.label} (source {short_hash(judge.source_sha256)})" if judge.source_sha256 else judge.label


def _remedy(judge: JudgeId) -> str:
    return _command("harden", judge) if judge.rubric else "Grade with a judge that passes `judgeaudit probe KEY`."


def _command(name: str, judge: JudgeId) -> str:
    rule, is_panel, members = judge.judge.partition(" panel of ")
    flags = [part for member in (members.split(", ") if is_panel else [judge.judge]) for part in ("--judge", member)]
    flags += ["--panel", "--rule", rule] if is_panel else []
    flags += ["--rubric", judge.rubric] if judge.rubric else []
    return shlex.join(["judgeaudit", name, "KEY", *flags])
