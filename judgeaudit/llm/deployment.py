"""One model at one endpoint: its price, its client, and how it is to be asked."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from judgeaudit.config import Config
from judgeaudit.errors import InputError, SetupError
from judgeaudit.llm.calls import Reply, Request, Tokens
from judgeaudit.llm.conditions import Conditions
from judgeaudit.llm.faults import CAP, Fault, FaultKind
from judgeaudit.llm.habits import cap_names, wants_temperature
from judgeaudit.llm.options import Settings
from judgeaudit.llm.prices import Tariff, find_tariff
from judgeaudit.llm.provider import Body, Provider, open_provider
from judgeaudit.text.tokens import estimate_tokens

T = TypeVar("T")


class Deployment:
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
        self.needs_cap = settings.max_cost is not None or "max_tokens" in self._limits or not self.caps
        self._named = endpoint in config.endpoints
        self._prices = [settings.prices, config.prices]
        self.is_ollama = self.endpoint.provider == "ollama"
        self.batched = settings.batch and not self.is_ollama
        self._provider: Provider | None = None

    @cached_property
    def tariff(self) -> Tariff | None:
        given = (prices[name] for prices in self._prices for name in (self.spec, self.name) if name in prices)
        return find_tariff(self.name, self.endpoint, self._named, next(given, None), self.batched)

    def connect(self) -> Provider:
        """Loads the SDK and demands the key, on first use."""
        if self._provider is None:
            self._provider = open_provider(self.endpoint, self.name, self._named)
        return self._provider

    def limit(self, request: Request) -> Request:
        """With the user's cap and reasoning effort: the flags', or else the endpoint's."""
        return request.model_copy(update=self._limits) if self._limits else request

    def caps_left(self, omitted: Collection[str]) -> list[str]:
        return [name for name in self.caps if name not in omitted]

    def refused(self, fault: Fault, omitted: Collection[str]) -> str | None:
        """A parameter that the fault complains of, and that can be done without."""
        spare = {
            name: name
            for name in ("temperature", "reply_schema", "reasoning_effort", "logprobs")
            if name not in omitted
        }
        caps = self.caps_left(omitted)
        if caps and not (self.needs_cap and (len(caps) == 1 or fault.wants_lower_cap)):
            spare[CAP] = caps[0]
        return next((spare[name] for name in fault.parameters if name in spare), None)

    def body(self, request: Request, omitted: Collection[str]) -> Body:
        if request.reply_schema and "reply_schema" in omitted:
            prompt = f"{request.prompt}\n\nReply with JSON that fits this schema: {json.dumps(request.reply_schema)}"
            request = request.model_copy(update={"prompt": prompt, "reply_schema": None})
        if "reasoning_effort" in omitted:
            request = request.model_copy(update={"reasoning_effort": None})
        if "logprobs" in omitted:
            request = request.model_copy(update={"logprobs": False})
        return self.connect().body(request, next(iter(self.caps_left(omitted)), None), "temperature" not in omitted)

    async def call(self, action: Callable[[Any], Awaitable[T]], seconds: float) -> T:
        """Use the provider. Whatever goes wrong with the server comes out as a `Fault`."""
        provider = self.connect()
        try:
            with provider.faults():
                async with asyncio.timeout(seconds):
                    return await action(provider)
        except Fault:
            raise
        except TimeoutError:
            raise Fault(FaultKind.TIMEOUT, f"no reply within {seconds:g} s") from None
        except UnicodeEncodeError:
            raise Fault(FaultKind.REJECTED, "the text is not valid Unicode") from None
        except Exception as error:  # the SDKs do not check a 200's body, and stumble over a strange one in many ways
            raise Fault(
                FaultKind.PASSING, f"the server's response could not be decoded: {type(error).__name__}"
            ) from None

    def stamp(self, reply: Reply, omitted: Collection[str]) -> Reply:
        return replace(reply, sdk=self.connect().sdk, omitted=tuple(sorted(omitted)))

    def refuse_to_go_on(self, fault: Fault) -> None:
        """Raise where the fault is in the set-up."""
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


def billed(request: Request, reply: Reply) -> Tokens:
    """Some servers report no usage, and a budget must hold there too."""
    return reply.tokens if reply.tokens.input else Tokens(estimate_tokens(request.text), estimate_tokens(reply.text))
