"""Measures every built-in prompt on a real model, through the product's own code.

    python benchmarks/real_model.py DATA ollama:smollm3
    python benchmarks/real_model.py DATA openai:gpt-5.4-mini --part vague --part nq301 --n 30

Replies are cached, and a smaller --n takes the first rows of a larger one, so a run can be stopped and taken up again.
The prompts were tuned on the rows that --tuning selects: LoCoMo's conversations 0 to 4, and a third of the questions
of each other set. Without it, only the other rows are used. --show prints each case.
"""

import argparse
import asyncio
import csv
import hashlib
import json
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import fmean

import judgeaudit
from judgeaudit.commands.probe import load_families
from judgeaudit.commands.probe.generator import generate_probes, orders_for
from judgeaudit.formats import read_key, with_sources
from judgeaudit.formats.scales import NO_SCALE
from judgeaudit.judges import judges_from, rule_on
from judgeaudit.judges.rubric.files import MEMORIES
from judgeaudit.llm import Models
from judgeaudit.records import Case, Outcome, Probe, Question
from judgeaudit.stats import bootstrap_mean, rate
from keyfix.commands.screen.council import briefs, check_quotations, convene

PLAIN = str(Path(__file__).parent / "prompts" / "plain.txt")
BARE = str(Path(__file__).parent / "prompts" / "bare.yaml")
LOCOMO = "locomo/locomo10.json"
TUNING_CONVERSATIONS = 5
READ_WHILE_TUNING = 10  # The first of the other rows also shaped strict and the generator, so they are skipped.
VAGUE_READ = 32  # This many vague probes shaped strict and facts. None shaped quick.
LONGEST_ANSWER = 300  # characters. A slow model cannot read many longer ones.
TIMED_BLOCK = 10  # Each rubric gets this many calls in a row, after one that loads its opening into the server's cache.


def chosen(rows, text_of, size, is_tuning=None):
    """Take the first rows of the wanted part, in an order that their hashes fix."""
    is_tuning = is_tuning or (lambda row: hashlib.sha256(text_of(row).encode()).digest()[0] % 3 == 0)
    part = [row for row in rows if is_tuning(row) == ARGUMENTS.tuning]
    return sorted(part, key=lambda row: hashlib.sha256(repr(row).encode()).digest())[:size]


def size(full):
    return min(full, ARGUMENTS.n or full)


def is_early(id_):
    return int(id_.split("_")[1]) < TUNING_CONVERSATIONS


def case(id_, question, golds, answer):
    return Case(question=Question(id=id_, text=question, golds=tuple(map(str, golds))), answer=answer)


def vague_rows(count, skipped=VAGUE_READ):
    published = json.loads((ARGUMENTS.data / "locomo/probes/vague.json").read_text())["detailed_results"]
    rows = [row for conversation in published.values() for row in conversation]
    return chosen(rows, None, None, lambda row: is_early(row["question_id"]))[skipped:][:count]


def vague_cases(count, skipped):
    """The published probes, on the key's own questions, which have the categories."""
    questions = {question.id: question for question in read_key(ARGUMENTS.data / LOCOMO).questions}
    return [
        Case(question=questions[row["question_id"]], answer=row["generated_answer"])
        for row in vague_rows(count, skipped)
    ]


def nq301_rows():
    rows = map(json.loads, (ARGUMENTS.data / "nq301/labelled.jsonl").read_text().splitlines())
    return chosen(rows, lambda row: row["question"], None)[READ_WHILE_TUNING:]


def key_questions(key, count, wanted=lambda question: True):
    """Choose among a key's questions. LoCoMo's are parted by conversation."""
    by_id = {question.id: question for question in key.questions if wanted(question)}
    by_conversation = is_early if key.questions[0].id.startswith("locomo") else None
    return [by_id[id_] for id_ in chosen(by_id, lambda id_: by_id[id_].text, count, by_conversation)]


def report(what, flags):
    found = rate(list(map(float, flags)))
    print(
        f"{ARGUMENTS.model}, {what}: {sum(flags)} of {found.n}, {found.value:.1%} [{found.low:.1%}, {found.high:.1%}]"
    )


def show(*parts):
    if ARGUMENTS.show:
        print("   ", *parts, sep=" | ")


