"""The items of a card, each measured by a run, declared in the disclosure, or missing."""

from collections.abc import Iterator

from judgeaudit.commands.card.audit import GRADE, audit_item
from judgeaudit.commands.card.disclosure import Disclosure
from judgeaudit.commands.card.evidence import ApplyRun, Evidence, ScoreRun
from judgeaudit.commands.card.summary import CardItem, CardSummary
from judgeaudit.commands.score import spending_in_words
from judgeaudit.pages.figures import clustered_interval, count, decimal, percent, with_interval
from judgeaudit.records import Outcome
from judgeaudit.scoring.repeats import Repeats

_REVIEW = "keyfix screen KEY, then keyfix review push SCREEN and keyfix review pull REVIEW"
_APPLY = "keyfix apply KEY CORRECTIONS"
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
        "The judge and the key": [audit_item(evidence), *_key_items(evidence)],
        "The score": _score_items(evidence),
        "The system": [_declared(disclosure, name) for name in _DECLARED],
        "Context and cost": _context_items(evidence, disclosure),
    }


def summarise_card(evidence: Evidence, sections: Sections) -> CardSummary:
    items = [item for section in sections.values() for item in section]
    missing = [item.id for item in items if item.status == "missing"]
    score = evidence.score
    return CardSummary(
        system=score.system if score else None,
        accuracy=score.accuracy if score else None,
        complete=not missing,
        missing=missing,
        items=items,
        notes=list(_notes(evidence, score)) if score else [],
    )


def _notes(evidence: Evidence, score: ScoreRun) -> Iterator[str]:
    applied = evidence.applied
    ceiling = _ceiling(applied, score) if applied and applied.key_sha256 == score.key_sha256 else None
    if ceiling is not None and round((score.accuracy.value or 0) - ceiling, 12) > 0:
        yield (
            f"The score is above the original key's ceiling of {percent(ceiling)}, so some answers were accepted "
            "against golds that are known to be wrong. `keyfix diff` shows the score under the corrected key."
        )
    if unscored := score.outcomes.get(Outcome.UNSCORED):
        yield f"The score is incomplete: {count(unscored, 'answer')} had no verdict and stayed out of n."
    if score.grading.left_out:
        yield f"The score is partial: it leaves out {count(score.grading.left_out, 'question')} with no answer."


def _ceiling(applied: ApplyRun, score: ScoreRun) -> float | None:
    over_its_own = applied.ceiling_over(score.categories)
    return applied.ceiling if over_its_own is None else over_its_own


def _error_rate(applied: ApplyRun, score: ScoreRun) -> str:
    side = "original" if applied.key_sha256 == score.key_sha256 else "corrected"
    ceiling, own = percent(applied.ceiling), percent(_ceiling(applied, score))
    return (
        f"At least {with_interval(applied.error_rate)} of {count(applied.error_rate.n, 'original gold')} are wrong, "
        f"so the ceiling is {ceiling}{'' if own == ceiling else f', or {own} over the categories counted'}. "
        f"The score is under the {side} key."
    )


def _key_items(evidence: Evidence) -> list[CardItem]:
    review, applied = evidence.review, evidence.applied
    reviewed = errors = None
    if review:
        reviewed = (
            f"{review.reviewed:,} of {count(review.questions, 'question')} were reviewed ({review.open:,} still open, "
            f"{review.tied:,} tied). Errors left in the key: {with_interval(review.residual_error_rate)}."
        )
    elif applied and applied.changed:
        extent = f"{applied.reviewed:,} reviewed" if applied.reviewed else "an unknown number reviewed"
        reviewed = f"{count(applied.changed, 'question')} corrected, of {extent}."
    if applied and reviewed and evidence.score:
        errors = _error_rate(applied, evidence.score)
    if evidence.key_sha256 is None:
        why, fills = "The key behind the score is unknown.", (GRADE, GRADE)
    else:
        why, fills = "No run on the score's key shows it.", (_REVIEW, _APPLY)
    return [
        _measured("key_review", "The key was reviewed", reviewed, why, fills[0]),
        _measured("key_errors", "The key's error rate and ceiling", errors, why, fills[1]),
    ]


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
    return [_measured(id_, name, values.get(id_), why, GRADE) for id_, name in _SCORE_ITEMS.items()]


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
        _either(disclosure, "source_tokens", size if evidence.source_tokens else None, "card --key KEY", size),
        _declared(disclosure, "context_window", against),
        _either(disclosure, "full_context_baseline", beside, "card --baseline RUN"),
        *(
            _either(disclosure, name, spent.get(name.capitalize()), f"grade RESULTS --map {field}=COLUMN")
            for name, field in {"tokens": "tokens", "latency": "latency_ms", "cost": "cost"}.items()
        ),
    ]


def _measured(id_: str, name: str, value: str | None, why: str, fill: str) -> CardItem:
    if value:
        return CardItem(id=id_, name=name, status="measured", value=value)
    return CardItem(id=id_, name=name, status="missing", value=why, fill=fill)


def _declared(disclosure: Disclosure, field: str, words: object = None) -> CardItem:
    name, value = Disclosure.model_fields[field].title or field, getattr(disclosure, field)
    if value is False:
        why = "The disclosure says that the system saw it."
        return CardItem(id=field, name=name, status="missing", value=why, fill="Run the system again without it.")
    if value is None:
        fill = f"Set {field} in the disclosure (judgeaudit card --init)"
        return CardItem(id=field, name=name, status="missing", value="Not declared.", fill=fill)
    return CardItem(id=field, name=name, status="declared", value="yes" if value is True else str(words or value))


def _either(disclosure: Disclosure, field: str, measured: object, command: str, words: object = None) -> CardItem:
    """What was measured beats what is declared."""
    item = _declared(disclosure, field, words)
    if measured:
        return CardItem(id=field, name=item.name, status="measured", value=str(measured))
    if item.status == "declared":
        return item
    fill = f"judgeaudit {command}, or set {field} in the disclosure"
    return item.model_copy(update={"value": "Neither measured nor declared.", "fill": fill})
