"""Finds how a value that is no plain list of objects is read as rows, and describes those rows."""

from itertools import islice
from typing import TYPE_CHECKING

from ...documents import Json
from ..nodes import SAMPLE_SIZE, Node
from ..rows import PARENT, each_row
from ..schemas import Schema
from ..words import mentions
from .cells import holds_lines
from .groups import grouping_of
from .trees import children_of, tree_sample

if TYPE_CHECKING:
    from .tables import CardData

RESHAPING = {"entries": bool, "header": str, "names": str, "within": str, "children": str}
RESHAPING["against"] = str
COLUMN_LISTS = "(.* )?(columns|lanes|stages|lists|statuses|buckets)"
SERIES = "(.* )?(series|datasets)"
_AXES = "labels|categories|months|days|dates|weeks|years|x( axis)?"


def reshaping_of(node: Node, card: "CardData", hint: Json) -> Json:
    """The options of `rows_of` that turn this value into rows."""
    given: Json = {key: hint[key] for key in RESHAPING if key in hint}
    if given:
        has_own_view = "as" not in hint and node.named(f"{COLUMN_LISTS}|{SERIES}")
        is_grouped = "within" in given and not has_own_view
        return (grouping_of(node, hint, []) if is_grouped else {}) | given
    if not node.is_in_list and (children := children_of(node, hint, card.intent)):
        return children
    if node.type == "object":
        lists = [part for part in node.fields.values() if part.type == "array"]
        if len(lists) == len(node.fields) > 1:
            is_whole = not _leaves_out_a_part(node, hint)
            names = is_whole and _names_along(card, node, lists)
            if names and hint.get("as") in (None, "chart"):
                return {"entries": True, "within": "value", "names": names}
            if hint.get("as") == "board" or (is_whole and "as" not in hint):
                return {"entries": True, "within": "value"}
        one_row = hint.get("as") in (None, "map", "diff", "tree")
        return {} if one_row and (hint or not holds_lines(node)) else {"entries": True}
    if node.item.type == "array":
        if hint.get("as") in (None, "grid") and (names := _names_of_lines(card, node)):
            return {"names": names}
        header = _list_of_names(card, "(column|header|heading|field)s?|column names", node)
        return {"header": header} if header else {}
    names = _list_of_names(card, _AXES, node)
    inner = [part for part in node.item.fields.values() if part.type == "array"]
    has_own_column = node.item.field_named("(.* )?(column|lane|stage|status|state)( id)?")
    is_nested = hint.get("as") in ("board", "chart") and not has_own_column
    is_nested = is_nested and len(node.item.fields) <= 4 and not hint.keys() & {"column", "x", "y"}
    if len(inner) == 1 and node.named(SERIES):
        names = None if inner[0].holds_rows else names or _names_along(card, node, inner)
        return {"within": inner[0].key, **({"names": names} if names else {})}
    is_drawn = hint.get("as") == "chart" or (not hint and mentions("graph|trends?", card.intent))
    if len(inner) == 1 and is_drawn and (along := _names_along(card, node, inner)):
        return {"within": inner[0].key, "names": along}
    if len(inner) == 1 and inner[0].item.type in ("object", None):
        if is_nested or node.named(COLUMN_LISTS):
            return {"within": inner[0].key}
        return grouping_of(node, hint, card.payloads)
    return {"names": names} if names and node.item.type == "number" else {}


def _leaves_out_a_part(node: Node, hint: Json) -> bool:
    """Once an object's lists are read as one, none of them can be hidden or masked."""
    views = {hint.get("fields", {}).get(key, {}).get("as") for key in node.fields}
    return bool(views & {"hidden", "secret"} or node.fields.keys() & set(hint.get("show") or ()))


def _names_along(card: "CardData", node: Node, series: list[Node]) -> str | None:
    """The list, beside the node or in it, that names each value of several series of numbers."""
    found = {
        other: path
        for path, other in card.root.walk(2)
        if other.parent in (node.parent, node) and other.type == "array"
        if other.item.type == "string" and not other.item.is_secret
    }
    series = [one for one in series if one not in found]
    if not series or any(one.item.type != "number" or one.item.is_secret for one in series):
        return None
    lengths = {len(values) for one in series for values in one.samples}
    fitting = [one for one in found if lengths == {len(names) for names in one.samples}]
    # Lists of an object may be as long as each other by chance, so there the name must tell.
    is_sure = node.named(SERIES)
    return next((found[one] for one in fitting if is_sure or one.named(_AXES)), None)


def _names_of_lines(card: "CardData", matrix: Node) -> str | None:
    """The list beside a matrix that has a name for each of its lines."""
    path = _list_of_names(card, "rows|row (labels|names|headers)|y( labels| axis)?|labels", matrix)
    names = card.root.at(path) if path else None
    lengths = {len(one) for one in (*matrix.samples, *names.samples)} if names else ()
    return path if matrix.samples and len(lengths) == 1 and matrix.item.item.is_scalar else None


def _list_of_names(card: "CardData", pattern: str, beside: Node) -> str | None:
    for path, node in card.props_named(pattern):
        if node.parent is beside.parent and node.type == "array" and node.item.type == "string":
            return path
    return None


def row_node(node: Node, reshaping: Json, props: Json) -> Node:
    if node.holds_rows and not reshaping:
        return node.item
    every_row = (row for value in node.samples for row in each_row(reshaping, value, props))
    is_tree = "children" in reshaping
    rows = tree_sample(every_row) if is_tree else list(islice(every_row, SAMPLE_SIZE))
    item = node.schema if node.type != "array" else node.item.schema
    if reshaping.get("entries"):
        # The entries share one column, which is secret if any of them is.
        schemas = [part.schema for part in node.fields.values()] or [item.other_fields]
        item = max(schemas, key=lambda schema: schema.holds_secret)
    if within := reshaping.get("within"):
        item = (item if reshaping.get("entries") else item.fields.get(within, item)).item
    if item.type not in ("object", None) and "header" not in reshaping:
        item = Schema({"properties": {"name": {}, "value": item.written}}, item.root)
    if "header" in reshaping and item.holds_secret:
        item = Schema({"additionalProperties": {"writeOnly": True}})
    row = Node(node.key, item, rows, node)
    row.type, row.depth = "object", node.depth
    if is_tree:
        row.fields.pop(reshaping["children"], None)
    if PARENT in row.fields and node.holds_rows:
        row.fields[PARENT] = Node(PARENT, node.item.schema, row.fields[PARENT].samples, row)
    if "value" in row.fields and row.fields.keys() - {PARENT} == {"name", "value"}:
        # The values of `prices` are money, and those of `photos` are pictures.
        bare = row.fields["value"]
        bare.words, bare.name, bare.last_word = node.words, node.name, node.last_word
    return row
