"""The JSON routes by which an inbox's page reads and answers gates.

A request with `k` is the link holder's, and its cookies are never read. Any other needs a login.
"""

from collections.abc import Callable
from functools import wraps
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe
from pydantic import Field

from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.handoff import hand_off, run_in_turn
from ggui_sessions.live import files as live_files
from ggui_sessions.live import inbound
from ggui_sessions.live.routes import read_frame
from ggui_sessions.live.viewer import Viewer
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import GateResponse
from ggui_sessions.protocol.wire_models import Input, Name
from ggui_sessions.services.access.inbox_links import read_inbox_link
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.inbox import finding, listing
from ggui_sessions.services.inbox.readers import Reader

from . import shell

MOST_FOLLOWED = 100


class PageQuery(Input):
    tab: listing.Tab = "waiting"
    page: Annotated[int, Field(ge=1, le=500)] = 1
    gate: Name | None = None
    known: str = ""  # Each gate on the screen as ID.VERSION, with commas between them.


def reader_of(request: HttpRequest) -> Reader:
    if "k" in request.GET:
        return Reader.holding(read_inbox_link(request.GET["k"]))
    subject = str(request.user.get_username())
    # A page that was opened by one user must not go on as whoever signs in next.
    if not request.user.is_authenticated or request.GET.get("as", subject) != subject:
        raise GguiError(Code.UNAUTHENTICATED, "Sign in, then reload the page.")
    return Reader(subject, "login")


def for_reader(
    view: Callable[[HttpRequest, Reader], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A route that answers in JSON. Only a login needs a CSRF token: no other site has the link."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        try:
            reader = reader_of(request)
            return (csrf_protect(view) if reader.via == "login" else view)(request, reader)
        except GguiError as error:
            return shell.json_refusal(error)
        except OUTAGES:
            return shell.json_refusal(unavailable())

    return respond


@require_safe
@for_reader
def gates(request: HttpRequest, reader: Reader) -> HttpResponse:
    query = PageQuery.from_query(request.GET.dict())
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
    body = read_frame(request, grant)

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
