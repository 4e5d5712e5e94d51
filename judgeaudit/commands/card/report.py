"""The card itself: its summary, its page, and why each run that it was given counts or not."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judgeaudit.commands.card.audit import audit_standings
from judgeaudit.commands.card.evidence import ORIGINAL, SCORES, CardEvidence, EarlierRun
from judgeaudit.commands.card.items import Sections, ceiling_over
from judgeaudit.commands.card.pairs import opponents
from judgeaudit.commands.card.summary import BLOCKING, CardItem, CardSummary, RunUse
from judgeaudit.commands.grade import judge_in_words
from judgeaudit.pages import (
    Interval,
    IntervalPlot,
    Report,
    Section,
    Table,
    Tone,
    count,
    percent,
    why_a_range,
    with_interval,
)
from judgeaudit.pages.document import Plot
from judgeaudit.records import Outcome
from judgeaudit.runs.provenance import short_hash

_Use = tuple[bool, str]  # It says whether a run counts, and why.

_MEASURES = {"accuracy": "Correct", "points": "Points", "win_rate": "Win rate"}
_MOST_NAMED = 6
# The folders of a path, as in /home/ada/ or C:\runs\. A URL or a pair such as "yes/no" has none.
_FOLDERS = re.compile(r"(?<![\w:/\\])(?:~|\.\.?|[A-Za-z]:)?[/\\](?:[^\s/\\]+[/\\])+")
_NEXT_STEPS = {
    "harden": "It chose a rubric. Audit that rubric with judgeaudit probe, and give that run.",
    "label push": "Give the run of judgeaudit estimate on its labels.",
    "label pull": "Give the run of judgeaudit estimate on its labels.",
    "review push": "Its votes have not been pulled. Run keyfix review pull first.",
}


@dataclass(frozen=True)
class Checklist(Plot):
    kind = "checklist"
    items: Sequence[CardItem]

    def table(self) -> Table:
        rows = [
            [item.name, item.status, item.value + (f" To fill it: {item.fill}" if item.fill else "")]
            for item in self.items
        ]
        return Table(["Item", "Status", "Detail"], rows, labels=3)


def summarise_card(evidence: CardEvidence, sections: Sections) -> CardSummary:
    items = [item for section in sections.values() for item in section]
    missing = [item.id for item in items if item.status in BLOCKING]
    graded, labelled = evidence.graded, evidence.labelled
    uses = [(run, _use(run, evidence)) for run in evidence.runs]
    if evidence.baseline:
        uses.append((evidence.baseline, (True, "It is the full-context baseline.")))
    return CardSummary(
        system=graded["system"] if graded else labelled.system["name"] if labelled else None,
        release=evidence.release,
        score=evidence.score,
        accuracy=evidence.accuracy,
        corrected=evidence.corrected,
        complete=not missing,
        missing=missing,
        failed=[item.id for item in items if item.status == "failed"],
        not_disclosed=[item.id for item in items if item.status == "not disclosed"],
        items=items,
        runs=[RunUse(folder=run.name, command=run["command"], counts=counts, why=why) for run, (counts, why) in uses],
        notes=[without_folders(note) for note in _cautions(evidence)],
    )


def card_report(summary: CardSummary, items: Sections, evidence: CardEvidence) -> Report:
    findings: list[tuple[Tone, str]] = [*_headline(summary, evidence), _standing(summary)]
    sections = [Section(title, [Checklist(own)], terminal=True) for title, own in items.items()]
    if summary.score and len(evidence.categories) > 1:
        rows = [
            Interval(name, rate, note="too few labels" if summary.corrected and not rate.known else "")
            for name, rate in evidence.categories.items()
        ]
        plot = IntervalPlot("Category", _MEASURES[evidence.metric], [Interval("all", summary.score), *rows])
        sections.insert(0, Section("The score by category", [plot]))
    uses = [[use.folder, use.command, "yes" if use.counts else "no", use.why] for use in summary.runs]
    sections.append(Section("The runs given", [Table(["Run", "Command", "Counts", "Why"], uses, labels=4)]))
    return Report(
        f"{summary.system}{_benchmark(evidence)}" if summary.system else "A card with no score",
        [*findings, *(("unsure", note) for note in summary.notes)],
        sections,
        judge=judge_in_words(evidence.graded.grading) if evidence.graded else "",
    )


def without_folders(text: str) -> str:
    """Cut each path in a message to its file's name, since a card is for others to read."""
    return _FOLDERS.sub("", text)


def _benchmark(evidence: CardEvidence) -> str:
    """Name the key and its release, to end the title. With no run of `apply`, its hash stands for the release."""
    graded, applied = evidence.graded, evidence.applied
    if applied:
        return f" on {(applied.get('original') or applied['setup']['key'])['name']}, {evidence.release}"
    if graded and graded.key_sha256:
        return f" on {graded.grading.key}, key {short_hash(graded.key_sha256)}"
    return ""


