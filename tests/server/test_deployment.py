"""The deployment guide's configuration and commands, run as they are written."""

import asyncio
import contextlib
import os
import re
import shlex
import shutil
import ssl
import subprocess
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support.agent import Agent
from tests.support.contracts import BOARD
from tests.support.outages import row_locked
from tests.support.programs import missing
from tests.support.server import free_port
from tests.support.tab import Tabs, acked
from tests.support.waiting import until

DOCS = Path(__file__).parents[2] / "docs"
SECRET = {"GGUI_SECRET_KEY": "0123456789abcdef" * 4}
AWKWARD = {"z": "a\0b\u2028é", "a": [1.5, None, True]}
pytestmark = pytest.mark.databases("postgresql")


def command(beginning):
    [line] = re.findall(f"^{beginning}.*$", (DOCS / "guides/deploy.md").read_text(), re.MULTILINE)
    return line


async def sh(line, **options):
    await asyncio.to_thread(subprocess.run, line, shell=True, check=True, **options)


@contextlib.asynccontextmanager
async def listening(port, program, *arguments, **options):
    found = shutil.which(program) or missing(program)
    process = await asyncio.create_subprocess_exec(found, *arguments, **options)

    async def accepts():
        assert process.returncode is None
        with contextlib.suppress(ConnectionError):
            (await asyncio.open_connection("127.0.0.1", port))[1].close()
            return True

    try:
        await until(accepts)
        yield
    finally:
        process.terminate()
        await process.wait()


def write_nginx_files(folder, *, port, upstream):
    site = (DOCS / "examples" / "nginx.conf").read_text()
    site = re.sub("/etc/ssl/ggui|/var/log/nginx", str(folder), site)
    site = site.replace(":6781", f":{upstream}").replace("listen 443", f"listen 127.0.0.1:{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{{paths}{site}}}"
    (folder / "nginx.conf").write_text(main)


async def test_the_loop_and_the_admin_work_behind_nginx(start_server, tmp_path):
    shutil.which("openssl") or missing("openssl")
    url = f"https://localhost:{(port := free_port())}"
    server = await start_server(env={"GGUI_PUBLIC_URL": url}, arguments=["--workers", "2"])
    password = {"DJANGO_SUPERUSER_PASSWORD": "a long password"}
    await server.manage(
        "createsuperuser", "--noinput", "--username=o", "--email=o@x.org", env=password
    )
    write_nginx_files(tmp_path, port=port, upstream=server.port)
    await sh(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost",
        cwd=tmp_path,
    )
    trust = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"))

    async with (
        listening(port, "nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"),
        aiohttp.ClientSession(url, connector=trust) as http,
    ):
        agent = Agent(SimpleNamespace(http=http, url=url), await server.key())
        tab = await Tabs(http).open(card := await agent.render(BOARD))
        async with http.get(card.slice["sseUrl"]) as events:
            poll = asyncio.create_task(agent.consume(card))
            await tab.act("poke")
            assert [event["intent"] for event in await poll] == ["poke"]
            await agent.amend(card, count=1)
            assert (await tab.next("props_update"))["props"] == {"count": 1}
            await events.content.readuntil(b"props_update")
        assert (card.url.startswith(url), (await http.get(card.url)).status) == (True, 200)

        token = (await http.get("/admin/login/")).cookies["csrftoken"].value
        form = {"username": "o", "password": "a long password", "csrfmiddlewaretoken": token}
        admin = await http.post("/admin/login/?next=/admin/", data=form, headers={"Origin": url})
        assert (str(admin.url), admin.status) == (f"{url}/admin/", 200)

    log = (tmp_path / "ggui.log").read_text()
    assert (card.id in log, "?" in log) == (True, False)


async def test_the_systemd_unit_serves_and_stops_on_one_sigterm(start_server):
    unit = (DOCS / "examples" / "ggui.service").read_text()
    [arguments] = re.findall(r"^ExecStart=\S+/ggui-sessions serve (.*)$", unit, re.MULTILINE)
    [patience] = re.findall(r"^TimeoutStopSec=(\d+)$", unit, re.MULTILINE)
    server = await start_server(arguments=shlex.split(arguments))
    await (await server.agent()).render(BOARD)

    server.process.terminate()

    assert await asyncio.wait_for(server.process.wait(), int(patience)) == 0


@pytest.mark.parametrize("has_direct_url", [True, False])
async def test_two_servers_work_behind_pgbouncer(start_server, postgres, tabs, has_direct_url):
    direct, port = postgres.new_database(), free_port()
    (postgres.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=ggui\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\n"
    )
    env = SECRET | {"DATABASE_URL": direct.replace(f":{postgres.port}/", f":{port}/")}
    env |= {"GGUI_DIRECT_DATABASE_URL": direct} if has_direct_url else {}

    async with listening(port, "pgbouncer", postgres.folder / "pgbouncer.ini", user=postgres.user):
        a, b = await asyncio.gather(start_server(env=env), start_server(env=env))
        agent = await a.agent()
        card = await agent.render(BOARD)
        tab = await tabs.open(await Agent(b, agent.key).follow(card.url))
        for count in range(10):  # The slow check behind LISTEN could not serve them all in time.
            poll = asyncio.create_task(agent.consume(card))
            await tab.act("say", count)
            assert [event["actionData"] for event in await poll] == [count]
        await asyncio.gather(*(agent.amend(card, count=count) for count in range(40)))
        assert ("GGUI_DIRECT_DATABASE_URL" in a.output) != has_direct_url

        with row_locked(a, card.id):
            refused = await agent.refused("ggui_amend", sessionId=card.id, patch={"count": -1})
        assert refused.status == 503
        await a.restart()  # It would hang if the first start had left its migration lock behind.


async def with_history(server, tabs):
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD, {"notes": AWKWARD}))
    await agent.update(card, count=1)
    await agent.emit(card, "log", AWKWARD)
    await tab.act("say", AWKWARD)
    gate = await agent.ask(card, timeoutSeconds=0)
    history = await agent.journal(card), await agent.epochs(card)

    async def is_whole_on(other):
        there = Agent(other, agent.key)
        assert (await there.journal(card), await there.epochs(card)) == history
        [event] = await there.consume(card)
        assert list(event["actionData"].items()) == list(AWKWARD.items())
        tab = await tabs.open(await there.follow(card.url))
        acked(await tab.respond(gate, "approve"))
        assert (await there.answer_to(gate))["action"] == "approve"
        await there.update(await there.render(BOARD), count=2)

    return is_whole_on


