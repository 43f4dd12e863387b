"""Installed outside the checkout, with no Node on the path, it runs the main job."""

import asyncio
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.card_page import button, card_of, field
from tests.support.server import Server
from tests.support.waiting import until

ROOT = Path(__file__).parents[1]


def install(source, folder, env):
    def run(*command):
        subprocess.run(command, check=True, cwd=folder, env=env)

    uv = partial(run, sys.executable, "-m", "uv")
    uv("venv", "--python", sys.executable, "venv")
    if source == "wheel":
        uv("build", "--python", sys.executable, "--out-dir", "dist", ROOT)  # by way of the sdist
    else:  # a repository of the files as they are now, committed or not
        run("git", "init", "--quiet", "repository")
        git = partial(run, "git", "-C", "repository", "--work-tree", ROOT)
        git("add", "--all")
        git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "All")
        # By pip, whose build environment is laid out unlike uv's.
        pip = partial(run, sys.executable, "-m", "pip", "--python", "venv")
        pip("wheel", "--no-deps", "--wheel-dir", "dist", f"git+{(folder / 'repository').as_uri()}")
    target = next(folder.glob("dist/*.whl"))
    pins = ["--constraints", ROOT / "requirements.txt"]
    uv("pip", "install", "--python", "venv", "--compile-bytecode", *pins, target)


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
async def test_an_install_serves_the_demo(source, tmp_path, page, monkeypatch):
    (programs := tmp_path / "bin").mkdir()
    for name in ("git", "sh", "basename", "sed", "uname"):  # Git's own scripts need the last four.
        (programs / name).symlink_to(shutil.which(name))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    server = Server(tmp_path, env={"PATH": str(programs)}, arguments=["--demo"])
    server.program = (tmp_path / "venv" / "bin" / "ggui-sessions", "serve")
    await asyncio.to_thread(install, source, tmp_path, server.env)

    await server.start()
    try:
        link = await until(lambda: re.search(r"Open this card: (\S+)", server.output))
        await page.goto(link[1])
        await field(card_of(page), "New task").press_sequentially("Order cake\n")
        await expect(button(card_of(page), "Move Order cake")).to_be_visible()

        name, password = re.search(r"Login: +(\S+) / (\S+)", server.output).groups()
        await page.goto(f"{server.url}/admin/ggui_sessions/")
        await page.get_by_label("Username").fill(name)
        await page.get_by_label("Password").fill(password)
        await page.get_by_role("button", name="Log in").click()
        await expect(page.get_by_text("Waiting for an agent").first).to_be_visible()
        attach = [tmp_path / "venv" / "bin" / "ggui-attach", "--help"]
        assert b"CARD_URL" in await asyncio.to_thread(subprocess.check_output, attach)
    finally:
        await server.close()
