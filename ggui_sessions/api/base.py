"""How every REST view authenticates, parses and refuses, whatever a host project's defaults."""

from typing import IO, Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import exceptions, views
from rest_framework.authentication import BaseAuthentication
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from ggui_sessions.db import outages
from ggui_sessions.http.statuses import headers_for, status_of
from ggui_sessions.protocol.documents import load_json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.rounding import RoundingDetector
from ggui_sessions.services.access import keys, rates

CALLER_KEY = "ggui_sessions.caller"  # The tool endpoint sets it, having checked the key.

ERROR_RESPONSES = {status: {"$ref": "#/components/schemas/Error"} for status in ("4XX", "5XX")}


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, keys.Caller]:
        if caller := request.META.get(CALLER_KEY):
            return None, caller
        caller = keys.authenticate(authorization=request.headers.get("Authorization", ""))
        rates.admit(caller)
        return None, caller


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = KeyAuthentication
    name = "agentKey"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class DocumentParser(BaseParser):
    media_type = "application/json"

    def __init__(self) -> None:
        self.rounding = RoundingDetector()  # Each request has a parser of its own.

    def parse(self, stream: IO[bytes], *_: Any, **__: Any) -> Any:
        return load_json(stream.read(), self.rounding.read)


class AlwaysJson(BaseContentNegotiation):
    """JSON is all there is, so a missing or wrong Content-Type, such as curl's, does no harm."""

    def select_parser(self, request: Request, parsers: Any) -> Any:
        return parsers[0]

    def select_renderer(self, request: Request, renderers: Any, *_: Any, **__: Any) -> Any:
        return renderers[0], renderers[0].media_type


class AgentView(views.APIView):
    authentication_classes = [KeyAuthentication]
    permission_classes = []  # Authentication itself refuses a request that has no key.
    throttle_classes = []
    versioning_class = None
    parser_classes = [DocumentParser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = AlwaysJson
    schema = AutoSchema()

    @property
    def caller(self) -> keys.Caller:
        assert isinstance(self.request.auth, keys.Caller)
        return self.request.auth

    def get_exception_handler(self) -> Any:
        return _refusal


def _refusal(error: Exception, context: Any) -> Response | None:
    if isinstance(error, outages.OUTAGES):
        error = outages.unavailable()
    if isinstance(error, GguiError):
        return Response({"error": error.wire()}, status_of(error), headers=headers_for(error))
    if (response := views.exception_handler(error, context)) is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        faults = (f"{field}: {' '.join(texts)}" for field, texts in response.data.items())
        response.data = {"error": {"code": "invalid_arguments", "message": " ".join(faults)}}
    else:
        detail = response.data["detail"]
        response.data = {"error": {"code": detail.code, "message": detail}}
    return response
