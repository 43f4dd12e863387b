"""Pairs a value with its view (how the server says to show it), and formats it as text."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from rich.text import Text

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.files import describe_size, is_reference
from ggui_sessions.protocol.views import rows_of, value_at
from ggui_sessions.protocol.views.rows import PARENT
from ggui_sessions.protocol.views.words import is_nothing, key_of, plain_words, tone_of, value_label

from .text import one_line, plain

TEXT_VIEW: Json = {"as": "text"}
MASK = "••••••"
BAR_WIDTH = 20
COLOURS = {"info": "cyan", "success": "green", "warning": "yellow", "error": "red"}
_DECIMAL = re.compile(r"-?\d{1,400}(\.\d{1,400})?", re.ASCII)
_DATA_URL = re.compile(r"data:([\w.+/-]*)[^,]{0,200},")


@dataclass(frozen=True)
class DisplayValue:
    view: Json
    value: Any
    props: Json = field(default_factory=dict)
    key: str = ""
    holder: Any = None  # This is the enclosing object, which may hold a unit or a currency.

    @property
    def kind(self) -> str:
        return str(self.view.get("as", "text"))

    @property
    def label(self) -> str:
        return str(self.view.get("label", plain_words(self.key.removeprefix(f"{PARENT}."))))

    @property
    def is_empty(self) -> bool:
        return self.kind == "hidden" or self.value in (None, "", [], {})

    def at(self, path: str | None) -> "DisplayValue":
        """Return the field at a dotted path. Anything inside a secret is a secret too."""
        view = self.view
        for key in [path] if path in view.get("fields", {}) else (path or "").split("."):
            if view.get("as") != "secret":
                view = view.get("fields", {}).get(key, TEXT_VIEW)
        return DisplayValue(view, value_at(self.value, path), self.props, path or "", self.value)

    def role(self, name: str) -> "DisplayValue":
        """Return the field of a row that the view gives this role, such as `title`."""
        part = self.at(self.view.get(name))
        return replace(part, view=TEXT_VIEW) if part.kind == "hidden" else part

    def fields(self, *but_roles: str) -> list["DisplayValue"]:
        """Return the visible fields in the view's order, except those with these roles."""
        taken = [PARENT, *(self.view.get(role) for role in but_roles)]
        keys = self.view.get("fields", {}) | self.value
        parts = [self.at(key) for key in keys if key in self.value and key not in taken]
        # A terminal has no headings between rows, so each row names its group.
        if (group := self.view.get("group", "")).startswith(PARENT):
            parts.append(self.at(group))
        return [part for part in parts if part.kind != "hidden"]

    def items(self) -> list["DisplayValue"]:
        view = self.view.get("item", self.view if "fields" in self.view else TEXT_VIEW)
        return [replace(self, view=view, value=item) for item in self.value]

    def rows(self) -> list["DisplayValue"]:
        view = self.view | {"as": "record"}
        rows = rows_of(self.view, self.value, self.props)
        return [DisplayValue(view, row, self.props) for row in rows]

    @property
    def number(self) -> Decimal | None:
        is_number = type(self.value) in (int, float) or _DECIMAL.fullmatch(str(self.value))
        return Decimal(str(self.value)) if is_number and self.kind != "secret" else None

    @property
    def text(self) -> Text:
        """The value formatted as its view says, or unformatted if it does not fit the view."""
        view, value = self.view, self.value
        if self.is_empty:
            return Text()
        if self.kind == "secret":
            return Text(MASK)
        if isinstance(value, list):
            return self._marked(Text(", ").join(item.text for item in self.items()))
        if is_reference(value):
            facts = f" ({describe_size(value['size'])}; F4 saves)"
            return Text.assemble(one_line(value["name"]), (facts, "dim"))
        if isinstance(value, dict):
            title = self.role("title")
            return title.text or Text(", ").join(one.labelled for one in self.fields())
        if isinstance(value, bool) or self.kind in ("badge", "status"):
            tone = view.get("tones", {}).get(key_of(value)) or tone_of(value)
            label = view.get("labels", {}).get(key_of(value)) or value_label(value)
            return plain(label, COLOURS.get(view.get("tone") or tone or "", ""))
        written = _WRITERS[self.kind](self) if self.kind in _WRITERS else None
        return self._marked(written or plain(key_of(value)))

    def _marked(self, text: Text) -> Text:
        """Colour a value that is no badge, if its view says that it is bad news."""
        view, is_list = self.view, isinstance(self.value, list)
        size = len(self.value) if is_list else self.number
        most = 0 if view.get("warn") == "positive" else self._bound("warnAbove")
        least = 0 if view.get("warn") == "negative" else self._bound("warnBelow")
        tone = view.get("tones", {}).get(text.plain)
        if view.get("warn") == "any" and not is_nothing(text.plain):
            tone = "warning"
        for low, high in ((most, size), (size, least)):
            tone = "error" if low is not None and high is not None and low < high else tone
        if tone in COLOURS:
            text.stylize(f"bold {COLOURS[tone]}")
        return text

    def _bound(self, option: str) -> Decimal | None:
        if not (path := self.view.get(option)):
            return None
        near = value_at(self.holder, path)
        return replace(self, value=value_at(self.props, path) if near is None else near).number

    @property
    def labelled(self) -> Text:
        return Text.assemble(plain(f"{self.label} ", "dim"), self.text)

    def summary(self, *but_roles: str) -> Text:
        """Write a row's fields on one line, except those with these roles. Strings get no label."""
        parts = [one for one in self.fields(*but_roles) if not one.is_empty]
        texts = (one.text if isinstance(one.value, str) else one.labelled for one in parts)
        return Text(" · ").join(texts)


