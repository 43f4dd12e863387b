"""Which view each prop gets with no hint."""

import pytest

from ggui_sessions.protocol.views import rows_of
from ggui_sessions.protocol.views.words import is_plainly_markdown, value_label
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


@pytest.mark.parametrize(
    ("key", "value", "schema", "expected"),
    [
        ("progress", 1, NUMBER, {"as": "progress"}),
        ("progress", 1, WHOLE, {"as": "progress", "max": 100}),
        ("rating", 4.5, NUMBER, {"as": "number"}),
        ("rating", 4, WHOLE | {"maximum": 5}, {"as": "rating", "max": 5}),
        ("weight_kg", 3, NUMBER, {"as": "number", "unit": "kg", "label": "Weight"}),
        ("rate_l_ha", 3, NUMBER, {"as": "number", "unit": "L/ha", "label": "Rate"}),
        ("yield_kg_per_ha", 3, NUMBER, {"as": "number", "unit": "kg/ha", "label": "Yield"}),
        ("windSpeedMs", 3, NUMBER, {"as": "number", "unit": "m/s", "label": "Wind speed"}),
        ("pageSpeedMs", 3, NUMBER, {"as": "number", "unit": "ms", "label": "Page speed"}),
        ("flow_l_min", 3, NUMBER, {"as": "number", "unit": "L/min", "label": "Flow"}),
        ("visits_last_7_days", 3, NUMBER, {"as": "number"}),
        ("callsPast24Hours", 3, NUMBER, {"as": "number", "label": "Calls past 24 hours"}),
        ("p95Seconds", 3, NUMBER, {"as": "number", "unit": "s", "label": "P95"}),
        ("compliant", False, {"type": "boolean"}, {"as": "badge", "tones": {"false": "error"}}),
        ("visits_per_ha", 3, NUMBER, {"as": "number"}),
        ("targetC", 3, NUMBER, {"as": "number", "unit": "°C", "label": "Target"}),
        ("confidence", 0.9, NUMBER, {"as": "progress"}),
        ("wind", 3, NUMBER | {"description": "Speed in km/h"}, {"as": "number", "unit": "km/h"}),
        ("price_eur", 3.5, NUMBER, {"as": "money", "currency": "EUR", "label": "Price"}),
        ("total_pages", 3, WHOLE, {"as": "number"}),
        ("token", "abc", TEXT | {"format": "password"}, {"as": "secret"}),
        ("note", "use __init__.py and 2*3*4", TEXT, {"as": "prose"}),
        ("report", "# Findings\n\nAll is well.", TEXT, {"as": "document"}),
        ("sessionId", "b7c1", TEXT, {"as": "hidden"}),
        ("invoice_id", "INV-204", TEXT, {"as": "text"}),
        ("tax_id", "DE123", TEXT, {"as": "text"}),
    ],
)
def test_a_single_value_gets_its_view(key, value, schema, expected):
    props = view_of({key: value, "name": "A"}, schemas={key: schema})["props"]

    assert props[key] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use __init__.py and 2*3*4", False),
        ("rm *.py and *.js", False),
        ("# of seats: 4", False),
        ("a - b\n- 5 degrees outside", False),
        ("2**3 + 4**2", False),
        ("Run `pytest`, then edit __init__.py so it gives 2*3*4", False),
        ("rm *tmp* and __init__.py", False),
        ("rm *tmp*", False),
        ("Run `ls` on *_*", False),
        ("# Steps\n- one\n- 2*3*4", False),
        ("**Edit __init__.py**", False),
        ("Run `ls` on **/build/** now", False),
        (r"Run `dir` on \\server\*.txt", False),
        ("Set `PATH` to ~/a:~/b", False),
        ("Run `make` and write &amp;", False),
        pytest.param("Run `make`. " + "word " * 1000 + "2*3*4", False, id="long"),
        ("Edit `__init__.py` so it gives `2*3*4`", True),
        ("# Plan\n* **One**: a_b_c, ~5 to ~9 min\n* 2 * 3, *if at all*\n```\n2*3*4\n```", True),
        ("Ships **today**.", True),
        ("Run `make` first", True),
        ("- one\n- two", True),
        ("See [the manual](https://example.com).", True),
    ],
)
def test_text_is_markdown_only_where_it_plainly_is(text, expected):
    assert is_plainly_markdown(text) is expected


