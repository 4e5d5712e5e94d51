"""Where ids are positions, as in LoCoMo or a table that has none, deleting or sorting rows changes them."""

from collections import defaultdict, deque
from operator import attrgetter

from judgeaudit.records import Key, Question

# Closest first, so that a question which is asked twice finds its own original.
_LIKENESSES = (("text", "group", "golds"), ("text", "golds"), ("text", "group"), ("text",))


def ids_have_moved(original: Key, corrected: Key) -> bool:
    """Whether a question of the original stands under another id. `apply` marks the questions that it rewords."""
    texts = {question.id: question.text for question in original.questions}
    asked = set(texts.values())
    return any(
        question.text in asked and question.text != texts.get(question.id) and not question.former_text
        for question in corrected.questions
    )


def renumbered(original: Key, corrected: Key) -> Key:
    """The corrected key under the original's ids, without the questions whose wording the original lacks."""
    found: dict[str, Question] = {}
    left = corrected.questions
    for fields in _LIKENESSES:
        likeness = attrgetter(*fields)
        free: defaultdict[object, deque[str]] = defaultdict(deque)
        for question in original.questions:
            if question.id not in found:
                free[likeness(question)].append(question.id)
        unmatched = []
        for question in left:
            if ids := free[likeness(question)]:
                found[ids.popleft()] = question
            else:
                unmatched.append(question)
        left = tuple(unmatched)
    questions = tuple(question.model_copy(update={"id": id_}) for id_, question in found.items())
    return corrected.model_copy(update={"questions": questions})
