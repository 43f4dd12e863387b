"""Lets a person pick an action's `x` and `y` on the card's picture, in place of typing them."""

from ...documents import Json
from ..nodes import Node
from ..props.tables import pictures_in
from .plan import ActionPlan


def pick_on_picture(plan: ActionPlan) -> Json | None:
    """The options of a `pick` view. The fields' maximums say what the picture's far edges are."""
    pictures = pictures_in(plan.card)
    found = {axis: _path_of(plan, axis) for axis in "xy"}
    paths = {axis: path for axis, path in found.items() if path}
    if len(pictures) != 1 or len(paths) != 2:
        return None
    [(source, node)], x, y = pictures.items(), plan.leaves[paths["x"]], plan.leaves[paths["y"]]
    picture = {"source": source, "label": node.label, "whole": x.schema.is_integer}
    picture |= {"width": x.schema.get("maximum"), "height": y.schema.get("maximum")}
    marks = [one for one in plan.card.listings if {"x", "y"} <= one.table.fields.keys()]
    if len(marks) == 1 and not marks[0].table.is_secret(["x", "y"]):
        picture |= {"marks": marks[0].path, "title": marks[0].view.get("title")}
    for axis, path in paths.items():
        plan.guess(path, {"from": f"pick.{axis}"})
    plan.props_shown.add(node)
    return {"picture": picture}


def _path_of(plan: ActionPlan, axis: str) -> str | None:
    def is_open(path: str) -> bool:
        source = plan.fields.get(path, {}).get("from")
        return source == f"pick.{axis}" or path in plan.undecided

    paths = [path for path, node in plan.leaves.items() if is_open(path) and _is_along(node, axis)]
    return paths[0] if len(paths) == 1 else None


def _is_along(field: Node, axis: str) -> bool:
    maximum = field.schema.get("maximum")
    has_range = field.schema.get("minimum", 0) == 0 and type(maximum) in (int, float)
    is_named = field.named(f"(pos |position )?{axis}( pct| percent| pos| position)?")
    return is_named and field.type == "number" and has_range and maximum > 0
