"""The tools for a card inside a chat host, which reach the server where the card itself cannot.

They make the same checks as the live channel's frames, on the host's own credentials.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import Any

from ggui_sessions.components import views
from ggui_sessions.conf import conf
from ggui_sessions.protocol import runtime
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import FOR_THE_TRANSPORT, Code, GguiError
from ggui_sessions.protocol.frames import error_frame
from ggui_sessions.protocol.times import earliest, iso
from ggui_sessions.protocol.wire_models import Input, Result
from ggui_sessions.realtime import polls
from ggui_sessions.realtime.hub import hub
from ggui_sessions.realtime.refusals import recording_refusal
from ggui_sessions.services.access import links, viewers
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.cards import context, locators, sessions, snapshots
from ggui_sessions.services.delivery import actions
from ggui_sessions.services.gates import gates
from ggui_sessions.services.polling import PollResult

from .definition import Call, Handler, Reply, Tool, tool

MAX_EVENTS = 100
MAX_WAIT_SECONDS = 20


def card_tool(
    title: str, input: type[Input], output: type[Result], **options: Any
) -> Callable[[Handler], Tool]:
    def define(handler: Handler) -> Tool:
        plain = tool(title, input, output, **options)(handler)
        return replace(
            plain,
            name=f"ggui_runtime_{handler.__name__}",
            description=f"For cards, never for a model. {plain.description}",
            for_cards=True,
        )

    return define


def refusing_in_results(**renamed: str) -> Callable[[Handler], Handler]:
    """Return a refusal as a result, with the live channel's error code unless it is `renamed`."""

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        async def answer(call: Call, arguments: Any) -> Reply:
            try:
                return await handler(call, arguments)
            except GguiError as error:
                if error.code in FOR_THE_TRANSPORT:
                    raise
                refusal = error_frame(error)["payload"]
                refusal["code"] = renamed.get(refusal["code"], refusal["code"])
                return Reply(runtime.CardResult(ok=False, **refusal))

        return answer

    return decorate


@card_tool("Send a card's action", runtime.SubmitArguments, runtime.SubmitResult)
@refusing_in_results(SESSION_NOT_FOUND="PIPE_NOT_FOUND")
async def submit_action(call: Call, arguments: runtime.SubmitArguments) -> Reply:
    """Puts a person's action on the pipe."""
    if arguments.kind != "dispatch":
        return Reply(runtime.SubmitResult(ok=True))
    grant = grant_of(call, arguments)
    async with recording_refusal(call.database, grant, arguments.payload, "intent"):
        sent = runtime.Dispatch.parse(
            arguments.payload,
            code=Code.INVALID_ACTION_KIND,
            heading="Invalid payload for dispatch: ",
            max_depth=conf.MAX_JSON_DEPTH,
        )
        # This comes first, as the action ends the wait.
        parked = hub.newest_consume(grant.session_id)
        submit = partial(
            actions.submit_action,
            grant=grant,
            name=sent.intent,
            data=sent.action_data,
            action_id=arguments.action_id,
            ui_context=sent.ui_context,
            epoch=arguments.epoch,
        )
        action = await polls.store_action(call.database, grant.session_id, submit)
    received = bool(parked or action.consumed_at)
    return Reply(runtime.SubmitResult(ok=True, sequence=action.seq, consumer_present=received))


@card_tool("Send a card's context", runtime.SyncArguments, runtime.CardResult, idempotent=True)
@refusing_in_results(CONTRACT_VIOLATION="CONTEXT_SCHEMA_VIOLATION")
async def sync_context(call: Call, arguments: runtime.SyncArguments) -> Reply:
    """Replaces the server's copy of the card's context."""
    grant = grant_of(call, arguments)
    if (snapshot := arguments.snapshot) is not None:
        epoch = arguments.epoch
        await call.database.run(context.sync_context, grant=grant, snapshot=snapshot, epoch=epoch)
    if (host_context := arguments.host_context) is not None:
        await call.database.run(
            context.observe_host_context, grant=grant, host_context=host_context
        )
    if thrown := arguments.component_error:
        await call.database.run(context.record_component_error, grant=grant, thrown=thrown)
    return Reply(runtime.CardResult(ok=True))


@card_tool(
    "Send a person's answer", runtime.RespondArguments, runtime.SubmitResult, idempotent=True
)
@refusing_in_results()
async def respond_gate(call: Call, arguments: runtime.RespondArguments) -> Reply:
    """Answers a gate that anyone may answer. The record says that the key was used."""
    grant = grant_of(call, arguments)
    async with recording_refusal(call.database, grant, arguments.action):
        gate = await call.database.run(
            gates.answer_gate,
            grant=grant,
            gate_id=arguments.gate_id,
            action=arguments.action,
            values=arguments.values or {},
        )
    return Reply(runtime.SubmitResult(ok=True, sequence=gate.session.sequence))


