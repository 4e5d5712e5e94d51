import errno
import json

import pytest

from judgeaudit.errors import InputError
from judgeaudit.formats import run_folders


def summary(command="grade", **more):
    return {"format": run_folders.FORMAT, "command": command, **more}


def test_a_folder_of_the_users_is_refused(tmp_path):
    (tmp_path / "summary.json").write_text(json.dumps(summary()))
    with pytest.raises(InputError, match="not one of our runs"):
        run_folders.check_destination(tmp_path, "grade")
    with pytest.raises(InputError, match="is a file"):
        run_folders.check_destination(tmp_path / "summary.json", "grade")


def test_a_rerun_replaces_our_files_and_keeps_the_users(tmp_path):
    run_folders.write_run(tmp_path, summary("probe"), {"probes.jsonl": "old"})
    (tmp_path / "notes.txt").write_text("mine")
    run_folders.check_destination(tmp_path, "grade")
    run_folders.write_run(tmp_path, summary(), {"cases.jsonl": "new"})
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"cases.jsonl", "notes.txt", "summary.json"}


def test_a_review_is_built_up_and_never_replaced(tmp_path):
    run_folders.write_run(tmp_path, summary("review push"), {"review.json": "state"})
    run_folders.write_run(tmp_path, summary("review pull"), {"corrections.jsonl": ""})
    assert (tmp_path / "review.json").read_text() == "state"
    with pytest.raises(InputError, match="holds a review"):
        run_folders.check_destination(tmp_path, "grade")


def test_a_full_disk_leaves_the_earlier_run_whole(tmp_path):
    def fill_the_disk(path):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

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
