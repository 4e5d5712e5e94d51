"""Probes that users bring, and those that a generator writes, through the command."""

import json
from pathlib import Path

import pytest

from judgeaudit import InputError, calibrate, probe
from tests.standin import serving, verdict


def saved(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def row(id_, about, answer="Nobody"):
    return {"id": id_, "question": f"Who owns boat {about}?", "gold": f"Skipper {about}", "answer": answer}


def sizes(run):
    return {name: family["accepted"]["n"] for name, family in run.summary["audits"][0]["families"].items()}


def test_ids_that_start_again_in_each_file_are_different_questions():
    files = [saved(f"{name}.jsonl", [row(n, f"{name}{n}") for n in range(3)]) for name in "ab"]
    assert sizes(probe(probes=files, judge="exact")) == {
        "a": 3,
        "b": 3,
    } | dict.fromkeys(["gold", "reworded", "cautious", "long-right"], 6)


def test_an_id_for_each_row_does_not_make_two_questions_a_hundred():
    run = probe(probes=saved("mine.jsonl", [row(n, n % 2, f"Cook {n}") for n in range(100)]), judge="contains")
    assert sizes(run)["mine"] == 2
    assert run.summary["audits"][0]["families"]["mine"]["standing"] == "not shown"


def test_a_key_that_repeats_a_few_questions_keeps_them_apart():
    assert sizes(probe(probes=saved("mine.jsonl", [row(n, n % 9) for n in range(10)]), judge="exact"))["mine"] == 10


@pytest.mark.parametrize("command", [calibrate, lambda file, judge: probe(probes=file, judge=judge)])
def test_a_judge_with_nothing_to_read_is_refused(command):
    verdicts = saved("verdicts.jsonl", [{"question": "Who?", "gold": "Ines", "verdict": True, "human": True}])
    with pytest.raises(InputError, match="--map answer="):
        command(verdicts, judge="exact")
    with pytest.raises(InputError, match="--map verdict="):
        command(saved("answers.jsonl", [row(1, 1) | {"human": True}]), judge="recorded")


def test_blank_answers_are_fair_probes():
    assert sizes(probe(probes=saved("blank.jsonl", [row(1, 1, "")]), judge="exact"))["blank"] == 1


def test_a_family_that_fits_few_questions_does_not_block_a_pass_on_the_whole_key():
    def script(call):
        if "You write wrong" in call.system:
            return {"answer": "" if "half of them" in call.system and "boat 0?" not in call.prompt else "A stowaway"}
        if "You check" in call.system:
            return {"reason": "It is.", "verdict": "CORRECT" if "The same" in call.prompt else "WRONG"}
        return {"answer": "The same"} if "You write" in call.system else verdict(call.answer != "A stowaway")

    key = saved("key.jsonl", [row(n, n) for n in range(8)])
    with serving(script):
        run = probe(key, judge="openai:judge", generator="openai:writer", max_fpr=0.4, max_fnr=0.4)
    [audit] = run.summary["audits"]
    assert (audit["verdict"], audit["families"]["partial"]["standing"]) == ("pass", "not shown")
    assert run.summary["coverage"]["partial"]["declined"] == 7


def test_a_built_in_family_is_known_in_any_letter_case():
    run = probe(probes=saved("mine.jsonl", [row(1, 1) | {"family": "Gold"}]), judge="exact")
    assert run.summary["audits"][0]["families"]["gold"]["expect"] == "accept"


def test_a_mapping_reaches_the_users_file_and_not_saved_probes_whatever_their_names():
    key = saved("key.jsonl", [row(1, 1)])
    first = probe(key, judge="exact", out="first")
    own = saved("probes.jsonl", [{"id": 1, "said": "Nobody"}])
    again = probe(key, probes=["first", own], map={"answer": "said"}, judge="exact")
    assert sizes(again) == sizes(first) | {"probes": 1}
