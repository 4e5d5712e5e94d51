"""A judge's word on whether reworded memories hold what a question needs."""

from collections.abc import Sequence
from dataclasses import replace

from judgeaudit.commands.diagnose.memories import Memory
from judgeaudit.commands.diagnose.stages import Diagnosis
from judgeaudit.commands.diagnose.traces import Trace
from judgeaudit.judges import Judge
from judgeaudit.llm import Models
from judgeaudit.records import Case, Outcome, Question


class _NoVerdictError(Exception):
    pass


async def decide(judge: Judge, diagnoses: Sequence[Diagnosis], models: Models) -> list[Diagnosis]:
    async def decided(diagnosis: Diagnosis) -> Diagnosis:
        try:
            return await _decided(judge, diagnosis)
        except _NoVerdictError:
            return replace(diagnosis, apart="undecided", retrieved=None, stored=None, is_inferred=False)

    return await models.each(decided, diagnoses, f"{judge.id.judge} reads the memories")


async def _decided(judge: Judge, diagnosis: Diagnosis) -> Diagnosis:
    question = diagnosis.graded.question
    if diagnosis.reworded is not None:
        trace = Trace("judge", {question.gold: await _fewest(judge, question, diagnosis.reworded)})
        diagnosis = replace(diagnosis, retrieved=trace, apart=None, is_inferred=False)
    if diagnosis.reworded_store is not None and diagnosis.stage in ("store", "retrieve"):
        held = await _holds(judge, question, diagnosis.reworded_store)
        rank = len(diagnosis.reworded_store) if held else None
        diagnosis = replace(diagnosis, stored=Trace("judge", {question.gold: rank}))
    return diagnosis


async def _fewest(judge: Judge, question: Question, memories: Sequence[Memory]) -> int | None:
    """How many of the first memories it takes, found by halving."""
    if not await _holds(judge, question, memories):
        return None
    too_few, enough = 0, len(memories)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if await _holds(judge, question, memories[:middle]) else (middle, enough)
    return enough


async def _holds(judge: Judge, question: Question, memories: Sequence[Memory]) -> bool:
    if not memories:
        return False
    text = "\n".join(memory.text for memory in memories)
    verdict = await judge(Case(question=question, answer=text, columns=question.extra))
    if verdict.outcome in (Outcome.UNSCORED, Outcome.UNCERTAIN):
        raise _NoVerdictError
    return verdict.correct
