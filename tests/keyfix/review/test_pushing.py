import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

import keyfix
from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import read_key
from judgeaudit.records import Question
from keyfix.commands.review.controls import as_gold
from keyfix.commands.review.plan import in_sampling_order, review_form
from tests.people import careful, corrections, fill, lines, rows, sent, write_csv, wrong


def ids(run, role):
    return {case["id"] for case in sent(run, role)}


def everyone_votes(run, answers=None):
    sheet = Path("review", run.summary["sheet"])
    return [fill(sheet, f"{name}.xlsx", careful(run, answers)) for name in ("ana", "ben", "cai")]


def test_the_form_is_the_agreed_one_and_its_guidelines_fit_argilla():
    verdict, *optional = review_form().questions
    assert list(verdict.labels) == ["ok", "wrong", "ambiguous", "unanswerable", "citation", "cant_tell"]
    assert [(question.name, question.required) for question in optional] == [
        (name, False) for name in ("error_type", "corrected_gold", "corrected_question", "corrected_evidence", "note")
    ]
    assert len(review_form().guidelines) < len(review_form(expert=True).guidelines) <= 10_000


def test_by_default_the_disputed_are_sent_with_twenty_controls(screen):
    run = keyfix.review_push(screen)
    assert ids(run, "disputed") == {
        case["id"] for case in lines(screen / "cases.jsonl") if case["status"] == "disputed"
    }
    assert Counter(case["planted"] for case in sent(run, "control")) == {True: 10, False: 10}


def test_a_page_has_the_cited_passage_among_its_neighbours_with_dates_and_speakers(screen):
    run = keyfix.review_push(screen, top=180)
    [record] = [case["record"] for case in sent(run) if case["id"] == "sample_0_qa4"]
    [page] = [row for row in rows(run.folder / "review.xlsx") if row["id"] == record]
    passages = {line.split(",")[0]: line for line in page["evidence"].splitlines()}
    assert {"[D2:7", "▶ [D2:8"} <= passages.keys()
    assert " 2025, Ines] " in passages["▶ [D2:8"]
    assert page["related"].startswith("[D")


def test_controls_are_shuffled_in_look_alike_and_never_stand_beside_their_question(screen):
    run = keyfix.review_push(screen, top=20, audit=20)
    table, role = rows(run.folder / "review.xlsx"), {case["record"]: case["role"] for case in sent(run)}
    assert len({(len(row["id"]), row["id"][0], *(cell is None for cell in row.values())) for row in table}) == 1
    assert all({role[row["id"]] for row in part} == set(role.values()) for part in (table[:30], table[30:]))
    assert len({(case["group"], case["question"]) for case in sent(run)}) == len(table) == 60


@pytest.mark.parametrize(
    ("question", "gold", "probe", "planted"),
    [
        ("Which sport did Noor take up in June?", "fencing", "Noor took up rowing in June.", "rowing"),
        ("What is Noor's favourite pie?", "Plum", "Noor's favourite pie is cherry.", "Cherry"),
        ("What did Noor lose?", "Noor lost her keys.", "Noor lost her hat.", "Noor lost her hat."),
        ("Which song did Noor sing?", '"Low Tide"', "High Noon.", '"High Noon"'),
        ("Does Noor prefer tea or coffee?", "tea", "Coffee.", "coffee"),
        ("When in 2021 did Noor move?", "2 May 2021", "9 July 2021.", "9 July 2021"),
    ],
)
def test_a_planted_gold_is_written_as_the_real_one_is(question, gold, probe, planted):
    assert as_gold(probe, Question(id="q", text=question, golds=(gold,))) == planted


def test_no_control_is_made_from_a_question_whose_gold_is_really_wrong(screen):
    questions = {question.id: question for question in read_key("sample").questions}
    faulty = {questions[line["id"]].text for line in lines(sample.locate("sample:corrections"))}
    gold = {question.text: question.gold for question in questions.values()}
    for seed in range(3):
        controls = sent(keyfix.review_push(screen, seed=seed), "control")
        assert not faulty & {case["question"] for case in controls}
        assert all((case["gold"] != gold[case["question"]]) == case["planted"] for case in controls)


def test_a_key_with_no_source_gets_controls_only_when_they_are_asked_for():
    table = [{"question": f"How many pages has volume {n}?", "gold": f"{100 + 7 * n}"} for n in range(12)]
    screen = keyfix.screen(write_csv("key.csv", table)).folder
    unasked = keyfix.review_push(screen, top=2).summary
    assert (unasked["controls"], "--controls N" in unasked["warnings"][0]) == (0, True)
    assert keyfix.review_push(screen, top=2, controls=4).summary["planted"] == 2


