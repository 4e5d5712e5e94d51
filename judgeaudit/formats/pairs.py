"""Pairs of answers with their preferences: our own rows and runs, LLMBar's, AlpacaEval's and an arena's."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats import run_folders
from judgeaudit.formats.columns import Columns, Row, follow, plain_name, unused
from judgeaudit.formats.documents import Document
from judgeaudit.formats.files import Data, Origin, locate, sha256_of, stem_of, suffix_of
from judgeaudit.formats.questions import GOLD_NAMES
from judgeaudit.formats.results import grading_of
from judgeaudit.formats.values import BLANKS, as_structure, as_text, as_texts, as_verdict, folded, some
from judgeaudit.records import UNCATEGORISED, Choice, Grading, Question
from judgeaudit.text.preferences import Preference, preference_named

SHARES: dict[Preference, float] = {"a": 1.0, "tie": 0.5, "b": 0.0}  # This is what each earns for `a`.

_ANSWERS = ("answer", "response", "output", "completion", "conversation", "summary")
_USUAL = {
    "id": ("id", "pair_id"),
    "question_id": ("question_id",),
    "question": ("question", "instruction", "input", "prompt"),
    "answer_a": (*(f"{name}_{side}" for name in _ANSWERS for side in "a1"), "chosen"),
    "answer_b": (*(f"{name}_{side}" for name in _ANSWERS for side in "b2"), "rejected"),
    "system_a": ("system_a", "model_a", "model_1", "generator_1"),
    "system_b": ("system_b", "model_b", "model_2", "generator_2"),
    "gold": (*GOLD_NAMES, "reference"),
    "category": ("category", "dataset"),
    "group": ("group",),
    "verdict": ("verdict", "winner", "preference", "g1_winner"),
    "swapped": ("swapped", "g2_winner"),
    "human": ("human",),
    "labelled_by": ("labelled_by",),
    "judge": ("annotator", "judge"),
}
_EXPECTED = [name for names in _USUAL.values() for name in names]
_SIDES = ("answer_a", "answer_b", "system_a", "system_b")
_ONE_HOT = {"winner_model_a": "a", "winner_model_b": "b", "winner_tie": "tie"}
_AS_THEY_ARE = ("id", *_SIDES, "verdict", "swapped", "value", "human")


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """Two answers to one question. Every preference names the pair's own `a` and `b`, whichever was shown first."""

    id: str
    question: Question  # Pairs about one question share its id, and are clustered by it.
    answer_a: str
    answer_b: str
    system_a: str = "a"
    system_b: str = "b"
    verdict: Preference | None = None  # The judge gave this with `a` shown first.
    swapped: Preference | None = None  # It gave this with `b` shown first.
    value: float | None = None  # This is what `a` earns, from 0 to 1. It is None where the pair is unscored.
    human: Preference | None = None
    columns: Mapping[str, Any] = field(default_factory=dict)  # A prompt or a function may name these.

    @property
    def orders(self) -> list[Preference]:
        """List the verdicts that were had."""
        return [one for one in (self.verdict, self.swapped) if one]

    @property
    def flipped(self) -> bool | None:
        """Say whether the two orders disagree. It is None unless both have a verdict."""
        return self.verdict != self.swapped if self.verdict and self.swapped else None

    @property
    def preference(self) -> Preference | None:
        return None if self.value is None else _side_of(self.value)

    def with_verdicts(self, verdict: Preference | None, swapped: Preference | None) -> "Pair":
        """Give the pair as a judge ruled on it. One order alone would bring in the judge's position bias."""
        value = (SHARES[verdict] + SHARES[swapped]) / 2 if verdict and swapped else None
        return replace(self, verdict=verdict, swapped=swapped, value=value)

    def row(self) -> dict[str, Any]:
        """Give the pair as a line of cases.jsonl."""
        own = {name: getattr(self, name) for name in (*_AS_THEY_ARE, "preference", "flipped")}
        return {"id": self.id, "question_id": self.question.id, **self.question.columns(), **own}


@dataclass(frozen=True, kw_only=True)
class PairFile:
    name: str
    origin: Origin
    sha256: str
    pairs: list[Pair]
    grading: Grading  # This is what stands behind the recorded verdicts, as far as it is known.
    columns: Mapping[str, str] = field(default_factory=dict)  # Each field has the column that it was read from.
    labelled_by_model: bool = False
    warnings: Sequence[str] = ()


