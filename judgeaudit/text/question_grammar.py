"""A question taken apart: its question word, the noun that goes with it, and the clause that follows."""

import re
from dataclasses import dataclass, replace

from judgeaudit.text.clauses import Clause, uninvert
from judgeaudit.text.english import AUXILIARIES, BE, CONJUNCTIONS, DETERMINERS, DO, PREPOSITIONS, PRONOUNS
from judgeaudit.text.inflection import is_gerund, is_past, is_plural, is_possessive, is_verb, singular
from judgeaudit.text.sentences import sentences
from judgeaudit.text.wording import turn_person

LONGEST = 400  # characters: only the end of a longer question is read

REQUEST = re.compile(  # "Can you remind me"
    r"(?i)^.*\b(?:remind me|tell me|wondering|recall|remember|confirm)(?: of| about)?,? "
)
_HOW = r"how (?:many|much|long|often|old|far|tall|high|big|fast|deep|heavy)"  # "how many"
_WH = rf"{_HOW}|how|what|which|when|where|whom?|whose|why"
# "In which", "After the trip, what's"
_OPENING = re.compile(rf"(?i)(?:^|[,:;-] )(?:(in|on|at|for|from|to|with|during|by|around) )?({_WH})\b('s)? ?")
# "The treaty was signed in what year", "It was written by whom"
_IN_PLACE = re.compile(rf"(?i)\b({_HOW}|what|which(?= (?!is|are|was|were|ha[sd])\w+)|(?:when|where|whom?)$)\b ?(.*)")
_APOSTROPHE = re.compile(r"’|(?<=\w)[`´](?=(?:s|t|d|m|re|ve|ll)\b)")  # "Ada´s"
_OR = re.compile(r"\bor\b(?! not$)")  # "tea or coffee"
_ANOTHER_QUESTION = re.compile(rf"(?i)\b(?:and|or) (?:{_WH})\b")  # "and why"
# "favourite kind of"
_SORT = re.compile(r"^(?:\w+ )?(?:kinds?|types?|sorts?|forms?|styles?|pieces?|names?|titles?|one|some|amount) of ")
_ALTERNATIVES = re.compile(r"(?:[,:]| -) (?:the one )?(.+?),? or (.+)$")  # ", the cat or the dog"
_AFTER_A_NOUN = PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | PRONOUNS
_TIMES = {"time", "day", "date", "week", "month", "year"}


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """In "Which board games did Ada buy?": `wh` "which", `head` "board games", `clause` "Ada bought"."""

    wh: str = ""  # "whether" for yes or no; blank where no English question was found
    preposition: str = ""  # the one before `wh`
    following: str = ""  # all that comes after `wh`
    head: str = ""
    clause: Clause | None = None
    subject: str = ""  # of "what is …", with `auxiliary` as its verb
    predicate: str = ""  # where the answer is the subject: "inspired Ada"
    auxiliary: str = ""
    alternatives: tuple[str, ...] = ()  # of an either-or question
    either_or: bool = False

    @property
    def noun_phrase(self) -> list[str]:
        """The words that name what is wanted, without "kind of" or what follows their noun."""
        named = self.head or (self.subject if self.wh in {"what", "which"} else "")
        words = _SORT.sub("", re.sub(r"^(?:the|of) ", "", named.lower())).split()
        stops = (at for at, word in enumerate(words) if at and (word in _AFTER_A_NOUN or self._verb_after(words, at)))
        return words[: next(stops, len(words))]

    @property
    def noun(self) -> str:
        return singular(words[-1]) if (words := self.noun_phrase) else ""

    @property
    def plural(self) -> bool:
        if self.subject:
            return self.auxiliary in {"are", "were"}
        return any(is_plural(word) for word in self.noun_phrase[-1:])

    def _verb_after(self, words: list[str], at: int) -> bool:
        return not self.head and is_past(words[at]) and words[at - 1] not in DETERMINERS and at > 1


