"""A form starts from what the card holds, and the card does not show that a second time."""

import pytest

from tests.e2e.card.schemas import TEXT, WHOLE, many, record
from tests.views.cards import has, view_of
from tests.views.test_guessed_values import form

ONE_TO_FIVE = WHOLE | {"minimum": 1, "maximum": 5}


def fields_of(props, name, schema, intent=""):
    return view_of(props, {name: schema}, intent=intent)["actions"][name].get("fields", {})


@pytest.mark.parametrize(
    ("name", "intent", "starts"),
    [
        ("submit", "Tomorrow's bake", True),
        ("submitPlan", "", True),
        ("submit", "Count the stock", False),
    ],
)
def test_a_list_that_is_handed_in_starts_from_its_rows(name, intent, starts):
    loaves = [{"sku": sku, "name": sku.title(), "quantity": 6} for sku in ("rye", "bap")]
    schema = form(lines=many(form("sku", quantity=WHOLE)))

    action = view_of({"loaves": loaves}, {name: schema}, intent=intent)["actions"][name]

    entry = {"sku": "rye"} | ({"quantity": 6} if starts else {})
    assert action["form"]["properties"]["lines"]["default"][0] == entry


@pytest.mark.parametrize(
    ("name", "key", "how"),
    [
        ("approve", "invoiceNumber", "from"),
        ("dispute", "invoiceNumber", "from"),
        ("correct", "invoiceNumber", "initial"),
        ("approve", "accountNumber", "initial"),
    ],
)
def test_the_number_of_what_the_card_is_about_is_sent_unless_it_may_be_changed(name, key, how):
    found = fields_of({key: "N-2291"}, name, form(key), "An invoice from Northwind")

    assert found == {key: {how: f"props.{key}"}}


@pytest.mark.parametrize(
    ("held", "name", "wanted", "starts"),
    [
        ("rxId", "cancel", "prescriptionId", True),
        ("transactionId", "flag", "txId", True),
        ("appointmentId", "cancel", "apptId", True),
        ("customerId", "cancel", "orderId", False),
        ("userId", "cancel", "orderId", False),
        ("rxId", "switch", "prescriptionId", False),
    ],
)
def test_an_id_under_an_abbreviation_is_shown_in_the_box_and_never_sent_unseen(
    held, name, wanted, starts
):
    found = fields_of({held: "A-5530"}, name, form(wanted))

    assert found == ({wanted: {"initial": f"props.{held}"}} if starts else {})


@pytest.mark.parametrize(("held", "starts"), [(4, True), (4.0, True), (4.5, False)])
def test_whole_stars_never_start_from_a_fraction(held, starts):
    hotels = [{"id": "h1", "name": "Seaside", "rating": held}]

    on_card = fields_of({"rating": held}, "rate", form(rating=ONE_TO_FIVE))
    on_row = fields_of({"hotels": hotels}, "rate", form("hotelId", rating=ONE_TO_FIVE))

    assert ["initial" in one.get("rating", {}) for one in (on_card, on_row)] == [starts, starts]


@pytest.mark.parametrize(
    ("name", "state"), [("deliver", "delivered"), ("ship", "shipped"), ("receive", "received")]
)
def test_an_action_is_not_offered_on_rows_that_have_had_it(name, state):
    orders = [{"id": "o1", "name": "Lamp", "status": "open"}]

    action = view_of({"orders": orders}, {name: form("orderId")})["actions"][name]

    assert action["unless"] == {"status": [state]}


def test_the_next_page_is_asked_for_with_the_cards_cursor():
    found = fields_of({"nextCursor": "c2"}, "loadMore", form("cursor"))

    assert found == {"cursor": {"from": "props.nextCursor"}}


@pytest.mark.parametrize(
    ("intent", "said", "controls"),
    [
        ("Rate your stay with stars", {}, ["stars", None]),
        ("", {"description": "1 to 5 stars"}, ["stars", None]),
        ("How bad is the pain?", {}, [None, None]),
    ],
)
def test_stars_are_drawn_where_they_are_asked_for(intent, said, controls):
    schema = record(overall=ONE_TO_FIVE | said, nights=ONE_TO_FIVE)

    action = view_of({}, {"submit": schema}, intent=intent)["actions"]["submit"]

    parts = action.get("form", schema)["properties"].values()
    assert [one.get("x-control") for one in parts] == controls


@pytest.mark.parametrize(
    ("hints", "shown"), [({}, {"as": "hidden"}), ({"sql": "code"}, {"as": "code", "inForm": True})]
)
def test_a_program_is_shown_only_in_the_box_that_edits_it(hints, shown):
    view = view_of({"sql": "SELECT 1"}, {"run": form("sql")}, view={"props": hints})

    assert view["props"]["sql"] == shown
    has(view["actions"]["run"], keep=True, fields={"sql": {"initial": "props.sql"}})


def test_statements_that_are_hinted_as_a_list_are_listed_by_the_form_alone():
    props = {"statements": [{"id": "q1", "text": "I sleep well."}]}
    schema = record(answers={"type": "object", "additionalProperties": TEXT})

    view = view_of(props, {"submit": schema}, view={"props": {"statements": "list"}})

    has(view["props"]["statements"], inForm=True)


@pytest.mark.parametrize(
    ("name", "prop", "starts"),
    [
        ("comment", "proposedText", False),
        ("comment", "draftText", True),
        ("edit", "proposedText", True),
    ],
)
def test_a_remark_does_not_start_as_a_copy_of_what_it_is_about(name, prop, starts):
    fields = fields_of({prop: "Pay within ten days."}, name, form("text"))

    assert ("initial" in fields.get("text", {})) is starts


