"""The kinds of thing that people label, and the labels that they give."""

from dataclasses import dataclass
from typing import Literal

from judgeaudit.pages import count

Kind = Literal["answer", "criterion", "pair"]
Metric = Literal["accuracy", "points", "win_rate"]
Label = Literal["right", "wrong", "met", "not_met", "a", "b", "tie", "cant_tell", "gold_wrong", "split", "missing"]


@dataclass(frozen=True)
class Terms:
    """How summaries and reports speak of one kind."""

    noun: str
    plural: str
    metric: Metric
    score: str
    texts: dict[str, str]  # These fields of a drawn row are shown under its question, with these titles.

    def count(self, number: int, adjective: str = "") -> str:
        return count(number, f"{adjective} {self.noun}".strip(), f"{adjective} {self.plural}".strip())


TERMS: dict[Kind, Terms] = {
    "answer": Terms("answer", "answers", "accuracy", "score", {"gold": "Gold", "answer": "Answer"}),
    "criterion": Terms("criterion", "criteria", "points", "points", {"criterion": "Criterion", "answer": "Answer"}),
    "pair": Terms("pair", "pairs", "win_rate", "win rate", {"answer_a": "Answer A", "answer_b": "Answer B"}),
}
# These labels decide something. The value of a pair's is what answer A earns.
VALUES: dict[Label, float] = {"right": 1, "wrong": 0, "met": 1, "not_met": 0, "a": 1, "tie": 0.5, "b": 0}
WORDS: dict[Label, str] = {
    "right": "Right",
    "wrong": "Wrong",
    "met": "Met",
    "not_met": "Not met",
    "a": "A",
    "b": "B",
    "tie": "Tie",
    "cant_tell": "Can't tell",
    "gold_wrong": "Gold is wrong",
    "split": "Split",
    "missing": "No label yet",
}


def label_of(value: float, kind: Kind) -> Label:
    """Name the label that a value stands for, or leans to."""
    if kind == "pair":
        return "tie" if value == VALUES["tie"] else "a" if value > VALUES["tie"] else "b"
    if kind == "criterion":
        return "met" if value else "not_met"
    return "right" if value else "wrong"
