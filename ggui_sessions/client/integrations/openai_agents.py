"""Puts the tool calls for which an OpenAI Agents run needs approval before a person.

A `RunState` takes only a yes or a no, so an edit reaches a tool through the wrapper `editable`.
"""

import copy
import json
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Unpack

from agents import FunctionTool, RunState, ToolApprovalItem, UserError
from agents.tool_context import ToolContext
from pydantic_core import to_jsonable_python

from ggui_sessions.protocol.documents import Json, dump_json

from ..answers import Decision
from ..reviewing import WITHOUT_RESPOND, Options, decide, ref_of

# These are the latest review's decisions, by the tool's name, the call's id and its arguments.
_decisions: ContextVar[dict[tuple[str | None, ...], Decision]] = ContextVar("decisions")


async def review_state(
    state: RunState[Any, Any], *, run_id: str, wait: bool = True, **options: Unpack[Options]
) -> bool:
    """Approve or reject the state's calls. With `wait=False`, False if nobody has decided yet.

    A `RunState` has no id, so `run_id` is your own name for the run, and the default `loop_id`.
    """
    if not (items := state.get_interruptions()):
        return True
    calls = [_call(item, str(number)) for number, item in enumerate(items, start=1)]
    turn = state.to_json(context_serializer=lambda _: {})["current_turn"]
    ref = ref_of(run_id, turn, [item.call_id for item in items], calls)
    options.setdefault("loop_id", run_id)
    if not (decided := await decide(calls, ref, options, wait=wait)):
        return False
    _decisions.set(approved := {})
    for item, decision in zip(items, decided.decisions, strict=True):
        if decision:
            approved[item.name, item.call_id, item.arguments] = decision
            state.approve(item)
        else:
            state.reject(item, rejection_message=decision.explanation)
    return True


def editable(tool: FunctionTool) -> FunctionTool:
    """A copy of a function tool whose arguments a reviewer may edit."""
    wrapped = copy.copy(tool)
    wrapped.on_invoke_tool = _WithEdits(tool)
    return wrapped


class _WithEdits:
    def __init__(self, tool: FunctionTool) -> None:
        self._tool = tool

    async def __call__(self, context: ToolContext[Any], arguments: str) -> Any:
        name, call_id = context.tool_name, context.tool_call_id
        decision = _decisions.get({}).pop((name, call_id, arguments), None)
        if decision is None and context.is_tool_approved(self._tool.qualified_name, call_id):
            # The state's "approved" may stand for an edit, which a saved state does not hold.
            raise UserError(
                f"{name} did not run, because its review is not at hand. Await `review_state` "
                "and then `Runner.run` in one task, and do not save the state in between."
            )
        if decision is None or decision.type != "edit":
            return await self._tool.on_invoke_tool(context, arguments)
        context.tool_arguments = edited = dump_json(decision.arguments)
        output = await self._tool.on_invoke_tool(context, edited)
        if isinstance(output, str) and not self._tool.output_json_schema:
            return f"A reviewer changed this call's arguments to {edited}. Its result:\n{output}"
        return output


def _call(item: ToolApprovalItem, id: str) -> Json:
    tools = [tool for tool in item.agent.tools if isinstance(tool, FunctionTool)]
    tool = next((tool for tool in tools if tool.qualified_name == item.qualified_name), None)
    takes_edits = tool and isinstance(tool.on_invoke_tool, _WithEdits)
    return {
        "id": id,
        "name": item.qualified_name or "tool",
        "arguments": _arguments(item),
        "schema": tool and tool.params_json_schema,
        "description": tool and tool.description,
        "allowed": WITHOUT_RESPOND if takes_edits else ("approve", "reject"),
    }


def _arguments(item: ToolApprovalItem) -> Json:
    if item.arguments is None:  # A shell command or a patch is in other fields of the call.
        raw: Json = to_jsonable_python(item.raw_item)
        bookkeeping = ("id", "call_id", "type", "status")
        return {key: part for key, part in raw.items() if key not in bookkeeping and part}
    with suppress(ValueError):
        if isinstance(parsed := json.loads(item.arguments or "{}"), dict):
            return parsed
    return {"input": item.arguments}
