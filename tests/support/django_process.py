"""Calling a function, or a command, in a new process that has a server's settings and database."""

import asyncio
import gc
import multiprocessing
import os
import pickle
import signal
import sys
from concurrent.futures import ProcessPoolExecutor

import django

# Each process is forked from one that has imported these, which saves it about two seconds.
# None of them may read Django's settings, or install Twisted's reactor, when it is imported.
PRELOADED = [
    "autobahn.twisted.websocket",
    "django.contrib.admin",
    "django.test",
    "ggui_sessions.client",
    "ggui_sessions.conf",
    "ggui_sessions.protocol.arguments",
    "ggui_sessions.protocol.frames",
    "ggui_sessions.protocol.runtime",
    "ggui_sessions.protocol.views",
    "jinja2",
    "jwcrypto.jwt",
    "mcp.server.streamable_http_manager",
    "oauthlib.openid",
    "playwright.async_api",
    "psycopg",
    "pygments.formatters",
    "pygments.lexers",
    "requests",
    "tests.support.server",
    "twisted.internet.endpoints",
    "twisted.web.http",
    "yaml",
]

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(PRELOADED)


def call_in_django(function, *, env, folder="."):
    """Return what `function` returns. Modules in `folder` can be imported there."""
    # It is unpickled by hand, because its module may import models, which need Django set up.
    with ProcessPoolExecutor(1, processes) as pool:
        return pool.submit(_set_up_and_call, pickle.dumps(function), env, str(folder)).result()


class ForkedCommand:
    """`manage.py` with these arguments. It has the members of an asyncio subprocess that we use."""

    def __init__(self, arguments, *, env, stdout, stderr):
        """Its output is appended to the files at these two paths."""
        self._process = processes.Process(target=_manage, args=(arguments, env, stdout, stderr))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


def _manage(arguments, env, stdout, stderr):
    _become_new_process(env)
    for descriptor, path in enumerate([stdout, stderr], 1):
        with path.open("a") as output:
            os.dup2(output.fileno(), descriptor)
    sys.argv = list(map(str, arguments))
    sys.orig_argv = [sys.executable, *sys.argv]
    from ggui_project.cli import main

    main()


def _become_new_process(env):
    gc.freeze()  # A collection would copy every page that is shared with the parent.
    gc.set_threshold(50_000)
    os.environ.clear()
    os.environ.update(env)


def _set_up_and_call(pickled_function, env, folder):
    _become_new_process(env)
    sys.path.append(folder)
    django.setup()
    return pickle.loads(pickled_function)()
