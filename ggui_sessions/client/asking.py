"""The methods that open a gate. A `Card` asks on itself, and a `Client` on a new card."""

from typing import Any, TypeVar, Unpack, overload

from ggui_sessions.protocol.documents import Json

from .gates import Calls, Gate, QuestionKind, Review
from .terms import Terms
from .transport import Transport

T = TypeVar("T")


class Asking:
    def __init__(self, transport: Transport, card_id: str | None = None) -> None:
        self._transport = transport
        self._place: Json = {"sessionId": card_id}

    @overload
    async def open_gate(
        self, kind: QuestionKind, title: str, schema: type[T], **terms: Unpack[Terms]
    ) -> Gate[T]: ...
    @overload
    async def open_gate(
        self, kind: QuestionKind, title: str, schema: Any = None, **terms: Unpack[Terms]
    ) -> Gate[Any]: ...
    async def open_gate(
        self, kind: QuestionKind, title: str, schema: Any = None, **terms: Unpack[Terms]
    ) -> Gate[Any]:
        """Ask without waiting. With a `ref` that was used before, return that gate."""
        return await self._gate(kind, title, schema, terms)._open()

    async def review(
        self, calls: Calls, *, title: str | None = None, **terms: Unpack[Terms]
    ) -> Review:
        """Put tool calls before a person. With a `ref` that was used before, return that review.

        A call has `id`, `name` and `arguments`, and may have `schema`, `description` and `allowed`.
        """
        return await self._review(calls, title, terms)._open()

    def _gate(self, kind: QuestionKind, title: str, schema: Any, terms: Terms) -> Gate[Any]:
        return Gate(self._transport, self._place | {"kind": kind, "title": title}, schema, terms)

    def _review(self, calls: Calls, title: str | None, terms: Terms) -> Review:
        return Review(self._transport, self._place | {"title": title}, calls, terms)
