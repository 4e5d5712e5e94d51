"""The `screen` command."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, join_rows, locate, parse_mapping
from judgeaudit.formats.values import some
from judgeaudit.judges import DEFAULT_JUDGE, make_judges
from judgeaudit.pages import count
from judgeaudit.records import Key, Question
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import Mapped, ModelOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, each_system, mapped_by, read_systems
from judgeaudit.scoring.grades import Graded
from judgeaudit.signatures import with_options
from keyfix.commands.screen.answers import attempts
from keyfix.commands.screen.cautions import cautions
from keyfix.commands.screen.council import BUDGET_TOKENS, Opinion, briefs, check_quotations, convene
from keyfix.commands.screen.ranking import Examination, examine, rank
from keyfix.commands.screen.report import screen_report
from keyfix.commands.screen.signals import system_signals
from keyfix.commands.screen.signals.labels import label_signals
from keyfix.commands.screen.summary import KEY_COPY, summarise_screen

_SMALLEST_BUDGET = 200
_RESULTS_FIELDS = {"answer", "verdict", "human", "latency_ms", "tokens", "cost"}  # no key has these


@with_options(
    without=["allow_partial", "seed"],
    helps={"map": "The column that holds a field in KEY. `answer` and `verdict` are looked for in the results."},
)
def screen(
    key: Data,
    *,
    results: Data | Sequence[Data] | None = None,
    labels: Data | Sequence[Data] | None = None,
    council: str | Sequence[str] | None = None,
    top: int | None = None,
    context_tokens: int = BUDGET_TOKENS,
    results_map: Mapped | None = None,
    **options: Unpack[ModelOptions],
) -> Run:
    """Rank a key so that its wrong golds come first, and say why each is suspect.

    It works with the key alone, better with systems' results, and better again with a council of models.

    Args:
        key: The benchmark's questions and golds, or `sample`.
        results (RESULTS…): A system's answers, or `sample` for the sample's three. Where systems agree against a gold,
            it is suspect.
        labels (LABELS…): The folder of `label pull`, or any answers with a column `gold_is_wrong`.
        council (M…): A model that checks the golds against the source, such as openai:MODEL or ollama:MODEL.
        top (N): Ask the council about this many of the most suspect questions only.
        context_tokens (N): How many tokens of passages go into each call to the council.
        results_map (FIELD=COLUMN…): The column that holds a field in the results.

    Returns:
        A `Run`, for `review_push`. Its summary counts the `disputed` and the `cleared`. Its cases are all the
        questions, most suspect first, each with a `score`, a `status` and its `reasons`.

    Example:
        keyfix.screen("sample", results="sample").cases.head()
    """
    job = Job("screen", options)
    members = _members(job, several(council), top, context_tokens)
    mapping = job.mapping
    benchmark = job.key(key, {field: column for field, column in mapping.items() if field not in _RESULTS_FIELDS})
    questions = choose_categories(benchmark.questions, job.categories)
    names = each_system([] if results is None else results)
    job.mapping = _results_mapping(benchmark, names, mapping) | parse_mapping(results_map)
    job.categories, job.allow_partial = (), True  # the results only inform the key, so any part of them will do
    with mapped_by("--results-map"):
        systems = _answers(job, read_systems(job, names, benchmark), questions)
    examined = examine(benchmark, questions)
    for name in several(labels):
        examined.add(label_signals(join_rows(job.results(name), benchmark)))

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
        files={KEY_COPY: benchmark.content} if benchmark.content else {},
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


def _results_mapping(key: Key, names: Sequence[Data], mapping: Mapping[str, str]) -> dict[str, str]:
    """`--map` describes the key. Results take from it what no key has, or all of it where they are the same file."""
    origins = [locate(name, "results") for name in names]
    same_file = all(
        origin.resolve() == key.path.resolve() if isinstance(origin, Path) else origin.text == key.content
        for origin in origins
    )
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
    unjudged = Counter(name for name, answered in systems.items() for item in answered if item.ruling.share is None)
    if unjudged:
        job.judged_by([judge])
        answers, whose = count(unjudged.total(), "answer"), some(list(unjudged))
        job.warnings.append(f"`{DEFAULT_JUDGE}` judged {answers} that had no verdict, from these systems: {whose}.")
    examined.add(system_signals(await attempts(systems, judge, job.models)))
