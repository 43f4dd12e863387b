"""Finds the further amounts on a card that deals in money, and writes all of its amounts alike."""

from decimal import Decimal
from itertools import combinations
from math import isclose

from ...documents import Json
from ..nodes import Node
from .money import could_be_amounts, is_money, names_an_amount

# From here on, a whole amount that dwarfs those with cents is read better without its own.
_LARGE_AMOUNT = 100_000
_MOST_SHARED_DECIMALS = 4
_MOST_TERMS = 12


def amounts_among(numbers: list[Node], targets: dict[Node, Node], *, has_money: bool) -> set[Node]:
    """Those of an object's numbers that are money, by their names or by adding up to money."""
    found = set(filter(is_money, numbers))
    if found or has_money:
        found |= set(filter(names_an_amount, numbers))
    bound = [{*pair} for pair in targets.items()] + (_sums(numbers[:_MOST_TERMS]) if found else [])
    # A second pass finds the parts of a sum that the first found to be money.
    for _ in range(2):
        found = found.union(*(group for group in bound if group & found))
    return found


def _sums(numbers: list[Node]) -> list[set[Node]]:
    """Each set of numbers of which one is the sum of the others, in every row."""
    rows = max(len(one.samples) for one in numbers)
    numbers = [one for one in numbers if len(one.samples) == rows and any(one.samples)]
    numbers = [one for one in numbers if could_be_amounts(one) or is_money(one)]
    runs = [numbers[start:end] for start, end in combinations(range(len(numbers) + 1), 2)]
    groups = [*map(list, combinations(numbers, 2)), *(run for run in runs if len(run) > 2)]
    return [
        {total, *terms}
        for terms in groups
        for total in numbers
        if total not in terms and _adds_up(terms, total)
    ]


def _adds_up(terms: list[Node], total: Node) -> bool:
    rows = zip(total.samples, *(one.samples for one in terms), strict=True)
    return all(max(map(abs, row)) < 1e15 and isclose(row[0], sum(row[1:])) for row in rows)


def match_decimals(amounts: dict[Node, Json]) -> None:
    """Write the card's amounts one way, so that £950.00 does not stand beside £1,000."""
    has_cents = any("cents" in view or _decimals(node) for node, view in amounts.items())
    has_whole = any(
        view.get("decimals") == 0 or _largest(node) >= 1000 for node, view in amounts.items()
    )
    largest = [_largest(node) for node in amounts if _decimals(node)]
    large = max(_LARGE_AMOUNT, 10 * max(largest, default=0))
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


def shared_decimals(column: Node) -> int | None:
    """How many decimals a column's numbers need to line up, as 1.730 does under 1.712."""
    most = _decimals(column)
    is_uneven = any(_decimals_of(one) != most for one in column.samples)
    return most if is_uneven and most <= _MOST_SHARED_DECIMALS else None


def _decimals(node: Node) -> int:
    return max(map(_decimals_of, node.samples), default=0)


def _decimals_of(value: object) -> int:
    if isinstance(value, str):
        return len(value.partition(".")[2])
    is_fraction = isinstance(value, float) and value % 1 > 0
    return -int(Decimal(repr(value)).as_tuple().exponent) if is_fraction else 0


def _largest(node: Node) -> float:
    return max((abs(one) for one in node.samples if isinstance(one, int | float)), default=0)
