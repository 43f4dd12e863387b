"""A list gets the view that its name and its shape make plain."""

import pytest

from ggui_sessions.protocol.views import rows_of
from tests.e2e.card.schemas import DATE, FLAG, NUMBER, TEXT, WHOLE, many, record
from tests.views.cards import has, view_of

PICTURE = "https://example.com/a.jpg"
NOON, ONE = "2031-03-04T12:00:00Z", "2031-03-04T13:00:00Z"
PASSAGE = "A passage of text that is long enough to need a line or two of its own to be read."
LISTS = [
    ("board", "tasks", {"id": 1, "title": "A", "column": "To do"}, {"column": "column"}),
    ("checklist", "items", {"id": 1, "text": "Milk", "done": False}, {"done": "done"}),
    ("chat", "messages", {"role": "user", "content": "Hi"}, {"text": "content", "mine": "role"}),
    ("timeline", "history", {"at": NOON, "event": "Shipped"}, {"time": "at", "title": "event"}),
    ("steps", "plan", {"name": "Build", "status": "running"}, {"status": "status"}),
    (
        "calendar",
        "shifts",
        {"who": "Al", "start": NOON, "end": ONE},
        {"start": "start", "end": "end"},
    ),
    ("calendar", "agenda", {"title": "A", "date": "2031-03-04", "time": "09:00"}, {"day": "date"}),
    ("diff", "files", {"path": "a.py", "patch": "@@ -1 +1 @@\n-a\n+b"}, {"title": "path"}),
    ("map", "stops", {"name": "A", "location": {"lat": 1, "lon": 2}}, {"lng": "location.lon"}),
    (
        "map",
        "sites",
        {"name": "A", "geometry": {"type": "Point", "coordinates": [2, 1]}},
        {"lat": "geometry.coordinates.1"},
    ),
    ("gallery", "products", {"name": "Mug", "image": PICTURE, "price": 5}, {"image": "image"}),
    ("list", "hits", {"title": "A", "summary": PASSAGE}, {"title": "title", "text": "summary"}),
    ("figures", "numbers", {"label": "Churn", "value": 3, "delta": "-1%"}, {"change": "delta"}),
    (
        "chart",
        "sales",
        {"day": "2031-03-04", "online": 1, "retail": 2},
        {"y": ["online", "retail"]},
    ),
    ("table", "staff", {"name": "Al", "avatar": PICTURE, "team": "Ops"}, {"title": "name"}),
    (
        "table",
        "emails",
        {"from": "al@example.com", "subject": "Hi", "body": "Hi"},
        {"title": "subject"},
    ),
    ("table", "lines", {"item": "Taxi", "amount": 12}, {"title": "item"}),
    ("table", "tickets", {"id": 1, "subject": "A", "status": "open"}, {"id": "id"}),
]


@pytest.mark.parametrize(("name", "key", "row", "options"), LISTS, ids=[case[1] for case in LISTS])
def test_a_list_gets_the_view_that_its_names_and_shape_make_plain(name, key, row, options):
    has(view_of({key: [row, row]})["props"][key], **{"as": name}, **options)


def test_a_list_that_starts_empty_gets_its_view_from_its_schema_or_its_channel():
    todo = many(record(id=TEXT, text=TEXT, completed=FLAG))
    schemas = {"todos": todo, "sales": many(record(day=DATE, total=NUMBER)), "messages": many({})}
    streams = {"message": {"schema": record(sender=TEXT, text=TEXT)}}

    props = view_of({key: [] for key in schemas}, schemas=schemas, streams=streams)["props"]

    assert [view["as"] for view in props.values()] == ["checklist", "chart", "chat"]


def test_an_open_list_that_becomes_empty_keeps_its_view_and_its_actions():
    actions = {"toggle": record("id", id=WHOLE)}
    before = view_of({"items": [{"id": 1, "text": "Milk", "done": False}]}, actions)

    after = view_of({"items": []}, actions, previous=before)

    assert after == before


@pytest.mark.parametrize(
    "props",
    [
        {"columns": [{"id": "a", "title": "To do", "cards": [{"id": 1, "title": "Plan"}]}]},
        {"board": {"a": [{"id": 1, "title": "Plan"}], "b": []}},
        {
            "tasks": [{"id": 1, "title": "Plan", "columnId": "a"}],
            "columns": [{"id": "a", "name": "A"}],
        },
    ],
)
def test_a_board_is_read_from_each_usual_form_of_its_data(props):
    (key, board), *others = view_of(props)["props"].items()

    assert (board["as"], board["columns"][0]["value"]) == ("board", "a")
    assert [row["title"] for row in rows_of(board, props[key], props)] == ["Plan"]
    assert [view for _, view in others] == [{"as": "hidden"}] * len(others)


