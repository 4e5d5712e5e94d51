"""Answers that decline, and answers that dispute the question."""

import re

from judgeaudit.text.negation import denied_terms
from judgeaudit.text.sentences import answering_sentences
from judgeaudit.text.terms import LIGHT_TERMS, terms

_NOT = r"(?:\bnot|n't|\bnever|\bcannot|\bunable to|\bimpossible to|\bno way (?:to|of))"  # "not", "unable to"
# "mentioned", "recall"
_TELLING = (
    r"(?:mention|specif|stat(?:e|ing)|provid|know|recall|remember|determin|discuss|indicat|disclos|record|clear|sure"
    r"|certain\b|aware|availab|answer|tell\b|told|say\b|said|given\b|confirm|identif|infer|found"
    r"|name[ds]?\b|come up|noted|reported|revealed|listed)"
)
# "information", "record"
_KNOWLEDGE = (
    r"(?:information|info|mention|record|evidence|indication|details?|data|idea|clue|context|access|memory|answer"
    r"|reference)\b"
)
# "conversation", "memories"
_SOURCE = r"(?:conversation|context|source|text|passage|document|note|record|memor|chat|transcript)"
_WAYS_TO_DECLINE = (
    rf"{_NOT} (?:(?:\w+ly|be|been|able to|possible to|yet|ever) ){{0,3}}{_TELLING}",  # "not explicitly stated"
    rf"{_NOT} (?:\w+ ){{0,5}}?{_KNOWLEDGE}",  # "doesn't contain any information"
    rf"\b(?:no|insufficient|without|lacks?) (?:\w+ ){{0,2}}?{_KNOWLEDGE}",  # "no such record"
    rf"\b(?:no (?:\w+ ){{1,4}}|nothing )(?:is|was|are|were) (?:\w+ly )?{_TELLING}",  # "no price is given"
    rf"{_NOT} in (?:the|my|our|your) {_SOURCE}|\b{_SOURCE}\w* (?:gives?|has|have|contains?|holds?|says?) no",
    r"^but not (?:how|what|when|where|wh[oy]|which)\b",
    rf"\b{_KNOWLEDGE}.{{0,30}}(?:not enough|insufficient|missing|absent)",
    r"\b(?:I|we) (?:do|did|can|could)(?: ?not|n?'t) (?:have|see|find|help)\b",
    r"\bun(?:known|clear|sure|specified|answerable|determined|available)"
    r"(?=\W{0,3}$|[,;]| (?:from|wh|how|if|based|in\b|about))",  # but not "the Unknown Soldier"
    r"\bnothing (?:in|about|is said|was said|on)\b|\bI(?:'d| would)? need (?:to know|more)\b",
    r"^\W{0,3}(?:n/a|idk)\W{0,3}$",
)
_DECLINES = re.compile("|".join(_WAYS_TO_DECLINE), re.IGNORECASE)
# A cheap look for a word that every way to decline has.
_MAY_DECLINE = re.compile(r"n['’]t|no|un|never|impossible|insufficient|without|lack|missing|absent|need|n/a|idk")
# "She did not know how to swim" is about her, not about the answer.
_SOMEONE_ELSE = re.compile(
    r"\b(?:s?he|they|(?!It|Th|We|You)[A-Z][a-z]+) (?:did|does|could|was|is)(?: not|n't) "
    r"(?:know|tell|remember|sure|aware)"
)
# "I am not sure, but it was May"
_CLAUSE_BREAK = re.compile(
    r"[;—]| [-–] |,? (?=(?:but|however|though|although)\b)|, (?=(?:so|maybe|perhaps|probably)\b)|(?<=sure|know), ",
    re.IGNORECASE,
)
# "probably", "I think"
_GUESS = re.compile(
    r"\b(?:probably|likely|perhaps|maybe|possibly|presumably|guess|it (?:seems|appears)"
    r"|I(?: think| believe| suspect|'d say| would say)|(?:might|may|could|must) (?:be|have been))\b",
    re.IGNORECASE,
)
# "Unlikely, there is no record of it" is a no.
_VERDICT = re.compile(r"(?:yes|unlikely|(?:probably|likely) (?:not?|yes)),", re.IGNORECASE)
_TURN = re.compile(r"(?:but|however|so)\b", re.IGNORECASE)  # "but it was May"
_BARE_GUESS = 4  # terms: "I don't know. Paris."
# Apologies, offers of help and accounts of what the source does say: none of them answers.
_COURTESY = (
    r"\b(?:sorry|apolog|unfortunately|please|feel free|let me know|if you|you (?:can|could|may|might)|happy to)"
    r"|\bhelp you|\b(?:you|I)\b.{0,200}\?$"
)
_ABOUT_THE_SOURCE = rf"\b(?:{_SOURCE}|mention|discuss|talk|information|provided|checked|looked)"
_ASIDE = re.compile(f"{_COURTESY}|{_ABOUT_THE_SOURCE}", re.IGNORECASE)
# "That never happened"
_FALSE_PREMISE = re.compile(
    r"\b(?:premise|no such|never happened|mix(?:ed|ing)?[- ]up|confus(?:ed|ing) \w+ with|misattribut|mistaken)",
    re.IGNORECASE,
)


def declines(text: str) -> bool:
    """Whether the text says that something is not known."""
    return bool(_DECLINES.search(text) and _DECLINES.search(_SOMEONE_ELSE.sub("", text)))


def is_abstention(answer: str) -> bool:
    """Whether the answer declines, or says that the information is absent. A guess before or after is an answer."""
    if not _MAY_DECLINE.search(answer.lower()):
        return False
    clauses = _clauses(answer)
    for index, clause in enumerate(clauses):
        if declines(clause) and not _VERDICT.match(clause):
            return not any(map(_guesses, clauses[index + 1 :]))
        if _asserts(clause):
            break
    return False


def disputes_question(answer: str, question: str) -> bool:
    """Whether the answer says that what the question takes for granted is false, or is not on record."""
    assumed = set(terms(question)) - denied_terms(question)
    clauses = _clauses(answer)
    if any(map(_FALSE_PREMISE.search, clauses)) or any(_denies(clause, assumed) for clause in clauses[:2]):
        return True
    for index, clause in enumerate(clauses):
        if declines(clause) and (_TURN.match(clause) or not assumed.isdisjoint(terms(clause))):
            # What follows may put the question right, so only an open guess counts against it.
            return not any(_GUESS.search(later) and _guesses(later) for later in clauses[index + 1 :])
    return False


def _clauses(answer: str) -> list[str]:
    return [clause for sentence in answering_sentences(answer) for clause in _CLAUSE_BREAK.split(sentence)]


def _denies(clause: str, assumed: set[str]) -> bool:
    denied = denied_terms(clause) - LIGHT_TERMS
    return bool(denied) and 2 * len(denied & assumed) >= len(denied) and not declines(clause)


def _asserts(clause: str) -> bool:
    return bool(terms(clause)) and not _ASIDE.search(clause)


def _guesses(clause: str) -> bool:
    if not _asserts(clause) or declines(clause):
        return False
    return bool(_GUESS.search(clause) or _TURN.match(clause)) or len(terms(clause)) <= _BARE_GUESS
