"""The tools with which an agent opens a gate (a question for a person), or cancels it."""

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol import results, reviews
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, check_size, json_size
from ggui_sessions.protocol.errors import Code
from ggui_sessions.protocol.gate_arguments import GateArguments, OpenGateArguments
from ggui_sessions.services.access import links
from ggui_sessions.services.blueprints.versions import Plan
from ggui_sessions.services.cards import rendering
from ggui_sessions.services.gates import gates, opening

from .awaiting import state_of
from .checking import accept_contract
from .definition import Call, Reply, tool
from .hosts import host_session_of


@tool("Ask a person", OpenGateArguments, results.OpenGateResult)
async def open_gate(call: Call, arguments: OpenGateArguments) -> Reply:
    """Ask a question that must be answered before you go on, give the person the `cardUrl`, then
    call ggui_await_gate. Answers by kind: permission gives "approve" or "deny", ask_user gives
    "answer" with `values.answer`, and form gives "accept" with `values`, or "decline". A review of
    tool `calls` gives `values.decisions`: run only those that have `arguments`, with those.
    """
    calls = _stored_calls(arguments)
    question = opening.Question(
        kind=arguments.kind,
        title=arguments.title or reviews.title_of(calls or []),
        body=arguments.body or "",
        schema=await _validated_schema(call, arguments.json_schema),
        calls=calls,
        loop_id=arguments.loop_id or "",
        tool_execution_id=arguments.tool_execution_id or "",
        answered_by=arguments.audience(),
        quorum=arguments.quorum or 1,
        escalate=arguments.steps(),
    )

    def render_own_card() -> GguiSession:
        plan = Plan(question.title, Contract.load("{}"), {})
        return rendering.render_card(
            caller=call.caller,
            make_plan=lambda: plan,
            props={},
            host_session=host_session_of(call),
            queue=arguments.queue or "",
            locale=arguments.locale or "",
        ).session

    gate = await call.database.run(
        opening.open_gate,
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


@tool("Withdraw a question", GateArguments, results.GateResult, destructive=True, idempotent=True)
async def cancel_gate(call: Call, arguments: GateArguments) -> Reply:
    """Close a gate as "cancelled". One that is already resolved keeps its answer."""
    gate = await call.database.run(gates.cancel_gate, caller=call.caller, gate_id=arguments.gate_id)
    return state_of(gate)


async def _validated_schema(call: Call, schema: Json | None) -> Json | None:
    if schema is None:
        return None
    draft = {"actionSpec": {"gate": {"label": "Gate", "schema": schema}}}
    reviewed = await accept_contract(call, draft, repair=True, code=Code.CONTRACT_INVALID)
    return dict(reviewed.document["actionSpec"]["gate"]["schema"])


def _stored_calls(arguments: OpenGateArguments) -> list[Json] | None:
    """Schemas that are too large are left out, as no schema may stop a review."""
    if not arguments.calls:
        return None
    calls = [call.stored() for call in arguments.calls]
    bare = [{key: part for key, part in call.items() if key != "schema"} for call in calls]
    check_size(bare, name="calls", max_bytes=conf.MAX_REVIEW_BYTES)
    return calls if json_size(calls) - json_size(bare) <= conf.MAX_REVIEW_BYTES else bare
