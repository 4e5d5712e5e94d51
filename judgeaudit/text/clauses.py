"""What follows a question word, put back into the order of a statement."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from judgeaudit.text.english import (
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
from judgeaudit.text.inflection import gerund, is_adverb, is_gerund, is_past, is_possessive, past, third_person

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
        """As "for" does in "a reminder for on Monday", and "opening" in "working on opening"."""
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
    """From "did" and "Ada go home", "Ada went home". None where the subject's end cannot be told."""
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
