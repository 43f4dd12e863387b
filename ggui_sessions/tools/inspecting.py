"""The tools that look at sessions, or make links to them."""

from functools import partial
from typing import Any

from ggui_sessions.models import GguiSession
from ggui_sessions.protocol import results
from ggui_sessions.protocol.arguments import ListSessionsArguments, SessionArguments
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.link_arguments import CreateLinkArguments
from ggui_sessions.protocol.locators import locator
from ggui_sessions.protocol.times import iso
from ggui_sessions.protocol.views import summarize_view
from ggui_sessions.realtime.large_calls import LARGE_BYTES
from ggui_sessions.services.access import links
from ggui_sessions.services.access.conversation_links import conversation_url
from ggui_sessions.services.access.inbox_links import inbox_url_for_agent
from ggui_sessions.services.cards import sessions, snapshots
from ggui_sessions.services.gates import gates

from .definition import Call, Reply, tool

DEFAULT_LIMIT = 50


@tool("Read a card", SessionArguments, results.SessionResult, read_only=True)
async def get_session(call: Call, arguments: SessionArguments) -> Reply:
    """A card's present props, context, status and cardUrl, and how many actions wait to be
    consumed.
    """

    def read() -> tuple[GguiSession, Json, list[Json]]:
        find = partial(sessions.get_session, caller=call.caller, session_id=arguments.session_id)
        session = gates.read_closing_overdue(find)
        return session, session.context, gates.open_gates(session)

    brief = await call.database.run(
        sessions.get_session_without_props, caller=call.caller, session_id=arguments.session_id
    )
    if brief.stored_bytes > LARGE_BYTES:
        await call.expect_large_reply()
    session, context, open_gates = await call.database.run(read)
    state = {
        "id": str(session.id),
        "appId": call.caller.app.name,
        "status": session.status,
        "epoch": session.epoch,
        "eventSequence": session.sequence,
        **snapshots.times(session),
        "props": session.props,
        "view": summarize_view(session.view, session.props),
        "context": context,
        "pendingActions": session.pending_actions,
        "cardUrl": links.card_url(session, base_url=call.base_url),
        "hostSession": session.host_session and session.host_session.wire(),
        "queue": session.queue or None,
        "ref": session.ref or None,
        "openGates": open_gates or None,
        "componentError": session.component_error,
    }
    return Reply(results.SessionResult.model_validate(state))


@tool("List cards", ListSessionsArguments, results.ListSessionsResult, read_only=True)
async def list_sessions(call: Call, arguments: ListSessionsArguments) -> Reply:
    """This app's cards, oldest first. Filter by host session to find those of one chat. While the
    result has a `nextCursor`, newer ones follow.
    """
    page = await call.database.run(
        sessions.list_sessions,
        caller=call.caller,
        host_name=arguments.host_name,
        host_session_id=arguments.host_session_id,
        cursor=arguments.cursor,
        limit=arguments.limit or DEFAULT_LIMIT,
    )
    rows = [_row(session, call.base_url) for session in page.sessions]
    return Reply(results.ListSessionsResult(sessions=rows, next_cursor=page.next_cursor))


@tool("Make a link", CreateLinkArguments, results.LinkResult)
async def create_link(call: Call, arguments: CreateLinkArguments) -> Reply:
    """A link to one card (sessionId), to all of a chat's cards as they come (hostSession), or to
    a subject's gates (inbox). It can name a person, only view, or expire.
    """
    terms: dict[str, Any] = {
        "base_url": call.base_url,
        "scope": arguments.scope or "act",
        "subject": arguments.subject,
        "ttl_seconds": arguments.ttl_seconds,
    }
    if arguments.session_id:
        session = await call.database.run(
            sessions.get_session, caller=call.caller, session_id=arguments.session_id
        )
        url = links.card_url(session, **terms)
    elif chat := arguments.host_session:
        url = await call.database.run(conversation_url, caller=call.caller, **vars(chat), **terms)
    else:
        url = await call.database.run(inbox_url_for_agent, caller=call.caller, **terms)
    return Reply(results.LinkResult(card_url=url))


def _row(session: GguiSession, base_url: str) -> results.SessionRow:
    token = links.issue_token(links.grant_for(session))
    host = session.host_session
    return results.SessionRow(
        session_id=str(session.id),
        status=session.status,
        created_at=iso(session.created_at),
        last_activity_at=iso(session.last_activity_at),
        resource_uri=locator(session.id, session.blueprint.contract_hash),
        card_url=links.card_url(session, base_url=base_url),
        ws_token=token.text,
        ws_token_expires_at=iso(token.expires_at),
        host_name=host.host_name if host else None,
        host_session_id=host.host_session_id if host else None,
    )
