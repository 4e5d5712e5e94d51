"""What is known of a model before it is asked. The rest is learnt from what it refuses."""

import re
from urllib.parse import urlsplit

_OLDER_CLAUDE = re.compile(r"claude-(3|(opus|sonnet|haiku)-4(?![-.]([7-9]|\d\d)\b))")  # claude-opus-4-6, not -4-7
_GEMINI = re.compile(r"gemini-(?:(\d+(?:\.\d+)?)|[a-z-]+-latest)")  # gemini-3.1-pro, gemini-flash-latest
_OPENAI_MODEL = re.compile(r"(ft:)?(gpt-\d|o\d|chatgpt)")  # gpt-5.4-mini and o3, not gpt-oss
_OPENAI_HOSTS = (".openai.com", ".azure.com")


def wants_temperature(provider: str, model: str) -> bool | None:
    """Whether to send a temperature of 0; None where only trying tells. Google warns of loops from Gemini 3 on."""
    if provider == "anthropic":
        return bool(_OLDER_CLAUDE.search(model))
    return False if _gemini_version(model) >= 3 else None


def ignores_temperature(model: str) -> bool:
    return _gemini_version(model) >= 3.6


def cap_names(provider: str, url: str, model: str) -> tuple[str, ...]:
    """What the cap on a reply may be called, in the order to try. None can be left out at Anthropic.

    OpenAI's newer models refuse `max_tokens`, and Ollama ignores `max_completion_tokens` without a word.
    """
    if provider != "openai":
        return ("max_tokens",) if provider == "gemini" else ()
    openai_itself = _OPENAI_MODEL.match(model) or (urlsplit(url).hostname or "").endswith(_OPENAI_HOSTS)
    return ("max_completion_tokens", "max_tokens") if openai_itself else ("max_tokens", "max_completion_tokens")


def _gemini_version(model: str) -> float:
    named = _GEMINI.search(model)
    return float(named[1] or 3) if named else 0
