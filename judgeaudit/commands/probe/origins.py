"""Where an audit's probes come from: rules over a key, the user's files, or answers that people labelled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from judgeaudit.commands.probe.criteria import criteria_controls, criteria_probes
from judgeaudit.commands.probe.families import Family, load_families
from judgeaudit.commands.probe.probe_set import LABELLED, PEOPLE, ProbeSet, count_eligible, questions_of
from judgeaudit.commands.probe.rules import control_probes, rule_probes
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, join_rows, with_sources
from judgeaudit.formats.attempts import ids_name_rows, questions_from
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.joins import has_other_gold
from judgeaudit.formats.keys import refuse_results_as_key
from judgeaudit.formats.record_files import opening
from judgeaudit.formats.run_folders import SUMMARY
from judgeaudit.formats.values import folded
from judgeaudit.judges import Judge
from judgeaudit.pages import count
from judgeaudit.records import Answer, Case, Expectation, Key, Probe, Question, Results
from judgeaudit.runs.job import Job
from judgeaudit.runs.judges import require_material
from judgeaudit.text.language import seems_english

SAVED_PROBES = "probes.jsonl"

_PLAIN_CONTROLS = ("gold", "abstention")
_KEY_FIELDS = ("rows", "id", "question", "gold", "category", "group", "evidence", "choices")
_BY_A_MODEL = "a model's labels"


@dataclass(frozen=True)
class Origins:
    """An audit's inputs, once they have been read."""

    key: Key | None
    probes: Sequence[Results]
    labelled: Sequence[Results]

    @property
    def subject(self) -> str:
        return self.key.name if self.key else ", ".join(results.name for results in (*self.probes, *self.labelled))


class BroughtRow(NamedTuple):
    """An answer from one of the user's files, with its question."""

    stem: str  # of its file
    question: Question
    answer: Answer

    @property
    def is_outdated(self) -> bool:
        """Whether the row's truth was settled under another gold or wording than the key's."""
        question, answer = self.question, self.answer
        if question.former_text and folded(answer.question) == folded(question.former_text):
            return True
        return has_other_gold(question, answer) or (
            question.unanswerable and any(answer.golds) and not answer.unanswerable
        )


def read_origins(
    job: Job,
    key: Data | None,
    probes: Sequence[Data],
    labelled: Sequence[Data],
    mapping: Mapping[str, str],
    judges: Sequence[Judge],
) -> Origins:
    """Read an audit's inputs. The mapping applies to the user's own probes and labels, or else to the key."""
    if key is None and not probes and not labelled:
        raise InputError("Name a key, as in `judgeaudit probe sample`, or ready-made probes with --probes FILE.")
    files = [_probes_file(name) for name in probes]
    own = [name for name in (*files, *labelled) if not _is_ours(name)]
    if not own:
        key_mapping = mapping
    elif _path(key) and _path(key) in map(_path, own):
        key_mapping = {field: column for field, column in mapping.items() if field in _KEY_FIELDS}
    else:
        key_mapping = {}
    benchmark = None if key is None else job.key(key, key_mapping)
    if benchmark and not own:
        refuse_results_as_key(benchmark)

    def read(name: Data, fields: Mapping[str, str]) -> Results:
        return job.results(name, {} if _is_ours(name) and (own or benchmark) else fields)

    unlabelled = {field: column for field, column in mapping.items() if field != "human" or not labelled}
    origins = Origins(benchmark, [read(name, unlabelled) for name in files], [read(name, mapping) for name in labelled])
    if origins.probes:
        require_material(origins.probes, judges, blank_is_fair=True)
    if origins.labelled:
        require_material(origins.labelled, judges)
    return origins


