"""`serve` and `createkey`, as someone at a terminal meets them."""

import asyncio
import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from ggui_sessions.management.demo import BLUEPRINTS
from tests.support.agent import Agent
from tests.support.contracts import BOARD
from tests.support.server import Server
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")


async def test_a_new_key_is_printed_alone_works_at_once_and_is_stored_hashed(server):
    key = (await server.manage("createkey", "--app", " Tëam one ")).stdout.removesuffix("\n")

    card = await Agent(server, key).render(BOARD)

    assert card.slice["appId"] == "Tëam one"
    stored = [path for path in (server.folder / "data").rglob("*") if path.is_file()]
    assert not any(key.encode() in path.read_bytes() for path in stored)


async def test_a_key_can_be_made_before_the_first_start(server, tmp_path):
    made = await server.manage("createkey", "--app", "a", env={"GGUI_DATA_DIR": str(tmp_path)})
    assert made.stdout.startswith("ggui_")
    assert f"new database, {tmp_path}" in made.stderr


@pytest.mark.parametrize("command", ["exportsessions", "sweepsessions", "changepassword"])
async def test_a_command_in_the_wrong_folder_names_the_database(server, tmp_path, command):
    failed = await server.manage(command, env={"GGUI_DATA_DIR": str(tmp_path)}, check=False)

    assert failed.returncode == 1
    assert failed.stderr.startswith(f"Cannot use the database {tmp_path}")


@pytest.mark.parametrize(
    "arguments", [[], ["serve", "--help"], ["loadblueprints", BLUEPRINTS / "seats", "--check"]]
)
async def test_help_and_a_check_make_no_data_folder(server, tmp_path, arguments):
    await server.manage(*arguments, env={"GGUI_DATA_DIR": str(tmp_path / "data")})

    assert not (tmp_path / "data").exists()


async def test_a_second_demo_prints_commands_that_replace_a_lost_login_and_key(start_server):
    server = await start_server(demo=True)
    await until(lambda: "MCP client" in server.output)
    assert f"{server.url}/admin/ggui_sessions/\n" in server.output
    await server.restart()
    await until(lambda: server.output.count("MCP client") == 2)

    async def run_printed(offer, typed=""):
        command = shlex.split(re.search(f"{offer}: (.*)", server.output)[1])
        # With no terminal of its own, it reads the password from its input.
        options = {"env": server.env, "input": typed, "text": True, "start_new_session": True}
        return await asyncio.to_thread(subprocess.check_output, command, **options)

    assert "successfully" in await run_printed("for a new password", "a long new password\n" * 2)
    card = await Agent(server, (await run_printed("for another")).strip()).render(BOARD)
    assert card.slice["appId"] == "demo"


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["createkey", "--app", " "], {}, "--app: This field cannot be blank"),
        (["serve", "--port", "{port}"], {}, "is in use"),
        (["serve", "--workers", "2"], {}, "Several workers need PostgreSQL"),
        (["serve"], {"DATABASE_URL": "mysql://localhost/x"}, "DATABASE_URL"),
        (["serve"], {"GGUI_DEFAULT_TTL_SECOND": "60"}, "Write GGUI_DEFAULT_TTL_SECONDS"),
        (["serve"], {"GGUI_DATA_DIR": "/dev/null/data"}, "GGUI_DATA_DIR: cannot keep data"),
        (["serve"], {"GGUI_POOL_SIZE": "many"}, "GGUI_POOL_SIZE"),
        (["serve"], {"GGUI_PUBLIC_URL": "cards.example.com"}, "PUBLIC_URL"),
        (["serve"], {"GGUI_DEFAULT_TTL_SECONDS": "soon"}, "DEFAULT_TTL_SECONDS"),
    ],
)
async def test_a_wrong_command_gets_a_plain_message(server, arguments, env, cause):
    arguments = [argument.format(port=server.port) for argument in arguments]

    failed = await server.manage(*arguments, env=env, check=False)

    assert (failed.returncode, failed.stdout) == (1, "")
    assert cause in failed.stderr
    assert "Traceback" not in failed.stderr


@pytest.mark.databases("sqlite")
async def test_the_version_is_the_products(server):
    assert (await server.manage("--version")).stdout.strip() == version("ggui-sessions")


async def test_serving_says_how_to_get_a_key_until_there_is_one(start_server):
    server = await start_server()
    command = shlex.split(re.search("To make one: (.*)", server.output)[1])

    key = await asyncio.to_thread(subprocess.check_output, command, env=server.env, text=True)
    await server.restart()

    assert (await Agent(server, key.strip()).render(BOARD)).slice["appId"] == "NAME"
    assert server.output.count("To make one") == 1


async def test_the_installed_command_names_itself_without_python(start_server, monkeypatch):
    script = str(Path(sys.executable).with_name("ggui-sessions"))
    monkeypatch.setattr(Server, "program", (script, "serve"))

    server = await start_server()

    assert f"To make one: {shlex.quote(script)} createkey" in server.output
