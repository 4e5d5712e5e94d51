"""A rubric: its prompt for each kind of question, with that prompt's placeholders and worked examples."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from judgeaudit.formats.scales import Scale
from judgeaudit.records import Case, Question, Record

ReplyKind = Literal["text", "word", "explained", "verdict", "facts"]  # The last two ask for structured output.

# Where a prompt has two spellings of one field, the earlier one here is the placeholder.
_SPELLINGS = {
    "question": "question user_question probing_question query problem input 0",
    "gold": "gold golds gold_answer gold_answers golden_answer reference_answer ref_answer ground_truth_answer "
    "gt_answer expected_answer correct_answer true_answer ground_truth groundtruth reference expected_output expected "
    "gt target ideal criterion 1",
    "answer": "generated_answer model_answer predicted_answer pred_answer candidate_answer actual_answer "
    "student_answer system_answer model_response llm_response model_output actual_output answer response "
    "prediction predicted pred hypothesis candidate completion submission output result 2",
    "fenced_answer": "fenced_answer",
    "listed_golds": "listed_golds",
    "which_golds": "which_golds",
    "facts": "facts",
}
_PAIR_SPELLINGS = {
    "question": f"{_SPELLINGS['question']} instruction prompt",
    "gold": f"{_SPELLINGS['gold']} ref_answer_1",
    "answer_a": "answer_a response_a output_a answer_1 response_1 output_1 answer1 response1 output1",
    "answer_b": "answer_b response_b output_b answer_2 response_2 output_2 answer2 response2 output2",
    **{field: field for field in ("fenced_a", "fenced_b", "listed_golds")},
}
_SHOWING_THE_GOLD = {"gold", "listed_golds", "facts"}
_IN_ORDER = ("question", "gold", "answer")
PLACEHOLDER = re.compile(r"\{\{ *(\w+(?:[ .-]\w+)*) *\}\}|\$?\{((?:\w+(?:[ .-]\w+)*)?)\}")


class WorkedExample(Record, coerce_numbers_to_str=True):
    """A case and the reply that it should get, which a model is shown as an earlier turn of the conversation."""

    question: str
    gold: str | tuple[str, ...] = ""
    answer: str
    rival: str | None = None  # In a pair, this is the answer shown second.
    reply: str
    all_required: bool = False
    facts: tuple[str, ...] = ()

    @property
    def case(self) -> Case:
        golds = (self.gold,) if isinstance(self.gold, str) else self.gold
        facts = (self.facts,) if self.facts else ()
        question = Question(id="example", text=self.question, golds=golds, all_required=self.all_required, facts=facts)
        return Case(question=question, answer=self.answer, rival=self.rival)


@dataclass(frozen=True)
class Template:
    """A system and a user prompt. Only their placeholders, in the spellings that harnesses use, are ever changed."""

    system: str
    prompt: str
    slots: tuple[str | None, ...]  # Each placeholder has its field here, or None if only a column can fill it.
    examples: tuple[WorkedExample, ...] = ()

    @classmethod
    def of(cls, system: str, prompt: str, examples: tuple[WorkedExample, ...] = ()) -> "Template":
        names = [_name(found) for text in (system, prompt) for found in PLACEHOLDER.finditer(text)]
        fields = _fields(set(names) - {"answer"})
        found = set(fields.values())
        if "answer" in names and found & {"answer", "fenced_answer"} and not found & _SHOWING_THE_GOLD:
            fields["answer"] = "gold"  # Beside {response} or {prediction}, this is what harnesses mean by it.
        else:
            fields = _fields(set(names))
        if not {"answer", "fenced_answer"} & set(fields.values()):
            paired = _fields(set(names), _PAIR_SPELLINGS)
            fields = paired if _has_both_answers(paired.values()) else fields
        if names.count("") == len(_IN_ORDER) and not fields:
            order = iter(_IN_ORDER)
            return cls(system, prompt, tuple(None if name else next(order) for name in names), examples)
        return cls(system, prompt, tuple(map(fields.get, names)), examples)

    @property
    def needs_gold(self) -> bool:
        return not _SHOWING_THE_GOLD.isdisjoint(self.slots)

    @property
    def compares(self) -> bool:
        """Say whether it asks which of two answers is better."""
        return _has_both_answers(self.slots)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """List the placeholders that stand for none of our fields."""
        return tuple(dict.fromkeys(_column(found) for found in self._placeholders(None) if _name(found)))

    def spelling(self, field: str) -> str | None:
        return next(map(_name, self._placeholders(field)), None)

    def unfilled(self, columns: Collection[str]) -> list[str]:
        """List the placeholders that no field and none of these columns fills. Several words in braces are prose."""
        named = [found for found in self._placeholders(None) if _name(found) and " " not in _name(found)]
        return [found[0] for found in named if _column(found) not in columns]

    def fill(self, fields: Mapping[str, str], columns: Mapping[str, str]) -> tuple[str, str]:
        """Fill the system and the user prompt in one pass, so that braces in a question or an answer stay text."""
        slots = iter(self.slots)

        def value(found: re.Match[str]) -> str:
            slot = next(slots)
            return fields[slot] if slot else columns.get(_column(found), found[0])

        return PLACEHOLDER.sub(value, self.system), PLACEHOLDER.sub(value, self.prompt)

    def _placeholders(self, field: str | None) -> list[re.Match[str]]:
        found = [match for text in (self.system, self.prompt) for match in PLACEHOLDER.finditer(text)]
        return [match for match, slot in zip(found, self.slots, strict=True) if slot == field]


@dataclass(frozen=True)
class Rubric:
    """All that a model judge can be asked, and how its replies are read."""

    name: str
    reply: ReplyKind
    general: Template
    unanswerable: Template | None
    categories: dict[str, Template]  # The keys come from `category_key`.
    scale: Scale | None = None  # Without one, a reply is read as right or wrong.

    def template(self, question: Question) -> Template:
        if question.unanswerable and self.unanswerable:
            return self.unanswerable
        return self.categories.get(category_key(question.category), self.general)

    @cached_property
    def sha256(self) -> str:
        """Hash what a model can be sent. The file's name, comments and layout do not count."""
        templates = [self.general, self.unanswerable, *(self.categories[name] for name in sorted(self.categories))]
        prompts = [one and [one.system, one.prompt, *map(dict, one.examples)] for one in templates]
        return hashlib.sha256(json.dumps([self.reply, sorted(self.categories), prompts]).encode()).hexdigest()


def category_key(name: str) -> str:
    """Give `Knowledge Update`, `knowledge_update` and `knowledge-update` one spelling."""
    return re.sub(r"[\s_-]+", "", name.casefold())


def _has_both_answers(fields: Collection[str | None]) -> bool:
    return all(f"answer_{side}" in fields or f"fenced_{side}" in fields for side in "ab")


def _fields(names: set[str], known: Mapping[str, str] = _SPELLINGS) -> dict[str, str]:
    used = {field: [name for name in spellings.split() if name in names] for field, spellings in known.items()}
    return {spellings[0]: field for field, spellings in used.items() if spellings}


def _name(found: re.Match[str]) -> str:
    return (found[1] or found[2]).lower()


def _column(found: re.Match[str]) -> str:
    """A column's name matches in any letter case. The steps into it, after a dot, must be exact."""
    column, dot, steps = (found[1] or found[2]).partition(".")
    return f"{column.lower()}{dot}{steps}"
