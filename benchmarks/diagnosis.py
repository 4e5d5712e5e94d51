"""Whether `diagnose` finds the stage at which evidence was withheld, from bare texts.

    ./run python benchmarks/diagnosis.py LOCOMO.json

A BM25 retriever answers LoCoMo's questions. A seeded tenth of the turns is never stored. For half of the questions the
evidence that was stored is put among the ten retrieved, and the rest get what BM25 finds. Every answer is marked wrong.
The truth is counted here from the turns' ids, which `diagnose` is not given.
"""

import random
import sys
import tempfile
from collections import Counter

from judgeaudit import diagnose
from judgeaudit.formats import read_key, with_sources
from judgeaudit.search import KeywordSearch

DEPTH, LOST = 10, 0.1


def retrieve(key, chance):
    """The answers, what was stored, and each question's true stage and first rank of evidence."""
    answers, stored, truth = [], [], {}
    for source, questions in with_sources(key):
        kept = [passage for passage in source.passages if chance.random() > LOST]
        stored += [{"group": source.group, "text": passage.text} for passage in kept]
        search, ids = KeywordSearch.of(kept), {passage.id for passage in source.passages}
        for question in questions:
            if question.unanswerable or not (cited := ids.intersection(question.evidence)):
                continue
            handed = [passage for passage in kept if passage.id in cited] if chance.random() < 0.5 else []
            found = list(dict.fromkeys([*handed, *(kept[at] for at in search.best(question.text, DEPTH))]))[:DEPTH]
            chance.shuffle(found)
            answers.append({"id": question.id, "answer": "?", "verdict": False, "retrieved": [p.text for p in found]})
            lost, missed = (cited - {passage.id for passage in passages} for passages in (kept, found))
            rank = next((rank for rank, passage in enumerate(found, 1) if passage.id in cited), None)
            truth[question.id] = ("store" if lost else "retrieve" if missed else "use", rank)
    return answers, stored, truth


def main(path):
    answers, stored, truth = retrieve(read_key(path), random.Random(0))
    with tempfile.TemporaryDirectory() as folder:
        summary, cases = diagnose(answers, key=path, stored=stored, k=[1, 5, DEPTH], allow_partial=True, out=folder)
    pairs = Counter((truth[id_][0], stage) for id_, stage in zip(cases["id"], cases["stage"], strict=True))
    right = sum(number for (true, told), number in pairs.items() if true == told)
    print(f"Stage right for {right:,} of {len(truth):,} misses ({right / len(truth):.1%})")
    for (true, told), number in sorted(pairs.items(), key=str):
        print(f"  {true} read as {told}: {number:,}")
    for k, rate in summary["systems"][0]["recall"].items():
        counted = sum(rank is not None and rank <= int(k) for _, rank in truth.values()) / len(truth)
        print(f"Recall at {k}: {rate['value']:.2%}, and {counted:.2%} counted by id")


if __name__ == "__main__":
    main(*sys.argv[1:])
