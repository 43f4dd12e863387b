"""Recognises amounts of money by their names."""

import re
from typing import Any

from ..nodes import Node
from ..words import is_one_of, singular
from .currencies import CURRENCIES, CURRENCY_NAMES, currency_of_key

MONEY = (
    "(.* )?(amount|price|total|subtotal|cost|revenue|sales|budget|balance|fee|tax|spend|spent"
    "|vat|profit|salary|fare|bid|rent|income|expense|payment|premium|deposit|tip|shipping|discount|mrr|arr"
    "|fine|deductible|copay|surcharge|wage|payout|(order|deal|market|portfolio|contract) value)s?"
    "( (due|paid|owed|net|gross|left|remaining|refunded|today|tonight|ytd|q?[0-9]+"
    "|(per|by|to|this|last|before|after|incl|excl) .*))?"
)
# These are money only on a card that names a currency.
_MAYBE_MONEY = (
    "(reserve|refund|raised|sum insured|(net|gross|base) pay|total interest"
    "|(total|net|insured|declared) value)"
)
# These may be counts too, so their values must also look like amounts.
_LIKELY_MONEY = (
    r"(?!(.* )?(\w|measured|peak|sensor|lab|raw|index|reference) value).+ value"
    "|(.* )?(arrears|owed|cash|float)|cash .*|(total )?(overdue|outstanding|due|paid)"
    "|(total |accrued )?(principal|interest|duty|commission|freight|postage|owes|debit|charges)"
)
_RATIOS = "ratio|multiple|multiplier|factor|index|score|rank|growth|yield"
_SPENT = "(total )?(spent|spend)"
_OF_A_BUDGET = "(total )?(budgeted|allocated|planned|remaining|left|available|(over|under)spent)"
_COUNTS = "count|cents|items|orders|units|results|users|customers|tokens|pages|time|hours|days"
# Where other money is about, a name whose main noun is one of these is an amount.
_AMOUNT_NOUNS = (
    "(.* )?(pension|lump sum|valuation|loan|mortgage|dividend|donation|gift|debt|liabilit(y|ie)"
    "|legac(y|ie)|earning|saving|proceed|funding|spending|payroll|turnover|royalt(y|ie)|bonus"
    "|takings|retainer|stipend|rebate|refund|penalt(y|ie)|charge|offer|quote|ask|estate|equity|pay"
    "|insurance|take home|credit limit|rrp|msrp|srp|cpc|cpa|cpm|epc|aov|arpu|upcharge"
    "|(day|daily|hourly|nightly|weekly|room|labou?r|hire|rental) rate"
    "|owed|owing|payable|receivable|arrear|repayment|instal?lment|settlement|tuition|worth)s?"
)
_QUALIFIERS = re.compile(
    r"( (held|left|due|paid|owed|remaining|requested|offered|approved|available|ytd|mtd|to date"
    r"|so far|today|tonight))+$| (up )?(per|for|in|at|to|this|last|before|after) .*"
)
# A small whole number under such a name may be a count or a percentage.
_VAGUE = "(.* )?(total|discount|sales|vat|tax|tip)"
_PRICED_ROWS = "assets|holdings|deals|opportunities|contracts|orders|claims|grants|gifts|invoices"
_SAID_TO_BE_MONEY = re.compile(rf"(^|\bin |\(|, )([£€]|{CURRENCIES.upper()})(?! ?[\w/])")
DECIMAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?", re.ASCII)


def is_money(node: Node) -> bool:
    """By the noun that the name ends on: `amount_due` is money, and `total_pages` is not."""
    if node.named("amount") and node.parent and node.parent.field_named("units?|uom"):
        # Beside a `quantity`, the unit is the quantity's, and the amount is what the line costs.
        return bool(node.parent.field_named("quantity|qty|currency|(.* )?(price|rate|due|date)"))
    if node.ends_on("sales") and node.schema.is_integer and _are_small(node.samples):
        return False
    if _counts_things(node) or node.ends_on(_RATIOS):
        return False
    is_budgeted = node.named(_OF_A_BUDGET) and node.parent and node.parent.field_named(_SPENT)
    is_likely = is_budgeted or node.named(_LIKELY_MONEY)
    if node.named(_MAYBE_MONEY) or (is_likely and could_be_amounts(node)):
        return any(one.field_named(CURRENCY_NAMES) for one in node.ancestors)
    if node.ends_on(CURRENCIES):
        return currency_of_key(node) is not None
    return node.named(MONEY) and not node.has_word(_COUNTS)


