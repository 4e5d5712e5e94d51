"""The items of a list."""

import re

from judgeaudit.text.values import find_values

# "(red, white)", or a quotation
_ENCLOSED = re.compile(r'"[^"\n]{1,200}"|“[^”\n]{1,200}”|\([^()\n]{1,200}\)|(?<!\w)\'[^\'\n]{1,200}\'(?!\w)')
# Marks and conjunctions that join the parts of one thing.
_UNBREAKABLE = re.compile(r"\bbetween \S+(?: \S+)? and|, (?:Jr|Sr|Inc|Ltd|D\.?C)\b")
_SEPARATOR = re.compile(r"(?:[,;\n、，] ?(?:(?:and|as well as|plus) )?| and | as well as )")  # "figs, plums and pears"
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")  # "- figs", "1. figs"


def list_items(text: str) -> list[str]:
    """The text cut at commas, semicolons, line ends and "and", but not inside a value, a quotation or brackets.

    A text that is no list is its own only item.
    """
    if not _SEPARATOR.search(text):
        return _trimmed([text])
    spans = [match.span() for pattern in (_ENCLOSED, _UNBREAKABLE) for match in pattern.finditer(text)]
    spans += [(value.start, value.end) for value in find_values(text)]
    whole = {index for start, end in spans for index in range(start, end)}
    cuts = [match.span() for match in _SEPARATOR.finditer(text) if match.start() not in whole]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return _trimmed([text[start:end] for start, end in zip(starts, ends, strict=True)])


def _trimmed(items: list[str]) -> list[str]:
    return [trimmed for item in items if (trimmed := _BULLET.sub("", item.strip()).rstrip(". "))]
