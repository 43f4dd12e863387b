"""How the project opens SQLite."""

import pytest
from django.db import connection


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("pragma", "value"), [("synchronous", 2), ("fullfsync", 1), ("journal_size_limit", 8 * 2**20)]
)
def test_a_commit_reaches_the_disk_and_the_wal_can_shrink(pragma, value):
    with connection.cursor() as cursor:
        assert cursor.execute(f"PRAGMA {pragma}").fetchone() == (value,)
