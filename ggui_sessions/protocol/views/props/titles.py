"""Finds the field by which people would call each row of a list."""

import re
from datetime import datetime
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from ..nodes import Node
from .ids import CODES, ID_WORDS, is_internal, is_mentioned, is_painted_on

if TYPE_CHECKING:
    from .tables import Table

LONGEST_TITLE = 60
_MEASURE = re.compile(r"[\d.,]+ ?\S{1,5}")
_DECIMAL = re.compile(r"[<>]?\d+\.\d+")
_CODE = re.compile(r"\S*\d\S*")
CLOCK = re.compile(r"\d\d?:\d\d.{0,9}")
_PLACE_CODE = re.compile(r"[A-Z]{1,2}-?\d{1,3}|\d{1,3}[A-Z]")
_TITLES = "title|name|label|subject|headline|(display|full) name"
_ATTRIBUTES = (
    "type|kind|class|category|group|size|colou?r|owner|assignee|attendant|server|by|arrival|arrived"
    "|time|eta|table"
)
_VERSIONS = "current|proposed|previous|before|after|old|new|was|now"
_SECOND_TITLES = ".* (name|title)|text|task|item|summary|question|prompt|event|path|file|filename"
# A booking is known by whom or what it is for, whatever its number.
_PARTIES = (
    "(.* )?(customer|client|patient|guest|tenant|student|member|applicant|employee|person|author"
    "|company|vendor|supplier|merchant|payee|party|product|dish|service|description|address|body)"
)


def title_of(table: "Table") -> str | None:
    """Words that many rows share give way to a time or a number."""
    wording = table.fields.get(table.wording or "")
    count = len(table.row.samples)
    if "title" not in table.hint and has_spoken_id(table) and not _has_name(table, _PARTIES):
        return table.id
    if wording and is_internal(wording) and "title" not in table.hint:
        return table.find(kinds="date|time") or table.wording
    if "title" in table.hint or not wording or wording.named(_TITLES):
        return table.wording
    first = next(iter(table.fields.values()))
    # A slot is chosen by its time, whatever else is said about it.
    start = table.find("starts?( at| time)?", "date") if "slot" in table.nouns else None
    if start and table.fields[start].never_repeats:
        return start
    if _is_series_of_times(first) and table.find(kinds="number") and not table.find(kinds="money"):
        return first.key
    if (
        table.id == first.key
        and first.never_repeats
        and not is_internal(first)
        and _is_shared_code(wording)
    ):
        return first.key
    if count < 4 or 2 * _count_distinct(wording) > count:
        return table.wording
    own = [key for key in table.find_all() if _count_distinct(table.fields[key]) == count]
    quoted_ids = (key for key in own if key == table.id and not is_internal(table.fields[key]))
    return next(chain((key for key in own if _is_label(table, key)), quoted_ids), table.wording)


def has_spoken_id(table: "Table") -> bool:
    """Whether people call the rows by an id that looks made for a program, as they do tram 217."""
    ids = table.fields.get(table.id or "")
    if not ids or ids.is_secret or not is_internal(ids):
        return False
    is_hidden = table.hint.get("fields", {}).get(ids.key, {}).get("as") == "hidden"
    if is_hidden or ids.key not in (table.hint.get("show") or [ids.key]):
        return False
    # The name "Row 7" already says its row's id.
    rows = (row for row in table.row.samples if isinstance(row, dict))
    if table.wording != ids.key and any(
        str(row.get(ids.key)) in re.findall(r"\w+", str(row.get(table.wording))) for row in rows
    ):
        return False
    if is_mentioned(ids, {*table.nouns, *ids.words[:-1]}, table.card.sentences):
        return True
    return is_painted_on(ids) and not _has_name(table)


def _has_name(table: "Table", *further: str) -> bool:
    wording = table.fields.get(table.wording or "")
    names = [_TITLES, _SECOND_TITLES, *filter(str.isalpha, table.nouns), *further]
    return bool(wording and wording.named("|".join(names)))


def _is_label(table: "Table", key: str) -> bool:
    """Whether people call a row by it, as they do by a slot's time or a seat's `B7`."""
    field = table.fields[key]
    if not field.is_scalar:
        return False
    is_number = field.named(
        "|".join(["number|no", *(f"{n}( number| no)?" for n in table.nouns if n.isalpha())])
    )
    patterns = [CLOCK, _PLACE_CODE] if key == table.id else [CLOCK]
    return is_number or any(all(p.fullmatch(str(one)) for one in field.samples) for p in patterns)


