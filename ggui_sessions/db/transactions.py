"""A transaction that takes fewer round trips to PostgreSQL, for the services of the main loop.

`BEGIN` travels with the first statement, and `COMMIT` with the last write. Only the statements of
`statements.py` are combined. Before any other, whatever is being held back is sent.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, transaction

Statement = tuple[str, Sequence[Any]]


class HeldStatements(list[Statement]):
    """Statements that wait for the next round trip. It is one of Django's execute wrappers."""

    def __call__(self, execute: Callable[..., Any], *statement: Any) -> Any:
        if self:
            with statement[-1]["connection"].cursor() as cursor:
                self.send(cursor)
        return execute(*statement)

    def send(self, cursor: Any, *last: Statement) -> None:
        statements, self[:] = [*self, *last], []
        text = "; ".join(sql for sql, _ in statements)
        cursor.execute(text, [value for _, values in statements for value in values])
        for _ in statements[1:]:
            cursor.nextset()


@contextmanager
def quick_atomic() -> Iterator[None]:
    """Use it as `transaction.atomic()`. A failed write may raise only at the end of the block."""
    connection = connections[DEFAULT_DB_ALIAS]
    is_outermost = connection.get_autocommit()
    with transaction.atomic():
        if not (is_outermost and _takes_several_statements(connection.connection)):
            yield
            return
        connection.connection.autocommit = True  # Otherwise the driver sends a BEGIN of its own.
        held = HeldStatements([(_begin(connection.connection.isolation_level), ())])
        with connection.execute_wrapper(held):
            yield
            if not connection.needs_rollback:
                with connection.cursor() as cursor:
                    held.send(cursor, ("COMMIT", ()))


def held_statements(connection: Any) -> HeldStatements | None:
    wrappers = connection.execute_wrappers
    return wrappers[-1] if wrappers and isinstance(wrappers[-1], HeldStatements) else None


def _begin(level: psycopg.IsolationLevel | None) -> str:
    """A host project's `isolation_level` option reaches the database only with each BEGIN."""
    return f"BEGIN ISOLATION LEVEL {level.name.replace('_', ' ')}" if level else "BEGIN"


def _takes_several_statements(driver: object) -> bool:
    """A host project may have chosen server-side binding, which allows one at a time."""
    return isinstance(driver, psycopg.Connection) and issubclass(
        driver.cursor_factory, psycopg.ClientCursor
    )
