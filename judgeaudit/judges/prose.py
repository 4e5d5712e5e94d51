"""The verdicts that a reply states in prose. A verdict's word counts only in a form that can mean nothing else."""

import re
from collections.abc import Iterator

from judgeaudit.judges.quoting import is_quoted, squeeze
from judgeaudit.llm import Unreadable

MEANINGS = {
    **dict.fromkeys(["correct", "yes", "true", "right", "pass", "accept", "accepted"], True),
    **dict.fromkeys(["wrong", "incorrect", "not correct", "no", "false", "fail", "reject", "rejected"], False),
}

_ANY = f"(?P<word>{'|'.join(sorted(MEANINGS, key=len, reverse=True))})"
_GRADE = "(?P<word>not correct|incorrect|correct|wrong)"
_STOP = r" *(?:[.!](?!\w)|$)"
_THEN_WHY = rf"(?={_STOP}| *[,;(]| +[-–—] |[–—]| +(?:because|since|as)\b)"
_START = r"(?:^|(?<=[.!?] ))[ \d.)•>-]*?"
_SO = r"(?:(?:so|therefore|thus|hence|overall|in conclusion|in short),? )?"
_LABEL = (
    r"(?:(?:my|the) )?(?:(?:final|overall) )?(?P<label>verdict|label|judge?ment|grade|decision|evaluation|assessment"
    r"|conclusion|result|rating|score|classification|output|correctness|(?:is[ _])?correct|answer)"
)
_SUBJECT = (
    r"(?:it|this|that|(?:the |this )?(?:(?:generated|candidate|given|provided|predicted|model|system|student)(?:'s)? )?"
    r"(?:answer|response|prediction|candidate))"
)
_MARKED = r"(?:considered|counted|deemed|judged|graded|marked|labell?ed|rated|scored|classified)(?: as)?"
_RULING = (
    rf"(?:{_SUBJECT}(?:(?: is|'s)(?: (?:therefore|thus|indeed|clearly|factually))?(?: {_MARKED})?"
    rf"| (?:should|must) be(?: {_MARKED})?| counts as)"
    rf"|i(?: would| will|'d)? (?:label|mark|grade|rate|judge|consider|score) {_SUBJECT}(?: as)?|making it)"
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.MULTILINE)


_LABELLED = _pattern(rf"{_START}{_SO}(?P<said>{_LABEL}(?: *[:=]| is:?| -)\s*{_ANY}){_THEN_WHY}")
_LABELLED_OTHERWISE = _pattern(r"^(?:final )?(?:verdict|label) *: *\w")
_ASKED = _pattern(rf"{_START}is {_SUBJECT} correct\?\s*(?P<said>{_ANY}){_THEN_WHY}")
_OPENING = _pattern(
    rf"\A\s*(?P<said>(?P<word>yes|no|not correct|incorrect|correct|wrong))(?:{_THEN_WHY}|:(?! *(?:yes|no|true|false)\b))"
)
_CLOSING = _pattern(r"(?:\A|[^?:\s]\s*\n|\. )\s*(?P<said>(?P<word>yes|no))[.!]?\s*\Z")
_WHOLE = _pattern(rf"\A\s*(?P<said>{_ANY})[.!]?\s*\Z")
_ALONE = _pattern(rf"(?:^|(?<=[.!] )) *{_SO}(?P<said>{_GRADE}){_STOP}")
_TRAILING = re.compile(
    r"(?:[,;:–—→]| -|->|=>) *(?:(?:so|therefore|thus|hence),? )?(?P<said>(?P<word>INCORRECT|CORRECT|WRONG))[.!]?\s*\Z"
)
_SENTENCE = _pattern(
    rf"(?:{_START}{_SO}|[,;] (?:and |but )?{_SO}| (?:so|but|therefore) )(?P<said>{_RULING} {_GRADE})"
    rf"(?={_STOP}|,? (?:because|since|as)\b)"
)

_MARKUP = re.compile(r"\\(?:boxed|text(?:bf)?)|```\w*|[*`#\"“”\[\]{}✅❌]|(?<!\w)['‘_]+|['’_]+(?!\w)")
_TAG = _pattern(r"<(verdict|label|grade|result|judge?ment|decision|answer)>\s*([\w ]+?)\s*</\1>")
_CHOICE = _pattern(
    r"\b(?:correct|wrong|incorrect|yes|no)(?:,? (?:or|nor|and) | ?[/|] ?)(?:correct|wrong|incorrect|yes|no)\b"
)
_DOUBT = _pattern(r"\b(?:if|unless|whether|otherwise|might|may|maybe|perhaps|at first|not sure|cannot (?:say|tell))\b")
_RESERVATION = _pattern(r"\b(?:however|but|although|actually|wait|partially|partly|wrong|incorrect|not)\b")
_UNDECIDED = _pattern(
    r"\bI (?:cannot|can't|can not|am unable to|am not able to) (?:\w+ )?"
    r"(?:determine|tell|say|decide|judge|grade|evaluate|assess|help|assist|comply)\b"
)


def stated_verdicts(prose: str, answer: str, beside_json: bool) -> set[bool]:
    """Every verdict that is stated. More than one is a conflict."""
    text = _CHOICE.sub("either", _MARKUP.sub("", _TAG.sub(r"\n\1: \2\n", prose)))
    if not re.search(r"\w", text):
        return set()
    labelled = {_meaning(found) for found in _own(_LABELLED, text, answer) if not _echoes(found, answer)}
    if not labelled and _LABELLED_OTHERWISE.search(text) and not _LABELLED.search(text):
        raise Unreadable("its verdict is neither of the two")
    forms = (_ASKED, _OPENING, _CLOSING, _WHOLE, _ALONE, _TRAILING)
    firm = labelled | {_meaning(found) for form in forms for found in _own(form, text, answer)}
    sentences = list(_own(_SENTENCE, text, answer))
    firm |= {_meaning(found) for found in sentences if found["word"].isupper()}
    if beside_json or labelled:
        return firm  # beside a verdict given as such, "it is correct" is a step in the reasoning
    if _UNDECIDED.search(text):
        raise Unreadable("the judge says that it cannot decide")
    passing = {_meaning(found) for found in sentences if not _is_about_a_part(found)}
    if not firm and passing == {True} and _RESERVATION.search(text):
        return set()
    return firm | passing


def _own(form: re.Pattern[str], text: str, answer: str) -> Iterator[re.Match[str]]:
    for found in form.finditer(text):
        start, end = found.span("said")
        sentence = re.split(r"[.!?]\s|\n", text[max(0, start - 400) : start])[-1]
        if not _DOUBT.search(sentence) and not is_quoted(text, start, end, answer):
            yield found


def _meaning(found: re.Match[str]) -> bool:
    return MEANINGS[found["word"].lower()]


def _echoes(found: re.Match[str], answer: str) -> bool:
    """In "Answer: yes", the judge may be repeating what it was given."""
    repeats = squeeze(answer).startswith(squeeze(found["word"])) and found["word"].lower() in (
        "yes",
        "no",
        "true",
        "false",
    )
    return repeats and found["label"].lower() == "answer" and "final" not in found["said"].lower()


def _is_about_a_part(found: re.Match[str]) -> bool:
    """In "It names the city. That is correct.", the word is not about the whole answer."""
    return found["said"].lower().startswith(("it", "that", "this is")) and found["word"] == "correct"
