"""Says when a value that is no badge is bad news. The client tests each value as it draws it."""

from typing import Any

from ...documents import Json
from ..nodes import Node
from ..words import is_nothing, is_one_of, mentions, singular, tone_of
from .currencies import CURRENCIES, currency_of_key
from .tables import CardData
from .units import split_unit, unit_of

_PERIODS = "days|hours|hrs|minutes|mins|weeks|months"
_SHORTFALLS = (
    "(.* )?(shortfall|shortage|deficit|overdue|overrun|overspend|arrears|missing|failed|failures"
    "|errors|breaches|violations|conflicts|clashes|discrepancies)( (count|qty|amount|units|by))?"
    "|(.* )?(short|late|over|behind) by( .*)?|((qty|quantity|units) )?short|overdue .*"
    f"|({_PERIODS}) (late|behind|over)|(late|overdue) ({_PERIODS})"
)
_RETURNS = (
    "(.* )?(roi|return|profit|margin|pnl|surplus|slack|headroom|remaining|cash ?flow)"
    f"|({_PERIODS}|time|budget|stock) left"
)
_PROBLEMS = (
    "(.* )?(issue|problem|fault|defect|warning|error|concern|discrepanc(y|ie)|violation|conflict"
    "|clash|clashe|blocker|exception|red flag)s?|missing( .*)?|.* missing"
)
_ALLERGIES = "(.* )?(allergy|allergies|allergic to|intolerances?)"
_INCOME = "income|revenues?|sales|receipts|takings|turnover|profit|donations"
_UPPER = "max|maximum|upper|high|ceiling|capacity|budget|allowed|allowable|permitted|allowance"
_LOWER = "min|minimum|lower|low|reorder|par|required|needed"
_BOUNDS = f"{_UPPER}|{_LOWER}|limit"
_FILLERS = f"{_BOUNDS}|ref|reference|range|normal|spec|safe|legal|level|point|value|qty|quantity"
_FILLERS += f"|{CURRENCIES}"
_READINGS = "(current |latest )?(value|reading|result|actual|measured|measurement|level)"
_HELD = "(.* )?(in stock|in stores?|on hand|stock( level)?|available)"
_USED = "(total )?(spent|spend|used|booked|enrolled|occupied)"
# What a bound that names no subject may be the bound of.
_BOUNDED = {
    "reorder|par": f"{_HELD}|qty|quantity",
    "required|needed": f"{_HELD}|actual|assigned|rostered|staffed|filled|confirmed",
    "min|minimum": f"{_HELD}|{_READINGS}",
    "budget|capacity|allowance|limit": f"{_USED}|{_READINGS}",
    _BOUNDS: _READINGS,
}
_MOST_FIELDS = 30


def bad_news(node: Node, view: Json, card: CardData) -> Json:
    """The options that mark the value."""
    if not node.parent or node.parent.type == "array" or len(node.parent.fields) > _MOST_FIELDS:
        return {}
    if view["as"] in ("number", "money"):
        if view["as"] == "money" and node.named("net"):
            return {"warn": "negative"}
        return {} if view.get("signed") else _of_number(node) or _bounds_of(node, card)
    if view["as"] in ("tags", "bullets", "text", "prose") and node.named(_ALLERGIES):
        return {"warn": "any"}
    if view["as"] in ("tags", "bullets"):
        return {"warn": "any"} if node.named(_PROBLEMS) else _number_needed(node, node.parent)
    if view["as"] not in ("text", "prose") or node.type != "string":
        return {}
    # Where every row has a `fault`, faults are what the list is about.
    held = sum(not is_nothing(one) for one in node.samples)
    if node.named(_PROBLEMS) and node.is_in_list and held < len(node.parent.samples):
        return {"warn": "any"}
    # Beside "Felt", "Not felt" is the finding.
    texts = {one.lower() for one in node.samples}
    denied = [one for one in node.samples if one[:4].lower() == "not " and one[4:].lower() in texts]
    tones = {one: "warning" for one in denied if tone_of(one) and one.endswith(("ed", "t", "en"))}
    return {"tones": tones} if tones else {}


def _of_number(node: Node) -> Json:
    if node.has_word(f"{_BOUNDS}|target|threshold|no|not|calorie"):
        return {}
    words, unit = split_unit(node)
    if node.named(_SHORTFALLS) or is_one_of(_SHORTFALLS, " ".join(words)):
        rows = len(_rows_of(node))
        is_every_row = rows > 1 and sum(map(bool, node.samples)) == rows
        return {} if is_every_row else {"warn": "positive"}
    is_return = is_one_of(_RETURNS, " ".join(words)) and not (unit or "").startswith("°")
    return {"warn": "negative"} if is_return else {}


