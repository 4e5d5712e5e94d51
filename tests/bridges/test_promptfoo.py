import pytest

from judgeaudit import InputError, SetupError, promptfoo_assertion
from tests.standin import Say, serving, verdict

TEST = {"prompt": "Answer briefly: Where did Ines move?", "vars": {"expected": "Lisbon"}}


@pytest.mark.parametrize(("output", "passes"), [("To Lisbon.", True), ("Porto", False), ({"city": "Lisbon"}, True)])
def test_an_output_passes_where_the_judge_accepts_it(output, passes):
    result = promptfoo_assertion(output, TEST)
    assert (result["pass"], result["score"]) == (passes, float(passes))
    assert result["reason"]


def test_the_config_names_the_judge_and_the_variables():
    config = {"judge": "openai:any", "rubric": "lenient", "question": "query", "gold": "city"}
    with serving(lambda call: verdict(True, "Near enough.")) as server:
        result = promptfoo_assertion("Porto", {"vars": {"query": "Whither?", "city": "Lisbon"}, "config": config})
    assert result == {"pass": True, "score": 1.0, "reason": "Near enough."}
    assert all(text in server.calls[0].prompt for text in ("Whither?", "Lisbon", "Porto"))


def test_a_failure_is_an_error_and_not_a_verdict():
    with serving(lambda call: Say("", "refusal")), pytest.raises(SetupError, match="refused"):
        promptfoo_assertion("Porto", TEST | {"config": {"judge": "openai:any"}})


@pytest.mark.parametrize(("config", "named"), [({"gold": "city"}, "'city'.*expected"), ({"jugde": "f1"}, "jugde")])
def test_a_slip_in_the_config_is_named(config, named):
    with pytest.raises(InputError, match=named):
        promptfoo_assertion("Porto", TEST | {"config": config})
