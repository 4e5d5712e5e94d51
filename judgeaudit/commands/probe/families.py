"""The families of probes: one YAML file each, in `probes/`."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, Self

import yaml
from pydantic import PositiveInt, ValidationError, model_validator

from judgeaudit.errors import InputError
from judgeaudit.formats.stored import FAMILY_FORMAT
from judgeaudit.records import Expectation, Question, Record


class Family(Record):
    """One way for an answer to be wrong or, for a control, right."""

    name: str
    expect: Expectation
    description: str
    instructions: str = ""  # The generator reads these. A control without them is made by rule alone.
    length: str = "in one or two sentences"  # The generator is asked for this length.
    needs_passages: bool = True  # The generator and its verifier are shown the passages that the key cites.
    examples: tuple[dict[str, str], ...] = ()  # Each shows the generator a question, a gold and the answer to write.
    remedy: str = ""  # `harden` adds this clause to the rubric of a judge that fails the family.
    alters_content: bool = False  # It is wrong in what it says, so a judge must read the gold to reject it.
    share: PositiveInt | None = None  # At most this many questions get one. By default, all do.
    questions: Literal["answerable", "unanswerable", "criteria"] = "answerable"
    order: int = 100  # The default comes after the built-in wrong families, and before the controls.

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        if self.expect == "reject" and self.questions != "criteria" and not self.instructions.strip():
            raise ValueError("a family that expects reject needs `instructions` for the generator")
        return self

    def applies_to(self, question: Question) -> bool:
        """Whether the question can have such a probe at all. Against a blank gold nothing is right or wrong."""
        if self.questions == "criteria":
            return question.has_criteria_alone
        if self.questions == "unanswerable":
            return question.unanswerable
        return not question.unanswerable and any(gold.strip() for gold in question.golds)


@cache
def load_families() -> dict[str, Family]:
    """Load every family by name, in the order that reports show them."""
    families = [read_family(file) for file in files("judgeaudit.probes").iterdir() if file.name.endswith(".yaml")]
    return {family.name: family for family in sorted(families, key=lambda family: (family.order, family.name))}


def read_family(file: Traversable) -> Family:
    """Read the family that a file describes. The file's stem is its name."""
    try:
        fields = yaml.safe_load(file.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict):
        raise InputError(f"{file} should hold the fields `expect`, `description` and `instructions`.")
    fields = FAMILY_FORMAT.upgraded(fields, file)
    try:
        return Family.model_validate({**fields, "name": file.name.removesuffix(".yaml")})
    except ValidationError as error:
        faults = "; ".join(": ".join([*map(str, fault["loc"]), fault["msg"]]) for fault in error.errors())
        raise InputError(f"{file} does not describe a family. Mend it: {faults}.") from error
