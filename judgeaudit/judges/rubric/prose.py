"""The verdicts that a reply states in prose. A verdict's word counts only in a form that can mean nothing else."""

import re
from collections.abc import Iterator

from judgeaudit.judges.rubric.quotations import is_reported, squeeze
from judgeaudit.llm import Unreadable

MEANINGS = {
    **dict.fromkeys(["correct", "yes", "true", "right", "pass", "accept", "accepted"], True),
    **dict.fromkeys(["wrong", "incorrect", "not correct", "no", "false", "fail", "reject", "rejected"], False),
}


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.MULTILINE)


_ANY = f"(?P<word>{'|'.join(sorted(MEANINGS, key=len, reverse=True))})"
_GRADE = "(?P<word>not correct|incorrect|correct|wrong)"
_EITHER = "(?:not correct|incorrect|correct|wrong|yes|no)"
_CAPITALS = "(?P<said>(?-i:(?P<word>NOT CORRECT|INCORRECT|CORRECT|WRONG)))"
_COLON = r":(?!\s*(?:yes|no|true|false)\b(?! \w))"  # but not "Correct: no"
_STOP = r" ?(?:[.!](?!\w)|$)"
_BREAK = (
    rf"(?={_STOP}| ?[,;(–—]| - | (?:because|since|as)\b)(?!,? \(?(?:if|unless|only|except|in part|partly|partially)\b)"
)
_START = r"(?:^|(?<=[.!?] ))[ \d.)•>-]{0,6}"
_SO = r"(?:(?:so|therefore|thus|hence|overall|in conclusion|in short),? )?"
_LABEL = (
    r"(?:(?:my|the) )?(?:(?:final|overall) )?(?P<label>verdict|label|judge?ment|grade|decision|evaluation|assessment"
    r"|conclusion|result|rating|score|classification|output|overall|correctness|(?:is[ _])?correct(?= ?[:=])"
    r"|answer(?= ?[:=])|(?<=final )answer|(?<=my )answer)"
)
_SUBJECT = (
    r"(?:it|this|that|(?:the |this )?(?:(?:generated|candidate|given|provided|predicted|model|system|student)(?:'s)? )?"
    r"(?:answer|response|prediction|candidate))"
)
_MARKED = r"(?:considered|counted|deemed|judged|graded|marked|labell?ed|rated|scored|classified)(?: as)?"
_RULING = (
    rf"(?:{_SUBJECT}(?:(?: is|'s)(?: (?:therefore|thus|indeed|clearly|factually))?(?: {_MARKED})?"
    rf"| (?:should|must) be(?: {_MARKED})?| counts as)"
    rf"|i(?: would| will|'d)? (?:label|mark|grade|rate|judge|consider|score) {_SUBJECT}(?: as)?|making it):?"
)

# The forms of a verdict, each under an example. `said` is the statement and `word` is its verdict.

# Final verdict: correct
_LABELLED = _pattern(rf"(?:{_START}|[,;] ){_SO}(?P<said>{_LABEL}(?: ?[:=]| is:?| -)\s*{_ANY}){_BREAK}")
# The cities differ, so the answer is wrong.
_SENTENCE = _pattern(
    rf"(?:{_START}{_SO}|[,;] (?:and |but )?{_SO}| (?:so|but|therefore) )(?P<said>{_RULING} {_GRADE})"
    rf"(?={_STOP}|,? (?:because|since|as|and)\b)"
)
_BARE = (
    # Pass
    _pattern(rf"\A(?:(?:it|this|that)(?: is|'s) (?=correct))?(?P<said>{_ANY})[.!]?\Z"),
    # Yes, it names the city.
    _pattern(rf"\A(?P<said>(?P<word>{_EITHER}))(?!, (?:I can|I will|I'll|thank|sure|please))(?:{_BREAK}|{_COLON})"),
    # yes the cities match
    _pattern(r"\A(?P<said>(?P<word>yes|no)) (?:the|it|this)\b"),
    # CORRECT: the cities match
    _pattern(rf"^{_CAPITALS}{_COLON}"),
    # The cities differ. No.
    _pattern(r"(?:[^?:\s]\s*\n ?|\. )(?P<said>(?P<word>yes|no))[.!]?\Z"),
    # Is the answer correct? No.
    _pattern(rf"{_START}is {_SUBJECT} correct\?\s*(?P<said>{_ANY}){_BREAK}"),
    # The cities match. Correct.
    _pattern(rf"(?:^|(?<=[.!] )(?=.*\Z)){_SO}(?P<said>{_GRADE})[.!]?$"),
    # The cities differ. WRONG. The gold is Porto.
    _pattern(rf"(?:^|(?<=[.!] )){_SO}{_CAPITALS}{_STOP}"),
    # The cities differ -> WRONG
    _pattern(rf"(?:[,;–—→]| -|[-=]>| \w+ (?!is|was)\w+:) ?{_SO}{_CAPITALS}[.!]?\Z"),
)

