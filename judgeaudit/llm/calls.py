"""What goes to a model, what comes back, and how to find the JSON in it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from judgeaudit.records import Record

CUT_OFF = "the reply was cut off"
REFUSED = "the model refused"
FILTERED = "the provider filtered the reply"
UNREADABLE = "the reply could not be read"

_OPENING = re.compile(r'\{\s*"')
_THOUGHT = re.compile(r"\s*<(think|thinking|thought)>", re.IGNORECASE)
_END_OF_THOUGHT = re.compile(r"^</think>", re.MULTILINE)


class Request(Record):
    """One prompt for one model."""

    model: str  # ENDPOINT:MODEL, such as openai:gpt-5.4-mini
    prompt: str
    system: str | None = None
    examples: tuple[tuple[str, str], ...] = ()  # sent before the prompt as earlier turns: the user's, then the model's
    reply_schema: dict[str, Any] | None = None  # every object closed, every field required
    max_tokens: int = 4096  # a model's hidden reasoning counts against this
    reasoning_effort: str | None = None
    logprobs: bool = False  # whether to ask for `Reply.logprobs`
    run: int = 0  # repeats of one request are cached apart

    @property
    def turns(self) -> list[dict[str, str]]:
        """List the examples and then the prompt, as the messages of a chat."""
        texts = [*(text for example in self.examples for text in example), self.prompt]
        return [{"role": "assistant" if at % 2 else "user", "content": text} for at, text in enumerate(texts)]

    @property
    def chat_text(self) -> str:
        """Return the text of the whole chat, without the schema."""
        return f"{self.system or ''}{''.join(map(''.join, self.examples))}{self.prompt}"

    @property
    def text(self) -> str:
        """Return all the text that is billed as input."""
        return self.chat_text + (json.dumps(self.reply_schema) if self.reply_schema else "")


@dataclass(frozen=True, slots=True)
class Failure:
    """No usable reply was had. The reason is a cause, then any detail after a colon."""

    reason: str
    was_sent: bool = field(default=True, compare=False)  # False for a call that was held back, or still waits


class Unreadable(Exception):  # noqa: N818
    """A reader of replies raises this to say why this one cannot be used."""


WAITING = Failure("waiting for its batch", was_sent=False)


class Tokens(NamedTuple):
    input: int = 0
    output: int = 0  # with the reasoning
    cached_input: int = 0  # the part of `input` that the provider bills at less
    cache_written: int = 0  # the part that it bills at more


@dataclass(frozen=True, slots=True)
class Reply:
    """What a provider answered, and the tokens that it billed."""

    text: str
    tokens: Tokens = Tokens()  # noqa: RUF009
    fault: str | None = None  # why the text must not be read: refused, filtered or cut off
    served_by: str | None = None  # the model's version, as the provider names it
    sdk: str = ""
    omitted: tuple[str, ...] = ()  # parameters that the model does not take
    max_tokens: int | None = None  # the cap that was sent, where it was below the request's
    logprobs: dict[str, float] | None = None  # of the likeliest first tokens, if asked for and the server gives them


class Usage(Record):
    """What this run was billed for. A reply from the cache adds to `cached` alone."""

    calls: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0  # US dollars; None where a price is unknown


class JsonSpan(NamedTuple):
    start: int
    end: int
    value: dict[str, Any] | None  # None where the object is broken or cut off


def json_objects(text: str) -> list[dict[str, Any]]:
    """Return the outermost whole objects in a reply, whether they are bare, fenced or among prose.

    Raises `Unreadable` where an object gives one field two values.
    """
    return [span.value for span in json_spans(without_thinking(text)) if span.value is not None]


def json_spans(text: str) -> Iterator[JsonSpan]:
    """Yield each outermost object in the text, with its place."""
    position = 0
    while opening := _OPENING.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            value, position = None, max(error.pos, opening.end())  # Nothing inside a broken object counts.
        except (RecursionError, ValueError):
            value, position = None, len(text)
        yield JsonSpan(opening.start(), position, value)


def without_thinking(text: str) -> str:
    """Remove the reasoning that some servers leave in front of a model's reply."""
    if thought := _THOUGHT.match(text):
        _, closed, reply = text.rpartition(f"</{thought[1]}>")
        if not closed:
            raise Unreadable("it ends inside the model's reasoning")
        return reply
    return _END_OF_THOUGHT.split(text)[-1]  # Some chat templates open the thought themselves.


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs) and any(fields[name] != value for name, value in pairs):
        raise Unreadable("it gives one field two values")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unambiguous, strict=False)
