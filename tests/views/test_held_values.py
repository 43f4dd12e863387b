"""Nobody types a key that the card holds, wherever it lies."""

import pytest

from tests.e2e.card.schemas import FLAG, TEXT, WHOLE, many, record
from tests.views.cards import has, view_of
from tests.views.test_actions import action_of, sources
from tests.views.test_guessed_values import ROWS, SECRET, form

NINE = "2031-03-04T09:00:00Z"
GUESTS = {"guests": ROWS}
ROOMS = {"freeRooms": [{"number": "204", "type": "Twin"}, {"number": "205", "type": "King"}]}
LINES = [{"lineNo": 1, "description": "Bolt"}, {"lineNo": 2, "description": "Nut"}]
ORDERS = {"orders": [row | {"vendor": "V", "lines": LINES} for row in ROWS]}
DISHES = [{"dishId": "d1", "name": "Soup"}]
KITCHEN = {"tickets": [{"id": 1, "table": "T4", "server": "Jo", "dishes": DISHES}]}
PLAYERS = {"players": [{"shirt": 7, "name": "A"}, {"shirt": 9, "name": "B"}]}


@pytest.mark.parametrize(
    ("props", "name", "schema", "offered"),
    [
        (
            GUESTS | ROOMS,
            "lodge",
            form("guestId", "roomNumber"),
            {"choices": "props.freeRooms", "id": "number", "title": "number"},
        ),
        (
            GUESTS | {"next": {"job_no": "J-55"}},
            "assign",
            form("guestId", "job_no"),
            {"choices": "props.next", "id": "job_no", "title": "job_no"},
        ),
        (
            ORDERS,
            "receive",
            form("orderId", lineNo=WHOLE),
            {"choices": "row.lines", "id": "lineNo", "title": "description"},
        ),
        (
            KITCHEN,
            "soldOut",
            form("dishId"),
            {"choices": "props.tickets", "within": "dishes", "id": "dishId", "title": "name"},
        ),
        (
            PLAYERS,
            "rest",
            form("why", shirt=WHOLE),
            {"choices": "props.players", "id": "shirt", "title": "name"},
        ),
    ],
)
def test_a_key_that_the_card_holds_is_offered_and_another_can_be_typed(
    props, name, schema, offered
):
    *_, field = action_of(props, name, schema)["fields"].values()

    assert field == offered | {"other": True}


@pytest.mark.parametrize(
    ("props", "name", "schema", "schemas"),
    [
        (ROOMS, "addRoom", form("roomNumber"), {}),
        ({"events": [{"minute": 3, "who": "A"}]}, "addGoal", form(minute=WHOLE), {}),
        ({"bands": [{"salary": 30000, "tax": 3}]}, "estimate", form(salary=WHOLE), {}),
        ({"lock": {"pinCode": "A1"}}, "pick", form("pinCode"), {"lock": form(pinCode=SECRET)}),
    ],
)
def test_a_new_key_an_amount_and_a_secret_are_typed(props, name, schema, schemas):
    assert "fields" not in action_of(props, name, schema, schemas=schemas)


def test_a_form_starts_from_the_code_of_the_one_thing_on_the_card():
    action = action_of({"cow": {"earTag": "UK 7041"}}, "dryOff", form("earTag"))

    assert action["fields"] == {"earTag": {"initial": "props.cow.earTag"}}


def test_those_who_are_available_are_offered_before_those_whom_the_row_has():
    props = {"shifts": [ROWS[0] | {"helpers": ["Al"]}], "availableHelpers": ["Bo"]}

    action = action_of(props, "assign", form("shiftId", "helper"))

    assert action["fields"]["helper"] == {"choices": "props.availableHelpers"}


@pytest.mark.parametrize(("column", "key"), [("sku", "skus"), ("wbs", "wbs")])
def test_a_key_that_ends_in_s_names_its_rows(column, key):
    props = {"lines": [{column: "1.1", "name": "A"}]}

    assert sources(action_of(props, "drop", form(**{key: many(TEXT)}))) == {key: f"row.{column}"}


