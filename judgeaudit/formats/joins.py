"""Pairing answers with their questions. Nothing is dropped or guessed in silence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from judgeaudit.errors import InputError
from judgeaudit.formats import locomo
from judgeaudit.formats.attempts import as_attempts, questions_from
from judgeaudit.formats.choices import FORMS, spelled
from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.questions import serial_dates
from judgeaudit.formats.values import as_texts, folded, some
from judgeaudit.records import Answer, Key, Question, Results
from judgeaudit.text import words

Pairs = Sequence[tuple[Question, Answer]]

_NEARLY_ALL = 0.9  # The file's golds may be those of the key before it was corrected.


@dataclass(frozen=True)
class Joined:
    """The questions with their answers, and an account of all that did not pair up."""

    pairs: list[tuple[Question, Answer | None]]  # None is a missing answer, which counts as wrong.
    missing: list[str]  # These are ids of questions.
    unknown: list[str]  # These rows answer no question of the key.
    doubled: list[str]  # These rows answer a question again.
    removed: list[str]  # A correction dropped or reworded the questions of these ids.
    warnings: list[str]
    notes: list[str] = field(default_factory=list)  # These are routine, and ask nothing of the user.


def choose_categories(questions: Sequence[Question], names: Sequence[str]) -> list[Question]:
    """Return the questions of these categories, or all of them if none is named."""
    categories = sorted({question.category for question in questions})
    known = {plain_name(name): name for name in categories}
    for name in names:
        if plain_name(name) not in known:
            raise InputError(f"There is no category {name!r}. There are {', '.join(known.values())}.")
    chosen = {category for category in categories if plain_name(category) in map(plain_name, names)}
    return [question for question in questions if not names or question.category in chosen]


def join(results: Results, key: Key | None, categories: Sequence[str] = (), allow_partial: bool = False) -> Joined:
    """Give each question its one answer. By default the categories are those that the results touch."""
    _require_one_system(results)
    ids = [question.id if question else None for question, _ in _match(results, key, many_rows=False)] if key else None
    results = results.model_copy(update={"answers": tuple(as_attempts(results.answers, ids))})
    matches = _match(results, key, many_rows=False)
    answers: dict[str, Answer] = {}
    unknown, doubled = [], []
    for question, answer in matches:
        if question is None:
            unknown.append(answer.where)
        elif not answer.missing and answers.setdefault(question.id, answer) is not answer:
            doubled.append(answer.where)
    known = {question.id: question for question, _ in matches if question}
    if key and not known:
        raise _nothing_matches(results, key)
    touched = sorted({question.category for question in known.values()})
    everything = [known.get(one.id, one) for one in (*key.questions, *key.dropped)] if key else list(known.values())
    chosen = choose_categories(everything, categories or touched)
    dropped = {question.id for question in key.dropped} if key else set()
    removed = [question.id for question in chosen if question.id in dropped or _is_stale(question, answers)]
    gone = set(removed)
    reworded = [
        question.id
        for question in chosen
        if question.id not in gone and _asks_another(question, answers.get(question.id))
    ]
    pairs = [(question, answers.get(question.id)) for question in chosen if question.id not in gone]
    missing = [question.id for question, answer in pairs if answer is None]
    fate = "left out (--allow-partial)" if allow_partial else "counted as wrong unless you give --allow-partial"
    unpaired = {
        f"questions with no answer, {fate}": missing,
        "answers to no question of the key, left out": unknown,
        "second answers to a question, left out in favour of the first": doubled,
        "questions that a correction dropped or reworded, left out": removed,
        "answers whose question is not worded as the key's of that id, joined all the same": reworded,
    }
    warnings = [f"{results.name} has {what}: {some(items)}." for what, items in unpaired.items() if items]
    warnings += doubts_about(results, [(question, answer) for question, answer in pairs if answer], key)
    notes = []
    if repeated := sum(bool(answer.repeats) for answer in answers.values()):
        notes.append(f"{results.name} answers {repeated:,} of its questions more than once. Each answer is a run.")
    if untouched := [] if categories else [question for question in everything if question.category not in touched]:
        names = some(sorted({question.category for question in untouched}))
        remark = f"Categories with no answer at all count only if --category names them: {names}."
        (notes if _are_left_out_by_custom(untouched) else warnings).append(remark)
    return Joined(
        pairs=[(question, answer) for question, answer in pairs if answer or not allow_partial],
        missing=missing,
        unknown=unknown,
        doubled=doubled,
        removed=removed,
        warnings=warnings,
        notes=notes,
    )


def join_rows(results: Results, key: Key | None) -> list[tuple[Question, Answer]]:
    """Give each row its question. This is for probes and labelled answers, where a question has many rows."""
    matches = _match(results, key, many_rows=True)
    if unknown := [answer.where for question, answer in matches if question is None]:
        raise InputError(f"Some rows are about no question of the key: {some(unknown)}. Remove them, or the key.")
    return [(question, answer) for question, answer in matches if question]


def _require_one_system(results: Results) -> None:
    """Refuse rows whose share of right answers would be no system's score."""
    if any(answer.weight or {"labelled_by", "gold_is_wrong"} <= answer.extra.keys() for answer in results.answers):
        raise InputError(
            f"{results.path} is a stratified draw, not a random sample, so it has no score of its own. "
            "Give the folder of `label pull` to `judgeaudit estimate` or `judgeaudit calibrate`."
        )
    if len(names := list(dict.fromkeys(answer.system or "no name" for answer in results.answers))) > 1:
        raise InputError(
            f"{results.path} holds several systems: {some(names)}. Give one system's rows, or use "
            "`judgeaudit compare`. If its column `system` means something else, rename it."
        )
    if results.rivals:
        first, second = results.rivals[0]
        raise InputError(
            f"In {results.path}, {first.name} and {second.name} answer the same questions, so they are not parts of "
            "one system's results. Name each system's own file or folder."
        )


