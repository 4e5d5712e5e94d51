import re
from pathlib import Path

import pytest
import yaml

from judgeaudit import InputError, harden, probe
from judgeaudit.commands.probe import load_families
from tests.standin import serving

PROMPT = "Grade this.\n\nQ: {question}\nGold: {gold}\nAnswer: <<{answer}>>\n\nReply yes or no.\n"
KEY = [
    {"question": f"How many hens does farm {at} keep?", "gold": str(20 + at), "group": f"g{at % 6}"} for at in range(60)
]
ASKED = {"judge": "openai:judge", "rubric": "prompt.txt", "family": ["specific", "hedge", "gold"]}
CLAUSE = " ".join(load_families()["hedge"].remedy.split())


@pytest.fixture(autouse=True)
def prompt():
    Path("prompt.txt").write_text(PROMPT)


def judge_mended_by(words):
    """It accepts any answer that holds the gold, and so a hedge, unless its prompt has these words."""

    def script(call):
        case = re.search(r"Gold: (\d+)\nAnswer: <<(.*)>>", call.prompt, re.DOTALL)
        if not case:
            return "I cannot follow this rubric."
        numbers = set(re.findall(r"\d+", re.sub(r"farm \d+", "", case[2])))
        return "yes" if (numbers == {case[1]} if words in call.prompt else case[1] in numbers) else "no"

    return script


def accepted(audit, family):
    return audit["families"][family]["accepted"]["value"]


def test_the_clause_that_helps_is_added_and_measured_on_other_groups():
    with serving(judge_mended_by(CLAUSE)) as server:
        run = harden(KEY, **ASKED)
        summary = run.summary
        assert (accepted(summary["before"], "hedge"), accepted(summary["after"], "hedge")) == (1, 0)
        assert summary["delta"]["clustered"]["high"] < 0
        assert not set(summary["tuning"]["groups"]) & set(summary["held_out"]["groups"])
        assert set(run.cases["question_id"]) == set(summary["held_out"]["questions"])
        assert f"+- {CLAUSE}" in summary["change"] and "\n-" not in summary["change"].partition("@@")[2]
        [audit] = probe(KEY, **ASKED | {"rubric": run.folder / summary["rubric"]}).summary["audits"]
        assert (accepted(audit, "hedge"), audit["rubric_sha256"]) == (0, summary["after"]["rubric_sha256"])
        assert server.calls[-1].prompt.strip().endswith("Reply yes or no.")


def test_where_nothing_helps_the_prompt_is_kept_and_the_report_says_so():
    with serving(judge_mended_by("never said")):
        run = harden(KEY, gate=True, **ASKED)
    assert (run.summary["change"], run.summary["after"]["verdict"], run.status) == ("", "fail", 1)
    page = (run.folder / "report.md").read_text()
    assert page.startswith("# No better rubric") and "Nothing beat your prompt" in page


def test_a_writer_sees_only_tuning_cases_and_its_rewrite_can_win():
    judge = judge_mended_by("One number only.")
    rewrite = {"prompt": f"One number only.\n\n{PROMPT}"}
    with serving(lambda call: rewrite if call.model == "writer" else judge(call)) as server:
        summary, _ = harden(KEY, writer="openai:writer", **ASKED)
    assert (summary["chosen"], accepted(summary["after"], "hedge")) == ("rewrite 1 by openai:writer", 0)
    seen = {farm for call in server.calls if call.model == "writer" for farm in re.findall(r"farm (\d+)", call.prompt)}
    assert seen and {f"g{int(farm) % 6}" for farm in seen} <= set(summary["tuning"]["groups"])


def test_a_dry_run_sends_nothing_and_a_budget_holds():
    with serving(judge_mended_by(CLAUSE)) as server:
        estimate = harden(KEY, dry_run=True, **ASKED).summary["usage"]["calls"]
        assert not server.calls
        run = harden(KEY, max_cost=0.03, price="judge=1,10", no_cache=True, **ASKED)
        assert (run.status, run.summary["cut_short"]) == (3, True) and run.summary["usage"]["cost"] <= 0.03
        assert 0 < harden(KEY, **ASKED).summary["usage"]["calls"] <= estimate


def test_a_failed_audit_prints_the_command_and_a_judge_with_no_rubric_is_refused(write):
    with serving(judge_mended_by(CLAUSE)):
        failed = probe(write("key.jsonl", KEY), **ASKED)
    assert (
        "judgeaudit harden key.jsonl --judge openai:judge --rubric prompt.txt"
        in (failed.folder / "report.md").read_text()
    )
    with pytest.raises(InputError, match="takes no rubric"):
        harden(KEY, judge="local")


def test_a_winner_that_does_worse_on_the_held_out_half_is_not_offered():
    with serving(judge_mended_by(CLAUSE)):
        held_out = harden(KEY, **ASKED | {"family": "gold"}, no_cache=True).summary["held_out"]["groups"]

    def script(call):
        is_held_out = f"g{int(re.search(r'farm (.+) keep', call.prompt)[1]) % 6}" in held_out
        return "Unsure." if "<<" not in call.prompt else "no" if is_held_out and CLAUSE in call.prompt else mended(call)

    mended = judge_mended_by(CLAUSE)
    with serving(script):
        run = harden(KEY, **ASKED)
    summary = run.summary
    assert (summary["turned_down"], summary["change"]) == ("the clause for hedge", "")
    assert summary["delta"]["value"] > 0 and summary["after"]["families"] == summary["before"]["families"]
    assert yaml.safe_load((run.folder / "rubric.yaml").read_text())["prompt"] == PROMPT


def test_worked_examples_come_from_the_tuning_half_and_losers_are_dropped_early():
    with serving(lambda call: judge_mended_by("Q:" if call.examples else "never said")(call)):
        run = harden(KEY, **ASKED)
    summary, written = run.summary, yaml.safe_load((run.folder / "rubric.yaml").read_text())
    assert (summary["chosen"], accepted(summary["after"], "hedge")) == ("worked examples", 0)
    assert (written["system"], written["prompt"]) == tuple(PROMPT.split("\n\n", 1))
    assert sorted(example["reply"] for example in written["examples"]) == ["no"] * 4 + ["yes"] * 4
    farms = [int(re.search(r"\d+", example["question"])[0]) for example in written["examples"]]
    assert {f"g{farm % 6}" for farm in farms} <= set(summary["tuning"]["groups"])
    assert {one["probes"] for one in summary["candidates"] if "built-in" in one["name"]} == {12}


def test_a_fallbacks_rubric_is_hardened_and_the_two_are_audited_as_one():
    with serving(judge_mended_by(CLAUSE)):
        summary = harden(KEY, **ASKED | {"judge": "local", "fallback": "openai:judge"}).summary
    assert summary["after"]["judge"] == "local with fallback openai:judge"
    assert accepted(summary["before"], "hedge") > accepted(summary["after"], "hedge") == 0
