"""Probes made with no model: each is wrong, or right, by construction."""

from judgeaudit.commands.probe.rules.probes import MADE_BY, control_probes, rule_probes
from judgeaudit.commands.probe.rules.things import is_like_the_gold

__all__ = ["MADE_BY", "control_probes", "is_like_the_gold", "rule_probes"]
