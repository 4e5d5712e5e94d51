"""A card for a win rate: one system of a run of `pairwise`, and what that run shows of its judge."""

from collections.abc import Iterator

from judgeaudit.commands.card.evidence import CardEvidence, EarlierRun
from judgeaudit.commands.card.summary import ASK, CardItem, Status
from judgeaudit.commands.pairwise import MEASURES, system_named
from judgeaudit.errors import InputError
from judgeaudit.pages import count, with_interval

_LABEL = "judgeaudit label push PAIRWISE, then judgeaudit label pull LABELS and judgeaudit estimate LABELS"
_UNDONE_BY_BOTH_ORDERS = ("order", "position")


def as_score(run: EarlierRun, name: str | None) -> EarlierRun:
    """Give a run of `pairwise` the fields of one system's score. Of several systems, the publisher must choose."""
    systems = {one["name"]: one for one in run["systems"]}
    candidates = [one for one in systems if one != run["baseline"]]
    if name is None and len(candidates) != 1:
        raise InputError(f"{run.folder} has the systems {', '.join(systems)}. Name the card's own with --system.")
    own = systems[system_named(name or candidates[0], systems, "--system")]
    score = {"system": own["name"], "accuracy": own["win_rate"], "categories": own["categories"]}
    return EarlierRun({**run, **score, "metric": "win_rate", "outcomes": {"unscored": run["unscored"]}}, run.folder)


def opponents(run: EarlierRun) -> str:
    return ", ".join(one["b"] for one in run["matchups"] if one["a"] == run["system"])


def bias_items(evidence: CardEvidence) -> Iterator[CardItem]:
    """Both orders cancel a bias for a position. Any other that was found stands until labels correct the win rate."""
    run = evidence.graded
    if run is None or not run.compares:
        return
    biases = {name: bias for name, bias in run["biases"].items() if name != "ties" or bias["verdict"] == "found"}
    rates = {name: bias.rate("rate") for name, bias in biases.items()}
    figures = {name: f" ({MEASURES[name]} in {with_interval(rate)})" if rate.n else "" for name, rate in rates.items()}
    told = [f"{name.capitalize()}: {bias['verdict']}{figures[name]}." for name, bias in biases.items()]
    standing = {bias["verdict"] for name, bias in biases.items() if name not in _UNDONE_BY_BOTH_ORDERS}
    status: Status = "failed" if "found" in standing else "measured" if standing == {"not found"} else "partial"
    fill = _LABEL
    if run["one_order"]:
        told.append(f"Only one order was recorded for {count(run['one_order'], 'pair')}.")
        status, fill = ("partial", ASK) if status == "measured" else (status, fill)
    else:
        told.append("Each pair is the mean of both orders.")
    if evidence.corrected:
        told.append("The win rate is corrected by labels.")
        status = "measured"
    remedy = None if status == "measured" else fill
    yield CardItem(id="judge_biases", name="The judge's biases", status=status, value=" ".join(told), fill=remedy)
