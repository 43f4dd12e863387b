"""Model fields that store any JSON document or any text, the same on SQLite and PostgreSQL."""

import json
import re
from typing import TYPE_CHECKING, Any

from django.db import models

from ggui_sessions.protocol.documents import dump_json

if TYPE_CHECKING:
    DocumentColumn = models.Field[Any, Any]
    TextColumn = models.TextField[str, str]
else:
    DocumentColumn = models.Field
    TextColumn = models.TextField


class DocumentField(DocumentColumn):
    """JSON stored as text. jsonb refuses NUL and sorts keys, but key order is a form's order."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None and self.null else dump_json(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)  # dumpdata nests the document, as for a JSONField


class AnyTextField(TextColumn):
    """Text that may hold NUL. PostgreSQL refuses NUL, so it is stored escaped with U+FFFF."""

    ESCAPES = {"\x00": "\uffff0", "\uffff": "\uffff1"}
    _ESCAPE = str.maketrans(ESCAPES)
    _UNESCAPE = {escaped: plain for plain, escaped in ESCAPES.items()}
    _ESCAPED = re.compile("|".join(_UNESCAPE))

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return value and self._ESCAPED.sub(lambda match: self._UNESCAPE[match[0]], value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(value).translate(self._ESCAPE)


def printable(text: str) -> str:
    """Replace NUL in a `__str__`, because the admin's log stores that in a plain text column."""
    return text.replace("\x00", "\N{SYMBOL FOR NULL}")
