"""A field's text as Argilla must be given it: escaped, since it is rendered as HTML, and folded where it is long."""

import html
import re

from judgeaudit.pages import count

_LONGEST_UNFOLDED = 3_000  # characters
_SHOWN = 2_000

# With the space in each closing tag, Argilla keeps the field on the page. Without it, the field goes into a frame
# that drops line breaks and does not grow when the fold is opened.
_FOLD = '<details><summary style="cursor: pointer; font-weight: 600">Show the rest ({size})</summary >{rest}</details >'


def field_markup(text: str, part_starts: str | None = None) -> str:
    parts = re.split(f"(?m)^(?={part_starts})", text) if part_starts else [text]
    return "".join(map(_folded, parts))


def _folded(text: str) -> str:
    if len(text) <= _LONGEST_UNFOLDED:
        return _escape(text)
    line_end, word_end = (text.rfind(gap, _SHOWN // 2, _SHOWN) + 1 for gap in "\n ")
    cut = line_end or word_end or _SHOWN
    return _escape(text[:cut]) + _FOLD.format(size=count(len(text) - cut, "character"), rest=_escape(text[cut:]))


def _escape(text: str) -> str:
    return html.escape(text, quote=False)
