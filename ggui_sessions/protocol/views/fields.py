"""Decides, for each field of an action, whether the card fills it in, offers choices, or asks."""

from ..documents import Json
from .nodes import Node
from .references import (
    Listing,
    Reference,
    Verb,
    id_among_props,
    is_id,
    noun_of,
    options_for,
    reference_of,
)
from .schemas import Schema
from .tables import CardData, Table
from .words import is_one_of, mentions, singular

WHOLE = ""  # The path of a payload that is a single value.
EDITS = "save|update|edit|apply|change|configure|set|rename|adjust|confirm|modify"
SEARCHES = "search|find|filter|refine|query|lookup"
_PICKS = "select|pick|choose|open|view|click|inspect"
_NOW = "timestamp|now|(sent|submitted|created|clicked|client) (at|time|timestamp)"


def leaves_of(form: Json, verb: Verb) -> dict[str, Node]:
    """The fields of a form by their dotted paths. Constants are not among them."""
    root = Node("", Schema(form))
    if root.type != "object" or root.schema.branches or not root.fields:
        is_empty = root.type == "null" or (
            root.type == "object" and not root.fields and not _is_open(root)
        )
        return {} if is_empty else {WHOLE: Node(_name_of_whole(root, verb), root.schema)}
    return {
        path: node
        for path, node in root.walk(2)
        if not (
            node.depth == 1 and node.type == "object" and node.fields and not node.schema.branches
        )
        and not (node.depth == 2 and node.parent and node.parent.schema.branches)
        and not _is_constant(node)
    }


def top_key(leaf: Node) -> str:
    """The field of the form that is this one, or the group that holds it."""
    return leaf.parent.key if leaf.parent and leaf.depth > 1 else leaf.key


def is_required(node: Node) -> bool:
    return node.parent is None or node.key in node.parent.schema.get("required")


def _is_open(node: Node) -> bool:
    return bool(
        node.schema.get("additionalProperties")
        or node.schema.get("patternProperties")
        or node.schema.branches
    )


def _is_constant(node: Node) -> bool:
    """A required `const: true`, as for accepting terms, is the person's to tick."""
    options = node.schema.options
    if len(options) != 1 or options[0][0] is True:
        return False
    return is_required(node) or node.schema.get("default") == options[0][0]


def _name_of_whole(root: Node, verb: Verb) -> str:
    """A payload with no field name is an id if its schema says so, or its action picks a thing."""
    said = f"{root.title} {root.description}"
    picks = verb.is_one_of(f"{_PICKS}|delete|remove|toggle") and not root.schema.options
    is_an_id = mentions("ids?", said) or root.schema.get("format") == "uuid" or picks
    return "id" if is_an_id else "".join(verb.words[-1:])


