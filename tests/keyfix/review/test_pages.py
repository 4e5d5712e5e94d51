import json
import shutil
from pathlib import Path

import keyfix
from judgeaudit.crowd import Evidence
from judgeaudit.records import Passage, Question, Source
from tests.people import rows, sent


def page(question, texts):
    passages = tuple(Passage(id=f"p{at}", text=text, speaker="Ines", session=str(at)) for at, text in enumerate(texts))
    return Evidence(Source(group=None, passages=passages)).of(question)


def test_every_cited_passage_is_whole_with_its_line_breaks():
    long = "The office is in Lisbon.\n" + "There is more to say of that.\n" * 400 + "So it moves to Porto."
    texts = [f"Part {number}. {long}" for number in range(20)]
    question = Question(id="q", text="Where is the office?", golds=("Lisbon",), evidence=[f"p{n}" for n in range(20)])
    assert all(text in page(question, texts)["evidence"] for text in texts)


def test_a_list_is_shown_with_passages_that_name_further_items():
    chatter = [f"The weather on day {number} was dull, and the trains were late again." * 3 for number in range(60)]
    sports = ["tennis", "squash", "golf", "cricket", "hockey", "rugby", "polo", "darts", "snooker", "netball", "fives"]
    filler = "We talked for a long while about nothing much, as we so often do on the way home. " * 5
    texts = [*chatter, *(f"I play {sport}. {filler}" for sport in sports)]
    question = Question(id="q", text="What sports does Ines play?", golds=("Tennis, squash",), evidence=("p60", "p61"))
    shown = page(question, texts)
    assert all(sport in shown["evidence"] + shown["related"] for sport in sports)


def test_options_are_shown_and_a_planted_gold_looks_like_any_other():
    key = [
        {"question": f"Which is {n} plus {n}?", "choices": [str(2 * n + more) for more in (1, 0, 2)], "answer": 1}
        for n in range(1, 40)
    ]
    Path("key.json").write_text(json.dumps([*key, {"question": "Which?", "choices": [*"xyz"], "answer": 0}]))
    pushed = keyfix.review_push(keyfix.screen("key.json"), top=2, controls=6)
    assert any(case["planted"] for case in sent(pushed))
    for row in rows(pushed.folder / pushed.summary["sheet"]):
        assert row["gold"] in row["question"].splitlines()[1:]


def test_a_released_review_keeps_its_votes_when_another_question_of_the_key_changes():
    shutil.copytree(Path(__file__).parents[2] / "released" / "format-1", ".", dirs_exist_ok=True)
    with Path("key.csv").open("a") as key:
        key.write("\n")
    pushed = keyfix.review_push(keyfix.screen("key.csv"), top=4, controls=0, out="review")
    assert pushed.summary["added"] == 0
    assert keyfix.review_pull("review").summary["decided"] == 4