def parse_datetime(value: Any) -> datetime | None:
    """Parse ISO text or Unix time into local time. A time with no offset stays naive."""
    with suppress(ValueError, OverflowError, OSError):
        if type(value) in (int, float) and value >= 1e8:
            return datetime.fromtimestamp(value / (1 if value < 1e11 else 1000)).astimezone()
        if isinstance(value, str) and value[4:5] == "-":
            moment = datetime.fromisoformat(value)
            return moment.astimezone() if moment.tzinfo else moment
    return None


def _number(shown: DisplayValue) -> Text | None:
    view, number = shown.view, shown.number
    unit = view.get("unit") or value_at(shown.holder, view.get("unitFrom")) or ""
    if number is None:
        # A measurement such as "98/60" is no number, but it has a unit.
        return plain(f"{shown.value} {unit}") if unit and str(shown.value)[-1].isdigit() else None
    if abs(number.adjusted()) > 60:
        return None
    if larger := _in_larger_units(view, number):
        return Text(larger + _share_of_target(shown, number))
    if isinstance(shown.value, float):
        # Digits past the fifteenth are floating-point noise, so round them away.
        is_endless = len(number.as_tuple().digits) > 15
        number = (Decimal(f"{shown.value:.6f}") or number if is_endless else number).normalize()
    share = _share_of_target(shown, number)
    if view.get("percent"):
        number, unit = (100 * number).normalize(), "%"
    decimals = given = max(0, -int(number.as_tuple().exponent))
    if shown.kind == "money":  # An amount is never rounded.
        unit = view.get("currency") or value_at(shown.holder, view.get("currencyFrom")) or ""
        usual = 2 if given or unit not in ("", "JPY", "KRW") else 0
        decimals = max(given, view.get("decimals", usual))
    elif "decimals" in view:
        decimals = view["decimals"]
    else:
        decimals = max(given, view.get("minDecimals", 0))
    if number == 1 and not decimals and unit in ("days", "weeks", "months", "years"):
        unit = unit[:-1]
    sign = "+" if view.get("signed") and number > 0 else ""
    gap = " " if unit and str(unit)[0] not in "%°" else ""
    return plain(f"{sign}{number:,.{decimals}f}{gap}{unit}{share}")


