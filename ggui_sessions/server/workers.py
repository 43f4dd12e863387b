"""The parent process of `serve --workers N`, which starts workers and replaces any that die.

A worker imports this module before Django is set up, so it may not import models.
"""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

import django
from django.conf import settings
from prometheus_client.multiprocess import mark_process_dead

logger = logging.getLogger(__name__)

RESPAWN_SECONDS = 0.5  # The pause keeps a worker that dies at start-up from causing a busy loop.


def supervise(listener: socket.socket, *, count: int, on_ready: Callable[[], None]) -> None:
    """Call `on_ready` once all workers serve. Return once SIGTERM or SIGINT has stopped them."""
    spawning = multiprocessing.get_context("spawn")
    ready_reports, ready = spawning.Pipe(duplex=False)
    workers: dict[int, BaseProcess] = {}

    def start_worker() -> None:
        worker = spawning.Process(
            target=_run_worker, args=(listener, ready, settings.ALLOWED_HOSTS)
        )
        worker.start()
        workers[worker.sentinel] = worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="ggui-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        try:
            for _ in range(count):
                start_worker()
            started = 0
            while True:
                for event in wait([ready_reports, *workers]):
                    if isinstance(event, int):
                        _clean_up_after(workers.pop(event))
                        start_worker()
                    elif (started := started + ready_reports.recv()) == count:
                        on_ready()
        except KeyboardInterrupt:
            for signal_number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(signal_number, signal.SIG_IGN)
        finally:
            listener.close()
            for worker in workers.values():
                worker.terminate()
            for worker in workers.values():
                worker.join()


def _clean_up_after(worker: BaseProcess) -> None:
    worker.join()
    logger.warning("Worker %s ended with status %s. Starting another.", worker.pid, worker.exitcode)
    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
    time.sleep(RESPAWN_SECONDS)


def _run_worker(listener: socket.socket, ready: Any, allowed_hosts: list[str]) -> None:
    django.setup()
    settings.ALLOWED_HOSTS = allowed_hosts
    from .process import serve

    listener.setblocking(False)
    parent = multiprocessing.parent_process()
    with suppress(BrokenPipeError):  # The parent has died meanwhile.
        serve(listener, lambda: ready.send(1), parent.sentinel if parent else None)
