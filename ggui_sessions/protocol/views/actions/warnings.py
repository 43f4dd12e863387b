"""Warns the agent of actions that a person could hardly complete, such as one that needs a typed
id.
"""

from collections.abc import Iterator

from ...contracts import Finding
from ..props.ids import is_id
from .plan import ActionPlan

CODE = "VIEW_UNFINISHABLE"


def action_warnings(name: str, plan: ActionPlan) -> Iterator[Finding]:
    place = f"view.actions.{name}"
    hinted = plan.hint.get("as")
    if hinted and hinted != plan.view["as"] and hinted not in ("button", "form"):
        message = f'It has no fields that "{hinted}" could fill, so it is a {plan.view["as"]}.'
        yield Finding(CODE, "warn", f"{place}.as", message)
    for path, field in plan.asked.items():
        source = str(plan.hint.get("fields", {}).get(path, {}).get("from"))
        if source.startswith("row.") and not plan.listing:
            message = "No list on the card shows such rows, so the person is asked for it."
            yield Finding(CODE, "warn", f"{place}.fields.{path}".rstrip("."), message)
            continue
        has_choices = plan.fields.get(path, {}).keys() & {"choices", "initial"}
        if field.single.schema.options or has_choices:
            continue
        inner = field.item.fields.values() if field.holds_rows else ()
        if typed := next((one for one in inner if is_id(one) and not one.schema.options), None):
            message = (
                f"The person has to find or type `{typed.key}` in each entry of `{path or name}`. "
                "Give it an enum, or list its rows in a prop that is named after it."
            )
            yield Finding(CODE, "warn", f"actionSpec.{name}.schema", message)
        elif is_id(field) and not field.schema.get("prefixItems"):
            message = (
                f"No prop plainly holds `{path or name}`, so the person has to find or type an id. "
                'Put it in the props, and say where: "row.FIELD" or "props.PATH".'
            )
            yield Finding(CODE, "warn", f"{place}.fields.{path}".rstrip("."), message)
        elif field.type in ("object", None) and not (
            field.fields or field.schema.is_map or field.schema.branches
        ):
            message = (
                f"`{path or name}` has no type or properties, so the person has to write JSON. "
                "Give it a schema or an example."
            )
            yield Finding(CODE, "warn", f"actionSpec.{name}.schema", message)
