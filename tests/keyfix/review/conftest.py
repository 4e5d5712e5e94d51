import pytest

import keyfix


@pytest.fixture(scope="session")
def screen(tmp_path_factory):
    return keyfix.screen("sample", out=tmp_path_factory.mktemp("screen")).folder
