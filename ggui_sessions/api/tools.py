"""`POST /api/v1/tools/{name}`: one view for each row of the table of tools."""

from collections.abc import Callable
from typing import Any, cast

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.handoff import hand_off
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime.large_calls import TURN_KEY
from ggui_sessions.tools import Call, Tool, find_tool

from .base import ERROR_RESPONSES, AgentView, DocumentParser
from .long_waits import keep_alive_if_asked


class ToolView(AgentView):
    schema: Any = None  # Each tool's own route documents it.

    def post(self, request: Request, name: str) -> HttpResponse:
        tool, body, caller = find_tool(name), request.data, self.caller
        meta = body.get("_meta") if isinstance(body, dict) else None
        base_url, headers = conf.base_url(request), request.headers
        [parser] = cast("list[DocumentParser]", request.parsers)

        async def respond(exchange: Exchange) -> None:
            long_wait = keep_alive_if_asked(exchange, headers)
            call = Call(
                caller=caller,
                database=Runner(caller.app.pk),
                base_url=base_url,
                meta=meta if isinstance(meta, dict) else {},
                headers=headers,
                gone=long_wait.ended if long_wait else exchange.gone,
                if_unanswered=exchange.if_unanswered,
                body_warning=parser.rounding.warning,
                large_turn=getattr(request, "scope", {}).get(TURN_KEY),
                keep_alive=long_wait.start if long_wait else None,
            )
            try:
                reply = await tool.run(call, body)
            except GguiError as error:
                return await exchange.refuse(error)
            output = reply.output.wire() | ({"_meta": reply.meta} if reply.meta else {})
            return await exchange.reply_json(200, output)

        return hand_off(request, respond)


class ToolSchema(AutoSchema):
    def get_operation_id(self) -> str:
        return str(self.path).rpartition("/")[2]


def documented_view(tool: Tool) -> Callable[..., HttpResponseBase]:
    """The same view, with this tool's schemas for the OpenAPI document."""

    @extend_schema(
        summary=tool.title,
        description=tool.description.replace("\n", "\n\n"),
        tags=["tools"],
        request={"application/json": _with_meta(tool.input_schema)},
        responses={200: _with_meta(tool.output_schema), **ERROR_RESPONSES},
    )
    class DocumentedToolView(ToolView):
        schema = ToolSchema()

        def post(self, request: Request, **_: Any) -> HttpResponse:  # type: ignore[override]
            return super().post(request, tool.name)

    return DocumentedToolView.as_view()


def _with_meta(schema: Json) -> Json:
    return {**schema, "properties": {**schema["properties"], "_meta": {"type": "object"}}}
