"""The operator's admin. Importing a module registers its models."""

from . import (
    blueprints,
    files,
    gates,
    history,
    host_sessions,
    inboxes,
    limits,
    notices,
    personal_data,
    sessions,
    tenants,
    themes,
)

__all__ = [
    "blueprints",
    "files",
    "gates",
    "history",
    "host_sessions",
    "inboxes",
    "limits",
    "notices",
    "personal_data",
    "sessions",
    "tenants",
    "themes",
]
