"""`Finding`: an error or a warning that reviewing a contract gives about one place in it."""

from dataclasses import dataclass
from typing import Literal

from .wording import clip

Path = tuple[str | int, ...]

MAX_FINDINGS = 20  # Of errors, and again of warnings.

INVALID_TYPE = "CTR_SHAPE_INVALID_TYPE"
UNRECOGNIZED_KEYS = "CTR_SHAPE_UNRECOGNIZED_KEYS"
INVALID = "CTR_SHAPE_INVALID"


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Literal["error", "warn"]
    path: str
    message: str

    def __str__(self) -> str:
        return f"[{self.code}] {self.path}: {self.message}"


def error(code: str, path: Path, message: str) -> Finding:
    return Finding(code, "error", dotted(path), clip(message, 600))


def warning(code: str, path: Path, message: str) -> Finding:
    return Finding(code, "warn", dotted(path), clip(message, 600))


def dotted(path: Path) -> str:
    return clip(".".join(clip(str(step)) for step in path), 200) or "<root>"
