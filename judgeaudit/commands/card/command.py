"""The `card` command."""

import math
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from judgeaudit.commands.card.disclosure import DEFAULT_FILE, Disclosure, read_disclosure, write_blank
from judgeaudit.commands.card.evidence import SCORES, CardEvidence, EarlierRun, ScoredCases
from judgeaudit.commands.card.items import card_sections
from judgeaudit.commands.card.pairs import as_score
from judgeaudit.commands.card.report import card_report, summarise_card, without_folders
from judgeaudit.commands.pairwise import win_rates
from judgeaudit.errors import InputError
from judgeaudit.formats import join, read_results, with_sources
from judgeaudit.formats.files import sha256_of
from judgeaudit.formats.keys import PLAIN
from judgeaudit.formats.pairs import read_pairs
from judgeaudit.formats.run_folders import CASES, SUMMARY, read_cases, read_summary
from judgeaudit.formats.stored import SUMMARY_FORMAT
from judgeaudit.pages import Report
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import Name, RunOptions, several
from judgeaudit.runs.run import DONE, Run
from judgeaudit.scoring.accuracy import measure_repeats
from judgeaudit.scoring.costs import measure_spending
from judgeaudit.scoring.grades import as_recorded
from judgeaudit.scoring.points import measure_points
from judgeaudit.signatures import with_options
from judgeaudit.stats import Rate
from judgeaudit.text.tokens import estimate_tokens

# A card is published, so its cases hold only the fields that the score was made from.
_PUBLISHED = {
    *("id", "question", "gold", "golds", "all_required", "choices", "category", "group", "unanswerable"),
    *("answer", "answers", "outcome", "verdicts", "votes", "mark", "marks", "latency_ms", "tokens", "cost"),
    *("criteria", "points", "question_id", "system_a", "system_b", "answer_a", "answer_b"),
    *("verdict", "swapped", "swapped_votes", "value", "preference"),
}


