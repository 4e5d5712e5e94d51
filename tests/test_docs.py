"""The manual's `sh` and `python` blocks run, page by page, and its links lead somewhere."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    ("page", "language"),
    [(page, language) for page in PAGES for language in ("sh", "python") if blocks(page, language)],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_examples_run(page, language):
    script = "".join(blocks(page, language))
    if language == "sh":  # `./run` has already set up the environment that this test is in
        script = re.sub(r"^\./run (pytest.*)?", "", script, flags=re.MULTILINE)
    interpreter = ["bash", "-ec"] if language == "sh" else [sys.executable, "-c"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run([*interpreter, script], env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_page_of_commands_is_what_their_flags_give():
    made = "\n".join(runpy.run_path(ROOT / "scripts" / "make_commands.py")["page"]()) + "\n"
    written = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert written == made, "Run: ./run python scripts/make_commands.py > docs/commands.md"
