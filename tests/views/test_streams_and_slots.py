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


@pytest.mark.parametrize(
    ("props", "name", "expected"),
    [
        ({"status": "queued"}, "status", "replace"),
        ({"status": "queued"}, "status_updates", "replace"),
        ({"status_message": ""}, "status_message", "replace"),
        ({"eta": "5 min"}, "eta", "replace"),
        ({"log": "start"}, "log", "log"),
        ({"logs": ["start"]}, "logs", "rows"),
        ({"poem": ""}, "poem", "text"),
        ({"answer": "Well"}, "answer", "text"),
    ],
)
def test_bare_texts_add_up_only_to_a_passage(props, name, expected):
    assert view_of(props, streams={name: {"schema": TEXT}})["streams"][name]["as"] == expected


TRADE = {"symbol": "A", "price": 1, "qty": 2}


@pytest.mark.parametrize(
    ("prop", "name", "row", "mode", "key"),
    [
        ("trades", "trades", TRADE, "append", None),
        ("comments", "comments", {"user_id": "u1", "text": "Hi"}, "append", None),
        ("alerts", "alerts", {"message": "Hot", "severity": "high"}, "append", None),
        ("trades", "trades", {"id": "t1"} | TRADE, "append", "id"),
        ("orders", "orders", {"order_number": "A1", "item": "Mug"}, "append", "order_number"),
        ("holdings", "holdings", TRADE, "replace", "symbol"),
        ("holdings", "prices", TRADE, "append", "symbol"),
    ],
)
def test_an_item_changes_a_row_only_by_its_own_id_or_as_an_update(prop, name, row, mode, key):
    streams = {name: {"schema": {"type": "object"}, "example": row, "mode": mode}}

    has(view_of({prop: [row]}, streams=streams)["streams"][name], into=prop, key=key, id=key)


def test_the_view_can_name_the_key_of_a_channel():
    streams = {"trades": {"schema": {"type": "object"}, "example": TRADE}}
    view = {"streams": {"trades": {"into": "trades", "key": "symbol"}}}

    has(view_of({"trades": [TRADE]}, streams=streams, view=view)["streams"]["trades"], id="symbol")


@pytest.mark.parametrize("field", ["percent", "value"])
def test_an_object_that_replaces_a_progress_is_still_a_bar(field):
    schema = record(message=TEXT, **{field: NUMBER})

    view = view_of({"progress": 0}, streams={"progress": {"schema": schema, "mode": "replace"}})

    assert view["streams"]["progress"] == {"as": "replace", "into": "progress"}
    assert view["props"]["progress"]["fields"][field]["as"] == "progress"


def test_a_reading_with_no_time_stays_off_the_chart():
    wind = [{"time": f"0{hour}:00", "mean": hour, "gust": 2 * hour} for hour in range(1, 7)]
    item = {"type": "object", "properties": {key: {"type": "number"} for key in ("mean", "gust")}}
    view = view_of({"wind": wind}, streams={"liveWind": {"schema": item, "mode": "replace"}})
    has(view["streams"]["liveWind"], **{"as": "figures"}, into=None)


def test_a_column_that_only_items_bring_has_a_view():
    at = {"type": "string", "format": "date-time"}
    fields = {"rideId": {"type": "string"}, "wait": {"type": "integer"}, "at": at}
    updates = {"schema": {"type": "object", "properties": fields}}

    view = view_of({"rides": [{"id": "r1", "name": "Drop", "wait": 5}]}, streams={"news": updates})

    assert view["props"]["rides"]["fields"]["at"] == {"as": "date"}
    assert "rideId" not in view["props"]["rides"]["fields"]
