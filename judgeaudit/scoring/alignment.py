"""Telling, with no key, which rows of several systems are about one question."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from judgeaudit.errors import InputError
from judgeaudit.records import Question
from judgeaudit.scoring.grades import Graded

Systems = Mapping[str, Sequence[Graded]]


def aligned(systems: Systems) -> Systems:
    """As they are, where their ids agree. Otherwise with new ids, by conversation, wording and order of appearance."""
    shared = set.intersection(*({item.question.id for item in own} for own in systems.values()))
    clashes = _differing(systems, lambda question: question.text)
    if shared and not clashes:
        return systems
    if not all(item.question.text for own in systems.values() for item in own):
        if clashes:
            raise InputError(f"The files have different questions under the id {clashes[0].id}. Give their --key.")
        return systems
    grouped_alike = len({frozenset(item.question.group for item in own) for own in systems.values()}) == 1
    return {name: _by_wording(own, grouped_alike) for name, own in systems.items()}


def differing_golds(systems: Systems) -> list[Question]:
    """The questions whose gold is not the same in every file that gives one."""
    return _differing(systems, lambda question: "" if question.unanswerable else question.gold)


def _differing(systems: Systems, part: Callable[[Question], str]) -> list[Question]:
    versions: defaultdict[str, dict[str, Question]] = defaultdict(dict)
    for own in systems.values():
        for item in own:
            if version := _plain(part(item.question)):
                versions[item.question.id][version] = item.question
    return [next(iter(seen.values())) for seen in versions.values() if len(seen) > 1]


def _by_wording(graded: Sequence[Graded], with_groups: bool) -> list[Graded]:
    seen: Counter[str] = Counter()
    renamed = []
    for item in graded:
        stem = f"{item.question.group if with_groups else ''}\n{_plain(item.question.text)}"
        seen[stem] += 1
        renamed.append(replace(item, question=item.question.model_copy(update={"id": f"{stem}\n{seen[stem]}"})))
    return renamed


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
