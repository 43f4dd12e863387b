"""A card gets its heading, and each row the name by which it is shown."""

import pytest

from ggui_sessions.protocol.views.words import plain_words
from tests.views.cards import has, view_of

NOON, ONE = "2031-03-04T12:00:00Z", "2031-03-04T13:00:00Z"


@pytest.mark.parametrize(
    ("intent", "heading"),
    [
        ("Sprint board", "Sprint board"),
        ("Display settings", "Display settings"),
        ("Display the settings", "Settings"),
        (
            "Show the user a board of this sprint's tasks, so that they can move them.",
            "Board of this sprint's tasks",
        ),
        ("Let the user pick a seat. Do not mention the price.", "Pick a seat"),
    ],
)
def test_the_heading_falls_back_to_the_opening_words_of_the_intent(intent, heading):
    assert view_of({}, intent=intent)["title"] == heading


@pytest.mark.parametrize(
    ("rows", "title"),
    [
        ([{"time": f"1{at}:00", "guide": "AlBo"[at % 2 :]} for at in range(4)], "time"),
        ([{"id": f"B{at}", "deck": "Upper"} for at in range(4)], "id"),
        ([{"id": f"x{at}", "deck": "Upper", "number": at} for at in range(4)], "number"),
        ([{"id": f"x{at}", "deck": "Upper"} for at in range(4)], "deck"),
        ([{"id": f"DOCK-{at}", "role": "Loading"} for at in range(4)], "id"),
        ([{"phase": "Dig", "description": f"Trench {n}"} for n in "ABCD"], "description"),
        ([{"description": f"Fee {n}", "account": f"Book {n}"} for n in "ABCD"], "description"),
        ([{"type": "Host", "value": "Gate"}, {"type": "User", "value": "Al"}], "value"),
        ([{"time": f"1{at}:00", "guide": name} for at, name in enumerate("ABCD")], "guide"),
        ([{"buyer": "Cy", "maker": "Al"}, {"maker": "Al"}, {"maker": "Bo"}], "maker"),
    ],
)
def test_a_title_is_present_and_tells_the_rows_apart(rows, title):
    view = view_of({"berths": rows})["props"]["berths"]

    assert view["title"] == title
    assert view["fields"][title]["as"] != "hidden"


def test_an_event_is_named_by_its_words_and_has_its_duration():
    rows = [
        {"day": "2031-03-04", "time": f"1{at}:00", "room": "Blue", "minutes": 20} for at in range(4)
    ]

    has(view_of({"bookings": rows})["props"]["bookings"], title="room", duration="minutes")


def test_a_rows_parent_in_the_same_list_is_shown_by_name():
    rows = [{"id": 1, "name": "Tools"}, {"id": 2, "name": "Saws", "parentId": 1, "shopId": 1}]

    fields = view_of({"groups": rows})["props"]["groups"]["fields"]

    has(fields["parentId"], label="Parent", title="name", **{"as": "lookup", "in": "groups"})
    assert fields["shopId"] == {"as": "hidden"}


def test_rows_whose_only_words_are_a_status_keep_their_id():
    pumps = [{"id": "P1", "status": "running"}, {"id": "P2", "status": "fault"}]

    assert view_of({"pumps": pumps})["props"]["pumps"]["fields"]["id"]["as"] == "text"


@pytest.mark.parametrize(("key", "title"), [("room_type", "room_number"), ("guest", "guest")])
def test_a_row_is_named_by_its_number_sooner_than_by_its_type(key, title):
    has(view_of({"rooms": [{"room_number": 204, key: "Twin"}]})["props"]["rooms"], title=title)


@pytest.mark.parametrize(
    ("row", "title"),
    [({"id": "s1", "start": NOON, "fee": 9}, "start"), ({"room": 101, "type": "Twin"}, "room")],
)
def test_a_row_with_no_name_is_called_by_its_time_or_its_number(row, title):
    has(view_of({"rooms": [row]}, view={"props": {"rooms": "list"}})["props"]["rooms"], title=title)


@pytest.mark.parametrize(
    ("key", "value", "shown_as"),
    [("nowPlaying", "t2", "lookup"), ("currentTrackId", "t2", "lookup"), ("room", "t9", "text")],
)
def test_a_prop_that_holds_a_rows_hidden_id_is_shown_by_name(key, value, shown_as):
    tracks = [{"id": "t1", "title": "So What"}, {"id": "t2", "title": "Naima"}]

    assert view_of({key: value, "tracks": tracks})["props"][key]["as"] == shown_as


def test_a_verdict_is_a_badge_and_does_not_name_its_row():
    rows = [{"no": 1, "description": "Brakes", "outcome": "fail"}]
    view = view_of({"checks": rows, "result": "Forty-two"})["props"]

    assert view["checks"]["title"] == "description"
    assert view["checks"]["fields"]["outcome"]["as"] == "badge"
    assert view["result"]["as"] == "text"


@pytest.mark.parametrize(("key", "label"), [("topKpis", "Top KPIs"), ("https", "HTTPS")])
def test_the_plural_of_an_acronym_keeps_its_capitals(key, label):
    assert plain_words(key) == label


