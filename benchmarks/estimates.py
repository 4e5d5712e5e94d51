"""How close 200 labels come to what all the labels give: for a score, a difference, a changed key and conversations.

python -m benchmarks.estimates EVOUNA_FOLDER [--draws 400] [--export FILE]

The folder has a JSON Lines file a system, with `question`, `gold`, `answer` and people's `human` on every row.
`--export` writes the answers' verdicts, strata and labels, on which `benchmarks/label_rivals.py` runs other tools.
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np

import judgeaudit
from judgeaudit.commands.estimate.samples import Sample
from judgeaudit.commands.estimate.summary import compare_samples, corrected_gap
from judgeaudit.commands.label import STRATA, Lot, SystemDraw, Unit, units_of
from judgeaudit.commands.label.draw import arranged, choose, continued, few_differences
from judgeaudit.formats import join, read_results
from judgeaudit.records import Grading
from judgeaudit.scoring.grades import as_recorded
from judgeaudit.stats.estimators import estimate_score

LABELS = 200


def graded_answers(rows, judge="local"):
    with tempfile.TemporaryDirectory() as scratch:
        run = judgeaudit.grade(rows, judge=judge, out=Path(scratch, "graded"))
        return as_recorded(join(read_results(run.folder), None, (), False).pairs)


def population(graded):
    """Return a system's answers as `label push` sorts them, and people's label of each."""
    return units_of(graded), {item.question.id: item.answer.human for item in graded}


def as_system(units, name="a"):
    return SystemDraw(name=name, sha256=name, grading=Grading(), units=tuple(units))


def labelled(system, ids, truth):
    return Sample(system.name, system.name, Grading(), system.units, {id_: truth[id_] for id_ in ids}, {})


def trial(sample, truth):
    """Return a sample's error, whether the labels' margin alone held the score, and that margin."""
    score = np.mean([truth[unit.id] for unit in sample.units])
    ours = estimate_score(sample.strata, sample.strata.strata).labels_only
    return ours.value - score, ours.low - 1e-9 <= score <= ours.high + 1e-9, (ours.high - ours.low) / 2


def show(name, trials):
    errors, held, margins = np.array(trials).T
    rmse = np.sqrt((errors**2).mean())
    print(f"{name}: holds {held.mean():.1%}, margin {margins.mean():.1%}, bias {errors.mean():+.2%}, RMSE {rmse:.2%}")


def scores(name, populations, draws, labels=LABELS):
    systems = [(as_system(units), truth) for units, truth in populations]
    samples = (
        (labelled(one, choose(one, labels, seed), truth), truth) for one, truth in systems for seed in range(draws)
    )
    show(name, [trial(*pair) for pair in samples])


def nearly_perfect(units, truth):
    """Keep the right answers, and enough of the wrong ones for a score of 98%."""
    right, wrong = ([unit for unit in units if truth[unit.id] == side] for side in (True, False))
    return right + wrong[: round(len(right) * 2 / 98)], truth


def ablations(populations, draws):
    """Compare a system with itself after 60 of its answers are swapped for another system's."""
    ratios = []
    for seed in range(draws):
        (units, truth), (others, their_truth) = (populations[(seed + step) % len(populations)] for step in (0, 1))
        theirs = {unit.id: unit for unit in others}
        differing = [unit.id for unit in units if unit.record != theirs.get(unit.id, unit).record]
        swapped = set(np.random.default_rng(seed).choice(differing, 60, replace=False))
        truths = truth, truth | {id_: their_truth[id_] for id_ in swapped}
        pair = as_system(units), as_system([theirs[unit.id] if unit.id in swapped else unit for unit in units], "b")
        certain = few_differences(pair, LABELS)
        pair = [arranged(one, certain[one.name], by_category=False) for one in pair]
        few, every = (
            corrected_gap(*(labelled(one, ids(one, seed), own) for one, own in zip(pair, truths, strict=True))).delta
            for ids in (lambda one, seed: choose(one, LABELS, seed), lambda one, _: [unit.id for unit in one.units])
        )
        ratios.append((few.high - few.low) / (every.high - every.low))
    print(f"60 answers swapped: the interval is at most {max(ratios):.2f} times as wide as with every label")


def changed_keys(files, populations, draws):
    """Draw under a key in which 5% of the golds are another question's, and then again under the true key."""
    trials, new = [], []
    for file, (units, truth) in zip(files, populations, strict=True):
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        spoilt = units_of(graded_answers([row | {"gold": rows[at - 1]["gold"]} for at, row in enumerate(rows)]))
        for seed in range(draws // len(files)):
            wrong = set(np.random.default_rng(seed).choice(len(units), len(units) // 20, replace=False))
            before = as_system(spoilt[at] if at in wrong else unit for at, unit in enumerate(units))
            before = before.model_copy(update={"rows": {id_: {} for id_ in choose(before, LABELS, seed)}})
            disputed = {spoilt[at].record for at in wrong if spoilt[at].id in before.rows}
            after = continued(as_system(units), before, disputed)
            ids = choose(after, LABELS, seed)
            new.append(len(ids - after.rows.keys()) / len(ids))
            trials.append(trial(labelled(after, ids, truth), truth))
    show(f"5% of golds changed ({np.mean(new):.1%} of labels new, at most {max(new):.1%})", trials)


def conversations(draws):
    """Compare two systems that score 80% in the long run, over ten conversations in which each has its own luck."""
    strata = {True: "accepted, in other words", False: "not accepted, with part of the gold"}
    kinds = {
        own: Unit(id="", category="", group="", outcome=name, share=own, record="", lot=Lot(stratum=strata[own]))
        for own, name in ((True, "correct"), (False, "wrong"))
    }
    outcomes = []
    for seed in range(draws):
        random, samples = np.random.default_rng(seed), []
        for name in "ab":
            right = (random.random((10, 150)) < random.beta(16, 4, (10, 1))).ravel()
            accepted = random.random(right.shape) < np.where(right, 0.9, 0.15)
            units = (
                kinds[own].model_copy(update={"id": str(at), "group": str(at // 150), "record": f"{name}{at}"})
                for at, own in enumerate(accepted.tolist())
            )
            system, truth = as_system(units, name), {str(at): own for at, own in enumerate(right.tolist())}
            samples.append(labelled(system, choose(system, LABELS, seed), truth))
        score = estimate_score(samples[0].strata, samples[0].strata.strata).score
        [pair] = compare_samples(samples)
        outcomes.append([*(own.low <= 0.8 <= own.high for own in (score, score.clustered)), pair.better is not None])
    plain, clustered, called = np.mean(outcomes, axis=0)
    print(f"Ten conversations: plain holds {plain:.1%}, clustered {clustered:.1%}; called different {called:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draws", type=int, default=400)
    parser.add_argument("--export", type=Path)
    arguments = parser.parse_args()
    files, draws = sorted(arguments.folder.glob("*.jsonl")), arguments.draws
    populations = [population(graded_answers(file)) for file in files]
    if arguments.export:
        exported = [
            [(unit.share, unit.lot.stratum, STRATA[unit.lot.stratum].guess, truth[unit.id]) for unit in units]
            for units, truth in populations
        ]
        arguments.export.write_text(json.dumps(exported), encoding="utf-8")
    scores("Judged by local", populations, draws)
    ablations(populations, draws)
    changed_keys(files, populations, draws)
    conversations(draws)
    scores("50 labels", populations, draws // len(files), labels=50)
    scores("A score of 98%", [nearly_perfect(*one) for one in populations], draws // len(files))


if __name__ == "__main__":
    main()
