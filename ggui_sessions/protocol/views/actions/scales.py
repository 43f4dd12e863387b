"""Puts the words of a card's `scale` on the fields that are answered on that scale."""

from typing import Any

from ...contracts.dialect import with_children
from ...documents import Json
from ..nodes import Node
from ..schemas import Schema
from ..words import is_one_of, words_of
from .forms import CONTROL, flattened, replacing_field
from .plan import ActionPlan

MAX_STEPS = 11
_SCALES = "((rating|likert|answer|response) )?scale( labels)?|(rating|likert) labels"
_LOW, _HIGH = "(min|low|left)( label)?", "(max|high|right)( label)?"


def name_steps(plan: ActionPlan) -> None:
    """A field is on the scale if it has the scale's range, at any depth of the form."""
    scale = plan.card.root.field_named(_SCALES)
    if not (plan.form and scale and scale.samples) or _holds_secret(scale):
        return
    plan.props_copied.add(scale)
    root = plan.form
    has_more = len(scale.item.fields) > 2 or scale.field_named("description|title|name")

    def visit(part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        named = _with_words(Schema(part, root), scale.samples[0])
        return named or with_children(part, lambda _, child: visit(child))

    for path, field in plan.asked.items():
        if "choices" in plan.fields.get(path, {}):
            continue
        if (changed := visit(field.schema.written)) != field.schema.written:
            plan.form = replacing_field(plan.form, path, lambda _: changed)
            plan.leaves[path] = Node(field.key, Schema(changed, plan.form), parent=field.parent)
            plan.props_shown |= set() if has_more else {scale}


def _holds_secret(scale: Node) -> bool:
    return any(one.is_secret for one in (scale.single, *scale.single.fields.values()))


def _with_words(field: Schema, scale: Any) -> Json | None:
    """Words for every step become the choices. Otherwise they are the help under the control."""
    low, high, control = map(field.get, ("minimum", "maximum", CONTROL))
    if not (type(low) is int and type(high) is int and 0 < high - low < MAX_STEPS):
        return None
    words = _words_by_step(scale, low, high)
    if not words or field.options or control in ("number", "counter"):
        return None
    # A field that may be null has an `anyOf` already.
    is_plain = field.is_integer and not control and "anyOf" not in field.written
    if is_plain and len(words) == high - low + 1:
        steps = [{"const": step, "title": word} for step, word in words.items()]
        return flattened(field) | {"anyOf": steps}
    legend = " · ".join(f"{step} = {word}" for step, word in words.items())
    return field.written | {"description": f"{field.get('description', '')} {legend}".strip()}


def _words_by_step(scale: Any, low: int, high: int) -> dict[int, str]:
    """Empty unless the scale runs from `low` to `high`."""
    if isinstance(scale, dict) and (scale.get("min", low), scale.get("max", high)) == (low, high):
        scale = scale.get("labels") or _ends_of(scale) or scale
    if isinstance(scale, list) and all(isinstance(one, str) for one in scale):
        steps = (low, high) if len(scale) == 2 else range(low, high + 1)
        return dict(zip(steps, scale, strict=True)) if len(steps) == len(scale) else {}
    words = numbered_words(scale)
    return words if words and (min(words), max(words)) == (low, high) else {}


def _ends_of(scale: Json) -> list[str]:
    texts = {" ".join(words_of(key)): one for key, one in scale.items() if isinstance(one, str)}
    ends = [texts[name] for end in (_LOW, _HIGH) for name in texts if is_one_of(end, name)]
    return ends if len(ends) == 2 else []


def numbered_words(scale: Any) -> dict[int, str]:
    """For a scale that gives its own numbers, as `{"1": "Poor"}` and `[{value, label}]` do."""
    if not isinstance(scale, dict | list) or len(scale) > MAX_STEPS:
        return {}
    if isinstance(scale, dict):
        pairs = [(int(key) if is_one_of(r"-?\d\d?", key) else key, scale[key]) for key in scale]
    else:
        rows = [row if isinstance(row, dict) else {} for row in scale]
        pairs = [(row.get("value", row.get("score")), row.get("label")) for row in rows]
    words = {step: word for step, word in pairs if type(step) is int and isinstance(word, str)}
    return dict(sorted(words.items())) if len(words) == len(pairs) else {}
