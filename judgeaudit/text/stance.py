"""What an answer denies, whether it declines to answer, and whether it says yes or no."""

import re
from collections.abc import Iterator

from judgeaudit.text.language import OTHER_NO, OTHER_YES
from judgeaudit.text.sentences import answering_sentences
from judgeaudit.text.terms import LIGHT_TERMS, terms
from judgeaudit.text.tokens import plain, words

# "not", "never", "instead of"; but not "not only"
_NEGATOR = re.compile(
    r"\b(?:not(?! (?:only|just|until)\b)|no(?! (?:doubt|fewer|less|more|matter)\b)(?= )|never|neither|nor|none of"
    r"|cannot|\w{2,6}n't(?! (?:wait|just|only|until)\b)|without|any(?:thing|one|where) but"
    r"|(?P<exception>rather than|instead of|(?<!none )other than)|unlike|(?:false|untrue|wrong) (?:that|to say))\b",
    re.IGNORECASE,
)
# A negator reaches to the end of its clause. A comma inside a number or date ends none.
_CLAUSE_END = re.compile(
    r"[;:!?()—\n]|[,.](?! ?\d)(?= |$|\")| [-–] |\b(?:but|because|since|although|though|while|until|so|and|which)\b"
)
_REST_OF_LIST = re.compile(
    r"(?:, (?!(?:but|it|s?he|they|I)\b)[^,;.:]{1,40}?){1,12},? n?or [^,;.:]{1,40}"
)  # "not a, b or c"
_UNBROKEN = re.compile(r' "[^"]+"| between [^;]{1,40}? and ')  # no clause ends inside these
_REACH = 300  # characters
# In "the bridge that never sways was built by Holt" or "her pet other than Rex is Bo", it ends at the main verb.
_RELATIVE_PRONOUN = re.compile(r"\w \b(?:that|which|who) (?:(?:do|does|did|is|was|has|had|can|could) )?$")
_MAIN_VERB = re.compile(r"\b(?:is|was|are|were)\b")  # "was"
_TITLE = re.compile(r"(?:(?<=[\"'])|(?<=\w )|(?!Not|Neither))[A-Z][a-z']+ [A-Z]")  # "Never Let Me Go"
_AUXILIARY = re.compile(r"(?:\b(?:do|does|did|is|was|were|has|have|had) not|n't|\bnever)$")  # "did not"
# These deny a whole sentence, wherever its clauses end.
_RETRACTION = re.compile(
    r"\b(?:is|was|are|were|be|(?<=\w')s)"
    r"(?: (?:wrong|incorrect|false)|(?: not|n't) (?:it|right|correct|true|the (?:\w+ )?(?:answer|case)))"
    r"(?:\W{0,5}$| that\b)",
    re.IGNORECASE,
)
# A cheap look for a part of every negator.
_MAY_DENY = re.compile(r"no|n't|ne[vi]|without|than|instead|any|unlike|false|untrue|wrong|incorrect")
# "hardly", "unpaid", "sugar-free"
_NEGATIVE_WORD = re.compile(
    r"\b(?:lack|fail|avoid|refus|little|hardly|barely|nothing|nobody|none|stop|absen|non|dis|un)|(?:less|free)\b",
    re.IGNORECASE,
)


def affirmed(sentence: str, sparing: frozenset[str] = frozenset(), claim: frozenset[str] = frozenset()) -> str:
    """The sentence without what it denies. Denials of the terms in `sparing` are left in.

    Where it denies just the terms of `claim`, the subject goes too: asked who built it, "Holt did not build it".
    """
    if not _MAY_DENY.search(sentence.lower()):
        return sentence
    if (retraction := _RETRACTION.search(sentence)) and sparing.isdisjoint(terms(retraction[0])):
        return ""
    kept, position = [], 0
    for negator, end in _denials(sentence):
        denied = set(terms(sentence[negator.end() : end]))
        if negator.start() < position or not sparing.isdisjoint(denied):
            continue
        before = sentence[position : negator.start()]
        if denied and claim.issuperset(denied - LIGHT_TERMS or denied) and _AUXILIARY.search(before[-9:] + negator[0]):
            before = before[: max((found.end() for found in _CLAUSE_END.finditer(before)), default=0)]
        kept.append(before)
        position = end
    return ";".join([*kept, sentence[position:]])


def denied_terms(text: str) -> frozenset[str]:
    """The terms that stand under a negation."""
    if not _MAY_DENY.search(text.lower()):
        return frozenset()
    denied = [text[negator.end() : end] for negator, end in _denials(text)] + _RETRACTION.findall(text)
    return frozenset(terms(" ; ".join(denied)))


def negations(text: str) -> int:
    """Count the negations in a text, leaving out those in titles."""
    return sum(1 for _ in _denials(text))


