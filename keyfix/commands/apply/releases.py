"""The releases of a key: their cumulative error log, and what it says of the original."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from judgeaudit.errors import InputError
from judgeaudit.formats import choose_categories, run_folders
from judgeaudit.formats.values import json_safe
from judgeaudit.records import UNCATEGORISED, Key, Question, Record
from judgeaudit.stats import Rate, category_rates, question_rate
from keyfix.commands.apply.patch import differences
from keyfix.corrections import Correction, ErrorReport, Status, Values, accepted, merged, read_corrections

_NOT_SCORED = {"locomo": "adversarial"}  # Published scores leave this category out.


class LogEntry(Record):
    """One release's change to one question, or a proposal that it turned down."""

    id: str
    release: str
    status: Status = "accepted"
    question: str = ""
    category: str
    error_type: str
    before: dict[str, Any]
    after: dict[str, Any]  # This is empty where the proposal was turned down.
    reason: str
    evidence: tuple[str, ...]
    decided_by: str
    found_by: str | None
    reports: tuple[ErrorReport, ...] = ()
    changes_scores: bool  # This is false where only the citation was wrong.
    all_required: bool = False  # An answer needs every one of its golds.

    def new_texts(self) -> list[str]:
        """Return the new values that may each fill a cell of a table."""
        values = [self.after.get("gold"), self.after.get("question"), *self.after.get("evidence", ())]
        return [value for value in (*values, *self.after.get("choices", {}).values()) if isinstance(value, str)]


class KeyName(Record):
    name: str
    sha256: str


class Release(KeyName):
    changed: int


class WrongCount(Record):
    wrong: int
    questions: int


class ApplySummary(Record):
    """`changed`, `dropped` and `undecided` are this release's. The errors are the original's, over every release."""

    key: str  # This is the corrected file's name.
    corrected_sha256: str
    mapping: dict[str, str]  # This says how to read that file.
    release: str | None
    releases: list[Release]
    original: KeyName
    changed: int
    dropped: int
    undecided: int
    questions: int  # The rates count this many.
    reviewed: int | None  # The largest review looked at this many questions.
    all: WrongCount
    scored: WrongCount
    not_scored: list[str]  # These categories are left out of `scored`.
    error_rate: Rate  # Wrong citations do not count.
    ceiling: float
    categories: dict[str, Rate]
    error_types: dict[str, int]


@dataclass(frozen=True)
class History:
    """The releases that lead from an original key to the present one, oldest first."""

    original: KeyName
    releases: list[Release] = field(default_factory=list)
    log: list[LogEntry] = field(default_factory=list)
    reviewed: int = 0

    def label_for(self, name: str | None) -> str:
        """Return what the log calls the next release, which must differ from every earlier one."""
        label = _unnamed(len(self.releases) + 1) if name is None else name
        if not label or not label.isprintable():
            raise InputError("--release needs a name on one line, such as 1.2.")
        if label in (release.name for release in self.releases):
            raise InputError(f"This key already has a release {label}. Give --release a new name.")
        return label

    def unlogged(self, entries: Sequence[LogEntry]) -> list[LogEntry]:
        """Leave out the proposals that an earlier release turned down, which a review's later pulls repeat."""
        refused = {(entry.id, entry.reports, entry.reason) for entry in self.log if not entry.after}
        return [entry for entry in entries if entry.after or (entry.id, entry.reports, entry.reason) not in refused]

    def with_release(self, release: Release, entries: list[LogEntry], lines: Sequence[Correction]) -> Self:
        reviewed = max([self.reviewed, *(line.reviewed or 0 for line in lines)])
        return replace(self, releases=[*self.releases, release], log=self.log + entries, reviewed=reviewed)

    def net_changes(self) -> dict[str, set[str]]:
        """Name the fields in which each question now differs from the original. A change that was undone is none."""
        first: dict[str, dict[str, Any]] = {}
        last: dict[str, dict[str, Any]] = {}
        for entry in self.log:
            if entry.status == "accepted":
                first[entry.id] = entry.before | first.get(entry.id, {})
                last[entry.id] = last.get(entry.id, {}) | entry.after
        changed = {id_: {name for name in now if now[name] != first[id_].get(name)} for id_, now in last.items()}
        return {id_: names for id_, names in changed.items() if names}


def read_history(key: Key) -> History:
    """Read the releases behind a key from the folder that `apply` wrote it in. Any other key is an original."""
    folder = key.path.parent
    summary: dict[str, Any] = {}
    with suppress(InputError):  # A summary.json beside a key may be anybody's.
        summary = run_folders.read_summary(folder, "apply")
    if key.content is not None or summary.get("key") != key.path.name:
        return History(KeyName(name=key.name, sha256=key.sha256))
    if summary["corrected_sha256"] != key.sha256:
        raise InputError(
            f"{key.path} has been edited since `apply` wrote it, so its error log no longer describes it. Restore it "
            "and give the edits as corrections, or copy it to another folder to use it as an original."
        )
    # A folder from before releases had names holds one release, and its log does not name it.
    only = {"name": _unnamed(1), "sha256": key.sha256, "changed": summary["changed"]}
    try:
        releases = [Release.model_validate(one) for one in summary.get("releases", [only])]
        original = KeyName.model_validate(summary.get("original", summary["setup"]["key"]))
        if len(releases) == 1 and not (folder / run_folders.CASES).is_file():
            log = _log_from_corrections(key, releases[0].name)
        else:
            log = [LogEntry.model_validate({"release": only["name"]} | row) for row in run_folders.read_cases(folder)]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"The error log in {folder} is damaged. Restore the folder from a copy.") from error
    texts = {question.id: question.text for question in (*key.questions, *key.dropped)}
    log = [entry.model_copy(update={"question": entry.question or texts.get(entry.id, "")}) for entry in log]
    return History(original, releases, log, summary["reviewed"] or 0)


