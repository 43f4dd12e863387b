"""Where each action goes, and which of its values the card may fill in."""

import pytest

from tests.e2e.card.schemas import FLAG, NUMBER, TEXT, WHOLE, many, record
from tests.views.cards import has, made, view_of

MOMENT = TEXT | {"format": "date-time"}
TASKS = {"tasks": [{"id": "t1", "title": "Plan", "status": "todo"}]}
TODOS = {"todos": [{"id": "t1", "text": "Milk", "done": False}]}
MEMBERS = {"members": [{"name": "Al", "email": "al@example.com"}]}


def action_of(props, name, schema, **options):
    return view_of(props, {name: schema}, **options)["actions"][name]


def sources(action):
    fields = action.get("fields", {}).items()
    return {
        path: field.get("from", field.get("value"))
        for path, field in fields
        if {"from", "value"} & {*field}
    }


@pytest.mark.parametrize(
    ("props", "name", "field", "source"),
    [
        (TASKS, "close", "id", "row.id"),
        (TASKS, "close", "taskId", "row.id"),
        (TASKS, "close", "item_id", "row.id"),
        ({"items": TASKS["tasks"]}, "close_task", "task_id", "row.id"),
        ({"pending": [{"id": "req_1", "what": "A"}]}, "approve", "request_id", "row.id"),
        ({"products": [{"sku": "A", "name": "Mug"}]}, "add_to_cart", "product_id", "row.sku"),
        ({"stocks": [{"symbol": "A", "name": "Ace"}]}, "buy", "symbol", "row.symbol"),
        (MEMBERS, "remove", "email", "row.email"),
        ({"expense": {"id": "e7", "what": "Taxi"}}, "approve", "expenseId", "props.expense.id"),
        ({"order_id": 7, "lines": TASKS["tasks"]}, "approve", "order_id", "props.order_id"),
    ],
)
def test_a_value_is_filled_in_where_there_is_no_other_reading(props, name, field, source):
    assert sources(action_of(props, name, record(field, **{field: {}}))) == {field: source}


@pytest.mark.parametrize(
    ("props", "name", "field"),
    [
        ({"orders": [{"number": 1, "customer_id": 9, "item": "Mug"}]}, "refund", "order_id"),
        ({"invoices": [{"id": 1, "client": "Ace"}]}, "register", "tax_id"),
        (MEMBERS, "subscribe", "email"),
        (MEMBERS, "add_member", "email"),
        (TASKS, "move", "project_id"),
        (TASKS | {"notes": [{"id": "n1", "text": "A"}]}, "delete", "id"),
        ({"expense": {"id": "e7", "what": "Taxi"}}, "forward", "managerId"),
    ],
)
def test_where_there_is_another_reading_the_person_sees_the_field(props, name, field):
    action = action_of(props, name, record(field, **{field: {}}))

    assert action["as"] in ("form", "button")
    assert sources(action) == {}


def test_likely_rows_are_offered_and_another_value_can_be_typed():
    orders = {"orders": [{"number": 1, "customer_id": 9, "item": "Mug"}]}

    field = action_of(orders, "refund", record("order_id", order_id=WHOLE))["fields"]["order_id"]

    assert field == {"choices": "props.orders", "id": "number", "title": "item", "other": True}


def test_the_view_can_say_which_field_of_a_row_is_meant():
    orders = {"orders": [{"number": 1, "customer_id": 9, "item": "Mug"}]}
    view = {"actions": {"refund": {"fields": {"order_id": "row.number"}}}}

    action = action_of(orders, "refund", record("order_id", order_id=WHOLE), view=view)

    has(action, **{"as": "row"}, on="orders", fields={"order_id": {"from": "row.number"}})


def test_an_id_that_must_be_typed_is_warned_of_with_how_to_mend_it():
    [warning] = made({"title": "A"}, {"refund": record("order_id", order_id=TEXT)}).warnings

    assert (warning.code, warning.path) == (
        "VIEW_UNFINISHABLE",
        "view.actions.refund.fields.order_id",
    )
    assert '"row.FIELD"' in warning.message


