"""How long a text is to a model."""

_BYTES_A_TOKEN = 4


def byte_length(text: str) -> int:
    return len(text.encode(errors="replace"))


def estimate_tokens(text: str) -> int:
    """About how many tokens a text takes, with no tokenizer."""
    return -(-byte_length(text) // _BYTES_A_TOKEN)
