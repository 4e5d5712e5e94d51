import json
from pathlib import Path

import pytest

from judgeaudit import check, grade, score

QUESTION, GOLD = "Which instrument did Ines buy?", "a cello"
TURNS = [
    ("Ines", "Hi Ben! I finally bought a cello last week, and my arms ache already."),
    ("Ben", "That is wonderful news! Do you have a teacher, or are you going it alone?"),
    ("Ines", "My neighbour teaches me on Sundays. I bake her a loaf for each lesson!"),
    ("Ben", "What a bargain! I sold my old drums in spring, and I miss them every day."),
]
SAID = [text for _, text in TURNS]
CHAT = "\n".join(f"{speaker}: {text}" for speaker, text in TURNS)
FORMS = {
    "turns": CHAT,
    "one line": CHAT.replace("\n", " "),
    "no speakers": " ".join(SAID),
    "with ids": "\n".join(f"[D1:{at}, 3 May 2021] {text}" for at, text in enumerate(SAID)),
    "headings": "\n\n".join(f"Passage {at}:\n{text}" for at, text in enumerate(SAID)),
    "quoted": "Here is what I found:\n" + "\n".join(f'- "{text}"' for text in SAID),
    "json": json.dumps([{"speaker": speaker, "text": text} for speaker, text in TURNS]),
    "python": str(SAID),
}


def saved(rows):
    Path("answers.json").write_text(json.dumps(rows))
    return "answers.json"


@pytest.mark.parametrize("pasted", FORMS.values(), ids=FORMS)
def test_passages_count_for_nothing_but_an_answer_beside_them_does(pasted):
    assert not check(QUESTION, GOLD, pasted).correct
    assert not check(QUESTION, GOLD, f"{pasted}\nThe answer is a flute.").correct
    assert check(QUESTION, GOLD, f"{pasted}\nThe answer is a cello.").correct
    assert check(QUESTION, GOLD, f"Ines bought a cello.\n{pasted}").correct


def test_one_quotation_is_an_answer_and_so_is_a_dialogue_that_was_asked_for():
    assert check(QUESTION, GOLD, f'She told Ben, "{SAID[0]}"').correct
    assert check("How does the scene open?", CHAT, CHAT).correct


def test_grade_and_score_warn_of_pasted_answers_and_show_accuracy_by_length():
    rows = [
        {"id": at, "question": QUESTION, "gold": GOLD, "answer": answer}
        for at, answer in enumerate(["A cello", "A flute", CHAT, ""])
    ]
    graded = grade(saved(rows), judge="contains")
    for summary in (graded.summary, score(graded.folder).summary):
        lengths = {band: (rate["value"], rate["n"]) for band, rate in summary["lengths"].items()}
        assert lengths == {"1 to 5 words": (0.5, 2), "21 to 100 words": (1, 1)}
        assert any("pasted passages of the source: 1, of which 1" in warning for warning in summary["warnings"])
