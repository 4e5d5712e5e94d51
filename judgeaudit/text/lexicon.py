"""Kinds of thing (cities, instruments, relatives), and where a text mentions one. The words are in `lexicon.yaml`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from judgeaudit.text import stems
from judgeaudit.text.inflection import plural

_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    """A kind of thing that questions ask for. The top of `lexicon.yaml` explains its fields."""

    name: str
    answers: str
    cues: frozenset[str]
    alike: bool
    counted: bool
    describes: bool
    things: list["Thing"] = field(default_factory=list, repr=False)

    @property
    def is_proper(self) -> bool:
        """Whether its things are names."""
        return not self.things[0].name.islower()


@dataclass(frozen=True, slots=True, eq=False)
class Thing:
    kind: Kind
    group: str  # also its vague description
    name: str
    stems: frozenset[str]

    def excludes(self, other: "Thing") -> bool:
        """Whether an answer that names this cannot be taken to mean the other."""
        return self is not other and not (self.kind is other.kind and self.kind.alike and self.group == other.group)


@dataclass(frozen=True, slots=True)
class Mention:
    """A place where a text names a thing."""

    thing: Thing
    start: int
    end: int
    plural: bool


class Lexicon:
    def __init__(self, content: dict[str, Any]) -> None:
        self.kinds: dict[str, Kind] = {}
        self.asked: dict[str, Kind] = {}  # by the noun that asks for one
        self.names = {sort: _split(names) for sort, names in content["names"].items()}
        self.wording: dict[str, list[str]] = content["wording"]
        self._topics = {stem: topic for topic, words in content["topics"].items() for stem in stems(words)}
        self.doers: dict[str, str] = {stem: doer for doer, verbs in content["doers"].items() for stem in stems(verbs)}
        self._spellings: dict[tuple[str, ...], list[tuple[Thing, bool]]] = defaultdict(list)
        for name, fields in content["kinds"].items():
            self._add(name, fields)
        self._longest = {spelling[0]: len(spelling) for spelling in sorted(self._spellings, key=len)}  # by first word

    def mentions(self, text: str) -> Iterator[Mention]:
        """Find every mention, by the longest name at each place. A word of two kinds gives a mention for each."""
        tokens = list(_TOKEN.finditer(text))
        free = 0
        for at, token in enumerate(tokens):
            if at < free or (opener := token[0].lower()) not in self._longest:
                continue
            for end in range(min(at + self._longest[opener], len(tokens)), at, -1):
                if found := self._named(text, tokens[at:end]):
                    free = end
                    yield from found
                    break

    def topic(self, text: str, besides: frozenset[str]) -> str | None:
        """Name what the text is mostly about, apart from the stems given. One word alone may have another sense."""
        counts = Counter(self._topics[stem] for stem in stems(text) if stem in self._topics and stem not in besides)
        return next((topic for topic, count in counts.most_common(1) if count > 1), None)

    def _named(self, text: str, tokens: list[re.Match[str]]) -> list[Mention]:
        start, end = tokens[0].start(), tokens[-1].end()
        entries = self._spellings.get(tuple(token[0].lower() for token in tokens), [])
        # A proper name needs its capital: "turkey" and "us" are no countries.
        return [
            Mention(thing, start, end, plural)
            for thing, plural in entries
            if thing.name.islower() or not text[start:end].islower()
        ]

    def _add(self, name: str, fields: dict[str, Any]) -> None:
        cues = frozenset(stems(fields.get("cues", "")))
        flags = {flag: fields.get(flag, False) for flag in ("alike", "counted", "describes")}
        kind = Kind(name, fields.get("answers", ""), cues, **flags)
        self.kinds[name] = kind
        self.asked |= dict.fromkeys(_split(fields.get("asked", "")), kind)
        for group, things in fields["groups"].items():
            for spellings in (entry.split("/") for entry in _split(things)):
                kind.things.append(thing := Thing(kind, group, spellings[0], frozenset(stems(spellings[0]))))
                for spelling in spellings:
                    key = tuple(_TOKEN.findall(re.sub(r"^an? ", "", spelling.lower())))
                    self._spellings[key].append((thing, False))
                    if kind.counted:
                        self._spellings[*key[:-1], plural(key[-1])].append((thing, True))


def _split(listed: str) -> list[str]:
    return listed.split(", ") if listed else []


@cache
def lexicon() -> Lexicon:
    return Lexicon(yaml.safe_load(files(__package__).joinpath("lexicon.yaml").read_bytes()))