def test_rows_are_offered_by_their_title_and_not_by_their_key():
    action = action_of({"filings": [{"key": "k1", "title": "Reply"}]}, "seekTime", form("key"))

    has(action["fields"]["key"], id="key", title="title")


def test_a_rows_own_choices_stay_in_sight():
    props = {"tutors": [row | {"freeSlots": ["16:10"]} for row in ROWS]}

    view = view_of(props, {"book": form("tutorId", "slot")})

    assert view["actions"]["book"]["fields"]["slot"] == {"choices": "row.freeSlots"}
    assert view["props"]["tutors"]["fields"]["freeSlots"]["as"] == "tags"


@pytest.mark.parametrize(("row", "column"), [({}, "id"), ({"studentId": "S1"}, "studentId")])
def test_an_id_that_people_quote_still_names_its_row(row, column):
    props = {"students": [ROWS[0] | row]}

    assert sources(action_of(props, "excuse", form("studentId"))) == {"studentId": f"row.{column}"}


@pytest.mark.parametrize(
    ("name", "start"), [("update", {"quantity": 6}), ("giveBack", {}), ("adjust", {})]
)
def test_entries_for_some_columns_name_their_rows_and_only_an_edit_starts_filled(name, start):
    props = {"lines": [row | {"quantity": 6, "price": 1.5} for row in ROWS]}

    view = view_of(props, {name: form(lines=many(form("id", quantity=WHOLE)))})

    lines = view["actions"][name]["form"]["properties"]["lines"]
    assert lines.get("default", []) == [start | {"id": one} for one in ("r1", "r2") if start]
    assert lines["items"]["properties"]["id"]["anyOf"][0]["title"].startswith("A")
    assert view["props"]["lines"]["as"] == "table"


@pytest.mark.parametrize(("name", "initial"), [("send", "props.clientEmail"), ("invite", None)])
def test_sending_starts_from_the_only_address_on_the_card(name, initial):
    action = action_of({"clientEmail": "al@example.com"}, name, form("email"))

    assert action.get("fields", {}).get("email", {}).get("initial") == initial


def test_a_flag_that_an_action_is_named_after_is_ticked():
    props = {"doses": [row | {"given": False} for row in ROWS]}

    action = action_of(props, "markGiven", form("doseId", "by", given=FLAG))

    assert (action["as"], sources(action)) == ("change", {"doseId": "row.id", "given": "row.given"})


def test_an_edit_starts_from_no_secret_and_no_value_that_its_field_forbids():
    users = [row | {"codes": ["hunter"], "role": "owner"} for row in ROWS]
    entry = form("id", codes=many(TEXT), role={"enum": ["a", "b"]})
    schemas = {"users": many(form("id", "name", "role", codes=many(SECRET)))}

    action = action_of({"users": users}, "update", form(changes=many(entry)), schemas=schemas)

    assert action["form"]["properties"]["changes"]["default"] == [{"id": "r1"}, {"id": "r2"}]


def test_a_time_is_picked_from_the_times_that_are_listed_for_it():
    slot = TEXT | {"format": "date-time"}

    action = action_of(
        {"slots": [NINE]}, "book", form(slot=slot), view={"props": {"slots": "tags"}}
    )

    assert action["fields"]["slot"]["choices"] == "props.slots"


@pytest.mark.parametrize(
    ("name", "drawn"), [("slots", "row"), ("availableSlots", "row"), ("bookedSlots", "pick")]
)
def test_each_free_time_on_a_calendar_has_a_button_that_sends_it(name, drawn):
    schema = record("slot", slot=TEXT | {"format": "date-time"}, phone=TEXT)

    action = action_of({name: [NINE]}, "book", schema)

    has(action, **{"as": drawn, "on": name})
    assert sources(action).get("slot") == ("row.value" if drawn == "row" else None)


