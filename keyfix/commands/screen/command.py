"""The `screen` command."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Unpack

from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, join_rows, locate, parse_mapping
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.values import some
from judgeaudit.judges import DEFAULT_JUDGE, make_judges
from judgeaudit.judges.local import mark_fact
from judgeaudit.pages import count
from judgeaudit.records import Key, Outcome, Question
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import Mapped, ModelOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, Systems, each_system, mapped_by, read_systems
from judgeaudit.scoring.grades import Graded, grade_answers
from judgeaudit.signatures import with_options
from judgeaudit.text import fact_sets
from judgeaudit.text.language import seems_english
from keyfix.commands.screen.claims import label_signals, read_reports
from keyfix.commands.screen.council import BUDGET_TOKENS, Opinion, briefs, check_quotations, convene
from keyfix.commands.screen.ranking import Examination, examine, rank
from keyfix.commands.screen.report import screen_report
from keyfix.commands.screen.signals.systems import Attempt, system_signals
from keyfix.commands.screen.summary import KEY_COPY, summarise_screen

_SMALLEST_BUDGET = 200
_RESULTS_FIELDS = {"answer", "verdict", "human", "latency_ms", "tokens", "cost"}  # No key has these.
_IMPLAUSIBLE_SHARE = 0.25  # Audits of published keys find errors in about one question in ten, or fewer.
_FEWEST_TO_TELL = 20  # questions
_LIKELY_CAUSE = {
    "structure": "If questions share a wording but each has its own passage, name it with --map evidence=COLUMN.",
    "systems": "The systems may be too weak for this key, or their answers matched to the wrong questions.",
}
_OTHER_CAUSE = "The golds may be meant to go beyond their evidence, or a column may have been misread."


@with_options(
    without=["allow_partial", "seed"],
    helps={"map": "The column that holds a field in KEY. `answer` and `verdict` are looked for in the results."},
)
def screen(
    key: Data,
    *,
    results: Systems | None = None,
    reports: Data | None = None,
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
        reports (FILE): Error reports from the benchmark's users, each with an `id` or a `question`, a `claim`, and
            perhaps a `gold`, a `reporter` and a `link`. Every reported question is disputed.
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
    job.categories, job.allow_partial = (), True  # The results only inform the key, so any part of them will do.
    with mapped_by("--results-map"):
        systems = _answers(job, read_systems(job, [] if results is None else results, benchmark), questions)
    reported = {} if reports is None else read_reports(job.input(reports, "reports"), benchmark, job.warnings)
    examined = examine(benchmark, questions)
    examined.add_reports(reported)
    if outside := sorted(reported.keys() - examined.suspects):
        job.warnings.append(f"--category leaves out some reported questions: {some(outside)}.")
    for name in several(labels):
        examined.add(label_signals(join_rows(job.results(name), benchmark)))

    async def deliberate() -> dict[str, list[Opinion]]:
        examined.add(system_signals(await _attempts(job, systems)))
        if not members:
            return {}
        return await convene(members, briefs(benchmark, examined.most_suspect(top), context_tokens), job.models)

    cases = rank(examined, check_quotations(benchmark, job.wait(deliberate)))
    job.warnings += _signs_of_misreading(benchmark, examined)
    if examined.sourceless:
        hint = " In a table, that is the passages' own text in the column `evidence`." * (benchmark.layout == PLAIN)
        remarks = job.warnings if any(question.evidence for question in questions) else job.notes
        remarks.append(f"There is no source for {count(examined.sourceless, 'question')}, so few signals apply.{hint}")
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
        job.notes.append("A model that is named twice has one seat on the council.")
    if members:
        job.setup["council"] = {"members": members, "top": top, "context_tokens": context_tokens}
    elif top is not None:
        job.warnings.append("--top had no effect: it limits what a --council is asked.")
    return members


def _results_mapping(key: Key, names: Sequence[Data], mapping: Mapping[str, str]) -> dict[str, str]:
    """Give the results the fields of --map that no key has, or all of them where the results are the key's file."""
    origins = [locate(name, "results") for name in names]
    same_file = all(
        origin.resolve() == key.path.resolve() if isinstance(origin, Path) else origin.text == key.content
        for origin in origins
    )
    return {field: column for field, column in mapping.items() if same_file or field in _RESULTS_FIELDS}


def _answers(job: Job, systems: Mapping[str, System], questions: Sequence[Question]) -> dict[str, list[Graded]]:
    """Keep each system's answers to these questions, and warn of a system that has none."""
    wanted, answers = {question.id for question in questions}, {}
    for name, system in systems.items():
        if own := [item for item in system.graded if item.question.id in wanted]:
            answers[name] = own
        else:
            job.warnings.append(f"{name} answers none of the questions screened, and was not used.")
    return answers


async def _attempts(job: Job, systems: Mapping[str, Sequence[Graded]]) -> dict[Question, list[Attempt]]:
    """Give each answer its recorded verdict, or else that of the embedded judge."""
    [judge] = make_judges([DEFAULT_JUDGE], [], job.models)
    made = defaultdict(list)
    for system, recorded in sorted(systems.items()):
        unjudged = [(item.question, item.answer) for item in recorded if item.ruling.share is None]
        if unjudged:
            job.judged_by([judge])
            job.notes.append(f"`{DEFAULT_JUDGE}` judged {count(len(unjudged), 'answer')} of {system} with no verdict.")
        for item in [*recorded, *await grade_answers(judge, unjudged, job.models)]:
            if not item.answer or item.ruling.share is None:
                continue
            is_open = item.ruling.outcome is Outcome.UNCERTAIN
            share = _share_given(item.question, item.answer.text) if is_open else item.ruling.share
            made[item.question].append(Attempt(system, item.answer.text, share, has_verdict=not is_open))
    return made


def _share_given(question: Question, answer: str) -> float:
    """Return the share of a gold's facts that an answer seems to give. An uncertain verdict is no failure in itself."""
    marks = [[mark_fact(fact, answer, question.text) for fact in facts] for facts in fact_sets(question) if facts]
    return max((own.count("supported") / len(own) for own in marks if "contradicted" not in own), default=0)


def _signs_of_misreading(key: Key, examined: Examination) -> Iterator[str]:
    texts = [suspect.question.text for suspect in examined.suspects.values()]
    if examined.source_tokens and not seems_english(texts):
        yield f"{key.name} does not seem to be in English, which the signals read. Check it with a --council instead."
    for name, disputed in examined.disputed_by_signal().items():
        if name != "reports" and len(texts) >= _FEWEST_TO_TELL and disputed > _IMPLAUSIBLE_SHARE * len(texts):
            yield (
                f"The signal `{name}` alone disputes {disputed:,} of {count(len(texts), 'question')}, which is "
                f"implausibly many. Read a few before you order a review. {_LIKELY_CAUSE.get(name, _OTHER_CAUSE)}"
            )
