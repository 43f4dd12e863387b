"""Writes out a review's tool calls and a team's progress, from the view that the server sends."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views.hidden_characters import MARK

from .text import plain, server_sentence

TONE_COLORS = {"positive": "green", "negative": "red"}
MAX_HIGHLIGHTED = 20_000


def draw_call(call: Json) -> RenderableType:
    """Every argument in full: a long one wraps, and is never cut."""
    heading = marked(call["name"], "bold")
    decision = call.get("decision", {})
    if decision and not (call.get("choices") and decision["type"] == "approve"):
        heading.append(f"  {decision['label']}", TONE_COLORS.get(decision["tone"], "yellow"))
    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(style="dim", overflow="fold", max_width=24)
    table.add_column(overflow="fold")
    for field in call["fields"]:
        if "was" in field:
            table.add_row(marked(field["name"]), _look(field["was"], Text("Before: ", "red")))
            table.add_row("", _look(field, Text("After: ", "green")))
        else:
            table.add_row(marked(field["name"]), _look(field, Text()))
    about = [*call.get("notes", ()), *filter(None, [call.get("description")] * ("shown" in call))]
    return Group(
        heading,
        *(marked(line, "dim italic") for line in about),
        Padding(table if call["fields"] else Text("No arguments", "dim"), (0, 0, 0, 2)),
        *([marked(f"“{decision['message']}”")] if "message" in decision else []),
    )


def draw_trail(view: Json) -> Text:
    """Who has agreed so far and each escalation, then what is still needed."""
    lines = [
        step["text"] + (f": {step['reason']}" if "reason" in step else "")
        for step in view.get("trail", ())
    ]
    return server_sentence("\n".join([*lines, view.get("progress", "")]).strip())


def draw_news(view: Json) -> Text:
    """The latest approval or escalation."""
    return server_sentence(view["trail"][-1]["text"])


def marked(text: str, style: str = "") -> Text:
    return _marking(plain(text, style))


def _look(look: Json, side: Text) -> Text:
    text = plain(look["text"], "cyan" if look["as"] == "value" else "")
    if "language" in look and len(text) <= MAX_HIGHLIGHTED:
        # Only the colours are taken, since a lexer may trim the text.
        coloured = Syntax("", look["language"], theme="ansi_dark").highlight(text.plain)
        text.spans = coloured.spans if coloured.plain.startswith(text.plain) else []
    notes = plain(" · ".join(look["notes"]), "dim italic")
    return side + Text("\n").join(part for part in (_marking(text), notes) if part)


def _marking(text: Text) -> Text:
    text.highlight_regex(MARK, "reverse yellow")
    return text
