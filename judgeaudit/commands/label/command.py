"""The `label` commands: `push`, `status`, `pull` and `accounts`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from judgeaudit import sample
from judgeaudit.commands.label.batches import Batch, are_pairs, pair_batch, row_of, system_batch
from judgeaudit.commands.label.controls import new_controls
from judgeaudit.commands.label.draw import (
    DRAW_FILE,
    Draw,
    SystemDraw,
    answered,
    arranged,
    choose,
    continued,
    few_differences,
    holds_draw,
    read_draw,
)
from judgeaudit.commands.label.kinds import TERMS, Kind
from judgeaudit.commands.label.pages import Exhibit, check_shown, page_of, question_digest
from judgeaudit.commands.label.report import progress_report, push_report, shortfalls
from judgeaudit.commands.label.summary import labelled_rows, summarise_progress, summarise_push, voted_cases
from judgeaudit.commands.label.tables import RecordFinder
from judgeaudit.commands.label.tally import Tally, survey_of
from judgeaudit.crowd import Sent, admit, ask, choose_place, evidence_of, gather_votes, kept_setting, read_votes
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, locate, read_key
from judgeaudit.formats.files import json_lines, sha256_of
from judgeaudit.formats.run_folders import LABELLED, Content
from judgeaudit.formats.stored import DRAW_FORMAT
from judgeaudit.pages import count
from judgeaudit.records import Answer, Key, Question
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import Name, ResultsOptions, several
from judgeaudit.runs.run import Run
from judgeaudit.runs.systems import System, Systems, each_system, read_systems, require_verdicts
from judgeaudit.scoring.points import led_by_points
from judgeaudit.signatures import with_options
from judgeaudit.stats import SEED

Sheets = Data | Sequence[Data] | None
_Texts = Mapping[str, Exhibit]  # These are one system's, by the units' ids.


@with_options()
def label_push(
    results: Systems,
    *,
    labels: int = 200,
    by_category: bool = False,
    criteria: bool = False,
    only: bool = False,
    reviewers: int | None = None,
    dataset: str | None = None,
    workspace: str | None = None,
    show: str | Sequence[str] | None = None,
    **options: Unpack[ResultsOptions],
) -> Run:
    """Draw graded answers, criteria or pairs, and put them to people, in Argilla or as a spreadsheet.

    Push again to the same --out with more --labels, another system, or a run under a new key or judge. Every label
    that still holds is kept, and people are asked only for what is new.

    Args:
        results (RESULTS…): One or more systems' answers with their verdicts, a run of `pairwise`, or `sample`.
        labels (N): How many to draw in all: of each system's answers or criteria, or of all the pairs together.
        by_category: Draw enough of each category for a score of its own, even if that takes more than --labels.
        criteria: Draw single criteria, to correct `points`. That is the default where questions have no gold.
        only: Set aside the draw's other systems. Their labels are kept for when they return.
        reviewers (K): How many people label each answer. By default, one.
        dataset (NAME): The Argilla dataset. Without one, a spreadsheet is written.
        workspace (NAME): The reviewers' workspace. By default, it is named as the dataset.
        show (COLUMN…): A further column that reviewers must see, such as context.

    Returns:
        A `Run`, for `label_pull` and `estimate`. Its summary has the `margin` that each system's labels should buy,
        and counts as `added` the drawn answers that have no label yet. Its cases are the `system` and `id` of each
        answer drawn.

    Example:
        judgeaudit.label_push("sample:retrieval", labels=60).summary["sheet"]
    """
    for flag, size in {"labels": labels, "reviewers": reviewers}.items():
        if size is not None and size < 1:
            raise InputError(f"--{flag} must be 1 or more, not {size}.")
    folder = None if (out := options.get("out")) is None else Path(out).expanduser()
    seed = options.get("seed")
    before = Draw(seed=SEED if seed is None else seed, votes_needed=reviewers or 1)
    if folder and holds_draw(folder):
        before = read_draw(folder)
    kept_setting("reviewers", reviewers, before.votes_needed, "draw")
    options["seed"] = kept_setting("seed", seed, before.seed, "draw")
    settings = {
        "place": choose_place(dataset, workspace, before.place),
        "by_category": by_category or before.by_category,
    }
    job = Job("label push", options)
    given, key = _read(job, results, criteria or before.kind == "criterion", several(show))
    kind = next(iter(given.values())).kind
    if before.systems and kind != before.kind:
        raise InputError(
            f"{folder} holds a draw of {TERMS[before.kind].plural}, and these are {TERMS[kind].plural}. "
            "Name another folder with --out."
        )

    votes = gather_votes(job, folder, [survey_of(before)], push=True) if folder and before.systems else []
    staying = [system for system in before.systems if system.name in given or not only]
    draw, texts = _drawn(
        before.model_copy(update=settings | {"kind": kind}).with_systems(staying),
        given,
        labels,
        Tally(before, votes).disputed,
    )
    tally = Tally(_with_pages(draw, given, texts, key, several(show)), votes)
    sent, files = _ask(job, tally, folder, push=True)
    pushed = summarise_push(tally, sent)
    job.warnings += shortfalls(pushed)
    cases = [{"system": system.name, **unit.columns()} for system in draw.systems for unit in system.drawn]
    return job.finish(pushed, cases, push_report(pushed, draw.judge), files=files)


@with_options()
def label_status(labels: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Show how many of the drawn answers have a label, and what is still wanted. Sheets are counted but not kept.

    Args:
        labels: The folder of `label push`.
        sheet (FILE…): One person's filled sheet, or any table of `id` and `human` (and `system`, if there are several).
        out (DIR): The folder to write. By default, `status` inside that of the draw.

    Returns:
        A `Run`. Its summary counts each system's labels, and the votes that it is `waiting` for. Its cases are the
        drawn answers with their votes.

    Example:
        judgeaudit.label_status(judgeaudit.label_push("sample:retrieval")).summary["open"]
    """
    job, draw, folder, _ = _open("status", labels, Path(labels, "status") if out is None else out)
    tally = _gather(job, draw, folder, sheet, copy=None)
    progress = summarise_progress(tally)
    return job.finish(progress, list(voted_cases(tally)), progress_report(progress, tally, labels, pulled=False))


