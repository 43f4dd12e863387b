"""The page at the root: what this server is, how to connect an agent, and the live examples."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ggui_sessions.conf import conf
from ggui_sessions.protocol.themes import Theme

from . import gallery
from .policies import page_policy


@require_safe
@never_cache
def landing(request: HttpRequest) -> HttpResponse:
    context = {"base_url": conf.base_url(request), "examples": gallery.examples()}
    with suppress(NoReverseMatch):  # A host project may have no admin.
        context["admin_url"] = reverse("admin:index")
    response = render(request, "cards/ggui-landing.html", context)
    response["Content-Security-Policy"] = page_policy(request, Theme())
    return response
