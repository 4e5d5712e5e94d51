"""What goes to a model and what comes back."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from judgeaudit.records import Record


class Request(Record):
    model: str  # ENDPOINT:MODEL, such as openai:gpt-5.4-mini
    prompt: str
    system: str | None = None
    reply_schema: dict[str, Any] | None = None  # every object closed, every field required
    max_tokens: int = 4096  # a model's hidden reasoning counts against this
    reasoning_effort: str | None = None
    logprobs: bool = False  # whether to ask for `Reply.logprobs`
    run: int = 0  # repeats of one request are cached apart

    @property
    def text(self) -> str:
        """All that is billed as input."""
        return f"{self.system or ''}{self.prompt}{json.dumps(self.reply_schema) if self.reply_schema else ''}"


@dataclass(frozen=True, slots=True)
class Failure:
    """No usable reply was had. The reason is a cause, then any detail after a colon."""

    reason: str


class Unreadable(Exception):  # noqa: N818
    """Raised by a reader of replies, to say why this one cannot be used."""


class Tokens(NamedTuple):
    input: int = 0
    output: int = 0  # with the reasoning
    cached_input: int = 0  # the part of `input` that the provider bills at less
    cache_written: int = 0  # the part that it bills at more


@dataclass(frozen=True, slots=True)
class Reply:
    """What a provider answered, and billed."""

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
