"""Inspect's logs, as JSON or as an `.eval` archive."""

import json
import re
import sys
from itertools import takewhile
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.choices import letter
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.documents import Contents, Document, Reader
from judgeaudit.formats.files import Origin, opened, suffix_of
from judgeaudit.formats.scales import full_credit, partial_credit
from judgeaudit.formats.values import as_text, as_texts

ARCHIVE = ".eval"

Sample = dict[str, Any]


def recognises(document: Document) -> bool:
    return suffix_of(document.origin) == ARCHIVE or {"eval", "samples"} <= document.first.keys()


def read(document: Document) -> Contents:
    """Make a row of each sample in each epoch."""
    origin, scorer_is_mapped = document.origin, "verdict" in document.mapping
    log = _unpacked(origin) if suffix_of(origin) == ARCHIVE else document.first
    samples = log["samples"] or []
    scorers = list(dict.fromkeys(name for sample in samples for name in sample.get("scores") or ()))
    score = ["scores", scorers[0] if scorers else "", "value"]
    steps = follow(log, ["plan", "steps"]) or ()
    needs_all = "choice" in scorers or any(follow(step, ["params", "multiple_correct"]) for step in steps)
    has_epochs = len({sample["id"] for sample in samples}) < len(samples)
    rows = [
        Row(
            sample | _cells(sample, score) | (_all_letters(sample) if needs_all else {}),
            f"{origin}, sample {sample['id']}",
            number,
            others=(sample.get("metadata") or {}) | ({"epoch": sample.get("epoch")} if has_epochs else {}),
        )
        for number, sample in enumerate(samples, 1)
    ]
    warnings = [] if scorer_is_mapped else partial_credit("Inspect", [follow(sample, score) for sample in samples])
    if (status := log.get("status", "started")) != "success":
        warnings.append(f"{origin.name} is the log of a run that did not finish (status: {status}).")
    if len(scorers) > 1 and not scorer_is_mapped:
        warnings.append(
            f"{origin.name} has several scorers; {scorers[0]} is used. Choose with --map verdict=scores.NAME.value."
        )
    if has_epochs and (reducers := set(follow(log, ["eval", "config", "epochs_reducer"]) or ()) - {"mean"}):
        warnings.append(f"The score is the mean of the epochs, where Inspect took {', '.join(sorted(reducers))}.")
    renamed = {"question": "input", "gold": "target", "answer": "output", "verdict": ".".join(score)}
    return Contents(rows, renamed=renamed, warnings=warnings)


def _unpacked(origin: Origin) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        import zipfile
    else:
        from backports.zstd import zipfile  # Inspect compresses with Zstandard.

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
    return {**log, "samples": samples}


def _cells(sample: Sample, score: list[str]) -> dict[str, Any]:
    """Make a sample's cells. Its answer is the `completion`, which for an agent may not be the last message."""
    failure = follow(sample, ["error", "message"]) or sample.get("error")
    message = follow(sample, ["output", "choices", "0", "message", "content"])
    return {
        "question": _question(sample["input"]),
        "gold": sample.get("target"),
        "answer": None if failure else follow(sample, ["output", "completion"]) or _content(message),
        "error": failure,
        "verdict": [full_credit(follow(sample, score))] if score[1] else None,
        "latency_ms": None if sample.get("total_time") is None else float(sample["total_time"]) * 1000,
        "tokens": _tokens(sample) or None,
    }


def _question(given: Any) -> str:
    """Take the user's last message. An assistant's message after it only begins the answer."""
    if not isinstance(given, list):
        return as_text(given)
    asked = [message for message in given if message.get("role", "user") == "user"] or given
    return _content(asked[-1]["content"])


def _all_letters(sample: Sample) -> dict[str, Any]:
    """Require every letter of a target, as Inspect's `choice` scorer does, be it `["A", "C"]`, `AC` or `A,C`."""
    letters = re.sub(r"[\s,]", "", "".join(as_texts(sample.get("target"))))
    labels = {letter(at) for at, _ in enumerate(sample.get("choices") or ())}
    return {"gold": list(letters), "all_required": True} if len(letters) > 1 and set(letters) <= labels else {}


def _tokens(sample: Sample) -> int:
    """Count the system's own tokens. `model_usage` has the grader's too, so it is the last resort."""
    solving = takewhile(lambda event: event.get("type") not in ("scorer", "scorers"), sample.get("events") or ())
    calls = [event for event in solving if event.get("event") == "model"] or [sample]
    own = sum(follow(call, ["output", "usage", "total_tokens"]) or 0 for call in calls)
    return own or next((usage["total_tokens"] for usage in (sample.get("model_usage") or {}).values()), 0)


def _content(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(as_text(part.get("text")) for part in content if part.get("type") == "text")
    return as_text(content)


READER = Reader(recognises, read)