def test_labels_beside_series_of_bare_numbers_are_a_chart():
    props = {"labels": ["Q1", "Q2"], "series": [{"name": "Rent", "data": [5, 6]}]}

    chart = view_of(props)["props"]["series"]

    has(chart, x="name", y=["value"], series="$parent.name")
    rows = rows_of(chart, props["series"], props)
    assert [(row["name"], row["value"]) for row in rows] == [("Q1", 5), ("Q2", 6)]


def test_single_places_are_markers_on_one_map():
    point = {"name": "A", "lat": 1.0, "lng": 2.0}

    props = view_of({"pickup": point, "driver": {"name": "Al", "location": point}})["props"]

    assert [(view["as"], view.get("into")) for view in props.values()] == [
        ("map", None),
        ("map", "pickup"),
    ]


@pytest.mark.parametrize("field", ["status", "to", "column", "newStatus", "where"])
def test_a_board_takes_its_columns_from_the_action_that_moves_its_cards(field):
    fields = {"priority": {"enum": ["low", "high"]}, field: {"enum": ["todo", "doing", "done"]}}
    tasks = [{"id": "1", "title": "a", "status": "todo"}]

    board = view_of({"tasks": tasks}, {"move": record(id=TEXT, **fields)})["props"]["tasks"]

    assert board["as"] == "board"
    assert [column["value"] for column in board["columns"]] == ["todo", "doing", "done"]


def test_rows_that_each_have_their_own_name_are_not_the_series_of_a_chart():
    rows = [{"name": f"Bill {n}", "paid": "2031-02-01", "amount": 5} for n in range(9)]

    assert view_of({"bills": rows})["props"]["bills"]["as"] == "table"


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("chronology", [{"date": "2031-01-04", "event": "Lodged"}], {"as": "timeline"}),
        (
            "lessons",
            [{"pupil": "A", "startsAt": "2031-01-04T16:00:00Z", "endsAt": "2031-01-04T17:00:00Z"}],
            {"as": "calendar"},
        ),
        (
            "points",
            [{"pupil": "A", "hours": 1, "mark": 2}, {"pupil": "B", "hours": 3, "mark": 4}],
            {"as": "chart", "kind": "scatter", "x": "hours"},
        ),
        (
            "shopping",
            [{"name": "Rice", "qty": 300, "unit": "g"}, {"name": "Oil", "qty": 2, "unit": "tsp"}],
            {"as": "table"},
        ),
        (
            "standings",
            [{"pos": n, "team": team, "points": 9 - n} for n, team in enumerate("AB", 1)],
            {"as": "table"},
        ),
        ("days", [{"theme": "East", "stops": [{"place": "A"}]}], {"as": "list"}),
        ("stays", [{"booking": "B71", "guest": "Ada"}], {"title": "guest"}),
    ],
)
def test_the_shape_of_the_rows_decides_where_their_name_says_little(name, rows, expected):
    has(view_of({name: rows})["props"][name], **expected)


def test_bookings_with_a_start_and_a_duration_are_a_calendar():
    rows = [{"name": "Al", "start": "2031-03-04T09:00", "duration": 45}]

    has(view_of({"bookings": rows})["props"]["bookings"], start="start", **{"as": "calendar"})


@pytest.mark.parametrize("share", ["percent", "share"])
def test_the_shares_of_a_whole_are_a_pie(share):
    rows = [{"source": "Wind", share: 60}, {"source": "Sun", share: 40}]

    views = view_of({"energyMix": rows, "turbines": rows})["props"]

    has(views["energyMix"], kind="pie", x="source", y=[share])
    assert views["turbines"].get("kind") != "pie"


@pytest.mark.parametrize(
    ("name", "key", "shown_as"),
    [("woods", "price", "table"), ("charges", "amount", "table"), ("woods", "sold", "chart")],
)
def test_prices_and_the_lines_of_a_statement_are_no_chart(name, key, shown_as):
    rows = [{"name": one, key: 10 + at} for at, one in enumerate(("Oak", "Ash", "Elm"))]

    assert view_of({name: rows})["props"][name]["as"] == shown_as


