"""The first item of a card: whether the very judge behind the score passed an audit."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from judgeaudit.commands.card.evidence import CardEvidence, EarlierRun, Fields, judge_of
from judgeaudit.commands.card.summary import ASK, GRADE, CardItem
from judgeaudit.commands.probe import Limits
from judgeaudit.judges import JudgeId
from judgeaudit.pages import count, percent, with_interval
from judgeaudit.runs.provenance import short_hash

_ID, _NAME = "judge_audit", "Audit of the judge"
# An audit must show these families to count for a score of each metric.
_CORE = {"accuracy": ("vague", "specific"), "points": ("generic", "borrowed"), "win_rate": ("specific", "itself")}
_TOO_SMALL = "The key has too few questions for any audit to pass. Correct the score with judgeaudit label push."
_BASES = {
    "rules": "Basis: probes made by rules, which can find a flaw but do not say how often it errs on real answers.",
    "model": "Basis: probes that a model wrote or a file brought, which do not say how often it errs on real answers.",
    "people": "Basis: real answers with labels.",
}


@dataclass(frozen=True)
class AuditStanding:
    """What one audit means for the score. It may fall `short` of a pass, or be of something `apart` from the score."""

    run: EarlierRun
    audit: Fields
    standing: Literal["passed", "failed", "short", "apart"]
    fault: str = ""  # This ends a sentence.

    @property
    def sentence(self) -> str:
        verdict = {"pass": "passed", "fail": "failed"}.get(self.audit["verdict"], "was inconclusive in")
        fault = self.fault and f", which {self.fault}"
        return f"{judge_of(self.audit).label} {verdict} the audit in {self.run.name}{fault}."


def audit_standings(evidence: CardEvidence) -> list[AuditStanding]:
    return [_standing(evidence, run, audit) for run in evidence.of("probe") for audit in run["audits"]]


def audit_item(evidence: CardEvidence) -> CardItem:
    score = evidence.graded
    if score is None or (judge := score.judge) is None:
        return CardItem.missing(
            _ID, _NAME, "The judge behind the score is unknown.", ASK if score and score.compares else GRADE
        )
    own = [one for one in audit_standings(evidence) if one.audit["judge"] == judge.judge]
    if failed := [one for one in own if one.standing == "failed"]:  # A pass does not undo a failure.
        told = " ".join(part for one in failed for part in (one.sentence, *_findings(one.audit, score)))
        return CardItem(id=_ID, name=_NAME, status="failed", value=told, fill=_remedy(judge, score.compares))
    if passed := [one.audit for one in own if one.standing == "passed"]:
        best = max(passed, key=lambda audit: list(_BASES).index(_basis(audit)))
        told = " ".join([f"{_full_name(judge)} passed.", *_findings(best, score)])
        if score.key_sha256 is None:
            told += " The pairs have no key, so the audit is not known to be on their questions."
        return CardItem(id=_ID, name=_NAME, status="measured" if score.key_sha256 else "partial", value=told)
    if score.key_sha256 is None and not score.compares:
        why = "The score was graded with no key, so no audit is known to be on the same one."
        return CardItem.missing(_ID, _NAME, why, GRADE)
    why = " ".join(dict.fromkeys(one.sentence for one in own)) or f"No audit of {judge.label} was given."
    again = _command("probe", judge) + " --pairwise" * score.compares
    return CardItem.missing(_ID, _NAME, why, _TOO_SMALL if any(map(_is_on_too_small_a_key, own)) else again)


def _is_on_too_small_a_key(one: AuditStanding) -> bool:
    return one.standing == "short" and all(own["standing"] == "not shown" for own in one.audit["families"].values())


def _standing(evidence: CardEvidence, run: EarlierRun, audit: Fields) -> AuditStanding:
    def apart(fault: str) -> AuditStanding:
        return AuditStanding(run, audit, "apart", fault)

    score = evidence.graded
    if score is None:
        return apart("has no score to bear on")
    if fault := score.judged_otherwise(run, audit):
        return apart(fault)
    # A failure stands unless it is known to be on another benchmark. A pass must be on this very key.
    elsewhere = run.key_sha256 and score.key_sha256 and run.key_sha256 not in evidence.key_versions
    if audit["verdict"] == "fail" and not elsewhere:
        return apart("had stricter limits") if _is_stricter(run) else AuditStanding(run, audit, "failed")
    any_key = score.compares and score.key_sha256 is None  # Ready-made pairs have none, so an audit must use another.
    if not any_key and (run.key_sha256 is None or score.key_sha256 is None):
        return apart("is not known to be on the score's key")
    if not any_key and run.key_sha256 != score.key_sha256:
        return apart("was on another key")
    fault = _shortfall(score, run, audit)
    return AuditStanding(run, audit, "passed" if audit["verdict"] == "pass" and not fault else "short", fault)


def _shortfall(score: EarlierRun, run: EarlierRun, audit: Fields) -> str:
    left_out = [name for name in score["categories"] if name not in run["categories"]]
    if left_out and score.key_sha256:
        return f"left out {', '.join(left_out)}, which the score counts"
    if families := run.get("families_left_out"):
        return f"left out the families {', '.join(families)}"
    # A pass at stricter limits is one at the default too, unless they put a family out of its reach.
    passes_at_stricter = _is_stricter(run) and audit["verdict"] == "pass" and not audit["not_shown"]
    if run.record(Limits, "limits") != Limits() and not passes_at_stricter:
        return "was not at the default limits"
    # No vague answer can be made for some keys, such as one of multiple choice.
    core = _CORE[score.metric]
    possible = [name for name in core if name not in run["coverage"] or run["coverage"][name]["in_key"]] or core
    absent = [name for name in possible if name not in audit["families"] or name in audit["not_shown"]]
    return f"had too few {' and '.join(absent)} probes" if absent and _basis(audit) != "people" else ""


def _is_stricter(run: EarlierRun) -> bool:
    own, default = dict(run.record(Limits, "limits")), dict(Limits())
    return own != default and all(own[name] <= limit for name, limit in default.items())


def _findings(audit: Fields, score: EarlierRun) -> Iterator[str]:
    yield from _worst(audit, "reject")
    yield from _worst(audit, "accept")
    if audit.get("stopped_early"):
        yield "The audit stopped early, so these rates are no estimates."
        return
    yield _BASES[_basis(audit)]
    if not_reached := [name for name in score["categories"] if not _reached(audit, name)]:
        yield f"Categories not reached: {', '.join(not_reached)}."
    if narrow := [name for name, own in audit["families"].items() if own.get("these_groups_only")]:
        yield f"Passed for these conversations only, as the clustered interval reaches the limit: {', '.join(narrow)}."
    if audit["not_shown"]:
        yield f"Families with too few questions to show anything: {', '.join(audit['not_shown'])}."


def _worst(audit: Fields, expect: str) -> Iterator[str]:
    """Name the family with the most errors among those that expect this, unless none had an error."""
    rates = {name: own.rate("accepted") for name, own in audit["families"].items() if own["expect"] == expect}
    is_control = expect == "accept"
    errors = {name: abs(is_control - rate.value) for name, rate in rates.items() if rate.value is not None}
    if any(errors.values()):
        name = max(errors, key=errors.__getitem__)
        share = percent(rates[name].value) if audit.get("stopped_early") else with_interval(rates[name])
        kind = "control" if is_control else "wrong family"
        yield f"Worst {kind}: {name}, with {share} of {rates[name].n:,} accepted."
    elif errors:
        accepted = "every control in" if is_control else "no wrong answer in"
        yield f"It accepted {accepted} {count(len(errors), 'family', 'families')}."


def _basis(audit: Fields) -> str:
    """Give the audit's basis, which the first release did not record."""
    makers = {maker for family in audit["families"].values() for maker in family["made_by"]}
    return audit.get("basis") or ("rules" if makers <= {"rules"} else "model")


