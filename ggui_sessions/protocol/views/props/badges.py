"""Chooses which values are drawn as badges, and which of them keep the colour of their word."""

import re
from collections.abc import Iterable

from ...documents import Json
from ..nodes import Node
from ..words import key_of, tone_of, value_label

LONGEST_BADGE = 24
STATUSES = "(.* )?(status|state|priority|severity|level|stage|risk|health|urgency)|tag|category"
CONSTANT = re.compile(r"[a-z]+(_[a-z]+)+")
_VERDICTS = "result|outcome|verdict|decision|attendance|availability|impact|flag"
# These are bad news as a flag, though they are no statuses.
_PROBLEMS = "over|cancell?ed|flagged|abnormal|missing|rush|conflicts|clashes|overweight"
_TESTS = "(is )?(pass|passed|ok|valid|compliant|healthy|legal|safe|balanced|meets( .*)?)"
_TESTS += "|(with)?in (limits?|spec|range|tolerance)"
# A No to one of these is no cause for concern.
_MERE_STATES = "done|complete|completed|finished|active|live|online|available|free|vacant|won"


def badge_view(node: Node) -> Json:
    """`options` gives the order in which a table sorts, and `labels` the names of bare codes."""
    options = node.schema.options[:200]
    values = [value for value, _ in options]
    labels = {key_of(value): name for value, name in options if name != value_label(value)}
    view: Json = {"as": "badge", "options": values, "labels": labels}
    if node.type == "boolean":
        view["tones"] = _tones_of_flag(node)
    # The `late` of `early|late|night` is no warning.
    elif not (node.named(STATUSES) or node.ends_on(_VERDICTS) or _are_statuses(values)):
        view["tones"] = {value: "neutral" for value in values if tone_of(value)}
    return {key: value for key, value in view.items() if value}


def is_badge(node: Node) -> bool:
    """Whether texts that have no enum are statuses, by their field's name or by their words."""
    texts: list[str] = node.samples
    # A `type` such as `yellow_card` is one of a program's constants, which a badge spells out.
    is_constant = node.ends_on("type|kind|mode|method") and any(map(CONSTANT.fullmatch, texts))
    is_verdict = node.ends_on(_VERDICTS) and any(map(tone_of, texts))
    is_plainly_one = not node.never_repeats and _are_statuses(texts)
    is_status = node.named(STATUSES) or is_constant or is_verdict or is_plainly_one
    return is_status and max(map(len, texts)) <= LONGEST_BADGE


def _tones_of_flag(flag: Node) -> Json:
    """A Yes is read as its field's name would be: `paid` is good news, and `fragile` is neither."""
    if flag.named(_TESTS):
        return {"false": "error"}
    tone = "error" if flag.has_word(_PROBLEMS) else tone_of(flag.name.removeprefix("is "))
    if tone == "success":
        return {} if flag.ends_on(_MERE_STATES) else {"false": "warning"}
    return {"true": tone or "info"}


def _are_statuses(values: Iterable[object]) -> bool:
    toned = [bool(tone_of(value)) for value in set(map(key_of, values))]
    return 2 * sum(toned) > len(toned)