def _are_left_out_by_custom(questions: Sequence[Question]) -> bool:
    """Tell whether each category is mostly unanswerable, as published scores often leave such a one out."""
    unanswerable = Counter(question.category for question in questions if question.unanswerable)
    return all(2 * unanswerable[name] > size for name, size in Counter(one.category for one in questions).items())


def _is_stale(question: Question, answers: dict[str, Answer]) -> bool:
    """Tell whether a correction reworded the question, and no answer shows the new wording."""
    answer = answers.get(question.id)
    return bool(question.former_text) and not (answer and folded(answer.question) == folded(question.text))


def _asks_another(question: Question, answer: Answer | None) -> bool:
    """Tell whether a row's question is not the key's. A harness's prompt around the key's wording is no difference."""
    asked = folded(answer.question) if answer else ""
    return bool(asked) and folded(question.text) not in asked


def _match(results: Results, key: Key | None, many_rows: bool) -> list[tuple[Question | None, Answer]]:
    if key is None:
        return list(zip(questions_from(results.answers, many_rows), results.answers, strict=True))
    finder = _Finder(key)
    matches = [(finder.find(answer, many_rows), answer) for answer in results.answers]
    if any(question is None and answer.id == "0" for question, answer in matches) and key.questions[0].id == "1":
        raise InputError(
            f"{results.path} numbers its questions from 0, and {key.name} from 1, so each answer would meet the wrong "
            "gold. Give both files the same ids, or give the answers their questions."
        )
    return [(question and _with_own_criteria(question, answer), answer) for question, answer in matches]


def _with_own_criteria(question: Question, answer: Answer) -> Question:
    """Give a question the criteria of its row, if the key gives it none."""
    if question.criteria or not answer.criteria:
        return question
    return question.model_copy(update={"criteria": tuple(marked.criterion for marked in answer.criteria)})


