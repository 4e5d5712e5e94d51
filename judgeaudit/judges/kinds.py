"""Making judges from the names, functions and objects that a user gives."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from os import PathLike, fspath
from typing import Any, get_args

from typing_extensions import TypedDict

from judgeaudit.errors import InputError
from judgeaudit.formats.scales import NO_SCALE, StatedScale
from judgeaudit.judges.function import FunctionJudge, UserJudge, find_function
from judgeaudit.judges.inspect_scorers import InspectJudge, find_scorer, scorer_name
from judgeaudit.judges.lexical import MATCHERS, LexicalJudge
from judgeaudit.judges.panel import Fallback, Panel, Rule
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.protocol import RECORDED, AnyJudge, Judge, JudgeId, RecordedJudge
from judgeaudit.judges.rubric.files import read_rubric
from judgeaudit.judges.rubric.filling import Evidence
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.llm import Models

EMBEDDED = ("local", *MATCHERS)
KINDS = (
    f"{', '.join(EMBEDDED)}, {RECORDED}, openai:MODEL, anthropic:MODEL, gemini:MODEL, ollama:MODEL, "
    "python:module:function or inspect:SCORER"
)
DEFAULT_JUDGE = "local"
DEFAULT_RUBRIC = "strict"


class ScaleOptions(TypedDict, total=False):
    """Reading the input.

    Args:
        scale (MARKS): How to read a judge's marks, or a column of them, as in 1-5 or A=correct,B=wrong,C=abstained.
        pass_mark (N): The lowest mark that is correct, on a scale of numbers.
    """

    scale: str | None
    pass_mark: float | None


class SecondOpinionOptions(TypedDict, total=False):
    """Judging.

    Args:
        fallback (J): A judge that is asked about only the answers that the first leaves uncertain or unscored.
        rule (unanimous|majority): How many of a panel must agree. Short of that, the outcome is uncertain.
    """

    fallback: AnyJudge | None
    rule: Rule | None


class JudgeOptions(SecondOpinionOptions, total=False):
    """Judging.

    Args:
        judge (J…): The judge: local, exact, contains, f1, recorded, openai:MODEL, anthropic:MODEL, gemini:MODEL,
            ollama:MODEL, python:module:function or inspect:SCORER. By default, local. Several form a panel.
        rubric (R…): What a model judge is asked: strict, quick, lenient, by-category, facts, criteria, longmemeval, a
            prompt's file or FILE.yaml#section. By default, strict, or facts where criteria stand in place of a gold.
    """

    judge: AnyJudge | Sequence[AnyJudge] | None
    rubric: str | PathLike[str] | Sequence[str | PathLike[str]] | None


def judges_from(
    options: JudgeOptions,
    models: Models,
    scale: StatedScale,
    evidence: Evidence | None = None,
    *,
    panel: bool = True,
    default_rubric: str = DEFAULT_RUBRIC,
) -> list[Judge]:
    """Make the judges that the options name, as one panel or side by side, each with the fallback if there is one."""
    specs, rubrics = _listed(options.get("judge")), [fspath(name) for name in _listed(options.get("rubric"))]
    if (rule := options.get("rule") or "unanimous") not in get_args(Rule):
        raise InputError(f"--rule is unanimous or majority, not {rule!r}.")
    judges = make_judges(specs or [DEFAULT_JUDGE], rubrics, models, scale, evidence, default_rubric)
    if panel and len(judges) > 1:
        judges = [Panel(judges, rule)]
    if not (named := _listed(options.get("fallback"))):
        return judges
    fallbacks = make_judges(named, rubrics, models, scale, evidence, default_rubric)
    if len(named) > 1 or (panel and len(fallbacks) > 1):
        raise InputError("--fallback takes one judge, with one --rubric.")
    return [
        Fallback(judge, fallback)
        for judge in judges
        for fallback in fallbacks
        if not (judge.id.rubric and fallback.id.rubric) or judge.id.rubric == fallback.id.rubric
    ]


def _listed(given: object) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Collection) and not isinstance(given, str) else [given]


def make_judges(
    specs: Sequence[AnyJudge],
    rubrics: Sequence[str],
    models: Models,
    scale: StatedScale = NO_SCALE,
    evidence: Evidence | None = None,
    default_rubric: str = DEFAULT_RUBRIC,
) -> list[Judge]:
    """Make a judge of each model under each rubric, and one of each other spec. A name given twice counts once."""
    names = list(dict.fromkeys(_tidy(spec) for spec in specs if isinstance(spec, str)))
    read = _read_rubrics(rubrics or [default_rubric] * any(map(_is_model, names)), models, scale)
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
    """Make a judge of a function or an object. If its name is taken, as with a second lambda, it is numbered."""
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
    """Name a function as the command line would."""
    if scorer := scorer_name(function):
        return f"inspect:{scorer}"
    if isinstance(function, partial):
        return _name_of(function.func)
    return f"python:{function.__module__}:{getattr(function, '__name__', type(function).__name__)}"


def _tidy(spec: str) -> str:
    kind, colon, rest = spec.strip().partition(":")
    is_built_in = not colon or kind.lower() in ("openai", "anthropic", "gemini", "ollama", "python", "inspect")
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
    raise InputError(f"There is no judge {name!r}. Use {KINDS}.")


def _read_rubrics(names: Sequence[str], models: Models, scale: StatedScale) -> list[Rubric]:
    """Read each rubric once. Those from different files of one name are told apart by their paths."""
    rubrics = {name: read_rubric(name, models.warn, scale) for name in names}
    uses = Counter(name for name, _ in {(rubric.name, rubric.sha256) for rubric in rubrics.values()})
    distinct = [replace(rubric, name=name) if uses[rubric.name] > 1 else rubric for name, rubric in rubrics.items()]
    return list({rubric.name: rubric for rubric in distinct}.values())
