"""The options of every command that can call a model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast, get_args

from typing_extensions import TypedDict

from judgeaudit.config import Effort, Price
from judgeaudit.errors import InputError

DEFAULT_CACHE = Path(".judgeaudit")
DEFAULT_CONCURRENCY = 16
DEFAULT_TIMEOUT = 120.0
LOCAL_TIMEOUT = 900.0
MAX_CONCURRENCY = 1000  # the SDKs' pools hold no more connections


class CallOptions(TypedDict, total=False):
    """Model calls.

    Args:
        dry_run: Estimate the calls and their cost, and send nothing.
        max_cost (USD): Stop before spending more than this.
        concurrency (N): How many calls may be in flight at once. By default 16, and 1 for Ollama.
        cache (DIR): The folder in which replies are kept. By default, .judgeaudit.
        no_cache: Neither read nor keep replies.
        batch: Use the providers' batch APIs. Run the command again to collect the replies.
        cluster (ADDRESS): Run local and python: judges on this Dask scheduler.
        timeout (SECONDS): How long one call may take. By default 120, and 900 for Ollama.
        max_tokens (N): The cap on a reply, reasoning included. By default, 4,096.
        reasoning_effort (LEVEL): One of none, minimal, low, medium, high, xhigh and max.
        price (MODEL=IN,OUT…): A model's price, in US dollars for a million tokens.
    """

    dry_run: bool | None
    max_cost: float | None
    concurrency: int | None
    cache: str | Path | None
    no_cache: bool | None
    batch: bool | None
    cluster: str | None
    timeout: float | None
    max_tokens: int | None
    reasoning_effort: str | None
    price: str | Sequence[str] | None


@dataclass(frozen=True)
class Settings:
    """The call options once they have been checked, with their defaults filled in."""

    concurrency: int
    threads: int  # for Ollama, and for a function that may not be thread-safe: one, unless more were asked for
    cache: Path | None
    max_cost: float | None
    dry_run: bool
    batch: bool
    cluster: str | None
    timeout: float
    local_timeout: float  # for Ollama, which may have to load the model and run it on a processor
    max_tokens: int | None
    reasoning_effort: str | None
    prices: dict[str, Price]


def calls_in(options: CallOptions) -> CallOptions:
    """Pick the options of model calls out of a command's options."""
    return cast(CallOptions, {name: value for name, value in options.items() if name in CallOptions.__annotations__})


def settle(options: CallOptions) -> Settings:
    """Check the options and fill in their defaults."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    concurrency = given.get("concurrency", DEFAULT_CONCURRENCY)
    max_cost, timeout = given.get("max_cost"), given.get("timeout", DEFAULT_TIMEOUT)
    if not isinstance(concurrency, int) or not 1 <= concurrency <= MAX_CONCURRENCY:
        raise InputError(f"--concurrency must be a whole number from 1 to {MAX_CONCURRENCY}, not {concurrency!r}.")
    if max_cost is not None and not (_is_finite(max_cost) and max_cost >= 0):
        raise InputError(f"--max-cost must be a number of US dollars, 0 or more, not {max_cost!r}.")
    if not (_is_finite(timeout) and timeout > 0):
        raise InputError(f"--timeout must be a number of seconds above 0, not {timeout!r}.")
    if given.get("batch") and given.get("no_cache"):
        raise InputError("--batch keeps track of its batches in the cache. Leave out --no-cache.")
    max_tokens, effort = given.get("max_tokens"), given.get("reasoning_effort")
    if max_tokens is not None and not (isinstance(max_tokens, int) and max_tokens > 0):
        raise InputError(f"--max-tokens must be a whole number above 0, not {max_tokens!r}.")
    if effort is not None and (effort := str(effort).strip().lower()) not in get_args(Effort):
        raise InputError(f"--reasoning-effort is one of {', '.join(get_args(Effort))}, not {effort!r}.")
    prices = given.get("price", [])
    return Settings(
        concurrency=concurrency,
        threads=given.get("concurrency", 1),
        cache=None if given.get("no_cache") else _folder(given.get("cache", DEFAULT_CACHE)),
        max_cost=max_cost,
        dry_run=bool(given.get("dry_run")),
        batch=bool(given.get("batch")),
        cluster=given.get("cluster"),
        timeout=timeout,
        local_timeout=given.get("timeout", LOCAL_TIMEOUT),
        max_tokens=max_tokens,
        reasoning_effort=effort,
        prices=dict(map(_price, [prices] if isinstance(prices, str) else prices)),
    )


def _is_finite(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def _folder(name: str | Path) -> Path:
    folder = Path(name).expanduser().absolute()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"The cache {name} is a file. Name a folder with --cache.")
    return folder


def _price(text: str) -> tuple[str, Price]:
    model, _, amounts = text.rpartition("=")
    try:
        price_in, price_out = (float(amount.strip().removeprefix("$")) for amount in amounts.split(","))
        if model.strip():
            return model.strip(), Price(input=price_in, output=price_out)
    except ValueError:
        pass
    raise InputError(
        f"--price {text!r} should be MODEL=IN,OUT in US dollars a million tokens, as in my-model=0.15,0.6."
    )