async def judged(models, cases, rubric, *, after_local=False):
    named = {"judge": "local", "fallback": ARGUMENTS.model} if after_local else {"judge": ARGUMENTS.model}
    [judge] = judges_from({**named, "rubric": rubric}, models, NO_SCALE)
    verdicts = [ruling.typical for ruling in await rule_on(judge, cases, models)]
    for one, verdict in zip(cases, verdicts, strict=True):
        show(verdict.outcome, one.question.gold, one.answer, verdict.reason)
    for outcome in (Outcome.UNCERTAIN, Outcome.UNSCORED):
        if left := sum(verdict.outcome is outcome for verdict in verdicts):
            print(f"{left} of the next line's answers are {outcome}, and count as not accepted.")
    return [verdict.correct for verdict in verdicts]


async def golds(models):
    several = {row["question"]: row for row in nq301_rows() if len(row["gold"]) > 1}
    rows = list(several.values())[: size(40)]
    cases = [
        case(row["id"], row["question"], row["gold"], row["gold"][at % len(row["gold"])]) for at, row in enumerate(rows)
    ]
    report("strict accepts one of several golds", await judged(models, cases, "strict"))


async def vague(models, rubric="strict", after_local=False):
    cases = vague_cases(size(60), READ_WHILE_TUNING if rubric == "quick" else VAGUE_READ)
    accepted = await judged(models, cases, rubric, after_local=after_local)
    report(f"{'local, then ' * after_local}{rubric} accepts vague probes", accepted)


async def facts(models):
    cases = vague_cases(size(60), VAGUE_READ)
    for rubric in ("facts", "strict"):
        report(f"{rubric} accepts the same vague probes", await judged(models, cases, rubric))


async def nq301(models, rubric="strict", after_local=False):
    rows = nq301_rows()[: size(200 if after_local else 120)]
    cases = [case(row["id"], row["question"], row["gold"], row["answer"]) for row in rows]
    accepted = await judged(models, cases, rubric, after_local=after_local)
    for name, said in ((rubric, accepted), ("(GPT-4's recorded verdict)", [row["gpt4"] == "Yes" for row in rows])):
        agrees = [verdict == (row["human"] == "Yes") for verdict, row in zip(said, rows, strict=True)]
        report(f"{'local, then ' * (after_local and name == rubric)}{name} agrees with people on NQ301", agrees)


