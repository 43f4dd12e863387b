"""The Textual app of `ggui-attach`. It lays out a card, its open gates and its history.

One worker reads updates from the `Agent` (the person's end of the session), and another repaints.
"""

import asyncio
from collections.abc import Sequence

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.timer import Timer
from textual.widgets import Button, Footer, Static

from ggui_sessions.client.adapter import (
    Agent,
    CardFiles,
    Event,
    EventFilter,
    SessionState,
    StreamItem,
)
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import GguiError

from .action_status import ActionTracker
from .actions import ActionForm
from .buttons import LayoutChanges
from .context import ContextForm
from .display import TEXT_VIEW, DisplayValue
from .downloads import SaveDialog, files_in
from .fields import Field
from .gate_panel import GatePanel
from .gates import gate_form
from .history import History, describe_resolution
from .payloads import action_variants
from .props import PropsView, Rows, card_of
from .stream_merging import props_with_streams
from .streams import StreamView
from .text import ControlCharacterFilter, one_line, plain
from .values import alert_text, title_of

FRAME_SECONDS = 0.05  # Events that arrive within this time are painted together.
MAX_ITEMS = 50_000  # The limit for each channel is high, because a text needs all its pieces.
QUIET_SECONDS = 0.8  # A new gate gets the focus only after this long without a key press.


