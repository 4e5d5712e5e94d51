"""The connection to Argilla, with every way in which it fails put into one line."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from judgeaudit.errors import SetupError

_URL, _KEY = "ARGILLA_API_URL", "ARGILLA_API_KEY"
_SHOWN = 300  # characters of the server's own complaint


class Server:
    """Argilla's client. Hand `client` to all that takes one: the default is whichever client was made last."""

    def __init__(self, client: Any) -> None:
        self.client = client

    def call(self, method: str, path: str, **arguments: Any) -> Any:
        """A request for what the client's own objects drop or fail on."""
        return self.client.http_client.request(method, f"/api/v1/{path}", **arguments).raise_for_status().json()

    def workspace(self, name: str, create: bool = False) -> Any:
        import argilla as rg

        found = next((workspace for workspace in self.client.workspaces if workspace.name == name), None)
        return rg.Workspace(name=name, client=self.client).create() if found is None and create else found

    def members(self, workspace_id: object) -> list[dict[str, Any]]:
        return list(self.call("GET", f"workspaces/{workspace_id}/users")["items"])

    def usernames(self) -> dict[str, str]:
        """By id. The replies also hold everyone's API key, which goes no further."""
        return {user["id"]: user["username"] for user in self.call("GET", "users")["items"]}


@contextmanager
def connect() -> Iterator[Server]:
    """The server that the environment names. Failures inside the block become a `SetupError` too."""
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
    except (ValueError, KeyError, TypeError):  # a reply that is not Argilla's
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
