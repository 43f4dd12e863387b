"""The form with which a person sends one of a card's actions, and sees what became of it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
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
from ggui_sessions.protocol.errors import Violation

from .action_status import ActionTracker, Status
from .buttons import GuardedButton, LayoutChanges
from .display import DisplayValue
from .fields import ABSENT, Field, InputError, ReportedError
from .forms import Form
from .groups import field_for
from .payloads import PayloadBuilder, Streams
from .stream_merging import with_value
from .text import one_line, plain, visible


class ActionForm(Form):
    """Shows a row picker if the action is about rows, and the fields that a person fills in."""

    BINDINGS = [Binding("ctrl+s", "send", "Send")]

    def __init__(
        self,
        agent: Agent,
        contract: Contract,
        name: str,
        context: Callable[[], Json],
        tracker: ActionTracker,
        layout: LayoutChanges,
    ) -> None:
        super().__init__()
        self.agent, self.contract, self.action, self._read_context = agent, contract, name, context
        self.entry, self._tracker = contract.actions[name], tracker
        self.builder = PayloadBuilder({"as": "button"}, self.entry, DisplayValue({}, {}))
        self.picker: Field | None = None
        self.field: Field | None = None
        self._help, self._rows, self._fields = (
            Static(classes="hint"),
            VerticalGroup(),
            VerticalGroup(),
        )
        self._button = GuardedButton(layout, self.entry["label"], "primary")
        self._epoch = agent.state.epoch
        self._built_from: list[Any] = []  # The fields are rebuilt when this changes.
        self._initial = self._last_sent = self._message = ABSENT
        self._typed: Json = {}  # It keeps the person's input while the fields are rebuilt.
        self._slots: Json = {}
        self._in_flight = 0
        self._statuses: dict[int, Status | None] = {}  # The key is a sent action's seq.

    @property
    def label(self) -> str:
        return str(self.builder.view.get("label") or self.entry["label"])

    def compose(self) -> ComposeResult:
        yield from (self._help, self._rows, self._fields)
        yield HorizontalGroup(self._button, self.outcome, classes="buttons")

    async def sync(
        self, view: Json, card: DisplayValue, context: Json, slots: Json, streams: Streams
    ) -> None:
        """Update the form from the card. `slots` are the context slots that this form edits."""
        self.builder = builder = PayloadBuilder(view, self.entry, card, context, streams=streams)
        self._slots = slots
        spec, old = builder.row_picker_spec(), self.picker
        if (spec and spec.node) != (old and old.spec.node):
            keys = [key for key in self._chosen() if key in builder.rows]
            if not self._built_from:
                keys = builder.keys_in(slots)
            given = (keys if view["as"] == "selection" else keys[0]) if keys else ABSENT
            self.picker = field_for(spec, required=True, given=given) if spec else None
            await self.swap(self._rows, old, self.picker)
        await self._sync_fields()
        has_fields = self.field and any(one.control for _, one in self.field.walk_fields())
        self.set_class(bool(has_fields or self.picker), "boxed")
        needs_rows = builder.listing and not view.get("optional")
        self.display = bool(builder.rows or not needs_rows or self.outcome.display)
        self.border_title = self._button.label = one_line(self.label)
        self._button.variant = "error" if view.get("tone") == "danger" else "primary"
        self._help.update(plain(view.get("help", "")))
        self._help.display = "help" in view

    async def _sync_fields(self) -> None:
        """Rebuild the fields if their schema changed, or if they are stale and hold no input."""
        builder = self._builder_with_rows()
        spec, initial, old = builder.form_spec(), builder.initial(), self.field
        inputs = [
            spec and [spec.node, spec.replaced],
            list(builder.chosen) * (initial is not ABSENT),
        ]
        is_new_epoch, self._epoch = self._epoch != self.agent.state.epoch, self.agent.state.epoch
        is_typed_in = old and (self._in_flight or old.entered() != self._last_sent)
        is_stale = is_new_epoch or not same_json(initial, self._initial)
        if inputs == self._built_from and (is_typed_in or not is_stale):
            return
        self._typed = self._typed | self._entered(touched_only=True) if is_typed_in else {}
        held = {} if self._built_from else builder.fields_in(self._slots)
        self._built_from, self._initial = inputs, initial
        for path, value in (held | self._typed).items():
            initial = with_value(initial, path, value)
        self.field = field_for(spec, required=True, given=initial) if spec else None
        self._last_sent = self.field.entered() if self.field and not self._typed else ABSENT
        await self.swap(self._fields, old, self.field)

    def slot_values(self) -> Json:
        """Return the values of the context slots that this form's fields and row picker edit."""
        entered, builder = self._entered(), self._builder_with_rows()
        return {
            name: builder.read(f"row.{slot.get('id', 'id')}")
            if slot["as"] == "selection"
            else entered[slot["field"]]
            for name, slot in self._slots.items()
            if slot["as"] == "selection" or slot.get("field") in entered
        }

    def show_statuses(self) -> None:
        """Show the newest action's status by the button, and an older one's refusal as a toast."""
        newest = None if self._in_flight else max(self._statuses, default=None)
        for seq, shown in list(self._statuses.items()):
            if not (status := self._tracker.status_of(seq)):
                del self._statuses[seq]
            elif status != shown:
                self._statuses[seq] = status
                self._show(status, is_newest=seq == newest)

    def take_row(self, path: str, key: str) -> None:
        """Select this row in the picker, or toggle it if the action takes several rows."""
        keys = [value for _, value in self._row_options()]
        if not self.picker or self.builder.view.get("on") != path or key not in keys:
            return
        if self.builder.view["as"] == "selection":
            self.picker.control.toggle(keys.index(key))
        else:
            self.picker.control.value = keys.index(key)

    @on(Button.Pressed)
    @on(Input.Submitted)
    def action_send(self) -> None:
        builder, box = self._builder_with_rows(), self._message_box()
        if builder.listing and not builder.picked and not builder.view.get("optional"):
            if self.picker:
                self.picker.control.focus()
            label = builder.listing.label or "the list"
            return self.show_failure(f"Not sent. Choose from {label} first.")
        if box and not box.value.strip():
            return None
        try:
            context = self._read_context()
        except ReportedError:
            return self.show_failure("Not sent. Correct what is marked under Options.")
        try:
            data = self._payload(replace(builder, context=context))
        except ReportedError:
            assert self.field
            return self.focus_first_error(self.field)
        except ValueError as error:
            return self.show_failure(f"Not sent. {error}")
        entered, epoch = self.field.entered() if self.field else None, self.agent.state.epoch

        def upload(confirmed: bool | None) -> None:
            if confirmed:
                self.after_uploads(data, submit, action=self.action)

        def submit(data: Any) -> None:
            if epoch != self.agent.state.epoch:
                self.show_failure("Not sent. The card was replaced meanwhile: look at it again.")
            elif not self._tracker.is_double_press(self.action, data, context):
                self._in_flight += 1
                self.show_status("Sending…")
                if box:
                    self._message, box.value = box.value, ""
                self.app.run_worker(self._deliver(data, context, entered))

        if self.entry.get("confirm"):
            self.app.push_screen(Confirmation(self.label), upload)
            return None
        return upload(True)

    def _payload(self, builder: PayloadBuilder) -> Any:
        def check(entered: Any) -> Sequence[Violation]:
            return self.contract.action_violations(self.action, builder.payload(entered))

        if self.field:
            return builder.payload(self.checked(self.field, f"{self.action}.data", check))
        for violation in check(None):
            raise ValueError(f"The card's value {violation.message}.")
        return builder.payload(None)

    async def _deliver(self, data: Any, context: Json, entered: Any) -> None:
        result = await self._tracker.send(self.action, data, context)
        self._in_flight -= 1
        if isinstance(result, Status):
            return self._show(result, is_newest=not self._in_flight)
        self._last_sent, self._statuses[result] = entered, None
        return self.show_statuses()

    def _show(self, status: Status, *, is_newest: bool) -> None:
        unplaced = dict(status.fields)
        if is_newest and status.failed and self.field:
            self._last_sent = ABSENT  # Keep the refused input, even if the props change next.
            if (box := self._message_box()) and not box.value:
                with box.prevent(Input.Changed):
                    box.value = self._message
            parts = {_dotted(path): part for path, part in self.field.walk_fields()}
            for path in status.fields:
                if (part := parts.get(_dotted(path))) and part.problem.is_attached:
                    part.show_error(unplaced.pop(path))
        text = " ".join([status.text, *(f"{path}: {said}" for path, said in unplaced.items())])
        if is_newest and status.may_have_failed and self._message_box():
            text += f"\nYou sent: {self._message}"
        if is_newest:
            self.show_status(text, "failed" if status.failed else "done")
        elif status.failed:
            self.notify(visible(f"{self.label}: {text}"), severity="error", markup=False)

    def _row_options(self) -> list[tuple[str, Any]]:
        return self.picker.spec.options or self.picker.spec.item.options if self.picker else []

    def _chosen(self) -> list[str]:
        value = self.picker.parse() if self.picker else ABSENT
        return [] if value is ABSENT else value if isinstance(value, list) else [value]

    def _builder_with_rows(self) -> PayloadBuilder:
        return replace(self.builder, chosen=tuple(self._chosen()))

    def _parts(self) -> dict[str, Field]:
        parts = self.field.walk_fields() if self.field else ()
        return {path.removeprefix("."): part for path, part in parts}

    def _entered(self, *, touched_only: bool = False) -> Json:
        """Return the value of each field that can be parsed at the moment, by its path."""
        values = {}
        for path, part in self._parts().items():
            is_leaf = part.spec.kind != "object" and "[" not in path
            with suppress(InputError):
                if is_leaf and (part.touched or not touched_only):
                    values[path] = part.value()
        return {path: value for path, value in values.items() if value is not ABSENT}

    def _message_box(self) -> Input | None:
        view = self.builder.view
        part = self._parts().get(view.get("text", "")) if view["as"] == "composer" else None
        return part.control if part and isinstance(part.control, Input) else None


def _dotted(path: str) -> str:
    """Turn `items[0].price` into `items.0.price`, since an agent may write either."""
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
