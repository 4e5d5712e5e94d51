"""A model with a rubric."""

from functools import partial

from judgeaudit.judges.protocol import JudgeId
from judgeaudit.judges.rubric.fact_sheet import FACTS_SCHEMA, FactSheet
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.judges.rubric.replies import VERDICT_SCHEMA, read_verdict
from judgeaudit.judges.rubric.template import fence
from judgeaudit.llm import Failure, Models, Request
from judgeaudit.records import Case, Verdict

_SCHEMAS = {"text": None, "verdict": VERDICT_SCHEMA, "facts": FACTS_SCHEMA}


class ModelJudge:
    def __init__(self, model: str, rubric: Rubric, models: Models) -> None:
        self.id = JudgeId(judge=model, rubric=rubric.name, rubric_sha256=rubric.sha256)
        self._rubric = rubric
        self._models = models

    async def __call__(self, case: Case) -> Verdict:
        question, answer = case.question, case.answer
        template = self._rubric.template(question)
        values = {"question": question.text, "gold": question.gold, "answer": answer, "fenced_answer": fence(answer)}
        read = partial(read_verdict, answer=answer)
        if "facts" in template.slots:
            sheet = FactSheet(question)
            values["facts"] = sheet.numbered
            if self._rubric.reply == "facts":
                read = partial(sheet.read, answer=answer)
        system, prompt = template.fill(values)
        schema = _SCHEMAS[self._rubric.reply]
        request = Request(model=self.id.judge, prompt=prompt, system=system or None, reply_schema=schema, run=case.run)
        verdict = await self._models.ask(request, read)
        return Verdict.unscored(verdict.reason) if isinstance(verdict, Failure) else verdict
