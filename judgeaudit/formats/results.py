"""Reading a system's answers: a file, rows in memory, a folder of files, or one of our runs."""

from collections.abc import Mapping
from pathlib import Path

from judgeaudit.formats import run_folders
from judgeaudit.formats.answers import EXPECTED_COLUMNS, read_answers
from judgeaudit.formats.columns import follow
from judgeaudit.formats.contents import read_contents
from judgeaudit.formats.files import Origin, sha256_of, stem_of
from judgeaudit.formats.folders import data_files, rival_files
from judgeaudit.formats.graded_runs import is_run, read_run
from judgeaudit.formats.inputs import Data, locate
from judgeaudit.formats.scales import NO_SCALE, StatedScale
from judgeaudit.records import Grading, Results


def read_results(given: Data, mapping: Mapping[str, str] | None = None, scale: StatedScale = NO_SCALE) -> Results:
    origin, mapping = locate(given, "results"), mapping or {}
    files: list[Origin] = [origin]
    name, warnings = stem_of(origin), list[str]()
    if isinstance(origin, Path):
        if (origin / run_folders.LABELLED).is_file():
            return read_results(origin / run_folders.LABELLED).model_copy(update={"name": origin.resolve().name})
        folder = origin.parent if origin.name in (run_folders.CASES, run_folders.SUMMARY) else origin
        if is_run(folder):
            return read_run(folder, mapping, scale)
        if origin.is_dir():
            found, warnings = data_files(origin)
            name, files = origin.resolve().name, list(found)
    read, judges = {}, set()
    marking = scale.read()
    for file in files:
        contents = read_contents(file, mapping, EXPECTED_COLUMNS)
        read[file] = read_answers(file, contents, mapping, marking)
        judges |= {follow(row.cells, ["autoeval_label", "model"]) for row in contents.rows}
    answers = tuple(answer for one in read.values() for answer in one.answers)
    return Results(
        name=name,
        path=Path(str(origin)),
        sha256=sha256_of(files),
        answers=answers,
        grading=Grading(
            judge=judges.pop() if len(judges) == 1 and "verdict" not in mapping else None,
            scale=str(marking) if any(answer.marks for answer in answers) else None,
        ),
        warnings=(*warnings, *(warning for one in read.values() for warning in one.warnings)),
        columns=_columns([one.columns for one in read.values()]),
        files=tuple(Path(str(file)) for file in files),
        needs_scale=next(filter(None, (one.needs_scale for one in read.values())), None),
        other_answers=tuple(dict.fromkeys(name for one in read.values() for name in one.other_answers)),
        rivals=rival_files({Path(str(file)): one.answers for file, one in read.items()}),
    )


def _columns(accounts: list[dict[str, str]]) -> dict[str, str]:
    """The files of a folder may name a field differently."""
    fields = dict.fromkeys(field for account in accounts for field in account)
    return {field: ", ".join(dict.fromkeys(one[field] for one in accounts if field in one)) for field in fields}
