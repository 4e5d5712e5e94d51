"""Dates, amounts, names and lists in English text: find them, and compare texts by them.

Finding. Each mention has `text`, `start` and `end`, its place in the text that was given.

- `find_dates(text, today=None)`: a `DateMention` is a `Period` from `first` to `last`, with a `precision`.
  `relative_dates(text, today)` gives "yesterday" and its like alone.
- `find_amounts(text)`, `find_durations(text)`: an `Amount` has a `value` and a `unit`, and may be an `ordinal`.
- `find_names(text)`, `list_items(text)`, `yes_or_no(text)`, `words(text)` and `stems(text)`.

Comparing.

- `split_facts(question, gold)`: what a right answer must say. `fact_sets(question)` gives that for each gold.
- `mark_fact(fact, text, question)`: supported, contradicted or missing.
- `assess(facts, answer, question, golds)`: every fact's mark, and whether the answer hedges.
- `identical(a, b)` and `same_answer(a, b, question)`.
- `is_abstention(answer)` and `disputes_question(answer, question)`.

To follow a verdict, read `grading`, then `marking`. That holds a `fact` to the answer's `sentences`, less what
`negation` takes away: its dates and amounts in `figures`, its words and names in `wording`.
"""

from judgeaudit.facts.abstention import disputes_question, is_abstention
from judgeaudit.facts.amounts import Amount, find_amounts, find_durations
from judgeaudit.facts.dates import DateMention, find_dates, relative_dates
from judgeaudit.facts.fact import Mark
from judgeaudit.facts.grading import Assessment, assess
from judgeaudit.facts.lists import list_items
from judgeaudit.facts.marking import mark_fact
from judgeaudit.facts.names import Name, find_names
from judgeaudit.facts.periods import MONTHS, WEEKDAYS, Period, Precision
from judgeaudit.facts.sameness import same_answer
from judgeaudit.facts.splitting import fact_sets, split_facts
from judgeaudit.facts.stance import yes_or_no
from judgeaudit.facts.tokens import identical, stems, words

__all__ = [
    "MONTHS",
    "WEEKDAYS",
    "Amount",
    "Assessment",
    "DateMention",
    "Mark",
    "Name",
    "Period",
    "Precision",
    "assess",
    "disputes_question",
    "fact_sets",
    "find_amounts",
    "find_dates",
    "find_durations",
    "find_names",
    "identical",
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
