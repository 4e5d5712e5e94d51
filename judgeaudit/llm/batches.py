"""`--batch` collects what earlier runs submitted, and submits what is still missing."""

import asyncio
import json
import sqlite3
import time
import uuid
from collections.abc import Mapping
from itertools import islice
from typing import cast

from judgeaudit.errors import SetupError
from judgeaudit.llm.cache import Cache, Store
from judgeaudit.llm.calls import CUT_OFF, WAITING, Failure, Reply, Request
from judgeaudit.llm.deployment import Deployment, billed, spent_cap
from judgeaudit.llm.ledger import GO_ON, Budget, Ledger, worst_cost
from judgeaudit.llm.provider import BatchProvider, BatchResults, Fault, FaultKind, SentBatch
from judgeaudit.text.tokens import estimate_tokens

_POLL = 0.1  # seconds
_TRANSFER_TIMEOUT = 1800.0  # seconds
_ENVELOPE = 400  # bytes that a provider's format adds to a request
_ROOM_KEPT = 7 * 86_400  # seconds for which a limit on waiting tokens is believed: accounts move up a tier
_REJECTED = "rejected"  # This stands before the key of a call that failed for good.
_LOWEST_TIER = 90_000  # tokens
_SPENT_CAP = Reply("", fault=CUT_OFF)  # Its tokens are worked out once its request is at hand.
_UNSURE = (FaultKind.UNREACHABLE, FaultKind.TIMEOUT, FaultKind.PASSING)  # the batch may have arrived all the same


