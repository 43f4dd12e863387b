"""Finds the currencies that a card names, in its fields, its keys and its texts."""

import re
from collections.abc import Iterable

from ..nodes import SAMPLE_SIZE, Node
from ..words import is_one_of, words_of

CURRENCIES = (
    "usd|eur|gbp|jpy|chf|cad|aud|inr|cny|sek|nok|dkk|brl|mxn|nzd|pln|zar|sgd|hkd|krw|aed|czk|huf"
    "|thb|ngn|kes|idr|myr"
)
CURRENCY_NAMES = "currency( code)?|ccy"
# Many currencies share this sign, so it is written as it is.
SOME_DOLLAR = "$"
_SIGNS = {"£": "GBP", "€": "EUR", "₹": "INR"}
# In a text, INR is as likely a blood test, AED a defibrillator and CAD a drawing.
_ALSO_WORDS = "INR|AED|CAD|CHF|NOK|AUD"
_MENTION = re.compile(
    rf"[£€₹¥]|\$(?=\d[\d,.]*\d|\d[kKmM]|\))|\b(?!{_ALSO_WORDS})(?:{CURRENCIES.upper()})\b"
    rf"|(?<=\bin )(?:{_ALSO_WORDS})\b|\b(?:{_ALSO_WORDS})(?= ?\d[\d,]{{2}})"
)


def is_currency(value: object) -> bool:
    return isinstance(value, str) and len(value) == 3 and value.isascii() and value.isalpha()


def is_currency_key(key: str) -> bool:
    """Such as `billingCurrency`, which may give the card its currency."""
    return not {"currency", "currencies", "ccy"}.isdisjoint(words_of(key))


def currencies_in(text: str) -> frozenset[str]:
    return frozenset(_SIGNS.get(found, found) for found in _MENTION.findall(text[:2000]))


def currency_of_key(node: Node) -> str | None:
    """A `priceGbp` is in pounds, while a `targetInr` of 2.5 is no sum of money."""
    found = re.search(rf"\b({CURRENCIES})\b", node.name)
    is_small = bool(node.samples) and all(
        isinstance(one, int | float) and abs(one) < 20 for one in node.samples
    )
    return found[1].upper() if found and not (found[1] == "inr" and is_small) else None


def only_currency(nodes: Iterable[Node], texts: Iterable[str]) -> str | None:
    """The currency of a card that names exactly one."""
    found = {currency for text in texts for currency in currencies_in(text)}
    for node in nodes:
        if is_currency_key(node.key) and node.is_scalar:
            held = [*node.samples, *(value for value, _ in node.schema.options if not node.samples)]
            # Rows that are yet to come, or that lie past the sample, may be in any currency.
            if (node.is_in_list and not held) or len(node.samples) >= SAMPLE_SIZE:
                return None
            found |= {_SIGNS.get(one, one.upper()) for one in held if isinstance(one, str)}
        elif node.type == "number" and currency_of_key(node):
            found |= {word.upper() for word in node.words if is_one_of(CURRENCIES, word)}
    if any(one.endswith("D") for one in found):
        found.discard(SOME_DOLLAR)
    only = found.pop() if len(found) == 1 else None
    return only if only == SOME_DOLLAR or is_currency(only) else None