@pytest.mark.parametrize(("name", "start"), [("counter", None), ("update", "props.loan.amount")])
def test_a_counter_offer_starts_from_its_own_default(name, start):
    loan = {"amount": 900, "months": 12, "rate": 5}
    schema = form(amount=WHOLE | {"default": 700}, months=WHOLE, rate=WHOLE)

    fields = fields_of({"loan": loan}, name, schema)

    assert fields.get("amount", {}).get("initial") == start
    assert fields["months"]["initial"] == "props.loan.months"


def test_a_setpoint_does_not_start_from_a_reading():
    rooms = [{"id": key, "name": key, "temp": 17, "co2Setpoint": 800} for key in ("r1", "r2")]
    change = record("roomId", roomId=TEXT, temp=WHOLE, co2Setpoint=WHOLE)

    fields = view_of({"rooms": rooms}, {"setSetpoints": change})["actions"]["setSetpoints"][
        "fields"
    ]

    assert fields["co2Setpoint"] == {"initial": "row.co2Setpoint"}
    assert "initial" not in fields.get("temp", {})


SPEECHES = [
    {"id": name, "title": name.title(), "text": f"The {name} opening goes on for a while. " * 4}
    for name in ("warm", "dry")
]


@pytest.mark.parametrize(
    ("name", "label", "key", "starts"),
    [
        ("useOpening", "Use", "text", True),
        ("go", "Edit and send", "text", True),
        ("finish", "Finish", "editedText", True),
        ("publish", "Publish", "body", True),
        ("answer", "Answer", "text", False),
        ("reject", "Reject", "reason", False),
        ("reply", "Edit a reply", "text", False),
    ],
)
def test_words_that_are_taken_up_start_from_the_row(name, label, key, starts):
    schema = record("id", key, id=TEXT, **{key: TEXT | {"maxLength": 2000}})

    found = fields_of({"openings": SPEECHES}, name, {"label": label, "schema": schema})

    assert found.get(key) == ({"initial": "row.text"} if starts else None)


def test_a_text_starts_from_its_draft_in_the_row():
    photos = [{"id": one, "place": one, "draftCaption": f"At {one}"} for one in ("a", "b")]

    found = fields_of({"photos": photos}, "post", form("photoId", "caption"))

    assert found["caption"] == {"initial": "row.draftCaption"}


MENU = [{"code": one, "name": one.title(), "price": 2.5, "quantity": 4} for one in ("bun", "pie")]


@pytest.mark.parametrize("name", ["submitReturn", "charge"])
def test_counts_of_some_rows_start_with_no_entry_that_would_have_to_be_removed(name):
    schema = form(lines=many(form("code", quantity=WHOLE)))

    action = view_of({"menu": MENU}, {name: schema})["actions"][name]

    assert "default" not in action["form"]["properties"]["lines"]


@pytest.mark.parametrize(("total", "start"), [(20, 4), (0, None)])
def test_an_order_whose_total_is_on_the_card_starts_from_its_rows(total, start):
    quantities = {"type": "object", "additionalProperties": WHOLE}
    actions = {"submitOrder": form(quantities=quantities)}

    action = view_of({"titles": MENU, "orderTotal": total}, actions)["actions"]["submitOrder"]

    assert action["form"]["properties"]["quantities"]["properties"]["bun"].get("default") == start


def test_some_columns_of_a_list_are_changed_on_its_rows():
    plan = [{"route": one, "km": 58, "salt": 20.5} for one in ("Moor", "Town")]
    schema = form(plan=many(form("route", salt={"type": "number"})))

    view = view_of({"plan": plan}, {"issue": schema}, view={"props": {"plan": "table"}})

    entries = view["actions"]["issue"]["form"]["properties"]["plan"]
    assert (entries["default"][0], entries["x-rows"]["on"]) == (
        {"route": "Moor", "salt": 20.5},
        "plan",
    )


@pytest.mark.parametrize(
    ("row", "start"),
    [({"onHand": 1, "quantity": 4}, 4), ({"suggestedQty": 3}, 3), ({"quantity": 90}, None)],
)
def test_an_order_starts_from_the_quantities_that_its_rows_propose(row, start):
    items = [{"sku": one, "name": one.title()} | row for one in ("cod", "eel")]
    actions = {"placeOrder": form(items=many(form("sku", quantity=WHOLE)))}

    entries = view_of({"items": items}, actions)["actions"]["placeOrder"]["form"]["properties"][
        "items"
    ]

    assert entries.get("default", [{}])[0].get("quantity") == start


def test_the_value_of_a_setting_is_none_of_the_cards_choices():
    props = {"choices": [{"id": "c1", "text": "Relight"}, {"id": "c2", "text": "Leave"}]}

    assert fields_of(props, "setVariable", form(name={"enum": ["oil", "tide"]}, value=TEXT)) == {}


@pytest.mark.parametrize(("name", "how"), [("sendMessage", "initial"), ("approve", "from")])
def test_a_draft_is_not_sent_unread(name, how):
    view = {"actions": {name: {"fields": {"body": "props.draft.body"}}}}

    made = view_of({"draft": {"body": "Dear member"}}, {name: form("body")}, view=view)

    assert made["actions"][name]["fields"]["body"] == {how: "props.draft.body"}