async def test_a_backup_restores(start_server, postgres, tabs, tmp_path):
    first = await start_server(env=SECRET)
    is_whole_on = await with_history(first, tabs)
    path = {"PATH": f"{postgres.programs}:{os.environ['PATH']}"}
    empty = SECRET | {"DATABASE_URL": postgres.new_database()}

    await sh(command("pg_dump"), cwd=tmp_path, env=first.env | path)
    await sh(command("pg_restore"), cwd=tmp_path, env=empty | path)

    await is_whole_on(await start_server(env=empty))


@pytest.mark.databases("sqlite")
async def test_an_sqlite_backup_restores(start_server, tabs, tmp_path):
    first = await start_server(env=SECRET)
    is_whole_on = await with_history(first, tabs)
    shutil.which("sqlite3") or missing("sqlite3")

    await sh(command("sqlite3"), cwd=tmp_path, env=first.env)
    (tmp_path / "ggui.sqlite3").rename(tmp_path / "db.sqlite3")

    await is_whole_on(await start_server(env=SECRET | {"GGUI_DATA_DIR": str(tmp_path)}))


async def test_with_a_database_and_a_secret_no_data_folder_is_made(server, tmp_path):
    env = SECRET | {"GGUI_DATA_DIR": str(tmp_path / "unused")}
    await server.manage("createkey", "--app", "support", env=env)
    assert not (tmp_path / "unused").exists()


@pytest.mark.databases("sqlite")
async def test_sqlite_moves_to_postgresql(start_server, postgres, tabs, tmp_path, monkeypatch):
    first = await start_server(env=SECRET)
    is_whole_on = await with_history(first, tabs)
    await first.kill()
    empty = SECRET | {"DATABASE_URL": postgres.new_database()}
    monkeypatch.chdir(tmp_path)

    for step, env in (("dumpdata", {}), ("migrate", empty), ("loaddata", empty)):
        await first.manage(*shlex.split(command(f"ggui-sessions {step}"))[1:], env=env)

    await is_whole_on(await start_server(env=empty))
