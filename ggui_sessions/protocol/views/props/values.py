"""Chooses the view of any value (a list, an object or a single value) and of each part inside it.

A `hint` is what the agent asked for, and overrides the guess. Secrets and ids are hidden here.
"""

import re
from functools import cache, partial

from ...contracts import Finding
from ...documents import Json
from ..nodes import MAX_FIELDS, Node
from ..rows import PARENT
from ..words import VOCABULARY, plain_words
from .amounts import amounts_among, match_decimals, shared_decimals
from .bad_news import bad_news
from .badges import badge_view
from .comparisons import records_alike
from .currencies import CURRENCY_NAMES, is_currency, is_currency_key
from .fallbacks import table_instead
from .groups import GROUPED_VIEWS
from .ids import is_internal, is_repeat
from .labels import MEASURE, label_for
from .lists import LIST_VIEWS
from .money import may_be_a_count
from .scalars import money_view, progress_view, scalar_view
from .tables import CardData, Table, ViewGuess
from .targets import targets_among
from .titles import has_spoken_id

MAX_VALUES = 2000  # Values past this many are drawn by their JSON type alone.
_MEASURED = "value|amount|quantity|qty|reading|result|temp(erature)?"
# These are several readings of one thing, which share its unit.
_COMPARED = (
    f"{_MEASURED}|(current|previous|prior|latest|last|baseline|actual|expected|target|nominal"
    "|measured|min|max|low|high|lower|upper|limit|threshold)( value| limit)?"
)
_LONGEST_SHOWN_ID = 16
_READ_BY_RULES = ("fields", "item", "show", "columns")
_TRENDS = r"(trend|history|recent|sparkline|spark|daily|hourly|weekly|monthly|last|past)(\d+\w?)?"
_LONGEST_UNIT = 18
_SHORT_VIEWS = ("text", "badge", "number", "money", "date", "time", "color")
_UNIFIED_DIFF = re.compile(r"^(diff --git |@@ -\d+(,\d+)? \+\d)", re.MULTILINE)


class _SiblingFields:
    """What an object's fields say about the numbers among them. It is read once for each object."""

    def __init__(self, holder: Node, *, has_money: bool) -> None:
        fields = [one for one in holder.fields.values() if not one.is_secret]
        self.numbers = [one for one in fields if one.type == "number" and not one.ends_on("id")]
        self.targets = targets_among(self.numbers)
        self.amounts = amounts_among(self.numbers, self.targets, has_money=has_money)
        self.texts = {one.name: one for one in fields if one.type == "string"}
        self.currency = next((one for one in fields if one.named(CURRENCY_NAMES)), None)


