"""The first item of a card: whether the very judge behind the score passed an audit."""

import shlex

from judgeaudit.commands.card.evidence import AuditResult, Evidence, ProbeRun, ScoreRun
from judgeaudit.commands.card.summary import CardItem
from judgeaudit.commands.probe import Limits
from judgeaudit.judges import JudgeId
from judgeaudit.pages.figures import with_interval
from judgeaudit.runs.provenance import judging_difference, short_hash

GRADE = "judgeaudit grade RESULTS --key KEY --judge JUDGE"

_ID, _NAME = "judge_audit", "The judge passed an audit"
_FAMILIES = ("vague", "specific")


def audit_item(evidence: Evidence) -> CardItem:
    score = evidence.score
    if score is None or score.judge is None:
        return _missing("The judge behind the score is unknown.", GRADE)
    judge = score.judge
    if score.key_sha256 is None:
        return _missing("The score was graded with no key, so no audit is known to be on the same one.", GRADE)
    audits = [(run, audit) for run in evidence.probes for audit in run.audits if audit.judge == judge.judge]
    if not audits:
        return _missing(f"No audit of {judge.label} was given.", _probe_command(judge))
    for run, audit in audits:  # a pass does not undo a failure
        if audit.verdict == "fail" and not _mismatch(score, judge, run, audit) and not _is_stricter(run):
            return _missing(f"{judge.label} failed its audit in {run.folder.name}.", _probe_command(judge))
    faults = []
    for run, audit in audits:
        if not (fault := _mismatch(score, judge, run, audit) or _shortfall(score, run, audit)):
            return CardItem(id=_ID, name=_NAME, status="measured", value=_passed(judge, audit))
        faults.append(f"The audit in {run.folder.name} {fault}.")
    return _missing(" ".join(dict.fromkeys(faults)), _probe_command(judge))


def _mismatch(score: ScoreRun, judge: JudgeId, run: ProbeRun, audit: AuditResult) -> str | None:
    audited = run.grading.model_copy(update=audit.model_dump(include=set(JudgeId.model_fields)))
    if difference := judging_difference(audited, score.grading):
        return "had the {} {}, and the score {}".format(*difference)
    return "was on another key" if run.key_sha256 != score.key_sha256 else None


def _shortfall(score: ScoreRun, run: ProbeRun, audit: AuditResult) -> str | None:
    if left_out := [name for name in score.categories if name not in run.categories]:
        return f"left out {', '.join(left_out)}, which the score counts"
    # A pass at stricter limits is one at the default too, unless they put a family out of its reach.
    if run.limits != Limits().model_dump() and (not _is_stricter(run) or audit.not_shown or audit.verdict != "pass"):
        return "was not at the default limits"
    if absent := [name for name in _FAMILIES if name not in audit.families or name in audit.not_shown]:
        return f"had too few {' and '.join(absent)} probes"
    return None if audit.verdict == "pass" else f"was {audit.verdict}"


def _is_stricter(run: ProbeRun) -> bool:
    default = Limits().model_dump()
    return run.limits != default and all(run.limits[name] <= limit for name, limit in default.items())


def _passed(judge: JudgeId, audit: AuditResult) -> str:
    rubric = f", with the rubric {_rubric(judge)}," if judge.rubric else ""
    rates = " and ".join(f"{with_interval(audit.families[name].accepted)} of {name}" for name in _FAMILIES)
    makers = sorted({maker for name in _FAMILIES for maker in audit.families[name].made_by})
    easier = " (the easier test)" if makers == ["rules"] else ""
    not_shown = f" Not shown: {', '.join(audit.not_shown)}." if audit.not_shown else ""
    return f"{judge.judge}{rubric} accepted {rates} probes, made by {' and '.join(makers)}{easier}.{not_shown}"


def _rubric(judge: JudgeId) -> str:
    return (judge.rubric or "none") + (f" ({short_hash(judge.rubric_sha256)})" if judge.rubric_sha256 else "")


def _probe_command(judge: JudgeId) -> str:
    rule, is_panel, members = judge.judge.partition(" panel of ")
    flags = [part for name in (members.split(", ") if is_panel else [judge.judge]) for part in ("--judge", name)]
    flags += ["--panel", "--rule", rule] if is_panel else []
    flags += ["--rubric", judge.rubric] if judge.rubric else []
    return shlex.join(["judgeaudit", "probe", "KEY", *flags])


def _missing(why: str, fill: str) -> CardItem:
    return CardItem(id=_ID, name=_NAME, status="missing", value=why, fill=fill)
