"""The argument CORRECTED: a key, corrections, or the folder of `apply` or of a review."""

from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, read_key, run_folders
from judgeaudit.formats.files import Origin, origin_of, sha256_of, suffix_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from keyfix import corrections
from keyfix.commands.diff.positions import ids_have_moved, renumbered
from keyfix.corrections import Correction

_A_KEYS_FIELDS = {"id", "question", "gold", "evidence", "unanswerable", "choices"}


def read_corrected(job: Job, original: Key, name: Data) -> tuple[Key, list[Correction]]:
    path = _what_it_holds(locate(name, "corrections"), original)
    job.protect(path)
    given = _key_or_corrections(job, original, path)
    if isinstance(given, Key):
        job.setup["corrected"] = {"key": given.name, "sha256": given.sha256}
        fixed = _comparable(job, original, given)
        return fixed, corrections.changes_between(original, fixed)
    job.setup["corrected"] = {"corrections": path.name, "sha256": sha256_of([path])}
    return corrections.corrected(original, given), given


def _what_it_holds(folder: Origin, original: Key) -> Origin:
    """A later `apply` keeps only its own corrections, but its key has the earlier ones too."""
    if not isinstance(folder, Path) or not (folder / corrections.FILE).is_file():
        return folder
    summary = run_folders.read_summary(folder) if (folder / run_folders.SUMMARY).is_file() else {}
    if summary.get("command") == "apply" and summary["setup"]["key"]["sha256"] != original.sha256:
        return folder / str(summary["key"])
    return folder / corrections.FILE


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


def _key_or_corrections(job: Job, original: Key, path: Origin) -> Key | list[Correction]:
    try:
        key = read_key(path, original.mapping)
    except InputError as not_a_key:
        try:
            return corrections.read_corrections(path, job.warnings)
        except InputError as error:
            if suffix_of(path) != suffix_of(original.path) or str(error) == str(not_a_key):
                raise
            raise InputError(f"As corrections: {error} As a corrected key: {not_a_key}") from error
    return _either_way(job, original, key) if key.layout == PLAIN else key


def _either_way(job: Job, original: Key, key: Key) -> Key | list[Correction]:
    """Rows of id, question and gold read as both. They are a key if they hold most of the original's questions."""
    holds_most = len(key.questions) * 2 > len(original.questions)
    unused: list[str] = []
    try:
        lines = corrections.read_corrections(origin_of(key), unused)
    except InputError:
        if holds_most:
            return key
        raise
    if any(line.model_fields_set - _A_KEYS_FIELDS for line in lines) and not (unused and holds_most):
        job.warnings += unused
        return lines
    if len(lines) < len(original.questions):
        reading = (
            "a key that drops the other questions" if holds_most else "corrections, which keep the other questions"
        )
        job.warnings.append(f"{key.path.name} could be a key or corrections. It was read as {reading}.")
    return key if holds_most else lines
