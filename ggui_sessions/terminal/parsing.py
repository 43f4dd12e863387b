"""Parses the numbers, dates, times and JSON that people type. They see each `ValueError`."""

import json
import locale
import os
import re
import unicodedata
from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from ggui_sessions.protocol.documents import check_json, load_json
from ggui_sessions.protocol.errors import GguiError

MAX_DEPTH = 64
GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]\d*)?")
DECIMAL = re.compile(r"-?(\d{1,300}\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
RELATIVE_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
FILLER_WORDS = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
CLOCK = re.compile(
    r"(\d{1,2})(?:[:.h]?(\d\d)(?::(\d\d)(\.\d{1,6})?)?)?"
    r" ?(?:([ap])\.?m\.?)? ?(z|utc|[+-]\d\d:?\d\d)?"
)


def read_digits(typed: str, *, whole: bool = False) -> str:
    """Remove thousands separators, and write the decimal separator as a point."""
    text = re.sub(r"^[\u2212\u2013-] ?", "-", _normalize(typed).removeprefix("+"))
    text = re.sub(r"(?<=\d)[ '\u2019_](?=\d{3}(?!\d))", "", text)
    if grouped := GROUPED.fullmatch(text):
        mark, lone = grouped[1], len(re.findall("[.,]", text)) == 1
        if whole or not lone:
            text = text.replace(mark, "")
        elif mark != (local := locale.localeconv()["decimal_point"]):
            either = f"{text.replace(mark, '')} or {text.replace(mark, str(local))}"
            raise ValueError(f"This could mean two things. Write {either}.")
    if not DECIMAL.fullmatch(text := text.replace(",", ".")):
        raise ValueError("Enter a whole number." if whole else "Enter a number, such as 12.5.")
    return re.sub(r"\.(?!\d)", "", re.sub(r"(?<!\d)\.", "0.", text))


def read_number(typed: str, *, whole: bool = False) -> int | float:
    exact = Decimal(read_digits(typed, whole=whole))
    if exact == exact.to_integral_value():
        return int(exact)
    if whole:
        raise ValueError("Enter a whole number.")
    if not _fits_a_double(str(exact)):
        raise ValueError("This has too many digits to send exactly. Round it to 15.")
    return float(exact)


def read_date(typed: str) -> str:
    text = _normalize(typed)
    if text in RELATIVE_DAYS:
        return (datetime.now().astimezone().date() + timedelta(RELATIVE_DAYS[text])).isoformat()
    parts = re.findall(r"\d+|[^\W\d]+", FILLER_WORDS.sub("", text))
    if not any(len(part) == 4 and part.isdecimal() for part in parts) or len(parts) != 3:
        raise ValueError("Enter a date with its whole year, such as 2030-01-31 or 31 Jan 2030.")
    if len(parts[0]) == 4 and parts[0].isdecimal():
        layouts: tuple[str, ...] = ("%Y %m %d", "%Y %b %d", "%Y %B %d")
    else:  # A date with dots puts the day first. Any other may put the month first.
        layouts = (*NAMED_MONTHS, "%d %m %Y", *(() if "." in text else ("%m %d %Y",)))
    words = " ".join("sep" if part == "sept" else part for part in parts)
    days = sorted({day for layout in layouts if (day := _day(words, layout))})
    if not days:
        unknown = [word for word in words.split() if word.isalpha() and not _is_month(word)]
        cause = f'"{unknown[0]}" is no month in English' if unknown else "There is no such day"
        raise ValueError(f"{cause}. Enter a date such as 2030-01-31.")
    if len(days) > 1:
        raise ValueError(f"This could mean two days. Write {days[0]} or {days[1]}.")
    return days[0].isoformat()


def read_time(typed: str, *, zoned: bool, day: str | None = None) -> str:
    """Parse a time. With `zoned`, a missing offset becomes this machine's offset on that day."""
    problem = ValueError("Enter a time, such as 09:30 or 9:30 pm.")
    if not (found := CLOCK.fullmatch(_normalize(typed))):
        raise problem
    hour, half, zone = int(found[1]), found[5], (found[6] or "").replace("utc", "z").upper()
    if half and not 1 <= hour <= 12:
        raise problem
    hour = hour % 12 + 12 * (half == "p") if half else hour
    clock = f"{hour:02}:{found[2] or '00'}:{found[3] or '00'}{found[4] or ''}"
    try:
        moment = datetime.combine(
            date.fromisoformat(day or read_date("today")), time.fromisoformat(clock + zone)
        )
        local = moment.astimezone() if zoned and not zone else moment
    except (ValueError, OverflowError):
        raise problem from None
    if day and local.time() != moment.time():
        raise ValueError(f"{clock[:5]} does not exist on that day, because the clocks go forward.")
    moment = moment.replace(tzinfo=local.tzinfo)
    return moment.isoformat().partition("T")[2].replace("+00:00", "Z")


def read_date_time(typed: str, *, zoned: bool) -> str:
    if _normalize(typed) == "now":
        now = datetime.now().astimezone()
        return (now if zoned else now.replace(tzinfo=None)).isoformat(timespec="seconds")
    found = re.fullmatch(
        r"(.*?\d{4}-\d\d?-\d\d?|\d{4}[./]\d\d?[./]\d\d?|.*?\d{4}|[a-z]+)(?:t|,? at |,? )(.+)",
        _normalize(typed),
    )
    if not found:
        raise ValueError("Enter a date and a time, such as 2030-01-31 09:30, or now.")
    day = read_date(found[1])
    return f"{day}T{read_time(found[2], zoned=zoned, day=day)}"


def read_json(typed: str) -> Any:
    try:
        check_json(value := load_json(typed), name="This", max_depth=MAX_DEPTH)
    except GguiError as error:
        raise ValueError(error.message) from None
    json.loads(typed, parse_float=_refuse_inexact, object_pairs_hook=_refuse_repeats)
    return value


def read_json_or_text(typed: str) -> Any:
    try:
        return read_json(typed)
    except ValueError:
        if typed.lstrip().startswith(("{", "[")):
            raise
        return typed


def write_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def write_number(value: float | str) -> str:
    return str(value).replace(".", str(locale.localeconv()["decimal_point"]))


def _fits_a_double(digits: str) -> bool:
    return Decimal(repr(float(digits))) == Decimal(digits)


def _refuse_inexact(digits: str) -> None:
    if not _fits_a_double(digits):
        raise ValueError(f"{digits} has too many digits to send exactly.")


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f'The key "{key}" is used twice.')


def _normalize(typed: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _is_month(word: str) -> bool:
    return bool(_day(word, "%b") or _day(word, "%B"))


def _day(words: str, layout: str) -> date | None:
    try:
        return datetime.strptime(words, layout).date()  # noqa: DTZ007
    except ValueError:
        return None


def read_path(text: str) -> Path:
    """A file that is dropped on a terminal is typed in quotes, or with its spaces escaped."""
    text = text.strip()
    if not os.path.lexists(text):
        quoted = re.fullmatch(r"""(['"])(.*)\1""", text)
        text = quoted[2] if quoted else re.sub(r"\\([ '\"()&;\[\]])", r"\1", text)
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path raises for `~nobody`.)
