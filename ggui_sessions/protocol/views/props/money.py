"""Recognises amounts of money, and the fields that name their currency."""

import re
from typing import Any

from ..nodes import Node

MONEY = (
    "(.* )?(amount|price|total|subtotal|cost|revenue|sales|budget|balance|fee|tax|spend|spent"
    "|vat|profit|salary|fare|bid|rent|income|expense|payment|premium|deposit|tip|shipping|discount|mrr|arr"
    "|fine|deductible|copay|surcharge|wage|payout|(order|deal|market|portfolio|contract) value)s?"
    "( (due|paid|owed|net|gross|left|remaining|refunded|today|ytd|q?[0-9]+"
    "|(per|by|to|this|last|before|after|incl|excl) .*))?"
)
# These are money only on a card that names a currency.
_MAYBE_MONEY = (
    "(reserve|refund|raised|sum insured|(net|gross|base) pay|total interest"
    "|(total|net|insured|declared) value)"
)
# These may be counts too, so their values must also look like amounts.
_LIKELY_MONEY = (
    ".+ value|(.* )?(arrears|owed|cash|float)|cash .*|(total )?(overdue|outstanding|due|paid)"
    "|(total |accrued )?(principal|interest|duty|commission|freight|postage|owes|debit|charges)"
)
_SPENT = "(total )?(spent|spend)"
_OF_A_BUDGET = "(total )?(budgeted|allocated|planned|remaining|left|available|(over|under)spent)"
_COUNTS = "count|cents|items|orders|units|results|users|customers|tokens|pages|time|hours|days"
CURRENCIES = "usd|eur|gbp|jpy|chf|cad|aud|inr|cny|sek|nok|dkk|brl|mxn|nzd|pln|zar"
CURRENCY_NAMES = "currency( code)?"
DECIMAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?", re.ASCII)


def is_currency(value: object) -> bool:
    return isinstance(value, str) and len(value) == 3 and value.isascii() and value.isalpha()


def is_money(node: Node) -> bool:
    """By the noun that the name ends on: `amount_due` is money, and `total_pages` is not."""
    if node.named("amount") and node.parent and node.parent.field_named("units?|uom"):
        # Beside a `quantity`, the unit is the quantity's, and the amount is what the line costs.
        return bool(node.parent.field_named("quantity|qty|currency|(.* )?(price|rate|due|date)"))
    if node.ends_on("sales") and node.schema.is_integer and _are_small(node.samples):
        return False
    is_budgeted = node.named(_OF_A_BUDGET) and node.parent and node.parent.field_named(_SPENT)
    is_likely = is_budgeted or node.named(_LIKELY_MONEY)
    if node.named(_MAYBE_MONEY) or (is_likely and _could_be_amounts(node)):
        return any(one.field_named(CURRENCY_NAMES) for one in node.ancestors)
    return node.ends_on(CURRENCIES) or (node.named(MONEY) and not node.has_word(_COUNTS))


def _are_small(samples: list[Any]) -> bool:
    return bool(samples) and all(isinstance(one, int) and abs(one) < 100 for one in samples)


def _could_be_amounts(node: Node) -> bool:
    has_unit = node.parent and node.parent.field_named("units?|uom")
    if node.type != "number" or node.schema.is_integer or has_unit:
        return False
    is_counted = node.has_word(f"{_COUNTS}|number|num|months|weeks|percent|pct|rate|ratio|share")
    return not is_counted and any(one % 1 or abs(one) >= 100 for one in node.samples)


def is_decimal_amount(node: Node) -> bool:
    """Pydantic writes a Decimal as a string."""
    if node.type != "string" or not is_money(node):
        return False
    return all(DECIMAL.fullmatch(text) for text in node.samples) and bool(node.samples)
