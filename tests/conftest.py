"""Fixtures. Tests that take `server` run on both databases, but browser tests on SQLite alone."""

import gc
import os
import shutil
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from tests.support.databases import PostgresDatabases, SqliteDatabases
from tests.support.postgres import Postgres, find_programs
from tests.support.programs import BROWSERS, advice, missing
from tests.support.server import Server
from tests.support.tab import Tabs

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# A test that uses one of these fixtures is slow, unless it is among the first so many of its file.
# Lower numbers shorten `make test`, and lengthen `make test-slow`.
QUICK_TESTS_PER_FILE = {"chromium": 3, "start_server": 1}

expect.set_options(timeout=15_000)
# The tests start hundreds of processes, and each would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--fault-actions", type=int, default=600, help="size of the fault run")
    parser.addoption("--fault-seed", type=int, default=1, help="seed of the fault run")
    parser.addoption("--slow-once", action="store_true", help="slow tests prefer PostgreSQL")
    parser.addoption("--form-seeds", default="6:10", help="seeds of the random forms, as FROM:TO")


def pytest_generate_tests(metafunc):
    if "database" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("databases")
        default = ["sqlite"] if "chromium" in metafunc.fixturenames else ["sqlite", "postgresql"]
        metafunc.parametrize("database", marker.args if marker else default, indirect=True)


@pytest.hookimpl(tryfirst=True)  # `-m` selects in the same hook.
def pytest_collection_modifyitems(config, items):
    seen = Counter()
    for item in items:
        seen[item.path] += 1
        limits = [n for name, n in QUICK_TESTS_PER_FILE.items() if name in item.fixturenames]
        if limits and seen[item.path] > min(limits):
            item.add_marker("slow")
    if config.getoption("--slow-once"):
        slow = {item.nodeid for item in items if item.get_closest_marker("slow")}
        twins = {name.replace("postgresql", "sqlite") for name in slow if "[postgresql" in name}
        items[:] = [item for item in items if item.nodeid not in twins]


def pytest_collection_finish():
    # With Python's defaults, the garbage collector takes a fifth of the terminal tests' time.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True, tryfirst=True)  # This then comes after pytest's own summary.
def pytest_terminal_summary(terminalreporter):
    result = yield
    if lines := advice(terminalreporter.stats.get("skipped", ())):
        terminalreporter.section("tests that this machine could not run", yellow=True)
        terminalreporter.line("\n".join(lines))
    return result


@pytest.fixture(scope="session")
def postgres():
    """It does not wait for the disk. Tests that crash PostgreSQL start a cluster of their own."""
    cluster = Postgres(find_programs() or missing("PostgreSQL"), fsync="off")
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def sqlite_databases(tmp_path_factory):
    return SqliteDatabases(tmp_path_factory.mktemp("template"))


@pytest.fixture(scope="session")
def postgresql_databases(postgres):
    return PostgresDatabases(postgres)


@pytest.fixture
def database(request):
    """Makes new databases of the kind that the test runs on."""
    return request.getfixturevalue(f"{request.param}_databases")


@pytest.fixture(scope="session")
async def shared_servers():
    servers = {}
    yield servers
    async with AsyncExitStack() as closing:  # One that fails its check leaves no other running.
        for server in servers.values():
            closing.push_async_callback(server.close)


@pytest.fixture
async def server(database, shared_servers, tmp_path_factory):
    name = database.name
    if name not in shared_servers:
        folder = tmp_path_factory.mktemp(name)
        shared_servers[name] = Server(folder, env=database.migrated(folder), forked=True)
        await shared_servers[name].start()
    logged = len(shared_servers[name].output)
    yield shared_servers[name]
    assert "Traceback" not in shared_servers[name].output[logged:]


@pytest.fixture
async def start_server(database, tmp_path_factory):
    """Start a server of the test's own, to configure or to kill."""
    started = []

    async def start(*, env=None, demo=False, arguments=()):
        env, folder = env or {}, tmp_path_factory.mktemp("server")
        if not env.keys() & {"DATABASE_URL", "GGUI_DATA_DIR"}:
            env = database.migrated(folder) | env
        arguments = [*arguments, *(["--demo"] if demo else [])]
        started.append(Server(folder, env=env, arguments=arguments, forked=True))
        return await started[-1].start()

    yield start
    for server in started:
        await server.close()


@pytest.fixture
async def agent(server):
    return await server.agent()


@pytest.fixture
async def stranger(server):
    """An agent of another app."""
    return await server.agent("strangers")


@pytest.fixture
async def tabs():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        yield Tabs(http)


@pytest.fixture(scope="session")
async def chromium():
    async with async_playwright() as playwright:
        found = filter(None, [*map(shutil.which, BROWSERS), playwright.chromium.executable_path])
        path = next((path for path in found if Path(path).exists()), None)  # noqa: ASYNC240
        browser = await playwright.chromium.launch(
            executable_path=path or missing("Chromium"), args=QUIET_BROWSER
        )
        yield browser
        await browser.close()


@pytest.fixture
async def page(chromium):
    context = await chromium.new_context(locale="en-US", timezone_id="UTC")
    yield await context.new_page()
    await context.close()