@pytest.mark.parametrize(("flag", "counts"), [("present", "present"), ("isDone", None)])
def test_a_checklist_counts_by_its_flags_word_unless_that_means_done(flag, counts):
    view = view_of({"checklist": [{"name": "Al", flag: True}]})

    has(view["props"]["checklist"], done=flag, counts=counts)


@pytest.mark.parametrize(("action", "shown_as"), [("moveJob", "board"), ("retryJob", "table")])
def test_jobs_in_stages_are_a_board_only_if_a_person_moves_them(action, shown_as):
    props = {"stages": ["Panel", "Paint"], "jobs": [{"id": 1, "name": "Golf", "stage": "Panel"}]}

    view = view_of(props, {action: record("jobId", jobId=WHOLE)})

    assert view["props"]["jobs"]["as"] == shown_as


@pytest.mark.parametrize(("name", "shown_as"), [("bids", "table"), ("sales", "chart")])
def test_bids_are_no_chart(name, shown_as):
    rows = [{"party": party, "amount": 800} for party in ("Al", "Bo")]

    assert view_of({name: rows})["props"][name]["as"] == shown_as


@pytest.mark.parametrize(("key", "shown_as"), [("paints", "gallery"), ("teams", "table")])
def test_a_list_of_colours_is_a_gallery_but_not_any_list_that_has_one(key, shown_as):
    rows = [{"name": "Slate", "hex": "#45484b", "status": "open"}]

    assert view_of({key: rows})["props"][key]["as"] == shown_as


def test_rows_that_are_little_but_a_name_and_a_colour_are_swatches():
    rows = [
        {"name": "Navy", "color": "#1b2a4a", "finish": "Matt"},
        {"name": "Gold", "color": "#c9a43b"},
    ]

    assert view_of({"cloths": rows})["props"]["cloths"]["as"] == "gallery"


@pytest.mark.parametrize(("key", "shown_as"), [("events", "timeline"), ("remarks", "table")])
def test_what_is_said_at_each_minute_is_no_chart(key, shown_as):
    rows = [{"minute": 12, "text": "Goal"}, {"minute": 40, "text": "Red card"}]

    assert view_of({key: rows})["props"][key]["as"] == shown_as


@pytest.mark.parametrize(("key", "taken"), [("slots", [True]), ("meetings", None)])
def test_a_calendar_strikes_out_booked_slots_but_not_booked_meetings(key, taken):
    rows = [{"id": 1, "start": NOON, "booked": True}, {"id": 2, "start": ONE, "booked": False}]

    view = view_of({key: rows})["props"][key]

    has(view, **{"as": "calendar"}, availability=taken and "booked", taken=taken)


def test_rows_of_many_texts_are_no_chart_though_the_intent_has_such_a_word():
    results = [
        {"helm": helm, "boat": "Laser", "r1": "(4)", "r2": "DNF", "net": net}
        for helm, net in (("Al", 5), ("Bo", 6))
    ]

    assert (
        view_of({"results": results}, intent="Winter series")["props"]["results"]["as"] == "table"
    )


def test_stages_that_no_row_is_in_are_not_the_columns_of_a_board():
    stages = [{"name": "Filed", "status": "done"}, {"name": "Heard", "status": "current"}]
    papers = [{"id": "a", "name": "Passport", "status": "Missing"}]
    views = view_of({"stages": stages, "papers": papers})["props"]
    assert (views["stages"]["as"], views["papers"]["as"]) == ("steps", "table")


def test_the_category_of_events_is_what_has_one_of_them_at_a_time():
    talks = [
        {"title": f"{room} {hour}", "status": ["held", "firm"][room == "A"], "kind": kind}
        | {"room": room, "start": f"2030-01-01T{hour}:00Z", "end": f"2030-01-01T{hour}:30Z"}
        for room in "ABC"
        for hour, kind in ((10, "Talk"), (11, "Panel"))
    ]
    has(view_of({"talks": talks})["props"]["talks"], **{"as": "calendar"}, category="room")


def test_a_seat_that_is_held_is_taken():
    seats = [{"id": f"A{at}", "row": "A", "number": at, "status": "held"} for at in (1, 2)]
    assert "held" in view_of({"seats": seats})["props"]["seats"]["taken"]


