"""The form for a card's context slots. Edits are saved to the server, and do not wake the agent."""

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

from .display import DisplayValue
from .field_specs import FieldSpec
from .fields import ABSENT, Field, ReportedError
from .forms import Form
from .groups import field_for
from .payloads import with_choices

DEBOUNCE_SECONDS = 0.3


class ContextForm(Form):
    BORDER_TITLE = "Options"
    DEFAULT_CLASSES = "boxed"

    class Saved(Message):
        pass

    def __init__(self, agent: Agent, contract: Contract, in_forms: Callable[[], Json]) -> None:
        """`in_forms` returns the values of the slots that are edited in the forms of actions."""
        super().__init__()
        self.agent, self.contract, self._in_forms = agent, contract, in_forms
        self._saved = contract.context_defaults | agent.state.context
        self.fields: dict[str, Field] = {}
        self._holder = VerticalGroup()
        self._debounce: Timer | None = None
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._holder
        yield self.outcome

    async def sync(self, slots: Json, card: DisplayValue) -> None:
        """Give each of these slots a field, and rebuild a field when its choices change."""
        for name in self.fields.keys() - slots.keys():
            await self.fields.pop(name).remove()
        for name, view in slots.items():
            spec, old = self._spec(name, view, card), self.fields.get(name)
            if not old or old.spec.node != spec.node:
                given = self._saved.get(name, ABSENT)
                self.fields[name] = field_for(spec, required=given is not ABSENT, given=given)
                await self.swap(self._holder, old, self.fields[name])
        self.display = bool(self.fields)

    def read(self) -> Json:
        """Return the context as the controls show it now. Raises `ReportedError` if it is wrong."""
        shown = {name: value for name in self.fields if (value := self._slot(name)) is not ABSENT}
        return self._slots_without_controls() | shown

    def _slots_without_controls(self) -> Json:
        kept = {name: value for name, value in self._saved.items() if name not in self.fields}
        held = self._in_forms()
        return kept | {name: held[name] for name in held if not self._violations(name, held[name])}

    def _spec(self, name: str, view: Json, card: DisplayValue) -> FieldSpec:
        schema: Json = view.get("form") or self.contract.slots[name]["schema"]
        node = {"description": self.contract.slots[name].get("description")} | schema
        spec = FieldSpec(schema, node | ({"title": view["label"]} if "label" in view else {}), name)
        if view["as"] == "selection":
            listing = card.at(view.get("on"))
            view = {"title": listing.view.get("title")} | view
            items = [row.value for row in listing.rows()]
        elif "choices" in view:
            items = value_at({"props": card.value}, view["choices"])
        else:
            return spec
        return FieldSpec(schema, with_choices(spec, view, items), name)

    def on_field_edited(self) -> None:
        if self._debounce:
            self._debounce.stop()
        self._debounce = self.set_timer(DEBOUNCE_SECONDS, lambda: self.run_worker(self._save()))

    async def _save(self) -> None:
        slots = self._slots_without_controls()
        for name in self.fields:
            with suppress(ReportedError):  # An invalid slot keeps its last valid value.
                slots[name] = self._slot(name)
        slots = self._saved | {name: v for name, v in slots.items() if v is not ABSENT}
        if same_json(slots, self._saved):
            return
        self._saved, before = slots, self._saved
        try:
            await self.agent.set_context(slots)
            self.show_status("")
            self.post_message(self.Saved())
        except GguiError as error:
            self._saved = before
            self.show_failure(f"Not saved. {error.message}")

    def _slot(self, name: str) -> Any:
        return self.checked(self.fields[name], f"{name}.value", partial(self._violations, name))

    def _violations(self, name: str, value: Any) -> list[Violation]:
        return self.contract.context_violations({name: value})