def test_a_winner_is_one_of_the_rows_that_were_voted_for():
    view = view_of({"options": ROWS}, {"vote": form("optionId"), "close": form("winnerId")})

    has(view["actions"]["close"]["fields"]["winnerId"], choices="props.options", title="name")


def test_rows_known_by_a_number_are_selected_and_moved_to_a_column_that_is_still_empty():
    props = {"rooms": [{"number": 101, "state": "dirty"}]}
    actions = {
        "setState": form(room=WHOLE, state={"enum": ["dirty", "clean"]}),
        "assign": form("cleaner", rooms=many(WHOLE)),
    }

    view = view_of(props, actions, view={"props": {"rooms": "board"}})

    assert [one["value"] for one in view["props"]["rooms"]["columns"]] == ["dirty", "clean"]
    assert sources(view["actions"]["assign"]) == {"rooms": "row.number"}


@pytest.mark.parametrize(("name", "initial"), [("book", None), ("rename", "row.name")])
def test_only_an_edit_starts_from_its_rows_name(name, initial):
    action = action_of({"services": ROWS}, name, form("serviceId", "name"))

    assert action["fields"].get("name", {}).get("initial") == initial


def test_a_flag_starts_from_the_column_that_its_action_names():
    props = {"zones": [row | {"irrigationOn": True} for row in ROWS]}

    action = action_of(props, "irrigation", form("zoneId", on=FLAG))

    assert action["fields"]["on"] == {"initial": "row.irrigationOn"}


def test_people_are_offered_from_a_list_that_is_named_for_what_they_did():
    action = action_of({"notReplied": ROWS}, "nudge", form(memberIds=many(TEXT)))

    has(action["fields"]["memberIds"], choices="props.notReplied", other=True)


def test_a_criterion_is_one_of_the_criteria():
    action = action_of({"criteria": ROWS}, "score", form("criterionId", "mark"))

    assert sources(action) == {"criterionId": "row.id"}


@pytest.mark.parametrize(("name", "key"), [("teeth", "tooth"), ("bays", "bay")])
def test_places_are_selected_on_their_plan_and_never_by_a_word_that_they_share(name, key):
    rows = [{key: f"{at + 11}", "side": "AB"[at % 2], "wear": "none"} for at in range(6)]
    schema = record(name, **{name: many(TEXT)})

    plan = view_of(
        {name: rows}, {"treat": schema}, view={"props": {name: {"as": "seats", "row": "side"}}}
    )
    table = view_of({name: rows}, {"treat": schema})

    assert plan["props"][name]["title"] == key
    assert sources(plan["actions"]["treat"]) == {name: f"row.{key}"}
    assert table["actions"]["treat"]["fields"][name]["id"] == key


def test_a_choice_is_never_sent_as_a_word_that_rows_share():
    rows = [{"mark": f"K{at}", "soil": "clay"} for at in range(3)]

    action = action_of({"plots": rows}, "sow", record("plots", plots=many(TEXT)))

    has(action["fields"]["plots"], id="mark", title="mark")


def test_a_new_entry_is_offered_the_list_that_its_field_is_named_after():
    entry = record("guestId", "category", guestId=TEXT, category=TEXT)
    props = GUESTS | {"categories": ["Family", "Work"]}

    action = action_of(props, "post", record("entries", entries=many(entry)))

    category = action["form"]["properties"]["entries"]["items"]["properties"]["category"]
    assert category["x-suggested"] == [["Family", "Family"], ["Work", "Work"]]


@pytest.mark.parametrize(("tanks", "is_offered"), [("AABB", True), ("ABCD", False)])
def test_a_new_row_is_offered_the_groups_that_the_rows_fall_into(tanks, is_offered):
    rows = [{"tank": tank, "week": f"W{at % 2}", "litres": at} for at, tank in enumerate(tanks)]

    action = action_of({"levels": rows}, "log", form("tank", litres=WHOLE))

    offered = {"choices": "props.levels", "id": "tank", "title": "tank", "other": True}
    assert (action.get("fields", {}).get("tank") == offered) is is_offered
