import asyncio
from itertools import permutations

import pytest

from judgeaudit.judges import JudgeId, Panel, make_judges
from judgeaudit.llm import Models
from judgeaudit.records import Outcome, Verdict
from tests.judges.helpers import case, judge

VOTES = {"+": Outcome.CORRECT, "-": Outcome.WRONG, "?": Outcome.UNSCORED}


class Fixed:
    def __init__(self, name, vote):
        self.id, self._verdict = JudgeId(judge=name), Verdict(outcome=VOTES[vote])

    async def __call__(self, case):
        return self._verdict


@pytest.mark.parametrize(
    ("votes", "unanimous", "majority"),
    [
        ("+++", "correct", "correct"),
        ("---", "wrong", "wrong"),
        ("++-", "uncertain", "correct"),
        ("+--", "uncertain", "wrong"),
        ("+-", "uncertain", "uncertain"),
        ("++?", "unscored", "correct"),
        ("--?", "unscored", "wrong"),
        ("+-?", "uncertain", "unscored"),
        ("+??", "unscored", "unscored"),
        ("++-?", "uncertain", "unscored"),
        ("???", "unscored", "unscored"),
    ],
)
def test_a_verdict_stands_only_if_no_failed_member_could_change_it(votes, unanimous, majority):
    members = [Fixed(f"j{number}", vote) for number, vote in enumerate(votes)]
    for rule, expected in [("unanimous", unanimous), ("majority", majority)]:
        panels = [Panel(order, rule) for order in permutations(members)]
        verdicts = [asyncio.run(panel(case())) for panel in panels]
        assert (
            len({(panel.id, verdict.model_dump_json()) for panel, verdict in zip(panels, verdicts, strict=True)}) == 1
        )
        assert verdicts[0].outcome == expected
        assert verdicts[0].votes == {f"j{number}": VOTES[vote] for number, vote in enumerate(votes)}


def test_a_panels_id_tells_its_rule_and_rubrics():
    def panel_id(rule, *rubrics):
        return Panel(make_judges(["openai:a", "f1"], rubrics, Models()), rule).id

    choices = [
        ("majority", "strict"),
        ("unanimous", "strict"),
        ("majority", "lenient"),
        ("majority", "strict", "facts"),
    ]
    assert len({panel_id(*choice) for choice in choices}) == len(choices)


def test_concurrency_bounds_the_whole_panel(server):
    server.delay = 0.02
    judge("openai:a openai:b openai:c", [case(str(number)) for number in range(8)], concurrency=4)
    assert (len(server.calls), server.most_in_flight <= 4) == (24, True)
