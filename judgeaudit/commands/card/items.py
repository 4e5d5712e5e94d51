"""The items of a card, each measured by a run or declared in the disclosure."""

from collections.abc import Collection, Iterator
from math import fsum

from judgeaudit.commands.card.audit import audit_item
from judgeaudit.commands.card.disclosure import Disclosure, declared_item, measured_or_declared
from judgeaudit.commands.card.evidence import CardEvidence, EarlierRun, Fields, LabelledScore
from judgeaudit.commands.card.pairs import bias_items, opponents
from judgeaudit.commands.card.summary import GRADE, CardItem
from judgeaudit.commands.grade import spending_in_words
from judgeaudit.formats import locomo
from judgeaudit.pages import count, decimal, figure, percent, with_interval
from judgeaudit.scoring.accuracy import Repeats

Sections = dict[str, list[CardItem]]

_LABEL = "judgeaudit label push GRADED, then judgeaudit label pull LABELS and judgeaudit estimate LABELS"
_SECOND_LOOK = "judgeaudit label status LABELS says which votes are still wanted"
_REVIEW = "keyfix screen KEY, then keyfix review push SCREEN and keyfix review pull REVIEW"
_APPLY = "keyfix apply KEY CORRECTIONS"
_NO_SAMPLE = "No random sample was reviewed, so the errors left are unknown."

_SCORE_ITEMS = {
    "metric": "Metric",
    "categories": "Categories counted",
    "n": "n",
    "interval": "Interval",
    "seed": "Seed",
    "runs": "Runs and their spread",
    "cases": "Per-case files",
}
_STORAGE = (
    "ingestion_method",
    "ingestion_model",
    "ingestion_cost",
    "ingestion_time",
    "embedding_model",
    "retrieval_depth",
)
_FAIRNESS = ("never_saw_gold_evidence", "tuned_on_questions", "rivals_tuned_equally")
_DECLARED = ("run_by", "track", "answer_model", "answer_prompt", *_STORAGE, *_FAIRNESS)
_MEMORY_ITEMS = {*_STORAGE, "source_tokens", "context_window", "full_context_baseline"}
_MEMORY_LAYOUTS = ("locomo", "longmemeval", "beam")
_MEMORY_CATEGORIES = {
    *locomo.CATEGORIES.values(),
    *("single-session-user", "single-session-assistant", "single-session-preference"),
    *("multi-session", "temporal-reasoning", "knowledge-update"),
}


def card_sections(evidence: CardEvidence, disclosure: Disclosure) -> Sections:
    """List the items by section. Those of a memory system are asked for only on a memory benchmark."""
    sections = {
        "The judge and the key": [
            audit_item(evidence),
            *bias_items(evidence),
            *_label_items(evidence),
            *_key_items(evidence),
        ],
        "The score": _score_items(evidence),
        "The system": [declared_item(disclosure, name) for name in _DECLARED],
        "Context and cost": _context_items(evidence, disclosure),
    }
    not_asked = set() if _is_memory_benchmark(evidence) else set(_MEMORY_ITEMS)
    if evidence.graded and evidence.graded.compares and evidence.key_sha256 is None:
        not_asked |= {"key_review", "key_errors"}  # Ready-made pairs have no key to review.
    return {
        title: [item for item in items if item.id not in not_asked or item.status != "missing"]
        for title, items in sections.items()
    }


def ceiling_over(applied: EarlierRun, categories: Collection[str]) -> float | None:
    """Give the key's ceiling over the score's categories, or over the whole key if `apply` did not count them all."""
    known = applied.get("categories", {})
    if not categories or not set(categories) <= set(known):
        return applied.get("ceiling")
    rates = [known.rate(name) for name in categories]
    return 1 - fsum((rate.value or 0) * rate.n for rate in rates) / sum(rate.n for rate in rates)


def _is_memory_benchmark(evidence: CardEvidence) -> bool:
    """Tell by the key's layout or, for a score with no key of such a layout, by the names of its categories."""
    layout = evidence.layout or (evidence.graded and evidence.graded["setup"].get("layout"))
    categories = set(evidence.categories)
    return layout in _MEMORY_LAYOUTS or (len(categories) > 1 and categories <= _MEMORY_CATEGORIES)


