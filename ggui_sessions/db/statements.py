"""The loop's statements. The ORM composes each one once, where it would do so on every call.

Composing takes many times longer than running. All else uses the ORM as usual.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet

Row = TypeVar("Row", bound=Model)
Statement = tuple[str, Sequence[Any]]


class _Blank(Expression):
    """Stands in a query for the value that each call gives for a condition."""

    def __init__(self, condition: str, field: Any) -> None:
        super().__init__(field)
        self.condition = condition

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)

    def filled(self, conditions: dict[str, Any], connection: Any) -> Any:
        value = conditions[self.condition]
        value = value.pk if isinstance(value, Model) else value
        return self.output_field.get_db_prep_value(value, connection)


@dataclass(frozen=True)
class _Select:
    sql: str
    parameters: Sequence[Any]
    columns: list[str]
    converters: list[tuple[int, Any, Any]]


class Prepared(Generic[Row]):
    """A queryset, to which each call adds conditions on the model's own fields."""

    def __init__(self, queryset: QuerySet[Row, Any], *, limit: int | None = None) -> None:
        self._queryset, self._limit = queryset, limit
        self._selects: dict[tuple[str, ...], _Select] = {}

    def filter(self, **conditions: Any) -> list[Row]:
        rows, columns = self.values(**conditions), self._selects[tuple(conditions)].columns
        return [self._queryset.model.from_db(DEFAULT_DB_ALIAS, columns, row) for row in rows]

    def first(self, **conditions: Any) -> Row | None:
        return next(iter(self.filter(**conditions)), None)

    def values(self, **conditions: Any) -> list[list[Any]]:
        connection = connections[DEFAULT_DB_ALIAS]
        if not (select := self._selects.get(names := tuple(conditions))):
            select = self._selects[names] = self._compose(names)
        parameters = [
            value.filled(conditions, connection) if isinstance(value, _Blank) else value
            for value in select.parameters
        ]
        rows = [list(row) for row in _execute(connection, select.sql, parameters)]
        for row in rows:
            for index, convert, column in select.converters:
                if row[index] is not None:
                    row[index] = convert(row[index], column, connection)
        return rows

    def _compose(self, names: tuple[str, ...]) -> _Select:
        field = self._queryset.model._meta.get_field
        blanks = {name: _Blank(name, field(name.partition("__")[0])) for name in names}
        query = self._queryset.filter(**blanks)[: self._limit].query
        compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        converters = [
            (index, convert, column)
            for index, (functions, column) in compiler.get_converters(columns).items()
            for convert in functions
        ]
        return _Select(
            _for_driver(sql), parameters, [c.target.attname for c in columns], converters
        )


def insert(row: Model) -> Statement:
    """An automatic primary key is not read back."""
    sql, fields = _insert(type(row))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return sql, list(_values(row, fields))


def update(row: Model, *names: str) -> Statement:
    sql, fields = _update(type(row), names)
    return sql, list(_values(row, fields))


def delete(row: Model) -> Statement:
    """Nothing cascades."""
    sql = _for_driver(f"DELETE FROM {row._meta.db_table} WHERE id = %s")
    return sql, list(_values(row, [row._meta.pk]))


def write(*statements: Statement) -> None:
    """They may run in any order, so no two may touch the same row."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql" and len(statements) > 1:  # in one round trip
        *earlier, last = (sql for sql, _ in statements)
        parts = ", ".join(f"part{index} AS ({sql})" for index, sql in enumerate(earlier))
        statements = ((f"WITH {parts} {last}", [v for _, values in statements for v in values]),)
    for sql, parameters in statements:
        _execute(connection, sql, parameters)


def _execute(connection: Any, sql: str, parameters: Sequence[Any]) -> list[Any]:
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    driver = connection.connection
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            return list(driver.execute(sql, parameters))
        # Django's own cursor writes values into the text, so PostgreSQL could not keep a plan.
        if not sql.startswith("SELECT"):
            psycopg.Cursor(driver).execute(sql, parameters)
            return []
        cursor = _reader(driver, sql).execute(sql, parameters, binary=True)
        rows: list[Any] = cursor.fetchall()
        cursor.pgresult.clear()  # It may be megabytes, and the cursor lives on.
        return rows


@lru_cache(maxsize=128)
def _reader(driver: Any, _sql: str) -> Any:
    """A cursor that runs one statement again keeps the loaders of its columns."""
    return psycopg.Cursor(driver)


def _values(row: Model, fields: list[Any]) -> Iterator[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    for field in fields:
        value = getattr(row, field.attname)
        yield None if value is None and field.null else field.get_db_prep_save(value, connection)


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if field != model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return _for_driver(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({blanks})"), fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in dict.fromkeys(names)]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s"
    return _for_driver(sql), [*fields, model._meta.pk]


def _for_driver(sql: str) -> str:
    return sql.replace("%s", "?") if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else sql
