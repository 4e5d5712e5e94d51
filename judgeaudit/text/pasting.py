"""Answers that are passages of the source, pasted with no answer chosen."""

import re

_TURN = re.compile(r"(?:^|\s)(?:\[[^\]\n]{1,60}\] ?)?[A-Z][a-z]+: [A-Z]")  # "Ana: Hello", "[D1:3] Ana: Hello"
_FEWEST_TURNS = 3


def looks_pasted(answer: str, question: str = "") -> bool:
    """Whether the answer is mostly passages of a source, and says nothing of its own."""
    lines = answer.strip().splitlines()
    return len(_TURN.findall(answer)) >= _FEWEST_TURNS and bool(_TURN.search(lines[0]) and _TURN.search(lines[-1]))
