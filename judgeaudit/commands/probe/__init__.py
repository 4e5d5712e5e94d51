"""Probes, and the audit of a judge by them."""

from judgeaudit.commands.probe.command import probe
from judgeaudit.commands.probe.gate import Limits
from judgeaudit.commands.probe.rules import is_like_the_gold, rule_probes

__all__ = ["Limits", "is_like_the_gold", "probe", "rule_probes"]
