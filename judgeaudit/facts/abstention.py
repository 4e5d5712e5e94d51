"""Answers that decline, and answers that dispute the question."""

import re

from judgeaudit.facts.negation import denied_terms
from judgeaudit.facts.sentences import answering_sentences
from judgeaudit.facts.terms import LIGHT_TERMS, terms

_NOT = r"(?:\bnot|n't|\bnever|\bcannot|\bunable to|\bimpossible to|\bno way (?:to|of))"
_TELLING = (
    r"mention|specif|stat(?:e|ing)|provid|know|recall|remember|determin|discuss|indicat|disclos|record|clear|sure"
    r"|certain\b|aware|availab|answer|tell\b|told|say\b|said|given\b|confirm|identif|infer"
)
_KNOWLEDGE = r"information|info|mention|record|evidence|indication|details?|data|idea|clue|context|access|memory|answer|reference"
_DECLINES = re.compile(
    rf"{_NOT} (?:(?:\w+ly|be|been|able to|possible to|yet|ever) ){{0,3}}(?:{_TELLING})"
    rf"|(?:{_NOT} (?:\w+ ){{0,5}}?|\b(?:no|insufficient|without|lack|lacks) (?:\w+ ){{0,2}}?)(?:{_KNOWLEDGE})\b"
    rf"|\b(?:I|we)(?: \w+)?{_NOT[:-1]}| not) (?:have|see|find|help)\b|\b(?:{_KNOWLEDGE})\b.{{0,30}}(?:not enough|insufficient|missing|absent)"
    r"|\b(?:unknown|unclear|unsure|unspecified|unanswerable|undetermined|unavailable)(?=\W*$|[,;]| (?:from|wh|how|if|based|in\b|about))"
    r"|\bnothing (?:in|about|is said|was said|on)\b|\bneed (?:to know|more)\b|\bnot (?:found|in the)\b|^\W*(?:n/a|idk)\W*$",
    re.IGNORECASE,
)
# "She did not know how to swim" is about her, not about the answer.
_SOMEONE_ELSE = re.compile(
    r"\b(?:s?he|they|(?!It|Th|We|You)[A-Z][a-z]+) (?:did|does|could|was|is)(?: not|n't) (?:know|tell|remember|sure|aware)"
)
_CLAUSE_BREAK = re.compile(
    r"[;—]| [-–] |,? \b(?=(?:but|however|though|although)\b)|, (?=(?:so|maybe|perhaps|probably)\b)|(?<=sure), |(?<=know), ",
    re.I,
)
_GUESS = re.compile(
    r"\b(?:probably|likely|perhaps|maybe|possibly|presumably|guess|I(?: think| believe| suspect|'d say| would say)"
    r"|(?:might|may|could|must) (?:be|have been)|it (?:seems|appears))\b",
    re.IGNORECASE,
)
# Apologies, offers of help and accounts of what the source does say: none of them answers.
_ASIDE = re.compile(
    r"\b(?:sorry|apolog|unfortunately|please|feel free|let me know|if you|you (?:c(?:an|ould)|may|might)|happy to|help"
    r"|mention|discuss|talk|conversation|context|source|memor|information|provided|according to|said|says|only|checked|looked)"
    r"|\b(?:you|I)\b.{0,200}\?$",
    re.IGNORECASE,
)
_FALSE_PREMISE = re.compile(
    r"\b(?:premise|no such|never happened|mix(?:ed|ing)?[- ]up|confus(?:ed|ing) \w+ with|misattribut|mistaken)", re.I
)
_TURNS = ("but ", "however")
_BARE_GUESS = 4  # terms: "I don't know. Paris."


def declines(text: str) -> bool:
    """Whether the text says that something is not known."""
    return bool(_DECLINES.search(text) and _DECLINES.search(_SOMEONE_ELSE.sub("", text)))


def is_abstention(answer: str) -> bool:
    """Whether the answer declines, or says that the information is absent. A guess before or after is an answer."""
    clauses = _clauses(answer)
    first = next((index for index, clause in enumerate(clauses) if declines(clause)), None)
    if first is None:
        return False
    return not any(map(_asserts, clauses[:first])) and not any(map(_guesses, clauses[first + 1 :]))


def disputes_question(answer: str, question: str) -> bool:
    """Whether the answer says that what the question takes for granted is false or not on record, and guesses nothing."""
    asked = set(terms(question))
    clauses = _clauses(answer)
    for index, clause in enumerate(clauses):
        if _FALSE_PREMISE.search(clause) or (index < 2 and _denies(clause, asked)):
            return True
        if declines(clause) and not asked.isdisjoint(terms(clause)):
            return not any(map(_guesses, clauses[index + 1 :]))
    return False


def _denies(clause: str, asked: set[str]) -> bool:
    denied = denied_terms(clause) - LIGHT_TERMS
    return not declines(clause) and bool(denied) and 2 * len(denied & asked) >= len(denied)


def _clauses(answer: str) -> list[str]:
    return [clause for sentence in answering_sentences(answer) for clause in _CLAUSE_BREAK.split(sentence)]


def _asserts(clause: str) -> bool:
    return bool(terms(clause)) and not _ASIDE.search(clause)


def _guesses(clause: str) -> bool:
    if declines(clause) or not _asserts(clause):
        return False
    return bool(_GUESS.search(clause)) or len(terms(clause)) <= _BARE_GUESS or clause.lower().startswith(_TURNS)
