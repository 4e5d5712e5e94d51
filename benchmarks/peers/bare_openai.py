"""The floor: one chat completion an answer, and nothing else. Usage: bare_openai.py ANSWERS.jsonl IN_FLIGHT"""

import asyncio
import json
import sys
from pathlib import Path

from openai import AsyncOpenAI


async def main(path, in_flight):
    rows = map(json.loads, Path(path).read_text().splitlines())

    async def work(client):
        for row in rows:
            prompt = f"Question: {row['question']}\nGold: {row['gold']}\nAnswer: {row['answer']}\nIs it correct?"
            await client.chat.completions.create(model="gpt-4o-mini", messages=[{"role": "user", "content": prompt}])

    async with AsyncOpenAI() as client:
        await asyncio.gather(*(work(client) for _ in range(in_flight)))


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