class ValueViews:
    def __init__(self, card: CardData, *, hides_ids: bool = True) -> None:
        self.card, self.hides_ids = card, hides_ids
        self.tables: dict[Node, Table] = {}
        # Values that another one already shows, such as a `currency` beside a price.
        self.shown_elsewhere: set[Node] = set()
        self.views: dict[Node, Json] = {}
        self.warnings: list[Finding] = []
        self._count = 0
        self._amounts: list[Node] = []
        self._siblings = cache(partial(_SiblingFields, has_money=card.has_money))

    def of(self, node: Node, hint: Json) -> Json:
        self._count += 1
        if hint.get("as") == "hidden":
            return {"as": "hidden"}
        if not hint and (self._count > MAX_VALUES or _is_empty_recursion(node)):
            return {"as": "secret" if node.is_secret or node.schema.holds_secret else "text"}
        if hint and (instead := table_instead(node, self.card, hint)):
            hint, warning = instead
            self.warnings.append(warning)
        view = self._rows(node, hint) or self._other(node, hint)
        if not hint.get("as") and _would_show_secret(node, view):
            view = {"as": "secret"}
        view |= {key: value for key, value in hint.items() if key not in _READ_BY_RULES}
        # An approval, which hides nothing, shows every digit too.
        if view.get("unit") in ("bytes", "s") and "decimals" not in view and self.hides_ids:
            view.setdefault("scaled", True)
        if view["as"] == "money" and "decimals" not in hint:
            self._amounts.append(node)
        if self.hides_ids and not hint.keys() & {"warn", "warnAbove", "warnBelow", "tones"}:
            view |= bad_news(node, view, self.card)
        target = node.parent.fields.get(view["of"]) if node.parent and view.get("of") else None
        for option, named in (("label", node), ("ofLabel", target)):
            label = named and label_for(named, view, self.card.spellings, exact=not self.hides_ids)
            if named and label != plain_words(named.key):
                view.setdefault(option, label)
        if "unit" not in hint and str(view.get("label")).endswith(f"({view.get('unit')})"):
            del view["unit"]
        self.views[node] = {key: value for key, value in view.items() if value is not None}
        return self.views[node]

    def fields_of(self, node: Node, hint: Json) -> Json:
        """`hint["show"]` lists the only fields to show, in order."""
        hints, shown = hint.get("fields", {}), hint.get("show")
        views = {
            key: self.of(field, hints.get(key, {}))
            for key, field in node.fields.items()
            if key != PARENT or not node.parent
        }
        ids = [key for key in views if is_internal(node.fields[key]) or is_repeat(node.fields[key])]
        unseen = ids if self.hides_ids else []
        if len(unseen) == len(views) or not any(
            node.fields[key].type in ("string", "object") and views[key]["as"] != "badge"
            for key in views.keys() - set(unseen)
        ):
            # If a row has no text to name it by, its first id stays visible.
            unseen = unseen[1:] if node.parent and node.parent.type == "array" else unseen
        needless = {node.fields[key] for key in unseen}
        for key in views.keys() - hints.keys():
            is_needless = node.fields[key] in needless or node.fields[key] in self.shown_elsewhere
            if key not in shown if shown else is_needless:
                views[key] = {"as": "hidden"}
        views |= {key: one for key, one in hints.items() if key not in views and "as" in one}
        # An approval shows each argument by itself.
        for key in records_alike(node, views) if self.hides_ids else ():
            views[key]["compared"] = True
            self._show_short_ids(node.fields[key], views[key], hints.get(key, {}))
        return {key: views[key] for key in [*(shown or ()), *views] if key in views}

    def _show_short_ids(self, record: Node, view: Json, hint: Json) -> None:
        """Records that are much alike may have nothing else that tells them apart."""
        for key, field in record.fields.items() if "show" not in hint else ():
            is_short = all(len(str(one)) <= _LONGEST_SHOWN_ID for one in field.samples)
            if is_internal(field) and is_short and key not in hint.get("fields", ()):
                view["fields"][key] = self.views.get(field, {"as": "hidden"})

    def match_decimals(self) -> None:
        match_decimals({node: self.views[node] for node in self._amounts})

    def _rows(self, node: Node, hint: Json) -> Json | None:
        hinted = hint.get("as")
        is_diff = node.type == "string" and node.depth == 1 and _is_diff(node)
        could_be_rows = node.type in ("array", "object") or is_diff
        if hinted not in LIST_VIEWS and (hinted or node.is_secret or not could_be_rows):
            return None
        if hinted == "figures" and node.type == "object":
            return None
        table = Table(node, self.card, hint)
        name, guess = (hinted, _guess(hinted, table)) if hinted else _obvious_view(table)
        if not name:
            return None
        self.card.taken.add(name)
        self.tables[node] = table
        roles = {"id": table.id, "title": table.title} | guess.options
        view = {"as": name, **table.reshaping, **{k: v for k, v in roles.items() if v}}
        self.shown_elsewhere |= {*table.props_shown, *guess.props_shown}
        # Nobody chooses between places by reading their coordinates.
        point = [table.row.field_named(one) for one in ("lat|latitude", "lng|lon|longitude")]
        if name == "compare" and all(point) and self.hides_ids and len(table.fields) > 5:
            self.shown_elsewhere.update(filter(None, point))
        view["fields"] = self.fields_of(table.row, hint)
        title = view.get("title")
        is_said = title == table.id != table.wording or has_spoken_id(table)
        if is_said and table.id in table.fields and not hint.get("show"):
            # An id by which people call its row, as they do a seat, is not hidden.
            view["fields"][table.id] = self.views.get(table.fields[table.id], {"as": "hidden"})
        if table.has_bare_values and "label" not in view["fields"]["value"]:
            view["fields"]["value"]["label"] = node.label
        return view

    def _other(self, node: Node, hint: Json) -> Json:
        hinted = hint.get("as")
        if node.type == "object" and hinted in (None, "record", "figures"):
            return self._record(node, hint)
        if node.type == "array" and hinted in (None, "tags", "bullets"):
            item = self.of(node.item, hint.get("item", {}))
            is_short = item["as"] in _SHORT_VIEWS and all(
                len(str(value)) <= 28 for value in node.item.samples
            )
            is_short = is_short and not node.has_word("features|ingredients|highlights|pros|cons")
            is_trend = node.item.type == "number" and node.has_word(_TRENDS) and node.is_in_list
            line = {"line": True} if is_trend and is_short else {}
            return {"as": "tags" if is_short else "bullets", "item": item, **line}
        view: Json = {"as": "number"} if _is_written_measure(node) else scalar_view(node)
        is_bare_number = view["as"] == "number" and view.keys() <= {"as", "signed"}
        if is_bare_number and self._is_amount(node, hint):
            view = money_view(node)
        if hinted and hinted != view["as"]:
            starts = {"money": money_view, "badge": badge_view, "progress": progress_view}
            view = (starts[hinted](node) if hinted in starts else {}) | {"as": hinted}
        # On a card about costs, a rise that does not say what rose may well be bad news.
        if view.get("signed") and node.named("(change|delta)( percent| pct)?"):
            view["signed"] = not re.search(VOCABULARY["lessIsBetter"], self.card.intent.lower())
        if view["as"] == "badge" and (names := self.card.enums.get(node.schema.get("title"))):
            view["labels"] = names
        if node.parent and view["as"] in ("number", "money"):
            target = self._siblings(node.parent).targets.get(node)
            view["of"] = target and target.key
        view |= self._unit_or_currency(node, view)
        if "unitFrom" in view or hint.keys() & {"unit", "unitFrom", "decimals"}:
            view.pop("percent", None)
        if view["as"] == "date" and node.is_in_list and self.hides_ids:
            view["brief"] = any("T" in str(one) for one in node.samples) or None
        if node.parent and _lines_up(node, view):
            view["minDecimals"] = shared_decimals(node, self._siblings(node.parent).numbers)
        return view

    def _is_amount(self, node: Node, hint: Json) -> bool:
        is_told = hint.get("as") == "number" or hint.keys() & {"unit", "unitFrom"}
        return not is_told and bool(node.parent and node in self._siblings(node.parent).amounts)

    def _record(self, node: Node, hint: Json) -> Json:
        fields = self.fields_of(node, hint)
        kinds = {key: view["as"] for key, view in fields.items() if view["as"] != "hidden"}
        if not hint.get("as") and len(kinds) > 1 and set(kinds.values()) <= {"number", "money"}:
            return {"as": "figures", "fields": fields}
        title = None if node.schema.is_map else node.field_named("title|name|subject|full name")
        is_named = title and title.type == "string" and kinds.get(title.key) not in (None, "secret")
        return {
            "as": "record",
            "title": title.key if title and is_named else None,
            "image": next((key for key, kind in kinds.items() if kind == "image"), None),
            "fields": fields,
        }

    def _unit_or_currency(self, node: Node, view: Json) -> Json:
        """A `currency` or a `unit` among a number's neighbours is shown with the number."""
        if view["as"] == "money" and "currency" not in view:
            # An approval shows only what it was given.
            is_shared = self.hides_ids and not (may_be_a_count(node) or _varies_by_row(node))
            return self._currency(node) or {"currency": self.card.currency if is_shared else None}
        if view["as"] == "number" and "unit" not in view and node.parent:
            beside = self._siblings(node.parent)
            is_main = node.named(_MEASURED) or all(one.named(_COMPARED) for one in beside.numbers)
            general = ("unit", "units", "uom") if is_main or beside.numbers == [node] else ()
            unit = next(filter(None, map(beside.texts.get, (f"{node.name} unit", *general))), None)
            # A `unit` that comes first in a row is the row's name, as for a vehicle or a flat.
            is_name = unit and unit.is_in_list and next(iter(node.parent.fields)) == unit.key
            if unit and not is_name and all(len(str(one)) <= _LONGEST_UNIT for one in unit.samples):
                self.shown_elsewhere.add(unit)
                return {"unitFrom": unit.key}
        return {}

    def _currency(self, node: Node) -> Json:
        """Find the nearest `currency` field. If it varies by row, name it rather than copy it."""
        holders = [one for near in node.ancestors for one in (near, near.fields.get(PARENT)) if one]
        currency = next(filter(None, (self._siblings(one).currency for one in holders)), None)
        if not currency or not currency.parent or not all(map(is_currency, currency.samples)):
            return {}
        if currency.parent is node.parent:
            self.shown_elsewhere.add(currency)
            return {"currencyFrom": currency.key}
        if currency.parent.key == PARENT and currency.parent.parent is node.parent:
            return {"currencyFrom": f"{PARENT}.{currency.key}"}
        if currency.is_in_list or len(currency.samples) > 1:
            return {}
        self.shown_elsewhere.add(currency)
        return {"currency": currency.samples[0].upper()} if currency.samples else {}


