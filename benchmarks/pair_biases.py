"""How often `pairwise` names each flaw in a simulated judge, and how often its intervals hold the truth.

    python benchmarks/pair_biases.py [DRAWS]

Four systems answer 40 questions, and every two meet. An answer's quality is its system's, plus chance; better answers
tend to be longer. The labels follow quality. A judge sees quality through noise, plus the pull of its flaw.
"""

import sys
from collections import Counter
from itertools import combinations

import numpy as np
from scipy.stats import norm

from judgeaudit.commands.pairwise.biases import measure_biases
from judgeaudit.commands.pairwise.rates import win_rates
from judgeaudit.formats.pairs import Pair
from judgeaudit.records import Question
from judgeaudit.stats.ranking import Game, bradley_terry

QUALITY = {"own": -0.5, "x": 0.0, "y": 0.3, "z": 1.0}
QUESTIONS = 40
JUDGES = {  # Each has its noise, and its pulls to the first, the longer and its own answer.
    "sound": (0.1, 0, 0, 0),
    "weak, with no lean": (3, 0, 0, 0),
    "favours the first": (0.1, 0.7, 0, 0),
    "favours the second": (0.1, -0.7, 0, 0),
    "favours the longer": (0.1, 0, 0.7, 0),
    "favours its own": (0.1, 0, 0, 0.7),
}


def draw(random, noise, first, longer, own):
    pairs = []
    for number in range(QUESTIONS):
        question = Question(id=str(number), text="", golds=("",))
        quality = {name: mean + random.normal() for name, mean in QUALITY.items()}
        text = {name: "x" * max(1, round(200 + 15 * one + 40 * random.normal())) for name, one in quality.items()}
        for a, b in combinations(QUALITY, 2):
            gap = quality[a] - quality[b]
            seen = gap + noise * random.normal() + longer * np.sign(len(text[a]) - len(text[b])) + own * (a == "own")
            sides = {"answer_a": text[a], "answer_b": text[b], "system_a": a, "system_b": b}
            pair = Pair(id="", question=question, human="a" if gap > 0 else "b", **sides)
            pairs.append(pair.with_verdicts(*("a" if seen + pull > 0 else "b" for pull in (first, -first))))
    return pairs


def coverage(random, draws):
    chance = {(a, b): norm.cdf((QUALITY[a] - QUALITY[b]) / 2**0.5) for a in QUALITY for b in QUALITY if a != b}
    rates = {name: np.mean([share for (a, _), share in chance.items() if a == name]) for name in QUALITY}
    endless = [Game(a, b, share, str(at)) for (a, b), share in chance.items() for at in range(5000)]
    ratings = {one.name: one.rating for one in bradley_terry(endless)}
    held = Counter()
    for _ in range(draws):
        pairs = draw(random, 0, 0, 0, 0)
        games = [Game(pair.system_a, pair.system_b, pair.value, pair.question.id) for pair in pairs]
        held["win rates"] += sum(one.low <= rates[name] <= one.high for name, one in win_rates(pairs).items())
        held["ratings"] += sum(one.low <= ratings[one.name] <= one.high for one in bradley_terry(games))
    for name, times in held.items():
        print(f"Intervals of {name} hold the truth in {times / draws / len(QUALITY):.1%} of {draws * len(QUALITY):,}")


def main(draws=200):
    random = np.random.default_rng(0)
    for name, judge in JUDGES.items():
        biases = (measure_biases(draw(random, *judge), ["own"], 0) for _ in range(draws))
        found = Counter(flaw for one in biases for flaw, bias in one.items() if bias.verdict == "found")
        print(f"{name:<20} of {draws}: {dict(found) or 'no bias was named'}")
    coverage(random, 5 * draws)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
