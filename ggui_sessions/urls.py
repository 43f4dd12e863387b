"""Every route of the app. A project includes them at its root or under a prefix."""

from collections.abc import Iterable
from typing import NoReturn

from django.contrib.auth.decorators import login_not_required
from django.db.transaction import non_atomic_requests
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from .api import documentation, health, resources, tools
from .api import files as api_files
from .http.handoff import not_wrapped
from .live import files as live_files
from .live import routes
from .tools import TOOLS

app_name = "ggui_sessions"


@csrf_exempt
def served_by_the_wrapper(request: HttpRequest) -> NoReturn:
    raise not_wrapped()


api = [
    *(path(f"tools/{tool.name}", tools.documented_view(tool)) for tool in TOOLS.values()),
    re_path(r"^tools/(?P<name>[^/]+)/?$", tools.ToolView.as_view()),
    path("sessions/", resources.SessionList.as_view()),
    path("sessions/<id>/", resources.SessionDetail.as_view()),
    path("sessions/<id>/epochs/", resources.EpochList.as_view()),
    path("sessions/<id>/events/", resources.EventList.as_view()),
    *api_files.urlpatterns,
    path("gates/", resources.GateList.as_view()),
    path("host-sessions/", resources.HostSessionList.as_view()),
    path("schema/", documentation.Schema.as_view(), name="schema"),
    path("docs/", documentation.Docs.as_view(), name="docs"),
]
live = [
    re_path(r"^token/?$", routes.token, name="token"),
    re_path(r"^state/?$", routes.state, name="state"),
    re_path(r"^snapshot/?$", routes.snapshot, name="snapshot"),
    re_path(r"^events/?$", routes.events, name="events"),
    re_path(r"^epochs/?$", routes.epochs, name="epochs"),
    re_path(r"^stream/?$", routes.stream, name="stream"),
    re_path(r"^frames/?$", routes.frames, name="frames"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("api/v1/", include(api)),
    path("api/sessions/<session_id>/", include([*live, *live_files.urlpatterns])),
    path("mcp", served_by_the_wrapper, name="mcp"),
    path("ws", routes.upgrade_required, name="ws"),
    re_path(r"^ggui/health/?$", health.health),
    re_path(r"^ggui/live/?$", health.live),
    re_path(r"^metrics/?$", health.prometheus),
    re_path(r"^ggui/auth-check/?$", health.AuthCheck.as_view()),
    path("", include("ggui_sessions.pages.urls")),
]


def _exempt(routes: Iterable[URLPattern | URLResolver]) -> None:
    """From a host's LoginRequiredMiddleware and ATOMIC_REQUESTS: these views see to both."""
    for route in routes:
        if isinstance(route, URLResolver):
            _exempt(route.url_patterns)
        else:
            login_not_required(non_atomic_requests(route.callback))


_exempt(urlpatterns)
