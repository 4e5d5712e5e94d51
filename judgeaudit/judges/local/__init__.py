"""The embedded judge, which says `correct` or `wrong` only with proof, and otherwise `uncertain`.

To follow a verdict, start in `judge`. It reads an `exchange`, and holds the answer to the gold by the gold's form:
`forms` has options, yes or no, sequences and expressions, `figures` has numbers and dates, and `phrases` has free text.
"""

from judgeaudit.judges.local.judge import LocalJudge, local_verdict, mark_fact, states

__all__ = ["LocalJudge", "local_verdict", "mark_fact", "states"]
