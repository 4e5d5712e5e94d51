"""Where models are reached and what they cost: the four providers, and what judgeaudit.toml adds."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import Field, ValidationError

from judgeaudit.errors import InputError
from judgeaudit.formats.stored import CONFIG_FORMAT
from judgeaudit.records import Record

__all__ = ["Config", "Endpoint", "Price", "read_config"]

FILE = Path("judgeaudit.toml")
_OLLAMA_PORT = 11434

Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]


class Endpoint(Record):
    """A server, the wire format that it speaks, and the one variable whose key it may be sent."""

    provider: Literal["openai", "anthropic", "gemini", "ollama"]
    url: str
    key_variable: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    max_tokens: Annotated[int, Field(gt=0, strict=True)] | None = None
    reasoning_effort: Effort | None = None

    @property
    def address(self) -> str:
        """Return the URL without the parts that can hold credentials."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


class Price(Record):
    """US dollars for a million tokens."""

    input: Dollars
    output: Dollars


class Config(Record):
    endpoints: dict[str, Endpoint] = Field(default_factory=dict)
    prices: dict[str, Price] = Field(default_factory=dict)

    def endpoint(self, name: str) -> Endpoint:
        if name in self.endpoints:
            return _checked(self.endpoints[name], f"{FILE}: endpoints.{name}.url")
        if name == "ollama":
            return _checked(Endpoint(provider="ollama", url=_ollama_url()), "OLLAMA_HOST")
        if name not in _PROVIDERS:
            known = ", ".join(dict.fromkeys([*_PROVIDERS, "ollama", *self.endpoints]))
            raise InputError(f"No endpoint is named {name!r}. Use one of {known}, or add it to {FILE}.")
        url_variable, url, key_variables = _PROVIDERS[name]
        key_variable = next(filter(os.environ.get, key_variables), key_variables[0])
        fields = {"provider": name, "url": os.environ.get(url_variable) or url, "key_variable": key_variable}
        return _checked(Endpoint.model_validate(fields), url_variable)


_PROVIDERS = {
    "openai": ("OPENAI_BASE_URL", "https://api.openai.com/v1", ["OPENAI_API_KEY"]),
    "anthropic": ("ANTHROPIC_BASE_URL", "https://api.anthropic.com", ["ANTHROPIC_API_KEY"]),
    "gemini": (
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
        ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    ),
}


def read_config() -> Config:
    """Read judgeaudit.toml, if the working directory has one. No message quotes a value, which could be a key."""
    if not FILE.exists():
        return Config()
    try:
        content = tomllib.loads(FILE.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{FILE} cannot be read as TOML in UTF-8: {error}.") from None
    try:
        config = Config.model_validate(CONFIG_FORMAT.upgraded(content, FILE))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"{FILE}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}. An endpoint has provider, url, "
            "key_variable (the name of an environment variable, never the key), max_tokens and reasoning_effort; "
            "a price has input and output."
        ) from None
    for name in config.endpoints:
        if name in (*_PROVIDERS, "python", "inspect") or ":" in name:
            raise InputError(f"{FILE}: an endpoint cannot be named {name!r}. Give it another name.")
    return config


def _ollama_url() -> str:
    """Read OLLAMA_HOST as Ollama does: `gpu-box`, `:8080`, `0.0.0.0:8080`, `::1` or a whole URL."""
    text = os.environ.get("OLLAMA_HOST", "").strip().strip("\"'").strip()
    scheme, _, rest = text.rpartition("://")
    server, slash, path = rest.partition("/")
    if server.count(":") > 1 and "[" not in server and "@" not in server:
        server = f"[{server}]"
    host, port = server, "" if scheme else f":{_OLLAMA_PORT}"
    if stated := re.fullmatch(r"(.*)(:\d+)", server):
        host, port = stated.groups()
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "[::]": "[::1]"}.get(host, host)  # It listens everywhere.
    return f"{scheme or 'http'}://{host}{port}{slash}{path}".rstrip("/").removesuffix("/v1").removesuffix("/api")


def _checked(endpoint: Endpoint, where: str) -> Endpoint:
    try:
        parts = urlsplit(endpoint.url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return endpoint
    except ValueError:
        pass
    raise InputError(f"{where} is not a URL such as http://localhost:8000/v1.")
