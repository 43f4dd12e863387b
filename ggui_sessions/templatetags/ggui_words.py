"""`{% load ggui_words %}`: our own words, in the language of the page or mail that holds them.

Django's tags follow the language that is active, which belongs to the host project.
"""

from datetime import datetime
from typing import Any

from django import template
from django.template.defaultfilters import date
from django.utils import timezone, translation
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from ggui_sessions.components.languages import ENGLISH, Language
from ggui_sessions.pages.language import page_language

register = template.Library()


@register.simple_tag(takes_context=True)
def t(context: template.Context, message: str, **values: object) -> str:
    """A message may hold markup. Its values are escaped."""
    return _filled(context, _language(context).gettext(message), values)


@register.simple_tag(takes_context=True)
def tn(context: template.Context, one: str, other: str, count: Any, **values: object) -> str:
    text = _language(context).ngettext(one, other, int(count))
    return _filled(context, text, {"count": count, **values})


@register.simple_tag(takes_context=True)
def lang_and_dir(context: template.Context) -> str:
    language = _language(context)
    return format_html('lang="{}" dir="{}"', language.tag, language.direction)


@register.simple_tag(takes_context=True)
def local_date(context: template.Context, moment: datetime, *, with_time: bool = False) -> str:
    tag, moment = _language(context).tag, timezone.localtime(moment)
    with translation.override(tag):
        day = date(moment, "j F Y" if tag == ENGLISH else "DATE_FORMAT")
    return f"{day}, {date(moment, 'H:i T')}" if with_time else day


def _language(context: template.Context) -> Language:
    if isinstance(language := context.get("language"), Language):
        return language
    request = getattr(context, "request", None)
    return page_language(request) if request else Language()


def _filled(context: template.Context, text: str, values: dict[str, object]) -> str:
    if not context.autoescape:
        return text.format(**values)
    return format_html(text, **values) if values else mark_safe(text)
