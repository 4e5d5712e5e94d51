"""Ollama's own API. Unlike its copy of OpenAI's, it lets us size the context, and forbid it to cut a prompt."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx2

from judgeaudit.llm.calls import Reply, Request, Tokens
from judgeaudit.llm.provider import (
    LIKELIEST,
    Body,
    Fault,
    FaultKind,
    chat_messages,
    chat_reply,
    first_logprobs,
    http_fault,
)
from judgeaudit.text.tokens import byte_length

SMALLEST_CONTEXT = 8192  # tokens
_BYTES_A_TOKEN = 3  # English takes about four, so this leaves room for the model's template.
_NO_ROOM = re.compile(r"exceeds .*context|longer than the context")
_THINK = {"none": False, "minimal": "low", "xhigh": "high", "max": "high"}


class OllamaApi:
    """Ollama reloads a model whenever its context changes, so the context only grows, by doubling."""

    sdk = f"httpx2 {httpx2.__version__}"

    def __init__(self, url: str, key: str, model: str) -> None:
        is_remote = urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1")  # Only then is a proxy of use.
        headers = {"Authorization": f"Bearer {key}"}
        limits = httpx2.Limits(max_connections=None)
        self._http = httpx2.AsyncClient(base_url=url, headers=headers, timeout=None, limits=limits, trust_env=is_remote)
        self._key, self._model = key, model
        self._context = SMALLEST_CONTEXT

    @contextmanager
    def faults(self) -> Iterator[None]:
        try:
            yield
        except httpx2.TransportError:
            raise Fault(FaultKind.UNREACHABLE, "the connection failed") from None

    def body(self, request: Request, cap: str | None, temperature: bool) -> Body:
        # Ollama's usual penalty on repeats would count against a verdict or a quotation that the prompt holds.
        options: Body = {"num_predict": request.max_tokens, "repeat_penalty": 1}
        if temperature:
            options["temperature"] = 0
        body: Body = {"model": self._model, "messages": chat_messages(request), "options": options}
        body |= {"stream": False, "truncate": False, "shift": False}
        if request.reply_schema:
            body["format"] = request.reply_schema
        if effort := request.reasoning_effort:
            body["think"] = _THINK.get(effort, effort)
        if request.logprobs:
            body |= {"logprobs": True, "top_logprobs": LIKELIEST}
        return body

    async def send(self, body: Body) -> Reply:
        size = sum(byte_length(message["content"]) for message in body["messages"])
        cap = body["options"]["num_predict"]
        self._make_room(size // _BYTES_A_TOKEN + cap)
        response = await self._post(body)
        # Figures and some scripts take more tokens than was allowed for, but never more than one a byte.
        while response.is_error and _NO_ROOM.search(response.text) and body["options"]["num_ctx"] < size + cap:
            self._make_room(2 * body["options"]["num_ctx"])
            response = await self._post(body)
        if not response.is_success:
            error = response.json() if "json" in response.headers.get("content-type", "") else response.text
            raise http_fault(response.status_code, error, response.headers, self._key)
        return _reply(response.json())

    async def close(self) -> None:
        await self._http.aclose()

    def _make_room(self, tokens: int) -> None:
        while self._context < tokens:
            self._context *= 2

    async def _post(self, body: Body) -> httpx2.Response:
        body["options"]["num_ctx"] = self._context
        return await self._http.post("/api/chat", json=body)


def _reply(answer: Body) -> Reply:
    text, fault = chat_reply(answer["message"], answer.get("done_reason") if answer.get("done", True) else "length")
    tokens = Tokens(answer.get("prompt_eval_count") or 0, answer.get("eval_count") or 0)
    return Reply(text, tokens, fault, answer.get("model"), logprobs=first_logprobs(answer.get("logprobs")))
