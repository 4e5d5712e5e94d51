"""Measures the embedded judge against published scores, people's labels and answers that are known to be wrong.

    python benchmarks/local_judge.py DATA --part held

Its rules are written on the `develop` part alone: LoCoMo's conversations 0 to 4, and half of the questions of each
other set. Published scores are of whole sets, so BIG-Bench-Hard is always measured whole.
"""

import argparse
import csv
import gzip
import hashlib
import json
from collections import Counter
from pathlib import Path
from statistics import median

from judgeaudit.formats import join, read_key, read_results
from judgeaudit.judges.local import local_verdict, states
from judgeaudit.records import Outcome, Question
from judgeaudit.stats import rate

DEVELOPMENT_CONVERSATIONS = 5
PUBLISHED_BBH = {
    "boolean_expressions": 0.928,
    "date_understanding": 0.872,
    "dyck_languages": 0.568,
    "object_counting": 0.932,
    "snarks": 0.5955,
    "word_sorting": 0.404,
}
DENIALS = {
    "de": ["Die Antwort ist nicht {}.", "Nicht {}", "{} ist falsch."],
    "zh": ["答案不是{}。", "并非{}", "{}是错的。"],
}


def in_part(text, part):
    """A question's hash puts it, with all its answers, in one part."""
    return part == "all" or (hashlib.sha256(text.encode()).digest()[0] % 2 == 1) == (part == "held")


def outcome(question, gold, answer):
    return local_verdict(Question(id="", text=question, golds=(gold,)), answer).outcome


def show(label, hits):
    if hits:
        share = rate(hits)
        print(f"{label:<50}{share.value:6.1%}  [{share.low:5.1%}, {share.high:5.1%}]  {sum(hits)} of {len(hits)}")


def show_range(label, outcomes, truth):
    """Prints the range of the score beside the true one, and returns its width."""
    counts = Counter(outcomes)
    low, width = counts[Outcome.CORRECT] / len(outcomes), counts[Outcome.UNCERTAIN] / len(outcomes)
    miss = max(0, low - truth, truth - low - width)
    print(f"{label:<50}{low:6.1%} to {low + width:6.1%}, for {truth:5.1%}: out by {miss:.1%}, n = {len(outcomes)}")
    return width


def bbh(data, part):
    widths = []
    for task, published in PUBLISHED_BBH.items():
        rows = json.loads(gzip.decompress((data / f"bbh/{task}.json.gz").read_bytes()))["outputs"]
        widths.append(
            show_range(task, [outcome(row["input"], row["target"], row["prediction"]) for row in rows], published)
        )
    print(f"{'  median width':<50}{median(widths):6.1%}")


def gsm8k(data, part):
    rows = [
        row
        for row in map(json.loads, (data / "gsm8k/solutions.jsonl").read_text().splitlines())
        if in_part(row["question"], part)
    ]
    for model in (name for name, value in rows[0].items() if isinstance(value, dict)):
        outcomes = [outcome(row["question"], row["ground_truth"], row[model]["solution"]) for row in rows]
        show_range(f"GSM8K, {model}", outcomes, sum(row[model]["is_correct"] for row in rows) / len(rows))


def mmlu(data, part):
    questions = read_key(data / "mmlu-redux/key.parquet").questions
    rows = csv.DictReader((data / "mmlu-redux/labels-and-answers.csv").read_text().splitlines())
    letters = {row["id"]: list(row.values())[2:] for row in rows}
    pairs = [
        (question, letter) for question in questions if in_part(question.text, part) for letter in letters[question.id]
    ]
    outcomes = {pair: local_verdict(*pair).outcome for pair in set(pairs)}
    truth = sum(letter in question.golds for question, letter in pairs) / len(pairs)
    show_range("MMLU-Redux, 14 models", [outcomes[pair] for pair in pairs], truth)


def people(data, part):
    for name, paths in (("NQ301", [data / "nq301/labelled.jsonl"]), ("EVOUNA", sorted(data.glob("evouna/*.jsonl")))):
        pooled = []
        for path in paths:
            rows = [row for row in read_results(path).answers if in_part(row.question, part) and row.human is not None]
            judged = [
                (local_verdict(Question(id="", text=row.question, golds=row.golds), row.text).outcome, row.human)
                for row in rows
            ]
            truth = sum(human for _, human in judged) / len(judged)
            calls = show_range(f"{name}, {path.stem}", [verdict for verdict, _ in judged], truth)
            with_oracle = sum(
                human if verdict is Outcome.UNCERTAIN else verdict is Outcome.CORRECT for verdict, human in judged
            )
            print(f"{'  with people as the fallback':<50}{with_oracle / len(judged):6.1%}, asking about {calls:.1%}")
            pooled += judged
        for said in (Outcome.CORRECT, Outcome.WRONG):
            show(f"{name}: people call right, of `{said}`", [human for verdict, human in pooled if verdict is said])


def locomo(data, part):
    key = read_key(data / "locomo/locomo10.json")
    groups = list(dict.fromkeys(question.group for question in key.questions))
    chosen = {"develop": groups[:DEVELOPMENT_CONVERSATIONS], "held": groups[DEVELOPMENT_CONVERSATIONS:], "all": groups}[
        part
    ]
    for name in ("probes/vague", "probes/specific", "results/gpt-4.1-mini-memos", "results/gpt-4.1-mini-cot"):
        pairs = [
            pair for pair in join(read_results(data / f"locomo/{name}.json"), key).pairs if pair[0].group in chosen
        ]
        outcomes = [local_verdict(question, answer.text).outcome for question, answer in pairs]
        for said in (Outcome.CORRECT, Outcome.WRONG):
            show(f"LoCoMo, {name}: `{said}`", [verdict is said for verdict in outcomes])


def xquad(data, part):
    for language, denials in DENIALS.items():
        articles = json.loads(gzip.decompress((data / f"xquad/{language}.json.gz").read_bytes()))["data"]
        asked = [qa for article in articles for passage in article["paragraphs"] for qa in passage["qas"]]
        golds = [(qa["question"], qa["answers"][0]["text"]) for qa in asked if in_part(qa["question"], part)]
        outcomes = [outcome(question, gold, denial.format(gold)) for question, gold in golds for denial in denials]
        show(f"XQuAD, {language}: denials `correct`", [verdict is Outcome.CORRECT for verdict in outcomes])


def realsumm(data, part):
    rows = [
        json.loads(line) for path in sorted(data.glob("realsumm/*.jsonl")) for line in path.read_text().splitlines()
    ]
    facts = [
        (states(fact["text"], row["answer"]), fact.get("human"))
        for row in rows
        if in_part(row["id"], part)
        for fact in row["criteria"]
    ]
    show("REALSumm: stated, of facts that people found", [met for met, human in facts if human])
    show("REALSumm: stated, of facts that they did not", [met for met, human in facts if human is False])


def main():
    sets = {measure.__name__: measure for measure in (bbh, gsm8k, mmlu, people, locomo, xquad, realsumm)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds bbh/, evouna/, locomo/ and the other sets")
    parser.add_argument("--part", choices=["develop", "held", "all"], default="develop")
    parser.add_argument("--only", choices=sets, nargs="+", default=list(sets), help="measure just these sets")
    arguments = parser.parse_args()
    for name in arguments.only:
        sets[name](arguments.data, arguments.part)


if __name__ == "__main__":
    main()
