"""`tools/call`: a tool's reply or refusal as an MCP result."""

from contextlib import suppress

from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import FOR_THE_TRANSPORT, GguiError
from ggui_sessions.tools import Call, Reply, find_tool

from .files import resource_links

ERROR_KEY = "ggui-sessions/error"


async def call_tool(call: Call, name: str, arguments: object) -> Json:
    try:
        reply = await find_tool(name).run(call, {} if arguments is None else arguments)
    except GguiError as error:
        return refusal_as_result(error)
    return await reply_as_result(call, reply)


def refusal_as_result(error: GguiError) -> Json:
    if error.code in FOR_THE_TRANSPORT:
        raise error
    # No structuredContent: clients would check it against the tool's output schema.
    details = error.wire()
    content = _text(details.pop("message"))
    return {"content": content, "isError": True, "_meta": {ERROR_KEY: details}}


async def reply_as_result(call: Call, reply: Reply) -> Json:
    result = result_without_links(reply)
    if '"fileId"' in result["content"][-1]["text"]:
        with suppress(GguiError):  # The actions are taken, so an outage must not lose the result.
            return await call.database.run(with_links, result)
    return result


def result_without_links(reply: Reply) -> Json:
    output = reply.output.wire()
    content = _text(reply.reminder, dump_json(output))
    result = {"content": content, "structuredContent": output, "isError": False}
    return result | ({"_meta": reply.meta} if reply.meta else {})


def with_links(result: Json) -> Json:
    """It reads the database. The JSON stays the last block."""
    *before, last = result["content"]
    return result | {"content": [*before, *resource_links(result["structuredContent"]), last]}


def _text(*blocks: str | None) -> list[Json]:
    return [{"type": "text", "text": block} for block in blocks if block]
