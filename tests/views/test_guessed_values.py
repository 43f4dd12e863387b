"""A guess may choose how something looks, never what is sent."""

import pytest

from tests.e2e.card.schemas import FLAG, NUMBER, TEXT, WHOLE, many, record
from tests.views.cards import has, made, view_of
from tests.views.test_actions import MEMBERS, MOMENT, TASKS, TODOS, action_of, sources

SECRET = TEXT | {"format": "password"}
ROWS = [{"id": "r1", "name": "A"}, {"id": "r2", "name": "B"}]
BOARD = TASKS | {"columns": ["todo", "done"]}
CHAT = {"messages": [{"id": "m1", "role": "user", "content": "Hi"}]}
ORDER = {"order": {"id": "o1", "items": ROWS}}
ACCOUNT = {"account": {"id": "a1", "name": "Main"}}
MEETINGS = {"meetings": [{"id": "m1", "title": "A", "start": "2031-03-04T12:00:00Z"}]}
PLACES = {"places": [{"id": "p1", "name": "A", "lat": 1.5, "lng": 2.5}]}
BY_CUSTOMER = {"orders": [{"customer_id": "c1", "number": 1, "item": "Mug"}]}


def form(*names, **typed):
    fields = dict.fromkeys(names, TEXT) | typed
    return record(*fields, **fields)


@pytest.mark.parametrize(
    ("props", "name", "schema", "expected"),
    [
        # A new id is made only for something new.
        ({"invoices": ROWS}, "sendInvoice", form("invoiceId"), {"invoiceId": "row.id"}),
        ({"posts": ROWS}, "likePost", form("postId"), {"postId": "row.id"}),
        ({"products": ROWS}, "addProduct", form("productId"), {"productId": "row.id"}),
        ({}, "addDevice", form("deviceId", "name"), {}),
        ({"tickets": ROWS}, "createComment", form("id", "text"), {}),
        (TASKS, "addTask", form("taskId", "title"), {"taskId": "uuid"}),
        (CHAT, "sendMessage", form("id", "content"), {"id": "uuid"}),
        # Another thing's id is not the row's own.
        (BY_CUSTOMER, "refund", form("order_id"), {}),
        (BY_CUSTOMER, "refund", form("id"), {}),
        (BY_CUSTOMER, "call", form("customer_id"), {"customer_id": "row.customer_id"}),
        # An id among the props may be the one that is to be replaced.
        (ACCOUNT, "transfer", form("from_account_id", "to_account_id"), {}),
        ({"members": ROWS, "currentUser": ROWS[0]}, "removeMember", form("userId"), {}),
        ({"current_plan_id": "p1"}, "changePlan", form("new_plan_id"), {}),
        ({"plan": ROWS[0]}, "changePlan", form("plan_id"), {}),
        (
            {"ticket": {"id": "t1", "assignee_id": "u1"}},
            "reassign",
            form("ticket_id", "assignee_id"),
            {"ticket_id": "props.ticket.id"},
        ),
        ({"order": BY_CUSTOMER["orders"][0]}, "refund", form("id"), {}),
        # A version is chosen, unless it guards against a stale edit.
        ({"version": "1.4"}, "rollback", form(version={"enum": ["1.2", "1.3"]}), {}),
        ({"version": "1.4"}, "deploy", form("version", "region"), {}),
        ({"version": 4}, "save", form("text", version=WHOLE), {"version": "props.version"}),
        # A row's other ids may be what the action sets.
        (
            {"orders": [{"id": "a", "title": "Mug", "tracking_id": None, "owner_id": "u1"}]},
            "ship",
            form("order_id", "tracking_id", "owner_id"),
            {"order_id": "row.id"},
        ),
        # An action that names something else is not about the only list.
        (ORDER, "cancelOrder", form("id"), {"id": "props.order.id"}),
        ({"patient": {"name": "A"}, "doses": ROWS}, "dischargePatient", form("id"), {}),
        (BOARD, "deleteColumn", form("id"), {}),
        ({"orders": [ORDER["order"] | {"to": "Al", "by": "Bo"}]}, "refund", form("itemId"), {}),
        ({"columns": [ROWS[0] | {"cards": ROWS}]}, "renameColumn", form("columnId", "name"), {}),
        ({"videoUrl": "https://example.com/a.mp4"}, "comment", form("text", timestamp=NUMBER), {}),
        ({}, "restoreTo", form(timestamp=MOMENT), {}),
        # A code belongs to a row only if its name or the action's says so.
        ({"languages": [{"code": "en", "name": "English"}]}, "redeem", form("code"), {}),
        ({"cart": [{"sku": "A", "name": "Mug"}]}, "addItem", form("sku"), {}),
        (MEMBERS, "send", form("email"), {}),
        ({"waiting": [{"mrn": "A104", "age": 3}]}, "callIn", form("mrn"), {"mrn": "row.mrn"}),
        ({"weather": [{"city": "Oslo", "high": 3}]}, "forecast", form("city"), {}),
        ({"bands": [{"salary": 30000, "tax": 3}]}, "estimate", form(salary=WHOLE), {}),
        ({"visits": [{"when": "9am", "who": "A"}]}, "record_visit", form("when"), {}),
        (
            {"seats": [{"code": "C7", "row": "C"}]},
            "hold",
            form(seatCodes=many(TEXT)),
            {"seatCodes": "row.code"},
        ),
        (
            {"rooms": [{"room": "201", "status": "dirty"}]},
            "set_status",
            form("room", "status"),
            {"room": "row.room"},
        ),
    ],
)
def test_the_card_fills_in_only_what_has_no_other_reading(props, name, schema, expected):
    assert sources(action_of(props, name, schema)) == expected


