"""One model at one endpoint: how it is to be asked, and under what settings its replies were made."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from judgeaudit.config import Config
from judgeaudit.errors import InputError, SetupError
from judgeaudit.llm.calls import CUT_OFF, Reply, Request, Tokens
from judgeaudit.llm.ledger import Tariff, find_tariff
from judgeaudit.llm.options import Settings
from judgeaudit.llm.provider import CAP, Body, Fault, FaultKind, Provider, open_provider
from judgeaudit.text.tokens import estimate_tokens

T = TypeVar("T")
Clock = Callable[[float], AbstractAsyncContextManager[object]]

_OPTIONAL = ("logprobs", "reasoning_effort", "system", "temperature", "reply_schema")
_OLDER_CLAUDE = re.compile(r"claude-(3|(opus|sonnet|haiku)-4(?![-.]([7-9]|\d\d)\b))")  # claude-opus-4-6, not -4-7
_GEMINI = re.compile(r"gemini-(?:(\d+(?:\.\d+)?)|[a-z-]+-latest)")  # gemini-3.1-pro, gemini-flash-latest
_OPENAI_MODEL = re.compile(r"(ft:)?(gpt-\d|o\d|chatgpt)")  # gpt-5.4-mini and o3, not gpt-oss
_OPENAI_HOSTS = (".openai.com", ".azure.com")


class Deployment:
    """A model as the user named it, with its price, its client, and the parameters that it has refused."""

    def __init__(self, spec: str, config: Config, settings: Settings) -> None:
        endpoint, _, self.name = spec.partition(":")
        if not self.name.strip():
            raise InputError(f"{spec!r} names no model. Write it as in ollama:qwen3 or openai:gpt-5.4-mini.")
        self.spec = spec
        self.endpoint = config.endpoint(endpoint)
        self.target = f"{self.endpoint.provider} {self.endpoint.address} {self.name}"
        self.caps = cap_names(self.endpoint.provider, self.endpoint.url, self.name)
        temperature = wants_temperature(self.endpoint.provider, self.name)
        self.omitted: frozenset[str] = frozenset(["temperature"] if temperature is False else [])
        self.conditions = Conditions(spec, self.caps, temperature)
        limits = {
            "max_tokens": settings.max_tokens or self.endpoint.max_tokens,
            "reasoning_effort": settings.reasoning_effort or self.endpoint.reasoning_effort,
        }
        self._limits = {name: value for name, value in limits.items() if value}
        self._needs_cap = settings.max_cost is not None or "max_tokens" in self._limits
        self._named = endpoint in config.endpoints
        self._prices = [settings.prices, config.prices]
        self.is_ollama = self.endpoint.provider == "ollama"
        self.timeout = settings.local_timeout if self.is_ollama else settings.timeout
        self.batched = settings.batch and not self.is_ollama
        self._provider: Provider | None = None

    @cached_property
    def tariff(self) -> Tariff | None:
        given = (prices[name] for prices in self._prices for name in (self.spec, self.name) if name in prices)
        return find_tariff(self.name, self.endpoint, self._named, next(given, None), self.batched)

    def connect(self) -> Provider:
        """Return the client. The SDK is loaded, and the key demanded, on first use."""
        if self._provider is None:
            self._provider = open_provider(self.endpoint, self.name, self._named)
        return self._provider

    def limit(self, request: Request) -> Request:
        """Apply the cap and the reasoning effort that the flags, or else the endpoint, set."""
        return request.model_copy(update=self._limits) if self._limits else request

    def caps_left(self, omitted: Collection[str]) -> list[str]:
        return [name for name in self.caps if name not in omitted]

    def refused(self, fault: Fault, omitted: Collection[str]) -> str | None:
        """Name a parameter that the fault complains of and that a call can do without."""
        spare = {name: name for name in _OPTIONAL if name not in omitted}
        caps = self.caps_left(omitted)
        if caps and fault.refuses_cap and not fault.wants_lower_cap and (len(caps) > 1 or not self._needs_cap):
            spare[CAP] = caps[0]
        return next((spare[name] for name in fault.parameters if name in spare), None)

    def body(self, request: Request, omitted: Collection[str]) -> Body:
        """Build a call without the omitted parameters. A system prompt or a schema then moves into the chat."""
        prompt, examples = request.prompt, request.examples
        if request.system and "system" in omitted and examples:
            examples = ((f"{request.system}\n\n{examples[0][0]}", examples[0][1]), *examples[1:])
        elif request.system and "system" in omitted:
            prompt = f"{request.system}\n\n{prompt}"
        if request.reply_schema and "reply_schema" in omitted:
            prompt = f"{prompt}\n\nReply with JSON that fits this schema: {json.dumps(request.reply_schema)}"
        if unset := {name: None for name in omitted if name in _OPTIONAL and name != "temperature"}:
            request = request.model_copy(update={**unset, "prompt": prompt, "examples": examples})
        return self.connect().body(request, next(iter(self.caps_left(omitted)), None), "temperature" not in omitted)

    async def call(self, action: Callable[[Any], Awaitable[T]], seconds: float, clock: Clock = asyncio.timeout) -> T:
        """Give the provider to `action`, until the clock runs out. Whatever goes wrong is raised as a `Fault`."""
        provider = self.connect()
        try:
            with provider.faults():
                async with clock(seconds):
                    return await action(provider)
        except Fault:
            raise
        except TimeoutError:
            raise Fault(FaultKind.TIMEOUT, f"no reply within {seconds:g} s") from None
        except UnicodeEncodeError:
            raise Fault(FaultKind.REJECTED, "the text is not valid Unicode") from None
        except Exception as error:  # The SDKs do not check a 200's body, and a strange one breaks them in many ways.
            message = f"the server's response could not be decoded: {type(error).__name__}"
            raise Fault(FaultKind.PASSING, message) from None

    def stamp(self, reply: Reply, omitted: Collection[str]) -> Reply:
        """Record on a reply how it was asked for."""
        return replace(reply, sdk=self.connect().sdk, omitted=tuple(sorted(omitted)))

    def refuse_to_go_on(self, fault: Fault) -> None:
        """Raise `SetupError` if the fault would be the same for every call, as with a wrong key or model."""
        address, variable = self.endpoint.address, self.endpoint.key_variable
        if fault.kind is FaultKind.KEY:
            advice = f"Check {variable}" if variable else "Give it a key_variable in judgeaudit.toml"
            raise SetupError(f"{address} refused the key for {self.spec} ({fault}). {advice}.")
        if fault.kind is FaultKind.MODEL and self.is_ollama and "model" in str(fault):
            raise SetupError(f"Ollama at {address} does not have {self.name!r}. Fetch it with: ollama pull {self.name}")
        if fault.kind is FaultKind.MODEL:
            raise SetupError(f"{address} does not serve the model {self.name!r} ({fault}). Check the name and the URL.")

    def unreachable(self) -> SetupError:
        address = self.endpoint.address
        if self.is_ollama:
            return SetupError(
                f"No Ollama server answers at {address}. If it runs elsewhere, set OLLAMA_HOST. "
                "If not, install it from ollama.com and start it with: ollama serve"
            )
        return SetupError(f"{address} cannot be reached. Check the URL and the server.")

    async def close(self) -> None:
        provider, self._provider = self._provider, None
        if provider:
            await provider.close()


def spent_cap(request: Request, cap: int) -> Reply:
    """Return the reply that an error about a spent cap stands for. Its tokens were written, and so are paid for."""
    return Reply("", Tokens(estimate_tokens(request.text), cap), CUT_OFF)


def billed(request: Request, reply: Reply) -> Tokens:
    """Return the tokens to pay for. They are estimated where a server reports none, so that a budget holds."""
    return reply.tokens if reply.tokens.input else Tokens(estimate_tokens(request.text), estimate_tokens(reply.text))


def wants_temperature(provider: str, model: str) -> bool | None:
    """Tell whether to send a temperature of 0, or None if only trying tells. Google warns of loops from Gemini 3."""
    if provider == "anthropic":
        return bool(_OLDER_CLAUDE.search(model))
    return False if _gemini_version(model) >= 3 else None


def cap_names(provider: str, url: str, model: str) -> tuple[str, ...]:
    """List the names to try for the cap on a reply. The list is empty where the cap is always sent.

    OpenAI's newer models refuse `max_tokens`, and Ollama ignores `max_completion_tokens` without a word.
    """
    if provider != "openai":
        return ("max_tokens",) if provider == "gemini" else ()
    openai_itself = _OPENAI_MODEL.match(model) or (urlsplit(url).hostname or "").endswith(_OPENAI_HOSTS)
    return ("max_completion_tokens", "max_tokens") if openai_itself else ("max_tokens", "max_completion_tokens")


def _gemini_version(model: str) -> float:
    named = _GEMINI.search(model)
    return float(named[1] or 3) if named else 0


class _Made(NamedTuple):
    served_by: str | None
    sdk: str
    omitted: tuple[str, ...]
    max_tokens: int | None
    reasoning_effort: str | None
    over_cap: bool


class Conditions:
    """The settings of a model for a run's `setup`. They are read from its replies, so a cached run says the same."""

    def __init__(self, spec: str, caps: Collection[str], wants_temperature: bool | None) -> None:
        self._spec = spec
        self._caps = caps
        self._wants_temperature = wants_temperature
        self._made: set[_Made] = set()
        self._cached = Counter[bool]()  # by whether they were sent a temperature

    def note(self, request: Request, reply: Reply, cached: bool) -> None:
        uncapped = self._caps and all(name in reply.omitted for name in self._caps)
        cap = None if uncapped else reply.max_tokens or request.max_tokens
        effort = None if "reasoning_effort" in reply.omitted else request.reasoning_effort
        over_cap = cap is not None and reply.tokens.output > cap
        self._made.add(_Made(reply.served_by, reply.sdk, reply.omitted, cap, effort, over_cap))
        self._cached["temperature" not in reply.omitted] += cached

    @property
    def setup(self) -> dict[str, Any]:
        made = self._made
        # From version 3.6, Gemini takes a temperature and ignores it.
        held = {"temperature" not in one.omitted and _gemini_version(self._spec) < 3.6 for one in made}
        outdated = {"replies": self._outdated, "temperature": _temperature(not self._wants_temperature)}
        return {
            "temperature": _one_or_all({_temperature(zero) for zero in held}),
            "max_tokens": _one_or_all({one.max_tokens for one in made}),
            "reasoning_effort": _one_or_all({one.reasoning_effort or "default" for one in made}),
            "not_taken": self._not_taken or None,
            "served_by": _one_or_all({one.served_by for one in made if one.served_by}),
            "sdk": _one_or_all({one.sdk for one in made}),
            **({"max_tokens_exceeded": True} if any(one.over_cap for one in made) else {}),
            **({"cached_under_other_settings": outdated} if self._outdated else {}),
        }

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self._outdated:
            then, now = ("no temperature", "0") if self._wants_temperature else ("a temperature of 0", "none")
            warnings.append(
                f"{self._outdated:,} cached replies of {self._spec} were asked for with {then}, and {now} is sent now. "
                "They are used as they are. To ask again, use --no-cache or another --cache."
            )
        if "reasoning_effort" in self._not_taken:
            warnings.append(f"{self._spec} refused the reasoning effort, and was asked without one.")
        if any(one.over_cap for one in self._made):
            warnings.append(f"{self._spec} wrote more tokens than its cap allowed, so --max-cost can be passed.")
        return warnings

    @property
    def _not_taken(self) -> list[str]:
        return sorted({name for one in self._made for name in one.omitted})

    @property
    def _outdated(self) -> int:
        return 0 if self._wants_temperature is None else self._cached[not self._wants_temperature]


def _temperature(zero: bool) -> int | str:
    return 0 if zero else "default"


def _one_or_all(values: Collection[object]) -> object:
    return sorted(values, key=str) if len(values) > 1 else next(iter(values), None)