def holds_pairs(given: Data, mapping: Mapping[str, str], *, alone: bool = False) -> bool:
    """Tell pairs from systems' results. A file that is given `alone` must be pairs, unless it has several systems."""
    origin = locate(given, "pairs")
    if folder := _run_folder(origin):
        return bool(run_folders.read_summary(folder)["command"] == "pairwise")
    if (isinstance(origin, Path) and origin.is_dir()) or suffix_of(origin) == ".eval":
        return False
    names = {*map(plain_name, Document(origin, mapping, _EXPECTED).first), *mapping}
    has_sides = not names.isdisjoint((*_USUAL["answer_b"], *_USUAL["system_b"]))
    return has_sides or (alone and "system" not in names)


def read_pairs(given: Data, mapping: Mapping[str, str] | None = None) -> PairFile:
    """Read a file of pairs, rows in memory, or a run of `pairwise` with its verdicts and its judge."""
    origin, mapping = locate(given, "pairs"), mapping or {}
    if folder := _run_folder(origin):
        return _read_run(folder, mapping)
    document = Document(origin, mapping, _EXPECTED)
    rows = [replace(row, cells=_flat(row.cells)) for row in document.rows(mapping.get("rows"))]
    if not rows:
        raise InputError(f"{origin} has no rows.")
    columns = Columns(origin, rows, mapping, _USUAL)
    if not all(name in columns for name in ("system_a", "system_b")) or "answer_a" in columns or "answer_b" in columns:
        try:
            columns.require("answer_a", "answer_b")
        except InputError as error:
            raise InputError(f"{error}, or give the results of two systems or more.") from None
    if "system_a" in columns or "system_b" in columns:
        columns.require("system_a", "system_b")
    reader = _PairReader(columns)
    pairs = with_distinct_ids([reader.pair(row) for row in rows])
    warnings = [*document.warnings, *unused(origin, mapping, [*_USUAL, "rows"], "pairs")]
    if reader.unknown:
        warnings.append(f"These are neither a, b nor tie, and count for nothing: {some(reader.unknown)}.")
    judges = {reader.text(row, "judge") for row in rows}
    return PairFile(
        name=stem_of(origin),
        origin=origin,
        sha256=sha256_of([origin]),
        pairs=pairs,
        grading=Grading(judge=judges.pop() or None if len(judges) == 1 and "verdict" not in mapping else None),
        columns=columns.named(),
        labelled_by_model=any(folded(reader.text(row, "labelled_by")) == "model" for row in rows),
        warnings=warnings,
    )


def with_distinct_ids(pairs: Sequence[Pair]) -> list[Pair]:
    """Number the later of any pairs that share an id."""
    seen: Counter[str] = Counter()
    distinct = []
    for pair in pairs:
        seen[pair.id] += 1
        distinct.append(pair if seen[pair.id] == 1 else replace(pair, id=f"{pair.id}#{seen[pair.id]}"))
    return distinct


