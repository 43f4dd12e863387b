"""A page's language: its card's locale, then `?lang=` from a `<ggui-card>`, then the browser's."""

import re

from django.http import HttpRequest

from ggui_sessions.components import languages

_PREFERENCE = re.compile(r"([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?")


def page_language(request: HttpRequest, locale: str = "") -> languages.Language:
    if asked := locale or request.GET.get("lang"):
        return languages.named(asked)
    found = _PREFERENCE.findall(request.headers.get("Accept-Language", "")[:500])
    weighed = sorted(((tag, float(q or 1)) for tag, q in found), key=lambda pair: -pair[1])
    return languages.first_known(tag for tag, weight in weighed if weight)
