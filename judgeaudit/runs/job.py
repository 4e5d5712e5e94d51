"""What every command shares: noting its inputs, calling models, writing its folder and returning a `Run`."""

import asyncio
import platform
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import read_key, read_results, run_folders
from judgeaudit.judges import Judge
from judgeaudit.llm import CallOptions, Models
from judgeaudit.pages import Report
from judgeaudit.pages.markup import to_html, to_markdown
from judgeaudit.records import Key, Record, Results
from judgeaudit.runs.setup import dry_run_report, setup_section
from judgeaudit.stats import SEED

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")
Name = str | Path  # a file, a folder or `sample`
Row = dict[str, Any]

DONE, NOT_HELD, BAD_INPUT, INCOMPLETE = range(4)


@dataclass(frozen=True)
class Run:
    """What a command returns. It unpacks as `summary, cases`."""

    summary: dict[str, Any]  # as in summary.json
    folder: Path | None  # None after a dry run that wrote nothing
    status: int  # the command's exit status
    _rows: Sequence[Row] = field(repr=False)
    _report: Report = field(repr=False)

    @cached_property
    def cases(self) -> "pandas.DataFrame":
        """The lines of cases.jsonl."""
        import pandas

        return pandas.DataFrame(list(self._rows))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.summary, self.cases))


class Job:
    """One command under way. Read inputs through it, so that each is hashed and kept safe from `out`."""

    def __init__(self, command: str, out: Name | None, seed: int = SEED, **calls: Unpack[CallOptions]) -> None:
        if seed < 0:
            raise InputError(f"--seed must be 0 or more, not {seed}.")
        self._started = time.monotonic()
        self._command = command
        self._out = None if out is None else Path(out).expanduser()
        if self._out:
            run_folders.check_destination(self._out, command)
        self.models = Models(**calls)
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

        if not _loop_is_running():
            return asyncio.run(with_models())
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, with_models()).result()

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
        report = dry_run_report(summary)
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
def several(given: Name | Sequence[Name] | None) -> Sequence[Name]: ...
def several(given: Name | Sequence[Name] | None) -> Sequence[Name]:
    """An argument whose flag repeats takes one value or many."""
    if given is None:
        return []
    return [given] if isinstance(given, str | Path) else list(given)


def _loop_is_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
