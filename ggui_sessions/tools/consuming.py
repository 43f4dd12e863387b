"""The tool with which an agent waits for a person's actions: consume."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ggui_sessions.db.notifications import queue_topic
from ggui_sessions.models import Action, GguiSession
from ggui_sessions.protocol import results
from ggui_sessions.protocol.arguments import MAX_ROWS, ConsumeArguments
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.times import iso
from ggui_sessions.protocol.wire_models import Result
from ggui_sessions.realtime import polls
from ggui_sessions.realtime.undelivered import put_back
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.cards.sessions import get_session_without_props
from ggui_sessions.services.delivery.consumers import Consumer
from ggui_sessions.services.delivery.pipe import Delivery
from ggui_sessions.services.polling import PollResult

from .definition import Call, Reply, tool
from .idling import idle_hint, is_long_ago

HINT_CHARACTERS = 4000


@tool("Wait for actions", ConsumeArguments, results.ConsumeResult)
async def consume(call: Call, arguments: ConsumeArguments) -> Reply:
    """Wait for what the person does on a card. Use `timeout: 25`; it returns the moment they act.
    Each event is delivered once, and has `intent` (the action's name), `actionData` and
    `uiContext` (the card's context when they acted). No events means nothing yet: call again,
    unless `status` is "expired".

    Consume, then amend: after handling an event, call ggui_amend so that they see the outcome.
    """
    return await _wait(call, arguments)


async def wait_for_actions(
    call: Call, arguments: ConsumeArguments, *, repaint: Callable[[], GguiSession]
) -> Result:
    """Consume. The `repaint` runs in the same database job as the first check."""
    return (await _wait(call, arguments, repaint)).output


def check_actions(caller: Caller, arguments: ConsumeArguments, is_last: bool) -> PollResult[Reply]:
    """One check of a consume that is stored as a task."""
    _, first_check = _checks(_consumer(caller, arguments), arguments)
    found = first_check(is_last)
    return found.giving(_reply(arguments, found.value))


async def _wait(
    call: Call, arguments: ConsumeArguments, repaint: Callable[[], GguiSession] | None = None
) -> Reply:
    consumer = _consumer(call.caller, arguments)
    check, first_check = _checks(consumer, arguments, repaint)
    if arguments.queue:
        topic = queue_topic(call.caller.app.pk, arguments.queue)
    else:
        topic = str(parse_id(arguments.session_id))
        if polls.expects_action(topic) and not repaint:
            first_check = check
    if call.large_turn and arguments.timeout:  # The app's other calls must not wait for a click.
        call.large_turn.release()
    try:
        deliveries = await polls.long_poll(
            check,
            database=call.database,
            topic=topic,
            caller=call.caller,
            timeout=arguments.timeout,
            gone=call.gone,
            first_check=first_check,
            consumer=consumer,
            keep_alive=call.keep_alive,
        )
    except GguiError as error:
        if error.code == Code.UNAVAILABLE:
            put_back(call.database, consumer.taken)
        raise
    call.if_unanswered.append(partial(put_back, call.database, deliveries))
    reply = _reply(arguments, deliveries)
    if reply.is_pending and deliveries and is_long_ago(deliveries[0].session.last_activity_at):
        # Typing and repaints wake no consume, so the card may have been busy since it was read.
        with suppress(GguiError):
            session = await call.database.run(
                get_session_without_props, caller=call.caller, session_id=topic
            )
            return _reply(arguments, [Delivery(session)]) if session.status == "active" else reply
    return reply


def _consumer(caller: Caller, arguments: ConsumeArguments) -> Consumer:
    limit = MAX_ROWS if arguments.limit is None else arguments.limit
    return Consumer(caller, limit, arguments.lease_seconds, arguments.ack or [])


def _checks(
    consumer: Consumer,
    arguments: ConsumeArguments,
    repaint: Callable[[], GguiSession] | None = None,
) -> tuple[polls.Check[list[Delivery]], polls.Check[list[Delivery]]]:
    """The check for after a wake-up, and the one for when there is probably nothing."""
    if arguments.queue:
        check = partial(consumer.poll_queue, arguments.queue)
        return check, check
    session_id = str(arguments.session_id)
    read = partial(get_session_without_props, caller=consumer.caller, session_id=session_id)
    first_check = partial(consumer.poll_card_first, repaint or read)
    return partial(consumer.poll_card, session_id), first_check


def _reply(arguments: ConsumeArguments, deliveries: list[Delivery]) -> Reply:
    events = [_event(d.session, action) for d in deliveries for action in d.actions]
    is_pending = not events and arguments.limit != 0
    if arguments.queue:
        result = results.ConsumeResult(events=events, status="active")
        return Reply(result, is_pending=is_pending, deliveries=deliveries)
    session, unanswered = deliveries[0].session, deliveries[0].unanswered
    is_pending = is_pending and session.status == "active" and not unanswered
    hint = _hint(session, unanswered) if unanswered else None
    if is_pending:
        what = "Nothing has happened on this card"
        hint = idle_hint(what, since=session.last_activity_at, tool="ggui_consume")
    result = results.ConsumeResult(
        events=events,
        status=session.status,
        hint=hint,
        client=None if session.host_context is None else {"hostContext": session.host_context},
        component_error=session.component_error,
    )
    return Reply(result, is_pending=is_pending, deliveries=deliveries)


def _event(session: GguiSession, action: Action) -> results.ActionEvent:
    return results.ActionEvent(
        type="action",
        id=action.wire_id,
        session_id=str(session.id),
        seq=action.seq,
        epoch=action.epoch,
        intent=action.name,
        action_data=action.data,
        ui_context=action.context,
        action_id=action.action_id,
        fired_at=iso(action.fired_at),
        actor=action.actor,
        next_step=session.contract.actions.get(action.name, {}).get("nextStep"),
        ref=session.ref or None,
        redelivered=action.deliveries > 1 or None,
    )


def _hint(session: GguiSession, actions: list[Action]) -> str:
    """Quote the actions, in case the reply that carried them was lost."""
    length = max(HINT_CHARACTERS // len(actions), 120)
    quotes = [
        dump_json({"intent": action.name, "actionData": action.data, "uiContext": action.context})
        for action in actions
    ]
    quoted = ", ".join(quote if len(quote) <= length else f"{quote[:length]}…" for quote in quotes)
    advice = f'call ggui_amend with sessionId "{session.id}", so that the person sees the outcome'
    if session.status == "expired":
        advice = "tell the person the outcome: the card has expired and takes no amend"
    return (
        f"An earlier consume delivered {quoted}, and the card has not been repainted since. "
        f"If you have not handled that, do so now. Then {advice}."
    )
