"""The items of a card, each measured by a run or declared in the disclosure, and the notes beside them."""

from collections.abc import Iterator

from judgeaudit.commands.card.audit import audit_item, bearings
from judgeaudit.commands.card.declarations import declared_item, measured_or_declared
from judgeaudit.commands.card.disclosure import Disclosure
from judgeaudit.commands.card.evidence import Evidence
from judgeaudit.commands.card.key_items import key_items
from judgeaudit.commands.card.labels import correction_of, label_items
from judgeaudit.commands.card.summary import BLOCKING, GRADE, CardItem, CardSummary
from judgeaudit.commands.card.uses import uses_of
from judgeaudit.commands.grade.report import spending_in_words
from judgeaudit.pages.figures import clustered_interval, count, decimal, percent, with_interval
from judgeaudit.records import Outcome
from judgeaudit.scoring.accuracy import Repeats

_SCORE_ITEMS = {
    "metric": "Metric",
    "categories": "Categories counted",
    "n": "n",
    "interval": "Interval",
    "seed": "Seed",
    "runs": "Runs and their spread",
    "cases": "Per-case files",
}
_DECLARED = (
    *("run_by", "track", "answer_model", "answer_prompt"),
    *("ingestion_method", "ingestion_model", "ingestion_cost", "ingestion_time", "embedding_model", "retrieval_depth"),
    *("never_saw_gold_evidence", "tuned_on_questions", "rivals_tuned_equally"),
)

Sections = dict[str, list[CardItem]]


def card_sections(evidence: Evidence, disclosure: Disclosure) -> Sections:
    return {
        "The judge and the key": [audit_item(evidence), *label_items(evidence), *key_items(evidence)],
        "The score": _score_items(evidence),
        "The system": [declared_item(disclosure, name) for name in _DECLARED],
        "Context and cost": _context_items(evidence, disclosure),
    }


def summarise_card(evidence: Evidence, sections: Sections) -> CardSummary:
    items = [item for section in sections.values() for item in section]
    missing = [item.id for item in items if item.status in BLOCKING]
    score, correction = evidence.score, correction_of(evidence)
    labelled = correction.system if correction else None
    return CardSummary(
        system=score.system if score else labelled.name if labelled else None,
        accuracy=score.accuracy if score else labelled.judged if labelled else None,
        corrected=labelled.corrected if labelled and labelled.corrected and labelled.corrected.n else None,
        complete=not missing,
        missing=missing,
        failed=[item.id for item in items if item.status == "failed"],
        not_disclosed=[item.id for item in items if item.status == "not disclosed"],
        items=items,
        runs=uses_of(evidence),
        notes=list(_notes(evidence)),
    )


def _notes(evidence: Evidence) -> Iterator[str]:
    if correction := correction_of(evidence):
        yield from correction.run.warnings
    score, applied = evidence.score, evidence.applied
    for bearing in bearings(evidence):
        is_rival = score and score.judge and score.judge.judge != bearing.audit.judge
        if bearing.audit.verdict == "fail" and bearing.standing == "apart" and not is_rival:
            yield bearing.sentence
    if score is None:
        return
    ceiling = applied.ceiling_over(score.categories) if applied and applied.key_sha256 == score.key_sha256 else None
    if ceiling is not None and round((score.accuracy.value or 0) - ceiling, 12) > 0:
        yield (
            f"The score is above the original key's ceiling, which is at most {percent(ceiling)}, so some answers were "
            "accepted against golds that are known to be wrong. `keyfix diff` shows the score under the corrected key."
        )
    if unscored := score.outcomes.get(Outcome.UNSCORED):
        yield f"The score is incomplete: {count(unscored, 'answer')} had no verdict and stayed out of n."
    if score.grading.left_out:
        yield f"The score is partial: it leaves out {count(score.grading.left_out, 'question')} with no answer."
    if (
        score.judge
        and any(kind in score.judge.judge for kind in ("python:", "inspect:"))
        and not score.judge.source_sha256
    ):
        yield "The score's run did not record its judge's source, which may have been edited since any audit."


def _score_items(evidence: Evidence) -> list[CardItem]:
    score, cases = evidence.score, evidence.cases
    values: dict[str, str] = {}
    if score and score.accuracy.n:
        judge = score.judge.label if score.judge else "an unknown judge"
        clustered = f"; {clustered_interval(score.accuracy)} allowing for groups" if score.accuracy.clustered else ""
        values = {
            "metric": f"Accuracy: the share of questions whose answer {judge} ruled correct",
            "categories": ", ".join(f"{name} ({rate.n:,})" for name, rate in score.categories.items()),
            "n": count(score.accuracy.n, "question"),
            "interval": f"{with_interval(score.accuracy)}, Wilson's at 95%{clustered}",
            "seed": str(score.setup.seed),
        }
    if cases:
        values["runs"] = _runs(cases.runs)
        values["cases"] = f"cases.jsonl, beside this card: {count(len(cases.rows), 'line')} that give the score"
    why = "The run's cases.jsonl is absent or does not give its score." if values else "No score was given."
    return [
        CardItem(id=id_, name=name, status="measured", value=values[id_])
        if id_ in values
        else CardItem.missing(id_, name, why, GRADE)
        for id_, name in _SCORE_ITEMS.items()
    ]


def _runs(runs: Repeats) -> str:
    if runs.standard_deviation is None:
        return "1 run of the judge, so the spread is not known"
    scores = ", ".join(percent(run.value) for run in runs.accuracies)
    deviation = decimal(runs.standard_deviation * 100, 2)
    return f"{runs.count} runs of the judge: {scores}; standard deviation {deviation} points"


def _context_items(evidence: Evidence, disclosure: Disclosure) -> list[CardItem]:
    source, window = evidence.source_tokens or disclosure.source_tokens, disclosure.context_window
    size = source and f"About {source:,} tokens, in the largest source that a question is asked about"
    against = window and f"{window:,} tokens"
    if source and window:
        fit = "fits, so the answer model could read it whole" if source <= window else "does not fit"
        against = f"{against}. The source is {percent(source / window, 1)} of it, and {fit}."
    baseline = evidence.baseline
    beside = baseline and f"{baseline.system} scores {with_interval(baseline.accuracy)}, by the same judge and key"
    spent = spending_in_words(evidence.cases.spending) if evidence.cases else {}
    return [
        measured_or_declared(
            disclosure, "source_tokens", size if evidence.source_tokens else None, "card --key KEY", size
        ),
        declared_item(disclosure, "context_window", against),
        measured_or_declared(disclosure, "full_context_baseline", beside, "card --baseline RUN"),
        *(
            measured_or_declared(disclosure, name, spent.get(name.capitalize()), f"grade RESULTS --map {field}=COLUMN")
            for name, field in {"tokens": "tokens", "latency": "latency_ms", "cost": "cost"}.items()
        ),
    ]