def test_a_larger_push_keeps_its_controls_and_a_sample_that_is_the_front_of_one_random_order(screen):
    first = keyfix.review_push(screen, top=5, audit=30, controls=6, out="review")
    second = keyfix.review_push(screen, top=40, audit=30, out="review")
    rest = [question.id for question in read_key("sample").questions if question.id not in ids(second, "disputed")]
    assert ids(first, "audit") & ids(second, "disputed")
    assert ids(second, "audit") == set(in_sampling_order(rest, 42)[:30])
    assert ids(second, "control") == ids(first, "control")
    assert [case["record"] for case in sent(second)][:41] == [case["record"] for case in sent(first)]


def test_a_smaller_push_takes_nothing_back(screen):
    first = keyfix.review_push(screen, top=20, audit=20, out="review")
    second = keyfix.review_push(screen, top=2, out="review")
    assert (second.summary["added"], sent(second, "audit")) == (0, sent(first, "audit"))


def test_a_question_that_has_been_a_control_goes_to_the_experts_instead_of_the_crowd(screen):
    first = keyfix.review_push(screen, top=5, controls=4, out="review")
    keyfix.review_push(screen, top=180, out="review")
    assert len(rows("review/review.xlsx")) == 180
    keyfix.review_escalate("review")
    assert {row["question"] for row in rows("review/experts.xlsx")} == {c["question"] for c in sent(first, "control")}


def test_one_percent_is_claimed_once_the_advised_sample_is_wholly_in(screen):
    needed = keyfix.review_push(screen, top=10, controls=4).summary["sample_needed"]
    run = keyfix.review_push(screen, top=10, audit=needed + 15, controls=4, out="review")
    last = sent(run, "audit")[0]["id"]
    waiting = keyfix.review_pull(run.folder, sheet=everyone_votes(run, {last: {}})).summary
    assert (waiting["open"], waiting["under_one_percent"]) == (1, False)
    done = keyfix.review_pull(run.folder, sheet=everyone_votes(run)).summary
    assert done["under_one_percent"]
    assert done["residual_error_rate"]["high"] < 0.01
    enlarged = keyfix.review_push(screen, top=10, audit=needed + 16, out=run.folder).summary
    assert enlarged["sample_needed"] > needed


def test_mending_the_sample_in_the_key_does_not_make_the_unread_rest_look_clean(screen):
    run = keyfix.review_push(screen, top=0, audit=30, controls=0, out="review")
    errors = {case["id"]: wrong("A zeppelin") for case in sent(run) if case["category"] == "recall"}
    before = keyfix.review_pull("review", sheet=everyone_votes(run, errors))
    assert corrections(before).keys() == errors.keys()
    applied = keyfix.apply("sample", "review/corrections.jsonl")
    again = keyfix.review_push(keyfix.screen(applied.folder / applied.summary["key"]).folder, top=0, out="review")
    assert again.summary["added"] == keyfix.review_pull("review").summary["open"] == len(errors)
    after = keyfix.review_pull("review", sheet=everyone_votes(again))
    assert after.summary["residual_error_rate"] == before.summary["residual_error_rate"]


def test_a_category_limits_what_is_sent_and_what_the_estimate_speaks_of(screen):
    run = keyfix.review_push(screen, category="temporal", audit=10, controls=0)
    assert {case["category"] for case in sent(run)} == {"temporal"}
    summary = keyfix.review_pull(run.folder).summary
    assert (summary["questions"], summary["population"]) == (180, 36)


def test_a_key_that_has_moved_or_changed_is_asked_for():
    shutil.copy(sample.locate("sample"), "key.json")
    screen = keyfix.screen("key.json").folder
    Path("key.json").rename("moved.json")
    with pytest.raises(InputError, match="--key"):
        keyfix.review_push(screen)
    assert keyfix.review_push(screen, key="moved.json").summary["disputed"]
    Path("key.json").write_text(Path("moved.json").read_text().replace("Biscuit", "Crumpet"))
    with pytest.raises(InputError, match="screen"):
        keyfix.review_push(screen)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"reviewers": 0}, "--reviewers must be 1 or more"),
        ({"audit": -1}, "--audit must be 0 or more"),
        ({"top": 0}, "nothing to send"),
        ({"workspace": "w"}, "needs a --dataset"),
        ({"dataset": " "}, "Name the dataset"),
        ({"category": "geography"}, "geography"),
    ],
)
def test_flags_that_make_no_sense_are_refused(screen, flags, message):
    with pytest.raises(InputError, match=message):
        keyfix.review_push(screen, **flags)


def test_the_votes_needed_cannot_change_under_way(screen):
    keyfix.review_push(screen, top=2, controls=0, reviewers=5, out="review")
    with pytest.raises(InputError, match="began with --reviewers 5"):
        keyfix.review_push(screen, reviewers=3, out="review")


def test_a_review_from_a_later_version_is_refused(screen):
    path = keyfix.review_push(screen, top=2, controls=0).folder / "review.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 3, "novelty": 1}))
    with pytest.raises(InputError, match="later judgeaudit"):
        keyfix.review_pull(path.parent)