@pytest.mark.parametrize(
    ("days", "more", "title"),
    [
        ("123", {}, "date"),
        ("124", {}, "sky"),
        ("123", {"name": "Al"}, "name"),
        ("123", {"cost": 5}, "sky"),
    ],
)
def test_readings_for_each_day_are_named_by_their_day(days, more, title):
    rows = [{"date": f"2031-03-0{day}", "sky": "Fog", "windKt": 6} | more for day in days]

    view = view_of({"outlook": rows})["props"]["outlook"]

    has(view, title=title)
    has(view["fields"]["windKt"], label="Wind", unit="kt")


def test_a_brief_description_names_a_row_before_its_category_does():
    rows = [{"id": at, "description": f"CAFE {at}", "category": f"Kind {at}"} for at in range(3)]

    assert view_of({"payments": rows})["props"]["payments"]["title"] == "description"


SAID = ["A04", "26-1841", "T1", "4A", "B", "L6521.00", "Van 07", "1.2.1", "INV-2026-000184"]
UUID = "52F18A15-C194-4D5B-B6D5-068F68A94E28"
OPAQUE = [101, "101", "t01", "cus_N8fF", "fix-login", "4f9c2ab", "01ARZ3NDEKTSV4RRFFQ6", UUID]


@pytest.mark.parametrize("key", [*SAID, *OPAQUE])
def test_an_id_is_hidden_only_if_it_looks_made_for_a_program(key):
    view = view_of({"turbines": [{"id": key, "name": "Some words"}]})

    assert (view["props"]["turbines"]["fields"]["id"]["as"] == "hidden") == (key in OPAQUE)


def test_a_list_of_other_rows_ids_shows_their_names():
    tasks = [
        {"id": "t1", "name": "Dig", "dependsOn": []},
        {"id": "t2", "name": "Pour", "dependsOn": ["t1"]},
    ]
    item = view_of({"tasks": tasks})["props"]["tasks"]["fields"]["dependsOn"]["item"]
    assert item == {"as": "lookup", "in": "tasks", "id": "id", "title": "name"}


def test_a_rows_own_code_names_it_before_a_code_that_it_shares():
    rows = [{"lotId": one, "product": "AX28"} for one in ("L6521", "L6524")]

    has(view_of({"lots": rows})["props"]["lots"], title="lotId")


def test_results_do_not_name_their_rows_though_some_are_words():
    results = {"Coliform": "Absent", "Lead": "0.002", "Nitrite": "<0.05"}
    rows = [{"analyte": name, "result": result} for name, result in results.items()]

    assert view_of({"results": rows})["props"]["results"]["title"] == "analyte"


def test_an_id_that_repeats_the_name_is_hidden():
    stops = [{"id": name, "name": name} for name in ("Bakery", "Print shop")]

    assert view_of({"stops": stops})["props"]["stops"]["fields"]["id"] == {"as": "hidden"}


@pytest.mark.parametrize(
    ("ids", "text", "notice", "shown_as", "title"),
    [
        (["203", "217", "209"], "nextStop", "", "text", "id"),
        ([4410, 4411, 4412], "driver", "", "text", "id"),
        ([4410, 4411, 4412], "customer", "", "text", "customer"),
        ([1, 2, 3], "location", "Bus 2 has broken down.", "text", "id"),
        (["b-1", "b-2", "b-3"], "location", "Hold b-2 here.", "text", "id"),
        ([101, 102, 103], "name", "Please recall #102 first.", "text", "name"),
        ([1, 2, 3], "location", "2 are late, by 3 minutes.", "hidden", "location"),
        ([101, 102, 103], "location", "It costs £102 a day.", "hidden", "location"),
        ([203, 217, 209], "name", "", "hidden", "name"),
    ],
)
def test_an_id_that_people_say_is_shown_and_names_its_row(ids, text, notice, shown_as, title):
    rows = [{"id": one, text: words} for one, words in zip(ids, ["Ash", "Elm", "Oak"], strict=True)]
    view = view_of({"buses": rows, "notice": notice})["props"]["buses"]

    assert (view["fields"]["id"]["as"], view["title"]) == (shown_as, title)


@pytest.mark.parametrize(("key", "shown_as"), [("plannedTide", "lookup"), ("day", "text")])
def test_a_field_that_holds_another_lists_hidden_id_is_shown_by_name(key, shown_as):
    props = {"tides": [{"id": "mon", "name": "Spring"}], "beds": [{"name": "A3", key: "mon"}]}

    assert view_of(props)["props"]["beds"]["fields"][key]["as"] == shown_as


@pytest.mark.parametrize(
    ("row", "title"),
    [
        (lambda n: {"activity": "Music", "current": f"To {n}", "proposed": "Late"}, "activity"),
        (lambda n: {"from": f"Office {n}", "text": f"It is too loud, {n}. " * 9}, "from"),
    ],
)
def test_neither_a_changed_value_nor_a_letter_names_its_row(row, title):
    assert view_of({"rows": [row(1), row(2)]})["props"]["rows"]["title"] == title
