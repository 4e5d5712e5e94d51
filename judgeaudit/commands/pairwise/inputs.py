"""The pairs of a run: ready-made ones, or those made from several systems' results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import choose_categories
from judgeaudit.formats.pairs import Pair, PairFile, holds_pairs, read_pairs, with_distinct_ids
from judgeaudit.formats.values import folded, some
from judgeaudit.records import Case
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import several
from judgeaudit.runs.systems import System, Systems, each_system, read_systems


def gather_pairs(job: Job, given: Systems, baseline: str | None) -> tuple[list[Pair], list[PairFile]]:
    """Return the pairs to judge, and the files that they came in if they were ready-made."""
    inputs = list(given.values()) if isinstance(given, Mapping) else several(given)
    if not inputs:
        raise InputError("Give a file of pairs, or the results of two systems or more.")
    inputs = [f"{sample.NAME}:pairs" if isinstance(one, str) and one == sample.NAME else one for one in inputs]
    ready = [holds_pairs(one, job.mapping, alone=len(inputs) == 1) for one in inputs]
    if not any(ready):
        return _from_results(job, given, baseline), []
    if not all(ready):
        raise InputError("Some of these inputs are pairs, and some are one system's results. Give only one kind.")
    files = [_noted(job, read_pairs(one, job.mapping)) for one in inputs]
    if len({file.sha256 for file in files}) < len(files):
        raise InputError("The same pairs are given twice. Give each file once.")
    if job.options.get("key") is not None:
        job.warnings.append("--key had no effect: ready-made pairs bring their own questions and golds.")
    pairs = with_distinct_ids([pair for file in files for pair in file.pairs])
    chosen = {one.category for one in choose_categories([pair.question for pair in pairs], job.categories)}
    pairs = [pair for pair in pairs if pair.question.category in chosen]
    if baseline is not None:
        name = system_named(baseline, systems_in(pairs), "--baseline")
        pairs = [pair for pair in pairs if name in (pair.system_a, pair.system_b)]
    return pairs, files


def systems_in(pairs: Sequence[Pair]) -> list[str]:
    return sorted({name for pair in pairs for name in (pair.system_a, pair.system_b)})


def system_named(name: str, systems: Collection[str], flag: str) -> str:
    """Find the system that a flag names, in any letter case."""
    found = name if name in systems else next((one for one in systems if folded(one) == folded(name)), None)
    if found is None:
        raise InputError(f"{flag} names {name!r}, which is none of these systems: {', '.join(systems)}.")
    return found


def _noted(job: Job, file: PairFile) -> PairFile:
    job.protect(file.origin)
    job.setup["inputs"].append({"name": file.name, "sha256": file.sha256})
    if file.columns:
        job.setup.setdefault("columns", {})[file.name] = dict(file.columns)
    job.warnings += file.warnings
    return file


def _from_results(job: Job, given: Systems, baseline: str | None) -> list[Pair]:
    systems = read_systems(job, given, job.key_for(*each_system(given)))
    if len(systems) < 2:
        raise InputError(f"These are the results of one system, {next(iter(systems))}. Give two systems or more.")
    if silent := [name for name, system in systems.items() if not system.results.has_text]:
        raise InputError(f"{silent[0]} has no answers to judge. Name their column with --map answer=COLUMN.")
    matchups = list(combinations(systems, 2))
    if baseline is not None:
        name = system_named(baseline, systems, "--baseline")
        matchups = [(other, name) for other in systems if other != name]
    pairs = [pair for a, b in matchups for pair in _matchup(job, a, b, systems)]
    if not pairs:
        raise InputError("These systems answer no question in common. Give them the same ids, or give --key.")
    return pairs


def _matchup(job: Job, a: str, b: str, systems: Mapping[str, System]) -> Iterator[Pair]:
    """Pair two systems' answers. A question of the key that one left out is shown to the judge as an empty answer."""
    first, second = ({one.id: (one, answer) for one, answer in systems[name].joined.pairs} for name in (a, b))
    left_out = sorted(first.keys() ^ second.keys())
    for id_ in (id_ for id_ in first if id_ in second):
        (question, answer_a), (other, answer_b) = first[id_], second[id_]
        if folded(question.text) != folded(other.text):
            raise InputError(f"{a} and {b} have different questions under the id {id_}. Give them the same ids.")
        if any(answer and answer.failure for answer in (answer_a, answer_b)):
            left_out.append(id_)
            continue
        pair = Pair(
            id=f"{id_}:{a}:{b}",
            question=question,
            answer_a=answer_a.text if answer_a else "",
            answer_b=answer_b.text if answer_b else "",
            system_a=a,
            system_b=b,
            columns=question.extra,
        )
        if answer_a and answer_b:  # A column in which the two differ would tell the judge about one side alone.
            ours, theirs = Case.of(question, answer_a).columns, Case.of(question, answer_b).columns
            pair = replace(pair, columns={name: cell for name, cell in ours.items() if theirs.get(name) == cell})
        yield pair
    if left_out:
        job.warnings.append(f"Questions that {a} or {b} has no result for make no pair: {some(left_out)}.")