def gather_probes(
    job: Job, origins: Origins, categories: Sequence[str], families: Sequence[str], seed: int
) -> ProbeSet:
    """Gather every probe that could be put, before any sample is drawn."""
    key = origins.key
    rows = _joined(job, [*origins.probes, *(with_labels(job, results) for results in origins.labelled)], key)
    chosen = choose_categories(key.questions if key else [row.question for row in rows], categories)
    in_probes = sum(len(results.answers) for results in origins.probes)
    brought, outdated = _current(job, rows[:in_probes], chosen, key, "probe")
    labelled, outdated_labels = _current(job, rows[in_probes:], chosen, key, "labelled answer")
    key_questions = chosen if key else None
    if key and not origins.probes and not seems_english(question.text for question in chosen):
        job.notes.append("The key is not in English, so the rules made only the families that need no grammar.")
    if origins.probes:
        whole = _brought_probes(brought, key_questions, seed)
    else:
        whole = _made(key, chosen, seed) if key else ProbeSet([], [], {})
    if origins.labelled:
        real = list(map(labelled_probe, labelled))
        asked = questions_of(real)
        # Any question could have a labelled answer, so too few labels leave an audit open.
        in_key = {**whole.in_key, **dict.fromkeys(LABELLED.values(), len(key_questions or asked))}
        whole = replace(whole, questions=whole.questions or asked, probes=[*whole.probes, *real], in_key=in_key)
    if not whole.probes:
        raise InputError("No probe can be made, since these questions have no golds. Check the key and --map gold.")
    whole = replace(whole, categories=sorted({one.category for one in chosen}), set_aside=outdated + outdated_labels)
    return _of_families(whole, families) if families else whole


def _path(name: object) -> Path | None:
    """Give the path of a file, or None for a table that is given in memory."""
    return Path(name).expanduser() if isinstance(name, str | PathLike) else None


def _probes_file(name: Data) -> Data:
    """The folder of an earlier audit stands for its probes."""
    folder = _path(name)
    if folder and (folder / SUMMARY).is_file() and (folder / SAVED_PROBES).is_file():
        return folder / SAVED_PROBES
    return name


def _is_ours(name: Data) -> bool:
    """Whether a command wrote this folder or this file of probes, whatever it has been named since."""
    path = _path(name)
    if path and path.is_file():
        return path.suffix == ".jsonl" and opening(path).startswith('{"format": ')
    return bool(path and (path / SUMMARY).is_file())


def with_labels(job: Job, results: Results) -> Results:
    """Keep the answers that have a label, and refuse a file that has none."""
    labelled = tuple(answer for answer in results.answers if answer.human is not None)
    if not labelled and any(answer.human_unsure for answer in results.answers):
        raise InputError(
            f"No label in {results.name} could be read as right or wrong. Say what its words mean with --scale, "
            "as in --scale 'Correct Answer=correct,Wrong Answer=wrong'."
        )
    if not labelled:
        raise InputError(f"{results.name} has no labels in a field `human`. Name their column with --map human=COLUMN.")
    if unlabelled := len(results.answers) - len(labelled):
        job.warnings.append(f"{count(unlabelled, 'answer')} of {results.name} had no readable label and stayed out.")
    return results.model_copy(update={"answers": labelled})


def _joined(job: Job, read: Sequence[Results], key: Key | None) -> list[BroughtRow]:
    if key:
        pairs = [pair for results in read for pair in join_rows(results, key)]
    else:  # together, since one id may mean different questions in two files
        answers = [answer for results in read for answer in results.answers]
        if ids_name_rows(answers):
            job.notes.append("The ids name probes, not questions. Probes of one question and gold count once.")
            answers = [replace(answer, id=None) for answer in answers]
        pairs = list(zip(questions_from(answers, many_rows=True), answers, strict=True))
    stems = [results.name for results in read for _ in results.answers]
    return [BroughtRow(stem, *pair) for stem, pair in zip(stems, pairs, strict=True)]


def _current(
    job: Job, rows: Sequence[BroughtRow], chosen: Sequence[Question], key: Key | None, noun: str
) -> tuple[list[BroughtRow], int]:
    """Keep the chosen questions' rows whose truth still holds, and count those that were set aside."""
    categories = {question.category for question in chosen}
    rows = [row for row in rows if row.question.category in categories]
    if key is None:
        return rows, 0
    dropped = {question.id for question in key.dropped}
    current: list[BroughtRow] = []
    outdated: list[BroughtRow] = []
    for row in rows:
        (outdated if row.is_outdated or row.question.id in dropped else current).append(row)
    if outdated:
        why = f"made under other golds or questions than those of {key.name}, such as {outdated[0].question.id}'s"
        if not current:
            raise InputError(f"Every {noun} was {why}. Give the key that they belong to, or no key.")
        job.warnings.append(f"Set aside: {count(len(outdated), noun)} {why}.")
    return current, len(outdated)


