import pytest

from judgeaudit.config import Config
from judgeaudit.errors import InputError, SetupError
from tests.llm.helpers import ask, numbered
from tests.standin import DROP, KEY, Error, Say


def contexts(server):
    return [call.body["options"]["num_ctx"] for call in server.calls]


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("gpu-box", "http://gpu-box:11434"),
        (":8080", "http://127.0.0.1:8080"),
        (' "0.0.0.0:8080" ', "http://127.0.0.1:8080"),
        ("::1", "http://[::1]:11434"),
        ("[::]:8080", "http://[::1]:8080"),
        ("https://lab.example/ollama/", "https://lab.example/ollama"),
        ("http://gpu-box:8080/v1", "http://gpu-box:8080"),
    ],
)
def test_the_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert Config().endpoint("ollama").url == url


def test_a_host_that_is_no_address_is_named(monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "gpu-box:port")
    with pytest.raises(InputError, match="OLLAMA_HOST"):
        Config().endpoint("ollama")


@pytest.mark.parametrize("options", [{}, {"max_cost": 0}, {"batch": True}])
def test_it_needs_no_key_and_costs_nothing(server, options):
    replies, models = ask("ollama:qwen3:4b", "ab", schema={"type": "object"}, **options)
    assert (replies, models.usage.cost, models.incomplete) == ([*"ab"], 0, False)
    call = server.calls[0]
    assert (call.model, call.schema, call.temperature, call.body["truncate"]) == (
        "qwen3:4b",
        {"type": "object"},
        0,
        False,
    )
    assert KEY not in str(call.headers)


def test_the_context_grows_to_fit_and_never_shrinks(server):
    ask("ollama:m", ["short", "a little longer", "word " * 12_000, "short again"])
    assert contexts(server) == [8192, 8192, 32_768, 32_768]


def test_a_prompt_with_more_tokens_than_it_seemed_gets_more_context_while_that_can_help(server):
    full = Error(400, "the input length exceeds the context length")
    server.script = lambda call: full if "x" in call.prompt or call.body["options"]["num_ctx"] < 12_000 else "fine"
    fits, never = ask("ollama:m", ["7" * 12_000, "x" * 12_000])[0]
    assert (fits, "exceeds" in never.reason, contexts(server)) == ("fine", True, [8192, 16_384, 16_384])


@pytest.mark.parametrize(("options", "most"), [({}, 1), ({"concurrency": 3}, 3)])
def test_calls_go_one_at_a_time_unless_more_are_asked_for(server, options, most):
    server.delay = 0.05
    ask("ollama:m", numbered(4), **options)
    assert server.most_in_flight == most


@pytest.mark.parametrize("spec", ["ollama:m", "openai:m"])
def test_waiting_behind_our_own_calls_is_no_time_out(server, spec):
    server.script = lambda call: Say(call.prompt, delay=0.2 * len(server.calls))
    assert ask(spec, numbered(6), concurrency=6, timeout=0.9)[0] == numbered(6)
    assert len(server.calls) == 6


@pytest.mark.parametrize(
    ("trouble", "command"), [(DROP, "ollama serve"), (Error(404, "model 'qwen3' not found"), "ollama pull qwen3")]
)
def test_a_missing_server_or_model_gets_the_command_that_mends_it(server, trouble, command):
    server.script = lambda call: trouble
    with pytest.raises(SetupError, match=command):
        ask("ollama:qwen3", ["p"])
