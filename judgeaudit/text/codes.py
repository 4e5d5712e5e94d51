"""Strings that name a thing and measure nothing, so that a near one is another: versions, addresses, serial numbers."""

import re
from functools import lru_cache

from judgeaudit.text.calendar_dates import calendar_dates
from judgeaudit.text.units import unit_after

_CODE = re.compile(
    r"""
      [\w.+-]{1,64}@\w[\w-]*(?:\.\w[\w-]*)+                           # ana@example.org
    | (?<=://)(?!www\.)[\w./-]*\w | (?<=www\.)[\w./-]*\w              # https://example.org/boats
    | (?<![\w.,$£€-])(?:
          v?\d+(?:\.\d+){2,}                                          # 192.168.0.1, v2.4.1
        | v\d+\.\d+                                                   # v3.10
        | \d{14,} | \d{1,3}(?:,\d{3}){5,}                                  # more digits than a float holds
        | \d{3}-\d{3,4}-\d{4} | 0\d{4,}                               # 555-010-2233, 02139
        | \d{1,3}:\d                                                  # a ratio of 16:9
        | \d{2,}[A-HJ] | (?=[\da-f]*[a-f]\d+[a-f])[\da-f]{7,}          # 221B, 9f3ac01
      )(?![\w%]|[.,:]\d)
    """,
    re.VERBOSE,
)
_VERSION = re.compile(r"\b(?:[A-Za-z]*[A-Z][a-z]+|[a-z]+OS|version) (\d+\.\d*[1-9]\d*)(?![\w%]|\.\d)")  # "Python 3.10"
_DECIMAL = re.compile(r"\d+\.\d*[1-9]\d*")
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")  # "15.03.2021"
_SCORE = re.compile(r"(\d{1,3})[-–](\d{1,3})\.?")  # "3-1", where the larger comes first; "1-3" may be a range
_NO_NAME = ("About", "Around", "Approximately", "Roughly", "Nearly", "Over", "Under", "Only", "The", "It")
_PART = re.compile(r"\d+|[^\W\d]+")  # the "AB" and "12" of "AB-12"


@lru_cache(maxsize=1024)
def find_codes(text: str, question: str = "") -> tuple[str, ...]:
    """The codes in a text. Asked for a version, 3.10 is one, and is not 3.1."""
    if _DECIMAL.fullmatch(text) and "version" in question.lower():
        return (text,)
    if (score := _SCORE.fullmatch(text)) and (int(score[1]) >= int(score[2]) or "score" in question):
        return (text.rstrip("."),)
    versions = [found[1] for found in _VERSION.finditer(text) if _is_version(found)]
    of_versions = "version" in f"{question} {text}".lower()
    return (*(code for code in _CODE.findall(text) if of_versions or not _is_dotted_date(code)), *versions)


def _is_dotted_date(code: str) -> bool:
    return bool(_DOTTED_DATE.fullmatch(code)) and any(
        end - start == len(code) for start, end, _ in calendar_dates(code)
    )


def _is_version(found: re.Match[str]) -> bool:
    return found[0].split()[0] not in _NO_NAME and not unit_after(found.string, found.end())


def has_code(text: str, code: str) -> bool:
    """Whether the text has the code's letters and digits, in their order and with no more of either."""
    if "@" in code or "/" in code:
        body = re.escape(code)
    elif (digits := code.replace(",", "")).isdigit():
        body = "[ ,-]?".join(digits)
    else:
        link = r"\." if "." in code else r"\)?(?: ?[-–:.] ?| to | )" + "?" * (len(code) > 7 or code[-1].isalpha())
        body = link.join(_PART.findall(code.removeprefix("v")))
    return bool(re.search(rf"(?<![^\Wv])(?<!\d[.,]){body}(?!\w|[./-]\w)", text, re.IGNORECASE))
