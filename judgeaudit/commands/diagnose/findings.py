"""What a reader of a diagnosis must know first."""

from collections.abc import Iterator

from judgeaudit.commands.diagnose.stages import Stage
from judgeaudit.commands.diagnose.summary import DiagnoseSummary, SystemDiagnosis
from judgeaudit.pages import Tone, count, percent, with_interval

MEANINGS: dict[Stage, str] = {
    "store": "some of the evidence was never stored",
    "retrieve": "some of the evidence was not retrieved",
    "use": "all the evidence was retrieved, and the answer was still not right",
}
_REMEDIES: dict[Stage, str] = {
    "store": "storing more, or keeping the source's own words beside what is extracted",
    "retrieve": "retrieving more, adding keyword search or a reranker, or splitting a question into several queries",
    "use": "a better answer prompt or model, dates beside the memories, or fewer distracting ones. Read some of these "
    "misses first, since a wrong gold or a harsh judge lands here too",
}
_SOLVED_BY_KEYWORDS = 0.8  # of the questions


def findings_of(summary: DiagnoseSummary) -> Iterator[tuple[Tone, str]]:
    for system in summary.systems:
        yield "neutral", _costliest(system)
    if unsplit := [system.name for system in summary.systems if system.stages and "store" not in system.stages]:
        yield "unsure", f"With no --stored for {', '.join(unsplit)}, `retrieve` also holds what was never stored."
    for system in summary.systems:
        if unfounded := len(system.right_without_evidence):
            yield (
                "unsure",
                f"{system.name} has {count(unfounded, 'right answer')} with none of the evidence. Each points to a "
                "guess, a lenient judge or a wrong citation.",
            )
    if summary.bm25:
        k, rate = min(summary.bm25.recall_all.items(), key=lambda pair: abs(pair[0] - 10))
        if (rate.low or 0) >= _SOLVED_BY_KEYWORDS:
            yield (
                "unsure",
                f"Plain keyword search has all the evidence in its first {k} passages for {with_interval(rate)} of "
                "the questions, so this key says little about memory.",
            )


def _costliest(system: SystemDiagnosis) -> str:
    score = f"{system.name} scores {with_interval(system.accuracy)}"
    most = max(system.stages.values(), default=0)
    if not most:
        return f"{score}. " + (
            f"Of its misses, {system.misses_apart:,}, none has a stage." if system.misses_apart else "It has no miss."
        )
    stages = [stage for stage, misses in system.stages.items() if misses == most]
    lost = (
        f"{percent(system.points_lost[stages[0]].value, 1).removesuffix('%')} points, {count(most, 'miss', 'misses')}"
    )
    apart = f" Another {count(system.misses_apart, 'miss has', 'misses have')} no stage." if system.misses_apart else ""
    if len(stages) > 1:
        where = " as at ".join(f"`{stage}`" for stage in stages)
        mends = " ".join(f"For `{stage}`, try {_REMEDIES[stage]}." for stage in stages)
        return f"{score}, and loses as much at {where} ({lost} each).{apart} {mends}"
    [stage] = stages
    mend = f"What usually mends it is {_REMEDIES[stage]}."
    return f"{score}, and loses most at `{stage}` ({lost}): {MEANINGS[stage]}.{apart} {mend}"
