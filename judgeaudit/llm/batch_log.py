"""The cache's record of the batches under way."""

import asyncio
import sqlite3

from judgeaudit.llm.provider import Batch
from judgeaudit.llm.store import Store

_POLL = 0.1  # seconds


class BatchLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock: sqlite3.Connection | None = None

    async def lock(self) -> None:
        """Batch runs on one cache take turns. The system lifts the lock when a run dies."""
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

    def open_batches(self, target: str) -> list[Batch]:
        return [batch for batch in self.batches(target) if batch.keys]

    def batches(self, target: str) -> list[Batch]:
        rows = self._store.read("SELECT batch FROM batches WHERE target = ? ORDER BY rowid", target)
        return [Batch.model_validate_json(row) for (row,) in rows]

    def ids(self) -> set[str]:
        return {batch_id for (batch_id,) in self._store.read("SELECT json_extract(batch, '$.id') FROM batches")}

    def note(self, target: str, batch: Batch) -> None:
        self._store.write("REPLACE INTO batches VALUES (?, ?, ?)", batch.label, target, batch.model_dump_json())

    def close(self, target: str, batch: Batch) -> None:
        """Its id is kept, so that it is not taken for an interrupted batch, and so is what it taught."""
        self.note(target, batch.model_copy(update={"keys": ()}))
