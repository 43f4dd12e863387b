"""A pane that scrolls to its end as its content grows, unless the person has scrolled up."""

from textual.containers import VerticalScroll


class AutoScroll(VerticalScroll):
    # Textual's own anchor would also push short content to the bottom.
    follows = True

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.follows = new_value >= self.max_scroll_y

    def watch_virtual_size(self) -> None:
        self.call_after_refresh(self._follow)

    def _follow(self) -> None:
        if self.follows:
            self.scroll_end(animate=False, immediate=True)
