"""`Models`, through which every call to a model goes."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AsyncExitStack, contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, Self, TypeVar, Unpack

from judgeaudit.config import Config, read_config
from judgeaudit.errors import SetupError
from judgeaudit.llm import tasks
from judgeaudit.llm.batches import Batcher, BatchLog
from judgeaudit.llm.cache import Cache, Store, request_key
from judgeaudit.llm.calls import UNREADABLE, Failure, Reply, Request, Tokens, Unreadable, Usage
from judgeaudit.llm.deployment import Deployment
from judgeaudit.llm.ledger import Budget, Ledger, Streak
from judgeaudit.llm.options import CallOptions, settle
from judgeaudit.llm.sender import Sender
from judgeaudit.text.tokens import estimate_tokens

T = TypeVar("T")
R = TypeVar("R")

_TYPICAL_REPLY = 100  # tokens, for estimates
_WORD = re.compile(r"\S{1,12}")
_SHORTEST_CUT = 256  # tokens. A server that reports fewer is not counting, since no context is so small.
_EXCERPT = 160  # characters of an unreadable reply
_PAYER: ContextVar["Models | None"] = ContextVar("payer", default=None)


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
        self._streaks: dict[str, Streak] = {}
        self._payer = payer = _PAYER.get()
        self._estimated: set[str] = payer._estimated if payer else set()
        if self._budget and payer and payer._budget:
            self._budget.continue_from(payer._budget)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        async with AsyncExitStack() as closing:
            closing.callback(self._bill_payer)
            if self._store and self._log:
                closing.callback(self._store.close)
                closing.callback(self._log.unlock)
            for model in self._models.values():
                closing.push_async_callback(model.close)
            batchers, self._batchers, self._senders = self._batchers, {}, {}
            for batcher in batchers.values() if error_type is None else ():
                await batcher.submit()

    @contextmanager
    def paying(self) -> Iterator[None]:
        """Count the calls of the commands that run inside this, one after another, in this run's usage and budget."""
        token = _PAYER.set(self)
        try:
            yield
        finally:
            _PAYER.reset(token)

    def _bill_payer(self) -> None:
        if self._payer:
            self._payer._ledger.include(self._ledger)
            if self._budget and self._payer._budget:
                self._payer._budget.continue_from(self._budget)

    @property
    def usage(self) -> Usage:
        return self._ledger.usage

    @property
    def warnings(self) -> list[str]:
        conditions = [warning for _, model in sorted(self._models.items()) for warning in model.conditions.warnings]
        streaks = [streak.warning for _, streak in sorted(self._streaks.items())]
        return [*self._ledger.warnings, *conditions, *filter(None, streaks)]

    @property
    def incomplete(self) -> bool:
        """Tell whether calls were left unsent, or wait in a batch."""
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
        """Apply a function to the items, with a progress bar, and return the results in order."""
        return await tasks.each(function, list(items), self.settings.concurrency, label)

    async def converse(
        self, function: Callable[[T], Awaitable[R]], items: Iterable[T], label: str, specs: Iterable[str]
    ) -> list[R]:
        """Do as `each` does, for a function whose calls to these models each continue the one before.

        Ollama remembers only its last prompt, so it must finish one conversation before it starts the next.
        """
        is_local = all(self._model(spec).is_ollama for spec in specs)
        workers = self.settings.threads if is_local else self.settings.concurrency
        return await tasks.each(function, list(items), workers, label)

    def recall(self, key: str) -> str | None:
        """Return what `keep` was given under this key. The two serve a judge that makes its own calls."""
        reply = self._cache.get(key) if self._cache else None
        self._ledger.cached += reply is not None
        return reply.text if reply else None

    def keep(self, key: str, text: str) -> None:
        if self._cache:
            self._cache.put(key, Reply(text))

    def streak(self, name: str, advice: str = "") -> Streak:
        """Return the count of failures in a row that goes by this name. `advice` is shown for unreadable replies."""
        if name not in self._streaks:
            self._streaks[name] = Streak(name, advice, self._ledger, self._cache)
        return self._streaks[name]

    async def ask(self, request: Request, read: Callable[[str], T], streak: Streak | None = None) -> T | Failure:
        """Return what `read` makes of the reply's text. A reply is cached only once `read` has accepted it."""
        return await self.ask_for_reply(request, lambda reply: read(reply.text), streak)

    async def ask_for_reply(
        self, request: Request, read: Callable[[Reply], T], streak: Streak | None = None
    ) -> T | Failure:
        """Do as `ask` does, but give `read` the whole reply, with its log-probabilities."""
        model, streak = self._model(request.model), streak or self.streak(request.model)
        request = model.limit(request)
        key = request_key(model.target, request)
        if self._cache and (reply := self._cache.get(key)):
            value = self._reuse(model, request, reply, read)
            if not isinstance(value, Failure):  # Otherwise it was kept by a reader that asked less of it.
                streak.note_success()
                return value
        if self.dry_run:
            return self._estimate(model, key, request)
        if model.batched:  # Its replies are already paid for, so no streak keeps them from being read.
            return await self._from_batch(model, key, request, read, streak)
        if key in self._in_flight:
            shared = await asyncio.shield(self._in_flight[key])
            return shared if isinstance(shared, Failure) else self._reuse(model, request, shared, read)
        return self._accept(model, key, request, await self._send(model, key, request, streak), read, streak)

    async def _from_batch(
        self, model: Deployment, key: str, request: Request, read: Callable[[Reply], T], streak: Streak
    ) -> T | Failure:
        batcher = self._batcher(model)
        await batcher.catch_up()
        kept = self._cache.get(key) if self._cache else None  # A twin, or another run, may have collected it meanwhile.
        if kept and not isinstance(value := self._reuse(model, request, kept, read), Failure):
            return value
        reply = batcher.take(key, request)
        value = self._accept(model, key, request, reply, read, streak)
        if isinstance(reply, Reply):
            batcher.forget(key)
        return value

    def _reuse(self, model: Deployment, request: Request, reply: Reply, read: Callable[[Reply], T]) -> T | Failure:
        value = _read(request, reply, read)
        if not isinstance(value, Failure):
            model.conditions.note(request, reply, cached=True)
            self._ledger.cached += 1
        return value

    def _accept(
        self,
        model: Deployment,
        key: str,
        request: Request,
        reply: Reply | Failure,
        read: Callable[[Reply], T],
        streak: Streak,
    ) -> T | Failure:
        """Read a new reply. Cache it if it can be used, and count it as a failure if not."""
        value = reply if isinstance(reply, Failure) else _read(request, reply, read)
        if isinstance(reply, Reply):
            model.conditions.note(request, reply, cached=False)
            if self._cache and not isinstance(value, Failure):
                self._cache.put(key, reply)
        if not isinstance(value, Failure):
            streak.note_success()
        elif value.was_sent:
            streak.note_failure(key, value.reason)
            self._ledger.fail(model.spec, value.reason)
        return value

    async def _send(self, model: Deployment, key: str, request: Request, streak: Streak) -> Reply | Failure:
        """Send a call, and share its reply with any that ask the same meanwhile."""
        sender = self._sender(model)
        shared = self._in_flight[key] = asyncio.get_running_loop().create_future()
        reply: Reply | Failure = Failure("the run was stopped", was_sent=False)
        try:
            async with streak.turn() as stopped:
                reply = stopped or await sender.send(request)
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
        return Failure("not sent: this is a dry run", was_sent=False)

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
                if any(batch.keys for batch in self._log.batches(model.target)):
                    self.warn(f"A batch for {model.spec} has not been collected. Only a run with --batch does that.")
            slots = self._ollama_slots if model.is_ollama else self._slots
            self._senders[model.spec] = Sender(model, self.settings, slots, self._ledger, self._budget)
        return self._senders[model.spec]

    def _batcher(self, model: Deployment) -> Batcher:
        assert self._store and self._log  # `settle` refuses batches without a cache.
        if model.target not in self._batchers:
            model.connect()
            collected = Cache(self._store, "collected")
            self._batchers[model.target] = Batcher(model, self._log, collected, self._ledger, self._budget)
        return self._batchers[model.target]


def _was_cut(request: Request, counted: int) -> bool:
    """Tell whether a server read only a part of the prompt. A tokenizer makes at least one token of each word."""
    text = request.chat_text
    if counted < _SHORTEST_CUT or len(text) < 5 * counted:  # Nearly every call ends here, with no words counted.
        return False
    return counted < 0.9 * len(_WORD.findall(text))


def _read(request: Request, reply: Reply, read: Callable[[Reply], T]) -> T | Failure:
    if _was_cut(request, reply.tokens.input):
        return Failure(
            f"the server cut the prompt: it read only {reply.tokens.input:,} tokens. "
            "Give it a larger context, or if it is Ollama, name the model as ollama:MODEL"
        )
    if reply.fault or not reply.text.strip():
        return Failure(reply.fault or "the reply was empty")
    try:
        return read(reply)
    except Unreadable as why:
        return Failure(f"{UNREADABLE}: {why}: {reply.text[:_EXCERPT]!r}")
