"""Votes from sheets that people have filled in."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.formats import read_table
from judgeaudit.formats.columns import Row, plain_name
from judgeaudit.pages import count
from keyfix.commands.review.blank_sheets import ID, REVIEWER
from keyfix.commands.review.form import Form, Vote, load_form
from keyfix.commands.review.plan import Plan
from keyfix.commands.review.tally import latest


def add_sheets(kept: Sequence[Vote], paths: Sequence[Path], plan: Plan, warnings: list[str]) -> list[Vote]:
    """The kept votes with those of the sheets, which replace what the same person said before of the same record."""
    reader = _SheetReader(plan, warnings)
    new = [vote for path in {path.resolve(): path for path in paths}.values() for vote in reader.votes(path)]
    merged = latest([*kept, *new])
    replaced = Counter(vote.reviewer for vote in set(kept) - set(merged))
    warnings += [f"{name}'s sheet replaced {count(n, 'earlier vote')}." for name, n in sorted(replaced.items())]
    return merged


class _SheetReader:
    def __init__(self, plan: Plan, warnings: list[str]) -> None:
        self._warnings = warnings
        self._forms = {expert: load_form(expert) for expert in (False, True)}
        self._records = {item.id: (item.id, False) for item in plan.items}
        self._records |= {item.expert_id: (item.id, True) for item in plan.items}
        self._seen: dict[tuple[str, str], tuple[dict[str, str], str]] = {}  # by record and person: answers, and where
        self._named_by_stem: dict[tuple[str, str], Path] = {}

    def votes(self, path: Path) -> Iterator[Vote]:
        rows = self._rows(path)
        filled = [(row, answers) for row in rows if (answers := self._forms[True].answers(row.filled()))]
        if undecided := [row for row, answers in filled if "verdict" not in answers]:
            self._warnings.append(
                f"{path} has {count(len(undecided), 'row')} with an entry but no verdict, which is no vote. "
                f"The first is row {undecided[0].number}."
            )
        elif not filled:
            self._warnings.append(f"{path} holds no vote.")
        names = {name.casefold(): name for row in rows if (name := _cell(row, REVIEWER))}
        for row, answers in filled:
            if "verdict" in answers:
                yield self._vote(row, answers, self._reviewer(path, row, list(names.values())))

    def _rows(self, path: Path) -> list[Row]:
        table = read_table(path, [ID, REVIEWER, *(question.name for question in self._forms[True].questions)])
        columns = set(map(plain_name, table.grid[table.header])) if table.grid else set()
        if missing := [name for name in (ID, "verdict") if name not in columns]:
            raise InputError(f"{path} has no `{missing[0]}` column. Give a filled copy of the review's sheet.")
        return table.rows

    def _reviewer(self, path: Path, row: Row, names: Sequence[str]) -> str:
        if len(names) > 1 and not _cell(row, REVIEWER):
            raise InputError(f"{row.where}: the sheet names several reviewers, and this row none. Fill in `reviewer`.")
        if names:
            return _cell(row, REVIEWER) or names[0]
        other = self._named_by_stem.setdefault((path.stem.casefold(), _cell(row, ID).casefold()), path)
        if other != path:
            raise InputError(
                f"{other} and {path} would both be the reviewer {path.stem}. Give one of them, or name each person in "
                "the `reviewer` column or the file's name."
            )
        return path.stem

    def _vote(self, row: Row, given: Mapping[str, str], reviewer: str) -> Vote:
        record = _cell(row, ID).casefold()
        if record not in self._records:
            raise InputError(
                f"{row.where}: the id {_cell(row, ID)!r} is not a record of this review. Put back the id that the "
                "blank sheet has, or give the review that this sheet is from."
            )
        item, expert = self._records[record]
        answers = _with_labels_read(given, self._forms[expert], row)
        first, where = self._seen.setdefault((record, reviewer.casefold()), (answers, row.where))
        if first != answers:
            raise InputError(f"{where} and {row.where} are two different votes by {reviewer} on one record. Keep one.")
        return Vote.model_validate({"item": item, "reviewer": reviewer, "expert": expert, **answers})


def _with_labels_read(given: Mapping[str, str], form: Form, row: Row) -> dict[str, str]:
    answers = dict(given)
    for question in form.questions:
        if question.labels and question.name in given:
            answers[question.name] = given[question.name].casefold()
            if answers[question.name] not in question.labels:
                raise InputError(
                    f"{row.where}: {question.name} is {given[question.name]!r}. "
                    f"Write one of {', '.join(question.labels)}."
                )
    return answers


def _cell(row: Row, column: str) -> str:
    return " ".join(row.filled().get(column, "").split())
