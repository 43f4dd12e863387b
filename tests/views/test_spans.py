"""Which dates of a row are its span, what the spans take up, and lists that no axis can hold."""

import pytest

from ggui_sessions.protocol.views import keeps_view, make_view
from tests.views.cards import contract_of, has, made, view_of
from tests.views.test_guessed_values import form

STAYS = [
    {"guest": guest, "board": board, "room": room}
    | {"arrival": f"2031-03-0{first}", "departure": f"2031-03-0{last}"}
    for guest, board, room, first, last in (
        ("Ann", "Half", "Attic", 1, 4),
        ("Bo", "Full", "Attic", 4, 8),
        ("Cy", "Half", "Garden", 2, 6),
    )
]
BAKES = [{"name": "Rye", "start": "23:00", "end": "02:30"}]


def asked(rows, hint):
    return made({"rows": rows}, view={"props": {"rows": hint}})


def test_stays_get_a_lane_for_what_they_take_up():
    view = view_of({"bookings": STAYS})["props"]["bookings"]

    has(view, **{"as": "gantt"}, start="arrival", end="departure", group="room")


def test_stays_that_can_be_moved_are_on_a_calendar():
    view = view_of({"bookings": STAYS}, {"move": form("guest", "date")})["props"]["bookings"]

    has(view, **{"as": "calendar"}, start="arrival", end="departure")


@pytest.mark.parametrize(
    ("start", "end"), [("departure", "arrival"), ("arrival", "departure"), ("sown", "harvest")]
)
@pytest.mark.parametrize("name", ["calendar", "gantt"])
def test_the_date_that_comes_first_is_the_start(name, start, end):
    rows = [{"name": "A", "created": "2031-02-27", end: "2031-03-09", start: "2031-03-01"}]

    has(asked(rows, name).view["props"]["rows"], start=start, end=end)


def test_dates_that_are_far_apart_are_not_one_event():
    rows = [{"name": "A", "visit": "2031-03-01", "recall": "2031-09-01"}]

    has(asked(rows, "calendar").view["props"]["rows"], start="visit", end=None)


def test_rows_within_others_keep_the_name_of_the_outer_one():
    view = asked([{"name": "Inn", "stays": STAYS}], {"as": "gantt", "within": "stays"}).view

    has(view["props"]["rows"], group="$parent.name")


def test_times_with_no_date_suit_a_gantt_chart_and_are_never_guessed_to_be_a_calendar():
    has(asked(BAKES, "gantt").view["props"]["rows"], **{"as": "gantt"}, start="start", end="end")
    assert view_of({"schedule": BAKES})["props"]["schedule"]["as"] == "table"


@pytest.mark.parametrize(
    ("rows", "hint", "option", "advice"),
    [
        (BAKES, "calendar", "start", "holds no dates"),
        ([{"name": "Dig", "week": 1}], {"as": "gantt", "start": "week"}, "start", "no dates"),
        ([{"name": "Inn", "stays": None}], {"as": "list", "within": "stays"}, "within", "a list"),
    ],
)
def test_a_view_that_cannot_show_its_rows_gives_way_to_a_table(rows, hint, option, advice):
    card = asked(rows, hint)

    has(card.view["props"]["rows"], **{"as": "table"}, within=None)
    [warning] = map(str, card.warnings)
    assert f"[VIEW_REPLACED] view.props.rows.{option}:" in warning
    assert advice in warning


def test_the_table_shows_what_the_view_would_have_drawn_itself():
    card = asked(BAKES, {"as": "calendar", "start": "start", "fields": ["name"]})

    assert card.view["props"]["rows"]["fields"]["start"]["as"] != "hidden"


def test_a_stored_view_gives_way_to_a_table_when_the_rows_lose_what_it_needs():
    props, hints = {"rows": BAKES}, {"props": {"rows": {"as": "map"}}}

    card = make_view(intent="", contract=contract_of(props), props=props, hints=hints)

    assert card.view["props"]["rows"]["as"] == "table"
    assert "view.props.rows.lat" in str(card.warnings[0])


