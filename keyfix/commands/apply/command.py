"""The `apply` command."""

import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, run_folders, with_sources, write_csv
from judgeaudit.formats.corrected_keys import companions, corrected_name, evidence_texts, write_key
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import (
    InputOptions,
)
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from keyfix.commands.apply.error_log import already_made, error_log, formulas, misreadings, summarise_errors, unmarked
from keyfix.commands.apply.report import LOG_COLUMNS, apply_report, log_row
from keyfix.corrections import FILE, corrected, corrections_file, read_corrections, write_corrections

_ERROR_LOG = "errors.csv"


@with_options(
    without=["allow_partial", "pass_mark", "scale", "seed"],
    helps={"category": "Count this category only in the error rate. By default, all."},
)
def apply(key: Data, corrections: Data, **options: Unpack[InputOptions]) -> Run:
    """Write the corrected key, in the format that it came in, and its error log. The original is not touched.

    Args:
        key: The benchmark's key, or `sample`.
        corrections: A file with one change a row, the folder of `review pull`, or `sample`.

    Returns:
        A `Run`, which serves as the corrected key. Its summary names the file as `key`, and has the `error_rate` and
        the `ceiling`. Its cases are the error log.

    Example:
        keyfix.apply("sample", "sample").summary["error_rate"]
    """
    job = Job("apply", options)
    original = job.key(key, job.mapping)
    source = corrections_file(corrections)
    job.protect(source)
    lines = read_corrections(source, job.warnings)
    fixed = corrected(original, lines)
    if not fixed.questions:
        raise InputError("These corrections drop every question, which leaves no key.")
    counted = choose_categories(original.questions, job.categories)
    texts = evidence_texts(original, [text for line in lines for text in line.evidence or ()])
    log = error_log(original, fixed, lines, texts)
    job.warnings += misreadings(original.layout, log) + already_made(lines, log) + _stray_evidence(original, fixed)

    name = corrected_name(original)
    job.warnings += formulas(name, log) + unmarked(log)
    if name in (FILE, _ERROR_LOG, run_folders.CASES, run_folders.SUMMARY):
        name = f"corrected-{name}"
    with tempfile.TemporaryDirectory() as aside:  # the summary needs the new key's hash
        written = Path(aside, name)
        write_key(original, fixed, written, texts)
        summary = summarise_errors(counted, log, lines, name, sha256_of([written]))
        files = {
            name: partial(shutil.move, written),
            **companions(fixed, name),
            FILE: partial(write_corrections, corrections=lines),
            _ERROR_LOG: partial(write_csv, columns=LOG_COLUMNS, rows=[log_row(error) for error in log]),
        }
        cases = [error.model_dump(mode="json") for error in log]
        return job.finish(summary, cases, apply_report(original, summary, log), files=files)


def _stray_evidence(original: Key, fixed: Key) -> list[str]:
    """A warning, where new evidence names no passage or session of the source."""
    before = {question.id: question.evidence for question in original.questions}
    recited = [question for question in fixed.questions if question.evidence != before[question.id]]
    if original.layout == PLAIN or not recited:
        return []
    stray = []
    for source, questions in with_sources(original, recited):
        known = {name for passage in source.passages for name in (passage.id, passage.session)}
        stray += [f"{id_} ({one.id})" for one in questions for id_ in one.evidence if id_ not in known]
    return [f"Some corrected evidence is not in the key's source: {', '.join(stray[:10])}."] if stray else []
