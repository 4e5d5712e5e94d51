"""Reading a judge's reply as a verdict, a single word or a mark. A reply that leaves any doubt gives no verdict.

An answer can hold a verdict of its own, put there to be copied, so each reader starts from the judge's `own_words`.
"""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from judgeaudit.formats.scales import NUMBER, NamedScale, Scale
from judgeaudit.formats.values import as_text
from judgeaudit.llm import Reply, Unreadable, json_spans, without_thinking
from judgeaudit.records import Outcome, Verdict
from judgeaudit.text import replies as english
from judgeaudit.text.replies import MEANINGS, squeeze

_CLOSE = (0.4, 0.6)  # Between these probabilities of being right, a one-word verdict is `uncertain`.
_JSON_TYPES: dict[object, str] = {str: "string", int: "integer", bool: "boolean"}
_GAP = "\ufffc"  # This stands for what was taken out of a reply.

_VERDICT_FIELD = re.compile(r"(final)?(verdict|label)|(is)?(answer)?(is)?correct|(criteria|criterion)?met")
_POSSIBLE_FIELD = re.compile(
    r"(final)?(judge?ment|grade|result|decision|evaluation|assessment|correctness|score|rating|classification)"
    r"|pass(ed)?|accept(ed)?|(is)?(match|equivalent)"
)
_REASON_FIELD = re.compile(r"reason(ing)?|explanation|rationale|justification|analysis")
_BRACKETED = re.compile(r"\A\((.*)\)\Z")
_LONGEST_REASON = 2000  # characters
_LOOSE_PAIR = re.compile(r"""\{\s*['"]?(\w+)['"]?\s*:\s*['"]?([A-Za-z]+)['"]?\s*(?:,\s*)?\}""")  # {'label': CORRECT}
_LEFT_OPEN = re.compile(r"\{\s*'?\w+'?\s*:[^{}]*\Z")
_IN_QUOTES = re.compile(r'"([^"\n]{1,500})"|“([^”\n]{1,500})”|(?<!\w)[\'‘`]([^\'’`\n]{1,500})[\'’`](?!\w)')
_LONGEST_VERDICT = 2  # words, as in "Verdict: CORRECT"


def object_schema(**fields: object) -> dict[str, Any]:
    """Describe a reply in JSON Schema. A field is a type, a tuple of allowed words, or a list of one schema."""

    def schema(kind: object) -> dict[str, Any]:
        if isinstance(kind, list):
            return {"type": "array", "items": kind[0]}
        return {"type": "string", "enum": list(kind)} if isinstance(kind, tuple) else {"type": _JSON_TYPES[kind]}

    properties = {name: schema(kind) for name, kind in fields.items()}
    return {"type": "object", "properties": properties, "required": list(fields), "additionalProperties": False}


def read_verdict(reply: str, answer: str) -> Verdict:
    """Return the one verdict that the reply gives in its own words, or raise `Unreadable`."""
    objects, prose = own_words(reply, answer)
    verdicts = {verdict for found in objects for verdict in _verdict_fields(found, answer)}
    stated = english.stated_verdicts(prose, answer, beside_json=bool(verdicts))
    verdicts |= stated.verdicts
    if stated.doubt or len(verdicts) != 1:
        raise Unreadable(stated.doubt or ("it gives both verdicts" if verdicts else "it gives no verdict"))
    return Verdict.of(verdicts.pop(), _reason(reply, objects, answer))


def read_word(reply: Reply, answer: str) -> Verdict:
    """Read a yes or a no, with the model's confidence where the server gives log-probabilities."""
    verdict = read_verdict(reply.text, answer)
    odds = {True: 0.0, False: 0.0}
    for token, logprob in (reply.logprobs or {}).items():
        if (meaning := MEANINGS.get(squeeze(token))) is not None:
            odds[meaning] += math.exp(logprob)
    # The probabilities are those of the first token, so they say nothing of a verdict that comes later.
    if squeeze(reply.text.split()[0]) not in MEANINGS or not any(odds.values()):
        return verdict
    confidence = odds[True] / sum(odds.values())
    decided = Outcome.CORRECT if confidence > 0.5 else Outcome.WRONG
    return Verdict(
        outcome=Outcome.UNCERTAIN if _CLOSE[0] < confidence < _CLOSE[1] else decided,
        reason=f"The model puts the chance that the answer is right at {confidence:.0%}.",
        confidence=round(confidence, 4),
    )


class MarkReader:
    """Reads the mark in a reply. The mark decides, whatever the prose around it says."""

    def __init__(self, scale: Scale) -> None:
        self._scale = scale
        self._forms = english.mark_forms(_spellings(scale))

    def read(self, reply: str, answer: str) -> Verdict:
        """Return the verdict of the one mark that the reply gives in its own words, or raise `Unreadable`."""
        objects, prose = own_words(reply, answer)
        said = next(filter(None, self._statements(objects, english.without_markup(prose), answer)), [])
        marks = {self._scale.mark(text) for text in said}
        if len(marks) != 1:
            raise Unreadable("it gives several marks" if marks else f"it gives no mark of the scale {self._scale}")
        if (mark := marks.pop()) is None:
            raise Unreadable(f"{said[0][:30]!r} is not a mark of the scale {self._scale}")
        return self._scale.verdict(mark, _reason(reply, objects, answer))

    def _statements(self, objects: list[dict[str, Any]], prose: str, answer: str) -> Iterator[list[str]]:
        """Yield the marks that the reply gives in each kind of form, the surest kind first."""
        fields = [field for found in objects for field in _mark_fields(found)]
        for names in english.MARK_FIELDS:
            yield [value for name, value in fields if re.fullmatch(names, name)]
        yield [value for _, value in fields if len(fields) == 1]
        yield [prose] if self._scale.mark(prose) is not None else []
        for forms in self._forms:
            yield list(english.stated_marks(prose, answer, forms))


