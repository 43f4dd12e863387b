"""The operator's admin. Importing a module registers its models."""

from . import (
    blueprints,
    gates,
    history,
    host_sessions,
    limits,
    notices,
    personal_data,
    sessions,
    tenants,
)

__all__ = [
    "blueprints",
    "gates",
    "history",
    "host_sessions",
    "limits",
    "notices",
    "personal_data",
    "sessions",
    "tenants",
]
