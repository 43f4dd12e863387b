"""`tools/call`: a tool's reply or refusal as an MCP result."""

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
    return reply_as_result(reply)


def refusal_as_result(error: GguiError) -> Json:
    if error.code in FOR_THE_TRANSPORT:
        raise error
    # No structuredContent: clients would check it against the tool's output schema.
    details = error.wire()
    content = _text(details.pop("message"))
    return {"content": content, "isError": True, "_meta": {ERROR_KEY: details}}


def reply_as_result(reply: Reply) -> Json:
    output = reply.output.wire()
    text = dump_json(output)
    links = resource_links(output) if '"fileId"' in text else []
    content = [*_text(reply.reminder), *links, *_text(text)]
    result = {"content": content, "structuredContent": output, "isError": False}
    return result | ({"_meta": reply.meta} if reply.meta else {})


def _text(*blocks: str | None) -> list[Json]:
    return [{"type": "text", "text": block} for block in blocks if block]
