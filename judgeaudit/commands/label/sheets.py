"""Labels from filled sheets, or from any table of `id` and `human`."""

from collections.abc import Sequence

from judgeaudit.commands.label.draw import Draw
from judgeaudit.commands.label.labels import LabelVote, load_form
from judgeaudit.crowd.filled_sheets import SheetReader, cell
from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row
from judgeaudit.formats.files import Origin
from judgeaudit.pages import count


def read_sheets(sheets: Sequence[Origin], draw: Draw, warnings: list[str]) -> list[LabelVote]:
    """A label of an answer that was not drawn is passed over: it had no known chance, so it could bias the score."""
    records = {(system.name.casefold(), unit.id): unit.record for system in draw.systems for unit in system.drawn}
    names = [system.name for system in draw.systems]
    passed_over = []

    def find(row: Row) -> str | None:
        id_, system = cell(row, "id"), cell(row, "system")
        if id_.casefold() in draw.pages:
            return id_.casefold()
        if not system and len(names) > 1:
            raise InputError(
                f"{row.where}: {id_!r} is not an id of the blank sheet. If it is a question's, add a column `system`, "
                f"which says whose answer it is: {', '.join(names)}."
            )
        if (record := records.get(((system or names[0]).casefold(), id_))) is None:
            passed_over.append(row)
        return record

    reader = SheetReader(dict.fromkeys(draw.pages, load_form()), warnings, find, if_torn={"human": "cant_tell"})
    votes = list(map(LabelVote.of, reader.read(sheets)))
    if passed_over and not votes:
        raise InputError(
            f"No label is of an answer that was drawn, starting with {passed_over[0].where}. Give a filled copy of "
            f"this draw's sheet, or a table of the questions' ids for {', '.join(names)}."
        )
    if passed_over:
        warnings.append(f"Passed over: {count(len(passed_over), 'label')} of answers that were not drawn.")
    return votes
