"""How each reviewer did on the controls, and whose votes are left out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from judgeaudit.stats import Rate, rate
from keyfix.commands.review.form import GOLD_STANDS, Vote
from keyfix.commands.review.plan import Item

LEAST_ACCURACY = 0.8
FEWEST_CONTROLS = 5


def answers_control(vote: Vote, control: Item) -> bool:
    """Only the side counts: any objection catches a planted error, and a quarrel with a citation is no objection."""
    return (vote.verdict in GOLD_STANDS) == (control.planted is None)


def control_accuracy(votes: Iterable[Vote], items: Mapping[str, Item]) -> dict[str, Rate]:
    """For everyone in the crowd who has met a control."""
    marks = defaultdict(list)
    for vote in votes:
        if items[vote.item].control and not vote.expert:
            marks[vote.reviewer].append(answers_control(vote, items[vote.item]))
    return {reviewer: rate(right) for reviewer, right in marks.items()}


def is_poor(accuracy: Rate) -> bool:
    """Shown to be poor, not merely unlucky: the whole interval is under the bar."""
    return accuracy.n >= FEWEST_CONTROLS and accuracy.high is not None and accuracy.high < LEAST_ACCURACY
