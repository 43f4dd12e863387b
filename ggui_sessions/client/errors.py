"""The errors that an agent can catch by type, and the mapping from the server's error codes."""

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError, Violation


class AuthenticationError(GguiError):
    """The key is missing, unknown or revoked."""


class CardExpiredError(GguiError):
    """The card has expired, and is read-only."""


class CardNotFoundError(GguiError):
    """This app has no such card."""


class ContractError(GguiError):
    """A contract is wrong, or data does not fit it. `violations` names each field."""


class GateConflictError(GguiError):
    """The `ref` (or `tool_execution_id`) belongs to a gate that asked something else."""


class RefConflictError(GguiError):
    """The `ref` belongs to a card with another contract."""


class UnavailableError(GguiError):
    """The server gave no answer. Unlike a refusal, the call may have taken effect."""


class RejectedError(Exception):
    """What was asked for was not approved, and did not run. The message is fit for a model."""


class ReviewPendingError(Exception):
    """Nobody has decided on the call yet, and the caller chose not to wait. It did not run."""


_TYPES: dict[str, type[GguiError]] = {
    "channel_complete": ContractError,
    "channel_not_completable": ContractError,
    "channel_not_declared": ContractError,
    "contract_invalid": ContractError,
    "contract_violation": ContractError,
    "gate_conflict": GateConflictError,
    "ref_conflict": RefConflictError,
    "session_expired": CardExpiredError,
    "session_not_found": CardNotFoundError,
    "unauthenticated": AuthenticationError,
}


def error_from_wire(body: Json) -> GguiError:
    # A newer server may have codes that this release lacks. `details` keeps what it said.
    code = next((code for code in Code if code == body["code"]), Code.INVALID_ARGUMENTS)
    violations = [Violation(**violation) for violation in body.get("violations", ())]
    kind = _TYPES.get(body["code"], GguiError)
    return kind(code, body["message"], violations=violations, details=body)
