"""Each answer beside what was retrieved and stored for it, and so the stage at which a miss went wrong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from judgeaudit.commands.diagnose.memories import Memory, Stored, read_retrieved
from judgeaudit.commands.diagnose.traces import Archive, Found, Recollection, SourceIndex, Trace, gives_gold
from judgeaudit.formats import with_sources
from judgeaudit.formats.keys import PLAIN
from judgeaudit.judges import Judge
from judgeaudit.judges.dispatch import Ask, with_streak
from judgeaudit.llm import Models
from judgeaudit.records import Case, Key, Outcome, Passage, Question
from judgeaudit.scoring.grades import Graded
from judgeaudit.search import KeywordSearch
from judgeaudit.text import stems
from judgeaudit.text.tokens import estimate_tokens

Stage = Literal["store", "retrieve", "use"]
Apart = Literal["unanswerable", "no_evidence", "not_recorded", "unknown_ids", "yes_or_no", "undecided"]


@dataclass(frozen=True, slots=True)
class Profile:
    """What makes a question easy or hard for any system, read from the key alone. None means unknown."""

    source_tokens: int | None = None
    age_days: int | None = None  # of the oldest evidence, when the question is asked or the source ends
    age_passages: int | None = None  # how many came after it
    shared_words: int | None = None  # content words that the question and its evidence both have
    bm25: Trace | None = None


class Profiler:
    """Profiles the questions of one source. `is_whole` is false for a table's, which holds only its rows' evidence."""

    def __init__(self, index: SourceIndex, is_whole: bool, deepest: int) -> None:
        self._passages = list(index.passages.values())
        self._positions = {id_: position for position, id_ in enumerate(index.passages)}
        self._keywords = KeywordSearch.of(self._passages)
        self._tokens = sum(estimate_tokens(passage.text) for passage in self._passages)
        self._last_day = max((passage.day for passage in self._passages if passage.day), default=None)
        self._is_whole, self._deepest = is_whole, deepest

    def of(self, question: Question, evidence: Sequence[Passage]) -> Profile:
        tokens = self._tokens if self._is_whole and self._tokens else None
        if not any(passage.text for passage in evidence):
            return Profile(tokens)
        days, today = [passage.day for passage in evidence if passage.day], question.asked_on or self._last_day
        positions = {passage.id: self._positions[passage.id] for passage in evidence}
        ranks = {position: rank for rank, position in enumerate(self._keywords.best(question.text, self._deepest), 1)}
        return Profile(
            source_tokens=tokens,
            age_days=max(0, (today - min(days)).days) if days and today else None,
            age_passages=len(self._passages) - 1 - min(positions.values()) if self._is_whole else None,
            shared_words=len(set(stems(question.text)) & {stem for one in evidence for stem in stems(one.text)}),
            bm25=Trace("id", {id_: ranks.get(position) for id_, position in positions.items()}),
        )


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """One judged answer, with what became of its evidence."""

    graded: Graded
    profile: Profile
    evidence: Sequence[Passage]
    apart: Apart | None = None  # why nothing can be said of its evidence
    retrieved: Trace | None = None
    stored: Trace | None = None
    memories: Sequence[str] | None = None  # what was retrieved, best first
    share_of_source: float | None = None
    is_inferred: bool = False  # the gold's facts were looked for, and even its evidence does not state them
    reworded: Sequence[Memory] | None = None  # what was retrieved, where a judge could tell better than the facts
    reworded_store: Sequence[Memory] | None = None

    @property
    def found(self) -> Found | None:
        return self.retrieved.found() if self.retrieved else None

    @property
    def is_miss(self) -> bool:
        return self.graded.ruling.outcome in (Outcome.WRONG, Outcome.ABSTAINED)

    @property
    def is_open(self) -> bool:
        """Tell whether the answer may be a miss, though the judge has not shown it to be one."""
        return self.graded.ruling.outcome in (Outcome.UNCERTAIN, Outcome.UNSCORED)

    @property
    def is_unfounded(self) -> bool:
        """Tell whether the answer is right with none of its evidence."""
        return self.graded.ruling.outcome is Outcome.CORRECT and self.found == "none"

    @property
    def stage(self) -> Stage | None:
        return self.stage_if_wrong if self.is_miss else None

    @property
    def stage_if_wrong(self) -> Stage | None:
        """Name the first stage at which some of the evidence was lost, unless the answer is right."""
        if self.graded.ruling.outcome is Outcome.CORRECT or self.retrieved is None:
            return None
        if not self.retrieved.lacking:
            return "use"
        return "store" if self.never_stored else "retrieve"

    @property
    def never_stored(self) -> set[str]:
        """Return the pieces that the store lacks too, where some evidence was not retrieved."""
        if not (self.stored and self.retrieved and self.retrieved.lacking):
            return set()
        same_pieces = self.stored.ranks.keys() == self.retrieved.ranks.keys()
        return self.stored.lacking & self.retrieved.lacking if same_pieces else self.stored.lacking

    def row(self, system: str) -> dict[str, Any]:
        own = {
            "system": system,
            "found": self.found,
            "stage": self.stage,
            "stage_if_wrong": self.stage_if_wrong,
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
    """Diagnose every answer, in each system's own order. One source is in memory at a time."""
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
                plain = Diagnosis(systems[name][position], profile, evidence)
                done[name, position] = _diagnose(plain, index, archives.get(name), cites)
    return {name: [done[name, position] for position in range(len(own))] for name, own in systems.items()}


