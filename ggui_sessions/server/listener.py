"""Opens the TCP socket on which `serve` listens. All its workers share that socket."""

import resource
import socket
from contextlib import suppress

BACKLOG = 2048  # With Daphne's default of 50, a burst of new connections waits over a second.

LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}


def listen(host: str, port: int) -> socket.socket:
    _raise_open_file_limit()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Connections inherit it.
    listener.setblocking(False)
    return listener


def _raise_open_file_limit() -> None:
    """Each WebSocket and long poll holds a file descriptor, and the usual limit is 1,024."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2**20),) * 2)


def local_url(listener: socket.socket, host: str | None = None) -> str:
    """Where this machine reaches the server: by the name `host`, or else by the bound address."""
    bound, port = listener.getsockname()[:2]
    return f"http://{url_host(host or bound)}:{port}"


def url_host(host: str) -> str:
    address = LOOPBACK_FOR_WILDCARD.get(host, host)
    return f"[{address}]" if ":" in address else address
