"""A form's first fields are offered the card's keys, whatever they and the action are called."""

import pytest

from tests.e2e.card.schemas import DATE, TEXT, WHOLE, many, record
from tests.views.cards import has, view_of

QUEUE = {"queue": [{"id": 41, "caller": "Al", "note": "x"}, {"id": 47, "caller": "Bo"}]}
HEATS = {
    "heats": [
        {"heat": heat, "lane": lane, "swimmer": swimmer}
        for heat, lane, swimmer in [(1, 3, "Al"), (1, 4, "Bo"), (2, 3, "Cy"), (2, 4, "Di")]
    ]
}
SQUAD = {
    "players": [{"id": "p7", "name": "Al", "role": "back"}],
    "bench": [{"id": "p9", "name": "Bo", "role": "wing"}],
}
WINES = ["w1", "w2"]
MEAL = {"courses": [{"hot": True, "wines": [{"id": one, "name": one} for one in WINES]}]}
ROOMS = {"rooms": [{"room": 101, "guest": "Al Ames"}, {"room": 107, "guest": "Bo Best"}]}


def action_of(props, name, **fields):
    return view_of(props, {name: record(*fields, **fields)})["actions"][name]


def menus(action):
    fields = action.get("form", {}).get("properties", {})
    return {
        key: [value for value, _ in one["x-suggested"]]
        for key, one in fields.items()
        if "x-suggested" in one
    }


@pytest.mark.parametrize(
    ("props", "name", "fields", "offered"),
    [
        (QUEUE, "answer", {"call": WHOLE, "seconds": WHOLE}, {"call": [41, 47]}),
        (QUEUE, "park", {"until": DATE, "bay": WHOLE}, {}),
        (QUEUE, "escalate", {"concern": TEXT}, {}),
        (HEATS, "scratch", {"heat": WHOLE, "lane": WHOLE}, {"heat": [1, 2], "lane": [3, 4]}),
        ({"invoice": {"number": "A-2"}}, "hold", {"reference": TEXT}, {"reference": ["A-2"]}),
        (MEAL, "pair", {"fish": TEXT, "meat": TEXT}, dict.fromkeys(["fish", "meat"], WINES)),
        (SQUAD, "swap", {"playerId": TEXT, "newPlayerId": TEXT}, {"newPlayerId": ["p7", "p9"]}),
    ],
)
def test_what_an_action_is_about_can_be_picked(props, name, fields, offered):
    assert menus(action_of(props, name, **fields)) == offered


def test_a_row_with_no_id_is_named_by_its_first_field_and_not_by_its_title():
    fields = action_of(ROOMS, "move", fromRoom=TEXT, toRoom=TEXT)["fields"]

    assert fields["fromRoom"] == {"from": "row.room"}
    has(fields["toRoom"], choices="props.rooms", id="room")


def test_a_second_id_does_not_start_from_the_id_of_the_row():
    props = {"shifts": [{"id": 1, "role": "Bar"}], "staff": [{"id": 2, "name": "Al"}]}

    fields = action_of(props, "assign", id=WHOLE, staffId=WHOLE)["fields"]

    assert fields["staffId"] == {"from": "row.id"}
    has(fields["id"], choices="props.shifts", initial=None)


def test_the_first_field_of_an_entry_is_offered_the_rows():
    marks = many(record("student", "grade", student=TEXT, grade=TEXT))

    action = action_of({"pupils": [{"name": "Al"}, {"name": "Bo"}]}, "grade", marks=marks)

    assert menus({"form": action["form"]["properties"]["marks"]["items"]}) == {
        "student": ["Al", "Bo"]
    }


def test_an_entry_that_starts_with_a_rows_key_is_about_that_row():
    counts = many(record("room", "towels", room=WHOLE, towels=WHOLE))

    action = action_of(ROOMS, "restock", counts=counts)

    assert action["form"]["properties"]["counts"]["default"] == [{"room": 101}, {"room": 107}]


def test_a_bare_number_names_the_row_if_the_rest_of_the_form_sets_its_state():
    orders = [{"number": 7, "dish": "Pie", "stage": "new"}, {"number": 9, "dish": "Tart"}]

    action = action_of({"orders": orders}, "bump", number=WHOLE, stage={"enum": ["new", "hot"]})

    assert action["fields"]["number"] == {"from": "row.number"}


