"""Things that go wrong with a server's database, each for the length of a `with` block."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import psycopg


@contextmanager
def sqlite_locked(server):
    with closing(sqlite3.connect(server.folder / "data" / "db.sqlite3", timeout=20)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def disk_full(server):
    """The server can write no further into any file than its log needs."""
    room = server.log.stat().st_size + 4000
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def row_locked(server, session_id):
    with psycopg.connect(server.env["DATABASE_URL"]) as database:
        lock = "SELECT FROM ggui_sessions_gguisession WHERE id = %s FOR UPDATE"
        database.execute(lock, [session_id])
        yield database
