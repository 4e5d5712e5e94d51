"""A prompt's placeholders, in the spellings that harnesses use. Nothing else in a prompt is touched."""

import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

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
    "facts": "facts",
}
_IN_ORDER = ("question", "gold", "answer")
PLACEHOLDER = re.compile(r"\{\{ *(\w+(?:[ .-]\w+)*) *\}\}|\$?\{((?:\w+(?:[ .-]\w+)*)?)\}")


@dataclass(frozen=True)
class Template:
    """A system and a user prompt, with the field that each placeholder stands for, in their order."""

    system: str
    prompt: str
    slots: tuple[str | None, ...]  # None where only a column can fill it

    @classmethod
    def of(cls, system: str, prompt: str) -> "Template":
        names = [_name(found) for text in (system, prompt) for found in PLACEHOLDER.finditer(text)]
        fields = _fields(set(names) - {"answer"})
        found = set(fields.values())
        if "answer" in names and found & {"answer", "fenced_answer"} and not found & {"gold", "facts"}:
            fields["answer"] = "gold"  # beside {response} or {prediction}, this is what harnesses mean by it
        else:
            fields = _fields(set(names))
        if names.count("") == len(_IN_ORDER) and not fields:
            order = iter(_IN_ORDER)
            return cls(system, prompt, tuple(None if name else next(order) for name in names))
        return cls(system, prompt, tuple(map(fields.get, names)))

    @property
    def needs_gold(self) -> bool:
        return "gold" in self.slots or "facts" in self.slots

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names that stand for none of our fields."""
        return tuple(dict.fromkeys(_column(found) for found in self._placeholders(None) if _name(found)))

    def spelling(self, field: str) -> str | None:
        return next(map(_name, self._placeholders(field)), None)

    def unfilled(self, columns: Collection[str]) -> list[str]:
        """What looks like a placeholder, and is neither a field nor one of these. Words in braces may be prose."""
        named = [found for found in self._placeholders(None) if _name(found) and " " not in _name(found)]
        return [found[0] for found in named if _column(found) not in columns]

    def fill(self, fields: Mapping[str, str], columns: Mapping[str, str]) -> tuple[str, str]:
        """In one pass, so that braces in a question or an answer stay text."""
        slots = iter(self.slots)

        def value(found: re.Match[str]) -> str:
            slot = next(slots)
            return fields[slot] if slot else columns.get(_column(found), found[0])

        return PLACEHOLDER.sub(value, self.system), PLACEHOLDER.sub(value, self.prompt)

    def _placeholders(self, field: str | None) -> list[re.Match[str]]:
        found = [match for text in (self.system, self.prompt) for match in PLACEHOLDER.finditer(text)]
        return [match for match, slot in zip(found, self.slots, strict=True) if slot == field]


def fence(answer: str) -> str:
    """The answer between tags that it cannot close."""
    tag = "answer"
    if re.search(r"<\s*/?\s*answer", answer, re.IGNORECASE):
        tag += f"-{hashlib.sha256(answer.encode(errors='replace')).hexdigest()[:12]}"
    return f"<{tag}>\n{answer}\n</{tag}>"


def _fields(names: set[str]) -> dict[str, str]:
    used = {field: [name for name in spellings.split() if name in names] for field, spellings in _SPELLINGS.items()}
    return {spellings[0]: field for field, spellings in used.items() if spellings}


def _name(found: re.Match[str]) -> str:
    return (found[1] or found[2]).lower()


def _column(found: re.Match[str]) -> str:
    """A column's name matches in any letter case. The steps into it, after a dot, must be exact."""
    column, dot, steps = (found[1] or found[2]).partition(".")
    return f"{column.lower()}{dot}{steps}"
