"""The paragraph of methods. Each sentence is made from the figures, and is left out where it would not be true."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from judgeaudit.commands.publish.summary import LabelAccount, PublishedAudit, PublishedKey, PublishSummary
from judgeaudit.pages import count, percent, with_interval
from judgeaudit.runs.provenance import short_hash

VERDICTS = {"pass": "passed", "fail": "failed", "inconclusive": "neither passed nor failed"}

_percent = partial(percent, digits=1)


def methods_paragraph(summary: PublishSummary) -> str:
    sentences = [*_questions(summary), _judge(summary), *audit_sentences(summary.audit)]
    if summary.labelling:
        sentences += [*_labels(summary, summary.labelling), *_checks(summary.labelling)]
        sentences += _estimator(summary, summary.labelling)
    return " ".join([*sentences, *_uncorrected(summary), *_order(summary)])


def key_in_words(key: PublishedKey) -> str:
    """Name the benchmark after its file, unless that is called just `key`, and give its release."""
    name = "the benchmark" if key.name.casefold() == "key" else key.name
    if key.corrections is None:
        return name
    return f"{name}, release {key.release}" if key.release else f"{name}, corrected"


def labellers(account: LabelAccount) -> str:
    """Say who labelled. People are counted and not named, since the page is public."""
    names = [name.partition(":")[2] for name in account.models]
    named = f" ({listed(filter(None, names))})" if any(names) else ""
    models = ("a model" if len(names) == 1 else f"{len(names)} models") + named
    return listed([count(account.reviewers, "reviewer")] * bool(account.reviewers) + [models] * bool(names))


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def audit_sentences(audit: PublishedAudit) -> Iterator[str]:
    yield (
        f"The judge {VERDICTS[audit.verdict]} an audit with {count(audit.probes, 'probe')}, which are answers of "
        f"known truth that rules made from {audit.questions:,} of the key's questions. To pass, a judge must accept "
        f"under {percent(audit.limits['max_fpr'], 0)} of each family of wrong answers and over "
        f"{percent(1 - audit.limits['max_fnr'], 0)} of each family of right ones, with 95% confidence."
    )
    for expect, what in {"reject": "accepting wrong answers", "accept": "rejecting or leaving open right ones"}.items():
        if failed := [name for name, own in audit.families.items() if (own.expect, own.standing) == (expect, "fail")]:
            yield f"It failed by {what} too often ({', '.join(failed)})."
    if audit.verdict == "pass":
        if audit.not_shown:
            yield f"The pass leaves out families that had too few questions ({', '.join(audit.not_shown)})."
        if audit.not_reached:
            yield f"In some categories, no probe altered a gold's content ({', '.join(audit.not_reached)})."
    if audit.verdict == "inconclusive":
        yield "No family failed, but the probes did not show that each is within its limit."
    if audit.unscored:
        yield f"It gave no verdict on {count(audit.unscored, 'probe')}."
    yield "Probes do not measure how often a judge errs on real answers."


def coverage_sentences(summary: PublishSummary) -> Iterator[str]:
    """Say where a system was not scored on one answer to every question."""
    fate = "are left out of its score" if summary.allow_partial else "count as wrong"
    for one in summary.systems:
        if one.missing:
            yield f"{one.name} has no answer to {one.missing:,} of the questions, which {fate}."
        if one.failed:
            where = "its corrected score leaves out" if one.corrected.known else "are unscored"
            yield f"The harness of {one.name} failed on {one.failed:,} of the questions, which {where}."
        if one.attempts > 1:
            which = ", and only first attempts were labelled" * one.corrected.known
            yield f"{one.name} made up to {one.attempts} attempts a question. The judge's score is their mean{which}."


def _questions(summary: PublishSummary) -> Iterator[str]:
    key, systems = summary.key, summary.systems
    categories = list(dict.fromkeys(name for one in systems for name in one.categories))
    within = f", in the categories {listed(categories)}" if len(categories) > 1 else ""
    yield (
        f"We scored {count(len(systems), 'system')} on {_span([one.judged.asked for one in systems])} questions of "
        f"{key_in_words(key)} (SHA-256 {short_hash(key.sha256)}){within}."
    )
    if key.is_sample:
        yield "The sample is model-written fiction, and says nothing of any real system."
    if key.corrections:
        yield f"This key has {count(key.corrections, 'correction')} to the original."
    if any(one.removed for one in systems):
        yield f"Left out are {_span([one.removed for one in systems])} questions that a correction dropped or reworded."
    yield from coverage_sentences(summary)


def _judge(summary: PublishSummary) -> str:
    grading = summary.grading
    given = {
        f"the rubric {grading.rubric}" if grading.rubric else "its members' rubrics": grading.rubric_sha256,
        "its own source code": grading.source_sha256,
        "an edited list of the golds' facts": grading.facts_sha256,
    }
    parts = [f"{what} (SHA-256 {short_hash(sha256)})" for what, sha256 in given.items() if sha256]
    parts += [f"the scale {grading.scale}"] * bool(grading.scale)
    how = f", with {listed(parts)}" if parts else ""
    runs = f", {summary.runs} times an answer" * (summary.runs > 1)
    rules = " (a set of rules that uses no model)" * (grading.judge == "local")
    return f"The answers were graded in judgeaudit {grading.version} by the judge {grading.judge}{rules}{how}{runs}."


def _labels(summary: PublishSummary, account: LabelAccount) -> Iterator[str]:
    whose = f" of {listed(one.name for one in summary.corrected)}" if summary.uncorrected else ""
    if account.is_census:
        yield f"Every answer{whose} was put up for labelling ({account.drawn:,} distinct answers)."
    else:
        certain = (
            f", apart from {account.certain:,} that were taken for certain, where two systems differ on few questions "
            "or a disputed gold was corrected"
        )
        yield (
            f"For labelling, {account.drawn:,} distinct answers{whose} were drawn at random (seed {summary.seed}) "
            f"within strata of their verdict at the time and of how doubtful it was{certain * bool(account.certain)}."
        )
    each = f", with {account.votes_needed} votes needed for a label" * (account.votes_needed > 1)
    yield (
        f"They were labelled by {labellers(account)}{each}. Each corrected score rests on "
        f"{_span([one.labels for one in summary.corrected])} labels of right or wrong."
    )
    if account.models:
        yield f"The labels are thus {'partly ' * bool(account.reviewers)}model-labelled."


def _checks(account: LabelAccount) -> Iterator[str]:
    if account.from_tables:
        some = f"{account.from_tables:,} of the" if account.controls or account.second_looks else "The"
        yield f"{some} labels came in a ready-made table, and were not checked by controls or second looks."
    if account.controls:
        yield (
            "The labelling form showed neither the system nor the judge's verdict, and had controls of known truth "
            f"mixed in. Those who labelled were checked by their {count(account.controls, 'vote')} on these."
        )
    if account.left_out:
        yield f"The votes of {count(account.left_out, 'further labeller')} who failed the controls are left out."
    if account.second_looks:
        slips = with_interval(account.slip_rate, _percent)
        overturned = f"; an estimated {slips} of first votes were slips" * account.slip_rate.known
        yield (
            f"A blind second look, not necessarily by another labeller, was taken at "
            f"{count(account.second_looks, 'answer')}{overturned}."
        )
    if account.unchecked:
        yield "The labels are unchecked so far: controls or second looks are still wanted."


def _estimator(summary: PublishSummary, account: LabelAccount) -> Iterator[str]:
    if account.is_census and not account.undecided:
        yield "A corrected score is the share of questions whose answer was labelled right."
        interval = "Wilson's over the questions"
    else:
        yield "A corrected score is the stratified mean of the labels, with each stratum weighted by its size."
        interval = "Wilson's margin for the stratified labels added in quadrature to that for the questions"
    groups = _span([one.corrected.clustered.groups for one in summary.corrected if one.corrected.clustered])
    clustered = f", widened where needed for the clustering of questions in {groups} groups" * bool(groups)
    yield f"Its 95% interval is {interval}{clustered}."
    if account.undecided:
        yield (
            f"Of the drawn answers, {account.undecided:,} had no label of right or wrong, and count as wrong at the "
            "interval's lower end and as right at its upper end."
        )
    yield "The interval does not allow for errors in the labels."
    if summary.waiting:
        yield f"The figures are provisional, with {count(summary.waiting, 'vote')} still wanted."


def _uncorrected(summary: PublishSummary) -> Iterator[str]:
    if summary.uncorrected:
        whose = listed(one.name for one in summary.uncorrected) if summary.corrected else "any system"
        yield f"No labels correct the score of {whose} yet: it is the judge's own, uncorrected."
    rates = [one.judged for one in summary.systems]
    groups = _span([rate.clustered.groups for rate in rates if rate.clustered])
    clustered = f" clustered over {groups} groups" * bool(groups)
    yield f"The judge's own score is the share of answers that it ruled correct, with a 95% Wilson interval{clustered}."
    if any(rate.range for rate in rates):
        yield (
            "Where it left over 2% of the answers open, that score is a range, which counts those as wrong at one end "
            "and as right at the other."
        )


def _order(summary: PublishSummary) -> Iterator[str]:
    if pairs := summary.pairs or summary.judged_pairs:
        test = "a test of their corrected difference" if summary.pairs else "McNemar's exact test of the verdicts"
        groups = ", and with the groups as units too" * any(pair.delta.clustered for pair in pairs)
        still = ", however the open answers fall" * bool(summary.judged_pairs)
        yield (
            f"One system is ranked above another only where {test} holds at the 5% level after Holm's "
            f"adjustment{groups}{still}. That is so for {sum(bool(pair.better) for pair in pairs)} of "
            f"{count(len(pairs), 'pair')}."
        )


def _span(numbers: Sequence[int]) -> str:
    """Write "200", or "198 to 200" where the systems differ. It is empty where there are no numbers."""
    return " to ".join(dict.fromkeys(f"{pick(numbers):,}" for pick in (min, max))) if numbers else ""
