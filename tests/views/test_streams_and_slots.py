"""Where a channel's items land, and what each context slot is."""

import pytest

from tests.e2e.card.schemas import FLAG, NUMBER, TEXT, WHOLE, many, record
from tests.views.cards import has, view_of

CHAT = {"messages": [{"id": "m1", "sender": "Al", "text": "Hi"}]}
STOCKS = {"stocks": [{"symbol": "A", "name": "Ace", "price": 1.5, "change": 0.1}]}
STEPS = {"steps": [{"id": "s1", "name": "Build", "status": "pending"}]}
RIDE = {"driver": {"name": "Al", "location": {"lat": 1.0, "lng": 2.0}}, "eta": 4, "status": "near"}


@pytest.mark.parametrize(
    ("props", "name", "schema", "expected"),
    [
        (
            CHAT,
            "message",
            record(id=TEXT, sender=TEXT, text=TEXT),
            {"as": "rows", "into": "messages"},
        ),
        (CHAT, "tokens", TEXT, {"as": "text", "into": "messages"}),
        (CHAT, "typing", record(sender=TEXT, isTyping=FLAG), {"as": "typing", "into": "messages"}),
        (STOCKS, "ticks", record(symbol=TEXT, price=NUMBER), {"as": "rows", "key": "symbol"}),
        (
            STEPS,
            "update",
            record(stepId=TEXT, status=TEXT),
            {"as": "rows", "key": "stepId", "id": "id"},
        ),
        (
            STEPS,
            "changed",
            record(action=TEXT, step=record(id=TEXT, status=TEXT)),
            {"row": "step", "verb": "action"},
        ),
        (STEPS, "notes", record(stepId=TEXT, message=TEXT), {"as": "log", "into": None}),
        (
            RIDE,
            "driverLocation",
            record(lat=NUMBER, lng=NUMBER),
            {"as": "merge", "into": "driver.location"},
        ),
        (RIDE, "ride", record(eta=WHOLE, status=TEXT), {"as": "merge", "into": ""}),
        ({"draft": "Dear"}, "delta", TEXT, {"as": "text", "into": "draft"}),
        ({}, "answer", TEXT, {"as": "document", "into": None}),
        ({}, "build", TEXT, {"as": "log"}),
        (
            {},
            "readings",
            record(time=TEXT | {"format": "date-time"}, celsius=NUMBER),
            {"as": "chart"},
        ),
    ],
)
def test_items_land_where_they_belong(props, name, schema, expected):
    has(view_of(props, streams={name: {"schema": schema}})["streams"][name], **expected)


def test_the_view_can_send_items_into_any_prop_and_a_text_becomes_markdown():
    view = {"streams": {"said": {"into": "notes"}}}

    made = view_of({"notes": "So far"}, streams={"said": {"schema": TEXT}}, view=view)

    assert made["streams"]["said"] == {"as": "text", "into": "notes"}
    assert made["props"]["notes"]["as"] == "document"


def test_slots_filter_select_or_share_a_field():
    tickets = {"tickets": [{"id": 1, "subject": "A", "priority": "low"}]}
    schemas = {"priority": {"enum": ["all", "low"]}, "filter": TEXT, "selectedIds": many(WHOLE)}
    schemas |= {"note": TEXT, "scrollTop": NUMBER, "compact": FLAG}
    slots = {name: {"schema": schema} for name, schema in schemas.items()}

    context = view_of(tickets, {"send": record(note=TEXT)}, slots=slots)["context"]

    kinds = ["filter", "search", "selection", "field", "hidden", "control"]
    assert [slot["as"] for slot in context.values()] == kinds
