"""The filters and tags of the admin's templates."""

from typing import Any

from django import template
from django.core.paginator import Page
from django.urls import reverse
from django.utils.html import format_html

from ggui_sessions.admin import wording
from ggui_sessions.admin.limits import apps_of
from ggui_sessions.admin.markdown import markdown
from ggui_sessions.models import Action, GguiSession, Refusal
from ggui_sessions.services.inspection.overview import read_overview

register = template.Library()

for function in (
    markdown,
    wording.age,
    wording.audience,
    wording.clip,
    wording.document,
    wording.duration,
    wording.marked,
    wording.outcome,
    wording.resolution,
    wording.when,
    wording.who,
):
    register.filter(function.__name__, function)


@register.filter
def label_in(action: Action | Refusal, session: GguiSession) -> str:
    """What the person read on the button."""
    return str(session.contract.actions.get(action.name, {}).get("label", action.name))


@register.filter
def card_link(session: GguiSession) -> str:
    url = reverse("admin:ggui_sessions_gguisession_change", args=[session.pk])
    return format_html('<a href="{}">{}</a>', url, wording.clip(session.intent) or "Session")


@register.filter
def nearby_pages(page: Page[Any]) -> list[Any]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1))


@register.inclusion_tag("admin/ggui_sessions/parts/overview.html", takes_context=True)
def overview(context: Any) -> dict[str, Any]:
    figures = read_overview(apps_of(context["request"]))
    peak = max(max(day.cards, day.actions) for day in figures.days)
    return {"overview": figures, "peak": peak}
