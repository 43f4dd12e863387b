"""The tools with which an agent opens a gate (a question for a person), awaits it or cancels it."""

from functools import partial

from ggui_sessions.conf import conf
from ggui_sessions.models import Gate, GguiSession
from ggui_sessions.protocol import results
from ggui_sessions.protocol.arguments import AwaitGateArguments, GateArguments, OpenGateArguments
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code
from ggui_sessions.realtime import polls
from ggui_sessions.services.access import links
from ggui_sessions.services.blueprints.versions import Plan
from ggui_sessions.services.cards import rendering
from ggui_sessions.services.gates import gates

from .checking import accept_contract
from .definition import Call, Reply, tool
from .hosts import host_session_of


@tool("Ask a person", OpenGateArguments, results.OpenGateResult)
async def open_gate(call: Call, arguments: OpenGateArguments) -> Reply:
    """Ask a question that must be answered before you go on, give the person the `cardUrl`, then
    call ggui_await_gate. Answers by kind: permission gives "approve" or "deny", ask_user gives
    "answer" with `values.answer`, and form gives "accept" with `values`, or "decline".
    """
    question = gates.Question(
        kind=arguments.kind,
        title=arguments.title,
        body=arguments.body or "",
        schema=await _validated_schema(call, arguments.json_schema),
        loop_id=arguments.loop_id or "",
        tool_execution_id=arguments.tool_execution_id or "",
        answered_by=arguments.answered_by or "anyone",
    )

    def render_own_card() -> GguiSession:
        plan = Plan(arguments.title, Contract.load("{}"), {})
        return rendering.render_card(
            caller=call.caller, make_plan=lambda: plan, props={}, host_session=host_session_of(call)
        ).session

    gate = await call.database.run(
        gates.open_gate,
        caller=call.caller,
        question=question,
        timeout_seconds=arguments.timeout_seconds,
        session_id=arguments.session_id,
        render_own_card=render_own_card,
    )
    timeout = conf.MAX_CONSUME_SECONDS
    result = results.OpenGateResult(
        gate_id=str(gate.id),
        session_id=str(gate.session_id),
        card_url=links.card_url(gate.session, base_url=call.base_url),
        next_step=results.NextStep(
            tool="ggui_await_gate",
            example=f'ggui_await_gate({{ gateId: "{gate.id}", timeout: {timeout} }})',
            args={"gateId": str(gate.id), "timeout": timeout},
        ),
    )
    return Reply(result)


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
    return _state_of(gate)


@tool("Withdraw a question", GateArguments, results.GateResult, destructive=True, idempotent=True)
async def cancel_gate(call: Call, arguments: GateArguments) -> Reply:
    """Close a gate as "cancelled". One that is already resolved keeps its answer."""
    gate = await call.database.run(gates.cancel_gate, caller=call.caller, gate_id=arguments.gate_id)
    return _state_of(gate)


async def _validated_schema(call: Call, schema: Json | None) -> Json | None:
    if schema is None:
        return None
    draft = {"actionSpec": {"gate": {"label": "Gate", "schema": schema}}}
    reviewed = await accept_contract(call, draft, repair=True, code=Code.CONTRACT_INVALID)
    return dict(reviewed.document["actionSpec"]["gate"]["schema"])


def _state_of(gate: Gate) -> Reply:
    if not gate.resolved_at:
        return Reply(results.GateResult(status="open"))
    state = {"status": "resolved", **gate.answer(), "actor": gate.actor}
    return Reply(results.GateResult.model_validate(state))
