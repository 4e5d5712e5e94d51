"""Replies that were read successfully, under the hash of all that was asked."""

import hashlib
import json
import zlib

from judgeaudit.llm.calls import Reply, Request, Tokens
from judgeaudit.llm.store import Store


def request_key(target: str, request: Request) -> str:
    asked = [target, request.system, request.prompt, request.reply_schema, request.max_tokens, request.run]
    asked += [request.reasoning_effort] if request.reasoning_effort else []  # format 1 had none
    asked += [{"logprobs": True}] if request.logprobs else []
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()


class Cache:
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
    """SQLite does not notice damage inside a row, where it could turn one verdict into another."""
    if not packed or packed[:8] != _checksum(key, packed[8:]):
        return None
    text, tokens, fault, served_by, sdk, omitted, *later = json.loads(packed[8:])  # format 1 has no cap
    return Reply(text, Tokens(*tokens), fault, served_by, sdk, tuple(omitted), *later)


def _checksum(key: str, body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(key.encode() + body)
