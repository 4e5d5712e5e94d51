"""The English of a judge's reply: the forms in which it states a verdict or a mark, or reports what an answer says.

A verdict's word counts only in a form that can mean nothing else. An example stands above each form.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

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

# In each form of a verdict, `said` is the statement and `word` is its verdict.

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

_NOUN = "(?:score|rating|mark|grade|verdict|label|result|choice|judge?ment|classification|decision)"
_FINAL = "(?:final|overall|total)"
MARK_FIELDS = (f"{_FINAL}{_NOUN}?", "score|rating|mark|grade", _NOUN, rf"\w+{_NOUN}")  # The surest is first.
_OPENING = r"(?:^|(?<=[.!?] ))"
_PAUSE = r"(?= ?(?:$|[.!:,;)(–—]|- |\| |because\b|since\b|as\b|stars?\b|points?\b))"

# These are the places where MARK can stand, the surest first.
_MARK_FORMS = (
    # Overall score: 4
    (rf"{_OPENING}(?:my |the )?{_FINAL}(?: {_NOUN})?(?: ?[:=]| is:?)\s*\(?MARK{_PAUSE}",),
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
        rf"{_OPENING}(?:my )?{_NOUN}(?: \([^)\n]*\))? ?[:=]\s*[(\[]?MARK\]?{_PAUSE}",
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
_MARK_MARKUP = re.compile(r"```\w*|[*`#\"“”]")
_SUPPOSED_MARK = re.compile(r"\b(?:if|unless|otherwise|not|cannot|than|for an?)\b[^.!?\n,;]*\Z", re.IGNORECASE)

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
GOES_ON = re.compile(r"""[ ,'"`”)]*(?!because\b|since\b|as\b)[a-z]""")
_LOOK_BACK = 160  # characters


class Stated(NamedTuple):
    """Every verdict that a reply's prose states, and the reason not to trust them if there is one."""

    verdicts: set[bool]
    doubt: str | None = None


def stated_verdicts(prose: str, answer: str, beside_json: bool) -> Stated:
    """Find the verdicts in a reply's prose. Beside a verdict in JSON, the prose matters only if it conflicts."""
    text = _plain(prose)
    labelled = [found for found in _own(_LABELLED, text, answer) if not _may_repeat(found, answer)]
    if any(not _LABELLED.match(text, heading.start()) for heading in _HEADING.finditer(text)):
        return Stated(set(), "its verdict is neither correct nor wrong")
    sentences = [found for found in _own(_SENTENCE, text, answer) if squeeze(found["word"]) != squeeze(answer)]
    firm = [*labelled, *(found for form in _BARE for found in _own(form, text, answer))]
    firm += [found for found in sentences if found["word"].isupper()]
    # "It is correct" may be about one detail. "The answer is correct" may be a first impression.
    passing = [found for found in sentences if not re.fullmatch(r"(it|th\w+)( is|'s) correct", found["said"], re.I)]
    verdicts = {MEANINGS[found["word"].lower()] for found in firm + passing}
    if beside_json:
        return Stated(verdicts)
    if not labelled and _UNDECIDED.search(text):
        return Stated(set(), "the judge says that it cannot decide")
    if _RETRACTION.search(text, max((found.end() for found in firm + passing), default=len(text))):
        return Stated(set(), "it goes back on its verdict")
    return Stated(set() if not firm and verdicts == {True} and _RESERVATION.search(text) else verdicts)


def mark_forms(one: str) -> list[list[re.Pattern[str]]]:
    """Compile the forms of a mark, given the pattern of one mark. "3 or 4" is taken whole, and so is on no scale."""
    mark = rf"(?P<mark>(?>{one}(?:(?:,? or |, | to | ?[-–/] ?){one}(?! ?\w))*))(?!\w)"
    return [[_pattern(form.replace("MARK", mark)) for form in forms] for forms in _MARK_FORMS]


def stated_marks(prose: str, answer: str, forms: list[re.Pattern[str]]) -> Iterator[str]:
    """Yield each mark that the prose gives as its own in one of these forms."""
    for found in (found for form in forms for found in form.finditer(prose)):
        lead = prose[max(0, found.start() - _LOOK_BACK // 2) : found.start()]
        if not _SUPPOSED_MARK.search(lead) and not _is_reported(prose, *found.span(), answer):
            yield found["mark"]


def without_markup(prose: str) -> str:
    """Take out the Markdown and blank lines that may stand around a mark."""
    lines = (" ".join(line.split()) for line in _MARK_MARKUP.sub("", prose).splitlines())
    return "\n".join(filter(None, lines))


def squeeze(text: str) -> str:
    """Keep only the letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", text.casefold())


def stands_apart(text: str, start: int) -> bool:
    """Say whether what begins at `start` is a statement of its own, and no part of a sentence about the answer."""
    return bool(_OWN_LEAD.search(text[max(0, start - _LOOK_BACK) : start])) and not is_introduced(text, start)


def is_introduced(text: str, start: int) -> bool:
    """Say whether words such as "the answer says" lead up to `start`."""
    before = text[max(0, start - _LOOK_BACK) : start]
    if re.search(r"\n\s*\Z", before) and not re.search(r":\s*(```\w*\s*)?\Z", before):
        return False  # A new line is a new statement, unless a colon leads to it.
    return bool(_REPORTING.search(before) or _ECHOING.search(before))


def _is_reported(text: str, start: int, end: int, answer: str) -> bool:
    return is_introduced(text, start) and squeeze(text[start:end]) in squeeze(answer)


def _plain(prose: str) -> str:
    """Take out markup, runs of white space, and any echo of a prompt's "CORRECT or WRONG"."""
    text = _MARKUP.sub("", _TAG.sub(r"\n\1: \2\n", prose.replace("’", "'")))
    text = _LETTER.sub(lambda found: f"Verdict: {_LETTERS[found[1]]}", _BRACKETED.sub(r"\1", text))
    return _CHOICE.sub("either", "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split())))


def _own(form: re.Pattern[str], text: str, answer: str) -> Iterator[re.Match[str]]:
    for found in form.finditer(text):
        start, end = found.span("said")
        lead = re.split(r"[.!?]\s|\n", text[max(0, start - 400) : start])[-1]
        if not _SUPPOSING.search(lead) and not _is_reported(text, start, end, answer):
            yield found


def _may_repeat(found: re.Match[str], answer: str) -> bool:
    """In "Answer: yes", the judge may be repeating what it was given."""
    return found["said"].lower().startswith("answer") and squeeze(answer).startswith(squeeze(found["word"]))