def _bounds_of(node: Node, card: CardData) -> Json:
    """A bound stands beside the number, or is a prop that names its column, as `maxCps` does."""
    if not node.parent or node.has_word(_BOUNDS):
        return {}
    # A row that states its shortfall is marked there, and not twice.
    if node.parent.field_named("(.* )?(short by|shortfall|shortage|over by|overspend)"):
        return {}
    near = [(key, one) for key, one in node.parent.fields.items() if one.has_word(_BOUNDS)]
    far = card.props_named("(.* )?(max|maximum|min|minimum|limit)( .*)?") if node.is_in_list else []
    found: Json = {}
    for path, bound in [*near, *(one for one in far[:_MOST_FIELDS] if _subject(one[1]))]:
        if bound.type == "number" and not bound.is_secret and _is_bound_of(bound, node):
            option = "warnBelow" if bound.has_word(_LOWER) else "warnAbove"
            if bound.has_word(f"{_UPPER}|{_LOWER}") or _is_upper_limit(bound, node):
                found.setdefault(option, path)
    return found


def _is_bound_of(bound: Node, node: Node) -> bool:
    unit = unit_of(bound)
    if (unit and unit != unit_of(node)) or _is_a_measure(bound):
        return False
    if bound.has_word("budget") and _is_income(node):
        return False
    if currency_of_key(bound) not in (None, currency_of_key(node)):
        return False
    if bound.named("credit limit"):
        return node.named("(total |current )?(balance|outstanding|owed)")
    if subject := _subject(bound):
        return subject == _subject(node) - {"current", "actual", "attended", "completed", "used"}
    # Beside what is on hand, a `quantity` is what is to be ordered.
    if node.named("qty|quantity") and node.parent and node.parent.field_named(_HELD):
        return False
    names = next(names for words, names in _BOUNDED.items() if bound.has_word(words))
    beside = node.parent.fields.values() if node.parent else ()
    others = [one for one in beside if one.type == "number" and not one.has_word(f"{_BOUNDS}|id")]
    is_only = unit is not None and [one for one in others if unit_of(one) == unit] == [node]
    is_only = is_only and bound.has_word("limit|min|max|allowable|allowed|permitted")
    return is_only or is_one_of(f"({names})( ({CURRENCIES}))?", " ".join(split_unit(node)[0]))


def _is_income(node: Node) -> bool:
    """Income above its budget is good news. Its name, its list or one of the rows may say so."""
    texts = [one for row in _rows_of(node) for one in row.values() if isinstance(one, str)]
    names = " ".join(one.name for one in (node, *node.ancestors))
    has_line = any(is_one_of(f"(?!cost)(.* )?({_INCOME})", one[:40].lower()) for one in texts)
    is_spent = node.has_word("spent|spend|spending|costs?|expenses?|expenditure")
    return not is_spent and (has_line or mentions(_INCOME, names))


def _is_a_measure(bound: Node) -> bool:
    """A last `min` may mean minutes, and a `high` tide or a `low` offer bounds nothing."""
    is_minutes = bound.last_word == "min" and unit_of(bound) is not None
    return is_minutes or (bound.has_word("high|low") and bool(_subject(bound)))


def _is_upper_limit(limit: Node, node: Node) -> bool:
    """A tyre's `limit` is its least depth. So most rows must be under it, and none over it pass."""
    rows = _rows_of(node)
    shared = limit.samples[0] if limit.samples and limit.parent is not node.parent else None
    over = [row for row in rows if _is_above(row.get(node.key), row.get(limit.key, shared))]
    passes = any(one is True or tone_of(one) == "success" for row in over for one in row.values())
    is_sure = node.named(_USED) or limit.named("credit limit")
    return is_sure or (len(rows) > 1 and 2 * len(over) <= len(rows) and not passes)


def _rows_of(field: Node) -> list[Json]:
    return [one for one in field.parent.samples if isinstance(one, dict)] if field.parent else []


def _is_above(value: Any, limit: Any) -> bool:
    return isinstance(value, int | float) and isinstance(limit, int | float) and value > limit


def _subject(node: Node) -> set[str]:
    return {singular(word) for word in split_unit(node)[0] if not is_one_of(_FILLERS, word)}


def _number_needed(names: Node, row: Node) -> Json:
    """A rota's row says how many are `needed`, and most of its lists have just so many names."""
    needed = row.field_named("(.* )?(needed|required)|(min|minimum|required) (staff|people|cover)")
    if not needed or needed.type != "number" or needed.is_secret:
        return {}
    lists = [(one.get(names.key), one.get(needed.key)) for one in _rows_of(needed)]
    exact = sum(isinstance(held, list) and len(held) == count for held, count in lists)
    return {"warnBelow": needed.key} if 2 * exact >= len(lists) > 1 else {}
