"""The person's end of a session, for a user interface written in Python."""

from .adapter import SessionAdapter
from .events import Event, EventFilter, StreamItem
from .files import CardFiles
from .gates import Gate, GateNotOpenError
from .http_replay import HttpReplayOpener
from .protocols import Agent, EventStream, ReplayOpener, ReplayRequest, SessionController
from .state import SessionState
from .websocket import WebSocketController

__all__ = [
    "Agent",
    "CardFiles",
    "Event",
    "EventFilter",
    "EventStream",
    "Gate",
    "GateNotOpenError",
    "HttpReplayOpener",
    "ReplayOpener",
    "ReplayRequest",
    "SessionAdapter",
    "SessionController",
    "SessionState",
    "StreamItem",
    "WebSocketController",
]
