"""Hand-written SQL for the few statements that every click, consume and amend runs.

The ORM takes several times longer to compose one of these than the database takes to run it.
They go through Django's own cursor, so a host project's query log and `execute_wrapper` see them.
Everything else uses the ORM as usual.
"""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, Generic

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateTimeField, ForeignKey, Model, UUIDField
from django.db.models.base import ModelState

from .prepared import Statement as Statement
from .prepared import prepared
from .queries import Row
from .transactions import held_statements


class Select(Generic[Row]):
    """A query for the rows of one model whose fields equal given values."""

    def __init__(
        self,
        model: type[Row],
        *,
        defer: Collection[str] = (),
        lock: bool = False,
        related: "tuple[str, Select[Any]] | None" = None,
    ) -> None:
        """`related` is a foreign key's name, and a query for the row to fetch with each result."""
        fields = [field for field in model._meta.concrete_fields if field.name not in defer]
        self._model, self._lock, self._related = model, lock, related
        self._table: str = model._meta.db_table
        self._columns: list[str] = [f'"{field.column}"' for field in fields]
        # Django and the driver both scan the text at each use, so only a join names its tables.
        self._prefix, columns, tables = "", self._columns, self._table
        if related:
            name, other = related
            self._prefix = f"{self._table}."
            columns = [f"{one._table}.{c}" for one in (self, other) for c in one._columns]
            tables += f" JOIN {other._table} ON {other._table}.id = {name}_id"
        self._start = f"SELECT {', '.join(columns)} FROM {tables} WHERE "
        self._names = [field.attname for field in fields]
        self._readers = [(i, read) for i, field in enumerate(fields) if (read := _reader(field))]

    def filter(self, *, then: Statement = ("", ()), **equal_to: Any) -> list[Row]:
        """`then` is SQL to put after the conditions, such as more conditions or an order."""
        connection = connections[DEFAULT_DB_ALIAS]
        if (held := held_statements(connection)) is not None:
            rows = held.fetch(connection, self._query(connection, then, equal_to))
        else:
            with connection.cursor() as cursor:
                cursor.execute(*self._query(connection, then, equal_to))
                rows = cursor.fetchall()
        return [self._instance(list(row), connection) for row in rows]

    def first(self, **equal_to: Any) -> Row | None:
        return next(iter(self.filter(**equal_to)), None)

    def read_ahead(self, *, then: Statement = ("", ()), **equal_to: Any) -> None:
        """Say that this `filter` will follow the next one, so that they can share a round trip.

        It never changes a result: after any other statement, the rows are read afresh.
        """
        connection = connections[DEFAULT_DB_ALIAS]
        if (held := held_statements(connection)) is not None:
            held.ahead.append(self._query(connection, then, equal_to))

    def _query(self, connection: Any, then: Statement, equal_to: dict[str, Any]) -> Statement:
        fields: list[Any] = [self._model._meta.get_field(name) for name in equal_to]
        values = [
            field.get_db_prep_value(getattr(value, "pk", value), connection)
            for field, value in zip(fields, equal_to.values(), strict=True)
        ]
        conditions = " AND ".join(f'{self._prefix}"{field.column}" = %s' for field in fields)
        lock = " FOR UPDATE" if self._lock and connection.vendor != "sqlite" else ""
        sql = f"{self._start}{conditions} {then[0]}{lock}"
        return prepared(connection, (sql, [*values, *then[1]]))

    def _instance(self, row: list[Any], connection: Any) -> Row:
        for index, read in self._readers:
            if row[index] is not None:
                row[index] = read(row[index], None, connection)
        # It is restored as unpickling would, since `Model.__init__` takes longer than the query.
        instance = self._model.__new__(self._model)
        vars(instance).update(zip(self._names, row, strict=False), _state=ModelState())
        _mark_stored(instance)
        if self._related:
            name, other = self._related
            setattr(instance, name, other._instance(row[len(self._names) :], connection))
        return instance


def insert(row: Model) -> Statement:
    """An automatic primary key is not read back."""
    sql, fields = _insert(type(row))
    _mark_stored(row)
    return sql, _values(row, fields)


def update(row: Model, *names: str) -> Statement:
    sql, fields = _update(type(row), names)
    return sql, _values(row, fields)


def text_size(statement: Statement) -> int:
    """How many characters of text a statement writes, which is about the bytes that it stores."""
    return sum(len(value) for value in statement[1] if isinstance(value, str))


def write(*statements: Statement) -> None:
    """Run statements in any order, so no two of them may touch the same row."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql" and len(statements) > 1:  # This saves round trips.
        *earlier, last = (sql for sql, _ in statements)
        parts = ", ".join(f"part{index} AS ({sql})" for index, sql in enumerate(earlier))
        statements = ((f"WITH {parts} {last}", [v for _, values in statements for v in values]),)
    if (held := held_statements(connection)) is not None:
        held.extend([prepared(connection, statement) for statement in statements])
        return
    with connection.cursor() as cursor:
        for sql, parameters in statements:
            cursor.execute(sql, parameters)


def _mark_stored(row: Model) -> None:
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def _reader(field: Any) -> Callable[..., Any] | None:
    """What turns a column's value into the field's, where the two can differ."""
    if isinstance(field, ForeignKey):
        return _reader(field.target_field)
    if isinstance(field, DateTimeField):
        return lambda time, _, db: time if time.tzinfo else time.replace(tzinfo=db.timezone)
    if isinstance(field, BooleanField | UUIDField):
        return lambda value, *_: field.to_python(value)
    return getattr(field, "from_db_value", None)


def _values(row: Model, fields: list[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    values = ((field, getattr(row, field.attname)) for field in fields)
    return [
        None if value is None and field.null else field.get_db_prep_save(value, connection)
        for field, value in values
    ]


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if field != model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({blanks})", fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in dict.fromkeys(names)]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", [*fields, model._meta.pk]
