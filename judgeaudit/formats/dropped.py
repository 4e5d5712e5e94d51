"""The questions that corrections took out of a key.

They are kept in a file beside it, since the benchmark's own harness would ask any that stayed inside.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats.json_files import read_values
from judgeaudit.formats.run_folders import json_lines
from judgeaudit.records import Question

FORMAT = 1


def dropped_name(key: Path) -> str:
    return f"{key.name}.dropped"


def dropped_lines(questions: Iterable[Question]) -> Iterator[str]:
    return json_lines({"format": FORMAT, "question": question.model_dump(mode="json")} for question in questions)


def read_dropped(key: Path, present: Iterable[Question]) -> tuple[Question, ...]:
    path = key.with_name(dropped_name(key))
    if not path.is_file():
        return ()
    lines = [line for _, line in read_values(path)]
    try:
        if any(line["format"] > FORMAT for line in lines):
            raise InputError(f"{path} is in a format from a later judgeaudit. Upgrade to read it.")
        questions = [Question.model_validate(line["question"]) for line in lines]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged. Apply the corrections again.") from error
    ids = {question.id for question in present}
    return tuple(question for question in questions if question.id not in ids)
