"""The client installs small, alone or beside the server, and `make run` installs no dev tools."""

import asyncio
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.client.participants import follow, next_line, repainted
from tests.support.server import Server

ROOT = Path(__file__).parents[1]
CLIENT = ROOT / "ggui_sessions" / "client"
PINS = ("--constraints", ROOT / "requirements.txt")


def uv(*arguments, cwd):
    """`uv pip` works on the environment `venv` in that folder."""
    env = os.environ | {"UV_PYTHON": str(cwd / "venv")}
    subprocess.run([find_uv_bin(), *arguments], check=True, cwd=cwd, env=env)


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def installed_in(venv):
    return {info.name.partition("-")[0].lower() for info in venv.glob("lib/*/*/*.dist-info")}


@pytest.fixture(scope="module")
def client_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    uv("build", "--python", sys.executable, "--out-dir", ".", CLIENT, cwd=folder)  # via the sdist
    return next(folder.glob("*.whl"))


@pytest.fixture
def venv(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    uv("venv", "--python", sys.executable, "venv", cwd=tmp_path)
    return tmp_path / "venv"


@pytest.fixture
def checkout(tmp_path):
    """A copy of the files as they are now, committed or not, with nothing built."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if name and (ROOT / name).exists():
            (copy := tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy, follow_symlinks=False)
    return tmp_path / "checkout"


def test_the_server_declares_all_that_the_client_does_and_not_the_client():
    server, client = project(ROOT), project(CLIENT)

    assert set(client["dependencies"]) < set(server["dependencies"])
    assert [name for name in server["dependencies"] if "ggui" in name] == []
    assert client["version"] == server["version"]
    assert client["requires-python"] == server["requires-python"]


@pytest.mark.databases("sqlite")
async def test_the_client_alone_is_small_and_runs_an_agent(client_wheel, venv, agent, tabs):
    install = ("pip", "install", "--compile-bytecode", *PINS, client_wheel)
    await asyncio.to_thread(uv, *install, cwd=venv.parent)

    assert sum(file.stat().st_size for file in (venv / "lib").rglob("*.*")) < 40_000_000
    assert not installed_in(venv) & {"django", "textual", "quickjs_ng", "ggui_sessions"}
    greeter = await asyncio.create_subprocess_exec(
        venv / "bin" / "python",
        ROOT / "docs" / "examples" / "greeter.py",
        env=os.environ | {"GGUI_URL": agent.server.url, "GGUI_KEY": agent.key},
        stdout=subprocess.PIPE,
    )
    try:
        tab = await follow(tabs, await next_line(greeter))
        await tab.act("greet", {"name": "Ada"})
        assert await repainted(tab) == {"notice": "Hello, Ada!"}
    finally:
        greeter.kill()
        await greeter.wait()


@pytest.mark.slow
def test_both_install_in_either_order(client_wheel, venv, checkout):
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", ".", checkout, cwd=venv.parent)
    server_wheel = next(venv.parent.glob("*.whl"))

    for wheels in (client_wheel, server_wheel), (server_wheel, client_wheel):
        for wheel in wheels:
            uv("pip", "install", *PINS, wheel, cwd=venv.parent)
        imports = "import ggui_sessions.client, ggui_sessions.terminal.cli"
        subprocess.run([venv / "bin" / "python", "-c", imports], check=True, cwd=venv)
        subprocess.run([venv / "bin" / "ggui-sessions", "check"], check=True, cwd=venv)
        uv("pip", "uninstall", "ggui-sessions", "ggui-sessions-client", cwd=venv.parent)


@pytest.mark.slow
async def test_make_run_serves_without_development_tools(checkout, tmp_path):
    run = ["make", "-C", checkout, "run", f"PYTHON={sys.executable}", "ARGS=--help"]
    await asyncio.to_thread(subprocess.run, run, check=True)

    tools = {"deno", "hatchling", "mypy", "playwright", "pytest", "ruff", "uv"}
    assert not installed_in(checkout / ".venv") & tools
    server = Server(tmp_path)
    server.program = (checkout / ".venv" / "bin" / "python", checkout / "manage.py", "serve")
    await server.start()
    try:
        async with server.http.get("/static/ggui_sessions/built/runtime.js") as reply:
            assert reply.status == 200
    finally:
        await server.close()
