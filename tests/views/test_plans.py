"""Seating plans, Gantt charts, and points that are picked on a picture."""

import pytest

from ggui_sessions.protocol.views import summarize_view
from tests.e2e.card.schemas import NUMBER, WHOLE
from tests.views.cards import has, view_of
from tests.views.test_actions import action_of, sources
from tests.views.test_guessed_values import form

SEATS = [
    {"id": f"{row}{number}", "row": row, "number": number, "available": number != 2}
    for row in "AB"
    for number in (1, 2, 3)
]
TASK = {"id": 1, "name": "Dig", "start": "2031-03-01", "end": "2031-03-10"}
PHOTO = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'/%3E"
SHARE = NUMBER | {"minimum": 0, "maximum": 1}
DAMAGE = {"photo": PHOTO, "dents": [{"label": "Chip", "x": 0.2, "y": 0.4}]}
MARK = {"mark": form(x=SHARE, y=SHARE)}


def test_seats_in_rows_are_a_plan_that_knows_which_are_taken():
    view = view_of({"seats": SEATS})["props"]["seats"]

    has(view, **{"as": "seats"}, row="row", place="number", status="available", taken=[False])


@pytest.mark.parametrize(
    ("intent", "more", "shown_as", "most"),
    [
        ("A Gantt chart", {}, "gantt", None),
        ("", {"progress": 40}, "gantt", 100),
        ("", {"progress": 0.4}, "gantt", 1),
        ("", {}, "table", None),
    ],
)
def test_dated_tasks_are_a_gantt_chart_if_asked_or_under_way(intent, more, shown_as, most):
    view = view_of({"tasks": [TASK | more]}, intent=intent)["props"]["tasks"]

    has(view, **{"as": shown_as}, progressMax=most)


def test_a_point_is_picked_on_the_picture_which_also_shows_the_earlier_ones():
    view = view_of(DAMAGE, MARK)

    assert sources(view["actions"]["mark"]) == {"x": "pick.x", "y": "pick.y"}
    has(view["actions"]["mark"]["picture"], source="photo", marks="dents", width=1, height=1)
    assert [one["as"] for one in view["props"].values()] == ["hidden", "table"]
    assert view_of(DAMAGE, MARK, view=summarize_view(view, DAMAGE))["actions"] == view["actions"]


@pytest.mark.parametrize(
    ("props", "field"), [(DAMAGE, WHOLE), ({"photo": PHOTO, "scan": PHOTO}, SHARE), ({}, SHARE)]
)
def test_a_point_is_typed_if_its_scale_or_its_picture_is_not_known(props, field):
    assert sources(action_of(props, "mark", form(x=field, y=field))) == {}


def test_a_chart_that_is_asked_for_plots_a_percentage():
    rows = [{"time": "09:00", "percent": 0.2}]

    assert view_of({"errors": rows}, view={"props": {"errors": "chart"}})["props"]["errors"][
        "y"
    ] == ["percent"]


def test_a_task_names_the_one_that_it_depends_on():
    view = view_of({"tasks": [TASK, TASK | {"id": 2, "dependsOn": 1}]})

    has(view["props"]["tasks"]["fields"]["dependsOn"], **{"as": "lookup"}, title="name")


def test_a_map_that_an_action_needs_is_not_crowded_out_by_a_picture():
    actions = view_of(DAMAGE, MARK | {"locate": form(lat=NUMBER, lng=NUMBER)})["actions"]

    assert ("picture" in actions["mark"], actions["locate"]["as"]) == (False, "pick")


def test_a_second_point_on_another_scale_is_typed():
    pixels = WHOLE | {"maximum": 800}

    actions = view_of(DAMAGE, MARK | {"crop": form(x=pixels, y=pixels)})["actions"]

    assert (actions["mark"]["as"], sources(actions["crop"])) == ("pick", {})


@pytest.mark.parametrize(("props", "left"), [(DAMAGE, "pick.x"), ({"avatar": PHOTO}, "ask")])
def test_hinted_axes_are_picked_if_there_is_a_picture_and_else_asked_for(props, left):
    view = {"actions": {"mark": {"fields": {"left": "pick.x", "top": "pick.y"}}}}

    action = action_of(props, "mark", form(left=SHARE, top=SHARE), view=view)

    assert sources(action)["left"] == left


@pytest.mark.parametrize(("intent", "shown_as"), [("Kanban", "board"), ("Calendar", "calendar")])
def test_another_view_that_the_intent_asks_for_wins_over_a_gantt_chart(intent, shown_as):
    tasks = [TASK | {"progress": 40, "status": "todo"}]

    assert view_of({"tasks": tasks}, intent=intent)["props"]["tasks"]["as"] == shown_as


def test_figures_about_seats_are_no_seating_plan():
    sales = [{"row": row, "sold": 10} for row in "AB"]

    assert view_of({"seatSales": sales})["props"]["seatSales"]["as"] == "chart"


TABLES = [
    {"id": "T1", "section": "Window", "seats": 2, "status": "seated", "party": "Kim"},
    {"id": "T2", "section": "Window", "seats": 4, "status": "free"},
    {"id": "T3", "section": "Main", "seats": 6, "status": "restricted"},
]
FLOOR = {"props": {"tables": {"as": "seats", "row": "section"}}}


def test_a_table_on_a_plan_says_how_large_it_is_and_who_has_it():
    view = view_of({"tables": TABLES}, view=FLOOR)["props"]["tables"]

    has(view, size="seats", text="party")
    assert not {"free", "seated", "restricted"} & {*view["taken"]}


def test_a_place_is_called_by_what_an_empty_one_has_too():
    beds = [
        {"bed": "1A", "bay": "East", "patient": "Moss", "careStatus": "stable"},
        {"bed": "1B", "bay": "East", "careStatus": "cleaning"},
    ]

    view = view_of({"beds": beds}, view={"props": {"beds": {"as": "seats", "row": "bay"}}})

    has(view["props"]["beds"], title="bed", text="patient", status="careStatus")


def test_a_small_plan_says_who_has_each_place_and_what_they_need():
    held = [{"guest": "Ann", "diet": "Vegan"}, {}, {"guest": "Bo"}]
    seats = [seat | more for seat, more in zip(SEATS, held, strict=False)]

    has(view_of({"seats": seats})["props"]["seats"], text="guest", note="diet")
