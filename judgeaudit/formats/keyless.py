"""Which question a row is about, where no key says."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from judgeaudit.formats.columns import plain_name
from judgeaudit.formats.values import folded
from judgeaudit.records import UNCATEGORISED, Answer, Question


def questions_from(answers: Sequence[Answer], many_rows: bool) -> Iterable[Question]:
    """With no key, rows describe their own questions. Ids that start again in each file or group are told apart."""
    meanings = defaultdict(set)
    for answer in answers:
        if answer.id and answer.question:
            meanings[answer.id].add(_meaning(answer))
    spellings: dict[str, str] = {}  # files may spell one category differently
    for answer, made_id in zip(answers, _made_ids(answers, many_rows), strict=True):
        category = answer.category or UNCATEGORISED
        shared = len(meanings.get(answer.id or "", ())) > 1
        yield Question(
            id=f"{answer.id}-{_digest(_meaning(answer))}" if shared else answer.id or made_id,
            text=answer.question or "",
            golds=answer.golds or ("",),
            category=spellings.setdefault(plain_name(category), category),
            group=answer.group,
            unanswerable=answer.unanswerable,
            choices=answer.choices,
        )


def ids_name_rows(answers: Sequence[Answer]) -> bool:
    """Whether most ids share their question and gold with another id. A real key repeats only a few."""
    own = [answer for answer in answers if answer.question and answer.in_key is None]  # saved probes have a key's ids
    asked = {(answer.id, (_meaning(answer), answer.golds)) for answer in own}
    ids = Counter(question for _, question in asked)
    return 2 * sum(count for count in ids.values() if count > 1) > len(asked)


def _meaning(answer: Answer) -> tuple[str | None, str]:
    return answer.group, folded(answer.question)


def _digest(identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:12]


def _made_ids(answers: Sequence[Answer], many_rows: bool = False) -> Iterable[str]:
    """Ids from conversation and wording, which are the same in every file that has the question."""
    seen: Counter[str] = Counter()
    for position, answer in enumerate(answers, 1):
        identity = (answer.group, folded(answer.question) or position, answer.golds if many_rows else ())
        stem = _digest(identity)
        seen[stem] += 1
        yield stem if many_rows or seen[stem] == 1 else f"{stem}-{seen[stem]}"
