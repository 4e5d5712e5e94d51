"""A system's answers with their verdicts, whether a judge gives them now or they came with the file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from statistics import fmean
from typing import Any

from judgeaudit.formats.criteria import criterion_questions, criterion_rows, is_met, marks_on
from judgeaudit.judges import Judge, Ruling, members_of, rule_on
from judgeaudit.judges.criteria import full_marks, marks_criteria, marks_criteria_alone, require_marker
from judgeaudit.llm import Models
from judgeaudit.records import Answer, Case, Outcome, Question, Verdict
from judgeaudit.stats.questions import UNSCORED, Bounds
from judgeaudit.text import is_abstention

Pair = tuple[Question, Answer | None]

NO_ANSWER = Ruling((Verdict.of(False, "No answer was given."),))

_OUTCOMES = {True: Outcome.CORRECT, False: Outcome.WRONG, None: Outcome.UNSCORED}
_RECORDED = {outcome: Verdict(outcome=outcome) for outcome in Outcome} | {
    Outcome.UNSCORED: Verdict.unscored("No readable verdict was recorded.")
}


@dataclass(frozen=True, slots=True)
class Graded:
    """One question, the system's answer if it gave one, and a verdict for each run."""

    question: Question
    answer: Answer | None
    ruling: Ruling
    parts: tuple["Graded", ...] = ()  # Where criteria were marked, each is here as a question of its own.

    @property
    def bounds(self) -> Bounds:
        """What the answer earns at least and at most. Rates and differences of these become ranges where they must."""
        question, attempts = self.question, self.answer.attempts if self.answer else ()
        texts = tuple("" if attempt.failure else attempt.text for attempt in attempts)
        subject = (question.text, question.gold, question.unanswerable, texts) if all(texts) and texts else None
        return bounds_of(self.ruling.scored)._replace(subject=subject)

    @property
    def complete(self) -> bool:
        return all(item.ruling.complete for item in (self, *self.parts))

    @property
    def by_attempt(self) -> list[Ruling]:
        """The verdicts on each of the system's attempts. Within one, the runs are the judge's alone."""
        verdicts, count = self.ruling.verdicts, len(self.answer.attempts) if self.answer else 1
        starts = [len(verdicts) * attempt // count for attempt in range(count + 1)]
        return [Ruling(verdicts[start:end]) for start, end in pairwise(starts)]

    @property
    def share_supported(self) -> float | None:
        """The share of the gold's facts that the answer supports, where the judge marks facts."""
        runs = [verdict.facts for verdict in self.ruling.verdicts if verdict.facts]
        return fmean([fmean([fact.mark == "supported" for fact in facts]) for facts in runs]) if runs else None

    def row(self, cited: Mapping[str, str] | None = None) -> dict[str, Any]:
        """Give this answer's line of cases.jsonl, which `formats.read_results` reads back."""
        answer = self.answer
        later = [None if attempt.failure else attempt.text for attempt in answer.repeats] if answer else []
        row = {
            "id": self.question.id,
            **self.question.columns(),
            "answer": answer and answer.text,
            **({"answers": [answer.text, *later]} if answer and later else {}),
            **({"failure": answer.failure} if answer and answer.failure else {}),
            **self.ruling.columns(),
            **({"criteria": self._criteria()} if self.question.criteria else {}),
            "share_supported": self.share_supported,
            "latency_ms": answer and answer.latency_ms,
            "tokens": answer and answer.tokens,
            "cost": answer and answer.cost,
        }
        row |= {name: text for name, text in (cited or {}).items() if text != (answer and answer.extra.get(name))}
        return with_users_columns(row, self.question, answer)

    def _criteria(self) -> list[dict[str, Any]]:
        criteria = self.question.criteria
        labels = [one.human for one in marks_on(criteria, self.answer)] if self.answer else [None] * len(criteria)
        marks = [
            {"met": is_met(part.ruling.outcome)}
            | {name: value for name, value in part.ruling.columns().items() if name != "facts"}
            for part in self.parts
        ] or [{"met": None, "verdicts": []}] * len(criteria)
        return [
            criterion.model_dump(mode="json") | mark | ({} if human is None else {"human": human})
            for criterion, mark, human in zip(criteria, marks, labels, strict=True)
        ]


def bounds_of(outcomes: Sequence[Outcome]) -> Bounds:
    """Give the share of the scored runs that accept an answer, and the share that would if the uncertain did."""
    scored = len(outcomes) - outcomes.count(Outcome.UNSCORED)
    correct, uncertain = outcomes.count(Outcome.CORRECT), outcomes.count(Outcome.UNCERTAIN)
    return Bounds(correct / scored, (correct + uncertain) / scored) if scored else UNSCORED


def with_users_columns(row: dict[str, Any], question: Question, answer: Answer | None) -> dict[str, Any]:
    """Add the input's other columns to a row. One that has the name of one of ours is kept as `input_NAME`."""
    theirs = dict(question.extra)
    if answer:
        fields = {
            "human": answer.human,
            "human_mark": answer.human_mark,
            "human_unsure": answer.human_unsure or None,
            "draw_weight": answer.weight,
            "tier": answer.tier,
            "retrieved": answer.retrieved,
        }
        row = row | {name: value for name, value in fields.items() if value is not None}
        theirs |= answer.extra
    return row | {f"input_{name}" if name in row else name: value for name, value in theirs.items()}


async def grade_answers(judge: Judge, pairs: Sequence[Pair], models: Models, runs: int = 1) -> list[Graded]:
    """Judge each attempt at each question `runs` times.

    A missing answer is wrong. One that the harness failed on is unscored, as is one with no gold to hold it to.
    None of these costs a call. Criteria are marked one by one, and give the verdict where no gold is judged.
    """
    if any(question.has_criteria_alone for question, _ in pairs):
        require_marker(judge)
    alone = marks_criteria_alone(judge)
    parts = list(map(_parts, pairs)) if marks_criteria(judge) else [[] for _ in pairs]
    whole = [not own or bool(question.gold and not alone) for (question, _), own in zip(pairs, parts, strict=True)]
    return _assembled(pairs, parts, whole, await _judged(judge, _flat(pairs, parts, whole), models, runs))


def as_recorded(pairs: Sequence[Pair]) -> list[Graded]:
    """Take the verdicts and marks that came with the answers, as if a judge had just given them."""
    any_marks = any(answer and answer.has_marked_criteria for _, answer in pairs)
    parts = list(map(_parts, pairs)) if any_marks else [[] for _ in pairs]
    whole = [
        not own or bool(question.gold and answer and answer.recorded)
        for (question, answer), own in zip(pairs, parts, strict=True)
    ]
    recorded = [
        _graded(question, answer, [(attempt, _recorded(attempt)) for attempt in _attempts(answer)])
        for question, answer in _flat(pairs, parts, whole)
    ]
    return _assembled(pairs, parts, whole, recorded)


def _parts(pair: Pair) -> Sequence[Pair]:
    question, answer = pair
    if not question.criteria:
        return []
    return criterion_rows(question, answer) if answer else [(part, None) for part in criterion_questions(question)]


def _flat(pairs: Sequence[Pair], parts: Sequence[Sequence[Pair]], whole: Sequence[bool]) -> list[Pair]:
    """List all that needs a verdict: each answer's criteria, and then the answer if it is judged as a whole."""
    return [one for pair, own, itself in zip(pairs, parts, whole, strict=True) for one in [*own, *[pair] * itself]]


def _assembled(
    pairs: Sequence[Pair], parts: Sequence[Sequence[Pair]], whole: Sequence[bool], flat: Sequence[Graded]
) -> list[Graded]:
    in_order, assembled = iter(flat), []
    for (question, answer), own, itself in zip(pairs, parts, whole, strict=True):
        marked = tuple(islice(in_order, len(own)))
        if itself:
            ruling = next(in_order).ruling
        else:
            ruling = full_marks(question.criteria, [part.ruling for part in marked]) if answer else NO_ANSWER
        assembled.append(Graded(question, answer, ruling, marked))
    return assembled


async def _judged(judge: Judge, pairs: Sequence[Pair], models: Models, runs: int) -> list[Graded]:
    needs_gold = any(getattr(member, "needs_gold", True) for member in members_of(judge))

    def obstacle(question: Question, attempt: Answer) -> Verdict | None:
        no_gold = needs_gold and not any(gold.strip() for gold in question.golds)
        return _failure(attempt) or (Verdict.unscored("The question has no gold.") if no_gold else None)

    plans = [[(one, obstacle(question, one)) for one in _attempts(answer)] for question, answer in pairs]
    cases = [
        Case.of(question, attempt)
        for (question, _), plan in zip(pairs, plans, strict=True)
        for attempt, blocked in plan
        if not blocked
    ]
    rulings = iter(await rule_on(judge, cases, models, runs))
    return [
        _graded(
            question, answer, [(one, [blocked] * runs if blocked else next(rulings).verdicts) for one, blocked in plan]
        )
        for (question, answer), plan in zip(pairs, plans, strict=True)
    ]


def graded(question: Question, answer: Answer, ruling: Ruling) -> Graded:
    """Join a ruling to an answer of one attempt, and mark its abstentions."""
    return _graded(question, answer, [(answer, ruling.verdicts)])


def _graded(question: Question, answer: Answer | None, attempts: Sequence[tuple[Answer, Sequence[Verdict]]]) -> Graded:
    runs = (own if question.criterion else _with_abstentions(attempt, own) for attempt, own in attempts)
    verdicts = tuple(chain.from_iterable(runs))
    return Graded(question, answer, Ruling(verdicts) if answer else NO_ANSWER)


def _with_abstentions(attempt: Answer, verdicts: Sequence[Verdict]) -> Sequence[Verdict]:
    """Relabel a `wrong` as `abstained` where the answer declines. The judge's `correct` always stands."""
    if not any(run.outcome is Outcome.WRONG for run in verdicts) or not is_abstention(attempt.text):
        return verdicts
    abstained = {"outcome": Outcome.ABSTAINED}
    return [run.model_copy(update=abstained) if run.outcome is Outcome.WRONG else run for run in verdicts]


def _attempts(answer: Answer | None) -> list[Answer]:
    """List the attempts with their own recorded verdicts. The first has been given those of the later ones too."""
    if answer is None or not answer.repeats:
        return [answer] if answer else []
    own = len(answer.recorded) - sum(len(attempt.recorded) for attempt in answer.repeats)
    first = replace(answer, recorded=answer.recorded[:own], outcomes=answer.outcomes[:own], marks=answer.marks[:own])
    return [first, *answer.repeats]


def _failure(attempt: Answer) -> Verdict | None:
    return Verdict.unscored(f"The harness had no answer: {attempt.failure}") if attempt.failure else None


def _recorded(attempt: Answer) -> list[Verdict]:
    outcomes = attempt.outcomes or [_OUTCOMES[accepted] for accepted in attempt.recorded or (None,)]
    verdicts = [_failure(attempt) or _RECORDED[outcome] for outcome in outcomes]
    if not attempt.marks:
        return verdicts
    return [verdict.model_copy(update={"mark": mark}) for verdict, mark in zip(verdicts, attempt.marks, strict=True)]