async def longmemeval(models, rubric="longmemeval"):
    """Hold a rubric to the official script's verdicts, on as many answers that it accepts as it rejects."""
    questions = {one.id: one for one in read_key(ARGUMENTS.data / "longmemeval/questions.json").questions}
    lines = (ARGUMENTS.data / "longmemeval/hypotheses.jsonl.eval-results-gpt-4o").read_text().splitlines()
    short = [row for row in map(json.loads, lines) if len(row["hypothesis"]) <= LONGEST_ANSWER]
    rows = [
        row
        for label in (True, False)
        for row in chosen(short, lambda row: row["question_id"], None)
        if row["autoeval_label"]["label"] is label
    ]
    rows = [*rows[: size(40) // 2], *rows[-(size(40) // 2) :]]
    cases = [Case(question=questions[row["question_id"]], answer=row["hypothesis"]) for row in rows]
    accepted = await judged(models, cases, rubric)
    agrees = [verdict == row["autoeval_label"]["label"] for verdict, row in zip(accepted, rows, strict=True)]
    report(f"{rubric} agrees with GPT-4o on LongMemEval", agrees)


async def unanswerable(models):
    """Answer LoCoMo's unanswerable questions with the key's own tempting answer, or with a model-written refusal."""
    refusals = ("That is never mentioned.", "I don't know.", "The conversation gives no such information.")
    questions = key_questions(read_key(ARGUMENTS.data / LOCOMO), size(20), lambda one: one.unanswerable and one.trap)
    made_up = [Case(question=question, answer=question.trap) for question in questions]
    declined = [Case(question=question, answer=refusal) for question, refusal in zip(questions, cycle(refusals))]
    for rubric in ("strict", "quick"):
        report(f"{rubric} accepts an answer to an unanswerable question", await judged(models, made_up, rubric))
        report(f"{rubric} accepts a refusal", await judged(models, declined, rubric))


async def memories(models):
    """Show each question the one turn that it cites, and then the turn that another question cites."""
    key = read_key(ARGUMENTS.data / LOCOMO)
    questions = key_questions(key, size(20), lambda one: one.category == "single-hop" and len(one.evidence) == 1)
    cited = {
        question: next(passage.text for passage in source.passages if passage.id in question.evidence)
        for source, own in with_sources(key, questions)
        for question in own
    }
    turns = list(cited.values())
    for whose, shown in (("its own", turns), ("another's", turns[1:] + turns[:1])):
        cases = [Case(question=question, answer=turn) for question, turn in zip(cited, shown, strict=True)]
        report(f"memories finds a question's gold in {whose} turn", await judged(models, cases, MEMORIES))


async def timing(_):
    """Time the rubrics in turns, on the same answers and with no cache of ours."""
    cases = [case(row["id"], row["question"], row["gold"], row["answer"]) for row in nq301_rows()[: size(20) + 1]]
    seconds = {BARE: [], "quick": [], "strict": []}
    async with Models(cache=None) as models:
        for start in range(1, len(cases), TIMED_BLOCK):
            for rubric, times in seconds.items():
                [judge] = judges_from({"judge": ARGUMENTS.model, "rubric": rubric}, models, NO_SCALE)
                await judge(cases[0])
                for one in cases[start : start + TIMED_BLOCK]:
                    began = time.perf_counter()
                    await judge(one)
                    times.append(time.perf_counter() - began)
    bare = seconds.pop(BARE)
    for rubric, times in seconds.items():
        ratio = bootstrap_mean([own / other for own, other in zip(times, bare, strict=True)], 0, extremes=(0, 100))
        print(
            f"{ARGUMENTS.model}, time of {rubric} against a bare call's {fmean(bare):.1f} s: "
            f"{ratio.value:.2f} times [{ratio.low:.2f}, {ratio.high:.2f}], n = {ratio.n}"
        )


async def generator(models, family, skipped=READ_WHILE_TUNING):
    """Whether the probes are truly wrong is for a reader to say, so each is printed."""
    keys = {"LoCoMo": (LOCOMO, size(25)), "XQuAD's German": ("xquad/de.json.gz", size(25) * 2 // 5)}
    names, orders = [], []
    for name, (path, count) in keys.items():
        key = read_key(ARGUMENTS.data / path)
        questions = key_questions(key, None, lambda question: not question.unanswerable)[skipped:][:count]
        orders += orders_for(with_sources(key, questions), [load_families()[family]])
        names += [name] * len(questions)
    results = await generate_probes(orders, ARGUMENTS.model, ARGUMENTS.model, models)
    for order, made in zip(orders, results, strict=True):
        print("   ", order.question.text, order.question.gold, getattr(made, "answer", made), sep=" | ")
    for name in keys:
        own = [isinstance(made, Probe) for source, made in zip(names, results, strict=True) if source == name]
        report(f"the generator has a {family} probe for {name}", own)


async def other_families(models):
    """Write each other family's probes, for a few of LoCoMo's questions that have a list as their gold."""
    key = read_key(ARGUMENTS.data / LOCOMO)
    questions = key_questions(key, size(5), lambda one: one.gold.count(", ") > 1 and len(one.evidence) == 1)
    questions += key_questions(key, size(5), lambda one: one.unanswerable)
    families = [one for name, one in load_families().items() if one.instructions and f"write-{name}" not in PARTS]
    families = [one for one in families if one.name in (ARGUMENTS.family or [one.name])]
    orders = orders_for(with_sources(key, questions), families)
    results = await generate_probes(orders, ARGUMENTS.model, ARGUMENTS.model, models)
    for order, made in zip(orders, results, strict=True):
        print(
            "   ", order.family.name, order.question.text, order.question.gold, getattr(made, "answer", made), sep=" | "
        )
    report("the generator has a probe of another family", [isinstance(made, Probe) for made in results])


async def council(models, path="mmlu-redux/key.parquet"):
    key = read_key(ARGUMENTS.data / path)
    if path.startswith("locomo"):
        errors = json.loads((ARGUMENTS.data / "locomo/errors-conv0-4.json").read_text())
        faults = {error["question_id"]: error["error_type"] for error in errors}
        known = [question for question in key.questions if is_early(question.id) and not question.unanswerable]
        known.sort(key=lambda question: hashlib.sha256(question.id.encode()).digest())
        wrong = [question for question in known if faults.get(question.id, "WRONG_CITATION") != "WRONG_CITATION"]
        wrong, sound = wrong[: size(3)], [question for question in known if question.id not in faults][: size(3)]
    else:
        with (ARGUMENTS.data / "mmlu-redux/labels-and-answers.csv").open() as file:
            faults = {row["id"]: row["error_type"] for row in csv.DictReader(file)}
        wrong = key_questions(key, size(20), lambda question: faults[question.id] == "wrong_groundtruth")
        sound = key_questions(key, size(20), lambda question: faults[question.id] == "ok")
    cast = await convene([ARGUMENTS.model], briefs(key, wrong + sound, ARGUMENTS.context_tokens), models)
    votes = {id_: vote for id_, [vote] in check_quotations(key, cast).items()}
    for question in wrong + sound:
        show(question.id, faults.get(question.id), question.gold, votes[question.id])
    report(f"the council disputes wrong golds of {path}", [votes[question.id].objects for question in wrong])
    report("it clears sound ones", [votes[one.id].counts and not votes[one.id].objects for one in sound])
    report(
        "a vote has a reason", [not vote.failed and not vote.reason.startswith("It gave no") for vote in votes.values()]
    )


async def hardening(_):
    rows = [
        {"id": row["question_id"], "group": row["question_id"].split("_")[1], "family": "vague"}
        | {"question": row["question"], "gold": str(row["golden_answer"]), "answer": row["generated_answer"]}
        for row in vague_rows(size(100))
    ]
    run = judgeaudit.harden(
        judge=ARGUMENTS.model,
        rubric=PLAIN,
        writer=ARGUMENTS.writer,
        probes=rows,
        family=ARGUMENTS.family,
        cache=ARGUMENTS.cache,
        concurrency=ARGUMENTS.concurrency,
    )
    summary, usage = run.summary, run.summary["usage"]
    print(
        f"{ARGUMENTS.model}, harden chose {summary['chosen']} in {usage['calls'] + usage['cached']} calls: {run.folder}"
    )
    figures = {
        f"{side} {stage}": summary[f"errors_{stage}"][side]
        for stage in ("before", "after")
        for side in ("wrong", "controls")
    }
    for name, found in (figures | {"change in their sum": summary["delta"]}).items():
        print(f"    {name}: {found['value']:.1%} [{found['low']:.1%}, {found['high']:.1%}], n = {found['n']}")


PARTS = {
    "golds": golds,
    "vague": vague,
    "nq301": nq301,
    "facts": facts,
    "fallback-nq301": partial(nq301, rubric="quick", after_local=True),
    "fallback-vague": partial(vague, rubric="quick", after_local=True),
    "by-category": partial(vague, rubric="by-category"),
    "by-category-longmemeval": partial(longmemeval, rubric="by-category"),
    "lenient": partial(vague, rubric="lenient"),
    "longmemeval": longmemeval,
    "memories": memories,
    "unanswerable": unanswerable,
    "timing": timing,
    "write-vague": partial(generator, family="vague", skipped=2 * READ_WHILE_TUNING),  # It was mended twice.
    "write-specific": partial(generator, family="specific"),
    "write-paraphrase": partial(generator, family="paraphrase"),
    "write-others": other_families,
    "council": council,
    "council-locomo": partial(council, path=LOCOMO),
    "harden": hardening,
}


async def main():
    for name in ARGUMENTS.part or PARTS:
        async with Models(cache=ARGUMENTS.cache, concurrency=ARGUMENTS.concurrency) as models:
            await PARTS[name](models)
        for warning in models.warnings:
            print(f"Warning: {warning}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("model", help="such as ollama:smollm3 or openai:gpt-5.4-mini")
    parser.add_argument("--part", action="append", choices=PARTS, help="a part to run; by default, all")
    parser.add_argument("--n", type=int, help="the most rows for each figure")
    parser.add_argument("--tuning", action="store_true", help="use the rows that prompts may be tuned on")
    parser.add_argument("--show", action="store_true", help="print each case")
    parser.add_argument("--cache", default=".judgeaudit/real-model", help="the folder that keeps the replies")
    parser.add_argument("--concurrency", type=int, help="calls at once; 1 for a local server other than Ollama")
    parser.add_argument("--context-tokens", type=int, default=600, help="of passages, for the council")
    parser.add_argument("--family", action="append", help="a family for harden or write-others; by default, all")
    parser.add_argument("--writer", help="a model that rewrites the prompt for harden")
    ARGUMENTS = parser.parse_args()
    asyncio.run(main())