@pytest.mark.parametrize(
    ("props", "name", "schema", "expected"),
    [
        (
            TASKS | {"columns": ["todo", "done"]},
            "move",
            record(taskId=TEXT, fromColumn=TEXT, toColumn=TEXT, position=WHOLE),
            {
                "taskId": "row.id",
                "fromColumn": "before.status",
                "toColumn": "row.status",
                "position": "index",
            },
        ),
        (
            TODOS,
            "set_done",
            record(id=TEXT, completed=FLAG),
            {"id": "row.id", "completed": "row.done"},
        ),
        (TODOS, "toggle", record(id=TEXT), {"id": "row.id"}),
        (
            {"meetings": [{"id": 1, "title": "A", "start": "2031-03-04T12:00:00Z"}]},
            "reschedule",
            record(meetingId=WHOLE, newStart=MOMENT),
            {"meetingId": "row.id", "newStart": "row.start"},
        ),
        (
            {"pins": [{"id": 1, "name": "A", "lat": 1.5, "lng": 2.5}]},
            "move",
            record(id=WHOLE, latitude=NUMBER, longitude=NUMBER),
            {"id": "row.id", "latitude": "row.lat", "longitude": "row.lng"},
        ),
    ],
)
def test_a_move_or_a_tick_sends_the_action_that_takes_its_new_value(props, name, schema, expected):
    action = action_of(props, name, schema)

    assert (action["as"], sources(action)) == ("change", expected)


def test_nobody_types_a_coordinate_or_the_present_time():
    schema = record(note=TEXT, place=record(lat=NUMBER, lng=NUMBER), timestamp=MOMENT)

    action = action_of({}, "report", schema)

    assert action["as"] == "pick"
    assert sources(action) == {"timestamp": "now", "place.lat": "pick.lat", "place.lng": "pick.lng"}


def test_with_no_schema_the_form_comes_from_the_example_whose_values_are_only_hints():
    example = {"name": "Ada", "guests": 2, "day": "2031-03-04", "terrace": True}

    form = action_of({}, "book", {"example": example})["form"]

    assert form["properties"] == {
        "name": {"type": "string", "examples": ["Ada"]},
        "guests": {"type": "number", "examples": [2]},
        "day": {"type": "string", "format": "date"},
        "terrace": {"type": "boolean"},
    }


def test_choices_and_starting_values_come_from_the_props():
    props = {"product": {"name": "Mug", "sizes": ["S", "M"]}, "defaultQuantity": 2}

    fields = action_of(props, "buy", record(size=TEXT, quantity=WHOLE))["fields"]

    assert fields == {
        "size": {"choices": "props.product.sizes"},
        "quantity": {"initial": "props.defaultQuantity"},
    }


@pytest.mark.parametrize(
    "entry",
    [
        record(
            "action",
            action={"enum": ["add", "toggle", "delete"]},
            payload=record(id=TEXT, text=TEXT),
        ),
        {
            "description": "The action is 'add', 'toggle' or 'delete'.",
            "example": {"action": "toggle", "payload": {"id": "t9", "text": "Bread"}},
        },
        {
            "oneOf": [
                record(
                    "action", "payload", action={"const": verb}, payload=record(key, **{key: TEXT})
                )
                for verb, key in (("add", "text"), ("toggle", "id"), ("delete", "id"))
            ]
        },
    ],
)
def test_an_action_that_carries_a_verb_gets_a_control_for_each_verb(entry):
    first = action_of(TODOS, "todoAction", entry)

    assert [(way["as"], sources(way)) for way in (first, *first["also"])] == [
        ("form", {"action": "add"}),
        ("change", {"action": "toggle", "payload.id": "row.id"}),
        ("row", {"action": "delete", "payload.id": "row.id"}),
    ]


def test_answers_beside_questions_asks_each_question():
    questions = [
        {"id": "q1", "text": "Tea?", "options": ["Yes", "No"]},
        {"id": "q2", "text": "Why?"},
    ]
    schema = record(answers={"type": "object", "additionalProperties": TEXT})

    view = view_of({"questions": questions}, {"submit": schema})

    asked = view["actions"]["submit"]["form"]["properties"]["answers"]["properties"]
    assert [(key, field["title"]) for key, field in asked.items()] == [
        ("q1", "Tea?"),
        ("q2", "Why?"),
    ]
    assert view["props"]["questions"] == {"as": "hidden"}


def test_a_control_is_chosen_from_a_fields_name_on_the_server():
    five = WHOLE | {"minimum": 1, "maximum": 5}
    schema = record(comment=TEXT, rating=five, quantity=five, stars=WHOLE, tags=many(TEXT))

    fields = action_of({}, "send", schema)["form"]["properties"]

    assert [field.get("x-control") for field in fields.values()] == [
        "textarea",
        "stars",
        "counter",
        None,
        None,
    ]


