"""`/api/v1/sessions/{id}/files/`: an agent lists and downloads a card's files, and attaches one."""

from typing import Any, NoReturn

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from ggui_sessions.db.runners import Runner
from ggui_sessions.http.downloads import send_file
from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.handoff import hand_off, not_wrapped
from ggui_sessions.models import CardFile
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access.links import Grant, parse_id

from .base import ERROR_RESPONSES, AgentView
from .resources import Listing

BYTES = {"type": "string", "format": "binary"}


class FileSerializer(serializers.Serializer[CardFile]):
    fileId = serializers.CharField(source="id")  # noqa: N815
    name = serializers.CharField()
    mediaType = serializers.CharField(source="media_type")  # noqa: N815
    size = serializers.IntegerField()
    sha256 = serializers.CharField()
    url = serializers.CharField()


# On the method, this would extend a host project's default schema class, and not ours.
@extend_schema(
    methods=["POST"],
    description="Attach a file to a card. Put the reply in a prop to show it as a download.",
    parameters=[OpenApiParameter("name", description="Needed unless the body is a form.")],
    request={
        "application/octet-stream": BYTES,
        "multipart/form-data": {"type": "object", "properties": {"file": BYTES}},
    },
    responses={201: FileSerializer, **ERROR_RESPONSES},
)
@extend_schema(tags=["files"])
class FileList(Listing):
    """The files that a card's actions have named, and that its agent attached, oldest first."""

    queryset = CardFile.objects.none()
    serializer_class = FileSerializer
    ordering = "created_at"

    def get_queryset(self) -> QuerySet[CardFile]:
        return self.get_session().files.exclude(used_seq=None).defer("parts")

    def post(self, request: Request, **_: Any) -> NoReturn:
        raise not_wrapped()  # The wrapper serves it, in `attach_endpoint.py`.


@extend_schema(
    tags=["files"],
    parameters=[OpenApiParameter(name, str, "path") for name in ("id", "file_id")],
    responses={(200, "*/*"): OpenApiTypes.BINARY, **ERROR_RESPONSES},
)
class FileDownload(AgentView):
    """A file's bytes."""

    def get(self, request: Request, id: str, file_id: str) -> HttpResponse:
        grant = Grant(str(parse_id(id)), via="key", caller=self.caller)
        database = Runner(self.caller.app.pk)

        async def respond(exchange: Exchange) -> None:
            try:
                await send_file(exchange, database, grant, file_id)
            except GguiError as error:
                await exchange.refuse(error)

        return hand_off(request, respond)


urlpatterns = [
    path("sessions/<id>/files/", FileList.as_view()),
    path("sessions/<id>/files/<file_id>/", FileDownload.as_view()),
]
