"""The mark in a judge's reply. The mark decides, whatever the prose around it says."""

import re
from collections.abc import Iterator
from typing import Any

from judgeaudit.formats.scales import NUMBER, NamedScale, Scale
from judgeaudit.formats.values import as_text
from judgeaudit.judges.rubric.quotations import is_reported, own_words, squeeze
from judgeaudit.judges.rubric.replies import reason_of
from judgeaudit.llm import Unreadable
from judgeaudit.records import Verdict

_NOUN = "(?:score|rating|mark|grade|verdict|label|result|choice|judge?ment|classification|decision)"
_FINAL = "(?:final|overall|total)"
_FIELDS = (f"{_FINAL}{_NOUN}?", "score|rating|mark|grade", _NOUN, rf"\w+{_NOUN}")  # the surest first
_START = r"(?:^|(?<=[.!?] ))"
_PAUSE = r"(?= ?(?:$|[.!:,;)(–—]|- |\| |because\b|since\b|as\b|stars?\b|points?\b))"

# Where MARK can stand, the surest forms first. Each is under an example.
_FORMS = (
    # Overall score: 4
    (rf"{_START}(?:my |the )?{_FINAL}(?: {_NOUN})?(?: ?[:=]| is:?)\s*\(?MARK{_PAUSE}",),
    (
        # Rating: [[4]]
        r"\[\[ ?MARK ?\]\]",
        # [RESULT] 4
        rf"\[{_NOUN}\]:?\s*\(?MARK",
        # <score>4</score>
        rf"<{_NOUN}>\s*MARK\s*</",
        # \boxed{4}
        r"\\boxed\{MARK\}",
        # Score (1-5): 4
        rf"{_START}(?:my )?{_NOUN}(?: \([^)\n]*\))? ?[:=]\s*[(\[]?MARK\]?{_PAUSE}",
        # 4, alone on the first line or the last
        r"\A[(\[]?MARK[)\]]?[.!]?$",
        r"^[(\[]?MARK[)\]]?[.!]?\Z",
    ),
    (
        # 4 - all but one detail is there. A list's first item is no mark.
        rf"\A\(?MARK{_PAUSE}(?![.):][^\n]*\n(?s:.*)^\(?\w[.):] )",
        # I would give it a score of 4.
        rf"\b{_NOUN}(?: ?[:=]| is:?| of| would be)\s*(?:an? )?\(?MARK{_PAUSE}",
        rf"\bI(?: would| will|'d)? (?:give|rate|score|grade|mark|assign)(?: \w+){{0,3}}? MARK{_PAUSE}",
        # Faithfulness: 4
        r"\A(?!answer)\w+: ?MARK\.?$",
        # The cities differ. B
        r"(?<=[.!] )\(?MARK\)?\.?\Z",
    ),
)
_MARKUP = re.compile(r"```\w*|[*`#\"“”]")
_SUPPOSING = re.compile(r"\b(?:if|unless|otherwise|not|cannot|than|for an?)\b[^.!?\n,;]*\Z", re.IGNORECASE)
_LOOK_BACK = 80  # characters


class MarkReader:
    def __init__(self, scale: Scale) -> None:
        self._scale = scale
        one = _spellings(scale)
        # "3 or 4" is taken whole, and is then no mark of the scale.
        mark = rf"(?P<mark>(?>{one}(?:(?:,? or |, | to | ?[-–/] ?){one}(?! ?\w))*))(?!\w)"
        self._forms = [
            [re.compile(form.replace("MARK", mark), re.IGNORECASE | re.MULTILINE) for form in forms] for forms in _FORMS
        ]

    def read(self, reply: str, answer: str) -> Verdict:
        """Raises `Unreadable` unless the reply, in its own words, gives one mark of the scale."""
        objects, prose = own_words(reply, answer)
        said = next(filter(None, self._statements(objects, _plain(prose), answer)), [])
        marks = {self._scale.mark(text) for text in said}
        if len(marks) != 1:
            raise Unreadable("it gives several marks" if marks else f"it gives no mark of the scale {self._scale}")
        if (mark := marks.pop()) is None:
            raise Unreadable(f"{said[0][:30]!r} is not a mark of the scale {self._scale}")
        return self._scale.verdict(mark, reason_of(reply, objects, answer))

    def _statements(self, objects: list[dict[str, Any]], prose: str, answer: str) -> Iterator[list[str]]:
        """What the reply says in each kind of form, the surest first."""
        fields = [field for found in objects for field in _fields(found)]
        for names in _FIELDS:
            yield [value for name, value in fields if re.fullmatch(names, name)]
        yield [value for _, value in fields if len(fields) == 1]
        yield [prose] if self._scale.mark(prose) is not None else []
        for forms in self._forms:
            yield [found["mark"] for form in forms for found in form.finditer(prose) if _is_own(found, answer)]


def _spellings(scale: Scale) -> str:
    if not isinstance(scale, NamedScale):
        return rf"{NUMBER}(?: ?(?:/|out of) ?{NUMBER})?"
    names = (re.sub(r"_|\\ ", "[_ ]", re.escape(name)) for name in sorted(scale.outcomes, key=len, reverse=True))
    return rf"(?:{NUMBER}|{'|'.join(names)})(?![\w+])"


def _fields(found: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in found.items():
        if isinstance(value, dict):
            yield from _fields(value)
        elif not re.search("reason|explanation|rationale|justification|confidence|max", name, re.IGNORECASE):
            yield squeeze(name), as_text(value)


def _plain(prose: str) -> str:
    lines = (" ".join(line.split()) for line in _MARKUP.sub("", prose).splitlines())
    return "\n".join(filter(None, lines))


def _is_own(found: re.Match[str], answer: str) -> bool:
    lead = found.string[max(0, found.start() - _LOOK_BACK) : found.start()]
    return not _SUPPOSING.search(lead) and not is_reported(found.string, *found.span(), answer)
