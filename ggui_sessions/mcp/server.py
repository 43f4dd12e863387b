"""The table of tools as an MCP server."""

from importlib.metadata import version
from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server import Server, ServerRequestContext
from mcp.server.mcpserver import require_client_extension
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from ggui_sessions.protocol import SERVER_NAME
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.tools import INSTRUCTIONS, TOOLS, Call

from . import apps, tasks
from .calls import call_tool
from .shell import shell_uri

SCOPE_KEY = "ggui_sessions.call"
REFUSAL_KEY = "ggui_sessions.refusal"


class _Server(apps.AppsServer):
    def get_capabilities(self, *args: Any, **options: Any) -> types.ServerCapabilities:
        capabilities = super().get_capabilities(*args, **options)
        if options.get("protocol_version") in MODERN_PROTOCOL_VERSIONS:
            capabilities.extensions = {**(capabilities.extensions or {}), tasks.EXTENSION_ID: {}}
        return capabilities


def build_server() -> Server[Any]:
    server = _Server(
        SERVER_NAME,
        title="ggui-sessions",
        version=version("ggui-sessions"),
        instructions=INSTRUCTIONS,
        get_tool_input_schema=lambda name: TOOLS[name].input_schema if name in TOOLS else None,
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
        on_list_resources=lambda context, _: apps.list_resources(_call_of(context)),
        on_list_resource_templates=apps.list_templates,
        on_read_resource=_read_resource,
    )
    for method in tasks.METHODS:
        server.add_request_handler(method, tasks.TaskParams, _answer_about_task)
    return server


def _call_of(context: ServerRequestContext[Any]) -> Call:
    call: Call = context.request.scope[SCOPE_KEY][0]  # type: ignore[union-attr]
    return call


async def _list_tools(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
    address = shell_uri(_call_of(context).base_url)
    tools = [
        types.Tool(
            name=tool.name,
            title=tool.title,
            description=tool.description,
            input_schema=tool.input_schema,
            output_schema=tool.output_schema,
            annotations=types.ToolAnnotations(
                read_only_hint=tool.read_only,
                destructive_hint=tool.destructive,
                idempotent_hint=tool.read_only or tool.idempotent,
                open_world_hint=False,
            ),
            _meta=apps.declaration(tool, shell_uri=address),
        )
        for tool in TOOLS.values()
    ]
    return types.ListToolsResult(tools=tools)


async def _read_resource(
    context: ServerRequestContext[Any], params: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    try:
        return await apps.read_resource(
            _call_of(context), params.uri, version=context.protocol_version
        )
    except GguiError as error:
        context.request.scope[REFUSAL_KEY].append(error)  # type: ignore[union-attr]
        return types.ReadResourceResult(contents=[])


async def _call_tool(
    context: ServerRequestContext[Any], params: types.CallToolRequestParams
) -> Any:
    scope = context.request.scope  # type: ignore[union-attr]
    call, arguments = scope[SCOPE_KEY]
    make_call = tasks.call_tool_as_task if _declares_tasks(context) else call_tool
    try:
        result = await make_call(call, params.name, arguments)
    except GguiError as error:
        scope[REFUSAL_KEY].append(error)  # The endpoint sends it in place of this result.
        return types.CallToolResult(content=[], is_error=True)
    return result if "taskId" in result else types.CallToolResult.model_validate(result)


async def _answer_about_task(context: ServerRequestContext[Any], params: tasks.TaskParams) -> Json:
    if context.protocol_version not in MODERN_PROTOCOL_VERSIONS:
        raise MCPError(types.METHOD_NOT_FOUND, "Tasks need protocol version 2026-07-28 or later.")
    require_client_extension(context, tasks.EXTENSION_ID)
    try:
        return await tasks.answer(_call_of(context), context.method, params.task_id)
    except GguiError as error:
        context.request.scope[REFUSAL_KEY].append(error)  # type: ignore[union-attr]
        return {}


def _declares_tasks(context: ServerRequestContext[Any]) -> bool:
    declared = context.session.client_capabilities
    return tasks.EXTENSION_ID in ((declared and declared.extensions) or {})