@pytest.mark.parametrize(
    ("name", "first", "second", "options"),
    [
        ("grades", "depthM", "gold", {"as": "chart", "kind": "line", "y": ["gold", "limit"]}),
        ("grades", "rank", "gold", {"as": "table"}),
        ("repayments", "period", "balance", {"as": "table"}),
        ("gradeTable", "depthM", "gold", {"as": "table"}),
    ],
)
def test_numbers_along_a_rising_one_are_lines(name, first, second, options):
    rows = [{first: at, second: at % 3, "limit": 2} for at in range(1, 9)]

    has(view_of({name: rows})["props"][name], **options)


@pytest.mark.parametrize(
    ("verb", "key", "destination", "shown_as"),
    [
        ("moveGuest", "table", {"enum": ["a", "b", "c"]}, "board"),
        ("moveGuest", "tableId", TEXT, "board"),
        ("moveGuest", "table", TEXT, "table"),
        ("billGuest", "table", {"enum": ["a", "b", "c"]}, "table"),
    ],
)
def test_rows_that_move_between_a_few_places_are_a_board(verb, key, destination, shown_as):
    rows = [{"id": f"r{at}", "name": f"N{at}", key: table} for at, table in enumerate("aab")]
    tables = [{"id": one, "name": one.upper()} for one in "abc"]
    props = {"guests": rows, "waiters": rows, "tables": tables}

    view = view_of(props, {verb: record(guestId=TEXT, **{key: destination})})

    assert [view["props"][one]["as"] for one in ("guests", "waiters")] == [shown_as, "table"]
    assert (view["actions"][verb]["as"] == "change") == (shown_as == "board")


def test_a_board_of_places_is_made_again_when_a_place_is_renamed():
    guests = [{"id": "g1", "name": "Al", "tableId": None}]
    tables = [{"id": one, "name": one.upper()} for one in "ab"]

    view = view_of({"guests": guests, "tables": tables}, {"move": record(id=TEXT, tableId=TEXT)})

    assert view["props"]["guests"]["as"] == "board"
    assert "tables" in view["copies"]


def test_checks_that_passed_are_a_checklist_only_if_the_person_ticks_them():
    props = {"checks": [{"id": 1, "name": "Brakes", "passed": True}]}

    assert view_of(props)["props"]["checks"]["as"] == "table"
    ticked = view_of(props, {"mark": record(id=WHOLE, passed=FLAG)})
    assert ticked["props"]["checks"]["as"] == "checklist"


@pytest.mark.parametrize(
    ("suggested", "is_diff"),
    [("She pored over the ledger until the lamp guttered.", True), ("Use another verb.", False)],
)
def test_a_suggestion_is_a_diff_if_it_is_a_version_of_the_original(suggested, is_diff):
    edit = {"original": "She poured over the ledger until the lamp guttered."}

    view = view_of({"edits": [edit | {"suggested": suggested}]})

    assert (view["props"]["edits"]["as"] == "diff") == is_diff


@pytest.mark.parametrize(
    ("more", "options"),
    [
        ({}, {"as": "chart", "kind": "line", "x": "step", "y": ["score"], "series": "run"}),
        ({"loss": 2}, {"as": "table"}),
    ],
)
def test_a_number_that_rises_for_each_name_is_the_axis_of_their_lines(more, options):
    rows = [
        {"run": run, "step": 10 * at, "score": at % 2} | more
        for run, length in (("Base", 4), ("Tuned", 3))
        for at in range(length)
    ]

    has(view_of({"results": rows})["props"]["results"], **options)


def test_rows_that_are_moved_by_a_field_of_their_own_are_a_board():
    rows = [{"mark": f"B{at}", "name": "Beam", "bay": bay} for at, bay in enumerate("aab")]

    view = view_of({"parts": rows}, {"move": record(mark=TEXT, bay={"enum": ["a", "b"]})})

    has(view["props"]["parts"], **{"as": "board", "column": "bay"})
    assert view["actions"]["move"]["as"] == "change"


def test_desks_in_rows_are_a_plan_that_says_who_has_each():
    desks = [
        {"id": "A1", "row": "A", "number": 1, "status": "taken", "occupant": "Al"},
        {"id": "A2", "row": "A", "number": 2, "status": "free"},
    ]

    view = view_of({"desks": desks}, {"assignDesk": record(deskId=TEXT)})

    has(view["props"]["desks"], **{"as": "seats", "text": "occupant"})
    assert "taken" in view["actions"]["assignDesk"]["unless"]["status"]


def test_a_move_within_the_order_makes_no_board():
    acts = [{"id": "1", "name": "Al", "status": "ready"}]
    actions = {
        "moveAct": record(id=TEXT, position=WHOLE),
        "setStatus": record(id=TEXT, status={"enum": ["ready", "done"]}),
    }

    assert view_of({"acts": acts}, actions)["props"]["acts"]["as"] == "table"


