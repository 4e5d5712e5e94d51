"""Reading systems' answers from a file, rows in memory, a folder of files, or one of our runs."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import run_folders
from judgeaudit.formats.answers import EXPECTED_COLUMNS, read_answers
from judgeaudit.formats.columns import follow, unused
from judgeaudit.formats.criteria import read_criteria
from judgeaudit.formats.documents import Document
from judgeaudit.formats.files import Data, Origin, locate, sha256_of, stem_of
from judgeaudit.formats.readers import read_contents
from judgeaudit.formats.scales import NO_SCALE, Scale, StatedScale
from judgeaudit.formats.values import as_text, folded, some
from judgeaudit.records import Answer, Choice, Grading, MarkedCriterion, Outcome, Results

_DATA_FILE = re.compile(r".*\.(jsonl?|ndjson|eval|csv|tsv|xlsx|parquet)(\.gz|\.eval-results.*)?", re.IGNORECASE)
_LM_EVAL_TOTALS = re.compile(r"results(_.*)?\.json")  # It lies beside samples_TASK_DATE.jsonl.
_AS_THEY_ARE = (  # A case has these under the names that an answer has for them.
    *("id", "category", "group", "unanswerable", "all_required", "human", "human_mark", "human_unsure"),
    *("latency_ms", "tokens", "cost", "retrieved", "tier"),
)
_FAILED = "The harness failed on this attempt."
_OURS = {
    *_AS_THEY_ARE,
    *("question", "gold", "golds", "choices", "answer", "draw_weight"),
    *("outcome", "verdicts", "votes", "reason", "facts", "share_supported", "mark", "marks"),
    *("confidence", "decided_by"),
}


def read_results(given: Data, mapping: Mapping[str, str] | None = None, scale: StatedScale = NO_SCALE) -> Results:
    """Read all the answers in a file, a folder or a run. `join` checks that they are one system's."""
    origin, mapping = locate(given, "results"), mapping or {}
    files: list[Origin] = [origin]
    name, warnings = stem_of(origin), list[str]()
    if isinstance(origin, Path):
        if (origin / run_folders.LABELLED).is_file():
            return read_results(origin / run_folders.LABELLED).model_copy(update={"name": origin.resolve().name})
        folder = origin.parent if origin.name in (run_folders.CASES, run_folders.SUMMARY) else origin
        if _is_run(folder):
            return _read_run(folder, mapping, scale)
        if origin.is_dir():
            found, warnings = _data_files(origin)
            name, files = origin.resolve().name, list(found)
    read, judges = {}, set()
    marking = scale.read()
    for file in files:
        contents = read_contents(Document(file, mapping, EXPECTED_COLUMNS))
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
        rivals=_rival_files({Path(str(file)): one.answers for file, one in read.items()}),
    )


def read_systems(given: Data, mapping: Mapping[str, str] | None = None, scale: StatedScale = NO_SCALE) -> list[Results]:
    """Read one system for each name in a `system` column, or for each file if all answer the same questions."""
    whole = read_results(given, mapping, scale)
    names = dict.fromkeys(answer.system for answer in whole.answers)
    if len(names) > 1:
        return [_one_system(whole, name) for name in names]
    if not whole.rivals or len(whole.rivals) < comb(len(whole.files), 2):
        return [whole]
    return [read_results(file, mapping, scale).model_copy(update={"warnings": whole.warnings}) for file in whole.files]


def _one_system(whole: Results, name: str | None) -> Results:
    answers = tuple(answer for answer in whole.answers if answer.system == name)
    if name is None:
        raise InputError(f"{answers[0].where}: it names no system, and other rows do. Fill in its `system`.")
    # It has a path and a hash of its own, so that nothing takes two systems of one file for the same input.
    path = Path(f"{whole.path} ({name.replace('/', ' ')})")
    sha256 = hashlib.sha256(f"{whole.sha256} {name}".encode()).hexdigest()
    return whole.model_copy(update={"name": name, "answers": answers, "path": path, "sha256": sha256, "rivals": ()})


def _columns(accounts: list[dict[str, str]]) -> dict[str, str]:
    """List each field's columns, since the files of a folder may name a field differently."""
    fields = dict.fromkeys(field for account in accounts for field in account)
    return {field: ", ".join(dict.fromkeys(one[field] for one in accounts if field in one)) for field in fields}


def _entries(folder: Path) -> list[Path]:
    """List what a folder holds, without hidden files and a spreadsheet's locks."""
    return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~", "__")))


def _is_data_file(path: Path) -> bool:
    return path.is_file() and bool(_DATA_FILE.fullmatch(path.name))


