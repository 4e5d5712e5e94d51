"""The command to run after an audit, ready to paste."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judgeaudit.commands.probe.summary import Audit
from judgeaudit.judges import RECORDED
from judgeaudit.pages import THIS_RUN, NextStep
from judgeaudit.runs.options import several

_ANY_MODEL = "openai:gpt-5.4-mini"


@dataclass(frozen=True)
class Invocation:
    """How a command was called. Each flag has a value, a list of them or None, under its argument's name."""

    key: object
    flags: Mapping[str, object]

    def command(self, name: str, **changes: object) -> list[str]:
        key = [] if self.key is None else [_spelt(self.key, "KEY")]
        return ["judgeaudit", name, *key, *_words({**self.flags, **changes})]

    def grading(self, **changes: object) -> list[str]:
        """`grade`, on the user's results, with the same judge."""
        same = {name: self.flags.get(name) for name in ("judge", "rubric", "scale", "pass_mark")}
        return ["judgeaudit", "grade", "RESULTS", *_words({"key": self.key, **same, **changes})]

    def naming(self, audit: Audit) -> dict[str, object]:
        """The flags that name an audit's judge. The audit knows its rubric's file, but not the folder."""
        given = [_spelt(rubric, "") for rubric in _values(self.flags.get("rubric"))]
        exact = [name for name in given if name == audit.rubric]
        by_file = [name for name in given if name.endswith(f"{os.sep}{audit.rubric}")]
        return {"judge": audit.judge, "rubric": [*exact, *by_file, audit.rubric][0]}


def next_step(audits: Sequence[Audit], invocation: Invocation) -> NextStep | None:
    """A rubric that can be mended comes first, and then the judge that did best."""
    harden: dict[str, object] = {"generator": None, "verifier": None}
    if invocation.flags.get("generator"):  # its probes are saved, and are a sample already
        harden |= {"probes": THIS_RUN, "labelled": None, "sample": None, "map": None}
    failed = [audit for audit in audits if audit.verdict == "fail"]
    if mendable := [audit for audit in failed if audit.rubric and not _is_panel(audit)]:
        command = invocation.command("harden", **harden, **invocation.naming(mendable[0]))
        return NextStep("To look for a better rubric", command)
    best = min(audits, key=lambda audit: ("pass", "inconclusive", "fail").index(audit.verdict))
    if best.verdict == "fail":
        purpose = "To look for a better rubric, name the model that judges and give its prompt as --rubric"
        if best.judge != RECORDED:
            purpose = "Only a single model judge has a rubric to mend. To try one"
        return NextStep(purpose, invocation.command("harden", **harden, judge=_ANY_MODEL, rubric=None))
    if _is_panel(best) or best.judge == RECORDED:
        return None
    if best.verdict == "inconclusive" and invocation.flags.get("sample"):
        whole = invocation.command("probe", sample=None, **invocation.naming(best))
        return NextStep("To probe every question", whole)
    undecided = {name: one for name, one in best.families.items() if one.standing == "inconclusive"}
    short = [name for name, one in undecided.items() if one.accepted.n < one.in_key and one.basis == "rules"]
    if short and invocation.key is not None and not invocation.flags.get("family"):
        whole = invocation.command("probe", family=short, **invocation.naming(best))
        return NextStep("To give the undecided families every question", whole)
    purpose = "To grade real answers" if best.basis == "people" else "To grade real answers for people to label"
    return NextStep(purpose, invocation.grading(**invocation.naming(best)))


def _is_panel(audit: Audit) -> bool:
    return " panel of " in audit.judge


def _words(flags: Mapping[str, object]) -> list[str]:
    return [
        word
        for flag, values in flags.items()
        for value in _values(values)
        for word in (f"--{flag.replace('_', '-')}", _spelt(value, "FILE"))
    ]


def _values(given: object) -> Sequence[object]:
    return several(given)  # type: ignore[call-overload, no-any-return]


def _spelt(value: object, placeholder: str) -> str:
    """A table in memory has no spelling."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return str(value) if isinstance(value, str | int | float) else placeholder
