"""What the providers' modules have in common: their interface, their finish reasons and their errors."""

import json
import os
import re
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from importlib import import_module
from typing import Any, Protocol
from urllib.parse import parse_qsl

from judgeaudit.config import Endpoint
from judgeaudit.errors import SetupError
from judgeaudit.llm.calls import CUT_OFF, FILTERED, REFUSED, Reply, Request
from judgeaudit.records import Record

CAP = "cap"  # on a reply's length, whatever the provider calls it
Body = dict[str, Any]

LIKELIEST = 5  # first tokens whose log-probabilities are asked for. Some servers allow no more.

_ONLY_REASONING = (
    "the reply was empty: the server sent reasoning alone, as in reasoning_content. "
    "Try --reasoning-effort none, or turn off the server's reasoning parser"
)
_FINISHED = ("stop", "end_turn", "stop_sequence", "eos", "eos_token")
_STOPPED_SHORT = {
    **dict.fromkeys(["length", "max_tokens", "model_length", "model_context_window_exceeded", "continuation"], CUT_OFF),
    **dict.fromkeys(["content_filter", "safety", "prohibited_content", "blocklist", "recitation", "spii"], FILTERED),
    "refusal": REFUSED,
}

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|credit|funds|balance)|credit balance is too low|billing_(error|hard_limit|not_active)"
    r"|credits are depleted|api usage limits|spend_limit_reached|(budget|key) limit exceeded"
)
_BAD_KEY = re.compile(r"api[_ ]key[_ ](not valid|invalid|expired)|(invalid|incorrect)[_ ]api[_ ]key")
_BAD_MODEL = re.compile(
    r"model_not_found|(invalid|unknown|not a valid|no such|unexpected) model|not a chat model"
    r"|\bmodel\b[ :]*\S* ?(does not exist|not exist|(is |was )?not found)"
)
_PARAMETERS = {  # in the order in which they are given up
    "logprobs": re.compile(r"log_?probs|log[- ]probabilit"),
    "reasoning_effort": re.compile(r"(\b|_)effort\b|thinking[_ ]?(level|budget|config)|support thinking|think value"),
    "system": re.compile(
        r"(developer|system)[_ ](instruction|role|message|prompt)s? (is |are )?(not|unsupported)"
        r"|not support\W+system|roles must alternate"
    ),
    "temperature": re.compile("temperature"),
    "reply_schema": re.compile(r"response_?format|json_?schema|output_(config|format)|structured output|json mode"),
    CAP: re.compile(r"max_?(completion|output)?_?tokens|in the completion|\d output tokens"),
}
_CAP_TOO_HIGH = re.compile(
    r"too large|context (length|limit|window|size)|max(imum)?[ _](allowed|model)|at most|less than"
)
_UNKNOWN_PARAMETER = re.compile(r"un(supported|recogni[sz]ed|known|expected)|not (support|permit|allow)|extra|instead")
_CAP_SPENT = re.compile(r"could not finish the message|max\w*tokens.{0,40}\b(reached|exhausted)")
_QUEUE_FULL = re.compile(r"token_limit_exceeded|enqueued[ _]token")
_QUEUE_LIMIT = re.compile(r"limit: ([\d,]*\d)")  # Limit: 90,000 enqueued tokens
_LONGEST_MESSAGE = 240


class FaultKind(Enum):
    KEY = auto()
    MODEL = auto()
    CREDIT = auto()
    RATE_LIMIT = auto()
    QUEUE = auto()  # more tokens wait in batches than the account's tier allows
    UNREACHABLE = auto()
    TIMEOUT = auto()
    PASSING = auto()  # a server's trouble, worth another try
    SPENT_CAP = auto()  # the reply used up its tokens, and the provider reports that as an error
    REJECTED = auto()  # this request will never do