@card_tool("Follow a card", runtime.PullArguments, runtime.PullResult, read_only=True)
async def pull(call: Call, arguments: runtime.PullArguments) -> Reply:
    """Waits for the card's next events and stream items."""
    grant = grant_of(call, arguments)

    def check(is_last: bool) -> PollResult[Json]:
        session = snapshots.current(grant, props=bool(arguments.snapshot))
        if arguments.snapshot:
            ack = viewers.ack_for(grant, snapshots.subscribe_ack(session))
            return PollResult({"snapshot": ack}, ready=True)
        page = snapshots.events_page(
            session,
            since=arguments.since_sequence or 0,
            limit=min(arguments.limit or MAX_EVENTS, MAX_EVENTS),
            from_seq=arguments.from_seq,
            replay=bool(arguments.replay),
            patches=bool(arguments.patches),
        )
        streamed = arguments.from_seq is not None and arguments.from_seq < session.stream_seq
        changed = page["events"] or streamed or arguments.status not in (None, session.status)
        expiry = session.expires_at if session.status == "active" else None
        again_at = earliest(expiry, session.gates_close_at)
        page = viewers.page_for(grant, page)
        return PollResult(page, bool(changed), session.revision, again_at, lambda change: True)

    if arguments.snapshot:
        await call.expect_large_reply()
    try:
        found = await polls.long_poll(
            check,
            database=call.database,
            topic=grant.session_id,
            caller=call.caller,
            timeout=min(arguments.wait or 0, MAX_WAIT_SECONDS),
            gone=call.gone,
        )
    except GguiError as error:
        if error.code != Code.REPLAY_HORIZON_PASSED:
            raise
        found = {"reason": error.code.name, **(error.details or {})}
    return Reply(runtime.PullResult.model_validate(found))


@card_tool("Open a card again", runtime.OpenArguments, runtime.OpenResult, idempotent=True)
@refusing_in_results()
async def open_card(call: Call, arguments: runtime.OpenArguments) -> Reply:
    """Reads a locator, and returns its slice without the page around it."""
    await call.expect_large_reply()
    boot = await call.database.run(
        locators.read_locator,
        caller=call.caller,
        uri=arguments.resource_uri,
        base_url=call.base_url,
    )
    return Reply(runtime.OpenResult(ok=True, slice=boot))


@card_tool("Load a view", runtime.ViewArguments, runtime.ViewScript, read_only=True)
@refusing_in_results()
async def load_view(call: Call, arguments: runtime.ViewArguments) -> Reply:
    """Returns the script that draws a view, where the host lets a card load none."""
    return Reply(runtime.ViewScript(ok=True, script=views.script(arguments.name)))


@card_tool("Renew a card's token", runtime.RefreshArguments, runtime.RefreshResult)
@refusing_in_results(
    BOOTSTRAP_EXPIRED="REFRESH_WINDOW_CLOSED", SESSION_NOT_FOUND="BOOTSTRAP_INVALID"
)
async def refresh_ws_token(call: Call, arguments: runtime.RefreshArguments) -> Reply:
    """Exchanges a live-channel token of any age for a new one with the same scope."""
    grant = links.read_old_token(arguments.envelope)
    await call.database.run(sessions.check_access, Grant(grant.session_id, caller=call.caller))
    await call.database.run(sessions.check_access, grant)
    token = links.issue_token(grant)
    return Reply(
        runtime.RefreshResult(ok=True, envelope=token.text, expires_at=iso(token.expires_at))
    )


@card_tool("Report timings", runtime.TelemetryArguments, runtime.CardResult, read_only=True)
async def telemetry(call: Call, arguments: runtime.TelemetryArguments) -> Reply:
    """Accepted from other renderers, and not kept."""
    return Reply(runtime.CardResult(ok=True))


@card_tool("Name a host's tools", runtime.CatalogArguments, runtime.CatalogResult, read_only=True)
async def declare_tool_catalog(call: Call, arguments: runtime.CatalogArguments) -> Reply:
    """Accepted, and not kept: this server calls no tools."""
    return Reply(runtime.CatalogResult(saved=False, app_id=call.caller.app.name))


def grant_of(call: Call, arguments: runtime.CardArguments) -> Grant:
    return Grant(str(parse_id(arguments.session_id)), via="key", caller=call.caller)


RUNTIME_TOOLS = (
    submit_action,
    sync_context,
    respond_gate,
    pull,
    open_card,
    load_view,
    refresh_ws_token,
    telemetry,
    declare_tool_catalog,
)
