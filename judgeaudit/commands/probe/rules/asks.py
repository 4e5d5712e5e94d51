"""What a question asks for, read from its wording."""

import re
from dataclasses import dataclass, replace

from judgeaudit.commands.probe.rules import english
from judgeaudit.commands.probe.rules.clauses import Clause, uninvert
from judgeaudit.commands.probe.rules.english import AUXILIARIES, BE, CONJUNCTIONS, DETERMINERS, PREPOSITIONS

LONGEST = 400  # characters: only the end of a longer question is read

_WH = r"how (?:many|much|long|often|old|far)|how|what|which|when|where|whom?|why"
_OPENING = re.compile(rf"(?i)(?:^|[,:;-] )(?:(in|on|at|for|from|to|with|during|by|around) )?({_WH})\b('s)? ?")
_REQUEST = re.compile(r"(?i).*\b(?:remind me|tell me|wondering|recall|remember|confirm)(?: of| about)?,? ")
_SORT = re.compile(r"^(?:\w+ )?(?:kinds?|types?|sorts?|forms?|styles?|pieces?|names?|titles?|one|some|amount) of ")
_OPTIONS = re.compile(r"(?:[,:]| -) (?:the one )?(.+?),? or (.+)$")
_ANY_WILL_DO = re.compile(
    r"(?i)\b(?:(?:one|some|any) of|examples?|at least|(?:name|give|list)(?: me)? (?:an?|one)"
    r"|(?:is|are) (?:an?|some\w*))\b"
)
_GUESS = re.compile(r"(?i)\b(?:could|might|would|should|potentially|name an?|can you (?:suggest|recommend))\b")
_IN_ORDER = re.compile(r"(?i)\b(?:order|sequence|chronological\w*|rank\w*|steps|respectively|earliest|first, second)\b")
_AFTER_A_NOUN = PREPOSITIONS | CONJUNCTIONS | english.PRONOUNS
_ROLES = dict.fromkeys(("place", "location", "spot", "area", "destination"), "where")
_ROLES |= dict.fromkeys(("person", "people", "friend", "instructor", "character", "artist", "player"), "who")
_TIMES = {"time", "day", "date", "week", "month", "year"}


@dataclass(frozen=True, slots=True)
class Ask:
    """In "Which board games did Ada buy?": `wh` "which", `head` "board games", `clause` "Ada bought"."""

    text: str
    wh: str = ""  # "whether" for yes or no; blank where no English question was found
    preposition: str = ""  # the one before `wh`
    head: str = ""
    clause: Clause | None = None
    subject: str = ""  # of "what is …", with `auxiliary` as its verb
    predicate: str = ""  # where the answer is the subject: "inspired Ada"
    auxiliary: str = ""
    options: tuple[str, ...] = ()  # of an either-or question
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
        return english.singular(words[-1]) if (words := self.noun_phrase) else ""

    @property
    def plural(self) -> bool:
        if self.subject:
            return self.auxiliary in {"are", "were"}
        return any(english.is_plural(word) for word in self.noun_phrase[-1:])

    @property
    def wants_several(self) -> bool:
        """A plural noun, or all that someone has done: "Where has Ada lived?"."""
        so_far = self.auxiliary in {"has", "have"} and not self.noun and self.wh in {"what", "where", "who"}
        return self.plural or so_far

    @property
    def past(self) -> bool:
        return self.auxiliary in {"did", "was", "were", "had"} or english.is_past(self.predicate.partition(" ")[0])

    @property
    def role(self) -> str:
        """Either "who" or "where", however that is put; blank for any other question."""
        return self.wh if self.wh in {"who", "where"} else _ROLES.get(self.noun, "")

    @property
    def wants_a_measure(self) -> bool:
        return self.wh.startswith("how ")

    @property
    def wants_a_time(self) -> bool:
        return self.wh == "when" or (self.wh in {"what", "which"} and bool(self.head) and self.noun in _TIMES)

    @property
    def wants_a_sort(self) -> bool:
        return bool(re.search(r"(?i)\b(?:kinds?|types?|sorts?|genres?|styles?|category)\b", self.text))

    @property
    def wants_a_name(self) -> bool:
        return bool(re.search(r"(?i)\b(?<=\W)(?:(?:nick)?name[sd]?|title[sd]?|called)\b", self.text))

    @property
    def any_will_do(self) -> bool:
        """Whether one example answers it."""
        return bool(_ANY_WILL_DO.search(self.text))

    @property
    def invites_a_guess(self) -> bool:
        """Whether answers other than the gold may be as good."""
        return bool(_GUESS.search(_REQUEST.sub("", self.text)))

    @property
    def in_order(self) -> bool:
        return bool(_IN_ORDER.search(self.text))

    def _verb_after(self, words: list[str], at: int) -> bool:
        return not self.head and english.is_past(words[at]) and words[at - 1] not in DETERMINERS and at > 1


