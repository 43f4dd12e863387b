"""The page that replaces Django's own when a form's CSRF token is wrong."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

# Each sign-in page, and where it leads when it has no `next`.
SIGN_IN_PAGES = {"sign-in": "ggui_oauth:consents", "admin:login": "admin:index"}


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The usual cause is signing in from another tab, which changes the token for all tabs."""

    def on_this_site(url: str) -> str | None:
        return url if url_has_allowed_host_and_scheme(url, request.get_host()) else None

    view = request.resolver_match.view_name if request.resolver_match else ""
    if view in SIGN_IN_PAGES and request.user.is_authenticated:
        return HttpResponseRedirect(
            on_this_site(request.GET.get("next", "")) or reverse(SIGN_IN_PAGES[view])
        )
    form_url = on_this_site(request.headers.get("Referer", "")) or request.get_full_path()
    context = {"form_url": form_url, "reason": reason}
    return render(request, "oauth/ggui-stale-form.html", context, status=403)
