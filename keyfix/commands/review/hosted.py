"""A review on an Argilla server: the crowd's dataset, and the experts' in a workspace of its own.

Annotators can read all of their own dataset through the API. So the plan, which lets a push from a new folder carry the
review on, is kept in the metadata of the experts' dataset.
"""

from collections.abc import Collection, Mapping, Sequence

from judgeaudit.crowd.datasets import Dataset
from judgeaudit.crowd.forms import Page
from judgeaudit.crowd.polls import Poll, Response, poll
from judgeaudit.crowd.server import Server
from judgeaudit.crowd.storage import check_format
from judgeaudit.crowd.venues import Sent, Venue
from judgeaudit.crowd.votes import FilledForm
from judgeaudit.errors import InputError, SetupError
from keyfix.commands.review.folder import Review
from keyfix.commands.review.form import load_form
from keyfix.commands.review.plan import Plan

_FORMAT = 1  # of the notes


class Hosted:
    def __init__(self, server: Server, place: Venue) -> None:
        self._server = server
        self.crowd = Dataset(server, place, load_form())
        self.experts = Dataset(server, place.for_experts, load_form(expert=True))
        self._notes = self.experts.notes()
        check_format(self._notes.get("format", _FORMAT), Review, f"The review in the dataset {place.dataset}")

    @property
    def plan(self) -> Plan | None:
        """As of the latest push from any folder."""
        return Plan.model_validate(self._notes["plan"]) if "plan" in self._notes else None

    def plan_to_extend(self, own: Plan | None) -> Plan | None:
        """The server's plan, which must hold all that the folder's does, or else the folder's."""
        plan = self.plan
        if plan and own and not {item.id for item in own.items} <= {item.id for item in plan.items}:
            raise InputError(f"The dataset {self.crowd.name} holds another review than --out does. Change one of them.")
        if not plan and not own and self.crowd.record_ids():
            raise InputError(
                f"The dataset {self.crowd.name} holds records of which no plan is left. "
                "Give the folder that pushed them as --out, or name another --dataset."
            )
        return plan or own

    def push(self, plan: Plan, pages: Mapping[str, Page]) -> Sent:
        """Send what the server lacks. The plan goes first, so a repeat can finish the job."""
        self.crowd.check(plan.votes_needed)
        self.experts.check(1)
        self.crowd.create(plan.votes_needed)
        self.experts.create(1)
        self.experts.note(format=_FORMAT, plan=plan.model_dump(mode="json", exclude_defaults=True))
        self.crowd.withdraw({item.id for item in plan.items if item.retired})
        return self.crowd.send_missing({item.id: pages[item.id] for item in plan.for_crowd})

    def escalate(self, pages: Mapping[str, Page]) -> Sent:
        """Send the ties. Those already there get the latest votes, and keep the experts'."""
        self.experts.check(1)
        present = self.experts.record_ids()
        self.experts.send(pages)
        return self.experts.receipt(len(pages.keys() - present))

    def require(self) -> None:
        for dataset in (self.crowd, self.experts):
            if not dataset.exists:
                raise SetupError(
                    f"This Argilla has no dataset {dataset.name}. Set ARGILLA_API_URL to the review's server, or run "
                    "`keyfix review push` again with the review as --out."
                )

    def polls(self, plan: Plan) -> list[Poll]:
        """The crowd's and the experts'."""
        return [
            poll(self.crowd, {item.id for item in plan.live}, self._set_aside),
            poll(self.experts, {item.expert_id for item in plan.live}),
        ]

    def set_aside(self, responses: Sequence[Response]) -> None:
        """Put these votes' records back in the queue of everyone who has not answered them.

        Argilla counts submitted responses, so each is marked discarded. Its answers stay on the server, and its id is
        noted first, so that it is still read as the vote that it was.
        """
        if responses:
            self.experts.note(set_aside=sorted({*self._set_aside, *(response.id for response in responses)}))
        for response in responses:
            self._server.call(
                "PUT", f"responses/{response.id}", json={"status": "discarded", "values": response.values}
            )

    def give_back(self, responses: Sequence[Response], pages: Mapping[str, Page]) -> None:
        """Put these experts' records back in their own queues, under pages that say why.

        Argilla offers nobody a record that they have answered, so each response is deleted. Its answers are kept.
        """
        if not responses:
            return
        self.experts.note(returned=[one.model_dump() for one in (*self.returned, *(one.filled for one in responses))])
        self.experts.send({one.filled.item: pages[one.filled.item] for one in responses})
        for response in responses:
            self._server.call("DELETE", f"responses/{response.id}")

    @property
    def returned(self) -> list[FilledForm]:
        """The votes that were given back, oldest first. Each stands until its expert votes again."""
        return [FilledForm.model_validate(one) for one in self._notes.get("returned", ())]

    @property
    def _set_aside(self) -> Collection[str]:
        return set(self._notes.get("set_aside", ()))
