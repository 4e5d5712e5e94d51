"""The terms that a newcomer would not know, each explained where a report first uses it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from judgeaudit.pages.document import Block, Report, Table, Text, as_text

_TERMS = {
    r"\b[Cc]lustered\b": "Clustered: allowing for questions about one conversation going right or wrong together.",
    r"\bbetween [-+]?[\d.]+%? and [-+]?\d": (
        "A range counts the answers that the judge left open as wrong at one end, and as right at the other. "
        "--fallback or people's labels close it."
    ),
    r"\bNoise\b|\bbe noise\b": "Noise: gaps between systems that are small enough to have come from chance.",
    r"\b[Nn]ot shown\b(?! to)": "Not shown: the interval spans the limit, so these cases neither pass nor fail.",
    r"\b[Kk]appa\b": "Kappa: agreement beyond chance, where 0 is chance and 1 is perfect.",
    r"\bHolm\b": "Holm's method raises each p to allow for the number of tests made.",
}


def explanations(report: Report) -> list[list[str]]:
    """What to explain under the findings, then under each section."""
    parts = [[sentence for _, sentence in report.findings], *(wording(section.blocks) for section in report.sections)]
    explained: list[list[str]] = []
    for part in parts:
        explained.append([note for note in explain(part) if not any(note in earlier for earlier in explained)])
    return explained


def explain(texts: Iterable[str]) -> list[str]:
    text = "\n".join(texts)
    return [note for term, note in _TERMS.items() if re.search(term, text)]


def wording(blocks: Sequence[Block]) -> Iterator[str]:
    """A report's own words. Cases are users' words, and so are most of a table's labels."""
    for block in map(as_text, blocks):
        if isinstance(block, Text):
            yield block.text
        elif isinstance(block, Table):
            yield from block.columns
            yield from (cell for row in block.rows for cell in row[1:])
