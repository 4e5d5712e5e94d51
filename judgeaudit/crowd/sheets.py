"""Votes from the sheets that people have filled in: whose they are, and whether each row is what its id says."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from judgeaudit.crowd.surveys import Form, Page, Survey
from judgeaudit.crowd.votes import MODEL, Vote, latest, person
from judgeaudit.crowd.workbooks import CONTINUED, ID, REVIEWER
from judgeaudit.errors import InputError
from judgeaudit.formats import read_rows, read_table
from judgeaudit.formats.columns import Row, plain_name
from judgeaudit.formats.documents import is_table
from judgeaudit.formats.files import Origin, sha256_of
from judgeaudit.formats.values import as_text
from judgeaudit.pages import count

NEXT = "next"  # This is the stem of the sheet that holds what is still wanted.

# This restates a row of the user's own table with a record's id and in its page's terms, or passes it over with None.
Finder = Callable[[Row], Row | None]

_COPY_MARKS = re.compile(r"^copy of |(?: ?\(\d+\)| (?:- )?copy(?: \d+)?)+$", re.IGNORECASE)
_NAME_THEM = "Write the person's name in the sheet's `reviewer` column (once is enough), and pull it again."


def cell(row: Row, column: str) -> str:
    """Return a cell's text, on one line."""
    return " ".join(as_text(row.filled().get(column)).split())


