"""The SQLite file behind the cache. It survives `kill -9`, and several runs can share it."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from judgeaudit.errors import SetupError

T = TypeVar("T")

FILE = "replies.sqlite"
FORMAT = 2  # the rows of format 1 are read as they are
_PATIENCE = 30.0  # seconds to wait for another run's lock
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS batches (label TEXT PRIMARY KEY, target TEXT NOT NULL, batch TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS collected (key TEXT PRIMARY KEY, reply BLOB NOT NULL);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Store:
    """Opened on first use, and created on the first write."""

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
        """Find out that the cache cannot be kept before anything is paid for."""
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
        if version > FORMAT:
            self.close()
            raise SetupError(f"The cache {self.path} is from a later judgeaudit. Upgrade, or use another --cache.")
        if version < FORMAT:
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
    """SQLite does not wait for a lock while it changes the journal mode, so two new runs must take turns."""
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
