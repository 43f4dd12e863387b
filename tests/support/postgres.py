"""A throwaway PostgreSQL cluster."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from .server import free_port


def find_programs():
    """The folder that holds initdb, if PostgreSQL is installed."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class Postgres:
    def __init__(self, programs, *, fsync="on"):
        self.programs, self.port, self.fsync = programs, free_port(), fsync
        self.folder = Path(tempfile.mkdtemp(prefix="ggui-postgres-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth=trust", "--username=ggui", "--encoding=UTF8", "--no-sync")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Every process is stopped, so connections stay open and nothing is answered."""
        pid = (self.folder / "data" / "postmaster.pid").read_text().split()[0]
        (main := psutil.Process(int(pid))).suspend()
        processes = main.children()
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in *processes, main:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgres://ggui@127.0.0.1:{self.port}/{name}"

    def new_database(self, *, template="template1"):
        name = f"ggui_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)