def names_an_amount(node: Node) -> bool:
    """Whether it is money, given that the card deals in money."""
    if node.has_word("count|number|num|of|state|battery") or _counts_things(node):
        return False
    if node.ends_on(_RATIOS):
        return False
    if _SAID_TO_BE_MONEY.search(node.description) and not node.has_word("rate|ratio|percent|pct"):
        return True
    noun = _QUALIFIERS.sub("", node.name)
    if node.named("value") and node.parent and node.parent.ends_on(_PRICED_ROWS):
        return could_be_amounts(node)
    if is_one_of(f"{_AMOUNT_NOUNS}|{MONEY}", noun):
        # Such plurals as `loans` and `paymentsDue` are as often counted.
        is_plural = singular(noun) != noun and not noun.endswith(("takings", "earnings"))
        if is_plural:
            return _has_the_size_of_money(node)
        return not node.has_word(_COUNTS) or noun.endswith("rate")
    if node.named("(extra|supplement) (per .*|each)"):
        return True
    if is_one_of("(total )?(quoted|charged|billed|invoiced|refunded)|to (pay|redeem)", noun):
        # Smaller numbers under these names are often rates or hours.
        return could_be_amounts(node) and max(node.samples) >= 50
    if is_one_of("(.* )?(gross|net|retail|wholesale)", noun):
        is_weighed = node.parent and node.parent.field_named(".*(tare|weight).*")
        return not is_weighed and _has_the_size_of_money(node)
    is_likely = node.named(f"{_MAYBE_MONEY}|{_LIKELY_MONEY}|(total )?paid to date")
    return is_likely and could_be_amounts(node)


def _has_the_size_of_money(node: Node) -> bool:
    return could_be_amounts(node) and (_has_cents(node) or max(node.samples) >= 1000)


def may_be_a_count(node: Node) -> bool:
    """Such a number does not take a currency that the card names only elsewhere."""
    if not node.named(_VAGUE) or _has_cents(node):
        return False
    beside = node.parent.fields.values() if node.parent else ()
    is_alone = not any(one.type == "number" and one is not node and is_money(one) for one in beside)
    return _are_small(node.samples) if len(node.words) > 1 or not is_alone else True


def _counts_things(node: Node) -> bool:
    """`linesTotal` counts lines, but `feesTotal` and a `partsTotal` of 84.5 are amounts."""
    if not node.named(r"(.* )?\w+[^su]s total") or _has_cents(node):
        return False
    things = node.words[-2]
    is_billed = is_one_of(f"{MONEY}|{_AMOUNT_NOUNS}|parts|goods|materials|extras|services", things)
    beside = node.parent.fields.values() if node.parent else ()
    return not is_billed and not any(one.named("(grand |sub ?)?total|vat|tax") for one in beside)


def _has_cents(node: Node) -> bool:
    return any("." in str(one) for one in node.samples)


def _are_small(samples: list[Any]) -> bool:
    return bool(samples) and all(isinstance(one, int) and abs(one) < 100 for one in samples)


def _is_under(node: Node, limit: int) -> bool:
    return all(abs(one) < limit for one in node.samples)


def could_be_amounts(node: Node) -> bool:
    has_unit = node.parent and node.parent.field_named("units?|uom")
    if node.type != "number" or has_unit or (node.schema.is_integer and _is_under(node, 1000)):
        return False
    is_counted = node.has_word(f"{_COUNTS}|number|num|months|weeks|percent|pct|rate|ratio|share")
    is_counted = is_counted or any(round(one, 2) != one for one in node.samples)
    return not is_counted and any(one % 1 or abs(one) >= 100 for one in node.samples)


def is_decimal_amount(node: Node) -> bool:
    """Pydantic writes a Decimal as a string."""
    if node.type != "string" or not is_money(node):
        return False
    return all(DECIMAL.fullmatch(text) for text in node.samples) and bool(node.samples)
