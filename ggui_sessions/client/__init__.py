"""A typed client for agents, and the adapter for the person's end of a card. It needs no Django."""

from ggui_sessions.protocol.errors import GguiError

from .adapter import (
    Agent,
    EventFilter,
    GateNotOpenError,
    HttpReplayOpener,
    ReplayOpener,
    SessionAdapter,
    SessionController,
    WebSocketController,
)
from .blocking import BlockingAction, BlockingCard, BlockingClient, blocking
from .cards import Action, Card
from .client import Client
from .contracts import Contract
from .errors import (
    AuthenticationError,
    CardExpiredError,
    CardNotFoundError,
    ContractError,
    GateConflictError,
    RefConflictError,
    UnavailableError,
)
from .questions import Answer
from .views import View

__all__ = [
    "Action",
    "Agent",
    "Answer",
    "AuthenticationError",
    "BlockingAction",
    "BlockingCard",
    "BlockingClient",
    "Card",
    "CardExpiredError",
    "CardNotFoundError",
    "Client",
    "Contract",
    "ContractError",
    "EventFilter",
    "GateConflictError",
    "GateNotOpenError",
    "GguiError",
    "HttpReplayOpener",
    "RefConflictError",
    "ReplayOpener",
    "SessionAdapter",
    "SessionController",
    "UnavailableError",
    "View",
    "WebSocketController",
    "blocking",
]
