"""Signs that a score was earned by saying a lot: a long answer can hold the gold by chance."""

from bisect import bisect_left
from collections.abc import Sequence

from judgeaudit.scoring.grades import Graded
from judgeaudit.stats import Observation, Rate, question_rate
from judgeaudit.text.passages import pastes

_MOST_WORDS = (5, 20, 100, 300)
_BANDS = ("1 to 5 words", "6 to 20 words", "21 to 100 words", "101 to 300 words", "over 300 words")


def length_rates(graded: Sequence[Graded]) -> dict[str, Rate]:
    """Accuracy in each band of length that has answers, shortest first. A blank answer is in none."""
    bands: dict[str, list[Observation]] = {band: [] for band in _BANDS}
    for item in graded:
        if (band := length_band(item)) in bands:
            bands[band].append((item.question, item.bounds))
    return {band: question_rate(shares) for band, shares in bands.items() if shares}


def length_band(item: Graded) -> str:
    length = len(item.answer.text.split()) if item.answer else 0
    return _BANDS[bisect_left(_MOST_WORDS, length)] if length else "blank"


def pasted_answers(graded: Sequence[Graded]) -> list[Graded]:
    """Those that are mostly passages of a source, where the gold is not."""
    return [item for item in graded if item.answer and pastes(item.question, item.answer.text)]
