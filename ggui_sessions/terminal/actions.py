"""An action, offered as a form."""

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

from .buttons import Layout, SteadyButton
from .deliveries import Deliveries, Status
from .fields import ABSENT, EntryError, Field, MarkedError
from .forms import Form
from .groups import field_for
from .landing import with_value
from .offers import Offer
from .shown import Shown
from .text import one_line, plain, visible


class ActionForm(Form):
    """A choice of row, if the action is about one, and the fields that the card does not fill."""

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
        self.entry, self._deliveries = contract.actions[name], deliveries
        self.offer = Offer({"as": "button"}, self.entry, Shown({}, {}))
        self.picker: Field | None = None
        self.field: Field | None = None
        self._help, self._rows, self._fields = (
            Static(classes="hint"),
            VerticalGroup(),
            VerticalGroup(),
        )
        self._button = SteadyButton(layout, self.entry["label"], "primary")
        self._epoch = agent.state.epoch
        self._asked: list[Any] = []  # what the fields were made from
        self._initial = self._last_sent = self._message = ABSENT
        self._typed: Json = {}  # what the person entered in fields that were then made anew
        self._slots: Json = {}
        self._on_their_way = 0
        self._shown: dict[int, Status | None] = {}  # by the seq of each action that it sent

    @property
    def label(self) -> str:
        return str(self.offer.view.get("label") or self.entry["label"])

    def compose(self) -> ComposeResult:
        yield from (self._help, self._rows, self._fields)
        yield HorizontalGroup(self._button, self.outcome, classes="buttons")

    async def follow(self, view: Json, card: Shown, context: Json, slots: Json) -> None:
        """`slots` are the views of the context slots that this form holds."""
        self.offer = offer = Offer(view, self.entry, card, context)
        self._slots = slots
        shape, old = offer.row_shape(), self.picker
        if (shape and shape.node) != (old and old.shape.node):
            keys = [key for key in self._chosen() if key in offer.rows]
            if not self._asked:
                keys = offer.keys_in(slots)
            given = (keys if view["as"] == "selection" else keys[0]) if keys else ABSENT
            self.picker = field_for(shape, required=True, given=given) if shape else None
            await self.swap(self._rows, old, self.picker)
        await self._follow_fields()
        has_fields = self.field and any(one.control for _, one in self.field.walk_fields())
        self.set_class(bool(has_fields or self.picker), "boxed")
        self.display = bool(offer.rows or not offer.listing or self.outcome.display)
        self.border_title = self._button.label = one_line(self.label)
        self._button.variant = "error" if view.get("tone") == "danger" else "primary"
        self._help.update(plain(view.get("help", "")))
        self._help.display = "help" in view

    async def _follow_fields(self) -> None:
        """Start afresh in a new epoch, or when the starting values change, unless typed in."""
        offer = self._about_chosen()
        shape, initial, old = offer.shape(), offer.initial(), self.field
        asked = [
            shape and [shape.node, shape.replaced],
            list(offer.chosen) * (initial is not ABSENT),
        ]
        is_new_epoch, self._epoch = self._epoch != self.agent.state.epoch, self.agent.state.epoch
        is_typed_in = old and (self._on_their_way or old.entered() != self._last_sent)
        is_stale = is_new_epoch or not same_json(initial, self._initial)
        if asked == self._asked and (is_typed_in or not is_stale):
            return
        self._typed = self._typed | self._entered(touched_only=True) if is_typed_in else {}
        held = {} if self._asked else offer.fields_in(self._slots)
        self._asked, self._initial = asked, initial
        for path, value in (held | self._typed).items():
            initial = with_value(initial, path, value)
        self.field = field_for(shape, required=True, given=initial) if shape else None
        self._last_sent = self.field.entered() if self.field and not self._typed else ABSENT
        await self.swap(self._fields, old, self.field)

    def slot_values(self) -> Json:
        """The values of the context slots that are this form's fields, or its chosen rows."""
        entered, offer = self._entered(), self._about_chosen()
        return {
            name: offer.read(f"row.{slot.get('id', 'id')}")
            if slot["as"] == "selection"
            else entered[slot["field"]]
            for name, slot in self._slots.items()
            if slot["as"] == "selection" or slot.get("field") in entered
        }

    def show_statuses(self) -> None:
        """The newest action's status is beside the button. An older one's refusal is announced."""
        newest = None if self._on_their_way else max(self._shown, default=None)
        for seq, shown in list(self._shown.items()):
            if not (status := self._deliveries.status_of(seq)):
                del self._shown[seq]
            elif status != shown:
                self._shown[seq] = status
                self._show(status, is_newest=seq == newest)

    def take_row(self, path: str, key: str) -> None:
        """Choose this row. Among several, add it or take it away."""
        keys = [value for _, value in self._row_options()]
        if not self.picker or self.offer.view.get("on") != path or key not in keys:
            return
        if self.offer.view["as"] == "selection":
            self.picker.control.toggle(keys.index(key))
        else:
            self.picker.control.value = keys.index(key)

    @on(Button.Pressed)
    @on(Input.Submitted)
    def action_send(self) -> None:
        offer, box = self._about_chosen(), self._message_box()
        if offer.listing and not offer.picked:
            if self.picker:
                self.picker.control.focus()
            return self.failed(f"Not sent. Choose from {offer.listing.label or 'the list'} first.")
        if box and not box.value.strip():
            return None
        try:
            context = self._read_context()
        except MarkedError:
            return self.failed("Not sent. Correct what is marked under Options.")
        try:
            data = self._payload(replace(offer, context=context))
        except MarkedError:
            assert self.field
            return self.point_at_problem(self.field)
        except ValueError as error:
            return self.failed(f"Not sent. {error}")
        entered, epoch = self.field.entered() if self.field else None, self.agent.state.epoch

        def go_on(confirmed: bool | None) -> None:
            if confirmed and epoch != self.agent.state.epoch:
                self.failed("Not sent. The card was replaced meanwhile: look at it again.")
            elif confirmed and not self._deliveries.is_double_press(self.action, data, context):
                self._on_their_way += 1
                self.say("Sending…")
                if box:
                    self._message, box.value = box.value, ""
                self.app.run_worker(self._deliver(data, context, entered))

        if self.entry.get("confirm"):
            self.app.push_screen(Confirmation(self.label), go_on)
            return None
        return go_on(True)

    def _payload(self, offer: Offer) -> Any:
        def check(entered: Any) -> Sequence[Violation]:
            return self.contract.action_violations(self.action, offer.payload(entered))

        if self.field:
            return offer.payload(self.checked(self.field, f"{self.action}.data", check))
        for violation in check(None):
            raise ValueError(f"The card's value {violation.message}.")
        return offer.payload(None)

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
            if (box := self._message_box()) and not box.value:
                with box.prevent(Input.Changed):
                    box.value = self._message
            parts = {_dotted(path): part for path, part in self.field.walk_fields()}
            for path in status.fields:
                if (part := parts.get(_dotted(path))) and part.problem.is_attached:
                    part.complain(unplaced.pop(path))
        text = " ".join([status.text, *(f"{path}: {said}" for path, said in unplaced.items())])
        if is_newest and status.may_have_failed and self._message_box():
            text += f"\nYou sent: {self._message}"
        if is_newest:
            self.say(text, "failed" if status.failed else "done")
        elif status.failed:
            self.notify(visible(f"{self.label}: {text}"), severity="error", markup=False)

    def _row_options(self) -> list[tuple[str, Any]]:
        return self.picker.shape.options or self.picker.shape.item.options if self.picker else []

    def _chosen(self) -> list[str]:
        value = self.picker.parse() if self.picker else ABSENT
        return [] if value is ABSENT else value if isinstance(value, list) else [value]

    def _about_chosen(self) -> Offer:
        return replace(self.offer, chosen=tuple(self._chosen()))

    def _parts(self) -> dict[str, Field]:
        parts = self.field.walk_fields() if self.field else ()
        return {path.removeprefix("."): part for path, part in parts}

    def _entered(self, *, touched_only: bool = False) -> Json:
        """What can be read from the form's fields as they stand, by their paths."""
        values = {}
        for path, part in self._parts().items():
            is_leaf = part.shape.kind != "object" and "[" not in path
            with suppress(EntryError):
                if is_leaf and (part.touched or not touched_only):
                    values[path] = part.value()
        return {path: value for path, value in values.items() if value is not ABSENT}

    def _message_box(self) -> Input | None:
        view = self.offer.view
        part = self._parts().get(view.get("text", "")) if view["as"] == "composer" else None
        return part.control if part and isinstance(part.control, Input) else None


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
