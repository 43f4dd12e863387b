"""Finds a number's unit in its name, as in `weight_kg`, or in its description."""

import re

from ..nodes import Node
from ..words import (
    BEFORE_A_NUMBER,
    is_one_of,
)
from .money import CURRENCIES

_TEMPERATURES = "temp|temperature|high|low|min|max|feels|current|target|setpoint"
_RATES = "speed|velocity|rate|flow|feed"
_PERIODS = "duration|elapsed|wait|runtime|downtime|timeout|eta"
_AMOUNTS = ("mm", "cm", "m", "km", "ml", "l", "g", "kg")
_UNITS = {
    **{unit: unit for unit in ("kg", "mg", "g", "lb", "lbs", "oz", "km", "cm", "mm", "m", "ft")},
    **{"ug": "µg", "ul": "µL", "dl": "dL", "mmol": "mmol", "bytes": "bytes"},
    **{unit: unit for unit in ("mi", "ml", "ms", "mph", "kcal", "bpm", "rpm", "psi", "ppm", "ha")},
    **{
        unit.lower(): unit
        for unit in ("kWh", "MWh", "kW", "MW", "GB", "MB", "kB", "TB", "hPa", "dB")
    },
    **dict.fromkeys(("percent", "percentage", "pct"), "%"),
    **dict.fromkeys(("minutes", "mins"), "min"),
    **dict.fromkeys(("seconds", "secs", "sec"), "s"),
    **dict.fromkeys(("hours", "hrs"), "h"),
    **dict.fromkeys(("kt", "kts", "knots"), "kt"),
    **dict.fromkeys(("kph", "kmh"), "km/h"),
    **{"days": "days", "celsius": "°C", "fahrenheit": "°F", "meters": "m", "metres": "m"},
    **{
        "miles": "mi",
        "grams": "g",
        "liters": "L",
        "litres": "L",
        "l": "L",
        "sqft": "sq ft",
        "sqm": "m²",
    },
}


def split_unit(node: Node) -> tuple[tuple[str, ...], str | None]:
    """Split a name such as `weight_kg` or `rate_l_per_ha` into its other words and its unit."""
    words, unit = node.words[:-1], _UNITS.get(node.last_word)
    if node.has_word(_TEMPERATURES) and node.ends_on("c|f"):
        unit = f"°{node.last_word.upper()}"
    # In `soldLast30Days` and `cost7Days` the days are the period, and not what is counted.
    if node.named(r".*\d (days|hours|hrs|minutes|mins)"):
        return node.words, None
    # In `mlFor5Litres` and `costPer100Km` the unit belongs to the number in the name.
    if unit != "%" and node.named(rf"(.* )?({BEFORE_A_NUMBER}) ?\d+ \w+"):
        return node.words, None
    if node.has_word(_RATES) and node.ends_on("min|s|h") and words and words[-1] in _AMOUNTS:
        return words[:-1], f"{_UNITS[words[-1]]}/{node.last_word}"
    if node.has_word(_PERIODS) and node.ends_on("min|s|h"):
        unit = node.last_word
    if len(words) > 1 and words[-1] in ("sq", "square", "cu", "cubic") and unit:
        # A `pricePerSqFt` is no area.
        return (node.words, None) if "per" in words else (words[:-1], f"{words[-1][:2]} {unit}")
    if node.named("(.* )?(wind|gust|velocity)( speed)? ms"):
        unit = "m/s"
    # In a bare `mmolL` the last word is no unit by itself.
    if len(words) == 1 and words[0] in ("mmol", "mg", "g", "ug"):
        return node.words, None
    before = words[:-1] if words[-1:] == ("per",) else words
    # An `askUsdKg` and a `priceKg` are paid for each kilogram, and are no weights.
    if unit and len(before) > 1 and is_one_of(CURRENCIES, before[-1]):
        return before[:-1], f"{before[-1].upper()}/{unit}"
    if unit != "%" and before[-1:] in (("price",), ("cost",), ("fee",)):
        return node.words, None
    if unit and len(before) > 1 and before[-1] in _UNITS:
        return before[:-1], f"{_UNITS[before[-1]]}/{unit}"
    return (words, unit) if unit and words and before == words else (node.words, None)


def unit_in_description(node: Node) -> str | None:
    if node.named("percent|percentage|pct|humidity"):
        return "%"
    if node.named("bytes( (?!per).*)?"):
        return "bytes"
    if node.ends_on("chance|probability") and 1 < max(node.samples, default=0) <= 100:
        return "%"
    said = re.findall(r"(?:\bin (?:degrees )?|\()(°[CF]|%|km/h|m/s|\w+)", node.description)
    units = (_UNITS.get(word.lower()) if word.isalpha() else word for word in said)
    return next((unit for unit in units if unit and not unit.isdecimal()), None)
