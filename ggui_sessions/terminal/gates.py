"""An open gate. A key answers the one that has the focus."""

from datetime import UTC, datetime
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static
from textual.widgets.button import ButtonVariant

from ggui_sessions.client.adapter import Agent, Gate, SessionState
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.gates import answers_contract

from .buttons import Layout, SteadyButton
from .fields import MarkedError
from .forms import Form
from .groups import field_for
from .shapes import Shape
from .text import markdown, one_line, plain, visible

HEADINGS = {"permission": "Permission", "ask_user": "Question", "form": "Form"}
BUTTONS = {
    "approve": "Approve (y)",
    "deny": "Deny (n)",
    "answer": "Answer",
    "accept": "Send",
    "decline": "Decline",
}


class GateForm(Form, can_focus=True):
    BINDINGS = [
        Binding("y", "respond('approve')", "Approve"),
        Binding("n", "respond('deny')", "Deny"),
        Binding("ctrl+s", "respond('answer')", "Answer"),
        Binding("ctrl+s", "respond('accept')", "Send"),
        Binding("ctrl+n", "respond('decline')", "Decline"),
    ]

    def __init__(self, agent: Agent, gate: Gate, layout: Layout) -> None:
        super().__init__()
        self.agent, self.gate, self._screen_layout = agent, gate, layout
        self.answered_here = False
        self.contract = Contract(dump_json(answers_contract(gate.kind, gate.schema)))
        self.usual = next(iter(self.contract.actions))
        drawn = answers_contract(gate.kind, gate.view.get("form", gate.schema))["actionSpec"]
        self.field = field_for(Shape.of(drawn[self.usual]), required=True)
        self.obstacle = _obstacle(gate, agent.state)

    def compose(self) -> ComposeResult:
        gate = self.gate
        call = [gate.loop_id, gate.tool_execution_id] if gate.loop_id else []
        heading = filter(None, [HEADINGS[gate.kind], *call])
        self.border_title = one_line(" · ".join(heading))
        yield Static(plain(gate.title, "bold"))
        if gate.body:
            yield Static(markdown(gate.body))
        if self.obstacle:
            yield Static(plain(self.obstacle), classes="hint")
            return
        yield self.field
        with HorizontalGroup(classes="buttons"):
            for action in self.contract.actions:
                variant: ButtonVariant = "primary" if action == self.usual else "default"
                yield SteadyButton(self._screen_layout, BUTTONS[action], variant, name=action)
            yield self.outcome

    def on_mount(self) -> None:
        if self.gate.expires_at:
            self._count_down()
            self.set_interval(1, self._count_down)

    def enter(self) -> None:
        """A question is for typing into. A permission itself takes the keys."""
        typed_into = self.gate.kind != "permission" and not self.obstacle
        ((typed_into and self.field.first_control) or self).focus(scroll_visible=False)
        self.call_after_refresh(self.scroll_visible, top=True, animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "respond" or (not self.obstacle and parameters[0] in self.contract.actions)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_respond(event.button.name or "")

    @on(Input.Submitted)
    def _finish_typing(self) -> None:
        if self.gate.kind == "permission":
            self.focus()  # Enter after a reason says neither yes nor no.
        else:
            self.action_respond(self.usual)

    def action_respond(self, action: str) -> None:
        values: Json = {}
        if action != "decline":
            check = partial(self.contract.action_violations, self.usual)
            try:
                values = self.checked(self.field, f"{self.usual}.data", check)
            except MarkedError:
                return self.point_at_problem(self.field)
        respond = partial(self.agent.respond_gate, self.gate.id, action, values)
        self.answered_here = True
        self.send(respond, then=lambda: self.say("Sent.", "done"))

    def failed(self, message: str) -> None:
        super().failed(message)
        self.answered_here = False
        if self.gate not in self.agent.state.open_gates:
            self.app.notify(visible(message), severity="warning", markup=False)

    def _count_down(self) -> None:
        assert self.gate.expires_at
        seconds = max(0, int((self.gate.expires_at - datetime.now(UTC)).total_seconds()))
        left = f"{seconds // 3600} h" if seconds >= 7200 else f"{seconds // 60}:{seconds % 60:02}"
        self.border_subtitle = (
            f"{'Denied' if self.gate.kind == 'permission' else 'Closes'} in {left}"
        )


def _obstacle(gate: Gate, state: SessionState) -> str | None:
    if gate.may_answer:
        return None
    if state.scope == "view":
        return "This link is for viewing only, so it cannot answer."
    if isinstance(gate.answered_by, list):
        return f"This is for {' or '.join(gate.answered_by)} to answer."
    return "This is for a signed-in operator to answer."