class FieldViews:
    """The fields of one form, and the list whose rows it is about, if any."""

    def __init__(
        self,
        leaves: dict[str, Node],
        verb: Verb,
        card: CardData,
        listings: list[Listing],
        wish: Json,
    ) -> None:
        self.leaves, self.verb, self.card, self.listings = leaves, verb, card, listings
        self.wishes: Json = wish.get("fields", {})
        self.views: dict[str, Json] = {}
        self.takes_many = False
        # Props that this form shows in full, as its choices or its starting values.
        self.props_shown: set[Node] = set()
        self.edits = False
        free = {path: node for path, node in leaves.items() if not _decides(self.wishes.get(path))}
        found = {path: reference_of(node, verb, listings) for path, node in free.items()}
        self.references = {path: one for path, one in found.items() if one}
        self.listing = self._wished_listing(wish, free) or self._guessed_listing(wish, free)
        for path, node in free.items():
            if path not in self.views and (view := self._filled(node) or self._offered(path, node)):
                self.views[path] = view
        self._start_values()
        for path, one in self.wishes.items():
            self.views[path] = one if _decides(one) else self.views.get(path, {}) | one

    @property
    def asked(self) -> dict[str, Node]:
        return {path: n for path, n in self.leaves.items() if not is_filled(self.views.get(path))}

    def _wished_listing(self, wish: Json, free: dict[str, Node]) -> Listing | None:
        sources = {path: str(one.get("from", "")) for path, one in self.wishes.items()}
        columns = {path: source[4:] for path, source in sources.items() if source[:4] == "row."}
        if wish.get("as") == "pick" or not (
            columns or "on" in wish or wish.get("as") in ("row", "selection", "change")
        ):
            return None
        candidates = [
            one
            for one in self.listings
            if one.path == wish.get("on")
            or (
                "on" not in wish
                and all(one.table.row.at(key) or not one.table.fields for key in columns.values())
            )
        ]
        referred = [one.listing for one in self.references.values()]
        listing = next(iter([one for one in candidates if one in referred] or candidates), None)
        if not listing:
            return None
        if not columns:
            own = [
                (path, one.column)
                for path, one in self.references.items()
                if one.listing is listing
            ]
            ids = [(path, listing.table.id) for path, node in free.items() if is_id(node)]
            same = [
                (path, node.key)
                for path, node in free.items()
                if node.key in (listing.table.id, listing.table.title)
            ]
            if (
                not (own or ids or same)
                and "as" not in wish
                and listing.view["as"] in ("map", "calendar")
            ):
                return None
            path, column = next(iter([*own, *ids, *same]), (None, None))
            if path is not None and column:
                columns[path] = column
                self.views[path] = {"from": f"row.{column}"}
        self.takes_many = any(
            self.leaves[path].type == "array" for path in columns if path in self.leaves
        )
        return listing

    def _guessed_listing(self, wish: Json, free: dict[str, Node]) -> Listing | None:
        if wish.get("as") in ("button", "form", "search", "composer", "pick", "steps"):
            return None
        first = next(
            (path for path, node in free.items() if not self._filled(node, on_row=False)), None
        )
        sure = [
            (path, one)
            for path, one in self.references.items()
            if one.is_sure
            and (is_required(free[path]) or path == first or self.verb.names(one.listing))
            and not self._makes_a_row(free[path], one)
            and (
                one.is_named
                or noun_of(free[path]) == ""
                or not id_among_props(free[path], self.card)
            )
        ]
        # `assignTicket {user_id, ticket_id}` is about a ticket.
        sure.sort(
            key=lambda pair: (not self.verb.names(pair[1].listing), pair[1].listing.holds_people)
        )
        if not sure:
            return self._listing_with_all(free)
        path, reference = sure[0]
        self.views[path] = {"from": f"row.{reference.column}"}
        self.takes_many = free[path].type == "array"
        return reference.listing

    def _makes_a_row(self, field: Node, reference: Reference) -> bool:
        """`create {project_id}` makes something new, while `add {product_id}` is about a row."""
        if self.verb.is_one_of("add|post|send|log"):
            return self.verb.creates(reference.listing) and (
                not noun_of(field) or self.verb.names(reference.listing)
            )
        return self.verb.creates()

    def _listing_with_all(self, free: dict[str, Node]) -> Listing | None:
        """`select {month, revenue}` sends the row that was selected, which needs no id."""
        keys = {node.key for node in free.values()}
        found = [one for one in self.listings if keys and keys <= one.table.fields.keys()]
        return found[0] if len(found) == 1 and self.verb.is_one_of(_PICKS) else None

    def _filled(self, field: Node, *, on_row: bool = True) -> Json | None:
        row = self.listing.table if on_row and self.listing and not self.takes_many else None
        if row and field.key in row.fields:
            changes = self.verb.is_one_of(f"{EDITS}|assign|reassign|move|transfer")
            is_bookkeeping = field.named("version|etag|revision") or (is_id(field) and not changes)
            if is_bookkeeping or self.verb.is_one_of(_PICKS):
                return {"from": f"row.{field.key}"}
        reference = next((r for p, r in self.references.items() if self.leaves[p] is field), None)
        is_listed = reference and reference.is_sure and (reference.is_named or not noun_of(field))
        if not is_listed and (path := id_among_props(field, self.card)):
            return {"from": f"props.{path}"}
        if field.named("version|etag|revision") and (held := self._props_called(field.name)):
            return {"from": f"props.{held[0]}"}
        if field.named(_NOW) and field.type in ("string", "number"):
            return {"from": "now"}
        made = noun_of(field) in ("", "client", *map(singular, self.verb.words[1:]))
        is_new_id = (
            is_id(field)
            and made
            and self.verb.creates()
            and not row
            and not self.verb.is_one_of(f"{SEARCHES}|track|register|import")
        )
        if (is_new_id or field.named("idempotency key|nonce")) and field.type == "string":
            is_free_text = field.schema.get("maxLength", 36) >= 36 and not field.schema.get(
                "pattern"
            )
            return {"from": "uuid"} if is_free_text and not field.schema.options else None
        return None

    def _offered(self, path: str, field: Node) -> Json | None:
        if (field.item if field.type == "array" else field).schema.options:
            return None
        if self.listing and (found := options_for(field, self.verb, self.listing.table.row)):
            self.props_shown.add(found[1])
            return _choices(f"row.{found[0]}", found[1], field, self.card)
        if (reference := self.references.get(path)) and is_id(field):
            listing = reference.listing
            view = {"choices": f"props.{listing.path}", "id": reference.column}
            view |= {"title": listing.table.title} if listing.table.title else {}
            return view | ({} if reference.is_sure and reference.is_named else {"other": True})
        if found := options_for(field, self.verb, self.card.root):
            if len(found[1].item.fields) <= 2:
                self.props_shown.add(found[1])
            return _choices(f"props.{found[0]}", found[1], field, self.card)
        return None

    def _start_values(self) -> None:
        asked = self.asked
        edits = self.verb.is_one_of(EDITS)
        if self.listing and not self.takes_many:
            columns = self.listing.table.fields.values()
            for path, node in asked.items():
                name = node.name.removeprefix("new ")
                column = next((one for one in columns if one.name == name), None)
                is_written = node.schema.get("x-control") == "textarea"
                if column and (edits or (is_required(node) and not is_written)):
                    self._start(path, f"row.{column.key}")
            return
        if holder := self._holder_of(asked):
            self.edits = True
            prefix, held = holder
            for path in asked:
                if value := held.at(path):
                    self._start(path, f"props.{prefix}{path}")
                    self.props_shown.add(value)
            return
        for path, node in asked.items():
            prefixes = (
                "default",
                "initial",
                "current",
                "suggested",
                "proposed",
                "selected",
                "draft",
            )
            names = [f"{prefix} {node.name.removeprefix('new ')}" for prefix in prefixes]
            if held_at := self._props_called(*names, *([node.name] if edits else [])):
                self._start(path, f"props.{held_at[0]}")

    def _holder_of(self, asked: dict[str, Node]) -> tuple[str, Node] | None:
        """An object among the props, or the props themselves, with most of the form's fields."""
        is_edit = self.verb.is_one_of(f"{EDITS}|{SEARCHES}")
        objects = [
            (f"{path}.", node) for path, node in self.card.root.walk(2) if node.type == "object"
        ]
        for prefix, holder in [*objects, ("", self.card.root)]:
            held = [
                path
                for path, node in asked.items()
                if (one := holder.at(path)) and one.type == node.type
            ]
            is_draft = holder.named(
                "(.* )?(settings|preferences|config|values|defaults|draft|initial.*)"
            )
            is_meant = (
                is_edit or is_draft or (len(held) > 2 and not self.verb.is_one_of("add|create|new"))
            )
            if is_meant and len(held) > 0.6 * len(asked) and (len(asked) > 1 or not prefix):
                return prefix, holder
        return None

    def _start(self, path: str, source: str) -> None:
        self.views[path] = self.views.get(path, {}) | {"initial": source}

    def _props_called(self, *names: str) -> list[str]:
        found = [path for path, node in self.card.root.walk(2) if node.name in names]
        return found if len(found) == 1 else []


def is_filled(view: Json | None) -> bool:
    """Whether the card supplies the field, so that the person is not asked for it."""
    return bool(view and (view.get("from", "ask") != "ask" or "value" in view))


def _decides(wish: Json | None) -> bool:
    return bool(wish and wish.keys() & {"from", "value", "choices"})


def _choices(source: str, options: Node, field: Node, card: CardData) -> Json:
    view: Json = {"choices": source}
    if options.holds_rows:
        table = Table(options, card, {}, reshape=False)
        by_name = None if is_id(field) else table.field_like(field)
        view |= {
            "id": by_name or table.find("value") or table.id or table.title,
            "title": table.title,
        }
    elif field.type == "number" and options.item.type == "string":
        view["id"] = "index"
    return {key: value for key, value in view.items() if value}
