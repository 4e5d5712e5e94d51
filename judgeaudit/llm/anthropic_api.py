"""Anthropic's Messages API."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import anthropic
from anthropic.types import Message
from anthropic.types.messages import MessageBatchResult

from judgeaudit.llm.calls import Reply, Request, Tokens
from judgeaudit.llm.provider import (
    BatchResults,
    Body,
    Fault,
    FaultKind,
    SentBatch,
    http_fault,
    split_query,
    stopped_short,
)

_STATUSES = {"invalid_request_error": 400, "not_found_error": 404, "request_too_large": 413}
_CLOCK_SKEW = 900  # seconds
_NEVER = 86_400.0  # seconds. We time calls ourselves, but the SDK refuses long replies unless it has a time-out.


class AnthropicApi:
    sdk = f"anthropic {anthropic.__version__}"
    batch_limits = (100_000, 256_000_000)

    def __init__(self, url: str, key: str, model: str) -> None:
        http = anthropic.DefaultAsyncHttpxClient(follow_redirects=False)
        base, query = split_query(url)
        self._client = anthropic.AsyncAnthropic(
            base_url=base, default_query=query, api_key=key, max_retries=0, timeout=_NEVER, http_client=http
        )
        self._key, self._model = key, model

    @contextmanager
    def faults(self) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            raise http_fault(error.status_code, error.body, error.response.headers, self._key) from None
        except anthropic.APIConnectionError:
            raise Fault(FaultKind.UNREACHABLE, "the connection failed") from None

    def body(self, request: Request, cap: str | None, temperature: bool) -> Body:
        body: Body = {"model": self._model, "max_tokens": request.max_tokens, "messages": request.turns}
        if request.system:
            body["system"] = request.system
        if request.reply_schema:
            body["output_config"] = {"format": {"type": "json_schema", "schema": request.reply_schema}}
        if request.reasoning_effort:
            body.setdefault("output_config", {})["effort"] = request.reasoning_effort
        if temperature:
            body["temperature"] = 0
        return body

    async def send(self, body: Body) -> Reply:
        # `create` has no argument for a temperature, though the older models take one.
        return _reply(await self._client.post("/v1/messages", body=body, cast_to=Message))

    async def submit(self, label: str, bodies: Mapping[str, Body]) -> str:
        requests: list[Any] = [{"custom_id": key, "params": body} for key, body in bodies.items()]
        return (await self._client.messages.batches.create(requests=requests)).id

    async def find(self, batch: SentBatch, known: Collection[str]) -> str | None:
        """Go by time and size, as batches have no label here. Results match by key, so a wrong guess is harmless."""
        async for listed in self._client.messages.batches.list(limit=100):  # newest first
            if listed.created_at.timestamp() < batch.noted_at - _CLOCK_SKEW:
                break
            if listed.id not in known and sum(listed.request_counts.model_dump().values()) == len(batch.keys):
                return listed.id
        return None

    async def collect(self, batch_id: str) -> BatchResults | Fault | None:
        batches = self._client.messages.batches
        if (await batches.retrieve(batch_id)).processing_status != "ended":
            return None
        return {item.custom_id: self._result(item.result) async for item in await batches.results(batch_id)}

    async def close(self) -> None:
        await self._client.close()

    def _result(self, result: MessageBatchResult) -> Reply | Fault:
        if result.type == "succeeded":
            return _reply(result.message)
        if result.type == "errored":
            return http_fault(_STATUSES.get(result.error.error.type, 500), result.error.to_dict(), {}, self._key)
        return Fault(FaultKind.PASSING, result.type)


def _reply(message: Message) -> Reply:
    tokens = Tokens()
    if usage := message.usage:
        cached, written = usage.cache_read_input_tokens or 0, usage.cache_creation_input_tokens or 0
        tokens = Tokens((usage.input_tokens or 0) + cached + written, usage.output_tokens or 0, cached, written)
    text = "".join(block.text for block in message.content if block.type == "text")
    return Reply(text, tokens, stopped_short(message.stop_reason), message.model)
