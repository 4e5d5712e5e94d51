"""The `diagnose` command."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Unpack

from judgeaudit.commands.diagnose.findings import limits_of
from judgeaudit.commands.diagnose.measures import read_weights
from judgeaudit.commands.diagnose.memories import read_stored
from judgeaudit.commands.diagnose.report import diagnose_report
from judgeaudit.commands.diagnose.stages import Diagnosis, examine, read_memories
from judgeaudit.commands.diagnose.summary import summarise_diagnosis
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, Joined, join
from judgeaudit.formats.results import grading_of
from judgeaudit.judges import EMBEDDED, RECORDED, Judge, Panel, make_judges
from judgeaudit.judges.rubric.files import MEMORIES
from judgeaudit.records import Key, Results
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import choose_judges, ready_to_judge, require_material
from judgeaudit.runs.options import GradingOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import Systems, each_system, read_systems
from judgeaudit.scoring.grades import grade_answers
from judgeaudit.signatures import with_options

_DEPTHS = (1, 5, 10, 20)


@with_options(
    without=["facts", "runs"],
    first=["key", "stored", "k", "judge", "out"],
    helps={
        "key": "The benchmark, which cites each question's evidence.",
        "judge": "Grades the systems that have no verdicts. A model also reads reworded memories for the gold.",
    },
)
def diagnose(
    results: Systems,
    *,
    stored: Data | None = None,
    k: int | Sequence[int] | None = None,
    weights: str | Sequence[float] | Mapping[str, float] | None = None,
    **options: Unpack[GradingOptions],
) -> Run:
    """Say why a system misses: its evidence was not stored, not retrieved, or not used.

    Args:
        results (RESULTS…): One or more systems' answers, with what was `retrieved` for each, or `sample`. Their
            recorded verdicts are used, if they have any.
        stored (FILE): All that the system stored: a table of `text` (or a passage's `id`) and `group`, and `system` if
            there are several.
        k (N…): Give recall among the first N memories. By default 1, 5, 10 and 20.
        weights (M,R,S): The composite's weights for memory, reasoning and safety. By default 50, 30 and 20.

    Returns:
        A `Run`. Its summary has each system's `stages`, `recall`, curves and `composite`; its cases, each answer's
        `found` and `stage`.

    Example:
        judgeaudit.diagnose("sample:retrieval").summary["systems"][0]["stages"]
    """
    job = Job("diagnose", options)
    depths, shares, names = _depths(k), read_weights(weights), each_system(results)
    benchmark = job.key_for(*names)
    if benchmark is None:
        raise InputError("Give one or more systems' results, and the benchmark that cites their evidence as --key KEY.")
    systems = read_systems(job, results, benchmark, _join_by_tier)
    kept = {} if stored is None else read_stored(job, stored, benchmark, list(systems))
    graded = {name: system.graded for name, system in systems.items()}
    gradings = {name: system.grading for name, system in systems.items()}
    unjudged = {name: own for name, own in systems.items() if not any(one.recorded for one in own.results.answers)}
    [grader] = choose_judges(job) if unjudged else [None]
    reader = _memory_reader(job)

    async def work() -> dict[str, list[Diagnosis]]:
        for name, system in unjudged.items():
            assert grader
            require_material([system.results], [grader])
            graded[name] = await grade_answers(grader, ready_to_judge(job, system.joined.pairs, [grader]), job.models)
            gradings[name] = grading_of({"setup": job.setup}).model_copy(update={"left_out": system.grading.left_out})
        examined = examine(benchmark, graded, kept, depths[-1])
        return {name: await read_memories(reader, own, job.models) if reader else own for name, own in examined.items()}

    diagnoses = job.wait(work)
    summary = summarise_diagnosis(diagnoses, gradings, kept, depths, shares, job.seed)
    job.warnings += [limit for system in summary.systems for limit in limits_of(system, diagnoses[system.name])]
    return job.finish(
        summary,
        [one.row(name) for name, own in diagnoses.items() for one in own],
        diagnose_report(benchmark.name, summary, diagnoses),
        complete=all(
            one.graded.ruling.complete and one.apart != "undecided" for own in diagnoses.values() for one in own
        ),
    )


def _depths(k: int | Sequence[int] | None) -> list[int]:
    depths = [k] if isinstance(k, int) else list(k or _DEPTHS)
    if not all(isinstance(depth, int) and depth > 0 for depth in depths):
        raise InputError(f"--k is a number of memories, 1 or more, not {k}.")
    return sorted(set(depths))


def _memory_reader(job: Job) -> Judge | None:
    """Return the judge that reads reworded memories. An embedded one would add nothing to our own search."""
    named = [*several(job.options.get("judge")), *several(job.options.get("fallback"))]
    specs = [spec for spec in named if str(spec).strip().lower() not in (*EMBEDDED, RECORDED)]
    if not specs:
        return None
    judges = make_judges(specs, [MEMORIES], job.models)
    reader = judges[0] if len(judges) == 1 else Panel(judges, job.options.get("rule") or "unanimous")
    job.setup["memories_read_by"] = reader.id.model_dump()
    if job.models.dry_run:
        job.warnings.append("Where reworded memories hold the gold, finding their rank takes a few calls more.")
    return reader


def _join_by_tier(results: Results, key: Key | None, categories: Sequence[str], allow_partial: bool) -> Joined:
    """Join results to the key, where the same question may be answered once in each tier."""
    whole = join(results, key, categories, allow_partial)
    tiers = defaultdict(list)
    for answer in results.answers:
        tiers[answer.tier].append(answer)
    if len(tiers) == 1:
        return whole
    parts = []
    for tier, own in tiers.items():
        part = results.model_copy(update={"name": f"{results.name} ({tier})", "answers": tuple(own)})
        parts.append(join(part, key, categories, allow_partial=True))
    if sum(len(part.pairs) for part in parts) == sum(answer is not None for _, answer in whole.pairs):
        return whole  # No question is in two tiers.
    merged = {field.name: [item for part in parts for item in getattr(part, field.name)] for field in fields(Joined)}
    unanswered = [pair for pair in whole.pairs if pair[1] is None]
    return Joined(**merged | {"pairs": merged["pairs"] + unanswered, "missing": whole.missing})
