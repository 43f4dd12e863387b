"""The read-only resources under `/api/v1/`: an app's sessions, their history, gates and chats."""

from collections.abc import Callable, Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, mixins, pagination
from rest_framework.request import Request
from rest_framework.response import Response

from ggui_sessions.db.runners import Runner
from ggui_sessions.http.handoff import run_in_turn
from ggui_sessions.models import Epoch, Gate, GguiSession, HostSession, JournalEntry
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.cards import journal, sessions
from ggui_sessions.services.gates.gates import gates_of
from ggui_sessions.services.inbox import listing
from ggui_sessions.services.paging import few_at_a_time, one_page

from . import filters, serializers
from .base import AgentView


class Pages(pagination.CursorPagination):
    page_size = 50
    page_size_query_param = "limit"
    max_page_size = 200

    def get_ordering(self, request: Any, queryset: Any, view: Any) -> tuple[str, ...]:
        return (view.ordering,)

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().paginate_queryset(*args, **kwargs)
        except (ValidationError, ValueError):  # It decodes, but is another listing's or made up.
            raise exceptions.NotFound(self.invalid_cursor_message) from None
        except (DataError, OverflowError):
            message = "A time in a filter or the cursor is out of range. Write it in UTC."
            raise GguiError(Code.INVALID_ARGUMENTS, message) from None


class HistoryPages(Pages):
    """These also end at a size. The cursors are worked out from the rows' numbers alone."""

    def paginate_queryset(self, queryset: Any, request: Any, view: Any = None) -> list[Any]:
        field, numbers = view.ordering, queryset.values(view.ordering)
        wanted = [row[field] for row in super().paginate_queryset(numbers, request, view)]
        backwards = self.cursor and self.cursor.reverse
        rows = queryset.filter(**{f"{field}__in": wanted}).order_by(field)
        page = one_page(view.documents(few_at_a_time(rows.reverse() if backwards else rows)))
        if len(page) < len(wanted):
            self.page_size = self.max_page_size = len(page)
            super().paginate_queryset(numbers, request, view)
        return page[::-1] if backwards else page


class Resource(AgentView, generics.GenericAPIView[Any]):
    """A reply may be megabytes, so it is made in its app's turn, once the key has been checked."""

    read: Callable[[Request], Response]

    def get(self, request: Request, **_: Any) -> HttpResponse:
        def rendered(response: Response) -> HttpResponse:
            self.finalize_response(request, response).render()
            return response

        def view() -> HttpResponse:
            try:
                return rendered(self.read(request))
            except exceptions.APIException as error:
                return rendered(self.handle_exception(error))

        database = Runner(self.caller.app.pk)
        return run_in_turn(request, database, view, lambda e: rendered(self.handle_exception(e)))


class Listing(Resource, mixins.ListModelMixin):
    read = mixins.ListModelMixin.list
    pagination_class: type[Pages] = Pages
    filter_backends = [DjangoFilterBackend]
    ordering: str

    def get_session(self) -> GguiSession:
        return sessions.get_session(caller=self.caller, session_id=self.kwargs["id"])


@extend_schema(tags=["sessions"])
class SessionList(Listing):
    """The app's sessions, newest first."""

    queryset = GguiSession.objects.none()
    serializer_class = serializers.SessionRowSerializer
    filterset_class = filters.SessionFilter
    ordering = "-created_at"

    def get_queryset(self) -> QuerySet[GguiSession]:
        return sessions.sessions_of(self.caller)


@extend_schema(tags=["sessions"])
class SessionDetail(Resource, mixins.RetrieveModelMixin):
    """One session, with its contract, props and context."""

    read = mixins.RetrieveModelMixin.retrieve
    queryset = GguiSession.objects.none()
    serializer_class = serializers.SessionSerializer
    filter_backends = []

    def get_object(self) -> GguiSession:
        return sessions.get_session(caller=self.caller, session_id=self.kwargs["id"])


@extend_schema(tags=["sessions"])
class EpochList(Listing):
    """A session's frozen epochs, oldest first."""

    queryset = Epoch.objects.none()
    serializer_class = serializers.EpochSerializer
    pagination_class = HistoryPages
    ordering = "number"

    def get_queryset(self) -> QuerySet[Epoch]:
        return self.get_session().epochs.all()

    def documents(self, epochs: Iterable[Epoch]) -> Iterable[Json]:
        return map(Epoch.wire, epochs)


@extend_schema(tags=["sessions"])
class EventList(Listing):
    """A session's journal, oldest first. Every repaint comes with its full props."""

    queryset = JournalEntry.objects.none()
    serializer_class = serializers.EventSerializer
    filterset_class = filters.EventFilter
    pagination_class = HistoryPages
    ordering = "seq"

    def get_queryset(self) -> QuerySet[JournalEntry]:
        self.session = self.get_session()
        return self.session.journal.filter(seq__gt=self.session.horizon)

    def documents(self, entries: Iterable[JournalEntry]) -> Iterable[Json]:
        return journal.as_events(self.session, entries)


@extend_schema(tags=["sessions"])
class GateList(Listing):
    """The app's gates, newest first. `ggui_await_gate` gives the values of an answer."""

    queryset = Gate.objects.none()
    serializer_class = serializers.GateSerializer
    filterset_class = filters.GateFilter
    ordering = "-opened_at"

    def get_queryset(self) -> QuerySet[Gate]:
        gates = listing.without_cards(gates_of(self.caller))
        return gates.defer("body", "schema", "calls", "values")

    def paginate_queryset(self, queryset: Any) -> Any:
        for gate in (page := super().paginate_queryset(queryset) or []):
            listing.close_if_overdue(gate)
        return page


@extend_schema(tags=["sessions"])
class HostSessionList(Listing):
    """The chats in which the app has rendered cards, newest first."""

    queryset = HostSession.objects.none()
    serializer_class = serializers.HostSessionSerializer
    filterset_class = filters.HostSessionFilter
    ordering = "-id"

    def get_queryset(self) -> QuerySet[HostSession]:
        chats = self.caller.app.host_sessions.all()
        own = sessions.sessions_of(self.caller).filter(host_session=OuterRef("pk"))
        return chats.filter(Exists(own)) if self.caller.user else chats
