"""The report of `diagnose`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from judgeaudit.commands.diagnose.findings import MEANINGS, findings_of, misses_at
from judgeaudit.commands.diagnose.measures import DEFINITIONS, Retrieval, Systems
from judgeaudit.commands.diagnose.memories import is_block
from judgeaudit.commands.diagnose.stages import Apart, Diagnosis
from judgeaudit.commands.diagnose.summary import DiagnoseSummary, SystemDiagnosis
from judgeaudit.commands.diagnose.traces import Method
from judgeaudit.judges import RECORDED
from judgeaudit.pages import (
    Block,
    Browser,
    Card,
    HeatMap,
    LineChart,
    Report,
    Section,
    Table,
    Text,
    count,
    decimal,
    percent,
    with_interval,
)
from judgeaudit.pages.cases import graded_card
from judgeaudit.pages.figures import NONE
from judgeaudit.records import Passage
from judgeaudit.runs.provenance import judge_behind

_METHODS: dict[Method, str] = {
    "id": "by the ids of the cited passages",
    "text": "by the text of the cited passages",
    "facts": "by the gold's facts, as the memories are reworded",
    "judge": "by a judge, as the memories are reworded",
}
_APART: dict[Apart, str] = {
    "unanswerable": "the key calls unanswerable",
    "no_evidence": "for which the key cites no passage that the source has",
    "not_recorded": "with no record of what was retrieved",
    "unknown_ids": "with only ids that the source does not have",
    "yes_or_no": "whose gold is a yes or a no, which no reworded memory states",
    "undecided": "on whose memories the judge gave no verdict",
}
_STAGES = (*MEANINGS, None)
_FIRST_SHOWN = 3  # of the memories on a card, which also shows each later one that holds evidence
_LONGEST_QUOTATION = 300  # characters
_OPENING = 40  # characters of a passage, by which it is found in a memory
_AXES = {
    "tiers": "Tier",
    "source_tokens": "Size of the source, in tokens",
    "age_days": "Age of the evidence, in days",
    "age_passages": "Passages after the evidence",
}


def diagnose_report(key: str, summary: DiagnoseSummary, diagnoses: Systems) -> Report:
    systems = summary.systems
    answers = [(name, one) for name, own in diagnoses.items() for one in own]
    answers.sort(key=lambda pair: (not pair[1].stage, _STAGES.index(pair[1].stage_if_wrong)))
    sections = [
        Section("Where the points go", list(_stages(systems)), terminal=True),
        *(_recall(system) for system in systems if system.mrr.n),
        Section("Accuracy as the questions get harder", list(_curves(systems))),
        Section("The keyword shortcut", list(_shortcut(summary))),
        _composite(systems),
        Section("The answers", [Browser([_card(name, one) for name, one in answers])]),
    ]
    shown = [section for section in sections if section.blocks]
    notes = [
        f"What {name} retrieved is one block of text. Its headings, paragraphs or lines were ranked in order."
        for name, own in diagnoses.items()
        if any(is_block(one.graded.answer.retrieved) for one in own if one.graded.answer)
    ]
    return Report(f"Why systems miss on {key}", list(findings_of(summary)), shown, judge=_judges(systems), notes=notes)


def _judges(systems: Sequence[SystemDiagnosis]) -> str:
    """Name who gave the verdicts, system by system if they differ."""
    names = {one.name: judge.label if (judge := judge_behind(one.grading)) else RECORDED for one in systems}
    if len(set(names.values())) == 1:
        return names[systems[0].name]
    return ", ".join(f"{judge} for {system}" for system, judge in names.items())


def _card(system: str, diagnosis: Diagnosis) -> Card:
    stage = diagnosis.stage or (f"{diagnosis.stage_if_wrong}, if wrong" if diagnosis.stage_if_wrong else "none")
    facets = {"System": system, "Stage": stage, "Evidence found": diagnosis.found or "unknown"}
    card = graded_card(diagnosis.graded, facets)
    fields = {
        "Lost": "\n".join(_lost(diagnosis)),
        "Evidence": "\n".join(map(_cited, diagnosis.evidence)) or ", ".join(diagnosis.graded.question.evidence),
        "Retrieved": "\n".join(_retrieved(diagnosis)),
    }
    return replace(card, fields={**card.fields, **fields})


def _cited(passage: Passage) -> str:
    """Quote a passage with its speaker and its date, without which "yesterday" would say nothing."""
    about = ", ".join(str(part) for part in (passage.id, passage.speaker, passage.day) if part)
    return f"{about}: {_clipped(passage.text)}" if passage.text else about


def _lost(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.retrieved is None:
        return
    unstored = diagnosis.never_stored
    for piece in sorted(diagnosis.retrieved.lacking | unstored):
        name = piece if any(passage.id == piece for passage in diagnosis.evidence) else f"The fact “{piece}”"
        yield f"{name} was {'never stored' if piece in unstored else 'not retrieved'}."


def _retrieved(diagnosis: Diagnosis) -> Iterator[str]:
    """Quote the memories that hold evidence and, unless the answer is right with its evidence, the first few too."""
    memories, trace = diagnosis.memories or (), diagnosis.retrieved
    holding = {rank for rank in trace.ranks.values() if rank} if trace else set()
    first = _FIRST_SHOWN if diagnosis.is_miss or diagnosis.is_open or diagnosis.is_unfounded else 0
    shown = sorted(holding.union(range(1, min(first, len(memories)) + 1)))
    for rank in shown:
        mark = "[has evidence] " if rank in holding else ""
        yield f"{rank}. {mark}{_excerpt(memories[rank - 1], diagnosis.evidence)}"
    if shown and len(shown) < len(memories):
        yield f"{count(len(memories) - len(shown), 'other memory is', 'other memories are')} not shown."
    elif diagnosis.memories == []:
        yield "Nothing was retrieved."


def _excerpt(memory: str, evidence: Sequence[Passage]) -> str:
    """Quote a long memory from where its evidence starts, if it has any."""
    starts = [at for passage in evidence if passage.text and (at := memory.find(passage.text[:_OPENING])) >= 0]
    start = min(starts, default=0) if len(memory) > _LONGEST_QUOTATION else 0
    return f"{'…' if start else ''}{_clipped(memory[start:])}"


def _clipped(text: str) -> str:
    line = " ".join(text[: 2 * _LONGEST_QUOTATION].split())
    return line if len(text) <= _LONGEST_QUOTATION else f"{line[:_LONGEST_QUOTATION]}…"


def _stages(systems: Sequence[SystemDiagnosis]) -> Iterator[Block]:
    stages = [stage for stage in MEANINGS if any(stage in system.stages for system in systems)]
    rows = [
        [
            system.name,
            with_interval(system.accuracy),
            *(misses_at(system, stage) if stage in system.stages else NONE for stage in stages),
            f"{system.misses_apart:,}",
            f"{len(system.right_without_evidence):,}" if system.stages else NONE,
        ]
        for system in systems
    ]
    yield Table(
        ["System", "Correct [95% interval]", *stages, "No stage", "Right with no evidence"],
        rows,
        links=[{"System": system.name} for system in systems],
    )
    if stages:
        yield Text(" ".join(f"A miss is at `{stage}` where {MEANINGS[stage]}." for stage in stages))
    if any(any(system.open_stages.values()) for system in systems):
        yield Text("A count runs from the proven misses to what it would be if every open answer were wrong.")
    yield from (Text(_matching(system)) for system in systems if system.stages)


def _matching(system: SystemDiagnosis) -> str:
    ways = [f"{_METHODS[way]} ({count(number, 'question')})" for way, number in system.matched_by.items()]
    sentence = f"For {system.name}, evidence was looked for {' and '.join(ways) or 'in vain, as it retrieved nothing'}."
    apart = [f"{count(number, 'question')} {_APART[cause]}" for cause, number in system.apart.items()]
    return f"{sentence} Counted apart: {'; '.join(apart)}." if apart else sentence


def _recall(system: SystemDiagnosis) -> Section:
    size = f"It retrieves {decimal(system.memories, 0)} memories for the median question"
    if system.share_of_source is not None:
        size += f", and {percent(system.share_of_source, 1)} of the source on average"
    blocks: list[Block] = [*_retrieval(system), Text(f"{size}.")]
    if len(system.categories) > 1:
        blocks += _by_category(system.categories)
    return Section(f"What {system.name} retrieves", blocks)


def _retrieval(figures: Retrieval) -> Iterator[Block]:
    rows = [
        [f"{k:,}", with_interval(rate), with_interval(figures.recall_all[k]), with_interval(figures.ndcg[k], decimal)]
        for k, rate in figures.recall.items()
    ]
    yield Table(["Among the first", "Any evidence", "All the evidence", "nDCG"], rows)
    yield Text(
        f"MRR, the mean of one over the rank of the first evidence, is {with_interval(figures.mrr, decimal)} on "
        f"{count(figures.mrr.n, 'question')}. nDCG is 1 where all the evidence comes first. Intervals are 95%."
    )


def _by_category(categories: Mapping[str, Retrieval]) -> Iterator[Block]:
    for heading, measure in ("Any evidence", "recall"), ("All the evidence", "recall_all"):
        rates = {
            name: {f"first {k:,}": rate for k, rate in getattr(own, measure).items()}
            for name, own in categories.items()
        }
        yield HeatMap(heading, rates, frozenset(rates))
    deepest = max(next(iter(categories.values())).ndcg)
    rows = [
        [name, with_interval(own.mrr, decimal), with_interval(own.ndcg[deepest], decimal), f"{own.mrr.n:,}"]
        for name, own in categories.items()
    ]
    yield Table(["Category", "MRR", f"nDCG of the first {deepest:,}", "n"], rows)


def _curves(systems: Sequence[SystemDiagnosis]) -> Iterator[Block]:
    for axis, heading in _AXES.items():
        yield from _curve(heading, systems, axis)


def _curve(heading: str, systems: Sequence[SystemDiagnosis], axis: str) -> Iterator[Block]:
    curves = {system.name: getattr(system, axis) for system in systems}
    if len({point for curve in curves.values() for point in curve}) > 1:
        yield LineChart(heading, "Correct", curves)


def _shortcut(summary: DiagnoseSummary) -> Iterator[Block]:
    if not summary.bm25:
        return
    yield Text(
        "A question that repeats the words of its evidence can be answered by keyword search. If accuracy falls "
        "where they share few words, the system leans on that."
    )
    yield from _curve("Words shared with the evidence", summary.systems, "shared_words")
    yield Text(
        "This is what plain BM25 finds among the source's passages. A key that it solves says little about memory."
    )
    yield from _retrieval(summary.bm25)


def _composite(systems: Sequence[SystemDiagnosis]) -> Section:
    weights = systems[0].composite.weights
    rows = []
    for system in systems:
        whole = system.composite
        parts = [with_interval(rate) if (rate := getattr(whole, name)) else "unknown" for name in weights]
        known = "unknown"
        if whole.ends and whole.interval:
            (least, most), (low, high) = map(percent, whole.ends), map(percent, whole.interval)
            known = f"{least} [{low}, {high}]" if least == most else f"between {least} and {most} [{low}, {high}]"
        rows.append([system.name, known, *parts])
    heads = [f"{name.capitalize()} ({percent(weight, 0)})" for name, weight in weights.items()]
    meanings = [Text(f"{name.capitalize()}: {meaning}") for name, meaning in DEFINITIONS.items()]
    caveat = Text("The weights are a convention, which --weights changes. Quote the composite only with its parts.")
    return Section("Composite", [Table(["System", "Composite", *heads], rows), *meanings, caveat])
