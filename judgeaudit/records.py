"""The vocabulary that every other module speaks, as frozen models."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.dataclasses import dataclass

UNANSWERABLE_GOLD = "The source does not give this information."
UNCATEGORISED = "uncategorised"
CITED = "cited_passages"  # In this column a run keeps what fills a prompt's {evidence}. Its `evidence` is for people.

Expectation = Literal["accept", "reject"]
Track = Literal["standard", "open"]
Mark = int | float | str  # on a judge's scale: a number, or a letter or word


class Record(BaseModel):
    """An immutable value. Schemas are built on first use, which keeps start-up short."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Outcome(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    ABSTAINED = "abstained"
    UNCERTAIN = "uncertain"
    UNSCORED = "unscored"


class Passage(Record):
    """One turn or paragraph of a source."""

    id: str
    text: str
    speaker: str | None = None
    session: str | None = None
    day: date | None = None
    hidden: str = ""  # stored with the passage, but shown to no system


class Source(Record):
    """What the questions of one group are asked about, in order."""

    group: str | None
    passages: tuple[Passage, ...]


class Choice(Record):
    """One option of a multiple-choice question."""

    label: str  # as the key has it, or else A, B, C… by position
    text: str


class Criterion(Record):
    """One thing that an answer should do or, where its points are negative, should not."""

    text: str
    points: float = 1.0
    tags: tuple[str, ...] = ()


class MarkedCriterion(Record):
    """A criterion as a row of results has it, with any marks that came with it."""

    criterion: Criterion
    outcomes: tuple[Outcome, ...] = ()  # one a run. `CORRECT` means met, for a penalty too
    human: bool | None = None  # whether a person found it met


class Question(Record):
    """One question of a key."""

    id: str
    text: str
    golds: tuple[str, ...]  # any one of them is a right answer; never empty, though a blank cell gives ("",)
    all_required: bool = False  # an answer must give every gold, and one alone is not enough
    category: str = UNCATEGORISED
    group: str | None = None
    evidence: tuple[str, ...] = ()  # ids of passages in the group's source
    unanswerable: bool = False
    trap: str | None = None  # the tempting wrong answer to an unanswerable question
    facts: tuple[tuple[str, ...], ...] = ()  # each gold's atomic facts, where the key or the user gives them
    asked_on: date | None = None
    former_text: str | None = None  # the wording before a correction changed it
    choices: tuple[Choice, ...] = ()  # where there are any, each gold is the label of one
    criteria: tuple[Criterion, ...] = Field(default=(), exclude_if=lambda criteria: not criteria)
    criterion: Criterion | None = Field(default=None, exclude=True)  # where a judge is asked only whether this is met
    extra: dict[str, Any] = Field(default={}, exclude=True)  # the key's other columns, by their own names

    def __hash__(self) -> int:
        return hash((self.id, self.text, self.golds))

    @property
    def text_with_choices(self) -> str:
        """The question as a model or a person is shown it."""
        return "\n".join([self.text, *(f"{choice.label}. {choice.text}" for choice in self.choices)])

    @property
    def gold(self) -> str:
        """Every gold, as prompts and reports show them."""
        return self._joined(self.golds)

    @property
    def gold_with_choices(self) -> str:
        """Every gold, with each label followed by its option's words."""
        options = {choice.label: f"{choice.label}. {choice.text}" for choice in self.choices}
        return self._joined([options.get(gold, gold) for gold in self.golds])

    @property
    def has_criteria_alone(self) -> bool:
        """Whether criteria stand in place of a gold."""
        return bool(self.criteria) and not self.gold

    def _joined(self, golds: Sequence[str]) -> str:
        return (" AND " if self.all_required else " OR ").join(golds)

    def columns(self) -> dict[str, object]:
        """Return what a line of cases.jsonl says of its question, besides the id."""
        return {
            "question": self.text,
            "gold": self.gold,
            "golds": list(self.golds),
            "category": self.category,
            "group": self.group,
            "unanswerable": self.unanswerable,
            **({"all_required": True} if self.all_required else {}),
            **({"choices": {choice.label: choice.text for choice in self.choices}} if self.choices else {}),
            **({"criteria": [one.model_dump(mode="json") for one in self.criteria]} if self.criteria else {}),
        }


class Key(Record):
    """A benchmark's questions. Its sources stay on disk: `formats.with_sources` streams them."""

    name: str
    path: Path
    layout: str
    sha256: str
    questions: tuple[Question, ...]
    dropped: tuple[Question, ...] = ()  # removed by corrections, and kept to recognise old answers
    mapping: dict[str, str] = {}
    content: str | None = Field(default=None, repr=False)  # as JSON Lines, where it was given in memory
    group_names: dict[str, str] = {}  # our group for each of the benchmark's own names, such as LoCoMo's `conv-26`
    columns: dict[str, str] = {}  # where each field was read from
    warnings: tuple[str, ...] = ()


