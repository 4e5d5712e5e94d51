import pytest

from judgeaudit.text import find_amounts, find_durations, find_names, list_items, stems, yes_or_no


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("forty-two goats", 42, ""),
        ("two hundred and five", 205, ""),
        ("half a dozen", 6, ""),
        ("twice a week", 2, ""),
        ("$1,200.50", 1200.5, "dollar"),
        ("€3 million", 3e6, "euro"),
        ("45 per cent", 45, "percent"),
        ("two and a half years", 2.5, "year"),
        ("a 3-mile walk", 3, "mile"),
        ("2 hours and 30 minutes", 2.5, "hour"),
        ("7:30 pm", 19.5 * 60, "clock"),
        ("-4", -4, ""),
        ("3/4", 0.75, ""),
        ("5 goats on 9 March 2021", 5, ""),
    ],
)
def test_reads_an_amount_with_its_unit(text, value, unit):
    assert [(amount.value, amount.unit) for amount in find_amounts(text)] == [(value, unit)]


def test_reads_ordinals_and_ranges():
    third, span = find_amounts("the third trip took 3 to 5 days")
    assert (third.value, third.ordinal) == (3, True)
    assert (span.text, span.value, span.upper) == ("3 to 5 days", 3, 5)


def test_one_as_a_pronoun_is_no_amount():
    assert find_amounts("No one liked one of them, often or tenderly") == []


def test_durations_are_sized_in_days():
    assert [found.size for found in find_durations("4 goats for two weeks, then 36 hours")] == [14, 1.5]


def test_finds_names_and_titles():
    names = find_names('Goats bore Dr. Ana de Holt on Monday, so she read "a quiet year" to the BBC.')
    assert [(name.text, name.certain) for name in names] == [
        ("Goats", False),
        ("Dr. Ana de Holt", True),
        ("a quiet year", True),
        ("BBC", True),
    ]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("cello, oboe, and harp.", ["cello", "oboe", "harp"]),
        ("- cello\n- oboe", ["cello", "oboe"]),
        ('"Salt and Smoke"; a map (old, torn)', ['"Salt and Smoke"', "a map (old, torn)"]),
        ("1,200 goats on March 9, 2021", ["1,200 goats on March 9, 2021"]),
    ],
)
def test_cuts_a_list_into_items(text, items):
    assert list_items(text) == items


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Yes, twice", True), ("Likely no; it rained", False), ("Probably not", False), ("No one", None), ("Nora", None)],
)
def test_reads_yes_and_no(text, expected):
    assert yes_or_no(text) is expected


def test_stems_meet_across_irregular_forms():
    assert stems("She bought the children’s cafés") == stems("buying a child cafe") == ["buy", "child", "cafe"]
