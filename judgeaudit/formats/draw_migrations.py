"""The versions of `draw.json`, in which `label push` keeps the answers that it drew."""

from judgeaudit.formats.stored import Json, StoredFormat


def _add_lots(draw: Json) -> Json:
    """Version 1 told each answer's verdict by its stratum alone, and had no controls."""
    systems = [system | {"units": list(map(_with_lot, system["units"]))} for system in draw.get("systems", ())]
    return draw | {"systems": systems}


def _with_lot(unit: Json) -> Json:
    stratum = unit["stratum"].replace("rejected", "not accepted")
    outcome = "correct" if stratum.startswith("accepted") else "unscored" if stratum == "no verdict" else "wrong"
    firm = None if stratum.endswith(("narrowly", "no verdict", "no answer")) else outcome == "correct"
    kept = {name: value for name, value in unit.items() if name != "stratum"}
    return kept | {"outcome": outcome, "lot": {"stratum": stratum, "firm": firm}}


DRAW_FORMAT = StoredFormat((_add_lots,))
