"""Measures the embedded judge on LoCoMo's published probes and answers, and against people's labels on NQ301.

    python benchmarks/local_judge.py DATA --part held

Its rules are written on the `develop` part alone: LoCoMo's conversations 0 to 4, and half of NQ301's questions.
"""

import argparse
import asyncio
import hashlib
import time
from pathlib import Path

from judgeaudit.formats import join, read_key, read_results
from judgeaudit.judges.local import LocalJudge
from judgeaudit.records import Case, Outcome, Question
from judgeaudit.stats import rate
from judgeaudit.text import yes_or_no

DEVELOPMENT_CONVERSATIONS = 5


def locomo_cases(path, key, held):
    groups = list(dict.fromkeys(question.group for question in key.questions))
    chosen = groups[DEVELOPMENT_CONVERSATIONS:] if held else groups[:DEVELOPMENT_CONVERSATIONS]
    return [
        Case(question=question, answer=answer.text, recorded=answer.recorded)
        for question, answer in join(read_results(path), key).pairs
        if question.group in chosen
    ]


def labelled_cases(path, held):
    """Each case with its label. A question's hash puts it, with all its answers, in one part."""
    return [
        (Case(question=Question(id=row.where, text=row.question, golds=row.golds), answer=row.text), row.human)
        for row in read_results(path).answers
        if hashlib.sha256(row.question.encode()).digest()[0] % 2 == held
    ]


async def accepted(cases):
    judge = LocalJudge()
    return [(await judge(case)).outcome is Outcome.CORRECT for case in cases]


def show(label, hits):
    share = rate(hits)
    print(f"{label:<42}{share.value:6.1%}  [{share.low:5.1%}, {share.high:5.1%}]  {sum(hits)} of {len(hits)}")


async def measure(data, held):
    key = read_key(data / "locomo/locomo10.json")
    vague, specific = (locomo_cases(data / f"locomo/probes/{name}.json", key, held) for name in ("vague", "specific"))
    started = time.process_time()  # first, while the judge's caches are cold
    vague_accepted, specific_accepted = await accepted(vague), await accepted(specific)
    speed = (len(vague) + len(specific)) / (time.process_time() - started)

    show("Vague probes accepted", vague_accepted)
    not_polar = [case for case in vague if yes_or_no(case.question.gold) is None]
    show("  where the gold is not a yes or a no", await accepted(not_polar))
    show("Specific probes accepted", specific_accepted)
    for length, system in (("Short", "gpt-4.1-mini-memos"), ("Long", "gpt-4.1-mini-cot")):
        cases = locomo_cases(data / f"locomo/results/{system}.json", key, held)
        show(f"{length} answers accepted", await accepted([case for case in cases if all(case.recorded)]))

    cases, labels = zip(*labelled_cases(data / "nq301/labelled.jsonl", held), strict=True)
    pairs = list(zip(await accepted(cases), labels, strict=True))
    show("Agreement with people on NQ301", [verdict == label for verdict, label in pairs])
    show("  wrong answers accepted", [verdict for verdict, label in pairs if not label])
    show("  right answers rejected", [not verdict for verdict, label in pairs if label])
    print(f"{'Verdicts a CPU second on the probes':<42}{speed:6,.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds locomo/ and nq301/")
    parser.add_argument("--part", choices=["develop", "held"], default="develop")
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.data, held=arguments.part == "held"))