def wording_of(table: "Table") -> str | None:
    if "title" in table.hint:
        return str(table.hint["title"])
    if table.has_bare_values:
        is_text = table.fields["value"].type == "string" and not table.is_secret("value")
        return "value" if is_text else "name"
    texts = [
        key for key in table.find_all(kinds="text|prose") if table.fields[key].type != "number"
    ]
    worded = [key for key in texts if not table.fields[key].ends_on(f"{ID_WORDS}|currency|unit")]
    # "500 mg" under `dose` does not name a row of `doses`.
    worded = [key for key in worded if not _is_measure(table.fields[key])]
    present = [k for k in worded if 2 * len(table.fields[k].samples) >= len(table.row.samples)]
    worded = present or worded
    # A value before or after a change names no row.
    worded = [key for key in worded if not table.fields[key].named(_VERSIONS)] or worded
    # Nor does a whole letter, if the row says whom it is from.
    if sender := table.find("from|author|sender", "text"):
        worded = [key for key in worded if key == sender or _is_brief(table.fields[key])]
    for names in (_TITLES, "|".join(filter(str.isalpha, table.nouns)), _SECOND_TITLES):
        if named := next((key for key in worded if table.fields[key].named(names)), None):
            return named
    others = [key for key in worded if key != table.id and not table.fields[key].named(CODES)]
    short = [key for key in others if _is_short(table, table.fields[key])]
    # A room is called by its number, and not by its type or by who looks after it.
    first = next(iter(table.fields.values()), None)
    is_key = first and (first.key == table.id or first.name in table.nouns)
    is_known_by = first and is_key and first.never_repeats and not is_internal(first)
    are_attributes = short and all(table.fields[key].ends_on(_ATTRIBUTES) for key in short)
    if first and is_known_by and are_attributes and not first.is_secret:
        return first.key
    short.sort(key=lambda key: _unfitness_as_title(table.fields[key]))
    # Nor is a bed that is marked `212-B` called by a `roommate`, whom only some beds have.
    is_partial = short and len(table.fields[short[0]].samples) < len(table.row.samples)
    if first and is_partial and is_known_by and first.key == table.id and not first.is_secret:
        return first.key
    return next(iter(short or others or worded), None) or table.find(kinds="link") or table.id


def _is_short(table: "Table", field: Node) -> bool:
    """A `description` is drawn as a passage, but a bank line's is brief enough for a title."""
    is_description = field.named("description") and bool(field.samples)
    return table.kind_of(field) == "text" or (is_description and _is_brief(field))


def _is_brief(field: Node) -> bool:
    return all(len(str(one)) <= LONGEST_TITLE for one in field.samples)


def _count_distinct(field: Node) -> int:
    return len(set(map(str, field.samples)))


def _is_series_of_times(field: Node) -> bool:
    """Whether it has a row for each day or hour, as a forecast has, and not for each event."""
    try:
        times = [datetime.fromisoformat(one) for one in field.samples]
        gaps = {later - earlier for earlier, later in pairwise(times)}
    except (TypeError, ValueError):
        return False
    return len(times) > 2 and len(gaps) == 1 and all(gaps) and not field.is_secret


def _unfitness_as_title(field: Node) -> tuple[bool, int, bool]:
    """A row is better named by words of its own than by a code, or by what others may share."""
    return _holds_codes(field), -_count_distinct(field), field.ends_on(_ATTRIBUTES)


def _holds_codes(field: Node) -> bool:
    return all(_CODE.fullmatch(str(one)) for one in field.samples)


def _is_shared_code(field: Node) -> bool:
    return _holds_codes(field) and not field.never_repeats


def _is_measure(field: Node) -> bool:
    """A column of results is one, even if some of them are words such as "Absent"."""
    texts = [str(one) for one in field.samples]
    are_decimals = 2 * sum(bool(_DECIMAL.fullmatch(text)) for text in texts) > len(texts)
    return are_decimals or (bool(texts) and all(map(_MEASURE.fullmatch, texts)))
