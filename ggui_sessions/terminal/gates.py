"""Draws an open gate (an agent's question) in the terminal, with a button for each answer.

The answers and their labels come from the server. Keys answer the gate that has the focus.
"""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static
from textual.widgets.button import ButtonVariant

from ggui_sessions.client.adapter import Agent, Gate
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.gates import values_schema

from .buttons import GuardedButton, LayoutChanges
from .field_specs import FieldSpec
from .fields import ReportedError
from .gate_panel import GatePanel
from .groups import field_for
from .history import draw_sent
from .reviews import ReviewForm
from .text import server_sentence, visible


class GateForm(GatePanel):
    def __init__(self, agent: Agent, gate: Gate, layout: LayoutChanges) -> None:
        super().__init__(agent, gate, layout)
        # There is one field, for what the main answer takes.
        self.takes = gate.answers[0]["takes"] if gate.answers else "reason"
        checked = {"label": "", "schema": values_schema(self.takes, gate.schema)}
        self.contract = Contract(dump_json({"actionSpec": {"answer": checked}}))
        drawn = values_schema(self.takes, gate.view.get("form", gate.schema))
        self.field = field_for(FieldSpec.of({"schema": drawn}), required=True)

    def compose(self) -> ComposeResult:
        gate = self.gate
        yield from self.heading()
        if gate.proposed_answer is not None:
            spec = FieldSpec.of({"schema": values_schema(self.takes, gate.schema)})
            yield Static(draw_sent(spec, gate.proposed_answer))
        if not gate.may_answer:
            yield Static(server_sentence(gate.audience), classes="hint")
            return
        if gate.proposed_answer is not None:
            yield GuardedButton(self.screen_layout, "Agree", "primary", name="agree")
            yield Static("Or give another answer:", classes="hint")
        yield self.field
        with HorizontalGroup(classes="buttons"):
            letters = {at: f" ({key})" for key, at in _keys(gate).items() if len(key) == 1}
            for at, answer in enumerate(gate.answers):
                variant: ButtonVariant = "default" if at else "primary"
                label = answer["label"] + letters.get(at, "")
                yield GuardedButton(self.screen_layout, label, variant, name=str(at))
            yield self.outcome

    def enter(self) -> None:
        """Focus the first field, or the gate itself if one letter answers it."""
        typed_into = _needs_typing(self.gate) and self.gate.may_answer
        ((typed_into and self.field.first_control) or self).focus(scroll_visible=False)
        self.call_after_refresh(self.scroll_visible, top=True, animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == "agree":
            self._respond(self.gate.answers[0], self.gate.proposed_answer or {})
        else:
            self.action_respond(int(event.button.name or 0))

    @on(Input.Submitted)
    def _finish_typing(self) -> None:
        if _needs_typing(self.gate):
            self.action_respond(0)
        else:
            self.focus()  # Pressing Enter after a reason must not choose an answer.

    def action_respond(self, position: int) -> None:
        answer = self.gate.answers[position]
        values: Json = {}
        if answer["takes"] == self.takes:
            check = partial(self.contract.action_violations, "answer")
            try:
                values = self.checked(self.field, "answer.data", check)
            except ReportedError:
                return self.focus_first_error(self.field)
        self.after_uploads(values, partial(self._respond, answer), gate_id=self.gate.id)

    def _respond(self, answer: Json, values: Json) -> None:
        self.answer_with(partial(self.agent.respond_gate, self.gate.id, answer["action"], values))


def gate_form(agent: Agent, gate: Gate, layout: LayoutChanges) -> GatePanel:
    if "calls" in gate.view:
        return ReviewForm(agent, gate, layout)

    # Textual reads key bindings from a class, so each gate gets a class with its own labels.
    class GateFormWithKeys(GateForm):
        BINDINGS = [
            Binding(key, f"respond({at})", visible(gate.answers[at]["label"]))
            for key, at in _keys(gate).items()
        ]

    return GateFormWithKeys(agent, gate, layout)


def _needs_typing(gate: Gate) -> bool:
    return any(answer["takes"] in ("answer", "values") for answer in gate.answers)


def _keys(gate: Gate) -> dict[str, int]:
    """The keys for the first positive and the first negative answer, with their positions."""
    tones = [answer["tone"] for answer in gate.answers if gate.may_answer]
    yes, no = ("ctrl+s", "ctrl+n") if _needs_typing(gate) else ("y", "n")
    keys = {yes: "positive", no: "negative"}
    return {key: tones.index(tone) for key, tone in keys.items() if tone in tones}