def test_a_view_is_made_again_once_the_dates_show_which_is_the_start():
    day_trip = STAYS[0] | {"departure": STAYS[0]["arrival"]}
    view = asked([day_trip], "gantt").view
    longer = STAYS[0] | {"departure": "2031-03-09"}

    assert not keeps_view(view, {"rows": [day_trip]}, {"rows": [STAYS[0]]})
    assert keeps_view(asked(STAYS[:1], "gantt").view, {"rows": STAYS[:1]}, {"rows": [longer]})


def test_work_that_takes_up_a_machine_gets_a_lane_for_each():
    orders = [
        {"cloth": cloth, "loom": loom, "startDate": f"2031-03-0{day}", "endDate": f"2031-03-0{end}"}
        for cloth, loom, day, end in [
            ("Tweed", "L1", 1, 3),
            ("Silk", "L2", 2, 5),
            ("Wool", "L1", 4, 8),
        ]
    ]

    has(view_of({"orders": orders})["props"]["orders"], **{"as": "gantt"}, group="loom")


def turns(first, last, day="2031-03-01T"):
    return [
        {"ship": f"Ship {at}", "berth": berth, "status": "on time"}
        | {first: f"{day}{start}", last: f"{day}{end}"}
        for at, (berth, start, end) in enumerate(
            [
                ("North", "06:00", "08:00"),
                ("North", "07:30", "09:00"),
                ("South", "06:30", "08:00"),
                ("South", "09:00", "11:00"),
                ("East", "07:00", "10:00"),
            ]
        )
    ]


@pytest.mark.parametrize(
    ("rows", "intent"),
    [
        (turns("alongside", "sails"), "Berth plan"),
        (turns("alongside", "sails", day=""), "Ships by berth"),
        (turns("start", "end"), "Timeline of the berths"),
    ],
)
def test_hours_that_take_up_a_place_get_lanes_despite_a_clash(rows, intent):
    has(view_of({"calls": rows}, intent=intent)["props"]["calls"], **{"as": "gantt"}, group="berth")


def test_a_plan_whose_rows_do_not_get_done_has_no_steps():
    rows = [{"ship": "Ada", "status": "on time"}, {"ship": "Bea", "status": "delayed"}]

    assert view_of({"calls": rows}, intent="Harbour plan")["props"]["calls"]["as"] == "table"


def test_a_timeline_with_an_end_is_a_gantt_chart():
    hint = {"as": "timeline", "time": "in", "end": "out", "lane": "berth"}

    view = asked(turns("in", "out"), hint).view["props"]["rows"]

    has(view, **{"as": "gantt"}, start="in", end="out", group="berth")


def test_a_calendar_is_divided_by_what_events_take_up_sooner_than_by_a_state():
    rows = [
        row | {"fee": ("paid", "unpaid")[at % 2]} for at, row in enumerate(turns("start", "end"))
    ]

    has(view_of({"calls": rows})["props"]["calls"], **{"as": "calendar"}, category="berth")


def test_a_word_of_the_intent_is_about_the_list_that_has_its_name():
    props = {"rota": [{"ward": "A", "mon": "Al"}], "gaps": [{"ward": "B", "date": "2031-03-01"}]}

    assert view_of(props, intent="Next week's rota")["props"]["gaps"]["as"] == "table"


def test_one_days_bookings_with_times_and_minutes_get_a_lane_for_each_person():
    rows = [
        {"client": f"{who} {time}", "therapist": who, "time": time, "durationMins": 60}
        for who in ("Al", "Bo")
        for time in ("09:30", "11:00")
    ]

    view = view_of({"appointments": rows})["props"]["appointments"]

    has(view, **{"as": "gantt"}, start="time", duration="durationMins", group="therapist")
