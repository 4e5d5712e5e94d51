"""A loopback server that speaks the OpenAI, Anthropic, Gemini and Ollama APIs, with batches. It is not a model.

In a test, `serving` starts it and points the three SDKs' variables at it, for subprocesses too:

    from tests.standin import Error, Say, serving, verdict

    def test_something():
        with serving(lambda call: verdict("Paris" in call.answer)) as server:
            ...  # use openai:any-name, anthropic:any-name, gemini:any-name or ollama:any-name
        assert len(server.calls) == 3

A script takes a `Call` and returns a string, a dict (sent as JSON), a `Say` (a refusal, a cut-off, a delay, token
counts), an `Error` (an HTTP status), `DROP` (the connection breaks) or, in a batch, `EXPIRE`. `server.script` can be
replaced at any time. Batches run until `server.finish_batches()`, and list their results in reverse.

As a program, it accepts every answer after a fixed delay, and prints its URL. GET /calls counts what it has served:

    python -m tests.standin --port 8000 --delay 0.2
"""

import argparse
import asyncio
import json
import os
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from unittest import mock

from aiohttp import web

PROVIDERS = ("openai", "anthropic", "gemini")
KEY = "sk-standin-0123456789"
DROP, EXPIRE = object(), object()


@dataclass
class Call:
    provider: str
    model: str
    system: str | None
    prompt: str
    schema: dict | None
    temperature: float | None
    max_tokens: int | None
    body: dict
    headers: dict = field(default_factory=dict)  # names in lower case
    query: dict = field(default_factory=dict)
    at: float = field(default_factory=time.monotonic)

    @property
    def effort(self):
        thinking = self.body.get("generationConfig", {}).get("thinkingConfig", {})
        level = thinking.get("thinkingLevel", thinking.get("thinking_level", "")).lower()
        return self.body.get("reasoning_effort") or self.body.get("output_config", {}).get("effort") or level or None

    @property
    def examples(self):
        """The turns before the prompt, as pairs of the user's text and the model's."""
        turns = [turn for turn in self.body.get("messages") or self.body["contents"] if turn["role"] != "system"]
        assert [turn["role"] == "user" for turn in turns] == [at % 2 == 0 for at in range(len(turns))]
        texts = [turn["content"] if "content" in turn else turn["parts"][0]["text"] for turn in turns]
        return list(zip(texts[:-1:2], texts[1::2], strict=True))

    @property
    def wants_logprobs(self):
        return bool(self.body.get("generationConfig", self.body).get("logprobs"))

    @property
    def answer(self):
        """The answer that a built-in rubric fenced off."""
        return re.findall(r"^<(answer[-\w]*)>\n(.*?)\n</\1>$", self.prompt, re.DOTALL | re.MULTILINE)[-1][1]


@dataclass
class Say:
    text: str = ""
    stop: str = "end"  # or length, refusal, filter, or any finish reason as it is sent
    delay: float = 0
    input_tokens: int = 100
    output_tokens: int = 10
    reasoning_apart: int = 0  # tokens that only `total_tokens` has, as at xAI
    cache_written: int = 0  # of the input tokens
    logprobs: dict | None = None  # of the likeliest first tokens, best first; sent only to a call that asks


@dataclass
class Error:
    status: int
    message: str = "something went wrong"
    code: str | None = None
    headers: dict = field(default_factory=dict)


