"""The `card` command."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from judgeaudit.commands.card import disclosure_file
from judgeaudit.commands.card.disclosure import Disclosure
from judgeaudit.commands.card.earlier_runs import EarlierRun, ScoreRun, earlier_run
from judgeaudit.commands.card.evidence import Cases, Evidence
from judgeaudit.commands.card.items import card_sections, summarise_card
from judgeaudit.commands.card.report import card_report
from judgeaudit.errors import InputError
from judgeaudit.formats import join, read_results, with_sources
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.run_folders import CASES, FORMAT, SUMMARY, read_cases, read_summary
from judgeaudit.pages import Report
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import (
    Name,
    RunOptions,
    several,
)
from judgeaudit.runs.run import DONE, Run
from judgeaudit.scoring.accuracy import measure_repeats
from judgeaudit.scoring.costs import measure_spending
from judgeaudit.scoring.grades import as_recorded
from judgeaudit.signatures import with_options
from judgeaudit.stats import question_rate
from judgeaudit.text.tokens import estimate_tokens


@with_options(without=["seed"])
def card(
    runs: Name | Sequence[Name] | None = None,
    *,
    disclosure: Name | None = None,
    baseline: Name | None = None,
    key: Name | None = None,
    init: bool = False,
    gate: bool = False,
    **options: Unpack[RunOptions],
) -> Run:
    """Write the page to publish beside a score: what was measured, what is declared, and what is missing.

    Args:
        runs (RUN…): The folder of one run of `grade` or `score`, and of the runs that bear on it: `probe`, `estimate`,
            `calibrate`, `review pull` and `apply`.
        disclosure (FILE): The file of what you declare. By default, disclosure.toml where there is one.
        baseline (RUN): The graded answers of a model that had the whole source in its prompt.
        key (KEY): The benchmark, from which the size of its sources is measured.
        init: Write a blank disclosure, and stop.
        gate: Exit with status 1 if an item failed, is missing or is not disclosed.

    Returns:
        A `Run`. Its summary has the score, the `items`, and whether each of the `runs` counts. Its cases are those
        behind the score.

    Example:
        judgeaudit.card([judgeaudit.probe("sample", judge="local"), judgeaudit.grade("sample:retrieval")])
    """
    job = Job("card", options)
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
    return job.finish(summary, rows, card_report(summary, sections, evidence), held=summary.complete or not gate)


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
    evidence = Evidence([_read_run(job, folder) for folder in dict.fromkeys(folders)])
    scores = evidence.of(ScoreRun)
    for other in scores[1:]:  # a run of `grade` and the `score` of that run are one score
        first = scores[0]
        if (other.system, other.accuracy) != (first.system, first.accuracy) or not other.graded_like(first):
            raise InputError(
                f"A card is for one score, but {first.folder} and {other.folder} hold two. "
                "Leave one out, or give it as --baseline if it is the full-context baseline."
            )
    return replace(evidence, cases=_cases(scores[0])) if scores else evidence


def _read_run(job: Job, folder: Path, *commands: str) -> EarlierRun:
    run = earlier_run(folder, read_summary(folder, *commands))
    job.protect(folder)
    job.setup["inputs"].append({"name": run.name, "sha256": sha256_of([folder / SUMMARY])})
    return run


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
    baseline = _read_run(job, folder, "grade", "score")
    assert isinstance(baseline, ScoreRun)
    if not (score and score.judge and baseline.graded_like(score) and baseline.accuracy.n):
        raise InputError(
            f"The baseline in {folder} must be graded by the same judge as the score, on the same key and "
            "categories. Run `judgeaudit grade` on both alike, or declare the baseline in the disclosure."
        )
    return baseline


def _largest_source(job: Job, name: Name, evidence: Evidence) -> int | None:
    """In tokens. None where the key holds no sources."""
    key = job.key(name)
    if evidence.key_sha256 and key.sha256 not in evidence.key_versions:
        raise InputError(f"{key.path} is not the key that the score was graded under. Give that one, or no --key.")
    if key.layout == PLAIN:  # its evidence is only a part of the source
        job.warnings.append(f"{key.name} does not hold its sources, so their size cannot be measured.")
        return None
    return max(sum(estimate_tokens(passage.text) for passage in source.passages) for source, _ in with_sources(key))
