"""The reports of the `review` commands."""

from collections.abc import Sequence

from judgeaudit.pages import (
    THIS_RUN,
    Browser,
    Card,
    NextStep,
    Report,
    Section,
    Table,
    Text,
    Tone,
    count,
    decimal,
    percent,
    with_interval,
)
from keyfix.commands.review.summary import Escalated, Progress, Pushed
from keyfix.commands.review.tally import FEWEST_CONTROLS, LEAST_ACCURACY, Ballot, ReviewTally, describe

Finding = tuple[Tone, str]


def push_report(key: str, pushed: Pushed) -> Report:
    rows = [
        ["Disputed", f"{pushed.disputed:,}"],
        ["Random sample of the rest", f"{pushed.audit:,}"],
        ["Controls, sound", f"{pushed.controls - pushed.planted:,}"],
        ["Controls, made wrong", f"{pushed.planted:,}"],
    ]
    where = (
        f"`keyfix review accounts` gives each reviewer a private copy of the dataset, which is at {pushed.url}."
        if pushed.url
        else f"Give each reviewer a copy of {pushed.sheet} from the review's folder. The other files reveal controls."
    )
    size = f"{count(pushed.records, 'record')}, {pushed.added:,} of them new"
    findings: list[Finding] = [
        ("neutral", f"The review holds {size}. Each needs {count(pushed.votes_needed, 'vote')}."),
        ("neutral", where),
    ]
    if pushed.sample_needed:
        advice = (
            f"To show that under 1% of the key is still wrong takes --audit {pushed.sample_needed} if the sample holds "
            f"no error, and {pushed.sample_needed_with_one_error} if it holds one. Yours is {pushed.audit:,}."
        )
        findings.append(("good" if pushed.audit >= pushed.sample_needed else "unsure", advice))
    pull = ["keyfix", "review", "pull", THIS_RUN, *([] if pushed.url else ["--sheet", "FILLED.xlsx"])]
    sent = Section("Sent", [Table(["Records", "n"], rows)], terminal=True)
    return Report(f"Review of {key}", findings, [sent], next_step=NextStep("When votes are in", pull))


def escalate_report(escalated: Escalated, tally: ReviewTally) -> Report:
    ties = count(escalated.tied, "tie")
    if not escalated.tied:
        finding = "There is no tie to settle."
    elif escalated.url:
        finding = f"{ties} to settle, {escalated.added:,} of them new. Experts vote at {escalated.url}."
    else:
        finding = f"{ties} to settle. Have an expert fill in a copy of {escalated.sheet}, and pull it in with --sheet."
    sections = _listed("Ties", tally.having("tied"), tally)
    return Report(f"Ties in the review of {tally.review.key_name}", [("neutral", finding)], sections)


def progress_report(progress: Progress, tally: ReviewTally, pulled: bool) -> Report:
    sections = [
        _reviewers(progress),
        _strata(progress),
        *_listed("Corrections", [ballot for ballot in tally.real if ballot.decision.fix], tally),
        *_listed("Ties", tally.having("tied"), tally),
        *_listed("Reports turned down", list(filter(tally.turned_down, tally.having("decided"))), tally),
    ]
    findings = [*_standing(progress, pulled), *_residual(progress)]
    step = NextStep("To correct the key", ["keyfix", "apply", "KEY", THIS_RUN]) if progress.corrections else None
    return Report(f"Review of {tally.review.key_name}", findings, sections, next_step=step if pulled else None)


def _standing(progress: Progress, pulled: bool) -> list[Finding]:
    states = f"{progress.decided:,} decided, {progress.open:,} open, {progress.tied:,} tied"
    made = f"The decisions make {count(progress.corrections, 'correction')}"
    tone: Tone = "good" if progress.decided == progress.sent else "neutral"
    findings = [(tone, f"Of {count(progress.sent, 'question')}: {states}. {made}.")]
    if progress.tied:
        findings.append(("unsure", "Ties wait for an expert: `keyfix review escalate` sends them."))
    if poor := [reviewer.name for reviewer in progress.reviewers if reviewer.excluded]:
        findings.append(("bad", f"The votes of {', '.join(poor)} do not count: they missed too many controls."))
    if progress.open:
        asks = "next.xlsx holds them" if pulled else "`keyfix review pull` puts them in next.xlsx"
        findings.append(("unsure", f"The open questions need further votes, and {asks}."))
    return findings


