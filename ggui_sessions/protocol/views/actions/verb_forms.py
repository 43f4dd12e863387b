"""Splits an action such as `task {op: "add" | "delete", …}` into one form for each verb."""

import re
from dataclasses import dataclass

from ...documents import Json
from ..nodes import Node
from ..schemas import Schema
from .forms import flattened

_VERB_FIELDS = "action|type|op|operation|verb|command|kind|event|(action|event) type"
_VERBS = (
    "add|create|new|edit|update|rename|delete|remove|archive|move|toggle|complete|check|uncheck"
    "|reopen|approve|reject|assign|close|open|select|star|pin|reply|snooze|cancel|start|stop"
    "|restart|retry|accept|decline|dismiss|clear|mark|reorder|resolve|pause|resume|set"
)
MAX_VERBS = 8


@dataclass(frozen=True)
class VerbForm:
    verb: str
    label: str
    field: str  # The field that carries the verb.
    form: Json


def split_by_verb(form: Json, description: str) -> list[VerbForm]:
    """Empty unless the contract lists the verbs, in an enum, union branches or a description."""
    root = Node("", Schema(form))
    carrier = root.field_named(_VERB_FIELDS)
    if not carrier:
        return []
    definitions = {key: form[key] for key in ("$defs", "definitions") if key in form}
    if root.schema.branches:
        tags = [(one.fields.get(carrier.key), one) for one in root.schema.branches]
        forms = [
            VerbForm(value, label, carrier.key, _branch(root.schema, one) | definitions)
            for tag, one in tags
            for value, label in (tag.options if tag else [("", "")])
        ]
    else:
        options = carrier.schema.options or _described(carrier, description)
        forms = [VerbForm(value, label, carrier.key, form) for value, label in options]
    words = [Node(one.verb, carrier.schema) for one in forms if isinstance(one.verb, str)]
    verbs = [
        word for word in words if word.words and Node(word.words[0], word.schema).named(_VERBS)
    ]
    are_verbs = len(words) == len(forms) and 2 * len(verbs) >= len(forms)
    return forms if are_verbs and 2 <= len(forms) <= MAX_VERBS else []


def _branch(union: Schema, branch: Schema) -> Json:
    shared, own = union.keywords, flattened(branch)
    properties = shared["properties"] | own["properties"]
    required = [*dict.fromkeys([*shared["required"], *own["required"]])]
    return {"type": "object", "properties": properties, "required": required}


def _described(carrier: Node, description: str) -> list[tuple[str, str]]:
    """The verbs of a free text field, where a description lists them around its example."""
    example = next(iter(carrier.schema.get("examples", [])), None)
    word = r"[\"'`]?([a-z][A-Za-z_-]*)[\"'`]?"
    for run in re.finditer(
        rf"{word}(?:\s*(?:[,|/]\s*(?:or )?|\bor )\s*{word})+",
        f"{carrier.description} {description[:500]}",
    ):
        listed = [name for name in re.findall(word, run[0]) if name != "or"]
        if example in listed:
            return Schema({"enum": list(dict.fromkeys(listed))}).options
    return []
