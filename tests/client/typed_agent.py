"""A program for mypy alone. Strict mode reports each `type: ignore` that meets no error."""

from datetime import date
from typing import assert_type

from pydantic import BaseModel

from ggui_sessions.client import (
    Answer,
    BlockingAction,
    BlockingCard,
    Client,
    Decision,
    blocking,
    reviewed,
)


class Address(BaseModel):
    street: str


@reviewed(quorum=2)
def ship(to: Address) -> int:
    return 1


assert_type(ship(Address(street="Storgata")), int)
ship("Storgata")  # type: ignore[arg-type]

with blocking(Client()) as ggui:
    card = ggui.render("Ship a parcel", {}, ttl_seconds=60)
    assert_type(card, BlockingCard)
    assert_type(ggui.card(card.id).url, str)
    assert_type(card.link("ada", scope="view"), str)
    assert_type(card.state().epoch, int)
    assert_type(card.ask_permission("Ship?", body="Today"), Answer[None])
    assert_type(card.ask_user("To whom?"), Answer[str])
    assert_type(card.ask_user("When?", date), Answer[date])
    assert_type(card.ask_form("Where to?", Address), Answer[Address])
    gate = ggui.open_gate("form", "Where to?", Address, ref="parcel-7")
    assert_type(gate.answer(), Answer[Address])
    assert_type(gate.answer(wait=False), Answer[Address] | None)
    assert_type(card.review([]).decisions(claim=True), list[Decision])
    for action in ggui.actions("parcels", idle_seconds=0):
        assert_type(action, BlockingAction)
        assert_type(action.subject, str | None)
        action.card.amend(notice="Shipped")
        action.done("Shipped", amend={"count": 1})
        action.refuse(field={})  # type: ignore[call-arg]

    ggui.render("Ship a parcel")  # type: ignore[call-arg]
    card.link(scope="edit")  # type: ignore[arg-type]
    card.ask_permission("Ship?", timeout_seconds="soon")  # type: ignore[arg-type]
    card.repaint()  # type: ignore[attr-defined]
