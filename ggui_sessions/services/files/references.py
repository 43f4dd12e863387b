"""Checks the files that an action or an answer names, and marks them as used."""

from typing import Any

from ggui_sessions.conf import conf
from ggui_sessions.models import CardFile, GguiSession
from ggui_sessions.protocol.contracts.error_messages import violation
from ggui_sessions.protocol.contracts.file_fields import references_in
from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.errors import refuse_violations
from ggui_sessions.protocol.files import refusal_of
from ggui_sessions.services.access.links import parse_id


def use_files(session: GguiSession, action: str, schema: Json, data: Any) -> None:
    """Each must be whole, of this locked card, and exactly as the server described it."""
    if not (named := list(references_in(schema, data))):
        return
    whole = session.files.exclude(sha256="").defer("parts")
    stored = whole.in_bulk({parse_id(reference["fileId"]) for _, reference, _ in named})
    violations = [
        violation((action, "data", *path), "format", problem)
        for path, reference, fields in named
        if (problem := _problem(stored.get(parse_id(reference["fileId"])), reference, fields))
    ]
    refuse_violations(violations[:20], advice="Upload the file again, and send its reference.")
    session.files.filter(pk__in=stored, actor__isnull=False).update(used_seq=session.sequence + 1)


def held(named: list[Json], **card: str) -> list[Json]:
    """Those of some references that are exactly a file of the card that the filter finds."""
    whole = CardFile.objects.filter(**card).exclude(sha256="").defer("parts")
    stored = whole.in_bulk({parse_id(reference["fileId"]) for reference in named})
    return [one for one in named if _describes(one, stored.get(parse_id(one["fileId"])))]


def _describes(reference: Json, file: CardFile | None) -> bool:
    return file is not None and same_json(file.reference(), reference)


def _problem(file: CardFile | None, reference: Json, fields: list[Json]) -> str | None:
    if not file or not _describes(reference, file):
        return "is not a file that this card holds. Choose it again"
    facts: Json = {"name": file.name, "types": [file.media_type], "size": file.size}
    refusals = [
        refusal_of(field, **facts, most=max(conf.MAX_FILE_BYTES, file.size)) for field in fields
    ]
    return f"is not taken: {str(refusals[0]).rstrip('.')}" if all(refusals) else None
