"""Truncates a large JSON value, so that the terminal can lay it out without a visible delay."""

from typing import Any

VALUE_COST = 50  # Laying out any value costs about as much time as this many characters.


class SizeBudget:
    """A budget in characters, which `fit` spends. `was_cut` says whether anything was left out."""

    def __init__(self, characters: int) -> None:
        self.left, self.was_cut = characters, False

    def fit(self, value: Any) -> Any:
        """Return as much of the start of the value as the budget allows."""
        self.left -= VALUE_COST
        if isinstance(value, str):
            kept = value[: max(self.left, VALUE_COST)]
            self.left -= len(kept)
            self.was_cut |= kept != value
            return kept if kept == value else f"{kept}…"
        if isinstance(value, list):
            return [self.fit(item) for item in value if self._has_more()]
        if isinstance(value, dict):
            return {key: self.fit(item) for key, item in value.items() if self._has_more()}
        return value

    def _has_more(self) -> bool:
        self.was_cut |= self.left <= 0
        return self.left > 0
