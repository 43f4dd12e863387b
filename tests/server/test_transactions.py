"""The transaction that sends its own BEGIN to PostgreSQL."""

import pytest
from django.db import connection
from psycopg import IsolationLevel

from ggui_sessions.db.transactions import quick_atomic


def level_where_the_database_has_another_default():
    connection.close()
    connection.settings_dict["OPTIONS"]["isolation_level"] = IsolationLevel.READ_COMMITTED
    with connection.cursor() as cursor:
        cursor.execute("SET default_transaction_isolation = 'serializable'")
        with quick_atomic():
            cursor.execute("SHOW transaction_isolation")
            return cursor.fetchone()[0]


@pytest.mark.databases("postgresql")
async def test_it_has_the_isolation_level_that_the_host_project_chose(server):
    assert await server.run(level_where_the_database_has_another_default) == "read committed"
