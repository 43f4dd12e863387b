"""The view of a gate: the form that it asks with, and how the answer to it is shown."""

from ..documents import Json
from .actions.forms import with_controls
from .nodes import Node
from .props.tables import CardData
from .props.values import ValueViews
from .schemas import Schema


def with_gate_view(gate: Json) -> Json:
    """A gate as the wire has it, with a `view` if it has a schema."""
    if not (schema := gate.get("schema")) or "view" in gate:
        return gate
    view: Json = {} if (form := with_controls(schema)) == schema else {"form": form}
    values = gate.get("values") or {}
    if answer := {"accept": values, "answer": values.get("answer")}.get(gate.get("action", "")):
        root = Node("", Schema({}))
        # A record shows all that was sent, so it hides no ids.
        views = ValueViews(CardData(root), hides_ids=False)
        view["answer"] = views.of(Node("", Schema(schema), [answer], root), {})
    return gate | ({"view": view} if view else {})
