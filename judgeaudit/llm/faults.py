"""What a provider's error means for the run."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from enum import Enum, auto

CAP = "cap"  # on a reply's length, whatever the provider calls it


class FaultKind(Enum):
    KEY = auto()
    MODEL = auto()
    CREDIT = auto()
    RATE_LIMIT = auto()
    QUEUE = auto()  # more tokens wait in batches than the account's tier allows
    UNREACHABLE = auto()
    TIMEOUT = auto()
    PASSING = auto()  # a server's trouble, worth another try
    REJECTED = auto()  # this request will never do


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
    "temperature": re.compile("temperature"),
    "reply_schema": re.compile(r"response_?format|json_?schema|output_(config|format)|structured output|json mode"),
    CAP: re.compile(r"max_?(completion|output)?_?tokens|in the completion|\d output tokens"),
}
_CAP_TOO_HIGH = re.compile(
    r"too large|context (length|limit|window|size)|max(imum)?[ _](allowed|model)|at most|less than"
)
_QUEUE_FULL = re.compile(r"token_limit_exceeded|enqueued[ _]token")
_QUEUE_LIMIT = re.compile(r"limit: ([\d,]*\d)")  # Limit: 90,000 enqueued tokens
_LONGEST_MESSAGE = 240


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
    def queue_limit(self) -> int | None:
        stated = _QUEUE_LIMIT.search(str(self).lower())
        return int(stated[1].replace(",", "")) if stated else None


def http_fault(status: int, body: object, headers: Mapping[str, str], secret: str) -> Fault:
    text = body if isinstance(body, str) else json.dumps(body, default=str)
    kind = _kind(status, text.lower())
    message = " ".join(conceal(_message(body), secret).split())[:_LONGEST_MESSAGE].rstrip(".")
    named = tuple(
        name for name, pattern in _PARAMETERS.items() if kind is FaultKind.REJECTED and pattern.search(text.lower())
    )
    shown = f"HTTP {status}" if kind is FaultKind.KEY else f"HTTP {status}: {message}"  # providers quote parts of a key
    return Fault(kind, shown, _wait(headers, text), named)


def conceal(text: str, secret: str) -> str:
    """A short key is a local server's placeholder, such as `x`: it is hidden only where it stands alone."""
    return text.replace(secret, "***") if len(secret) > 7 else re.sub(rf"\b{re.escape(secret)}\b", "***", text)


def _kind(status: int, text: str) -> FaultKind:
    if "in_flight_budget_exhausted" in text:  # OpenRouter's 402, which passes as calls return
        return FaultKind.RATE_LIMIT
    if _QUEUE_FULL.search(text):
        return FaultKind.QUEUE
    if status == 402 or _NO_CREDIT.search(text):
        return FaultKind.CREDIT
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
    if delay := re.search(r'"retryDelay": "(\d+(\.\d+)?)s"', text):  # Gemini says it in the body
        return float(delay[1])
    try:
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    except ValueError:
        return None
