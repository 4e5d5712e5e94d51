"""Probes, and the audit of a judge by them."""

from judgeaudit.commands.probe.cases import case_browser, cases_of
from judgeaudit.commands.probe.command import probe
from judgeaudit.commands.probe.draw import lot
from judgeaudit.commands.probe.families import load_families
from judgeaudit.commands.probe.findings import verdict_finding
from judgeaudit.commands.probe.gate import Limits
from judgeaudit.commands.probe.next_steps import Invocation
from judgeaudit.commands.probe.options import AuditOptions, limits_in
from judgeaudit.commands.probe.origins import gather_probes, read_origins
from judgeaudit.commands.probe.probe_set import ProbeSet
from judgeaudit.commands.probe.report import family_label
from judgeaudit.commands.probe.rules import is_like_the_gold, rule_probes
from judgeaudit.commands.probe.summary import Audit, audit_of
from judgeaudit.commands.probe.trials import Named, Trial, by_family, case_of, probes_for, put_probes

__all__ = [
    "Audit",
    "AuditOptions",
    "Invocation",
    "Limits",
    "Named",
    "ProbeSet",
    "Trial",
    "audit_of",
    "by_family",
    "case_browser",
    "case_of",
    "cases_of",
    "family_label",
    "gather_probes",
    "is_like_the_gold",
    "limits_in",
    "load_families",
    "lot",
    "probe",
    "probes_for",
    "put_probes",
    "read_origins",
    "rule_probes",
    "verdict_finding",
]
