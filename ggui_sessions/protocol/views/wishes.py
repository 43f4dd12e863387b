"""Reads the `view` that an agent sends: writes its short forms out, and names each mistake."""

from collections.abc import Callable, Collection
from typing import Any

from ..contracts import Contract
from ..contracts.wording import clip, listing, nearest, quote
from ..documents import Json
from ..errors import Code, GguiError, Violation
from .actions import ACTION_VIEWS
from .card import card_data
from .fields import leaves_of, top_key
from .forms import CONTROLS, form_of
from .lists import LIST_VIEWS
from .nodes import Node
from .references import Verb
from .slots import SLOT_VIEWS
from .streams import LANDINGS, stream_node
from .tables import Table

MAX_FAULTS = 10
TONES = ("info", "success", "warning", "error")
_TEXT, _NUMBER, _FLAG, _LIST, _MAP = str, (int, float), bool, list, dict
# The options of each view of a single value, with their types or their choices.
_BADGE = {"options": _LIST, "labels": _MAP, "tones": _MAP}
SCALAR_VIEWS: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("text", "prose", "document", "title", "subtitle", "secret")},
    **{name: {} for name in ("date", "time", "duration", "link", "image", "file")},
    "code": {"language": _TEXT},
    "number": {"unit": _TEXT, "unitFrom": _TEXT, "decimals": range(11), "signed": _FLAG},
    "money": {"currency": _TEXT, "currencyFrom": _TEXT, "decimals": range(11)},
    "progress": {"max": _NUMBER},
    "rating": {"max": range(1, 11)},
    "badge": _BADGE,
    "status": _BADGE,
    "alert": {"tone": TONES},
    "lookup": {"in": _TEXT, "id": _TEXT, "title": _TEXT},
}
_RESHAPING = {"entries": _FLAG, "header": _TEXT, "names": _TEXT, "within": _TEXT}
_SETTINGS = {"columns": (list, str), "me": _LIST, "current": _TEXT, "into": _TEXT}
_ACTION = {
    "on": _TEXT,
    "label": _TEXT,
    "help": _TEXT,
    "tone": ["danger"],
    "keep": _FLAG,
    "to": _FLAG,
}
_ACTION |= {"text": _TEXT, "fields": _MAP, "steps": _LIST, "also": _LIST}
_FIELD: Json = {
    "from": _TEXT,
    "value": object,
    "initial": _TEXT,
    "choices": _TEXT,
    "id": _TEXT,
    "title": _TEXT,
}
_FIELD |= {"other": _FLAG, "label": _TEXT, "help": _TEXT, "as": list(CONTROLS)}
_SLOT = dict.fromkeys(("on", "field", "action", "choices", "id", "title", "label"), _TEXT) | {
    "values": _MAP
}
_STREAM = dict.fromkeys(("into", "text", "key", "id", "row", "verb"), _TEXT)
_PICKED = ("start", "end", "date", "time", "endTime", "minutes", "lat", "lng")
SECTIONS = ("props", "actions", "context", "streams")


def read_wishes(given: Json, *, contract: Contract, props: Json) -> Json:
    """The wishes in their long form. `null` for an entry stays, as it takes an earlier one back."""
    reader = _Reader(contract, props)
    wishes = reader.card(given)
    if faults := reader.faults[:MAX_FAULTS]:
        lines = [
            "The view is wrong:",
            *map(str, faults),
            "Nothing was changed. Correct it, or leave it out.",
        ]
        raise GguiError(Code.INVALID_ARGUMENTS, "\n".join(lines), violations=faults)
    return wishes


def merge_wishes(earlier: Json, later: Json) -> Json:
    """Each entry that is named replaces the earlier one, and the others stay."""
    merged = earlier | later
    for section in (*SECTIONS, "enums"):
        entries = (
            earlier.get(section, {}) | (later.get(section) or {})
            if later.get(section, {}) is not None
            else {}
        )
        merged[section] = {name: wish for name, wish in entries.items() if wish is not None}
    return {key: value for key, value in merged.items() if value not in (None, {})}


