"""Reading systems' results with the verdicts that came with them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats import Joined, join
from judgeaudit.pages import count
from judgeaudit.records import Grading, Key, Results
from judgeaudit.runs.job import Job, Name, several
from judgeaudit.runs.provenance import carried, cautions
from judgeaudit.scoring.grades import Graded
from judgeaudit.scoring.recorded import as_recorded
from judgeaudit.text import words


@dataclass(frozen=True)
class System:
    results: Results
    grading: Grading  # as far as it is known
    joined: Joined
    graded: list[Graded]


def each_system(given: Name | Sequence[Name]) -> list[Name]:
    """Where several systems are taken, `sample` is all of the sample's."""
    return [name for one in several(given) for name in (sample.SYSTEMS if one == sample.NAME else [one])]


def read_systems(
    job: Job,
    names: Sequence[Name],
    key: Key | None,
    mapping: Mapping[str, str],
    categories: Sequence[str],
    allow_partial: bool,
) -> dict[str, System]:
    """By names that differ, in the order given."""
    read = [job.results(name, mapping) for name in names]
    systems = {}
    for name, results in zip(_distinct_names(read), read, strict=True):
        joined = join(results.model_copy(update={"name": name}), key, categories, allow_partial)
        job.warnings += joined.warnings
        systems[name] = System(results, carried(results, key, joined, allow_partial), joined, as_recorded(joined.pairs))
        if key and (sign := _sign_of_another_key(systems[name], key)):
            job.warnings.append(
                f"The recorded verdicts of {name} were given under another key than {key.name}{sign} "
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
    if not any(answer.recorded for answer in results.answers):
        raise InputError(
            f"{results.path} has no recorded verdicts. Name their column with --map verdict=COLUMN, "
            "or run `judgeaudit grade` on it and give that run's folder."
        )


def _sign_of_another_key(system: System, key: Key) -> str | None:
    """The end of a sentence. Our runs name their key; other files may give golds."""
    if system.grading.key_sha256:
        return None if system.grading.key_sha256 == key.sha256 else "."
    differing = [
        question.id
        for question, answer in system.joined.pairs
        if answer and answer.recorded and answer.golds and not question.unanswerable
        if words(" OR ".join(answer.golds)) != words(question.gold)
    ]
    return f": the file differs in {count(len(differing), 'gold')}, such as {differing[0]}'s." if differing else None


def _distinct_names(systems: Sequence[Results]) -> list[str]:
    """A system's own name, or else as much of its path as tells it from its namesakes."""
    paths = [results.path.resolve() for results in systems]
    if twice := [path for path, times in Counter(paths).items() if times > 1]:
        raise InputError(f"{twice[0]} is given twice. Give each system once.")
    names = [results.name for results in systems]
    spellings = [_spellings(path) for path in paths]
    while len(set(names)) < len(names):
        uses = Counter(names)
        names = [own.pop(0) if own and uses[name] > 1 else name for name, own in zip(names, spellings, strict=True)]
    return names


def _spellings(path: Path) -> list[str]:
    stem = path.name if path.is_dir() else path.stem
    tails = (Path(*path.parts[-depth:]).as_posix() for depth in range(2, len(path.parts) + 1))
    return [stem, f"{path.parent.name}/{stem}", *tails]