@pytest.mark.parametrize(
    ("props", "name", "schema"),
    [
        (CHAT, "reply", form("message")),
        ({"comments": CHAT["messages"]}, "approve", form("comment")),
        ({"notes": ROWS}, "rejectOrder", form("note")),
        ({"bids": [10, 20]}, "placeBid", form(bid=NUMBER)),
        ({"research": [{"finding": "Sold", "source": "A"}]}, "addFinding", form("finding")),
        ({"tags": ["red"]}, "renameTag", form("newTag")),
    ],
)
def test_new_words_and_numbers_are_typed_whatever_the_card_lists(props, name, schema):
    assert "fields" not in action_of(props, name, schema)


def test_a_list_that_may_be_a_history_is_offered_but_traps_nobody():
    view = view_of({"guesses": ["apple"]}, {"submitGuess": form("guess")})

    assert view["actions"]["submitGuess"]["fields"] == {
        "guess": {"choices": "props.guesses", "other": True}
    }
    assert view["props"]["guesses"]["as"] == "tags"


@pytest.mark.parametrize(
    ("props", "name", "schema"),
    [
        (TODOS, "deleteCompleted", form("id")),
        (TODOS, "toggleImportant", form("id")),
        (TODOS, "checkStatus", form("id")),
        (TODOS, "setImportant", form("id", value=FLAG)),
        (BOARD, "emailTask", form("taskId", "to")),
        (BOARD, "annotate", form("taskId", "statusNote")),
        (MEETINGS, "setReminder", form("id", at=MOMENT)),
        (PLACES, "selectPlace", form("placeId", lat=NUMBER, lng=NUMBER)),
    ],
)
def test_an_action_that_only_looks_like_a_move_or_a_tick_keeps_its_button(props, name, schema):
    assert action_of(props, name, schema)["as"] == "row"


def test_a_tick_sends_one_action_each_way_and_the_others_keep_their_buttons():
    names = ("markDone", "markNotDone", "toggle")

    actions = view_of(TODOS, dict.fromkeys(names, form("id")))["actions"]

    assert [(one["as"], one.get("to")) for one in actions.values()] == [
        ("change", True),
        ("change", False),
        ("row", None),
    ]


def test_a_list_with_buttons_on_its_rows_is_drawn_by_itself():
    props = {"rooms": ROWS, "stores": PLACES["places"], "drivers": PLACES["places"]}
    actions = {"book": form("room"), "deleteRoom": form("roomId"), "call": form("driverId")}

    views = view_of(props, actions)["props"]

    assert (views["rooms"]["as"], views["drivers"].get("into")) == ("table", None)


def test_a_secret_is_neither_a_choice_nor_a_starting_value():
    props = {"codes": ["1"], "apiKey": "2"}
    schemas = {"codes": many(SECRET), "apiKey": SECRET}

    assert "fields" not in action_of(props, "save", form("code", "apiKey"), schemas=schemas)