class _Reader:
    def __init__(self, contract: Contract, props: Json) -> None:
        self.contract = contract
        self.data = card_data("", contract, props, {})
        self.faults: list[Violation] = []

    def card(self, given: Json) -> Json:
        types = {"title": _TEXT, "enums": _MAP, **dict.fromkeys(SECTIONS, _MAP)}
        wishes = self._options("view", given, types)
        readers: dict[str, tuple[Collection[str], Callable[[str, str, Any], Json]]] = {
            "props": (self.data.root.fields, self._prop),
            "actions": (self.contract.actions, self._action),
            "context": (self.contract.slots, self._slot),
            "streams": (self.contract.streams, self._stream),
        }
        for section, (names, read) in readers.items():
            entries = (
                _nested(wishes[section], names)
                if section == "props" and section in wishes
                else wishes.get(section, {})
            )
            if entries:
                wishes[section] = {
                    name: None if wish is None else read(path, name, wish)
                    for name, wish in entries.items()
                    if self._is_among(path := f"view.{section}.{clip(name)}", name, names)
                }
        for name, labels in wishes.get("enums", {}).items():
            self._labels(f"view.enums.{clip(name)}", labels)
        return wishes | {key: None for key in types if key in given and given[key] is None}

    def _prop(self, path: str, name: str, wish: Any) -> Json:
        return self._value(path, self.data.root.fields[name], wish)

    def _value(self, path: str, node: Node, given: Any, extra: Json | None = None) -> Json:
        wish = self._entry(path, given, [*_views_for(node), "hidden"])
        name = wish.get("as")
        types: Json = {"as": object, "label": _TEXT, **(extra or {})}
        if name in SCALAR_VIEWS or (not name and node.is_scalar):
            options = [SCALAR_VIEWS[name]] if name else SCALAR_VIEWS.values()
            wish = self._options(
                path, wish, types | {k: v for one in options for k, v in one.items()}
            )
            return self._scalar(path, wish)
        if name in ("tags", "bullets") or (
            not name and node.type == "array" and not node.holds_rows
        ):
            wish = self._options(path, wish, types | {"item": object})
            return wish | (
                {"item": self._value(f"{path}.item", node.item, wish["item"])}
                if "item" in wish
                else {}
            )
        if name == "hidden":
            return {"as": name}
        is_record = name == "record" or (node.type == "object" and name in (None, "figures"))
        if name != "board" and "columns" in wish:
            wish["fields"] = wish.pop("columns")
        if isinstance(wish.get("fields"), list):
            wish["show"] = wish.pop("fields")
        kinds = [] if is_record else [LIST_VIEWS[name]] if name else list(LIST_VIEWS.values())
        roles = dict.fromkeys(role for kind in kinds for role in kind.roles) or dict.fromkeys(
            ("title", "image")
        )
        settings = {
            key: list(choices) if choices else _SETTINGS[key]
            for kind in kinds
            for key, choices in kind.settings.items()
        }
        for key in ("y", "me"):
            if key in wish and not isinstance(wish[key], list):
                wish[key] = [wish[key]]
        types |= dict.fromkeys(roles, _TEXT) | settings | {"fields": _MAP, "show": _LIST}
        wish = self._options(
            path,
            wish,
            types | ({"y": _LIST} if "y" in roles else {}) | (_RESHAPING if kinds else {}),
        )
        sound = {key: value for key, value in wish.items() if key in (*_RESHAPING, "as")}
        table = None if is_record else Table(node, self.data, sound)
        row = table.row if table else node
        for role in [*roles, "show"]:
            for field in (
                wish.get(role, [])
                if role in ("y", "show")
                else [wish[role]]
                if role in wish
                else []
            ):
                self._field(f"{path}.{role}", row, field)
        if isinstance(wish.get("columns"), str):
            self._field(f"{path}.columns", self.data.root, wish["columns"])
        elif any(
            isinstance(one, dict) and not {"value", "label"} <= one.keys()
            for one in wish.get("columns", [])
        ):
            self._fault(f"{path}.columns", "must list values, or objects with `value` and `label`")
        if "fields" in wish:
            wish["fields"] = {
                key: self._value(
                    f"{path}.fields.{clip(key)}",
                    row.fields.get(key) or Node(key, row.schema.other_fields),
                    one,
                )
                for key, one in wish["fields"].items()
                if one is not None and self._field(f"{path}.fields.{clip(key)}", row, key)
            }
        if table and name and row.fields and not self.faults:
            guessed = LIST_VIEWS[name].rule(Table(node, self.data, wish)).options | wish
            for role in LIST_VIEWS[name].needs:
                if not guessed.get(role):
                    self._fault(
                        f"{path}.{role}",
                        f"is needed for a {name}. Name one of the fields: {listing(row.fields)}",
                    )
        return wish

    def _scalar(self, path: str, wish: Json) -> Json:
        self._labels(f"{path}.labels", wish.get("labels", {}))
        for value, tone in wish.get("tones", {}).items():
            self._is_among(f"{path}.tones.{clip(value)}", tone, TONES)
        currency = wish.get("currency", "USD")
        if not (len(currency) == 3 and currency.isascii() and currency.isalpha()):
            self._fault(f"{path}.currency", "must be a code of three letters, such as EUR")
        if wish.get("max", 1) <= 0:
            self._fault(f"{path}.max", "must be more than 0")
        return wish

    def _action(self, path: str, name: str, given: Any) -> Json:
        wish = self._options(path, self._entry(path, given, ACTION_VIEWS), _ACTION | {"as": object})
        form = form_of(self.contract.actions[name], name, {})
        leaves = leaves_of(form, Verb(())) if form else {}
        lists = self._lists()
        if "on" in wish:
            self._is_among(f"{path}.on", wish["on"], lists)
        elif wish.get("as") in ("row", "selection", "change") and not lists:
            self._fault(f"{path}.as", f'"{wish["as"]}" needs a list among the props')
        rows = [row for key, row in lists.items() if wish.get("on") in (key, None)]
        if "fields" in wish:
            wish["fields"] = {
                key: self._action_field(f"{path}.fields.{clip(key)}", one, rows)
                for key, one in wish["fields"].items()
                if one is not None and self._is_among(f"{path}.fields.{clip(key)}", key, leaves)
            }
        if "text" in wish:
            self._is_among(f"{path}.text", wish["text"], leaves)
        if "steps" in wish:
            names = dict.fromkeys(map(top_key, leaves.values()))
            wish["steps"] = [
                self._step(f"{path}.steps[{at}]", at, one, names)
                for at, one in enumerate(wish["steps"])
            ]
            if wish["steps"]:
                listed = {
                    field
                    for step in wish["steps"]
                    for field in step["fields"]
                    if isinstance(field, str)
                }
                wish["steps"][-1]["fields"] += [key for key in names if key not in listed]
        if "also" in wish:
            wish["also"] = [
                self._action(f"{path}.also[{at}]", name, one)
                for at, one in enumerate(wish["also"][:10])
            ]
        return wish

    def _step(self, path: str, index: int, given: Any, names: Collection[str]) -> Json:
        step = self._options(
            path,
            given if isinstance(given, dict) else {"fields": given},
            {"title": _TEXT, "fields": _LIST},
        )
        for field in step.get("fields", []):
            self._is_among(f"{path}.fields", field, names)
        return {"title": f"Step {index + 1}", "fields": []} | step

    def _action_field(self, path: str, given: Any, rows: list[Node]) -> Json:
        wish = self._options(path, given if isinstance(given, dict) else {"from": given}, _FIELD)
        for key in wish.keys() & {"from", "initial", "choices"}:
            source = wish[key]
            if source.partition(".")[0] in self.data.root.fields and not source.startswith(
                ("props.", "row.")
            ):
                source = wish[key] = f"props.{source}"
            origin, _, rest = source.partition(".")
            place = path if key == "from" else f"{path}.{key}"
            if origin in ("row", "before") and rest and rows:
                self._field(place, next((row for row in rows if row.at(rest)), rows[0]), rest)
            elif origin == "props" and rest:
                self._field(place, self.data.root, rest)
            elif origin in ("pick", "context") and rest:
                self._is_among(place, rest, _PICKED if origin == "pick" else self.contract.slots)
            elif source not in ("now", "uuid", "index", "ask"):
                choices = "row.FIELD, props.PATH, context.SLOT, pick.PART, now, uuid, index, ask"
                self._fault(place, f"{quote(source)} is not a source. Choose from: {choices}")
        if (
            "choices" in wish
            and (node := self.data.root.at(wish["choices"].removeprefix("props.")))
            and node.holds_rows
        ):
            table = Table(node, self.data, {}, reshape=False)
            guessed = {"id": table.find("value") or table.id or table.title, "title": table.title}
            wish = {key: value for key, value in guessed.items() if value} | wish
        return wish

    def _slot(self, path: str, _name: str, given: Any) -> Json:
        wish = self._options(path, self._entry(path, given, SLOT_VIEWS), _SLOT | {"as": object})
        for key, names in (("on", self._lists()), ("action", self.contract.actions)):
            if key in wish:
                self._is_among(f"{path}.{key}", wish[key], names)
        return wish

    def _stream(self, path: str, name: str, given: Any) -> Json:
        wish = given if isinstance(given, dict) else {"as": given}
        if "into" not in wish and wish.get("as") not in ("log", "document", *LANDINGS):
            return self._value(
                path, stream_node(name, self.contract.streams[name], self.data.root), wish
            )
        wish = self._entry(path, wish, [*LANDINGS, "log", "document"])
        wish = self._options(path, wish, _STREAM | {"as": object, "label": _TEXT})
        if wish.get("into"):
            self._field(f"{path}.into", self.data.root, wish["into"])
            return {
                key: value
                for key, value in wish.items()
                if value not in ("log", "document") or key != "as"
            }
        return {"as": "document"} | wish if wish.get("as") != "text" else wish | {"as": "document"}

    def _lists(self) -> dict[str, Node]:
        found = [(path, node) for path, node in self.data.root.walk() if not node.is_scalar]
        tables = {path: Table(node, self.data, {}) for path, node in found}
        return {
            path: t.row
            for path, t in tables.items()
            if t.node.type == "array" or t.reshaping or t.find(".*lat.*")
        }

    def _entry(self, path: str, given: Any, choices: Collection[str]) -> Json:
        """A bare name is short for `{"as": name}`."""
        wish = dict(given) if isinstance(given, dict) else {"as": given}
        if isinstance(wish.get("as"), str):
            wish["as"] = wish["as"].strip().lower()
        if wish.get("as") is not None and not self._is_among(
            f"{path}.as" if isinstance(given, dict) else path, wish["as"], choices
        ):
            return {"as": "hidden"}
        return wish

    def _options(self, path: str, wish: Json, types: Json) -> Json:
        """The options that are known and of the right type."""
        sound: Json = {}
        for key, value in wish.items():
            place = f"{path}.{clip(key)}"
            if value is None or not self._is_among(place, key, types):
                continue
            if isinstance(wanted := types[key], list | range) or wanted is TONES:
                is_sound = self._is_among(place, value, wanted)
            elif not (is_sound := isinstance(value, wanted)):
                self._fault(place, f"must be {_TYPE_NAMES.get(wanted, 'a list')}")
            sound |= {key: value} if is_sound else {}
        return sound

    def _labels(self, path: str, labels: Any) -> None:
        if not isinstance(labels, dict) or not all(isinstance(one, str) for one in labels.values()):
            self._fault(path, "must be an object of texts")

    def _field(self, path: str, holder: Node, name: Any) -> bool:
        """An open object may get the field later, unless the values that it has now all lack it."""
        if isinstance(name, str) and (holder.at(name) or not holder.fields):
            return True
        return self._is_among(path, name, holder.fields)

    def _is_among(self, path: str, name: Any, choices: Collection[Any]) -> bool:
        if isinstance(name, str | int) and not isinstance(name, bool) and name in choices:
            return True
        names = [str(choice) for choice in choices]
        meant = nearest(str(name), names)
        guess = f" Did you mean {meant}?" if meant else ""
        known = ", ".join(map(clip, names[:40])) or "nothing"
        self._fault(path, f"{quote(name)} is not known here.{guess} Choose from: {known}")
        return False

    def _fault(self, path: str, message: str) -> None:
        self.faults.append(Violation(path, message))


_TYPE_NAMES: dict[Any, str] = {
    str: "a text",
    _NUMBER: "a number",
    bool: "true or false",
    dict: "an object",
}


def _views_for(node: Node) -> list[str]:
    for_lists = [*LIST_VIEWS, "tags", "bullets"]
    if node.type == "array":
        return for_lists
    if node.type == "object":
        return ["record", *LIST_VIEWS]
    if node.type is None:
        return [*for_lists, "record", *SCALAR_VIEWS]
    return [*SCALAR_VIEWS, *(["diff"] if node.type == "string" else [])]


def _nested(entries: Json, names: Collection[str]) -> Json:
    """`{"order.items": "table"}` is short for `{"order": {"fields": {"items": "table"}}}`."""
    nested = {name: wish for name, wish in entries.items() if name in names or "." not in name}
    for name in entries.keys() - nested.keys():
        key, _, rest = name.partition(".")
        outer = nested.get(key) or {}
        outer = dict(outer) if isinstance(outer, dict) else {"as": outer}
        fields = outer["fields"] if isinstance(outer.get("fields"), dict) else {}
        nested[key] = outer | {"fields": fields | _nested({rest: entries[name]}, ())}
    return nested
