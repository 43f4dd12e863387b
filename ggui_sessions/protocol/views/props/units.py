"""Finds a number's unit in its name, as in `weight_kg`, or in its description."""

import re
from itertools import islice
from weakref import WeakKeyDictionary

from ..nodes import Node
from ..spelling import Spellings, label_of
from ..unit_names import (
    BROKEN_UNITS,
    BY_SUBJECT,
    DIVIDENDS,
    DIVISORS,
    SYMBOLS,
    TIMED,
    TORQUES,
    UNITS,
)
from ..words import BEFORE_A_NUMBER, is_one_of, mentions
from .currencies import CURRENCIES, currency_of_key
from .money import MONEY

# Rules compare each number's unit with those of all its neighbours.
_SPLITS = WeakKeyDictionary[Node, tuple[tuple[str, ...], str | None]]()
_MOST_NEIGHBOURS = 30
_PERIODS = "days|hours|hrs|minutes|mins|weeks|months|years"
_FLOWS = "speed|velocity|rate|flow|feed|ppv|vibration|rain|rainfall|infusion|dose"
_FLOWS += "|e?gfr|crcl|clearance|v?o2|climb"
# What follows one of these is only half of a unit, as in `nauticalMiles` or `paceMinKm`.
_HALF_UNITS = (
    r"(.* )?(nautical|board|linear|troy|metric|degree|amp|watt|man|person|business|working|us|st"
    r"|pace min|(last|next) n|(tariff|price|rate) p|\w*100)|light|bed|credit|opening|air|fluid|no"
)
# A letter after one of these is a name, as in `sizeL`.
_LETTERED = "size|group|option|block|lot|type|class|grade|zone|team|row|count"
_MOVING = "wind|winds|gust|gusts|velocity|airspeed|v"
_TIMED = "time|duration|latency|delay|timeout|interval|elapsed|age|lag|ping|trip|page|shutter|p\\d+"


def split_unit(node: Node) -> tuple[tuple[str, ...], str | None]:
    """Split a name such as `weight_kg` or `rate_l_per_ha` into its other words and its unit."""
    if node not in _SPLITS:
        _SPLITS[node] = _split_unit(node)
    return _SPLITS[node]


def _split_unit(node: Node) -> tuple[tuple[str, ...], str | None]:
    words, unit = _torque(node) or _compound(node, node.words) or _simple(node, node.words)
    if not unit or not words:
        return node.words, None
    if unit == "%":
        return words, unit
    # In `soldLast30Days` and `costPer100Km` the unit belongs to the number in the name.
    if node.named(rf".*\d ({_PERIODS})|(.* )?({BEFORE_A_NUMBER}) ?\d+ \w+"):
        return node.words, None
    before = words[:-1] if words[-1] == "per" else words
    # An `askUsdKg` and a `priceKg` are paid for each kilogram, and are no weights.
    if len(before) > 1 and is_one_of(CURRENCIES, before[-1]) and not node.ends_on("mm?"):
        return before[:-1], f"{before[-1].upper()}/{unit}"
    is_cut_short = is_one_of("(.* )?(per|of|price|cost|fee)|num|number", " ".join(words))
    # In a bare `mmolL` the last word is no unit by itself.
    is_all_unit = is_one_of("mmol|mg|g|ug|sq|square|cu|cubic", " ".join(words))
    is_unsure = is_cut_short or is_all_unit or _is_half(words, unit) or _is_lettered(node)
    return (node.words, None) if is_unsure else (words, unit)


def words_kept(node: Node, words: tuple[str, ...]) -> int:
    """The `in` of `weightInKg` goes with its unit, but not that of `totalInMl` beside an `out`."""
    is_inward = is_one_of("(.* )?(check|goods|flow|fluids?|air|water|cash) in", " ".join(words))
    is_inward = is_inward or any(one.words[-2:] == ("out", node.last_word) for one in _beside(node))
    return len(words) - (len(words) > 1 and words[-1] == "in" and not is_inward)


def unit_of(node: Node) -> str | None:
    """Also the unit of a name that is nothing else, such as `tonnes`."""
    return split_unit(node)[1] or UNITS.get(node.name)


def has_namesake(node: Node, words: tuple[str, ...]) -> bool:
    """Whether another number beside it is called by these words alone."""
    return any(one.words == words and one.type == "number" for one in _beside(node))


def label_with_unit(node: Node, spellings: Spellings | None) -> str | None:
    """For a value that is not written with its unit, as in a form: "Weight (kg)"."""
    words, unit = split_unit(node)
    currency = currency_of_key(node) or ""
    if len(words) > 1 and not unit and currency.lower() == node.last_word:
        words, unit = words[:-1], currency
    return unit and f"{label_of(node.key, spellings, words=words_kept(node, words))} ({unit})"


def _beside(node: Node) -> list[Node]:
    return list(islice(node.parent.fields.values(), _MOST_NEIGHBOURS)) if node.parent else []


def _is_half(words: tuple[str, ...], unit: str) -> bool:
    """Whether the words that are left end on a part of the unit, as those of `heightFtIn` do."""
    is_symbol = words[-1] in UNITS and (len(words) > 1 or words[-1] in SYMBOLS)
    # `stressNMm2` and `nitrogenKgNHa` are rates, and no areas.
    is_symbol = is_symbol or (len(words[-1]) == 1 and is_one_of("ha|.*²", unit))
    has_variants = is_one_of("h|days|years|k?mi?|cm|ft|oz|t|lb|kWh|ml", unit)
    return is_symbol or (has_variants and is_one_of(_HALF_UNITS, " ".join(words)))


