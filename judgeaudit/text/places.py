"""Countries and states, by which "Lyon, France" is one place and "Lyon, Paris" two."""

import re

from judgeaudit.text.english import first_of_each, word_set

# A country or continent, then its adjective.
NATIONALITIES = first_of_each("""
    africa african, america american usa, asia asian, europe european, afghanistan afghan, argentina argentine,
    australia australian, austria austrian, belgium belgian, brazil brazilian, britain british uk, canada canadian,
    chile chilean, china chinese, colombia colombian, croatia croatian, cuba cuban, denmark danish, egypt egyptian,
    england english, ethiopia ethiopian, finland finnish, france french, germany german, greece greek,
    hungary hungarian, iceland icelandic, india indian, indonesia indonesian, iran iranian, iraq iraqi, ireland irish,
    israel israeli, italy italian, jamaica jamaican, japan japanese, kenya kenyan, korea korean, malaysia malaysian,
    mexico mexican, morocco moroccan, nepal nepalese, netherlands dutch holland, nigeria nigerian, norway norwegian,
    pakistan pakistani, peru peruvian, philippines filipino, poland polish, portugal portuguese, romania romanian,
    russia russian, scotland scottish, spain spanish, sweden swedish, switzerland swiss, thailand thai,
    turkey turkish, ukraine ukrainian, vietnam vietnamese, wales welsh
""")

_STATES = {
    name.replace("_", " ")
    for name in word_set("""
    alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois
    indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana
    nebraska nevada new_hampshire new_jersey new_mexico new_york north_carolina north_dakota ohio oklahoma oregon
    pennsylvania rhode_island south_carolina south_dakota tennessee texas utah vermont virginia washington
    west_virginia wisconsin wyoming alberta british_columbia manitoba nova_scotia ontario quebec queensland
    """)
}
_POSTAL_CODES = word_set("""
    AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA
    RI SC SD TN TX UT VT VA WA WV WI WY
""")
_COUNTRIES = {*NATIONALITIES.values(), "new zealand", "south africa", "north korea", "south korea", "northern ireland"}
_COUNTRIES |= {"united kingdom", "united states", "usa", "us", "uk"}
TWO_WORD_REGIONS = sorted(
    name for name in _STATES | _COUNTRIES if name.startswith(("new ", "north ", "south ", "west "))
)
_STATE = re.compile(rf"(?:{'|'.join(_STATES)})\b")


def is_region(name: str) -> bool:
    """Whether the name is that of a country or state, such as ends an address."""
    if name in _POSTAL_CODES:
        return True
    name = name.lower().replace(".", "").strip().removeprefix("the ")
    return name in _STATES or name in _COUNTRIES


def is_namesake(address: str, text: str) -> bool:
    """Whether the text puts the town of "Portland, Maine" in another state."""
    town, _, state = address.lower().rstrip(".").rpartition(", ")
    if not town or state not in _STATES or state in text.lower():
        return False
    return any(_STATE.match(rest) for rest in text.lower().split(f"{town}, ")[1:])
