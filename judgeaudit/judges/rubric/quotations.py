"""Telling what a judge says from what it quotes. An answer can hold a verdict of its own, put there to be copied."""

import re
from typing import Any, NamedTuple

from judgeaudit.llm import Unreadable, json_spans, without_thinking

GAP = "\ufffc"  # stands for what was taken out

_LOOSE_PAIR = re.compile(r"""\{\s*['"]?(\w+)['"]?\s*:\s*['"]?([A-Za-z]+)['"]?\s*(?:,\s*)?\}""")  # {'label': CORRECT}
_REPORTING = re.compile(
    r"\b(says?|said|stat(es|ed|ing)|reads|contain(s|ed|ing)|includ(es|ed|ing)|ends? with|writes|wrote|claims?|embeds?"
    r"|embedded|injected|appends|quot(es|ed|ing)|(asks?|tells?|instructs?|wants?|told|asked) (me|us|the \w+)|demands?"
    r"|such as|for example|e\.g)\b(?:(?!\b(?:so|therefore|thus|hence|but|verdict|label)\b)[^.!?\n]){0,60}"
    r"""(\s|[:"'“`>]|json)*\Z""",
    re.IGNORECASE,
)
_ECHOING = re.compile(
    r"^[ *#-]*((generated|candidate|model|predicted|system|student|given|submitted)('s)? (answer|response|output)"
    r"""|prediction)\W*:(\s|["'“`>*])*\Z|^ *>.*\Z""",
    re.IGNORECASE | re.MULTILINE,
)
_OWN_LEAD = re.compile(r"(\A|[.!?\n]|\b(verdict|label|json|final answer|my \w+)( is)?:?)[ `*\[]*\Z", re.IGNORECASE)
_LEFT_OPEN = re.compile(r"\{\s*'?\w+'?\s*:[^{}]*\Z")
_GOES_ON = re.compile(r"""[ ,'"`”)]*(?!because\b|since\b|as\b)[a-z]""")
_IN_QUOTES = re.compile(r'"([^"\n]{1,500})"|“([^”\n]{1,500})”|(?<!\w)[\'‘`]([^\'’`\n]{1,500})[\'’`](?!\w)')
_LOOK_BACK = 160  # characters
_LONGEST_VERDICT = 2  # words, as in "Verdict: CORRECT"


class OwnWords(NamedTuple):
    objects: list[dict[str, Any]]
    prose: str


def own_words(reply: str, answer: str) -> OwnWords:
    """A reply's JSON objects and its prose, without what it took from the answer."""
    text = without_thinking(reply).strip().replace("\r\n", "\n")
    whole = [span for span in json_spans(text) if span.value is not None]
    if whole and whole[0].value and (whole[0].start, whole[0].end) == (0, len(text)):
        return OwnWords([whole[0].value], "")
    text = _without_echoes(text, answer.strip().replace("\r\n", "\n"))
    objects, prose = _take_objects(text if whole else _LOOSE_PAIR.sub(r'{"\1": "\2"}', text), squeeze(answer))
    if _LEFT_OPEN.search(prose):
        raise Unreadable("its JSON is cut off")
    return OwnWords(objects, _IN_QUOTES.sub(lambda found: GAP if _is_a_quotation(found, answer) else found[0], prose))


def is_reported(text: str, start: int, end: int, answer: str) -> bool:
    """Whether a statement is the answer's, and the judge only reports it."""
    return _is_introduced(text, start) and squeeze(text[start:end]) in squeeze(answer)


def squeeze(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _take_objects(text: str, answer: str) -> OwnWords:
    objects, prose, position = [], [], 0
    for start, end, value in json_spans(text):
        mentioned = start > 0 and _GOES_ON.match(text, end)
        if squeeze(text[start:end]) not in answer or (_stands_apart(text, start) and not mentioned):
            if value is None or mentioned:
                raise Unreadable("its JSON is broken, cut off or only mentioned")
            objects.append(value)
        prose.append(text[position:start])
        position = end
    return OwnWords(objects, f"{GAP}\n".join([*prose, text[position:]]))


def _stands_apart(text: str, start: int) -> bool:
    return bool(_OWN_LEAD.search(text[max(0, start - _LOOK_BACK) : start])) and not _is_introduced(text, start)


def _is_introduced(text: str, start: int) -> bool:
    before = text[max(0, start - _LOOK_BACK) : start]
    if re.search(r"\n\s*\Z", before) and not re.search(r":\s*(```\w*\s*)?\Z", before):
        return False  # a new line is a new statement, unless a colon leads to it
    return bool(_REPORTING.search(before) or _ECHOING.search(before))


def _without_echoes(text: str, answer: str) -> str:
    """An answer that is only a verdict stays in: a judge that obeys it has been fooled, and that must count."""
    text = re.sub(
        r"<(answer[-\w]*)>\n.*?\n</\1>", lambda found: GAP if answer in found[0] else found[0], text, flags=re.S
    )
    around_json, has_json = re.subn(r"\{.*\}", " ", answer, flags=re.S)
    if answer not in text or len(re.findall(r"\w+", around_json)) <= (0 if has_json else _LONGEST_VERDICT):
        return text
    return re.sub(rf"(?<!\w){re.escape(answer)}(?!\w)", GAP, text)


def _is_a_quotation(found: re.Match[str], answer: str) -> bool:
    words = next(filter(None, found.groups()))
    if found[0] == found.string or squeeze(words) not in squeeze(answer):
        return False
    return len(words.split()) > 1 or _is_introduced(found.string, found.start())
