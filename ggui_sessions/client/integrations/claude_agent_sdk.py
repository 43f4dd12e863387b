"""Puts the tool calls for which the Claude Agent SDK would prompt before a person."""

from typing import Any, Unpack

from claude_agent_sdk import (
    CanUseTool,
    PermissionResult,
    PermissionResultAllow,
    PermissionResultDeny,
    ToolPermissionContext,
)

from ggui_sessions.protocol.errors import GguiError

from ..received import logger
from ..reviewing import WITHOUT_RESPOND, Options, check_options, decide, ref_of


def review_tool_use(**options: Unpack[Options]) -> CanUseTool:
    """A callback for `ClaudeAgentOptions(can_use_tool=...)`, which waits for the person."""
    check_options(options)

    async def can_use_tool(
        name: str, arguments: dict[str, Any], context: ToolPermissionContext
    ) -> PermissionResult:
        notes = [context.title, context.decision_reason]
        if context.auto_mode_unchecked:
            notes.insert(0, "Auto mode's safety check did not run for this call.")
        call = {
            "id": context.tool_use_id or name,
            "name": name,
            "arguments": arguments,
            "description": "\n\n".join(filter(None, notes)),
            "allowed": WITHOUT_RESPOND,
        }
        try:
            decided = await decide([call], ref_of(call) if context.tool_use_id else None, options)
        except GguiError as error:
            logger.error("Denied a call of %s, as it could not be reviewed: %s", name, error)
            return PermissionResultDeny(message=f"This call could not be reviewed. {error}")
        assert decided
        [decision] = decided.decisions
        if decision:
            return PermissionResultAllow(updated_input=decision.arguments)
        return PermissionResultDeny(message=decision.explanation)

    return can_use_tool