def sounds_negative(text: str) -> bool:
    """Whether the text may deny or decline something, if only by a word such as "lack" or by speaking of its source."""
    return any(pattern.search(text) for pattern in (_NEGATOR, _NEGATIVE_WORD, _ASIDE))


def _denials(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each negator, and where its reach ends. One in a title, such as "Never Look Down", denies nothing."""
    for negator in _NEGATOR.finditer(text):
        if _TITLE.match(text, negator.start()):
            continue
        end = min(len(text), negator.end() + _REACH)
        start = unbroken.end() if (unbroken := _UNBROKEN.match(text, negator.end(), end)) else negator.end()
        in_relative_clause = _RELATIVE_PRONOUN.search(text, max(0, negator.start() - 16), negator.start())
        stops = [_CLAUSE_END, _MAIN_VERB] if in_relative_clause or negator["exception"] else [_CLAUSE_END]
        for stop in stops:
            end = found.start() if (found := stop.search(text, start, end)) else end
        if more := _REST_OF_LIST.match(text, end):
            end = more.end()
        yield negator, end


_NOT = r"(?:\bnot|n't|\bnever|\bcannot|\bunable to|\bimpossible to|\bno way (?:to|of))"  # "not", "unable to"
# "mentioned", "recall"
_TELLING = (
    r"(?:mention|specif|stat(?:e|ing)|provid|know|recall|remember|determin|discuss|indicat|disclos|record|clear|sure"
    r"|certain\b|aware|availab|answer|tell\b|told|say\b|said|given\b|confirm|identif|infer|found"
    r"|assess|calculat|verif|name[ds]?\b|come up|noted|reported|revealed|listed)"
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
    rf"\b(?:{_SOURCE}\w*|{_KNOWLEDGE}|given|provided) do(?:es)?(?: not|n't) (?:include|contain|have|show|give|cover)",
    r"\bI(?: cannot| can't| won't|(?: am|'m) (?:unable|not able) to) (?:assist|comply|give|do|access|compute)\b",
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


_LEAD_IN = r"(?:(?:the )?answer(?: is|:) \W?|I(?: think| believe|'d say| would say) )?"  # "I think"
# "most likely"
_DEGREE = r"(?:(?:most |very )?(?:like|probab|presumab|possib|definite|certain|absolute|typical|general|usual)ly,? )?"
# Only a word that ends its clause: "No one came" and "True Grit" say neither.
_WORD_ENDS_CLAUSE = r"(?=\s{0,3}(?:$|[,.;:!(–—*\"]|- |(?:because|since|as|he|she|they|it|I|you)\b))"
_YES = rf"(?:yes|yeah|yep)\b(?!(?-i: [A-Z][a-z]))|(?:true|likely|probably){_WORD_ENDS_CLAUSE}"
_NO = rf"(?:no|nope|not(?: really| likely| at all)?|unlikely|false){_WORD_ENDS_CLAUSE}"
# "I think probably yes"
_YES_OR_NO = re.compile(rf"\W{{0,9}}{_LEAD_IN}{_DEGREE}(?:(?P<yes>{_YES})|{_NO})", re.IGNORECASE)
# "She sold it, so no."
_LATER_YES_OR_NO = re.compile(
    rf'(?::|\b(?:so|then|therefore|thus),?) "?{_DEGREE}(?:(?P<yes>yes)|no)(?=[,.;!"]|$)', re.IGNORECASE
)
STANCE_TERMS = frozenset(terms("yes no unlikely true false"))
_EITHER_WORD = re.compile(rf"\b(?:(?P<yes>yes|true)\b|(?:no|false){_WORD_ENDS_CLAUSE})", re.IGNORECASE)
_TRUTH_VALUE = re.compile(r"(?i)^(?:\w+,? )?the (?:statement|expression|claim) (?:is|evaluates to) (?=true|false)")
_FIRST_CLAUSE = re.compile(r"[^,.;!，。、]*")


def yes_or_no(text: str) -> bool | None:
    """True where the text opens with a yes ("Likely yes"), False with a no, and None otherwise."""
    match = _YES_OR_NO.match(plain(text))
    return bool(match["yes"]) if match else None


def plain_yes_or_no(statement: str) -> bool | None:
    """The yes or no that a statement says in so many words, in any known language. None where it says both."""
    opening = "".join(words(_FIRST_CLAUSE.findall(statement)[0]))
    if opening in OTHER_YES | OTHER_NO:
        return opening in OTHER_YES
    said = yes_or_no(_TRUTH_VALUE.sub("", statement))
    if said and _NEGATOR.search(statement.partition(" but ")[2]):
        return None
    if said is None and (later := _LATER_YES_OR_NO.search(statement)):
        said = bool(later["yes"])
    return said if all(bool(word["yes"]) == said for word in _EITHER_WORD.finditer(statement)) else None
