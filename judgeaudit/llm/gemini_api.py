"""Google's Gemini API."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

import httpx2
from google import genai
from google.genai import errors, types

from judgeaudit.llm.calls import FILTERED, Reply, Request, Tokens
from judgeaudit.llm.options import MAX_CONCURRENCY
from judgeaudit.llm.provider import (
    LIKELIEST,
    BatchResults,
    Body,
    Fault,
    FaultKind,
    SentBatch,
    http_fault,
    stopped_short,
)

_ENDED = ("SUCCEEDED", "PARTIALLY_SUCCEEDED", "FAILED", "CANCELLED", "EXPIRED")
_ROLES = {"user": "user", "assistant": "model"}
_STATUSES = {3: 400, 5: 404}  # A batch's errors have gRPC codes.
_ONE_CALL = {"automatic_continuation": False, "automatic_function_calling": {"disable": True}}


class GeminiApi:
    sdk = f"google-genai {genai.__version__}"
    batch_limits = (50_000, 20_000_000)  # for requests sent inline

    def __init__(self, url: str, key: str, model: str) -> None:
        # Left to itself the SDK uses aiohttp where that is installed, and then retries unseen and follows redirects.
        self._http = httpx2.AsyncClient(timeout=None, limits=httpx2.Limits(max_connections=MAX_CONCURRENCY))
        options = types.HttpOptions(base_url=url, httpx_async_client=self._http)
        self._client = genai.Client(vertexai=False, api_key=key, http_options=options)
        self._key, self._model = key, model

    @contextmanager
    def faults(self) -> Iterator[None]:
        try:
            yield
        except errors.APIError as error:
            raise http_fault(error.code, error.details, getattr(error.response, "headers", {}), self._key) from None
        except httpx2.TransportError:
            raise Fault(FaultKind.UNREACHABLE, "the connection failed") from None

    def body(self, request: Request, cap: str | None, temperature: bool) -> Body:
        config: Body = {"system_instruction": request.system or None}
        if cap:
            config["max_output_tokens"] = request.max_tokens
        if temperature:
            config["temperature"] = 0
        if effort := request.reasoning_effort:
            level = {"thinking_level": "XHIGH" if effort == "max" else effort.upper()}
            config["thinking_config"] = {"thinking_budget": 0} if effort == "none" else level
        if request.logprobs:
            config |= {"response_logprobs": True, "logprobs": LIKELIEST}
        if request.reply_schema:
            config |= {"response_mime_type": "application/json", "response_json_schema": request.reply_schema}
        contents = [{"role": _ROLES[turn["role"]], "parts": [{"text": turn["content"]}]} for turn in request.turns]
        return {"contents": contents, "config": config}

    async def send(self, body: Body) -> Reply:
        generate = self._client.aio.models.generate_content
        return _reply(await generate(model=self._model, contents=body["contents"], config=body["config"] | _ONE_CALL))

    async def submit(self, label: str, bodies: Mapping[str, Body]) -> str:
        requests = [types.InlinedRequest(**body, metadata={"key": key}) for key, body in bodies.items()]
        job = await self._client.aio.batches.create(model=self._model, src=requests, config={"display_name": label})
        return str(job.name)

    async def find(self, batch: SentBatch, known: Collection[str]) -> str | None:
        async for job in await self._client.aio.batches.list(config={"page_size": 100}):
            if job.display_name == batch.label:
                return job.name
        return None

    async def collect(self, batch_id: str) -> BatchResults | Fault | None:
        job = await self._client.aio.batches.get(name=batch_id)
        state = job.state.name.removeprefix("JOB_STATE_") if job.state else ""
        if state not in _ENDED:
            return None
        if not job.dest or not job.dest.inlined_responses:
            return Fault(FaultKind.PASSING, f"the batch ended as {state}")
        items = job.dest.inlined_responses
        return {item.metadata["key"]: self._result(item) for item in items if item.metadata and "key" in item.metadata}

    async def close(self) -> None:
        await self._http.aclose()
        self._client.close()

    def _result(self, item: types.InlinedResponse) -> Reply | Fault:
        if item.response and not item.error:
            return _reply(item.response)
        error = item.error or types.JobError(message="no reply")
        return http_fault(_STATUSES.get(error.code or 0, 500), error.message, {}, self._key)


def _reply(response: types.GenerateContentResponse) -> Reply:
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    output = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
    tokens = Tokens(usage.prompt_token_count or 0, output, usage.cached_content_token_count or 0)
    if not response.candidates:
        blocked = response.prompt_feedback and response.prompt_feedback.block_reason
        why = f"{FILTERED}: {blocked.name}" if blocked else "the server sent no reply"
        return Reply("", tokens, why, response.model_version)
    candidate = response.candidates[0]
    parts = (candidate.content.parts if candidate.content else None) or []
    text = "".join(part.text or "" for part in parts if not part.thought)
    fault = stopped_short(candidate.finish_reason.name if candidate.finish_reason else None)
    return Reply(text, tokens, fault, response.model_version, logprobs=_logprobs(candidate.logprobs_result))


def _logprobs(result: types.LogprobsResult | None) -> dict[str, float] | None:
    for step in (result and result.top_candidates) or ():
        rivals = step.candidates or []  # The likeliest comes first.
        if rivals and (rivals[0].token or "").strip():
            return {one.token or "": one.log_probability or 0.0 for one in rivals}
    return None