def _is_lettered(node: Node) -> bool:
    """So are `shirtsM` and `shirtsL` beside `shirtsS`."""
    if not node.ends_on("[glm]"):
        return False
    sizes = {(*node.words[:-1], size) for size in ("s", "xl")}
    return node.named(f"({_LETTERED}) .") or any(one.words in sizes for one in _beside(node))


def _simple(node: Node, words: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
    """The unit that these words of the name end on, with the words before it."""
    for length in (3, 2):
        joined = "".join(words[-length:])
        if len(words) > length and joined in BROKEN_UNITS and words[-length] not in ("a", "in"):
            return words[:-length], BROKEN_UNITS[joined]
    before, last = words[:-1], "".join(words[-1:])
    # An `m` before a unit may be milli or mega.
    if before[-1:] in (("m",), ("k",)) and len(before) > 1:
        before, last = before[:-1], before[-1] + last
    for subjects, meant in BY_SUBJECT.get(last, ()):
        if any(is_one_of(subjects, word) for word in before):
            return before, meant
    if last in BY_SUBJECT and words == node.words and (shared := _unit_by_neighbours(node)):
        return before, shared
    unit = _milliseconds_or_speed(node) if last == "ms" else UNITS.get(last)
    # A `revenueM` is in millions, and a `termM` may be in months.
    if last in ("m", "mm") and (_is_no_length(before) or _is_beside_millions(node)):
        return words, None
    if unit and len(before) > 1 and before[-1] in ("sq", "square", "cu", "cubic"):
        return before[:-1], f"{before[-1][:2]} {unit}"
    return before, unit


def _unit_by_neighbours(node: Node) -> str | None:
    """A `flowC` is in degrees beside a `returnC`, and a `headwayMin` with no `max` in minutes."""
    beside = _beside(node)
    if node.last_word == "min":
        is_minutes = node.has_word(TIMED) and not any(one.ends_on("max") for one in beside)
        return "min" if is_minutes else None
    # In `phaseA`, `phaseB` and `phaseC` the letters count the phases.
    if node.type != "number" or any(one.ends_on("b") for one in beside):
        return None
    alike = " ".join(one.name for one in beside if one.last_word == node.last_word)
    return next((unit for said, unit in BY_SUBJECT[node.last_word] if mentions(said, alike)), None)


def _is_no_length(words: tuple[str, ...]) -> bool:
    return is_one_of(f"{MONEY}|.*({CURRENCIES}|\\bage|term|duration)", " ".join(words))


def _is_beside_millions(node: Node) -> bool:
    beside = node.parent.fields.values() if node.parent else ()
    return any(one.named(f"({MONEY}) m") for one in beside)


def _torque(node: Node) -> tuple[tuple[str, ...], str] | None:
    unit = node.has_word("torque|moment") and TORQUES.get(" ".join(node.words[-2:]))
    return (node.words[:-2], unit) if unit else None


def _compound(node: Node, words: tuple[str, ...]) -> tuple[tuple[str, ...], str] | None:
    """A unit with one or more divisors, such as mm/s or ml/kg/h."""
    words, last = words[:-1], "".join(words[-1:])
    below = DIVISORS.get(last)
    has_per = words[-1:] == ("per",)
    if has_per:
        words, below = words[:-1], below or UNITS.get(last)
    if not below or (below == "min" and not has_per and _ends_on_minimum(node)):
        return None
    if len(words) > 1 and words[-1] in DIVIDENDS:
        return words[:-1], f"{DIVIDENDS[words[-1]]}/{below}"
    words, above = _compound(node, words) or _simple(node, words)
    return (words, f"{above}/{below}") if words and above else None


def _ends_on_minimum(node: Node) -> bool:
    """As `thicknessMmMin` does, and a `doseMgMin` beside a `doseMgMax`."""
    has_maximum = any(one.words == (*node.words[:-1], "max") for one in _beside(node))
    return has_maximum or not node.has_word(_FLOWS)


def _milliseconds_or_speed(node: Node) -> str | None:
    """Where it could be either, or millisiemens, no unit is stated."""
    if "m/s" in node.description:
        return "m/s"
    if node.has_word(_TIMED) or mentions("milliseconds?", node.description):
        return "ms"
    if node.has_word(_MOVING):
        return "m/s"
    if node.has_word("speed|flow|ec|conductivity"):
        return None
    around = [node.parent, *node.parent.fields.values()] if node.parent else []
    return "m/s" if any(one.has_word("wind|gusts?") for one in around) else "ms"


def unit_in_description(node: Node) -> str | None:
    if node.named("(percent|percentage|pct)( (?!points?).*)?|humidity"):
        return "%"
    if node.named("bytes( (?!per).*)?"):
        return "bytes"
    if node.ends_on("chance|probability") and 1 < max(node.samples, default=0) <= 100:
        return "%"
    said = re.findall(r"(?:\bin (?:degrees )?|\()(°[CF]|%|\w+(?:/\w+)?)", node.description)
    return next(filter(None, map(_unit_written_as, said)), None)


def _unit_written_as(text: str) -> str | None:
    above, _, below = text.lower().partition("/")
    if below:
        return text if above in UNITS and (below in DIVISORS or below in UNITS) else None
    return text if text[0] in "°%" else UNITS.get(above)
