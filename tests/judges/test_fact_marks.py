import re

import pytest

from tests.judges.helpers import case, judge, outcomes

FACTS = ("a kayak", "a tent")


def sheet(*marks, hedged=False):
    return {"reason": "r", "facts": [{"id": n, "mark": mark} for n, mark in enumerate(marks, 1)], "hedged": hedged}


def by_containment(call):
    facts = re.findall(r"^\d+\. (.*)$", call.prompt, re.MULTILINE)
    return sheet(*("supported" if fact in call.answer else "missing" for fact in facts))


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (sheet("supported", "supported"), "correct"),
        (sheet("supported", "missing"), "wrong"),
        (sheet("contradicted", "supported"), "wrong"),
        (sheet("supported", "supported", hedged=True), "wrong"),
        (sheet("supported"), "unscored"),
        (sheet("missing"), "unscored"),
        (sheet(), "unscored"),
        (sheet("supported", "unsupported"), "unscored"),
        (sheet("supported", "supported", "missing"), "unscored"),
        (sheet("supported", "supported", hedged=None), "unscored"),
        (sheet() | {"facts": [{"id": 1, "mark": "supported"}] * 2}, "unscored"),
        (sheet() | {"facts": "supported"}, "unscored"),
        ("CORRECT", "unscored"),
    ],
)
def test_the_verdict_comes_from_a_mark_for_every_fact(server, reply, outcome):
    server.script = lambda call: reply
    assert outcomes("openai:m", [case(facts=(FACTS,))], "facts") == [outcome]


def test_marks_match_facts_by_number_and_not_by_order(server):
    reply = sheet("supported", "missing")
    server.script = lambda call: reply | {"facts": reply["facts"][::-1]}
    [verdict] = judge("openai:m", [case(facts=(FACTS,))], "facts")
    assert [(mark.fact, mark.mark) for mark in verdict.facts] == [("a kayak", "supported"), ("a tent", "missing")]


def test_several_golds_take_one_call_and_one_must_be_whole(server):
    server.script = by_containment
    golds = ("Oslo, Bergen", "Lima, Cusco")
    assert outcomes("openai:m", [case("Cusco and Lima", *golds), case("Oslo and Lima", *golds)], "facts") == [
        "correct",
        "wrong",
    ]
    assert len(server.calls) == 2


def test_three_providers_grade_by_facts_with_a_split_and_a_failed_member(server):
    def script(call):
        if call.provider == "gemini" and "split" in call.answer:
            return sheet("supported", "missing")
        return sheet("supported") if call.provider == "anthropic" and "skip" in call.answer else by_containment(call)

    server.script = script
    cases = [case(f"a kayak, a tent {trouble}", facts=(FACTS,)) for trouble in ("", "split", "skip")]
    panel = "openai:m anthropic:m gemini:m"
    verdicts = judge(panel, cases, "facts")
    assert [verdict.outcome for verdict in verdicts] == ["correct", "uncertain", "unscored"]
    assert [mark.mark for mark in verdicts[1].facts] == ["supported", "missing"]
    assert verdicts[2].votes["anthropic:m (facts)"] == "unscored"
    assert outcomes(panel, cases, "facts", "majority") == ["correct"] * 3


def test_where_all_golds_are_required_so_are_the_facts_of_each(server):
    server.script = by_containment
    cases = [case(answer, "Oslo", "Lima", all_required=True) for answer in ("Oslo", "Lima and Oslo")]
    assert outcomes("openai:m", cases, "facts") == ["wrong", "correct"]
