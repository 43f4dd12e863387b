"""The tool with which an agent waits for a gate's answer."""

from functools import partial

from ggui_sessions.models import Gate
from ggui_sessions.protocol import results
from ggui_sessions.protocol.gate_arguments import AwaitGateArguments
from ggui_sessions.realtime import polls
from ggui_sessions.services.gates import gates

from .definition import Call, Reply, tool


@tool("Wait for an answer", AwaitGateArguments, results.GateResult, idempotent=True)
async def await_gate(call: Call, arguments: AwaitGateArguments) -> Reply:
    """Wait for a gate's answer, with `timeout: 25`. While `status` is "open", call again. Only
    the action "approve" permits: "deny", "timeout" and "cancelled" do not.
    """
    caller, gate_id = call.caller, arguments.gate_id
    gate = await polls.long_poll(
        partial(gates.poll_gate, caller, gate_id),
        database=call.database,
        topic=await call.database.run(gates.session_id_of, caller=caller, gate_id=gate_id),
        caller=caller,
        timeout=arguments.timeout,
        gone=call.gone,
    )
    return state_of(gate)


def state_of(gate: Gate) -> Reply:
    if not gate.resolved_at:
        return Reply(results.GateResult(status="open"))
    state = {"status": "resolved", **gate.answer(), "actor": gate.actor}
    return Reply(results.GateResult.model_validate(state))
