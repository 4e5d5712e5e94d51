"""The `apply` command, and its warnings about the key that it writes."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, run_folders, with_sources
from judgeaudit.formats.corrected_keys import companions, corrected_name, evidence_texts, write_key
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.tables import FORMULA
from judgeaudit.formats.values import like, some
from judgeaudit.pages import count
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import InputOptions
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from keyfix.commands.apply.patch import corrected
from keyfix.commands.apply.releases import LogEntry, Release, log_entries, read_history, summarise_releases
from keyfix.commands.apply.report import UNDECIDED, apply_report, release_files
from keyfix.corrections import FILE, Correction, accepted, correction_line, corrections_file, read_corrections

_RUNS_IN_A_SPREADSHEET = re.compile(r"=|[-+@].*(?:[A-Za-z]{2}\(|\|.*!)")  # =1+1, @SUM(A1) or -cmd|x!A1
_MISREADINGS = {
    "locomo": {
        "drop": "A harness that numbers questions by position must read `question_id`, now that one is dropped.",
        "golds": "LoCoMo's harness expects one `answer`, and will misread a list of them.",
        "unanswerable": "LoCoMo's harness takes category 5 alone for unanswerable, and will ignore `unanswerable`.",
    },
    "longmemeval": {
        "golds": "LongMemEval's harness expects one `answer`, and will paste a list of them into its prompt as it is.",
        "unanswerable": "LongMemEval's harness goes by `_abs` in the id, and will ignore `unanswerable`.",
    },
    "beam": {
        "drop": "A harness that numbers questions by position must read `question_id`, now that one is dropped.",
        "golds": "BEAM's harness grades by `rubric`, which holds the facts of the first gold alone.",
        "unanswerable": "BEAM's harness goes by the category `abstention`, and will ignore `unanswerable`.",
    },
    "plain": {
        "golds": "Several golds are written as a JSON list: see that your harness reads one.",
        "unanswerable": "The field `unanswerable` says which questions are: see that your harness reads it.",
    },
}


@with_options(
    without=["allow_partial", "pass_mark", "scale", "seed"],
    helps={"category": "Count this category only in the error rate. By default, all."},
)
def apply(key: Data, corrections: Data, *, release: str | None = None, **options: Unpack[InputOptions]) -> Run:
    """Write the corrected key, in the format that it came in, and its error log. The original is not touched.

    Args:
        key: The benchmark's key, the folder of an earlier `apply` to build on, or `sample`.
        corrections: A file with one change a row, the folder of `review pull`, or `sample`.
        release (NAME): The name of this release of the key, such as 1.2.

    Returns:
        A `Run`, which serves as the corrected key. Its summary names the file as `key`, and has the `error_rate` and
        the `ceiling` of the original key. Its cases are the error log of every release so far.

    Example:
        keyfix.apply("sample", "sample", release="1.1").summary["ceiling"]
    """
    job = Job("apply", options)
    earlier = job.key(key, job.mapping)
    history = read_history(earlier)
    release = None if release is None else str(release).strip()
    label = history.label_for(release)
    source = corrections_file(corrections)
    job.protect(source)
    lines = read_corrections(source, job.warnings)
    fixed = corrected(earlier, lines)
    if not fixed.questions:
        raise InputError("These corrections drop every question, which leaves no key.")
    texts = evidence_texts(earlier, [text for line in lines for text in line.evidence or ()])
    entries = history.unlogged(log_entries(earlier, fixed, lines, texts, label))
    changes = [entry for entry in entries if entry.status == "accepted"]
    undecided = [line for line in lines if line.status == "undecided"]
    files = release_files(history.log + entries, undecided)
    name = corrected_name(earlier)
    if name in (FILE, UNDECIDED, *files, run_folders.CASES, run_folders.SUMMARY):
        name = f"corrected-{name}"
    job.warnings += _check_formulas(name, changes)
    job.warnings += [*_not_applied(lines, changes), *_for_harnesses(earlier, changes), *_stray_evidence(earlier, fixed)]

    with tempfile.TemporaryDirectory() as aside:  # The summary needs the new key's hash.
        written = Path(aside, name)
        write_key(earlier, fixed, written, texts)
        made = Release(name=label, sha256=sha256_of([written]), changed=len(changes))
        history = history.with_release(made, entries, lines)
        summary = summarise_releases(history, fixed, job.categories, name, release, len(undecided))
        report, pages = apply_report(summary, history.log)
        files |= {name: partial(shutil.move, written), FILE: map(correction_line, accepted(lines))}
        cases = [entry.model_dump(mode="json") for entry in history.log]
        return job.finish(summary, cases, report, files={**files, **pages, **companions(fixed, name)})


def _check_formulas(name: str, changes: Sequence[LogEntry]) -> list[str]:
    """Refuse a formula in a CSV key, and warn of text that a spreadsheet would take for one.

    A CSV cannot mark a cell as text, and an apostrophe in front would become part of the gold for every harness.
    """
    if not name.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".txt")):
        return []
    cells = [(entry.id, text) for entry in changes for text in entry.new_texts()]
    if formulas := [id_ for id_, text in cells if _RUNS_IN_A_SPREADSHEET.match(text)]:
        raise InputError(
            f"A spreadsheet that opens {name} would run the correction of {formulas[0]} as a formula. Put words or "
            "quotation marks before it, or keep the key as .xlsx or .jsonl, where it stays text."
        )
    ids = [id_ for id_, text in cells if FORMULA.match(text) and isinstance(like(0, text), str)]
    warning = f"Some corrections start with a sign: {some(ids)}. To open {name} in a spreadsheet, import it as text."
    return [warning] if ids else []


def _not_applied(lines: Sequence[Correction], changes: Sequence[LogEntry]) -> Iterator[str]:
    if undecided := sum(line.status == "undecided" for line in lines):
        yield (
            f"{count(undecided, 'row')} had no status that accepts it, or an answer that may be a comment, and "
            f"changed nothing. In {UNDECIDED}, fill in each change, set its status to `accepted` or `rejected`, and "
            "apply a copy of that file to this folder."
        )
    if idle := {line.id for line in accepted(lines)} - {entry.id for entry in changes}:
        yield f"The key already held {count(len(idle), 'correction')}, such as {min(idle)}. Those changed nothing."


def _for_harnesses(key: Key, changes: Sequence[LogEntry]) -> Iterator[str]:
    """Warn of what the benchmark's own harness would get wrong in the corrected key."""
    used = {name for entry in changes for name in entry.after}
    if any(isinstance(entry.after.get("gold"), list) for entry in changes):
        used.add("golds")
    yield from (warning for change, warning in _MISREADINGS[key.layout].items() if change in used)
    # GSM8K's harnesses find the answer after "####", and would find none in a bare gold.
    marked = [entry for entry in changes if "gold" in entry.after and "#### " in str(entry.before.get("gold"))]
    if bare := [entry.id for entry in marked if "#### " not in str(entry.after["gold"])]:
        yield f"Some new golds lack the #### before the answer, which a harness may look for: {some(bare)}."


def _stray_evidence(original: Key, fixed: Key) -> Iterator[str]:
    """Warn where new evidence names no passage or session of the source."""
    before = {question.id: question.evidence for question in original.questions}
    recited = [question for question in fixed.questions if question.evidence != before[question.id]]
    if original.layout == PLAIN or not recited:
        return
    stray = []
    for source, questions in with_sources(original, recited):
        known = {name for passage in source.passages for name in (passage.id, passage.session)}
        stray += [f"{id_} ({one.id})" for one in questions for id_ in one.evidence if id_ not in known]
    if stray:
        yield f"Some corrected evidence is not in the key's source: {', '.join(stray[:10])}."
