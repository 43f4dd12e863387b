"""A real `manage.py serve`, in a process of its own."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from io import StringIO
from pathlib import Path

import aiohttp
import psutil
from django.core.management import call_command

from .agent import Agent
from .django_process import ForkedCommand, call_in_django
from .waiting import until

MANAGE = Path(__file__).parents[2] / "manage.py"


def free_port():
    """A port that no other process is given while its server starts.

    A closed connection holds it for a minute, and only a server that names it can bind it.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


def create_key(app):
    call_command("createkey", app=app, stdout=(printed := StringIO()), stderr=StringIO())
    return printed.getvalue().strip()


class Server:
    program, greeting = (sys.executable, MANAGE, "serve"), "Serving on"
    settings = "ggui_project.settings"

    def __init__(self, folder, *, env=None, arguments=(), forked=False):
        """A `forked` server starts in a third of the time, with most libraries already loaded."""
        self.forked = forked and "PYTHONPATH" not in (env or {})
        self.port, self.arguments = free_port(), arguments
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.log = folder, folder / "output.log"
        self.env = os.environ | {"GGUI_DATA_DIR": str(folder / "data")} | (env or {})
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.http = aiohttp.ClientSession(self.url, connector=aiohttp.TCPConnector(limit=0))
        self.keys, self.process = {}, None

    @property
    def output(self):
        return self.log.read_text() if self.log.exists() else ""

    async def start(self):
        starts = self.output.count(self.greeting)
        command = [*self.program, "--port", str(self.port), *self.arguments]
        if self.forked and MANAGE in self.program and "--workers" not in str(command):
            self.process = ForkedCommand(
                command[1:], env=self.env, stdout=self.log, stderr=self.log
            )
        else:
            with self.log.open("a") as log:
                self.process = await asyncio.create_subprocess_exec(
                    *command, env=self.env, stdout=log, stderr=log
                )
        await until(
            lambda: self.output.count(self.greeting) > starts or self.process.returncode is not None
        )
        assert self.process.returncode is None, self.output
        return self

    async def slow_reader(self, request_line, *, headers=None, body=""):
        """Make a request, and return the stream of its reply, which has only begun to arrive."""
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        connection.connect(("127.0.0.1", self.port))
        reader, writer = await asyncio.open_connection(sock=connection)
        headers = {"Host": "localhost", "Content-Length": len(body), **(headers or {})}
        lines = [f"{request_line} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", body]
        writer.write("\r\n".join(lines).encode())
        assert b" 200 " in await reader.readuntil(b"\r\n\r\n")
        return reader, writer

    def workers(self):
        workers = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):  # A dead one may be reaped at any moment.
                if "spawn_main" in " ".join(child.cmdline()):  # A zombie raises here, too.
                    workers.append(child)
        return workers

    async def kill(self):
        """As `kill -9` does."""
        if self.process.returncode is None:
            for process in [*self.workers(), self.process]:
                process.kill()
        await self.process.wait()

    async def restart(self):
        await self.kill()
        await self.start()

    async def close(self):
        await self.http.close()
        await self.kill()
        assert "Traceback" not in self.output, self.output

    async def manage(self, *arguments, check=True, env=None):
        """Run a management command beside the server."""
        with tempfile.TemporaryDirectory() as folder:
            out, err, env = Path(folder, "out"), Path(folder, "err"), self.env | (env or {})
            status = await ForkedCommand(
                [MANAGE, *arguments], env=env, stdout=out, stderr=err
            ).wait()
            done = subprocess.CompletedProcess(arguments, status, *map(Path.read_text, [out, err]))
        assert not check or done.returncode == 0, done.stderr
        return done

    async def run(self, function, /, *arguments, **options):
        """Call a module-level function in another process, on the server's database."""
        env = self.env | {"DJANGO_SETTINGS_MODULE": self.settings}
        call = partial(function, *arguments, **options)
        return await asyncio.to_thread(call_in_django, call, env=env, folder=self.folder)

    async def key(self, app="tests"):
        if app not in self.keys:
            self.keys[app] = await self.run(create_key, app)
        return self.keys[app]

    async def agent(self, app="tests"):
        return Agent(self, await self.key(app))
