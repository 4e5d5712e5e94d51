"""Dates, amounts, names and lists in English text: find them, and compare texts by them.

Finding. Each mention has `text`, `start` and `end`, its place in the text that was given.

- `find_dates(text, today=None)`: a `DateMention` is a `Period` from `first` to `last`, with a `precision`.
  `relative_dates(text, today)` gives "yesterday" and its like alone.
- `find_amounts(text)`, `find_durations(text)`: an `Amount` has a `value` and a `unit`, and may be an `ordinal`.
- `find_names(text)`, `list_items(text)`, `yes_or_no(text)`, `words(text)` and `stems(text)`.

Comparing.

- `split_facts(question, gold)`: what a right answer must say.
- `mark_fact(fact, text, question)`: supported, contradicted or missing.
- `same_answer(a, b, question)` and `is_abstention(answer)`.
"""

from judgeaudit.facts.amounts import Amount, find_amounts, find_durations
from judgeaudit.facts.dates import DateMention, find_dates, relative_dates
from judgeaudit.facts.lists import list_items
from judgeaudit.facts.marking import Mark, mark_fact, same_answer
from judgeaudit.facts.names import Name, find_names
from judgeaudit.facts.periods import MONTHS, WEEKDAYS, Period, Precision
from judgeaudit.facts.splitting import split_facts
from judgeaudit.facts.stance import is_abstention, yes_or_no
from judgeaudit.facts.tokens import stems, words

__all__ = [
    "MONTHS",
    "WEEKDAYS",
    "Amount",
    "DateMention",
    "Mark",
    "Name",
    "Period",
    "Precision",
    "find_amounts",
    "find_dates",
    "find_durations",
    "find_names",
    "is_abstention",
    "list_items",
    "mark_fact",
    "relative_dates",
    "same_answer",
    "split_facts",
    "stems",
    "words",
    "yes_or_no",
]
