"""An action, offered as a form."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from ggui_sessions.client.adapter import Agent
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, same_json

from .buttons import Layout, SteadyButton
from .deliveries import Deliveries, Status
from .fields import ABSENT, Field, MarkedError
from .forms import Form
from .groups import field_for
from .shapes import Shape
from .text import one_line, plain, visible, words_of
from .typed_fields import TypedField


class ActionForm(Form):
    BINDINGS = [Binding("ctrl+s", "send", "Send")]

    def __init__(
        self,
        agent: Agent,
        contract: Contract,
        name: str,
        context: Callable[[], Json],
        deliveries: Deliveries,
        layout: Layout,
    ) -> None:
        super().__init__()
        self.agent, self.contract, self.action, self._read_context = agent, contract, name, context
        self.entry, self.shape = contract.actions[name], Shape.of(contract.actions[name])
        self.field = self._new_field()
        self._epoch = agent.state.epoch
        self._last_sent = self.field.entered() if self.field else None
        self._deliveries, self._screen_layout = deliveries, layout
        self._on_their_way = 0
        self._shown: dict[int, Status | None] = {}  # by the seq of each action that it sent

    def compose(self) -> ComposeResult:
        if self.field:
            self.add_class("boxed")
            self.border_title = one_line(self.entry["label"])
        if description := self.entry.get("description"):
            yield Static(plain(description), classes="hint")
        if self.field:
            yield self.field
        with HorizontalGroup(classes="buttons"):
            yield SteadyButton(self._screen_layout, self.entry["label"], "primary")
            yield self.outcome

    async def follow_props(self) -> None:
        """Start afresh in a new epoch, or when the prop that it edits changes, unless typed in."""
        old, is_new_epoch = self.field, self._epoch != self.agent.state.epoch
        self._epoch = self.agent.state.epoch
        if not old or self._on_their_way or old.entered() != self._last_sent:
            return
        if not is_new_epoch and same_json(old.given, self._edited_prop()):
            return
        focused = [path for path, field in old.walk_fields() if field.has_focus_within]
        self.field = new = self._new_field()
        assert new
        self._last_sent = new.entered()
        await self.mount(new, before=old)
        for path, field in new.walk_fields():
            if field.control and path in focused:
                field.control.focus(scroll_visible=False)
        await old.remove()

    def show_statuses(self) -> None:
        """The newest action's status is beside the button. An older one's refusal is announced."""
        newest = None if self._on_their_way else max(self._shown, default=None)
        for seq, shown in list(self._shown.items()):
            if not (status := self._deliveries.status_of(seq)):
                del self._shown[seq]
            elif status != shown:
                self._shown[seq] = status
                self._show(status, is_newest=seq == newest)

    def take_row(self, table: str, row_id: Any) -> None:
        """A row of `tickets` fills in `id`, `ticketId` and `ticket_ids`."""
        for field in self.query(TypedField):
            *nouns, last = words_of(field.shape.key) or [""]
            if last in ("id", "ids") and (not nouns or nouns[-1][:-1] in table.lower()):
                field.take_id(row_id)

    @on(Button.Pressed)
    @on(Input.Submitted)
    def action_send(self) -> None:
        data, check = None, partial(self.contract.action_violations, self.action)
        if self.field:
            try:
                data = self.checked(self.field, f"{self.action}.data", check)
            except MarkedError:
                return self.point_at_problem(self.field)
        try:
            context = self._read_context()
        except MarkedError:
            return self.failed("Not sent. Correct what is marked under Options.")
        entered, epoch = self.field.entered() if self.field else None, self.agent.state.epoch

        def go_on(confirmed: bool | None) -> None:
            if confirmed and epoch != self.agent.state.epoch:
                self.failed("Not sent. The card was replaced meanwhile: look at it again.")
            elif confirmed and not self._deliveries.is_double_press(self.action, data, context):
                self._on_their_way += 1
                self.say("Sending…")
                self.app.run_worker(self._deliver(data, context, entered))

        if self.entry.get("confirm"):
            self.app.push_screen(Confirmation(self.entry["label"]), go_on)
        else:
            go_on(True)

    async def _deliver(self, data: Any, context: Json, entered: Any) -> None:
        result = await self._deliveries.send(self.action, data, context)
        self._on_their_way -= 1
        if isinstance(result, Status):
            return self._show(result, is_newest=not self._on_their_way)
        self._last_sent, self._shown[result] = entered, None
        return self.show_statuses()

    def _show(self, status: Status, *, is_newest: bool) -> None:
        unplaced = dict(status.fields)
        if is_newest and status.failed and self.field:
            self._last_sent = ABSENT  # What was typed stays, whatever the props do next.
            parts = {_dotted(path): part for path, part in self.field.walk_fields()}
            for path in status.fields:
                if (part := parts.get(_dotted(path))) and part.problem.is_attached:
                    part.complain(unplaced.pop(path))
        text = " ".join([status.text, *(f"{path}: {said}" for path, said in unplaced.items())])
        if is_newest:
            self.say(text, "failed" if status.failed else "done")
        elif status.failed:
            self.notify(visible(f"{self.entry['label']}: {text}"), severity="error", markup=False)

    def _new_field(self) -> Field | None:
        if "schema" not in self.entry:
            return None
        return field_for(self.shape, required=True, given=self._edited_prop())

    def _edited_prop(self) -> Any:
        """An object among the props that has this form's fields is what the form edits."""
        keys = self.shape.schema["properties"].keys()
        if len(keys) < 2 or words_of(self.action)[:1] in (["add"], ["create"], ["new"]):
            return ABSENT
        for value in self.agent.state.props.values():
            if isinstance(value, dict) and len(keys & value.keys()) > 0.6 * len(keys):
                return value
        return ABSENT


def _dotted(path: str) -> str:
    """An agent may write `items[0].price` or `items.0.price`."""
    return re.sub(r"\[(\d+)\]", r".\1", path).removeprefix(".")


class Confirmation(ModalScreen[bool]):
    AUTO_FOCUS = "#no"
    BINDINGS = [Binding("y", "dismiss(True)", "Yes"), Binding("n,escape", "dismiss(False)", "No")]

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def compose(self) -> ComposeResult:
        with VerticalGroup():
            yield Static(plain(f"{self.label}: are you sure?"))
            with HorizontalGroup(classes="buttons"):
                yield Button("Yes (y)", "warning", id="yes", compact=True)
                yield Button("No (n)", id="no", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")
