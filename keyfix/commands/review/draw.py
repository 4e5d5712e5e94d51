"""What one push sends: from a screen and the plan so far, to the disputed questions, a random sample and controls."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from judgeaudit import sample
from judgeaudit.crowd import Evidence, Page, Place, digest
from judgeaudit.errors import InputError
from judgeaudit.formats import Data, choose_categories, read_key, run_folders, with_sources
from judgeaudit.records import Key, Question
from keyfix.commands.review.controls import make_controls
from keyfix.commands.review.plan import Item, Pick, Plan, Review, in_sampling_order
from keyfix.commands.screen import Screened, describe_opinion


def read_screen(folder: Path, key: Data | None, categories: Sequence[str]) -> tuple[Key, list[Screened]]:
    """Read the key that was screened, which `key` names if it has moved, and its questions, most suspect first."""
    noted = run_folders.read_summary(folder, "screen")["key"]
    place = noted["path"] if noted["path"] == sample.NAME else folder / noted["path"]  # Most are absolute.
    if key is None and not sample.locate(place).exists():
        raise InputError(f"The screened key is no longer at {noted['path']}. Say where it is with --key.")
    screened_key = read_key(place if key is None else key, noted["mapping"])
    if screened_key.sha256 != noted["sha256"]:
        raise InputError(f"{screened_key.path} is not the key as {folder} screened it. Run `keyfix screen` again.")
    try:
        cases = [Screened.model_validate(case) for case in run_folders.read_cases(folder)]
    except ValidationError as error:
        raise InputError(f"{folder / run_folders.CASES} is not as `keyfix screen` wrote it. Run that again.") from error
    seen = {case.id for case in cases}
    questions = choose_categories([question for question in screened_key.questions if question.id in seen], categories)
    wanted = {question.id for question in questions}
    return screened_key, [case for case in cases if case.id in wanted]


def extend(
    plan: Plan, key: Key, screened: Sequence[Screened], top: int | None, audit: int, controls: int | None
) -> Plan:
    """Bring the plan up to these total sizes. `screened` has the most suspect question first."""
    if plan.key_sha256 != key.sha256:
        plan = _carry_over(plan, key)
    category = {question.id: question.category for question in key.questions}
    categories = {category[case.id] for case in screened} | set(plan.categories)
    categories |= {category[item.question_id] for item in plan.live}
    population = [id_ for id_, name in category.items() if name in categories]
    disputed = [case for case in screened if case.status == "disputed"]
    plan, picks = _draw(plan, population, disputed if top is None else screened[:top], audit)
    if controls is not None:
        plan = plan.model_copy(update={"controls_wanted": controls})
    picks += make_controls(plan, key, screened, picks)
    return plan.model_copy(
        update={
            "categories": tuple(sorted(categories)),
            "population": len(population),
            "items": _add(plan, _identify(key, picks)),
        }
    )


def build_review(
    plan: Plan, key: Key, screened: Sequence[Screened], place: Place | None, earlier: Review | None
) -> Review:
    """Lay out the plan's pages. The reports that came with an earlier screen are kept."""
    pages, passage_ids = _pages(key, plan.live)
    sent = {item.question_id for item in plan.live}
    cases = [case for case in screened if case.id in sent]
    reports = dict(earlier.reports) if earlier else {}
    reports |= {case.id: tuple(dict.fromkeys((*reports.get(case.id, ()), *case.reports))) for case in cases}
    return Review(
        key_name=key.name,
        key_size=len(key.questions),
        place=place,
        plan=plan,
        questions={question.id: question for question in key.questions if question.id in sent},
        opinions={case.id: opinion for case in cases if (opinion := _opinion(case))},
        reports={id_: own for id_, own in reports.items() if own},
        pages=(earlier.pages if earlier else {}) | {item.id: pages[item] for item in plan.live},
        passage_ids=passage_ids,
    )


