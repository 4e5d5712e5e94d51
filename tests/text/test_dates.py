from datetime import date

import pytest

from judgeaudit.text.dates import find_dates, relative_dates

TODAY = date(2021, 3, 16)  # a Tuesday


def period(found):
    (mention,) = found
    return f"{mention.first} {mention.last} {mention.precision}"


@pytest.mark.parametrize(
    "text",
    [
        "9 March 2021",
        "March 9th, 2021",
        "Mar. 9, 2021",
        "2021-03-09",
        "9.3.2021",
        "9March, 2021",
        "ninth of March 2021",
    ],
)
def test_reads_a_day_however_it_is_written(text):
    assert period(find_dates(text)) == "2021-03-09 2021-03-09 day"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("February 2020", "2020-02-01 2020-02-29 month"),
        ("Febuary 2020", "2020-02-01 2020-02-29 month"),
        ("in 1987", "1987-01-01 1987-12-31 year"),
        ("winter of 2020", "2020-12-01 2021-02-28 season"),
        ("the 1960s", "1960-01-01 1969-12-31 range"),
        ("1951–53", "1951-01-01 1953-12-31 range"),
        ("5-7 May 2021", "2021-05-05 2021-05-07 range"),
        ("between 3 May and 9 June 2020", "2020-05-03 2020-06-09 range"),
        ("from 28 December to 3 January 2021", "2020-12-28 2021-01-03 range"),
        ("late June 2021", "2021-06-20 2021-06-30 range"),
        ("the second week of June 2021", "2021-06-08 2021-06-14 week"),
        ("the first weekend of June 2021", "2021-06-05 2021-06-06 weekend"),
        ("the Friday before 16 March 2021", "2021-03-12 2021-03-12 day"),
        ("the Tuesday before 16 March 2021", "2021-03-09 2021-03-09 day"),
        ("the Friday after 16 March 2021", "2021-03-19 2021-03-19 day"),
        ("the week before 16 March 2021", "2021-03-09 2021-03-15 week"),
        ("two weekends before 16 March 2021", "2021-03-06 2021-03-07 weekend"),
        ("three years before 16 March 2021", "2018-01-01 2018-12-31 year"),
    ],
)
def test_reads_a_period_at_its_precision(text, expected):
    assert period(find_dates(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("yesterday", "2021-03-15 2021-03-15 day"),
        ("last Saturday", "2021-03-13 2021-03-13 day"),
        ("last Fri", "2021-03-12 2021-03-12 day"),
        ("last weekend", "2021-03-13 2021-03-14 weekend"),
        ("two weeks ago", "2021-03-02 2021-03-08 week"),
        ("next month", "2021-04-01 2021-04-30 month"),
        ("last summer", "2020-06-01 2020-08-31 season"),
        ("a few days ago", "2021-03-10 2021-03-14 range"),
    ],
)
def test_counts_relative_dates_from_a_given_day(text, expected):
    assert period(find_dates(text, TODAY)) == period(relative_dates(text, TODAY)) == expected
    assert find_dates(text) == []


@pytest.mark.parametrize(
    "text", ["You may go", "They march on", "$1500", "1500 miles", "3.1415", "20000", "April sang"]
)
def test_finds_no_date_in_lookalikes(text):
    assert find_dates(text) == []


def test_a_mention_knows_its_place():
    text = "We left the Friday before 16 March 2021, at dawn."
    (mention,) = find_dates(text)
    assert text[mention.start : mention.end] == mention.text == "the Friday before 16 March 2021"


def test_a_date_with_no_year_fits_any_year():
    birthday, august, july = find_dates("13 August; August 2019; July 2019")
    assert not birthday.has_year
    assert august.contains(birthday)
    assert not july.overlaps(birthday)
