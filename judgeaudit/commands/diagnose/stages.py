"""Each answer beside what was retrieved and stored for it, and so the stage at which a miss went wrong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from judgeaudit.commands.diagnose.index import SourceIndex
from judgeaudit.commands.diagnose.memories import Memory, read_retrieved
from judgeaudit.commands.diagnose.profiles import Profile, Profiler
from judgeaudit.commands.diagnose.store import Stored
from judgeaudit.commands.diagnose.traces import Archive, Found, Recollection, Trace, gives_gold
from judgeaudit.formats import with_sources
from judgeaudit.formats.keys import PLAIN
from judgeaudit.records import Key, Outcome, Passage
from judgeaudit.scoring.grades import Graded

Stage = Literal["store", "retrieve", "use"]
Apart = Literal["unanswerable", "no_evidence", "not_recorded", "unknown_ids", "yes_or_no", "undecided"]


@dataclass(frozen=True, slots=True)
class Diagnosis:
    graded: Graded
    profile: Profile
    apart: Apart | None = None  # why nothing can be said of its evidence
    retrieved: Trace | None = None
    stored: Trace | None = None
    memories: int | None = None  # how many were retrieved
    share_of_source: float | None = None
    is_inferred: bool = False  # the gold's facts were looked for, and even its evidence does not state them
    reworded: Sequence[Memory] | None = None  # what was retrieved, where a judge could tell better than the facts
    reworded_store: Sequence[Memory] | None = None

    @property
    def found(self) -> Found | None:
        return self.retrieved.found() if self.retrieved else None

    @property
    def is_miss(self) -> bool:
        return self.graded.ruling.outcome not in (Outcome.CORRECT, Outcome.UNSCORED)

    @property
    def is_unfounded(self) -> bool:
        """Right, with none of its evidence."""
        return self.graded.ruling.outcome is Outcome.CORRECT and self.found == "none"

    @property
    def stage(self) -> Stage | None:
        """The first at which some of the evidence was lost."""
        if not self.is_miss or self.retrieved is None:
            return None
        if not self.retrieved.lacking:
            return "use"
        if self.stored is None:
            return "retrieve"
        same_pieces = self.stored.ranks.keys() == self.retrieved.ranks.keys()
        return "store" if self.stored.lacking & (self.retrieved if same_pieces else self.stored).lacking else "retrieve"

    def row(self, system: str) -> dict[str, Any]:
        own = {
            "system": system,
            "found": self.found,
            "stage": self.stage,
            "matched_by": self.retrieved and self.retrieved.method,
            "ranks": self.retrieved and self.retrieved.ranks,
            "stored": self.stored and self.stored.found(),
            "apart": self.apart,
            "shared_words": self.profile.shared_words,
        }
        row = self.graded.row()
        row.pop("retrieved", None)
        return row | {f"input_{name}": row[name] for name in own if name in row} | own


def examine(
    key: Key, systems: Mapping[str, Sequence[Graded]], stored: Mapping[str, Stored], deepest: int
) -> dict[str, list[Diagnosis]]:
    """In each system's own order. One source is in memory at a time."""
    places = defaultdict(list)
    for name, answers in systems.items():
        for position, item in enumerate(answers):
            places[item.question.id].append((name, position))
    cites = any(question.evidence for question in key.questions)
    done = {}
    for source, questions in with_sources(key, [question for question in key.questions if question.id in places]):
        index = SourceIndex(source)
        profiler = Profiler(index, key.layout != PLAIN, deepest)
        archives = {name: Archive(own.of(questions[0]), index) for name, own in stored.items()}
        for question in questions:
            evidence = index.evidence(question)
            profile = profiler.of(question, evidence)
            for name, position in places[question.id]:
                plain = Diagnosis(systems[name][position], profile)
                done[name, position] = _diagnose(plain, evidence, index, archives.get(name), cites)
    return {name: [done[name, position] for position in range(len(own))] for name, own in systems.items()}


def _diagnose(
    plain: Diagnosis, evidence: Sequence[Passage], index: SourceIndex, archive: Archive | None, key_cites: bool
) -> Diagnosis:
    question, answer = plain.graded.question, plain.graded.answer
    if question.unanswerable:
        return replace(plain, apart="unanswerable")
    if answer is None or answer.retrieved is None:
        return replace(plain, apart="not_recorded")
    recalled = Recollection(read_retrieved(answer.retrieved), index)
    if not evidence and (key_cites or recalled.is_ids_alone):
        return replace(plain, apart="no_evidence")
    if evidence and recalled.method is None:
        return replace(plain, apart="unknown_ids")
    retrieved = recalled.trace(question, evidence)
    stored = archive.trace(question, evidence) if archive else None
    cited = " ".join(passage.text for passage in evidence)
    return replace(
        plain,
        apart=None if retrieved else "yes_or_no",
        retrieved=retrieved,
        stored=stored,
        memories=len(recalled.memories),
        share_of_source=recalled.share_of_source,
        is_inferred=bool(cited) and _rests_on_facts(retrieved) and not gives_gold(question, cited),
        reworded=recalled.memories if _rests_on_facts(retrieved) else None,
        reworded_store=archive.shortlist(question)
        if archive and archive.method is not None and _rests_on_facts(stored)
        else None,
    )


def _rests_on_facts(trace: Trace | None) -> bool:
    return trace is None or trace.method == "facts"
