"""Votes from sheets that people have filled in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from judgeaudit.crowd.blank_sheets import ID, REVIEWER
from judgeaudit.crowd.forms import Form
from judgeaudit.crowd.votes import FilledForm
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, read_rows, read_table
from judgeaudit.formats.columns import Row, plain_name
from judgeaudit.formats.documents import is_table
from judgeaudit.formats.files import Origin
from judgeaudit.formats.values import as_text
from judgeaudit.pages import count

Finder = Callable[[Row], str | None]  # the record that a row is about, or None for a row to pass over


def sheets_in(given: Sequence[Data]) -> list[Origin]:
    """Each table in memory is another person's, unless it names its reviewer."""
    return [locate(one, f"reviewer-{number}") for number, one in enumerate(given, 1)]


def cell(row: Row, column: str) -> str:
    return " ".join(as_text(row.filled().get(column)).split())


class SheetReader:
    """Reads one command's sheets. `forms` has each record's form, and all of them ask the same questions."""

    def __init__(
        self,
        forms: Mapping[str, Form],
        warnings: list[str],
        find: Finder | None = None,
        if_torn: Mapping[str, str] | None = None,
    ) -> None:
        """`if_torn` is the vote of a person who gave one record two answers, which is otherwise refused."""
        self._forms, self._warnings, self._if_torn = forms, warnings, if_torn
        self._torn: set[tuple[str, str]] = set()
        self._find = find or (lambda row: cell(row, ID).casefold())
        self._form = next(iter(forms.values()))
        self._main = self._form.questions[0].name
        self._seen: dict[tuple[str, str], tuple[dict[str, str], str]] = {}  # by record and person: answers, and where
        self._named_by_stem: dict[tuple[str, str], Origin] = {}

    def read(self, paths: Sequence[Origin]) -> list[FilledForm]:
        distinct = {path.resolve() if isinstance(path, Path) else path: path for path in paths}
        votes = [vote for path in distinct.values() for vote in self._votes(path)]
        if self._torn:
            self._warnings.append(
                f"One person gave two different votes on {count(len(self._torn), 'record')}, such as the same answer "
                "from two systems. Those count as undecided."
            )
        torn = {"answers": dict(self._if_torn or {})}
        return [vote.model_copy(update=torn) if vote.seat in self._torn else vote for vote in votes]

    def _votes(self, path: Origin) -> Iterator[FilledForm]:
        rows = self._rows(path)
        filled = [(row, answers) for row in rows if (answers := self._answers(row))]
        if undecided := [row for row, answers in filled if self._main not in answers]:
            self._warnings.append(
                f"{path} has {count(len(undecided), 'row')} with an entry but no {self._main}, which is no vote. "
                f"The first is row {undecided[0].number}."
            )
        elif not filled:
            self._warnings.append(f"{path} holds no vote.")
        names = {name.casefold(): name for row in rows if (name := cell(row, REVIEWER))}
        for row, answers in filled:
            if self._main in answers and (record := self._find(row)) is not None:
                yield self._vote(row, record, answers, self._reviewer(path, row, record, list(names.values())))

    def _answers(self, row: Row) -> dict[str, str]:
        return self._form.answers({name: as_text(value) for name, value in row.filled().items()})

    def _rows(self, path: Origin) -> list[Row]:
        if is_table(path):
            table = read_table(path, [ID, REVIEWER, *(question.name for question in self._form.questions)])
            rows, columns = table.rows, table.grid[table.header] if table.grid else []
        else:
            rows = read_rows(path)
            columns = [name for row in rows for name in row.cells]
        if missing := [name for name in (ID, self._main) if name not in set(map(plain_name, columns))]:
            raise InputError(
                f"{path} has no `{missing[0]}` column. Give a filled copy of the {self._form.name}'s sheet."
            )
        return rows

    def _reviewer(self, path: Origin, row: Row, record: str, names: Sequence[str]) -> str:
        if len(names) > 1 and not cell(row, REVIEWER):
            raise InputError(f"{row.where}: the sheet names several reviewers, and this row none. Fill in `reviewer`.")
        if names:
            return cell(row, REVIEWER) or names[0]
        other = self._named_by_stem.setdefault((path.stem.casefold(), record), path)
        if other != path:
            raise InputError(
                f"{other} and {path} would both be the reviewer {path.stem}. Give one of them, or name each person in "
                "the `reviewer` column or the file's name."
            )
        return path.stem

    def _vote(self, row: Row, record: str, given: Mapping[str, str], reviewer: str) -> FilledForm:
        if record not in self._forms:
            raise InputError(
                f"{row.where}: the id {cell(row, ID)!r} is not a record of this {self._form.name}. Put back the id "
                f"that the blank sheet has, or give the {self._form.name} that this sheet is from."
            )
        answers = _with_labels_read(given, self._forms[record], row)
        first, where = self._seen.setdefault((record, reviewer.casefold()), (answers, row.where))
        if self._if_torn and first[self._main] != answers[self._main]:
            self._torn.add((record, reviewer.casefold()))
        elif not self._if_torn and first != answers:
            raise InputError(f"{where} and {row.where} are two different votes by {reviewer} on one record. Keep one.")
        return FilledForm(item=record, reviewer=reviewer, answers=answers)


def _with_labels_read(given: Mapping[str, str], form: Form, row: Row) -> dict[str, str]:
    answers = dict(given)
    for question in form.questions:
        if question.labels and question.name in given:
            if (label := question.label(given[question.name])) is None:
                raise InputError(
                    f"{row.where}: {question.name} is {given[question.name]!r}. "
                    f"Write one of {', '.join(question.labels)}."
                )
            answers[question.name] = label
    return answers
