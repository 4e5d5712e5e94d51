import errno
import os
from pathlib import Path

import pytest

from judgeaudit.errors import InputError
from judgeaudit.formats.stored import StoredFormat
from judgeaudit.records import Record

NOTES = StoredFormat((lambda old: {"text": old["note"]}, lambda old: old | {"by": "unknown"}))


class Note(Record):
    text: str
    by: str


def test_lines_of_every_version_are_read_and_added_to():
    path = Path("notes.jsonl")
    path.write_text('{"note": "a"}\n\n{"format": 2, "text": "b"}')
    NOTES.append(path, [Note(text="c", by="Ines")])
    assert [(note.text, note.by) for note in NOTES.read_lines(path, Note)] == [
        ("a", "unknown"),
        ("b", "unknown"),
        ("c", "Ines"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 4}', "Upgrade"),
        ('{"format": "new"}', "whole number"),
        ('{"format": 3', "damaged"),
        ("[1]", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, message):
    Path("note.json").write_text(content)
    with pytest.raises(InputError, match=message):
        NOTES.read(Path("note.json"), Note)


def test_a_full_disk_adds_no_half_line(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = Path("notes.jsonl")
    NOTES.append(path, [Note(text="a", by="Ines")])
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space"):
        NOTES.append(path, [Note(text="b", by="Ines")])
    assert path.read_bytes() == before
