"""The options that `probe` shares with the commands that audit through it."""

from collections.abc import Sequence

from judgeaudit.commands.probe.gate import Limits
from judgeaudit.formats import Data
from judgeaudit.runs.options import JudgingOptions


class AuditOptions(JudgingOptions, total=False):
    """Probes and the gate.

    Args:
        probes (FILE…): Ready-made probes, or an earlier audit's folder, in place of those that the rules make.
        labelled (FILE…): Real answers with people's labels, or the folder of `label pull`. They add two families.
        family (NAME…): Use this family only, on every question.
        sample (N): Use this many questions, in the categories' proportions.
        max_fpr (SHARE): The largest share of a wrong family that a judge may accept. By default, 0.05.
        max_fnr (SHARE): The largest share of a control that a judge may reject. By default, 0.10.
        gate: Exit with status 1 unless every judge passes.
    """

    probes: Data | Sequence[Data] | None
    labelled: Data | Sequence[Data] | None
    family: str | Sequence[str] | None
    sample: int | None
    max_fpr: float | None
    max_fnr: float | None
    gate: bool | None


def limits_in(options: AuditOptions) -> Limits:
    """Return the gate's limits, with the default for each that was not given."""
    given = {"max_fpr": options.get("max_fpr"), "max_fnr": options.get("max_fnr")}
    return Limits(**{name: limit for name, limit in given.items() if limit is not None})
