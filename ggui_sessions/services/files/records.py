"""A file's row: who may begin, add to, read and cancel it. `parts.py` keeps its bytes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.models import CardFile, Gate, GguiSession
from ggui_sessions.protocol import files
from ggui_sessions.protocol.contracts.file_fields import file_fields, references_in
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.file_arguments import BeginUpload
from ggui_sessions.protocol.gates import KINDS, values_schema
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.cards import sessions, storage
from ggui_sessions.services.gates.audience import admission

from .removal import discard

MAX_UNUSED_FILES = 200
MAX_UNUSED_FULL_SIZE_FILES = 20
ABANDONED_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class NewFile:
    """What its sender says of a file, before any of its bytes."""

    name: str
    media_type: str
    size: int
    base_url: str


@transaction.atomic
def begin_upload(grant: Grant, asked: BeginUpload, *, base_url: str) -> CardFile:
    """A person may upload only what a field of that action or gate would take."""
    session = sessions.lock_for_holder(grant)
    fields = file_fields(_asking_schema(session, grant, asked.action, asked.gate_id))
    if not fields:
        raise GguiError(Code.FORBIDDEN, 'Nothing here asks for a file: no field has format "file".')
    if _is_full(session):  # A page that is closed or reloaded leaves its upload unfinished.
        begun_before = timezone.now() - ABANDONED_AFTER
        discard(
            session, session.files.filter(used_seq=None, sha256="", created_at__lt=begun_before)
        )
    if _is_full(session):
        message = mark(
            "This card holds too many files that were never sent. Send or remove some first."
        )
        raise GguiError(Code.LIMIT_EXCEEDED, message)
    new = NewFile(asked.name, asked.media_type or "", asked.size, base_url)
    media_type = _accepted_type(new, [asked.limits]) if asked.limits else new.media_type
    return _create(session, replace(new, media_type=media_type), fields, actor=grant.actor)


@transaction.atomic
def begin_attachment(grant: Grant, new: NewFile) -> CardFile:
    return _create(sessions.lock_for_holder(grant), new, [{}], actor=None)


def own_file(grant: Grant, file_id: str) -> CardFile:
    """A file that the grant's holder is still sending, or has not yet used."""
    session = sessions.open_session(grant, props=False)
    file = session.files.filter(pk=parse_id(file_id)).first()
    if not file or grant.scope != "act" or (file.actor or {"via": "key"}) != grant.actor:
        raise _not_found(file_id)
    return file


@transaction.atomic
def add_part(grant: Grant, file: CardFile, name: str, size: int) -> CardFile:
    """Record a stored part, unless another request has added one since `file` was read."""
    sessions.refuse_if_expired(sessions.lock_for_holder(grant))
    stored = own_file(grant, str(file.id))
    if stored.received == file.received:
        stored.parts, stored.received = [*stored.parts, [name, size]], stored.received + size
        stored.save(update_fields=["parts", "received"])
    return stored


@transaction.atomic
def mark_whole(grant: Grant, file_id: str, sha256: str) -> CardFile:
    sessions.lock_for_holder(grant)
    file = own_file(grant, file_id)
    file.sha256, file.used_seq = sha256, file.used_seq if file.actor else 0
    file.save(update_fields=["sha256", "used_seq"])
    return file


@transaction.atomic
def cancel_upload(grant: Grant, file_id: str) -> None:
    """A file that an action has named stays."""
    session = sessions.lock_for_holder(grant)
    discard(session, session.files.filter(pk=own_file(grant, file_id).pk, used_seq=None))


def whole_file(grant: Grant, file_id: str) -> CardFile:
    """Whoever may see a card may read its files."""
    session = sessions.open_session(grant, props=False)
    if file := session.files.exclude(sha256="").filter(pk=parse_id(file_id)).first():
        return file
    raise _not_found(file_id)


def check_shown_by(gate: Gate, file_id: str) -> None:
    """Whoever reaches a gate and not its card may read only the files of its answer."""
    schema = values_schema(KINDS[gate.kind].answers[0].takes, gate.schema)
    if not any(file["fileId"] == file_id for _, file, _ in references_in(schema, gate.values)):
        raise _not_found(file_id)


def grant_for_file(caller: Caller, file_id: str) -> Grant:
    """For an agent that names a file without its card. Reading it then checks the card's owner."""
    found = CardFile.objects.filter(pk=parse_id(file_id), session__app=caller.app)
    if session_id := found.values_list("session", flat=True).first():
        return Grant(str(session_id), via="key", caller=caller)
    raise _not_found(file_id)


def _asking_schema(
    session: GguiSession, grant: Grant, action: str | None, gate_id: str | None
) -> Json:
    if not gate_id:
        return dict(session.contract.actions.get(action or "", {}).get("schema", {}))
    if not (gate := session.gates.filter(pk=parse_id(gate_id), resolved_at=None).first()):
        raise GguiError(Code.GATE_NOT_OPEN, mark("This card has no such open gate."))
    if not (viewer := admission(grant, gate.rules())).may_answer:
        raise GguiError(Code.FORBIDDEN, viewer.explanation)
    return gate.schema or {}


def _create(
    session: GguiSession, new: NewFile, fields: Sequence[Json], *, actor: Json | None
) -> CardFile:
    sessions.refuse_if_expired(session)
    name, media_type = files.clean_name(new.name), _accepted_type(new, fields)
    storage.refuse_if_full(session.app_id)
    file = CardFile(session=session, name=name, media_type=media_type, size=new.size, actor=actor)
    file.url = f"{new.base_url}/api/v1/sessions/{session.id}/files/{file.id}/"
    file.save(force_insert=True)
    session.stored_bytes += file.size
    session.save(update_fields=["stored_bytes"])
    return file


def _accepted_type(new: NewFile, fields: Sequence[Json]) -> str:
    """The type as which one of the fields takes the file. If none does, this refuses it."""
    name = files.clean_name(new.name)
    types, most = files.likely_types(name, new.media_type), conf.MAX_FILE_BYTES
    refusals = [
        files.refusal_of(f, name=name, types=types, size=new.size, most=most) for f in fields
    ]
    if all(refusals):
        is_too_large = new.size > min(fields[0].get("maxBytes", most), most)
        raise GguiError(Code.LIMIT_EXCEEDED if is_too_large else Code.FILE_TYPE, str(refusals[0]))
    return files.accepted_type(fields[refusals.index(None)], name, types) or types[0]


def _not_found(file_id: str) -> GguiError:
    return GguiError(Code.FILE_NOT_FOUND, f'This card has no file "{file_id[:40]}".')


def _is_full(session: GguiSession) -> bool:
    unused = session.files.filter(used_seq=None)
    held = unused.aggregate(count=Count("id"), size=Sum("size", default=0))
    most_bytes = MAX_UNUSED_FULL_SIZE_FILES * conf.MAX_FILE_BYTES
    return bool(held["count"] >= MAX_UNUSED_FILES or held["size"] >= most_bytes)