def test_the_order_of_an_examples_keys_changes_nothing():
    move = {"example": {"status": "done", "taskId": "t9"}}

    action = action_of(TASKS | {"columns": ["todo", "done"]}, "move", move)

    assert sources(action) == {"status": "row.status", "taskId": "row.id"}


@pytest.mark.parametrize("key", ["number", "orderNumber"])
def test_the_number_of_the_one_record_on_the_card_starts_its_field(key):
    props = {"order": {key: "A7", "item": "Mug"}}
    schema = record("orderNumber", orderNumber=TEXT)

    fields = action_of(props, "refund", schema)["fields"]

    assert fields == {"orderNumber": {"initial": f"props.order.{key}"}}
    assert "fields" not in action_of(props, "track", schema)


@pytest.mark.parametrize(("first", "shown_as"), [("acceptOffer", "button"), ("skip", "form")])
def test_a_form_after_an_approval_stays_closed(first, shown_as):
    view = view_of({}, {first: record(), "counter": record("terms", terms=TEXT)})

    assert view["actions"]["counter"]["as"] == shown_as


@pytest.mark.parametrize(
    ("props", "name", "key", "source"),
    [
        ({"claim": {"reference": "C/1"}}, "decide", "reference", "props.claim.reference"),
        ({"claim": {"reference": "C/1"}}, "create", "reference", None),
        ({"orderNumber": "A-1"}, "send", "orderNumber", "props.orderNumber"),
        ({"orderNumber": "A-1"}, "create", "orderNumber", None),
        ({"student": {"id": "S-1"}}, "approve", "studentId", "props.student.id"),
        ({"student": {"id": "S-1"}}, "register", "studentId", None),
        ({"previousBuild": "b7"}, "revert", "toBuild", "props.previousBuild"),
        ({"previousBuild": "b7"}, "deploy", "toBuild", None),
    ],
)
def test_a_code_that_the_card_holds_starts_its_field(props, name, key, source):
    action = view_of(props, {name: record(key, **{key: TEXT})})["actions"][name]

    assert action.get("fields", {}).get(key) == (source and {"initial": source})


@pytest.mark.parametrize(
    ("name", "more", "source"),
    [
        ("setRole", {}, "props.user.id"),
        ("setOwner", {}, None),
        ("assign", {}, None),
        ("set", {"project": {"id": "p1"}}, None),
    ],
)
def test_a_setting_of_the_one_person_on_the_card_takes_their_id(name, more, source):
    props = {"user": {"id": "u1", "name": "Al"}} | more

    action = view_of(props, {name: record("userId", userId=TEXT, role=TEXT)})["actions"][name]

    assert action.get("fields", {}).get("userId", {}).get("from") == source


@pytest.mark.parametrize(("key", "shown_as"), [("reason", "form"), ("text", "search")])
def test_a_query_with_a_reason_is_no_search(key, shown_as):
    has(view_of({}, {"query": record(key, **{key: TEXT})})["actions"]["query"], **{"as": shown_as})


def test_a_bare_id_with_a_flag_is_about_the_list_that_has_the_flag():
    props = {"songs": [{"id": "s1", "title": "Tide", "live": False}], **TODOS}

    view = view_of(props, {"toggle": record("id", "done", id=TEXT, done=FLAG)})

    has(view["actions"]["toggle"], **{"as": "change"}, on="todos")
    assert view["props"]["songs"]["as"] == "table"


def test_a_bare_id_with_a_text_is_not_taken_from_the_list_that_has_texts():
    view = view_of(TASKS | TODOS, {"reply": record("id", "text", id=TEXT, text=TEXT)})

    assert "on" not in view["actions"]["reply"]


@pytest.mark.parametrize("approval", ["authorise", "signOff"])
def test_the_form_that_sends_work_back_does_not_outrank_its_approval(approval):
    reason = {"type": "object", "properties": {"reason": {"type": "string"}}}
    actions = {approval: {"type": "object", "properties": {}}, "returnToAuthor": reason}

    assert view_of({"pension": 24_000}, actions)["actions"]["returnToAuthor"]["as"] == "button"


def test_what_is_added_to_a_basket_is_taken_from_the_other_list():
    roses = [{"sku": "RS-1", "name": "Peace"}, {"sku": "RS-2", "name": "Iceberg"}]
    add = record("sku", "bundles", sku=TEXT, bundles=WHOLE)

    view = view_of({"roses": roses, "basket": [roses[0] | {"bundles": 2}]}, {"addToOrder": add})

    has(view["actions"]["addToOrder"], **{"as": "row", "on": "roses"})
