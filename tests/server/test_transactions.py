"""The transaction that sends its own BEGIN to PostgreSQL, and the statements that it prepares."""

import asyncio
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection
from psycopg import IsolationLevel

from ggui_sessions.db.executor import Executor
from ggui_sessions.db.prepared import prepares
from ggui_sessions.db.statements import Select, insert, write
from ggui_sessions.db.transactions import quick_atomic
from ggui_sessions.models import App
from ggui_sessions.protocol.errors import Code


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


def names_found_and_plans_kept(name):
    prepares.set(True)
    for suffix in (" undone", ""):
        with suppress(ZeroDivisionError), quick_atomic():
            write(insert(App(name=name + suffix)))
            found = [app.name for app in Select(App).filter(name=name + suffix)]
            if suffix:
                raise ZeroDivisionError
    with connection.cursor() as cursor:
        cursor.execute("SELECT generic_plans + custom_plans FROM pg_prepared_statements")
        uses = cursor.fetchall()
    return found, App.objects.filter(name__startswith=name).count(), uses


@pytest.mark.databases("postgresql")
async def test_a_statement_is_prepared_once_and_outlasts_a_rollback(server):
    name = "It's 100%s $1"

    assert await server.run(names_found_and_plans_kept, name) == ([name], 1, [(2,), (2,)])


def run_sql(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)


def outcomes_after(sql):
    def find():
        with quick_atomic():
            return Select(App).first(name="planned").name

    async def in_turn():
        executor = Executor(threads=1, jobs_per_commit=1)
        jobs = map(executor.submit, [find, partial(run_sql, sql), find, find])
        return await asyncio.gather(*jobs, return_exceptions=True)

    App.objects.get_or_create(name="planned")
    return [getattr(outcome, "code", outcome) for outcome in asyncio.run(in_turn())]


@pytest.mark.databases("postgresql")
async def test_a_worker_outlives_its_prepared_statements(start_server):
    server = await start_server()
    migration = "ALTER TABLE ggui_sessions_app ALTER name TYPE varchar(500)"
    expected = ["planned", None, Code.UNAVAILABLE, "planned"]

    for sql in (migration, "DISCARD ALL"):  # A host project's pool may send the second.
        assert await server.run(outcomes_after, sql) == expected


def found_and_round_trips(write_between):
    apps, name, trips = Select(App), f"ahead {write_between}", []

    def count(execute, *statement):
        trips.append(statement[0])
        return execute(*statement)

    with connection.execute_wrapper(count), quick_atomic():
        apps.read_ahead(name=name)
        apps.filter(name="another")
        if write_between == "by hand":
            write(insert(App(name=name)))
        elif write_between == "by the ORM":
            App.objects.create(name=name)
        return len(apps.filter(name=name)), len(trips)


@pytest.mark.databases("postgresql")
async def test_reading_ahead_saves_a_round_trip_but_never_misses_a_write(server):
    assert await server.run(found_and_round_trips, None) == (0, 1)
    assert await server.run(found_and_round_trips, "by hand") == (1, 2)
    assert await server.run(found_and_round_trips, "by the ORM") == (1, 3)