def test_a_unit_or_currency_beside_a_number_is_shown_with_it_and_not_by_itself():
    row = {"name": "Flour", "quantity": 2, "unit": "kg", "cost": 3.5}
    props = view_of({"currency": "EUR", "stock": [row]})["props"]

    fields = props["stock"]["fields"]
    assert (props["currency"], fields["unit"]) == ({"as": "hidden"}, {"as": "hidden"})
    assert (fields["quantity"]["unitFrom"], fields["cost"]["currency"]) == ("unit", "EUR")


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


@pytest.mark.parametrize(
    ("intent", "heading"),
    [
        ("Sprint board", "Sprint board"),
        (
            "Show the user a board of this sprint's tasks, so that they can move them.",
            "Board of this sprint's tasks",
        ),
        ("Let the user pick a seat. Do not mention the price.", "Pick a seat"),
    ],
)
def test_the_heading_falls_back_to_the_opening_words_of_the_intent(intent, heading):
    assert view_of({}, intent=intent)["title"] == heading


def test_no_row_is_shown_in_the_currency_of_another():
    items = [{"name": "a", "price": 1}]
    rows = [{"name": code, "currency": code, "items": items} for code in ("USD", "JPY")]

    props = view_of({"currency": "EUR", "orders": rows, "lanes": rows})["props"]

    orders = props["orders"]["fields"]
    assert orders["items"]["fields"]["price"] == {"as": "money"}
    assert orders["currency"] == {"as": "text"}
    assert props["lanes"]["fields"]["price"]["currencyFrom"] == "$parent.currency"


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


def test_a_column_of_amounts_with_no_currency_is_written_one_way():
    rows = [{"item": "Strings", "price": 640}, {"item": "Pin", "price": 0.85}]

    assert view_of({"lines": rows})["props"]["lines"]["fields"]["price"]["decimals"] == 2


def test_bookings_with_a_start_and_a_duration_are_a_calendar():
    rows = [{"name": "Al", "start": "2031-03-04T09:00", "duration": 45}]

    has(view_of({"bookings": rows})["props"]["bookings"], start="start", **{"as": "calendar"})


@pytest.mark.parametrize("share", ["percent", "share"])
def test_the_shares_of_a_whole_are_a_pie(share):
    rows = [{"source": "Wind", share: 60}, {"source": "Sun", share: 40}]

    views = view_of({"energyMix": rows, "turbines": rows})["props"]

    has(views["energyMix"], kind="pie", x="source", y=[share])
    assert views["turbines"].get("kind") != "pie"


def test_a_year_under_another_name_is_not_grouped_like_an_amount():
    views = view_of({"founded": 1868, "published": 12_500})["props"]

    assert [view["as"] for view in views.values()] == ["text", "number"]


