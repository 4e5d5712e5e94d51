"""From the names on a command line to judges."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from judgeaudit.errors import InputError
from judgeaudit.judges.function import FunctionJudge
from judgeaudit.judges.lexical import MATCHERS, LexicalJudge
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.protocol import Judge
from judgeaudit.judges.recorded import RECORDED, RecordedJudge
from judgeaudit.judges.rubric.files import read_rubric
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.llm import Models

EMBEDDED = ("local", *MATCHERS)
DEFAULT_RUBRIC = "strict"


def make_judges(specs: Sequence[str], rubrics: Sequence[str], models: Models) -> list[Judge]:
    """Each model once a rubric, and every other judge once. A name given twice counts once."""
    names = list(dict.fromkeys(map(_tidy, specs)))
    read = _read_rubrics(rubrics or [DEFAULT_RUBRIC] * any(map(_is_model, names)), models)
    judges: list[Judge] = []
    for name in names:
        if _is_model(name):
            models.check(name)
            judges += [ModelJudge(name, rubric, models) for rubric in read]
        else:
            judges.append(_without_model(name, models))
    return judges


def _tidy(spec: str) -> str:
    kind, colon, rest = spec.strip().partition(":")
    is_built_in = not colon or kind.lower() in ("openai", "anthropic", "gemini", "python")
    return f"{kind.lower() if is_built_in else kind}{colon}{rest.strip()}"


def _is_model(name: str) -> bool:
    return ":" in name and not name.startswith("python:")


def _without_model(name: str, models: Models) -> Judge:
    if name == "local":
        from judgeaudit.judges.local import LocalJudge

        return LocalJudge()
    if name in MATCHERS:
        return LexicalJudge(name)
    if name == RECORDED:
        return RecordedJudge()
    if name.startswith("python:"):
        return FunctionJudge(name, models.settings.threads)
    raise InputError(
        f"There is no judge {name!r}. Use {', '.join(EMBEDDED)}, recorded, openai:MODEL, anthropic:MODEL, "
        "gemini:MODEL or python:module:function."
    )


def _read_rubrics(names: Sequence[str], models: Models) -> list[Rubric]:
    """Rubrics from files of one name are told apart by their paths."""
    rubrics = {name: read_rubric(name, models.warn) for name in names}
    uses = Counter(name for name, _ in {(rubric.name, rubric.sha256) for rubric in rubrics.values()})
    distinct = [replace(rubric, name=name) if uses[rubric.name] > 1 else rubric for name, rubric in rubrics.items()]
    return list({rubric.name: rubric for rubric in distinct}.values())
