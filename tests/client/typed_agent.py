"""A program for mypy alone. Strict mode reports each `type: ignore` that meets no error."""

from datetime import date
from typing import assert_type

from pydantic import BaseModel

from ggui_sessions.client import Answer, BlockingAction, BlockingCard, Client, blocking


class Address(BaseModel):
    street: str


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
