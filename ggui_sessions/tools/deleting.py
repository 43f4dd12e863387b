"""The tool with which an agent deletes one of its cards."""

from ggui_sessions.protocol import results
from ggui_sessions.protocol.arguments import SessionArguments
from ggui_sessions.services.cards import operations

from .definition import Call, Reply, tool


@tool("Delete a card", SessionArguments, results.DeleteResult, destructive=True)
async def delete_session(call: Call, arguments: SessionArguments) -> Reply:
    """Delete a card for good, with its history, gates and unread actions."""
    await call.database.run(
        operations.delete_own_session, caller=call.caller, session_id=arguments.session_id
    )
    return Reply(results.DeleteResult(deleted=True))
