"""Both ways between Inspect and us, with the real Inspect."""

from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import includes, model_graded_qa
from inspect_ai.solver import solver

import judgeaudit
from judgeaudit import InputError, Outcome, SetupError, check
from tests.standin import KEY, Error, Say, serving, verdict

ANSWERS = ["She moved to Lisbon.", "Porto", "I don't know.", "Lisbon"]
OWN = """
from inspect_ai.scorer import Score, accuracy, scorer

@scorer(metrics=[accuracy()])
def by_length():
    async def score(state, target):
        return Score(value=len(state.output.completion), explanation=state.metadata["note"])
    return score
"""


@solver
def stored_answer():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("stored", state.metadata["said"])
        return state

    return solve


def evaluate(scorer):
    samples = [Sample(input="Where did Ines move?", target="Lisbon", metadata={"said": said}) for said in ANSWERS]
    task = inspect_ai.Task(dataset=samples, solver=stored_answer(), scorer=scorer)
    [log] = inspect_ai.eval(task, model="none/none", display="none", log_dir="logs")
    assert log.status == "success", log.error
    return log, log.results.scores[0].metrics["accuracy"].value


@pytest.fixture(autouse=True)
def inspects_own_files(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.fixture
def grader(monkeypatch):
    with serving() as server:
        name = f"port{server.url.rpartition(':')[2]}"  # Inspect keeps a model's client by its name
        monkeypatch.setenv("INSPECT_EVAL_MODEL", f"openai-api/standin/{name}")
        monkeypatch.setenv("STANDIN_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("STANDIN_API_KEY", KEY)
        yield server


def test_an_evaluation_is_scored_by_our_judge_and_its_log_gives_the_same_figure():
    log, accuracy = evaluate(judgeaudit.inspect_scorer("local"))
    assert [sample.scores["judgeaudit"].value for sample in log.samples] == [*"CINC"]
    assert accuracy == judgeaudit.score(log.location).summary["accuracy"]["value"] == 0.5


def test_a_failed_call_is_left_out_of_inspects_accuracy():
    with serving(lambda call: Say("", "refusal") if call.answer == "Porto" else verdict("Lisbon" in call.answer)):
        _, accuracy = evaluate(judgeaudit.inspect_scorer("openai:any", "strict"))
    assert accuracy == pytest.approx(2 / 3)


def test_a_budget_that_a_scorer_could_not_keep_is_refused():
    with pytest.raises(InputError, match="max_cost"):
        judgeaudit.inspect_scorer("openai:any", max_cost=1)


def test_inspects_grader_is_audited_with_its_own_prompt(grader):
    grader.script = lambda call: "It will do.\nGRADE: C"
    for _ in range(2):
        summary, cases = judgeaudit.probe("sample", judge="inspect:model_graded_qa", sample=10, family="vague")
        [audit] = summary["audits"]
        assert (audit["judge"], audit["verdict"], audit["unscored"]) == ("inspect:model_graded_qa", "fail", 0)
    assert len(grader.calls) == 2 * len(cases)
    assert all("GRADE: $LETTER" in call.prompt for call in grader.calls)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [("GRADE: I", Outcome.WRONG), ("GRADE: P", Outcome.WRONG), ("CORRECT", Outcome.UNSCORED)],
)
def test_the_reply_is_read_as_inspect_reads_it(grader, reply, outcome):
    grader.script = lambda call: reply
    assert check("Where?", "Lisbon", "Porto", model_graded_qa(partial_credit=True)).outcome is outcome


def test_a_scorers_arguments_and_model_are_part_of_what_it_is(monkeypatch):
    def identity(scorer):
        rows = [{"question": "Where?", "gold": "Lisbon", "answer": "Lisbon"}]
        return judgeaudit.grade(rows, judge=scorer).summary["setup"]["judges"][0]["source_sha256"]

    plain = identity(includes())
    assert plain == identity("inspect:includes") != identity(includes(ignore_case=False))
    monkeypatch.setenv("INSPECT_EVAL_MODEL", "mockllm/model")
    assert identity(includes()) != plain


def test_a_users_scorer_gets_the_columns_and_its_marks_need_a_scale():
    Path("mine.py").write_text(OWN)
    asked = ("Where?", "Lisbon", "Oslo", "inspect:mine:by_length")
    assert "--scale" in check(*asked, columns={"note": "short"}).reason
    marked = check(*asked, columns={"note": "short"}, scale="1-5", pass_mark=4)
    assert (marked.correct, marked.mark, marked.reason) == (True, 4, "short")


def test_bad_set_up_is_named_and_no_key_is_shown(grader, monkeypatch):
    grader.script = lambda call: Error(401, f"Incorrect API key provided: {KEY}")
    with pytest.raises(SetupError, match="AuthenticationError") as raised:
        check("Where?", "Lisbon", "Porto", "inspect:model_graded_qa")
    assert KEY not in str(raised.value)
    monkeypatch.delenv("INSPECT_EVAL_MODEL")
    with pytest.raises(SetupError, match="INSPECT_EVAL_MODEL"):
        check("Where?", "Lisbon", "Porto", "inspect:model_graded_qa")
    with pytest.raises(InputError, match="is no scorer"):
        check("Where?", "Lisbon", "Porto", "inspect:accuracy")
