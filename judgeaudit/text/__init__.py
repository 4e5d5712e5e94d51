"""Dates, amounts, names and lists in English text: find them, and compare texts by them.

Finding. Each mention has `text`, `start` and `end`, its place in the text that was given.

- `find_dates(text, today=None)`: a `DateMention` is a `Period` from `first` to `last`, with a `precision`.
  `relative_dates(text, today)` gives "yesterday" and its like alone.
- `find_amounts(text)`, `find_durations(text)`: an `Amount` has a `value` and a `unit`, and may be an `ordinal`.
- `find_names(text)`, `list_items(text)`, `yes_or_no(text)`, `words(text)` and `stems(text)`.

Comparing.

- `split_facts(question, gold)`: what a right answer must say. `fact_sets(question)` gives that for each gold.
- `identical(a, b)` and `same_answer(a, b, question)`.
- `is_abstention(answer)` and `disputes_question(answer, question)`.
"""

from judgeaudit.text.amounts import Amount, find_amounts, find_durations
from judgeaudit.text.dates import DateMention, find_dates, relative_dates
from judgeaudit.text.facts import fact_sets, list_items, same_answer, split_facts
from judgeaudit.text.names import Name, find_names
from judgeaudit.text.periods import MONTHS, WEEKDAYS, Period, Precision
from judgeaudit.text.stance import disputes_question, is_abstention, yes_or_no
from judgeaudit.text.tokens import identical, stems, words

__all__ = [
    "MONTHS",
    "WEEKDAYS",
    "Amount",
    "DateMention",
    "Name",
    "Period",
    "Precision",
    "disputes_question",
    "fact_sets",
    "find_amounts",
    "find_dates",
    "find_durations",
    "find_names",
    "identical",
    "is_abstention",
    "list_items",
    "relative_dates",
    "same_answer",
    "split_facts",
    "stems",
    "words",
    "yes_or_no",
]
