"""Inspect's logs, as JSON or as an `.eval` archive."""

import json
import sys
from collections import defaultdict
from itertools import takewhile
from statistics import fmean
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.files import Origin, opened
from judgeaudit.formats.logs import Log, full_credit, partial_credit
from judgeaudit.formats.rows import Document
from judgeaudit.formats.values import as_text

Sample = dict[str, Any]


def read_archive(origin: Origin) -> Document:
    if sys.version_info >= (3, 14):
        import zipfile
    else:
        from backports.zstd import zipfile  # Inspect compresses with Zstandard

    try:
        with opened(origin) as file, zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            log = json.loads(archive.read("header.json" if "header.json" in names else "_journal/start.json"))
            samples = [json.loads(archive.read(name)) for name in dict.fromkeys(names) if name.startswith("samples/")]
    except (zipfile.BadZipFile, NotImplementedError, KeyError, ValueError) as error:
        raise InputError(
            f"{origin} cannot be unpacked ({error}). Convert it: inspect log convert --to json."
        ) from error
    samples.sort(key=lambda sample: (len(str(sample["id"])), str(sample["id"]), sample["epoch"]))
    return Document([], values=[log | {"samples": samples}])


def read(origin: Origin, log: dict[str, Any], scorer_is_mapped: bool) -> Log:
    samples = log["samples"] or []
    scorers = list(dict.fromkeys(name for sample in samples for name in sample.get("scores") or ()))
    score = ["scores", scorers[0] if scorers else "", "value"]
    by_id = defaultdict(list)
    for sample in samples:
        by_id[sample["id"]].append(sample)
    rows = [_row(origin, epochs, score, number) for number, epochs in enumerate(by_id.values(), 1)]
    warnings = [] if scorer_is_mapped else partial_credit("Inspect", [follow(sample, score) for sample in samples])
    if (status := log.get("status", "started")) != "success":
        warnings.append(f"{origin.name} is the log of a run that did not finish (status: {status}).")
    if len(scorers) > 1 and not scorer_is_mapped:
        warnings.append(
            f"{origin.name} has several scorers; {scorers[0]} is used. Choose with --map verdict=scores.NAME.value."
        )
    if len(rows) < len(samples):
        reducers = set(follow(log, ["eval", "config", "epochs_reducer"]) or ()) - {"mean"}
        warnings.append(
            f"{origin.name} has several epochs. Their verdicts are runs; the answer shown is the first one's."
            + f" The score is their mean, where Inspect took {', '.join(sorted(reducers))}." * bool(reducers)
        )
    return Log(rows, {"question": "input", "gold": "target", "answer": "output", "verdict": ".".join(score)}, warnings)


def _row(origin: Origin, epochs: list[Sample], score: list[str], number: int) -> Row:
    first = epochs[0]
    times = [epoch["total_time"] for epoch in epochs if epoch.get("total_time") is not None]
    cells = {
        "question": _content(first["input"][-1]["content"] if isinstance(first["input"], list) else first["input"]),
        "gold": first.get("target"),
        "answer": _content(follow(first, ["output", "choices", "0", "message", "content"])),
        "verdict": [full_credit(follow(epoch, score)) for epoch in epochs] if score[1] else None,
        "latency_ms": fmean(times) * 1000 if times else None,
        "tokens": fmean(map(_tokens, epochs)) or None,
    }
    where = f"{origin}, sample {first['id']}"
    return Row(first | cells, where, number, runs=tuple(epochs), others=first.get("metadata") or {})


def _tokens(sample: Sample) -> int:
    """The system's own. `model_usage` counts the grader's too, so it is the last resort."""
    solving = takewhile(lambda event: event.get("type") not in ("scorer", "scorers"), sample.get("events") or ())
    calls = [event for event in solving if event.get("event") == "model"] or [sample]
    own = sum(follow(call, ["output", "usage", "total_tokens"]) or 0 for call in calls)
    return own or next((usage["total_tokens"] for usage in (sample.get("model_usage") or {}).values()), 0)


def _content(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(as_text(part.get("text")) for part in content if part.get("type") == "text")
    return as_text(content)
