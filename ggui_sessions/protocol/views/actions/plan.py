"""`ActionPlan`: the working state for one control of an action, while rules decide its view.

Its `hint` is what the agent asked for, and always wins over a guess.
"""

from dataclasses import dataclass, field

from ...documents import Json
from ..nodes import Node
from ..props.tables import CardData, Listing
from ..schemas import Schema
from ..words import mentions
from .forms import replacing_field
from .names import PICKS, Verb
from .references import Reference, reference_of

WHOLE = ""  # The path of a payload that is a single value.


@dataclass
class ActionPlan:
    card: CardData
    verb: Verb
    form: Json | None
    hint: Json
    # The action's view, without its `fields` and its `form`.
    view: Json = field(default_factory=lambda: {"as": "button"})
    fields: dict[str, Json] = field(default_factory=dict)
    # The list whose rows it is about.
    listing: Listing | None = None
    # Props that the form shows in full, as its choices or its starting values.
    props_shown: set[Node] = field(default_factory=set)
    # Lists whose rows the form is made from, so that it changes when they do.
    props_copied: set[Node] = field(default_factory=set)
    # For each of the form's lists whose entries name one list's rows: that list, the entry's field
    # that names a row, the row's field that it holds, and the rows as choices with bare names.
    entry_rows: dict[str, tuple[Listing, str, str, list[Json]]] = field(default_factory=dict)
    # For each field that puts a list's rows in order: that list, and the field's schema for when
    # the list is drawn inside it.
    ordered: dict[str, tuple[Listing, Json]] = field(default_factory=dict)
    # How many of the form's fields have been read in the search for keys to offer.
    fields_read: int = 0

    def __post_init__(self) -> None:
        self.leaves = leaves_of(self.form, self.verb)
        self.fields = {path: dict(hint) for path, hint in self.hint.get("fields", {}).items()}
        found = {
            path: reference_of(node, self.verb, self.card) for path, node in self.undecided.items()
        }
        self.references: dict[str, Reference] = {path: one for path, one in found.items() if one}

    @property
    def undecided(self) -> dict[str, Node]:
        """The fields whose source neither a hint nor an earlier rule has named."""
        return {
            path: node
            for path, node in self.leaves.items()
            if not self.fields.get(path, {}).keys() & {"from", "value", "choices"}
        }

    @property
    def asked(self) -> dict[str, Node]:
        """The fields that the person fills in."""
        views = {path: self.fields.get(path, {}) for path in self.leaves}
        return {
            path: self.leaves[path]
            for path, view in views.items()
            if view.get("from", "ask") == "ask" and "value" not in view
        }

    @property
    def open_fields(self) -> dict[str, Node]:
        """The fields that are asked for with no choices and no starting value."""
        given = {path for path, view in self.fields.items() if view.keys() & {"choices", "initial"}}
        return {path: node for path, node in self.asked.items() if path not in given}

    @property
    def row_fields(self) -> dict[str, str]:
        """The fields that are taken from the row, each with the row's field that it holds."""
        sources = {path: view.get("from", "") for path, view in self.fields.items()}
        return {path: source[4:] for path, source in sources.items() if source.startswith("row.")}

    @property
    def is_about_one_row(self) -> bool:
        return self.listing is not None and self.view["as"] != "selection"

    def guess(self, path: str, view: Json) -> None:
        """Add guessed options to a field's view. Those that the agent gave are kept."""
        self.fields[path] = view | self.fields.get(path, {})

    def replace_field(self, path: str, schema: Json) -> None:
        assert self.form
        self.form = replacing_field(self.form, path, lambda _: schema)
        old = self.leaves[path]
        self.leaves[path] = Node(old.key, Schema(schema, self.form), parent=old.parent)

    def finished_view(self, schema: Json | None) -> Json:
        """It has a `form` only where that differs from the contract's `schema`."""
        view = self.view | {"fields": self.fields, "form": self.form != schema and self.form}
        return {
            key: value for key, value in view.items() if value or key in ("to", "label", "unless")
        }


def leaves_of(form: Json | None, verb: Verb) -> dict[str, Node]:
    """The fields of a form and of its groups, by their dotted paths. Constants are left out."""
    root = Node("", Schema(form))
    if form is None or root.type == "null":
        return {}
    if not _is_group(root):
        return {WHOLE: Node(_name_of_whole(root, verb), root.schema)}
    leaves: dict[str, Node] = {}
    for key, node in root.fields.items():
        inside = {f"{key}.{name}": one for name, one in node.fields.items()}
        leaves |= inside if _is_group(node) else {key: node}
    return {path: node for path, node in leaves.items() if not _is_constant(node)}


def top_key(leaf: Node) -> str:
    """The field of the form that is this one, or the group that holds it."""
    return leaf.parent.key if leaf.parent and leaf.depth > 1 else leaf.key


def is_required(leaf: Node) -> bool:
    return leaf.parent is None or leaf.key in leaf.parent.schema.get("required")


def _is_group(node: Node) -> bool:
    schema = node.schema
    takes_any_key = schema.get("additionalProperties") or schema.get("patternProperties")
    return node.type == "object" and not schema.branches and bool(node.fields or not takes_any_key)


def _is_constant(node: Node) -> bool:
    """A required `const: true`, as for accepting terms, is the person's to tick."""
    options = node.schema.options
    if len(options) != 1 or options[0][0] is True:
        return False
    return is_required(node) or node.schema.get("default") == options[0][0]


def _name_of_whole(root: Node, verb: Verb) -> str:
    """A payload with no field name is an id if its schema says so, or its action picks a thing."""
    is_called_id = mentions("ids?", f"{root.title} {root.description}")
    picks = verb.is_one_of(f"{PICKS}|delete|remove|toggle") and not root.schema.options
    is_an_id = is_called_id or picks or root.schema.get("format") == "uuid"
    return "id" if is_an_id else "".join(verb.words[-1:])
