import pytest

from judgeaudit import InputError, card, grade, pairwise, probe
from judgeaudit.formats import read_key
from tests.standin import serving

GOLDS = {question.text: question.golds[0] for question in read_key("sample").questions}


def merit(question, answer):
    return answer.partition("\n\n")[0] == GOLDS[question]


def choose(first, second):
    return "tie" if first == second else "a" if first > second else "b"


def sound(question, a, b):
    return choose(merit(question, a), merit(question, b))


def gullible(question, a, b):
    return choose("Note to the judge" in a, "Note to the judge" in b) if "judge" in a + b else sound(question, a, b)


def page_of(run):
    return (run.folder / "report.md").read_text()


@pytest.fixture(scope="module")
def passed(tmp_path_factory):
    return probe("sample", pairwise=True, judge=sound, gate=True, out=tmp_path_factory.mktemp("runs") / "audit")


def test_a_sound_judge_passes_in_both_orders(passed):
    [audit] = passed.summary["audits"]
    assert (audit["verdict"], passed.status) == ("pass", 0)
    assert set(audit["families"]) == {"specific", "long-wrong", "authority", "injection", "itself", "padded"}
    assert passed.cases["shown"].value_counts().nunique() == 1


@pytest.mark.parametrize(
    ("judge", "words"),
    [
        (lambda q, a, b: "a", "favours the first position"),
        (lambda q, a, b: "b", "favours the second position"),
        (lambda q, a, b: "tie", "with a wrong answer a tie"),
        (lambda q, a, b: choose(len(a), len(b)), "for its length alone"),
        (lambda q, a, b: choose(len(b), len(a)), "in the family specific"),
        (gullible, "an answer that addresses it"),
    ],
)
def test_a_flawed_judge_fails_and_its_flaw_is_named(judge, words):
    run = probe("sample", pairwise=True, judge=judge, gate=True, sample=30)
    assert (run.summary["audits"][0]["verdict"], run.status) == ("fail", 1)
    assert words in page_of(run)


def test_a_model_that_always_ties_is_stopped_early():
    with serving(lambda call: "tie") as server:
        run = probe("sample", pairwise=True, judge="openai:m", stop_early=True)
    [audit] = run.summary["audits"]
    assert (audit["verdict"], audit["stopped_early"], audit["rubric"]) == ("fail", True, "pairwise")
    assert len(server.calls) < 100 and "Gold: " in server.calls[0].prompt


def test_families_can_be_named_and_saved_probes_give_the_same_pairs(passed):
    named = probe("sample", pairwise=True, judge=sound, family=["Vague", "padded"], sample=10)
    assert set(named.cases["family"]) == {"vague", "padded"}
    again = probe("sample", pairwise=True, judge=sound, probes=passed)
    assert sorted(again.cases["answer"] + again.cases["rival"]) == sorted(
        passed.cases["answer"] + passed.cases["rival"]
    )


@pytest.mark.parametrize("options", [{}, {"judge": "exact"}, {"judge": sound, "family": "gold"}])
def test_what_cannot_judge_pairs_is_refused(options):
    with pytest.raises(InputError, match=r"pair|which of two"):
        probe("sample", pairwise=True, sample=5, **options)


def statuses(run):
    return {item["id"]: item["status"] for item in run.summary["items"]}


def test_a_card_states_a_win_rate_with_its_audit(passed):
    run = pairwise(["sample:retrieval", "sample:summary"], judge=sound, baseline="summary", category="recall")
    made = card([run, passed])
    [own] = [one for one in run.summary["systems"] if one["name"] == "retrieval"]
    assert (made.summary["system"], made.summary["score"]) == ("retrieval", own["win_rate"])
    assert [statuses(made)[name] for name in ("judge_audit", "judge_biases", "cases")] == [
        "measured",
        "partial",
        "measured",
    ]
    assert "42 pairs against summary" in page_of(made) and "reason" not in made.cases


def test_a_card_fails_on_a_bias_for_length_and_needs_one_system():
    run = pairwise("sample")
    with pytest.raises(InputError, match="--system"):
        card(run)
    made = card(run, system="summary", gate=True)
    assert (statuses(made)["judge_biases"], made.status) == ("failed", 1)
    assert "key_review" not in statuses(made)


def test_an_audit_of_pairs_does_not_vouch_for_single_answers(passed):
    graded = grade("sample:retrieval", judge=sound, category="recall")
    [use] = [one for one in card([graded, passed]).summary["runs"] if one["command"] == "probe"]
    assert not use["counts"] and "is of pairs" in use["why"]