def _draw(plan: Plan, population: Sequence[str], suspects: Sequence[Screened], audit: int) -> tuple[Plan, list[Pick]]:
    """Bring the plan's strata up to date, and pick the real questions that it lacks.

    The sample is always the front of one fixed random order of the rest. So it stays a simple random sample when it is
    enlarged, or when some of its questions come under dispute and move to that stratum.
    """
    suspected = {case.id for case in suspects}
    moved = tuple(
        item.model_copy(update={"role": "disputed"})
        if item.role == "audit" and not item.retired and item.question_id in suspected
        else item
        for item in plan.items
    )
    plan = plan.model_copy(update={"items": moved})
    disputed = {item.question_id for item in plan.having("disputed")}
    picks = [
        Pick(question_id=case.id, role="disputed", found_by=case.found_by or "screen")
        for case in suspects
        if case.id not in disputed
    ]
    rest = in_sampling_order([id_ for id_ in population if id_ not in disputed and id_ not in suspected], plan.seed)
    ever = {item.question_id for item in plan.items if item.role == "audit"}
    reach = max((place for place, id_ in enumerate(rest, 1) if id_ in ever), default=0)
    sampled = {item.question_id for item in plan.having("audit")}
    sample = [id_ for id_ in rest[: max(audit, reach)] if id_ not in sampled]
    return plan, picks + [Pick(question_id=id_, role="audit", found_by="audit") for id_ in sample]


def _carry_over(plan: Plan, key: Key) -> Plan:
    """Retire the items whose page differs under a changed key, so that votes on the old text no longer count."""
    present = {question.id for question in key.questions}
    kept = [item for item in plan.live if item.question_id in present]
    current = {item.id for abridged in (False, True) for item in _identify(key, kept, abridged)}
    items = tuple(item.model_copy(update={"retired": item.id not in current}) for item in plan.items)
    return plan.model_copy(update={"key_sha256": key.sha256, "items": items})


def _add(plan: Plan, new: Sequence[Item]) -> tuple[Item, ...]:
    """Shuffle new items in after the old. A question that is back to an earlier text gets its record back."""
    shuffled = sorted(new, key=lambda item: digest("order", plan.seed, item.id))
    return tuple({item.id: item for item in (*plan.items, *shuffled)}.values())


def _identify(key: Key, picks: Sequence[Pick], abridged: bool = False) -> list[Item]:
    questions = {question.id: question for question in key.questions}
    pages, _ = _pages(key, picks, abridged)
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
    key: Key, picks: Sequence[Pick], abridged: bool = False
) -> tuple[dict[Pick, Page], dict[str, tuple[str, ...]]]:
    """Return each pick's page, and the ids of the passages in each group's source."""
    wanted: dict[str, list[Pick]] = {}
    for pick in picks:
        wanted.setdefault(pick.question_id, []).append(pick)
    pages, passage_ids = {}, {}
    for source, questions in with_sources(key, [question for question in key.questions if question.id in wanted]):
        evidence = Evidence(source)
        for question in questions:
            passage_ids[question.group or ""] = evidence.passage_ids
            pages.update({pick: _page(pick.shown(question), evidence, abridged) for pick in wanted[question.id]})
    return pages, passage_ids


def _page(question: Question, evidence: Evidence, abridged: bool) -> Page:
    page = {"question": question.text.strip() or "(The question is empty.)", "gold": _gold(question)}
    if abridged:
        return page | evidence.abridged(question)
    if question.choices:
        page = {"question": question.text_with_choices, "gold": question.gold_with_choices}
    return page | evidence.of(question)


def _gold(question: Question) -> str:
    if question.unanswerable:
        return f"(The key calls this question unanswerable.) {question.gold}"
    return question.gold if question.gold.strip() else "(The gold is empty.)"


def _opinion(case: Screened) -> str:
    """Say what the screen and the council hold against a gold. Only experts see this."""
    signals = [f"Screen: {signal.reason}" for signal in case.signals]
    rulings = [f"{vote.member}\n{describe_opinion(vote)}" for vote in case.council if vote.counts]
    return "\n\n".join([*signals, *rulings])
