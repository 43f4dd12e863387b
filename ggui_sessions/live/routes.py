"""`/api/sessions/{id}/…`: the live channel over plain HTTP, for the holder of a link or token."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import Field, NonNegativeInt

from ggui_sessions.conf import conf
from ggui_sessions.db import outages
from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.handoff import hand_off, run_in_turn
from ggui_sessions.http.statuses import headers_for, status_of
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wire_models import Input
from ggui_sessions.services.access import links, viewers
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.cards import rendering, sessions, snapshots
from ggui_sessions.services.themes import choosing

from . import frame_rate, inbound
from .sse import serve_events
from .viewer import Viewer

View = Callable[..., HttpResponse]

# No cookie is read here, so any origin may call: chat hosts frame cards on origins of their own.
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Content-Type, Last-Event-ID",
    "Cache-Control": "no-store",
}


class StreamQuery(Input):
    since_sequence: NonNegativeInt | None = None
    from_seq: NonNegativeInt | None = None
    journal: bool = False
    patches: bool = False


class EventsQuery(Input):
    since_sequence: NonNegativeInt
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    from_seq: NonNegativeInt | None = None
    replay: bool = False
    patches: bool = False


class EpochsQuery(Input):
    before: NonNegativeInt | None = None
    limit: Annotated[int, Field(ge=1, le=20)] = 5


def route(*methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def respond(request: HttpRequest, session_id: str, **parts: str) -> HttpResponse:
            if request.method not in methods:
                status = 204 if request.method == "OPTIONS" else 405
                allowed = dict.fromkeys(
                    ["Allow", "Access-Control-Allow-Methods"], ", ".join(methods)
                )
                return HttpResponse(status=status, headers=HEADERS | allowed)
            try:
                response = view(request, session_id, **parts)
            except GguiError as error:
                response = _refusal(error)
            except outages.OUTAGES:
                response = _refusal(outages.unavailable())
            for name, value in HEADERS.items():
                response[name] = value
            return response

        return respond

    return decorate


@route("POST")
def token(request: HttpRequest, session_id: str) -> HttpResponse:
    return token_reply(request, links.read_link(request.GET.get("k", ""), session_id=session_id))


def token_reply(request: HttpRequest, grant: Grant) -> HttpResponse:
    details = snapshots.connection_details(
        grant, app_name=sessions.check_access(grant).name, base_url=conf.base_url(request)
    )
    return _json({**details, "scope": grant.scope, "actor": grant.actor})


def reading(read: Callable[[HttpRequest, Grant], Json]) -> View:
    """A GET route whose reply may be large, so that it waits for its app's turn."""

    @route("GET")
    @wraps(read)
    def view(request: HttpRequest, session_id: str) -> HttpResponse:
        viewer = viewer_of(request, session_id)
        return run_in_turn(
            request, viewer.database, lambda: _json(read(request, viewer.grant)), _refusal
        )

    return view


@reading
def state(request: HttpRequest, grant: Grant) -> Json:
    session = snapshots.current(grant)
    boot = snapshots.render_slice(
        session,
        grant=grant,
        app_name=session.app.name,
        base_url=conf.base_url(request),
        theme=choosing.live_theme(session),
    )
    return {snapshots.SLICE_KEY: boot}


@reading
def snapshot(request: HttpRequest, grant: Grant) -> Json:
    return viewers.ack_for(grant, snapshots.subscribe_ack(snapshots.current(grant)))


@reading
def events(request: HttpRequest, grant: Grant) -> Json:
    query = EventsQuery.from_query(request.GET.dict())
    page = snapshots.events_page(
        snapshots.current(grant, props=False),
        since=query.since_sequence,
        limit=query.limit,
        from_seq=query.from_seq,
        replay=query.replay,
        patches=query.patches,
    )
    return viewers.page_for(grant, page)


@reading
def epochs(request: HttpRequest, grant: Grant) -> Json:
    query = EpochsQuery.from_query(request.GET.dict())
    session = snapshots.current(grant, props=False)
    frozen = rendering.frozen_epochs(session, before=query.before, limit=query.limit)
    return {"epochs": frozen, "hasMore": bool(frozen) and frozen[-1]["epoch"] > 0}


@route("GET")
def stream(request: HttpRequest, session_id: str) -> HttpResponse:
    viewer, parameters = viewer_of(request, session_id), request.GET.dict()
    if (resumed := request.headers.get("Last-Event-ID", "")).isdecimal():
        parameters["sinceSequence"] = resumed
    query = StreamQuery.from_query(parameters)

    async def respond(exchange: Exchange) -> None:
        try:
            with viewer.connected():
                await serve_events(
                    exchange,
                    viewer=viewer,
                    since=query.since_sequence,
                    from_seq=query.from_seq,
                    with_journal=query.journal,
                    patches=query.patches,
                )
        except GguiError as error:
            await exchange.reply_with(_refusal(error))

    return hand_off(request, respond)


@route("POST")
def frames(request: HttpRequest, session_id: str) -> HttpResponse:
    viewer = viewer_of(request, session_id)
    body = read_frame(request, viewer.grant)

    async def respond(exchange: Exchange) -> None:
        if reply := await inbound.reply_to(body, inbound.answer, viewer):
            await exchange.reply_json(200, reply)
        else:
            await exchange.start(204, [])
            await exchange.write(b"")

    return hand_off(request, respond)


@csrf_exempt
def upgrade_required(request: HttpRequest) -> HttpResponse:
    text = "This is a WebSocket address. A proxy in front of it must pass the Upgrade header on."
    return HttpResponse(text, content_type="text/plain", status=426)


def viewer_of(request: HttpRequest, session_id: str) -> Viewer:
    grant = links.read_token(request.GET.get("wsToken", ""), session_id=session_id)
    return Viewer(grant, sessions.check_access(grant))


def read_frame(request: HttpRequest, grant: Grant) -> bytes:
    """The frame that a request's body holds, within the limits on frames' rate and size."""
    frame_rate.bucket_for(grant.session_id, grant.scope, grant.subject).admit()
    body = request.read(conf.MAX_FRAME_BYTES + 1)
    if len(body) > conf.MAX_FRAME_BYTES:
        message = f"The frame is over the limit of {conf.MAX_FRAME_BYTES:,} bytes."
        raise GguiError(Code.LIMIT_EXCEEDED, message)
    return body


def _json(document: Json, status: int = 200) -> HttpResponse:
    return HttpResponse(dump_json(document), content_type="application/json", status=status)


def _refusal(error: GguiError) -> HttpResponse:
    if error.code == Code.REPLAY_HORIZON_PASSED:
        return _json({"reason": error.code.name, **(error.details or {})}, status_of(error))
    plain = "text/plain; charset=utf-8"
    return HttpResponse(error.message, plain, status_of(error), headers=headers_for(error))
