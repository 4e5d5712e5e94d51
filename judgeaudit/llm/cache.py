"""The SQLite file that keeps replies. It survives `kill -9`, and several runs can share it."""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from judgeaudit.errors import SetupError
from judgeaudit.formats.stored import CACHE_FORMAT
from judgeaudit.llm.calls import Reply, Request, Tokens

T = TypeVar("T")

FILE = "replies.sqlite"
_PATIENCE = 30.0  # seconds to wait for another run's lock
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS batches (label TEXT PRIMARY KEY, target TEXT NOT NULL, batch TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS collected (key TEXT PRIMARY KEY, reply BLOB NOT NULL);
    PRAGMA user_version = {CACHE_FORMAT.version};
    COMMIT;
"""


class Store:
    """The cache's file, which is opened on first use and created on the first write."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.path = folder / FILE
        self._warn = warn
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        if self._connection is None and not self.path.exists():
            return []
        return self._use(lambda connection: connection.execute(query, values).fetchall())

    def write(self, statement: str, *values: object) -> None:
        self._use(lambda connection: connection.execute(statement, values))

    def write_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        def in_one_transaction(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                connection.executemany(statement, rows)

        self._use(in_one_transaction)

    def create(self) -> None:
        """Create the file now, so that nothing is paid for if it cannot be kept."""
        self._use(lambda connection: None)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _use(self, action: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return action(self._connection or self._open())
            except sqlite3.DatabaseError as error:
                if _code(error) not in _DAMAGE:
                    raise
                self._set_aside()
                return action(self._open())
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise SetupError(
                f"The cache {self.path} cannot be used ({cause}). Free some space, or name another folder with --cache."
            ) from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False)
        self._connection = connection
        [version] = connection.execute("PRAGMA user_version").fetchone()
        if CACHE_FORMAT.is_later(version):
            self.close()
            raise SetupError(f"The cache {self.path} is from a later judgeaudit. Upgrade, or use another --cache.")
        if CACHE_FORMAT.is_earlier(version):  # A new file has version 0.
            _lay_out(connection)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def _set_aside(self) -> None:
        self.close()
        kept = self.path.with_suffix(f".damaged-{time.time_ns()}")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        self._warn(f"The cache was damaged. It is set aside as {kept.name}, and its calls are made again.")


def _lay_out(connection: sqlite3.Connection) -> None:
    """Create the tables. SQLite does not wait for a lock while it changes the journal mode, so we wait here."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.executescript(_SCHEMA)
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def request_key(target: str, request: Request) -> str:
    """Hash all that was asked. Later fields count only where they are set, so that released caches still hit."""
    asked = [target, request.system, request.prompt, request.reply_schema, request.max_tokens, request.run]
    asked += [request.reasoning_effort] if request.reasoning_effort else []
    asked += [{"logprobs": True}] if request.logprobs else []
    asked += [{"examples": request.examples}] if request.examples else []
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()


class Cache:
    """One table of replies, each under its request's key."""

    def __init__(self, store: Store, table: str = "replies") -> None:
        self._store = store
        self._table = table

    def get(self, key: str) -> Reply | None:
        rows = self._store.read(f"SELECT CAST(reply AS BLOB) FROM {self._table} WHERE key = ?", key)
        return _unpack(key, rows[0][0]) if rows else None

    def put(self, key: str, reply: Reply) -> None:
        self._store.write(f"REPLACE INTO {self._table} VALUES (?, ?)", key, _pack(key, reply))

    def put_many(self, replies: dict[str, Reply]) -> None:
        rows = [(key, _pack(key, reply)) for key, reply in replies.items()]
        self._store.write_many(f"REPLACE INTO {self._table} VALUES (?, ?)", rows)

    def remove(self, key: str) -> None:
        self._store.write(f"DELETE FROM {self._table} WHERE key = ?", key)


def _pack(key: str, reply: Reply) -> bytes:
    fields = [reply.text, reply.tokens, reply.fault, reply.served_by, reply.sdk, reply.omitted, reply.max_tokens]
    body = json.dumps([*fields, reply.logprobs] if reply.logprobs else fields).encode()
    return _checksum(key, body) + body


def _unpack(key: str, packed: bytes | None) -> Reply | None:
    """Return None for a damaged row. SQLite does not notice such damage, which could change a verdict."""
    if not packed or packed[:8] != _checksum(key, packed[8:]):
        return None
    text, tokens, fault, served_by, sdk, omitted, *later = json.loads(packed[8:])  # Older rows have fewer fields.
    return Reply(text, Tokens(*tokens), fault, served_by, sdk, tuple(omitted), *later)


def _checksum(key: str, body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(key.encode() + body)