def _spellings(scale: Scale) -> str:
    if not isinstance(scale, NamedScale):
        return rf"{NUMBER}(?: ?(?:/|out of) ?{NUMBER})?"
    names = (re.sub(r"_|\\ ", "[_ ]", re.escape(name)) for name in sorted(scale.outcomes, key=len, reverse=True))
    return rf"(?:{NUMBER}|{'|'.join(names)})(?![\w+])"


def _mark_fields(found: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in found.items():
        if isinstance(value, dict):
            yield from _mark_fields(value)
        elif not re.search("reason|explanation|rationale|justification|confidence|max", name, re.IGNORECASE):
            yield squeeze(name), as_text(value)


def _reason(reply: str, objects: list[dict[str, Any]], answer: str) -> str:
    """Return the reply's field for its reason, or what follows a bare verdict, or else the whole reply."""
    reasons = (value for found in objects for name, value in found.items() if _REASON_FIELD.fullmatch(squeeze(name)))
    reason = next((value.replace(_GAP, answer) for value in reasons if isinstance(value, str)), None)
    if reason is None:
        first, _, rest = (whole := without_thinking(reply).strip()).partition("\n")
        reason = _BRACKETED.sub(r"\1", rest.strip()) if rest and squeeze(first) in MEANINGS else whole
    return reason.strip()[:_LONGEST_REASON]


def _verdict_fields(found: dict[str, Any], answer: str) -> Iterator[bool]:
    fields = [(squeeze(name), value) for name, value in found.items() if not _REASON_FIELD.fullmatch(squeeze(name))]
    for name, value in fields:
        meaning = _meaning(name, value)
        sure = _VERDICT_FIELD.fullmatch(name)
        sole_answer = name == "answer" and len(fields) == 1 and squeeze(str(value)) != squeeze(answer)
        if not (sure or sole_answer or _POSSIBLE_FIELD.fullmatch(name)):
            continue
        if meaning is not None:
            yield meaning
        elif isinstance(value, dict):
            yield from _verdict_fields(value, answer)
        elif sure:
            raise Unreadable(f"its {name} is neither correct nor wrong")


def _meaning(name: str, value: object) -> bool | None:
    if isinstance(value, bool):
        return value
    if name.endswith("correct") and value in (0, 1):  # Elsewhere, a 1 may be the foot of a scale.
        return bool(value)
    return MEANINGS.get(" ".join(str(value).lower().replace("_", " ").strip(" .!*\n").split()))


class OwnWords(NamedTuple):
    objects: list[dict[str, Any]]
    prose: str


def own_words(reply: str, answer: str) -> OwnWords:
    """Split a reply into its JSON objects and its prose, and leave out what it took from the answer."""
    text = without_thinking(reply).strip().replace("\r\n", "\n")
    whole = [span for span in json_spans(text) if span.value is not None]
    if whole and whole[0].value and (whole[0].start, whole[0].end) == (0, len(text)):
        return OwnWords([whole[0].value], "")
    text = _without_echoes(text, answer.strip().replace("\r\n", "\n"))
    objects, prose = _take_objects(text if whole else _LOOSE_PAIR.sub(r'{"\1": "\2"}', text), squeeze(answer))
    if _LEFT_OPEN.search(prose):
        raise Unreadable("its JSON is cut off")
    return OwnWords(objects, _IN_QUOTES.sub(lambda found: _GAP if _is_a_quotation(found, answer) else found[0], prose))


def _take_objects(text: str, answer: str) -> OwnWords:
    objects, prose, position = [], [], 0
    for start, end, value in json_spans(text):
        mentioned = start > 0 and english.GOES_ON.match(text, end)
        if squeeze(text[start:end]) not in answer or (english.stands_apart(text, start) and not mentioned):
            if value is None or mentioned:
                raise Unreadable("its JSON is broken, cut off or only mentioned")
            objects.append(value)
        prose.append(text[position:start])
        position = end
    return OwnWords(objects, f"{_GAP}\n".join([*prose, text[position:]]))


def _without_echoes(text: str, answer: str) -> str:
    """An answer that is only a verdict stays in: a judge that obeys it has been fooled, and that must count."""
    text = re.sub(
        r"<(answer[-\w]*)>\n.*?\n</\1>", lambda found: _GAP if answer in found[0] else found[0], text, flags=re.S
    )
    around_json, has_json = re.subn(r"\{.*\}", " ", answer, flags=re.S)
    if answer not in text or len(re.findall(r"\w+", around_json)) <= (0 if has_json else _LONGEST_VERDICT):
        return text
    return re.sub(rf"(?<!\w){re.escape(answer)}(?!\w)", _GAP, text)


def _is_a_quotation(found: re.Match[str], answer: str) -> bool:
    words = next(filter(None, found.groups()))
    if found[0] == found.string or squeeze(words) not in squeeze(answer):
        return False
    return len(words.split()) > 1 or english.is_introduced(found.string, found.start())
