"""A button that ignores a click which was meant for whatever was in its place a moment ago."""

import time
from dataclasses import dataclass

from textual.events import Click
from textual.widgets import Button
from textual.widgets.button import ButtonVariant

from .text import one_line

SETTLE_SECONDS = 0.8


@dataclass
class Layout:
    """When the screen's buttons last moved, because a gate came or went."""

    moved_at: float = float("-inf")

    def note_move(self) -> None:
        self.moved_at = time.monotonic()


class SteadyButton(Button):
    def __init__(
        self, layout: Layout, label: str, variant: ButtonVariant, name: str | None = None
    ) -> None:
        super().__init__(one_line(label), variant, name=name, compact=True)
        self._screen_layout = layout

    def on_click(self, event: Click) -> None:
        if time.monotonic() - self._screen_layout.moved_at < SETTLE_SECONDS:
            event.prevent_default()
            self.notify("Not sent, because that had just moved. Look again.", severity="warning")