@pytest.mark.parametrize(
    ("rows", "title"),
    [
        ([{"time": f"1{at}:00", "guide": "AlBo"[at % 2 :]} for at in range(4)], "time"),
        ([{"id": f"B{at}", "deck": "Upper"} for at in range(4)], "id"),
        ([{"id": f"x{at}", "deck": "Upper", "number": at} for at in range(4)], "number"),
        ([{"id": f"x{at}", "deck": "Upper"} for at in range(4)], "deck"),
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


def test_some_names_are_money_only_beside_a_currency():
    amounts = {"lateFine": 2, "deductible": 500, "reserve": 40, "totalValue": 90}

    alone, priced = (view_of(amounts | more)["props"] for more in ({}, {"currency": "EUR"}))

    assert [alone[key]["as"] for key in amounts] == ["money", "money", "number", "number"]
    assert [priced[key]["as"] for key in amounts] == ["money"] * 4


def test_accented_options_get_a_capital_like_the_others():
    options = ["thé_vert", "écru", "µg"]

    assert list(map(value_label, options)) == ["Thé vert", "Écru", "µg"]


def test_rows_whose_only_words_are_a_status_keep_their_id():
    pumps = [{"id": "P1", "status": "running"}, {"id": "P2", "status": "fault"}]

    assert view_of({"pumps": pumps})["props"]["pumps"]["fields"]["id"]["as"] == "text"


@pytest.mark.parametrize(
    ("name", "key", "shown_as"),
    [("woods", "price", "table"), ("charges", "amount", "table"), ("woods", "sold", "chart")],
)
def test_prices_and_the_lines_of_a_statement_are_no_chart(name, key, shown_as):
    rows = [{"name": one, key: 10 + at} for at, one in enumerate(("Oak", "Ash", "Elm"))]

    assert view_of({name: rows})["props"][name]["as"] == shown_as


@pytest.mark.parametrize(("more", "shown_as"), [({"currency": "EUR"}, "money"), ({}, "number")])
def test_pay_is_money_on_a_card_that_names_a_currency(more, shown_as):
    assert view_of({"grossPay": 12.5} | more)["props"]["grossPay"]["as"] == shown_as


@pytest.mark.parametrize(("flag", "counts"), [("present", "present"), ("isDone", None)])
def test_a_checklist_counts_by_its_flags_word_unless_that_means_done(flag, counts):
    view = view_of({"checklist": [{"name": "Al", flag: True}]})

    has(view["props"]["checklist"], done=flag, counts=counts)


@pytest.mark.parametrize(("key", "title"), [("room_type", "room_number"), ("guest", "guest")])
def test_a_row_is_named_by_its_number_sooner_than_by_its_type(key, title):
    has(view_of({"rooms": [{"room_number": 204, key: "Twin"}]})["props"]["rooms"], title=title)


def test_a_constant_is_spelt_out_and_a_period_has_its_unit():
    views = view_of({"mode": "self_use", "kind": "Oak", "duration_s": 184})["props"]

    assert (views["mode"]["as"], views["kind"]["as"]) == ("badge", "text")
    has(views["duration_s"], unit="s", label="Duration")


def test_an_object_that_is_called_a_document_is_shown_as_a_record():
    view = view_of({"mail": {"to": "Al", "body": PASSAGE}}, view={"props": {"mail": "document"}})

    assert view["props"]["mail"]["as"] == "record"


def test_a_hex_colour_is_a_swatch_only_under_a_name_that_says_so():
    views = view_of({"brandColor": "#1f5c3d", "ticket": "#123"})["props"]

    assert (views["brandColor"]["as"], views["ticket"]["as"]) == ("color", "text")


@pytest.mark.parametrize(("action", "shown_as"), [("moveJob", "board"), ("retryJob", "table")])
def test_jobs_in_stages_are_a_board_only_if_a_person_moves_them(action, shown_as):
    props = {"stages": ["Panel", "Paint"], "jobs": [{"id": 1, "name": "Golf", "stage": "Panel"}]}

    view = view_of(props, {action: record("jobId", jobId=WHOLE)})

    assert view["props"]["jobs"]["as"] == shown_as


@pytest.mark.parametrize(
    ("row", "title"),
    [({"id": "s1", "start": NOON, "fee": 9}, "start"), ({"room": 101, "type": "Twin"}, "room")],
)
def test_a_row_with_no_name_is_called_by_its_time_or_its_number(row, title):
    has(view_of({"rooms": [row]}, view={"props": {"rooms": "list"}})["props"]["rooms"], title=title)
