"""Measures the embedded judge on LoCoMo's published probes and answers, and against others' labels of real answers.

    python benchmarks/local_judge.py DATA --part held

Its rules are written on the `develop` part alone: LoCoMo's conversations 0 to 4, and half of the questions of NQ301,
EVOUNA and GSM8K.
"""

import argparse
import hashlib
import json
import time
from pathlib import Path

from judgeaudit.formats import join, read_key, read_results
from judgeaudit.judges.local import local_verdict
from judgeaudit.records import Question
from judgeaudit.stats import rate
from judgeaudit.text import yes_or_no

DEVELOPMENT_CONVERSATIONS = 5


def locomo_answers(path, key, held):
    groups = list(dict.fromkeys(question.group for question in key.questions))
    chosen = groups[DEVELOPMENT_CONVERSATIONS:] if held else groups[:DEVELOPMENT_CONVERSATIONS]
    return [(question, answer) for question, answer in join(read_results(path), key).pairs if question.group in chosen]


def is_held(question):
    """A question's hash puts it, with all its answers, in one part."""
    return hashlib.sha256(question.encode()).digest()[0] % 2 == 1


def labelled_answers(paths, held):
    return [
        (Question(id=row.where, text=row.question, golds=row.golds), row.text, row.human)
        for path in paths
        for row in read_results(path).answers
        if is_held(row.question) == held and row.human is not None
    ]


def worked_solutions(path, held):
    """Four models' solutions to each question, against its whole worked gold."""
    return [
        (Question(id=name, text=row["question"], golds=(row["ground_truth"],)), model["solution"], model["is_correct"])
        for row in map(json.loads, path.read_text().splitlines())
        for name, model in row.items()
        if isinstance(model, dict) and is_held(row["question"]) == held
    ]


def accepted(pairs):
    return [local_verdict(question, answer.text).correct for question, answer in pairs]


def show(label, hits):
    share = rate(hits)
    print(f"{label:<42}{share.value:6.1%}  [{share.low:5.1%}, {share.high:5.1%}]  {sum(hits)} of {len(hits)}")


def show_agreement(name, labelled):
    pairs = [(local_verdict(question, answer).correct, label) for question, answer, label in labelled]
    show(f"Agreement with {name}", [verdict == label for verdict, label in pairs])
    show("  wrong answers accepted", [verdict for verdict, label in pairs if not label])
    show("  right answers rejected", [not verdict for verdict, label in pairs if label])


def measure_locomo(data, held):
    key = read_key(data / "locomo10.json")
    vague, specific = (locomo_answers(data / f"probes/{name}.json", key, held) for name in ("vague", "specific"))
    started = time.process_time()  # first, while the judge's caches are cold
    vague_accepted, specific_accepted = accepted(vague), accepted(specific)
    speed = (len(vague) + len(specific)) / (time.process_time() - started)

    print(f"{'Verdicts a CPU second on the probes':<42}{speed:6,.0f}")
    show("Vague probes accepted", vague_accepted)
    not_polar = [(question, answer) for question, answer in vague if yes_or_no(question.gold) is None]
    show("  where the gold is not a yes or a no", accepted(not_polar))
    show("Specific probes accepted", specific_accepted)
    for length, system in (("Short", "gpt-4.1-mini-memos"), ("Long", "gpt-4.1-mini-cot")):
        pairs = locomo_answers(data / f"results/{system}.json", key, held)
        show(f"{length} answers accepted", accepted(pair for pair in pairs if all(pair[1].recorded)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds locomo/, nq301/, evouna/ and gsm8k/")
    parser.add_argument("--part", choices=["develop", "held"], default="develop")
    arguments = parser.parse_args()
    data, held = arguments.data, arguments.part == "held"
    measure_locomo(data / "locomo", held)
    show_agreement("people on NQ301", labelled_answers([data / "nq301/labelled.jsonl"], held))
    show_agreement("people on EVOUNA", labelled_answers(sorted(data.glob("evouna/*.jsonl")), held))
    show_agreement("GSM8K's verdicts", worked_solutions(data / "gsm8k/solutions.jsonl", held))


if __name__ == "__main__":
    main()