def log_entries(
    earlier: Key, fixed: Key, lines: Sequence[Correction], texts: Mapping[str, str], release: str
) -> list[LogEntry]:
    """Log each question that differs, then each line that was turned down. Evidence in `texts` is shown as text."""

    def quoted(question: Question) -> Question:
        return question.model_copy(update={"evidence": tuple(texts.get(id_, id_) for id_ in question.evidence)})

    notes, after = merged(accepted(lines)), {question.id: question for question in fixed.questions}
    entries = []
    for old in earlier.questions:
        if (new := after.get(old.id)) != old:
            names = differences(old, new) if new else ["text", "golds"]
            now = Values.of(quoted(new), names) if new else {"drop": True}
            entries.append(_entry(quoted(new or old), notes[old.id], release, Values.of(quoted(old), names), now))
    known = {question.id: question for question in (*earlier.questions, *earlier.dropped)}
    for line in lines:
        if line.status == "rejected":  # A report may have been turned down just because it names no question.
            question = known.get(line.id) or Question(id=line.id, text="", golds=("",), category=UNCATEGORISED)
            entries.append(_entry(quoted(question), line, release, Values.of(question, ["golds"]), {}))
    return entries


def summarise_releases(
    history: History, fixed: Key, categories: Sequence[str], file: str, release: str | None, undecided: int
) -> ApplySummary:
    changes, latest = history.net_changes(), history.releases[-1]
    wrong = {id_ for id_, names in changes.items() if names != {"evidence"}}
    questions = [*fixed.questions, *(question for question in fixed.dropped if question.id in changes)]
    counted = choose_categories(questions, categories)
    scored = counted if categories else [one for one in questions if one.category != _NOT_SCORED.get(fixed.layout)]
    observations = [(question, float(question.id in wrong)) for question in counted]
    # A wrong gold has the type of its last change that bears on scores. Any other change was to a citation.
    typed = (entry for entry in history.log if entry.after and entry.changes_scores == (entry.id in wrong))
    types = {entry.id: entry.error_type for entry in typed}

    def tally(among: Sequence[Question]) -> WrongCount:
        return WrongCount(wrong=sum(question.id in wrong for question in among), questions=len(among))

    return ApplySummary(
        key=file,
        corrected_sha256=latest.sha256,
        mapping=fixed.mapping if Path(file).suffix == fixed.path.suffix or fixed.content else {},
        release=release,
        releases=history.releases,
        original=history.original,
        changed=latest.changed,
        dropped=sum("drop" in entry.after for entry in history.log if entry.release == latest.name),
        undecided=undecided,
        questions=len(counted),
        reviewed=history.reviewed or None,
        all=tally(questions),
        scored=tally(scored or questions),
        not_scored=sorted({one.category for one in questions} - {one.category for one in scored or questions}),
        error_rate=question_rate(observations),
        ceiling=(len(counted) - tally(counted).wrong) / len(counted),
        categories=category_rates(observations),
        error_types=dict(Counter(types.get(one.id, "citation") for one in counted if one.id in changes).most_common()),
    )


def _unnamed(number: int) -> str:
    return f"unnamed {number}"


def _log_from_corrections(key: Key, release: str) -> list[LogEntry]:
    """Work out the log of a folder that has kept only its corrections, as far as their `was` tells."""
    questions = {question.id: question for question in (*key.questions, *key.dropped)}
    entries = []
    for id_, line in merged(accepted(read_corrections(key.path.parent))).items():
        before = line.was.model_dump(exclude_none=True) if line.was else {}
        after = {"drop": True} if line.drop else Values.of(questions[id_], line.stated())
        before = {name: value for name, value in before.items() if line.drop or name in after}
        entries.append(_entry(questions[id_], line, release, before, after))
    return entries


def _entry(question: Question, line: Correction, release: str, before: object, after: Mapping[str, Any]) -> LogEntry:
    citation_only = list(after) == ["evidence"]
    deciders = line.decided_by or ""
    proposed = (ErrorReport(gold=" OR ".join(line.golds)),) if line.golds and not after else ()
    reports = line.reports or proposed
    if proposed and len(reports) == 1 and not reports[0].gold:  # The log keeps the gold that was turned down.
        reports = (reports[0].model_copy(update={"gold": proposed[0].gold}),)
    return LogEntry(
        id=question.id,
        release=release,
        status=line.status,
        question=question.text,
        category=question.category,
        error_type=(line.error_type or ("citation" if citation_only else "unspecified")).casefold(),
        before=json_safe(before),
        after=json_safe(after),
        reason=line.reason or "",
        evidence=question.evidence,
        decided_by=deciders if isinstance(deciders, str) else ", ".join(deciders),
        found_by=line.found_by,
        reports=reports,
        changes_scores=bool(after) and not citation_only,
        all_required=question.all_required,
    )
