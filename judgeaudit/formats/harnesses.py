"""The logs of Inspect, lm-evaluation-harness and promptfoo, as rows under our own column names.

Each row keeps the harness's fields too, for `--map` to reach.
"""

import json
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.rows import Document
from judgeaudit.formats.values import as_text

Log = tuple[list[Row], list[str]]  # rows, and warnings

_PROMPTFOO_ERROR = 2  # a `failureReason`: the call failed, where 1 is a failed assertion
_PROMPTFOO_EXPECTED = ("equals", "contains", "icontains", "similar", "factuality")


def read_eval_archive(path: Path) -> Document:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            log = json.loads(archive.read("header.json" if "header.json" in names else "_journal/start.json"))
            samples = [json.loads(archive.read(name)) for name in dict.fromkeys(names) if name.startswith("samples/")]
    except (zipfile.BadZipFile, NotImplementedError, KeyError, ValueError) as error:
        raise InputError(f"{path} cannot be unpacked ({error}). Convert it: inspect log convert --to json.") from error
    samples.sort(key=lambda sample: (len(str(sample["id"])), str(sample["id"]), sample["epoch"]))
    return Document([], values=[log | {"samples": samples}])


def read_log(path: Path, document: Document, scorer_is_mapped: bool) -> Log | None:
    """None where the document is no harness's log."""
    root = document.values[0] if document.values else None
    if not isinstance(root, dict):
        return None
    if "eval" in root and "samples" in root:
        return _inspect(path, root, scorer_is_mapped)
    if "doc_id" in root and "filtered_resps" in root:
        return _lm_eval(document.rows or [Row(root, str(path), 1)], scorer_is_mapped)
    results = follow(root, ["results", "results"])
    if isinstance(results, list) and "success" in (follow(results, ["0"]) or ()):
        return _promptfoo(path, results)
    return None


def _by_id(rows: Sequence[Any]) -> list[list[Any]]:
    by_id = defaultdict(list)
    for row in rows:
        by_id[row["id"]].append(row)
    return list(by_id.values())


def _inspect(path: Path, log: dict[str, Any], scorer_is_mapped: bool) -> Log:
    samples = log["samples"] or []
    scorers = list(dict.fromkeys(name for sample in samples for name in sample.get("scores") or ()))
    warnings = []
    if log.get("status") != "success":
        warnings.append(
            f"{path.name} is the log of a run that did not finish (status: {log.get('status', 'started')})."
        )
    if len(scorers) > 1 and not scorer_is_mapped:
        warnings.append(
            f"{path.name} has several scorers; {scorers[0]} is used. Choose with --map verdict=scores.NAME.value."
        )
    rows = []
    for number, epochs in enumerate(_by_id(samples), 1):
        first = epochs[0]
        times = [epoch["total_time"] for epoch in epochs if epoch.get("total_time") is not None]
        usages = [(epoch.get("model_usage") or {}).values() for epoch in epochs]
        cells = {
            "question": _content(first["input"][-1]["content"] if isinstance(first["input"], list) else first["input"]),
            "gold": first.get("target"),
            "answer": _content(follow(first, ["output", "choices", "0", "message", "content"])),
            "verdict": [follow(epoch, ["scores", scorers[0], "value"]) for epoch in epochs] if scorers else None,
            "latency_ms": fmean(times) * 1000 if times else None,
            "tokens": fmean(sum(model["total_tokens"] for model in usage) for usage in usages) or None,
        }
        rows.append(Row(first | cells, f"{path}, sample {first['id']}", number, runs=tuple(epochs)))
    if any(len(row.runs) > 1 for row in rows):
        warnings.append(
            f"{path.name} has several epochs. Their verdicts are runs; the answer shown is the first one's."
        )
    return rows, warnings


def _content(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(as_text(part.get("text")) for part in content if part.get("type") == "text")
    return as_text(content)


def _lm_eval(rows: Sequence[Row], metric_is_mapped: bool) -> Log:
    first = rows[0].cells
    metrics = first.get("metrics") or [name for name in ("exact_match", "acc") if name in first]
    filters = list(dict.fromkeys(row.cells.get("filter") for row in rows))
    warnings = []
    if len(metrics) > 1 and not metric_is_mapped:
        warnings.append(f"The log has several metrics; {metrics[0]} is used. Choose with --map verdict=METRIC.")
    if len(filters) > 1:
        warnings.append(f"The log has the filters {', '.join(map(str, filters))}; only the first one's rows are used.")

    def converted(row: Row) -> Row:
        sample = dict(row.cells)
        texts = (follow(sample, ["doc", name]) for name in ("question", "problem", "query", "input"))
        cells = {
            "id": sample["doc_id"],
            "question": next(filter(None, texts), follow(sample, ["arguments", "gen_args_0", "arg_0"])),
            "gold": sample.get("target"),
            "answer": follow(sample, ["filtered_resps", "0"]),
            "verdict": sample.get(metrics[0]) if metrics else None,
        }
        return replace(row, cells=sample | cells)

    return [converted(row) for row in rows if row.cells.get("filter") == filters[0]], warnings


def _promptfoo(path: Path, results: list[dict[str, Any]]) -> Log:
    systems = {(result.get("promptIdx"), as_text(result.get("provider"))) for result in results}
    if len(systems) > 1:
        raise InputError(
            f"{path} holds {len(systems)} pairs of prompt and provider, and results are one system's. "
            "Export each apart, with promptfoo's --filter-providers and --filter-prompts."
        )
    rows = []
    for number, result in enumerate(results, 1):
        assertions = follow(result, ["testCase", "assert"]) or []
        cells = {
            "id": result.get("testIdx", number),
            "question": follow(result, ["vars", "question"]) or follow(result, ["prompt", "raw"]),
            "gold": [check.get("value") for check in assertions if check.get("type") in _PROMPTFOO_EXPECTED][:1],
            "answer": follow(result, ["response", "output"]),
            "verdict": None if result.get("failureReason") == _PROMPTFOO_ERROR else result.get("success"),
            "latency_ms": result.get("latencyMs"),
            "tokens": follow(result, ["response", "tokenUsage", "total"]),
        }
        rows.append(Row(result | cells, f"{path}, result {number}", number))
    return rows, []
