"""Finds the further amounts on a card that deals in money, and writes all of its amounts alike."""

from decimal import Decimal
from functools import lru_cache
from itertools import combinations
from math import isclose

from ...documents import Json
from ..nodes import Node
from ..words import singular
from .currencies import CURRENCY_NAMES
from .money import could_be_amounts, is_money, names_an_amount
from .units import unit_of

# From here on, a whole amount that dwarfs those with cents is read better without its own.
_LARGE_AMOUNT = 100_000
_MOST_SHARED_DECIMALS = 4
_MOST_TERMS = 12
_NEAR = 1.35
_SUMS = "takings|earnings|spending|(revenue|income|cost|price|fee|charge)s?"
_FIGURES = "value|current|previous|prior|actual|target|forecast"


def amounts_among(numbers: list[Node], targets: dict[Node, Node], *, has_money: bool) -> set[Node]:
    """Those of an object's numbers that are money, by name or by how they relate to money."""
    found = set(filter(is_money, numbers))
    if found or has_money:
        found |= set(filter(names_an_amount, numbers))
    terms = [one for one in numbers[:_MOST_TERMS] if one in found or not unit_of(one)]
    if has_money and not found:
        found = set(filter(_is_in_a_holder_of_money, terms))
    found |= {one for amount in found for one in terms if _follows(one, amount)}
    found |= _rates(numbers[:_MOST_TERMS], found) & {*terms}
    bound = [{*pair} for pair in targets.items()] + (_sums(terms) if found else [])
    # A second pass finds the parts of a sum that the first found to be money.
    for _ in range(2):
        found = found.union(*(group for group in bound if group & found))
    return found


def _is_in_a_holder_of_money(number: Node) -> bool:
    """The `card` and `coin` of `takings` are amounts, and so is a `value` beside a `currency`."""
    holder = number.parent
    if not holder or holder.field_named("units?|uom"):
        return False
    if number.named(_FIGURES) and holder.field_named(CURRENCY_NAMES):
        return True
    # In rows, a whole number may as well be a `footfall`.
    is_sure = not number.is_in_list or (_decimals(number) > 0 and _largest(number) >= 20)
    return holder.ends_on(_SUMS) and is_sure and _is_no_count(number)


def _is_no_count(number: Node) -> bool:
    is_plural = singular(number.last_word) != number.last_word
    return (
        could_be_amounts(number)
        and not is_plural
        and not number.has_word("qty|quantity|year|ref|reference|mileage|headcount")
    )


def _follows(number: Node, amount: Node) -> bool:
    """A guide price stays near the `bid` in every row, however much the bids differ."""
    pairs = [row for row in _rows([number, amount]) if all(row)]
    if len(pairs) < 2 or not _is_no_count(number):
        return False
    amounts = [abs(row[1]) for row in pairs]
    is_near = all(1 / _NEAR < one / other < _NEAR for one, other in pairs)
    return is_near and max(amounts) > _NEAR * min(amounts)


def _rates(numbers: list[Node], amounts: set[Node]) -> set[Node]:
    """The `basePerCopy` that gives the `total`, when it is multiplied by the `copies`."""
    others = [one for one in numbers if one not in amounts]
    return {
        rate
        for rate in others
        if rate.has_word("per|each|rate") and not rate.has_word("tax|vat|exchange|fx")
        if all(singular(word) == word for word in rate.words)
        for count in others
        for total in amounts
        if count is not rate and any(total.samples)
        if all(isclose(a * b, c, abs_tol=0.005) for a, b, c in _rows([rate, count, total]))
    }


def _rows(columns: list[Node]) -> list[list[float]]:
    """The numbers of these fields in each row. One that a row lacks is 0."""
    holders = columns[0].parent.samples if columns[0].parent else []
    # The props themselves are one row, of which their holder has no sample.
    holders = holders or [{one.key: one.samples[0] for one in columns if one.samples}]
    rows = ([row.get(one.key) or 0 for one in columns] for row in holders if isinstance(row, dict))
    return [[float(max(-1e15, min(one, 1e15))) for one in row] for row in rows]


def _sums(numbers: list[Node]) -> list[set[Node]]:
    """Each set of numbers of which one is the sum of the others, in every row."""
    numbers = [one for one in numbers if any(one.samples)]
    numbers = [one for one in numbers if could_be_amounts(one) or is_money(one)]
    runs = [numbers[start:end] for start, end in combinations(range(len(numbers) + 1), 2)]
    groups = [*map(list, combinations(numbers, 2)), *(run for run in runs if len(run) > 2)]
    columns = {one: [row[0] for row in _rows([one])] for one in numbers}
    return [
        {total, *terms}
        for terms in groups
        for total in numbers
        if total not in terms and _adds_up([columns[one] for one in (total, *terms)])
    ]


def _adds_up(columns: list[list[float]]) -> bool:
    rows = zip(*columns, strict=True)
    return all(abs(row[0]) < 1e15 and isclose(row[0], sum(row[1:]), abs_tol=1e-6) for row in rows)


def match_decimals(amounts: dict[Node, Json]) -> None:
    """Write the card's amounts one way, so that £950.00 does not stand beside £1,000."""
    has_cents = any("cents" in view or _decimals(node) for node, view in amounts.items())
    has_whole = any(
        view.get("decimals") == 0 or _largest(node) >= 1000 for node, view in amounts.items()
    )
    largest = max((_largest(node) for node in amounts if _decimals(node)), default=0)
    large = min(max(_LARGE_AMOUNT, 10 * largest), max(1000, 100 * largest))
    for node, view in amounts.items():
        if "cents" in view:
            continue
        if not has_cents:
            view |= {"decimals": 0} if has_whole else {}
        elif 2 < _decimals(node) <= _MOST_SHARED_DECIMALS:
            view["decimals"] = _decimals(node)
        elif not _decimals(node) and _largest(node) >= large:
            view["decimals"] = 0
        elif "decimals" in view or not view.keys() & {"currency", "currencyFrom"}:
            view["decimals"] = 2


def shared_decimals(column: Node, beside: list[Node]) -> int | None:
    """How many decimals a column needs to line up, and to match columns of much the same size."""
    if not _decimals(column):
        return None
    alike = [one for one in beside[:_MOST_TERMS] if one is not column and _are_alike(one, column)]
    most = max(map(_decimals, [column, *alike]))
    # Eighths of an inch are fractions, and were not measured to three places.
    if most > 2 and not any(one * 8 % 1 for near in (column, *alike) for one in near.samples):
        return None
    is_uneven = any(_decimals_of(one) != most for one in column.samples)
    return most if is_uneven and most <= _MOST_SHARED_DECIMALS else None


def _are_alike(one: Node, other: Node) -> bool:
    if unit_of(one) != unit_of(other) or is_money(one) or _decimals(one) > _MOST_SHARED_DECIMALS:
        return False
    pairs = [row for row in _rows([one, other]) if all(row)]
    return len(pairs) > 1 and all(1 / _NEAR < a / b < _NEAR for a, b in pairs)


def _decimals(node: Node) -> int:
    return max(map(_decimals_of, node.samples), default=0)


def _decimals_of(value: object) -> int:
    if isinstance(value, str):
        return len(value.partition(".")[2])
    return _places_of(value) if isinstance(value, float) and value % 1 > 0 else 0


@lru_cache(maxsize=4096)
def _places_of(fraction: float) -> int:
    return -int(Decimal(repr(fraction)).as_tuple().exponent)


def _largest(node: Node) -> float:
    return max((abs(one) for one in node.samples if isinstance(one, int | float)), default=0)
