"""What the pages that a link opens have in common: their headers, refusals and JSON replies."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ggui_sessions.components import bundles
from ggui_sessions.conf import conf
from ggui_sessions.http.statuses import headers_for, status_of
from ggui_sessions.models import App
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.links import RevokedError

from .language import page_language
from .policies import page_policy
from .theming import page_theme

Refusal = tuple[int, str, str]  # A status, a heading and an explanation.

INVALID_LINK = (
    403,
    mark("This link does not work"),
    mark(
        "Part of it may have been lost when it was copied. "
        "Check that you have the whole link, or ask whoever sent it for a new one."
    ),
)
REVOKED_LINK = (
    403,
    mark("This link was revoked"),
    mark("Whoever sent it has withdrawn it. If you still need it, ask them for a new one."),
)
EXPIRED_LINK = (
    410,
    mark("This link has expired"),
    mark("It was made to work for a limited time. Ask whoever sent it for a new one."),
)
# The `reason` of the `ggui-failed` event that an embedded notice sends.
FAILURES = {
    Code.BOOTSTRAP_EXPIRED: "link-expired",
    Code.SESSION_NOT_FOUND: "deleted",
    Code.UNAUTHENTICATED: "signed-out",
    Code.UNAVAILABLE: "unavailable",
}


def page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    status: int = 200,
    uses_login: bool = False,
    app: App | None = None,
    theme_id: str = "",
    locale: str = "",
) -> HttpResponse:
    theme = request.GET.get("theme")
    context = {**context, "theme": theme if theme in ("light", "dark") else None}
    context["embedded"] = "embedded" in request.GET
    context["page_styles"] = bundles.inline("page.css").text
    context["embedded_styles"] = bundles.inline("embedded.css").text
    context["language"] = page_language(request, locale)
    context["embedders"] = " ".join(conf.FRAME_ANCESTORS)
    context["page_theme"] = themed = page_theme(request, app, theme_id)
    response = render(request, template, context, status=status)
    response["Content-Security-Policy"] = page_policy(request, themed.theme, forms=uses_login)
    # Under "no-referrer" a browser posts with a null origin, which Django's CSRF check refuses.
    response["Referrer-Policy"] = "same-origin" if uses_login else "no-referrer"
    return response


def refusal_page(
    request: HttpRequest,
    error: GguiError,
    refusals: Mapping[Code, Refusal],
    *,
    template: str = "cards/ggui-notice.html",
    context: Json | None = None,
    uses_login: bool = False,
) -> HttpResponse:
    """`refusals` words the errors that are not about the link itself."""
    otherwise = REVOKED_LINK if isinstance(error, RevokedError) else INVALID_LINK
    refusals = {Code.BOOTSTRAP_EXPIRED: EXPIRED_LINK, **refusals}
    status, heading, explanation = refusals.get(error.code, otherwise)
    notice = {"heading": heading, "explanation": explanation, **(context or {})}
    revoked = otherwise is REVOKED_LINK
    notice["failure"] = FAILURES.get(error.code, "revoked" if revoked else "invalid-link")
    response = page(request, template, notice, status=status, uses_login=uses_login)
    if error.code == Code.UNAVAILABLE:
        response["Retry-After"] = headers_for(error)["Retry-After"]
    return response


def json_reply(document: Json, status: int = 200) -> HttpResponse:
    return HttpResponse(dump_json(document), content_type="application/json", status=status)


def json_refusal(error: GguiError) -> HttpResponse:
    return json_reply({"error": error.wire()}, status_of(error))
