"""A button that ignores clicks just after it has moved, as they may be meant for another."""

import time
from dataclasses import dataclass

from textual.events import Click
from textual.widgets import Button
from textual.widgets.button import ButtonVariant

from .text import one_line

IGNORE_CLICKS_SECONDS = 0.8


@dataclass
class LayoutChanges:
    """Records when the buttons on the screen last moved because a gate opened or closed."""

    moved_at: float = float("-inf")

    def note_move(self) -> None:
        self.moved_at = time.monotonic()


class GuardedButton(Button):
    def __init__(
        self, layout: LayoutChanges, label: str, variant: ButtonVariant, name: str | None = None
    ) -> None:
        super().__init__(one_line(label), variant, name=name, compact=True)
        self._screen_layout = layout

    def on_click(self, event: Click) -> None:
        if time.monotonic() - self._screen_layout.moved_at < IGNORE_CLICKS_SECONDS:
            event.prevent_default()
            self.notify("Not sent, because that had just moved. Look again.", severity="warning")
