"""What tokens cost."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from judgeaudit.config import Endpoint, Price
from judgeaudit.llm.calls import Tokens

Tariff = Callable[[Tokens], float]  # into US dollars

_BATCH_SHARE = 0.5


def find_tariff(model: str, endpoint: Endpoint, named: bool, given: Price | None, batch: bool) -> Tariff | None:
    """The user's price, or else the listed one. A named endpoint has a listed price only if its URL is known."""
    share = _BATCH_SHARE if batch else 1.0
    if given:
        return lambda tokens: share * (tokens.input * given.input + tokens.output * given.output) / 1e6
    if endpoint.provider == "ollama":
        return lambda tokens: 0.0

    from genai_prices import Usage, calc_price

    provider = "google" if endpoint.provider == "gemini" else endpoint.provider
    seller: dict[str, Any] = {"provider_api_url": endpoint.address} if named else {"provider_id": provider}

    @lru_cache(maxsize=8192)
    def listed(tokens: Tokens) -> float:
        cached = min(tokens.cached_input, tokens.input)
        written = min(tokens.cache_written, tokens.input - cached)
        usage = Usage(
            input_tokens=tokens.input, output_tokens=tokens.output, cache_read_tokens=cached, cache_write_tokens=written
        )
        return share * float(calc_price(usage, model, **seller).total_price)

    try:
        listed(Tokens(1, 1))
    except LookupError:
        return None
    return listed
