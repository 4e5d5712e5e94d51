"""The `review push` command."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from judgeaudit.crowd.blank_sheets import free_name, write_sheet
from judgeaudit.crowd.server import connect
from judgeaudit.crowd.venues import Sent, choose_venue
from judgeaudit.errors import InputError
from judgeaudit.pages import count
from judgeaudit.records import Key
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import (
    Name,
    several,
)
from judgeaudit.runs.run import Run
from judgeaudit.signatures import with_options
from judgeaudit.stats import SEED
from keyfix.commands.review.controls import controls_wanted
from keyfix.commands.review.counts import report_folder
from keyfix.commands.review.extension import PushSizes, build_review, extend
from keyfix.commands.review.folder import Review, holds_review, read_review, read_sheet_votes, write_review
from keyfix.commands.review.form import load_form
from keyfix.commands.review.hosted import Hosted
from keyfix.commands.review.plan import Plan
from keyfix.commands.review.receipts import summarise_push
from keyfix.commands.review.report import push_report
from keyfix.commands.review.screens import opinion, read_screen

_VOTES_NEEDED = 3
_SHEET = "review"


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
    _check_sizes(top=(top, 0), audit=(audit, 0), controls=(controls, 0), reviewers=(reviewers, 1))
    folder = None if out is None else Path(out).expanduser()
    job = Job("review push", {"out": folder and report_folder(folder, "push"), "seed": seed or 0})
    job.protect(Path(screen).expanduser())
    earlier = read_review(folder) if folder and holds_review(folder) else None
    place = choose_venue(dataset, workspace, earlier.place if earlier else None)
    screened_key, screened = read_screen(Path(screen).expanduser(), key, several(category))
    job.protect(screened_key.path)
    with ExitStack() as stack:
        hosted = Hosted(stack.enter_context(connect()), place) if place else None
        so_far = earlier.plan if earlier else None
        before = _starting_plan(hosted.plan_to_extend(so_far) if hosted else so_far, screened_key, reviewers, seed)
        plan = extend(
            before, screened_key, screened, PushSizes(top, audit, controls), _voted_on(before, folder, hosted)
        )
        if not plan.live:
            raise InputError("The screen disputes no question, so there is nothing to send. Give --top N or --audit N.")
        review = build_review(plan, screened_key, {case.id: opinion(case) for case in screened}, place)
        sent = hosted.push(plan, review.pages) if hosted else _by_sheet(before, plan, folder)
    job.setup |= {"seed": plan.seed, "key": {"name": review.key_name, "sha256": plan.key_sha256}}
    job.warnings += _cautions(before, plan)
    return _finish(job, review, sent, folder)


def _check_sizes(**sizes: tuple[int | None, int]) -> None:
    for flag, (size, least) in sizes.items():
        if size is not None and size < least:
            raise InputError(f"--{flag} must be {least} or more, not {size}.")


def _starting_plan(plan: Plan | None, key: Key, reviewers: int | None, seed: int | None) -> Plan:
    if plan is None:
        return Plan(key_sha256=key.sha256, seed=SEED if seed is None else seed, votes_needed=reviewers or _VOTES_NEEDED)
    for flag, given, kept in (("reviewers", reviewers, plan.votes_needed), ("seed", seed, plan.seed)):
        if given not in (None, kept):
            raise InputError(f"This review began with --{flag} {kept}, which cannot change. Leave the flag out.")
    return plan


def _voted_on(plan: Plan, folder: Path | None, hosted: Hosted | None) -> set[str]:
    votes = read_sheet_votes(folder) if folder else []
    if hosted:
        votes += plan.votes(response.filled for poll in hosted.polls(plan) for response in poll.responses)
    return {vote.item for vote in votes}


def _by_sheet(before: Plan, plan: Plan, folder: Path | None) -> Sent:
    new = {item.id for item in plan.for_crowd} - {item.id for item in before.for_crowd}
    return Sent(added=len(new), sheet=free_name(folder, _SHEET, load_form()) if folder else f"{_SHEET}.xlsx")


def _cautions(before: Plan, plan: Plan) -> Iterator[str]:
    if changed := len({item.id for item in before.live} - {item.id for item in plan.live}):
        yield f"The key has changed under {count(changed, 'record')}. Votes on the old text no longer count."
    if held := len(plan.live) - len(plan.for_crowd):
        yield f"Kept for the experts, since the crowd has met them as controls: {count(held, 'question')}."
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


def _finish(job: Job, review: Review, sent: Sent, folder: Path | None) -> Run:
    plan, pushed = review.plan, summarise_push(review.plan, sent)
    run = job.finish(pushed, list(map(review.row, plan.live)), push_report(review.key_name, pushed))
    if folder := folder or run.folder:
        write_review(folder, review)
        if sent.sheet:
            write_sheet(folder / sent.sheet, load_form(), {item.id: review.pages[item.id] for item in plan.for_crowd})
    return run
