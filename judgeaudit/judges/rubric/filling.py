"""What goes into a prompt's placeholders: a case's own fields, its row's columns, and the source's evidence."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from judgeaudit.errors import InputError
from judgeaudit.formats.columns import follow, plain_name
from judgeaudit.formats.values import as_text
from judgeaudit.judges.rubric.facts import FactSheet
from judgeaudit.judges.rubric.prompts import Rubric, Template
from judgeaudit.records import UNCATEGORISED, Case, Question
from judgeaudit.text import words

Evidence = Callable[[Iterable[Question]], Mapping[str, str]]  # It gives the cited passages by question id.

# Shown one of these, a judge could copy the verdict that it is held against.
_VERDICTS = frozenset(
    {"verdict", "verdicts", "outcome", "votes", "mark", "marks", "llm_judgments", "llm_score", "autoeval_label"}
    | {"human", "human_mark", "gold_is_wrong"}
)


class Filler:
    """A column that some rows have is empty for the others. One that no row has leaves its placeholder standing."""

    def __init__(self, rubric: Rubric, evidence: Evidence | None, warn: Callable[[str], None]) -> None:
        self._rubric = rubric
        self._read_evidence = evidence
        self._warn = warn
        self._evidence: dict[Question, str] = {}
        self._present: set[str] = set()
        self._examples: dict[Template, tuple[tuple[str, str], ...]] = {}

    def prepare(self, cases: Sequence[Case]) -> None:
        """Find out what fills each placeholder, before any call is paid for."""
        named = [(case, self._rubric.template(case.question).columns) for case in cases]
        if self._read_evidence:
            citing = {case.question for case, names in named if "evidence" in names} - self._evidence.keys()
            texts = self._read_evidence(citing)
            self._evidence |= {question: texts.get(question.id, "") for question in citing}
        for name in dict.fromkeys(name for _, names in named for name in names):
            values = [self._column(case, name) for case, names in named if name in names]
            if any(value is not None for value in values):
                self._present.add(name)
            if name in self._present and not all(values):
                self._warn(f"{self._rubric.name}: {{{name}}} is empty for some answers, which are judged without it.")
        self._check(cases)

    def fill(self, template: Template, case: Case) -> tuple[str, str]:
        """Return the system and the user prompt for one case."""
        fields = _fields(template, case)
        if not case.question.text and (name := template.spelling("question")):
            fields["question"] = self._column(case, name) or fields["question"]
        columns = {name: self._column(case, name) or "" for name in template.columns if name in self._present}
        return template.fill(fields, columns)

    def examples(self, template: Template) -> tuple[tuple[str, str], ...]:
        """Return each worked example's user prompt, filled as a real case's is, and its reply.

        A category that only changes the guidance shares the general examples, so that all calls open alike.
        """
        general = self._rubric.general
        if (template.system, template.examples, template.slots) == (general.system, general.examples, general.slots):
            template = general
        if template not in self._examples:
            self._examples[template] = tuple((self.fill(template, one.case)[1], one.reply) for one in template.examples)
        return self._examples[template]

    def _check(self, cases: Sequence[Case]) -> None:
        name, general = self._rubric.name, self._rubric.general
        used = dict.fromkeys(self._rubric.template(case.question) for case in cases)
        if any(self._rubric.template(case.question).compares != (case.rival is not None) for case in cases):
            raise InputError(
                f"{name} does not fit these cases. Pairs need a prompt with {{answer_a}} and {{answer_b}}, such as "
                "--rubric pairwise, and single answers need one with {answer}."
            )
        unfilled = ", ".join(dict.fromkeys(text for template in used for text in template.unfilled(self._present)))
        has_golds = any(case.question.gold for case in cases)
        if general in used and has_golds and not general.needs_gold and not self._present & set(general.columns):
            if unfilled:  # One of them is most likely the gold, misspelt.
                raise InputError(
                    f"{name} has no placeholder for the gold (not known: {unfilled}). Write {{gold}} where it goes, "
                    "or name a column that these rows have."
                )
            self._warn(f"{name} has no placeholder for the gold, so the judge does not see it.")
        if unfilled:
            self._warn(
                f"Nothing fills {unfilled} in {name}, so it is sent as it stands. A placeholder takes the column of "
                "its name, but never a recorded verdict or a person's label."
            )

    def _column(self, case: Case, name: str) -> str | None:
        question = case.question
        own = {
            "id": question.id,
            "category": question.category if question.category != UNCATEGORISED else None,
            "group": question.group,
            "choices": "\n".join(_options(question)),
            "evidence": self._evidence.get(question),
        }
        if text := own.get(name):
            return text
        columns = {plain_name(column): value for column, value in case.columns.items()}
        first, *steps = [name] if plain_name(name) in columns else name.split(".")
        if plain_name(first).removeprefix("input_") in _VERDICTS:
            return None
        value = follow(columns.get(plain_name(first)), steps)
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            return "\n\n".join(value)
        return None if value is None else as_text(value)


def _fields(template: Template, case: Case) -> dict[str, str]:
    question = case.question
    fields = {
        "question": question.text_with_choices if "choices" not in template.columns else question.text,
        "gold": question.gold_with_choices,
        "listed_golds": _listed_golds(question, case.answer),
        "which_golds": _which_golds(question),
        "answer": case.answer,
        "fenced_answer": _fenced(case.answer),
    }
    if case.rival is not None:
        fields |= {"answer_a": case.answer, "answer_b": case.rival}
        fields |= {"fenced_a": _fenced(case.answer), "fenced_b": _fenced(case.rival)}
        # Most pairs have no gold. Where they do, its order must favour neither answer.
        fields["listed_golds"] = _listed_golds(question, "") if question.gold else ""
    if question.choices and not {"question", "choices"} & {*template.slots, *template.columns}:
        fields["gold"] += f" (the options: {'; '.join(_options(question))})"
    if question.criterion and "criterion" in template.columns:
        fields["gold"] = as_text(case.columns.get("gold"))
    if "facts" in template.slots:
        fields["facts"] = FactSheet(question).numbered
    return fields


def _listed_golds(question: Question, answer: str) -> str:
    """Set several golds out one a line. Joined by OR, they read to a small model as parts that are all needed.

    The gold nearest to the answer leads, since a model overlooks the middle of a list.
    """
    options = {choice.label: f"{choice.label}. {choice.text}" for choice in question.choices}
    golds = [options.get(gold, gold) for gold in dict.fromkeys(question.golds)]
    if len(golds) == 1:
        return f"Gold: {golds[0]}"
    if question.all_required:
        return "\n- ".join(["Golds (all are needed):", *golds])
    said = set(words(answer))

    def overlap(gold: str) -> float:
        own = set(words(gold))
        return len(said & own) / max(1, len(said | own))

    golds.sort(key=overlap, reverse=True)
    return "\n- ".join(["Golds (any one is enough):", *golds])


def _which_golds(question: Question) -> str:
    if len(set(question.golds)) <= 1:
        return "the gold"
    return "all of the golds" if question.all_required else "any one of the golds"


def _fenced(answer: str) -> str:
    """Put the answer between tags that it cannot close."""
    tag = "answer"
    if re.search(r"<\s*/?\s*answer", answer, re.IGNORECASE):
        tag += f"-{hashlib.sha256(answer.encode(errors='replace')).hexdigest()[:12]}"
    return f"<{tag}>\n{answer}\n</{tag}>"


def _options(question: Question) -> list[str]:
    return [f"{choice.label}. {choice.text}" for choice in question.choices]
