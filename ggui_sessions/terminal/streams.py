"""Shows a stream channel in a pane of its own, unless the view merges its items into a prop."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ggui_sessions.client.adapter import StreamItem
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views import value_at

from .autoscroll import AutoScroll
from .display import TEXT_VIEW, DisplayValue
from .stream_merging import joined_text
from .text import one_line
from .truncation import SizeBudget
from .values import MAX_CHARACTERS, draw

MAX_SHOWN_ITEMS = 256  # The server keeps as many.


class StreamView(AutoScroll):
    """It stays hidden until its channel has an item."""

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
        self.border_title = one_line(DisplayValue(view, None, key=self.channel).label)
        self.border_subtitle = "complete" if items[-1].complete else None


def draw_channel(view: Json, items: Sequence[StreamItem]) -> RenderableType:
    """Draw as many of the channel's newest items as fit the size limit."""
    if view["as"] == "document":
        return draw(DisplayValue(view, joined_text(view, items)[-MAX_CHARACTERS + 100 :]))
    if items[-1].mode == "replace" and view["as"] != "log":
        return draw(DisplayValue(view, items[-1].payload))
    newest_first = [item.payload for item in reversed(items[-MAX_SHOWN_ITEMS:])]
    payloads = SizeBudget(MAX_CHARACTERS).fit(newest_first)[::-1]
    if view["as"] != "log":
        names = (value_at(one, view.get("key")) for one in payloads)
        keys = (at if name is None else str(name) for at, name in enumerate(names))
        payloads = list(dict(zip(keys, payloads, strict=True)).values())
        return draw(DisplayValue(view, payloads), 2 * MAX_CHARACTERS)
    lines = [DisplayValue(view.get("item", TEXT_VIEW), payload) for payload in payloads]
    texts = [line.summary() if _has_fields(line) else line.text for line in lines]
    for text in texts:
        text.remove_suffix("\n")
    return Text("\n").join(texts)


def _has_fields(line: DisplayValue) -> bool:
    return isinstance(line.value, dict) and line.kind != "secret"