def _in_larger_units(view: Json, number: Decimal) -> str | None:
    if not view.get("scaled") or view.get("signed") or not 60 <= number < 10**15:
        return None
    if view.get("unit") == "bytes":
        return describe_size(float(number))
    if view.get("unit") != "s":
        return None
    parts = {"d": number // 86_400, "h": number // 3600 % 24, "min": number // 60 % 60}
    parts["s"] = (number % 60).normalize()
    return " ".join(f"{count:f} {unit}" for unit, count in parts.items() if count)


def _share_of_target(shown: DisplayValue, number: Decimal) -> str:
    key = shown.view.get("of")
    target = replace(shown, value=value_at(shown.holder, key)).number
    if not (key and target and target > 0) or abs(target.adjusted()) > 60:
        return ""
    label = shown.view.get("ofLabel") or plain_words(key)
    label = label if label[1:2].isupper() else label[:1].lower() + label[1:]
    return f" ({_percent(number / target)} of {label})"


def _percent(share: Decimal) -> str:
    """A share that is close to none or all is not rounded to that."""
    gap = min(abs(share), abs(1 - share))
    if not 0 < gap < Decimal("0.01"):
        return f"{share:,.0%}"
    return f"{round(100 * share, min(-gap.adjusted() - 1, 10)).normalize():f}%"


def _progress(shown: DisplayValue) -> Text | None:
    if (number := shown.number) is None:
        return None
    share = number / Decimal(shown.view.get("max") or (1 if number <= 1 else 100))
    done = round(BAR_WIDTH * min(max(share, Decimal(0)), Decimal(1)))
    return Text.assemble(
        ("━" * done, "green"), ("─" * (BAR_WIDTH - done), "dim"), f" {_percent(share):>4}"
    )


def _rating(shown: DisplayValue) -> Text | None:
    most, number = int(shown.view.get("max", 5)), shown.number
    if number is None or not 0 <= number <= most <= 10:
        return None
    return Text.assemble((("★" * round(number)).ljust(most, "☆"), "yellow"), f" {shown.value}")


def _date(shown: DisplayValue) -> Text | None:
    with suppress(ValueError):
        return Text(f"{date.fromisoformat(f'{shown.value}-01'):%b %Y}")
    if not (moment := parse_datetime(shown.value)):
        return None
    is_whole_day = isinstance(shown.value, str) and len(shown.value) <= 10
    return Text(f"{moment.day} {moment:%b %Y}" + ("" if is_whole_day else f" {moment:%H:%M}"))


def _time(shown: DisplayValue) -> Text | None:
    today = datetime.now().astimezone().date()
    moment = parse_datetime(shown.value) or parse_datetime(f"{today}T{shown.value}")
    return Text(f"{moment:%H:%M}") if moment else None


def _duration(shown: DisplayValue) -> Text | None:
    found = re.fullmatch(
        r"P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?", str(shown.value)
    )
    parts = zip(found.groups() if found else (), ("d", "h", "min", "s"), strict=False)
    return Text(" ".join(f"{count} {unit}" for count, unit in parts if count))


def _file(shown: DisplayValue) -> Text | None:
    found = _DATA_URL.match(str(shown.value))
    return Text(f"File ({found[1] or 'unknown type'})") if found else None


def _lookup(shown: DisplayValue) -> Text | None:
    view = shown.view
    for row in rows_of({}, value_at(shown.props, view.get("in")), {}):
        if key_of(value_at(row, view.get("id"))) == key_of(shown.value):
            return DisplayValue(TEXT_VIEW, value_at(row, view.get("title"))).text
    return None


_WRITERS = {
    "number": _number,
    "money": _number,
    "progress": _progress,
    "rating": _rating,
    "date": _date,
    "time": _time,
    "duration": _duration,
    "image": _file,
    "file": _file,
    "lookup": _lookup,
}
