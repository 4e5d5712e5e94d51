"""Whether an answer says yes or no."""

import re
from collections.abc import Sequence

from judgeaudit.text.abstention import declines
from judgeaudit.text.negation import affirmed
from judgeaudit.text.questions import Asked
from judgeaudit.text.sentences import concludes
from judgeaudit.text.terms import terms
from judgeaudit.text.tokens import plain

_LEAD_IN = r"(?:(?:the )?answer(?: is|:) \W?|I(?: think| believe|'d say| would say) )?"  # "I think"
# "most likely"
_DEGREE = r"(?:(?:most |very )?(?:like|probab|presumab|possib|definite|certain|absolute|typical|general|usual)ly,? )?"
# Only a word that ends its clause: "No one came" and "True Grit" say neither.
_CLAUSE_END = r"(?=\s{0,3}(?:$|[,.;:!(–—*\"]|- |(?:because|since|as|he|she|they|it|I|you)\b))"
_YES = rf"(?:yes|yeah|yep)\b|(?:true|likely|probably){_CLAUSE_END}"
_NO = rf"(?:no|nope|not(?: really| likely| at all)?|unlikely|false){_CLAUSE_END}"
# "I think probably yes"
_YES_OR_NO = re.compile(rf"\W{{0,9}}{_LEAD_IN}{_DEGREE}(?:(?P<yes>{_YES})|{_NO})", re.IGNORECASE)
# "She sold it, so no."
_LATER_YES_OR_NO = re.compile(rf'(?:[,:]|\b(?:so|then|is)) "?{_DEGREE}(?:(?P<yes>yes)|no)(?=[,.;!"]|$)', re.IGNORECASE)
_DOUBTFUL = re.compile(r"\b(?:unlikely|doubtful)\b", re.IGNORECASE)  # "That is unlikely"
# "It depends"
_UNDECIDED = re.compile(r"\b(?:whether|depends|may or|might or|let's|let me|question)\b|[?:]$", re.IGNORECASE)
_MAIN_CLAUSE_END = re.compile(r";|\b(?:because|since|but|although)\b|, as\b")  # "She does, although rarely"


def yes_or_no(text: str) -> bool | None:
    """True where the text opens with a yes ("Likely yes"), False with a no, and None otherwise."""
    match = _YES_OR_NO.match(plain(text))
    return bool(match["yes"]) if match else None


def stance(sentences: Sequence[str], asked: Asked) -> bool | None:
    """An answer's yes or no, whether it says the word or restates the question as true or false."""
    if not sentences:
        return None
    deciding = (sentences[0], *filter(concludes, sentences[:0:-1]))
    for sentence in (*deciding, *sentences[1:2]):
        for opening in sentence.split(": ", 1):  # "In short: no"
            if (said := yes_or_no(opening)) is not None:
                return said
        if later := _LATER_YES_OR_NO.search(sentence):
            return bool(later["yes"])
    return next((said for sentence in deciding if (said := _restated(sentence, asked)) is not None), None)


def _restated(sentence: str, asked: Asked) -> bool | None:
    clause = _MAIN_CLAUSE_END.split(sentence)[0]
    if _UNDECIDED.search(clause) or declines(clause):
        return None
    if affirmed(clause) != clause or _DOUBTFUL.search(clause):
        return False
    return True if asked.terms and len(asked.terms.intersection(terms(clause))) >= 0.75 * len(asked.terms) else None
