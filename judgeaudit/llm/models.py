"""The one way to a model."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack
from functools import cached_property
from typing import Any, Self, TypeVar, Unpack

from judgeaudit.config import Config, read_config
from judgeaudit.errors import SetupError
from judgeaudit.llm import tasks
from judgeaudit.llm.batch_log import BatchLog
from judgeaudit.llm.batcher import Batcher
from judgeaudit.llm.budget import Budget
from judgeaudit.llm.cache import Cache, request_key
from judgeaudit.llm.calls import Failure, Reply, Request, Tokens, Unreadable, Usage
from judgeaudit.llm.deployment import Deployment
from judgeaudit.llm.ledger import Ledger
from judgeaudit.llm.options import CallOptions, settle
from judgeaudit.llm.sender import Sender
from judgeaudit.llm.store import Store
from judgeaudit.llm.trial import UNREADABLE, ModelTrial
from judgeaudit.text.tokens import estimate_tokens

T = TypeVar("T")
R = TypeVar("R")

_TYPICAL_REPLY = 100  # tokens, for estimates
_EXCERPT = 160  # characters of an unreadable reply


class Models:
    """A run's calls. Use it with `async with`: leaving submits any batches and closes the connections."""

    def __init__(self, **options: Unpack[CallOptions]) -> None:
        self.settings = settings = settle(options)
        self.dry_run = settings.dry_run
        self._ledger = Ledger()
        self._budget = None if settings.max_cost is None else Budget(settings.max_cost, self._ledger)
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._ollama_slots = asyncio.Semaphore(settings.threads)
        self._store = Store(settings.cache, self.warn) if settings.cache else None
        self._cache = Cache(self._store) if self._store else None
        self._log = BatchLog(self._store) if self._store else None
        self._models: dict[str, Deployment] = {}
        self._senders: dict[str, Sender] = {}
        self._batchers: dict[str, Batcher] = {}
        self._in_flight: dict[str, asyncio.Future[Reply | Failure]] = {}
        self._estimated: set[str] = set()
        self._trials: dict[str, ModelTrial] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        async with AsyncExitStack() as closing:
            if self._store and self._log:
                closing.callback(self._store.close)
                closing.callback(self._log.unlock)
            for model in self._models.values():
                closing.push_async_callback(model.close)
            batchers, self._batchers, self._senders = self._batchers, {}, {}
            for batcher in batchers.values() if error_type is None else ():
                await batcher.submit()

    @property
    def usage(self) -> Usage:
        return self._ledger.usage

    @property
    def warnings(self) -> list[str]:
        conditions = [warning for _, model in sorted(self._models.items()) for warning in model.conditions.warnings]
        return [
            *self._ledger.warnings,
            *conditions,
            *(trial.warning for trial in self._trials.values() if trial.warning),
        ]

    @property
    def incomplete(self) -> bool:
        """Calls were left unsent, or wait in a batch."""
        return self._ledger.incomplete

    @property
    def setup(self) -> dict[str, dict[str, Any]]:
        return {
            spec: {"endpoint": model.endpoint.address, **model.conditions.setup}
            for spec, model in sorted(self._models.items())
        }

    def warn(self, sentence: str) -> None:
        self._ledger.warn(sentence)

    def check(self, spec: str) -> None:
        """Refuse a model with no endpoint, or with no price under a budget, before any other is paid."""
        self._model(spec)

    async def each(self, function: Callable[[T], Awaitable[R]], items: Iterable[T], label: str) -> list[R]:
        """Results in order, with a progress bar. The first error stops the rest."""
        return await tasks.each(function, list(items), self.settings.concurrency, label)

    def recall(self, key: str) -> str | None:
        """What `keep` was given, for a judge that makes its own calls."""
        reply = self._cache.get(key) if self._cache else None
        self._ledger.cached += reply is not None
        return reply.text if reply else None

    def keep(self, key: str, text: str) -> None:
        if self._cache:
            self._cache.put(key, Reply(text))

    def trial(self, name: str, advice: str = "") -> ModelTrial:
        """Calls that are given up together if their first replies are all unusable. `advice` is for unreadable ones."""
        if name not in self._trials:
            self._trials[name] = ModelTrial(name, advice, self._ledger)
        return self._trials[name]

    async def ask(self, request: Request, read: Callable[[str], T], trial: ModelTrial | None = None) -> T | Failure:
        """Return what `read` makes of the reply's text. A reply is cached only once `read` has accepted it."""
        return await self.ask_for_reply(request, lambda reply: read(reply.text), trial)

    async def ask_for_reply(
        self, request: Request, read: Callable[[Reply], T], trial: ModelTrial | None = None
    ) -> T | Failure:
        """Do as `ask` does, but give `read` the whole reply, with its log-probabilities."""
        trial = trial or self.trial(request.model)
        if given_up := await trial.admit():
            return given_up
        try:
            result = await self._answer(request, read)
            trial.note(result)
            return result
        finally:
            trial.leave()

    async def _answer(self, request: Request, read: Callable[[Reply], T]) -> T | Failure:
        model = self._model(request.model)
        request = model.limit(request)
        key = request_key(model.target, request)
        if model.batched and not self.dry_run and not (self._cache and self._cache.get(key)):
            await self._batcher(model).catch_up()
        if key in self._in_flight:
            shared = await asyncio.shield(self._in_flight[key])
            return shared if isinstance(shared, Failure) else self._reuse(model, request, shared, read)
        if self._cache and (reply := self._cache.get(key)):
            value = self._reuse(model, request, reply, read)
            if not isinstance(value, Failure):  # else it was kept by a reader that asked less of it
                return value
        return self._estimate(model, key, request) if self.dry_run else await self._pay(model, key, request, read)

    def _reuse(self, model: Deployment, request: Request, reply: Reply, read: Callable[[Reply], T]) -> T | Failure:
        value = _read(reply, read)
        if not isinstance(value, Failure):
            model.conditions.note(request, reply, cached=True)
            self._ledger.cached += 1
        return value

    async def _pay(self, model: Deployment, key: str, request: Request, read: Callable[[Reply], T]) -> T | Failure:
        batcher = self._batchers.get(model.target)
        reply = batcher.take(key, request) if batcher else await self._send(model, key, request)
        if isinstance(reply, Failure):
            return reply
        model.conditions.note(request, reply, cached=False)
        value = _read(reply, read)
        if self._cache and not isinstance(value, Failure):
            self._cache.put(key, reply)
        if batcher:
            batcher.forget(key)
        return self._ledger.fail(model.spec, value.reason) if isinstance(value, Failure) else value

    async def _send(self, model: Deployment, key: str, request: Request) -> Reply | Failure:
        sender = self._sender(model)
        shared = self._in_flight[key] = asyncio.get_running_loop().create_future()
        reply: Reply | Failure = Failure("the run was stopped")
        try:
            reply = await sender.send(request)
            return reply
        finally:
            del self._in_flight[key]
            shared.set_result(reply)

    def _estimate(self, model: Deployment, key: str, request: Request) -> Failure:
        if not self._estimated:
            self.warn(f"The estimate takes a reply to be {_TYPICAL_REPLY} tokens. A model that reasons writes more.")
        if key not in self._estimated:
            self._estimated.add(key)
            tokens = Tokens(estimate_tokens(request.text), min(_TYPICAL_REPLY, request.max_tokens))
            self._ledger.bill(tokens, model.tariff)
        return Failure("not sent: this is a dry run")

    @cached_property
    def _config(self) -> Config:
        return read_config()

    def _model(self, spec: str) -> Deployment:
        if spec not in self._models:
            model = Deployment(spec, self._config, self.settings)
            if self._budget and model.tariff is None:
                raise SetupError(
                    f"--max-cost needs the price of {spec}, which is unknown. "
                    f"Give it as --price {model.name}=IN,OUT, in US dollars a million tokens."
                )
            self._models[spec] = model
        return self._models[spec]

    def _sender(self, model: Deployment) -> Sender:
        if model.spec not in self._senders:
            model.connect()
            if self._store and self._log:
                self._store.create()
                if self._log.open_batches(model.target):
                    self.warn(f"A batch for {model.spec} has not been collected. Only a run with --batch does that.")
            slots = self._ollama_slots if model.is_ollama else self._slots
            self._senders[model.spec] = Sender(model, self.settings, slots, self._ledger, self._budget)
        return self._senders[model.spec]

    def _batcher(self, model: Deployment) -> Batcher:
        assert self._store and self._log  # `settle` refuses batches without a cache
        if model.target not in self._batchers:
            model.connect()
            collected = Cache(self._store, "collected")
            self._batchers[model.target] = Batcher(model, self._log, collected, self._ledger, self._budget)
        return self._batchers[model.target]


def _read(reply: Reply, read: Callable[[Reply], T]) -> T | Failure:
    if reply.fault or not reply.text.strip():
        return Failure(reply.fault or "the reply was empty")
    try:
        return read(reply)
    except Unreadable as why:
        return Failure(f"{UNREADABLE}: {why}: {reply.text[:_EXCERPT]!r}")
