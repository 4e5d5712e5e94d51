"""One push: from a screen, and the plan so far, to the review as it now stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from judgeaudit.crowd.forms import Page, digest
from judgeaudit.crowd.venues import Venue
from judgeaudit.formats import with_sources
from judgeaudit.records import Key, Question
from keyfix.commands.review.controls import make_controls
from keyfix.commands.review.draw import draw
from keyfix.commands.review.folder import Review
from keyfix.commands.review.pages import Pages
from keyfix.commands.review.plan import Item, Pick, Plan
from keyfix.commands.review.residual import sample_needed
from keyfix.commands.screen import Screened

Layout = Callable[[Pages, Question], Page]


@dataclass(frozen=True)
class PushSizes:
    """The sizes that the review is to have in all, not what this push adds."""

    top: int | None = None
    audit: int = 0
    controls: int | None = None


def extend(plan: Plan, key: Key, screened: Sequence[Screened], request: PushSizes, voted_on: set[str]) -> Plan:
    """`screened` is most suspect first, and `voted_on` holds the ids of the items that have a vote."""
    before = plan
    if plan.key_sha256 != key.sha256:
        plan = _carry_over(plan, key)
    category = {question.id: question.category for question in key.questions}
    categories = {category[case.id] for case in screened} | set(plan.categories)
    categories |= {category[item.question_id] for item in plan.live}
    population = [id_ for id_, name in category.items() if name in categories]
    disputed = [case for case in screened if case.status == "disputed"]
    plan, picks = draw(plan, population, disputed if request.top is None else screened[: request.top], request.audit)
    looked_again = any(pick.role == "audit" for pick in picks) and _has_had_its_chance(before, voted_on)
    if request.controls is not None:
        plan = plan.model_copy(update={"controls_wanted": request.controls})
    picks += make_controls(plan, key, screened, picks)
    return plan.model_copy(
        update={
            "categories": tuple(sorted(categories)),
            "population": len(population),
            "looks": plan.looks + looked_again,
            "items": _add(plan, _identify(key, picks)),
        }
    )


def build_review(plan: Plan, key: Key, opinions: Mapping[str, str], place: Venue | None) -> Review:
    pages, passage_ids = _pages(key, plan.live)
    sent = {item.question_id for item in plan.live}
    return Review(
        key_name=key.name,
        key_size=len(key.questions),
        place=place,
        plan=plan,
        questions={question.id: question for question in key.questions if question.id in sent},
        opinions={id_: opinion for id_, opinion in opinions.items() if id_ in sent and opinion},
        pages={item.id: pages[item] for item in plan.live},
        passage_ids=passage_ids,
    )


def _carry_over(plan: Plan, key: Key) -> Plan:
    """Under a changed key, an item keeps its votes only if its page would be just the same."""
    present = {question.id for question in key.questions}
    kept = [item for item in plan.live if item.question_id in present]
    current = {item.id for layout in (Pages.of, Pages.abridged) for item in _identify(key, kept, layout)}
    items = tuple(item.model_copy(update={"retired": item.id not in current}) for item in plan.items)
    return plan.model_copy(update={"key_sha256": key.sha256, "items": items})


def _has_had_its_chance(plan: Plan, voted_on: set[str]) -> bool:
    """Whether the sample so far was large enough to show the target, and somebody may have seen how it was going."""
    sample = plan.having("audit")
    if not any(item.id in voted_on for item in sample):
        return False
    return len(sample) >= sample_needed(plan.population, plan.rest, looks=plan.looks)


def _add(plan: Plan, new: Sequence[Item]) -> tuple[Item, ...]:
    """Shuffled, after those already sent. A question that is back to an earlier text gets its record back."""
    shuffled = sorted(new, key=lambda item: digest("order", plan.seed, item.id))
    return tuple({item.id: item for item in (*plan.items, *shuffled)}.values())


def _identify(key: Key, picks: Sequence[Pick], layout: Layout = Pages.of) -> list[Item]:
    questions = {question.id: question for question in key.questions}
    pages, _ = _pages(key, picks, layout)
    return [
        Item(
            id=digest(pick.question_id, pick.control, _content(questions[pick.question_id]), pages[pick]),
            **pick.model_dump(include=set(Pick.model_fields)),
        )
        for pick in picks
    ]


def _content(question: Question) -> tuple[object, ...]:
    return question.text, question.golds, question.evidence, question.unanswerable


def _pages(
    key: Key, picks: Sequence[Pick], layout: Layout = Pages.of
) -> tuple[dict[Pick, Page], dict[str, tuple[str, ...]]]:
    """Each pick's page, and the ids of the passages in each group's source."""
    wanted: dict[str, list[Pick]] = {}
    for pick in picks:
        wanted.setdefault(pick.question_id, []).append(pick)
    pages, passage_ids = {}, {}
    for source, questions in with_sources(key, [question for question in key.questions if question.id in wanted]):
        maker = Pages(source)
        for question in questions:
            passage_ids[question.group or ""] = maker.passage_ids
            pages.update({pick: layout(maker, pick.shown(question)) for pick in wanted[question.id]})
    return pages, passage_ids
