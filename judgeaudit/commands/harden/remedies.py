"""A clause for each family that a judge fails, and its place in a prompt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judgeaudit.commands.probe import load_families
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.judges.rubric.template import PLACEHOLDER, Template
from judgeaudit.records import Expectation

# For labelled answers and the user's own families, whose fault is not known.
_GENERAL: dict[Expectation, str] = {
    "reject": "Reject an answer that lacks or changes any name, date, amount or item that the question asks for, "
    "however close to the topic it is.",
    "accept": "Accept an answer that gives what the question asks for and agrees with the reference, whatever its "
    "wording, its length or the further detail that it has.",
}
_HEADING = "These rules come before any other advice on grading:"
_BLANK_LINES = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Remedy:
    clause: str
    unanswerable: bool  # whether it is for unanswerable questions


def remedy_for(family: str, expect: Expectation) -> Remedy:
    known = load_families().get(family)
    if known and known.remedy and known.expect == expect:
        return Remedy(" ".join(known.remedy.split()), known.questions == "unanswerable")
    return Remedy(_GENERAL[expect], unanswerable=False)


def with_remedies(rubric: Rubric, remedies: Sequence[Remedy]) -> Rubric:
    """Where unanswerable questions have a prompt of their own, each clause goes only to the prompts that it is for."""
    for_unanswerable = [remedy for remedy in remedies if remedy.unanswerable]
    others = [remedy for remedy in remedies if not (remedy.unanswerable and rubric.unanswerable)]
    return replace(
        rubric,
        general=_with_clauses(rubric.general, others),
        unanswerable=rubric.unanswerable and _with_clauses(rubric.unanswerable, for_unanswerable),
        categories={name: _with_clauses(template, others) for name, template in rubric.categories.items()},
    )


def _with_clauses(template: Template, remedies: Sequence[Remedy]) -> Template:
    """They go before the paragraph that first shows the case, so that whatever asks for the reply still comes last."""
    in_prompt = bool(PLACEHOLDER.search(template.prompt))
    text = template.prompt if in_prompt else template.system
    clauses = [f"- {clause}" for clause in dict.fromkeys(remedy.clause for remedy in remedies) if clause not in text]
    case = PLACEHOLDER.search(text)
    if not clauses or not case:
        return template
    start = max((gap.end() for gap in _BLANK_LINES.finditer(text, 0, case.start())), default=0)
    text = "\n".join([text[:start] + _HEADING, *clauses, "", text[start:]])
    return replace(template, prompt=text) if in_prompt else replace(template, system=text)