def _diagnose(plain: Diagnosis, index: SourceIndex, archive: Archive | None, key_cites: bool) -> Diagnosis:
    question, answer, evidence = plain.graded.question, plain.graded.answer, plain.evidence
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
        memories=recalled.quotations(),
        share_of_source=recalled.share_of_source,
        is_inferred=bool(cited) and _rests_on_facts(retrieved) and not gives_gold(question, cited),
        reworded=recalled.memories if _rests_on_facts(retrieved) else None,
        reworded_store=archive.shortlist(question)
        if archive and archive.method is not None and _rests_on_facts(stored)
        else None,
    )


def _rests_on_facts(trace: Trace | None) -> bool:
    return trace is None or trace.method == "facts"


class _NoVerdictError(Exception):
    """The judge could not tell whether some memories hold the gold."""


async def read_memories(judge: Judge, diagnoses: Sequence[Diagnosis], models: Models) -> list[Diagnosis]:
    """Have a judge say whether reworded memories hold what each question needs."""
    ask = with_streak(judge, models)

    async def decided(diagnosis: Diagnosis) -> Diagnosis:
        try:
            return await _decided(ask, diagnosis)
        except _NoVerdictError:
            return replace(diagnosis, apart="undecided", retrieved=None, stored=None, is_inferred=False)

    return await models.each(decided, diagnoses, f"{judge.id.judge} reads the memories")


async def _decided(judge: Ask, diagnosis: Diagnosis) -> Diagnosis:
    question = diagnosis.graded.question
    if diagnosis.reworded is not None:
        trace = Trace("judge", {question.gold: await _fewest(judge, question, diagnosis.reworded)})
        diagnosis = replace(diagnosis, retrieved=trace, apart=None, is_inferred=False)
    if diagnosis.reworded_store is not None and diagnosis.stage_if_wrong in ("store", "retrieve"):
        held = await _holds(judge, question, diagnosis.reworded_store)
        rank = len(diagnosis.reworded_store) if held else None
        diagnosis = replace(diagnosis, stored=Trace("judge", {question.gold: rank}))
    return diagnosis


async def _fewest(judge: Ask, question: Question, memories: Sequence[Memory]) -> int | None:
    """Find by halving how many of the first memories it takes to hold the gold."""
    if not await _holds(judge, question, memories):
        return None
    too_few, enough = 0, len(memories)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if await _holds(judge, question, memories[:middle]) else (middle, enough)
    return enough


async def _holds(judge: Ask, question: Question, memories: Sequence[Memory]) -> bool:
    if not memories:
        return False
    text = "\n".join(memory.text for memory in memories)
    verdict = await judge(Case(question=question, answer=text, columns=question.extra))
    if verdict.outcome in (Outcome.UNSCORED, Outcome.UNCERTAIN):
        raise _NoVerdictError
    return verdict.correct
