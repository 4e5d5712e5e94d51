"""The `review` commands: `push`, `accounts`, `status`, `escalate` and `pull`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judgeaudit.crowd import (
    Place,
    Sent,
    Vote,
    Want,
    admit,
    ask,
    choose_place,
    gather_votes,
    keep_plan,
    kept_setting,
    read_plan,
)
from judgeaudit.errors import InputError
from judgeaudit.formats import Data
from judgeaudit.formats.run_folders import Content, check_destination, read_summary, write_run
from judgeaudit.formats.stored import REVIEW_FORMAT
from judgeaudit.formats.values import some
from judgeaudit.pages import count
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import Name, several
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from judgeaudit.stats import SEED
from keyfix.commands.review.controls import controls_wanted
from keyfix.commands.review.draw import build_review, extend, read_screen
from keyfix.commands.review.plan import REVIEW_FILE, Plan, empty_surveys, holds_review, read_review
from keyfix.commands.review.report import escalate_report, progress_report, push_report
from keyfix.commands.review.residual import sample_needed
from keyfix.commands.review.summary import Escalated, summarise, summarise_push
from keyfix.commands.review.tally import Ballot, ReviewTally, corrections_files
from keyfix.commands.screen import Screened
from keyfix.corrections import FILE

Sheets = Data | Sequence[Data] | None

_VOTES_NEEDED = 3


@with_options()
def review_push(
    screen: Name,
    *,
    dataset: str | None = None,
    workspace: str | None = None,
    top: int | None = None,
    audit: int = 0,
    controls: int | None = None,
    reviewers: int | None = None,
    key: Name | None = None,
    category: str | Sequence[str] | None = None,
    seed: int | None = None,
    out: Name | None = None,
) -> Run:
    """Send a screen's disputed questions, a random sample and controls to reviewers: in Argilla, or as a spreadsheet.

    Pushing again, to the same --out or the same dataset, adds what is new and loses no vote.

    Args:
        screen: The folder of `keyfix screen`.
        dataset (NAME): The Argilla dataset. Without one, a spreadsheet is written.
        workspace (NAME): The reviewers' workspace. By default, it is named as the dataset.
        top (N): Send this many of the most suspect questions. By default, all that are disputed.
        audit (N): Send this many of the others at random, to measure the errors that the screen missed.
        controls (N): How many records of known answer to mix in. By default one in ten, and at least 20.
        reviewers (K): How many people vote on each question. By default, three.
        key (FILE): The key, if it has moved since the screen, or was given as a table.
        category (NAME…): Review this category only. By default, those that were screened.
        seed (S): Seeds the sample, the controls and the order.
        out (DIR): The folder to write. By default, a new one under runs/.

    Returns:
        A `Run`, for the other review commands. Its summary has the `url` or the `sheet`. Its cases are the records.

    Example:
        keyfix.review_push(keyfix.screen("sample"), top=20, audit=30).summary["sheet"]
    """
    for flag, size in {"top": top, "audit": audit, "controls": controls, "reviewers": reviewers}.items():
        if size is not None and size < (least := 1 if flag == "reviewers" else 0):
            raise InputError(f"--{flag} must be {least} or more, not {size}.")
    folder = None if out is None else Path(out).expanduser()
    job = Job("review push", {"out": folder and _report_folder(folder, "push"), "seed": seed or 0})
    job.protect(Path(screen).expanduser())
    earlier = read_review(folder) if folder and holds_review(folder) else None
    place = choose_place(dataset, workspace, earlier.place if earlier else None)
    screened_key, screened = read_screen(Path(screen).expanduser(), key, several(category))
    job.protect(screened_key.path)
    before = _starting_plan(earlier.plan if earlier else None, place, screened_key, reviewers, seed)
    plan = extend(before, screened_key, screened, top, audit, controls)
    if not plan.live:
        raise InputError("The screen disputes no question, so there is nothing to send. Give --top N or --audit N.")
    review = build_review(plan, screened_key, screened, place, earlier)
    crowd, experts = review.surveys()
    votes = gather_votes(job, folder, [crowd, experts], push=True)
    plan = plan.model_copy(update={"looks": plan.looks + _is_further_look(before, plan, votes)})
    review = review.model_copy(update={"plan": plan})
    tally = ReviewTally(review, votes)
    if place:  # The plan goes first, so that a repeat can finish a push that was interrupted.
        keep_plan(crowd, experts, plan.model_dump(mode="json", exclude_defaults=True))
    sent, files = ask(job, crowd, tally.wanted(), folder, left_out=tally.poor, push=True)
    if not place:  # A sheet repeats the records that are still open, and those are not new.
        new = {item.id for item in plan.for_crowd} - {item.id for item in before.live}
        sent = sent.model_copy(update={"added": len(new)})
    job.setup |= {"seed": plan.seed, "key": {"name": review.key_name, "sha256": plan.key_sha256}}
    job.warnings += _cautions(before, plan, screened)
    pushed = summarise_push(plan, sent)
    files = _placed(job, folder, files | {REVIEW_FILE: REVIEW_FORMAT.text(review)})
    return job.finish(pushed, list(map(review.row, plan.live)), push_report(review.key_name, pushed), files=files)


@with_options()
def review_accounts(review: Name, people: Name, *, out: Name | None = None) -> Run:
    """Create reviewers' and experts' Argilla accounts, and give each reviewer a private copy of the dataset.

    Generated passwords go to passwords.csv, which only you can read. An existing account keeps its password.

    Args:
        review: The folder of `review push`.
        people: A file with a username a line, or a table with `username` and, if wanted, `role` and `password`.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`. Its summary lists the `accounts`, and names the file of new `passwords`.

    Example:
        keyfix.review_accounts("review", "people.csv")
    """
    job, tally, target = _count("accounts", review, None, out)
    crowd, experts = tally.review.surveys()
    surveys = [(crowd, tally.wanted()), (replace(experts, pages={}), {})]
    return admit(job, Path(people).expanduser(), target, surveys, tally.poor)


@with_options()
def review_status(review: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Show how far a review has come, and how its reviewers are doing. Nothing on the server is changed.

    Args:
        review: The folder of `review push`.
        sheet (FILE…): One person's filled sheet, as xlsx or CSV. Its votes are recorded, so give it only once.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`. Its summary counts the `decided`, `open` and `tied` questions. Its cases have every vote.

    Example:
        keyfix.review_status("review").summary["open"]
    """
    job, tally, _ = _count("status", review, sheet, out)
    progress = summarise(tally)
    return job.finish(progress, list(map(tally.row, tally.ballots)), progress_report(progress, tally, pulled=False))


@with_options()
def review_escalate(review: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Send the ties to the experts' dataset or sheet, with the votes and the council's opinions.

    Args:
        review: The folder of `review push`.
        sheet (FILE…): One person's filled sheet, as xlsx or CSV. Its votes are recorded, so give it only once.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`. Its summary has how many are `tied`, and the experts' `url` or `sheet`. Its cases are the ties.

    Example:
        keyfix.review_escalate("review").summary["tied"]
    """
    job, tally, target = _count("escalate", review, sheet, out)
    ties = tally.having("tied")
    sent, files = _ask_experts(job, tally, ties, target, escalate=True)
    escalated = Escalated(**dict(sent), tied=len(ties))
    report = escalate_report(escalated, tally)
    return job.finish(escalated, list(map(tally.row, ties)), report, files=_placed(job, target, files))


