"""Maps, charts and channels keep every fact in sight."""

import pytest

from tests.views.cards import has, view_of

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
BOATS = [{"name": "Ada", "lat": 1.0, "lng": 2.0}]
READINGS = [{"date": f"2031-03-0{n}", "noiseDb": 70 + n} for n in range(1, 9)]


def record(**fields):
    return {"type": "object", "properties": fields}


def channel(name, schema, view=None, **entry):
    streams = {name: {"schema": schema, **entry}}
    return view_of({}, streams=streams, view=view and {"streams": {name: view}})["streams"][name]


def test_a_record_beside_a_map_stays_a_record_and_lends_a_marker():
    wreck = {"name": "Gull", "crew": 3, "seen": {"lat": 1.1, "lng": 2.1}}

    view = view_of({"wreck": wreck, "boats": BOATS})["props"]["wreck"]

    has(view, **{"as": "record"}, into="boats", lat="seen.lat", lng="seen.lng")
    assert view["fields"]["seen"]["as"] == "record"


@pytest.mark.parametrize(
    ("name", "value", "limits"),
    [
        ("limitDb", 85, {"limitDb": "Limit"}),
        ("targetNoise", 65, {"targetNoise": "Target noise"}),
        ("maxWorkers", 80, None),
        ("limitKg", 80, None),
        ("limit", 5000, None),
    ],
)
def test_a_limit_is_drawn_if_it_fits_the_readings(name, value, limits):
    has(view_of({name: value, "readings": READINGS})["props"]["readings"], limits=limits)


@pytest.mark.parametrize("kind", ["hidden", "secret"])
def test_a_limit_that_the_agent_keeps_out_of_sight_is_not_drawn(kind):
    props = {"limitDb": 85, "site": {"name": "Pit", "maxDb": 80}, "readings": READINGS}
    hints = {"limitDb": kind, "site.maxDb": kind}

    assert len(view_of(props)["props"]["readings"]["limits"]) == 2
    has(view_of(props, view={"props": hints})["props"]["readings"], limits=None)


def test_a_goal_beside_bars_is_no_line_unless_it_is_asked_for():
    props = {"goal": 90, "teams": [{"team": "A", "raised": 40}, {"team": "B", "raised": 60}]}
    asked = {"props": {"teams": {"as": "chart", "limits": {"goal": "Each"}}}}

    has(view_of(props)["props"]["teams"], kind="bar", limits=None)
    has(view_of(props, view=asked)["props"]["teams"], limits={"goal": "Each"})


@pytest.mark.parametrize(
    ("name", "schema", "shown", "key"),
    [
        ("quotes", record(pair=TEXT, bid=NUMBER, ask=NUMBER), "table", "pair"),
        ("positions", record(vessel=TEXT, lat=NUMBER, lng=NUMBER), "map", "vessel"),
        ("events", record(time=TEXT, event=TEXT, durationSec=NUMBER), "table", None),
        ("catches", record(boat=TEXT, weight=NUMBER), "table", None),
        ("output", record(time=TEXT | {"format": "date-time"}, power=NUMBER), "chart", None),
    ],
)
def test_a_channel_of_standing_values_keeps_the_last_of_each_name(name, schema, shown, key):
    has(channel(name, schema), **{"as": shown}, key=key)


def test_bare_numbers_on_a_channel_are_a_line():
    has(channel("temperature", NUMBER), kind="line", x="name", y=["value"])


def test_a_channel_can_be_given_its_key():
    schema = record(boat=TEXT, weight=NUMBER)

    has(channel("catches", schema, {"as": "chart", "key": "boat"}), kind="bar", key="boat")


def test_a_line_of_a_log_says_what_it_is_about():
    line = channel("log", record(id=TEXT, pumpId=TEXT, message=TEXT))["item"]["fields"]

    assert (line["id"]["as"], line["pumpId"]["as"]) == ("hidden", "text")


def test_a_chat_has_ended_unless_something_adds_to_it():
    props = {"messages": [{"author": "Al", "text": "Hello"}]}

    has(view_of(props)["props"]["messages"], ended=True)
    has(view_of(props, {"send": record(text=TEXT)})["props"]["messages"], ended=None)
    has(view_of(props, streams={"tokens": {"schema": TEXT}})["props"]["messages"], ended=None)
