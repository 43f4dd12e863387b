"""A session as the wire shows it to a card: the snapshot, and the slice that boots a renderer."""

from base64 import b64encode

from django.utils import timezone

from ggui_sessions.components import host_runtime, languages
from ggui_sessions.models import BlueprintVersion, GguiSession
from ggui_sessions.protocol import VERSION
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.themes import Theme
from ggui_sessions.protocol.times import NEVER_MS, iso, unix_ms
from ggui_sessions.services.access.links import Grant, issue_token
from ggui_sessions.services.gates import gates
from ggui_sessions.services.paging import one_page
from ggui_sessions.services.themes import looks

from . import journal, streams
from .sessions import open_session

SLICE_KEY = "ai.ggui/render"
SPECS = ("propsSpec", "actionSpec", "contextSpec", "streamSpec")


def current(grant: Grant, *, props: bool = True) -> GguiSession:
    """The session that a grant lets its holder see, with no gate open past its time."""
    return gates.read_closing_overdue(lambda: open_session(grant, props=props))


def times(session: GguiSession) -> dict[str, int]:
    created = unix_ms(session.created_at)
    return {
        "createdAt": created,
        "lastActivityAt": unix_ms(session.last_activity_at),
        "expiresAt": unix_ms(session.expires_at) if session.expires_at else created + NEVER_MS,
    }


def code_of(version: BlueprintVersion | None) -> Json:
    if not version:
        return {}
    return {"codeB64": b64encode(version.code.encode()).decode(), "codeHash": version.code_hash}


def snapshot(session: GguiSession) -> Json:
    """Any holder of a link can read this, so of the intent it holds only the heading."""
    contract = session.contract.document
    optional = {
        "themeId": session.theme_id or None,
        "locale": session.locale or None,
        "hostSession": session.host_session and session.host_session.wire(),
        "hostContext": session.host_context,
        **{spec: contract.get(spec) for spec in SPECS},
    }
    return {
        "id": str(session.id),
        "appId": session.app.name,
        "type": "component",
        "componentCode": session.component_code,
        "status": session.status,
        "epoch": session.epoch,
        "eventSequence": session.sequence,
        **times(session),
        "props": session.props,
        "view": session.view,
        "contextSnapshot": session.mirror,
        "pendingActions": session.pending_actions,
        "openGates": gates.open_gates(session),
        "resolvedGates": gates.resolved_gates(session),
        **{key: value for key, value in optional.items() if value is not None},
    }


def subscribe_ack(session: GguiSession) -> Json:
    return {
        "sequence": session.sequence,
        "streamSeq": session.stream_seq,
        "timestamp": unix_ms(timezone.now()),
        "serverVersion": VERSION,
        "session": snapshot(session),
    }


def events_page(
    session: GguiSession,
    *,
    since: int,
    limit: int,
    from_seq: int | None,
    replay: bool,
    patches: bool,
) -> Json:
    """What a card that polls is told: the journal after `since`, and items after `from_seq`."""
    page = journal.read_events(session, since=since, limit=limit, patches=patches)
    body: Json = {
        "events": page.events,
        "lastSequence": session.sequence,
        "hasMore": page.has_more,
        "status": session.status,
        "streamSeq": session.stream_seq,
    }
    if from_seq is not None:
        seqs = (
            streams.replay(session, after=from_seq, every_text=patches).seqs
            if replay
            else streams.seqs_since(session, after=from_seq)
        )
        body["streamItems"] = items = one_page(streams.read_items(session, seqs))
        if items and items[-1]["seq"] < seqs[-1]:
            body |= {"streamSeq": items[-1]["seq"], "hasMore": True}
    return body


def connection_details(grant: Grant, *, app_name: str, base_url: str) -> Json:
    token = issue_token(grant)
    return {
        "sessionId": grant.session_id,
        "appId": app_name,
        "wsUrl": f"ws{base_url.removeprefix('http')}/ws",
        "wsToken": token.text,
        "expiresAt": iso(token.expires_at),
    }


def render_slice(
    session: GguiSession, *, grant: Grant, app_name: str, base_url: str, theme: Theme
) -> Json:
    details = connection_details(grant, app_name=app_name, base_url=base_url)
    routes, query = f"{base_url}/api/sessions/{session.id}", f"wsToken={details['wsToken']}"
    return {
        **details,
        **code_of(session.component),
        "runtimeUrl": runtime_url(base_url),
        "pollingUrl": f"{routes}/events?{query}",
        "sseUrl": f"{routes}/stream?{query}",
        "lastSequence": session.sequence,
        "epoch": session.epoch,
        **drawing(
            session.contract, props=session.props, context=session.context, view=session.view
        ),
        **({"themeId": session.theme_id} if session.theme_id else {}),
        **looks.on_the_wire(theme),
        **({"language": languages.named(session.locale).for_browser()} if session.locale else {}),
    }


def runtime_url(base_url: str) -> str:
    return f"{base_url}/{host_runtime.PATH}"


def drawing(contract: Contract, *, props: Json, context: Json, view: Json) -> Json:
    """The part of a slice from which a card is drawn. As text, no host can reorder its keys."""
    slots = [
        {
            "name": name,
            "contextName": f"{name[:1].upper()}{name[1:]}Context",
            "schema": slot["schema"],
            "default": context.get(name),
        }
        | ({"debounceMs": slot["debounceMs"]} if "debounceMs" in slot else {})
        for name, slot in contract.slots.items()
    ]
    specs = {spec: contract.document[spec] for spec in SPECS if spec in contract.document}
    texts = {"contractJson": dump_json(specs), "propsJson": dump_json(props)}
    texts["viewJson"] = dump_json(view)
    return texts | ({"contextSlots": slots} if slots else {})
