"""The tools that change what a card shows: amend, update and emit."""

from ggui_sessions.models import GguiSession
from ggui_sessions.protocol import results
from ggui_sessions.protocol.arguments import ConsumeArguments, EmitArguments, RepaintArguments
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.locators import locator
from ggui_sessions.services.cards import rendering, streams

from .consuming import wait_for_actions
from .definition import Call, Reply, tool
from .rendering import card_meta

NO_OP = "NO-OP: the card already shows these props, so the person saw no change."


@tool("Repaint a card", RepaintArguments, results.AmendResult)
async def amend(call: Call, arguments: RepaintArguments) -> Reply:
    """Repaint a card in place: the usual answer to an action. Send `patch` with the props that
    change. What the person is typing stays. The resulting props must fit the card's propsSpec.
    Tell one sender "done" or "refused" with `answers`, not with a prop that everyone sees.
    Add `consume: {timeout: 25}` to wait for the next action in the same call.
    """
    repaint, consumed = await _repaint(call, arguments, freeze=False)
    return Reply(results.AmendResult(**_outcome(repaint, arguments, pin=None), **consumed))


@tool("Start a new card", RepaintArguments, results.UpdateResult)
async def update(call: Call, arguments: RepaintArguments) -> Reply:
    """Freeze the card as history, and continue on a new one with changed props, under the same
    sessionId and cardUrl. For milestones worth keeping, such as a placed order. For anything
    less use ggui_amend.
    """
    repaint, consumed = await _repaint(call, arguments, freeze=True)
    session = repaint.session
    outcome = _outcome(repaint, arguments, pin=session.epoch if repaint.updated else None)
    result = results.UpdateResult(epoch=session.epoch, **outcome, **consumed)
    meta = await card_meta(call, session, result.resource_uri) if repaint.updated else {}
    return Reply(result, meta)


@tool("Stream to a card", EmitArguments, results.EmitResult)
async def emit(call: Call, arguments: EmitArguments) -> Reply:
    """Send one item down a channel of the card's streamSpec: a log line, or a progress value.
    State that must last belongs in props.
    """
    await call.database.run(
        streams.emit,
        caller=call.caller,
        session_id=arguments.session_id,
        channel=arguments.channel,
        payload=arguments.payload,
        complete=bool(arguments.complete),
        loop_id=arguments.loop_id or "",
    )
    return Reply(results.EmitResult(accepted=True))


async def _repaint(
    call: Call, arguments: RepaintArguments, *, freeze: bool
) -> tuple[rendering.Repaint, Json]:
    """The repaint, and what its `consume` then received."""
    change, done = arguments.change(), []

    def repaint() -> GguiSession:
        done.append(
            rendering.repaint_card(
                caller=call.caller,
                session_id=arguments.session_id,
                change=change,
                freeze=freeze,
                view=arguments.view,
                ack=arguments.ack or [],
                answers=arguments.answers or [],
                loop_id=arguments.loop_id,
            )
        )
        if freeze:  # The new epoch's slice carries its code, which only this thread can read.
            _ = done[0].session.component
        return done[0].session

    if not arguments.consume:
        await call.database.run(repaint)
        return done[0], {}
    listening = ConsumeArguments(session_id=arguments.session_id, **arguments.consume.wire())
    consumed = await wait_for_actions(call, listening, repaint=repaint)
    return done[0], {name: value for name, value in consumed if value is not None}


def _outcome(repaint: rendering.Repaint, arguments: RepaintArguments, *, pin: int | None) -> Json:
    session, contract = repaint.session, repaint.session.contract
    no_op = [] if repaint.updated or arguments.answers else [NO_OP]
    outcome: Json = {
        "session_id": str(session.id),
        "updated": repaint.updated,
        "resource_uri": locator(session.id, contract.hash, epoch=pin),
        "warning": " ".join(no_op + repaint.warnings) or None,
    }
    if contract.has_props_spec:
        outcome["props_schema_hash"] = contract.props_schema_hash
        outcome["props_schema_profile"] = contract.props_schema_profile
    return outcome
