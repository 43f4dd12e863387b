"""The tool with which an agent waits for a gate's answer."""

from dataclasses import replace
from functools import partial

from ggui_sessions.models import Gate
from ggui_sessions.protocol import results
from ggui_sessions.protocol.gate_arguments import AwaitGateArguments
from ggui_sessions.realtime import polls
from ggui_sessions.realtime.undelivered import put_back
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.gates import gates
from ggui_sessions.services.gates.claims import claim_answer
from ggui_sessions.services.polling import PollResult

from .definition import Call, Reply, tool
from .idling import idle_hint


@tool("Wait for an answer", AwaitGateArguments, results.GateResult, idempotent=True)
async def await_gate(call: Call, arguments: AwaitGateArguments) -> Reply:
    """Wait for a gate's answer, with `timeout: 25`. While `status` is "open", call again. Only
    the action "approve" permits: "deny", "timeout" and "cancelled" do not.
    """
    caller, gate_id = call.caller, arguments.gate_id
    if call.large_turn:  # The app's other calls must not wait for an answer.
        call.large_turn.release()
    gate, deliveries = await polls.long_poll(
        partial(gates.poll_gate, caller, gate_id),
        database=call.database,
        topic=await call.database.run(gates.session_id_of, caller=caller, gate_id=gate_id),
        caller=caller,
        timeout=arguments.timeout,
        gone=call.gone,
        keep_alive=call.keep_alive,
    )
    call.if_unanswered.append(partial(put_back, call.database, deliveries))
    if not arguments.claim:
        return state_of(gate)
    return state_of(gate, await call.database.run(claim_answer, gate, arguments.claim))


def check_gate(caller: Caller, arguments: AwaitGateArguments, is_last: bool) -> PollResult[Reply]:
    """One check of a wait that is stored as a task."""
    found = gates.poll_gate(caller, arguments.gate_id, is_last)
    gate, deliveries = found.value
    reply = state_of(gate, claim_answer(gate, arguments.claim))
    return found.giving(replace(reply, deliveries=deliveries))


def state_of(gate: Gate, claimed: bool | None = None) -> Reply:
    if not gate.resolved_at:
        hint = idle_hint("Nobody has answered", since=gate.opened_at, tool="ggui_await_gate")
        return Reply(results.GateResult(status="open", hint=hint), is_pending=True)
    state = {"status": "resolved", **gate.answer(), "actor": gate.actor, "claimed": claimed}
    return Reply(results.GateResult.model_validate(state))