class Fault(Exception):  # noqa: N818
    """A call that brought no reply, in the same terms for every provider."""

    def __init__(
        self, kind: FaultKind, message: str, wait: float | None = None, parameters: tuple[str, ...] = ()
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.wait = wait  # seconds that the provider asked for
        self.parameters = parameters  # those of ours that it complained of

    @property
    def wants_lower_cap(self) -> bool:
        return CAP in self.parameters and bool(_CAP_TOO_HIGH.search(str(self).lower()))

    @property
    def refuses_cap(self) -> bool:
        """Tell whether the server does not know the cap's name. A message that merely mentions the cap is no sign."""
        return CAP in self.parameters and bool(_UNKNOWN_PARAMETER.search(str(self).lower()))

    @property
    def queue_limit(self) -> int | None:
        stated = _QUEUE_LIMIT.search(str(self).lower())
        return int(stated[1].replace(",", "")) if stated else None


def http_fault(status: int, body: object, headers: Mapping[str, str], secret: str) -> Fault:
    """Work out what an error response means for the run. The key never reaches the message."""
    text = body if isinstance(body, str) else json.dumps(body, default=str)
    kind = _kind(status, text.lower())
    message = " ".join(conceal(_message(body), secret).split())[:_LONGEST_MESSAGE].rstrip(".")
    named = tuple(
        name for name, pattern in _PARAMETERS.items() if kind is FaultKind.REJECTED and pattern.search(text.lower())
    )
    shown = f"HTTP {status}" if kind is FaultKind.KEY else f"HTTP {status}: {message}"  # That error may quote a key.
    return Fault(kind, shown, _wait(headers, text), named)


def conceal(text: str, secret: str) -> str:
    """Hide a key. A short one is a local server's placeholder, such as `x`, and is hidden only as a whole word."""
    return text.replace(secret, "***") if len(secret) > 7 else re.sub(rf"\b{re.escape(secret)}\b", "***", text)


def _kind(status: int, text: str) -> FaultKind:
    if "in_flight_budget_exhausted" in text:  # This 402 of OpenRouter's passes as calls return.
        return FaultKind.RATE_LIMIT
    if _QUEUE_FULL.search(text):
        return FaultKind.QUEUE
    if status == 402 or _NO_CREDIT.search(text):
        return FaultKind.CREDIT
    if status == 400 and _CAP_SPENT.search(text):
        return FaultKind.SPENT_CAP
    if status == 429:
        return FaultKind.REJECTED if "request too large" in text else FaultKind.RATE_LIMIT
    if status >= 500 or status in (408, 409):
        return FaultKind.PASSING
    if status < 400 or status in (404, 405) or _BAD_MODEL.search(text):
        return FaultKind.MODEL
    if status == 401 or _BAD_KEY.search(text) or (status == 403 and not re.search("moderation|flagged|logprobs", text)):
        return FaultKind.KEY
    return FaultKind.REJECTED


def _message(body: object) -> str:
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        body = inner
    return str(body)


def _wait(headers: Mapping[str, str], text: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(r"\d+(\.\d+)?", after := headers.get("retry-after", "")):
        return float(after)
    if delay := re.search(r'"retryDelay": "(\d+(\.\d+)?)s"', text):  # Gemini gives the wait in the body.
        return float(delay[1])
    try:
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    except ValueError:
        return None


BatchResults = dict[str, Reply | Fault]  # a batch's, by request key


class SentBatch(Record):
    """A batch as the cache remembers it. It is noted before it is sent, and gets its `id` afterwards."""

    label: str
    keys: tuple[str, ...]
    omitted: tuple[str, ...]
    noted_at: float
    id: str | None = None
    tokens: int = 0  # of its prompts, estimated
    refused: tuple[str, ...] = ()  # parameters for which it failed
    room: int | None = None  # the tokens to try next, where the provider's queue has been found full


class Provider(Protocol):
    """One model at one endpoint. Call its coroutines inside `faults()`."""

    sdk: str

    def faults(self) -> AbstractContextManager[None]:
        """Turn the SDK's errors into `Fault`."""

    def body(self, request: Request, cap: str | None, temperature: bool) -> Body:
        """Build the JSON to send. `cap` is the name under which to send the request's `max_tokens`, if any."""

    async def send(self, body: Body) -> Reply: ...

    async def close(self) -> None: ...


class BatchProvider(Provider, Protocol):
    """A provider that also takes batches."""

    batch_limits: tuple[int, int]  # requests, bytes

    async def submit(self, label: str, bodies: Mapping[str, Body]) -> str:
        """Start a batch, and return its id."""

    async def find(self, batch: SentBatch, known: Collection[str]) -> str | None:
        """Return the id of a batch whose submission was interrupted, if it arrived."""

    async def collect(self, batch_id: str) -> BatchResults | Fault | None:
        """Return the batch's results, None while it runs, or a `Fault` if it failed as a whole."""


_APIS = {"openai": "OpenAiApi", "anthropic": "AnthropicApi", "gemini": "GeminiApi", "ollama": "OllamaApi"}


def open_provider(endpoint: Endpoint, model: str, named: bool) -> Provider:
    """Load the endpoint's SDK. `named` says that the endpoint is one from judgeaudit.toml."""
    key = _key(endpoint)
    module = import_module(f"judgeaudit.llm.{endpoint.provider}_api")
    with _hidden(("OPENAI_", "ANTHROPIC_") if named else ()):
        provider: Provider = getattr(module, _APIS[endpoint.provider])(endpoint.url, key, model)
    return provider


def _key(endpoint: Endpoint) -> str:
    if endpoint.key_variable is None:
        return "no-key-needed"  # The SDKs would otherwise send the provider's own key.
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


def chat_reply(message: Body, stop: str | None) -> tuple[str, str | None]:
    """Return the text of a message in OpenAI's or Ollama's layout, and why it must not be read, if so."""
    content = message.get("content") or ""
    text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
    fault = REFUSED if message.get("refusal") else stopped_short(stop)
    thought = message.get("reasoning_content") or message.get("reasoning") or message.get("thinking")
    if fault or text.strip() or not isinstance(thought, str):
        return text, fault
    # Under a schema, vLLM can mistake the whole reply for reasoning. Only one bare object is taken to be the reply.
    with suppress(ValueError):
        if isinstance(json.loads(thought), dict):
            return thought, None
    return "", _ONLY_REASONING


def chat_messages(request: Request) -> list[Body]:
    system = [{"role": "system", "content": request.system}] if request.system else []
    return [*system, *request.turns]


def first_logprobs(tokens: list[Body] | None) -> dict[str, float] | None:
    """Return the log-probabilities of the first token that is not blank and of its rivals, from OpenAI's layout."""
    first = next((token for token in tokens or () if token["token"].strip()), None)
    return {one["token"]: one["logprob"] for one in [*(first.get("top_logprobs") or ()), first]} if first else None


def split_query(url: str) -> tuple[str, dict[str, str]]:
    """Split off a query such as Azure's `?api-version=`, since the SDKs add their path to a URL's very end."""
    base, _, query = url.partition("?")
    return base, dict(parse_qsl(query))


@contextmanager
def _hidden(prefixes: tuple[str, ...]) -> Iterator[None]:
    """Hide variables from which the SDKs would take headers and account ids that are not for this endpoint."""
    kept = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefixes)}
    try:
        yield
    finally:
        os.environ.update(kept)
