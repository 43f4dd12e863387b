"""Puts the tool calls for which a Pydantic AI run needs approval before a person."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, Unpack, overload

from pydantic_ai import (
    DeferredToolRequests,
    DeferredToolResults,
    FunctionToolset,
    ModelMessage,
    ModelResponse,
    RunContext,
    ToolApproved,
    ToolDefinition,
    ToolDenied,
)
from pydantic_ai.agent import AbstractAgent

from ..answers import Decision
from ..reviewing import WITHOUT_RESPOND, Options, check_options, decide, ref_of

Handler = Callable[[RunContext[Any], DeferredToolRequests], Awaitable[DeferredToolResults | None]]


@overload
async def review_requests(
    requests: DeferredToolRequests,
    messages: Sequence[ModelMessage],
    *,
    agent: AbstractAgent[Any, Any] | None = None,
    wait: Literal[True] = True,
    **options: Unpack[Options],
) -> DeferredToolResults: ...
@overload
async def review_requests(
    requests: DeferredToolRequests,
    messages: Sequence[ModelMessage],
    *,
    agent: AbstractAgent[Any, Any] | None = None,
    wait: bool,
    **options: Unpack[Options],
) -> DeferredToolResults | None: ...
async def review_requests(
    requests: DeferredToolRequests,
    messages: Sequence[ModelMessage],
    *,
    agent: AbstractAgent[Any, Any] | None = None,
    wait: bool = True,
    **options: Unpack[Options],
) -> DeferredToolResults | None:
    """Return the results that resume the run. With `wait=False`, None if nobody has decided yet.

    `messages` is the stopped run's history. With `agent`, edits are checked against the schemas
    of its function tools. Calls that run outside the agent (`requests.calls`) are left to you.
    """
    toolsets = [one for one in agent.toolsets if isinstance(one, FunctionToolset)] if agent else []
    tools = {name: tool.tool_def for one in toolsets for name, tool in one.tools.items()}
    return await _review(requests, messages, tools, options, wait=wait)


def review_handler(**options: Unpack[Options]) -> Handler:
    """A handler for `HandleDeferredToolCalls`, which waits for the person inside the run."""
    check_options(options)

    async def handle(
        context: RunContext[Any], requests: DeferredToolRequests
    ) -> DeferredToolResults | None:
        if not requests.approvals:
            return None
        return await _review(requests, context.messages, context.tools, options, wait=True)

    return handle


async def _review(
    requests: DeferredToolRequests,
    messages: Sequence[ModelMessage],
    tools: Mapping[str, ToolDefinition],
    options: Options,
    *,
    wait: bool,
) -> DeferredToolResults | None:
    if not requests.approvals:
        return DeferredToolResults()
    responses = [message for message in messages if isinstance(message, ModelResponse)]
    if not responses:
        raise ValueError("Pass the stopped run's history as `messages`: `result.all_messages()`.")
    calls = [
        {
            "id": call.tool_call_id,
            "name": call.tool_name,
            "arguments": call.args_as_dict(),
            "schema": (tool := tools.get(call.tool_name)) and tool.parameters_json_schema,
            "description": tool and tool.description,
            "allowed": WITHOUT_RESPOND,
        }
        for call in requests.approvals
    ]
    # Some models number their calls from zero each time, so the ids alone name nothing.
    ref = ref_of(responses[-1].run_id, responses[-1].timestamp.timestamp(), calls)
    if not (decided := await decide(calls, ref, options, wait=wait)):
        return None
    decisions, subject = decided
    return requests.build_results(
        approvals={decision.id: _result(decision) for decision in decisions},
        answered_by={decision.id: subject for decision in decisions if subject},
    )


def _result(decision: Decision) -> ToolApproved | ToolDenied:
    if not decision:
        return ToolDenied(decision.explanation)
    return ToolApproved(override_args=decision.arguments if decision.type == "edit" else None)
