"""A reviewer at a real browser. REVIEW_SCREENSHOT=docs/images/review.png makes the picture in the docs again."""

import os
from pathlib import Path

import keyfix
from judgeaudit.formats import read_key
from tests.people import sent, sign_in, write_csv

MARKUP = '<b>bold</b> &amp; <img src=x onerror="window.ran=1"><script>top.ran=1</script>'
SCREENSHOT = os.environ.get("REVIEW_SCREENSHOT") and Path(os.environ["REVIEW_SCREENSHOT"]).resolve()


def open_as_reviewer(page, argilla, pushed):
    keyfix.review_accounts(pushed.folder, argilla.people("ana"))
    sign_in(page, argilla, pushed, "label[for=verdict_wrong]")


def test_a_correction_typed_in_the_browser_reaches_the_corrected_key(page, argilla, screen):
    pushed = keyfix.review_push(screen, dataset=argilla.dataset, top=1, controls=0, reviewers=1)
    [case] = sent(pushed)
    fix = "Tea & <b>cake</b>"
    open_as_reviewer(page, argilla, pushed)
    assert page.locator("form input:checked").count() == 0
    if SCREENSHOT:
        page.screenshot(path=SCREENSHOT, clip={"x": 0, "y": 56, "width": 1280, "height": 754})
    page.click("label[for=verdict_wrong]")
    page.locator("form [contenteditable=true]").first.press_sequentially(fix)
    with page.expect_response(lambda response: "responses" in response.url and response.request.method != "GET"):
        page.click("button.button--submit")

    applied = keyfix.apply("sample", keyfix.review_pull(pushed.folder).folder / "corrections.jsonl")
    corrected = read_key(applied.folder / applied.summary["key"])
    assert {question.id: question.gold for question in corrected.questions}[case["id"]] == fix


def test_markup_in_a_key_shows_as_text(page, argilla):
    key = write_csv("key.csv", [{"id": "q", "question": f"Why {MARKUP}?", "gold": MARKUP, "evidence": f"So {MARKUP}"}])
    pushed = keyfix.review_push(keyfix.screen(key).folder, dataset=argilla.dataset, top=1, controls=0)
    open_as_reviewer(page, argilla, pushed)
    assert page.inner_text("body").count(MARKUP) == 3
    assert page.evaluate("window.ran") is None


def test_a_long_field_is_whole_behind_a_fold_with_its_line_breaks(page, argilla):
    gold = "\n".join([*(f"Line {number} of a long gold." for number in range(200)), f"Last {MARKUP}"])
    key = write_csv("key.csv", [{"id": "q", "question": "Why?", "gold": gold}])
    pushed = keyfix.review_push(keyfix.screen(key).folder, dataset=argilla.dataset, top=1, controls=0)
    open_as_reviewer(page, argilla, pushed)
    assert "Line 0 of" in page.inner_text("body") and "Line 199" not in page.inner_text("body")
    page.click("summary:has-text('Show the rest')")
    assert f"Line 199 of a long gold.\nLast {MARKUP}" in page.inner_text("body")
    assert page.evaluate("window.ran") is None
