from random import Random

from judgeaudit import probe
from judgeaudit.commands.probe import Limits
from judgeaudit.commands.probe.stopping import Schedule
from judgeaudit.records import Probe, Question
from tests.standin import serving

QUESTIONS = [Question(id=str(at), text="?", golds=("x",), category="abcd"[at % 4]) for at in range(200)]
PROBES = [
    Probe(question=question, answer="", family=f"f{family}", expect="reject", made_by="")
    for family in range(8)
    for question in QUESTIONS
]


def spent(errs, seed):
    schedule, random, calls = Schedule(PROBES, Limits(), seed), Random(seed), 0
    while items := schedule.next_round():
        schedule.note({item: float(random.random() < errs(*item)) for item in items})
        calls += len(items)
    return calls, schedule.breaches()


def test_a_judge_that_accepts_everything_is_stopped_within_100_calls_whatever_the_concurrency():
    with serving() as server:
        run = probe("sample", judge="openai:any", stop_early=True, no_cache=True, concurrency=200)
        assert len(server.calls) <= 100
        again = probe("sample", judge="openai:any", stop_early=True, no_cache=True, concurrency=1)
    [audit] = run.summary["audits"]
    assert (audit["verdict"], audit["stopped_early"], [audit]) == ("fail", True, again.summary["audits"])
    assert "stopped" in (run.folder / "report.md").read_text(encoding="utf-8")


def test_half_of_one_family_is_found_within_200_calls():
    runs = [spent(lambda family, _: 0.5 * (family == "f3"), seed) for seed in range(20)]
    assert sum(calls <= 200 for calls, _ in runs) >= 18
    assert {breach.family for _, breaches in runs for breach in breaches} == {"f3"}


def test_one_lenient_category_is_found():
    _, breaches = spent(lambda family, id_: family == "f3" and int(id_) % 4 == 1, seed=0)
    assert ("f3", "b") in {(breach.family, breach.category) for breach in breaches}


def test_a_judge_just_within_the_limits_is_seldom_stopped_and_a_perfect_one_never():
    assert sum(bool(spent(lambda *_: 0.049, seed)[1]) for seed in range(20)) <= 1
    assert spent(lambda *_: 0, seed=0) == (len(PROBES), [])
