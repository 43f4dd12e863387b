"""Writes a datetime in the protocol's two forms: ISO 8601 in UTC, and Unix milliseconds."""

from datetime import UTC, datetime

NEVER_MS = 9_000_000_000_000  # added to a session's creation where the wire demands an expiry


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def unix_ms(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def earliest(*moments: datetime | None) -> datetime | None:
    return min(filter(None, moments), default=None)
