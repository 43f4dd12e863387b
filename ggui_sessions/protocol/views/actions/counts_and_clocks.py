"""Tells which of a form's fields hold a count, a time of day, a date or a set of marks."""

import re

from ...contracts.patterns import matcher
from ..nodes import Node
from ..props.units import unit_of
from ..words import mentions, singular

_COUNTS = "count|quantity|qty|tally|headcount"
_MEASURES = (
    "ids?|cents|pence|(milli)?seconds|secs|minutes|mins|hours|miles|bytes|tokens|calories|status"
    "|year|index|page|offset|limit|price|cost|budget|amount|max|min|rating|stars"
)
_CLOCK = re.compile(r"([01]\d|2[0-3]):[0-5]\d")
_LENGTHS_OF_TIME = (
    "(?<!hh:)mm:ss|duration|elapsed|length|laps?|splits?|pace|offset|timecode|ratio|score"
)
_TIMES_OF_DAY = (
    "(.* )?time (of (?!day|year|flight).*|in|out|given|seen|arrived)|(.* )?(arrival|departure"
    "|pickup|pick up|collection|opening|closing|appointment|check in|check out|wake|bed) time"
)


def is_count(node: Node, *, is_slot: bool) -> bool:
    """A short range that is not called a count is left to be a scale."""
    schema = node.schema
    least, most = schema.get("minimum", 0), schema.get("maximum")
    is_named = node.has_word(_COUNTS) or node.named("(number of|num) .+")
    is_whole = schema.is_integer or (is_named and schema.get("multipleOf", 1) == 1)
    if not is_whole or least not in (0, 1) or node.has_word(_MEASURES) or unit_of(node):
        return False
    if is_named:
        return True
    if most is not None and most - least <= 10:
        return False
    if schema.get("minimum") is None and not is_slot:
        return False
    is_plural = singular(node.last_word) != node.last_word
    is_tally = is_slot and most is None and schema.get("minimum") is not None
    return is_tally or (is_plural and (most or 0) < 100)


def is_clock(text: object) -> bool:
    return isinstance(text, str) and _CLOCK.fullmatch(text) is not None


def takes_clock(node: Node) -> bool:
    """Whether a text is a time such as `09:30`, by what its schema says or by a sure name."""
    if may_be_a_length(node):
        return False
    if pattern := node.schema.get("pattern"):
        return _takes_only(pattern, ("09:30", "23:59"), ("9", "a:b", "09:30 x"))
    if given := _given(node):
        return all(map(is_clock, given))
    if _said(node).lower().count("hh:mm") == 1:
        return not mentions("yyyy|date|or|iso", _said(node))
    return node.named(_TIMES_OF_DAY) and not node.description


def may_be_a_length(node: Node) -> bool:
    return mentions(_LENGTHS_OF_TIME, _said(node))


def takes_date(node: Node) -> bool:
    if pattern := node.schema.get("pattern"):
        return _takes_only(pattern, ("2031-03-04",), ("2031-03", "2031-3-4-5", "2031-03-04T09:30"))
    return mentions("yyyy-mm-dd", _said(node)) and not mentions("or|hh|to", _said(node))


def holds_marks(group: Node) -> bool:
    parts = [one.schema for one in group.fields.values()]
    are_marks = all(one.is_integer and one.get("maximum") is not None for one in parts)
    is_match = group.field_named("(home|away)( .*)?")
    return group.ends_on("scores|marks|points") and len(parts) > 1 and are_marks and not is_match


def holds_shares(group: Node) -> bool:
    """Whether an object's numbers are percentages of one whole."""
    are_numbers = len(group.fields) > 1 and all(
        one.type == "number" for one in group.fields.values()
    )
    return are_numbers and mentions(r"(total|sum|adds? up)\w*( to)? 100", _said(group))


def _said(node: Node) -> str:
    return f"{node.name}, {node.title or ''}, {node.description}"


def _given(node: Node) -> list[object]:
    examples = node.schema.get("examples")
    given = [node.schema.get("default"), node.schema.get("example")]
    return [one for one in given + (examples if isinstance(examples, list) else []) if one]


def _takes_only(pattern: object, taken: tuple[str, ...], refused: tuple[str, ...]) -> bool:
    fits = matcher(pattern) if isinstance(pattern, str) and len(pattern) < 100 else None
    return fits is not None and all(map(fits, taken)) and not any(map(fits, refused))
