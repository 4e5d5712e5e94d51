"""A screen's folder as a review's input: its key, its ranking, and what it holds against each gold."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, read_key, run_folders
from judgeaudit.records import Key
from keyfix.commands.screen import Opinion, Screened


def read_screen(folder: Path, key: Data | None, categories: Sequence[str]) -> tuple[Key, list[Screened]]:
    """The key that was screened, which `key` names if it has moved, and its questions, most suspect first."""
    noted = run_folders.read_summary(folder, "screen")["key"]
    place = noted["path"] if noted["path"] == sample.NAME else folder / noted["path"]  # most are absolute
    if key is None and not sample.locate(place).exists():
        raise InputError(f"The screened key is no longer at {noted['path']}. Say where it is with --key.")
    screened_key = read_key(place if key is None else key, noted["mapping"])
    if screened_key.sha256 != noted["sha256"]:
        raise InputError(f"{screened_key.path} is not the key as {folder} screened it. Run `keyfix screen` again.")
    try:
        cases = [Screened.model_validate(case) for case in run_folders.read_cases(folder)]
    except ValidationError as error:
        raise InputError(f"{folder / run_folders.CASES} is not as `keyfix screen` wrote it. Run that again.") from error
    seen = {case.id for case in cases}
    questions = choose_categories([question for question in screened_key.questions if question.id in seen], categories)
    wanted = {question.id for question in questions}
    return screened_key, [case for case in cases if case.id in wanted]


def opinion(case: Screened) -> str:
    """For the experts' eyes alone."""
    signals = [f"Screen: {signal.reason}" for signal in case.signals]
    return "\n\n".join([*signals, *(_ruling(vote) for vote in case.council if vote.counts)])


def _ruling(vote: Opinion) -> str:
    details = {"reason": vote.reason, "proposed gold": vote.proposed_gold, "quotation": vote.quotation}
    return "\n".join([f"{vote.member}: {vote.verdict}", *(f"{name}: {text}" for name, text in details.items() if text)])
