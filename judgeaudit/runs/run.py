"""What every command returns."""

import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from judgeaudit.errors import InputError
from judgeaudit.pages import Report
from judgeaudit.pages.markup import to_html
from judgeaudit.runs.tables import tables_in

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]

DONE, NOT_HELD, BAD_INPUT, INCOMPLETE = range(4)
_SHOWN = 120  # characters of a run's findings in its repr


@dataclass(frozen=True, repr=False)
class Run:
    """What a command returns. It unpacks as `summary, cases`, and serves as a later command's input."""

    summary: dict[str, Any]  # as in summary.json
    folder: Path | None  # None after a dry run that wrote nothing
    status: int  # the command's exit status
    _rows: Sequence[Row]
    _report: Report
    _home: Path = field(default_factory=Path.cwd)  # a notebook may change its directory before the next command

    @cached_property
    def cases(self) -> "pandas.DataFrame":
        """The lines of cases.jsonl."""
        import pandas

        return pandas.DataFrame(list(self._rows))

    @cached_property
    def tables(self) -> "dict[str, pandas.DataFrame]":
        """The summary's tables by name, such as `systems`, `pairs` and `categories`. A rate is several columns."""
        import pandas

        return {name: pandas.DataFrame(rows) for name, rows in tables_in(self.summary).items()}

    def __iter__(self) -> Iterator[Any]:
        return iter((self.summary, self.cases))

    def __fspath__(self) -> str:
        if self.folder is None:
            raise InputError(f"This run of `{self.summary['command']}` wrote no folder, so it has no results to give.")
        return str(self._home / self.folder)

    def __repr__(self) -> str:
        findings = shorten(" ".join(sentence for _, sentence in self._report.findings), _SHOWN, placeholder="…")
        where = f" in {self.folder}" if self.folder else ""
        return f"<Run of {self.summary['command']}{where}, status {self.status}: {findings}>"

    def _repr_html_(self) -> str:
        """The report, in a frame that keeps its styles and the notebook's apart."""
        page = html.escape(to_html(self._report))
        style = "width: 100%; height: 40em; border: 0; resize: vertical"
        return (
            f'<iframe title="Report" sandbox="allow-scripts allow-downloads" style="{style}" srcdoc="{page}"></iframe>'
        )
