"""`GguiError` and its codes. Entry points turn it into an MCP result, a REST reply or a frame."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Any


class Code(StrEnum):
    """Why a call was refused. Frames spell these in capitals. The manual quotes each docstring."""

    APP_MISMATCH = auto()
    """The call names another app than its key's."""
    BLUEPRINT_NOT_FOUND = auto()
    """The app has no such blueprint."""
    BOOTSTRAP_APP_MISMATCH = auto()
    """The token is for another app."""
    BOOTSTRAP_EXPIRED = auto()
    """The link or token has expired."""
    BOOTSTRAP_INVALID = auto()
    """The link or token is missing, incomplete, revoked or from another server."""
    BOOTSTRAP_SESSION_MISMATCH = auto()
    """The link or token is for another card."""
    CHANNEL_COMPLETE = auto()
    """The stream was ended, and takes no more items."""
    CHANNEL_NOT_COMPLETABLE = auto()
    """The stream was not declared with `complete: true`."""
    CHANNEL_NOT_DECLARED = auto()
    """The contract declares no such stream."""
    COMPONENT_INVALID = auto()
    """The component failed its checks, which the message lists."""
    CONTEXT_TOO_LARGE = auto()
    """A context value, or all of them together, is over the limit."""
    CONTRACT_INVALID = auto()
    """The contract itself has errors."""
    CONTRACT_VIOLATION = auto()
    """A value does not fit its schema. `violations` names each field."""
    EPOCH_SUPERSEDED = auto()
    """An update has frozen the card that was acted on."""
    FILE_NOT_FOUND = auto()
    """The card has no such file, or the storage has lost it."""
    FILE_TYPE = auto()
    """The file is not of a type that its field accepts."""
    FORBIDDEN = auto()
    """This caller, link or origin may not do that."""
    GATE_CONFLICT = auto()
    """The gate's name already belongs to another question."""
    GATE_NOT_FOUND = auto()
    """The caller can reach no such gate."""
    GATE_NOT_OPEN = auto()
    """The gate is already closed, or is not on this card."""
    HANDSHAKE_NOT_FOUND = auto()
    """The handshake is unknown or has expired. Send the contract instead."""
    INVALID_ACTION_KIND = auto()
    """An action that a chat host relayed has the wrong shape."""
    INVALID_ARGUMENTS = auto()
    """An argument is missing or wrong. The message names it."""
    INVALID_JSON = auto()
    """The text is not valid JSON in UTF-8."""
    INVALID_MESSAGE = auto()
    """A frame has the wrong shape, or names an epoch that does not exist."""
    INVALID_SINCE_SEQUENCE = auto()
    """`sinceSequence` is not a whole number, 0 or more."""
    LIMIT_EXCEEDED = auto()
    """Something is over a limit, which the message names."""
    NOT_FOUND = auto()
    """There is no such route or resource."""
    NOT_SUBSCRIBED = auto()
    """A frame came before `subscribe`."""
    OVERRIDE_CONTRACT_INVALID = auto()
    """The contract in a render's `override` has errors."""
    PIPE_FULL = auto()
    """The card holds too many actions that no agent has read."""
    RATE_LIMITED = auto()
    """The caller is over its rate. Wait for `Retry-After`."""
    REF_CONFLICT = auto()
    """The `ref` already belongs to a card with another contract."""
    RENDER_SOURCE_UNAVAILABLE = auto()
    """The card has no component whose source could be given."""
    REPLAY_HORIZON_PASSED = auto()
    """The journal cannot be replayed from that point. Take a new snapshot."""
    SESSION_EXPIRED = auto()
    """The card has expired, and is read-only."""
    SESSION_MISMATCH = auto()
    """The frame names another card than its connection's."""
    SESSION_NOT_FOUND = auto()
    """The app has no such card or conversation."""
    STORAGE_FULL = auto()
    """The server has no room for the file."""
    TOOL_NOT_FOUND = auto()
    """There is no such tool."""
    UNAUTHENTICATED = auto()
    """The key, token or login is missing, unknown, expired or revoked."""
    UNAVAILABLE = auto()
    """The database is away, or the server is too busy. Try again."""
    UNSUPPORTED_MESSAGE = auto()
    """This kind of frame is not taken here."""
    UPGRADE_REQUIRED = auto()
    """The client speaks another version of the protocol."""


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
