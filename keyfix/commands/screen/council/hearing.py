"""Putting questions to the members."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from judgeaudit.llm import Failure, Models, Request
from judgeaudit.records import Key, Passage, Question
from judgeaudit.search import Excerpt, Excerpts
from judgeaudit.text.choices import chosen_option
from keyfix.commands.screen.council import prompts
from keyfix.commands.screen.council.quotations import Quotable
from keyfix.commands.screen.council.votes import ANSWER_SCHEMA, RULING_SCHEMA, Opinion, read_answer, read_vote
from keyfix.commands.screen.sources import usable_sources

BUDGET_TOKENS = 3000  # of passages, in each call


@dataclass(frozen=True)
class Brief:
    """What the members are shown of one question."""

    question: Question
    for_answering: Sequence[Excerpt]  # chosen without the gold
    for_ruling: Sequence[Excerpt]


def briefs(key: Key, questions: Sequence[Question], budget_tokens: int) -> list[Brief]:
    """In the order given, so that a budget which runs out has gone on the first."""
    made = {}
    for source, group in usable_sources(key, questions):
        excerpts = Excerpts(source)
        for question in group:
            blind = excerpts.around(question, budget_tokens, blind=True)
            made[question.id] = Brief(question, blind, excerpts.around(question, budget_tokens))
    return [made[question.id] for question in questions]


async def convene(members: Sequence[str], agenda: Sequence[Brief], models: Models) -> dict[str, list[Opinion]]:
    """Each question's votes, in the members' order. One whose quotation was not shown is void until it is found."""
    turns = list(product(agenda, members))
    cast = await models.each(lambda turn: _vote(*turn, models), turns, "Council")
    votes: dict[str, list[Opinion]] = {}
    for (brief, _), vote in zip(turns, cast, strict=True):
        votes.setdefault(brief.question.id, []).append(vote)
    return votes


async def _vote(brief: Brief, member: str, models: Models) -> Opinion:
    prompt = prompts.answering_prompt(brief.question, brief.for_answering)
    request = Request(
        model=member,
        system=prompts.instructions(prompts.ANSWERING, brief.question),
        prompt=prompt,
        reply_schema=ANSWER_SCHEMA,
    )
    answer = await models.ask(request, read_answer)
    if isinstance(answer, Failure):
        if not models.dry_run:
            return Opinion(member=member, failed=True, reason=answer.reason)
        answer = answer.reason  # an estimate must count the second call too
    prompt = prompts.ruling_prompt(brief.question, brief.for_ruling, answer)
    request = Request(
        model=member,
        system=prompts.instructions(prompts.RULING, brief.question),
        prompt=prompt,
        reply_schema=RULING_SCHEMA,
    )
    vote = await models.ask(request, partial(read_vote, member, answer))
    if isinstance(vote, Failure):
        return Opinion(member=member, failed=True, reason=vote.reason, blind_answer=answer)
    return vote.model_copy(update={"void": vote.quotation not in _shown(brief), "proposed_gold": _as_gold(vote, brief)})


def _shown(brief: Brief) -> Quotable:
    """With no source, what there is to quote is the question, its options and the gold's working."""
    question = brief.question
    itself = Passage(id=question.id, text=f"{question.text_with_choices} {question.gold}")
    return Quotable([excerpt.passage for excerpt in brief.for_ruling] or [itself])


def _as_gold(vote: Opinion, brief: Brief) -> str | None:
    """An option is proposed by its label, however the member wrote it."""
    choices, proposed = brief.question.choices, vote.proposed_gold
    return (chosen_option(proposed, choices) or proposed) if choices and proposed else proposed
