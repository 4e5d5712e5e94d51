"""report.html in a real browser. Every model here is a script."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import judgeaudit
import keyfix
from judgeaudit.pages import Browser, Card, Report, Section
from judgeaudit.pages import cases as packing
from judgeaudit.pages.markup import to_html
from tests.standin import serving, verdict

HOSTILE = "</script><img src=x onerror=\"document.title='run'\"><b>bold</b>"
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    return judgeaudit.probe("sample", judge="contains", out=tmp_path_factory.mktemp("audit"))


@pytest.fixture(scope="module")
def comparison(tmp_path_factory):
    return judgeaudit.compare("sample", out=tmp_path_factory.mktemp("comparison"))


@pytest.fixture(autouse=True)
def no_errors_and_no_requests(page):
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: "report.html" in request.url or faults.append(request.url))
    yield
    assert not faults


def visit(page, folder):
    page.goto((Path(folder) / "report.html").resolve().as_uri())


def visit_cards(page, cards):
    Path("report.html").write_text(to_html(Report("Cases", [], [Section("Cases", [Browser(cards)])])), encoding="utf-8")
    visit(page, ".")


def status(page):
    return page.get_by_role("status").inner_text()


def titles(page):
    return page.locator(".found h3").all_inner_texts()


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def search(page, words):
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_role("searchbox").fill(words)


def test_a_filter_finds_and_saves_every_case_of_its_kind(page, audit):
    visit(page, audit.folder)
    search(page, "")
    page.get_by_label("Family", exact=True).select_option("negated")
    expected = audit.cases.query("family == 'negated'")
    assert status(page).startswith(f"1–25 of {len(expected)} cases")
    assert sorted(row["Answer"] for row in saved(page)) == sorted(expected["answer"])


def test_a_cell_of_the_heat_map_leads_to_its_cases_by_keyboard(page, audit):
    visit(page, audit.folder)
    cell = page.locator(".heat a[data-cases*=hedge]").first
    category = json.loads(cell.get_attribute("data-cases"))["filters"]["Category"]
    cell.press("Enter")
    assert page.evaluate("document.activeElement.role") == "status"
    rows = saved(page)
    assert rows and {(row["Family"], row["Category"]) for row in rows} == {("hedge", category)}


def test_search_sort_and_pages(page):
    visit_cards(page, [Card(f"Boat {n}", {"Answer": "red sail" if n % 2 else "sail red"}) for n in range(60)])
    search(page, "RED sail")
    assert status(page).startswith("1–25 of 60 cases")
    search(page, '"red sail"')
    page.get_by_label("Sort by").select_option(label="Question")
    page.get_by_label("Reverse").check()
    assert titles(page)[:2] == ["Boat 59", "Boat 57"]
    page.get_by_role("button", name="Next").first.press("Enter")
    assert titles(page) == [f"Boat {n}" for n in (9, 7, 5, 3, 1)]


def test_a_saved_cell_is_no_formula(page):
    visit_cards(page, [Card("Sum", {"Answer": answer}) for answer in ("=1+1", "-5", 'a "b",\nc')])
    assert [row["Answer"] for row in saved(page)] == ["'=1+1", "-5", 'a "b",\nc']


def test_a_page_that_cannot_hold_every_case_keeps_the_small_groups_whole_and_says_so(page, monkeypatch):
    monkeypatch.setattr(packing, "MOST_CASES", 50)
    visit_cards(page, [Card(f"Boat {n}", {}, facets={"Kind": "rare" if n >= 490 else "usual"}) for n in range(500)])
    assert "holds 50 of 500 cases" in page.locator(".notes").inner_text()
    page.get_by_label("Kind").select_option("rare")
    assert status(page) == "10 cases (Kind: rare)."
    page.get_by_label("Kind").select_option("usual")
    assert "40 of the 490" in status(page)


def test_without_scripts_the_figures_and_some_cases_show(browser, audit):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        visit(page, audit.folder)
        assert page.locator(".heat").first.is_visible() and len(titles(page)) == 25
        assert not page.get_by_role("searchbox").is_visible()


def test_nothing_lies_off_the_screen_of_a_phone(page, audit, comparison):
    page.set_viewport_size(PHONE)
    beyond = "cells => cells.filter(cell => cell.getBoundingClientRect().right > innerWidth).length"
    for run in (audit, comparison):
        visit(page, run.folder)
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        assert page.locator("td, .figure, .names li, article").evaluate_all(beyond) == 0


def test_print_keeps_the_folded_sections_and_every_column(page, audit, comparison):
    page.set_viewport_size({"width": 700, "height": 1000})  # A4, less its margins
    page.emulate_media(media="print")
    lost = "cells => cells.filter(c => !c.checkVisibility() || c.getBoundingClientRect().right > innerWidth).length"
    for run in (audit, comparison):
        visit(page, run.folder)
        assert page.locator("td, main > details > p").evaluate_all(lost) == 0
    assert page.locator("main > details:not([open])").count()


def test_the_page_follows_the_readers_theme_and_paper_stays_light(page, audit):
    visit(page, audit.folder)

    def is_dark(**media):
        page.emulate_media(**media)
        return int(page.evaluate(r"getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]")) < 128

    assert not is_dark(color_scheme="light")
    assert is_dark(color_scheme="dark")
    assert not is_dark(color_scheme="dark", media="print")


def a_judges_reason():
    with serving(lambda call: verdict(False, HOSTILE)):
        return judgeaudit.grade([{"question": "Where?", "gold": "Lisbon", "answer": "Porto"}], judge="openai:any")


def a_generated_probe():
    replies = {"writer": {"answer": HOSTILE}, "checker": {"reason": "Not so.", "verdict": "WRONG"}}
    with serving(lambda call: replies[call.model]):
        models = {"generator": "openai:writer", "verifier": "openai:checker"}
        return judgeaudit.probe("sample", judge="exact", family="specific", sample=5, **models)


def a_councils_vote():
    ruling = {"quotation": "", "reason": HOSTILE, "verdict": "ambiguous", "error_type": "ambiguous"}
    with serving(lambda call: ruling if "verdict" in call.schema["properties"] else {"answer": "A guess"}):
        return keyfix.screen("sample", council=["openai:any"], top=2)


@pytest.mark.parametrize("run", [a_judges_reason, a_generated_probe, a_councils_vote])
def test_what_a_model_wrote_is_shown_as_text(page, run):
    with ThreadPoolExecutor() as elsewhere:  # Playwright has this thread's event loop
        visit(page, elsewhere.submit(run).result().folder)
    search(page, "onerror")
    assert HOSTILE in page.locator(".found").inner_text()
    assert not page.locator("img, .found b").count()


def test_a_search_ignores_the_shape_of_quotes_counts_in_the_menus_and_outlasts_a_reload(page):
    kinds = {"Ada\u2019s lamp": "lamp", "Ada's rug": "rug", "Bo's rug": "rug"}
    visit_cards(page, [Card(title, {}, facets={"Kind": kind}) for title, kind in kinds.items()])
    search(page, "\u201cada\u2019s\u201d")
    assert len(titles(page)) == 2
    assert page.get_by_label("Kind").locator("option").all_inner_texts() == ["All (2)", "lamp (1)", "rug (1)"]
    page.get_by_label("Kind").select_option("rug")
    page.reload()
    assert titles(page) == ["Ada's rug"]


def test_a_pairs_answers_stand_side_by_side_unless_the_page_is_narrow(page):
    visit_cards(page, [Card("Which?", {"Gold": "Oslo", "Answer A": "Oslo", "Answer B": "Bergen", "Reason": "A"})])
    for width, lines in ((1000, 3), (390, 4)):
        page.set_viewport_size({"width": width, "height": 800})
        assert len({cell.bounding_box()["y"] for cell in page.locator(".found dd").all()}) == lines
