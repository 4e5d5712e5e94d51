"""How early `keyfix screen` ranks the faulty questions of MMLU-Redux, beside two simple rankings.

    python benchmarks/screen_choices.py DATA

DATA holds mmlu-redux/key.parquet and mmlu-redux/labels-and-answers.csv. Questions with equal scores are shuffled, and
each figure is the mean over the shuffles. The subjects are also shown in two halves, taken in turn by the alphabet.
"""

import argparse
import tempfile
from pathlib import Path

import numpy
import pandas

import keyfix

SHUFFLES = 200


def screened(key: Path, letters: pandas.DataFrame) -> pandas.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{model}.csv") for model in letters]
        for file, model in zip(files, letters, strict=True):
            letters[model].rename("answer").to_csv(file)
        return keyfix.screen(key, results=files, out=Path(folder, "screen")).cases.set_index("id").loc[letters.index]


def baselines(letters: pandas.DataFrame, golds: pandas.Series) -> dict[str, pandas.Series]:
    right = letters.eq(golds, axis=0)
    rival = pandas.concat([letters.eq(letter).mean(axis=1) * golds.ne(letter) for letter in "ABCD"], axis=1).max(axis=1)
    with numpy.errstate(invalid="ignore"):  # all right or all wrong
        reversal = -right.corrwith(right.mean(), axis=1).fillna(0).clip(upper=0)
    wrong = 1 - right.mean(axis=1)
    return {"Share of models wrong": wrong, "Plus the rival's share and the reversal": wrong + rival + reversal}


def figures(scores: pandas.Series, kinds: pandas.Series) -> str:
    random, faulty, wrong_gold = numpy.random.default_rng(0), kinds.ne("ok").array, kinds.eq("wrong_groundtruth").array
    draws = []
    for _ in range(SHUFFLES):
        order = numpy.lexsort((random.random(len(scores)), -scores.to_numpy()))
        top, ranks = order[: len(order) // 5], numpy.flatnonzero(faulty[order]) + 1
        draws.append((faulty[top].sum(), wrong_gold[top].sum(), (numpy.arange(1, len(ranks) + 1) / ranks).mean()))
    found, golds, precision = numpy.mean(draws, axis=0)
    return f"{found:.1f} of {faulty.sum()} | {golds:.1f} of {wrong_gold.sum()} | {precision:.3f}"


def main(folder: Path) -> None:
    letters = pandas.read_csv(folder / "labels-and-answers.csv", index_col="id", keep_default_na=False)
    kinds = letters.pop("error_type")
    cases = screened(folder / "key.parquet", letters)
    rankings = {"screen": cases.score, **baselines(letters, cases.gold)}
    subjects = sorted(set(cases.category))
    print("| Subjects | Ranking | Faulty in the top fifth | Wrong golds in it | Average precision |")
    print("|---|---|---|---|---|")
    for part, chosen in {"All": subjects, "One half": subjects[::2], "The other": subjects[1::2]}.items():
        rows = cases.category.isin(chosen)
        for name, scores in rankings.items():
            print(f"| {part} | {name} | {figures(scores[rows], kinds[rows])} |")
    disputed = kinds[cases.status == "disputed"]
    print(f"\nDisputed: {len(disputed)} of {len(cases):,}, and {disputed.ne('ok').sum()} of those are faulty.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data / "mmlu-redux")