class _Finder:
    """Finds an answer's question by id, or else by conversation, wording and order of appearance."""

    def __init__(self, key: Key) -> None:
        self._by_id = {question.id: question for question in (*key.dropped, *key.questions)}
        self._group_names = key.group_names
        self._groups = {question.group for question in key.questions}
        self._by_text: defaultdict[str, list[Question]] = defaultdict(list)
        in_order = list(self._by_id.values())
        if key.dropped:  # Their places are lost, but ids that count upwards still tell them.
            in_order.sort(key=lambda question: (len(question.id), question.id))
        for question in in_order:
            for text in {folded(question.text), folded(question.former_text)} - {""}:
                self._by_text[text].append(question)
        self._used: Counter[tuple[str | None, str]] = Counter()

    def find(self, answer: Answer, many_rows: bool) -> Question | None:
        worded = self._by_text.get(folded(answer.question), [])
        if by_id := self._by_id.get(answer.id or "") or self._by_id.get(locomo.usual_id(answer.id, self._group_names)):
            if worded and by_id not in worded:
                raise InputError(
                    f"{answer.where}: its id is {by_id.id}, but its question is the key's {worded[0].id}. "
                    "The two files number their questions differently: remove or rename the id column."
                )
            return by_id
        group = self._group_names.get(answer.group or "", answer.group)
        if group is not None and group in self._groups:
            worded = [question for question in worded if question.group == group]
        category = locomo.CATEGORIES.get(answer.category or "", answer.category)
        worded = [question for question in worded if question.category in (category, answer.category)] or worded
        worded = [question for question in worded if question.choices == answer.choices] or worded
        worded = [question for question in worded if question.golds == answer.golds] or worded
        if not worded:
            return None
        family = answer.family if many_rows else None
        found = min(worded, key=lambda question: self._used[family, question.id])
        self._used[family, found.id] += 1
        return found


def _nothing_matches(results: Results, key: Key) -> InputError:
    first = results.answers[0]
    return InputError(
        f"No answer in {results.path} is to a question of {key.name}. Its first row has the id {first.id!r}, and the "
        f"key's first is {key.questions[0].id!r}. Check the key, or give --map id=COLUMN or --map question=COLUMN."
    )


def doubts_about(results: Results, pairs: Pairs, key: Key | None) -> list[str]:
    """Return warnings of signs that a file was misread. Refuse it if its answers seem to be the golds."""
    _refuse_golds_as_answers(results, pairs)
    if key is None:
        return serial_dates(results.name, (question for question, _ in pairs))
    differing = list(dict.fromkeys(question.id for question, answer in pairs if has_other_gold(question, answer)))
    if not differing:
        return []
    what = "golds or criteria" if any(answer.criteria for _, answer in pairs) else "golds"
    rulings = any(answer.recorded or answer.has_marked_criteria or answer.human is not None for _, answer in pairs)
    caveat = " Its own verdicts and labels were given under another key." if rulings else ""
    return [
        f"{results.name} has {what} that differ from those of {key.name}, which were used: {some(differing)}. "
        f"The two may number their questions differently, or be different versions of the key.{caveat}"
    ]


def has_other_gold(question: Question, answer: Answer) -> bool:
    """Tell whether a row states a gold, or a criterion, that is not its question's."""
    if not {folded(one.criterion.text) for one in answer.criteria} <= {folded(one.text) for one in question.criteria}:
        return True
    if not any(answer.golds) or question.unanswerable:
        return False
    stated = _as_set(answer.golds)
    return stated != _as_set(question.golds) and stated not in map(_as_set, _spellings(question))


def _refuse_golds_as_answers(results: Results, pairs: Pairs) -> None:
    """Refuse a column `answer` that repeats the gold, while another column may hold the system's reply."""
    rivals = [name for name in results.other_answers if not pairs or name not in pairs[0][0].extra]
    answered = [(question, answer) for question, answer in pairs if answer.text and not question.unanswerable]
    if not rivals or not answered:
        return
    copies = sum(_is_the_gold(question, answer) for question, answer in answered)
    if copies >= _NEARLY_ALL * len(answered):
        raise InputError(
            f"In {results.path}, the column `answer` repeats the gold in {copies:,} of {len(answered):,} rows, so the "
            f"system's answers may be in {' or '.join(f'`{name}`' for name in rivals)}. Say which: "
            f"--map answer={rivals[0]}, or --map answer=answer."
        )


def _is_the_gold(question: Question, answer: Answer) -> bool:
    said = set(map(folded, as_texts(answer.text)))
    return any(said <= set(map(folded, golds)) for golds in (question.golds, *_spellings(question)))


def _spellings(question: Question) -> list[list[str]]:
    """List the other ways to name a question's right options."""
    if not question.choices:
        return []
    return [
        [question.gold_with_choices],
        *([spelled(gold, question.choices, form) for gold in question.golds] for form in FORMS),
    ]


def _as_set(golds: Sequence[str]) -> set[tuple[str, ...]]:
    return {tuple(words(part)) for gold in golds for part in gold.split(" OR ")}
