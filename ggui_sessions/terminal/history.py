"""The history pane, built from journal events: earlier epochs, actions, and gates' answers."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text
from textual.widgets import Static

from ggui_sessions.client.adapter import Event
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import values_schema
from ggui_sessions.protocol.views import value_at
from ggui_sessions.protocol.views.gates import view_of_sent

from .autoscroll import AutoScroll
from .display import MASK, TEXT_VIEW, DisplayValue
from .field_specs import FieldSpec
from .payloads import action_variants
from .props import body_of, card_of
from .review_text import TONE_COLORS, draw_call, draw_news
from .text import one_line, plain, server_sentence
from .values import draw, sections, title_of

MAX_ENTRIES = 100
MAX_CHARACTERS = 4000  # The limit applies to each value.


class History(AutoScroll):
    BORDER_TITLE = "History"

    def __init__(self, contract: Contract) -> None:
        super().__init__()
        self.contract = contract
        self._card: Json | None = None  # It holds the data of the last repaint event.
        self._last_type = ""
        # Entries are drawn lazily, because most of a long backlog is never shown.
        self._unpainted: deque[Callable[[], RenderableType]] = deque(maxlen=MAX_ENTRIES)
        self._count = 0

    def _keep(self, entry: Callable[[], RenderableType]) -> None:
        self._unpainted.append(entry)
        self._count += 1

    def add(self, event: Event) -> None:
        data = event.data
        if event.type == "ui.created":
            self._card = data
            self._note(event, Text("The card was shown", "dim"))
        elif event.type == "ui.updated":
            before, self._card = self._card, data
            if before and "view" in before:  # An event has the view only when it has changed.
                self._card = {"view": before["view"]} | data
            if before and before["epoch"] != data["epoch"]:
                self._keep(partial(self._frozen, before))
                self._note(event, Text("A new card took its place", "dim"))
            elif self._last_type != event.type:  # Consecutive repaints share one line.
                self._note(event, Text("The agent changed the card", "dim"))
        elif event.type == "user.submitted":
            name, sent = data["payload"]["action"], data["payload"].get("data")
            entry = self.contract.actions[name]
            variant = _variant_for((self._card or {}).get("view", {}), name, sent)
            line = plain(variant.get("label") or entry["label"], "bold")
            self._note(event, line + _by(data["actor"].get("subject")), FieldSpec.of(entry), sent)
        elif event.type == "gate.opened":
            self._note(event, Text.assemble(("Asked: ", "yellow"), plain(data["title"])))
        elif event.type in ("gate.answered", "gate.escalated"):
            self._note(event, Text.assemble(draw_news(data["view"]), ": ", plain(data["title"])))
        elif event.type == "gate.resolved" and "calls" in data:
            self._note(event, describe_resolution(data))
            self._keep(lambda: Padding(Group(*map(draw_call, data["view"]["calls"])), (0, 0, 0, 2)))
        elif event.type == "gate.resolved":
            takes = {one["action"]: one["takes"] for one in data.get("view", {}).get("answers", [])}
            schema = values_schema(takes.get(data["action"], "values"), data.get("schema"))
            spec = FieldSpec.of({"schema": schema})
            self._note(event, describe_resolution(data), spec, data["values"])
        elif event.type == "session.revived":
            self._note(event, Text("The card was revived", "dim"))
        else:
            return
        self._last_type = event.type

    def start_from(self, props: Json, epoch: int, view: Json) -> None:
        """Start from the present card, because the start of the journal has been swept."""
        self._card = {"props": props, "epoch": epoch, "view": view}
        self._keep(partial(Text, "Earlier history is no longer in the journal.", "dim"))

    async def paint(self) -> None:
        if not self._unpainted:
            return
        entries = [Static(entry()) for entry in self._unpainted]
        self._unpainted.clear()
        await self.mount_all(entries)
        await self.remove_children(list(self.children[:-MAX_ENTRIES]))
        if self._count > MAX_ENTRIES:
            self.border_title = f"History: the last {MAX_ENTRIES} of {self._count:,}"

    def _note(
        self, event: Event, line: Text, spec: FieldSpec | None = None, data: Any = None
    ) -> None:
        moment = event.timestamp.astimezone().strftime("%d %b %H:%M  ") if event.timestamp else ""
        line = Text.assemble((moment, "dim"), line)
        if spec is None or data is None or data == {}:
            return self._keep(lambda: line)
        return self._keep(lambda: Group(line, Padding(draw_sent(spec, data), (0, 0, 0, 2))))

    def _frozen(self, card: Json) -> Panel:
        shown = card_of(card.get("view", {}), card["props"])
        title = one_line(title_of(shown) or f"Card {card['epoch'] + 1}")
        body = Group(*sections(body_of(shown), MAX_CHARACTERS))
        return Panel(body, box.ROUNDED, title=title, title_align="left", border_style="dim")


def describe_resolution(gate: Json) -> Text:
    """Describe how a gate was closed, and by whom."""
    outcome = gate.get("view", {}).get("outcome", {})
    color = TONE_COLORS.get(outcome.get("tone"), "yellow")
    label = plain(outcome.get("label", gate["action"]), f"bold {color}")
    by = server_sentence(f" {outcome.get('by', '')}".rstrip())
    return Text.assemble(label, by, ": ", plain(gate["title"]))


def draw_sent(spec: FieldSpec, data: Any) -> RenderableType:
    """Draw the data that a person sent, with secrets masked."""
    data = _without_secrets(spec, data)
    view = view_of_sent(spec.root, data) if data else TEXT_VIEW
    return draw(DisplayValue(view, data), MAX_CHARACTERS)


def _variant_for(view: Json, action: str, data: Any) -> Json:
    """Find which of an action's views sent this data, by the constants that each one fills in."""
    for (name, _), variant in action_variants(view).items():
        verbs = {
            path: one["value"] for path, one in variant.get("fields", {}).items() if "value" in one
        }
        if name == action and all(value_at(data, path) == verbs[path] for path in verbs):
            return variant
    return {}


def _by(who: str | None) -> Text:
    return plain(f" by {who}" if who else "", "not bold")


def _without_secrets(spec: FieldSpec, value: Any) -> Any:
    if spec.is_secret:
        return MASK
    if isinstance(value, list):
        return [_without_secrets(spec.item, item) for item in value]
    if not isinstance(value, dict):
        return value
    if spec.variants and (variant := spec.variant_of(value)) is not None:
        spec = spec.variants[variant]
    return {key: _without_secrets(spec.field(key), value[key]) for key in value}
