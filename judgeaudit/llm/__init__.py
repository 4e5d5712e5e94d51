"""Calling language models: providers, cache, retries, budget and batches. No SDK loads until a call is sent."""

from judgeaudit.llm.calls import Failure, Reply, Request, Unreadable, Usage
from judgeaudit.llm.models import Models
from judgeaudit.llm.options import CallOptions
from judgeaudit.llm.replies import json_objects, json_spans, without_thinking
from judgeaudit.llm.tasks import progress, together

__all__ = [
    "CallOptions",
    "Failure",
    "Models",
    "Reply",
    "Request",
    "Unreadable",
    "Usage",
    "json_objects",
    "json_spans",
    "progress",
    "together",
    "without_thinking",
]
