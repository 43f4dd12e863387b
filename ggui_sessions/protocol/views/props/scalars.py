"""Chooses how a single value is shown: as text, money, a date, a badge, a picture and so on."""

import re
from collections.abc import Hashable
from datetime import date

from ...documents import Json
from ..nodes import Node
from ..words import (
    is_one_of,
    is_plainly_markdown,
    mentions,
    singular,
    tone_of,
)
from .badges import CONSTANT, STATUSES, are_constants, badge_view, is_badge
from .currencies import currencies_in, currency_of_key, is_currency
from .money import DECIMAL, MONEY, is_decimal_amount, is_money
from .shares import CHANCES, is_fraction, is_share
from .units import split_unit, unit_in_description, unit_of

SHORT_TEXT = 80
LONG_TEXT_NAMES = (
    "(body|comment|content|description|detail|draft|explanation|feedback|instruction|message|note"
    "|reason|reply|summary|bio|markdown|prompt|text|intro|question|answer|snippet|excerpt|abstract"
    "|justification|review|msg)s?"
)
CODE_NAMES = "code|command|cmd|diff|patch|script|sql|query|stdout|stderr|traceback|trace|logs?"
# Digits under these names identify something. They are not grouped, summed or charted.
IDENTIFYING_NAMES = "id|pid|year|zip|code|port|number|no|version|phone|sku|line|isbn|pin|postcode"
_PICTURE_NAMES = (
    "(image|img|photo|picture|avatar|logo|thumbnail|thumb|cover|poster|artwork|art|swatch|headshot"
    "|screenshot|portrait|selfie|photograph|illustration|sketch|pic)s?"
)
_MOMENTS = "(.* )?(at|time|timestamp|ts|date|created|updated|modified|expires)( ms)?"
_DEADLINES = "(.* )?((ends|closes|expires)( at)?|deadline|cutoff|(closing|expiry) time)"
_DIFFERENCES = r"(.* )?delta ([a-z]\d*|v[km]+s)( .*)?"
_YEARS = "born|died|founded|established|built|published|released|since|vintage"
_FORMATS = {
    **dict.fromkeys(("date", "date-time", "iso-date-time"), "date"),
    **dict.fromkeys(("time", "iso-time"), "time"),
    **dict.fromkeys(("email", "uri", "url"), "link"),
    **{"duration": "duration", "data-url": "file", "markdown": "document"},
}
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:?\d\d)?)?)?", re.ASCII)
_LINK = re.compile(r"https?://\S+|[\w.+-]{1,64}@[\w-]+(\.[\w-]+)*\.[a-z]{2,}", re.IGNORECASE)
_PICTURE = re.compile(
    r"data:image/|https://\S+\.(png|jpe?g|gif|webp|avif|svg)(\?|$)"
    # These hosts serve nothing but pictures, at addresses with no extension.
    r"|https://(images\.unsplash\.com|picsum\.photos|placehold\.co|i\.pravatar\.cc)/\S",
    re.IGNORECASE,
)
_HEX = re.compile(r"#([\da-f]{3}){1,2}", re.IGNORECASE)


def scalar_view(node: Node) -> Json:
    if node.is_secret:
        return {"as": "secret"}
    if node.type == "file":
        return {"as": "file"}
    if node.type == "boolean" or node.schema.options:
        return badge_view(node)
    if node.type == "number" or is_decimal_amount(node):
        return _number_view(node)
    kind = _text_kind(node) if node.type == "string" else "text"
    if kind == "badge":
        return badge_view(node)
    is_deadline = kind == "date" and node.depth == 1 and node.named(_DEADLINES)
    return {"as": kind} | ({"countdown": True} if is_deadline else {})


def is_date(text: str) -> bool:
    try:
        return bool(_ISO_DATE.fullmatch(text) and date.fromisoformat(f"{text[:10]}-01"[:10]))
    except ValueError:
        return False


def is_long_text(text: str) -> bool:
    return "\n" in text or (len(text) > SHORT_TEXT and " " in text)


def text_traits(text: str) -> tuple[Hashable, ...]:
    """The traits of a text that the rules here look at. If none changes, nor does its view."""
    is_link = len(text) < 2000 and _LINK.fullmatch(text)
    is_constant = len(text) <= SHORT_TEXT and CONSTANT.fullmatch(text)
    found = (
        text,
        is_link,
        is_constant,
        tone_of(text),
        _HEX.fullmatch(text),
        _PICTURE.match(text),
        DECIMAL.fullmatch(text),
    )
    starts = (text.startswith(start) for start in ("https://", "data:"))
    kinds = (is_date(text), is_currency(text), "\n" in text, len(text) > SHORT_TEXT)
    return (*map(bool, found), *starts, *kinds, currencies_in(text))


