"""What a release stored must open in every later one. The files in released/ are never rewritten."""

import shutil
from pathlib import Path

import pytest

import judgeaudit
import keyfix
from judgeaudit.commands.card.disclosure import Disclosure, read_disclosure
from judgeaudit.commands.probe.families import read_family
from judgeaudit.config import read_config


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(Path(__file__).parent / "released" / "format-1", tmp_path, dirs_exist_ok=True)


def test_a_graded_run_and_its_facts():
    assert list(judgeaudit.score("graded").cases["outcome"]) == ["correct", "wrong", "wrong", "correct"]
    regraded = judgeaudit.grade("graded", facts="graded/facts.jsonl")
    assert [mark["fact"] for mark in regraded.cases["facts"][2]] == ["A lamp", "a rug"]


def test_saved_probes():
    saved = Path("audit/probes.jsonl").read_text().splitlines()
    assert len(judgeaudit.probe(probes="audit/probes.jsonl", judge="exact").cases) == len(saved)


def test_a_cache(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:33641/v1")  # part of each reply's key
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)  # so that a miss cannot be sent
    summary, _ = judgeaudit.grade(
        "answers.csv", key="key.csv", judge="openai:stand-in", rubric="prompt.txt", cache="cache"
    )
    assert (summary["usage"]["cached"], summary["accuracy"]["value"]) == (4, 0.25)


def test_a_review_and_its_corrections():
    assert keyfix.apply("key.csv", "review/corrections.jsonl").cases["after"][0] == {"gold": "Tomas"}
    summary, _ = keyfix.review_pull("review")
    assert (summary["decided"], summary["open"]) == (4, 0)


def test_a_corrected_key():
    summary, cases = judgeaudit.grade("answers.csv", key="corrected/key.csv", judge="exact")
    assert (list(cases["outcome"]), summary["unmatched"]["removed"]) == (["correct", "correct", "wrong"], 1)


def test_the_second_releases_cache_and_a_rerun_into_its_folder(monkeypatch):
    shutil.copytree(Path(__file__).parent / "released" / "format-2", "second", copy_function=shutil.copyfile)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:33641/v1")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    assert judgeaudit.score("second/graded").summary["accuracy"]["value"] == 1
    earlier = Path("second/graded/summary.json").read_bytes()
    judged = {"judge": "openai:stand-in", "rubric": "prompt.txt", "cache": "second/cache"}
    summary, _ = judgeaudit.grade("answers.csv", key="key.csv", out="second/graded", **judged)
    assert (summary["usage"]["cached"], summary["accuracy"]["value"]) == (4, 1)
    assert Path("second/graded/earlier/summary.json").read_bytes() == earlier


def test_the_files_that_users_edit():
    shutil.copytree(Path(__file__).parent / "released" / "settings-1", ".", dirs_exist_ok=True)
    assert read_config().endpoint("lab").max_tokens == 16000
    assert read_disclosure(Path("disclosure.toml")) == Disclosure()
    assert read_family(Path("vague.yaml")).expect == "reject"
    summary, _ = judgeaudit.grade("answers.csv", key="key.csv", judge="lab:llama3", rubric="strict.yaml", dry_run=True)
    assert summary["usage"]["calls"] == 4