@dataclass
class Batch:
    provider: str
    label: str | None
    calls: dict  # by the client's id
    results: list | None = None
    failure: dict | None = None

    @property
    def tokens(self):
        return sum(len(call.prompt) // 3 for call in self.calls.values())


def verdict(accepted, reason="The stand-in says so."):
    return {"reason": reason, "verdict": "CORRECT" if accepted else "WRONG"}


@contextmanager
def serving(script=lambda call: verdict(True), delay=0):
    with StandIn(script, delay) as server, mock.patch.dict(os.environ, server.environment):
        yield server


def _call(provider, body, model=None):
    if provider == "gemini":
        config, system = body.get("generationConfig", {}), body.get("systemInstruction")
        texts = system and system["parts"][0]["text"], body["contents"][-1]["parts"][0]["text"]
        settings = config.get("responseJsonSchema"), config.get("temperature"), config.get("maxOutputTokens")
        return Call(provider, model, *texts, *settings, body)
    said = {message["role"]: message["content"] for message in body["messages"]}
    if provider == "ollama":
        settings = body.get("format"), body["options"].get("temperature"), body["options"].get("num_predict")
        return Call(provider, body["model"], said.get("system"), said["user"], *settings, body)
    shape = body.get("response_format", {}).get("json_schema") or body.get("output_config", {}).get("format", {})
    settings = shape.get("schema"), body.get("temperature"), body.get("max_completion_tokens", body.get("max_tokens"))
    return Call(provider, body["model"], said.get("system", body.get("system")), said["user"], *settings, body)


def _logprobs(call, said):
    if not (said.logprobs and call.wants_logprobs):
        return None
    if call.provider == "gemini":
        rivals = [{"token": token, "logProbability": value} for token, value in said.logprobs.items()]
        return {"topCandidates": [{"candidates": rivals}], "chosenCandidates": rivals[:1]}
    rivals = [{"token": token, "logprob": value} for token, value in said.logprobs.items()]
    return [rivals[0] | {"top_logprobs": rivals}]


def _body(call, said):
    if call.provider == "ollama":
        if isinstance(said, Error):
            return {"error": said.message}
        return {
            "model": call.model,
            "message": {"role": "assistant", "content": said.text},
            "done": True,
            "done_reason": {"end": "stop"}.get(said.stop, said.stop),
            "prompt_eval_count": said.input_tokens,
            "eval_count": said.output_tokens,
            "logprobs": _logprobs(call, said),
        }
    if isinstance(said, Error):
        kind = {400: "invalid_request_error", 404: "not_found_error"}.get(said.status, "api_error")
        code = said.status if call.provider == "gemini" else said.code
        return {"type": "error", "error": {"type": kind, "message": said.message, "code": code}}
    if call.provider == "openai":
        refused = said.stop == "refusal"
        message = {"role": "assistant", "content": said.text or None, "refusal": "I cannot." if refused else None}
        stop = {"end": "stop", "refusal": "stop", "filter": "content_filter"}.get(said.stop, said.stop)
        usage = {"prompt_tokens": said.input_tokens, "completion_tokens": said.output_tokens}
        usage["total_tokens"] = said.input_tokens + said.output_tokens + said.reasoning_apart
        usage["prompt_tokens_details"] = {"cache_write_tokens": said.cache_written}
        choices = [
            {"index": 0, "message": message, "finish_reason": stop, "logprobs": {"content": _logprobs(call, said)}}
        ]
        return {"id": "c", "object": "chat.completion", "model": call.model, "choices": choices, "usage": usage}
    if call.provider == "anthropic":
        stop = {"end": "end_turn", "length": "max_tokens", "filter": "refusal"}.get(said.stop, said.stop)
        usage = {"input_tokens": said.input_tokens - said.cache_written, "output_tokens": said.output_tokens}
        usage["cache_creation_input_tokens"] = said.cache_written
        content = [{"type": "text", "text": said.text}]
        return {
            "id": "m",
            "type": "message",
            "model": call.model,
            "content": content,
            "stop_reason": stop,
            "usage": usage,
        }
    usage = {"promptTokenCount": said.input_tokens, "candidatesTokenCount": said.output_tokens}
    if said.stop == "refusal":
        return {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}, "usageMetadata": usage}
    stop = {"end": "STOP", "length": "MAX_TOKENS", "filter": "SAFETY"}.get(said.stop, said.stop)
    candidates = [{"content": {"role": "model", "parts": [{"text": said.text}]}, "finishReason": stop}]
    candidates[0]["logprobsResult"] = _logprobs(call, said)
    return {"candidates": candidates, "usageMetadata": usage, "modelVersion": call.model}


