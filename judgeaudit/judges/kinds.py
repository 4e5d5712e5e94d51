"""From names, functions and objects to judges."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count

from judgeaudit.errors import InputError
from judgeaudit.formats.scales import NO_SCALE, StatedScale
from judgeaudit.judges.function import FunctionJudge, UserJudge
from judgeaudit.judges.inspect_scorers import InspectJudge, find_scorer, scorer_name
from judgeaudit.judges.lexical import MATCHERS, LexicalJudge
from judgeaudit.judges.modules import find_function
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.protocol import AnyJudge, Judge, JudgeId
from judgeaudit.judges.recorded import RECORDED, RecordedJudge
from judgeaudit.judges.rubric.files import read_rubric
from judgeaudit.judges.rubric.filling import Evidence
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.llm import Models

EMBEDDED = ("local", *MATCHERS)
DEFAULT_JUDGE = "local"
DEFAULT_RUBRIC = "strict"


def make_judges(
    specs: Sequence[AnyJudge],
    rubrics: Sequence[str],
    models: Models,
    scale: StatedScale = NO_SCALE,
    evidence: Evidence | None = None,
) -> list[Judge]:
    """Each model once a rubric, and every other judge once. A name given twice counts once."""
    names = list(dict.fromkeys(_tidy(spec) for spec in specs if isinstance(spec, str)))
    read = _read_rubrics(rubrics or [DEFAULT_RUBRIC] * any(map(_is_model, names)), models, scale)
    judges: list[Judge] = []
    for name in names:
        if _is_model(name):
            models.check(name)
            judges += [ModelJudge(name, rubric, models, evidence) for rubric in read]
        else:
            judges.append(_without_model(name, models, scale))
    for own in {id(spec): spec for spec in specs if not isinstance(spec, str)}.values():
        judges.append(_users_own(own, {judge.id.judge for judge in judges}, models, scale))
    return judges


def _users_own(own: Callable[..., object], taken: Collection[str], models: Models, scale: StatedScale) -> Judge:
    """Two lambdas have one name, so the later is numbered."""
    if not callable(own):
        raise InputError(f"A judge is a name, a function or a Judge, not {type(own).__name__}.")
    stated = getattr(own, "id", None)
    id_ = JudgeId(judge=stated) if isinstance(stated, str) else stated
    stem = id_.judge if isinstance(id_, JudgeId) else _name_of(own)
    if stem in (*EMBEDDED, RECORDED):
        raise InputError(f"{stem!r} is the name of a built-in judge. Give yours another id.")
    name = next(name for name in chain([stem], (f"{stem}#{number}" for number in count(2))) if name not in taken)
    if scorer_name(own):
        return InspectJudge(name, own, models, scale.read())
    if isinstance(id_, JudgeId):
        return UserJudge(id_.model_copy(update={"judge": name}), own, models)
    return FunctionJudge(name, own, models)


def _name_of(function: Callable[..., object]) -> str:
    """As the command line would name it."""
    if scorer := scorer_name(function):
        return f"inspect:{scorer}"
    if isinstance(function, partial):
        return _name_of(function.func)
    return f"python:{function.__module__}:{getattr(function, '__name__', type(function).__name__)}"


def _tidy(spec: str) -> str:
    kind, colon, rest = spec.strip().partition(":")
    is_built_in = not colon or kind.lower() in ("openai", "anthropic", "gemini", "python", "inspect")
    return f"{kind.lower() if is_built_in else kind}{colon}{rest.strip()}"


def _is_model(name: str) -> bool:
    return ":" in name and not name.startswith(("python:", "inspect:"))


def _without_model(name: str, models: Models, scale: StatedScale) -> Judge:
    if name == "local":
        from judgeaudit.judges.local import LocalJudge

        return LocalJudge()
    if name in MATCHERS:
        return LexicalJudge(name)
    if name == RECORDED:
        return RecordedJudge(scale.read())
    if name.startswith("python:"):
        return FunctionJudge(name, find_function(name), models)
    if name.startswith("inspect:"):
        return InspectJudge(name, find_scorer(name), models, scale.read())
    raise InputError(
        f"There is no judge {name!r}. Use {', '.join(EMBEDDED)}, recorded, openai:MODEL, anthropic:MODEL, "
        "gemini:MODEL, python:module:function or inspect:SCORER."
    )


def _read_rubrics(names: Sequence[str], models: Models, scale: StatedScale) -> list[Rubric]:
    """Rubrics from files of one name are told apart by their paths."""
    rubrics = {name: read_rubric(name, models.warn, scale) for name in names}
    uses = Counter(name for name, _ in {(rubric.name, rubric.sha256) for rubric in rubrics.values()})
    distinct = [replace(rubric, name=name) if uses[rubric.name] > 1 else rubric for name, rubric in rubrics.items()]
    return list({rubric.name: rubric for rubric in distinct}.values())
