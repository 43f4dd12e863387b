"""Lets a person pick an action's `x` and `y` on the card's picture, in place of typing them."""

from ...documents import Json
from ..nodes import Node
from .gestures import coordinates
from .plan import ActionPlan


def pick_on_picture(plan: ActionPlan, earlier: list[ActionPlan]) -> Json | None:
    """The options of a `pick` view. The fields' maximums say what the picture's far edges are."""
    paths = {axis: path for axis in "xy" if (path := _path_of(plan, axis))}
    picture = len(paths) == 2 and _picture_for(plan, *(plan.leaves[one] for one in paths.values()))
    # Picks that are on no list share one drawing, so they must agree on it.
    others = [one.view["picture"] for one in earlier if "picture" in one.view]
    if not picture or any(one != picture for one in others) or _needs_own_map(plan):
        for view in plan.fields.values():
            if view.get("from") in ("pick.x", "pick.y"):
                view["from"] = "ask"
        return None
    for axis, path in paths.items():
        plan.guess(path, {"from": f"pick.{axis}"})
    plan.props_shown |= set(plan.card.pictures.values())
    return {"picture": picture}


def _needs_own_map(plan: ActionPlan) -> bool:
    has_map = any(one.view["as"] == "map" for one in plan.card.listings)
    return not has_map and any(coordinates(dict(one.walk(2))) for one in plan.card.payloads)


def _picture_for(plan: ActionPlan, x: Node, y: Node) -> Json | None:
    if len(plan.card.pictures) != 1 or x.schema.is_integer != y.schema.is_integer:
        return None
    [(source, node)] = plan.card.pictures.items()
    picture = {"source": source, "label": node.label, "whole": x.schema.is_integer}
    picture |= {"width": x.schema.get("maximum"), "height": y.schema.get("maximum")}
    marks = [one for one in plan.card.listings if {"x", "y"} <= one.table.fields.keys()]
    if len(marks) == 1 and not marks[0].table.is_secret(["x", "y"]):
        picture |= {"marks": marks[0].path, "title": marks[0].view.get("title")}
    return picture


def _path_of(plan: ActionPlan, axis: str) -> str | None:
    names = f"(pos |position )?{axis}( pct| percent| pos| position)?"
    hinted = [path for path, view in plan.fields.items() if view.get("from") == f"pick.{axis}"]
    paths = hinted or [path for path, field in plan.undecided.items() if field.named(names)]
    return paths[0] if len(paths) == 1 and _has_scale(plan.leaves.get(paths[0])) else None


def _has_scale(field: Node | None) -> bool:
    if not field or field.type != "number" or field.schema.options:
        return False
    low, high, step = map(field.schema.get, ("minimum", "maximum", "multipleOf"))
    return not (low or step) and type(high) in (int, float) and high > 0
