"""The `card` command."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from judgeaudit.commands.card import disclosure_file
from judgeaudit.commands.card.disclosure import Disclosure
from judgeaudit.commands.card.evidence import ApplyRun, Cases, EarlierRun, Evidence, ProbeRun, ReviewRun, ScoreRun
from judgeaudit.commands.card.items import card_sections, summarise_card
from judgeaudit.commands.card.report import card_report
from judgeaudit.errors import InputError
from judgeaudit.formats import join, read_results, with_sources
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.gradings import grading_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.run_folders import CASES, FORMAT, SUMMARY, read_cases, read_summary
from judgeaudit.pages import Report
from judgeaudit.runs.job import DONE, Job, Name, Run, several
from judgeaudit.runs.provenance import known
from judgeaudit.scoring.costs import measure_spending
from judgeaudit.scoring.recorded import as_recorded
from judgeaudit.scoring.repeats import measure_repeats
from judgeaudit.stats import question_rate
from judgeaudit.text.size import estimate_tokens

R = TypeVar("R", bound=EarlierRun)

_KINDS: dict[str, type[EarlierRun]] = {
    "grade": ScoreRun,
    "score": ScoreRun,
    "probe": ProbeRun,
    "review pull": ReviewRun,
    "apply": ApplyRun,
}


def card(
    runs: Name | Sequence[Name] | None = None,
    *,
    disclosure: Name | None = None,
    baseline: Name | None = None,
    key: Name | None = None,
    init: bool = False,
    gate: bool = False,
    out: Name | None = None,
) -> Run:
    """Write the page to publish beside a score: each item measured, declared or missing."""
    job = Job("card", out)
    given = [Path(name).expanduser() for name in several(runs)]
    folders = [path for path in given if path.suffix != ".toml"]
    named = [*(Path(name).expanduser() for name in several(disclosure)), *(set(given) - set(folders))]
    if len(named) > 1:
        raise InputError("Give one disclosure.")
    if init:
        return _write_blank(job, named[0] if named else disclosure_file.DEFAULT)
    if not folders:
        raise InputError("Give the --out folders of earlier runs, starting with that of `grade` or `score`.")
    evidence = _gather(job, folders)
    declared = _read_disclosure(job, named[0] if named else None, evidence.score)
    evidence = replace(
        evidence,
        baseline=_baseline(job, Path(baseline).expanduser(), evidence.score) if baseline else None,
        source_tokens=_largest_source(job, key, evidence) if key else None,
    )
    if evidence.score:
        job.setup |= evidence.score.setup.model_dump(include={"seed", "judges", "key"})
    sections = card_sections(evidence, declared)
    summary = summarise_card(evidence, sections)
    rows = evidence.cases.rows if evidence.cases else []
    return job.finish(summary, rows, card_report(summary, sections, evidence.score), held=summary.complete or not gate)


def _write_blank(job: Job, path: Path) -> Run:
    disclosure_file.write_blank(path)
    usage = job.models.usage.model_dump()
    summary = {"format": FORMAT, "command": "card", "disclosure": str(path), "setup": job.setup, "usage": usage}
    finding = f"Wrote {path}. Fill it in, then run `judgeaudit card RUN…`."
    return Run(summary, None, DONE, [], Report("A blank disclosure", [("neutral", finding)], []))


def _read_disclosure(job: Job, named: Path | None, score: ScoreRun | None) -> Disclosure:
    path = named or disclosure_file.DEFAULT
    if not named and not path.exists():
        return Disclosure()
    job.protect(path)
    declared = disclosure_file.read_disclosure(path)
    job.setup["inputs"].append({"name": path.name, "sha256": sha256_of([path])})
    if score and score.setup.track and declared.track not in (None, score.setup.track):
        raise InputError(
            f"{path} declares the {declared.track} track, but {score.folder} is on the {score.setup.track}."
        )
    return declared


def _gather(job: Job, folders: Sequence[Path]) -> Evidence:
    read = []
    for folder in folders:
        summary = read_summary(folder)
        job.protect(folder)
        if kind := _KINDS.get(summary["command"]):
            read.append(_as(kind, folder, summary))
            job.setup["inputs"].append({"name": folder.resolve().name, "sha256": sha256_of([folder / SUMMARY])})
        else:
            job.warnings.append(f"{folder.name} is a run of `{summary['command']}`, which a card does not use.")
    score = _one_score([run for run in read if isinstance(run, ScoreRun)])
    return Evidence(
        score,
        probes=[run for run in read if isinstance(run, ProbeRun)],
        reviews=[run for run in read if isinstance(run, ReviewRun)],
        applies=[run for run in read if isinstance(run, ApplyRun)],
        cases=_cases(score) if score else None,
    )


def _as(kind: type[R], folder: Path, summary: Mapping[str, Any]) -> R:
    try:
        return kind.model_validate({**summary, "folder": folder, "grading": known(grading_of(summary))})
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"The summary in {folder} has no usable {field}. Run its command again.") from error


def _one_score(scores: Sequence[ScoreRun]) -> ScoreRun | None:
    """A run of `grade` and the `score` of that run are one score."""
    for other in scores[1:]:
        first = scores[0]
        if (other.system, other.accuracy) != (first.system, first.accuracy) or not other.graded_like(first):
            raise InputError(
                f"A card is for one score, but {first.folder} and {other.folder} hold two. "
                "Leave one out, or give it as --baseline if it is the full-context baseline."
            )
    return scores[0] if scores else None


def _cases(score: ScoreRun) -> Cases | None:
    """None unless the run's lines give its score."""
    if score.accuracy.value is None or not (score.folder / CASES).exists():
        return None
    graded = as_recorded(join(read_results(score.folder), None).pairs)
    again = question_rate((item.question, item.ruling.share) for item in graded)
    if again.n != score.accuracy.n or not math.isclose(again.value or 0, score.accuracy.value):
        return None
    return Cases(read_cases(score.folder), measure_repeats(graded), measure_spending(graded, score.setup.seed))


def _baseline(job: Job, folder: Path, score: ScoreRun | None) -> ScoreRun:
    job.protect(folder)
    baseline = _as(ScoreRun, folder, read_summary(folder, "grade", "score"))
    if not (score and score.judge and baseline.graded_like(score) and baseline.accuracy.n):
        raise InputError(
            f"The baseline in {folder} must be graded by the same judge as the score, on the same key and "
            "categories. Run `judgeaudit grade` on both alike, or declare the baseline in the disclosure."
        )
    return baseline


def _largest_source(job: Job, name: Name, evidence: Evidence) -> int | None:
    """In tokens. None where the key holds no sources."""
    key, applied = job.key(name), evidence.applied
    alike = {evidence.key_sha256, *([applied.key_sha256, applied.corrected_sha256] if applied else [])}
    if evidence.key_sha256 and key.sha256 not in alike:
        raise InputError(f"{key.path} is not the key that the score was graded under. Give that one, or no --key.")
    if key.layout == PLAIN:  # its evidence is only a part of the source
        job.warnings.append(f"{key.name} does not hold its sources, so their size cannot be measured.")
        return None
    return max(sum(estimate_tokens(passage.text) for passage in source.passages) for source, _ in with_sources(key))
