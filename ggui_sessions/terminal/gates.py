"""Draws an open gate (an agent's question) in the terminal, with a button for each answer.

The answers and their labels come from the server. Keys answer the gate that has the focus.
"""

from datetime import UTC, datetime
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
from .forms import Form
from .groups import field_for
from .text import markdown, one_line, plain, server_sentence, visible


class GateForm(Form, can_focus=True):
    def __init__(self, agent: Agent, gate: Gate, layout: LayoutChanges) -> None:
        super().__init__()
        self.agent, self.gate, self._screen_layout = agent, gate, layout
        self.answered_here = False
        # There is one field, for what the main answer takes.
        self.takes = gate.answers[0]["takes"] if gate.answers else "reason"
        checked = {"label": "", "schema": values_schema(self.takes, gate.schema)}
        self.contract = Contract(dump_json({"actionSpec": {"answer": checked}}))
        drawn = values_schema(self.takes, gate.view.get("form", gate.schema))
        self.field = field_for(FieldSpec.of({"schema": drawn}), required=True)

    def compose(self) -> ComposeResult:
        gate = self.gate
        call = [gate.loop_id, gate.tool_execution_id] if gate.loop_id else []
        heading = filter(None, [gate.view.get("label", gate.kind), *call])
        self.border_title = one_line(" · ".join(heading))
        yield Static(plain(gate.title, "bold"))
        if gate.body:
            yield Static(markdown(gate.body))
        if not gate.may_answer:
            yield Static(server_sentence(gate.audience), classes="hint")
            return
        yield self.field
        with HorizontalGroup(classes="buttons"):
            letters = {at: f" ({key})" for key, at in _keys(gate).items() if len(key) == 1}
            for at, answer in enumerate(gate.answers):
                variant: ButtonVariant = "default" if at else "primary"
                label = answer["label"] + letters.get(at, "")
                yield GuardedButton(self._screen_layout, label, variant, name=str(at))
            yield self.outcome

    def on_mount(self) -> None:
        if self.gate.expires_at:
            self._count_down()
            self.set_interval(1, self._count_down)

    def enter(self) -> None:
        """Focus the first field, or the gate itself if one letter answers it."""
        typed_into = _needs_typing(self.gate) and self.gate.may_answer
        ((typed_into and self.field.first_control) or self).focus(scroll_visible=False)
        self.call_after_refresh(self.scroll_visible, top=True, animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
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
        respond = partial(self.agent.respond_gate, self.gate.id, answer["action"], values)
        self.answered_here = True
        self.send(respond, then=lambda: self.show_status("Sent.", "done"))

    def show_failure(self, message: str) -> None:
        super().show_failure(message)
        self.answered_here = False
        if self.gate not in self.agent.state.open_gates:
            self.app.notify(visible(message), severity="warning", markup=False)

    def _count_down(self) -> None:
        assert self.gate.expires_at
        seconds = max(0, int((self.gate.expires_at - datetime.now(UTC)).total_seconds()))
        left = f"{seconds // 3600} h" if seconds >= 7200 else f"{seconds // 60}:{seconds % 60:02}"
        ending = self.gate.view.get("onTimeout", "Closes")
        self.border_subtitle = one_line(f"{ending} in {left}")


def gate_form(agent: Agent, gate: Gate, layout: LayoutChanges) -> GateForm:
    """Textual reads key bindings from a class, so each gate gets a class with its own labels."""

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
