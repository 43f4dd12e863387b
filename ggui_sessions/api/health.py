"""Whether the process is alive, whether it can serve, how it fares, and whether a key works."""

from contextlib import suppress
from importlib.metadata import version

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from prometheus_client import CONTENT_TYPE_LATEST
from rest_framework.request import Request
from rest_framework.response import Response

from ggui_sessions.conf import conf
from ggui_sessions.db import outages
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.handoff import run_in_turn
from ggui_sessions.http.outages import unavailable_response
from ggui_sessions.http.statuses import headers_for
from ggui_sessions.protocol import SERVER_NAME
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime.hub import hub
from ggui_sessions.services import metrics
from ggui_sessions.services.health import check_storage
from ggui_sessions.tools import TOOLS

from .base import AgentView

RELEASE = version("ggui-sessions")


def live(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "alive", "server": SERVER_NAME})


def health(request: HttpRequest) -> HttpResponse:
    about = {"server": SERVER_NAME, "version": RELEASE, "tools": len(TOOLS)}

    def check() -> HttpResponse:
        check_storage(after_failure=outages.log.is_recent)
        return JsonResponse({"status": "ok", **about})

    def degraded(error: GguiError) -> HttpResponse:
        return JsonResponse({"status": "degraded", **about}, status=503, headers=headers_for(error))

    with suppress(*outages.OUTAGES):
        if not hub.draining:
            return run_in_turn(request, Runner(), check, degraded)
    return degraded(outages.unavailable())


@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    scheme, _, token = " ".join(request.headers.get("Authorization", "").split()).partition(" ")
    expected = conf.METRICS_TOKEN if scheme.lower() == "bearer" else None
    try:
        has_token = expected and constant_time_compare(token, expected)
        if has_token or getattr(request.user, "is_superuser", False):
            return HttpResponse(metrics.exposition(), CONTENT_TYPE_LATEST)
    except outages.OUTAGES:
        return unavailable_response()
    text = "Send GGUI_METRICS_TOKEN as a bearer token, or sign in as a superuser."
    return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})


@extend_schema(exclude=True)
class AuthCheck(AgentView):
    def get(self, request: Request) -> Response:
        return Response(status=204)
