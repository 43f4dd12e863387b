"""The servers to measure, each in a process of its own and on a fresh database."""

import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tests.support.server import Server

from .wire import Agent, agent_of

FLOOR = (sys.executable, "-m", "bench.floor")
UVICORN = (
    sys.executable,
    "-m",
    "uvicorn",
    "--no-access-log",
    "--lifespan=off",
    "ggui_project.asgi:application",
)


@dataclass
class Subject:
    server: Any
    agent: Agent

    def usage(self) -> tuple[float, float]:
        """CPU seconds, and resident MiB."""
        process = psutil.Process(self.server.process.pid)
        return sum(process.cpu_times()[:2]), process.memory_info().rss / 2**20


@asynccontextmanager
async def serving(
    *, floor: bool = False, uvicorn: bool = False, postgres: Any = None, workers: int = 1
) -> AsyncIterator[Subject]:
    # Not the system's temporary folder, which may be in memory, where an fsync costs nothing.
    with tempfile.TemporaryDirectory(dir=os.environ.get("GGUI_BENCH_DIR", sys.prefix)) as folder:
        env = {"DATABASE_URL": postgres.new_database()} if postgres else {}
        env["GGUI_TOKEN_SECONDS"] = "3600"  # A suite may make its tokens long before it uses them.
        server = Server(Path(folder), env=env, arguments=[f"--workers={workers}"] * (workers > 1))
        if floor:
            server.program = FLOOR
        if uvicorn:
            server.program, server.greeting = UVICORN, "Uvicorn running"
        key = "none" if floor else await server.key()
        await server.start()
        try:
            async with agent_of(server.url, key) as agent:
                yield Subject(server, agent)
        finally:
            await server.close()
