"""MCP Apps: which tools show a card, and the `ui://` resources from which a host draws it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server import Server
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from ggui_sessions.components import views
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import FOR_THE_TRANSPORT, GguiError
from ggui_sessions.protocol.locators import SHELL, names_the_shell
from ggui_sessions.services.access import rates
from ggui_sessions.services.cards import locators
from ggui_sessions.tools import Call, Tool

from . import files, shell

SHOW_A_CARD = ("ggui_render", "ggui_update")
RESOURCE_NOT_FOUND = -32002  # Protocol version 2026-07-28 replaces it with INVALID_PARAMS.
VIEW_SCRIPTS = "ui://ggui/view/"  # For a host that relays resources, but no tool calls.

LOCATORS = types.ResourceTemplate(
    uri_template=f"{SHELL}/{{sessionId}}/{{contractHash}}",
    name="card",
    description="One card, by its render's `resourceUri`. Add `#<epoch>` for an earlier state.",
    mime_type=APP_MIME_TYPE,
)


class AppsServer(Server[Any]):
    def get_capabilities(self, *args: Any, **options: Any) -> types.ServerCapabilities:
        capabilities = super().get_capabilities(*args, **options)
        capabilities.extensions = {EXTENSION_ID: {"mimeTypes": [APP_MIME_TYPE]}}
        capabilities.experimental = {EXTENSION_ID: {}}  # where older ggui clients look
        return capabilities


def declaration(tool: Tool, *, shell_uri: str) -> Json | None:
    """A tool's `_meta`. Code in a card must not reach the agent's tools, nor a model the card's."""
    if tool.name in SHOW_A_CARD:
        ui = {"resourceUri": shell_uri, "visibility": ["model"]}
        return {"ui": ui, "ui/resourceUri": shell_uri}
    if tool.name == "ggui_amend":
        return None  # The protocol tells it from ggui_update by its having no `ui`.
    return {"ui": {"visibility": ["app" if tool.for_cards else "model"]}}


async def list_resources(call: Call) -> types.ListResourcesResult:
    listed = types.Resource(
        uri=shell.shell_uri(call.base_url),
        name="card-shell",
        description="The page in which a chat shows any card.",
        mime_type=APP_MIME_TYPE,
        _meta={"ui": shell.policy(call.base_url)},
    )
    return types.ListResourcesResult(resources=[listed])


async def list_templates(*_: object) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(resource_templates=[LOCATORS])


async def read_resource(call: Call, uri: str, *, version: str) -> types.ReadResourceResult:
    if uri.startswith(VIEW_SCRIPTS) and (name := uri.removeprefix(VIEW_SCRIPTS)) in views.names():
        script = types.TextResourceContents(
            uri=uri, mime_type="text/javascript", text=views.script(name)
        )
        return types.ReadResourceResult(contents=[script])
    if uri.startswith(files.FILES):
        async with _admitted(call, version):
            return types.ReadResourceResult(contents=[await files.read_file(call, uri)])
    boot = None
    if not names_the_shell(uri):
        async with _admitted(call, version):
            boot = await call.database.run(
                locators.read_locator, caller=call.caller, uri=uri, base_url=call.base_url
            )
    content = types.TextResourceContents(
        uri=uri,
        mime_type=APP_MIME_TYPE,
        text=shell.document(boot, base_url=call.base_url),
        _meta={"ui": shell.policy(call.base_url)},
    )
    return types.ReadResourceResult(contents=[content])


@asynccontextmanager
async def _admitted(call: Call, version: str) -> AsyncIterator[None]:
    """Count the read against the key's rate, and turn a refusal into MCP's error."""
    try:
        await call.database.run(rates.admit, call.caller)
        yield
    except GguiError as error:
        if error.code in FOR_THE_TRANSPORT:
            raise
        is_old = version in HANDSHAKE_PROTOCOL_VERSIONS
        missing = RESOURCE_NOT_FOUND if is_old else types.INVALID_PARAMS
        number = missing if error.code.endswith("not_found") else types.INTERNAL_ERROR
        raise MCPError(number, error.message, {"code": error.code.name}) from None
