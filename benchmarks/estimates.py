"""How close 200 labels come to the score that all the labels give, and how often the interval holds it.

uv pip install ppi-python
python -m benchmarks.estimates EVOUNA_FOLDER [--draws 400]

The folder has a JSON Lines file a system, with `question`, `gold`, `answer` and people's `human` on every row.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from ppi_py import ppi_mean_pointestimate

import judgeaudit
from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.estimate.scores import estimate_system
from judgeaudit.commands.label import SystemDraw, Unit, read_draw
from judgeaudit.records import Grading
from judgeaudit.stats.stratified import stratified_share


def accept_all(question, gold, answer):
    return True


def population(file, judge):
    """A system's answers as `label push` sorts them, and people's label of each."""
    with tempfile.TemporaryDirectory() as scratch:
        graded = judgeaudit.grade(file, judge=judge, out=Path(scratch, "graded"))
        [system] = read_draw(judgeaudit.label_push(graded, out=Path(scratch, "drawn")).folder).systems
    return system.units, dict(zip(graded.cases["id"], graded.cases["human"].astype(bool), strict=True))


def drawn(units, truth, labels, seed):
    ids = SystemDraw(name="", sha256="", grading=Grading(), units=units).choose(labels, seed)
    return Sample("", "", Grading(), units, {id_: bool(truth[id_]) for id_ in ids}, {})


def trials(units, truth, labels, draws):
    """A row a draw: our error, whether the labels' margin held, that margin, and two other methods' errors."""
    human, judged = np.array([truth[unit.id] for unit in units], float), np.array([unit.share for unit in units])
    score, rows = human.mean(), []
    for seed in range(draws):
        ours = stratified_share(drawn(units, truth, labels, seed).counts())
        seen, unseen = np.split(np.random.default_rng(seed).permutation(len(units)), [labels])
        ppi = ppi_mean_pointestimate(human[seen], judged[seen], judged[unseen])[0] if judged.std() else np.nan
        held = ours.low - 1e-9 <= score <= ours.high + 1e-9
        rows.append((ours.value - score, held, ours.margin, ppi - score, human[seen].mean() - score))
    return np.array(rows)


def show(name, rows):
    ours, ppi, alone = np.sqrt((rows[:, [0, 3, 4]] ** 2).mean(axis=0))
    held, margin = rows[:, 1].mean(), rows[:, 2].mean()
    print(
        f"{name:<34}{held:7.1%}{margin * 100:8.1f}{ours * 100:8.2f}{ours / ppi:10.2f}{ours / alone:10.2f}", flush=True
    )


def nearly_perfect(units, truth):
    """The right answers, and enough of the wrong ones for a score of 98%."""
    right, wrong = ([unit for unit in units if truth[unit.id] == side] for side in (True, False))
    return tuple(right + wrong[: round(len(right) * 2 / 98)])


def clustered_coverage(draws):
    """Ten conversations of 150 questions, from a world whose conversations differ and whose true score is 80%."""
    held = []
    for seed in range(draws):
        random = np.random.default_rng(seed)
        right = random.random((10, 150)) < random.beta(16, 4, (10, 1))
        accepted = random.random(right.shape) < np.where(right, 0.9, 0.15)
        strata = {True: "accepted, and has the gold", False: "rejected, with part of the gold"}
        units = tuple(
            Unit(id=str(at), category="", group=str(at[0]), stratum=strata[bool(own)], share=float(own), record=str(at))
            for at, own in np.ndenumerate(accepted)
        )
        truth = {str(at): own for at, own in np.ndenumerate(right)}
        score = estimate_system(drawn(units, truth, 200, seed)).corrected
        held.append([bounds.low <= 0.8 <= bounds.high for bounds in (score, score.clustered)])
    plain, clustered = np.mean(held, axis=0)
    print(f"Ten conversations: the plain interval holds {plain:.1%} of the time, and the clustered {clustered:.1%}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draws", type=int, default=400)
    arguments = parser.parse_args()
    files, draws = sorted(arguments.folder.glob("*.jsonl")), arguments.draws
    print(f"{'':<34}{'Holds':>7}{'Margin':>8}{'RMSE':>8}{'/ PPI++':>10}{'/ alone':>10}")
    populations = {}
    for judge in ("local", "contains"):
        populations[judge] = [population(file, judge) for file in files]
        by_system = [trials(units, truth, 200, draws) for units, truth in populations[judge]]
        for file, rows in zip(files, by_system, strict=True):
            show(f"{judge}, {file.stem}", rows)
        show(f"{judge}, pooled", np.vstack(by_system))
    high = [(nearly_perfect(units, truth), truth) for units, truth in populations["local"]]
    for name, systems, labels in [
        ("local, 50 labels", populations["local"], 50),
        ("local, a score of 98%", high, 200),
        ("local, a score of 98%, 50 labels", high, 50),
        ("a judge that accepts all", [population(file, accept_all) for file in files], 200),
    ]:
        show(name, np.vstack([trials(units, truth, labels, draws) for units, truth in systems]))
    clustered_coverage(draws)


if __name__ == "__main__":
    main()