@pytest.mark.parametrize("kind", ["hidden", "secret"])
def test_a_column_that_the_agent_keeps_out_of_sight_is_in_no_menu(kind):
    props = {"calls": [{"who": "Al", "ward": "Oncology"}, {"who": "Bo", "ward": "Oncology"}]}
    view = {"props": {"calls": {"fields": {"ward": kind}}}}

    assert "Oncology" not in str(view_of(props, {"answer": record(ward=TEXT)}, view=view))


def test_a_name_that_the_agent_masks_names_no_row_in_a_menu():
    view = {"props": {"queue": {"fields": {"caller": "secret"}}}}

    action = view_of(QUEUE, {"answer": record("call", call=WHOLE)}, view=view)["actions"]["answer"]

    assert menus(action) == {"call": [41, 47]}
    assert "Bo" not in str(action)


def test_a_column_of_the_fields_name_comes_before_a_guess_by_its_role():
    stains = [{"marker": "ER", "block": "A4"}, {"marker": "PR", "block": "A4"}]

    action = action_of({"stains": stains}, "order", stain={"enum": ["p53", "CK5"]}, block=TEXT)

    assert menus(action) == {"block": ["A4"]}


def test_a_field_is_offered_the_list_that_its_rows_value_comes_from():
    runs = [{"id": "r1", "route": "North", "truck": "T1"}]
    fleet = [{"plate": plate, "make": "Daf"} for plate in ("T1", "T2")]

    action = action_of({"runs": runs, "fleet": fleet}, "edit", id=TEXT, route=TEXT, truck=TEXT)

    assert action["fields"]["truck"] == {"initial": "row.truck"}
    assert menus(action) == {"truck": ["T1", "T2"]}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("signOff", "shotfirer"),
        ("tryAgain", "direction"),
        ("collect", "bagNo"),
        ("saveProposal", "name"),
        ("signUp", "name"),
        ("recordReading", "time"),
        ("chartFeed", "time"),
    ],
)
def test_a_field_that_can_mean_no_row_is_offered_none(name, key):
    props = {
        "checks": [{"name": "Fence", "state": "up"}, {"name": "Siren", "state": "heard"}],
        "readings": [{"time": "07:30", "pulse": 70}, {"time": "08:30", "pulse": 74}],
    }
    schema = {"type": "object", "properties": {key: {"type": "string"}}, "required": [key]}
    if key == "bagNo":
        del props["readings"]

    action = view_of(props, {name: schema})["actions"][name]

    assert "fields" not in action
    assert "x-suggested" not in str(action)


def test_lists_of_one_shape_each_serve_the_field_that_is_named_after_them():
    props = {
        name: [{"id": f"{name}{at}", "name": f"Kind {at}", "extra": at} for at in (1, 2)]
        for name in ("cloths", "foils")
    }
    fields = {"clothId": {"type": "string"}, "foilId": {"type": "string"}}
    schema = {"type": "object", "properties": fields, "required": [*fields]}

    action = view_of(props, {"quote": schema})["actions"]["quote"]

    assert action["fields"]["foilId"] == {"choices": "props.foils", "id": "id", "title": "name"}
    assert "form" not in action


def test_some_of_the_lots_are_still_known_by_their_numbers():
    lots = [{"lot": at, "vehicle": f"Van {at}"} for at in (14, 37, 52)]
    schema = {"type": "object", "properties": {"lot": {"type": "integer"}}, "required": ["lot"]}

    action = view_of({"lots": lots}, {"unwatch": schema})["actions"]["unwatch"]

    assert action["fields"] == {"lot": {"from": "row.lot"}}


@pytest.mark.parametrize(
    ("name", "key", "schema", "control"),
    [
        (
            "createInvoice",
            "bookingRefs",
            {"type": "array", "items": {"type": "string"}},
            "selection",
        ),
        ("createBookings", "bookingRefs", {"type": "array", "items": {"type": "string"}}, "form"),
        ("correct", "ref", {"type": "string"}, "row"),
    ],
)
def test_an_action_on_listed_references_is_on_their_rows(name, key, schema, control):
    bookings = [{"ref": f"BK-{at}", "venue": "Leeds"} for at in (412, 413)]
    form = {"type": "object", "properties": {key: schema}, "required": [key]}

    assert view_of({"bookings": bookings}, {name: form})["actions"][name]["as"] == control
