"""The folder of a `grade` or `score` run, read back as results with what stands behind its verdicts."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgeaudit.formats import run_folders
from judgeaudit.formats.columns import unused
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.scales import Scale, StatedScale
from judgeaudit.records import Answer, Choice, Grading, Outcome, Results

_AS_THEY_ARE = (
    "id",
    "category",
    "group",
    "unanswerable",
    "all_required",
    "failure",
    "human",
    "human_mark",
    "human_unsure",
    "latency_ms",
    "tokens",
    "cost",
    "retrieved",
    "tier",
)
_FAILED = "The harness failed on this attempt."
_OURS = {
    *_AS_THEY_ARE,
    *("question", "gold", "golds", "choices", "answer", "answers", "draw_weight"),
    *("outcome", "verdicts", "votes", "reason", "facts", "share_supported", "mark", "marks"),
}


def is_run(folder: Path) -> bool:
    return (folder / run_folders.SUMMARY).is_file() and (folder / run_folders.CASES).is_file()


def read_run(folder: Path, mapping: Mapping[str, str], scale: StatedScale) -> Results:
    """The marks that it kept can be read again under another pass mark."""
    summary = run_folders.read_summary(folder, "grade", "score")
    grading = grading_of(summary)
    marking = scale.over(StatedScale.of_run(grading.scale)).read() if scale.is_given and grading.scale else None
    path = folder / run_folders.CASES
    cases = enumerate(run_folders.read_cases(folder), 1)
    answers = tuple(_answer(case, f"{path}, line {line}", marking) for line, case in cases)
    if marking and any(answer.marks for answer in answers):
        grading = grading.model_copy(update={"scale": str(marking)})
    return Results(
        name=summary["system"],
        path=folder,
        sha256=sha256_of([path]),
        answers=answers,
        grading=grading,
        warnings=tuple(unused(folder, mapping, (), "one of our runs")),
    )


def _answer(case: Mapping[str, Any], where: str, scale: Scale | None) -> Answer:
    outcomes, marks = tuple(map(Outcome, case["verdicts"])), tuple(case.get("marks", ()))
    if scale and marks:
        marks = tuple(scale.mark(str(mark)) for mark in marks)
        outcomes = tuple(Outcome.UNSCORED if mark is None else scale.verdict(mark).outcome for mark in marks)
    answer = Answer(
        **{name: case[name] for name in _AS_THEY_ARE if name in case},
        text=case["answer"] or "",
        where=where,
        missing=case["answer"] is None,
        question=case["question"] or None,
        golds=tuple(filter(None, case["golds"])),
        choices=tuple(Choice(label=label, text=text) for label, text in case.get("choices", {}).items()),
        recorded=tuple(None if outcome is Outcome.UNSCORED else outcome is Outcome.CORRECT for outcome in outcomes),
        outcomes=outcomes,
        marks=marks,
        panel_split=len({vote == Outcome.CORRECT for vote in case.get("votes", {}).values()}) > 1,
        weight=case.get("draw_weight"),
        extra={_own_name(name): value for name, value in case.items() if name not in _OURS},
    )
    if not isinstance(texts := case.get("answers"), list) or len(texts) < 2 or case["answer"] != (texts[0] or ""):
        return answer
    repeats = (replace(answer, text=text or "", failure=_FAILED if text is None else None) for text in texts[1:])
    return replace(answer, repeats=tuple(repeats))


def _own_name(name: str) -> str:
    """A user's column that has the name of one of ours is stored as `input_NAME`."""
    bare = name.removeprefix("input_")
    return bare if bare in _OURS else name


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
