"""Detects decimal numbers in a JSON request that lose digits as floats, and words a warning."""

import math
from decimal import Decimal

MOST_NAMED, LONGEST_NAMED = 3, 40
ALWAYS_EXACT = 15  # A double holds any number of this many digits.


class RoundingDetector:
    """Pass `read` to the JSON parser as `parse_float`, and read `warning` afterwards."""

    def __init__(self) -> None:
        self._rounded: dict[str, float] = {}

    def read(self, digits: str) -> float:
        value = float(digits)
        is_worth_checking = len(digits) > ALWAYS_EXACT and len(self._rounded) < MOST_NAMED
        if is_worth_checking and _loses_digits(digits, value):
            self._rounded[digits] = value
        return value

    @property
    def warning(self) -> str | None:
        if not self._rounded:
            return None
        changes = ", ".join(
            f"{digits[:LONGEST_NAMED]}{'…' * (len(digits) > LONGEST_NAMED)} was read as {value!r}"
            for digits, value in self._rounded.items()
        )
        return (
            f"A JSON number keeps only 15 to 17 digits, so {changes}. "
            "To keep every digit, send such a number as a string, in a field that takes one."
        )


def _loses_digits(digits: str, value: float) -> bool:
    """Some encoders write a float with 17 or more digits. Reading those back loses nothing."""
    if digits == repr(value) or not 0 < abs(value) < math.inf:
        return False
    return Decimal(digits) not in (Decimal(repr(value)), Decimal(f"{value:.17g}"), Decimal(value))