@with_options()
def review_pull(review: Name, *, sheet: Sheets = None, out: Name | None = None) -> Run:
    """Write corrections.jsonl from what is decided so far, and estimate the errors left in the key.

    Args:
        review: The folder of `review push`.
        sheet (FILE…): One person's filled sheet, as xlsx or CSV. Its votes are recorded, so give it only once.
        out (DIR): The folder to write. By default, the review's own.

    Returns:
        A `Run`, for `apply`. Its summary is that of `review_status`, with the `residual_error_rate`.

    Example:
        keyfix.apply("sample", keyfix.review_pull("review", sheet="filled.xlsx"))
    """
    job, tally, target = _count("pull", review, sheet, out)
    _, sheets = ask(job, tally.review.surveys()[0], tally.wanted(), target, left_out=tally.poor)
    if returned := [ballot for ballot in tally.having("tied") if tally.returned(ballot)]:
        _ask_experts(job, tally, returned, target, escalate=False)
    _placed(job, Path(review).expanduser(), sheets)
    progress, files = summarise(tally), {**sheets, **corrections_files(tally, target, job.warnings)}
    report = progress_report(progress, tally, pulled=True)
    return job.finish(progress, list(map(tally.row, tally.ballots)), report, files=files)


def _count(command: str, name: Name, sheet: Sheets, out: Name | None) -> tuple[Job, ReviewTally, Path]:
    """Open a review and gather its votes. Return the job, the tally and the folder that the command writes to."""
    folder = Path(name).expanduser()
    review = read_review(folder)
    target = folder if out is None else Path(out).expanduser()
    if target.resolve() != folder.resolve() and holds_review(target):
        raise InputError(f"--out {target} holds another review. Name another folder.")
    job = Job(f"review {command}", {"out": _report_folder(target, command), "seed": review.plan.seed})
    job.setup["key"] = {"name": review.key_name, "sha256": review.plan.key_sha256}
    surveys = review.surveys()
    tally = ReviewTally(review, gather_votes(job, folder, surveys, sheet, copy=target if command == "pull" else None))
    if review.place and (kept := read_plan(surveys[0])) and Plan.model_validate(kept).items != review.plan.items:
        job.warnings.append(
            "The dataset has since been pushed to from another folder, and what that added is not counted here. "
            "Use that folder, or push again with this one as --out."
        )
    remedy = "`pull` and `escalate` put it back in their queue" if review.place else "They can mend it in their sheet"
    job.warnings += [
        f"The vote of the expert {expert} leaves {ballot.item.question_id} tied: {why}. {remedy}."
        for ballot in tally.having("tied")
        for expert, why in tally.returned(ballot).items()
    ]
    return job, tally, target


