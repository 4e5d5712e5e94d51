"""The `diff` command."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import parse_mapping, read_key
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.judges import RECORDED
from judgeaudit.llm import CallOptions
from judgeaudit.records import Key
from judgeaudit.runs.job import Job, Name, Run, several
from judgeaudit.runs.judges import Rule, choose_judges
from judgeaudit.runs.systems import each_system, mapped_by, read_systems
from judgeaudit.stats import SEED
from keyfix import corrections
from keyfix.commands.diff.changes import score_changes
from keyfix.commands.diff.positions import ids_have_moved, renumbered
from keyfix.commands.diff.regrades import regrade
from keyfix.commands.diff.report import bias_warnings, diff_report
from keyfix.commands.diff.summary import summarise_diff
from keyfix.corrections import Correction

_A_KEYS_FIELDS = {"id", "question", "gold", "evidence", "unanswerable"}


def diff(
    key: Name,
    corrected: Name,
    results: Name | Sequence[Name],
    *,
    judge: str | Sequence[str] | None = None,
    rubric: Name | None = None,
    rule: Rule = "unanimous",
    runs: int = 1,
    regrade_all: bool = False,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    key_map: Mapping[str, str] | Sequence[str] | None = None,
    allow_partial: bool = False,
    seed: int = SEED,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Show how each system's score moves under a corrected key. One judge rules under both keys."""
    job = Job("diff", out, seed, **calls)
    if RECORDED in (name.strip().lower() for name in several(judge)):
        raise InputError(
            "`recorded` cannot judge under a new key. Name another judge: unchanged questions keep theirs."
        )
    if not (names := each_system(results)):
        raise InputError("Give one or more systems' results.")
    with mapped_by("--key-map"):
        original = job.key(key, parse_mapping(key_map))
        fixed, reasons = _read_corrected(job, original, corrected)
    changes = score_changes(original, fixed, corrections.merged(reasons))
    systems = read_systems(job, names, original, parse_mapping(map), several(category), allow_partial)
    if bare := [system.results.path for system in systems.values() if not system.results.has_text]:
        raise InputError(f"{bare[0]} has no answers to judge again. Name their column with --map answer=COLUMN.")
    [grader] = choose_judges(job, judge, rubric, panel=True, rule=rule)
    job.setup |= {"runs": runs, "regrade_all": regrade_all}

    recorded = {name: system.graded for name, system in systems.items()}
    regraded = job.wait(lambda: regrade(grader, recorded, changes, job.models, runs=runs, everything=regrade_all))
    gradings = {name: system.grading for name, system in systems.items()}
    summary = summarise_diff(regraded, gradings, grader.id, seed)
    job.warnings += bias_warnings(summary)
    return job.finish(
        summary,
        [item.row(name) for name, own in regraded.items() for item in own],
        diff_report(original.name, summary, grader.id, regraded),
        complete=all(item.complete for own in regraded.values() for item in own),
    )


def _read_corrected(job: Job, original: Key, name: Name) -> tuple[Key, list[Correction]]:
    path = sample.locate(name, default=corrections.FILE)
    if path.is_dir() and (path / corrections.FILE).is_file():
        path /= corrections.FILE
    job.protect(path)
    given = _key_or_corrections(job, original, path)
    if isinstance(given, Key):
        job.setup["corrected"] = {"key": given.name, "sha256": given.sha256}
        fixed = _comparable(job, original, given)
        return fixed, corrections.changes_between(original, fixed)
    job.setup["corrected"] = {"corrections": path.name, "sha256": sha256_of([path])}
    return corrections.corrected(original, given), given


def _comparable(job: Job, original: Key, fixed: Key) -> Key:
    """A key that was corrected by hand may have moved its rows, or emptied a gold."""
    if ids_have_moved(original, fixed):
        fixed = renumbered(original, fixed)
        job.warnings.append(
            f"{fixed.path.name} numbers its questions differently, so they were matched by their wording. "
            "A reworded question counts as dropped."
        )
    before = {question.id: question.gold for question in original.questions}
    if emptied := [question.id for question in fixed.questions if not question.gold and before.get(question.id)]:
        raise InputError(f"{fixed.path}: the gold of {emptied[0]} is empty. Fill it in, or remove the question.")
    return fixed


def _key_or_corrections(job: Job, original: Key, path: Path) -> Key | list[Correction]:
    try:
        key = read_key(path, original.mapping)
    except InputError as not_a_key:
        try:
            return corrections.read_corrections(path)
        except InputError as error:
            if path.suffix != original.path.suffix or str(error) == str(not_a_key):
                raise
            raise InputError(f"As corrections: {error} As a corrected key: {not_a_key}") from error
    return _either_way(job, original, key) if key.layout == PLAIN else key


def _either_way(job: Job, original: Key, key: Key) -> Key | list[Correction]:
    """Rows of id, question and gold read as both. They are a key if they hold most of the original's questions."""
    holds_most = len(key.questions) * 2 > len(original.questions)
    try:
        lines = corrections.read_corrections(key.path)
    except InputError:
        if holds_most:
            return key
        raise
    if any(line.model_fields_set - _A_KEYS_FIELDS for line in lines):
        return lines
    if len(lines) < len(original.questions):
        reading = (
            "a key that drops the other questions" if holds_most else "corrections, which keep the other questions"
        )
        job.warnings.append(f"{key.path.name} could be a key or corrections. It was read as {reading}.")
    return key if holds_most else lines
