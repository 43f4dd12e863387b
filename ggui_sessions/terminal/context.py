"""The card's context, as controls that mirror themselves and wake nobody."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.timer import Timer

from ggui_sessions.client.adapter import Agent
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.errors import GguiError, Violation
from ggui_sessions.protocol.views import value_at

from .fields import ABSENT, Field, MarkedError
from .forms import Form
from .groups import field_for
from .offers import with_choices
from .shapes import Shape
from .shown import Shown

DEBOUNCE_SECONDS = 0.3


class ContextForm(Form):
    BORDER_TITLE = "Options"
    DEFAULT_CLASSES = "boxed"

    class Mirrored(Message):
        pass

    def __init__(self, agent: Agent, contract: Contract, in_forms: Callable[[], Json]) -> None:
        """`in_forms` gives the values of the slots that are parts of actions' forms."""
        super().__init__()
        self.agent, self.contract, self._in_forms = agent, contract, in_forms
        self._mirrored = contract.context_defaults | agent.state.context
        self.fields: dict[str, Field] = {}
        self._holder = VerticalGroup()
        self._debounce: Timer | None = None
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._holder
        yield self.outcome

    async def follow(self, slots: Json, card: Shown) -> None:
        """Give each of these slots a control. One is made anew when its choices change."""
        for name in self.fields.keys() - slots.keys():
            await self.fields.pop(name).remove()
        for name, view in slots.items():
            shape, old = self._shape(name, view, card), self.fields.get(name)
            if not old or old.shape.node != shape.node:
                given = self._mirrored.get(name, ABSENT)
                self.fields[name] = field_for(shape, required=given is not ABSENT, given=given)
                await self.swap(self._holder, old, self.fields[name])
        self.display = bool(self.fields)

    def read(self) -> Json:
        """What the controls show at this moment. Raises `MarkedError` if one is wrong."""
        shown = {name: value for name in self.fields if (value := self._slot(name)) is not ABSENT}
        return self._unshown() | shown

    def _unshown(self) -> Json:
        kept = {name: value for name, value in self._mirrored.items() if name not in self.fields}
        held = self._in_forms()
        return kept | {name: held[name] for name in held if not self._violations(name, held[name])}

    def _shape(self, name: str, view: Json, card: Shown) -> Shape:
        schema: Json = view.get("form") or self.contract.slots[name]["schema"]
        node = {"description": self.contract.slots[name].get("description")} | schema
        shape = Shape(schema, node | ({"title": view["label"]} if "label" in view else {}), name)
        if view["as"] == "selection":
            listing = card.at(view.get("on"))
            view = {"title": listing.view.get("title")} | view
            items = [row.value for row in listing.rows()]
        elif "choices" in view:
            items = value_at({"props": card.value}, view["choices"])
        else:
            return shape
        return Shape(schema, with_choices(shape, view, items), name)

    def on_field_edited(self) -> None:
        if self._debounce:
            self._debounce.stop()
        self._debounce = self.set_timer(DEBOUNCE_SECONDS, lambda: self.run_worker(self._mirror()))

    async def _mirror(self) -> None:
        slots = self._unshown()
        for name in self.fields:
            with suppress(MarkedError):  # It is marked, and its last good value stands.
                slots[name] = self._slot(name)
        slots = self._mirrored | {name: v for name, v in slots.items() if v is not ABSENT}
        if same_json(slots, self._mirrored):
            return
        self._mirrored, before = slots, self._mirrored
        try:
            await self.agent.set_context(slots)
            self.say("")
            self.post_message(self.Mirrored())
        except GguiError as error:
            self._mirrored = before
            self.failed(f"Not saved. {error.message}")

    def _slot(self, name: str) -> Any:
        return self.checked(self.fields[name], f"{name}.value", partial(self._violations, name))

    def _violations(self, name: str, value: Any) -> list[Violation]:
        return self.contract.context_violations({name: value})