def _batch_item(name, call, said):
    failed = isinstance(said, Error)
    if call.provider == "openai":
        if said is EXPIRE:
            return {"custom_id": name, "response": None, "error": {"code": "batch_expired", "message": "expired"}}
        return {
            "custom_id": name,
            "response": {"status_code": said.status if failed else 200, "body": _body(call, said)},
        }
    if call.provider == "anthropic":
        if said is EXPIRE:
            return {"custom_id": name, "result": {"type": "expired"}}
        kind, part = ("errored", "error") if failed else ("succeeded", "message")
        return {"custom_id": name, "result": {"type": kind, part: _body(call, said)}}
    if failed or said is EXPIRE:
        error = {"code": 3 if failed and said.status == 400 else 13, "message": said.message if failed else "expired"}
        return {"metadata": {"key": name}, "error": error}
    return {"metadata": {"key": name}, "response": _body(call, said)}


def _lines(items):
    return web.Response(text="".join(json.dumps(item) + "\n" for item in items))


class StandIn:
    def __init__(self, script, delay=0, port=0):
        self.script, self.delay, self._port = script, delay, port
        self.calls = []  # batches' calls are in `batches`
        self.batches = {}
        self.most_in_flight = 0
        self.lose_receipts = False  # take a batch, then break the connection
        self.refuse_batches = None  # an `Error`
        self.queue_limit = None  # tokens that may wait in batches, all together
        self._in_flight = 0
        self._files = []

    @property
    def environment(self):
        urls = {"OPENAI_BASE_URL": f"{self.url}/v1", "ANTHROPIC_BASE_URL": self.url, "GOOGLE_GEMINI_BASE_URL": self.url}
        urls["OLLAMA_HOST"] = self.url
        return urls | dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"], KEY)

    def finish_batches(self):
        for batch in self.batches.values():
            if batch.results is None:
                batch.results = [_batch_item(name, call, self._say(call)) for name, call in batch.calls.items()][::-1]

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(self._app(), access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=1024).start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _app(self):
        app = web.Application(client_max_size=2**28)
        for path in ("/v1/chat/completions", "/v1/messages", "/api/chat", "/{version}/models/{model}:generateContent"):
            app.router.add_post(path, self._answer)
        app.router.add_post("/{version}/models/{model}:batchGenerateContent", self._submit)
        for path in ("/v1/messages/batches", "/{version}/batches"):
            app.router.add_post(path, self._submit)
            app.router.add_get(path, self._list)
            app.router.add_get(path + "/{id}", self._retrieve)
        app.router.add_post("/v1/files", self._upload)
        app.router.add_get("/v1/files/{id}.{part}/content", self._results)
        app.router.add_get("/v1/messages/batches/{id}/results", self._results)
        app.router.add_get("/calls", self._count)
        return app

    def _say(self, call):
        said = self.script(call)
        if isinstance(said, dict):
            return Say(json.dumps(said))
        return Say(said) if isinstance(said, str) else said

    async def _answer(self, request):
        call = _call(_provider(request), await request.json(), request.match_info.get("model"))
        call.headers = {name.lower(): value for name, value in request.headers.items()}
        call.query = dict(request.query)
        self.calls.append(call)
        self._in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self._in_flight)
        try:
            said = self._say(call)
            await asyncio.sleep(self.delay + getattr(said, "delay", 0))
        finally:
            self._in_flight -= 1
        if said is DROP:
            return _drop(request)
        if isinstance(said, web.Response):
            return said
        if isinstance(said, Error):
            return web.json_response(_body(call, said), status=said.status, headers=said.headers)
        return web.json_response(_body(call, said))

    async def _count(self, request):
        return web.json_response(len(self.calls))

    async def _upload(self, request):
        self._files.append((await request.post())["file"].file.read())
        return web.json_response({"id": str(len(self._files) - 1), "object": "file"})

    async def _submit(self, request):
        provider, body = _provider(request), await request.json()
        if error := self.refuse_batches:
            return web.json_response({"error": {"message": error.message, "code": error.code}}, status=error.status)
        if provider == "openai":
            items = map(json.loads, self._files[int(body["input_file_id"])].splitlines())
            label, bodies = body["metadata"]["label"], {item["custom_id"]: item["body"] for item in items}
        elif provider == "anthropic":
            label, bodies = None, {item["custom_id"]: item["params"] for item in body["requests"]}
        else:
            items = body["batch"]["inputConfig"]["requests"]["requests"]
            label, bodies = body["batch"]["displayName"], {item["metadata"]["key"]: item["request"] for item in items}
        calls = {name: _call(provider, body, request.match_info.get("model")) for name, body in bodies.items()}
        self.batches[name := f"batch-{time.time_ns()}"] = batch = Batch(provider, label, calls)
        waiting = sum(other.tokens for other in self.batches.values() if other.results is None)
        if self.queue_limit and waiting > self.queue_limit:
            if provider == "gemini":
                del self.batches[name]
                return web.json_response({"error": {"message": "Resource has been exhausted."}}, status=429)
            message = f"Enqueued token limit reached. Limit: {self.queue_limit:,} enqueued tokens."
            batch.results, batch.failure = [], {"code": "token_limit_exceeded", "message": message}
        return _drop(request) if self.lose_receipts else web.json_response(self._describe(name))

    async def _list(self, request):
        own = [self._describe(name) for name, batch in self.batches.items() if batch.provider == _provider(request)]
        return web.json_response({"data": own[::-1], "operations": own[::-1], "has_more": False})

    async def _retrieve(self, request):
        if request.match_info["id"] not in self.batches:
            return web.json_response({"error": {"message": "no such batch"}}, status=404)
        return web.json_response(self._describe(request.match_info["id"]))

    async def _results(self, request):
        results = self.batches[request.match_info["id"]].results
        if part := request.match_info.get("part"):
            good = [item for item in results if (item["response"] or {}).get("status_code") == 200]
            results = good if part == "output" else [item for item in results if item not in good]
        return _lines(results)

    def _describe(self, name):
        batch = self.batches[name]
        done = batch.results is not None
        if batch.failure:
            return {"id": name, "status": "failed", "errors": {"data": [batch.failure]}}
        if batch.provider == "openai":
            files = {"output_file_id": f"{name}.output", "error_file_id": f"{name}.errors"} if done else {}
            return {
                "id": name,
                "status": "completed" if done else "in_progress",
                "metadata": {"label": batch.label},
                **files,
            }
        if batch.provider == "anthropic":
            counts = dict.fromkeys(["succeeded", "errored", "canceled", "expired"], 0) | {
                "processing": len(batch.calls)
            }
            return {
                "id": name,
                "created_at": datetime.now(UTC).isoformat(),
                "request_counts": counts,
                "processing_status": "ended" if done else "in_progress",
                "results_url": f"{self.url}/v1/messages/batches/{name}/results" if done else None,
            }
        output = {"output": {"inlinedResponses": {"inlinedResponses": batch.results}}} if done else {}
        state = "BATCH_STATE_SUCCEEDED" if done else "BATCH_STATE_RUNNING"
        return {"name": f"batches/{name}", "metadata": {"displayName": batch.label, "state": state, **output}}


def _provider(request):
    if "x-goog-api-key" in request.headers:
        return "gemini"
    if request.path == "/api/chat":
        return "ollama"
    return "anthropic" if request.path.startswith("/v1/messages") else "openai"


def _drop(request):
    request.transport.abort()
    return web.Response()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Accept every answer after a fixed delay.")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--delay", type=float, default=0.2, help="seconds")
    arguments = parser.parse_args()
    with StandIn(lambda call: verdict(True), arguments.delay, arguments.port) as server:
        print(server.url, flush=True)
        threading.Event().wait()
