"""One client of the live channel: what it may do, and whose database work it causes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.models import App
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access.links import Grant

_connections = Counter[Grant]()


@dataclass(frozen=True)
class Viewer:
    grant: Grant
    app: App

    @property
    def database(self) -> Runner:
        return Runner(self.app.pk, self.grant.session_id)

    @contextmanager
    def connected(self) -> Iterator[None]:
        """Count one socket or event stream against the limit for this viewer's link."""
        if _connections[self.grant] >= (limit := conf.MAX_CONNECTIONS_PER_LINK):
            message = f"This link is at its limit of {limit:,} connections. Close one, and retry."
            raise GguiError(Code.RATE_LIMITED, message)
        _connections[self.grant] += 1
        try:
            yield
        finally:
            _connections[self.grant] -= 1
            if not _connections[self.grant]:
                del _connections[self.grant]
