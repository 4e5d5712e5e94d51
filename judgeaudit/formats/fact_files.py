"""facts.jsonl: each gold's atomic facts, saved for users to edit and give back."""

from collections.abc import Iterable, Iterator

from judgeaudit.errors import InputError
from judgeaudit.formats.documents import read_rows
from judgeaudit.formats.files import Data, json_lines, locate
from judgeaudit.formats.stored import FACTS_FORMAT
from judgeaudit.formats.values import as_text, as_texts
from judgeaudit.records import Question
from judgeaudit.text import fact_sets

FILE = "facts.jsonl"


def fact_lines(questions: Iterable[Question]) -> Iterator[str]:
    """Write a line for each gold of each answerable question."""
    return json_lines(
        FACTS_FORMAT.stamped({"id": question.id, "question": question.text, "gold": gold, "facts": facts})
        for question in questions
        if not question.unanswerable
        for gold, facts in zip(question.golds, fact_sets(question), strict=True)
    )


class EditedFacts:
    """The facts in a file that the user has given back with `--facts`."""

    def __init__(self, given: Data) -> None:
        self._path = locate(given, "facts")
        self._by_id: dict[str, dict[str, tuple[str, ...]]] = {}
        for row in read_rows(self._path, expected=("id", "gold", "facts")):
            cells = FACTS_FORMAT.upgraded(row.filled(), row.where)
            if "id" not in cells or not (facts := as_texts(cells.get("facts"))):
                raise InputError(f"{row.where}: a line needs an id, its gold and a list of at least one fact.")
            if self._by_id.setdefault(as_text(cells["id"]), {}).setdefault(as_text(cells.get("gold")), facts) != facts:
                raise InputError(f"{row.where}: this gold already has other facts. Keep one line.")

    def covers(self, question: Question) -> bool:
        return question.id in self._by_id

    def given_to(self, question: Question) -> Question:
        """Return the question with the user's facts. A line with no gold is for a question that has only one."""
        if not self.covers(question):
            return question
        edited = self._by_id[question.id]
        if len(question.golds) == 1 and "" in edited:
            edited = {question.golds[0]: edited[""]}
        if stale := [gold for gold in edited if gold not in question.golds]:
            raise InputError(
                f"{self._path} has facts for the gold {stale[0]!r} of {question.id}, whose gold is "
                f"{question.gold!r}. Mend or remove that line."
            )
        usual = zip(question.golds, fact_sets(question), strict=True)
        return question.model_copy(update={"facts": tuple(edited.get(gold, facts) for gold, facts in usual)})
