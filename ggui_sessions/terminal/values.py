"""Any value, drawn as its view says: facts in a grid, rows in a table, a document as Markdown."""

from dataclasses import replace

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ggui_sessions.protocol.views import LIST_VIEWS

from .abridging import Room
from .lists import DRAWINGS, grid_of, passage
from .shown import COLOURS, Shown
from .text import one_line, plain

ROOM = 25_000  # for each value, in characters
MOST_LEVELS = 5
LONGEST_FACT = 100
LONGEST_CELL = 45
COLUMNS_THAT_FIT = 8
MOST_COLUMNS = 30
CUT = "… The rest is too long for a terminal. A browser shows all of it."
NOTHING = Text("\u2013", "dim")


def drawing_of(shown: Shown) -> str | None:
    """The name of the drawing for a list of rows. Rows with an unknown view are a table."""
    value = shown.value
    if shown.kind in ("secret", "hidden") or (shown.kind == "figures" and isinstance(value, dict)):
        return None
    if shown.kind in LIST_VIEWS:
        return LIST_VIEWS[shown.kind].terminal
    are_rows = isinstance(value, list) and any(value) and all(isinstance(x, dict) for x in value)
    return "table" if are_rows and "item" not in shown.view else None


def title_of(card: Shown) -> str:
    titles = [one.text.plain for one in card.fields() if one.kind == "title"]
    return next(filter(None, titles), card.view.get("title", ""))


def draw(shown: Shown, characters: int = ROOM) -> RenderableType:
    room, value = Room(characters), shown.value
    if shown.kind == "chat" and isinstance(value, list):  # Its newest rows matter most.
        drawn = _draw(replace(shown, value=room.fit(value[::-1])[::-1]), 0)
        return Group(Text("…", "dim"), drawn) if room.was_cut else drawn
    drawn = _draw(replace(shown, value=room.fit(value)), 0)
    return Group(drawn, Text(CUT, "dim")) if room.was_cut else drawn


def sections(parts: list[Shown], characters: int = ROOM, depth: int = 0) -> list[RenderableType]:
    """Named values, in order. Neighbouring facts share a grid."""
    drawn: list[RenderableType] = []
    grid = None
    for part in parts:
        if part.kind in ("alert", "subtitle", "title") or not part.label:
            if part.is_empty:
                continue
        elif _is_fact(part):
            if grid is None:
                drawn.append(grid := grid_of([], gap=2))
            grid.add_row(plain(part.label, "dim"), part.text or NOTHING)
            continue
        grid, body = None, _draw(part, depth) if depth else draw(part, characters)
        if part.label and part.kind not in ("alert", "subtitle", "title"):
            indent = 2 * (isinstance(part.value, dict) and not drawing_of(part))
            body = Group(plain(part.label, "bold"), Padding(body, (0, 0, 0, indent)))
        drawn.append(body)
    return drawn


def alert_text(shown: Shown) -> Text:
    return replace(shown, view=shown.view.get("item", {})).text


def cells(rows: list[Shown]) -> tuple[list[Text], list[list[Text]]]:
    """Headings and rows. A column of numbers lines up on its decimal point."""
    present = dict.fromkeys(part.key for row in rows for part in row.fields())
    order = rows[0].view.get("fields", {}) | present if rows else {}
    columns = []
    for key in [key for key in order if key in present][:MOST_COLUMNS]:
        parts = [row.at(key) for row in rows]
        kind, view = parts[0].kind, parts[0].view
        written = [repr(part.value) for part in parts if isinstance(part.value, float)]
        decimals = max((len(text.partition(".")[2].rstrip("0")) for text in written), default=0)
        if kind == "number" and 0 < decimals <= 6 and not any("e" in text for text in written):
            parts = [replace(part, view={"decimals": decimals} | view) for part in parts]
        column = [one_line(parts[0].label, "bold"), *(one.text or NOTHING.copy() for one in parts)]
        for cell in column:
            cell.justify = "right" if kind in ("number", "money") else "left"
        columns.append(column)
    headings, *body = [list(row) for row in zip(*columns, strict=True)] or [[]]
    return headings, body


def _is_fact(shown: Shown) -> bool:
    """Whether it fits beside its label."""
    value = shown.value
    if shown.is_empty or shown.kind == "secret":
        return not (shown.kind == "board" and shown.view.get("columns"))
    if drawing_of(shown) or isinstance(value, dict) or shown.kind in ("document", "bullets"):
        return False
    if isinstance(value, list):
        return len(value) <= 20 and not any(isinstance(item, dict | list) for item in value)
    text = shown.text.plain
    is_marked_up = not isinstance(passage(shown), Text) if len(text) < LONGEST_FACT else True
    return "\n" not in text and not is_marked_up


def _draw(shown: Shown, depth: int) -> RenderableType:
    if shown.kind == "alert":
        text = Text.assemble("▌ ", alert_text(shown))
        text.style = COLOURS.get(shown.view.get("tone", "info"), "")
        return text
    if _is_fact(shown) or depth > MOST_LEVELS:
        return shown.text or NOTHING
    if name := drawing_of(shown):
        return DRAWINGS[name](shown) if name in DRAWINGS else _rows(shown, name, depth)
    if isinstance(shown.value, dict):
        return Group(*sections(shown.fields(), depth=depth + 1))
    if isinstance(shown.value, list):
        return grid_of([(Text("•"), _draw(item, depth + 1)) for item in shown.items()])
    return passage(shown)


def _rows(shown: Shown, drawing: str, depth: int) -> RenderableType:
    """Columns would break long texts and links into slivers, so such rows are a list."""
    rows = shown.rows()
    headings, body = cells(rows)
    longest = max((len(cell) for line in body for cell in line), default=0)
    is_flat = not any(drawing_of(part) for row in rows for part in row.fields())
    if drawing != "list" and is_flat and longest <= LONGEST_CELL:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
        for heading in headings:
            table.add_column(heading, overflow="fold")
        for line in body:
            table.add_row(*line)
        if len(headings) <= COLUMNS_THAT_FIT:
            return table
    return grid_of([(Text("•"), _entry(row, depth + 1)) for row in rows])


def _entry(row: Shown, depth: int) -> RenderableType:
    title, text = row.role("title").text, row.role("text")
    title.stylize("bold")
    lead = [title] if title else []
    if not text.is_empty and text.key != row.view.get("title"):
        return Group(*lead, passage(text), *sections(row.fields("title", "text"), depth=depth))
    return Group(*lead, *sections(row.fields("title"), depth=depth))