class BatchLog:
    """The cache's record of the batches that were submitted."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock: sqlite3.Connection | None = None

    async def lock(self) -> None:
        """Wait for any other batch run on this cache. The system lifts the lock when a run dies."""
        self._store.create()
        while self._lock is None:
            lock = sqlite3.connect(self._store.path.with_name("batches.lock"), timeout=0, check_same_thread=False)
            try:
                lock.execute("BEGIN IMMEDIATE")
                self._lock = lock
            except sqlite3.OperationalError as error:
                lock.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                await asyncio.sleep(_POLL)

    def unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def batches(self, target: str) -> list[SentBatch]:
        rows = self._store.read("SELECT batch FROM batches WHERE target = ? ORDER BY rowid", target)
        return [SentBatch.model_validate_json(row) for (row,) in rows]

    def ids(self) -> set[str]:
        return {batch_id for (batch_id,) in self._store.read("SELECT json_extract(batch, '$.id') FROM batches")}

    def note(self, target: str, batch: SentBatch) -> None:
        self._store.write("REPLACE INTO batches VALUES (?, ?, ?)", batch.label, target, batch.model_dump_json())

    def close(self, target: str, batch: SentBatch) -> None:
        """Mark a batch as ended. Its id stays, lest it be taken for an interrupted one, and so do its lessons."""
        self.note(target, batch.model_copy(update={"keys": ()}))


class Batcher:
    """One model's batches. Collected replies wait in a table of their own until they have been read."""

    def __init__(
        self, model: Deployment, log: BatchLog, collected: Cache, ledger: Ledger, budget: Budget | None
    ) -> None:
        self._model = model
        self._log = log
        self._collected = collected
        self._ledger = ledger
        self._budget = budget
        self._catching_up = asyncio.Lock()
        self._caught_up = False
        self._running: set[str] = set()
        self._queue: dict[str, Request] = {}
        self._awaited: set[str] = set()
        self._room: int | None = None  # the tokens that may wait in batches, once that is known to be limited
        self._room_is_guessed = False

    async def catch_up(self) -> None:
        """Collect the batches that have ended, once in a run."""
        async with self._catching_up:
            if not self._caught_up:
                await self._log.lock()
                for batch in self._log.batches(self._model.target):
                    self._learn(batch)
                    if batch.keys:
                        await self._follow(batch)
                self._caught_up = True

    def take(self, key: str, request: Request) -> Reply | Failure:
        """Return the collected reply, or else give the request a place in the next batch."""
        tariff = self._model.tariff
        if reply := self._collected.get(key):
            reply = spent_cap(request, request.max_tokens) if reply == _SPENT_CAP else reply
            cost = self._ledger.bill(billed(request, reply), tariff)
            if self._budget:
                self._budget.spend(cost)
            return reply
        if rejected := self._collected.get(f"{_REJECTED} {key}"):
            return Failure(f"{rejected.fault}. No batch will carry this call again; a run without --batch would try it")
        if key not in self._running:
            self._queue[key] = request
        elif key not in self._awaited:
            self._awaited.add(key)
            if self._budget and tariff:
                self._budget.spend(worst_cost(request, tariff, request.max_tokens))
        return WAITING

    def forget(self, key: str) -> None:
        self._collected.remove(key)

    async def submit(self) -> None:
        """Send the queued requests in as many batches as fit, and tell the user what is left to do."""
        model = self._model
        if self._awaited:
            self._ledger.leave_undone(f"{len(self._awaited):,} calls to {model.spec} wait in a batch. {GO_ON}")
        queue, self._queue = self._queue, {}
        queue = {key: request for key, request in queue.items() if self._affords(request)}
        submitted = 0
        while queue and not (self._room and (submitted or self._running)):  # The limit is on all batches together.
            part, room = self._next_part(queue), self._room
            if await self._submit(part):
                submitted += len(part)
                queue = {key: request for key, request in queue.items() if key not in part}
            elif self._room == room:
                break
        if queue and self._room and (submitted or self._running or not self._room_is_guessed):
            self._ledger.leave_undone(
                f"{len(queue):,} calls to {model.spec} are held back: the provider limits the tokens that wait in "
                f"batches, so they go about {self._room:,} tokens at a time. {GO_ON}"
            )
        if submitted:
            self._ledger.leave_undone(
                f"{submitted:,} calls to {model.spec} were submitted as a batch, which can take up to 24 hours. "
                "Run the same command again to collect them."
            )

    def _affords(self, request: Request) -> bool:
        if self._budget and (tariff := self._model.tariff):
            return self._budget.commit(worst_cost(request, tariff, request.max_tokens)) is None
        return True

    def _next_part(self, queue: Mapping[str, Request]) -> dict[str, Request]:
        """Pick as many requests as one batch holds, and at least one."""
        model = self._model
        most_requests, most_bytes = cast(BatchProvider, model.connect()).batch_limits
        part: dict[str, Request] = {}
        size = tokens = 0
        for key, request in islice(queue.items(), most_requests):
            size += len(json.dumps(model.body(request, model.omitted))) + _ENVELOPE
            tokens += estimate_tokens(request.text)
            if part and (size > most_bytes or tokens > (self._room or tokens)):
                break
            part[key] = request
        return part

    async def _submit(self, part: Mapping[str, Request]) -> bool:
        model = self._model
        bodies = {key: model.body(request, model.omitted) for key, request in part.items()}
        label = f"judgeaudit-{uuid.uuid4().hex}"
        tokens = sum(estimate_tokens(request.text) for request in part.values())
        batch = SentBatch(
            label=label, keys=tuple(part), omitted=tuple(model.omitted), noted_at=time.time(), tokens=tokens
        )
        self._log.note(model.target, batch)
        try:
            batch_id = await model.call(lambda provider: provider.submit(label, bodies), _TRANSFER_TIMEOUT)
        except Fault as fault:
            if fault.kind not in _UNSURE:
                self._close(batch, fault)
            if fault.kind is FaultKind.QUEUE:
                return False
            if fault.kind is FaultKind.RATE_LIMIT and model.endpoint.provider == "gemini" and len(part) > 1:
                self._room, self._room_is_guessed = max(1, tokens // 2), True  # Its full queue can be a bare 429.
                return False
            if fault.kind is FaultKind.MODEL:
                raise SetupError(
                    f"{model.endpoint.address} takes no batches for {model.name!r} ({fault}). "
                    "Check the name, or leave out --batch."
                ) from None
            model.refuse_to_go_on(fault)
            self._ledger.leave_undone(f"A batch for {model.spec} could not be submitted ({fault}). {GO_ON}")
            return False
        # The queue may have been full by chance, so a guess is doubled, and lasts only until this batch is collected.
        room = 2 * tokens if self._room_is_guessed else None
        self._log.note(model.target, batch.model_copy(update={"id": batch_id, "room": room}))
        return True

    async def _follow(self, batch: SentBatch) -> None:
        model = self._model
        model.omitted |= set(batch.omitted)
        self._room_is_guessed |= batch.room is not None
        try:
            batch = batch if batch.id else await self._recover(batch)
            batch_id = batch.id
            results = await model.call(lambda api: api.collect(batch_id), _TRANSFER_TIMEOUT) if batch_id else {}
        except Fault as fault:
            if fault.kind is FaultKind.MODEL:  # The batch was deleted, or its results are no longer kept.
                results = Fault(FaultKind.PASSING, "the provider no longer has the batch")
            else:
                model.refuse_to_go_on(fault)
                self._ledger.warn(f"A batch for {model.spec} could not be checked ({fault}).")
                results = None
        if results is None:
            self._running.update(batch.keys)
        else:
            self._keep(batch.model_copy(update={"room": None}), results)

    async def _recover(self, batch: SentBatch) -> SentBatch:
        known = self._log.ids()
        batch_id = await self._model.call(lambda provider: provider.find(batch, known), _TRANSFER_TIMEOUT)
        batch = batch.model_copy(update={"id": batch_id})
        self._log.note(self._model.target, batch)
        return batch

    def _keep(self, batch: SentBatch, results: BatchResults | Fault) -> None:
        """Keep an ended batch's replies, and note which of its calls are not worth sending again."""
        model = self._model
        kept: dict[str, Reply] = {}
        faults = [results] if isinstance(results, Fault) else []
        for key in batch.keys:
            result = None if isinstance(results, Fault) else results.get(key)
            if not isinstance(result, Fault):
                kept |= {key: model.stamp(result, batch.omitted)} if result else {}
            elif result.kind is FaultKind.SPENT_CAP:
                kept[key] = _SPENT_CAP
            elif result.kind is FaultKind.REJECTED and not model.refused(result, batch.omitted):
                kept[f"{_REJECTED} {key}"] = Reply("", fault=str(result))
            else:
                faults.append(result)
                model.omitted |= set(filter(None, [model.refused(result, batch.omitted)]))
        self._collected.put_many(kept)
        of_all = faults[0] if faults and not kept else None  # Then the trouble is not with one request.
        self._close(batch, of_all)
        if of_all:
            model.refuse_to_go_on(of_all)
        if batch.id and (lost := len(batch.keys) - len(kept)):
            example = f" ({faults[0]})" if faults else ""
            self._ledger.warn(f"{lost:,} calls in a batch for {model.spec} failed or expired{example}, and go again.")

    def _close(self, batch: SentBatch, fault: Fault | None) -> None:
        model = self._model
        full = fault is not None and fault.kind is FaultKind.QUEUE
        if fault and full:
            batch = batch.model_copy(update={"room": _room_after(batch, fault)})
        elif fault and (refused := model.refused(fault, batch.omitted)):
            model.omitted |= {refused}
            if refused in ("temperature", "system", "logprobs", *model.caps):  # Another schema or effort may be taken.
                batch = batch.model_copy(update={"refused": (refused,)})
        self._log.close(model.target, batch)
        self._learn(batch)
        if full and len(batch.keys) == 1:
            raise SetupError(
                f"{model.spec} has no room in its batch queue for even one call ({fault}). "
                "Wait for the account's other batches to end, or leave out --batch."
            )

    def _learn(self, batch: SentBatch) -> None:
        self._model.omitted |= set(batch.refused)
        if batch.room and time.time() - batch.noted_at < _ROOM_KEPT:
            self._room = batch.room


def _room_after(batch: SentBatch, fault: Fault) -> int:
    """Aim somewhat under the stated limit, since we count tokens roughly. If that was tried, halve what failed."""
    stated = int(0.8 * (fault.queue_limit or _LOWEST_TIER))
    if not batch.tokens or (fault.queue_limit and batch.tokens > stated):
        return stated
    return max(1, batch.tokens // 2)
