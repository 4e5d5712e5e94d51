"""Shorthand for the tests of judges."""

import asyncio

from judgeaudit.judges import Panel, judge_all, make_judges
from judgeaudit.llm import Models
from judgeaudit.records import Case, Question


def case(answer="Lisbon", *golds, **question):
    fields = {"id": "q1", "text": "Where did Ines move?", "golds": golds or ("Lisbon",)} | question
    return Case(question=Question(**fields), answer=answer)


def judge(specs, cases, rubric=None, rule="unanimous", **options):
    """The verdicts of one judge, or of a panel of several."""

    async def run():
        async with Models(**options) as models:
            judges = make_judges(specs.split(), [rubric] if rubric else [], models)
            return await judge_all(Panel(judges, rule) if len(judges) > 1 else judges[0], cases, models)

    return asyncio.run(run())


def outcomes(*arguments, **options):
    return [verdict.outcome for verdict in judge(*arguments, **options)]
