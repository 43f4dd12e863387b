"""`{% load ggui %}`: cards in a project's own templates."""

from typing import Any

from django import template
from django.core.exceptions import ImproperlyConfigured

from ggui_sessions.pages.embedded import login_url
from ggui_sessions.services.access.links import Scope

register = template.Library()


@register.inclusion_tag("cards/ggui-embed.html", takes_context=True)
def ggui_card(
    context: template.Context,
    session_id: object,
    *,
    scope: Scope = "act",
    theme: str = "",
    theme_id: str = "",
    title: str = "",
    lang: str = "",
) -> dict[str, Any]:
    """Show a card to `request.user`. The view decides who may see it, as for all on its page."""
    if scope not in ("act", "view") or theme not in ("", "light", "dark"):
        message = 'ggui_card: scope is "act" or "view", and theme is "light" or "dark".'
        raise template.TemplateSyntaxError(message)
    request: Any = getattr(context, "request", None) or context.get("request")
    if not hasattr(request, "user"):
        raise ImproperlyConfigured(
            "ggui_card needs request.user. Render the template with its request, and keep "
            "SessionMiddleware and AuthenticationMiddleware in MIDDLEWARE."
        )
    src = login_url(request, session_id, scope=scope)
    return {"src": src, "theme": theme, "theme_id": theme_id, "title": title, "lang": lang}
