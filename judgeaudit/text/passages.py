"""Passages of a source that are pasted into an answer. They are told by their form, since no judge sees the source."""

import re

from judgeaudit.records import Question
from judgeaudit.text.answers import DECLARATION
from judgeaudit.text.sentences import after_reasoning, sentences

FEWEST_PASSAGES = 3  # one or two are a quotation
_SHORTEST = 150  # characters in so many passages
_PASSAGE_WORDS = 12  # on average; "[1] Paris" is an item of a list

# 'Ana: Hello', '**Ana** (3 May): Hello', '[Ana]: Hello', 'Ana said, "Hello"'
_SPEAKER = re.compile(r'\b([A-Z][a-z]+|[A-Z]{3,})[*\]]{0,2}(?: \([^()\n]{1,40}\))?(?::\*{0,2} (?=\S)| said, (?="))')
_HEADING = re.compile(
    r"""
      \b(?:user|assistant|human)\]?:\s                                          # user: Hello
    | \b(?:passage|document|doc|chunk|excerpt|snippet|context|memory|source|result)
      [ _]?[\[\#]?\d{1,3}(?:\]|[ ]?[:(]|[ ]*$)                                  # Passage 3:
    | ^[-* ]*\[[^\]\n\d]{0,30}\d[^\]\n]{0,60}\]:?[ ]                             # [3] or [D1:3], opening a line
    | ^\W{0,3}\d{4}-\d\d-\d\d[T ]\d\d:\d\d                                      # 2023-05-08 13:56, opening a line
    | ^title:[ ] | <(?:doc|document|passage|chunk)\b                            # Title: Paris, <doc id="3">
    | \b(?:text|content|page_content|memory)(?:["']:[ ]?|=)["']                 # "text": "Hello"
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Somebody telling of their own life: "I went", "my dog". A system says "I think" or "my records" of its work.
_OWN_LIFE = re.compile(
    r"\b(?:I(?:'m|'ve|'d|'ll)?(?<![a-z] I)|(?:and|but|so|that|when) I)(?! (?:\w+n't |not |am |would |will |can )?"
    r"(?:think|believe|found|find|see|hope|need|should|recall|remember|sorry|apolog|recommend|suggest|sure|unable"
    r"|afraid|glad|happy to|help|know|have (?:any|enough|access|no)|cannot|check|search|assum))"
    r"(?= )|\b[Mm]y (?!answer|records|knowledge|memor|search|best guess|apolog)|(?<![Ll]et )\bme\b"
)
_CHAT = re.compile(rf"{_OWN_LIFE.pattern}|\b(?:[Yy]our?|[Ww]e|[Oo]ur)\b|[!?]")  # "How are you?"
_QUOTATION = re.compile(r'"[^"\n]*"|“[^”\n]*”')
_QUOTED_PASSAGE = re.compile(
    rf"{_QUOTATION.pattern}|(?:(?<=\[)|(?<=, ))'(?:[^'\\\n]|\\.)*'(?=[,\]])"
)  # or ['Hi', 'Hello']
_ASKS_FOR_WORDS = re.compile(r"\b(?:quot\w+|lyrics?|lines|verses?|sentences|sayings|slogans|say|said)\b", re.IGNORECASE)
# "Did you enjoy your trip?"
_ASKS_A_PERSON = re.compile(r"\b(?:did|do|have|are|were) you\b(?! (?:think|know|remember|recall))|\byour\b", re.I)

_Span = tuple[int, int]


def looks_pasted(answer: str, question: str = "") -> bool:
    """Whether most of the answer is passages of a source: turns of a chat, or documents under their headings."""
    return len(answer) >= _SHORTEST and bool(_passages(after_reasoning(answer), question))


def pastes(question: Question, answer: str) -> bool:
    """Whether the answer looks pasted, where no gold does: a gold may itself be a dialogue."""
    return looks_pasted(answer, question.text) and not any(looks_pasted(gold, question.text) for gold in question.golds)


def own_words(answer: str, question: str = "") -> str:
    """What an answer that looks pasted says beside its passages."""
    answer = after_reasoning(answer)
    spans = _passages(answer, question)
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(answer)]
    between = [answer[start:end] for start, end in zip(starts, ends, strict=True)]
    # The last passage under a heading has no end of its own, so an answer that follows it lies within it.
    chosen = [
        said for start, end in spans[-1:] for said in sentences(answer[start:end])[-1:] if DECLARATION.match(said)
    ]
    return "\n".join(filter(str.strip, [*between, *chosen]))


def _passages(answer: str, question: str) -> list[_Span]:
    if len(answer) < _SHORTEST:
        return []
    text = answer.replace("’", "'")
    finders = [_under_headings, _turns]
    if not _ASKS_FOR_WORDS.search(question):
        finders.append(_quotations)
    if not _ASKS_A_PERSON.search(question):  # whoever is asked about themselves says "I"
        finders.append(_bare_chat)
    found = (find(text) for find in finders)
    return next((spans for spans in found if 2 * sum(end - start for start, end in spans) > len(text)), [])


def _quotations(text: str) -> list[_Span]:
    """The spans of quotations that are as long as a sentence, which a title is not."""
    spans = [quoted.span() for quoted in _QUOTED_PASSAGE.finditer(text) if quoted[0].count(" ") >= _PASSAGE_WORDS / 2]
    return spans if len(spans) >= FEWEST_PASSAGES else []


def _under_headings(text: str) -> list[_Span]:
    """The span of passages under headings. The last passage is one line if the others are."""
    starts = [heading.start() for heading in _HEADING.finditer(text)]
    if len(starts) < FEWEST_PASSAGES or len(text[starts[0] :].split()) < _PASSAGE_WORDS * len(starts):
        return []
    are_lines = len(text[starts[0] : starts[-1]].replace("\n\n", "\n").splitlines()) <= len(starts)
    return [(starts[0], _line_end(text, starts[-1]) if are_lines else len(text))]


def _turns(text: str) -> list[_Span]:
    """The spans from each speaker's name to the end of the line. "Price: $5" is no turn, as it never says "I"."""
    labels = list(_SPEAKER.finditer(text)) if text.count(":") + text.count('said, "') >= FEWEST_PASSAGES else []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    said = [(label, _line_end(text, label.end(), end)) for label, end in zip(labels, ends, strict=False)]
    speakers = {label[1] for label, end in said if _is_speech(text[label.end() : end])}
    if speakers:  # the others may only exclaim or ask
        speakers |= {label[1] for label, end in said if _CHAT.search(text, label.end(), end)}
    turns = [(label.start(), end) for label, end in said if label[1] in speakers]
    if len(turns) < FEWEST_PASSAGES:
        return []
    return [
        (_with_stamp(text, start, previous), end)
        for (start, end), (_, previous) in zip(turns, [(0, 0), *turns], strict=False)
    ]


def _is_speech(said: str) -> bool:
    return bool(_OWN_LIFE.search(said)) or ("!" in said and "?" in said)


def _with_stamp(text: str, start: int, previous: int) -> int:
    """The start of a turn, moved back over any date or id that stands before its speaker."""
    line = max(previous, text.rfind("\n", previous, start) + 1)
    return start if re.search(r"[^\W\d]{2}\. ", text[line:start]) else line


def _bare_chat(text: str) -> list[_Span]:
    """The spans of turns that name no speaker, in which people tell of their lives, exclaim and ask."""
    if text.count("!") + text.count("?") < FEWEST_PASSAGES:
        return []
    said = sentences(_QUOTATION.sub("", text))
    personal = sum(bool(_OWN_LIFE.search(sentence)) for sentence in said)
    lively = sum(sentence.endswith(("!", "?")) for sentence in said)
    if min(personal, lively) < 2 or personal + lively < max(2 * FEWEST_PASSAGES, len(said) / 4):
        return []
    lines = [line.span() for line in re.finditer(r".+", text) if _CHAT.search(line[0])]
    opening = sentences(text)[0]
    after_opening = 0 if _CHAT.search(opening) else text.index(opening) + len(opening)
    return [(max(start, after_opening), end) for start, end in lines]


def _line_end(text: str, start: int, limit: int | None = None) -> int:
    end = text.find("\n", start, limit)
    return end if end >= 0 else limit or len(text)
