"""Picks the props that are shown as a card's title, subtitle, status, alerts or body text.

For a card with no title, it makes a heading from the agent's intent.
"""

import re

from ...documents import Json
from ..nodes import Node

LONGEST_HEADING = 80
_ALERTS = {"notice": "info", "error": "error", "warning": "warning", "success": "success"}
_ALERTS["alert"] = "warning"
_WARNINGS = "(.* )?(alerts?|warnings?)|cautions?|(risk|safety|red) flags?"
_BODY_TEXT_NAMES = (
    "body|text|content|markdown|message|description|summary|intro|prompt|question|reply"
)
# An intent is often written as an order to the server, such as "Show the user a board".
# Two words, such as "Display settings", are already a name.
_IMPERATIVE_OPENING = re.compile(
    r"^(?:(?:show|display|present|render|give)s? (?!\w+$)"
    r"(?:(?:the|a) (?:user|person|customer) |me |them )?"
    r"(?:an? |the |their )?|(?:let|ask|help|allow)s? (?:the|a) \w+ (?:to )?)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"(?<=\w{3})[.!](?:\s(?!\d)|$)|(?<=\w{3}\?)\s|\n|,? (?:so (?:that|the|they)|and let) "
)
_CLAUSE_END = re.compile(
    r"[,;:] | [-\u2013\u2014] | \(| (?:so|and let|where|with|to let|that|which) "
)


def place_headings(root: Node, views: Json, hints: Json) -> None:
    has_title = any(view["as"] == "title" for view in views.values())
    for key, node in root.fields.items():
        view, is_text = views[key], node.type == "string"
        if key in hints.get("props", {}) or view["as"] in ("hidden", "secret"):
            continue
        if is_text and node.named("title|heading|headline") and not has_title:
            views[key], has_title = {"as": _place_of_title(node, hints.get("title"))}, True
        elif is_text and node.named("subtitle"):
            views[key] = {"as": "subtitle"}
        elif node.named("status") and view["as"] == "badge":
            view["as"] = "status"
        elif tone := _tone_of_alert(node, view):
            views[key] = {"as": "alert", "tone": tone} | ({} if is_text else {"item": view})
        elif (
            node.named(_BODY_TEXT_NAMES) and view["as"] in ("prose", "document") and not node.title
        ):
            view["label"] = ""


def _tone_of_alert(prop: Node, view: Json) -> str | None:
    if prop.name in _ALERTS:
        return None if prop.type in ("boolean", "number") else _ALERTS[prop.name]
    # Without its label, only a sentence says what it warns of.
    texts = prop.single.samples if prop.single.type == "string" else []
    are_sentences = bool(texts) and all(text.count(" ") > 2 for text in texts)
    is_plain = view["as"] in ("text", "prose", "bullets", "tags")
    return "warning" if are_sentences and is_plain and prop.named(_WARNINGS) else None


def _place_of_title(prop: Node, hinted: str | None) -> str:
    if hinted is None or prop.samples == [hinted]:
        return "title"
    return "subtitle" if hinted else "hidden"


def heading_from(intent: str) -> str:
    """The opening words of the intent, for a card that has no title."""
    text = _IMPERATIVE_OPENING.sub("", _SENTENCE_END.split(intent.strip(), maxsplit=1)[0])
    if len(text) > LONGEST_HEADING * 0.75:
        text = _CLAUSE_END.split(text, maxsplit=1)[0]
    if len(text) > LONGEST_HEADING:
        text = text[:LONGEST_HEADING].rsplit(" ", 1)[0] + "…"
    return text[:1].upper() + text[1:]
