"""Probes, and the audit of a judge by them."""

from judgeaudit.commands.probe.command import probe
from judgeaudit.commands.probe.gate import Limits
from judgeaudit.commands.probe.rules import rule_probes

__all__ = ["Limits", "probe", "rule_probes"]
