"""autoevals' Factuality as a judge: --judge python:autoevals_judge:judge"""

from autoevals import Factuality
from openai import OpenAI

import judgeaudit


@judgeaudit.cached
def judge(question: str, gold: str, answer: str) -> tuple[bool, str]:
    result = Factuality(model="gpt-4o-mini", client=OpenAI())(input=question, output=answer, expected=gold)
    return result.score >= 0.5, result.metadata["rationale"]
