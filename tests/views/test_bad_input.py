"""Data that is legal but odd: it gets a view, keeps its secrets, and gives a view of small size."""

import os
import time
from random import Random

import pytest

from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.views import LIST_VIEWS, keeps_view, make_view, read_hints
from tests.e2e.card.schemas import NUMBER, TEXT, many, record
from tests.views.cards import contract_of, has, view_of

SECRET = TEXT | {"format": "password"}


def test_old_and_new_values_of_several_types_are_a_table():
    rows = [{"field": "price", "old": 10, "new": 12}, {"field": "name", "old": "a", "new": "b"}]

    assert view_of({"changes": rows})["props"]["changes"]["as"] == "table"


def test_a_null_among_the_columns_of_a_board_is_left_out():
    props = {"columns": [{"id": "a", "title": "A"}, None], "tasks": [{"title": "x", "status": "a"}]}

    assert view_of(props)["props"]["tasks"]["columns"] == [{"value": "a", "label": "A"}]


def test_a_schema_that_refers_to_itself_is_followed_only_as_far_as_the_data():
    child = {"anyOf": [{"$ref": "#"}, {"type": "null"}]}
    schemas = {
        "lists": many({"$ref": "#"}),
        "tree": record(cost=NUMBER, **dict.fromkeys("abcdef", child)),
    }

    props = view_of({"lists": [], "tree": {"a": {"cost": 1}}}, schemas=schemas)["props"]

    assert props["tree"]["fields"]["a"]["fields"]["cost"] == {"as": "money"}
    assert len(dump_json(props)) < 1000


@pytest.mark.parametrize(
    ("key", "value", "schema"),
    [
        ("login", {"user": "a"}, record(user=TEXT) | {"writeOnly": True}),
        ("keys", [{"name": "a"}], many(record(name=TEXT)) | {"writeOnly": True}),
        ("diff", "@@ -1 +1 @@\n-a\n+b", SECRET),
        ("title", "a", SECRET),
    ],
)
def test_a_secret_of_any_shape_or_name_is_masked(key, value, schema):
    assert view_of({key: value}, schemas={key: schema})["props"][key] == {"as": "secret"}


def test_a_secret_plays_no_role():
    login = record(name=SECRET, x=TEXT)
    schemas = {"login": login, "logins": many(login), "codes": many(record(code=SECRET))}
    schemas |= {"sales": many(record(name=SECRET, total=NUMBER)), "columns": many(SECRET)}
    schemas |= {"homes": many(record(lat=SECRET, lng=SECRET)), "tasks": many(record(status=TEXT))}

    props = view_of({"columns": ["a"]}, schemas=schemas)["props"]

    assert [props[key].get("title") for key in ("login", "logins", "codes")] == [None, "x", None]
    assert [props[key]["as"] for key in ("sales", "homes", "tasks")] == ["table"] * 3


def test_a_secret_stays_masked_where_the_view_does_not_describe_its_place():
    deep = record(pin=SECRET)
    for _ in range(6):
        deep = record(inner=deep)
    streams = {"answer": {"schema": SECRET}}

    view = view_of({"answer": "So far"}, schemas={"deep": deep}, streams=streams)

    assert '"secret"' in dump_json(view["props"]["deep"])
    has(view["streams"]["answer"], into=None, item={"as": "secret"})


def test_events_at_the_very_start_of_the_calendar_get_a_view():
    span = {"start": "0001-01-01T00:00+05:00", "end": "0001-01-01T00:00Z"}

    assert view_of({"events": [span, span]})["props"]["events"]["as"] == "calendar"


@pytest.mark.parametrize(
    ("view", "path"),
    [
        ({"props": {"port": {"as": "record", "lat": "north"}}}, "view.props.port.lat"),
        ({"props": {"port": {"as": "record", "into": "ships"}}}, "view.props.port.into"),
        ({"context": {"by": {"as": "sort", "orders": {"a": {}}}}}, "view.context.by.orders.a.key"),
    ],
)
def test_a_marker_or_an_order_that_names_no_field_is_refused(view, path):
    with pytest.raises(GguiError, match=path):
        view_of({"port": {"y": 1, "x": 2}}, slots={"by": {"schema": {"enum": ["a"]}}}, view=view)


def test_an_object_among_the_references_of_rows_gets_a_view():
    rows = [{"reference": "A/1", "title": "Deeds"}, {"reference": {"a": 1}, "title": "Maps"}]

    view = view_of({"records": rows}, {"edit": record(reference=TEXT, title=TEXT, note=TEXT)})

    assert view["props"]["records"]["as"] == "table"


