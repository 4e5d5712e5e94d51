"""Shorthand for the tests of the model layer."""

import asyncio
from collections import Counter

from judgeaudit.llm import Models, Request, Unreadable


def read(text):
    if text.startswith("?"):
        raise Unreadable("it is a riddle")
    return text


def ask(model, prompts, schema=None, **options):
    """The results of one run, and its `Models`."""
    models = Models(**options)

    async def run():
        async with models:
            requests = [Request(model=model, prompt=prompt, reply_schema=schema) for prompt in prompts]
            return await models.each(lambda request: models.ask(request, read), requests, "asking")

    return asyncio.run(run()), models


def numbered(count):
    return [f"prompt {number}" for number in range(count)]


def echo(call):
    return call.prompt


def at_first(trouble, times=1):
    """A script that meets each prompt with trouble, and echoes it after that."""
    seen = Counter()

    def script(call):
        seen[call.prompt] += 1
        return trouble if seen[call.prompt] <= times else call.prompt

    return script
