"""The error of other tools' estimators with 200 labels, on the answers that `benchmarks.estimates --export` wrote.

pip install ppi-python glide-py  # in an environment of its own, since glide-py needs Python 3.12
python benchmarks/label_rivals.py FILE [--draws 400]

Each gets the judge's verdicts. "With our strata" also gives it our strata and our guess at each one's share.
"""

import argparse
import json
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from glide.estimators import ASIMeanEstimator, StratifiedPPIMeanEstimator
from glide.samplers import ActiveSampler, StratifiedSampler
from ppi_py import ppi_mean_pointestimate

LABELS = 200


def estimates(verdicts, strata, guesses, human, seed):
    random = np.random.default_rng(seed)
    seen, unseen = np.split(random.permutation(len(human)), [LABELS])
    yield "Labels alone", human[seen].mean()
    yield "ppi-python, PPI++", ppi_mean_pointestimate(human[seen], verdicts[seen], verdicts[unseen])[0]
    # glide refuses a proxy that is constant within a stratum, or a stratum with hardly any labels.
    jitter = random.normal(0, 1e-3, len(human))
    names, sizes = np.unique(strata, return_counts=True)
    pooled = np.where(np.isin(strata, names[sizes < 25]), "others", strata)
    pooled = pooled if (pooled == "others").sum() >= 25 else np.where(pooled == "others", names[sizes.argmax()], pooled)
    for name, proxy, groups in [("", verdicts, verdicts.astype(str)), (", with our strata", guesses, pooled)]:
        drawn = StratifiedSampler().sample(proxy + jitter, groups, LABELS, "proportional", seed)
        labels = np.where(drawn == 1, human, np.nan)
        result = StratifiedPPIMeanEstimator().estimate(labels, proxy + jitter, groups, power_tuning=False)
        yield f"glide-py, stratified{name}", result.mean
    chances, drawn = ActiveSampler().sample(np.sqrt(guesses * (1 - guesses)), LABELS, seed)
    result = ASIMeanEstimator().estimate(np.where(drawn == 1, human, np.nan), guesses, chances)
    yield "glide-py, active, with our strata", result.mean


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--draws", type=int, default=400)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    errors = defaultdict(list)
    for system in json.loads(arguments.file.read_text(encoding="utf-8")):
        verdicts, strata, guesses, human = map(np.array, zip(*system, strict=True))
        for seed in range(arguments.draws):
            for name, value in estimates(verdicts, strata, guesses, human.astype(float), seed):
                errors[name].append(value - human.mean())
    for name, own in errors.items():
        print(f"{name}: RMSE {np.sqrt(np.mean(np.square(own))):.2%}")


if __name__ == "__main__":
    main()
