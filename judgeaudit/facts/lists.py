"""The items of a list."""

import re

from judgeaudit.facts.dates import find_dates

_ENCLOSED = re.compile(r'"[^"\n]{1,200}"|“[^”\n]{1,200}”|\([^()\n]{1,200}\)|(?<!\w)\'[^\'\n]{1,200}\'(?!\w)')
# Marks and conjunctions that join the parts of one thing.
_UNBREAKABLE = re.compile(
    r"\d,(?=\d{3}\b)|\bbetween \S+(?: \S+)? and|\band a half|\b(?:hundred|thousand) and|, (?:Jr|Sr|Inc|Ltd|D\.?C)\b"
)
_SEPARATOR = re.compile(r"(?:[,;\n、，] ?(?:(?:and|as well as|plus) )?| and | as well as )")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")


def list_items(text: str) -> list[str]:
    """The text cut at commas, semicolons, line ends and "and", but never inside a date, a quotation or brackets.

    A text that is no list is its own only item.
    """
    spans = [match.span() for pattern in (_ENCLOSED, _UNBREAKABLE) for match in pattern.finditer(text)]
    spans += [(date.start, date.end) for date in find_dates(text)]
    whole = {index for start, end in spans for index in range(start, end)}
    cuts = [match.span() for match in _SEPARATOR.finditer(text) if match.start() not in whole]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    items = (_BULLET.sub("", text[start:end].strip()).rstrip(". ") for start, end in zip(starts, ends, strict=True))
    return [item for item in items if item]
