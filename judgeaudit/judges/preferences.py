"""A preference between two answers as an ordinary verdict, so that panels, fallbacks and caches serve pairs too.

A case with a `rival` asks whether its `answer`, which is shown first, is the better one. `CORRECT` says that it is, and
`WRONG` that the rival is. Here `a` is always the answer shown first.
"""

import re

from judgeaudit.formats.values import as_text
from judgeaudit.judges.rubric.replies import own_words
from judgeaudit.llm import Unreadable, without_thinking
from judgeaudit.records import Case, Outcome, Verdict
from judgeaudit.text.preferences import FIELDS, Preference, preference_named, stated_preferences
from judgeaudit.text.replies import squeeze

_LONGEST_REASON = 2000  # characters
_PREFERENCES: dict[Outcome, Preference] = {Outcome.CORRECT: "a", Outcome.WRONG: "b", Outcome.UNCERTAIN: "tie"}


def verdict_for(preference: Preference, reason: str = "") -> Verdict:
    if preference == "tie":
        return Verdict(outcome=Outcome.UNCERTAIN, reason=reason, tie=True)
    return Verdict.of(preference == "a", reason)


def preference_in(verdict: Verdict) -> Preference | None:
    """A panel that splits prefers neither answer. A failure is never a tie, and gives None."""
    return _PREFERENCES.get(verdict.outcome)


def read_preference(reply: str, case: Case) -> Verdict:
    """Return the one preference that a model's reply gives in its own words, or raise `Unreadable`."""
    answers = f"{case.answer}\n{case.rival}"
    objects, prose = own_words(reply, answers)
    fields = [(squeeze(name), as_text(value)) for found in objects for name, value in found.items()]
    in_json = ({preference_named(value) for name, value in fields if re.fullmatch(names, name)} for names in FIELDS)
    said = next(filter(None, in_json), set()) | stated_preferences(prose, answers)
    if len(said) > 1:
        raise Unreadable("it gives several preferences")
    if not said or (preference := said.pop()) is None:
        raise Unreadable("it names neither answer, and no tie")
    return verdict_for(preference, without_thinking(reply).strip()[:_LONGEST_REASON])
