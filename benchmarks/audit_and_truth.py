"""What an audit with no labels finds, beside how often the judge errs on real answers that people labelled.

python -m benchmarks.audit_and_truth EVOUNA_FOLDER [--model openai:NAME] [--sample 80] [--answers 400]

The embedded judges get every question and answer. A model gets a sample, under each prompt in prompts/.
"""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random

import judgeaudit
from judgeaudit.judges import EMBEDDED

PROMPTS = sorted((Path(__file__).resolve().parent / "prompts").glob("*.txt"))
NOTABLE = 0.15  # an error on real answers that some family on its side should show


def real_answers(folder):
    files = sorted(folder.glob("*.jsonl"))
    rows = [(file.stem, json.loads(line)) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    key = {row["id"]: {name: row[name] for name in ("id", "question", "gold")} for _, row in rows}
    return list(key.values()), [row | {"id": f"{system}-{row['id']}"} for system, row in rows]


def side(audit, expect, real):
    families = {name: family for name, family in audit["families"].items() if family["expect"] == expect}
    worst = audit["worst_wrong" if expect == "reject" else "worst_control"]
    accepted = families[worst]["accepted"]["value"]
    fails = any(family["standing"] == "fail" for family in families.values())
    note = "fails" if fails else "MISSED" if real["value"] > NOTABLE else ""
    return f"{worst:>12}{accepted if expect == 'reject' else 1 - accepted:7.1%}{real['value']:7.1%} {note:<7}"


def show(name, key, answers, scratch, sample=None, **judging):
    [audit] = judgeaudit.probe(key, sample=sample, out=scratch / "audit", **judging).summary["audits"]
    [truth] = judgeaudit.calibrate(answers, out=scratch / "truth", **judging).summary["judges"]
    print(f"{name:<12}{side(audit, 'reject', truth['fpr'])}{side(audit, 'accept', truth['fnr'])}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--sample", type=int, default=80, help="questions to probe a model on")
    parser.add_argument("--answers", type=int, default=400, help="real answers to put to it, half of them wrong")
    arguments = parser.parse_args()
    key, answers = real_answers(arguments.folder)
    sides = ([row for row in answers if row["human"] is label] for label in (True, False))
    few = [row for rows in sides for row in Random(0).sample(rows, arguments.answers // 2)]
    print(f"{'':<12}{'Worst wrong family':>19}{'Real':>7}{'Worst control':>27}{'Real':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        for judge in EMBEDDED:
            show(judge, key, answers, Path(scratch), judge=judge)
        for prompt in PROMPTS if arguments.model else ():
            show(prompt.stem, key, few, Path(scratch), arguments.sample, judge=arguments.model, rubric=prompt)


if __name__ == "__main__":
    main()
