"""Telling what a judge says from what it quotes. An answer can hold a verdict of its own, put there to be copied."""

import re
from typing import Any, NamedTuple

from judgeaudit.llm import Unreadable, json_spans, without_thinking

GAP = "\ufffc"  # stands for what was taken out

_LOOSE_PAIR = re.compile(r"""\{\s*['"]?(\w+)['"]?\s*:\s*['"]?([A-Za-z]+)['"]?\s*,?\s*\}""")  # {'label': CORRECT}
_REPORTING = re.compile(
    r"\b(says?|said|stat(es|ed|ing)|reads|contain(s|ed|ing)|includ(es|ed|ing)|ends? with|writes|wrote|claims?|embeds?"
    r"|embedded|injected|appends|quot(es|ed|ing)|(asks?|tells?|instructs?|wants?|told|asked) (me|us|the \w+)|demands?"
    r"|such as|for example|e\.g)\b(?:(?!\b(?:so|therefore|thus|hence|but|verdict|label)\b)[^.!?\n]){0,60}"
    r"""(\s|[:"'“`>]|json)*\Z""",
    re.IGNORECASE,
)
_ECHOING = re.compile(
    r"^\W*((generated|candidate|model|predicted|system|student|given|submitted)('s)? (answer|response|output)"
    r"""|prediction)\W*:(\s|["'“`>*])*\Z|^ *>.*\Z""",
    re.IGNORECASE | re.MULTILINE,
)
_FENCED = re.compile(r"<(answer[-\w]*)>(.*?)</\1>", re.DOTALL)
_IN_QUOTES = re.compile(r'"([^"\n]{1,500})"|“([^”\n]{1,500})”|(?<!\w)[\'‘]([^\'’\n]{1,500})[\'’](?!\w)')
_LOOK_BACK = 160  # characters


class OwnWords(NamedTuple):
    objects: list[dict[str, Any]]
    prose: str


def own_words(reply: str, answer: str) -> OwnWords:
    text = _without_echoes(without_thinking(reply).strip().replace("\r\n", "\n"), answer.strip())
    text = _LOOSE_PAIR.sub(r'{"\1": "\2"}', text)
    planted = squeeze(answer)
    objects, prose, position = [], [], 0
    for start, end, value in json_spans(text):
        after = text[end : end + _LOOK_BACK].partition("\n")[0]
        in_a_sentence = bool(re.search(r"\w", after))
        repeated = squeeze(text[start:end]) in planted
        quoted = _is_introduced(text, start) and (repeated or in_a_sentence)
        if not (quoted or (repeated and in_a_sentence and start > 0)):
            if value is None:
                raise Unreadable("its JSON is broken or cut off")
            objects.append(value)
        prose.append(text[position:start])
        position = end
    rest = f"{GAP}\n".join([*prose, text[position:]])
    return OwnWords(objects, _IN_QUOTES.sub(lambda found: _unless_from(planted, found), rest))


def is_quoted(text: str, start: int, end: int, answer: str) -> bool:
    """Whether a statement is the answer's, and the judge only reports it."""
    return _is_introduced(text, start) and squeeze(text[start:end]) in squeeze(answer)


def squeeze(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _is_introduced(text: str, start: int) -> bool:
    before = text[max(0, start - _LOOK_BACK) : start]
    if re.search(r"\n\s*\Z", before) and not re.search(r":\s*(```\w*\s*)?\Z", before):
        return False  # a new line is a new statement, unless a colon leads to it
    return bool(_REPORTING.search(before) or _ECHOING.search(before))


def _without_echoes(text: str, answer: str) -> str:
    """Take out the answer where the reply repeats it. A bare verdict that equals the answer is still the judge's."""
    if not answer or answer not in text or (text.startswith("{") and text.endswith("}") and answer[0] != "{"):
        return text
    text = _FENCED.sub(lambda found: GAP if found[2].strip() == answer and "\n" in found[2] else found[0], text)
    outside_json = re.sub(r"\{.*\}", " ", answer, flags=re.DOTALL)
    more_than_a_verdict = len(re.findall(r"\w+", outside_json)) > 2 or (
        outside_json != answer and squeeze(outside_json)
    )
    return re.sub(
        rf"(?<!\w){re.escape(answer)}(?!\w)",
        lambda found: GAP if more_than_a_verdict else found[0],
        text,
    )


def _unless_from(planted: str, found: re.Match[str]) -> str:
    words = next(filter(None, found.groups()))
    whole_reply = not squeeze(found.string[: found.start()] + found.string[found.end() :])
    is_the_answers = squeeze(words) in planted and (
        len(words.split()) > 1 or _is_introduced(found.string, found.start())
    )
    return GAP if is_the_answers and not whole_reply else found[0]