def _varies_by_row(amount: Node) -> bool:
    """Beside a `billingCurrency`, the next row that a channel brings may be in any currency."""
    beside = amount.parent.fields if amount.parent and amount.is_in_list else ()
    return any(map(is_currency_key, beside))


def _lines_up(node: Node, view: Json) -> bool:
    """Whether it is a column of numbers that all measure the same thing."""
    if view["as"] != "number" or view.keys() & {"unitFrom", "percent"} or node.type != "number":
        return False
    # The `value` of each row may measure another thing, and a first `cue` of 12.5 numbers its row.
    is_first = node.parent is not None and next(iter(node.parent.fields), None) == node.key
    is_figure = node.named(_COMPARED) and node.parent and node.parent.field_named("value|result")
    return node.is_in_list and not is_figure and ("unit" in view or not is_first)


def _is_written_measure(node: Node) -> bool:
    """Beside a `unit`, a `value` is a measurement, even if some are texts such as "98/60"."""
    if node.type not in ("string", None) or node.is_secret or node.schema.options:
        return False
    has_unit = node.named(_MEASURED) and node.parent and node.parent.field_named("units?|uom")
    are_measures = bool(node.samples) and all(MEASURE.fullmatch(str(one)) for one in node.samples)
    return bool(has_unit) and are_measures and scalar_view(node)["as"] == "text"


