"""Draws any value as its view says: short values in a grid, rows in a table, text as Markdown."""

from dataclasses import replace

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ggui_sessions.protocol.files import is_reference
from ggui_sessions.protocol.views import LIST_VIEWS

from .display import COLOURS, DisplayValue
from .lists import LIST_DRAWERS, draw_text, grid_of
from .text import one_line, plain
from .truncation import SizeBudget

MAX_CHARACTERS = 25_000  # The limit applies to each value.
MAX_DEPTH = 5
MAX_INLINE_LENGTH = 100
LONGEST_CELL = 45
COLUMNS_THAT_FIT = 8
MAX_COLUMNS = 30
TRUNCATION_NOTE = "… The rest is too long for a terminal. A browser shows all of it."
DASH = Text("\u2013", "dim")


def list_style(shown: DisplayValue) -> str | None:
    """Return the name of the style that draws this list of rows, or None if it is no such list."""
    value = shown.value
    if shown.kind in ("secret", "hidden") or (shown.kind == "figures" and isinstance(value, dict)):
        return None
    if shown.kind in LIST_VIEWS:
        return LIST_VIEWS[shown.kind].terminal
    are_rows = isinstance(value, list) and any(value) and all(isinstance(x, dict) for x in value)
    are_rows = are_rows and not all(map(is_reference, value))
    return "table" if are_rows and "item" not in shown.view else None


def title_of(card: DisplayValue) -> str:
    titles = [one.text.plain for one in card.fields() if one.kind == "title"]
    return next(filter(None, titles), card.view.get("title", ""))


def draw(shown: DisplayValue, characters: int = MAX_CHARACTERS) -> RenderableType:
    budget, value = SizeBudget(characters), shown.value
    if shown.kind == "chat" and isinstance(value, list):  # Truncate a chat at its oldest end.
        drawn = _draw(replace(shown, value=budget.fit(value[::-1])[::-1]), 0)
        return Group(Text("…", "dim"), drawn) if budget.was_cut else drawn
    drawn = _draw(replace(shown, value=budget.fit(value)), 0)
    return Group(drawn, Text(TRUNCATION_NOTE, "dim")) if budget.was_cut else drawn


def sections(
    parts: list[DisplayValue], characters: int = MAX_CHARACTERS, depth: int = 0
) -> list[RenderableType]:
    """Draw labelled values in order. Consecutive short ones share a grid."""
    drawn: list[RenderableType] = []
    grid = None
    for part in parts:
        if part.kind in ("alert", "subtitle", "title") or not part.label:
            if part.is_empty:
                continue
        elif _fits_beside_label(part):
            if grid is None:
                drawn.append(grid := grid_of([], gap=2))
            grid.add_row(plain(part.label, "dim"), part.text or DASH)
            continue
        grid, body = None, _draw(part, depth) if depth else draw(part, characters)
        if part.label and part.kind not in ("alert", "subtitle", "title"):
            indent = 2 * (isinstance(part.value, dict) and not list_style(part))
            body = Group(plain(part.label, "bold"), Padding(body, (0, 0, 0, indent)))
        drawn.append(body)
    return drawn


def alert_text(shown: DisplayValue) -> Text:
    return replace(shown, view=shown.view.get("item", {})).text


def cells(rows: list[DisplayValue]) -> tuple[list[Text], list[list[Text]]]:
    """Return a table's headings and rows. A column of numbers lines up on its decimal point."""
    present = dict.fromkeys(part.key for row in rows for part in row.fields())
    order = rows[0].view.get("fields", {}) | present if rows else {}
    columns = []
    for key in [key for key in order if key in present][:MAX_COLUMNS]:
        parts = [row.at(key) for row in rows]
        kind, view = parts[0].kind, parts[0].view
        written = [repr(part.value) for part in parts if isinstance(part.value, float)]
        decimals = max((len(text.partition(".")[2].rstrip("0")) for text in written), default=0)
        is_plain = kind == "number" and not view.get("percent")
        if is_plain and 0 < decimals <= 6 and not any("e" in text for text in written):
            parts = [replace(part, view={"decimals": decimals} | view) for part in parts]
        column = [one_line(parts[0].label, "bold"), *(one.text or DASH.copy() for one in parts)]
        for cell in column:
            cell.justify = "right" if kind in ("number", "money") else "left"
        columns.append(column)
    headings, *body = [list(row) for row in zip(*columns, strict=True)] or [[]]
    return headings, body


def _fits_beside_label(shown: DisplayValue) -> bool:
    """Whether the value is short and simple enough to go on one line."""
    value = shown.value
    if shown.is_empty or shown.kind == "secret" or is_reference(value):
        return not (shown.kind == "board" and shown.view.get("columns"))
    if list_style(shown) or isinstance(value, dict) or shown.kind in ("document", "bullets"):
        return False
    if isinstance(value, list):
        return len(value) <= 20 and not any(isinstance(item, dict | list) for item in value)
    text = shown.text.plain
    is_marked_up = not isinstance(draw_text(shown), Text) if len(text) < MAX_INLINE_LENGTH else True
    return "\n" not in text and not is_marked_up


def _draw(shown: DisplayValue, depth: int) -> RenderableType:
    if shown.kind == "alert":
        text = Text.assemble("▌ ", alert_text(shown))
        text.style = COLOURS.get(shown.view.get("tone", "info"), "")
        return text
    if _fits_beside_label(shown) or depth > MAX_DEPTH:
        return shown.text or DASH
    if name := list_style(shown):
        return LIST_DRAWERS[name](shown) if name in LIST_DRAWERS else _rows(shown, name, depth)
    if isinstance(shown.value, dict):
        return Group(*sections(shown.fields(), depth=depth + 1))
    if isinstance(shown.value, list):
        return grid_of([(Text("•"), _draw(item, depth + 1)) for item in shown.items()])
    return draw_text(shown)


def _rows(shown: DisplayValue, drawing: str, depth: int) -> RenderableType:
    """Draw rows as a table, or as a list if columns would be too narrow for their content."""
    rows = shown.rows()
    headings, body = cells(rows)
    longest = max((len(cell) for line in body for cell in line), default=0)
    is_flat = not any(list_style(part) for row in rows for part in row.fields())
    if drawing != "list" and is_flat and longest <= LONGEST_CELL:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
        for heading in headings:
            table.add_column(heading, overflow="fold")
        for line in body:
            table.add_row(*line)
        if len(headings) <= COLUMNS_THAT_FIT:
            return table
    return grid_of([(Text("•"), _entry(row, depth + 1)) for row in rows])


def _entry(row: DisplayValue, depth: int) -> RenderableType:
    title, text = row.role("title").text, row.role("text")
    title.stylize("bold")
    lead = [title] if title else []
    if not text.is_empty and text.key != row.view.get("title"):
        return Group(*lead, draw_text(text), *sections(row.fields("title", "text"), depth=depth))
    return Group(*lead, *sections(row.fields("title"), depth=depth))
