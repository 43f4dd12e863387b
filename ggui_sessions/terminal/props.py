"""The widgets that show the current props. Long tables and chats keep their scroll position."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widget import Widget
from textual.widgets import DataTable, Static

from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.views import value_at

from .autoscroll import AutoScroll
from .display import DisplayValue
from .filters import filtered
from .payloads import action_variants, keyed_rows
from .text import one_line, plain
from .values import cells, draw, list_style, sections

SHORT_TABLE = 26
WIDEST_CELL = 200


def card_of(view: Json, props: Json) -> DisplayValue:
    card_view = {"fields": view.get("props", {}), "title": view.get("title", "")}
    return DisplayValue(card_view, props, props)


def body_of(card: DisplayValue) -> list[DisplayValue]:
    return [part for part in card.fields() if part.kind != "title"]


class PropsView(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[tuple[str, str], Widget] = {}
        self._shown: list[Json] = []

    async def show(self, view: Json, props: Json, context: Json) -> None:
        if self._shown and all(map(same_json, self._shown, (view, props, context))):
            return
        self._shown = [view, props, context]
        acted_on = {variant.get("on") for variant in action_variants(view).values()}

        def block_of(part: DisplayValue) -> tuple[str, str]:
            drawing = None if part.is_empty else list_style(part)
            if drawing == "table" and (part.key in acted_on or len(part.rows()) > SHORT_TABLE):
                return "table", part.key
            return ("chat", part.key) if drawing == "chat" else ("text", "")

        before, self._blocks, previous = self._blocks, {}, None
        for (kind, key), group in groupby(body_of(card_of(view, props)), block_of):
            whole = list(group)
            parts = [filtered(one, view.get("context", {}), context, one.key) for one in whole]
            name = kind, key or whole[0].key
            if (block := before.pop(name, None)) is None:
                block = {"table": Rows, "chat": Chat, "text": Static}[kind]()
                await self.mount(block, after=previous, before=None if previous else 0)
            self._blocks[name] = previous = block
            if isinstance(block, Rows):
                block.show(parts[0], whole[0], is_acted_on=key in acted_on)
            elif isinstance(block, Chat):
                block.border_title = one_line(parts[0].label)
                block.body.update(draw(parts[0]))
            elif isinstance(block, Static):
                spaced = [line for section in sections(parts) for line in ("", section)]
                block.update(Group(*spaced))
                block.display = bool(spaced)
        await self.remove_children(before.values())


class Chat(AutoScroll):
    def __init__(self) -> None:
        self.body = Static()
        super().__init__(self.body, classes="boxed")


class Rows(VerticalGroup):
    @dataclass
    class Picked(Message):
        path: str
        row_key: str

    def __init__(self) -> None:
        super().__init__()
        self._heading = Static()
        self._table: DataTable[Any] = DataTable(cursor_type="row")
        self._path = ""
        self._keys: list[str] = []
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._table

    def show(self, shown: DisplayValue, whole: DisplayValue, *, is_acted_on: bool) -> None:
        rows, total = shown.rows(), len(whole.rows())
        advice = " · Enter chooses a row for the forms" if is_acted_on else ""
        count = f"{total:,}" if len(rows) == total else f"{len(rows):,} of {total:,}"
        note = plain(f"  {count}{advice}", "not bold dim")
        self._heading.update(plain(shown.label, "bold") + note)
        lookups = [
            value_at(shown.props, one.get("in")) for one in shown.view.get("fields", {}).values()
        ]
        if same_json(drawn := [shown.view, shown.value, lookups], self._drawn):
            return
        table, keys = self._table, list(keyed_rows(shown))
        place, top = table.cursor_row, table.scroll_y
        if self._keys and self._keys[place] in keys:
            place = keys.index(self._keys[place])
        self._path, self._keys, self._drawn = shown.key, keys, drawn
        headings, lines = cells(rows)
        for line in lines:
            for cell in line:
                cell.truncate(WIDEST_CELL, overflow="ellipsis")
        # Textual measures columns when it is idle, and keeps cells that it drew narrow before that.
        table.clear(columns=True)
        for column in zip(headings, *lines, strict=True):
            table.add_column(column[0], width=max(_width_of(cell) for cell in column))
        table.add_rows(lines)
        table.move_cursor(row=place, scroll=False)
        table.call_after_refresh(table.scroll_to, y=top, animate=False)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        for key in self._keys[event.cursor_row :][:1]:  # An amend may have removed the row.
            self.post_message(self.Picked(self._path, key))


def _width_of(cell: Text) -> int:
    return max(line.cell_len for line in cell.split(allow_blank=True))