def _score_items(evidence: CardEvidence) -> list[CardItem]:
    graded, score, cases = evidence.graded, evidence.score, evidence.cases
    values: dict[str, str] = {}
    if graded and score and score.n:
        method = "at 95%" if evidence.corrected or graded.metric == "points" else "Wilson's at 95%"
        units = "questions or groups" if graded.compares else "groups"
        values = {
            "metric": _metric(graded, is_corrected=bool(evidence.corrected)),
            "categories": ", ".join(f"{name} ({rate.asked:,})" for name, rate in graded.score_by_category.items()),
            "n": count(score.asked, "pair" if graded.compares else "question"),
            "interval": f"{with_interval(score)}, {method}"
            + (f", clustered over {score.clustered.groups:,} {units}" if score.clustered else ""),
            "seed": str(graded["setup"]["seed"]),
        }
    if cases:
        values["runs"] = _runs(cases.runs, evidence)
        lines = count(len(cases.rows), "pair" if graded and graded.compares else "answer")
        values["cases"] = f"cases.jsonl, beside this card: {lines} with the judge's verdicts"
    why = "The run's cases.jsonl is absent or does not give its score." if values else "No score was given."
    return [
        CardItem(id=id_, name=name, status="measured", value=values[id_])
        if id_ in values
        else CardItem.missing(id_, name, why, GRADE)
        for id_, name in _SCORE_ITEMS.items()
    ]


def _metric(graded: EarlierRun, is_corrected: bool) -> str:
    judge = graded.judge.label if graded.judge else "an unknown judge"
    by = f"the labellers, as estimated from {judge} and their labels" if is_corrected else judge
    if graded.compares:
        return f"Win rate against {opponents(graded)}, with a tie as half, according to {by}"
    if graded.metric == "points":
        return f"Points: the mean share of its criteria's points that an answer earns, according to {by}"
    return f"Accuracy: the share of questions whose answer is correct, according to {by}"


def _runs(runs: Repeats | None, evidence: CardEvidence) -> str:
    if runs is None or runs.standard_deviation is None:
        return "1 run, so the spread is not known"
    if evidence.metric == "points":  # The runs' own figures count the answers that earn every point.
        return f"{runs.count} runs, whose mean is the score; their spread in points was not measured"
    scores = "" if evidence.corrected else f": {', '.join(map(figure, runs.accuracies))}"
    return f"{runs.count} runs{scores}; standard deviation {decimal(runs.standard_deviation * 100, 2)} points"


def _label_items(evidence: CardEvidence) -> Iterator[CardItem]:
    """Give items only where labels were given, since an audit alone still makes a whole card."""
    if evidence.labelled:
        yield _corrected_item(evidence.labelled, evidence)
    checks = [
        f"{_judge_errors(judge, run)} That is on the {count(judge['accuracy']['n'], 'label')} of {run.name}"
        f"{', which a model made' if run.get('model_labelled') else ''}: on others it may err at other rates."
        for run in evidence.of("calibrate")
        if (judge := evidence.calibration_in(run)) and judge["accuracy"]["n"]
    ]
    if checks:
        yield CardItem(id="calibration", name="The judge against labels", status="measured", value=" ".join(checks))


def _corrected_item(labelled: LabelledScore, evidence: CardEvidence) -> CardItem:
    run, id_, name = labelled.run, "corrected_score", "The score corrected by labels"
    if evidence.corrected is None:
        return CardItem(id=id_, name=name, status="partial", value=f"{labelled.labels}: too few.", fill=_LABEL)
    assumed = "" if run["sample"] == "drawn" else ", taken to be a random sample"
    errors = _judge_errors(labelled.system, run)
    told = [f"{with_interval(evidence.corrected)}, from {labelled.labels}{assumed}.", errors]
    if run.get("slip_rate") and run.rate("slip_rate").n:
        told.append(f"The labellers' slip rate is {with_interval(run.rate('slip_rate'))}.")
    if left_out := run.get("left_out"):
        told.append(f"The votes of {count(len(left_out), 'labeller')} who failed the controls are left out.")
    item = CardItem(id=id_, name=name, status="measured", value=" ".join(filter(None, told)))
    return item.model_copy(update={"status": "partial", "fill": _SECOND_LOOK}) if labelled.unchecked else item