def _ask_experts(
    job: Job, tally: ReviewTally, ties: Sequence[Ballot], folder: Path, escalate: bool
) -> tuple[Sent, dict[str, Content | None]]:
    """Send these ties with the latest votes on them. An expert whose vote settles nothing is asked again."""
    experts = replace(tally.review.surveys()[1], pages={one.item.expert_id: tally.expert_page(one) for one in ties})
    wanted = {one.item.expert_id: Want(0, again=tally.returned(one)) for one in ties}
    return ask(job, experts, wanted, folder, push=escalate)


def _report_folder(folder: Path, command: str) -> Path:
    """Choose where a command reports. After a pull, the others use a subfolder, so that its results stay."""
    if command == "pull" or not (folder / FILE).exists():
        return folder
    if not holds_review(folder):  # Corrections may as well lie in a folder of `apply`, or in one of the user's.
        check_destination(folder, "review")
    return folder / command


def _placed(job: Job, folder: Path | None, files: Mapping[str, Content | None]) -> dict[str, Content | None]:
    """Return files for the job to write. If it reports somewhere else than `folder`, write them there now instead."""
    if folder is None or Path(job.options["out"] or folder).resolve() == folder.resolve():
        return dict(files)
    job.warnings += write_run(folder, read_summary(folder), files)
    return {}


def _starting_plan(own: Plan | None, place: Place | None, key: Key, reviewers: int | None, seed: int | None) -> Plan:
    """Return the server's plan, which must hold all that the folder's does, or else the folder's, or a new one."""
    plan = own
    if place and (kept := read_plan(empty_surveys(place, 1)[0], required=own is None)):
        plan = Plan.model_validate(kept)
        if own and not {item.id for item in own.items} <= {item.id for item in plan.items}:
            raise InputError(f"The dataset {place.dataset} holds another review than --out does. Change one of them.")
    if plan is None:
        return Plan(key_sha256=key.sha256, seed=SEED if seed is None else seed, votes_needed=reviewers or _VOTES_NEEDED)
    kept_setting("reviewers", reviewers, plan.votes_needed, "review")
    kept_setting("seed", seed, plan.seed, "review")
    return plan


def _is_further_look(before: Plan, plan: Plan, votes: Sequence[Vote]) -> bool:
    """Tell whether a sample grew that could have shown the target, after somebody may have seen how it was going."""
    sample = {item.id for item in before.having("audit")}
    if all(item.id in sample for item in plan.having("audit")) or not any(vote.record in sample for vote in votes):
        return False
    return len(sample) >= sample_needed(before.population, before.rest, looks=before.looks)


def _cautions(before: Plan, plan: Plan, screened: Sequence[Screened]) -> Iterator[str]:
    sent = {item.question_id for item in plan.live}
    if unsent := [case.id for case in screened if case.reports and case.id not in sent]:
        yield f"--top leaves out some reported questions: {some(unsent)}. Push again without it to have them decided."
    if changed := len({item.id for item in before.live} - {item.id for item in plan.live}):
        yield f"The key has changed under {count(changed, 'record')}. Votes on the old text no longer count."
    if held := len(plan.live) - len(plan.for_crowd):
        yield f"Reviewers have seen {count(held, 'question')} as controls. `review escalate` sends those to experts."
    controls, wanted = plan.having("control"), controls_wanted(plan)
    planted = sum(item.planted is not None for item in controls)
    if len(controls) < wanted or planted < wanted // 2:
        yield (
            f"Of {count(wanted, 'control')} wanted, {len(controls):,} could be made, {planted:,} of them wrong. They "
            "come from plain questions that are not sent, so a smaller --top or --audit leaves more. A key with no "
            "source gets them only with --controls N."
        )
    if plan.looks > before.looks:
        yield "The sample was enlarged after votes on it came in, so its upper bound is now a stricter one."
