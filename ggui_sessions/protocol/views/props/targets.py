"""Finds the target that a number is measured against, as `raised` is against a `goal`."""

from ..nodes import Node
from ..words import is_one_of, singular
from .currencies import CURRENCIES
from .money import is_money, names_an_amount
from .units import unit_of

_TARGETS = "goal|target|budget|budgeted|capacity|quota|limit|allowance|allocated|entitlement"
_ACHIEVED = (
    "raised|spent|spend|actual|used|usage|sold|booked|occupied|filled|enrolled|registered|taken"
    "|achieved|attained|completed|done|collected|saved|pledged|consumed|closed|produced|current"
    "|committed|written"
)
_PERIODS = "daily|weekly|monthly"
_WHOLES = "(.* )?(balance|total|outstanding|owed)"
_STARTS = "original|initial|start|starting|baseline"
# These words say nothing about what is counted.
_FILLERS = f"{_TARGETS}|{_ACHIEVED}|total|amount|value|so|far|to|date|ytd|{_PERIODS}"
# A temperature of 18 is not 90% of the way to 20.
_NO_AMOUNTS = "temp|temperature|c|f|humidity|ph|weight|price|rate|speed|time|score|pct|percent"
_RESERVES = "hp|mp|health|mana|stamina|energy|ammo|occupancy"
_SUMMED_UNITS = "g|kg|t|ml|L|kcal|km|mi|min|h|days|kWh|MWh|MB|GB|TB|bytes"


def targets_among(numbers: list[Node]) -> dict[Node, Node]:
    """Each of an object's numbers that counts towards one of the others, with that other."""
    numbers = [one for one in numbers if not one.has_word(_NO_AMOUNTS)]
    targets = [one for one in numbers if one.has_word(_TARGETS)]
    targets = [one for one in targets if not one.has_word(f"{_ACHIEVED}|remaining|left|over|vs")]
    found = {}
    for target in targets:
        others = [one for one in numbers if one not in targets]
        alike = [one for one in others if _counts_towards(one, target)]
        # Beside a `balance` or a `total`, what is `current` is only a part of that.
        if any(one.named(_WHOLES) for one in others):
            alike = [one for one in alike if one.words != ("current",)]
        if len(alike) == 1 and not any(_starts_above(one, target) for one in numbers):
            found[alike[0]] = target
    maximums = [one for one in numbers if one.has_word("max|maximum")]
    return {one: most for most in maximums for one in numbers if _fills(one, most)} | found


def _fills(number: Node, most: Node) -> bool:
    """`hp` is a share of `maxHp`, and `players` of `maxPlayers`, unless there is a minimum too."""
    counted = " ".join(word for word in most.words if word not in ("max", "maximum"))
    if number.name not in (counted, f"current {counted}", f"{counted} current") or _unit(number):
        return False
    has_minimum = most.parent and most.parent.field_named("(.* )?(min|minimum)( .*)?")
    are_whole = all(isinstance(one, int) for one in (*number.samples, *most.samples))
    is_counted = singular(counted) != counted or is_one_of(_RESERVES, counted)
    return is_counted and are_whole and not has_minimum


def _counts_towards(number: Node, target: Node) -> bool:
    """`steps` counts towards `stepsGoal`, and `raised` towards `goal`, but not a bare `current`."""
    if _unit(number) != _unit(target) or _spans_more_periods(number, target):
        return False
    if target.has_word("capacity") and number.named(r"(current |fill )?level( \w+)?"):
        return _unit(number) is not None
    own, its = _subject(number), _subject(target)
    if (own or its) and target.has_word("target|limit") and not _builds_up(number):
        return False
    if own or its:
        return own == its or (not (own and its) and number.has_word(_ACHIEVED))
    return number.has_word(_ACHIEVED) and not number.named("current")


def _builds_up(number: Node) -> bool:
    """A `gravity` or a `co2Ppm` is a level to hold, and more of it is no progress."""
    is_gathered = any(
        is_one_of(_ACHIEVED, word) for word in {*number.words} - {"current", "actual"}
    )
    is_counted = any(singular(word) != word and not word.endswith("ss") for word in number.words)
    if unit := unit_of(number):
        is_counted = is_one_of(_SUMMED_UNITS, unit)
    return is_gathered or is_counted or is_money(number) or names_an_amount(number)


def _starts_above(number: Node, target: Node) -> bool:
    """What falls from an `originalDebt` to a `targetDebt` is no share of that target."""
    is_start = number.has_word(_STARTS) and _subject(number) > _subject(target)
    return is_start and max(number.samples, default=0) > max(target.samples, default=0)


def _spans_more_periods(number: Node, target: Node) -> bool:
    """A `spend` of several times the `dailyBudget` is that of several days."""
    if not target.has_word(_PERIODS) or number.has_word(f"{_PERIODS}|today"):
        return False
    return bool(max(number.samples, default=0) > 2 * max(target.samples, default=0))


def _unit(node: Node) -> str | None:
    return node.last_word if node.ends_on(f"cents|pence|{CURRENCIES}") else unit_of(node)


def _subject(node: Node) -> set[str]:
    return {word.removesuffix("s") for word in node.words if not is_one_of(_FILLERS, word)}
