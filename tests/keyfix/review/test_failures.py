"""Whatever is wrong with the set-up, the command says so in one line."""

import socket
import sys

import pytest
from typer.testing import CliRunner

import keyfix
from keyfix.cli import main


def complaint(*arguments):
    result = CliRunner().invoke(main, ["review", *map(str, arguments)])
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    return line


def test_a_missing_extra(screen, monkeypatch):
    monkeypatch.setitem(sys.modules, "argilla", None)
    assert "pip install '.[review]'" in complaint("push", screen, "--dataset", "d")
    assert keyfix.review_push(screen, top=2, controls=0).summary["sheet"] == "review.xlsx"


def test_no_server_named(screen, monkeypatch):
    pytest.importorskip("argilla")
    monkeypatch.delenv("ARGILLA_API_URL", raising=False)
    assert "Set ARGILLA_API_URL" in complaint("push", screen, "--dataset", "d")


def test_a_server_that_is_down(screen, monkeypatch):
    pytest.importorskip("argilla")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ARGILLA_API_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("ARGILLA_API_KEY", "a-secret")
        assert "Start it or correct ARGILLA_API_URL" in complaint("push", screen, "--dataset", "d")


def test_a_wrong_api_key(argilla, screen, monkeypatch):
    monkeypatch.setenv("ARGILLA_API_KEY", "a-secret")
    line = complaint("push", screen, "--dataset", argilla.dataset)
    assert "refused the API key" in line
    assert "a-secret" not in line


def test_an_address_beside_the_servers(argilla, screen, monkeypatch):
    monkeypatch.setenv("ARGILLA_API_URL", f"{argilla.url}/sign-in")
    assert "ARGILLA_API_URL" in complaint("push", screen, "--dataset", argilla.dataset)


def test_a_reviewers_key_and_a_deleted_dataset(argilla, screen, monkeypatch):
    keyfix.review_push(screen, dataset=argilla.dataset, top=2, controls=0, out="review")
    keyfix.review_accounts("review", argilla.people("ana"))
    argilla.call("DELETE", argilla.path())
    assert f"has no dataset {argilla.dataset}" in complaint("pull", "review")
    monkeypatch.setenv("ARGILLA_API_KEY", argilla.key("ana"))
    assert "not an owner" in complaint("pull", "review")


def test_a_folder_that_is_not_a_review(screen):
    assert "keyfix review push" in complaint("pull", screen)
