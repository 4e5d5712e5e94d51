"""What every command shares: noting its inputs, calling models and writing its folder."""

import platform
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, parse_mapping, read_key, read_results, read_systems, run_folders
from judgeaudit.formats.files import Origin, json_lines, require_file, sha256_of
from judgeaudit.formats.keys import cited_texts
from judgeaudit.formats.scales import StatedScale
from judgeaudit.formats.stored import SUMMARY_FORMAT
from judgeaudit.judges import Judge, JudgeId
from judgeaudit.llm import Models
from judgeaudit.llm.options import calls_in
from judgeaudit.llm.tasks import wait_for
from judgeaudit.pages import Report
from judgeaudit.pages.markup import to_html, to_markdown
from judgeaudit.records import Key, Question, Record, Results
from judgeaudit.runs.options import GradingOptions, several
from judgeaudit.runs.run import DONE, INCOMPLETE, NOT_HELD, Row, Run
from judgeaudit.runs.setup import dry_run_report, setup_section
from judgeaudit.stats import SEED

T = TypeVar("T")


class Job:
    """One command under way. Read inputs through it, so that each is hashed and kept safe from `out`."""

    def __init__(self, command: str, given: Mapping[str, object]) -> None:
        self._started = time.monotonic()
        self._command = command
        self.options = options = cast(GradingOptions, given)  # a command takes only some of these
        self.seed = SEED if (seed := options.get("seed")) is None else seed
        if self.seed < 0:
            raise InputError(f"--seed must be 0 or more, not {seed}.")
        self._out = None if (out := options.get("out")) is None else Path(out).expanduser()
        self.mapping = parse_mapping(options.get("map"))
        self.categories = several(options.get("category"))
        self.allow_partial = bool(options.get("allow_partial"))
        self.runs = 1 if (runs := options.get("runs")) is None else runs
        self.models = Models(**calls_in(options))
        self.scale = StatedScale(options.get("scale"), options.get("pass_mark"))
        self._scale_was_used = False
        self._keys: list[Key] = []
        if self._out:
            run_folders.check_destination(self._out, command)
        elif not self.models.dry_run:
            run_folders.check_writable(run_folders.RUNS)
        self.warnings: list[str] = []  # These say what the user should act on.
        self.notes: list[str] = []  # These are routine, and stand at the foot of the report.
        self.setup: dict[str, Any] = {
            "versions": {"judgeaudit": version("judgeaudit"), "python": platform.python_version()},
            "seed": self.seed,
            "judges": [],
            "key": None,
            "inputs": [],
        }

    def key(self, name: Data, mapping: Mapping[str, str] | None = None) -> Key:
        key = read_key(name, mapping)
        self.protect(key.path)
        self._keys.append(key)
        self.setup["key"] = {"name": key.name, "sha256": key.sha256}
        self.warnings += key.warnings
        self._note_columns(f"the key {key.name}", key.columns)
        return key

    def key_for(self, *results: Data | Results) -> Key | None:
        """Read the key that --key names, if any. The sample's systems need none named."""
        key = self.options.get("key")
        if key is None and any(isinstance(one, str) and one.partition(":")[0] == sample.NAME for one in results):
            key = sample.NAME
        try:
            return None if key is None else self.key(key)
        except InputError as error:
            if "--map" not in str(error):
                raise
            raise InputError(f"{error} (--map does not reach --key, so here rename them in the file.)") from error

    def evidence(self, questions: Iterable[Question]) -> dict[str, str]:
        """Return each question's evidence by its id, from the first key that was read, which is the uncorrected one."""
        return cited_texts(self._keys[0], questions) if self._keys else {}

    def results(
        self, given: Data | Results, mapping: Mapping[str, str] | None = None, *, name: str | None = None
    ) -> Results:
        """Read one system's results, unless another command already has, under `name` if one is given."""
        results = given if isinstance(given, Results) else read_results(given, mapping, self.scale)
        return self._noted(results.model_copy(update={"name": name}) if name else results)

    def systems(self, given: Data, mapping: Mapping[str, str]) -> list[Results]:
        """Read every system that one input holds: a file each in a folder, or a name each in a `system` column."""
        return [self._noted(results) for results in read_systems(given, mapping, self.scale)]

    def input(self, given: Data, role: str) -> Origin:
        """Where any other input is. It is noted in the set-up under its `role`."""
        origin = locate(given, role)
        self.protect(origin)
        require_file(origin)
        self.setup[role] = {"name": origin.name, "sha256": sha256_of([origin])}
        return origin

    def _noted(self, results: Results) -> Results:
        self.protect(results.path)
        self._note_columns(results.name, results.columns)
        self.setup["inputs"].append({"name": results.name, "sha256": results.sha256})
        self.warnings += results.warnings
        self._scale_was_used |= any(answer.marks or answer.human_mark is not None for answer in results.answers)
        return results

    def _note_columns(self, name: str, columns: Mapping[str, str]) -> None:
        if columns:
            self.setup.setdefault("columns", {})[name] = dict(columns)

    def judged_by(self, judges: Sequence[Judge]) -> None:
        self.setup["judges"] = [judge.id.model_dump() for judge in judges]
        self._scale_was_used |= any(judge.id.scale for judge in judges)

    def protect(self, path: Origin) -> None:
        if self._out and isinstance(path, Path) and path.resolve().is_relative_to(self._out.resolve()):
            raise InputError(f"--out {self._out} holds the input {path}. Name another folder.")

    def claim(self) -> Path:
        """Make the run's folder now, for a command that puts other runs in it before its own is written."""
        self._out = self._out or run_folders.new_folder(self._command)
        run_folders.claim_folder(self._out, self._command)
        return self._out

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
        files: Mapping[str, run_folders.Content | None] | None = None,
        complete: bool = True,
        held: bool = True,
    ) -> Run:
        """Write the run. `held` is false where a gate or claim that was asked for failed."""
        if self.scale.is_given and not self._scale_was_used:
            self.warnings.append(
                "--scale and --pass-mark had no effect: a scale reads a column of marks, or the replies to a prompt "
                "of your own."
            )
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
            "format": SUMMARY_FORMAT.version,
            "command": self._command,
            **figures,
            "warnings": list(dict.fromkeys([*self.warnings, *self.models.warnings])),
            "notes": list(dict.fromkeys([*figures.get("notes", ()), *self.notes])),
            "setup": self.setup | {"models": self.models.setup},
            "usage": self.models.usage.model_dump() | {"seconds": round(time.monotonic() - self._started, 3)},
        }

    def _write(
        self,
        folder: Path,
        summary: Row,
        cases: Sequence[Row],
        report: Report,
        files: Mapping[str, run_folders.Content | None],
    ) -> Report:
        report = replace(
            report,
            judge=report.judge or ", ".join(JudgeId(**judge).label for judge in summary["setup"]["judges"]),
            sections=[*report.sections, setup_section(summary)],
            warnings=summary["warnings"],
            notes=[*report.notes, *dict.fromkeys(self.notes)],
        )
        pages = {"report.md": to_markdown(report), "report.html": to_html(report)}
        try:
            moved = run_folders.write_run(folder, summary, {run_folders.CASES: json_lines(cases), **pages, **files})
        except OSError as error:
            cause = error.strerror or error
            raise InputError(f"{folder} could not be written ({cause}). Make room, or name another --out.") from error
        return replace(report, warnings=[*report.warnings, *moved])