class SheetReader:
    """Reads the sheets of one folder's surveys, which all ask the same questions.

    Args:
        folder: The folder that keeps the votes.
        surveys: The records that a sheet may be about.
        warnings: The list that gets what the user must hear.
        find: Finds the record of a row whose id is not one of ours. Without it, such a row is refused.
        if_torn: The answers that stand for two different votes on one record, which are otherwise refused.
    """

    def __init__(
        self,
        folder: Path,
        surveys: Sequence[Survey],
        warnings: list[str],
        find: Finder | None = None,
        if_torn: Mapping[str, str] | None = None,
    ) -> None:
        self._folder, self._warnings, self._find, self._if_torn = folder.resolve(), warnings, find, if_torn
        self._surveys = {id_: survey for survey in surveys for id_ in survey.pages}
        self._form, self._unnamed = surveys[0].form, surveys[0].sheet
        self._main = self._form.questions[0].name
        self._blank_name = re.compile(rf"({'|'.join([NEXT, *(one.sheet for one in surveys)])})(?:-\d+)?")
        self._texts = {item for one in surveys for page in one.pages.values() for item in _identity(page, one.form)}
        self._seen: dict[tuple[str, str], tuple[dict[str, str], str]] = {}  # Each seat has its answers and its row.

    def read(self, paths: Sequence[Origin], history: Sequence[Vote]) -> list[Vote]:
        """Return the votes that these sheets add to `history`, or change in it."""
        new: list[Vote] = []
        for path in {path.resolve() if isinstance(path, Path) else path: path for path in paths}.values():
            new += self._read_sheet(path, [*history, *new])
        return new

    def _read_sheet(self, path: Origin, history: Sequence[Vote]) -> list[Vote]:
        rows, standing = self._rows(path), {vote.seat: vote for vote in latest(history)}
        names = list({person(name): name for row in rows if (name := cell(row, REVIEWER))}.values())
        given = [(row, self._vote(row, self._reviewer(path, row, names))) for row in self._filled(path, rows)]
        provenance = self._provenance(path)
        found = [(row, vote.model_copy(update=provenance)) for row, vote in given if vote]
        if found and not names and not self._is_own(path, [vote for _, vote in found], history, standing):
            return []
        votes = self._one_a_seat(found)
        new = [vote for vote in votes if vote.seat not in standing or standing[vote.seat].answers != vote.answers]
        if replaced := sum(vote.seat in standing for vote in new):
            self._warnings.append(f"{path} replaced {count(replaced, 'earlier vote')} given under the same name.")
        return new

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

    def _filled(self, path: Origin, rows: Sequence[Row]) -> list[Row]:
        """Keep the rows that hold a vote."""
        touched = [(row, answers) for row in rows if (answers := self._form.answers(_cells(row)))]
        if undecided := [row for row, answers in touched if self._main not in answers]:
            self._warnings.append(
                f"{path} has {count(len(undecided), 'row')} with an entry but no {self._main}, which is no vote. "
                f"The first is row {undecided[0].number}."
            )
        elif not touched:
            self._warnings.append(f"{path} holds no vote.")
        return [row for row, answers in touched if self._main in answers]

    def _reviewer(self, path: Origin, row: Row, names: Sequence[str]) -> str:
        if len(names) > 1 and not cell(row, REVIEWER):
            raise InputError(f"{row.where}: the sheet names several reviewers, and this row none. Fill in `reviewer`.")
        if names:
            return cell(row, REVIEWER) or names[0]
        if person(cell(row, "labelled_by")) == MODEL:
            return f"{MODEL}:{_stem(path)}"
        blank = self._blank_name.fullmatch(person(_stem(path)))
        return _stem(path) if blank is None else blank[1].replace(NEXT, self._unnamed)

    def _provenance(self, path: Origin) -> dict[str, object]:
        """Say when and from where votes came. A file inside the folder goes by its name there, as folders move."""
        if not isinstance(path, Path):
            return {"at": datetime.now(UTC), "origin": str(path)}
        whole = path.resolve()
        origin = whole.relative_to(self._folder) if whole.is_relative_to(self._folder) else whole
        return {"at": datetime.now(UTC), "origin": str(origin), "sha256": sha256_of([path])}

    def _vote(self, row: Row, reviewer: str) -> Vote | None:
        if survey := self._surveys.get(id_ := cell(row, ID).casefold()):
            shown = _shown(row, survey.form)
            self._check_text(row, shown, survey.pages[id_], survey.form)
            return Vote(record=id_, reviewer=reviewer, answers=_answers(row, survey.form), shown=shown)
        if self._find is None:
            raise InputError(
                f"{row.where}: the id {cell(row, ID)!r} is not a record of this {self._form.name}. Put back the id "
                f"that the blank sheet has, or give the {self._form.name} that this sheet is from."
            )
        if (found := self._find(row)) is None:
            return None
        return Vote(record=cell(found, ID), reviewer=reviewer, answers=_answers(found, self._form), source="table")

    def _check_text(self, row: Row, shown: Page, page: Page, form: Form) -> None:
        """Refuse a row that shows another record's text, or none of its own. A spreadsheet may well respell a date."""
        seen = _identity(shown, form)
        foreign = seen - _identity(page, form)
        if page and (foreign & self._texts or (len(foreign) > 1 and foreign == seen)):
            raise InputError(
                f"{row.where}: the {min(foreign)[0]} is not that of the id {cell(row, ID)}, as happens when a sheet is "
                "sorted without its `id` column. Undo the sort, or copy the answers into a blank sheet."
            )

    def _is_own(
        self, path: Origin, votes: Sequence[Vote], history: Sequence[Vote], standing: Mapping[tuple[str, str], Vote]
    ) -> bool:
        """Check a sheet that only its file's name ties to a person. Return False if it is a copy of another."""
        first, stem = votes[0], person(_stem(path))
        twins = [vote for vote in history if first.sha256 and vote.sha256 == first.sha256]
        if twins and all(vote.origin != first.origin for vote in twins):
            self._warnings.append(
                f"{path} is a copy of {twins[0].origin}, so it adds no vote. If it is another person's work, write "
                "their name in its `reviewer` column."
            )
            return False
        others = {record for record, name in standing if name != person(first.reviewer)}
        for vote in votes:
            earlier = standing.get(vote.seat)
            if earlier and not (vote.sha256 and earlier.origin == vote.origin):
                if earlier.answers != vote.answers or (self._blank_name.fullmatch(stem) and earlier.origin):
                    raise InputError(
                        f"{path} names no reviewer, and would replace votes that {vote.reviewer} gave in "
                        f"{earlier.origin or 'an earlier pull'}. {_NAME_THEM}"
                    )
            elif stem == NEXT and vote.record in others:
                raise InputError(f"{path} names no reviewer, so it may be from somebody who has voted. {_NAME_THEM}")
        return True

    def _one_a_seat(self, found: Sequence[tuple[Row, Vote]]) -> list[Vote]:
        """Settle the rows, in this sheet or an earlier one of this pull, in which a person votes on a record again."""
        votes, torn = {}, set()
        for row, vote in found:
            first, where = self._seen.setdefault(vote.seat, (vote.answers, row.where))
            if not self._if_torn and first != vote.answers:
                raise InputError(
                    f"{where} and {row.where} are two different votes by {vote.reviewer} on one record. Keep one."
                )
            if first[self._main] != vote.answers[self._main]:
                torn.add(vote.seat)
            votes[vote.seat] = vote.model_copy(update={"answers": self._if_torn}) if vote.seat in torn else vote
        if torn:
            self._warnings.append(
                f"One person gave two different votes on {count(len(torn), 'record')}, such as the same answer "
                "from two systems. Those count as undecided."
            )
        return list(votes.values())


def _stem(path: Origin) -> str:
    """Return a file's stem without the marks that browsers and file managers give a copy, such as ` (1)`."""
    return _COPY_MARKS.sub("", path.stem) or path.stem


def _cells(row: Row) -> dict[str, str]:
    return {name: as_text(value) for name, value in row.filled().items()}


def _shown(row: Row, form: Form) -> Page:
    """Return the form's fields as the row has them, each joined up if it runs over several columns."""
    shown: Page = {}
    for column, text in _cells(row).items():
        if text and (field := column.partition(f"_{plain_name(CONTINUED)}")[0]) in form.fields:
            shown[field] = shown.get(field, "") + text
    return shown


def _identity(page: Page, form: Form) -> set[tuple[str, str]]:
    """Return the fields that tell one record from another, reduced to what saving a sheet does not change."""
    return {(field, re.sub(r"[\W_]", "", person(text))) for field, text in page.items() if field not in form.background}


def _answers(row: Row, form: Form) -> dict[str, str]:
    answers = form.answers(_cells(row))
    for question in form.questions:
        if question.labels and (written := answers.get(question.name)):
            if (label := question.label(written)) is None:
                raise InputError(
                    f"{row.where}: {question.name} is {written!r}. Write one of {', '.join(question.labels)}."
                )
            answers[question.name] = label
    return answers
