"""How close 200 labels come to people's win rates on PRD, and to their points on REALSumm.

python -m benchmarks.label_kinds DATA [--draws 400] [--file-draws 400] [--only pairs|criteria]

Each draw is made twice: as `label push` makes it, and as a plain random sample, such as a file may come with.
The draws are shared among REALSumm's three systems.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

import judgeaudit
from benchmarks.estimates import LABELS
from judgeaudit.commands.estimate.samples import labelled_samples
from judgeaudit.commands.label import as_score, pair_batch, record_id, stratified, system_batch
from judgeaudit.commands.label.controls import new_controls
from judgeaudit.commands.label.draw import Draw, choose
from judgeaudit.errors import InputError
from judgeaudit.runs.job import Job
from judgeaudit.runs.systems import read_systems
from judgeaudit.stats.estimators import estimate_score


def mean(units, labels):
    """Return the weighted mean of these labels alone."""
    labelled = [unit for unit in units if unit.id in labels]
    earned = [unit.earned(labels[unit.id]) for unit in labelled]
    return np.average(earned, weights=[abs(unit.weight) for unit in labelled])


def trial(units, labels, truth):
    """Return the error, whether the interval and the labels' margin alone held the truth, and the interval's margin."""
    sample, true = stratified(units, labels), mean(units, truth)
    ours = estimate_score(sample, sample.strata)
    score, by_labels = as_score(ours.score, units), as_score(ours.labels_only, units)
    return (
        score.value - true,
        *(one.low <= true <= one.high for one in (score, by_labels)),
        (score.high - score.low) / 2,
    )


def measure(name, batches, draws, file_draws):
    drawn, plain, alone, no_score = [], [], [], 0
    for first, batch in enumerate(batches):
        systems, truth = batch.system.by_system(), batch.labels
        for seed in range(first, draws, len(batches)):
            labels = {id_: truth[id_] for id_ in choose(batch.system, LABELS, seed)}
            drawn += [trial(one.units, labels, truth) for one in systems]
            labels = {id_: truth[id_] for id_ in Random(seed).sample(sorted(truth), LABELS)}
            alone += [mean(one.units, labels) - mean(one.units, truth) for one in systems]
            if seed >= file_draws:
                continue
            try:
                samples = labelled_samples(replace(batch, labels=labels), [], [])
            except InputError:
                samples = []
            plain += [trial(one.units, one.labels, truth) for one in samples if not one.has_blanks]
            no_score += not samples or samples[0].has_blanks
    print(f"{name}: the labels alone have an RMSE of {np.sqrt(np.mean(np.square(alone))):.2%}")
    for way, trials in {"label push": drawn, f"a file's own ({no_score} gave no score)": plain}.items():
        errors, held, by_labels, margins = np.array(trials).T
        print(
            f"  {way}: holds {held.mean():.1%} (the labels' margin alone {by_labels.mean():.1%}), margin "
            f"{margins.mean():.1%}, bias {errors.mean():+.2%}, RMSE {np.sqrt((errors**2).mean()):.2%}",
            flush=True,
        )


def controls(batch):
    """Count a draw's controls, and those that people have labelled, which are the real criteria that are met."""
    units = batch.system.units
    system = batch.system.model_copy(update={"rows": {id_: {} for id_ in choose(batch.system, LABELS, 0)}})
    draw = Draw(seed=0, votes_needed=1, kind=batch.kind, systems=(system,))
    made = list(new_controls(draw, [(batch.exhibits[unit.id], unit) for unit in units]))
    known = {unit.record: batch.labels[unit.id] for unit in units}
    agreed = [known[record] == one.is_right for one in made if (record := record_id(*one.exhibit)) in known]
    print(f"  {len(made)} controls; people agree with {sum(agreed)} of the {len(agreed)} that they have labelled")


def criteria(file):
    with tempfile.TemporaryDirectory() as scratch:
        run = judgeaudit.grade(file, judge="local", out=Path(scratch, "graded"))
        [system] = read_systems(Job("estimate", {}), run.folder, None).values()
    batch = system_batch(file.stem, system, system.graded, "criterion")
    decided = tuple(unit for unit in batch.system.units if unit.id in batch.labels)  # People were tied on a few.
    return replace(batch, system=batch.system.model_copy(update={"units": decided}))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public benchmarks")
    parser.add_argument("--draws", type=int, default=400)
    parser.add_argument("--file-draws", type=int, default=400, help="how many are also read as a file's own")
    parser.add_argument("--only", choices=["pairs", "criteria"])
    arguments = parser.parse_args()
    job = Job("estimate", {"map": {"verdict": "gpt4", "swapped": "gpt4_swapped"}})
    sets = {}
    if arguments.only != "criteria":
        sets["PRD, by GPT-4"] = [pair_batch(job, arguments.data / "pairs" / "prd.jsonl.gz")]
    if arguments.only != "pairs":
        sets["REALSumm, by local"] = list(map(criteria, sorted((arguments.data / "realsumm").glob("*.jsonl"))))
    for name, batches in sets.items():
        measure(name, batches, arguments.draws, arguments.file_draws)
        for batch in batches:
            controls(batch)


if __name__ == "__main__":
    main()
