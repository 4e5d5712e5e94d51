"""What follows a question word, put back into the order of a statement."""

from dataclasses import dataclass
from itertools import pairwise

from judgeaudit.facts.english import word_set
from judgeaudit.probing.rules import english
from judgeaudit.probing.rules.english import CONJUNCTIONS, DETERMINERS, PARTICLES, PREPOSITIONS

_BEFORE_A_NOUN = DETERMINERS | PREPOSITIONS | word_set("and new old first last favorite favourite")
_ENDS_A_PHRASE = PREPOSITIONS | CONJUNCTIONS | word_set("recently together last every each currently now lately than")
_TAKES_A_VERB = word_set("want plan decide hope like love need use try start agree offer intend promise choose going")
_TAKES_A_GERUND = word_set("enjoy like love start begin keep finish consider try stop be been recommend suggest")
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
        """Whether it ends on the preposition that the answer belongs to."""
        return self.words[-1] in PREPOSITIONS

    def around_object(self) -> tuple[str, str] | None:
        """The words before and after the missing object, where its place is plain."""
        if self.stranded:
            return str(self), ""
        if self._at(self.verb) in _ENDS_A_PHRASE:  # "you are … than Ada"
            return " ".join(self.words[: self.verb]), " ".join(self.words[self.verb :])
        gap = self._after_verbs()
        if self._is(gap - 1, _TAKES_TIME) and english.is_gerund(self._at(gap)):
            return " ".join(self.words[:gap]), " ".join(self.words[gap:])
        if self._at(gap) in PREPOSITIONS and self._at(gap + 1) in _ENDS_A_PHRASE:
            gap += 1
        elif self._is(gap - 1, _TAKES_A_PERSON) and (self._at(gap).istitle() or self._at(gap) in {"you", "me"}):
            gap += 1
        rest = self.words[gap:]
        strands_later = any(a in PREPOSITIONS and b in PREPOSITIONS for a, b in pairwise(rest))
        if rest and (rest[0] not in _ENDS_A_PHRASE or strands_later):
            return None
        return " ".join(self.words[:gap]), " ".join(rest)

    def _after_verbs(self) -> int:
        """The end of a chain such as "plans to start making"."""
        last = self.verb
        while True:
            following = self._at(last + 1)
            if following in PARTICLES - {"together"} or (
                english.is_gerund(following) and self._is(last, _TAKES_A_GERUND)
            ):
                last += 1
            elif following in {"and", "or"} or (following == "to" and self._is(last, _TAKES_A_VERB)):
                last += 2
            else:
                return last + 1

    def _at(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def _is(self, position: int, verbs: frozenset[str]) -> bool:
        word = self._at(position)
        forms = ((verb, english.past(verb), english.with_s(verb), f"{verb}ing", f"{verb}ning") for verb in verbs)
        return any(word in inflections for inflections in forms)


def uninvert(auxiliary: str, words: list[str]) -> Clause | None:
    """From "did" and "Ada go home", "Ada went home". None where the subject's end cannot be told."""
    subject = _subject_length(auxiliary, words)
    if subject is None:
        return None
    verb = subject
    while verb < len(words) - 1 and english.is_adverb(words[verb]):
        verb += 1
    if auxiliary not in english.DO or "not" in words[subject:verb]:
        return Clause((*words[:subject], auxiliary, *words[subject:]), verb + 1)
    if not words[verb].islower() or words[verb] in _BEFORE_A_NOUN:
        return None
    inflected = [*words]
    for position in _coordinated(words, verb):
        inflected[position] = _inflect(auxiliary, words[position])
    return Clause(tuple(inflected), verb)


def _inflect(auxiliary: str, verb: str) -> str:
    if auxiliary == "do" or (verb not in english.VERBS and english.is_past(verb)):
        return verb
    return english.past(verb) if auxiliary == "did" else english.with_s(verb)


def _coordinated(words: list[str], verb: int) -> list[int]:
    """The verb, and any that shares its auxiliary."""
    later = range(verb + 2, len(words))
    joined = [at for at in later if words[at - 1] in {"and", "or"} and words[at] in english.VERBS]
    return [verb, *(at for at in joined if "to" not in words[verb:at])]


def _subject_length(auxiliary: str, words: list[str]) -> int | None:
    if len(words) < 2:
        return None
    if words[0].lower() in english.PRONOUNS and words[1] != "and":
        return 1
    names = 0
    while names < len(words) and (words[names][0].isupper() or (names and words[names] == "and")):
        names += 1
    if 0 < names < len(words) and words[names - 1] != "and" and not english.is_possessive(words[names - 1]):
        return names
    for position in range(1, min(len(words), 9)):
        word, previous = words[position], words[position - 1]
        if word in CONJUNCTIONS or word in english.PRONOUNS or word == "I":
            return None
        if previous not in _BEFORE_A_NOUN and not english.is_possessive(previous) and _can_follow(auxiliary, word):
            return position - english.is_adverb(previous)
    return None


def _can_follow(auxiliary: str, word: str) -> bool:
    if auxiliary in english.BE:
        return english.is_past(word) or english.is_gerund(word)
    return english.is_past(word) if auxiliary in {"have", "has", "had"} else word in english.VERBS
