"""Draws the list views other than tables with Rich: boards, charts, chats, timelines and so on."""

import difflib
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views import value_at
from ggui_sessions.protocol.views.words import (
    is_plainly_markdown,
    key_of,
    step_state_of,
    value_label,
)

from .display import DisplayValue, parse_datetime
from .text import markdown, one_line, plain

CHART_WIDTH = 30
NARROWEST_COLUMN = 20
SERIES_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
STEP_MARKS = {
    "done": ("✓", "green"),
    "running": ("▶", "cyan"),
    "failed": ("✗", "red"),
    "skipped": ("\u2013", "dim"),
}


def grid_of(rows: Iterable[tuple[Text, RenderableType]], gap: int = 1) -> Table:
    """Return a grid with a narrow column for marks or labels, and a wide one for content."""
    grid = Table.grid(padding=(0, gap), expand=True)
    grid.add_column(overflow="fold", max_width=40)
    grid.add_column(overflow="fold", ratio=1)
    for mark, body in rows:
        # With `fit`, Rich would measure nested content again at every level of nesting.
        grid.add_row(mark, Group(body, fit=False))
    return grid


def draw_text(shown: DisplayValue) -> RenderableType:
    """Draw text as Markdown if it is a document, or prose that clearly uses Markdown."""
    text = shown.value
    if not isinstance(text, str) or shown.kind not in ("document", "prose"):
        return shown.text
    return markdown(text) if shown.kind == "document" or is_plainly_markdown(text) else shown.text


def columns_of(board: DisplayValue) -> list[Json]:
    """Return the board's declared columns, plus one for each other value that its rows use."""
    columns = {key_of(one["value"]): one for one in board.view.get("columns", [])}
    for cell in (row.role("column") for row in board.rows()):
        label = value_label(cell.value) if cell.kind == "text" or cell.is_empty else cell.text.plain
        columns.setdefault(key_of(cell.value), {"value": cell.value, "label": label})
    return list(columns.values())


def _entry(row: DisplayValue, *roles: str) -> Group:
    """Draw a row's title and text, then its other fields apart from those with these roles."""
    title, text = row.role("title"), row.role("text")
    rest = row.summary("title", "text", *roles)
    lines = [draw_text(one) for one in {title.key: title, text.key: text}.values() if one.text]
    if lines:
        rest.stylize("dim")
    return Group(*lines, *([rest] if rest else []))


def board(shown: DisplayValue) -> RenderableType:
    """Draw the columns side by side, wrapping them where the screen is too narrow."""
    rows, panels = shown.rows(), []
    for column in columns_of(shown):
        held = [row for row in rows if key_of(row.role("column").value) == key_of(column["value"])]
        title = one_line(f"{column['label']} ({len(held)})", "bold")
        cards = grid_of((Text("•"), _entry(row, "column")) for row in held)
        panels.append(Panel(cards, box.ROUNDED, title=title, title_align="left"))
    return _SideBySide(panels)


