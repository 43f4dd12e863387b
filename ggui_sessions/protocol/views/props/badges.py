"""Chooses which values are drawn as badges, and which of them keep the colour of their word."""

import re

from ...documents import Json
from ..nodes import Node
from ..words import (
    key_of,
    meaning_of,
    value_label,
)

LONGEST_STATUS = 80
_PROBLEM_WORDS = "over|overdue|late|failed|blocked|cancell?ed|flagged|expired|error|breached"
_PROBLEM_WORDS += "|rush|urgent|conflicts?|clash(es)?|suspended|damaged|missing|abnormal"
_PROBLEM_WORDS += "|exceeds?|exceeded|exceedance|breach|violation|overweight|overloaded|faulty"
STATUSES = "(.* )?(status|state|priority|severity|level|stage|risk|health|urgency)|tag|category"
VERDICTS = "result|outcome|verdict|decision|attendance|availability|impact"
CONSTANT = re.compile(r"[a-z]+(_[a-z]+)+")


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
        view["tones"] = {value: "neutral" for value, _ in options if has_tone(key_of(value))}
    return {key: value for key, value in view.items() if value}


def _is_enum_of_statuses(node: Node) -> bool:
    """By its name, or by most of its values: the `late` of `early|late|night` is no warning."""
    toned = [has_tone(key_of(value)) for value, _ in node.schema.options[:200]]
    return node.named(STATUSES) or node.ends_on(VERDICTS) or 2 * sum(toned) > len(toned)


def has_tone(text: str) -> bool:
    return len(text) <= LONGEST_STATUS and meaning_of(text, "tones") is not None