def _data_files(folder: Path) -> tuple[list[Path], list[str]]:
    """Return the files to read, and a warning that names all else in the folder."""
    found = _entries(folder)
    if len(found) == 1 and found[0].is_dir() and any(found[0].glob("samples_*")):  # lm-eval makes one for the model.
        found = _entries(found[0])
    if any(entry.name.startswith("samples_") for entry in found):
        found = [entry for entry in found if not _LM_EVAL_TOTALS.fullmatch(entry.name)]
    files = list(filter(_is_data_file, found))
    skipped = [entry.name + "/" * entry.is_dir() for entry in found if entry not in files]
    if not files:
        inside = f" It holds {some(skipped)}: name the one that has the answers." if skipped else ""
        raise InputError(f"{folder} holds no JSON, JSON Lines, CSV, TSV, xlsx or Parquet file.{inside}")
    return files, [f"Subfolders and files of other kinds in {folder} were not read: {some(skipped)}."] * bool(skipped)


def _rival_files(answers: Mapping[Path, Sequence[Answer]]) -> tuple[tuple[Path, Path], ...]:
    """Find the pairs of files that mostly answer the same questions."""
    if len(answers) < 2:
        return ()
    rivals = []
    ids: dict[Path, set[object]] = {
        path: {(one.group, one.id) for one in own if one.id} for path, own in answers.items()
    }
    texts: dict[Path, set[object]] = {
        path: {(one.group, folded(one.question), one.choices) for one in own if one.question}
        for path, own in answers.items()
    }
    for a, b in combinations(answers, 2):
        first, second = (texts[a], texts[b]) if texts[a] and texts[b] else (ids[a], ids[b])  # Ids may start again.
        if 2 * len(first & second) > min(len(first), len(second)):
            rivals.append((a, b))
    return tuple(rivals)


def _is_run(folder: Path) -> bool:
    return (folder / run_folders.SUMMARY).is_file() and (folder / run_folders.CASES).is_file()


def _read_run(folder: Path, mapping: Mapping[str, str], scale: StatedScale) -> Results:
    """Read a run's cases as answers. The marks that it kept can be read again under another pass mark."""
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
    extra = {name: value for name, value in case.items() if name not in _OURS}
    # A column of the user's may be named `failure` or `answers` too, so each must fit the rest of the case.
    failure = extra.pop("failure", None) if set(outcomes) == {Outcome.UNSCORED} and not case["answer"] else None
    texts = extra.pop("answers") if _lists_attempts(case) else []
    criteria = read_criteria(extra.pop("criteria"), where) if _lists_criteria(case) else ()
    answer = Answer(
        **{name: case[name] for name in _AS_THEY_ARE if name in case},
        text=case["answer"] or "",
        where=where,
        missing=case["answer"] is None,
        failure=as_text(failure) or None,
        question=case["question"] or None,
        golds=tuple(filter(None, case["golds"])),
        choices=tuple(Choice(label=label, text=text) for label, text in case.get("choices", {}).items()),
        criteria=criteria,
        recorded=tuple(None if outcome is Outcome.UNSCORED else outcome is Outcome.CORRECT for outcome in outcomes),
        outcomes=outcomes,
        marks=marks,
        panel_split=len({vote == Outcome.CORRECT for vote in case.get("votes", {}).values()}) > 1,
        weight=case.get("draw_weight"),
        extra={_own_name(name): value for name, value in extra.items()},
    )
    if not texts:
        return answer
    return replace(answer, repeats=tuple(_repeats(answer, texts)), criteria=_of_attempt(criteria, 0, len(texts)))


def _repeats(first: Answer, texts: Sequence[str | None]) -> Iterator[Answer]:
    """Make the later attempts, each with its share of the verdicts that the first one holds for all."""
    each = len(first.outcomes) // len(texts)
    for number, text in enumerate(texts[1:], 1):
        own = slice(number * each, (number + 1) * each)
        yield replace(
            first,
            text=text or "",
            failure=_FAILED if text is None else None,
            recorded=first.recorded[own],
            outcomes=first.outcomes[own],
            marks=first.marks[own],
            criteria=_of_attempt(first.criteria, number, len(texts)),
        )


def _of_attempt(criteria: Sequence[MarkedCriterion], number: int, attempts: int) -> tuple[MarkedCriterion, ...]:
    def own(outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
        return outcomes[len(outcomes) * number // attempts : len(outcomes) * (number + 1) // attempts]

    return tuple(one.model_copy(update={"outcomes": own(one.outcomes)}) for one in criteria)


def _lists_criteria(case: Mapping[str, Any]) -> bool:
    """Tell whether a case's `criteria` are ours, which have `verdicts`, and not a column of the user's."""
    criteria = case.get("criteria")
    return isinstance(criteria, list) and any(isinstance(one, dict) and "verdicts" in one for one in criteria)


def _lists_attempts(case: Mapping[str, Any]) -> bool:
    texts = case.get("answers")
    return isinstance(texts, list) and 1 < len(texts) <= len(case["verdicts"]) and (texts[0] or "") == case["answer"]


def _own_name(name: str) -> str:
    """Give back its name to a user's column that was stored as `input_NAME` because we have one of that name."""
    bare = name.removeprefix("input_")
    return bare if bare in (*_OURS, "criteria") else name


def grading_of(summary: Mapping[str, Any]) -> Grading:
    """Say what stands behind a run's verdicts. A `score` run states that, since they may be an earlier run's."""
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