def _obvious_view(table: Table) -> tuple[str | None, ViewGuess]:
    # One object, or a text, is drawn as rows only by the views that need no list.
    for_one = {"diff", "map", *(["board", "tree"] if table.reshaping else [])}
    for_one |= {"grid"} if table.reshaping == {"entries": True} else set()
    for_one |= {"chart"} if "names" in table.reshaping else set()
    is_inner = table.node.depth > 1 and table.node.is_in_list
    for name in LIST_VIEWS:
        if (table.node.type != "array" and name not in for_one) or (is_inner and name != "table"):
            continue
        if "group" in table.reshaping and name not in GROUPED_VIEWS:
            continue
        if (guess := _guess(name, table)).is_obvious:
            return name, guess
    return None, ViewGuess({})


def _guess(name: str, table: Table) -> ViewGuess:
    """Run a view's rule, and drop any role that names a secret field, which would be shown."""
    guess, roles = LIST_VIEWS[name].rule(table), LIST_VIEWS[name].roles
    secret = {role: None for role in roles if table.is_secret(guess.options.get(role))}
    is_obvious = guess.is_obvious and secret.keys() <= {"id", "title"}
    return ViewGuess(guess.options | secret, is_obvious, guess.props_shown)


def _would_show_secret(node: Node, view: Json) -> bool:
    """Whether a secret inside the value would be visible, because it has no view of its own."""
    describes_parts = "item" in view or 0 < len(view.get("fields", ())) < MAX_FIELDS
    return node.is_secret or (not describes_parts and node.schema.holds_secret)


def _is_empty_recursion(node: Node) -> bool:
    """A schema that refers to itself is followed only as far as the data goes."""
    keys = None if node.samples else node.single.schema.fields.keys()
    return bool(keys) and any(one.schema.fields.keys() == keys for one in node.ancestors)


def is_unified_diff(text: str) -> bool:
    return _UNIFIED_DIFF.search(text[:5000]) is not None


def _is_diff(node: Node) -> bool:
    is_named = node.ends_on("diff|patch")
    return any(map(is_unified_diff, node.samples)) or (
        is_named and all("\n" in text for text in node.samples)
    )