def _number_view(node: Node) -> Json:
    numbers = [sample for sample in node.samples if not isinstance(sample, str)]
    maximum = node.schema.get("maximum")
    is_unix_time = all(1e9 <= number < 3e9 or 1e12 <= number < 3e12 for number in numbers)
    if numbers and is_unix_time and node.named(_MOMENTS):
        return {"as": "date"}
    # `lastYear` and `visitsPerYear` may hold amounts.
    is_yearly = node.named(".*(last|this|next|prior|previous|per) year") and any(
        not 1900 <= number < 2200 for number in numbers
    )
    is_vote = node.ends_on("no") and node.parent and node.parent.field_named("(.* )?yes")
    if (node.ends_on(IDENTIFYING_NAMES) and not (is_yearly or is_vote)) or _are_years(
        node, numbers
    ):
        return {"as": "text"}
    # A bar's label is rounded, and the rows of a recipe need their fractions.
    is_exact = node.named("percent") and node.is_in_list and any(one % 1 for one in numbers)
    if is_exact and max(numbers) > 1:
        return {"as": "number", "unit": "%"}
    if node.has_word("progress|completion") or node.named("percent( complete| done)?"):
        return progress_view(node)
    # A bar says nothing of a chance that is too small to see on it.
    if node.ends_on(CHANCES) and is_fraction(node) and not any(0 < one < 0.01 for one in numbers):
        return progress_view(node)
    if node.ends_on("rating|stars") and maximum in (3, 4, 5):
        return {"as": "rating", "max": maximum}
    if node.ends_on("cents|pence") and is_one_of(
        MONEY, " ".join(node.words[:-1]).removesuffix(" in")
    ):
        return {"as": "money", "cents": True}
    if is_money(node):
        return money_view(node)
    if is_share(node):
        return {"as": "number", "percent": True}
    view: Json = {"as": "number"}
    if unit := split_unit(node)[1] or unit_in_description(node):
        view["unit"] = unit
    # A `deltaE` or a `variance` is a measurement, and its sign does not say whether it is good.
    is_change = node.has_word("change|delta|growth") and not node.named(_DIFFERENCES)
    return view | ({"signed": True} if is_change else {})


def _are_years(node: Node, numbers: list[float]) -> bool:
    """Under any name, such as `planted`, several whole numbers near the present year are years."""
    if not numbers or node.ends_on(_YEARS):
        return bool(numbers) and all(1000 <= number < 2200 for number in numbers)
    is_measured = unit_of(node) or is_money(node) or singular(node.last_word) != node.last_word
    if is_measured or not all(isinstance(one, int) and 1900 <= one <= 2040 for one in numbers):
        return False
    uneven = {one for one in numbers if one % 10}
    return len(uneven) >= (1 if node.ends_on(".{3,}ed") or node.has_word("year") else 3)


def money_view(node: Node) -> Json:
    view: Json = {"as": "money"}
    # A "$" in a description says less than a `currency` beside the amount.
    described = set(filter(is_currency, currencies_in(node.description)))
    if named := currency_of_key(node) or (len(described) == 1 and min(described)):
        view["currency"] = named
    return view | ({"decimals": 0} if node.schema.is_integer else {})


def progress_view(node: Node) -> Json:
    """With no `max`, a value of up to 1 is a share, and a larger one a percentage."""
    numbers = [sample for sample in node.samples if isinstance(sample, int | float)]
    if (maximum := node.schema.get("maximum", 0)) > 0:
        return {"as": "progress", "max": maximum}
    if any(number > 100 for number in numbers):
        return {"as": "number"}
    in_percent = node.has_word("percent|percentage|pct") or mentions("100", node.description)
    if in_percent or node.schema.is_integer or any(number > 1 for number in numbers):
        return {"as": "progress", "max": 100}
    return {"as": "progress"}


def _text_kind(node: Node) -> str:
    texts: list[str] = node.samples
    schema = node.schema
    media = str(schema.get("contentMediaType", ""))
    is_picture = media.startswith("image/") or (
        node.has_word(_PICTURE_NAMES) and (node.ends_on(f"{_PICTURE_NAMES}|url|uri|src|urls"))
    )
    if is_picture and all(text.startswith(("https://", "data:image/")) for text in texts):
        return "image"
    if texts and all(_PICTURE.match(text) for text in texts):
        return "image"
    if by_format := _FORMATS.get(schema.get("format")):
        return by_format
    if media == "text/markdown" or mentions("markdown", f"{node.name} {node.description}"):
        return "document"
    if node.ends_on(CODE_NAMES) and _looks_like_code(node):
        return "code"
    if not texts:
        return _kind_of_missing_text(node)
    if all(text.startswith("data:") and ";base64," in text[:250] for text in texts):
        return "file"
    if node.has_word("colou?rs?|hex|swatch(es)?|palette") and all(map(_HEX.fullmatch, texts)):
        return "color"
    if all(len(text) < 2000 and _LINK.fullmatch(text) for text in texts):
        return "link"
    # One row's "TBD" must not hide that the others are dates.
    if 2 * sum(map(is_date, texts)) >= len(texts) and not node.ends_on(IDENTIFYING_NAMES):
        return "date"
    is_literal = node.ends_on("path|file|filename|dir|directory|pattern|regex|glob")
    is_long = any(map(is_long_text, texts))
    if are_constants(node):
        return "badge"
    if node.ends_on(LONG_TEXT_NAMES) or (is_long and not is_literal):
        is_document = node.depth == 1 and is_long and is_plainly_markdown(texts[0])
        return "document" if is_document else "prose"
    return "badge" if is_badge(node) else "text"


def _looks_like_code(node: Node) -> bool:
    """A `code` of one line is more likely a zip code, and a `query` a few words to search for."""
    if node.ends_on("query"):
        return any(
            mentions(r"^\s*(select|insert|update|delete|with)\s.*from", t) for t in node.samples
        )
    if node.ends_on("code"):
        return any("\n" in text for text in node.samples)
    return not node.samples or any(re.search(r"\s", text) for text in node.samples)


def _kind_of_missing_text(node: Node) -> str:
    if node.ends_on(LONG_TEXT_NAMES):
        return "prose"
    if is_one_of("at|date|timestamp|due|start|end|time|ts|when|deadline|eta", node.last_word):
        return "date"
    return "link" if node.ends_on("url|link|email") else "badge" if node.named(STATUSES) else "text"
