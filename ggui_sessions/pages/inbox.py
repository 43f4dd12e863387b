"""A person's inbox: its page, and the routes by which that page reads and answers gates.

A request with `k` is the link holder's, and its cookies are never read. Any other needs a login.
"""

from collections.abc import Callable
from functools import wraps
from typing import Annotated

from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe
from pydantic import Field

from ggui_sessions.components import views
from ggui_sessions.conf import conf
from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.handoff import hand_off, run_in_turn
from ggui_sessions.live import files as live_files
from ggui_sessions.live import frame_rate, inbound
from ggui_sessions.live.viewer import Viewer
from ggui_sessions.models import App
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import GateResponse
from ggui_sessions.protocol.wire_models import Input, Name
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.inbox_links import read_inbox_link
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.inbox import finding, listing
from ggui_sessions.services.inbox.readers import Reader

from . import shell

NOTICE = "inbox/ggui-notice.html"
MOST_FOLLOWED = 100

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


class PageQuery(Input):
    tab: listing.Tab = "waiting"
    page: Annotated[int, Field(ge=1, le=500)] = 1
    gate: Name | None = None
    known: str = ""  # Each gate on the screen as ID.VERSION, with commas between them.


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
        reader = _reader(request)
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
        query = _query(request)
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


def for_reader(
    view: Callable[[HttpRequest, Reader], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A route that answers in JSON. Only a login needs a CSRF token: no other site has the link."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        try:
            reader = _reader(request)
            return (csrf_protect(view) if reader.via == "login" else view)(request, reader)
        except GguiError as error:
            return shell.json_refusal(error)
        except OUTAGES:
            return shell.json_refusal(unavailable())

    return respond


@require_safe
@for_reader
def gates(request: HttpRequest, reader: Reader) -> HttpResponse:
    query = _query(request)
    pairs = (entry.partition(".") for entry in query.known.split(",")[:MOST_FOLLOWED] if entry)
    known = {str(parse_id(gate_id)): version for gate_id, _, version in pairs}
    # Signing in again in another tab changes the token, so each reply brings the present one.
    token = {"csrfToken": get_token(request)} if reader.via == "login" else {}

    def read() -> HttpResponse:
        found = listing.read_page(
            reader, tab=query.tab, page=query.page, gate_id=query.gate, known=known
        )
        return shell.json_reply(found | token)

    return run_in_turn(request, Runner(reader.app_id), read, shell.json_refusal)


@require_POST
@for_reader
def answer(request: HttpRequest, reader: Reader) -> HttpResponse:
    """Takes the live channel's `gate_response` frame for the gate in the query, and no other."""
    gate = finding.get_gate(reader, request.GET.get("gate", ""))
    viewer = Viewer(grant := reader.grant_on(gate), gate.session.app)
    frame_rate.bucket_for(grant.session_id, grant.scope, grant.subject).admit()
    if len(body := request.read(conf.MAX_FRAME_BYTES + 1)) > conf.MAX_FRAME_BYTES:
        message = f"The answer is over the limit of {conf.MAX_FRAME_BYTES:,} bytes."
        raise GguiError(Code.LIMIT_EXCEEDED, message)

    async def only_its_answer(incoming: inbound.Incoming, _: Viewer | None) -> Json | None:
        is_answer = incoming.kind == "gate_response"
        if not is_answer or parse_id(incoming.read(GateResponse).gate_id) != gate.id:
            raise GguiError(Code.UNSUPPORTED_MESSAGE, "Send a `gate_response` for this gate.")
        return await inbound.answer(incoming, viewer)

    async def respond(exchange: Exchange) -> None:
        await exchange.reply_json(200, await inbound.reply_to(body, only_its_answer, viewer) or {})

    return hand_off(request, respond)


@for_reader
def files(request: HttpRequest, reader: Reader) -> HttpResponse:
    gate = finding.get_gate(reader, request.GET.get("gate", ""))
    return live_files.for_gate(request, Viewer(reader.grant_on(gate), gate.session.app), gate)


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


def _reader(request: HttpRequest) -> Reader:
    if "k" in request.GET:
        link = read_inbox_link(request.GET["k"])
        return Reader(link.inbox.subject, "link", link.scope, link.inbox.app_id, link.gate_id)
    subject = str(request.user.get_username())
    # A page that was opened by one user must not go on as whoever signs in next.
    if not request.user.is_authenticated or request.GET.get("as", subject) != subject:
        raise GguiError(Code.UNAUTHENTICATED, "Sign in, then reload the page.")
    return Reader(subject, "login")


def _only_app(reader: Reader) -> App | None:
    """A login reads every app, so its page has an app's theme only where there is just one."""
    apps = list((App.objects.filter(pk=reader.app_id) if reader.app_id else App.objects.all())[:2])
    return apps[0] if len(apps) == 1 else None


def _query(request: HttpRequest) -> PageQuery:
    return PageQuery.parse(request.GET.dict(), code=Code.INVALID_ARGUMENTS, heading="", max_depth=1)


def _inbox_url(**query: str | int) -> str:
    return f"{reverse('ggui_sessions:inbox')}?{urlencode(query)}".removesuffix("?")
