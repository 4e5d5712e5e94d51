"""What lm-evaluation-harness writes with `--log_samples`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from judgeaudit.formats.choices import FORM_COLUMN, FROM_0, LABEL, TEXT, label_of, letter, options_in
from judgeaudit.formats.columns import Row, follow
from judgeaudit.formats.documents import Contents, Document, Reader, read_rows
from judgeaudit.formats.scales import credit, full_credit, partial_credit
from judgeaudit.formats.values import as_text

Sample = Mapping[str, Any]

_USUAL_METRICS = ("exact_match", "acc", "acc_norm")  # Older logs do not list theirs.


def recognises(document: Document) -> bool:
    return not document.table and {"doc_id", "filtered_resps"} <= document.first.keys()


def read(document: Document) -> Contents:
    rows = document.rows() if document.is_lines else read_rows(document.origin)
    first, mapped_metric = document.first, document.mapping.get("verdict")
    metrics = first.get("metrics") or [name for name in _USUAL_METRICS if name in first]
    metric = mapped_metric or next(iter(metrics), "")
    filters = list(dict.fromkeys(row.cells.get("filter") for row in rows))
    rows = [_converted(row, metric) for row in rows if row.cells.get("filter") == filters[0]]
    warnings = partial_credit("lm-evaluation-harness", [row.cells.get(metric) for row in rows if not mapped_metric])
    if len(metrics) > 1 and not mapped_metric:
        warnings.append(f"The log has several metrics; {metric} is used. Choose with --map verdict=METRIC.")
    if len(filters) > 1:
        warnings.append(f"The log has the filters {', '.join(map(str, filters))}; only the first one's rows are used.")
    form = {FORM_COLUMN: _target_form(rows)}
    rows = [replace(row, cells={**row.cells, **form}) for row in rows]
    columns = {"id": "doc_id", "question": "doc", "gold": "target", "answer": "resps", "verdict": metric}
    return Contents(rows, renamed=columns | {"choices": "arguments"}, warnings=warnings)


def _converted(row: Row, metric: str) -> Row:
    sample = row.cells
    texts = (follow(sample, ["doc", name]) for name in ("question", "problem", "query", "input"))
    cells = {
        "id": sample["doc_id"],
        "question": next(
            (text for text in texts if text and isinstance(text, str)), follow(_requests(sample), ["0", "0"])
        ),
        "gold": sample.get("target"),
        "verdict": full_credit(sample.get(metric)),
    }
    reply = follow(sample, ["filtered_resps", "0"])
    cells |= _likeliest(sample, metric) if _is_likelihood(reply) else {"answer": _reply(sample, reply)}
    return replace(row, cells={**sample, **cells}, others={})


def _reply(sample: Sample, filtered: Any) -> Any:
    """Take the model's own words, in which a filter may miss the answer. Of several replies, take the filter's."""
    replies = follow(sample, ["resps", "0"])
    if isinstance(replies, list) and replies and (len(replies) == 1 or filtered == "[invalid]"):
        return replies[0]
    return filtered


def _requests(sample: Sample) -> list[list[Any]]:
    """List each request's prompt with its continuation or settings."""
    requests = sample.get("arguments") or []
    return [list(request.values()) for request in requests.values()] if isinstance(requests, dict) else requests


def _is_likelihood(reply: Any) -> bool:
    """Tell whether a reply is a log-likelihood, paired with whether greedy decoding would give it."""
    return isinstance(reply, list) and len(reply) == 2 and as_text(reply[1]).casefold() in ("true", "false")


def _likeliest(sample: Sample, metric: str) -> dict[str, Any]:
    """Return the options and the one that the model favours. Where there are no options, it gave no answer."""
    options = [as_text(request[1]) for request in _requests(sample)]
    if len(set(options)) < 2 or len(options) > len(sample["filtered_resps"]):
        return {"answer": None}
    lengths = [len(option) or 1 if metric == "acc_norm" else 1 for option in options]
    scores = [float(reply[0]) / length for reply, length in zip(sample["filtered_resps"], lengths, strict=False)]
    worded = options_in(follow(sample, ["doc", "choices"])).choices
    if len(worded) == len(options) and [option.strip("()") for option in options] == [one.label for one in worded]:
        options = [choice.text for choice in worded]
    return {"choices": options, "answer": letter(scores.index(max(scores)))}


def _target_form(rows: Sequence[Row]) -> str:
    """Tell from the log's own verdicts whether a target such as "2" is an index, a label or an option's text."""

    def explains(row: Row, form: str) -> bool:
        label = label_of(as_text(row.cells["gold"]), options_in(row.cells.get("choices")).choices, form)
        return label is not None and (label == row.cells["answer"]) == bool(credit(row.cells["verdict"]))

    return max((FROM_0, LABEL, TEXT), key=lambda form: sum(explains(row, form) for row in rows))


READER = Reader(recognises, read)