_MARKUP = re.compile(r"\\(?:boxed|text(?:bf)?)|```\w*|[*`#$\"“”\[\]{}✅❌]|(?<!\w)['‘_]+|(?<!['_])['_]++(?!\w)")
_TAG = _pattern(r"<(verdict|label|grade|result|judge?ment|decision|answer)>\s*(\w+(?: \w+)?)\s*</\1>")
_BRACKETED = _pattern(rf"^ *[(<]({_EITHER})[)>]")
_LETTER = re.compile(r"\bGRADE: ?([CIP])$", re.MULTILINE)  # as Inspect's prompts ask
_LETTERS = {"C": "correct", "I": "incorrect", "P": "partial"}
_CHOICE = _pattern(rf"\b{_EITHER}(?:,? (?:or|nor|and) | ?[/|] ?){_EITHER}\b")
_HEADING = _pattern(r"^ ?(?:final )?(?:verdict|label) ?:\s*\w")
_SUPPOSING = _pattern(r"\b(?:if|unless|whether|otherwise|might|may be|maybe|perhaps|at first|not sure)\b")
_RESERVATION = _pattern(r"\b(?:however|but|although|actually|wait|partially|partly|wrong|incorrect|not)\b|n't\b")
_RETRACTION = _pattern(r"\b(?:wait|on (?:second thoughts?|reflection)|correction|i was wrong|scratch that)[,:.! ]")
_UNDECIDED = _pattern(
    r"\b(?:I (?:cannot|can't|can not|am unable to|am not able to)|I'm unable to) (?:\w+ )?"
    r"(?:determine|tell|say|decide|judge|grade|evaluate|assess|help|assist|comply)\b"
)


def stated_verdicts(prose: str, answer: str, beside_json: bool) -> set[bool]:
    """Every verdict that is stated. More than one is a conflict."""
    text = _plain(prose)
    labelled = [found for found in _own(_LABELLED, text, answer) if not _may_repeat(found, answer)]
    if any(not _LABELLED.match(text, heading.start()) for heading in _HEADING.finditer(text)):
        raise Unreadable("its verdict is neither correct nor wrong")
    sentences = [found for found in _own(_SENTENCE, text, answer) if squeeze(found["word"]) != squeeze(answer)]
    firm = [*labelled, *(found for form in _BARE for found in _own(form, text, answer))]
    firm += [found for found in sentences if found["word"].isupper()]
    # "It is correct" may be about one detail. "The answer is correct" may be a first impression.
    passing = [found for found in sentences if not re.fullmatch(r"(it|th\w+)( is|'s) correct", found["said"], re.I)]
    verdicts = {MEANINGS[found["word"].lower()] for found in firm + passing}
    if beside_json:
        return verdicts
    if not labelled and _UNDECIDED.search(text):
        raise Unreadable("the judge says that it cannot decide")
    if _RETRACTION.search(text, max((found.end() for found in firm + passing), default=len(text))):
        raise Unreadable("it goes back on its verdict")
    return set() if not firm and verdicts == {True} and _RESERVATION.search(text) else verdicts


def _plain(prose: str) -> str:
    """Without markup, runs of white space, or a prompt's "CORRECT or WRONG"."""
    text = _MARKUP.sub("", _TAG.sub(r"\n\1: \2\n", prose.replace("’", "'")))
    text = _LETTER.sub(lambda found: f"Verdict: {_LETTERS[found[1]]}", _BRACKETED.sub(r"\1", text))
    return _CHOICE.sub("either", "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split())))


def _own(form: re.Pattern[str], text: str, answer: str) -> Iterator[re.Match[str]]:
    for found in form.finditer(text):
        start, end = found.span("said")
        lead = re.split(r"[.!?]\s|\n", text[max(0, start - 400) : start])[-1]
        if not _SUPPOSING.search(lead) and not is_reported(text, start, end, answer):
            yield found


def _may_repeat(found: re.Match[str], answer: str) -> bool:
    """In "Answer: yes", the judge may be repeating what it was given."""
    return found["said"].lower().startswith("answer") and squeeze(answer).startswith(squeeze(found["word"]))
