"""A guess never sends a value unseen or forbids one, and nobody types what the card holds."""

import pytest

from ggui_sessions.protocol.views import summarize_view
from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.cards import has, view_of


def rows(header, *lines):
    return [dict(zip(header.split(), line.split(), strict=True)) for line in lines]


def fields_of(props, name, keys, /, **schemas):
    """Each of the `keys` is a required text, unless `schemas` says what it is."""
    schema = record(*keys.split(), **dict.fromkeys(keys.split(), TEXT) | schemas)
    return view_of(props, {name: schema})["actions"][name].get("fields", {})


PODS = {"pods": rows("name namespace", "api prod", "api test")}
DOCTORS = {"doctors": rows("id name", "d1 Ng", "d2 Oz")}


@pytest.mark.parametrize(
    ("props", "name", "keys"),
    [
        (PODS, "restart", "name namespace"),
        ({"pods": rows("name namespace", "api prod", "web test")}, "logs", "name namespace"),
        ({"strings": rows("key locale text", "hi de Tag", "hi fr Salut")}, "approve", "key locale"),
        ({"records": rows("type name", "A www", "MX mail")}, "deleteRecord", "type name"),
    ],
)
def test_a_row_that_is_named_by_two_columns_sends_both(props, name, keys):
    assert fields_of(props, name, keys) == {key: {"from": f"row.{key}"} for key in keys.split()}


@pytest.mark.parametrize(
    ("props", "name", "keys"),
    [
        (PODS, "move", "name namespace"),
        (PODS, "deploy", "name namespace"),
        ({"shifts": rows("day name", "Mon Al", "Mon Bo")}, "book", "day name"),
        ({"visits": rows("id doctorId", "v1 d1")} | DOCTORS, "reschedule", "visitId doctorId"),
        ({"order": {"id": "o1", "status": "paid"}}, "linkOrder", "orderId"),
    ],
)
def test_a_value_that_may_be_a_new_one_is_never_sent_unseen(props, name, keys):
    assert "from" not in fields_of(props, name, keys).get(keys.split()[-1], {})


@pytest.mark.parametrize("sides", ["home away", "player1 player2", "teamA teamB"])
def test_a_winner_is_one_of_its_rows_two_sides(sides):
    props = {"matches": rows(f"id {sides}", "m1 Ajax PSV", "m2 AZ NEC")}

    winner = fields_of(props, "recordResult", "matchId winner")["winner"]

    assert winner == {"choices": "row", "among": sides.split(), "other": True}


@pytest.mark.parametrize(
    ("props", "name", "key", "schema"),
    [
        ({"options": ["EU", "US"], "allowOther": True}, "respond", "answer", TEXT),
        ({"options": ["EU", "US"]}, "vote", "answer", TEXT | {"description": "Or your own"}),
        ({"recentDestinations": ["Airport", "Home"]}, "book", "destination", TEXT),
        ({"tipOptions": [10, 15]}, "pay", "tip", WHOLE),
        ({"suggestedAmounts": [10, 25]}, "donate", "amount", WHOLE),
        ({"toppings": ["ham", "olive"]}, "order", "toppings", many(TEXT)),
        ({"branches": ["main", "dev"]}, "deleteBranch", "name", TEXT),
        ({"students": rows("name form", "Al 3b", "Bo 4a")}, "sendNote", "studentName", TEXT),
        ({"days": rows("date hours", "2027-01-04 8", "2027-01-05 7")}, "dispute", "date", TEXT),
    ],
)
def test_a_list_that_may_not_be_whole_is_offered_and_any_other_value_too(props, name, key, schema):
    field = fields_of(props, name, key, **{key: schema})[key]

    has(field, choices=f"props.{next(iter(props))}", other=True, initial=None)


def test_an_optional_id_can_be_left_out():
    schema = record("message", orderId=TEXT, message=TEXT)

    view = view_of({"orders": rows("id item", "o1 Hat", "o2 Mug")}, {"contactSupport": schema})

    has(view["actions"]["contactSupport"]["fields"]["orderId"], choices="props.orders")


def test_a_verdict_keeps_its_optional_reason():
    schema = record("action", "id", action={"enum": ["approve", "reject"]}, id=TEXT, reason=TEXT)

    view = view_of({"claims": rows("id title", "c1 Taxi")}, {"decide": schema})

    assert "reason" in view["actions"]["decide"]["also"][0].get("form", schema)["properties"]


def test_the_time_of_what_is_logged_is_asked_for():
    fields = fields_of({}, "logFeed", "timestamp side", timestamp=TEXT | {"format": "date-time"})

    assert "timestamp" not in fields


def test_a_sale_does_not_start_from_all_that_is_held():
    props = {"holdings": [{"symbol": "AAPL", "shares": 3}, {"symbol": "MSFT", "shares": 5}]}

    assert "shares" not in fields_of(props, "sell", "symbol shares", shares=WHOLE)


def test_a_winners_sides_are_kept_when_the_agent_sends_the_view_back():
    props, actions = {"teamA": "Lions", "teamB": "Bears"}, {"predict": record(winner=TEXT)}
    view = view_of(props, actions)

    assert view_of(props, actions, view=summarize_view(view, props))["actions"] == view["actions"]
