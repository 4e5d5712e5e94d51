# /// script
# dependencies = ["countryinfo", "pint", "pycountry"]
# ///
"""Writes judgeaudit/text/places.json and units.json from libraries that are too slow to load for one verdict.

uv run scripts/make_tables.py
"""

import json
import re
import unicodedata
from collections import Counter
from pathlib import Path

import countryinfo
import pint
import pycountry

FOLDER = Path(__file__).parent.parent / "judgeaudit/text"

# Countries whose addresses commonly end in a state, and those that write the state as a code: "Dayton, OH".
WITH_STATES = ("US", "CA", "AU", "IN", "GB")
WITH_CODES = ("US", "CA")

# For each thing measured: the unit that sizes are given in, then Pint's names for the units that answers use.
UNITS = {
    "time": "day: millisecond second minute hour day week fortnight month year decade century",
    "length": "metre: nanometre micrometre millimetre centimetre metre kilometre inch foot yard mile nautical_mile "
    "light_year",
    "area": "square_metre: square_centimetre square_metre square_kilometre square_inch square_foot square_mile acre "
    "hectare",
    "volume": "litre: millilitre litre teaspoon tablespoon fluid_ounce cup pint quart gallon cubic_centimetre "
    "cubic_metre cubic_foot",
    "mass": "gram: microgram milligram gram kilogram tonne ounce pound ton",
    "speed": "kph: kph mph knot metre_per_second kilometre_per_second",
    "temperature": "kelvin: celsius fahrenheit kelvin",
    "data": "megabyte: bit megabit gigabit byte kilobyte megabyte gigabyte terabyte petabyte",
    "data rate": "megabit_per_second: kilobit_per_second megabit_per_second gigabit_per_second",
    "energy": "joule: joule kilojoule megajoule kilowatt_hour electron_volt",
    "power": "watt: milliwatt watt kilowatt megawatt gigawatt horsepower",
    "frequency": "hertz: hertz kilohertz megahertz gigahertz",
    "pressure": "pascal: pascal kilopascal psi millibar",
    "force": "newton: newton kilonewton",
    "voltage": "volt: millivolt volt kilovolt",
    "current": "ampere: milliampere ampere",
    "resistance": "ohm: ohm kiloohm",
}
# Symbols that prose uses for something else: "5 in a row", "3 d", "1 a".
NOT_SYMBOLS = {"a", "A", "B", "cp", "d", "in", "pt", "kt", "Mbit", "Gbit"}


def plain(name):
    """Lower case, with no accents, article or remark: "The Bahamas", "Korea, Republic of"."""
    bare = unicodedata.normalize("NFKD", re.split(r",| [(\[]", name)[0]).encode("ascii", "ignore").decode()
    return bare.lower().removeprefix("the ")


def places():
    """Each region's name with its ISO 3166 code, each postal code with the same, and each people with its country."""
    known = countryinfo.all_countries()
    regions = {plain(country.name()): code for country in known if (code := (country.iso() or {}).get("alpha2"))}
    for country in pycountry.countries:
        regions[plain(getattr(country, "common_name", country.name))] = country.alpha_2
    states = [state for state in pycountry.subdivisions if state.country_code in WITH_STATES and not state.parent_code]
    regions |= {plain(state.name): state.code for state in states}
    codes = {state.code[3:]: state.code for state in states if state.country_code in WITH_CODES}
    peoples = [(plain(country.demonym() or ""), plain(country.name())) for country in known]
    uses = Counter(people for people, _ in peoples)
    # Of the places whose people are French, France is the one that the word points to.
    adjectives = {
        people: name
        for people, name in peoples
        if people.isalpha() and name.isalpha() and people != name and (uses[people] == 1 or people[:2] == name[:2])
    }
    return {"regions": regions, "codes": codes, "adjectives": adjectives}


def units():
    """Each unit with what it measures, its size, its zero and its symbol."""
    registry, table = pint.UnitRegistry(), {}
    for measures, line in UNITS.items():
        base, names = line.split(": ")
        for name in names.split():
            unit = registry.parse_expression(formula(name))
            zero, one = (registry.Quantity(n * unit.m, unit.u).to(formula(base)).m for n in (0, 1))
            symbol = unicodedata.normalize("NFKC", f"{unit.u:~P}")
            symbols = [] if symbol in NOT_SYMBOLS or "_" in symbol else [symbol]
            table[name.replace("_", " ")] = [measures, float(one - zero), float(zero), symbols]
    return table


def formula(name):
    """Pint's own decade is a ratio of ten."""
    powers = re.sub(r"^cubic_(.*)", r"\1**3", re.sub(r"^square_(.*)", r"\1**2", name))
    return powers.replace("_per_", "/").replace("decade", "10 * year")


def write(name, table):
    """One line an entry, so that a change can be read."""

    def lines(value):
        if not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
        return "{\n" + ",\n".join(f"{json.dumps(key)}: {lines(value[key])}" for key in sorted(value)) + "\n}"

    (FOLDER / name).write_text(lines(table) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write("places.json", places())
    write("units.json", units())