def test_a_form_starts_from_a_prop_of_its_fields_name_if_the_field_can_hold_it():
    props = {"sql": "SELECT 1", "message": "Hi", "format": "wide"}

    fields = action_of(props, "run", form("sql", "message", format={"enum": ["csv", "xml"]}))

    assert fields["fields"] == {"sql": {"initial": "props.sql"}}


def test_a_hint_for_a_field_wins_over_a_move():
    view = {"actions": {"move": {"fields": {"status": "ask"}}}}

    action = action_of(BOARD, "move", form("id", "status"), view=view)

    assert (action["as"], sources(action)) == ("row", {"id": "row.id", "status": "ask"})


@pytest.mark.parametrize(
    "hint", [{"as": "button", "fields": {"id": "row.id"}}, {"as": "form", "on": "tasks"}]
)
def test_a_button_or_a_form_that_is_about_a_row_goes_on_the_rows(hint):
    action = action_of(TASKS, "drop", form("id"), view={"actions": {"drop": hint}})

    has(action, **{"as": "row"}, on="tasks", fields={"id": {"from": "row.id"}})


def test_a_field_whose_rows_are_hidden_is_asked_for_with_a_warning():
    view = {"props": {"tasks": "hidden"}, "actions": {"drop": {"fields": {"id": "row.id"}}}}

    result = made(TASKS, {"drop": form("id")}, view=view)

    assert sources(result.view["actions"]["drop"]) == {}
    assert [warning.path for warning in result.warnings] == ["view.actions.drop.fields.id"]


@pytest.mark.parametrize("flag", ["picked", "checked", "selected", "chosen"])
@pytest.mark.parametrize("name", ["pick", "check", "toggle"])
def test_a_flag_that_is_named_like_a_selection_is_sent_by_ticking_its_row(name, flag):
    props = {"lines": [row | {flag: False} for row in ROWS]}

    action = action_of(
        props, name, form("id", **{flag: FLAG}), view={"props": {"lines": "checklist"}}
    )

    assert (action["as"], sources(action)) == ("change", {"id": "row.id", flag: f"row.{flag}"})


@pytest.mark.parametrize(("values", "shown_as"), [((0, 1), "hidden"), ((1, 1.33), "number")])
def test_an_index_is_hidden_only_if_it_could_be_a_rows_place(values, shown_as):
    rows = [row | {"index": value} for row, value in zip(ROWS, values, strict=True)]

    assert view_of({"liquids": rows})["props"]["liquids"]["fields"]["index"]["as"] == shown_as


@pytest.mark.parametrize(
    ("name", "key", "initial"),
    [
        ("checkIn", "guestName", "props.guestName"),
        ("checkIn", "name", None),
        ("add", "guestName", None),
    ],
)
def test_a_name_starts_from_the_prop_that_says_whose_it_is(name, key, initial):
    action = action_of({key: "Al"}, name, form(key, "room"))

    assert action.get("fields", {}).get(key, {}).get("initial") == initial


@pytest.mark.parametrize(("key", "label"), [("vitaminC", "Vitamin C"), ("pH", "pH")])
def test_a_capital_that_ends_a_key_stays_in_its_label(key, label):
    assert view_of({key: 7})["props"][key]["label"] == label


@pytest.mark.parametrize(
    ("name", "key", "is_new"),
    [
        ("addStop", "stopId", True),
        ("addStop", "newStopId", True),
        ("createBusStop", "busStopId", True),
        ("addStop", "afterStopId", False),
        ("createStop", "parentStopId", False),
        ("createStopNote", "stopId", False),
        ("createNoteForStop", "stopId", False),
    ],
)
def test_no_id_is_made_up_for_a_row_that_is_there(name, key, is_new):
    view = view_of({"stops": ROWS}, {name: form("name", key)})["actions"][name]

    assert (view["fields"][key].get("from") == "uuid") == is_new


@pytest.mark.parametrize(
    ("name", "flag", "control"),
    [
        ("pin", "pinned", "switch"),
        ("mute", "isMuted", "switch"),
        ("markAsPaid", "paid", "switch"),
        ("refund", "refundShipping", None),
        ("markShipped", "insured", None),
    ],
)
def test_an_action_that_is_named_after_its_flag_is_a_switch(name, flag, control):
    props = {"orders": [row | {flag: False} for row in ROWS]}
    actions = {name: form("id", **{flag: FLAG})}
    view = view_of(props, actions, view={"props": {"orders": "table"}})["actions"][name]

    assert view.get("form", actions[name])["properties"][flag].get("x-control") == control
