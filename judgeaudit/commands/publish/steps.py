"""The dear runs: the audit, each system's grading, and the draw. They are priced first, and made only once."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from judgeaudit import sample
from judgeaudit.commands.grade import grade
from judgeaudit.commands.label import Tally, holds_draw, label_push
from judgeaudit.commands.probe import probe
from judgeaudit.config import read_config
from judgeaudit.crowd import digest
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.run_folders import CASES, SUMMARY, changed_files, read_summary
from judgeaudit.judges.kinds import DEFAULT_JUDGE
from judgeaudit.llm import Models
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import several
from judgeaudit.runs.run import DONE, Run
from judgeaudit.runs.setup import usage_sentence
from judgeaudit.runs.systems import System

PRIVATE = "private"  # The other commands' runs are kept in this folder, since they hold users' columns and sheets.
LABELS = Path(PRIVATE, "labels")

_RECEIPT = ".made-from"  # A run that was finished has a digest of all that it depends on in this file.
_SWAYING = ("max_tokens", "reasoning_effort", "scale", "pass_mark")  # These change verdicts, but not a judge's id.
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Step:
    place: Path  # This is where its run goes, inside the folder of `publish`.
    command: Callable[..., Run]
    made_from: str | None  # It is None where a digest cannot tell whether anything has changed.

    def is_done(self, folder: Path | None) -> bool:
        if folder is None or not (folder / self.place / SUMMARY).is_file():
            return False
        receipt = folder / self.place / _RECEIPT
        is_same = receipt.is_file() and receipt.read_text(encoding="utf-8") == self.made_from
        return is_same and not changed_files(folder / self.place)

    def carry_out(self, folder: Path) -> Run:
        receipt = folder / self.place / _RECEIPT
        receipt.unlink(missing_ok=True)
        run = self.command(out=receipt.parent)
        if run.status == DONE:
            receipt.write_text(self.made_from or "", encoding="utf-8")
        return run

    def is_whole(self, folder: Path) -> bool:
        """Say whether its last run gave every verdict."""
        return (folder / self.place / _RECEIPT).is_file()


def plan_steps(job: Job, key: Key, systems: Mapping[str, System], audit_questions: int | None) -> list[Step]:
    """List the audit, and then each system's grading, all with one judge on the same categories."""
    options: dict[str, Any] = {name: value for name, value in job.options.items() if name not in ("out", "key")}
    judges = several(options.get("judge")) or [DEFAULT_JUDGE]
    categories = sorted({item.question.category for system in systems.values() for item in system.graded})
    options |= {"judge": judges, "category": job.categories or categories, "map": None}
    given = sample.NAME if job.options.get("key") is None else job.options["key"]
    shared = [
        [job.setup.get(part) for part in ("versions", "seed", "judges", "key", "runs", "facts")],
        [key.mapping, categories, job.models.setup, job.models.setup and repr(read_config().endpoints)],
        [options.get(name) for name in _SWAYING],
    ]
    # A function that was passed in may close over anything, so its runs are never taken to be up to date.
    is_named = all(isinstance(one, str) for one in (*judges, *several(options.get("fallback"))))

    def step(place: Path, command: Callable[..., Run], *own: object) -> Step:
        return Step(place, command, digest(shared, own) if is_named else None)

    for_results = ("allow_partial", *(() if job.setup["judges"][0]["scale"] else ("scale", "pass_mark")))
    for_probes = {name: value for name, value in options.items() if name not in for_results}
    audit = partial(probe, given, panel=True, sample=audit_questions, **for_probes)
    return [step(Path(PRIVATE, "audit"), audit, audit_questions)] + [
        step(
            Path(PRIVATE, "graded", file_name(name)),
            partial(grade, system.results, name=name, key=given, **options),
            *(name, system.results.sha256, job.mapping, job.allow_partial),
        )
        for name, system in systems.items()
    ]


def update_draw(graded: Mapping[str, Path], folder: Path, options: Mapping[str, Any]) -> str | None:
    """Have the draw follow the graded runs, and return its address in Argilla if it has one."""
    before = Tally.read(folder / LABELS).draw if holds_draw(folder / LABELS) else None
    made_from = digest(options, {name: sha256_of([run / SUMMARY, run / CASES]) for name, run in graded.items()})
    step = Step(LABELS, partial(label_push, graded, only=True, **options), made_from)
    # A push also restores a dataset that the server has lost.
    if before and not before.place and {one.name for one in before.systems} == set(graded) and step.is_done(folder):
        return None
    url: str | None = step.carry_out(folder).summary["url"]
    return url


def price_steps(job: Job, steps: Sequence[Step], payer: Models) -> None:
    """Count the calls that the steps still need into `payer`, and send none."""
    out = job.options.get("out")
    with payer.paying():
        for step in steps:
            if not step.is_done(None if out is None else Path(out).expanduser()):
                warnings = step.command(dry_run=True).summary["warnings"]
                job.warnings += warnings if payer is job.models else []


def take_steps(job: Job, steps: Sequence[Step], folder: Path) -> list[dict[str, Any]]:
    """Say the cost, make the runs that are out of date, and return every step's summary."""
    if job.models.setup:
        price_steps(job, steps, estimate := Models(dry_run=True))
        if estimate.usage.calls:
            print(f"About to spend, by estimate: {usage_sentence(estimate.usage.model_dump())}", file=sys.stderr)
    with job.models.paying():
        for step in steps:
            if not step.is_done(folder):
                step.carry_out(folder)
    summaries = [read_summary(folder / step.place) for step in steps]
    job.warnings += [warning for summary in summaries for warning in summary["warnings"]]
    return summaries


def file_name(system: str) -> str:
    """Name a system's files. A name that some disk would refuse, or confuse with another, gets a digest too."""
    plain = "-".join(re.findall(r"[a-z0-9]+(?:[._][a-z0-9]+)*", system.lower()))[:_LONGEST_NAME]
    return plain if plain == system else f"{plain}-{digest(system)[1:7]}".lstrip("-")