def test_a_reply_does_not_start_from_the_text_that_it_answers():
    notes = [{"id": "n1", "text": "Too loud"}]

    view = view_of({"notes": notes}, {"reply": record(noteId=TEXT, text=TEXT)})

    assert "initial" not in view["actions"]["reply"]["fields"].get("text", {})


def test_slots_are_offered_by_their_time():
    slots = [{"id": f"s{at}", "start": f"2031-03-0{at}T09:00", "near": f"Z{at}"} for at in (1, 2)]
    props = {"clients": [{"id": "c1", "name": "Al"}], "freeSlots": slots}

    view = view_of(props, {"book": record(clientId=TEXT, slotId=TEXT)})

    assert view["actions"]["book"]["fields"]["slotId"]["title"] == "start"


def test_a_date_that_is_only_a_fact_about_its_row_makes_no_calendar():
    def drawn(key):
        slots = [{"name": name, key: "2031-03-04"} for name in ("A1", "A2")]
        return view_of({"slots": slots})["props"]["slots"]["as"]

    assert (drawn("bestBefore"), drawn("date")) == ("table", "calendar")


def test_rows_that_an_action_takes_from_stage_to_stage_are_a_board():
    orders = [{"id": 1, "dish": "Pie", "stage": "new"}, {"id": 2, "dish": "Bun", "stage": "hot"}]
    bump = record(id=WHOLE, stage={"enum": ["new", "hot"]})

    assert view_of({"orders": orders}, {"bump": bump})["props"]["orders"]["as"] == "board"


def test_a_row_with_no_unit_shares_no_axis_with_rows_that_have_one():
    limits = [{"name": "Salt", "max": 3, "unit": "mg/L"}, {"name": "pH", "max": 7, "unit": ""}]

    assert view_of({"limits": limits})["props"]["limits"]["as"] == "table"


def test_the_places_of_a_rack_show_their_status_before_any_number():
    tubes = [
        {"row": row, "column": column, "thaws": 1, "status": "available"}
        for row in "AB"
        for column in (1, 2, 3)
    ]

    assert view_of({"tubes": tubes})["props"]["tubes"]["value"] == "status"


def test_a_heading_goes_on_after_an_abbreviation_before_a_number():
    assert view_of({}, intent="Service cal. 861. Then ask")["title"] == "Service cal. 861"


@pytest.mark.parametrize(("role", "kind"), [("assistant", "chat"), ("Nurse", "table")])
def test_a_role_alone_makes_a_chat_only_if_models_speak_in_it(role, kind):
    assert view_of({"rows": [{"role": role, "reason": "Ill"}]})["props"]["rows"]["as"] == kind


def test_a_result_for_each_pair_of_two_settings_is_a_grid():
    cases = [{"rate": a, "growth": b, "worth": a * b} for a in (7, 8, 9) for b in (1, 2, 3)]

    assert view_of({"cases": cases})["props"]["cases"]["as"] == "grid"


def test_a_few_readings_at_odd_times_of_several_days_keep_their_times():
    tides = [{"time": f"2031-03-0{day}T1{day}:14:00Z", "height": 0.4} for day in (1, 2, 3)]

    assert view_of({"tides": tides})["props"]["tides"]["as"] == "table"


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        (
            "schedule",
            [{"date": f"2027-01-0{n}", "a": "06:26", "b": "12:17", "c": "16:10"} for n in "45"],
        ),
        ("sizes", [{"part": one, "previous": 41, "current": 42, "change": 1} for one in "abc"]),
        ("lanes", [{"lane": n, "side": "Port", "load": "Cars", "crew": "Al"} for n in (1, 2, 3)]),
    ],
)
def test_rows_that_are_read_as_exact_values_stay_a_table(name, rows):
    assert view_of({name: rows})["props"][name]["as"] == "table"


@pytest.mark.parametrize(
    ("key", "length", "duration"),
    [("mins", 10, None), ("duration", 45, None), ("duration", 3, "duration")],
)
def test_minutes_beside_a_date_are_not_taken_for_days(key, length, duration):
    plan = [{"topic": "Cells", "date": "2027-01-02", key: length}]

    view = view_of({"plan": plan}, view={"props": {"plan": "calendar"}})

    assert view["props"]["plan"].get("duration") == duration
