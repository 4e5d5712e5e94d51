"""A prompt's placeholders, in the spellings that harnesses use. Nothing else in a prompt is touched."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

_SPELLINGS = {
    "question": "question query input problem user_question probing_question",
    "gold": "gold golds gold_answer gold_answers golden_answer reference reference_answer ref_answer ground_truth "
    "ground_truth_answer groundtruth gt gt_answer expected expected_answer expected_output correct_answer true_answer "
    "target ideal criterion",
    "answer": "generated_answer response model_response llm_response model_answer model_output prediction pred "
    "predicted predicted_answer pred_answer hypothesis candidate candidate_answer output actual_output actual_answer "
    "completion submission student_answer system_answer result",
    "fenced_answer": "fenced_answer",
    "facts": "facts",
}
_FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_IN_ORDER = ("question", "gold", "answer")
_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}|\$?\{(\w*)\}")


@dataclass(frozen=True)
class Template:
    """A system and a user prompt, with the field that each placeholder stands for, in their order."""

    system: str
    prompt: str
    slots: tuple[str | None, ...]  # None for braces that are left as they stand

    @classmethod
    def of(cls, system: str, prompt: str) -> "Template":
        names = [_name(found) for text in (system, prompt) for found in _PLACEHOLDER.finditer(text)]
        fields = _FIELDS | dict(zip("012", _IN_ORDER, strict=True))
        named = {fields.get(name) for name in names}
        # Beside {response} or {prediction}, with no other name for the gold, harnesses mean the gold by {answer}.
        fields["answer"] = "gold" if named & {"answer", "fenced_answer"} and not named & {"gold", "facts"} else "answer"
        if names.count("") == len(_IN_ORDER) and not any(name in fields for name in names):
            order = iter(_IN_ORDER)
            return cls(system, prompt, tuple(None if name else next(order) for name in names))
        return cls(system, prompt, tuple(map(fields.get, names)))

    @property
    def unknown(self) -> list[str]:
        """What looks like a placeholder, and is none of ours."""
        found = [match for text in (self.system, self.prompt) for match in _PLACEHOLDER.finditer(text)]
        return [match[0] for match, slot in zip(found, self.slots, strict=True) if _name(match) and not slot]

    def fill(self, values: Mapping[str, str]) -> tuple[str, str]:
        """In one pass, so that braces in a question or an answer stay text."""
        slots = iter(self.slots)

        def value(found: re.Match[str]) -> str:
            slot = next(slots)
            return values[slot] if slot else found[0]

        return _PLACEHOLDER.sub(value, self.system), _PLACEHOLDER.sub(value, self.prompt)


def fence(answer: str) -> str:
    """The answer between tags that it cannot close."""
    tag = "answer"
    if re.search(r"<\s*/?\s*answer", answer, re.IGNORECASE):
        tag += f"-{hashlib.sha256(answer.encode(errors='replace')).hexdigest()[:12]}"
    return f"<{tag}>\n{answer}\n</{tag}>"


def _name(found: re.Match[str]) -> str:
    return (found[1] or found[2]).lower()
