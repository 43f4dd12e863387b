"""A channel that lands in no prop: a log, a text that grows, or a value."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ggui_sessions.client.adapter import StreamItem
from ggui_sessions.protocol.documents import Json

from .abridging import Room
from .following import Following
from .landing import joined
from .shown import UNKNOWN, Shown
from .text import one_line
from .values import ROOM, draw

KEPT = 256  # as many as the server keeps


class StreamView(Following):
    """It takes no room until its first item."""

    DEFAULT_CLASSES = "boxed"

    def __init__(self, channel: str) -> None:
        super().__init__()
        self.channel, self._body = channel, Static()
        self._painted: tuple[Json, int] | None = None
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._body

    def paint(self, view: Json, items: Sequence[StreamItem]) -> None:
        self.display = bool(items) and "into" not in view and view["as"] != "hidden"
        if not self.display or self._painted == (view, items[-1].seq):
            return
        self._painted = view, items[-1].seq
        self.follows &= items[-1].mode != "replace"
        self._body.update(draw_channel(view, items))
        self.border_title = one_line(Shown(view, None, key=self.channel).label)
        self.border_subtitle = "complete" if items[-1].complete else None


def draw_channel(view: Json, items: Sequence[StreamItem]) -> RenderableType:
    """The newest items that there is room for."""
    if view["as"] == "document":
        return draw(Shown(view, joined(view, items)[-ROOM + 100 :]))
    if items[-1].mode == "replace" and view["as"] != "log":
        return draw(Shown(view, items[-1].payload))
    payloads = Room(ROOM).fit([item.payload for item in items[: -KEPT - 1 : -1]])[::-1]
    if view["as"] != "log":
        return draw(Shown(view, payloads), 2 * ROOM)
    lines = [Shown(view.get("item", UNKNOWN), payload) for payload in payloads]
    texts = [line.summary() if _has_fields(line) else line.text for line in lines]
    for text in texts:
        text.remove_suffix("\n")
    return Text("\n").join(texts)


def _has_fields(line: Shown) -> bool:
    return isinstance(line.value, dict) and line.kind != "secret"
