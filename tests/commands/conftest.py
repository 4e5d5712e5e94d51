import json
from pathlib import Path

import pytest


@pytest.fixture
def write():
    """Save rows as JSON Lines in the test's own directory. Each gets an id by its position, unless it has one."""

    def save(name, rows):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps({"id": f"q{at}", **row}) + "\n" for at, row in enumerate(rows)))
        return path

    return save