class _PairReader:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._named = {name: plain_name(column) for name, column in columns.named().items()}
        self._is_alpaca = (self._named.get("verdict"), self._named.get("answer_a")) == ("preference", "output_1")
        self._categories: dict[str, str] = {}
        self._systems: dict[str, str] = {}  # Names that differ only in letter case take the first spelling.
        self.unknown: list[str] = []

    def pair(self, row: Row) -> Pair:
        (asked, answer_a), (_, answer_b) = self._exchange(row, "answer_a"), self._exchange(row, "answer_b")
        systems = [self.text(row, f"system_{side}") if "system_a" in self._columns else side for side in "ab"]
        if not all(systems):
            raise InputError(f"{row.where}: it does not name both of its systems. Fill them in.")
        systems = [self._systems.setdefault(folded(name), name) for name in systems]
        verdict, swapped, human = (self._share(row, name, systems) for name in ("verdict", "swapped", "human"))
        shares = [share for share in (verdict, swapped) if share is not None]
        if self._named.get("answer_a") == "chosen" and "human" not in self._columns:
            human = SHARES["a"]
        return Pair(
            id=self.text(row, "id") or str(row.number),
            question=self._question(row, self.text(row, "question") or asked),
            answer_a=answer_a,
            answer_b=answer_b,
            system_a=systems[0],
            system_b=systems[1],
            verdict=None if verdict is None else _side_of(verdict),
            swapped=None if swapped is None else _side_of(swapped),
            value=sum(shares) / len(shares) if shares else None,
            human=None if human is None else _side_of(human),
            columns=self._columns.others(row, without=_ONE_HOT),
        )

    def text(self, row: Row, name: str) -> str:
        return as_text(self._columns.get(row, name))

    def _question(self, row: Row, text: str) -> Question:
        group, category = self.text(row, "group") or None, self.text(row, "category") or UNCATEGORISED
        # An arena gives one question many ids, so the wording decides which pairs belong together.
        identity = (group, folded(text) or self.text(row, "question_id") or row.where)
        return Question(
            id=hashlib.sha256(repr(identity).encode()).hexdigest()[:12],
            text=text,
            golds=as_texts(self._columns.get(row, "gold")) or ("",),
            category=self._categories.setdefault(plain_name(category), category),
            group=group,
        )

    def _exchange(self, row: Row, name: str) -> tuple[str, str]:
        """Split a conversation into its first question and all that follows it. Any other cell is an answer alone."""
        cell = self._columns.get(row, name)
        turns = as_structure(cell)
        if not (isinstance(turns, list) and turns and all(follow(turn, ["role"]) for turn in turns)):
            return "", as_text(cell)
        said = [(as_text(turn["role"]), as_text(turn.get("content"))) for turn in turns if turn["role"] != "system"]
        if (judged := as_text(row.cells.get("turn"))).isdecimal():  # MT-Bench keeps the turns after the judged one.
            said = said[: 2 * int(judged) or None]
        asked = said.pop(0)[1] if said and said[0][0] == "user" else ""
        return asked, said[0][1] if len(said) == 1 else "\n\n".join(f"{role}: {words}" for role, words in said)

    def _share(self, row: Row, name: str, systems: Sequence[str]) -> float | None:
        """Read a preference as what it earns for `a`."""
        said = self.text(row, name)
        if folded(said) in BLANKS:
            return None
        try:
            number = float(said.replace(",", "."))
        except ValueError:
            number = None
        if number is not None:
            return self._numbered(number, f"{row.where}: {self._named[name]} is {said}", name == "verdict")
        if preference := preference_named(said):
            return SHARES[preference]
        if sides := [side for side, system in zip((1.0, 0.0), systems, strict=True) if folded(system) == folded(said)]:
            return sum(sides) / len(sides)
        self.unknown.append(f"{row.where}: {said[:30]!r}")
        return None

    def _numbered(self, number: float, found: str, is_verdict: bool) -> float:
        """Answers are numbered 1 and 2. AlpacaEval has every weight between them, and once wrote 0 for a tie."""
        if 1 <= number <= 2:
            return 2 - number
        if number == 0 and self._is_alpaca and is_verdict:
            return SHARES["tie"]
        raise InputError(f"{found}, which files use for different things. Write a, b or tie, or else 1 or 2.")


def _flat(cells: Mapping[str, Any]) -> Mapping[str, Any]:
    """Bring the preferences of LLMBar, and of an arena that has a column for each winner, into our own columns."""
    results = cells.get("results")
    if isinstance(results, list) and results and follow(results[-1], ["swap = False"]):
        verdict, swapped = (follow(results[-1], [f"swap = {swap}", "winner"]) for swap in (False, True))
        rest = {name: value for name, value in cells.items() if name != "results"}
        return {"verdict": verdict, "swapped": swapped, "human": cells.get("label"), **rest}
    if _ONE_HOT.keys() <= cells.keys():
        winners = [side for name, side in _ONE_HOT.items() if as_verdict(cells[name])]
        return {"winner": " and ".join(winners), **cells}
    return cells


def _side_of(share: float) -> Preference:
    return "tie" if share == SHARES["tie"] else "a" if share > SHARES["tie"] else "b"


def _run_folder(origin: Origin) -> Path | None:
    if not isinstance(origin, Path):
        return None
    folder = origin.parent if origin.name in (run_folders.CASES, run_folders.SUMMARY) else origin
    return folder if (folder / run_folders.SUMMARY).is_file() and (folder / run_folders.CASES).is_file() else None


def _read_run(folder: Path, mapping: Mapping[str, str]) -> PairFile:
    summary = run_folders.read_summary(folder, "pairwise")
    try:
        pairs = list(_pairs_of_cases(run_folders.read_cases(folder)))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{folder / run_folders.CASES} is damaged. Run `judgeaudit pairwise` again.") from error
    return PairFile(
        name=folder.resolve().name,
        origin=folder,
        sha256=sha256_of([folder / run_folders.CASES]),
        pairs=pairs,
        grading=grading_of(summary),
        labelled_by_model=summary["labelled_by"] == "model",
        warnings=unused(folder, mapping, (), "a run of `pairwise`"),
    )


def _pairs_of_cases(cases: Sequence[Mapping[str, Any]]) -> Iterator[Pair]:
    for case in cases:
        question = Question(
            id=case["question_id"],
            text=case["question"],
            choices=tuple(Choice(label=label, text=text) for label, text in case.get("choices", {}).items()),
            all_required=case.get("all_required", False),
            **{name: case[name] for name in ("golds", "category", "group", "unanswerable")},
        )
        yield Pair(question=question, **{name: case[name] for name in _AS_THEY_ARE})
