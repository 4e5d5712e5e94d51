"""What a review has sent, and why. Reviewers never see this: it tells the controls from the real questions."""

from collections.abc import Iterable
from typing import Literal

from judgeaudit.crowd.forms import digest
from judgeaudit.crowd.votes import FilledForm
from judgeaudit.records import Question, Record
from judgeaudit.text.choices import chosen_option
from keyfix.commands.review.form import Vote
from keyfix.corrections import FoundBy


class Pick(Record):
    """A question chosen for review."""

    question_id: str
    role: Literal["disputed", "audit", "control"]
    found_by: FoundBy | None = None
    planted: str | None = None  # the wrong gold that a control shows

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
    retired: bool = False  # the key has changed under it

    @property
    def expert_id(self) -> str:
        """Its id before the experts, by which their votes are told from the crowd's."""
        return digest("expert", self.id)


class Plan(Record):
    """Later pushes add to it, and take nothing away."""

    key_sha256: str
    seed: int
    votes_needed: int
    controls_wanted: int | None = None  # as last asked for; None leaves it to the size of the review
    categories: tuple[str, ...] = ()  # those under review
    population: int = 0  # the questions in them
    looks: int = 0  # see `residual.errors_left`
    items: tuple[Item, ...] = ()  # in the order sent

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
        """How many questions the random sample speaks for."""
        return self.population - len(self.having("disputed"))

    def having(self, role: str) -> list[Item]:
        return [item for item in self.live if item.role == role]

    def votes(self, forms: Iterable[FilledForm]) -> list[Vote]:
        """The id of a form's record tells its item, and whether an expert filled it in."""
        seats = {item.id: {"item": item.id} for item in self.items}
        expert_seats = {item.expert_id: {"item": item.id, "expert": True} for item in self.items}
        return [
            Vote.model_validate(
                {**(seats.get(form.item) or expert_seats[form.item]), "reviewer": form.reviewer, **form.answers}
            )
            for form in forms
        ]
