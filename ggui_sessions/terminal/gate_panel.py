"""What every open gate has in the terminal: its question, countdown, progress and status."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from textual.app import ComposeResult
from textual.widgets import Static

from ggui_sessions.client.adapter import Agent, Gate

from .buttons import LayoutChanges
from .forms import Form
from .review_text import draw_trail
from .text import markdown, one_line, plain, visible


class GatePanel(Form, can_focus=True):
    def __init__(self, agent: Agent, gate: Gate, layout: LayoutChanges) -> None:
        super().__init__()
        self.agent, self.gate, self.screen_layout = agent, gate, layout
        self.answered_here = False
        self._trail = Static()

    def heading(self) -> ComposeResult:
        gate = self.gate
        call = [gate.loop_id, gate.tool_execution_id] if gate.loop_id else []
        heading = filter(None, [gate.view.get("label", gate.kind), *call])
        self.border_title = one_line(" · ".join(heading))
        yield Static(plain(gate.view.get("title", gate.title), "bold"))
        if gate.body:
            yield Static(markdown(gate.view.get("body", gate.body)))
        self._show_trail()
        yield self._trail

    def on_mount(self) -> None:
        if self.gate.expires_at:
            self._count_down()
            self.set_interval(1, self._count_down)

    def enter(self) -> None:
        self.focus(scroll_visible=False)
        self.call_after_refresh(self.scroll_visible, top=True, animate=False)

    def follow(self, gate: Gate) -> bool:
        """Show who else has answered. False if it now asks something else, and must be redrawn."""
        if _asked(gate) != _asked(self.gate):
            return False
        if gate is not self.gate:
            self.gate = gate
            self._show_trail()
            self.screen_layout.note_move()
        return True

    def answer_with(self, respond: Callable[[], Awaitable[object]]) -> None:
        self.answered_here = True
        self.send(respond, then=lambda: self.show_status("Sent.", "done"))

    def show_failure(self, message: str) -> None:
        super().show_failure(message)
        self.answered_here = False
        if self.gate not in self.agent.state.open_gates:
            self.app.notify(visible(message), severity="warning", markup=False)

    def _show_trail(self) -> None:
        self._trail.update(trail := draw_trail(self.gate.view))
        self._trail.display = bool(trail)

    def _count_down(self) -> None:
        assert self.gate.expires_at
        seconds = max(0, int((self.gate.expires_at - datetime.now(UTC)).total_seconds()))
        left = f"{seconds // 3600} h" if seconds >= 7200 else f"{seconds // 60}:{seconds % 60:02}"
        ending = self.gate.view.get("onTimeout", "Closes")
        self.border_subtitle = one_line(f"{ending} in {left}")


def _asked(gate: Gate) -> object:
    if "calls" in gate.view:
        return gate.may_answer, [(call["shown"], call["choices"]) for call in gate.view["calls"]]
    return gate.may_answer, gate.proposed_answer