def test_long_texts_and_long_enums_are_read_quickly():
    rows = [{"start": "2031-03-04 09:00" + " " * 100_000 + "\nx", "name": "a"}]
    column = {"enum": [f"a{at}" for at in range(4000)]}
    schemas = {"rows": many(record(**dict.fromkeys("bcd", column)))}
    slots = {"kind": {"schema": {"enum": ["all", *(f"b{at}" for at in range(4000))]}}}
    view = {"props": {"rows": {"as": "calendar", "start": "start"}}}
    began = time.process_time()

    view_of({"rows": rows}, view=view, schemas=schemas, slots=slots)

    assert time.process_time() - began < 2


def words(text):
    return text.split()


PROP_NAMES = words(
    """tasks columns statuses board changes files messages todos steps schedule history kpis series
    labels chart rows photos stops questions currency me current_step status progress log n"""
)
FIELD_GROUPS = [
    words(group)
    for group in (
        *("id title status", "id name cards", "column_id title", "field old new", "path patch"),
        *(
            "lat lng name",
            "location coordinates type",
            "role text author",
            "text done",
            "name data",
        ),
        *("start end date time", "label value change trend", "price currency unit amount_cents"),
        *("image url summary", "progress rating created_at", "question options type required"),
    )
]
SCALARS = [None, None, True, 0, 3, 1.5, 10**30, "", "a", "USD", "1.50", "2031-03-04", "x\ny"]
SCALARS += ["https://a.example/b.png", "²"]


def any_value(random, depth=0):
    shape = random.choice(["rows", "rows", "object", "list", *["scalar"] * (1 + 8 * depth)])
    if shape == "scalar" or depth > 2:
        return random.choice(SCALARS)
    if shape == "list":
        return [any_value(random, depth + 1) for _ in range(random.randrange(4))]
    keys = [key for group in random.sample(FIELD_GROUPS, random.choice([1, 2])) for key in group]
    first = {key: any_value(random, depth + 1) for key in keys}
    if shape == "object":
        return first
    changed = first | {key: any_value(random, depth + 1) for key in random.sample(keys, 2)}
    return random.sample([first, first, changed, None, random.choice(SCALARS)], random.randrange(4))


def any_hint(random, names):
    name = random.choice(list(LIST_VIEWS))
    options = [*LIST_VIEWS[name].roles, *LIST_VIEWS[name].settings, "fields", "within", "header"]
    field = random.choice(random.choice(FIELD_GROUPS))
    values = [field, [field], [{"key": field}], [f"{field}.id"], *names, any_value(random, 1)]
    chosen = random.sample(options, random.choice([0, 0, 1, 1, 2]))
    return {"as": name} | {option: random.choice(values) for option in chosen}


def test_rows_of_mixed_types_get_a_view_even_when_a_repaint_outdates_the_hints():
    """Set `VIEW_CASES` to try more cards."""
    for seed in range(int(os.environ.get("VIEW_CASES", "150"))):
        random = Random(seed)
        names = random.sample(PROP_NAMES, 3)
        props, later = ({name: any_value(random) for name in names} for _ in range(2))
        actions = {random.choice(["move", "toggle", "save"]): {"example": any_value(random)}}
        streams = {random.choice([*names, "updates"]): {"schema": {}, "example": any_value(random)}}
        contract = contract_of(props, actions, streams)
        given = {"props": {names[0]: any_hint(random, names)}}
        try:
            hints = read_hints(given, contract=contract, props=props)
        except GguiError:
            hints = {}

        view = make_view(intent="", contract=contract, props=props, hints=hints).view
        again = make_view(intent="", contract=contract, props=later, hints=hints, previous=view)

        assert list(view["props"]) == list(again.view["props"]) == names, seed
        assert keeps_view(view, props, props), seed
        assert keeps_view(view, props, later) in (False, again.view == view), seed


def test_a_reading_too_large_for_a_float_gets_a_view_beside_a_limit():
    readings = [{"date": f"2030-01-0{day}", "level": 10**400} for day in range(1, 8)]

    assert view_of({"maxLevel": 5, "readings": readings}, view={"props": {"readings": "chart"}})


def test_a_name_is_not_read_as_a_pattern():
    plans = [{"name": name, "a": "x", "b": "y", "c": "z", "d": "w"} for name in "AB"]

    assert view_of({"side(by(side": plans, "rest": plans}, intent="Compare these")


def test_a_prop_may_have_the_name_that_rows_use_for_their_holder():
    assert "note" in view_of({"$parent": 1, "note": "Hi"})["props"]


def test_a_row_may_be_asked_for_any_value():
    rows = [{"id": one, "name": one} for one in "ab"]

    assert view_of({"rows": rows}, {"rate": record("id", "answer", id=TEXT, answer=True)})