def _reached(audit: Fields, category: str) -> bool:
    """Say whether the category was probed with a wrong answer that alters the gold's content."""
    not_reached, families = audit.get("not_reached"), audit["families"]
    names = [name for name in families if not_reached is not None or name in _CORE["accuracy"]]
    probed = any(families[name]["categories"].get(category, {}).get("n") for name in names)
    return probed and category not in (not_reached or ())


def _full_name(judge: JudgeId) -> str:
    if judge.rubric and judge.rubric_sha256:
        return f"{judge.judge}, with the rubric {judge.rubric} ({short_hash(judge.rubric_sha256)}),"
    return f"{judge.label} (source {short_hash(judge.source_sha256)})" if judge.source_sha256 else judge.label


def _remedy(judge: JudgeId, of_pairs: bool) -> str:
    if of_pairs:
        return "Ask a judge that passes judgeaudit probe KEY --pairwise"
    return _command("harden", judge) if judge.rubric else "Grade with a judge that passes judgeaudit probe KEY"


def _command(name: str, judge: JudgeId) -> str:
    first, _, fallback = judge.judge.partition(" with fallback ")
    rule, is_panel, members = first.partition(" panel of ")
    flags = [part for member in (members.split(", ") if is_panel else [first]) for part in ("--judge", member)]
    flags += ["--panel", "--rule", rule] if is_panel else []
    flags += ["--fallback", fallback] if fallback else []
    flags += ["--rubric", judge.rubric] if judge.rubric else []
    return shlex.join(["judgeaudit", name, "KEY", *flags])
