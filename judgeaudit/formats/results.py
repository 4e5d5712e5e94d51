"""Reading a system's answers: a file, a folder of files, or one of our runs."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import harnesses, run_folders
from judgeaudit.formats.answers import EXPECTED_COLUMNS, read_answers
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.files import require_file, sha256_of
from judgeaudit.formats.gradings import grading_of
from judgeaudit.formats.rows import read_document, rows_of
from judgeaudit.records import Answer, Grading, Outcome, Results

_DATA_FILE = re.compile(r"[^.~].*\.(jsonl?|ndjson|eval|csv|tsv|xlsx)(\.eval-results.*)?", re.IGNORECASE)


def read_results(name: str | Path, mapping: Mapping[str, str] | None = None) -> Results:
    path, mapping = sample.locate(name, default="full-context.jsonl"), mapping or {}
    folder = path.parent if path.name in (run_folders.CASES, run_folders.SUMMARY) else path
    if (folder / run_folders.SUMMARY).is_file() and (folder / run_folders.CASES).is_file():
        return _read_run(folder)
    if path.is_dir():
        files = sorted(file for file in path.iterdir() if _DATA_FILE.fullmatch(file.name))
        if not files:
            raise InputError(f"{path} holds no JSON, JSON Lines, CSV, TSV or xlsx file.")
    else:
        require_file(path)
        files = [path]
    answers: list[Answer] = []
    warnings: list[str] = []
    judges = set()
    for file in files:
        rows, noted = _read_rows(file, mapping)
        read, unread = read_answers(file, rows, mapping)
        answers += read
        warnings += [*noted, *unread]
        judges |= {follow(row.cells, ["autoeval_label", "model"]) for row in rows}
    judge = judges.pop() if len(judges) == 1 and "verdict" not in mapping else None
    return Results(
        name=path.resolve().name if path.is_dir() else path.stem,
        path=path,
        sha256=sha256_of(files),
        answers=tuple(answers),
        grading=Grading(judge=judge),
        warnings=tuple(warnings),
    )


def _read_rows(path: Path, mapping: Mapping[str, str]) -> tuple[Sequence[Row], list[str]]:
    """The rows, and what to warn of."""
    if path.suffix == ".eval":
        document = harnesses.read_eval_archive(path)
    else:
        document = read_document(path, [*mapping.values(), *EXPECTED_COLUMNS])
    log = None if "rows" in mapping else harnesses.read_log(path, document, "verdict" in mapping)
    if log and not log[0]:
        raise InputError(f"{path} has no samples. Run it again with its samples logged.")
    return log or (rows_of(path, document, mapping.get("rows")), [])


def _read_run(folder: Path) -> Results:
    summary = run_folders.read_summary(folder, "grade", "score")
    path = folder / run_folders.CASES
    rows = [Row(case, f"{path}, line {line}", line) for line, case in enumerate(run_folders.read_cases(folder), 1)]
    answers, _ = read_answers(path, rows, {})
    return Results(
        name=summary["system"],
        path=folder,
        sha256=sha256_of([path]),
        answers=tuple(_as_graded(answer, row.cells) for answer, row in zip(answers, rows, strict=True)),
        grading=grading_of(summary),
    )


def _as_graded(answer: Answer, case: Mapping[str, Any]) -> Answer:
    outcomes = tuple(map(Outcome, case["verdicts"]))
    recorded = tuple(None if outcome is Outcome.UNSCORED else outcome is Outcome.CORRECT for outcome in outcomes)
    return answer.model_copy(update={"recorded": recorded, "outcomes": outcomes, "missing": case["answer"] is None})