# Not a `Record`, which with this many fields takes 3 kB for each row of a file.
@dataclass(frozen=True, slots=True, kw_only=True, config=ConfigDict(extra="forbid", defer_build=True))
class Answer:
    """One row of a results file, with whatever that file says of its question."""

    text: str
    where: str  # the file and row, for messages
    missing: bool = False  # one of our runs lists the question, and had no answer to it
    failure: str | None = None  # why the harness had no answer, which leaves the question unscored
    id: str | None = None
    question: str | None = None
    golds: tuple[str, ...] = ()
    all_required: bool = False
    category: str | None = None
    group: str | None = None
    unanswerable: bool = False
    choices: tuple[Choice, ...] = ()
    criteria: tuple[MarkedCriterion, ...] = ()  # with the marks of this attempt alone
    recorded: tuple[bool | None, ...] = ()  # one verdict a run; None where it cannot be read
    outcomes: tuple[Outcome, ...] = ()  # the same in full, where the file is one of our runs
    marks: tuple[Mark | None, ...] = ()  # what each verdict was read from, where there is a scale
    human: bool | None = None
    human_mark: Mark | None = None
    human_unsure: bool = False  # it has a label, which says neither right nor wrong
    panel_split: bool = False
    weight: float | None = None  # how many answers a labelled one stands for, where the draw was not uniform
    latency_ms: float | None = None
    tokens: float | None = None
    cost: float | None = None
    family: str | None = None  # where the row is a probe
    expect: Expectation | None = None
    made_by: str | None = None
    in_key: int | None = None  # how many of the whole key's questions the probe's family covers
    retrieved: Any = None  # what the system retrieved, as the file has it; None where it does not say
    tier: str | None = None
    system: str | None = None
    repeats: tuple["Answer", ...] = ()  # the system's further attempts, such as Inspect's later epochs
    extra: dict[str, Any] = Field(default_factory=dict)  # the row's other columns, by their own names

    @property
    def attempts(self) -> tuple["Answer", ...]:
        """Every attempt at the question, each of which is a run."""
        return (self, *self.repeats)

    @property
    def has_marked_criteria(self) -> bool:
        return any(marked.outcomes for attempt in self.attempts for marked in attempt.criteria)

    @property
    def by_a_model(self) -> bool:
        """Whether its row says that `human` is a model's label."""
        return str(self.extra.get("labelled_by")).casefold() == "model"


class Grading(Record):
    """What stands behind a file's recorded verdicts. A field is None where that is not known."""

    judge: str | None = None
    rubric: str | None = None
    rubric_sha256: str | None = None
    source_sha256: str | None = None  # of a judge that is the user's own code
    scale: str | None = None
    version: str | None = None  # of judgeaudit, on which the embedded judges' rules depend
    key: str | None = None
    key_sha256: str | None = None
    facts_sha256: str | None = None  # of the file given as --facts
    left_out: int = 0  # the questions with no answer that --allow-partial kept out of the score
    track: str | None = None


class Results(Record):
    """One system's answers."""

    name: str
    path: Path
    sha256: str
    answers: tuple[Answer, ...]
    grading: Grading = Grading()
    columns: dict[str, str] = {}  # where each field was read from
    files: tuple[Path, ...] = ()  # where it is a folder of them
    rivals: tuple[tuple[Path, Path], ...] = ()  # pairs of its files that answer the same questions
    other_answers: tuple[str, ...] = ()  # columns that may be the system's answers, if `answer` is the gold
    needs_scale: str | None = None  # why its verdicts were not read, where they are marks
    warnings: tuple[str, ...] = ()  # what the reader met and the user should know

    @property
    def has_text(self) -> bool:
        """Whether any answer has text. A file of verdicts alone leaves nothing to judge anew."""
        return any(answer.text for answer in self.answers)


class Probe(Record):
    """An answer whose truth is known."""

    question: Question
    answer: str
    family: str
    expect: Expectation
    made_by: str  # "rules", a model, or the file that it came from
    recorded: tuple[bool | None, ...] = ()
    weight: float | None = None  # as a labelled answer's
    columns: dict[str, Any] = {}  # as a case's


class Case(Record):
    """What a judge is asked."""

    question: Question
    answer: str
    rival: str | None = None  # In a pair, this is shown second, and the judge is asked whether `answer` is better.
    run: int = 0  # repeats are independent calls
    recorded: tuple[bool | None, ...] = ()
    marks: tuple[Mark | None, ...] = ()  # behind `recorded`, where there is a scale
    columns: dict[str, Any] = {}  # what else a prompt or a function may name. Never a verdict or a label

    @classmethod
    def of(cls, question: Question, answer: Answer) -> "Case":
        """Make the case for an answer. Where the key and the results have a column of one name, the results' counts."""
        fields = {"retrieved": answer.retrieved, "tier": answer.tier, "evidence": answer.extra.get(CITED)}
        columns = question.extra | answer.extra | {name: value for name, value in fields.items() if value is not None}
        return cls(question=question, answer=answer.text, recorded=answer.recorded, marks=answer.marks, columns=columns)


@dataclass(frozen=True, slots=True, kw_only=True, config=ConfigDict(extra="forbid", defer_build=True))
class FactMark:
    """How an answer stands to one atomic fact of the gold."""

    fact: str
    mark: Literal["supported", "contradicted", "missing"]


class Verdict(Record):
    """A judge's ruling on one case. A failure is `UNSCORED`, with its cause as the reason."""

    outcome: Outcome
    reason: str = ""
    facts: tuple[FactMark, ...] = ()
    votes: dict[str, Outcome] = {}  # a panel's members
    mark: Mark | None = None  # where the judge has a scale
    confidence: float | None = None  # a model's own probability that the answer is right, where its server gives one
    decided_by: str | None = None  # which of a judge and its fallback gave the verdict
    tie: bool = False  # The judge finds the two answers of a pair equal. The outcome is then `UNCERTAIN`.

    @property
    def correct(self) -> bool:
        return self.outcome is Outcome.CORRECT

    @classmethod
    def of(cls, accepted: bool, reason: str = "", facts: tuple[FactMark, ...] = ()) -> "Verdict":
        return cls(outcome=Outcome.CORRECT if accepted else Outcome.WRONG, reason=reason, facts=facts)

    @classmethod
    def unscored(cls, reason: str) -> "Verdict":
        return cls(outcome=Outcome.UNSCORED, reason=reason)
