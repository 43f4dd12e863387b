"""A cheaper transaction, for the services of the main loop.

On PostgreSQL, `BEGIN` travels with the first statement, and `COMMIT` with the last write. Only the
statements of `statements.py` are combined. Before any other, whatever is being held back is sent.
On SQLite, where jobs share a transaction, its savepoint goes straight to the driver.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from .prepared import Statement, binds_on_client


class HeldStatements(list[Statement]):
    """Statements that wait for the next round trip. It is one of Django's execute wrappers."""

    def __init__(self, begin: str) -> None:
        super().__init__([(begin, ())])
        self.ahead: list[Statement] = []  # These queries follow the next one, in its round trip.
        self._read_ahead: list[tuple[Statement, list[Any]]] = []

    def __call__(self, execute: Callable[..., Any], *statement: Any) -> Any:
        self._read_ahead = []  # This statement may change those rows, or wait for their lock.
        if self:
            with statement[-1]["connection"].cursor() as cursor:
                self.send(cursor)
        return execute(*statement)

    def send(self, cursor: Any, *last: Statement) -> None:
        """It leaves the cursor at the result of the first of `last`."""
        held, self[:] = list(self), []
        text = "; ".join(sql for sql, _ in (*held, *last))
        cursor.execute(text, [value for _, values in (*held, *last) for value in values])
        for _ in held:
            cursor.nextset()

    def fetch(self, connection: Any, query: Statement) -> list[Any]:
        for earlier, rows in self._read_ahead:
            if earlier == query and not self:
                return rows
        ahead, self.ahead = self.ahead, []
        with connection.cursor() as cursor:
            self.send(cursor, query, *ahead)
            rows = list(cursor.fetchall())
            self._read_ahead = [(other, cursor.fetchall()) for other in ahead if cursor.nextset()]
        return rows


@contextmanager
def quick_atomic() -> Iterator[None]:
    """Use it as `transaction.atomic()`. A failed write may raise only at the end of the block."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite" and connection.in_atomic_block:
        with _sqlite_savepoint(connection):
            yield
        return
    is_outermost = connection.get_autocommit()
    with transaction.atomic():
        if not (is_outermost and binds_on_client(connection.connection)):
            yield
            return
        connection.connection.autocommit = True  # Otherwise the driver sends a BEGIN of its own.
        held = HeldStatements(_begin(connection.connection.isolation_level))
        with connection.execute_wrapper(held):
            yield
            if not connection.needs_rollback:
                with connection.cursor() as cursor:
                    held.send(cursor, ("COMMIT", ()))


def held_statements(connection: Any) -> HeldStatements | None:
    wrappers = connection.execute_wrappers
    return wrappers[-1] if wrappers and isinstance(wrappers[-1], HeldStatements) else None


@contextmanager
def _sqlite_savepoint(connection: Any) -> Iterator[None]:
    """Django names each savepoint anew, so SQLite compiles both of its statements every time."""
    connection.validate_no_broken_transaction()
    execute, callbacks = connection.connection.execute, len(connection.run_on_commit)
    with connection.wrap_database_errors:
        execute("SAVEPOINT quick")
    try:
        yield
    except BaseException:
        connection.needs_rollback = True
        raise
    finally:
        with connection.wrap_database_errors:
            if connection.needs_rollback:
                execute("ROLLBACK TO quick")
                del connection.run_on_commit[callbacks:]
                connection.needs_rollback = False
            execute("RELEASE quick")


def _begin(level: psycopg.IsolationLevel | None) -> str:
    """A host project's `isolation_level` option reaches the database only with each BEGIN."""
    return f"BEGIN ISOLATION LEVEL {level.name.replace('_', ' ')}" if level else "BEGIN"
