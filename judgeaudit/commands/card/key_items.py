"""What is known of the key's errors. Corrections show some; only a random sample says how many are left."""

from judgeaudit.commands.card.earlier_runs import ApplyRun, ReviewRun, ScoreRun
from judgeaudit.commands.card.evidence import Evidence
from judgeaudit.commands.card.summary import GRADE, CardItem
from judgeaudit.pages.figures import count, percent, with_interval

_REVIEW = "keyfix screen KEY, then keyfix review push SCREEN and keyfix review pull REVIEW"
_APPLY = "keyfix apply KEY CORRECTIONS"
_NO_SAMPLE = "No random sample was reviewed, so the errors left are unknown."


def key_items(evidence: Evidence) -> list[CardItem]:
    review, applied = evidence.review, evidence.applied
    reviewed = _reviewed(review, applied)
    errors = _errors(applied, evidence.score) if reviewed and applied and evidence.score else None
    is_measured = bool(review and review.residual_error_rate.n)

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


def _reviewed(review: ReviewRun | None, applied: ApplyRun | None) -> str | None:
    corrected = f"The key has at least {applied.changed:,} corrected. " if applied and applied.changed else ""
    if review is None:
        return f"{corrected}{_NO_SAMPLE}" if corrected else None
    extent = (
        f"{review.reviewed:,} of {count(review.questions, 'question')} were reviewed ({review.open:,} still open, "
        f"{review.tied:,} tied)."
    )
    if not review.residual_error_rate.n:
        return f"{extent} {corrected}{_NO_SAMPLE}"
    return f"{extent} Errors left once its corrections are applied: {with_interval(review.residual_error_rate)}."


def _errors(applied: ApplyRun, score: ScoreRun) -> str:
    """The errors that were found are a count, and no sample, so they have no interval."""
    side = "original" if applied.key_sha256 == score.key_sha256 else "corrected"
    ceiling, own = percent(applied.ceiling), percent(applied.ceiling_over(score.categories))
    return (
        f"At least {percent(applied.error_rate.value)} of {count(applied.error_rate.n, 'original gold')} are wrong, "
        f"so the ceiling is at most {ceiling}{'' if own == ceiling else f', or {own} over the categories counted'}. "
        f"The score is under the {side} key."
    )
