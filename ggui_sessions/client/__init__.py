"""A typed client for agents, and the adapter for the person's end of a card. It needs no Django."""

from ggui_sessions.protocol.errors import GguiError

from .adapter import (
    Agent,
    CardFiles,
    EventFilter,
    GateNotOpenError,
    HttpReplayOpener,
    ReplayOpener,
    SessionAdapter,
    SessionController,
    WebSocketController,
)
from .answers import Answer, Decision
from .blocking import (
    BlockingAction,
    BlockingCard,
    BlockingClient,
    BlockingGate,
    BlockingReview,
    blocking,
)
from .cards import Action, Card
from .client import Client
from .contracts import Contract
from .decorator import reviewed
from .errors import (
    AuthenticationError,
    CardExpiredError,
    CardNotFoundError,
    ContractError,
    GateConflictError,
    RefConflictError,
    RejectedError,
    ReviewPendingError,
    UnavailableError,
)
from .files import File, FileLimits
from .gates import Gate, Review
from .views import View

__all__ = [
    "Action",
    "Agent",
    "Answer",
    "AuthenticationError",
    "BlockingAction",
    "BlockingCard",
    "BlockingClient",
    "BlockingGate",
    "BlockingReview",
    "Card",
    "CardExpiredError",
    "CardFiles",
    "CardNotFoundError",
    "Client",
    "Contract",
    "ContractError",
    "Decision",
    "EventFilter",
    "File",
    "FileLimits",
    "Gate",
    "GateConflictError",
    "GateNotOpenError",
    "GguiError",
    "HttpReplayOpener",
    "RefConflictError",
    "RejectedError",
    "ReplayOpener",
    "Review",
    "ReviewPendingError",
    "SessionAdapter",
    "SessionController",
    "UnavailableError",
    "View",
    "WebSocketController",
    "blocking",
    "reviewed",
]
