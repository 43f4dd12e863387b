"""Tables and constraints. The rules that change them are in `services`."""

from .actions_and_streams import Action, StreamItem
from .blueprints import Blueprint, BlueprintVersion, Generation, Handshake, Origin
from .cancellations import Cancellation
from .files import CardFile
from .gates import Gate, GateParty
from .health import HealthCheck
from .history import Epoch, EventType, JournalEntry
from .inboxes import Inbox
from .notices import Notice, Webhook
from .people import OperatorLimit, PersonalData
from .refusals import Refusal
from .search import SearchText
from .sessions import LONG_COLUMNS, LONG_SESSION_COLUMNS, SHOWN_COLUMNS, GguiSession, HostSession
from .tasks import WaitTask
from .tenants import ApiKey, App, CallCount
from .themes import AppTheme

__all__ = [
    "LONG_COLUMNS",
    "LONG_SESSION_COLUMNS",
    "SHOWN_COLUMNS",
    "Action",
    "ApiKey",
    "App",
    "AppTheme",
    "Blueprint",
    "BlueprintVersion",
    "CallCount",
    "Cancellation",
    "CardFile",
    "Epoch",
    "EventType",
    "Gate",
    "GateParty",
    "Generation",
    "GguiSession",
    "Handshake",
    "HealthCheck",
    "HostSession",
    "Inbox",
    "JournalEntry",
    "Notice",
    "OperatorLimit",
    "Origin",
    "PersonalData",
    "Refusal",
    "SearchText",
    "StreamItem",
    "WaitTask",
    "Webhook",
]
