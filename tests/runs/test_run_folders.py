import errno
import json
import os

import pytest

import keyfix
from judgeaudit.errors import InputError
from judgeaudit.formats import run_folders
from judgeaudit.formats.stored import SUMMARY_FORMAT


def summary(command="grade", **more):
    return {"format": SUMMARY_FORMAT.version, "command": command, **more}


def fill_the_disk(path):
    path.write_text("half")
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_folder_of_the_users_is_refused(tmp_path):
    (tmp_path / "summary.json").write_text(json.dumps(summary()))
    with pytest.raises(InputError, match="not one of our runs"):
        run_folders.check_destination(tmp_path, "grade")
    with pytest.raises(InputError, match="is a file"):
        run_folders.check_destination(tmp_path / "summary.json", "grade")


def test_a_rerun_replaces_our_files_and_keeps_the_users(tmp_path):
    run_folders.write_run(tmp_path, summary(), {"facts.jsonl": "old"})
    (tmp_path / "notes.txt").write_text("mine")
    run_folders.check_destination(tmp_path, "grade")
    run_folders.write_run(tmp_path, summary(), {"cases.jsonl": "new"})
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"cases.jsonl", "notes.txt", "summary.json"}


def test_a_review_is_built_up_and_never_replaced(tmp_path):
    run_folders.write_run(tmp_path, summary("review push"), {"review.json": "state"})
    run_folders.write_run(tmp_path, summary("review pull"), {"corrections.jsonl": ""})
    assert (tmp_path / "review.json").read_text() == "state"
    with pytest.raises(InputError, match="run of `review pull`"):
        run_folders.check_destination(tmp_path, "grade")


def test_a_full_disk_leaves_the_earlier_run_whole(tmp_path):
    run_folders.write_run(tmp_path, summary(n=1), {"cases.jsonl": '{"id": "old"}\n'})
    with pytest.raises(OSError, match="No space"):
        run_folders.write_run(tmp_path, summary(n=2), {"cases.jsonl": '{"id": "new"}\n', "report.html": fill_the_disk})
    assert run_folders.read_summary(tmp_path)["n"] == 1
    assert run_folders.read_cases(tmp_path) == [{"id": "old"}]


def test_runs_in_the_same_second_get_folders_of_their_own():
    assert len({run_folders.new_folder("grade") for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("written", "message"),
    [(summary(format=99), "Upgrade"), (summary(dry_run=True), "dry run"), (summary("probe"), "run of `probe`")],
)
def test_a_folder_that_cannot_serve_says_why(tmp_path, written, message):
    run_folders.write_run(tmp_path, written, {})
    with pytest.raises(InputError, match=message):
        run_folders.read_summary(tmp_path, "grade")


def test_another_commands_folder_is_refused(tmp_path):
    run_folders.write_run(tmp_path, summary("apply"), {"key.csv": "corrected"})
    with pytest.raises(InputError, match="run of `apply`"):
        run_folders.check_destination(tmp_path, "diff")


def test_a_changed_file_stops_a_rerun_before_it_starts(tmp_path):
    run_folders.write_run(tmp_path, summary("harden"), {"rubric.yaml": "ours"})
    (tmp_path / "rubric.yaml").write_text("mine")
    with pytest.raises(InputError, match=r"your changes to rubric\.yaml"):
        run_folders.check_destination(tmp_path, "harden")


@pytest.mark.parametrize("sheet", ["new", None])
def test_a_filled_sheet_or_an_added_file_in_the_way_is_set_aside(tmp_path, sheet):
    run_folders.write_run(tmp_path, summary("label push"), {"next.xlsx": "blank"})
    for name in ("next.xlsx", "labelled.jsonl", "votes.jsonl"):
        (tmp_path / name).write_text("mine")
    run_folders.check_destination(tmp_path, "label pull")
    [warning] = run_folders.write_run(tmp_path, summary("label pull"), {"next.xlsx": sheet, "labelled.jsonl": "new"})
    assert "labelled.jsonl, next.xlsx" in warning
    assert [path.read_text() for path in (*tmp_path.glob("earlier/*"), tmp_path / "votes.jsonl")] == ["mine"] * 3
    assert (tmp_path / "next.xlsx").exists() == bool(sheet)


def test_a_released_folder_has_no_hashes_and_loses_nothing(tmp_path):
    manifest = {"format": 1, "command": "harden", "files": ["rubric.yaml", "summary.json"]}
    (tmp_path / ".judgeaudit-run").write_text(json.dumps(manifest))
    (tmp_path / "rubric.yaml").write_text("mine")
    (tmp_path / "summary.json").write_text(json.dumps(summary("harden")))
    run_folders.check_destination(tmp_path, "harden")
    os.utime(tmp_path / "summary.json", (0, 0))
    with pytest.raises(InputError, match=r"your changes to rubric\.yaml"):
        run_folders.check_destination(tmp_path, "harden")
    run_folders.write_run(tmp_path, summary("harden"), {"rubric.yaml": "new"})
    assert (tmp_path / "earlier/rubric.yaml").read_text() == "mine"


def test_runs_in_sub_folders_outlive_a_rerun(tmp_path):
    run_folders.claim_folder(tmp_path, "publish")
    for _ in range(2):
        for folder, command in ((tmp_path / "graded", "grade"), (tmp_path, "publish")):
            run_folders.check_destination(tmp_path, "publish")
            run_folders.check_destination(folder, command)
            assert run_folders.write_run(folder, summary(command), {"cases.jsonl": ""}) == []
    assert run_folders.read_summary(tmp_path / "graded", "grade")


def test_a_full_disk_leaves_no_new_folder(tmp_path):
    with pytest.raises(OSError, match="No space"):
        run_folders.write_run(tmp_path / "new", summary("label push"), {"draw.json": fill_the_disk})
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("is_ours", "message"), [(True, "run of `apply`"), (False, "not one of our runs")])
def test_a_folder_is_not_taken_for_a_review_because_it_has_corrections(tmp_path, is_ours, message):
    folder = tmp_path / "taken"
    folder.mkdir()
    (folder / "corrections.jsonl").write_text("")
    if is_ours:
        run_folders.write_run(folder, summary("apply"), {"corrections.jsonl": ""})
    with pytest.raises(InputError, match=message):
        keyfix.review_push("screened", out=folder)