def parse_question(question: str) -> Grammar:
    text = " ".join(_APOSTROPHE.sub("'", question[-LONGEST:]).split())
    asked = [sentence for sentence in sentences(text) if sentence.endswith("?")]
    core = (asked[-1] if asked else text).rstrip("?. ")
    if not _OPENING.match(core) and (request := REQUEST.match(core)):
        core = core[request.end() :]
        core = f"what is {core}" if core.startswith(("the ", "that ")) else core
    either_or = bool(_OR.search(core))
    if not (opening := _OPENING.search(core)) or core.partition(" ")[0].lower() in AUXILIARIES:
        return _read_polar(core, either_or) or _read_in_place(core, either_or)
    rest = ("is " if opening[3] else "") + core[opening.end() :]
    parsed = Grammar(wh=_question_word(opening[2]), preposition=(opening[1] or "").lower(), following=rest)
    if either_or and parsed.wh in {"which", "what", "who"}:
        if options := _ALTERNATIVES.search(rest):
            parsed = replace(parsed, alternatives=(*options[1].split(", "), options[2]))
            rest = rest[: options.start()]
        parsed = replace(parsed, either_or=bool(options) or parsed.wh != "what")
    # Two questions in one cannot be said back as one statement, and "whose" would need a possessive.
    whole = len(asked) < 2 and parsed.wh != "whose" and not _ANOTHER_QUESTION.search(rest)
    whole &= bool(parsed.alternatives) or not parsed.either_or  # nor can one whose options are still in it
    # With no capitals, "i" and "my" are as likely to be part of a title.
    parsed = _read_rest(parsed, (rest if text.islower() else turn_person(rest)).split())
    if (
        text.islower()
        and parsed.clause
        and parsed.auxiliary not in DO
        and len(parsed.clause.words) > parsed.clause.verb + 1
    ):
        whole = False  # with no capitals to show where a name ends, only a verb that comes last is sure
    return parsed if whole else replace(parsed, clause=None, subject="", predicate="")


def _read_polar(core: str, either_or: bool) -> Grammar | None:
    for part in (core, core.partition(", ")[2]):
        auxiliary, _, rest = part.partition(" ")
        if auxiliary.lower() in AUXILIARIES:
            auxiliary = auxiliary.lower().replace("am", "are")
            clause = uninvert(auxiliary, turn_person(rest.removesuffix(" or not")).split())
            return Grammar(wh="whether", auxiliary=auxiliary, clause=None if either_or else clause, either_or=either_or)
    return None


def _read_in_place(core: str, either_or: bool) -> Grammar:
    """A statement with a question word where the answer would stand."""
    if not (found := _IN_PLACE.search(core)):
        return Grammar(either_or=either_or)
    return Grammar(wh=_question_word(found[1]), following=found[2], head=found[2], either_or=either_or)


def _question_word(written: str) -> str:
    return written.lower().replace("whom", "who")


def _read_rest(parsed: Grammar, words: list[str]) -> Grammar:
    verb = _first_verb(words)
    if verb is None:
        return replace(parsed, head=words[0]) if words and words[0] in _TIMES else parsed
    if subject := _own_subject(words[:verb]):  # "remind me what year the bridge opened"
        return replace(parsed, head=" ".join(words[: subject[0]]))
    parsed = replace(parsed, head=" ".join(words[:verb]))
    auxiliary, rest = words[verb], words[verb + 1 :]
    if auxiliary not in AUXILIARIES or (rest and auxiliary not in DO and _continues_a_verb(rest[0])):
        return replace(parsed, predicate=" ".join(words[verb:]), auxiliary=auxiliary)
    parsed = replace(parsed, auxiliary=auxiliary)
    if not rest:
        return replace(parsed, head="", subject=parsed.head) if auxiliary in BE else parsed
    if auxiliary in BE and _is_noun_phrase(parsed, rest):
        return replace(parsed, subject=" ".join(rest))
    clause = uninvert("were" if (auxiliary, rest[0]) == ("was", "you") else auxiliary, rest)
    return replace(parsed, clause=clause)


def _own_subject(words: list[str]) -> list[int]:
    """Where a subject may begin before the verb, as it does in a question that is not inverted."""
    return [
        at
        for at, (previous, word) in enumerate(zip(["", *words], words, strict=False))
        if word.lower() in PRONOUNS
        or (word in DETERMINERS and previous not in PREPOSITIONS | {"and", "or"})
        or (word.istitle() and previous in _TIMES)
    ]


def _first_verb(words: list[str]) -> int | None:
    """An auxiliary if one comes soon; else the verb of a question about its own subject."""
    for at, word in enumerate(words[:10]):
        if word in AUXILIARIES or (at == 0 and is_past(word) and not word.endswith("ed")):
            return at
        if word in CONJUNCTIONS or (at == 0 and is_verb(word) and not AUXILIARIES.intersection(words[:4])):
            break
    return next((at for at, word in enumerate(words[:5]) if is_verb(word)), None)


def _continues_a_verb(word: str) -> bool:
    return word == "be" or word in PREPOSITIONS or is_past(word) or is_gerund(word)


def _is_noun_phrase(parsed: Grammar, words: list[str]) -> bool:
    """Whether all that follows "is" names one thing, as in "what is Ada's favourite film"."""
    opens = words[0] in DETERMINERS | {"one", "something"} or any(map(is_possessive, words[:3]))
    if not opens or words[-1] in PREPOSITIONS or {"called", "named", "about"} & set(words[:7]):
        return False
    if (parsed.wh in {"what", "which", "who"} and not parsed.head) or words[2:3] == ["time"]:
        return True
    return not any(is_past(word) or is_gerund(word) for word in words[2:])
