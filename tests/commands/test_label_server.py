"""Labelling on a real Argilla, and through its page."""

import judgeaudit
from judgeaudit.commands.label import Tally
from tests.commands.test_label import careful, system
from tests.commands.test_label_kinds import pairs
from tests.people import rows, sign_in

MARKUP = '<b>bold</b> <img src=x onerror="window.ran=1">'


def test_labels_come_back_from_the_server_and_a_larger_draw_keeps_them(argilla, write):
    results = write("acme.jsonl", system())
    judgeaudit.label_push(results, labels=30, dataset=argilla.dataset, out="labels")
    judgeaudit.label_accounts("labels", argilla.people("ana"))
    records = argilla.records()
    assert len(records) == 30 + 12
    assert not any(record["metadata"] or record["suggestions"] for record in records.values())
    right = {id_: record["fields"]["answer"] == record["fields"]["gold"] for id_, record in records.items()}
    argilla.vote("ana", {id_: {"human": "right" if own else "wrong"} for id_, own in right.items()})
    [one] = judgeaudit.estimate(judgeaudit.label_pull("labels")).summary["systems"]
    assert (one["labels"], one["corrected"]["value"]) == (30, 0.75)
    judgeaudit.label_push(results, labels=40, out="labels")
    progress = judgeaudit.label_status("labels").summary
    assert progress["open"] == 10 and len(argilla.queue("ana")) == progress["waiting"] > 10


def test_another_person_takes_the_second_looks_and_votes_outlive_an_account(argilla, write):
    judgeaudit.label_push(write("acme.jsonl", system(100)), labels=24, dataset=argilla.dataset, out="labels")
    judgeaudit.label_accounts("labels", argilla.people("ana", "bo"))

    def label(name):
        records = argilla.records()
        argilla.vote(name, {id_: {"human": careful(records[id_]["fields"])} for id_ in argilla.queue(name)})
        return judgeaudit.label_pull("labels").summary

    first = label("ana")
    assert (len(argilla.queue("ana")), len(argilla.queue("bo"))) == (0, len(rows("labels/next.xlsx")))
    assert first["unchecked"] and len(argilla.queue("bo")) > first["further_looks"] > 0
    argilla.delete_account("ana")
    last = label("bo")
    assert (last["labelled"], last["waiting"], last["unchecked"]) == (24, 0, False)


def test_a_label_given_in_the_browser_is_pulled(page, argilla, write):
    results = write("acme.jsonl", [row | {"answer": MARKUP} for row in system(1)])
    pushed = judgeaudit.label_push(results, dataset=argilla.dataset)
    judgeaudit.label_accounts(pushed, argilla.people("ana"))
    sign_in(page, argilla, pushed, "label[for=human_wrong]")
    assert MARKUP in page.inner_text("body") and "acme" not in page.inner_text("body")
    assert page.locator("form input:checked").count() == 0
    page.click("label[for=human_wrong]")
    with page.expect_response(lambda response: "responses" in response.url and response.request.method != "GET"):
        page.click("button.button--submit")
    assert list(judgeaudit.label_pull(pushed).cases["label"]) == ["wrong"]


def test_a_pair_stands_side_by_side_and_its_vote_names_the_rows_own_side(page, argilla):
    [row] = pairs(1)[:1]
    pushed = judgeaudit.label_push([row | {"answer_b": MARKUP}], dataset=argilla.dataset)
    judgeaudit.label_accounts(pushed, argilla.people("ana"))
    sign_in(page, argilla, pushed, "label[for=human_tie]")
    own, other = (page.get_by_text(text).bounding_box() for text in (row["answer_a"], MARKUP))
    assert own["y"] == other["y"] and row["system_a"] not in page.inner_text("body")
    page.click(f"label[for=human_{'a' if own['x'] < other['x'] else 'b'}]")
    with page.expect_response(lambda response: "responses" in response.url and response.request.method != "GET"):
        page.click("button.button--submit")
    assert list(judgeaudit.label_pull(pushed).cases["label"]) == ["a"]
    assert Tally.read(pushed.folder).votes(pushed.cases["record"][0])[0].shown.keys() >= {"answer_a", "answer_b"}
