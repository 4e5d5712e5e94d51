"""A question taken apart into its question word, its noun and its clause, which is put in a statement's order."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from judgeaudit.text.english import (
    AUXILIARIES,
    BE,
    CONJUNCTIONS,
    DETERMINERS,
    DO,
    PARTICLES,
    PREPOSITIONS,
    PRONOUNS,
    VERBS,
    word_set,
)
from judgeaudit.text.inflection import (
    gerund,
    is_adverb,
    is_gerund,
    is_past,
    is_plural,
    is_possessive,
    is_verb,
    past,
    singular,
    third_person,
)
from judgeaudit.text.sentences import sentences, turn_person

_BEFORE_A_NOUN = DETERMINERS | PREPOSITIONS | word_set("and new old first last favorite favourite")
_ENDS_A_PHRASE = (
    PREPOSITIONS | CONJUNCTIONS | word_set("recently together last every each currently now lately than first most")
)
_ENDS_NO_SUBJECT = CONJUNCTIONS | PRONOUNS | {"about", "time"}
_TAKES_A_VERB = word_set("want plan decide hope like love need use try start agree offer intend promise choose going")
_TAKES_A_VERB |= word_set("manage aim look learn expect wish prefer continue forget refuse offer")
_TAKES_A_GERUND = word_set("enjoy like love start begin keep finish consider try stop be been recommend suggest")
_NEEDS_ITS_PREPOSITION = {"in": word_set("participate invest enroll interest involve"), "with": word_set("deal cope")}
_NEEDS_ITS_PREPOSITION |= {"to": word_set("listen refer belong"), "on": word_set("focus rely depend")}
_TAKES_TIME = word_set("spend")
_TAKES_A_PERSON = word_set("give gave given offer show tell told send sent teach taught buy take")


@dataclass(frozen=True, slots=True)
class Clause:
    """A statement with its answer missing, such as "Ada took … to the beach"."""

    words: tuple[str, ...]
    verb: int  # where the main verb is

    def __str__(self) -> str:
        return " ".join(self.words)

    @property
    def stranded(self) -> bool:
        """Whether it has the preposition that the answer belongs to: "Ada travelled to … in May"."""
        return self.words[-1] in PREPOSITIONS or self._strands(self.verb) or self._strands(self._after_verbs())

    def around_object(self) -> tuple[str, str] | None:
        """The words before and after the missing object, where its place is plain."""
        gap = self._gap()
        return None if gap is None else (" ".join(self.words[:gap]), " ".join(self.words[gap:]))

    def _gap(self) -> int | None:
        if self.words[-1] in PREPOSITIONS:
            later = {word.lower() for word in self.words[self.verb :]} & PRONOUNS - {"it"}
            return None if later or {"that", "which", "who"}.intersection(self.words) else len(self.words)
        if self._at(self.verb) in _ENDS_A_PHRASE:  # "you are … than Ada", "Ada was in … before Lyon"
            return self.verb + self._strands(self.verb)
        gap = self._after_verbs()
        if self._is(gap - 1, _TAKES_TIME) and is_gerund(self._at(gap)):
            return gap
        to_a_person = self._is(gap - 1, _TAKES_A_PERSON) and (self._at(gap).istitle() or self._at(gap) in {"you", "me"})
        gap += self._strands(gap) or to_a_person
        ends = self._at(gap) in _ENDS_A_PHRASE - {"that", "which", "who"} or not self._at(gap)
        return gap if ends and not self._wants_an_object_after(gap) else None

    def _strands(self, at: int) -> bool:
        word = self._at(at)
        needed = self._is(at - 1, _NEEDS_ITS_PREPOSITION.get(word, frozenset()))
        return needed or (
            word in PREPOSITIONS - {"as", "according"}
            and self._at(at + 1) in _ENDS_A_PHRASE - {"first", "most", "last"}
        )

    def _wants_an_object_after(self, gap: int) -> bool:
        """Whether a later word lacks its object, as "for" does in "a reminder for on Monday"."""
        rest = self.words[gap:]
        if any(one in PREPOSITIONS and other in PREPOSITIONS for one, other in pairwise(rest)):
            return True
        verb = self._at(gap + 1)
        return (is_gerund(verb) or verb in VERBS) and self._at(gap + 2) in PREPOSITIONS | {""}

    def _after_verbs(self) -> int:
        """The end of a chain such as "plans to start making"."""
        last = self.verb
        while True:
            following = self._at(last + 1)
            if following in PARTICLES - {"together"} or (is_gerund(following) and self._is(last, _TAKES_A_GERUND)):
                last += 1
            elif following in {"and", "or"} or (following == "to" and self._is(last, _TAKES_A_VERB)):
                last += 2
            else:
                return last + 1

    def _at(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def _is(self, position: int, verbs: frozenset[str]) -> bool:
        return self._at(position) in _inflections(verbs)


@cache
def _inflections(verbs: frozenset[str]) -> frozenset[str]:
    return verbs | {inflect(verb) for verb in verbs for inflect in (past, third_person, gerund)}


def uninvert(auxiliary: str, words: list[str]) -> Clause | None:
    """Turn "did" and "Ada go home" into "Ada went home". Gives None where the end of the subject cannot be told."""
    subject = _subject_length(auxiliary, words)
    if subject is None:
        return None
    verb = subject
    while verb < len(words) - 1 and is_adverb(words[verb]):
        verb += 1
    if auxiliary not in DO or "not" in words[subject:verb]:
        return Clause((*words[:subject], auxiliary, *words[subject:]), verb + 1)
    if not words[verb].islower() or words[verb] in _BEFORE_A_NOUN:
        return None
    inflected = [*words]
    for position in _coordinated(words, verb):
        inflected[position] = _inflect(auxiliary, words[position])
    return Clause(tuple(inflected), verb)


def _inflect(auxiliary: str, verb: str) -> str:
    if auxiliary == "do" or (verb not in VERBS and is_past(verb)):
        return verb
    return past(verb) if auxiliary == "did" else third_person(verb)


def _coordinated(words: list[str], verb: int) -> list[int]:
    """The verb, and any that shares its auxiliary."""
    later = range(verb + 2, len(words))
    joined = [at for at in later if words[at - 1] in {"and", "or"} and words[at] in VERBS]
    infinitives = [at for at in later if words[at - 1] == "to" and words[at] not in DETERMINERS and words[at].islower()]
    return [verb, *(at for at in joined if at < min(infinitives, default=len(words)))]


def _subject_length(auxiliary: str, words: list[str]) -> int | None:
    if len(words) < 2:
        return None
    if words[0].islower() and words[1] in {"to", "about", "for"} and auxiliary in BE:
        return None  # "what is special about …" has no subject to find
    if words[0].lower() in PRONOUNS and words[1] != "and":
        return 1
    names = 0
    while names < len(words) and (words[names][0].isupper() or (names and words[names] == "and")):
        names += 1
    if 0 < names < len(words) and words[names - 1] != "and" and not is_possessive(words[names - 1]):
        return None if words[names - 1].endswith(",") else names
    for position in range(1, min(len(words), 9)):
        word, previous = words[position], words[position - 1]
        if previous.endswith(",") or is_past(previous) or word.lower() in _ENDS_NO_SUBJECT:
            return None
        if previous not in _BEFORE_A_NOUN and not is_possessive(previous) and _can_follow(auxiliary, word):
            return position - is_adverb(previous)
    return None


def _can_follow(auxiliary: str, word: str) -> bool:
    if auxiliary in BE:
        return is_past(word) or is_gerund(word)
    return is_past(word) if auxiliary in {"have", "has", "had"} else word in VERBS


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
    """A question's parts. "Which games did Ada buy?" has `wh` "which", `head` "games" and `clause` "Ada bought"."""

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
    """Take the last question of a text apart. Parts that cannot be found are left blank."""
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
    """Read a statement that has a question word where its answer would stand."""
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
    """The position of an early auxiliary, or else of the verb of a question about its own subject."""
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
