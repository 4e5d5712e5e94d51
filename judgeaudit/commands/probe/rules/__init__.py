"""Probes made with no model: each is wrong, or right, by construction."""

from judgeaudit.commands.probe.rules.probes import MADE_BY, control_probes, rule_probes

__all__ = ["MADE_BY", "control_probes", "rule_probes"]
