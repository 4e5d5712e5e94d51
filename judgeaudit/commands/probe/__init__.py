"""Probes, and the audit of a judge by them."""

from judgeaudit.commands.probe.command import AuditOptions, limits_in, probe
from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.findings import Invocation, gaps_finding, verdict_finding
from judgeaudit.commands.probe.gate import Limits
from judgeaudit.commands.probe.origins import BroughtRow, gather_probes, labelled_probe, read_origins, with_labels
from judgeaudit.commands.probe.probe_set import ProbeSet, lot
from judgeaudit.commands.probe.report import case_browser, cases_of, family_label
from judgeaudit.commands.probe.rules import is_like_the_gold, rule_probes
from judgeaudit.commands.probe.summary import Audit, audit_of
from judgeaudit.commands.probe.trials import Named, ReplyCounts, Trial, by_family, case_of, probes_for, put_probes

__all__ = [
    "Audit",
    "AuditOptions",
    "BroughtRow",
    "Invocation",
    "Limits",
    "Named",
    "ProbeSet",
    "ReplyCounts",
    "Trial",
    "audit_of",
    "by_family",
    "case_browser",
    "case_of",
    "cases_of",
    "family_label",
    "gaps_finding",
    "gather_probes",
    "is_like_the_gold",
    "labelled_probe",
    "limits_in",
    "load_families",
    "lot",
    "probe",
    "probes_for",
    "put_probes",
    "read_origins",
    "rule_probes",
    "verdict_finding",
    "with_labels",
]
