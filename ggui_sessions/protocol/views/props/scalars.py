"""Chooses how a single value is shown: as text, money, a date, a badge, a picture and so on."""

import re
from datetime import date
from typing import Any

from ...documents import Json, dump_json
from ..nodes import Node
from ..words import (
    BEFORE_A_NUMBER,
    is_one_of,
    is_plainly_markdown,
    meaning_of,
    mentions,
    value_label,
)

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
_MONEY = (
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
_MOMENTS = "(.* )?(at|time|timestamp|ts|date|created|updated|modified|expires)( ms)?"
_DEADLINES = "(.* )?((ends|closes|expires)( at)?|deadline|cutoff|(closing|expiry) time)"
_DIFFERENCES = r"(.* )?delta [a-z]\d*( .*)?"
_YEARS = "born|died|founded|established|built|published|released|since|vintage"
_PROBLEM_WORDS = "over|overdue|late|failed|blocked|cancell?ed|flagged|expired|error|breached"
_PROBLEM_WORDS += "|rush|urgent|conflicts?|clash(es)?|suspended|damaged|missing|abnormal"
_PROBLEM_WORDS += "|exceeds?|exceeded|exceedance|breach|violation|overweight|overloaded|faulty"
_TEMPERATURES = "temp|temperature|high|low|min|max|feels|current|target|setpoint"
_RATES = "speed|velocity|rate|flow|feed"
_PERIODS = "duration|elapsed|wait|runtime|downtime|timeout|eta"
_AMOUNTS = ("mm", "cm", "m", "km", "ml", "l", "g", "kg")
_STATUSES = "(.* )?(status|state|priority|severity|level|stage|risk|health|urgency)|tag|category"
_VERDICTS = "result|outcome|verdict|decision|attendance|availability|impact"
_UNITS = {
    **{unit: unit for unit in ("kg", "mg", "g", "lb", "lbs", "oz", "km", "cm", "mm", "m", "ft")},
    **{"ug": "µg", "ul": "µL", "dl": "dL", "mmol": "mmol", "bytes": "bytes"},
    **{unit: unit for unit in ("mi", "ml", "ms", "mph", "kcal", "bpm", "rpm", "psi", "ppm", "ha")},
    **{
        unit.lower(): unit
        for unit in ("kWh", "MWh", "kW", "MW", "GB", "MB", "kB", "TB", "hPa", "dB")
    },
    **dict.fromkeys(("percent", "percentage", "pct"), "%"),
    **dict.fromkeys(("minutes", "mins"), "min"),
    **dict.fromkeys(("seconds", "secs", "sec"), "s"),
    **dict.fromkeys(("hours", "hrs"), "h"),
    **dict.fromkeys(("kt", "kts", "knots"), "kt"),
    **dict.fromkeys(("kph", "kmh"), "km/h"),
    **{"days": "days", "celsius": "°C", "fahrenheit": "°F", "meters": "m", "metres": "m"},
    **{
        "miles": "mi",
        "grams": "g",
        "liters": "L",
        "litres": "L",
        "l": "L",
        "sqft": "sq ft",
        "sqm": "m²",
    },
}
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
_CONSTANT = re.compile(r"[a-z]+(_[a-z]+)+")
_HEX = re.compile(r"#([\da-f]{3}){1,2}", re.IGNORECASE)
_DECIMAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?", re.ASCII)


def scalar_view(node: Node) -> Json:
    if node.is_secret:
        return {"as": "secret"}
    if node.type == "file":
        return {"as": "file"}
    if node.type == "boolean" or node.schema.options:
        return badge_view(node)
    if node.type == "number" or _is_decimal_amount(node):
        return _number_view(node)
    kind = _text_kind(node) if node.type == "string" else "text"
    is_deadline = kind == "date" and node.depth == 1 and node.named(_DEADLINES)
    return {"as": kind} | ({"countdown": True} if is_deadline else {})


def badge_view(node: Node) -> Json:
    """`options` gives the order in which a table sorts, and `labels` the names of bare codes."""
    options = node.schema.options[:200]
    labels = {key_of(value): name for value, name in options if name != value_label(value)}
    view: Json = {"as": "badge", "options": [value for value, _ in options], "labels": labels}
    if node.type == "boolean" and node.has_word(_PROBLEM_WORDS):
        view["tones"] = {"true": "error"}
    elif node.type == "boolean" and node.named("(is )?(pass|passed|ok|valid|compliant|healthy)"):
        view["tones"] = {"false": "error"}
    elif node.type != "boolean" and not _is_enum_of_statuses(node):
        view["tones"] = {value: "neutral" for value, _ in options if _has_tone(key_of(value))}
    return {key: value for key, value in view.items() if value}


def _is_enum_of_statuses(node: Node) -> bool:
    """By its name, or by most of its values: the `late` of `early|late|night` is no warning."""
    toned = [_has_tone(key_of(value)) for value, _ in node.schema.options[:200]]
    return node.named(_STATUSES) or node.ends_on(_VERDICTS) or 2 * sum(toned) > len(toned)


def key_of(value: Any) -> str:
    """How a value is written as the key of `labels` or `tones`."""
    return value if isinstance(value, str) else dump_json(value)


def split_unit(node: Node) -> tuple[tuple[str, ...], str | None]:
    """Split a name such as `weight_kg` or `rate_l_per_ha` into its other words and its unit."""
    words, unit = node.words[:-1], _UNITS.get(node.last_word)
    if node.has_word(_TEMPERATURES) and node.ends_on("c|f"):
        unit = f"°{node.last_word.upper()}"
    # In `soldLast30Days` and `cost7Days` the days are the period, and not what is counted.
    if node.named(r".*\d (days|hours|hrs|minutes|mins)"):
        return node.words, None
    # In `mlFor5Litres` and `costPer100Km` the unit belongs to the number in the name.
    if unit != "%" and node.named(rf"(.* )?({BEFORE_A_NUMBER}) ?\d+ \w+"):
        return node.words, None
    if node.has_word(_RATES) and node.ends_on("min|s|h") and words and words[-1] in _AMOUNTS:
        return words[:-1], f"{_UNITS[words[-1]]}/{node.last_word}"
    if node.has_word(_PERIODS) and node.ends_on("min|s|h"):
        unit = node.last_word
    if len(words) > 1 and words[-1] in ("sq", "square", "cu", "cubic") and unit:
        # A `pricePerSqFt` is no area.
        return (node.words, None) if "per" in words else (words[:-1], f"{words[-1][:2]} {unit}")
    if node.named("(.* )?(wind|gust|velocity)( speed)? ms"):
        unit = "m/s"
    # In a bare `mmolL` the last word is no unit by itself.
    if len(words) == 1 and words[0] in ("mmol", "mg", "g", "ug"):
        return node.words, None
    before = words[:-1] if words[-1:] == ("per",) else words
    # An `askUsdKg` and a `priceKg` are paid for each kilogram, and are no weights.
    if unit and len(before) > 1 and is_one_of(CURRENCIES, before[-1]):
        return before[:-1], f"{before[-1].upper()}/{unit}"
    if unit != "%" and before[-1:] in (("price",), ("cost",), ("fee",)):
        return node.words, None
    if unit and len(before) > 1 and before[-1] in _UNITS:
        return before[:-1], f"{_UNITS[before[-1]]}/{unit}"
    return (words, unit) if unit and words and before == words else (node.words, None)


def is_date(text: str) -> bool:
    try:
        return bool(_ISO_DATE.fullmatch(text) and date.fromisoformat(f"{text[:10]}-01"[:10]))
    except ValueError:
        return False


def is_long_text(text: str) -> bool:
    return "\n" in text or (len(text) > SHORT_TEXT and " " in text)


def text_traits(text: str) -> tuple[bool, ...]:
    """The traits of a text that the rules here look at. If none changes, nor does its view."""
    is_link = len(text) < 2000 and _LINK.fullmatch(text)
    is_constant = len(text) <= SHORT_TEXT and _CONSTANT.fullmatch(text)
    found = (
        text,
        is_link,
        is_constant,
        _has_tone(text),
        _HEX.fullmatch(text),
        _PICTURE.match(text),
        _DECIMAL.fullmatch(text),
    )
    starts = (text.startswith(start) for start in ("https://", "data:"))
    kinds = (is_date(text), is_currency(text), "\n" in text, len(text) > SHORT_TEXT)
    return (*map(bool, found), *starts, *kinds)


def is_currency(value: object) -> bool:
    return isinstance(value, str) and len(value) == 3 and value.isascii() and value.isalpha()


def _is_money(node: Node) -> bool:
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
    return node.ends_on(CURRENCIES) or (node.named(_MONEY) and not node.has_word(_COUNTS))


def _are_small(samples: list[Any]) -> bool:
    return bool(samples) and all(isinstance(one, int) and abs(one) < 100 for one in samples)


def _could_be_amounts(node: Node) -> bool:
    has_unit = node.parent and node.parent.field_named("units?|uom")
    if node.type != "number" or node.schema.is_integer or has_unit:
        return False
    is_counted = node.has_word(f"{_COUNTS}|number|num|months|weeks|percent|pct|rate|ratio|share")
    return not is_counted and any(one % 1 or abs(one) >= 100 for one in node.samples)


def _is_decimal_amount(node: Node) -> bool:
    """Pydantic writes a Decimal as a string."""
    if node.type != "string" or not _is_money(node):
        return False
    return all(_DECIMAL.fullmatch(text) for text in node.samples) and bool(node.samples)


def _number_view(node: Node) -> Json:
    numbers = [sample for sample in node.samples if not isinstance(sample, str)]
    maximum = node.schema.get("maximum")
    is_unix_time = all(1e9 <= number < 3e9 or 1e12 <= number < 3e12 for number in numbers)
    if numbers and is_unix_time and node.named(_MOMENTS):
        return {"as": "date"}
    are_years = node.ends_on(_YEARS) and all(1000 <= number < 2200 for number in numbers)
    # `lastYear` and `visitsPerYear` may hold amounts.
    is_yearly = node.named(".*(last|this|next|prior|previous|per) year") and any(
        not 1900 <= number < 2200 for number in numbers
    )
    if (node.ends_on(IDENTIFYING_NAMES) and not is_yearly) or (numbers and are_years):
        return {"as": "text"}
    if node.has_word("progress|completion") or node.named("percent( complete| done)?"):
        return progress_view(node)
    is_share = bool(numbers) and all(0 <= number <= 1 for number in numbers)
    if is_share and node.ends_on("confidence|probability|chance|likelihood"):
        return progress_view(node)
    if node.ends_on("rating|stars") and maximum in (3, 4, 5):
        return {"as": "rating", "max": maximum}
    if node.ends_on("cents|pence") and is_one_of(
        _MONEY, " ".join(node.words[:-1]).removesuffix(" in")
    ):
        return {"as": "money", "cents": True}
    if _is_money(node):
        view: Json = {"as": "money"}
        if named := re.search(rf"\b({CURRENCIES})\b", f"{node.name} {node.description}".lower()):
            view["currency"] = named[1].upper()
        are_whole = numbers and all(isinstance(number, int) for number in numbers)
        is_large_figure = are_whole and node.depth <= 1 and min(map(abs, numbers)) >= 1000
        if node.schema.is_integer or is_large_figure:
            return view | {"decimals": 0}
        # One column is written one way, even where no currency says how.
        has_cents = any("." in str(one) for one in node.samples)
        return view | ({"decimals": 2} if len(node.samples) > 1 and has_cents else {})
    view = {"as": "number"}
    if unit := split_unit(node)[1] or _unit_in_description(node):
        view["unit"] = unit
    # A `deltaE` or a `variance` is a measurement, and its sign does not say whether it is good.
    is_change = node.has_word("change|delta|growth") and not node.named(_DIFFERENCES)
    return view | ({"signed": True} if is_change else {})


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


def _unit_in_description(node: Node) -> str | None:
    if node.named("percent|percentage|pct|humidity"):
        return "%"
    if node.named("bytes( (?!per).*)?"):
        return "bytes"
    if node.ends_on("chance|probability") and 1 < max(node.samples, default=0) <= 100:
        return "%"
    said = re.findall(r"(?:\bin (?:degrees )?|\()(°[CF]|%|km/h|m/s|\w+)", node.description)
    units = (_UNITS.get(word.lower()) if word.isalpha() else word for word in said)
    return next((unit for unit in units if unit and not unit.isdecimal()), None)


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
    if node.ends_on(LONG_TEXT_NAMES) or (is_long and not is_literal):
        is_document = node.depth == 1 and is_long and is_plainly_markdown(texts[0])
        return "document" if is_document else "prose"
    # A `type` such as `yellow_card` is one of a program's constants, which a badge spells out.
    is_constant = node.ends_on("type|kind|mode|method") and any(map(_CONSTANT.fullmatch, texts))
    is_verdict = node.ends_on(_VERDICTS) and any(map(_has_tone, texts))
    is_status = node.named(_STATUSES) or is_constant or is_verdict
    return "badge" if is_status and max(map(len, texts)) <= 24 else "text"


def _has_tone(text: str) -> bool:
    return len(text) <= SHORT_TEXT and meaning_of(text, "tones") is not None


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
    return (
        "link" if node.ends_on("url|link|email") else "badge" if node.named(_STATUSES) else "text"
    )
