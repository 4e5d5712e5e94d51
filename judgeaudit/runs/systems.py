"""Reading systems' results with the verdicts that came with them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, Joined, join
from judgeaudit.records import Grading, Key, Results
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import several
from judgeaudit.runs.provenance import carried, cautions
from judgeaudit.scoring.grades import Graded, as_recorded

Systems = Data | Sequence[Data] | Mapping[str, Data]

_NAMED_BY_US = re.compile(r"\d{8}-\d{6}-")


@dataclass(frozen=True)
class System:
    results: Results
    grading: Grading  # as far as it is known
    joined: Joined
    graded: list[Graded]


def each_system(given: Systems) -> list[Data]:
    """List the inputs of a command that takes several systems. There, `sample` is all of the sample's."""
    if isinstance(given, Mapping):
        return list(given.values())
    return [name for one in several(given) for name in (sample.SYSTEMS if _is_sample(one) else [one])]


def read_systems(
    job: Job,
    given: Systems,
    key: Key | None,
    pair_up: Callable[[Results, Key | None, Sequence[str], bool], Joined] = join,
) -> dict[str, System]:
    """Read each system's results, under names that differ, in the order given. A dictionary gives the names."""
    categories, allow_partial = job.categories, job.allow_partial
    if isinstance(given, Mapping):
        read = [job.results(one, job.mapping, name=str(name)) for name, one in given.items()]
    else:
        read = [results for one in each_system(given) for results in job.systems(one, job.mapping)]
    systems = {}
    for name, results in zip(_distinct_names(read), read, strict=True):
        joined = pair_up(results.model_copy(update={"name": name}), key, categories, allow_partial)
        job.warnings += joined.warnings
        job.notes += joined.notes
        systems[name] = System(results, carried(results, key, joined, allow_partial), joined, as_recorded(joined.pairs))
        if key and systems[name].grading.key_sha256 not in (None, key.sha256):
            job.warnings.append(
                f"The recorded verdicts of {name} were given under another key than {key.name}. "
                "`keyfix diff` shows what a change of key does to a score."
            )
    job.setup["allow_partial"] = allow_partial
    job.warnings += cautions({name: system.grading for name, system in systems.items()})
    return systems


@contextmanager
def mapped_by(flag: str) -> Iterator[None]:
    """Readers advise `--map`. A command that reads both a key and results has another flag for one of them."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error).replace("--map ", f"{flag} ")) from error


def require_verdicts(results: Results) -> None:
    if any(answer.has_marked_criteria for answer in results.answers):
        return
    if results.needs_scale:
        raise InputError(results.needs_scale)
    if not any(answer.recorded for answer in results.answers):
        if any(answer.criteria for answer in results.answers):
            raise InputError(
                f"No criterion in {results.path} has a mark in a field `met`. Add the marks, or run "
                "`judgeaudit grade` on it and give that run's folder."
            )
        raise InputError(
            f"{results.path} has no recorded verdicts. Name their column with --map verdict=COLUMN, "
            "or run `judgeaudit grade` on it and give that run's folder."
        )


def _is_sample(given: Data) -> bool:
    return isinstance(given, str) and given == sample.NAME


def _distinct_names(systems: Sequence[Results]) -> list[str]:
    """Give each system its own name, or else as much of its path as tells it from its namesakes."""
    names, paths = [results.name for results in systems], [results.path.resolve() for results in systems]
    if twice := [at for at, times in Counter(zip(paths, names, strict=True)).items() if times > 1 and at[0].exists()]:
        raise InputError(f"{twice[0][0]} is given twice. Give each system once.")
    # Rows in memory have no path, and a folder that we named after the time says nothing of its system.
    spellings = [
        _spellings(path) if path.exists() and not _NAMED_BY_US.match(path.name) else [f"{name}-{number}"]
        for number, (name, path) in enumerate(zip(names, paths, strict=True), 1)
    ]
    while len(set(names)) < len(names):
        uses = Counter(names)
        names = [own.pop(0) if own and uses[name] > 1 else name for name, own in zip(names, spellings, strict=True)]
    return names


def _spellings(path: Path) -> list[str]:
    stem = path.name if path.is_dir() else path.stem
    tails = (Path(*path.parts[-depth:]).as_posix() for depth in range(2, len(path.parts) + 1))
    return [stem, f"{path.parent.name}/{stem}", *tails]
