"""The page of a person's inbox, and signing out of it."""

from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_POST, require_safe

from ggui_sessions.components import views
from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.models import App
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.inbox import finding
from ggui_sessions.services.inbox.readers import Reader

from . import shell
from .inbox_routes import MOST_FOLLOWED, PageQuery, reader_of

NOTICE = "inbox/ggui-notice.html"

REFUSALS = {
    Code.GATE_NOT_FOUND: (
        404,
        mark("This question is not in your inbox"),
        mark("It may be meant for someone else, or it may have been deleted."),
    ),
    Code.UNAVAILABLE: (
        503,
        mark("Your inbox cannot be shown just now"),
        mark("Nothing is lost. Reload this page in a moment."),
    ),
}


@require_safe
@never_cache
@xframe_options_sameorigin
def page(request: HttpRequest, gate_id: str | None = None) -> HttpResponse:
    uses_login = "k" not in request.GET
    link = {} if uses_login else {"k": request.GET["k"]}
    context: Json = {}
    app: App | None
    locale = ""
    try:
        if uses_login and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        reader = reader_of(request)
        context = {"reader": reader, "inbox_url": not reader.gate_id and _inbox_url(**link)}
        if gate_id := gate_id or reader.gate_id:
            gate = finding.get_gate(reader, gate_id)
            gate_id, app, theme_id = str(gate.id), gate.session.app, gate.session.theme_id
            locale = gate.session.locale
        else:
            app, theme_id = _only_app(reader), ""
    except (GguiError, *OUTAGES) as error:
        refusal = error if isinstance(error, GguiError) else unavailable()
        context["sign_in_url"] = not uses_login and request.path
        return shell.refusal_page(
            request, refusal, REFUSALS, template=NOTICE, context=context, uses_login=uses_login
        )
    try:
        query = PageQuery.from_query(request.GET.dict())
    except GguiError:
        return redirect(_inbox_url(**link))
    context |= {
        "gate_id": gate_id,
        "query": query,
        "answered_url": _inbox_url(**link, tab="answered"),
        "previous_url": query.page > 1 and _inbox_url(**link, tab=query.tab, page=query.page - 1),
        "next_url": _inbox_url(**link, tab=query.tab, page=query.page + 1),
        "views": views.browser_settings(),
        "settings": {
            "routes": {
                name: reverse(f"ggui_sessions:inbox-{name}")
                for name in ("gates", "answer", "files")
            },
            "query": {**link, "as": reader.subject, "tab": query.tab, "page": query.page}
            | ({"gate": gate_id} if gate_id else {}),
            "actor": {"via": reader.via, "subject": reader.subject},
            "canAct": reader.scope == "act",
            "mostFollowed": MOST_FOLLOWED,
        },
    }
    return shell.page(
        request,
        "inbox/ggui-inbox.html",
        context,
        uses_login=uses_login,
        app=app,
        theme_id=theme_id,
        locale=locale,
    )


@require_POST
@never_cache
@csrf_protect
def sign_out(request: HttpRequest) -> HttpResponse:
    """It ends on a page of its own, since a single sign-on would sign the user straight back in."""
    logout(request)
    back = request.POST.get("back", "")
    notice = {
        "heading": mark("You are signed out"),
        "explanation": mark("Questions will wait in your inbox until you are back."),
        "sign_in_url": back if url_has_allowed_host_and_scheme(back, None) else _inbox_url(),
    }
    return shell.page(request, NOTICE, notice)


def _only_app(reader: Reader) -> App | None:
    """A login reads every app, so its page has an app's theme only where there is just one."""
    apps = list((App.objects.filter(pk=reader.app_id) if reader.app_id else App.objects.all())[:2])
    return apps[0] if len(apps) == 1 else None


def _inbox_url(**query: str | int) -> str:
    return f"{reverse('ggui_sessions:inbox')}?{urlencode(query)}".removesuffix("?")
