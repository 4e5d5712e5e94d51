"""What every command shares: noting its inputs, calling models, writing its folder and returning a `Run`."""

import html
import platform
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import read_key, read_results, run_folders
from judgeaudit.judges import AnyJudge, Judge
from judgeaudit.llm import CallOptions, Models
from judgeaudit.llm.loops import wait_for
from judgeaudit.pages import Report
from judgeaudit.pages.markup import to_html, to_markdown
from judgeaudit.records import Key, Record, Results
from judgeaudit.runs.setup import dry_run_report, setup_section
from judgeaudit.stats import SEED

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")
Name = str | Path  # a file, a folder, a `Run` or `sample`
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


class Job:
    """One command under way. Read inputs through it, so that each is hashed and kept safe from `out`."""

    def __init__(self, command: str, out: Name | None, seed: int = SEED, **calls: Unpack[CallOptions]) -> None:
        if seed < 0:
            raise InputError(f"--seed must be 0 or more, not {seed}.")
        self._started = time.monotonic()
        self._command = command
        self._out = None if out is None else Path(out).expanduser()
        self.models = Models(**calls)
        if self._out:
            run_folders.check_destination(self._out, command)
        elif not self.models.dry_run:
            run_folders.check_writable(run_folders.RUNS)
        self.warnings: list[str] = []
        self.setup: dict[str, Any] = {
            "versions": {"judgeaudit": version("judgeaudit"), "python": platform.python_version()},
            "seed": seed,
            "judges": [],
            "key": None,
            "inputs": [],
        }

    def key(self, name: Name, mapping: Mapping[str, str] | None = None) -> Key:
        key = read_key(name, mapping)
        self.protect(key.path)
        self.setup["key"] = {"name": key.name, "sha256": key.sha256}
        return key

    def key_for(self, results: Name, key: Name | None) -> Key | None:
        """The key that was named, if any. The sample's systems need none named."""
        if key is None and str(results).partition(":")[0] == sample.NAME:
            key = sample.NAME
        try:
            return None if key is None else self.key(key)
        except InputError as error:
            if "--map" not in str(error):
                raise
            raise InputError(f"{error} (--map does not reach --key, so here rename them in the file.)") from error

    def results(self, name: Name, mapping: Mapping[str, str] | None = None) -> Results:
        results = read_results(name, mapping)
        self.protect(results.path)
        self.setup["inputs"].append({"name": results.name, "sha256": results.sha256})
        self.warnings += results.warnings
        return results

    def judged_by(self, judges: Sequence[Judge]) -> None:
        self.setup["judges"] = [judge.id.model_dump() for judge in judges]

    def protect(self, path: Path) -> None:
        if self._out and path.resolve().is_relative_to(self._out.resolve()):
            raise InputError(f"--out {self._out} holds the input {path}. Name another folder.")

    def wait(self, work: Callable[[], Awaitable[T]]) -> T:
        """Do the part that calls judges or models, once a job, even inside a notebook's running event loop."""

        async def with_models() -> T:
            async with self.models:
                return await work()

        return wait_for(with_models())

    def finish(
        self,
        figures: Record,
        cases: Sequence[Row],
        report: Report,
        *,
        files: Mapping[str, run_folders.Content] | None = None,
        complete: bool = True,
        held: bool = True,
    ) -> Run:
        """Write the run. `held` is false where a gate or claim that was asked for failed."""
        if self.models.dry_run:
            return self._finish_dry_run()
        summary = self._summary(figures.model_dump(mode="json"))
        folder = self._out or run_folders.new_folder(self._command)
        report = self._write(folder, summary, cases, report, files or {})
        complete = complete and not self.models.incomplete
        return Run(summary, folder, (DONE if complete else INCOMPLETE) if held else NOT_HELD, cases, report)

    def _finish_dry_run(self) -> Run:
        summary = self._summary({"dry_run": True})
        report = replace(dry_run_report(summary), warnings=summary["warnings"])
        if self._out is None or (self._out / run_folders.SUMMARY).exists():  # an estimate never replaces a result
            return Run(summary, None, DONE, [], report)
        return Run(summary, self._out, DONE, [], self._write(self._out, summary, [], report, {}))

    def _summary(self, figures: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "format": run_folders.FORMAT,
            "command": self._command,
            **figures,
            "warnings": list(dict.fromkeys([*self.warnings, *self.models.warnings])),
            "setup": self.setup | {"models": self.models.setup},
            "usage": self.models.usage.model_dump() | {"seconds": round(time.monotonic() - self._started, 3)},
        }

    @staticmethod
    def _write(
        folder: Path, summary: Row, cases: Sequence[Row], report: Report, files: Mapping[str, run_folders.Content]
    ) -> Report:
        report = replace(report, sections=[*report.sections, setup_section(summary)], warnings=summary["warnings"])
        pages = {"report.md": to_markdown(report), "report.html": to_html(report)}
        try:
            run_folders.write_run(folder, summary, {run_folders.CASES: run_folders.json_lines(cases), **pages, **files})
        except OSError as error:
            cause = error.strerror or error
            raise InputError(f"{folder} could not be written ({cause}). Make room, or name another --out.") from error
        return report


@overload
def several(given: str | Sequence[str] | None) -> Sequence[str]: ...
@overload
def several(given: Name | Sequence[Name] | None) -> Sequence[Name]: ...  # type: ignore[overload-overlap]
@overload
def several(given: AnyJudge | Sequence[AnyJudge] | None) -> Sequence[AnyJudge]: ...
def several(given: object) -> Sequence[object]:
    """An argument whose flag repeats takes one value or many. A DataFrame or a list of dictionaries is one."""
    if given is None:
        return []
    if isinstance(given, str | Run | Mapping) or not isinstance(given, Iterable) or hasattr(given, "columns"):
        return [given]
    values = list(given)
    return [values] if values and all(isinstance(value, Mapping) for value in values) else values
