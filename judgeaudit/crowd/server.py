"""The connection to Argilla, and a dataset's place on it. Each way in which the server fails becomes one line."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

from judgeaudit.errors import InputError, SetupError
from judgeaudit.records import Record

_URL, _KEY = "ARGILLA_API_URL", "ARGILLA_API_KEY"
_SHOWN = 300  # This many characters of the server's own complaint are shown.
_LONGEST_NAME = 150
_NOT_IN_NAME = re.compile(r"[^A-Za-z0-9_-]")


class Place(Record):
    """The names of a dataset and of its workspace."""

    dataset: str
    workspace: str

    @property
    def for_experts(self) -> "Place":
        return Place(dataset=f"{self.dataset}-experts", workspace=f"{self.workspace}-experts")

    def for_account(self, username: str) -> "Place":
        """Return the place of one account's copy. Only a workspace keeps an annotator from another's responses."""
        name = _NOT_IN_NAME.sub("-", username)
        if name != username:
            name += f"-{hashlib.sha256(username.encode()).hexdigest()[:8]}"
        return Place(dataset=self.dataset, workspace=f"{self.workspace}--{name}")


def choose_place(dataset: str | None, workspace: str | None, kept: Place | None) -> Place | None:
    """Choose by the flags, and by the place that an earlier push to the folder `kept`. None means by sheet."""
    if kept:
        if dataset in (None, kept.dataset) and workspace in (None, kept.workspace):
            return kept
        raise InputError(
            f"--out holds the records of the dataset {kept.dataset}, of the workspace {kept.workspace}. "
            "Name that dataset, or another --out."
        )
    if dataset is None:
        if workspace is not None:
            raise InputError("--workspace needs a --dataset.")
        return None
    workspace = workspace or _NOT_IN_NAME.sub("-", dataset)
    fits = all(0 < len(name.strip()) == len(name) <= _LONGEST_NAME for name in (dataset, workspace))
    if not fits or _NOT_IN_NAME.search(workspace):
        raise InputError(f"Name the dataset and workspace in 1 to {_LONGEST_NAME} letters, digits, - or _.")
    return Place(dataset=dataset, workspace=workspace)


class Server:
    """Argilla's client. Hand `client` to all that takes one: the default is whichever client was made last."""

    def __init__(self, client: Any) -> None:
        self.client = client

    def call(self, method: str, path: str, **arguments: Any) -> Any:
        """Make a request of our own, for what the client's objects drop or fail on."""
        reply = self.client.http_client.request(method, f"/api/v1/{path}", **arguments).raise_for_status()
        return reply.json() if reply.content else None

    @cached_property
    def workspaces(self) -> dict[str, Any]:
        return {workspace.name: workspace for workspace in self.client.workspaces}

    def workspace(self, name: str, create: bool = False) -> Any:
        import argilla as rg

        if create and name not in self.workspaces:
            self.workspaces[name] = rg.Workspace(name=name, client=self.client).create()
        return self.workspaces.get(name)

    def members(self, workspace_id: object) -> list[dict[str, Any]]:
        return list(self.call("GET", f"workspaces/{workspace_id}/users")["items"])

    def usernames(self) -> dict[str, str]:
        """Return the usernames by their ids. The reply also holds everyone's API key, which goes no further."""
        return {user["id"]: user["username"] for user in self.call("GET", "users")["items"]}


@contextmanager
def connect() -> Iterator[Server]:
    """Sign in to the server that the environment names. A failure inside the block becomes a `SetupError` too."""
    try:
        import argilla as rg
        import httpx
        from argilla._exceptions import ArgillaError
    except ImportError as error:
        raise SetupError(
            "Argilla's client is not installed. Add the extra judgeaudit[review]: in a clone, pip install '.[review]'"
        ) from error
    url, key = _settings()
    try:
        client = _sign_in(rg, url, key)
        with closing(client.http_client):
            yield Server(client)
    except (httpx.HTTPError, httpx.InvalidURL, ArgillaError) as error:
        raise SetupError(_explain(error, url).replace(key, "…")) from None


def _settings() -> tuple[str, str]:
    url, key = (os.environ.get(name, "").strip() for name in (_URL, _KEY))
    if not url or not key:
        raise SetupError(f"Set {_URL} to your Argilla server's address and {_KEY} to its owner's API key.")
    if not (key.isascii() and key.isprintable()):
        raise SetupError(f"{_KEY} holds characters that no key has. Copy it again from My settings in Argilla.")
    return url, key


def _sign_in(rg: Any, url: str, key: str) -> Any:
    try:
        client = rg.Argilla(api_url=url, api_key=key, retries=1)
    except (ValueError, KeyError, TypeError):  # The reply is not Argilla's.
        raise SetupError(f"{url} does not answer as Argilla does. Set {_URL} to the server's address.") from None
    if client.me.role != "owner":
        raise SetupError(f"{_KEY} is the key of {client.me.username}, who is not an owner. Set it to an owner's key.")
    return client


def _explain(error: Exception, url: str) -> str:
    import httpx
    from argilla._exceptions import ArgillaCredentialsError

    if isinstance(error, ArgillaCredentialsError):
        return f"Argilla at {url} refused the API key. Set {_KEY} to the key under My settings in Argilla."
    if isinstance(error, httpx.TransportError | httpx.InvalidURL):
        return f"Argilla does not answer at {url}. Start it or correct {_URL}, then run the same command again."
    complaint = error.response.text if isinstance(error, httpx.HTTPStatusError) else str(error.__cause__ or error)
    complaint = " ".join(complaint.split())[:_SHOWN]
    return f"Argilla at {url} refused a request ({complaint}). Check {_URL} and the server, then run this again."
