"""The `screen` command."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import choose_categories, parse_mapping
from judgeaudit.judges import DEFAULT_JUDGE, make_judges
from judgeaudit.llm import CallOptions
from judgeaudit.pages import count
from judgeaudit.records import Key, Question
from judgeaudit.runs.job import Job, Name, Run, several
from judgeaudit.runs.systems import System, each_system, mapped_by, read_systems
from judgeaudit.scoring.grades import Graded
from keyfix.commands.screen.answers import attempts
from keyfix.commands.screen.cautions import cautions
from keyfix.commands.screen.council import BUDGET_TOKENS, Opinion, briefs, check_quotations, convene
from keyfix.commands.screen.ranking import Examination, examine, rank
from keyfix.commands.screen.report import screen_report
from keyfix.commands.screen.signals import system_signals
from keyfix.commands.screen.summary import summarise_screen

_SMALLEST_BUDGET = 200
_RESULTS_FIELDS = {"answer", "verdict", "human", "latency_ms", "tokens", "cost"}  # no key has these


def screen(
    key: Name,
    *,
    results: Name | Sequence[Name] | None = None,
    council: str | Sequence[str] | None = None,
    top: int | None = None,
    context_tokens: int = BUDGET_TOKENS,
    category: str | Sequence[str] | None = None,
    map: Mapping[str, str] | Sequence[str] | None = None,
    results_map: Mapping[str, str] | Sequence[str] | None = None,
    out: Name | None = None,
    **calls: Unpack[CallOptions],
) -> Run:
    """Rank a key so that its wrong golds come first, and say why each is suspect.

    It works with the key alone, better with systems' results, and better again with a council of models.
    """
    job = Job("screen", out, **calls)
    members = _members(job, several(council), top, context_tokens)
    mapping = parse_mapping(map)
    benchmark = job.key(key, {field: column for field, column in mapping.items() if field not in _RESULTS_FIELDS})
    questions = choose_categories(benchmark.questions, several(category))
    names = each_system(results or [])
    own_mapping = _results_mapping(benchmark, names, mapping) | parse_mapping(results_map)
    with mapped_by("--results-map"):
        systems = _answers(job, read_systems(job, names, benchmark, own_mapping, (), allow_partial=True), questions)
    examined = examine(benchmark, questions)

    async def deliberate() -> dict[str, list[Opinion]]:
        await _weigh_results(job, systems, examined)
        if not members:
            return {}
        return await convene(members, briefs(benchmark, examined.most_suspect(top), context_tokens), job.models)

    cases = rank(examined, check_quotations(benchmark, job.wait(deliberate)))
    job.warnings += cautions(benchmark, examined)
    summary = summarise_screen(benchmark, cases, examined, list(systems))
    return job.finish(
        summary,
        [case.model_dump(mode="json") for case in cases],
        screen_report(benchmark, summary, cases),
        complete=not any(vote.failed for case in cases for vote in case.council),
    )


def _members(job: Job, council: Sequence[str], top: int | None, context_tokens: int) -> list[str]:
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}.")
    if context_tokens < _SMALLEST_BUDGET:
        raise InputError(f"--context-tokens must be {_SMALLEST_BUDGET} or more, not {context_tokens}.")
    members = sorted(set(council))
    for member in members:
        job.models.check(member)
    if len(members) < len(council):
        job.warnings.append("A model that is named twice has one seat on the council.")
    if members:
        job.setup["council"] = {"members": members, "top": top, "context_tokens": context_tokens}
    elif top is not None:
        job.warnings.append("--top had no effect: it limits what a --council is asked.")
    return members


def _results_mapping(key: Key, names: Sequence[Name], mapping: Mapping[str, str]) -> dict[str, str]:
    """`--map` describes the key. Results take from it what no key has, or all of it where they are the same file."""
    same_file = all(sample.locate(name).resolve() == key.path.resolve() for name in names)
    return {field: column for field, column in mapping.items() if same_file or field in _RESULTS_FIELDS}


def _answers(job: Job, systems: Mapping[str, System], questions: Sequence[Question]) -> dict[str, list[Graded]]:
    """Each system's answers to these questions. One that it did not answer says nothing of the gold."""
    wanted, answers = {question.id for question in questions}, {}
    for name, system in systems.items():
        if own := [item for item in system.graded if item.question.id in wanted]:
            answers[name] = own
        else:
            job.warnings.append(f"{name} answers none of the questions screened, and was not used.")
    return answers


async def _weigh_results(job: Job, systems: Mapping[str, Sequence[Graded]], examined: Examination) -> None:
    [judge] = make_judges([DEFAULT_JUDGE], [], job.models)
    for name, answered in systems.items():
        if unjudged := sum(item.ruling.share is None for item in answered):
            job.judged_by([judge])
            job.warnings.append(f"`{DEFAULT_JUDGE}` judged {count(unjudged, 'answer')} of {name} that had no verdict.")
    examined.add(system_signals(await attempts(systems, judge, job.models)))
