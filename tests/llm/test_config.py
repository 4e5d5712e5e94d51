from pathlib import Path

import pytest

from judgeaudit.errors import InputError, SetupError
from tests.llm.helpers import ask, echo
from tests.standin import KEY, PROVIDERS, StandIn

FILE = Path("judgeaudit.toml")


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("key_line", ['key_variable = "LAB_KEY"', ""])
def test_an_endpoint_gets_its_own_key_and_no_other(server, monkeypatch, provider, key_line):
    monkeypatch.setenv("LAB_KEY", "lab-secret")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, f"X-Gateway: {KEY}")
    with StandIn(echo) as lab:
        url = lab.url + "/v1" * (provider == "openai")
        FILE.write_text(f'[endpoints.lab]\nprovider = "{provider}"\nurl = "{url}"\n{key_line}')
        assert ask("lab:big-model", ["p"])[0] == ["p"]
    headers = str(lab.calls[0].headers)
    assert ("lab-secret" in headers, KEY in headers, server.calls) == (bool(key_line), False, [])


def test_a_missing_key_is_named_and_none_is_borrowed(server):
    FILE.write_text(f'[endpoints.lab]\nprovider = "openai"\nurl = "{server.url}/v1"\nkey_variable = "LAB_KEY"')
    with pytest.raises(SetupError, match="LAB_KEY is not set"):
        ask("lab:m", ["p"])
    assert not server.calls


def test_credentials_in_a_url_stay_out_of_the_setup(server):
    FILE.write_text(f'[endpoints.lab]\nprovider = "openai"\nurl = "{server.url.replace("//", "//me:pw@")}/v1"')
    assert ask("lab:llama3:8b", ["p"])[1].setup["lab:llama3:8b"]["endpoint"] == f"{server.url}/v1"


def test_prices_come_from_the_file_unless_the_flag_gives_one(server):
    FILE.write_text('[prices]\n"openai:m" = { input = 1, output = 10 }')
    assert ask("openai:m", ["a"])[1].usage.cost == 200 / 1e6
    assert ask("openai:m", ["b"], price="m=0,0")[1].usage.cost == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[endpoints", "TOML"),
        ("format = 2", "Upgrade"),
        ("", "No endpoint is named 'lab'"),
        ('[endpoints.lab]\nprovider = "other"\nurl = "u"', "endpoints.lab.provider"),
        ('[endpoints.lab]\nprovider = "openai"\nurl = "localhost:8000"', "not a URL"),
        ('[endpoints.lab]\nprovider = "openai"\nurl = "u"\nkey_variable = "sk-secret"', "never the key"),
        ('[endpoints.openai]\nprovider = "openai"\nurl = "u"', "another name"),
    ],
)
def test_a_faulty_file_is_explained(content, message):
    FILE.write_text(content)
    with pytest.raises(InputError, match=message) as raised:
        ask("lab:m", ["p"], dry_run=True)
    assert "sk-secret" not in str(raised.value)
