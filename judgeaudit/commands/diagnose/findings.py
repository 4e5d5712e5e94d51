"""What a reader of a diagnosis must know first, and what limits it."""

from collections.abc import Iterator, Sequence

from judgeaudit.commands.diagnose.stages import Diagnosis, Stage
from judgeaudit.commands.diagnose.summary import DiagnoseSummary, SystemDiagnosis
from judgeaudit.pages import Tone, count, percent, why_a_range, with_interval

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
_TRIVIAL = 0.25  # of the source: passages picked blindly would then hold one in four pieces of evidence


def findings_of(summary: DiagnoseSummary) -> Iterator[tuple[Tone, str]]:
    for system in summary.systems:
        yield "neutral", f"{system.name} scores {with_interval(system.accuracy)}. {_where_it_loses(system)}"
    if why := why_a_range(*(system.accuracy for system in summary.systems)):
        yield "unsure", why
    for stage in dict.fromkeys(stage for system in summary.systems for stage in _costliest(system)):
        yield "neutral", f"At `{stage}`, {MEANINGS[stage]}. Try {_REMEDIES[stage]}."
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


def misses_at(system: SystemDiagnosis, stage: Stage) -> str:
    """Write a stage's misses as "4", or as "4 to 9" if open answers would add to them."""
    proven, possible = system.stages[stage], system.open_stages[stage]
    return f"{proven:,} to {proven + possible:,}" if possible else f"{proven:,}"


def _costliest(system: SystemDiagnosis) -> list[Stage]:
    """List the stages that could have the most misses, however the open answers turn out."""
    most_proven = max([1, *system.stages.values()])
    return [stage for stage, misses in system.stages.items() if misses + system.open_stages[stage] >= most_proven]


def _where_it_loses(system: SystemDiagnosis) -> str:
    stages, apart = _costliest(system), count(system.misses_apart, "miss has", "misses have")
    if not stages:
        return f"Its {apart} no stage." if system.misses_apart else "It has no proven miss."
    places = [f"`{stage}` ({misses_at(system, stage)} of its misses)" for stage in stages]
    if len(stages) == 1 and system.stages[stages[0]]:
        where = f"It loses most at {places[0]}"
    elif any(system.open_stages[stage] for stage in stages):
        where = f"Open answers are not proven misses, so it may lose most at {' or '.join(places)}"
    else:
        where = f"It loses as much at {' as at '.join(places)}"
    return f"{where}, and another {apart} no stage." if system.misses_apart else f"{where}."


def limits_of(system: SystemDiagnosis, diagnoses: Sequence[Diagnosis]) -> Iterator[str]:
    """Yield a warning for each limit of the diagnosis that the user can lift."""
    name = system.name
    if all(one.graded.answer.retrieved is None for one in diagnoses if one.graded.answer):
        yield (
            f"{name} has no field `retrieved`, so its misses get no stage. Save what was retrieved for each question, "
            "or name its column with --map retrieved=COLUMN."
        )
    if unknown := system.apart.get("unknown_ids"):
        yield f"For {count(unknown, 'question')}, {name} retrieved only ids that the key's source does not have."
    if (system.share_of_source or 0) >= _TRIVIAL:
        yield (
            f"{name} retrieves {percent(system.share_of_source, 0)} of the source for a question, on average. "
            "With so much, finding the evidence is nearly trivial: go by recall at a small k."
        )
    if inferred := sum(one.is_inferred and one.stage_if_wrong in ("store", "retrieve") for one in diagnoses):
        yield (
            f"For {count(inferred, 'answer')} of {name}, even the cited passages do not state the gold, so the "
            "memories may have been enough without stating it. A model named with --judge can decide that."
        )
    if "store" in system.stages and (
        untold := sum(one.stage_if_wrong == "retrieve" and not one.stored for one in diagnoses)
    ):
        yield f"--stored could not be matched for {count(untold, 'answer')} of {name}, counted as `retrieve`."
