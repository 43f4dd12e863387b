"""Draws an open review in the terminal: its tool calls, and the keys that decide them all."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Input, Static

from ggui_sessions.protocol.errors import GguiError, Violation

from .buttons import GuardedButton
from .gate_panel import GatePanel
from .review_calls import CallPanel
from .review_text import draw_call
from .text import server_sentence


class ReviewForm(GatePanel):
    BINDINGS = [
        Binding("y", "approve_all", "Approve all"),
        Binding("n", "reject_all", "Reject all"),
        Binding("ctrl+s", "submit", "Send decisions"),
    ]

    def compose(self) -> ComposeResult:
        yield from self.heading()
        if not self.gate.may_answer:
            yield from (Static(draw_call(call)) for call in self.gate.view["calls"])
            yield Static(server_sentence(self.gate.audience), classes="hint")
            return
        yield from (CallPanel(call, self.screen_layout) for call in self.gate.view["calls"])
        with HorizontalGroup(classes="buttons"):
            yield GuardedButton(self.screen_layout, "Approve all (y)", "primary", name="send")
            yield self.outcome

    @property
    def _panels(self) -> list[CallPanel]:
        return list(self.query(CallPanel))

    @property
    def _undecided(self) -> list[CallPanel]:
        return [panel for panel in self._panels if panel.call["choices"] and not panel.chosen]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Once anything is decided, a stray letter must not overrule it."""
        if action not in ("approve_all", "reject_all", "submit"):
            return True
        has_begun = any(panel.chosen for panel in self._panels)
        if action == "submit" or has_begun:
            return action == "submit" and has_begun
        kind = action.removesuffix("_all")
        return self.gate.may_answer and all(panel.allows(kind) for panel in self._undecided)

    def on_call_panel_chosen(self) -> None:
        panels, left = self._panels, len(self._undecided)
        if len(panels) == 1 and panels[0].chosen == "approve" and not panels[0].is_edited:
            return self.action_submit()
        label = f"Approve the other {left} and send" if left else "Send decisions"
        has_begun = any(panel.chosen for panel in panels)
        button = self.query(GuardedButton).last()
        button.label = f"{label} (ctrl+s)" if has_begun else "Approve all (y)"
        button.refresh(layout=True)
        self.refresh_bindings()

    def on_button_pressed(self) -> None:
        self.action_submit()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if len(self._panels) == 1:
            self.action_submit()
        else:
            self.screen.focus_next()

    def action_approve_all(self) -> None:
        self.action_submit()

    async def action_reject_all(self) -> None:
        for panel in reversed(self._undecided):
            await panel.choose("reject")
        self.on_call_panel_chosen()

    def action_submit(self) -> None:
        missing = [
            Violation(f"decisions[{at}].type", "is missing")
            for at, panel in enumerate(self._panels)
            if panel in self._undecided and not panel.allows("approve")
        ]
        if self._show_problems(missing):
            return self.show_status("Not sent. Correct what is marked.", "failed")
        values = {"decisions": [panel.decision() for panel in self._panels]}

        async def respond() -> None:
            try:
                await self.agent.respond_gate(self.gate.id, self.gate.answers[0]["action"], values)
            except GguiError as error:
                if self._show_problems(error.violations):
                    raise GguiError(error.code, "Correct what is marked.") from None
                raise

        self.answer_with(respond)

    def _show_problems(self, violations: Sequence[Violation]) -> bool:
        panels = enumerate(self._panels)
        if faulty := [panel for at, panel in panels if panel.show_problems(at, violations)]:
            faulty[0].focus_problem()
        return bool(faulty)
