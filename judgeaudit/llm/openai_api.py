"""OpenAI's Chat Completions, which vLLM, Ollama, llama.cpp and most gateways speak too."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2
import openai

from judgeaudit.llm.calls import Reply, Request, Tokens
from judgeaudit.llm.provider import (
    LIKELIEST,
    BatchResults,
    Body,
    Fault,
    FaultKind,
    SentBatch,
    chat_messages,
    chat_reply,
    first_logprobs,
    http_fault,
    split_query,
)

_ENDED = ("completed", "failed", "expired", "cancelled")
_POOL_SIZE = 8


class _SmallPools(openai.DefaultAsyncHttpxClient):
    """A pool scans its connections on every request. At 64 in flight, small ones save a tenth of the CPU."""

    def __init__(self) -> None:
        self._options: dict[str, Any] = {"verify": httpx2.create_ssl_context(), "follow_redirects": False}
        super().__init__(**self._options)
        self._in_flight: dict[httpx2.AsyncClient, int] = {}

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        roomy = (pool for pool, count in self._in_flight.items() if count < _POOL_SIZE)
        pool = next(roomy, None) or openai.DefaultAsyncHttpxClient(**self._options)
        self._in_flight[pool] = self._in_flight.get(pool, 0) + 1
        try:
            return await pool.send(request, **options)
        finally:
            self._in_flight[pool] -= 1

    async def aclose(self) -> None:
        for pool in self._in_flight:
            await pool.aclose()
        await super().aclose()


class OpenAiApi:
    sdk = f"openai {openai.__version__}"
    batch_limits = (50_000, 200_000_000)

    def __init__(self, url: str, key: str, model: str) -> None:
        base, query = split_query(url)
        self._client = openai.AsyncOpenAI(
            base_url=base,
            default_query=query,
            default_headers={"api-key": key} if "api-version" in query else None,  # where Azure looks for it
            api_key=key,
            max_retries=0,
            timeout=None,
            http_client=_SmallPools(),
        )
        self._key, self._model = key, model

    @contextmanager
    def faults(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            raise http_fault(error.status_code, error.body, error.response.headers, self._key) from None
        except openai.APIConnectionError:
            raise Fault(FaultKind.UNREACHABLE, "the connection failed") from None

    def body(self, request: Request, cap: str | None, temperature: bool) -> Body:
        body: Body = {"model": self._model, "messages": chat_messages(request)}
        if cap:
            body[cap] = request.max_tokens
        if temperature:
            body["temperature"] = 0
        if request.reasoning_effort:
            body["reasoning_effort"] = request.reasoning_effort
        if request.logprobs:
            body |= {"logprobs": True, "top_logprobs": LIKELIEST}
        if request.reply_schema:
            schema = {"name": "reply", "strict": True, "schema": request.reply_schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    async def send(self, body: Body) -> Reply:
        # `post` skips the SDK's typed wrappers, which cost CPU, and returns the JSON that a batch's lines hold too.
        return self._reply(await self._client.post("/chat/completions", body=body, cast_to=object))

    async def submit(self, label: str, bodies: Mapping[str, Body]) -> str:
        lines = "".join(
            json.dumps({"custom_id": key, "method": "POST", "url": "/v1/chat/completions", "body": body}) + "\n"
            for key, body in bodies.items()
        )
        file = await self._client.files.create(file=(f"{label}.jsonl", lines.encode()), purpose="batch")
        batch = await self._client.batches.create(
            input_file_id=file.id, endpoint="/v1/chat/completions", completion_window="24h", metadata={"label": label}
        )
        return batch.id

    async def find(self, batch: SentBatch, known: Collection[str]) -> str | None:
        async for listed in self._client.batches.list(limit=100):
            if (listed.metadata or {}).get("label") == batch.label:
                return listed.id
        return None

    async def collect(self, batch_id: str) -> BatchResults | Fault | None:
        batch = await self._client.batches.retrieve(batch_id)
        if batch.status not in _ENDED:
            return None
        if batch.status == "failed" and batch.errors and batch.errors.data:
            return http_fault(400, batch.errors.data[0].to_dict(), {}, self._key)
        results: BatchResults = {}
        for file_id in filter(None, [batch.error_file_id, batch.output_file_id]):
            content = await self._client.files.content(file_id)
            items = map(json.loads, filter(bytes.strip, content.content.splitlines()))
            results |= {item["custom_id"]: self._result(item) for item in items}
        return results

    async def close(self) -> None:
        await self._client.close()

    def _result(self, item: dict[str, Any]) -> Reply | Fault:
        response = item.get("response") or {"status_code": 500, "body": item.get("error")}
        if response["status_code"] != 200:
            return http_fault(response["status_code"], response["body"], {}, self._key)
        try:
            return self._reply(response["body"])
        except Fault as fault:
            return fault

    def _reply(self, completion: Any) -> Reply:
        if error := completion.get("error"):  # Gateways report an upstream error with a 200.
            code = error.get("code") if isinstance(error, dict) else None
            raise http_fault(code if isinstance(code, int) and code >= 400 else 502, error, {}, self._key)
        if not completion.get("choices"):
            raise Fault(FaultKind.PASSING, "the server sent no reply")
        choice = completion["choices"][0]
        text, fault = chat_reply(choice.get("message") or {}, choice.get("finish_reason"))
        logprobs = first_logprobs((choice.get("logprobs") or {}).get("content"))
        return Reply(text, _tokens(completion.get("usage") or {}), fault, completion.get("model"), logprobs=logprobs)


def _tokens(usage: dict[str, Any]) -> Tokens:
    """Count the tokens. xAI leaves the reasoning out of `completion_tokens`, but not out of `total_tokens`."""
    prompt, details = usage.get("prompt_tokens") or 0, usage.get("prompt_tokens_details") or {}
    output = max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - prompt)
    cached, written = details.get("cached_tokens") or 0, details.get("cache_write_tokens") or 0
    if cached + written > prompt:  # Some gateways count these on top of the prompt, as Anthropic does.
        prompt += cached + written
    return Tokens(prompt, output, cached, written)
