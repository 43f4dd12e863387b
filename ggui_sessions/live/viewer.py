"""One client of the live channel: what it may do, and whose database work it causes."""

from dataclasses import dataclass

from ggui_sessions.db.runners import Runner
from ggui_sessions.models import App
from ggui_sessions.services.access.links import Grant


@dataclass(frozen=True)
class Viewer:
    grant: Grant
    app: App

    @property
    def database(self) -> Runner:
        return Runner(self.app.pk, self.grant.session_id)