def _residual(progress: Progress) -> list[Finding]:
    residual, caught, rest = progress.residual_error_rate, progress.planted_caught, progress.strata["rest"]
    scope = "the key" if progress.population == progress.questions else ", ".join(progress.categories_reviewed)
    crowd = (
        f"The crowd caught {round(caught.ends[0] * caught.n):,} of {count(caught.n, 'planted error')}, which is "
        f"{with_interval(caught)}. Errors that it misses are not in the estimate."
        if caught.n
        else "No planted error has been decided, so how many errors the crowd misses is unknown."
    )
    if not residual.n:
        unsampled = rest.questions and not rest.sent
        why = "that takes a random sample (push --audit)" if unsampled else "too little is decided yet"
        return [("unsure", f"The errors left in {scope} cannot be estimated: {why}."), ("neutral", crowd)]
    estimate = f"Errors left in {scope} after these corrections: {with_interval(residual)}."
    estimate += f" That rests on {count(residual.n, 'question')}, {rest.known:,} of them drawn at random."
    if progress.under_one_percent:
        return [("neutral", estimate), ("good", "The whole sample is in, and under 1% is left."), ("neutral", crowd)]
    if rest.sent < progress.sample_needed:
        why = f"it takes a sample of at least {progress.sample_needed:,}, and this one has {rest.sent:,}"
    else:
        why = "the upper bound is not under it" if progress.sample_complete else "some of the sample is not decided"
    return [("neutral", estimate), ("unsure", f"You cannot claim under 1%: {why}."), ("neutral", crowd)]


def _reviewers(progress: Progress) -> Section:
    rows = [
        [
            reviewer.name,
            "expert" if reviewer.expert else "left out" if reviewer.excluded else "counted",
            f"{reviewer.votes:,}",
            f"{reviewer.control_accuracy.n:,}",
            with_interval(reviewer.control_accuracy.model_copy(update={"clustered": None})),  # The plain one decides.
            f"{reviewer.upheld:,}",
        ]
        for reviewer in progress.reviewers
    ]
    table = Table(["Reviewer", "Standing", "Votes", "Controls", "Control accuracy", "Upheld finds"], rows, labels=2)
    agreement = progress.agreement
    notes = [
        f"A reviewer is left out if, after {FEWEST_CONTROLS} or more controls, the whole 95% interval of their "
        f"accuracy on them is under {percent(LEAST_ACCURACY, 0)}.",
        f"Unanimous verdicts: {with_interval(agreement.unanimous)}. Fleiss' kappa: {decimal(agreement.fleiss_kappa)}.",
    ]
    return Section("Reviewers", [table, *map(Text, notes)] if rows else [Text("Nobody has voted yet.")], terminal=True)


def _strata(progress: Progress) -> Section:
    rows = [
        [
            name,
            *(f"{n:,}" for n in (part.questions, part.sent, part.sound, part.mended, part.unmended + part.unknown)),
            f"{decimal(part.errors_left.value, 1)} [{part.errors_left.low:,}, {part.errors_left.high:,}]",
        ]
        for name, part in progress.strata.items()
    ]
    table = Table(
        ["Part of the key", "Questions", "Sent", "Gold stands", "Mended", "Unsettled", "Errors left [95% interval]"],
        rows,
    )
    return Section("Errors left", [table], terminal=True)


def _listed(title: str, ballots: Sequence[Ballot], tally: ReviewTally) -> list[Section]:
    cards = [_card(ballot, tally) for ballot in ballots]
    return [Section(f"{title} ({len(ballots):,})", [Browser(cards)], folded=True)] if ballots else []


def _card(ballot: Ballot, tally: ReviewTally) -> Card:
    question, decision = tally.review.question(ballot.item), ballot.decision
    fix = [f"{name}: {', '.join(new) if isinstance(new, tuple) else new}" for name, new in decision.fix.items()]
    fields = {
        "Gold": question.gold_with_choices,
        "Fix": "\n".join(fix),
        "Tied because": decision.why_tied or "",
        "Votes": "\n\n".join(map(describe, ballot.counted)),
        "Votes left out": "\n\n".join(map(describe, ballot.left_out)),
        "Reported": "\n".join(report.statement for report in tally.review.reports.get(question.id, ())),
        "Passages shown (▶ marks those that the key cites)": tally.review.pages[ballot.item.id]["evidence"],
    }
    return Card(
        question.text_with_choices,
        fields,
        facets={"Category": question.category, "Verdict": decision.verdict or "none"},
        id=question.id,
    )
