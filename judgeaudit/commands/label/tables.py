"""Labels that come in a plain table, under the user's own ids."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from judgeaudit.commands.label.draw import Draw, Unit
from judgeaudit.commands.label.kinds import Label
from judgeaudit.crowd import Form, cell
from judgeaudit.errors import InputError
from judgeaudit.formats.columns import Row
from judgeaudit.formats.values import folded
from judgeaudit.text.preferences import preference_named


class RecordFinder:
    """Finds the record of a plain table's row by its system and question.

    A label of an answer that was not drawn is passed over. It had no known chance, so it could bias the score. So
    is one in a `repeated` file, which was pulled before, if its answer has changed: it was given to the old one.
    """

    def __init__(self, draw: Draw, form: Form, repeated: Sequence[str]) -> None:
        self._repeated = tuple(repeated)
        self._former = defaultdict[tuple[str, str], set[str]](set)
        for one in draw.earlier:
            for unit in one.units:
                self._former[one.name.casefold(), unit.id].add(unit.record)
        self.stale: set[str] = set()
        self._systems = [system.name for system in draw.systems]
        self._kind, self._form = draw.kind, form
        self._units = {(one.name.casefold(), unit.id): unit for one in draw.systems for unit in one.drawn}
        self._worded = {
            (one.name.casefold(), unit.question, folded(one.rows[unit.id].get("criterion", ""))): unit.id
            for one in draw.systems
            for unit in one.drawn
        }
        self.names = ", ".join(self._systems)
        self.passed_over: list[Row] = []
        self.found = 0

    def __call__(self, row: Row) -> Row | None:
        id_, system = cell(row, "id"), "" if self._kind == "pair" else cell(row, "system")
        if not system and len(self._systems) > 1:
            raise InputError(
                f"{row.where}: {id_!r} is not an id of the blank sheet. If it is a question's, add a column `system`, "
                f"which says whose answer it is: {self.names}."
            )
        name = (system or self._systems[0]).casefold()
        if self._kind == "criterion" and (name, id_) not in self._units and (criterion := cell(row, "criterion")):
            id_ = self._worded.get((name, id_, folded(criterion)), f"{id_}#{criterion}")
        answer = name, id_
        unit = self._units.get(answer)
        record = unit.record if unit else None
        if record is None:
            self.passed_over.append(row)
        self.found += record is not None or answer in self._former
        if record and row.where.startswith(self._repeated) and self._former.get(answer, set()) - {record}:
            self.stale.add(record)
            return None
        return replace(row, cells=row.filled() | {"id": record, "human": self._as_shown(row, unit)}) if unit else None

    def _as_shown(self, row: Row, unit: Unit) -> str:
        """A table names a pair's own side or its system, while a vote is kept for the page, which may swap them."""
        said = cell(row, "human")
        if not unit.systems:
            return said
        named = {folded(system): side for system, side in zip(unit.systems, "ab", strict=True)}
        label = preference_named(said) or self._form.questions[0].label(said) or named.get(folded(said))
        return unit.turned(cast(Label, label)) if label else said
