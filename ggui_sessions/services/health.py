"""Finding out whether the database answers, and whether it can store anything."""

import secrets
import time

from django.db import transaction

from ggui_sessions.models import HealthCheck

WRITE_EVERY_SECONDS = 1  # Anyone may ask for the server's health, as often as they like.
LARGE_WRITE_BYTES = 64 * 1024

_written_at = float("-inf")


def check_database() -> None:
    with transaction.atomic():  # On SQLite, this also waits for the right to write.
        HealthCheck.objects.exists()


def check_storage(*, after_failure: bool) -> None:
    """A full disk may still have room for a small write, so after a failure this tries more."""
    global _written_at
    if not after_failure and time.monotonic() < _written_at + WRITE_EVERY_SECONDS:
        return check_database()
    row = HealthCheck(
        id=1, filler=secrets.token_hex(LARGE_WRITE_BYTES // 2 if after_failure else 8)
    )
    HealthCheck.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["id"], update_fields=["filler"]
    )
    _written_at = time.monotonic()
