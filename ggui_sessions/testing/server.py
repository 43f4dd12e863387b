"""Starts and stops the throw-away server. It loads no Django into the tests' own process."""

import os
import subprocess
import sys
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self


class Server:
    """`url` is its address, and `log` the file with its output."""

    def __init__(self, folder: Path, settings: Mapping[str, object]) -> None:
        self.log = folder / "server.log"
        # The project under test may have a database, Django settings and a real server of its own.
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("GGUI_", "DJANGO_", "DATABASE_URL"))
        }
        env |= {f"GGUI_{name.removeprefix('GGUI_')}": str(v) for name, v in settings.items()}
        env["GGUI_DATA_DIR"] = str(folder / "data")
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "ggui_sessions.testing.serving"],
                cwd=folder,
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def __enter__(self) -> Self:
        try:
            self.url = self._reply()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    @contextmanager
    def app(self) -> Iterator[str]:
        """Give the key of a new app, and revoke it at the end, which ends its agents' waits."""
        name = f"test-{uuid.uuid4().hex}"
        try:
            yield self._ask(f"create {name}")
        finally:
            self._ask(f"revoke {name}")

    def _ask(self, request: str) -> str:
        with suppress(BrokenPipeError):
            print(request, file=self._process.stdin, flush=True)
        return self._reply()

    def _reply(self) -> str:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()):
            raise RuntimeError(f"The ggui-sessions server has stopped:\n{self.log.read_text()}")
        return line.strip()