@with_options()
def label_pull(labels: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Fetch the labels so far into the draw's folder, and ask for the second looks that they call for.

    While votes are still wanted, the folder holds `next.xlsx` with just those records.

    Args:
        labels: The folder of `label push`.
        sheet (FILE…): One person's filled sheet, or any table of `id` and `human` (and `system`, if there are several).
        out (DIR): A folder for a copy of the draw with its labels. By default, they go into the draw's own.

    Returns:
        A `Run`, for `estimate`, `calibrate`, `probe` and `harden`. Its summary and cases are those of `label_status`.

    Example:
        judgeaudit.label_pull(judgeaudit.label_push("sample:retrieval", labels=60), sheet="sample:labels")
    """
    job, draw, folder, target = _open("pull", labels, labels if out is None else out)
    tally = _gather(job, draw, folder, sheet, copy=target)
    _, files = _ask(job, tally, target, push=False)
    progress = summarise_progress(tally)
    report = progress_report(progress, tally, labels if out is None else out, pulled=True)
    run = job.finish(progress, list(voted_cases(tally)), report, files=files)
    if target.resolve() != folder.resolve():
        label_pull(folder)  # The draw's own folder has the new votes too, so its files must follow them.
    return run


@with_options()
def label_accounts(labels: Name, people: Name, *, out: Name | None = None) -> Run:
    """Create reviewers' Argilla accounts, and give each the records that are still wanted.

    Generated passwords go to passwords.csv, which only you can read. An existing account keeps its password.

    Args:
        labels: The folder of `label push`.
        people: A file with a username a line, or a table with `username` and, if wanted, `password`.
        out (DIR): The folder to write. By default, the draw's own.

    Returns:
        A `Run`. Its summary lists the `accounts`, and names the file of new `passwords`.

    Example:
        judgeaudit.label_accounts("labels", "people.csv")
    """
    job, draw, folder, target = _open("accounts", labels, labels if out is None else out)
    survey = survey_of(draw)
    tally = Tally(draw, gather_votes(job, folder, [survey]) if draw.place else read_votes(folder))
    return admit(job, Path(people).expanduser(), target, [(survey, tally.wanted)], left_out=tally.left_out)


def _read(job: Job, results: Systems, criteria: bool, show: Sequence[str]) -> tuple[dict[str, Batch], Key | None]:
    """Read what is to be drawn from, by name, and refuse what people could not label."""
    if are_pairs(job, results):
        batch = pair_batch(job, results)
        if not any(one.answer.text or one.rival for one in batch.exhibits.values()):
            raise InputError("These pairs have no answers to show. Name their columns with --map answer_a=COLUMN.")
        if show:
            raise InputError("--show does not apply to pairs. Their pages show a column named `context` unasked.")
        return {batch.system.name: batch}, None
    key = job.key_for(*each_system(results))
    given = {name: answered(system) for name, system in read_systems(job, results, key).items()}
    if not given:
        raise InputError("Give one or more systems' graded answers.")
    for system in given.values():
        _check_material(system)
        check_shown(system, show)
    criteria = criteria or any(led_by_points(system.graded) for system in given.values())
    kind: Kind = "criterion" if criteria else "answer"
    return {name: system_batch(name, system, system.graded, kind) for name, system in given.items()}, key


def _check_material(system: System) -> None:
    results = system.results
    require_verdicts(results)
    if not results.has_text:
        raise InputError(f"{results.path} has no answers to show. Name their column with --map answer=COLUMN.")
    if not any(item.question.text or item.question.gold for item in system.graded):
        raise InputError(f"{results.path} has no questions to show. Give --key KEY, or --map question=COLUMN.")


def _drawn(draw: Draw, given: Mapping[str, Batch], labels: int, disputed: set[str]) -> tuple[Draw, dict[str, _Texts]]:
    """Draw from the given systems, and return the draw with the answers whose text is at hand, by system."""
    systems, texts = {system.name: system for system in draw.systems}, dict[str, _Texts]()
    for name, batch in given.items():
        before = draw.closest({(unit.id, unit.record) for unit in batch.system.units}, name)
        systems[name], texts[name] = continued(batch.system, before, disputed), batch.exhibits
    questions = {question_digest(one.question): one.question for own in texts.values() for one in own.values()}
    for name, differing in few_differences(list(systems.values()), labels).items():
        own = systems[name]
        if name in given:
            own = arranged(own, differing, draw.by_category)
            chosen = choose(own, labels, draw.seed)
        else:
            texts[name] = _recalled(own, differing, questions)
            own, chosen = arranged(own, texts[name], by_category=False), texts[name].keys() - own.rows.keys()
        rows = {
            unit.id: row_of(unit, texts[name][unit.id])
            for unit in own.units
            if unit.id in chosen and unit.id in texts[name]
        }
        systems[name] = own.model_copy(update={"rows": own.rows | rows})
    return draw.with_systems(systems.values()), texts


def _recalled(system: SystemDraw, ids: set[str], questions: Mapping[str, Question]) -> _Texts:
    """Rebuild answers of a system that an earlier push gave, with the questions of this one.

    An answer with no gold cannot be rebuilt, since its page shows what the system was given.
    """
    return {
        unit.id: Exhibit(question, Answer(text=unit.answer, where=system.name, recorded=(unit.accepted,)))
        for unit in system.units
        if unit.id in ids
        and unit.answer is not None
        and (question := questions.get(unit.asked or ""))
        and question.gold
    }


def _with_pages(
    draw: Draw, given: Mapping[str, Batch], texts: Mapping[str, _Texts], key: Key | None, show: Sequence[str]
) -> Draw:
    """Add the pages of the drawn answers, and mix controls in among them."""
    units = ((given[one.name].exhibits, unit) for one in draw.systems if one.name in given for unit in one.units)
    controls = list(new_controls(draw, [(own[unit.id], unit) for own, unit in units if unit.id in own]))
    shown = {control.record: control.exhibit for control in controls}
    for system in draw.systems:
        own = texts[system.name]
        shown |= {unit.record: own[unit.id] for unit in system.drawn if unit.id in own and unit.record not in shown}
    cited = _evidence(given, key, {one.question.id for one in shown.values()})
    pages = {record: page_of(one, cited.get(one.question.id), show) for record, one in shown.items()}
    for record in pages.keys() & draw.pages.keys():  # A push that brings less evidence takes none away.
        pages[record] = max(pages[record], draw.pages[record], key=lambda page: len(page["evidence"]))
    return draw.with_pages(pages, {control.record: control.is_right for control in controls})


def _evidence(given: Mapping[str, Batch], key: Key | None, ids: set[str]) -> dict[str, str]:
    """Fetch the evidence of these questions from the key. Without a key, pages show the evidence that a run carries."""
    if key is None and any(batch.system.grading.key == sample.NAME for batch in given.values()):
        key = read_key(sample.NAME)
    if key is None:
        return {}
    citing = [question for question in key.questions if question.id in ids and question.evidence]
    return {id_: fields["evidence"] for id_, fields in evidence_of(key, citing).items()} if citing else {}


def _open(command: str, labels: Name, out: Name) -> tuple[Job, Draw, Path, Path]:
    folder, target = Path(labels).expanduser(), Path(out).expanduser()
    draw = read_draw(folder)
    if holds_draw(target) and not read_draw(target).pages.keys() <= draw.pages.keys():
        raise InputError(f"--out {target} holds another draw. Name another folder.")
    return Job(f"label {command}", {"out": target, "seed": draw.seed}), draw, folder, target


def _gather(job: Job, draw: Draw, folder: Path, sheet: Sheets, copy: Path | None) -> Tally:
    """Collect the votes. Those in sheets are kept only where there is a folder to `copy` them to."""
    read_before = read_votes(folder)
    files = [origin for one in several(sheet) if isinstance(origin := locate(one, "sheet"), Path) and origin.is_file()]
    pulled = {vote.sha256 for vote in read_before}
    survey = survey_of(draw)
    finder = RecordFinder(draw, survey.form, repeated=[str(file) for file in files if sha256_of([file]) in pulled])
    votes = gather_votes(
        job,
        folder,
        [survey],
        sheet,
        find=finder,
        if_torn={"human": "cant_tell"},
        keep_sheets=bool(copy),
        copy=copy,
    )
    if finder.passed_over and not (finder.found or len(votes) > len(read_before)):
        raise InputError(
            f"{finder.passed_over[0].where} is about an answer that was not drawn, as are all the other rows. Give a "
            f"filled copy of this draw's sheet, or a table with the ids that its cases.jsonl has for {finder.names}."
        )
    if finder.passed_over:
        job.notes.append(f"The tables have {count(len(finder.passed_over), 'label')} of answers that were not drawn.")
    if stale := finder.stale - {vote.record for vote in votes}:
        job.warnings.append(
            f"A table that was pulled before names {count(len(stale), 'answer')} whose gold or text has since changed. "
            "Its old labels do not count for those, so have them labelled anew."
        )
    tally = Tally(draw, votes)
    for name in tally.left_out:
        accuracy = tally.standings[name].accuracy
        job.warnings.append(
            f"{name} got {round((accuracy.value or 0) * accuracy.n)} of {count(accuracy.n, 'control')} right, and is "
            "left out. Their votes are kept but not counted, so somebody else must label those answers."
        )
    return tally


def _ask(job: Job, tally: Tally, folder: Path | None, push: bool) -> tuple[Sent, dict[str, Content | None]]:
    """Ask for the votes that are wanted, and return all the files that follow from the draw and its votes."""
    sent, files = ask(job, survey_of(tally.draw), tally.wanted, folder, left_out=tally.left_out, push=push)
    files[DRAW_FILE] = DRAW_FORMAT.text(tally.draw)
    if (tally.reviewers or not push) and tally.draw.kind != "pair":
        files[LABELLED] = json_lines(list(labelled_rows(tally)))
    return sent, files
