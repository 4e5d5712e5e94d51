"""The embedded judge, and its own rules for what counts as right.

To follow a verdict, read `judge`, `assessment`, then `marks`. That holds a `fact` to the answer's sentences, less what
a denial takes away: its dates and amounts in `figures`, its words and names in `wording`.
"""

from judgeaudit.judges.local.assessment import Assessment, assess
from judgeaudit.judges.local.fact import Mark
from judgeaudit.judges.local.judge import LocalJudge, local_verdict
from judgeaudit.judges.local.marks import mark_fact, states

__all__ = ["Assessment", "LocalJudge", "Mark", "assess", "local_verdict", "mark_fact", "states"]
