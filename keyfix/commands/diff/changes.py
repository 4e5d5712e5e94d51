"""The second of the two keys, however it is given, and the differences from the first that can change a score."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Literal

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, read_key, run_folders
from judgeaudit.formats.files import Origin, origin_of, sha256_of, suffix_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.values import some
from judgeaudit.records import Key, Question
from judgeaudit.runs.job import Job
from keyfix.commands.apply import LogEntry, corrected, read_history
from keyfix.corrections import FIELDS, FILE, Correction, accepted, is_run, merged, read_corrections

UNSPECIFIED = "unspecified"

Kind = Literal["fixed", "dropped", "reworded"]

_A_KEYS_FIELDS = {"id", *FIELDS.values()}
# Closest first, so that a question which is asked twice finds its own original.
_LIKENESSES = (("text", "group", "golds"), ("text", "golds"), ("text", "group"), ("text",))


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    original: Question
    corrected: Question  # Where it was dropped, this is the original again.
    error_type: str
    found_by: str
    reason: str

    @property
    def removes(self) -> bool:
        """Whether the question leaves both scores, since an old answer does not answer a new question."""
        return self.kind != "fixed"


def read_changes(job: Job, original: Key, given: Data) -> dict[str, Change]:
    """Read a key, corrections, or the folder of `apply` or a review, and return the changes by their question's id."""
    origin = locate(given, "corrections")
    job.protect(origin)
    read: Key | list[Correction]
    if isinstance(origin, Path) and (origin / FILE).is_file():
        summary = run_folders.read_summary(origin) if is_run(origin) else {}
        # A release's own corrections lead only from the release before it, but its key holds them all.
        is_distant = summary.get("command") == "apply" and summary["setup"]["key"]["sha256"] != original.sha256
        read = read_key(origin, summary.get("mapping", original.mapping)) if is_distant else read_corrections(origin)
        origin /= FILE
    else:
        read = _key_or_corrections(job, original, origin)
    if not isinstance(read, Key):
        job.setup["corrected"] = {"corrections": origin.name, "sha256": sha256_of([origin])}
        if waiting := [line.id for line in read if line.status == "undecided"]:
            job.warnings.append(f"Some corrections are undecided and left out: {some(waiting)}. See `keyfix apply`.")
        return _score_changes(original, corrected(original, read), merged(accepted(read)).values())
    job.setup["corrected"] = {"key": read.name, "sha256": read.sha256}
    # The longer log holds the shorter one, whichever release is given first.
    earlier, later = sorted((release_log(original), release_log(read)), key=len)
    between = [entry for entry in later if entry.changes_scores and entry not in earlier]
    return _score_changes(original, _comparable(job, original, read), between)


def release_log(key: Key) -> list[LogEntry]:
    """Return the log of the releases behind a key. It is empty for one that has been edited by hand since."""
    try:
        return read_history(key).log
    except InputError:
        return []


def _score_changes(original: Key, fixed: Key, notes: Iterable[Correction | LogEntry]) -> dict[str, Change]:
    """Compare the keys for what changed, and take the last note on each question for why."""
    after, why = {question.id: question for question in fixed.questions}, {note.id: note for note in notes}
    changes = {}
    for old in original.questions:
        if kind := _kind(old, after.get(old.id)):
            note = why.get(old.id) or Correction(id=old.id, status="undecided")
            error_type, found_by = (note.error_type or UNSPECIFIED).casefold(), note.found_by or UNSPECIFIED
            changes[old.id] = Change(kind, old, after.get(old.id, old), error_type, found_by, note.reason or "")
    return changes


def _kind(old: Question, new: Question | None) -> Kind | None:
    if new is None:
        return "dropped"
    if old.text_with_choices.split() != new.text_with_choices.split():
        return "reworded"
    standards = [(set(one.golds), one.all_required, one.unanswerable, set(one.facts)) for one in (old, new)]
    return None if standards[0] == standards[1] else "fixed"


def _comparable(job: Job, original: Key, fixed: Key) -> Key:
    """Check a key that may have been corrected by hand, which can move its rows or empty a gold."""
    if _ids_have_moved(original, fixed):
        fixed = _renumbered(original, fixed)
        job.warnings.append(
            f"{fixed.path.name} numbers its questions differently, so they were matched by their wording. "
            "A reworded question counts as dropped."
        )
    before = {question.id: question.gold for question in (*original.questions, *original.dropped)}
    if added := {question.id for question in fixed.questions} - before.keys():
        raise InputError(f"{fixed.path} is no correction of {original.path}, which has no question {min(added)!r}.")
    if emptied := [question.id for question in fixed.questions if not question.gold and before.get(question.id)]:
        raise InputError(f"{fixed.path}: the gold of {emptied[0]} is empty. Fill it in, or remove the question.")
    return fixed


def _key_or_corrections(job: Job, original: Key, path: Origin) -> Key | list[Correction]:
    try:
        key = read_key(path, original.mapping)
    except InputError as not_a_key:
        try:
            return read_corrections(path, job.warnings)
        except InputError as error:
            if suffix_of(path) != suffix_of(original.path) or str(error) == str(not_a_key):
                raise
            raise InputError(f"As corrections: {error} As a corrected key: {not_a_key}") from error
    return _either_way(job, original, key) if key.layout == PLAIN else key


def _either_way(job: Job, original: Key, key: Key) -> Key | list[Correction]:
    """Tell a key from corrections where rows could be either. They are a key if they hold most of the questions."""
    holds_most = len(key.questions) * 2 > len(original.questions)
    unused: list[str] = []
    try:
        lines = read_corrections(origin_of(key), unused)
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


def _ids_have_moved(original: Key, fixed: Key) -> bool:
    """Tell whether a question stands under another id, as it does once rows whose ids are positions are sorted."""
    texts = {question.id: question.text for question in original.questions}
    asked = set(texts.values())
    return any(
        question.text in asked and question.text != texts.get(question.id) and not question.former_text
        for question in fixed.questions
    )


def _renumbered(original: Key, fixed: Key) -> Key:
    """Give the second key the original's ids, and leave out the questions whose wording is new."""
    found: dict[str, Question] = {}
    left = fixed.questions
    for fields in _LIKENESSES:
        likeness = attrgetter(*fields)
        free: defaultdict[object, deque[str]] = defaultdict(deque)
        for question in original.questions:
            if question.id not in found:
                free[likeness(question)].append(question.id)
        unmatched = []
        for question in left:
            if ids := free[likeness(question)]:
                found[ids.popleft()] = question
            else:
                unmatched.append(question)
        left = tuple(unmatched)
    questions = tuple(question.model_copy(update={"id": id_}) for id_, question in found.items())
    return fixed.model_copy(update={"questions": questions})
