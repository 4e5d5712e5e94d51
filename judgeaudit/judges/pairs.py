"""Putting a pair to a judge in both orders, and reading the two verdicts back in the pair's own terms."""

from collections.abc import Mapping, Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats.pairs import Pair
from judgeaudit.judges.function import UserJudge
from judgeaudit.judges.inspect_scorers import InspectJudge
from judgeaudit.judges.panel import members_of
from judgeaudit.judges.preferences import preference_in
from judgeaudit.judges.prompted import ModelJudge
from judgeaudit.judges.protocol import Judge
from judgeaudit.records import Case, Outcome, Verdict
from judgeaudit.text.preferences import Preference

PAIRWISE = "pairwise"  # This is the built-in rubric.

_AS_SHOWN: dict[Preference | None, Preference] = {"a": "a", "b": "b", "tie": "tie"}
_MIRRORED: dict[Preference | None, Preference] = {"a": "b", "b": "a", "tie": "tie"}


def both_orders(pair: Pair) -> tuple[Case, Case]:
    """Give the case with `a` shown first, and then the case with `b` shown first."""
    first = Case(question=pair.question, answer=pair.answer_a, rival=pair.answer_b, columns=dict(pair.columns))
    return first, first.model_copy(update={"answer": pair.answer_b, "rival": pair.answer_a})


def ruled(pair: Pair, first: Verdict, swapped: Verdict) -> Pair:
    """Give the pair with the verdicts on its two cases."""
    return pair.with_verdicts(preference_in(first), _MIRRORED.get(preference_in(swapped)))


def order_columns(first: Verdict, swapped: Verdict) -> dict[str, object]:
    """Give what else a line of cases.jsonl says of the two verdicts. Votes name the pair's own `a` and `b`."""
    return _said(first, _AS_SHOWN) | {f"swapped_{name}": cell for name, cell in _said(swapped, _MIRRORED).items()}


def _said(verdict: Verdict, sides: Mapping[Preference | None, Preference]) -> dict[str, object]:
    votes = {member: sides.get(preference_in(Verdict(outcome=vote))) for member, vote in verdict.votes.items()}
    said: dict[str, object] = {"reason": verdict.reason}
    if votes:
        said["votes"] = votes
    if votes and verdict.outcome is not Outcome.UNSCORED:  # A panel's own reason speaks of correct and wrong.
        said["reason"] = "; ".join(f"{member}: {vote or 'unscored'}" for member, vote in votes.items())
    return said | ({"decided_by": verdict.decided_by} if verdict.decided_by else {})


def require_pair_judge(judge: Judge, cases: Sequence[Case]) -> None:
    """Refuse a judge that would look at the first answer alone, or whose prompt wants golds that are not there."""
    for member in members_of(judge):
        if not isinstance(member, ModelJudge | UserJudge) or isinstance(member, InspectJudge):
            raise InputError(
                f"{member.id.judge} cannot be asked which of two answers is better. Name a model with --judge, or a "
                "python:module:function of (question, answer_a, answer_b)."
            )
        wants_gold = isinstance(member, ModelJudge) and "gold" in member.rubric.general.slots
        if wants_gold and not any(case.question.gold for case in cases):
            raise InputError(f"{member.id.rubric} shows a gold, and these pairs have none. Try --map gold=COLUMN.")
