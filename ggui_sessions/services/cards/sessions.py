"""Finding a session on behalf of an agent or of a link's holder, and listing an app's."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, TypeAlias

from django.db.models import Q, QuerySet

from ggui_sessions.db.statements import Select
from ggui_sessions.models import LONG_COLUMNS, SHOWN_COLUMNS, App, GguiSession, HostSession, Inbox
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access import keys
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import Grant, RevokedError, parse_id, refuse_if_past

Source: TypeAlias = "QuerySet[GguiSession] | Select[GguiSession]"

UNIX_EPOCH = datetime.fromtimestamp(0, UTC)
MICROSECOND = timedelta(microseconds=1)

_WITHOUT_PROPS = Select(GguiSession, defer=SHOWN_COLUMNS)
_LOCKED = Select(GguiSession, defer=SHOWN_COLUMNS, lock=True)
_LOCKED_WITH_PROPS = Select(GguiSession, lock=True)
_WITH_APP = Select(
    GguiSession, defer=(*SHOWN_COLUMNS, "contract_text"), related=("app", Select(App))
)


@dataclass(frozen=True)
class SessionPage:
    sessions: list[GguiSession]
    next_cursor: str | None


def get_session(*, caller: Caller, session_id: str) -> GguiSession:
    sessions = GguiSession.objects.select_related("app", "host_session")
    return _one(sessions, session_id, **caller.ownership)


def get_session_without_props(*, caller: Caller, session_id: str) -> GguiSession:
    return _one(_WITHOUT_PROPS, session_id, **caller.ownership)


def lock_session(*, caller: Caller, session_id: str, props: bool = False) -> GguiSession:
    """Another app's session looks exactly like a missing one, and is never locked."""
    return _one(_LOCKED_WITH_PROPS if props else _LOCKED, session_id, **caller.ownership)


def lock_live_session(*, caller: Caller, session_id: str, props: bool = False) -> GguiSession:
    session = lock_session(caller=caller, session_id=session_id, props=props)
    refuse_if_expired(session)
    return session


def lock_again(session: GguiSession, *, props: bool = False) -> GguiSession:
    """Lock and read afresh a session to which access has already been checked."""
    return _one(_LOCKED_WITH_PROPS if props else _LOCKED, str(session.id))


def open_session(grant: Grant, *, props: bool = True) -> GguiSession:
    """The session that a grant lets its holder see."""
    whole = GguiSession.objects.select_related("app", "host_session")
    return _granted(whole if props else _WITHOUT_PROPS, grant)


def check_access(grant: Grant) -> App:
    """Refuse a grant that no longer holds. Return the app to which its session belongs."""
    return _granted(_WITH_APP, grant).app


def lock_for_holder(grant: Grant) -> GguiSession:
    """The session that a grant lets its holder change."""
    session = _granted(_LOCKED, grant)
    if grant.scope != "act":
        raise GguiError(Code.FORBIDDEN, "This link is for viewing only. It cannot act on the card.")
    return session


def refuse_if_expired(session: GguiSession) -> None:
    if session.status == "expired":
        message = f'GguiSession "{session.id}" has expired and is read-only. Render a new card.'
        raise GguiError(Code.SESSION_EXPIRED, message)


def refuse_if_superseded(session: GguiSession, epoch: int | None) -> None:
    if epoch is None or epoch == session.epoch:
        return
    if epoch > session.epoch:
        message = f"Epoch {epoch} does not exist. The live one is {session.epoch}."
        raise GguiError(Code.INVALID_MESSAGE, message)
    message = "This card was replaced by a newer one. Use that one."
    raise GguiError(Code.EPOCH_SUPERSEDED, message, details={"epoch": session.epoch})


def sessions_of(caller: Caller) -> QuerySet[GguiSession]:
    """The caller's sessions, without the long columns that a listing does not need."""
    sessions = GguiSession.objects.filter(**caller.ownership).select_related(
        "host_session", "blueprint"
    )
    return sessions.defer(*LONG_COLUMNS, "blueprint__contract_text")


def list_sessions(
    *,
    caller: Caller,
    host_name: str | None,
    host_session_id: str | None,
    cursor: str | None,
    limit: int,
) -> SessionPage:
    """Oldest first, so that sessions rendered meanwhile come at the end and none is skipped."""
    sessions = sessions_of(caller)
    if host_name:
        sessions = sessions.filter(host_session__host_name=host_name)
    if host_session_id:
        sessions = sessions.filter(host_session__host_session_id=host_session_id)
    if cursor:
        sessions = sessions.filter(_after(cursor))
    found = list(sessions.order_by("created_at", "id")[: limit + 1])
    if len(found) <= limit:
        return SessionPage(found, None)
    last = found[limit - 1]
    microseconds = (last.created_at - UNIX_EPOCH) // MICROSECOND
    return SessionPage(found[:limit], f"{microseconds}.{last.id.hex}")


def _after(cursor: str) -> Q:
    microseconds, _, last_id = cursor.strip().partition(".")
    if not (microseconds.isdecimal() and len(microseconds) <= 17 and (pk := parse_id(last_id)).int):
        message = "cursor: pass the `nextCursor` of the previous page, unchanged."
        raise GguiError(Code.INVALID_ARGUMENTS, message)
    created_at = UNIX_EPOCH + int(microseconds) * MICROSECOND
    return Q(created_at__gte=created_at) & (Q(created_at__gt=created_at) | Q(id__gt=pk))


def locking(*, props: bool = False) -> QuerySet[GguiSession]:
    """Whoever locks several sessions takes them in this order, so that none deadlock."""
    sessions = GguiSession.objects.select_for_update().order_by("id")
    return sessions if props else sessions.defer(*SHOWN_COLUMNS)


def _granted(sessions: Source, grant: Grant) -> GguiSession:
    if grant.caller:
        keys.check_still_valid(grant.caller)
        return _one(sessions, grant.session_id, **grant.caller.ownership)
    session = _one(sessions, grant.session_id)
    if grant.generation != session.link_generation:
        raise RevokedError
    if grant.chat_generation is not None:
        chat = HostSession.objects.filter(sessions=session.id)
        if not chat.filter(link_generation=grant.chat_generation).exists():
            raise RevokedError
    if grant.inbox:
        pk, generation = grant.inbox
        if not Inbox.objects.filter(pk=pk, link_generation=generation).exists():
            raise RevokedError
    refuse_if_past(grant.until)
    return session


def _one(sessions: Source, session_id: str, **ownership: Any) -> GguiSession:
    for session in sessions.filter(id=parse_id(session_id), **ownership):
        return session
    message = f'GguiSession "{session_id}" not found. Use a sessionId from ggui_render.'
    raise GguiError(Code.SESSION_NOT_FOUND, message)
