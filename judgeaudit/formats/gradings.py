"""What a run's summary says stands behind its verdicts."""

from collections.abc import Mapping
from typing import Any

from judgeaudit.records import Grading


def grading_of(summary: Mapping[str, Any]) -> Grading:
    """As a score states it, since its verdicts may be an earlier run's, or else from the run's own set-up."""
    setup = summary["setup"]
    if "grading" in setup:
        return Grading(**{name: value for name, value in setup["grading"].items() if name in Grading.model_fields})
    key, facts = setup.get("key") or {}, setup.get("facts") or {}
    return Grading(
        **next(iter(setup["judges"]), {}),
        version=setup.get("versions", {}).get("judgeaudit"),
        key=key.get("name"),
        key_sha256=key.get("sha256"),
        facts_sha256=facts.get("sha256"),
        left_out=summary.get("unmatched", {}).get("missing", 0) if setup.get("allow_partial") else 0,
        track=setup.get("track"),
    )