def _judge_errors(figures: Fields, run: EarlierRun) -> str:
    sides = {"fpr": "accepts {} of wrong answers", "fnr": "does not accept {} of right answers"}
    if run.metric == "points" or run.get("by_criterion"):
        sides = {"fpr": "marks as met {} of unmet criteria", "fnr": "misses {} of met criteria"}
    told = [
        words.format(with_interval(rate))
        for side, words in sides.items()
        if figures.get(side) and (rate := figures.rate(side)).n
    ]
    return f"The judge {' and '.join(told)}." if told else ""


def _key_items(evidence: CardEvidence) -> list[CardItem]:
    """Say what is known of the key's errors. Corrections show some, but only a random sample says how many are left."""
    review, applied = evidence.review, evidence.applied
    reviewed = _reviewed(review, applied)
    errors = _key_errors(applied, evidence) if reviewed and applied else None
    is_measured = bool(review and review.rate("residual_error_rate").n)

    def item(id_: str, name: str, value: str | None, fill: str) -> CardItem:
        if evidence.key_sha256 is None:
            return CardItem.missing(id_, name, "The key behind the score is unknown.", GRADE)
        if value is None:
            return CardItem.missing(id_, name, "No run on the score's key shows it.", fill)
        if is_measured:
            return CardItem(id=id_, name=name, status="measured", value=value)
        return CardItem(id=id_, name=name, status="partial", value=value, fill=_REVIEW)

    return [
        item("key_review", "Review of the key", reviewed, _REVIEW),
        item("key_errors", "The key's error rate and ceiling", errors, _APPLY),
    ]


def _reviewed(review: EarlierRun | None, applied: EarlierRun | None) -> str | None:
    changed = sum(one["changed"] for one in applied.get("releases") or [applied]) if applied else 0
    corrected = f"The key has at least {changed:,} corrected. " if changed else ""
    if review is None:
        return f"{corrected}{_NO_SAMPLE}" if corrected else None
    extent = (
        f"{review['reviewed']:,} of {count(review['questions'], 'question')} were reviewed "
        f"({review['open']:,} still open, {review['tied']:,} tied)."
    )
    if not (left := review.rate("residual_error_rate")).n:
        return f"{extent} {corrected}{_NO_SAMPLE}"
    return f"{extent} Errors left once its corrections are applied: {with_interval(left)}."


def _key_errors(applied: EarlierRun, evidence: CardEvidence) -> str:
    """Count the errors that were found. A count is no sample, so it has no interval."""
    errors = applied.rate("error_rate")
    ceiling, own = percent(applied["ceiling"]), percent(ceiling_over(applied, evidence.categories))
    return (
        f"At least {round((errors.value or 0) * errors.n):,} of {count(errors.n, 'original gold')} are wrong, so the "
        f"original ceiling is at most {ceiling}{'' if own == ceiling else f', or {own} over the categories counted'}. "
        f"The score is under {evidence.release}."
    )


def _context_items(evidence: CardEvidence, disclosure: Disclosure) -> list[CardItem]:
    source, window = evidence.source_tokens or disclosure.source_tokens, disclosure.context_window
    size = source and f"About {source:,} tokens, in the largest source that a question is asked about"
    against = window and f"{window:,} tokens"
    if source and window:
        fit = "fits, so the answer model could read it whole" if source <= window else "does not fit"
        against = f"{against}. The source is {percent(source / window, 1)} of it, and {fit}."
    beside = None
    if baseline := evidence.baseline:
        beside = f"{baseline['system']} scores {with_interval(baseline.score)}, by the same judge and key."
        beside += " No labels correct that, so it does not compare with this card's score." * bool(evidence.corrected)
    spent = spending_in_words(evidence.cases.spending) if evidence.cases and evidence.cases.spending else {}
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
