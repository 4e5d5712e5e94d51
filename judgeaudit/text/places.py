"""Countries and states, by which "Lyon, France" is one place and "Lyon, Paris" two.

The names come from pycountry and countryinfo, through scripts/make_tables.py.
"""

import json
import re
from importlib.resources import files

from judgeaudit.text.english import first_of_each
from judgeaudit.text.tokens import plain

_TABLES = json.loads(files("judgeaudit.text").joinpath("places.json").read_bytes())
# Each name with its ISO code: "FR" for a country, "US-OH" for a state.
_REGIONS: dict[str, str] = _TABLES["regions"] | {"usa": "US", "us": "US", "uk": "GB", "uae": "AE", "holland": "NL"}
_POSTAL_CODES: dict[str, str] = _TABLES["codes"]

# Each adjective with its country or continent.
NATIONALITIES: dict[str, str] = _TABLES["adjectives"] | first_of_each("""
    africa african, america american usa, asia asian, europe european, argentina argentine, britain british uk,
    england english, iceland icelandic, korea korean, netherlands holland
""")
TWO_WORD_REGIONS = sorted(name for name in _REGIONS if re.fullmatch(r"(?:new|north|south|west) \w+", name))

_CAPITALISED = re.compile(r"(?:the )?[A-Z][\w.]*(?: [A-Z]\w*)*")  # "the United States"


def is_region(name: str) -> bool:
    """Whether the name is that of a country or state, such as ends an address."""
    return bool(_code(name))


def is_namesake(address: str, text: str) -> bool:
    """Whether the text puts the town of "Portland, Maine" in another state or country."""
    town, _, region = address.rstrip(".").rpartition(", ")
    if not town or not (code := _code(region)) or region.lower() in text.lower():
        return False
    following = (_CAPITALISED.match(rest) for rest in text.split(f"{town}, ")[1:])
    others = [other for name in following if name and (other := _code(name[0]))]
    return bool(others) and not any(code.startswith(other) or other.startswith(code) for other in others)


def _code(name: str) -> str:
    name = plain(name).replace(".", "").strip()
    return _POSTAL_CODES.get(name) or _REGIONS.get(name.lower().removeprefix("the "), "")