def _headline(summary: CardSummary, evidence: CardEvidence) -> Iterator[tuple[Tone, str]]:
    if (score := summary.score) and score.known:
        labelled = evidence.labelled if summary.corrected else None
        basis = f"That is corrected by {labelled.labels}." if labelled else "No labels correct its judge's verdicts."
        graded = evidence.graded
        if graded and graded.compares:
            played = f"{count(score.asked, 'pair')} against {opponents(graded)}"
            yield "neutral", f"{summary.system} wins {with_interval(score)} of {played}. {basis}"
            return
        scored = with_interval(score) + (" of the points" if evidence.metric == "points" else "")
        yield "neutral", f"{summary.system} scores {scored} on {count(score.asked, 'question')}. {basis}"
        if score.range:
            yield "unsure", why_a_range(score)


def _standing(summary: CardSummary) -> tuple[Tone, str]:
    counts = Counter(item.status for item in summary.items)
    tally = f"{counts['measured']} measured and {counts['declared']} declared by the publisher"
    if summary.complete and not counts["partial"]:
        return "good", f"No item is missing: {tally}."
    if summary.complete:
        return "unsure", f"No item is missing: {tally}. {_named(summary, 'partial')}"
    faults = " ".join(_named(summary, status) for status in BLOCKING if counts[status])
    return "bad", f"Not ready to publish, with {tally}. {faults}"


def _named(summary: CardSummary, status: str) -> str:
    names = [item.name for item in summary.items if item.status == status]
    return f"{status.capitalize()}: {'; '.join(names) if len(names) <= _MOST_NAMED else count(len(names), 'item')}."


def _cautions(evidence: CardEvidence) -> Iterator[str]:
    """List what a reader of the score must know besides its items."""
    if evidence.labelled:
        yield from evidence.labelled.run["warnings"]
    graded, applied, score = evidence.graded, evidence.applied, evidence.score
    judge = graded.judge if graded else None
    for one in audit_standings(evidence):
        is_rival = judge and judge.judge != one.audit["judge"]
        if one.audit["verdict"] == "fail" and one.standing == "apart" and not is_rival:
            yield one.sentence
    if graded is None or score is None:
        return
    ceiling = ceiling_over(applied, evidence.categories) if applied and evidence.release == ORIGINAL else None
    ceiling = None if graded.compares else ceiling  # Wrong golds put no ceiling on a win rate.
    if ceiling is not None and round(score.ends[0] - ceiling, 12) > 0:
        yield (
            f"The score is above the original key's ceiling, which is at most {percent(ceiling)}, so some answers were "
            "accepted against golds that are known to be wrong. keyfix diff shows the score under the corrected key."
        )
    if unscored := graded["outcomes"].get(Outcome.UNSCORED):
        lacking = count(unscored, "pair" if graded.compares else "answer")
        yield f"The grading is incomplete: the judge gave no verdict on {lacking}."
    if graded.grading.left_out:
        yield f"The score is partial: it leaves out {count(graded.grading.left_out, 'question')} with no answer."
    if judge and not judge.source_sha256 and any(kind in judge.judge for kind in ("python:", "inspect:")):
        yield "The score's run did not record its judge's source, which may have been edited since any audit."


def _use(run: EarlierRun, evidence: CardEvidence) -> _Use:
    command, graded = run["command"], evidence.graded
    if command in SCORES:
        return True, "It gives the score."
    if command == "probe":
        own = [one for one in audit_standings(evidence) if one.run is run]
        return any(one.standing in ("passed", "failed") for one in own), " ".join(one.sentence for one in own)
    if command == "estimate":
        return _estimate_use(run, evidence)
    if command not in ("calibrate", "review pull", "apply"):
        return False, _NEXT_STEPS.get(command, f"A card does not use a run of {command}.")
    if graded is None:
        return False, "It has no score to bear on."
    if command != "calibrate":
        return _key_use(run, evidence)
    if evidence.calibration_in(run):
        return True, "It holds the score's judge against labels."
    faults = dict.fromkeys(filter(None, (graded.judged_otherwise(run, judge) for judge in run["judges"])))
    return False, f"It {', or '.join(faults)}."


def _estimate_use(run: EarlierRun, evidence: CardEvidence) -> _Use:
    labelled = evidence.labelled
    if labelled and labelled.run is run:
        return True, "It corrects the score by labels."
    if evidence.graded is None:
        return False, "It has several systems. Also give the run of grade, score or pairwise that the card is for."
    if labelled:
        return False, f"{labelled.run.name} corrects this score, with the most labels."
    return False, "None of its systems has the score's answers and verdicts."


def _key_use(run: EarlierRun, evidence: CardEvidence) -> _Use:
    if run is evidence.review:
        return True, "It reviews the key."
    if run is evidence.applied and (run["changed"] or evidence.review):
        return True, "It corrects the key."
    if not run["changed" if run["command"] == "apply" else "reviewed"]:
        return False, "It decided or changed no question."
    if evidence.key_sha256 is None:
        return False, "It cannot be tied to the score, whose key is unknown."
    if run.key_sha256 in evidence.key_versions:
        return False, "Another run covers more of the score's key, or is nearer to it."
    return False, "It is of another key than the score's."