class AttachApp(App[None]):
    """It does not close `agent`. The caller does that."""

    TITLE = "ggui-attach"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "tiny"), (60, "narrow"), (130, "wide")]
    BINDINGS = [
        Binding("ctrl+g", "next_gate", "Next question"),
        Binding("tab", "focus_next", "Next field", priority=True),
        Binding("f2", "history", "History"),
        Binding("f4", "save_file", "Save a file"),
        Binding("escape", "to_card", "To the card", show=False),
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+c", "quit", "Quit", show=False),
    ]

    def __init__(self, agent: Agent, files: CardFiles | None = None) -> None:
        self._control_filter = ControlCharacterFilter()
        super().__init__()
        self.agent, self.files = agent, files
        self._shown_files: dict[str, Json] = {}  # Those of earlier epochs stay, as in the history.
        self._gate_forms: dict[str, GatePanel] = {}
        self.forms: dict[tuple[str, int], ActionForm] = {}
        self._items: dict[str, list[StreamItem]] = {}
        self._tracker, self._screen_layout = ActionTracker(agent), LayoutChanges()
        self._focused_gate_closed = False
        self._needs_paint = asyncio.Event()
        self._alerts: Json = {}
        self._quiet: Timer | None = None
        self._why_closed = "The connection was closed."

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._control_filter]

    def compose(self) -> ComposeResult:
        agent = self.agent
        self.contract = contract = Contract(dump_json(agent.state.contract))
        self.heading, self.status = Static(id="heading"), Static(id="status")
        self.banner = Static(id="banner")
        self.gates = VerticalScroll(id="gates", can_focus=False)
        self.card = VerticalScroll(id="card")
        self.history, self.props = History(contract), PropsView()
        self.streams = [StreamView(channel) for channel in contract.streams]
        self.options = ContextForm(agent, contract, self._slots_in_forms)
        yield HorizontalGroup(self.heading, self.status, id="top")
        yield self.banner
        with Horizontal():
            with Vertical(id="present"):
                yield self.gates
                with self.card:
                    yield self.props
                    yield from self.streams
                    yield self.options
            yield self.history
        yield Footer()

    def on_mount(self) -> None:
        if not self.agent.backlog:
            state = self.agent.state
            self.history.start_from(state.props, state.epoch, state.view)
        for event in self.agent.backlog:
            self.history.add(event)
            self._note_files(event.data)
        self._note_files(self.agent.state.props)
        self.screen.set_focus(self.card)
        self.run_worker(self._follow())
        self.run_worker(self._keep_painted())

    def on_key(self) -> None:
        if self._quiet:
            self._quiet.reset()

    def on_context_form_saved(self) -> None:
        self._needs_paint.set()

    def on_field_edited(self, _: Field.Edited) -> None:
        """An edit may change a context slot, or the selected row that a form is filled from."""
        self.options.on_field_edited()
        self._needs_paint.set()

    def on_rows_picked(self, picked: Rows.Picked) -> None:
        for form in self.forms.values():
            form.take_row(picked.path, picked.row_key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "save_file":
            return bool(self.files and self._shown_files) and len(self.screen_stack) == 1
        return action != "next_gate" or bool(self._gate_forms)

    def action_save_file(self) -> None:
        assert self.files
        self.push_screen(SaveDialog(self.files, list(reversed(self._shown_files.values()))))

    def _note_files(self, value: object) -> None:
        if found := {file["fileId"]: file for file in files_in(value)}:
            self._shown_files |= found
            self.refresh_bindings()

    def action_next_gate(self) -> None:
        self._focused_gate_closed = False
        self.screen.remove_class("showing-history")
        forms = list(self._gate_forms.values())
        current = next((n for n, form in enumerate(forms) if form.has_focus_within), -1)
        forms[(current + 1) % len(forms)].enter()

    def action_history(self) -> None:
        self.screen.toggle_class("showing-history")
        (self.history if self.screen.has_class("showing-history") else self.card).focus()
        self.history.scroll_end(animate=False)

    def action_to_card(self) -> None:
        self.screen.remove_class("showing-history")
        self.card.focus()

    async def _follow(self) -> None:
        try:
            async with self.agent.subscribe(EventFilter.all_loops()) as updates:
                async for update in updates:
                    if isinstance(update, StreamItem):
                        items = self._items.setdefault(update.channel, [])
                        items.append(update)
                        self._note_files(update.payload)
                        del items[:-MAX_ITEMS]
                    elif isinstance(update, Event):
                        self._handle_event(update)
                    self._needs_paint.set()
        except GguiError as error:
            self._why_closed = error.message
        self._needs_paint.set()

    def _handle_event(self, event: Event) -> None:
        self.history.add(event)
        self._note_files(event.data)
        self._tracker.follow(event)
        for form in self.forms.values():
            form.show_statuses()
        if self.history.display:
            return
        if event.type == "gate.resolved":
            self.notify(describe_resolution(event.data).plain, markup=False)
        elif event.type == "ui.reminted":
            self.notify("This is a new card. F2 shows the earlier ones.")

    async def _keep_painted(self) -> None:
        while True:
            self._needs_paint.clear()
            await self._paint(self.agent.state)
            await asyncio.sleep(FRAME_SECONDS)
            await self._needs_paint.wait()

    async def _paint(self, state: SessionState) -> None:
        view, context = state.view, self.contract.context_defaults | state.context
        card = card_of(view, props_with_streams(state.props, view, self._items))
        self.heading.update(one_line(title_of(card) or "ggui-attach"))
        self._repeat_unseen_alerts(card)
        await self.props.show(view, card.value, context)
        for stream in self.streams:
            stream_view = view.get("streams", {}).get(stream.channel, TEXT_VIEW)
            stream.paint(stream_view, self._items.get(stream.channel, []))
        await self._paint_forms(view, card, context)
        read_only = (state.scope, state.status) != ("act", "active") or state.connection == "closed"
        for control in (self.options, *self.forms.values()):
            control.disabled = read_only
        await self._paint_gates(state)
        await self.history.paint()
        self._paint_status(state)

    async def _paint_forms(self, view: Json, card: DisplayValue, context: Json) -> None:
        variants, slots = action_variants(view), dict(view.get("context", {}))
        for key in self.forms.keys() - variants.keys():
            await self.forms.pop(key).remove()
        for key, variant in variants.items():
            if key not in self.forms:
                form = ActionForm(
                    self.agent,
                    self.contract,
                    key[0],
                    self.options.read,
                    self._tracker,
                    self._screen_layout,
                )
                places = {"search": self.props, "refresh": self.props, "composer": self.options}
                await self.card.mount(form, before=places.get(variant["as"]))
                self.forms[key] = form
            held = {
                name: slots.pop(name)
                for name in list(slots)
                if _edits_slot(key[0], variant, slots[name])
            }
            await self.forms[key].sync(variant, card, context, held, self._items)
        shown = {name: slot for name, slot in slots.items() if slot["as"] != "hidden"}
        await self.options.sync(shown, card)

    def _slots_in_forms(self) -> Json:
        return {
            name: one for form in self.forms.values() for name, one in form.slot_values().items()
        }

    def _repeat_unseen_alerts(self, card: DisplayValue) -> None:
        """Repeat a new alert as a toast if the card is scrolled down, away from the alert."""
        alerts = [part for part in card.fields() if part.kind == "alert"]
        before, self._alerts = self._alerts, {part.key: part.value for part in alerts}
        for part in alerts:
            if self.card.scroll_y and not part.is_empty and part.value != before.get(part.key):
                is_bad = part.view.get("tone") in ("error", "warning")
                severity: SeverityLevel = "error" if is_bad else "information"
                self.notify(alert_text(part).plain, severity=severity, markup=False)

    async def _paint_gates(self, state: SessionState) -> None:
        forms, before = self._gate_forms, set(self._gate_forms)
        kept = {
            gate.id for gate in state.open_gates if gate.id in forms and forms[gate.id].follow(gate)
        }
        if has_changed := not len(kept) == len(before) == len(state.open_gates):
            self._screen_layout.note_move()
        for gate_id in before - kept:
            if forms[gate_id].has_focus_within:  # Textual would move the focus to the next gate.
                self.card.screen.set_focus(self.card)
                self._focused_gate_closed = not forms[gate_id].answered_here
            # Quitting cancels this worker, and must not leave the widget half removed.
            await asyncio.shield(forms.pop(gate_id).remove())
        if new := [gate for gate in state.open_gates if gate.id not in forms]:
            forms.update(
                {gate.id: gate_form(self.agent, gate, self._screen_layout) for gate in new}
            )
            await self.gates.mount_all(forms[gate.id] for gate in new)
            self.bell()
        self.gates.display, self.gates.disabled = bool(forms), state.connection == "closed"
        bare = not (state.props or self.forms or self.streams or self.options.fields)
        self.card.screen.set_class(bare and bool(forms), "only-gates")
        self.card.screen.set_class(bare and not forms, "only-history")
        if has_changed:
            self.refresh_bindings()
            if self._quiet:
                self._quiet.stop()
            self._quiet = self.set_timer(QUIET_SECONDS, self._focus_waiting_gate)

    def _focus_waiting_gate(self) -> None:
        """Focus a waiting gate, unless the person is typing: their next "y" would approve it."""
        self._quiet = None
        on_button = isinstance(self.focused, Button) and self.card.has_focus_within
        if self._gate_forms and self._focused_gate_closed:
            # A key that was meant for the gate that has just closed must not answer this one.
            self.notify("Another question is waiting. Ctrl+G goes to it.")
        elif self._gate_forms and (self.focused in (self.card, None) or on_button):
            self.action_next_gate()

    def _paint_status(self, state: SessionState) -> None:
        if state.connection == "closed":
            word, tone, why = "Disconnected", "red", self._why_closed
        elif state.connection == "reconnecting":
            word, tone = "Reconnecting", "yellow"
            why = "The server is not answering. What you see may be out of date."
        elif state.status == "expired":
            word, tone, why = "Expired", "yellow", "This card has expired, and is read-only."
        elif state.scope == "view":
            word, tone, why = "View only", "cyan", "This link is for viewing only."
        else:
            word, tone, why = "Live", "green", ""
        count = len(state.open_gates)
        waiting = f"{count} question{'s' * (count > 1)} open   " if count else ""
        self.status.update(Text.assemble((waiting, "bold yellow"), ("● ", tone), word))
        self.banner.update(plain(why))
        self.banner.display = bool(why)


def _edits_slot(action: str, variant: Json, slot: Json) -> bool:
    """Whether this action's form edits the context slot, as a field or as its selected rows."""
    if slot["as"] == "selection":
        return variant["as"] == "selection" and variant.get("on") == slot.get("on")
    return slot["as"] == "field" and slot.get("action") == action
