"""The judge that asks a model, by a rubric."""

from collections.abc import Sequence
from functools import partial

from judgeaudit.formats.scales import EXAMPLES
from judgeaudit.judges.preferences import read_preference
from judgeaudit.judges.protocol import JudgeId
from judgeaudit.judges.rubric.facts import FACTS_SCHEMA, FactSheet
from judgeaudit.judges.rubric.filling import Evidence, Filler
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.judges.rubric.replies import MarkReader, object_schema, read_verdict, read_word
from judgeaudit.llm import Failure, Models, Reply, Request
from judgeaudit.records import Case, Verdict

_SCHEMAS = {"verdict": object_schema(reason=str, verdict=("CORRECT", "WRONG")), "facts": FACTS_SCHEMA}


class ModelJudge:
    """Fills the rubric's prompt with a case, sends it to the model, and reads the reply as the rubric says."""

    def __init__(self, model: str, rubric: Rubric, models: Models, evidence: Evidence | None = None) -> None:
        scale = rubric.scale
        self.id = JudgeId(
            judge=model, rubric=rubric.name, rubric_sha256=rubric.sha256, scale=str(scale) if scale else None
        )
        self.needs_gold = rubric.general.needs_gold
        self.rubric = rubric
        self._models = models
        self._filler = Filler(rubric, evidence, models.warn)
        self._read_text = MarkReader(scale).read if scale else read_verdict
        self._streak = models.streak(self.id.label, _advice(rubric))

    def prepare(self, cases: Sequence[Case]) -> None:
        """Refuse a prompt that these cases cannot fill, before any call is paid for."""
        self._filler.prepare(cases)

    async def __call__(self, case: Case) -> Verdict:
        template = self.rubric.template(case.question)
        system, prompt = self._filler.fill(template, case)
        request = Request(
            model=self.id.judge,
            system=system or None,
            examples=self._filler.examples(template),
            prompt=prompt,
            reply_schema=None if template.compares else _SCHEMAS.get(self.rubric.reply),
            logprobs=self.rubric.reply == "word",
            run=case.run,
        )
        verdict = await self._models.ask_for_reply(request, partial(self._read, case), self._streak)
        return Verdict.unscored(verdict.reason) if isinstance(verdict, Failure) else verdict

    def _read(self, case: Case, reply: Reply) -> Verdict:
        if case.rival is not None:
            return read_preference(reply.text, case)
        if self.rubric.reply == "word":
            return read_word(reply, case.answer)
        if self.rubric.reply == "facts":
            return FactSheet(case.question).read(reply.text, case.answer)
        return self._read_text(reply.text, case.answer)


def _advice(rubric: Rubric) -> str:
    """Say what to try when no reply can be read."""
    if rubric.general.compares:
        return "Have the prompt ask for [[A]], [[B]], or [[C]] for a tie."
    if rubric.scale:
        return "Check that --scale has the marks that the prompt asks for."
    if rubric.reply == "text":
        return f"If the judge gives marks or letters, say how to read them: {EXAMPLES}."
    return "The model does not reply as this rubric asks. Give it your own with --rubric, and --scale if it has marks."
