"""The cases of `diff`: by question across systems, and answer by answer."""

from collections import defaultdict
from collections.abc import Mapping

from judgeaudit.pages import Browser, Card
from judgeaudit.scoring.grades import Graded
from keyfix.commands.diff.changes import Change
from keyfix.commands.diff.regrades import Regraded
from keyfix.commands.diff.summary import Systems

_ORDER = ("gained", "lost", "unscored", "same", "removed")


def question_browser(systems: Systems) -> Browser:
    """List the changed questions, with those that move the most systems first."""
    answers: defaultdict[Change, dict[str, Regraded]] = defaultdict(dict)
    for name, own in systems.items():
        for item in own:
            if item.change:
                answers[item.change][name] = item
    moved = {change: sum(item.effect in ("gained", "lost") for item in own.values()) for change, own in answers.items()}
    return Browser([_question_card(change, answers[change]) for change in sorted(answers, key=lambda one: -moved[one])])


def answer_browser(systems: Systems) -> Browser:
    listed = [(name, item) for name, own in systems.items() for item in own if item.change or not item.complete]
    return Browser([_answer_card(*pair) for pair in sorted(listed, key=lambda pair: _ORDER.index(pair[1].effect))])


def _question_card(change: Change, answers: Mapping[str, Regraded]) -> Card:
    effects = sorted({item.effect for item in answers.values() if len(item.possible_effects) == 1} & {"gained", "lost"})
    is_open = any(len(item.possible_effects) > 1 for item in answers.values())
    facets = {
        "Change": change.kind,
        "Error type": change.error_type,
        "Category": change.original.category,
        "Systems": " and ".join(effects) or ("uncertain" if is_open else "unmoved"),
    }
    fields = _golds(change) | {f"{name} ({_effect(item)})": _both_verdicts(item) for name, item in answers.items()}
    return Card(change.original.text_with_choices, fields, facets=facets, id=change.original.id)


def _answer_card(system: str, item: Regraded) -> Card:
    question = item.original.question
    fields = (_golds(item.change) if item.change else {"Old gold": question.gold_with_choices}) | {
        "Answer": _answer(item),
        "Under the old key": _verdict(item.original),
        "Under the new key": "" if item.removed else _verdict(item.corrected),
    }
    facets = {"System": system, "Effect": _effect(item), "Category": question.category}
    return Card(question.text_with_choices, fields, facets=facets, id=question.id)


def _golds(change: Change) -> dict[str, str]:
    return {
        "Old gold": change.original.gold_with_choices,
        "New gold": "" if change.kind == "dropped" else change.corrected.gold_with_choices,
        "Now asks": change.corrected.text_with_choices if change.kind == "reworded" else "",
        "Why": change.reason,
    }


def _effect(item: Regraded) -> str:
    if len(effects := item.possible_effects) == 1:
        return item.effect
    return f"may have {' or '.join(sorted(effects - {'same'}))}"


def _both_verdicts(item: Regraded) -> str:
    if item.removed:
        return _answer(item)
    return f"{_answer(item)}\nOld key: {_verdict(item.original)}\nNew key: {_verdict(item.corrected)}"


def _answer(item: Regraded) -> str:
    return (item.original.answer and item.original.answer.text) or "(no answer)"


def _verdict(graded: Graded) -> str:
    return f"{graded.ruling.outcome}. {graded.ruling.typical.reason}".strip()