class _SideBySide:
    def __init__(self, panels: list[Panel]) -> None:
        self.panels = panels

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        across = max(1, min(len(self.panels), options.max_width // NARROWEST_COLUMN))
        grid = Table.grid(*(Column(ratio=1) for _ in range(across)), expand=True)
        for start in range(0, len(self.panels), across):
            grid.add_row(*self.panels[start : start + across])
        yield grid


def checklist(shown: DisplayValue) -> RenderableType:
    return grid_of(
        (Text("[x]", "green") if row.role("done").value else Text("[ ]"), _entry(row, "done"))
        for row in shown.rows()
    )


def tree(shown: DisplayValue) -> RenderableType:
    """Indent each row under its parent. Rows that name each other in a circle come last."""
    rows = shown.rows()
    at_id = {key_of(row.role("id").value): at for at, row in enumerate(rows)}
    # A nested row's parent is the very object that was listed before it.
    at_object = {id(row.value): at for at, row in enumerate(rows)}
    stems = {
        at_id.get(key_of(branch)): at
        for at, row in enumerate(rows)
        for key in shown.view.get("branches", ())
        if (branch := value_at(row.value, str(key))) is not None
    }
    below: dict[int | None, list[int]] = {}
    for at, above in enumerate(row.role("parent").value for row in rows):
        is_id = above is not None and not isinstance(above, dict)
        parent = at_id.get(key_of(above)) if is_id else at_object.get(id(above))
        below.setdefault(stems.get(at, parent), []).append(at)
    levels: dict[int, int] = {}
    waiting = [(at, 0) for at in reversed([*below.get(None, []), *range(len(rows))])]
    while waiting:
        at, level = waiting.pop()
        if at not in levels:
            levels[at] = level
            waiting += [(one, level + 1) for one in reversed(below.get(at, []))]
    entries = ((_entry(rows[at], "parent"), min(level, 8)) for at, level in levels.items())
    return Group(*(Padding(entry, (0, 0, 0, 2 * level)) for entry, level in entries))


def is_own(row: DisplayValue) -> bool:
    author = value_at(row.value, row.view.get("mine") or row.view.get("author"))
    return any(key_of(name).lower() == key_of(author).lower() for name in row.view.get("me", ()))


def chat(shown: DisplayValue) -> RenderableType:
    """Draw message bubbles, with the person's own on the right."""
    bubbles = []
    for row in shown.rows():
        heading = Text(" · ").join(filter(None, (row.role("author").text, row.role("time").text)))
        body, own = _entry(row, "author", "time", "mine"), is_own(row)
        bubble = Panel(body, box.ROUNDED, title=one_line(heading.plain), title_align="left")
        bubble.border_style = "cyan" if own else "dim"
        bubbles.append(Padding(bubble, (0, 0, 0, 8) if own else (0, 8, 0, 0)))
    return Group(*bubbles)


def timeline(shown: DisplayValue) -> RenderableType:
    """A calendar's rows are put in the order of their starts. A timeline keeps its own order."""
    rows, roles = shown.rows(), ("day", "time", "start", "end")

    def start(row: DisplayValue) -> tuple[str, ...]:
        values = (row.role(role).value for role in ("day", "start"))
        return tuple(str(parse_datetime(value) or value or "~") for value in values)

    def when(row: DisplayValue) -> Text:
        begins = " ".join(filter(None, (row.role(role).text.plain for role in roles[:3])))
        ends = row.role("end").text.plain.removeprefix(f"{begins.rpartition(' ')[0]} ")
        return Text(f"{begins} \u2013 {ends}" if ends else begins, "cyan")

    rows = sorted(rows, key=start) if "start" in shown.view else rows
    return grid_of(((when(row), _entry(row, *roles)) for row in rows), gap=2)


def steps(shown: DisplayValue) -> RenderableType:
    rows, current = shown.rows(), value_at(shown.props, shown.view.get("current"))
    names = [(row.role("id").value, row.role("title").value) for row in rows]
    now = next((at for at, name in enumerate(names) if current is not None and current in name), -1)
    now = current if now < 0 and type(current) is int else now
    lines = []
    for at, row in enumerate(rows):
        status = row.role("status").value
        by_place = "done" if at < now else "running" if at == now else ""
        state = step_state_of(status) or ("" if status else by_place)
        has_mark = state or isinstance(status, bool)
        body = _entry(row, *(["status"] if has_mark else []))
        lines.append((Text(*STEP_MARKS.get(state, (f"{at + 1}.", "dim"))), body))
    return grid_of(lines)


def figures(shown: DisplayValue) -> RenderableType:
    def figure(row: DisplayValue) -> Text:
        value = row.role("value").text
        value.stylize("bold")
        return Text("  ").join([value, row.role("change").text, row.summary(*roles)])

    roles = ("title", "value", "change")
    return grid_of(((row.role("title").text, figure(row)) for row in shown.rows()), gap=2)


def diff(shown: DisplayValue) -> RenderableType:
    def parts(row: DisplayValue) -> Iterator[Text]:
        if "patch" in row.view:
            lines = row.role("patch").text.plain.splitlines()
        else:
            old, new = (row.role(role).text.plain.splitlines() for role in ("before", "after"))
            lines = list(difflib.unified_diff(old, new, lineterm=""))[2:] or ["No changes"]
        if title := row.role("title").text.plain:
            rest = row.summary("title", "patch", "before", "after")
            yield Text.assemble((title, "bold"), "  ", rest)
        yield from (plain(line, DIFF_COLOURS.get(line[:1], "")) for line in lines)

    return Text("\n").join(part for row in shown.rows() for part in parts(row))


def chart(shown: DisplayValue) -> RenderableType:
    """Every kind of chart is drawn as bars, each with its exact value."""
    rows, measures = shown.rows(), shown.view.get("y", [])
    sizes = [abs(row.at(key).number or Decimal()) for row in rows for key in measures]
    longest = max(sizes, default=Decimal()) or Decimal(1)
    colours: dict[str, str] = {}
    lines = []
    for row in rows:
        for at, cell in enumerate(map(row.at, measures)):
            name = row.role("series").text.plain or (cell.label if len(measures) > 1 else "")
            colour = colours.setdefault(name, SERIES_COLOURS[len(colours) % len(SERIES_COLOURS)])
            number = cell.number or Decimal()
            bar = ("▇" if number > 0 else "░") * round(CHART_WIDTH * abs(number) / longest)
            line = Text.assemble((bar, colour), " ", cell.text, plain(f" {name}", "dim"))
            lines.append((Text() if at else row.role("x").text, line))
    return grid_of(lines)


LIST_DRAWERS: dict[str, Callable[[DisplayValue], RenderableType]] = {
    drawing.__name__: drawing
    for drawing in (board, chart, chat, checklist, diff, figures, steps, timeline, tree)
}