@with_options(without=["seed"])
def card(
    runs: Name | Sequence[Name] | None = None,
    *,
    system: str | None = None,
    disclosure: Name | None = None,
    baseline: Name | None = None,
    key: Name | None = None,
    init: bool = False,
    gate: bool = False,
    **options: Unpack[RunOptions],
) -> Run:
    """Write the page to publish beside a score: what was measured, what is declared, and what is missing.

    Args:
        runs (RUN…): The folder of one run of `grade`, `score` or `pairwise`, and of the runs that bear on it: `probe`,
            `estimate`, `calibrate`, `review pull` and `apply`.
        system (NAME): The system whose win rate the card states, where a run of `pairwise` has several.
        disclosure (FILE): The file of what you declare. By default, disclosure.toml where there is one.
        baseline (RUN): The graded answers of a model that had the whole source in its prompt.
        key (KEY): The benchmark, from which the size of its sources is measured.
        init: Write a blank disclosure, and stop.
        gate: Exit with status 1 if an item failed, is missing or is not disclosed.

    Returns:
        A `Run`. Its summary has the score, the `items`, and whether each of the `runs` counts. Its cases are those
        behind the score, without your other columns.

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
        return _write_blank(job, named[0] if named else DEFAULT_FILE)
    if not folders:
        raise InputError("Give the --out folders of earlier runs, starting with that of `grade` or `score`.")
    if isinstance(key, str | PathLike) and (Path(key).expanduser() / SUMMARY).is_file():
        folders.append(Path(key).expanduser())  # The folder of `keyfix apply` is a run as well as a key.
    evidence = _gather(job, folders, system)
    graded = evidence.graded
    declared = _read_disclosure(job, named[0] if named else None, graded)
    if baseline:
        evidence = replace(evidence, baseline=_baseline(job, Path(baseline).expanduser(), graded))
    if key:
        evidence = _with_key(job, key, evidence)
    if graded:
        job.setup |= {part: graded["setup"][part] for part in ("seed", "judges", "key")}
    job.warnings = list(map(without_folders, job.warnings))
    sections = card_sections(evidence, declared)
    summary = summarise_card(evidence, sections)
    rows = evidence.cases.rows if evidence.cases else []
    return job.finish(summary, rows, card_report(summary, sections, evidence), held=summary.complete or not gate)


def _write_blank(job: Job, path: Path) -> Run:
    write_blank(path)
    summary = {"command": "card", "disclosure": str(path), "setup": job.setup, "usage": job.models.usage.model_dump()}
    finding = f"Wrote {path}. Fill it in, then run: judgeaudit card RUN…"
    return Run(
        SUMMARY_FORMAT.stamped(summary), None, DONE, [], Report("A blank disclosure", [("neutral", finding)], [])
    )


def _read_disclosure(job: Job, named: Path | None, graded: EarlierRun | None) -> Disclosure:
    path = named or DEFAULT_FILE
    if not named and not path.exists():
        return Disclosure()
    job.protect(path)
    declared = read_disclosure(path)
    job.setup["inputs"].append({"name": path.name, "sha256": sha256_of([path])})
    if graded and (track := graded["setup"].get("track")) and declared.track not in (None, track):
        raise InputError(f"{path} declares the {declared.track} track, but {graded.folder} is on the {track} one.")
    return declared


def _gather(job: Job, folders: Sequence[Path], system: str | None) -> CardEvidence:
    runs = [_read_run(job, folder) for folder in dict.fromkeys(folders)]
    if system and not any(run["command"] == "pairwise" for run in runs):
        raise InputError("--system chooses among the systems of a run of `pairwise`. Give that run, or leave it out.")
    evidence = CardEvidence([as_score(run, system) if run["command"] == "pairwise" else run for run in runs])
    if (first := evidence.graded) is None:
        return evidence
    for other in evidence.of(*SCORES):  # A run of `grade` and the `score` of that run are one score.
        is_equal = (other["system"], other.score.value) == (first["system"], first.score.value)
        if not is_equal or not other.graded_like(first):
            raise InputError(
                f"A card is for one score, but {first.folder} and {other.folder} hold two. "
                "Leave one out, or give it as --baseline if it is the full-context baseline."
            )
    return replace(evidence, cases=_cases(first))


def _read_run(job: Job, folder: Path, *commands: str) -> EarlierRun:
    run = EarlierRun(read_summary(folder, *commands), folder)
    job.protect(folder)
    job.setup["inputs"].append({"name": run.name, "sha256": sha256_of([folder / SUMMARY])})
    return run


def _cases(run: EarlierRun) -> ScoredCases | None:
    """Read the run's lines, or give None unless they add up to its score."""
    if run.score.value is None or not (run.folder / CASES).exists():
        return None
    rows = [{name: value for name, value in row.items() if name in _PUBLISHED} for row in read_cases(run.folder)]
    if run.compares:
        win_rate = win_rates(read_pairs(run.folder).pairs).get(run["system"], Rate())
        cases = ScoredCases(rows, win_rate, run.score_by_category)
    else:
        graded, seed = as_recorded(join(read_results(run.folder), None).pairs), run["setup"]["seed"]
        again, spending = measure_points(graded, seed), measure_spending(graded, seed)
        cases = ScoredCases(rows, again.score, again.score_by_category, measure_repeats(graded), spending)
    return cases if cases.score.n == run.score.n and math.isclose(cases.score.value or 0, run.score.value) else None


def _baseline(job: Job, folder: Path, graded: EarlierRun | None) -> EarlierRun:
    if graded and graded.compares:
        raise InputError("A win rate's baseline is one of its run's systems. Give --baseline to `judgeaudit pairwise`.")
    baseline = _read_run(job, folder, "grade", "score")
    if not (graded and graded.judge and baseline.graded_like(graded) and baseline.score.n):
        raise InputError(
            f"The baseline in {folder} must be graded by the same judge as the score, on the same key and "
            "categories. Run `judgeaudit grade` on both alike, or declare the baseline in the disclosure."
        )
    return baseline


def _with_key(job: Job, name: Name, evidence: CardEvidence) -> CardEvidence:
    """Add the key's layout and, where it holds its sources, the size of the largest in tokens."""
    key = job.key(name)
    if evidence.key_sha256 and key.sha256 not in evidence.key_versions:
        raise InputError(f"{key.path} is not the key that the score was graded under. Give that one, or no --key.")
    if key.layout == PLAIN:  # Its evidence is only a part of the source.
        job.notes.append(f"{key.name} does not hold its sources, so their size cannot be measured.")
        return evidence
    sizes = (sum(estimate_tokens(passage.text) for passage in source.passages) for source, _ in with_sources(key))
    return replace(evidence, layout=key.layout, source_tokens=max(sizes))
