"""A model with a rubric."""

from collections.abc import Sequence
from functools import partial

from judgeaudit.formats.scales import EXAMPLES
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.judges.rubric.fact_sheet import FACTS_SCHEMA, FactSheet
from judgeaudit.judges.rubric.filling import Evidence, Filler
from judgeaudit.judges.rubric.marks import MarkReader
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.judges.rubric.replies import VERDICT_SCHEMA, read_verdict
from judgeaudit.llm import Failure, Models, Request
from judgeaudit.records import Case, Verdict

_SCHEMAS = {"text": None, "verdict": VERDICT_SCHEMA, "facts": FACTS_SCHEMA}


class ModelJudge:
    def __init__(self, model: str, rubric: Rubric, models: Models, evidence: Evidence | None = None) -> None:
        scale = rubric.scale
        self.id = JudgeId(
            judge=model, rubric=rubric.name, rubric_sha256=rubric.sha256, scale=str(scale) if scale else None
        )
        self.needs_gold = rubric.general.needs_gold
        self.rubric = rubric
        self._models = models
        self._filler = Filler(rubric, evidence, models.warn)
        self._read = MarkReader(scale).read if scale else read_verdict
        self._trial = models.trial(self.id.label, _advice(rubric))

    def prepare(self, cases: Sequence[Case]) -> None:
        self._filler.prepare(cases)

    async def __call__(self, case: Case) -> Verdict:
        system, prompt = self._filler.fill(self.rubric.template(case.question), case)
        read = FactSheet(case.question).read if self.rubric.reply == "facts" else self._read
        schema = _SCHEMAS[self.rubric.reply]
        request = Request(model=self.id.judge, prompt=prompt, system=system or None, reply_schema=schema, run=case.run)
        verdict = await self._models.ask(request, partial(read, answer=case.answer), self._trial)
        return Verdict.unscored(verdict.reason) if isinstance(verdict, Failure) else verdict


def _advice(rubric: Rubric) -> str:
    """For when no reply can be read."""
    if rubric.scale:
        return "Check that --scale has the marks that the prompt asks for."
    if rubric.reply == "text":
        return f"If the judge gives marks or letters, say how to read them: {EXAMPLES}."
    return "The model does not reply as this rubric asks. Give it your own with --rubric, and --scale if it has marks."
