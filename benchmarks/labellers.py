"""What controls and second looks do with simulated reviewers: a coin-tosser, and a careful one who slips on 5%.

python -m benchmarks.labellers EVOUNA_FOLDER [--draws 400]

A simulated reviewer knows people's label of each real answer, also where it serves as a control. An answer that was
made for a control is taken to be what it was made to be.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.estimates import LABELS, as_system, graded_answers, labelled
from judgeaudit.commands.label import Tally, record_id, units_of
from judgeaudit.commands.label.controls import new_controls
from judgeaudit.commands.label.draw import Draw, choose
from judgeaudit.commands.label.pages import Exhibit
from judgeaudit.commands.label.tally import looks_at
from judgeaudit.crowd import Vote
from judgeaudit.stats.estimators import estimate_score


def pushed(answers, seed):
    """Return a draw with its controls, and the true label of each record that could be asked for."""
    system = as_system(unit for _, unit in answers)
    system = system.model_copy(update={"rows": {id_: {} for id_ in choose(system, LABELS, seed)}})
    draw, real = Draw(seed=seed, votes_needed=1, systems=(system,)), {u.record: i.answer.human for i, u in answers}
    controls = list(new_controls(draw, [(Exhibit(item.question, item.answer), unit) for item, unit in answers]))
    truth = {look: real[record] for record in draw.records for look in looks_at(record)}
    truth |= {
        look: real.get(record_id(*one.exhibit), one.is_right) for one in controls for look in looks_at(one.record)
    }
    return draw.model_copy(update={"controls": {one.record: one.is_right for one in controls}}), truth


def reviewed(draw, truth, slips, random):
    """Have one reviewer give every vote that is wanted, until none is or they are left out."""
    votes, tally = [], Tally(draw, [])
    while tally.wanted and not tally.left_out:
        said = {record: truth[record] != (random.random() < slips) for record in tally.wanted}
        votes += [
            Vote(record=id_, reviewer="a", answers={"human": "right" if own else "wrong"}) for id_, own in said.items()
        ]
        tally = Tally(draw, votes)
    return tally


def at_ninety(answers):
    right, wrong = ([pair for pair in answers if pair[0].answer.human == side] for side in (True, False))
    return right + wrong[: round(len(right) / 9)]


def simulate(name, systems, draws):
    caught, lost, kept = [], [], []
    for seed in range(draws):
        answers, random = systems[seed % len(systems)], Random(seed)
        draw, truth = pushed(answers, seed)
        caught.append(bool(reviewed(draw, truth, 0.5, random).left_out))
        tally = reviewed(draw, truth, 0.05, random)
        lost.append(bool(tally.left_out))
        if not tally.left_out:
            [system], score = draw.systems, np.mean([item.answer.human for item, _ in answers])
            sample = labelled(system, system.rows, {unit.id: tally.is_right(unit.record) for unit in system.drawn})
            ours = estimate_score(sample.strata, sample.strata.strata)
            held = [own.low <= score <= own.high for own in (ours.score, ours.labels_only)]
            added = tally.reviewers["a"] / len(draw.records) - 1
            error = ours.score.value - score
            kept.append([*held, error, abs(error), added, tally.slip_rate().value])
    held, by_labels, bias, error, added, slips = np.mean(kept, axis=0)
    print(
        f"{name}: a coin-tosser is left out in {np.mean(caught):.1%} of draws, a careful reviewer in "
        f"{np.mean(lost):.1%}. The interval holds {held:.1%} (the labels' margin alone {by_labels:.1%}), bias "
        f"{bias:+.2%}, mean error {error:.2%}, votes added {added:.1%}, slip rate {slips:.1%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draws", type=int, default=400)
    arguments = parser.parse_args()
    graded = map(graded_answers, sorted(arguments.folder.glob("*.jsonl")))
    systems = [list(zip(own, units_of(own), strict=True)) for own in graded]
    simulate("As they are", systems, arguments.draws)
    simulate("At a true 90%", list(map(at_ninety, systems)), arguments.draws)


if __name__ == "__main__":
    main()
