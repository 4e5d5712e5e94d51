"""What a text says: its words, dates, amounts, names, lists, denials and final answer.

Every pattern and word list of a language is in this package. A mention that a `find_` function returns has `text`,
`start` and `end`, which give its place in the text. The names most often needed can be imported from here.
"""

from judgeaudit.text.amounts import Amount, find_amounts, find_durations
from judgeaudit.text.dates import DateMention, find_dates
from judgeaudit.text.facts import fact_sets, list_items, same_answer, split_facts
from judgeaudit.text.names import find_names
from judgeaudit.text.periods import MONTHS, WEEKDAYS, Period
from judgeaudit.text.stance import is_abstention, yes_or_no
from judgeaudit.text.tokens import identical, stems, words

__all__ = [
    "MONTHS",
    "WEEKDAYS",
    "Amount",
    "DateMention",
    "Period",
    "fact_sets",
    "find_amounts",
    "find_dates",
    "find_durations",
    "find_names",
    "identical",
    "is_abstention",
    "list_items",
    "same_answer",
    "split_facts",
    "stems",
    "words",
    "yes_or_no",
]
