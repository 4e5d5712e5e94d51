"""Calling language models: providers, cache, retries, budget and batches. No SDK loads until a call is sent."""

from judgeaudit.llm.calls import (
    WAITING,
    Failure,
    Reply,
    Request,
    Unreadable,
    Usage,
    json_objects,
    json_spans,
    without_thinking,
)
from judgeaudit.llm.ledger import Streak
from judgeaudit.llm.models import Models
from judgeaudit.llm.options import CallOptions
from judgeaudit.llm.tasks import progress, together, wait_for

__all__ = [
    "WAITING",
    "CallOptions",
    "Failure",
    "Models",
    "Reply",
    "Request",
    "Streak",
    "Unreadable",
    "Usage",
    "json_objects",
    "json_spans",
    "progress",
    "together",
    "wait_for",
    "without_thinking",
]
