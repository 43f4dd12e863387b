"""The program of a validation process. Its standard input is a connection to the server.

A request is a function with its arguments, and the reply is a result or an exception. A fork does
the work, so that one which the system stops is replaced in a millisecond.
"""

import json
import os
import pickle
import resource
import signal
import sys
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pkgutil import resolve_name

from . import budget

# Reviewing or compiling a contract is done once, so it may take longer than checking a value.
_CONTRACT_BUDGETS = 10
_MAX_GROWTH_BYTES = 48 * 1024 * 1024
# One request may take this much memory, and more for a large value.
_MAX_BYTES, _MAX_BYTES_PER_BYTE = 192 * 1024 * 1024, 40
_RETIRED = 3

_stop_after = partial(signal.setitimer, signal.ITIMER_PROF)


def main() -> None:
    server = Connection(0)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    _limit(resource.RLIMIT_CORE, 0)
    budget.stop_after = _stop_after
    while os.fork():
        ending = os.waitstatus_to_exitcode(os.wait()[1])
        if -ending in (signal.SIGPROF, signal.SIGABRT):  # Rust aborts when it gets no memory.
            server.send(budget.OverBudgetError())
        elif ending != _RETIRED:
            return
    # Ending the fork frees its caches, whose true size only the system knows.
    most_bytes = _peak_bytes() + _MAX_GROWTH_BYTES
    while _peak_bytes() < most_bytes:
        server.send_bytes(_reply_to(server.recv_bytes()))
    os._exit(_RETIRED)


def _reply_to(request: bytes) -> bytes:
    budget.seconds, name, arguments = json.loads(request)
    _stop_after(budget.seconds * _CONTRACT_BUDGETS)
    _limit(resource.RLIMIT_DATA, _MAX_BYTES + _MAX_BYTES_PER_BYTE * len(request))
    try:
        return pickle.dumps(resolve_name(name)(*arguments))
    except MemoryError:
        os.abort()
    except Exception as error:
        return pickle.dumps(RuntimeError(f"{name} failed: {error!r}"))
    finally:
        _stop_after(0)
        _limit(resource.RLIMIT_DATA, resource.getrlimit(resource.RLIMIT_DATA)[1])


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError):  # The system has a lower limit, or, like macOS, takes none.
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


if __name__ == "__main__":
    try:
        main()
    except (EOFError, ConnectionError):
        os._exit(0)  # The server has gone.
