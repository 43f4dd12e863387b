"""Has PostgreSQL plan the hand-written statements once for each connection, and not at every use.

The driver cannot prepare statements that share a round trip, so this uses `PREPARE` and `EXECUTE`.
"""

import uuid
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from threading import Event
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db import DatabaseError, OperationalError
from psycopg.errors import FeatureNotSupported, InvalidSqlStatementName

from ggui_sessions.conf import conf

Statement = tuple[str, Sequence[Any]]

# Each plan takes memory in PostgreSQL. A long statement has a part for each of many rows.
MOST_STATEMENTS = 100
MOST_VALUES = 100

# Only the executor's threads set this. A view's connection may end before preparing pays off.
prepares = ContextVar("prepares", default=False)

# For each connection, the `EXECUTE` that stands for each statement. None if it cannot keep any.
_executes = WeakKeyDictionary[Any, dict[str, str] | None]()
_stopped = Event()


def prepared(connection: Any, statement: Statement) -> Statement:
    """The same statement, in its prepared form where it can have one."""
    (sql, values), driver = statement, connection.connection
    if not (prepares.get() and 0 < len(values) <= MOST_VALUES and binds_on_client(driver)):
        return statement
    if _stopped.is_set():
        return statement
    if driver not in _executes:
        with connection.wrap_database_errors:
            _executes[driver] = None if conf.DIRECT_DATABASE_URL or _is_pooled(driver) else {}
    if (executes := _executes[driver]) is None:
        return statement
    if sql not in executes and len(executes) < MOST_STATEMENTS:
        name = f"ggui_{uuid.uuid4().hex[:12]}"
        numbered = sql % tuple(f"${number}" for number, _ in enumerate(values, 1))
        with connection.wrap_database_errors:
            driver.execute(f"PREPARE {name} AS {numbered}")  # A rollback does not undo this.
        executes[sql] = f"EXECUTE {name}({','.join(['%s'] * len(values))})"
    return executes.get(sql, sql), values


def stop_if_unusable(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """An execute wrapper. Once a prepared statement is unusable, this process uses none again.

    A migration may change a column's type, and a pool may discard what its connections prepared.
    The job's transaction is lost, so it fails as in an outage, and its caller tries again.
    """
    try:
        return execute(sql, *rest)
    except DatabaseError as error:
        is_unusable = isinstance(error.__cause__, FeatureNotSupported | InvalidSqlStatementName)
        if not (is_unusable and "EXECUTE ggui_" in sql):
            raise
        _stopped.set()
        raise OperationalError(f"{error}. This worker prepares no more statements.") from error


def binds_on_client(driver: object) -> bool:
    """A host project may have chosen server-side binding, which takes one plain statement."""
    return isinstance(driver, psycopg.Connection) and issubclass(
        driver.cursor_factory, psycopg.ClientCursor
    )


def _is_pooled(driver: psycopg.Connection[Any]) -> bool:
    """A pooler makes up the process id, and the next transaction may reach another process."""
    return driver.execute("SELECT pg_backend_pid()").fetchone() != (driver.info.backend_pid,)