def _made(key: Key, questions: Sequence[Question], seed: int) -> ProbeSet:
    """Rules run over the whole key, so that the gate knows how many probes each family could have."""
    with_golds = [question for question in questions if not question.has_criteria_alone]
    probes = rule_probes(with_sources(key, with_golds), key.questions, seed) if with_golds else []
    probes += criteria_probes(questions, key.questions, seed)
    made = Counter(probe.family for probe in probes)
    in_key = {
        name: made[name]
        for name, family in load_families().items()
        if made[name] or (len(with_golds) < len(questions) if family.questions == "criteria" else with_golds)
    }
    return ProbeSet(questions, probes, in_key, made_here=frozenset(in_key))


def _of_families(whole: ProbeSet, names: Sequence[str]) -> ProbeSet:
    """A named family gets every question. Labelled answers stay, and so does a plain control if none is named."""
    known = {plain_name(name): name for name in whole.in_key}
    if unknown := [name for name in names if plain_name(name) not in known]:
        raise InputError(f"There is no family {unknown[0]!r} here. There are {', '.join(known.values())}.")
    named = {known[plain_name(name)] for name in names}
    kept = named | set(LABELLED.values())
    controls = {probe.family for probe in whole.probes if probe.expect == "accept"}
    if not kept & controls:
        kept |= controls.intersection(_PLAIN_CONTROLS) or controls
    return replace(
        whole,
        probes=[probe for probe in whole.probes if probe.family in kept],
        in_key={name: size for name, size in whole.in_key.items() if name in kept},
        made_here=whole.made_here - named,
        left_out=[name for name in whole.in_key if name not in kept],
    )


def _brought_probes(rows: Sequence[BroughtRow], key_questions: Sequence[Question] | None, seed: int) -> ProbeSet:
    """Make probes of the rows. Where they bring no controls, controls are made from their golds."""
    families = load_families()
    probes = [_brought(families, row) for row in rows]
    questions = questions_of(probes)
    saved = {probe.family: row.answer.in_key for probe, row in zip(probes, rows, strict=True)}
    in_key = {}
    for name in saved:
        members = [probe for probe in probes if probe.family == name]
        if len({probe.expect for probe in members}) > 1:
            raise InputError(f"Some probes of the family {name!r} expect accept and some reject. Name them apart.")
        in_key[name] = saved[name] or count_eligible(name, members, key_questions or questions)
    controls = []
    if all(probe.expect == "reject" for probe in probes):
        made_here = [*control_probes(questions, seed), *criteria_controls(questions)]
        controls = [control for control in made_here if control.family not in in_key]
    made = Counter(control.family for control in controls)
    return ProbeSet(questions, [*probes, *controls], in_key | made, made_here=frozenset(made))


def labelled_probe(row: BroughtRow) -> Probe:
    """Make a probe of a real answer, whose truth is its label."""
    expect: Expectation = "accept" if row.answer.human else "reject"
    return _probe(row, LABELLED[expect], expect, _BY_A_MODEL if row.answer.by_a_model else PEOPLE)


def _brought(families: Mapping[str, Family], row: BroughtRow) -> Probe:
    answer = row.answer
    known = families.get((answer.family or "").casefold())
    expect = answer.expect or (known.expect if known else "reject")
    return _probe(row, known.name if known else answer.family or row.stem, expect, answer.made_by)


def _probe(row: BroughtRow, family: str, expect: Expectation, made_by: str | None) -> Probe:
    return Probe(
        question=row.question,
        answer=row.answer.text,
        family=family,
        expect=expect,
        made_by=made_by or f"the file {row.stem}",
        recorded=row.answer.recorded,
        weight=row.answer.weight,
        columns=Case.of(row.question, row.answer).columns,
    )
