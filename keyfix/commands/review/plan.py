"""What a review has sent and why, as its folder keeps it. Reviewers never see this, since it reveals the controls."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field

from judgeaudit.crowd import Form, Page, Place, Survey, digest
from judgeaudit.crowd.surveys import read_annotation
from judgeaudit.errors import InputError
from judgeaudit.formats.stored import REVIEW_FORMAT
from judgeaudit.records import Question, Record
from judgeaudit.text.choices import chosen_option
from keyfix.corrections import ErrorReport, FoundBy

REVIEW_FILE = "review.json"


class Pick(Record):
    """A question chosen for review."""

    question_id: str
    role: Literal["disputed", "audit", "control"]
    found_by: FoundBy | None = None
    planted: str | None = None  # A control may show this wrong gold.

    @property
    def control(self) -> bool:
        return self.role == "control"

    def shown(self, question: Question) -> Question:
        if self.planted is None:
            return question
        gold = question.choices and chosen_option(self.planted, question.choices)
        return question.model_copy(update={"golds": (gold or self.planted,), "facts": ()})


class Item(Pick):
    """A pick as it was sent. Its id is a hash of its content, so that no vote outlives the text that it was cast on."""

    id: str
    retired: bool = False  # The key has changed under a retired item.

    @property
    def expert_id(self) -> str:
        """Experts see it under this id, which tells their votes from the crowd's."""
        return digest("expert", self.id)


class Plan(Record):
    """The items that were sent. Later pushes add to them, and take nothing away."""

    key_sha256: str
    seed: int
    votes_needed: int
    controls_wanted: int | None = None  # None leaves the number to the size of the review.
    categories: tuple[str, ...] = ()  # These are under review.
    population: int = 0  # They hold this many questions.
    looks: int = 0  # `residual.errors_left` explains this.
    items: tuple[Item, ...] = ()  # These are in the order sent.

    @property
    def live(self) -> list[Item]:
        return [item for item in self.items if not item.retired]

    @property
    def for_crowd(self) -> list[Item]:
        """A question that has served as a control goes straight to the experts, so that nobody meets both."""
        used = {item.question_id for item in self.items if item.control}
        return [item for item in self.live if item.control or item.question_id not in used]

    @property
    def rest(self) -> int:
        """The random sample speaks for this many questions."""
        return self.population - len(self.having("disputed"))

    def having(self, role: str) -> list[Item]:
        return [item for item in self.live if item.role == role]


class Review(Record):
    """All that the commands after `push` need. It holds no path, so its folder can be moved."""

    key_name: str
    key_size: int
    place: Place | None = None  # Without one, the review is by sheet.
    plan: Plan
    questions: dict[str, Question]  # These are by question id, as the key has them.
    opinions: dict[str, str]  # These are the screen's and the council's, by question id.
    reports: dict[str, tuple[ErrorReport, ...]] = Field(default_factory=dict)  # A community sent these in.
    pages: dict[str, Page]  # These are by item id.
    passage_ids: dict[str, tuple[str, ...]]  # These are by group.

    def question(self, item: Item) -> Question:
        return self.questions[item.question_id]

    def citable(self, item: Item) -> tuple[str, ...]:
        return self.passage_ids.get(self.question(item).group or "", ())

    def row(self, item: Item) -> dict[str, object]:
        """Return a line of cases.jsonl. A control goes by its record's id, not by that of its question."""
        return {
            "id": item.id if item.control else item.question_id,
            "record": item.id,
            **item.shown(self.question(item)).columns(),
            "role": item.role,
            "planted": item.planted is not None,
            "found_by": item.found_by,
        }

    def surveys(self) -> tuple[Survey, Survey]:
        """Return the crowd's survey and the experts'. A retired item may have no page left."""
        crowd, experts = empty_surveys(self.place, self.plan.votes_needed)
        pages = {item: self.pages.get(item.id, {}) for item in self.plan.items}
        return (
            replace(crowd, pages={item.id: page for item, page in pages.items()}),
            replace(experts, pages={item.expert_id: page for item, page in pages.items()}),
        )


def empty_surveys(place: Place | None, votes_needed: int) -> tuple[Survey, Survey]:
    return (
        Survey(review_form(), {}, votes_needed, place, sheet="review"),
        Survey(review_form(expert=True), {}, 1, place, sheet="experts", for_experts=True),
    )


def review_form(expert: bool = False) -> Form:
    """Read the crowd's form, or the experts', which opens with the votes and can drop a question."""
    form = yaml.safe_load(read_annotation("form.yaml"))
    for question in form["questions"]:
        crowds, experts = question.pop("crowd_labels", {}), question.pop("expert_labels", {})
        question["labels"] = question.get("labels", {}) | (experts if expert else crowds)
    first, last = form.pop("expert_fields_first"), form.pop("expert_fields_last")
    if expert:
        form["fields"] = first | form["fields"] | last
    guidelines = (read_annotation("expert-guidelines.md") if expert else "") + read_annotation("guidelines.md")
    return Form(name="review", guidelines=guidelines, **form)


def holds_review(folder: Path) -> bool:
    return (folder / REVIEW_FILE).is_file()


def read_review(folder: Path) -> Review:
    if not holds_review(folder):
        raise InputError(f"{folder} has no {REVIEW_FILE}. Give the --out folder of `keyfix review push`.")
    return REVIEW_FORMAT.read(folder / REVIEW_FILE, Review)


def in_sampling_order(ids: Sequence[str], seed: int) -> list[str]:
    """Shuffle questions so that each keeps its place from push to push, whatever else the key or the screen holds."""
    return sorted(ids, key=lambda id_: digest("sample", seed, id_))
