"""`GguiError` and its codes. Entry points turn it into an MCP result, a REST reply or a frame."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Any


class Code(StrEnum):
    """Why a call was refused. Frames spell these in capitals."""

    APP_MISMATCH = auto()
    BLUEPRINT_NOT_FOUND = auto()
    BOOTSTRAP_APP_MISMATCH = auto()
    BOOTSTRAP_EXPIRED = auto()
    BOOTSTRAP_INVALID = auto()
    BOOTSTRAP_SESSION_MISMATCH = auto()
    CHANNEL_COMPLETE = auto()
    CHANNEL_NOT_COMPLETABLE = auto()
    CHANNEL_NOT_DECLARED = auto()
    COMPONENT_INVALID = auto()
    CONTEXT_TOO_LARGE = auto()
    CONTRACT_INVALID = auto()
    CONTRACT_VIOLATION = auto()
    EPOCH_SUPERSEDED = auto()
    FILE_NOT_FOUND = auto()
    FILE_TYPE = auto()
    FORBIDDEN = auto()
    GATE_CONFLICT = auto()
    GATE_NOT_FOUND = auto()
    GATE_NOT_OPEN = auto()
    HANDSHAKE_NOT_FOUND = auto()
    INVALID_ACTION_KIND = auto()
    INVALID_ARGUMENTS = auto()
    INVALID_JSON = auto()
    INVALID_MESSAGE = auto()
    INVALID_SINCE_SEQUENCE = auto()
    LIMIT_EXCEEDED = auto()
    NOT_FOUND = auto()
    NOT_SUBSCRIBED = auto()
    OVERRIDE_CONTRACT_INVALID = auto()
    PIPE_FULL = auto()
    RATE_LIMITED = auto()
    REF_CONFLICT = auto()
    RENDER_SOURCE_UNAVAILABLE = auto()
    REPLAY_HORIZON_PASSED = auto()
    SESSION_EXPIRED = auto()
    SESSION_MISMATCH = auto()
    SESSION_NOT_FOUND = auto()
    STORAGE_FULL = auto()
    TOOL_NOT_FOUND = auto()
    UNAUTHENTICATED = auto()
    UNAVAILABLE = auto()
    UNSUPPORTED_MESSAGE = auto()
    UPGRADE_REQUIRED = auto()


# A client's transport handles these itself, by signing in again or retrying.
FOR_THE_TRANSPORT = (Code.UNAUTHENTICATED, Code.UNAVAILABLE, Code.RATE_LIMITED)


@dataclass(frozen=True)
class Violation:
    """One value that breaks its schema. `field` is a path such as `items[0].id`."""

    field: str
    message: str
    expected: str | None = None
    received: str | None = None
    keyword: str | None = None

    def __str__(self) -> str:
        detail = f" (expected: {self.expected}, got: {self.received})" if self.expected else ""
        return f"- {self.field or '<root>'}: {self.message}{detail}"

    def wire(self) -> dict[str, str]:
        return {key: value for key, value in asdict(self).items() if value is not None}


class GguiError(Exception):
    """A call was refused. Nothing was changed, and the message says what to send instead."""

    def __init__(
        self,
        code: Code,
        message: str,
        *,
        violations: Sequence[Violation] = (),
        details: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.violations = list(violations)
        self.details = details

    def under(self, heading: str) -> "GguiError":
        """The same error, with a heading and a line per violation ahead of its advice."""
        message = "\n".join([heading, *map(str, self.violations), self.message])
        return GguiError(self.code, message, violations=self.violations, details=self.details)

    def followed_by(self, line: str) -> "GguiError":
        message = f"{self.message}\n{line}".rstrip("\n")
        return GguiError(self.code, message, violations=self.violations, details=self.details)

    def wire(self) -> dict[str, Any]:
        body: dict[str, Any] = {"code": self.code.value, "message": self.message}
        if self.violations:
            body["violations"] = [violation.wire() for violation in self.violations]
        return body


class InvalidTokenError(GguiError):
    """A key or token was sent, but is unknown, expired or revoked."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.UNAUTHENTICATED, message)


def refuse_violations(violations: Sequence[Violation], *, advice: str) -> None:
    if violations:
        message = f"Nothing was changed. {advice}"
        raise GguiError(Code.CONTRACT_VIOLATION, message, violations=violations)
