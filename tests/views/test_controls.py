"""The controls that spare a person typing: counters, clocks, pads, orders and running totals."""

import pytest

from tests.e2e.card.schemas import DATE, NUMBER, TEXT, WHOLE, many, record
from tests.views.cards import view_of

FROM_0 = WHOLE | {"minimum": 0}
STORIES = {"stories": [{"id": f"s{at}", "name": f"Story {at}"} for at in range(3)]}
FILE = {"type": "string", "format": "file"}


def field_of(key, schema, props=None, name="send", beside=None, **options):
    form = record(key, **{key: schema}, **(beside or {}))
    action = view_of(props or {}, {name: form}, **options)["actions"][name]
    return action.get("form", form)["properties"][key]


@pytest.mark.parametrize(
    ("key", "schema", "control"),
    [
        ("qty", NUMBER, "counter"),
        ("eggCount", WHOLE, "counter"),
        ("numberOfGuests", WHOLE | {"minimum": 1, "maximum": 6}, "counter"),
        ("nights", WHOLE | {"minimum": 1, "maximum": 28}, "counter"),
        ("quantityKg", NUMBER, None),
        ("odometer", FROM_0, None),
        ("priceCents", FROM_0, None),
        ("pain", FROM_0 | {"maximum": 10}, None),
        ("time", TEXT | {"pattern": r"^\d{2}:\d{2}$"}, "clock"),
        ("at", TEXT | {"pattern": r"^([01]\d|2[0-3]):[0-5]\d$"}, "clock"),
        ("given", TEXT | {"examples": ["14:05"]}, "clock"),
        ("start", TEXT | {"description": "HH:MM, local"}, "clock"),
        ("arrivalTime", TEXT, "clock"),
        ("time", TEXT, None),
        ("lapTime", TEXT | {"pattern": r"^\d{2}:\d{2}$"}, None),
        ("hours", TEXT | {"description": "HH:MM-HH:MM"}, None),
        ("arrivalTime", TEXT | {"examples": ["2031-03-04 09:30"]}, None),
        ("clientSignature", FILE, "signature"),
        ("signature", FILE | {"accept": "application/pdf"}, None),
        ("signaturePage", FILE, None),
    ],
)
def test_a_field_gets_the_control_that_its_schema_allows(key, schema, control):
    assert field_of(key, schema).get("x-control") == control


def test_a_whole_number_from_nought_in_the_context_is_a_tally():
    view = view_of({}, slots={"heron": {"schema": FROM_0}})

    assert view["context"]["heron"]["form"]["x-control"] == "counter"


@pytest.mark.parametrize(("held", "control"), [("07:30", "clock"), ("1:02.33", None)])
def test_a_bare_time_is_written_as_the_cards_own_are(held, control):
    props = {"results": [{"name": "Al", "time": held}]}

    assert field_of("time", TEXT, props, "add", {"date": DATE}).get("x-control") == control


def test_a_clock_is_still_offered_the_times_that_are_free():
    time = TEXT | {"pattern": r"^\d{2}:\d{2}$"}
    props = {"availableTimes": ["09:00", "09:30"]}

    action = view_of(props, {"book": record("time", time=time)})["actions"]["book"]

    assert action["fields"]["time"]["choices"] == "props.availableTimes"


def test_a_text_in_the_form_of_a_date_gets_a_picker():
    assert field_of("due", TEXT | {"pattern": r"^\d{4}-\d{2}-\d{2}$"})["format"] == "date"


@pytest.mark.parametrize("hint", [None, {"as": "selection", "on": "stories"}])
@pytest.mark.parametrize(
    ("name", "words", "intent", "control"),
    [
        ("build", {"title": "Running order"}, "", "order"),
        ("build", {"description": "In the order you will read them"}, "", "order"),
        ("build", {"description": "Most important first"}, "", "order"),
        ("makePlaylist", {}, "", "order"),
        ("build", {}, "Pick the stories and put them in reading order", "order"),
        ("build", {"description": "The items in the order"}, "Choose in order to print", None),
        ("placeOrder", {}, "Order lunch", None),
        ("delete", {}, "Tonight's running order", None),
    ],
)
def test_picked_rows_can_be_ordered_where_order_is_spoken_of(hint, name, words, intent, control):
    view = hint and {"actions": {name: hint}}

    field = field_of("storyIds", many(TEXT) | words, STORIES, name, intent=intent, view=view)

    assert field.get("x-control") == control


@pytest.mark.parametrize("first", [0, 1])
def test_a_new_position_names_the_row_that_is_there(first):
    position = WHOLE | {"minimum": first}

    field = field_of("position", position, STORIES, "moveStory", {"storyId": TEXT})

    assert field["anyOf"][1] == {"const": first + 1, "title": "2 · Story 1"}


@pytest.mark.parametrize(
    ("name", "amounts", "total"),
    [
        ("book", {"price": 5}, {"price": "price"}),
        ("book", {"fee": 5, "balance": 9}, {"price": "fee"}),
        ("book", {"price": 5, "cost": 3}, None),
        ("compare", {"price": 5}, None),
    ],
)
def test_ticked_rows_are_added_up_if_they_have_one_price(name, amounts, total):
    props = {"stories": [row | amounts for row in STORIES["stories"]], "currency": "GBP"}

    assert field_of("storyIds", many(TEXT), props, name).get("x-total") == total


def test_a_long_scale_on_each_row_is_a_counter():
    entry = record("storyId", "goals", storyId=TEXT, goals=FROM_0 | {"maximum": 9})

    field = field_of("results", many(entry), STORIES, "save")

    assert field["items"]["properties"]["goals"]["x-control"] == "counter"


@pytest.mark.parametrize("held", [(1200, 40, 300), (21, 22, 23), (2, 0, 1)])
def test_a_position_is_typed_if_the_rows_are_not_at_their_places(held):
    rows = [row | {"position": at} for row, at in zip(STORIES["stories"], held, strict=True)]

    field = field_of("position", FROM_0, {"stories": rows}, "moveStory", {"storyId": TEXT})

    assert "anyOf" not in field


@pytest.mark.parametrize(
    ("held", "keywords"),
    [
        ("09:30", {"x-control": "clock"}),
        ("9:30 pm", {}),
        ("2030-01-01T09:30:00Z", {"format": "date-time"}),
    ],
)
def test_a_time_gets_a_control_that_can_hold_what_it_starts_from(held, keywords):
    props = {"stories": [row | {"arrivalTime": held} for row in STORIES["stories"]]}

    field = field_of("arrivalTime", TEXT, props, "updateStory", {"storyId": TEXT})

    assert field == TEXT | keywords


@pytest.mark.parametrize("key", ["timeLeft", "timeOfYear", "timeOfDay"])
def test_a_time_that_may_be_a_length_or_a_word_is_typed(key):
    assert field_of(key, TEXT) == TEXT
