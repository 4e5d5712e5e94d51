"""What each provider's module supplies, and how one is opened."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from typing import Any, Protocol
from urllib.parse import parse_qsl

from judgeaudit.config import Endpoint
from judgeaudit.errors import SetupError
from judgeaudit.llm.calls import Reply, Request
from judgeaudit.llm.faults import Fault
from judgeaudit.records import Record

Body = dict[str, Any]
Results = dict[str, Reply | Fault]  # a batch's, by request key

CUT_OFF = "the reply was cut off"
REFUSED = "the model refused"
FILTERED = "the provider filtered the reply"
LIKELIEST = 5  # first tokens whose log-probabilities are asked for. Some servers allow no more.

_FINISHED = ("stop", "end_turn", "stop_sequence", "eos", "eos_token")
_STOPPED_SHORT = {
    **dict.fromkeys(["length", "max_tokens", "model_length", "model_context_window_exceeded", "continuation"], CUT_OFF),
    **dict.fromkeys(["content_filter", "safety", "prohibited_content", "blocklist", "recitation", "spii"], FILTERED),
    "refusal": REFUSED,
}


class Batch(Record):
    """A batch as the cache remembers it. It is noted before it is sent, and gets its `id` afterwards."""

    label: str
    keys: tuple[str, ...]
    omitted: tuple[str, ...]
    noted_at: float
    id: str | None = None
    tokens: int = 0  # of its prompts, estimated
    refused: tuple[str, ...] = ()  # parameters for which it failed
    room: int | None = None  # where it overfilled the provider's queue, the tokens to try next


class Provider(Protocol):
    """One model at one endpoint. Call its coroutines inside `faults()`."""

    sdk: str

    def faults(self) -> AbstractContextManager[None]:
        """Turn the SDK's errors into `Fault`."""

    def body(self, request: Request, cap: str | None, temperature: bool) -> Body:
        """`cap` is the name under which to send the request's `max_tokens`, if any."""

    async def send(self, body: Body) -> Reply: ...

    async def close(self) -> None: ...


class BatchProvider(Provider, Protocol):
    """A provider that also takes batches."""

    batch_limits: tuple[int, int]  # requests, bytes

    async def submit(self, label: str, bodies: Mapping[str, Body]) -> str:
        """Start a batch, and return its id."""

    async def find(self, batch: Batch, known: Collection[str]) -> str | None:
        """The id of a batch whose submission was interrupted, if it arrived."""

    async def collect(self, batch_id: str) -> Results | Fault | None:
        """None while the batch runs; a `Fault` where it failed as a whole."""


_APIS = {"openai": "OpenAiApi", "anthropic": "AnthropicApi", "gemini": "GeminiApi", "ollama": "OllamaApi"}


def open_provider(endpoint: Endpoint, model: str, named: bool) -> Provider:
    key = _key(endpoint)
    module = import_module(f"judgeaudit.llm.{endpoint.provider}_api")
    with _hidden(("OPENAI_", "ANTHROPIC_") if named else ()):
        provider: Provider = getattr(module, _APIS[endpoint.provider])(endpoint.url, key, model)
    return provider


def _key(endpoint: Endpoint) -> str:
    if endpoint.key_variable is None:
        return "no-key-needed"  # the SDKs would otherwise send the provider's own
    key = os.environ.get(endpoint.key_variable, "").strip()
    if not key:
        raise SetupError(f"{endpoint.key_variable} is not set. Set it to your key for {endpoint.address}.")
    if not (key.isascii() and key.isprintable()):
        raise SetupError(f"{endpoint.key_variable} holds characters that no API key has. Set it again.")
    return key


def stopped_short(reason: str | None) -> str | None:
    """Say why a reply with this finish reason must not be read. A reason that we do not know is never trusted."""
    if not reason or reason.lower() in _FINISHED:
        return None
    return _STOPPED_SHORT.get(reason.lower(), f"the model stopped short: {reason}")


def chat_messages(request: Request) -> list[Body]:
    system = [{"role": "system", "content": request.system}] if request.system else []
    return [*system, {"role": "user", "content": request.prompt}]


def first_logprobs(tokens: list[Body] | None) -> dict[str, float] | None:
    """Return the log-probabilities of the first token that is not blank and of its rivals, from OpenAI's layout."""
    first = next((token for token in tokens or () if token["token"].strip()), None)
    return {one["token"]: one["logprob"] for one in [*(first.get("top_logprobs") or ()), first]} if first else None


def split_query(url: str) -> tuple[str, dict[str, str]]:
    """The SDKs add their path to the end of a base URL, even after Azure's `?api-version=`."""
    base, _, query = url.partition("?")
    return base, dict(parse_qsl(query))


@contextmanager
def _hidden(prefixes: tuple[str, ...]) -> Iterator[None]:
    """The SDKs take further headers and account ids from the environment, which are not for other endpoints."""
    kept = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefixes)}
    try:
        yield
    finally:
        os.environ.update(kept)
