"""What the `review` commands share: where each writes, and how the votes are gathered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from judgeaudit.crowd.filled_sheets import SheetReader, sheets_in
from judgeaudit.crowd.polls import Response
from judgeaudit.crowd.server import connect
from judgeaudit.crowd.votes import with_new_sheets
from judgeaudit.errors import InputError
from judgeaudit.formats import Data
from judgeaudit.formats.files import Origin
from judgeaudit.runs.job import Job
from judgeaudit.runs.options import Name, several
from keyfix import corrections
from keyfix.commands.review.fixes import cited
from keyfix.commands.review.folder import Review, holds_review, read_review, read_sheet_votes, write_sheet_votes
from keyfix.commands.review.form import Vote, load_form
from keyfix.commands.review.hosted import Hosted
from keyfix.commands.review.plan import Plan
from keyfix.commands.review.tally import Tally


@dataclass(frozen=True)
class Count:
    """A review's votes as they stand."""

    tally: Tally
    hosted: Hosted | None  # None where the review is by sheet
    responses: Sequence[Response] = ()

    def return_unfinished(self) -> None:
        if self.hosted:
            seats = {(item.expert_id, vote.reviewer.casefold()) for item, vote in self.tally.unfinished}
            unfinished = [response for response in self.responses if response.filled.seat in seats]
            self.hosted.give_back(unfinished, self.tally.expert_pages())


def report_folder(folder: Path, command: str) -> Path:
    """What `pull` wrote is the review's result, so from then on the other commands report in a folder inside it."""
    return folder / command if command != "pull" and (folder / corrections.FILE).exists() else folder


def open_review(command: str, name: Name, out: Name | None) -> tuple[Job, Review, Path, Path]:
    """The job, the review, its folder, and the folder that the command writes to."""
    folder = Path(name).expanduser()
    review = read_review(folder)
    target = folder if out is None else Path(out).expanduser()
    if target.resolve() != folder.resolve() and holds_review(target):
        raise InputError(f"--out {target} holds another review. Name another folder.")
    job = Job(f"review {command}", {"out": report_folder(target, command), "seed": review.plan.seed})
    job.setup["key"] = {"name": review.key_name, "sha256": review.plan.key_sha256}
    return job, review, folder, target


@contextmanager
def count_votes(
    job: Job, review: Review, folder: Path, sheet: Data | Sequence[Data] | None, reopen: bool = False
) -> Iterator[Count]:
    """Sheets are kept in the review's folder, so they count from now on without being named again.

    `reopen` offers again the records on the server that have lost votes.
    """
    votes = read_sheet_votes(folder)
    if paths := sheets_in(several(sheet)):
        votes = with_new_sheets(votes, _read_sheets(paths, review.plan, job.warnings), job.warnings)
        write_sheet_votes(folder, votes)
    if review.place is None:
        yield Count(_checked(Tally(review, votes), job), None)
        return
    with connect() as server:
        hosted = Hosted(server, review.place)
        hosted.require()
        if hosted.plan and hosted.plan.items != review.plan.items:
            job.warnings.append(
                "The dataset has since been pushed to from another folder, and what that added is not counted here. "
                "Use that folder, or push again with this one as --out."
            )
        names = {id_: item.question_id for item in review.plan.live for id_ in (item.id, item.expert_id)}
        responses = []
        for poll in hosted.polls(review.plan):
            if reopen:
                poll.reopen()
            job.warnings += poll.remarks(folder, names, reopen)
            responses += poll.responses
        forms = [*(form for form in hosted.returned if form.item in names), *(one.filled for one in responses)]
        tally = Tally(review, [*review.plan.votes(forms), *votes])
        yield Count(_checked(tally, job), hosted, responses)


def _read_sheets(paths: Sequence[Origin], plan: Plan, warnings: list[str]) -> list[Vote]:
    forms = dict.fromkeys((item.id for item in plan.items), load_form())
    forms |= dict.fromkeys((item.expert_id for item in plan.items), load_form(expert=True))
    return plan.votes(SheetReader(forms, warnings).read(paths))


def _checked(tally: Tally, job: Job) -> Tally:
    job.warnings += [
        f"{vote.reviewer}'s corrected evidence for {ballot.item.question_id} is not a list of the source's ids, "
        "so it is no fix."
        for ballot in tally.having("tied")
        for vote in ballot.counted
        if cited(vote, tally.review.citable(ballot.item)) is None
    ]
    remedy = (
        "`pull` and `escalate` put it back in their queue" if tally.review.place else "They can add it to the sheet"
    )
    job.warnings += [
        f"The expert {vote.reviewer} voted {vote.verdict} on {item.question_id} with no fix: it stays tied. {remedy}."
        for item, vote in tally.unfinished
    ]
    return tally
