"""Calling a function in a new process that has a server's Django settings and database."""

import multiprocessing
import os
import pickle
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
    "playwright.async_api",
    "psycopg",
    "tests.support.server",
    "twisted.internet.endpoints",
    "twisted.web.http",
]

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(PRELOADED)


def call_in_django(function, *, env, folder="."):
    """Return what `function` returns. Modules in `folder` can be imported there."""
    # It is unpickled by hand, because its module may import models, which need Django set up.
    with ProcessPoolExecutor(1, processes) as pool:
        return pool.submit(_set_up_and_call, pickle.dumps(function), env, str(folder)).result()


def _set_up_and_call(pickled_function, env, folder):
    os.environ.clear()
    os.environ.update(env)
    sys.path.append(folder)
    django.setup()
    return pickle.loads(pickled_function)()