def read_ask(question: str) -> Ask:
    text = " ".join(re.sub(r"’|(?<=\w)[`´](?=(?:s|t|d|m|re|ve|ll)\b)", "'", question[-LONGEST:]).split())
    asked = [part for part in re.split(r"(?<=[a-z)'\"]{2}[.?!])(?<!Mrs\.) (?=[A-Z])", text) if part.endswith("?")]
    core = (asked[-1] if asked else text).rstrip("?. ")
    if not _OPENING.match(core) and (request := _REQUEST.match(core)):
        core = core[request.end() :]
        core = f"what is {core}" if core.startswith(("the ", "that ")) else core
    either_or = bool(re.search(r"\bor\b(?! not$)", core))
    if not (opening := _OPENING.search(core)) or core.partition(" ")[0].lower() in AUXILIARIES:
        return _read_polar(Ask(text, either_or=either_or), core)
    ask = Ask(text, opening[2].lower().replace("whom", "who"), (opening[1] or "").lower())
    rest = ("is " if opening[3] else "") + core[opening.end() :]
    if either_or and ask.wh in {"which", "what", "who"}:
        if options := _OPTIONS.search(rest):
            ask = replace(ask, options=(*options[1].split(", "), options[2]))
            rest = rest[: options.start()]
        ask = replace(ask, either_or=bool(options) or ask.wh != "what")
    # Two questions in one cannot be said back as one statement.
    whole = len(asked) < 2 and not re.search(rf"(?i)\b(?:and|or) (?:{_WH})\b", rest)
    whole &= bool(ask.options) or not ask.either_or  # nor can one whose options are still in it
    # With no capitals, "i" and "my" are as likely to be part of a title.
    ask = _read_rest(ask, (rest if text.islower() else english.turn_person(rest)).split())
    if (
        text.islower()
        and ask.clause
        and ask.auxiliary not in english.DO
        and len(ask.clause.words) > ask.clause.verb + 1
    ):
        whole = False  # with no capitals to show where a name ends, only a verb that comes last is sure
    return ask if whole else replace(ask, clause=None, subject="", predicate="")


def _read_polar(ask: Ask, core: str) -> Ask:
    for part in (core, core.partition(", ")[2]):
        auxiliary, _, rest = part.partition(" ")
        if auxiliary.lower() in AUXILIARIES:
            auxiliary = auxiliary.lower().replace("am", "are")
            clause = uninvert(auxiliary, english.turn_person(rest.removesuffix(" or not")).split())
            return replace(ask, wh="whether", auxiliary=auxiliary, clause=None if ask.either_or else clause)
    return ask


def _read_rest(ask: Ask, words: list[str]) -> Ask:
    verb = _first_verb(words)
    if verb is None:
        return replace(ask, head=words[0]) if words and words[0] in _TIMES else ask
    if subject := _own_subject(words[:verb]):  # "remind me what year the bridge opened"
        return replace(ask, head=" ".join(words[: subject[0]]))
    ask = replace(ask, head=" ".join(words[:verb]))
    auxiliary, rest = words[verb], words[verb + 1 :]
    if auxiliary not in AUXILIARIES or (rest and auxiliary not in english.DO and _continues_a_verb(rest[0])):
        return replace(ask, predicate=" ".join(words[verb:]), auxiliary=auxiliary)
    ask = replace(ask, auxiliary=auxiliary)
    if not rest:
        return replace(ask, head="", subject=ask.head) if auxiliary in BE else ask
    if auxiliary in BE and _is_noun_phrase(ask, rest):
        return replace(ask, subject=" ".join(rest))
    clause = uninvert("were" if (auxiliary, rest[0]) == ("was", "you") else auxiliary, rest)
    return replace(ask, clause=clause)


def _own_subject(words: list[str]) -> list[int]:
    """Where a subject may begin before the verb, as it does in a question that is not inverted."""
    return [
        at
        for at, (previous, word) in enumerate(zip(["", *words], words, strict=False))
        if word.lower() in english.PRONOUNS
        or (word in DETERMINERS and previous not in PREPOSITIONS | {"and", "or"})
        or (word.istitle() and previous in _TIMES)
    ]


def _first_verb(words: list[str]) -> int | None:
    """An auxiliary if one comes soon; else the verb of a question about its own subject."""
    for at, word in enumerate(words[:10]):
        if word in AUXILIARIES or (at == 0 and english.is_past(word) and not word.endswith("ed")):
            return at
        if word in CONJUNCTIONS or (at == 0 and english.is_verb(word) and not AUXILIARIES.intersection(words[:4])):
            break
    return next((at for at, word in enumerate(words[:5]) if english.is_verb(word)), None)


def _continues_a_verb(word: str) -> bool:
    return word == "be" or word in PREPOSITIONS or english.is_past(word) or english.is_gerund(word)


def _is_noun_phrase(ask: Ask, words: list[str]) -> bool:
    """Whether all that follows "is" names one thing, as in "what is Ada's favourite film"."""
    opens = words[0] in DETERMINERS | {"one", "something"} or any(map(english.is_possessive, words[:3]))
    if not opens or words[-1] in PREPOSITIONS or {"called", "named", "about"} & set(words[:7]):
        return False
    if (ask.wh in {"what", "which", "who"} and not ask.head) or words[2:3] == ["time"]:
        return True
    return not any(english.is_past(word) or english.is_gerund(word) for word in words[2:])
